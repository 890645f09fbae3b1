// The life of a search, and the choice of the code that runs it.
#include "puzzle/search/search_state.h"

#include <stdlib.h>

#include "os/machine.h"
#include "puzzle/search/exact.h"

enum {
    MEMORY_ALWAYS_FREE = 16 << 20, // a search this small does not ask the system what there is
    FIRST_ASTAR_ATTEMPT = 20000    // removals, under HEURISTIC_BEST
};

Search *search_new(Solver *solver, const SearchOptions *options) {
    Search *search = malloc(sizeof *search);
    if (!search) return NULL;
    *search = (Search){.shop = {solver, options->threads, options->monitor},
                       .options = *options,
                       .result.length = -1,
                       .team.watch = &search->watch};
    estimator_begin(&search->estimator, &search->options.goal, options->heuristic);
    if (options->weight < 1) search->options.weight = 1;
    if (options->effort <= 0) search->options.effort = 1;
    return search;
}

void search_free(Search *search) {
    if (!search) return;
    team_end(&search->team);
    const SearchArray *arrays[] = {&search->path,        &search->bounds, &search->subtrees[0],
                                   &search->subtrees[1], &search->nodes,  &search->slots,
                                   &search->queue};
    for (size_t i = 0; i < sizeof arrays / sizeof(SearchArray *); i++) free(arrays[i]->data);
    free(search);
}

const SearchResult *search_result(const Search *search) {
    return &search->result;
}

bool search_charge(Search *search, size_t bytes) {
    size_t used = search->memory_used + bytes, *limit = &search->options.memory_limit;
    if (search->options.algorithm != ALGORITHM_ASTAR) return true;
    if (!*limit && used > MEMORY_ALWAYS_FREE) *limit = os_free_memory() / 4 * 3;
    if (*limit && used > *limit) return false;
    search->memory_used = used;
    return true;
}

bool search_reserve(Search *search, SearchArray *array, size_t bytes) {
    if (bytes <= array->capacity) return true;
    size_t capacity = bytes + bytes / 2 + 64;
    if (!search_charge(search, capacity - array->capacity)) return false;
    void *data = realloc(array->data, capacity);
    if (data) *array = (SearchArray){data, capacity};
    return data != NULL;
}

double search_estimate(Search *search, const Board *board) {
    const SearchOptions *options = &search->options;
    if (options->heuristic == HEURISTIC_CALLBACK) return options->estimate(options->context, board);
    PartitionState state;
    return estimator_start(&search->estimator, board, &state);
}

bool search_poll(Search *search) {
    search->watch.progress.nodes = search->result.generated;
    return watch_poll(&search->watch);
}

bool search_add_bound(Search *search, double bound) {
    size_t count = search->result.bound_count;
    if (!search_reserve(search, &search->bounds, (count + 1) * sizeof bound)) return false;
    double *bounds = search->bounds.data;
    bounds[search->result.bound_count++] = search->watch.progress.bound = bound;
    return true;
}

// With exact distances IDA* walks straight to the goal.
static bool solve_exactly(Search *search) {
    if (!search_reserve(search, &search->path, EXACT_MAX_LENGTH)) return false;
    int length = exact_solution(search->shop.solver, &search->options.start, &search->options.goal,
                                search->path.data);
    if (length < 0 || !search_add_bound(search, length)) return false;
    search->result.length = length;
    search->result.expanded = (uint64_t)length;
    search->result.generated = (uint64_t)length + 1;
    return true;
}

static PuzzleStatus run_ida(Search *search) {
    const SearchOptions *options = &search->options;
    if (options->heuristic == HEURISTIC_CALLBACK || options->on_expand || options->weight > 1)
        return ida_plain(search);
    bool best = options->heuristic == HEURISTIC_BEST;
    if (best && !options->on_bound && best_is_exact(search) && solve_exactly(search))
        return PUZZLE_OK;
    return ida_tuned(search);
}

static PuzzleStatus run_astar(Search *search) {
    return astar_packable(search) ? astar_packed(search) : astar_plain(search);
}

// A* cannot change its heuristic on the way, so one that turns out long starts again with tables.
static PuzzleStatus run_best_astar(Search *search) {
    SearchOptions *options = &search->options;
    int cells = board_cells(&options->goal);
    if (search->estimator.partition || options->limited || options->on_expand ||
        cells <= EXACT_MAX_CELLS || cells > PATTERN_MAX_CELLS)
        return run_astar(search);
    PuzzleStatus status = PUZZLE_LIMIT;
    for (options->limit = FIRST_ASTAR_ATTEMPT; status == PUZZLE_LIMIT; options->limit *= 8) {
        options->limited = !search->estimator.partition;
        status = run_astar(search);
        options->limited = false;
        if (status == PUZZLE_LIMIT && best_reconsider(search, 8 * best_work(search)) != PUZZLE_OK)
            return PUZZLE_STOPPED;
    }
    return status;
}

static PuzzleStatus run_best(Search *search) {
    if (!best_begin(search)) return PUZZLE_OUT_OF_MEMORY;
    PuzzleStatus status = best_reconsider(search, 0);
    if (status != PUZZLE_OK) return status;
    status = search->options.algorithm == ALGORITHM_IDA ? run_ida(search) : run_best_astar(search);
    best_note_work(search);
    return status;
}

static PuzzleStatus run_algorithm(Search *search) {
    const SearchOptions *options = &search->options;
    if (options->algorithm == ALGORITHM_QUICK) return quick_search(search);
    if (options->heuristic == HEURISTIC_BEST) return run_best(search);
    if (options->heuristic == HEURISTIC_PATTERN_DISTANCE) {
        search->estimator.partition =
            partition_into(search->shop.solver, &options->goal, options->groups);
        PuzzleStatus status = partition_provide(&search->shop, search->estimator.partition);
        if (status != PUZZLE_OK) return status;
    }
    return options->algorithm == ALGORITHM_IDA ? run_ida(search) : run_astar(search);
}

// Parity shows at once that a board is unsolvable. A* with a limit searches even so, since its
// caller is owed the count of the nodes expanded.
static PuzzleStatus run(Search *search) {
    const SearchOptions *options = &search->options;
    bool solvable = board_solvable(&options->start, &options->goal);
    if (!solvable && !(options->algorithm == ALGORITHM_ASTAR && options->limited))
        return PUZZLE_UNSOLVABLE;
    PuzzleStatus status = run_algorithm(search);
    return status == PUZZLE_LIMIT && !solvable ? PUZZLE_UNSOLVABLE : status;
}

PuzzleStatus search_run(Search *search) {
    bool is_quick = search->options.algorithm == ALGORITHM_QUICK;
    search->watch =
        watch_start(&search->options.monitor, is_quick ? PROGRESS_QUICK : PROGRESS_SEARCH);
    PuzzleStatus status = run(search);
    team_end(&search->team);
    search->result.tiles = search->path.data;
    search->result.bounds = search->bounds.data;
    search->result.seconds = watch_seconds(&search->watch);
    return status;
}
