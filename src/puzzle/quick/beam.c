// A beam search is a breadth-first search that keeps only the best boards of each layer.
//
// A layer is sorted into groups by the blank's cell, and a group is one thread's task. That has
// three gains. All the boards of a group make the same moves, so they are scored in a tight loop.
// Two equal boards are in the same group, so each group clears its own duplicates, with no locks.
// And nothing in a task depends on another, so the result is the same on any number of threads.
//
// A board is made with the scores of its moves, and no child is made until it has been chosen:
//   1. A sample of the scores gives the cut-off that lets about `width` of them through.
//   2. Each group counts what passes, and so gets its place in the next layer.
//   3. Each group makes its boards, leaves out those that it has seen, and scores their moves.
#include "puzzle/quick/beam.h"

#include <math.h>
#include <string.h>

#include "os/block.h"
#include "puzzle/quick/score.h"

enum {
    NO_MOVE = INT32_MAX, // the score of taking back the last move
    TRAIL_MOVES = 16,
    SCORE_RANGE = 2048,  // a board that is this far behind the best is never kept
    SAMPLE_WIDTH = 1024, // a wider beam samples only so many of the boards that it keeps
    THREAD_WIDTH = 512,  // enough to keep a thread busy
    PATIENCE = 60,       // layers without a new best
    COPY_BYTES = 16
};

// The way to a board: its latest moves, two bits each with the last lowest, and the checkpoint
// that has those before. Every TRAIL_MOVES layers, each board's trail becomes a checkpoint.
typedef struct {
    uint32_t moves, checkpoint;
} Trail;

typedef struct {
    Trail trail;
    uint32_t hash;
    uint8_t homes[];
} Node;

// The nodes of a layer, from `first` up to `end`, that have their blank in one cell.
typedef struct {
    size_t first, end;
    int32_t least[4]; // of the scores of each move
    int32_t best_score;
    size_t best;
} Group;

typedef struct {
    char *nodes;
    int32_t *scores[4]; // by move and node
    Group groups[BOARD_MAX_CELLS];
} Layer;

// A group of the layer that is being made.
typedef struct {
    int cell;
    int32_t base, cutoff; // scores are ranked from the first, and kept up to the second
    size_t first, room;
} Task;

typedef struct {
    _Alignas(CACHE_LINE) Scorer scorer;
    Remnant *remnant;
    BeamPlan plan;
    size_t stride, capacity; // the bytes of a node, and the most nodes of a layer
    Layer layers[2], *old, *new;
    size_t depth; // of the new layer
    Task tasks[BOARD_MAX_CELLS];
    size_t task_count;
    atomic_size_t next_task;
    uint32_t *seen; // for each cell, a table of hashes in which a newcomer replaces the last
    size_t seen_count;
    Trail *checkpoints;
    uint32_t factors[2][BOARD_MAX_CELLS]; // a hash is the sum of a tile's times its cell's
} Beam;

// Memory

static size_t stride_for(const Board *shape) {
    return (sizeof(Node) + (size_t)board_cells(shape) + COPY_BYTES - 1) / COPY_BYTES * COPY_BYTES;
}

// Ties and the luck of the sample may let more than the width through.
static size_t capacity_for(BeamPlan plan) {
    return (plan.width + plan.width / 8 + 256) / COPY_BYTES * COPY_BYTES;
}

static size_t seen_count_for(BeamPlan plan) {
    return plan.width / 2 + 256;
}

size_t beam_memory(const Board *shape, BeamPlan plan) {
    size_t node_bytes =
        2 * (stride_for(shape) + 4 * sizeof(int32_t)) + plan.depth / TRAIL_MOVES * sizeof(Trail);
    return sizeof(Beam) + capacity_for(plan) * node_bytes +
           (size_t)board_cells(shape) * seen_count_for(plan) * sizeof(uint32_t);
}

static void *take(char **memory, size_t bytes) {
    return (*memory += bytes) - bytes;
}

// The arrays follow the Beam in its block.
static void lay_out(Beam *beam, const Board *shape) {
    char *memory = (char *)(beam + 1);
    beam->stride = stride_for(shape);
    beam->capacity = capacity_for(beam->plan);
    beam->seen_count = seen_count_for(beam->plan);
    for (Layer *layer = beam->layers; layer < beam->layers + 2; layer++) {
        layer->nodes = take(&memory, beam->capacity * beam->stride);
        for (int move = 0; move < 4; move++)
            layer->scores[move] = take(&memory, beam->capacity * sizeof(int32_t));
    }
    beam->seen = take(&memory, (size_t)board_cells(shape) * beam->seen_count * sizeof(uint32_t));
    beam->checkpoints = (Trail *)memory;
}

