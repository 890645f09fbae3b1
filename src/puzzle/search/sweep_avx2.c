// The Manhattan sweep with AVX2: eight boards at once, each cut into two lanes of 32 bits.
//
// It is the loop of sweep_manhattan.c turned inside out: each of the four moves is tried on eight
// nodes together. The stack is three arrays, one for each word of a node. A push stores all eight
// lanes, with the children that are legal and within the bound shuffled to the front, and the
// height grows by those alone. So the stack needs eight spare entries, which sweep_batch leaves.
#include "puzzle/search/sweep_manhattan.h"

#ifdef __x86_64__
#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2,popcnt,bmi,bmi2")))

typedef uint32_t Lanes __attribute__((vector_size(32)));

typedef struct {
    Lanes low, high, details;
} Nodes;

typedef struct {
    uint32_t *low, *high, *details;
    size_t height;
    uint64_t generated;
} VectorStack;

// A terrain in the form that the inner loop reads.
typedef struct {
    Lanes goal_low, goal_high;
    Lanes steps[4];                           // by move: from the blank's shift to the tile's
    Lanes changes[4];                         // by move: what it adds to the details
    uint32_t directions[2][PACKED_MAX_CELLS]; // two moves to a word
    const PackedMoves *table;
} Plan;

WITH_AVX2 static void make_plan(Plan *plan, const Terrain *terrain) {
    uint64_t goal = pack(terrain, terrain->estimator->goal);
    plan->goal_low = (Lanes){0} + (uint32_t)goal;
    plan->goal_high = (Lanes){0} + (uint32_t)(goal >> 32);
    plan->table = terrain->packed_moves;
    for (int cell = 0; cell < PACKED_MAX_CELLS; cell++)
        for (int half = 0; half < 2; half++)
            plan->directions[half][cell] = (uint32_t)(plan->table->directions[cell] >> 32 * half);
    for (int move = MOVE_UP; move <= MOVE_DOWN; move++) {
        plan->steps[move] = (Lanes){0} + (uint32_t)(4 * terrain->steps[move]);
        plan->changes[move] =
            plan->steps[move] + ((uint32_t)UNDO_UP << opposite_move((Direction)move));
    }
}

// These two give 0 for a count below 0 or above 31, so a nibble is only found in its own half.
WITH_AVX2 ALWAYS_INLINE Lanes shift_left(Lanes bits, Lanes counts) {
    return (Lanes)_mm256_sllv_epi32((__m256i)bits, (__m256i)counts);
}

WITH_AVX2 ALWAYS_INLINE Lanes shift_right(Lanes bits, Lanes counts) {
    return (Lanes)_mm256_srlv_epi32((__m256i)bits, (__m256i)counts);
}

WITH_AVX2 ALWAYS_INLINE Lanes select_lanes(Lanes from, Lanes numbers) {
    return (Lanes)_mm256_permutevar8x32_epi32((__m256i)from, (__m256i)numbers);
}

WITH_AVX2 ALWAYS_INLINE unsigned top_bits(Lanes bits) {
    return (unsigned)_mm256_movemask_ps((__m256)bits);
}

WITH_AVX2 ALWAYS_INLINE Lanes load(const uint32_t *words) {
    return (Lanes)_mm256_loadu_si256((const void *)words);
}

WITH_AVX2 ALWAYS_INLINE void store(uint32_t *words, Lanes lanes) {
    _mm256_storeu_si256((void *)words, (__m256i)lanes);
}

// Each node's entry in a table that has a word for each place of the blank.
WITH_AVX2 ALWAYS_INLINE Lanes look_up(const uint32_t *table, Lanes details) {
    Lanes low = select_lanes(load(table), details >> 2);
    Lanes high = select_lanes(load(table + LANES), details >> 2);
    return (Lanes)_mm256_blendv_ps((__m256)low, (__m256)high, (__m256)(details << 26));
}

