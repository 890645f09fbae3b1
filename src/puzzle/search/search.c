/* The life of a search, and the choice of the code that runs it. */
#include "os/machine.h"
#include "puzzle/search/search_state.h"

#include <stdlib.h>

#include "puzzle/search/exact.h"

enum {
    MEMORY_ALWAYS_FREE = 16 << 20, /* a search this small does not ask the system what there is */
    FIRST_ASTAR_ATTEMPT = 20000    /* removals, under HEURISTIC_BEST */
};

Search *search_new(const SearchOptions *options) {
    Search *search = malloc(sizeof *search);
    if (!search) return NULL;
    *search = (Search){.options = *options, .result.length = -1, .heuristic = options->heuristic};
    if (options->weight < 1) search->options.weight = 1;
    return search;
}

void search_free(Search *search) {
    if (!search) return;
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
    if (search->options.algorithm == ALGORITHM_IDA) return true;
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
    PartitionState state;
    switch (search->heuristic) {
    case HEURISTIC_MANHATTAN: return manhattan_distance(board, &options->goal);
    case HEURISTIC_MISPLACED: return misplaced_tiles(board, &options->goal);
    case HEURISTIC_LINEAR_CONFLICT: return linear_conflict(board, &options->goal);
    case HEURISTIC_CALLBACK: return options->estimate(options->context, board);
    case HEURISTIC_PATTERN_DISTANCE: {
        int distance = partition_start(search->partition, board, &options->goal, &state);
        search->tables_damaged |= distance < 0;
        return distance < 0 ? 0 : distance;
    }
    default: return 0;
    }
}

bool search_poll(Search *search) {
    search->watch.progress.nodes = search->result.generated;
    return watch_poll(&search->watch) || search->tables_damaged;
}

bool search_add_bound(Search *search, double bound) {
    size_t count = search->result.bound_count;
    if (!search_reserve(search, &search->bounds, (count + 1) * sizeof bound)) return false;
    double *bounds = search->bounds.data;
    bounds[search->result.bound_count++] = search->watch.progress.bound = bound;
    return true;
}

/* With exact distances IDA* walks straight to the goal. */
static bool solve_exactly(Search *search) {
    if (!search_reserve(search, &search->path, EXACT_MAX_LENGTH)) return false;
    int length = exact_solution(&search->options.start, &search->options.goal, search->path.data);
    if (length < 0 || !search_add_bound(search, length)) return false;
    search->result.length = length;
    search->result.expanded = (uint64_t)length;
    search->result.generated = (uint64_t)length + 1;
    return true;
}

static PuzzleStatus run_ida(Search *search) {
    const SearchOptions *options = &search->options;
    if (options->heuristic == HEURISTIC_CALLBACK || options->on_expand) return ida_plain(search);
    bool best = options->heuristic == HEURISTIC_BEST;
    if (best && !options->on_bound && best_is_exact(search) && solve_exactly(search))
        return PUZZLE_OK;
    return ida_tuned(search);
}

static PuzzleStatus run_astar(Search *search) {
    return astar_packable(search) ? astar_packed(search) : astar_plain(search);
}

/* A* cannot change its heuristic on the way, so one that turns out long starts again with tables.
 */
static PuzzleStatus run_best_astar(Search *search) {
    SearchOptions *options = &search->options;
    int cells = board_cells(&options->goal);
    if (search->partition || options->limited || options->on_expand || cells <= EXACT_MAX_CELLS ||
        cells > PATTERN_MAX_CELLS)
        return run_astar(search);
    PuzzleStatus status = PUZZLE_LIMIT;
    for (options->limit = FIRST_ASTAR_ATTEMPT; status == PUZZLE_LIMIT; options->limit *= 8) {
        options->limited = !search->partition;
        status = run_astar(search);
        options->limited = false;
        if (status == PUZZLE_LIMIT && best_reconsider(search, 8 * best_work(search)) != PUZZLE_OK)
            return PUZZLE_STOPPED;
    }
    return status;
}

static PuzzleStatus run_algorithm(Search *search) {
    const SearchOptions *options = &search->options;
    bool best = options->heuristic == HEURISTIC_BEST;
    PuzzleStatus status = best ? best_reconsider(search, 0) : PUZZLE_OK;
    if (options->heuristic == HEURISTIC_PATTERN_DISTANCE) {
        search->partition = partition_for(&options->goal, TABLES_SMALL);
        status = partition_provide(search->partition, options->threads, &options->monitor);
    }
    if (status != PUZZLE_OK) return status;
    if (options->algorithm == ALGORITHM_IDA) return run_ida(search);
    return best ? run_best_astar(search) : run_astar(search);
}

static PuzzleStatus run(Search *search) {
    const SearchOptions *options = &search->options;
    bool solvable = board_solvable(&options->start, &options->goal);
    if (!solvable && !(options->algorithm == ALGORITHM_ASTAR && options->limited))
        return PUZZLE_UNSOLVABLE;
    PuzzleStatus status = run_algorithm(search);
    if (search->tables_damaged) {
        best_distrust_large_tables(search);
        search->tables_damaged = false;
        search->result = (SearchResult){.length = -1};
        status = run_algorithm(search);
    }
    if (options->heuristic == HEURISTIC_BEST) best_note_work(search);
    return status == PUZZLE_LIMIT && !solvable ? PUZZLE_UNSOLVABLE : status;
}

PuzzleStatus search_run(Search *search) {
    search->watch = watch_start(&search->options.monitor, PROGRESS_SEARCH);
    PuzzleStatus status = run(search);
    search->result.tiles = search->path.data;
    search->result.bounds = search->bounds.data;
    search->result.seconds = watch_seconds(&search->watch);
    return status;
}
