// One pattern database: for every placement of a few tiles and of the blank, how many moves of
// those tiles bring them home.
//
// The other tiles move for free, so all that matters of the blank is its region: the free cells
// that it can reach. A placement is thus a *layout*, which is a set of occupied cells with one of
// its regions, and an *order*, the rank of the tiles' sequence in reading order. A sideways move
// keeps the order; a vertical one carries the tile past a few others.
//
// Every move changes the distance by exactly one, so the table keeps just bit 1 of each distance:
// that tells whether a move from a known distance went up or down.
#ifndef TILELISP_PUZZLE_TABLES_PATTERN_H
#define TILELISP_PUZZLE_TABLES_PATTERN_H

#include "puzzle/tables/tables.h"

enum { SET_LOW_BITS = 13 };

typedef uint32_t CellSet;

// The layouts of one set: 28 bits for the number of the first, then 4 bits a cell for its region.
typedef struct {
    uint32_t words[4];
} SetLayouts;

// The numbering of the placements of some number of tiles on one shape.
typedef struct {
    int rows, columns, tiles;
    CellSet all, left_edge, right_edge;
    uint32_t set_count, layout_count, order_count;
    uint32_t words; // 64-bit words of table a layout
    // A set's rank is the sum of an entry of each, for its low and its high bits.
    uint16_t low_rank[1 << SET_LOW_BITS];
    uint32_t high_rank[1 << (PATTERN_MAX_CELLS - SET_LOW_BITS)];
    SetLayouts *layouts; // by the rank of the set; its block also holds the rows of `reorder`
    // reorder[i][j][order] is the order after the i-th tile has become the j-th.
    uint16_t *reorder[PATTERN_MAX_TILES][PATTERN_MAX_TILES];
} PatternSpace;

// All that determines a table. At home the tiles are in order 0.
typedef struct {
    int rows, columns;
    CellSet home;
    int blank; // the first cell of the blank's region in the goal
} PatternKey;

typedef struct {
    PatternKey key;
    const PatternSpace *space; // null until it is needed
    uint64_t *bits;            // null until the table is loaded or built
    size_t bytes;              // of the table, once there is a space
} Pattern;

typedef struct {
    CellSet set;
    uint16_t order;
    uint16_t distance;
} Placement;

// The solver's one Pattern with this key. Null if there is no memory.
Pattern *pattern_for(Solver *solver, PatternKey key);

// Gives a pattern its space, which patterns of one size share. False if there is no memory.
bool pattern_prepare(Solver *solver, Pattern *pattern);

// The free cells that the blank can reach from `cell`. Uses only the space's shape.
CellSet pattern_region(const PatternSpace *space, CellSet occupied, int cell);

// The key of the table for tiles whose homes are `home` when the blank's is `blank`.
PatternKey pattern_key(int rows, int columns, CellSet home, int blank);

// The next larger set with as many cells.
static inline CellSet next_set(CellSet set) {
    CellSet carried = set + (set & -set);
    return carried | (set ^ carried) >> 2 >> __builtin_ctz(set);
}

// The rank of a sequence of distinct numbers among its permutations.
uint16_t pattern_order(const uint8_t *sequence, int count);

// A move of one of the pattern's tiles into the blank.
typedef struct {
    uint8_t from, to;
} TileMove;

enum { PATTERN_MAX_MOVES = 4 * PATTERN_MAX_TILES };

// Stores the moves of the tiles in `set` into a region, and returns how many there are.
int pattern_moves(const PatternSpace *space, CellSet set, CellSet region,
                  TileMove moves[PATTERN_MAX_MOVES]);

// The distance of a placement, found by following the table home. 0 if no moves lead
// there, as happens on an unsolvable board when a pattern has all the tiles, or all but one.
int pattern_walk_home(const Pattern *pattern, Placement placement, int blank);

ALWAYS_INLINE const SetLayouts *pattern_layouts(const PatternSpace *space, CellSet set) {
    return space->layouts + (space->low_rank[set & ((1 << SET_LOW_BITS) - 1)] +
                             space->high_rank[set >> SET_LOW_BITS]);
}

ALWAYS_INLINE uint32_t layout_number(const SetLayouts *layouts, unsigned blank) {
    unsigned nibble = blank + 7;
    return (layouts->words[0] & 0xfffffff) + (layouts->words[nibble / 8] >> nibble % 8 * 4 & 15);
}

ALWAYS_INLINE uint32_t pattern_layout(const PatternSpace *space, CellSet set, unsigned blank) {
    return layout_number(pattern_layouts(space, set), blank);
}

ALWAYS_INLINE const uint64_t *pattern_word(const Pattern *pattern, uint32_t layout,
                                           unsigned order) {
    return pattern->bits + (size_t)layout * pattern->space->words + order / 64;
}

// The row of `reorder` for a move of a tile in `set`.
ALWAYS_INLINE const uint16_t *pattern_reorder(const PatternSpace *space, CellSet set, unsigned from,
                                              unsigned to) {
    CellSet others = set ^ 1U << from;
    return space->reorder[__builtin_popcount(others & ((1U << from) - 1))]
                         [__builtin_popcount(others & ((1U << to) - 1))];
}

// A move takes two steps, so that the table can be prefetched between them. The first updates the
// set and the order, and returns the word of the table that the second needs.
ALWAYS_INLINE const uint64_t *placement_move(const Pattern *pattern, Placement *placement,
                                             unsigned from, unsigned to) {
    const PatternSpace *space = pattern->space;
    placement->order = pattern_reorder(space, placement->set, from, to)[placement->order];
    placement->set ^= 1U << from | 1U << to;
    return pattern_word(pattern, pattern_layout(space, placement->set, from), placement->order);
}

// The second updates the distance, and returns the change: 1 or -1.
ALWAYS_INLINE int placement_settle(Placement *placement, const uint64_t *word) {
    unsigned bit = (unsigned)(*word >> placement->order % 64);
    int change = 1 - 2 * (int)(((placement->distance + 1U) >> 1 ^ bit) & 1);
    placement->distance = (uint16_t)(placement->distance + change);
    return change;
}

// The memory that pattern_build needs, the table included.
size_t pattern_build_memory(const Pattern *pattern);

// Fills `bits`, which is zeroed and of the pattern's size. The watch's percentage rises by `share`.
PuzzleStatus pattern_build(const Workshop *shop, const Pattern *pattern, uint64_t *bits,
                           Watch *watch, double share);

#endif
