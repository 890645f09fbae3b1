// Builds a pattern's table by breadth-first search over bit sets, one for each layout.
//
// A level expands one layout at a time, so the work stays in cache. A sideways move is an OR of
// whole sets. Layouts at odd and even distances never mix, so the sets that a level writes are
// not those that it reads, and a lock on the set being written is all that threads need.
#include "puzzle/tables/pattern.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "os/block.h"
#include "puzzle/team.h"

enum { MAX_ORDERS = 40320, MAX_WORDS = MAX_ORDERS / 64, WORDS_A_SHARE = 8192 };

typedef struct {
    CellSet set, region;
    atomic_bool locked;
    atomic_bool waiting[2]; // has pending placements, for an even or an odd level
} Layout;

typedef struct {
    const PatternSpace *space;
    uint64_t *bits, *seen, *pending;
    Layout *layouts;
    unsigned level;
    atomic_uint next_layout;
    Team team; // its `nodes` counts the placements reached
    double first_percent, percent_each;
} Build;

// The placements of one layout that are first reached at this level, in two forms.
typedef struct {
    uint64_t words[MAX_WORDS];
    uint16_t orders[MAX_ORDERS + 4];
    size_t count;
} Frontier;

size_t pattern_build_memory(const Pattern *pattern) {
    return 3 * pattern->bytes + pattern->space->layout_count * sizeof(Layout);
}

static void list_layouts(const PatternSpace *space, Layout *layout) {
    for (CellSet set = (1U << space->tiles) - 1; set <= space->all; set = next_set(set))
        for (CellSet rest = space->all & ~set; rest; rest &= ~layout++->region) {
            layout->set = set;
            layout->region = pattern_region(space, set, __builtin_ctz(rest));
        }
}

// Appends the numbers of a word's bits, four at a time to spare the branch predictor.
ALWAYS_INLINE size_t list_bits(uint64_t word, size_t base, uint16_t *list) {
    size_t count = (size_t)__builtin_popcountll(word);
    do {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, word &= word - 1)
            *list++ = (uint16_t)(base + (size_t)__builtin_ctzll(word | 1ULL << 63));
    } while (word);
    return count;
}

ALWAYS_INLINE void take_frontier(Build *build, size_t layout, Frontier *frontier) {
    size_t words = build->space->words, first = layout * words, count = 0;
    uint64_t *pending = build->pending + first, *seen = build->seen + first;
    for (size_t i = 0; i < words; i++) {
        uint64_t fresh = frontier->words[i] = pending[i] & ~seen[i];
        seen[i] |= fresh;
        count += list_bits(fresh, 64 * i, frontier->orders + count);
    }
    frontier->count = count;
    if (count && build->level & 2)
        for (size_t i = 0; i < words; i++) build->bits[first + i] |= frontier->words[i];
}

// Neighbours in the list often fall in one word, and would wait for each other's stores, so four
// parts of it are taken in turn.
ALWAYS_INLINE void scatter(const Frontier *frontier, const uint16_t *reorder, uint64_t *target) {
    size_t count = frontier->count, quarter = count / 4;
    for (size_t i = 0; i < quarter; i++)
#pragma GCC unroll 4
        for (size_t part = 0; part < 4; part++) {
            unsigned order = reorder[frontier->orders[part * quarter + i]];
            target[order / 64] |= 1ULL << order % 64;
        }
    for (size_t i = 4 * quarter; i < count; i++) {
        unsigned order = reorder[frontier->orders[i]];
        target[order / 64] |= 1ULL << order % 64;
    }
}

ALWAYS_INLINE void push_frontier(Build *build, const Frontier *frontier, CellSet set,
                                 TileMove move) {
    const PatternSpace *space = build->space;
    const uint16_t *reorder = pattern_reorder(space, set, move.from, move.to);
    size_t words = space->words;
    size_t number = pattern_layout(space, set ^ (1U << move.from | 1U << move.to), move.from);
    Layout *layout = &build->layouts[number];
    uint64_t *target = build->pending + number * words;
    while (atomic_exchange_explicit(&layout->locked, true, memory_order_acquire)) sched_yield();
    if (reorder == space->reorder[0][0] && frontier->count > words / 4)
        for (size_t i = 0; i < words; i++) target[i] |= frontier->words[i];
    else
        scatter(frontier, reorder, target);
    atomic_store_explicit(&layout->waiting[~build->level & 1], true, memory_order_relaxed);
    atomic_store_explicit(&layout->locked, false, memory_order_release);
}

