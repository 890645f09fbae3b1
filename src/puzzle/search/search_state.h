// The inside of a Search, shared by the algorithms.
#ifndef TILELISP_PUZZLE_SEARCH_SEARCH_STATE_H
#define TILELISP_PUZZLE_SEARCH_SEARCH_STATE_H

#include "puzzle/search/estimator.h"
#include "puzzle/search/search.h"
#include "puzzle/team.h"

// A growing array whose bytes count against the search's memory limit.
typedef struct {
    void *data;
    size_t capacity; // in bytes
} SearchArray;

// Whatever is allocated while a callback may run hangs from here, for search_free to find.
struct Search {
    Workshop shop;
    SearchOptions options;
    SearchResult result;
    Watch watch;
    Team team;
    Estimator estimator;     // the heuristic in use
    struct History *history; // of the shape, for HEURISTIC_BEST
    size_t memory_used;
    SearchArray path, bounds;
    SearchArray subtrees[2];         // those of the tuned IDA*
    SearchArray nodes, slots, queue; // those of the plain A*
};

// Counts bytes against the memory limit of A*. False, counting nothing, if they would pass it.
bool search_charge(Search *search, size_t bytes);

// Makes room for `bytes`, keeping the contents. False if there is no memory.
bool search_reserve(Search *search, SearchArray *array, size_t bytes);

// The search's heuristic, from scratch.
double search_estimate(Search *search, const Board *board);

// Reports progress if that is due, and returns whether the search must stop.
bool search_poll(Search *search);

static inline bool search_at_limit(const Search *search) {
    return search->options.limited && search->result.expanded >= search->options.limit;
}

// Whether one f is above another by more than rounding: 1 + 5/3 and 2 + 2/3 must tie.
static inline bool search_exceeds(double f, double other) {
    return f > other + 1e-9;
}

// Notes the start of an iteration of IDA*. False if there is no memory.
bool search_add_bound(Search *search, double bound);

PuzzleStatus ida_plain(Search *search);
PuzzleStatus astar_plain(Search *search);

// Of the callbacks, these two know only the monitor's and on_bound.
PuzzleStatus ida_tuned(Search *search);
PuzzleStatus astar_packed(Search *search);

PuzzleStatus quick_search(Search *search);

// Whether astar_packed can run a search.
bool astar_packable(const Search *search);

// The rest, in best.c, is for HEURISTIC_BEST. Work is measured in nodes of IDA*.

// Sets the search's history. False if there is no memory.
bool best_begin(Search *search);

// The work that the solver has done on the search's shape, and the adding of this search's.
uint64_t best_work(const Search *search);
void best_note_work(const Search *search);

// Whether an exact table is worth its cost.
bool best_is_exact(const Search *search);

// Sets the search's heuristic to the strongest worth its cost, with this much work in view.
PuzzleStatus best_reconsider(Search *search, uint64_t nodes);

#endif
