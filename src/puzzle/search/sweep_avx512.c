// The Manhattan sweep with AVX-512: eight boards at once, each in a lane of 64 bits.
//
// The plan is that of sweep_avx2.c. Here a mask says which lanes hold a node, a legal move and a
// child within the bound, and one instruction moves those to the front.
#include "puzzle/search/sweep_manhattan.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define WITH_AVX512 __attribute__((target("avx512f,popcnt,bmi,bmi2")))

typedef struct {
    uint64_t *labels, *details;
    size_t height;
    uint64_t generated;
} VectorStack;

// Pushes the children of up to eight nodes. `directions` is that of each node's blank.
WITH_AVX512 ALWAYS_INLINE void push_children(VectorStack *stack, const int *steps, __mmask8 lanes,
                                             __m512i labels, __m512i details, __m512i directions) {
    __m512i blank = details & SHIFT_MASK, slack_one = _mm512_set1_epi64(SLACK_ONE);
    __mmask8 has_slack = _mm512_cmpge_epi64_mask(details, slack_one);
#pragma GCC unroll 4
    for (int move = MOVE_DOWN; move >= MOVE_UP; move--) {
        __m512i bit = _mm512_set1_epi64(1LL << 16 * move);
        __mmask8 legal = _mm512_mask_test_epi64_mask(lanes, directions, bit);
        legal = _mm512_mask_testn_epi64_mask(legal, details, _mm512_set1_epi64(UNDO_UP << move));
        long long step = 4LL * steps[move];
        __m512i label = _mm512_srlv_epi64(labels, blank + step) & 15;
        __mmask8 receding = _mm512_test_epi64_mask(_mm512_srlv_epi64(directions, label), bit);
        __mmask8 kept = legal & (has_slack | (__mmask8)~receding);
        __m512i child =
            labels ^ _mm512_sllv_epi64(label, blank + step) ^ _mm512_sllv_epi64(label, blank);
        __m512i next =
            (details & ~UNDO_MASK) + (step + (UNDO_UP << opposite_move((Direction)move)));
        next = _mm512_mask_sub_epi64(next, receding, next, slack_one);
        _mm512_storeu_si512(stack->labels + stack->height,
                            _mm512_mask_compress_epi64(child, kept, child));
        _mm512_storeu_si512(stack->details + stack->height,
                            _mm512_mask_compress_epi64(next, kept, next));
        stack->height += (size_t)__builtin_popcount(kept);
        stack->generated += (uint64_t)__builtin_popcount(legal);
    }
}

WITH_AVX512 bool sweep_with_avx512(Sweep *sweep, const TreeNode *root) {
    const Terrain *terrain = sweep->terrain;
    __m512i goal = _mm512_set1_epi64((long long)pack(terrain, terrain->estimator->goal));
    __m512i low_cells = _mm512_loadu_si512(terrain->packed_moves->directions);
    __m512i high_cells = _mm512_loadu_si512(terrain->packed_moves->directions + LANES);
    int steps[4];
    memcpy(steps, terrain->steps, sizeof steps);
    VectorStack stack = {sweep->stack, (uint64_t *)sweep->stack + CAPACITY, 1, 0};
    stack.labels[0] = pack(terrain, &root->board);
    stack.details[0] = (uint64_t)details_of(terrain, root);
    while (stack.height && !sweep_poll(sweep)) {
        size_t count = sweep_batch(stack.height, BATCH, CAPACITY);
        stack.height -= count;
        __m512i batch[2][BATCH / LANES];
        memcpy(batch[0], stack.labels + stack.height, sizeof batch[0]);
        memcpy(batch[1], stack.details + stack.height, sizeof batch[1]);
        uint64_t lanes = UINT64_MAX >> (BATCH - count);
        for (size_t i = 0; lanes; i++, lanes >>= LANES) {
            if (_mm512_mask_cmpeq_epi64_mask((__mmask8)lanes, batch[0][i], goal)) return true;
            __m512i cell = _mm512_srli_epi64(batch[1][i], 2);
            push_children(&stack, steps, (__mmask8)lanes, batch[0][i], batch[1][i],
                          _mm512_permutex2var_epi64(low_cells, cell, high_cells));
        }
        sweep->counts.generated = stack.generated;
        sweep->counts.expanded += count;
    }
    return false;
}
#endif