// Returns the number of placements expanded.
ALWAYS_INLINE size_t expand_layout(Build *build, size_t number, Frontier *frontier) {
    Layout *layout = &build->layouts[number];
    atomic_bool *waiting = &layout->waiting[build->level & 1];
    if (!atomic_load_explicit(waiting, memory_order_relaxed)) return 0;
    atomic_store_explicit(waiting, false, memory_order_relaxed);
    take_frontier(build, number, frontier);
    if (!frontier->count) return 0;
    TileMove moves[PATTERN_MAX_MOVES];
    int count = pattern_moves(build->space, layout->set, layout->region, moves);
    for (int i = 0; i < count; i++) push_frontier(build, frontier, layout->set, moves[i]);
    return frontier->count;
}

ALWAYS_INLINE void expand_level(Build *build, int worker) {
    Frontier frontier;
    uint32_t share = WORDS_A_SHARE / build->space->words, total = build->space->layout_count;
    while (!team_poll(&build->team, worker)) {
        uint32_t first = atomic_fetch_add(&build->next_layout, share);
        if (first >= total) break;
        size_t reached = 0;
        for (size_t number = first; number < first + share && number < total; number++)
            reached += expand_layout(build, number, &frontier);
        reached += atomic_fetch_add(&build->team.nodes, reached);
        double done = (double)reached * build->percent_each;
        if (worker == 0) build->team.watch->progress.percent = build->first_percent + done;
    }
}

static void expand_level_portably(void *build, int worker) {
    expand_level(build, worker);
}

WITH_BIT_INSTRUCTIONS static void expand_level_with_bits(void *build, int worker) {
    expand_level(build, worker);
}

static PuzzleStatus search_levels(Build *build, PatternKey key, int threads, TeamWork *expand) {
    list_layouts(build->space, build->layouts);
    size_t goal = pattern_layout(build->space, key.home, (unsigned)key.blank);
    build->pending[goal * build->space->words] = 1;
    build->layouts[goal].waiting[0] = true;
    for (uint64_t before = UINT64_MAX; before != build->team.nodes; build->level++) {
        before = build->team.nodes;
        build->next_layout = 0;
        team_run(&build->team, threads, expand, build);
        if (build->team.stopped) return PUZZLE_STOPPED;
    }
    return PUZZLE_OK;
}

PuzzleStatus pattern_build(const Workshop *shop, const Pattern *pattern, uint64_t *bits,
                           Watch *watch, double share) {
    const PatternSpace *space = pattern->space;
    size_t bytes = pattern->bytes, scratch_bytes = pattern_build_memory(pattern) - bytes;
    char *scratch = block_allocate(scratch_bytes);
    if (!scratch) return PUZZLE_OUT_OF_MEMORY;
    Build build = {.space = space,
                   .bits = bits,
                   .seen = (uint64_t *)scratch,
                   .pending = (uint64_t *)(scratch + bytes),
                   .layouts = (Layout *)(scratch + 2 * bytes),
                   .team.watch = watch,
                   .first_percent = watch->progress.percent,
                   .percent_each = share / space->layout_count / space->order_count};
    size_t shares = bytes / sizeof(uint64_t) / WORDS_A_SHARE / 4 + 1;
    int threads = team_size(shop->threads, shares);
    bool has_bits = shop->solver->instructions >= INSTRUCTIONS_BITS;
    PuzzleStatus status = search_levels(&build, pattern->key, threads,
                                        has_bits ? expand_level_with_bits : expand_level_portably);
    team_end(&build.team);
    block_free(scratch, scratch_bytes);
    return status;
}