WITH_AVX2 ALWAYS_INLINE void push_all_but(VectorStack *stack, const PackedMoves *table, Nodes nodes,
                                          unsigned dropped) {
    Lanes kept =
        (Lanes)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)table->other_lanes[dropped]));
    store(stack->low + stack->height, select_lanes(nodes.low, kept));
    store(stack->high + stack->height, select_lanes(nodes.high, kept));
    store(stack->details + stack->height, select_lanes(nodes.details, kept));
    stack->height += LANES - (size_t)__builtin_popcount(dropped);
}

// The low 16 bits of `direction` describe this move. A child that has overdrawn its slack has
// negative details.
WITH_AVX2 ALWAYS_INLINE void push_children(VectorStack *stack, const Plan *plan, Nodes nodes,
                                           int move, Lanes direction) {
    Lanes undoing = nodes.details << (31 - __builtin_ctz(UNDO_UP) - move);
    unsigned illegal = top_bits(~(direction << 31) | undoing);
    Lanes blank = nodes.details & SHIFT_MASK, tile = blank + plan->steps[move];
    Lanes label = (shift_right(nodes.low, tile) | shift_right(nodes.high, tile - 32)) & 15;
    Lanes receding = shift_right(direction, label) & 1;
    nodes.low ^= shift_left(label, tile) ^ shift_left(label, blank);
    nodes.high ^= shift_left(label, tile - 32) ^ shift_left(label, blank - 32);
    nodes.details &= ~(uint32_t)UNDO_MASK;
    nodes.details += plan->changes[move] - receding * SLACK_ONE;
    push_all_but(stack, plan->table, nodes, illegal | top_bits(nodes.details));
    stack->generated += LANES - (uint64_t)__builtin_popcount(illegal);
}

// Both lookups come first, since the compiler would repeat them after each store.
WITH_AVX2 ALWAYS_INLINE void expand(VectorStack *stack, const Plan *plan, Nodes nodes) {
    Lanes directions[2] = {look_up(plan->directions[0], nodes.details),
                           look_up(plan->directions[1], nodes.details)};
#pragma GCC unroll 4
    for (int move = MOVE_DOWN; move >= MOVE_UP; move--)
        push_children(stack, plan, nodes, move, directions[move / 2] >> 16 * (move % 2));
}

WITH_AVX2 ALWAYS_INLINE bool has_goal(const Plan *plan, Nodes nodes) {
    return top_bits((Lanes)((nodes.low == plan->goal_low) & (nodes.high == plan->goal_high))) != 0;
}

// Takes `count` nodes off the stack. Spare lanes are given no move, and a board that is no goal.
WITH_AVX2 ALWAYS_INLINE void pop_batch(VectorStack *stack, size_t count, Nodes *batch) {
    stack->height -= count;
    for (size_t done = 0; done < count; done += LANES) {
        size_t place = stack->height + done;
        Lanes spare = (Lanes)((Lanes){0, 1, 2, 3, 4, 5, 6, 7} >= (uint32_t)(count - done));
        *batch++ = (Nodes){load(stack->low + place) | spare, load(stack->high + place),
                           load(stack->details + place) | (spare & UNDO_MASK)};
    }
}

WITH_AVX2 bool sweep_with_avx2(Sweep *sweep, const TreeNode *root) {
    const Terrain *terrain = sweep->terrain;
    Plan plan;
    make_plan(&plan, terrain);
    uint64_t start = pack(terrain, &root->board);
    uint32_t *words = sweep->stack;
    VectorStack stack = {words, words + CAPACITY, words + CAPACITY + CAPACITY, 1, 0};
    stack.low[0] = (uint32_t)start;
    stack.high[0] = (uint32_t)(start >> 32);
    stack.details[0] = (uint32_t)details_of(terrain, root);
    while (stack.height && !sweep_poll(sweep)) {
        size_t count = sweep_batch(stack.height, BATCH, CAPACITY);
        Nodes batch[BATCH / LANES];
        pop_batch(&stack, count, batch);
        for (size_t i = 0; i * LANES < count; i++) {
            if (has_goal(&plan, batch[i])) return true;
            expand(&stack, &plan, batch[i]);
        }
        sweep->counts.generated = stack.generated;
        sweep->counts.expanded += count;
    }
    return false;
}
#endif