static Node *node_at(const Beam *beam, const Layer *layer, size_t index) {
    return (Node *)(layer->nodes + index * beam->stride);
}

// Choosing

// The old group whose blank comes to `cell` by `move`. Null if it is empty or off the board.
static const Group *source_of(const Beam *beam, int cell, Direction move) {
    int from = board_step(&beam->scorer.shape, cell, opposite_move(move));
    const Group *group = from < 0 ? NULL : &beam->old->groups[from];
    return group && group->first < group->end ? group : NULL;
}

// Boards with the blank in one place soon crowd out the rest, although the score says little of
// which place is best. So a group whose best board is behind is forgiven part of the gap.
static void list_tasks(Beam *beam) {
    int32_t least = NO_MOVE;
    beam->task_count = 0;
    for (int cell = 0; cell < board_cells(&beam->scorer.shape); cell++) {
        Task task = {cell, .base = NO_MOVE};
        for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
            const Group *source = source_of(beam, cell, move);
            if (source && source->least[move] < task.base) task.base = source->least[move];
        }
        if (task.base != NO_MOVE) beam->tasks[beam->task_count++] = task;
        if (task.base < least) least = task.base;
    }
    for (Task *task = beam->tasks; task < beam->tasks + beam->task_count; task++)
        task->base = least + (int32_t)((task->base - least) * beam->scorer.sharing);
}

static void set_cutoffs(Beam *beam) {
    uint32_t histogram[SCORE_RANGE] = {0};
    size_t interval = beam->plan.width / SAMPLE_WIDTH + 1, skip = 0;
    for (const Task *task = beam->tasks; task < beam->tasks + beam->task_count; task++)
        for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
            const Group *source = source_of(beam, task->cell, move);
            if (!source) continue;
            size_t i = source->first + skip;
            for (; i < source->end; i += interval) {
                int64_t rank = (int64_t)beam->old->scores[move][i] - task->base;
                histogram[rank < SCORE_RANGE ? rank : SCORE_RANGE - 1]++;
            }
            skip = i - source->end;
        }
    int32_t rank = 0;
    for (size_t kept = histogram[0]; kept * interval < beam->plan.width && rank < SCORE_RANGE - 1;)
        kept += histogram[++rank];
    for (size_t i = 0; i < beam->task_count; i++)
        beam->tasks[i].cutoff = beam->tasks[i].base + rank;
}

static Task *next_task(Beam *beam) {
    size_t index = beam->next_task++;
    return index < beam->task_count ? &beam->tasks[index] : NULL;
}

static void count_chosen(void *job, int worker) {
    (void)worker;
    Beam *beam = job;
    for (Task *task; (task = next_task(beam));) {
        size_t count = 0;
        for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
            const Group *source = source_of(beam, task->cell, move);
            if (!source) continue;
            for (size_t i = source->first; i < source->end; i++)
                count += beam->old->scores[move][i] <= task->cutoff;
        }
        task->room = count;
    }
}

// Also puts the largest tasks first, so that the threads end together.
static void place_tasks(Beam *beam) {
    size_t used = 0;
    for (size_t i = 0; i < beam->task_count; i++) {
        Task task = beam->tasks[i];
        if (task.room > beam->capacity - used) task.room = beam->capacity - used;
        task.first = used;
        used += task.room;
        size_t place = i;
        for (; place > 0 && beam->tasks[place - 1].room < task.room; place--)
            beam->tasks[place] = beam->tasks[place - 1];
        beam->tasks[place] = task;
    }
}

// Making

// Old nodes that are to make one move. Each stage is done for them all before the next, so that
// what it fetches from memory has time to come.
typedef struct {
    int from, to; // the blank's cells
    Direction move;
    size_t count;
    uint32_t parents[SCORE_BATCH], hashes[SCORE_BATCH];
} Choice;

// Fills a choice from the nodes at `next` and after, and returns where it stopped.
static size_t choose(const Beam *beam, Choice *choice, size_t next, size_t end, int32_t cutoff) {
    const int32_t *scores = beam->old->scores[choice->move];
    size_t count = 0;
    for (; next < end && count < SCORE_BATCH; next++) {
        choice->parents[count] = (uint32_t)next;
        count += scores[next] <= cutoff;
    }
    choice->count = count;
    return next;
}

