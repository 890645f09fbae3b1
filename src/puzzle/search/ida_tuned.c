// The tuned IDA*. An iteration splits the top of the tree into subtrees, listed in the order of a
// depth-first search, and threads sweep them. If none holds the goal, their counts add up to the
// iteration's. Otherwise those before the first that does are counted, and that one is split in
// its turn, until the goal itself is reached. So the answer and the counts are exactly those of
// the plain search, whatever the sweeps' order and the number of threads.
#include "puzzle/search/search_state.h"

#include <stdlib.h>
#include <string.h>

#include "puzzle/search/sweep.h"

enum {
    MAX_SPLIT_DEPTH = 32,
    MIN_SUBTREES = 4,
    SUBTREES_A_THREAD = 1024, // at most
    SUBTREE_NODES = 8192,     // below this a sweep's batches are too often short
    THREAD_NODES = 32768,     // enough work to pay for starting a thread
    GROWTH = 6                // of the nodes from one iteration to the next, roughly
};

typedef struct {
    TreeNode root;
    Counts before; // of the nodes above the subtrees that come between the previous one and this
    Counts within;
    uint8_t tiles[MAX_SPLIT_DEPTH]; // moved on the way here
} Subtree;

typedef struct {
    Search *search;
    Terrain terrain;
    SweepFunction *sweep;
    void *stacks[TEAM_MAX_THREADS]; // one for each worker
    Subtree *subtrees;
    size_t count;
    int depth;    // of the subtrees, below the node that was split
    Counts after; // of the nodes above the subtrees that come after the last
    atomic_size_t next, first_found;
    atomic_bool odd_excess; // some f was just 1 over the bound
} Iteration;

static void add_counts(Counts *sum, Counts more) {
    sum->generated += more.generated;
    sum->expanded += more.expanded;
}

static bool is_goal(const Iteration *iteration, const TreeNode *node) {
    return node->h == 0 && board_equal(&node->board, iteration->terrain.estimator->goal);
}

// Appends a subtree's children that are within the bound. `passed` gathers the counts since the
// last one appended.
static Subtree *add_children(Iteration *iteration, const Subtree *parent, Subtree *end,
                             Counts *passed) {
    const Terrain *terrain = &iteration->terrain;
    add_counts(passed, parent->before);
    passed->expanded++;
    for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
        if (!terrain->rules[parent->root.rule].next[move]) continue;
        passed->generated++;
        *end = *parent;
        tree_move(terrain, &end->root, move);
        int excess = end->root.g + end->root.h - terrain->bound;
        if (excess == 1) iteration->odd_excess = true;
        if (excess > 0) continue;
        end->tiles[iteration->depth] = end->root.board.tiles[parent->root.blank];
        end++->before = *passed;
        *passed = (Counts){0};
    }
    return end;
}

// Replaces each subtree by its children. False if there is no memory.
static bool deepen(Iteration *iteration) {
    SearchArray *array = &iteration->search->subtrees[(iteration->depth + 1) % 2];
    if (!search_reserve(iteration->search, array, (3 * iteration->count + 1) * sizeof(Subtree)))
        return false;
    Subtree *end = array->data;
    Counts passed = {0};
    for (size_t i = 0; i < iteration->count; i++)
        end = add_children(iteration, &iteration->subtrees[i], end, &passed);
    add_counts(&iteration->after, passed);
    iteration->subtrees = array->data;
    iteration->count = (size_t)(end - iteration->subtrees);
    iteration->depth++;
    return true;
}

// Splits the tree below a node into about `wanted` subtrees, or fewer if the goal turns up.
static bool split(Iteration *iteration, const TreeNode *node, size_t wanted) {
    SearchArray *array = &iteration->search->subtrees[0];
    if (!search_reserve(iteration->search, array, sizeof(Subtree))) return false;
    iteration->subtrees = array->data;
    iteration->subtrees[0] = (Subtree){.root = *node};
    iteration->count = 1;
    iteration->depth = 0;
    iteration->after = (Counts){0};
    while (iteration->count && iteration->count < wanted && iteration->depth < MAX_SPLIT_DEPTH) {
        if (!deepen(iteration)) return false;
        for (size_t i = 0; i < iteration->count; i++)
            if (is_goal(iteration, &iteration->subtrees[i].root)) return true;
    }
    return true;
}

// The solver keeps the stacks, since no search can begin while another is sweeping.
static bool provide_stacks(Iteration *iteration, size_t threads) {
    Solver *solver = iteration->search->shop.solver;
    for (uint32_t worker = 0; worker < threads; worker++) {
        KeptKey key = {.kind = KEPT_STACK, .details = {worker}};
        void **stack = &iteration->stacks[worker];
        if (!*stack) *stack = solver_find(solver, key);
        if (!*stack) *stack = solver_keep(solver, key, malloc(SWEEP_STACK_BYTES), free);
        if (!*stack) return false;
    }
    return true;
}

static void sweep_subtrees(void *job, int worker) {
    Iteration *iteration = job;
    for (size_t i;
         (i = iteration->next++) < iteration->first_found && !iteration->search->team.stopped;) {
        Sweep sweep = {.terrain = &iteration->terrain,
                       .team = &iteration->search->team,
                       .worker = worker,
                       .stack = iteration->stacks[worker],
                       .subtree = i,
                       .first_found = &iteration->first_found,
                       .least_excess = 2};
        bool found = iteration->sweep(&sweep, &iteration->subtrees[i].root);
        iteration->subtrees[i].within = sweep.counts;
        if (sweep.least_excess == 1) iteration->odd_excess = true;
        size_t first = iteration->first_found;
        while (found && i < first &&
               !atomic_compare_exchange_weak(&iteration->first_found, &first, i))
            continue;
        sweep_report(&sweep);
    }
}

