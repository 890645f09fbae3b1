// IDA*, A* and the quick solver.
//
//     SearchOptions options = {.start = board, .goal = goal, .heuristic = HEURISTIC_BEST};
//     Search *search = search_new(solver, &options);
//     if (search_run(search) == PUZZLE_OK) use(search_result(search)->tiles);
//     search_free(search);
#ifndef TILELISP_PUZZLE_SEARCH_SEARCH_H
#define TILELISP_PUZZLE_SEARCH_SEARCH_H

#include <stddef.h>

#include "os/stack.h"
#include "puzzle/board.h"
#include "puzzle/monitor.h"
#include "puzzle/search/heuristic.h"
#include "puzzle/tables/tables.h"

enum { SEARCH_MAX_DEPTH = UNCHECKED_DEPTH };

typedef enum { ALGORITHM_IDA, ALGORITHM_ASTAR, ALGORITHM_QUICK } Algorithm;
typedef enum { TIES_OLDEST, TIES_DEEPEST } Ties;

// Zero is a sensible value for every member but the two boards.
typedef struct {
    Board start, goal;
    Algorithm algorithm;
    Heuristic heuristic;      // HEURISTIC_PATTERN_DISTANCE needs at most PATTERN_MAX_CELLS cells
    const TileGroups *groups; // for that heuristic, in place of the small tables
    double weight;            // of h in f: at least 1; 0 means 1
    int threads;              // 0 for the cores available

    Ties ties;     // of A*
    double effort; // of the quick solver, whose work it scales; 0 means 1

    // Whether to give up: A* after `limit` removals, and IDA* soon after `limit` nodes generated,
    // unless it has a weight or a callback.
    bool limited;
    uint64_t limit;
    size_t
        memory_limit; // bytes, for A* and the quick solver; 0 for most of what the machine has free

    Monitor monitor;

    // These run on the calling thread while no other is at work. They may start another search,
    // or leave by longjmp, after which search_free is all that may be done with this one. The
    // boards that they are given last until they return.
    void *context;
    // For HEURISTIC_CALLBACK: a number that is not negative.
    double (*estimate)(void *context, const Board *board);
    // After each iteration of IDA*, the last included, with that iteration's own counts.
    void (*on_bound)(void *context, double bound, uint64_t generated, uint64_t expanded);
    // For each node counted as expanded. h is unweighted, and `parent` is null for the start.
    void (*on_expand)(void *context, const Board *board, int g, double h, const Board *parent);
} SearchOptions;

typedef struct {
    int length;           // -1 unless solved
    const uint8_t *tiles; // the tiles to move; board_move_tile turns them into boards
    uint64_t generated, expanded;
    double seconds;
    const double *bounds; // those of IDA*, in order
    size_t bound_count;
} SearchResult;

typedef struct Search Search;

// Copies the options. Null if there is no memory.
Search *search_new(Solver *solver, const SearchOptions *options);

// Runs a search, once. Any status but PUZZLE_FAILED may result.
PuzzleStatus search_run(Search *search);

// Valid after search_run, whatever its status, until search_free.
const SearchResult *search_result(const Search *search);

// Releases everything, whether the search never ran, ended or was jumped out of. Takes null.
void search_free(Search *search);

#endif
