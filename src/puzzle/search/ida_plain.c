// IDA* as in the textbook. It serves callbacks, traces and weights, and the tuned search is tested
// against it.
#include "puzzle/search/search_state.h"

#include <math.h>

enum { POLL_INTERVAL = 256 };

typedef struct {
    Search *search;
    Board board;
    PartitionState patterns;
    double bound;
    double next_bound; // the least f seen above the bound
} Iteration;

// Kept out of line, so that its board takes no room in each frame of `visit`.
__attribute__((noinline)) static void trace_expansion(const Iteration *iteration, int blank,
                                                      int previous, int g, double h) {
    const SearchOptions *options = &iteration->search->options;
    Board parent = iteration->board;
    if (g > 0) board_swap(&parent, blank, previous);
    options->on_expand(options->context, &iteration->board, g, h, g > 0 ? &parent : NULL);
}

// Slides the tile at `from` into the blank at `to`, and returns the new h.
static double slide(Iteration *iteration, int from, int to, double h) {
    Search *search = iteration->search;
    if (search->options.heuristic != HEURISTIC_CALLBACK)
        return estimator_slide(&search->estimator, &iteration->board, &iteration->patterns, from,
                               to, (int)h);
    board_swap(&iteration->board, from, to);
    return search_estimate(search, &iteration->board);
}

// Searches below the current board, which is g moves from the start and had its blank at
// `previous` one move ago. PUZZLE_LIMIT means that the goal is not within the bound.
static PuzzleStatus visit(Iteration *iteration, int blank, int previous, int g, double h) {
    Search *search = iteration->search;
    Board *board = &iteration->board;
    double f = g + search->options.weight * h;
    if (search_exceeds(f, iteration->bound)) {
        if (f < iteration->next_bound) iteration->next_bound = f;
        return PUZZLE_LIMIT;
    }
    if (board_equal(board, &search->options.goal)) {
        search->result.length = g;
        return PUZZLE_OK;
    }
    if (g == SEARCH_MAX_DEPTH) return PUZZLE_TOO_DEEP;
    if (++search->result.expanded % POLL_INTERVAL == 0 && search_poll(search))
        return PUZZLE_STOPPED;
    if (search->options.on_expand) trace_expansion(iteration, blank, previous, g, h);

    uint8_t *path = search->path.data;
    for (Direction direction = MOVE_UP; direction <= MOVE_DOWN; direction++) {
        int cell = board_step(board, blank, direction);
        if (cell < 0 || cell == previous) continue;
        search->result.generated++;
        path[g] = board->tiles[cell];
        PuzzleStatus status =
            visit(iteration, cell, blank, g + 1, slide(iteration, cell, blank, h));
        estimator_slide_back(&search->estimator, board, &iteration->patterns, blank, cell);
        if (status != PUZZLE_LIMIT) return status;
    }
    return PUZZLE_LIMIT;
}

PuzzleStatus ida_plain(Search *search) {
    const SearchOptions *options = &search->options;
    SearchResult *result = &search->result;
    if (!search_reserve(search, &search->path, SEARCH_MAX_DEPTH)) return PUZZLE_OUT_OF_MEMORY;
    Iteration iteration = {.search = search, .board = options->start};
    double h = options->heuristic == HEURISTIC_CALLBACK
                   ? search_estimate(search, &options->start)
                   : estimator_start(&search->estimator, &options->start, &iteration.patterns);
    iteration.next_bound = options->weight * h;
    SearchResult before = *result;
    result->generated++;
    PuzzleStatus status = PUZZLE_LIMIT;
    while (status == PUZZLE_LIMIT) {
        iteration.bound = iteration.next_bound;
        iteration.next_bound = INFINITY;
        if (!search_add_bound(search, iteration.bound)) return PUZZLE_OUT_OF_MEMORY;
        status = visit(&iteration, board_find(&options->start, 0), -1, 0, h);
        if (options->on_bound && (status == PUZZLE_LIMIT || status == PUZZLE_OK))
            options->on_bound(options->context, iteration.bound,
                              result->generated - before.generated,
                              result->expanded - before.expanded);
        before = *result;
    }
    return status;
}