static size_t clamp(uint64_t value, size_t least, size_t most) {
    return value < least ? least : value > most ? most : (size_t)value;
}

// Splits and sweeps the tree below a node, expected to have `size` nodes. Adds to the counts up to
// the first subtree with the goal, which it stores, or gives PUZZLE_LIMIT if there is none.
static PuzzleStatus narrow_down(Iteration *iteration, const TreeNode *node, uint64_t size,
                                Counts *counts, Subtree *found) {
    Search *search = iteration->search;
    size_t threads = (size_t)team_size(search->options.threads, size / THREAD_NODES);
    size_t wanted = clamp(size / SUBTREE_NODES, MIN_SUBTREES, threads * SUBTREES_A_THREAD);
    if (!split(iteration, node, wanted) || !provide_stacks(iteration, threads))
        return PUZZLE_OUT_OF_MEMORY;
    iteration->next = 0;
    iteration->first_found = iteration->count;
    team_run(&iteration->search->team, (int)threads, sweep_subtrees, iteration);
    if (iteration->search->team.stopped) return PUZZLE_STOPPED;
    for (size_t i = 0; i < iteration->count; i++) {
        add_counts(counts, iteration->subtrees[i].before);
        if (i == iteration->first_found) {
            *found = iteration->subtrees[i];
            return PUZZLE_OK;
        }
        add_counts(counts, iteration->subtrees[i].within);
    }
    add_counts(counts, iteration->after);
    return PUZZLE_LIMIT;
}

// One iteration. PUZZLE_LIMIT means that the goal is not within the bound.
static PuzzleStatus iterate(Iteration *iteration, TreeNode node, uint64_t size, Counts *counts) {
    Search *search = iteration->search;
    if (!search_reserve(search, &search->path, (size_t)iteration->terrain.bound + 1))
        return PUZZLE_OUT_OF_MEMORY;
    while (!is_goal(iteration, &node)) {
        Subtree found;
        PuzzleStatus status = narrow_down(iteration, &node, size, counts, &found);
        if (status != PUZZLE_OK) return status;
        memcpy((uint8_t *)search->path.data + node.g, found.tiles, (size_t)iteration->depth);
        node = found.root;
        size = found.within.generated;
    }
    search->result.length = node.g;
    return PUZZLE_OK;
}

// Deeper rules prune more, but take longer to make. Only HEURISTIC_BEST may prune.
static int rules_depth(const Search *search, uint64_t size) {
    if (search->options.heuristic != HEURISTIC_BEST || !search->estimator.partition)
        return RULES_NO_UNDO;
    return size > 20000000 ? RULES_MAX_DEPTH : size > 50000 ? 8 : RULES_NO_UNDO;
}

// Chooses the heuristic, the rules and the sweep for an iteration of about `size` nodes.
static PuzzleStatus equip(Iteration *iteration, uint64_t size) {
    Search *search = iteration->search;
    Terrain *terrain = &iteration->terrain;
    PuzzleStatus status = PUZZLE_OK;
    if (search->options.heuristic == HEURISTIC_BEST) status = best_reconsider(search, size);
    if (status != PUZZLE_OK) return status;
    Solver *solver = search->shop.solver;
    const Estimator *estimator = &search->estimator;
    bool packable = estimator->heuristic == HEURISTIC_MANHATTAN &&
                    board_cells(estimator->goal) <= PACKED_MAX_CELLS;
    terrain->rules = move_rules(solver, estimator->goal, rules_depth(search, size));
    terrain->packed_moves = packable ? packed_moves(solver, estimator->goal) : NULL;
    iteration->sweep = estimator->partition
                           ? pattern_sweep(estimator->partition, solver->instructions)
                       : terrain->packed_moves ? manhattan_sweep(solver->instructions)
                                               : sweep_recursively;
    return terrain->rules ? PUZZLE_OK : PUZZLE_OUT_OF_MEMORY;
}

static PuzzleStatus run_bound(Iteration *iteration, uint64_t size, Counts *counts) {
    Search *search = iteration->search;
    Terrain *terrain = &iteration->terrain;
    PuzzleStatus status = equip(iteration, size);
    if (status != PUZZLE_OK) return status;
    TreeNode root = tree_root(terrain, &search->options.start);
    if (root.h > terrain->bound) terrain->bound = root.h;
    if (!search_add_bound(search, terrain->bound)) return PUZZLE_OUT_OF_MEMORY;
    iteration->odd_excess = false;
    iteration->search->team.nodes = search->result.generated;
    status = iterate(iteration, root, size, counts);
    terrain->bound += iteration->odd_excess ? 1 : 2;
    return status;
}

PuzzleStatus ida_tuned(Search *search) {
    const SearchOptions *options = &search->options;
    SearchResult *result = &search->result;
    int columns = options->goal.columns;
    Iteration iteration = {.search = search,
                           .terrain = {&search->estimator, .steps = {-columns, -1, 1, columns}}};
    if (options->limited) search->team.node_limit = options->limit + 1;
    PuzzleStatus status = PUZZLE_LIMIT;
    for (uint64_t size = 0; status == PUZZLE_LIMIT;) {
        Counts counts = {.generated = result->generated == 0};
        status = run_bound(&iteration, size, &counts);
        result->generated += counts.generated;
        result->expanded += counts.expanded;
        size = GROWTH * counts.generated;
        if (options->on_bound && (status == PUZZLE_LIMIT || status == PUZZLE_OK))
            options->on_bound(options->context, search->watch.progress.bound, counts.generated,
                              counts.expanded);
    }
    return status == PUZZLE_STOPPED && !search_poll(search) ? PUZZLE_LIMIT : status;
}
