// Manhattan sweeps for boards that fit in a word. A recursive search spends most of its time on
// mispredicted branches. These have none: they take a batch of nodes off a stack, write every child
// to the stack, and advance its top only past the children that are within the bound.
//
// So all that lies below the top is within the bound and not yet expanded, and what lies above is
// scrap. Every node has three moves here; where it really has fewer, the rest overdraw any slack.
#include "puzzle/search/sweep_manhattan.h"

#include <stdlib.h>
#include <string.h>

static PackedMove describe_move(const Board *goal, int blank, int cell, Direction move) {
    PackedMove packed = {.both_cells = 1ULL << 4 * blank | 1ULL << 4 * cell,
                         .shift = (uint8_t)(4 * cell),
                         .situation = (uint8_t)(4 * cell + (int)move)};
    for (int home = 0; home < board_cells(goal); home++)
        if (board_steps_between(goal, blank, home) > board_steps_between(goal, cell, home))
            packed.receding |= (uint16_t)(1 << (home ^ board_find(goal, 0)));
    return packed;
}

static void describe_cell(PackedMoves *table, const Board *goal, int blank) {
    for (int situation = 4 * blank; situation < 4 * blank + 4; situation++)
        for (int i = 0; i < 3; i++) table->situations[situation].moves[i].penalty = 1 << 20;
    for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
        int cell = board_step(goal, blank, move);
        if (cell < 0) continue;
        PackedMove packed = describe_move(goal, blank, cell, move);
        table->directions[blank] |= (uint64_t)(packed.receding | 1) << 16 * move;
        for (int situation = 4 * blank; situation < 4 * blank + 4; situation++)
            if (situation % 4 != (int)opposite_move(move))
                table->situations[situation].moves[2 - table->situations[situation].count++] =
                    packed;
    }
}

static void list_other_lanes(PackedMoves *table) {
    for (size_t set = 0; set < 1 << LANES; set++)
        for (int lane = 0, count = 0; lane < LANES; lane++)
            if (!(set >> lane & 1)) table->other_lanes[set][count++] = (uint8_t)lane;
}

static PackedMoves *make_packed_moves(const Board *goal) {
    PackedMoves *table = calloc(1, sizeof *table);
    if (!table) return NULL;
    for (int cell = 0; cell < board_cells(goal); cell++) describe_cell(table, goal, cell);
    list_other_lanes(table);
    return table;
}

const PackedMoves *packed_moves(Solver *solver, const Board *goal) {
    KeptKey key = {KEPT_PACKED_MOVES, goal->rows, goal->columns, {(uint32_t)board_find(goal, 0)}};
    const PackedMoves *table = solver_find(solver, key);
    return table ? table : solver_keep(solver, key, make_packed_moves(goal), free);
}

typedef struct {
    uint64_t labels;
    int32_t slack;
    uint32_t situation;
} PackedNode;

ALWAYS_INLINE bool sweep_words(Sweep *sweep, const TreeNode *root) {
    const Terrain *terrain = sweep->terrain;
    const PackedMoves *table = terrain->packed_moves;
    uint64_t goal = pack(terrain, terrain->estimator->goal);
    PackedNode *stack = sweep->stack, *top = stack, batch[BATCH];
    *top++ = (PackedNode){pack(terrain, &root->board), slack_of(terrain, root),
                          4 * (uint32_t)root->blank + root->last_move};
    while (top > stack && !sweep_poll(sweep)) {
        size_t count = sweep_batch((size_t)(top - stack), BATCH, CAPACITY), generated = 0;
        memcpy(batch, top -= count, count * sizeof *top);
        for (size_t i = 0; i < count; i++) {
            PackedNode node = batch[i];
            if (node.labels == goal) return true;
            generated += table->situations[node.situation].count;
#pragma GCC unroll 3
            for (int slot = 0; slot < 3; slot++) {
                const PackedMove *move = &table->situations[node.situation].moves[slot];
                uint64_t label = node.labels >> move->shift & 15;
                int32_t slack = node.slack - move->penalty - (move->receding >> label & 1);
                *top = (PackedNode){node.labels ^ label * move->both_cells, slack, move->situation};
                top += slack >= 0;
            }
        }
        sweep->counts.generated += generated;
        sweep->counts.expanded += count;
    }
    return false;
}

static bool sweep_portably(Sweep *sweep, const TreeNode *root) {
    return sweep_words(sweep, root);
}

WITH_BIT_INSTRUCTIONS static bool sweep_with_bits(Sweep *sweep, const TreeNode *root) {
    return sweep_words(sweep, root);
}

SweepFunction *manhattan_sweep(Instructions instructions) {
#ifdef __x86_64__
    if (instructions == INSTRUCTIONS_AVX512) return sweep_with_avx512;
    if (instructions == INSTRUCTIONS_AVX2) return sweep_with_avx2;
#endif
    return instructions == INSTRUCTIONS_BITS ? sweep_with_bits : sweep_portably;
}