static void drop_duplicates(Beam *beam, Choice *choice) {
    size_t slots = beam->seen_count, count = choice->count, kept = 0;
    uint32_t *seen = beam->seen + (size_t)choice->to * slots;
    uint32_t change = beam->factors[1][choice->from] - beam->factors[1][choice->to];
    for (size_t i = 0; i < count; i++) {
        const Node *parent = node_at(beam, beam->old, choice->parents[i]);
        choice->hashes[i] = parent->hash + change * beam->factors[0][parent->homes[choice->to]];
        __builtin_prefetch(&seen[choice->hashes[i] * slots >> 32], 1);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t hash = choice->hashes[i], *slot = &seen[hash * slots >> 32];
        choice->parents[kept] = choice->parents[i];
        choice->hashes[kept] = hash;
        kept += *slot != hash;
        *slot = hash;
    }
    choice->count = kept;
}

// Makes the chosen children, from the node `first` on, and stores their scores.
static void make_nodes(Beam *beam, const Choice *choice, size_t first, int32_t *scores) {
    size_t stride = beam->stride, count = choice->count;
    int from = choice->from, to = choice->to;
    const char *parents = beam->old->nodes;
    char *next = (char *)node_at(beam, beam->new, first);
    for (size_t i = 0; i < count; i++, next += stride) {
        const Node *parent = (const Node *)(parents + choice->parents[i] * stride);
        Node *node = (Node *)next;
        for (size_t done = 0; done < stride; done += COPY_BYTES)
            memcpy(next + done, (const char *)parent + done, COPY_BYTES);
        node->homes[from] = parent->homes[to];
        node->homes[to] = parent->homes[from];
        node->hash = choice->hashes[i];
        node->trail.moves = parent->trail.moves << 2 | choice->move;
        scores[i] = beam->old->scores[choice->move][choice->parents[i]];
    }
}

static void save_checkpoints(Beam *beam, const Group *group) {
    size_t base = (beam->depth / TRAIL_MOVES - 1) * beam->capacity;
    for (size_t i = group->first; i < group->end; i++) {
        Trail *trail = &node_at(beam, beam->new, i)->trail;
        beam->checkpoints[base + i] = *trail;
        *trail = (Trail){0, (uint32_t)(base + i)};
    }
}

// Adds to a group the nodes that have been made at its end. `back` would undo their last move.
static void admit(Beam *beam, Group *group, const BoardBatch *batch, int back) {
    for (size_t i = 0; i < batch->count; i++)
        if (batch->scores[i] < group->best_score) {
            group->best_score = batch->scores[i];
            group->best = group->end + i;
        }
    for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
        if (board_step(&beam->scorer.shape, batch->blank, move) < 0) continue;
        int32_t *scores = beam->new->scores[move] + group->end, least = NO_MOVE;
        if ((int)move == back)
            for (size_t i = 0; i < batch->count; i++) scores[i] = NO_MOVE;
        else
            least = score_moves(&beam->scorer, batch, move, scores);
        if (least < group->least[move]) group->least[move] = least;
    }
    group->end += batch->count;
}

static Group empty_group(size_t first) {
    return (Group){first, first, {NO_MOVE, NO_MOVE, NO_MOVE, NO_MOVE}, NO_MOVE, 0};
}

static void make_group(Beam *beam, const Task *task) {
    Group group = empty_group(task->first);
    BoardBatch batch = {.stride = beam->stride, .blank = task->cell};
    for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
        const Group *source = source_of(beam, task->cell, move);
        if (!source) continue;
        Choice choice = {(int)(source - beam->old->groups), task->cell, move, .count = 0};
        for (size_t next = source->first; next < source->end;) {
            next = choose(beam, &choice, next, source->end, task->cutoff);
            size_t room = task->first + task->room - group.end;
            if (choice.count > room) choice.count = room;
            drop_duplicates(beam, &choice);
            make_nodes(beam, &choice, group.end, batch.scores);
            batch.homes = node_at(beam, beam->new, group.end)->homes;
            batch.count = choice.count;
            if (batch.count) admit(beam, &group, &batch, (int)opposite_move(move));
        }
    }
    if (beam->depth % TRAIL_MOVES == 0) save_checkpoints(beam, &group);
    beam->new->groups[task->cell] = group;
}

static void make_groups(void *job, int worker) {
    (void)worker;
    for (const Task *task; (task = next_task(job));) make_group(job, task);
}

// The search

static void run_tasks(Beam *beam, TeamWork *work) {
    Search *search = beam->remnant->search;
    size_t shares = beam->plan.width / THREAD_WIDTH + 1;
    if (shares > beam->task_count / 2 + 1) shares = beam->task_count / 2 + 1;
    beam->next_task = 0;
    team_run(&search->team, team_size(search->options.threads, shares), work, beam);
}

// Makes the next layer, and returns the group with its best board, or null if it has no boards.
static const Group *advance(Beam *beam) {
    beam->old = beam->new;
    beam->new = &beam->layers[++beam->depth % 2];
    memset(beam->new->groups, 0, sizeof beam->new->groups);
    list_tasks(beam);
    set_cutoffs(beam);
    run_tasks(beam, count_chosen);
    place_tasks(beam);
    run_tasks(beam, make_groups);
    SearchResult *result = &beam->remnant->search->result;
    const Group *best = NULL;
    for (const Task *task = beam->tasks; task < beam->tasks + beam->task_count; task++) {
        const Group *group = &beam->new->groups[task->cell];
        if (group->first == group->end) continue;
        int adjacent[4],
            moves = board_adjacent(&beam->scorer.shape, task->cell, ORDER_IDA, adjacent);
        result->expanded += group->end - group->first;
        result->generated += (group->end - group->first) * (size_t)(moves - 1);
        if (!best || group->best_score < best->best_score) best = group;
    }
    return best;
}

// Scores and hashes are reckoned from the start's. Its hash is not 0, which is an empty slot.
static void begin(Beam *beam) {
    const Remnant *remnant = beam->remnant;
    uint64_t random = 0;
    for (int i = 0; i < 2 * BOARD_MAX_CELLS; i++) {
        random = random * 6364136223846793005 + 1442695040888963407;
        beam->factors[i % 2][i / 2] = (uint32_t)(random >> 32);
    }
    beam->new = beam->layers;
    Node *start = node_at(beam, beam->new, 0);
    start->hash = 1;
    memcpy(start->homes, remnant->homes.tiles, (size_t)board_cells(&remnant->homes));
    Group *group = &beam->new->groups[remnant->blank];
    *group = empty_group(0);
    admit(beam, group, &(BoardBatch){start->homes, beam->stride, 1, remnant->blank, {0}}, -1);
}

// Makes the moves of a trail that ends `depth` moves from the start, the last `own` being its own.
static void follow(Beam *beam, Trail trail, size_t own, size_t depth) {
    if (depth > own) follow(beam, beam->checkpoints[trail.checkpoint], TRAIL_MOVES, depth - own);
    Remnant *remnant = beam->remnant;
    while (own-- > 0)
        remnant_slide(remnant,
                      board_step(&remnant->homes, remnant->blank, trail.moves >> 2 * own & 3));
}

static PuzzleStatus search_layers(Beam *beam) {
    const Board *shape = &beam->scorer.shape;
    int wanted_cells = beam->plan.top_row_only ? shape->columns : board_cells(shape);
    Trail best_trail = {0};
    int32_t best_score = 0;
    size_t best_depth = 0;
    for (bool done = false;
         !done && beam->depth < beam->plan.depth && beam->depth < best_depth + PATIENCE;) {
        beam->remnant->search->watch.progress.percent =
            fmin(99, 200.0 * (double)beam->depth / (double)beam->plan.depth);
        if (search_poll(beam->remnant->search)) return PUZZLE_STOPPED;
        const Group *group = advance(beam);
        if (!group) break;
        const Node *node = node_at(beam, beam->new, group->best);
        done = cells_solved(node->homes, wanted_cells);
        if (group->best_score >= best_score && !done) continue;
        best_trail = node->trail;
        best_score = group->best_score;
        best_depth = beam->depth;
    }
    follow(beam, best_trail, best_depth % TRAIL_MOVES, best_depth);
    return PUZZLE_OK;
}

PuzzleStatus beam_search(Remnant *remnant, BeamPlan plan) {
    size_t bytes = beam_memory(&remnant->homes, plan);
    Beam *beam = block_allocate(bytes);
    if (!beam) return PUZZLE_OUT_OF_MEMORY;
    beam->remnant = remnant;
    beam->plan = plan;
    lay_out(beam, &remnant->homes);
    scorer_prepare(&beam->scorer, remnant, plan.top_row_only);
    begin(beam);
    PuzzleStatus status = search_layers(beam);
    block_free(beam, bytes);
    return status;
}
