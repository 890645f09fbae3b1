// The numbering of a pattern's placements, and the reading of a distance from its table.
#include "puzzle/tables/pattern.h"

#include <stdlib.h>
#include <string.h>

#include "os/block.h"

enum { MAX_DISTANCE = 1000 };

static void set_shape(PatternSpace *space, int rows, int columns) {
    space->rows = rows;
    space->columns = columns;
    space->all = (1U << rows * columns) - 1;
    space->left_edge = space->all / ((1U << columns) - 1);
    space->right_edge = space->left_edge << (columns - 1);
}

CellSet pattern_region(const PatternSpace *space, CellSet occupied, int cell) {
    CellSet free_cells = space->all & ~occupied, region = 0, wider = 1U << cell;
    while (wider != region) {
        region = wider;
        wider |= (region & ~space->right_edge) << 1 | (region & ~space->left_edge) >> 1;
        wider = (wider | region << space->columns | region >> space->columns) & free_cells;
    }
    return region;
}

PatternKey pattern_key(int rows, int columns, CellSet home, int blank) {
    PatternSpace shape;
    set_shape(&shape, rows, columns);
    return (PatternKey){rows, columns, home, __builtin_ctz(pattern_region(&shape, home, blank))};
}

// Sets are ranked in numerical order, so those with the same high bits are consecutive.
static void rank_sets(PatternSpace *space) {
    uint32_t lows_of_size[SET_LOW_BITS + 1] = {0};
    for (CellSet low = 0; low < 1 << SET_LOW_BITS && low <= space->all; low++)
        space->low_rank[low] = (uint16_t)lows_of_size[__builtin_popcount(low)]++;
    for (CellSet high = 0; high <= space->all >> SET_LOW_BITS; high++) {
        space->high_rank[high] = space->set_count;
        int rest = space->tiles - __builtin_popcount(high);
        if (rest >= 0) space->set_count += lows_of_size[rest];
    }
}

// Gives each region of each set a layout. The cells of a set's first region keep the number 0, and
// the 7 skips the nibbles that hold the number of the set's first layout.
static void number_layouts(PatternSpace *space) {
    SetLayouts *layouts = space->layouts;
    for (CellSet set = (1U << space->tiles) - 1; set <= space->all;
         set = next_set(set), layouts++) {
        layouts->words[0] = space->layout_count++;
        CellSet rest = space->all & ~set;
        rest &= ~pattern_region(space, set, __builtin_ctz(rest));
        for (uint32_t number = 1; rest; number++, space->layout_count++) {
            CellSet region = pattern_region(space, set, __builtin_ctz(rest));
            for (rest &= ~region; region; region &= region - 1) {
                int nibble = __builtin_ctz(region) + 7;
                layouts->words[nibble / 8] |= number << nibble % 8 * 4;
            }
        }
    }
}

uint16_t pattern_order(const uint8_t *sequence, int count) {
    int order = 0;
    for (int i = 0; i < count; i++) {
        order *= count - i;
        for (int j = i + 1; j < count; j++) order += sequence[j] < sequence[i];
    }
    return (uint16_t)order;
}

// Fills the row that exchanges two neighbours, the first of which has `after` tiles after it. Only
// their two digits of the order change; a digit counts the smaller tiles that follow.
static void fill_exchange(uint16_t *row, uint32_t order_count, uint32_t after) {
    uint32_t unit = 1;
    for (uint32_t n = 2; n < after; n++) unit *= n;
    for (uint32_t base = 0; base < order_count; base += (after + 1) * after * unit)
        for (uint32_t first = 0; first <= after; first++)
            for (uint32_t second = 0; second < after; second++) {
                uint32_t swapped =
                    first > second ? second * after + first - 1 : (second + 1) * after + first;
                for (uint32_t rest = 0; rest < unit; rest++)
                    *row++ = (uint16_t)(base + swapped * unit + rest);
            }
}

// A tile passes fewer tiles than there are columns; a long pass is a shorter one and an exchange.
static void fill_reorder(PatternSpace *space, uint16_t *rows) {
    uint32_t count = space->order_count;
    for (uint32_t order = 0; order < count; order++) rows[order] = (uint16_t)order;
    for (int i = 0; i < space->tiles; i++) space->reorder[i][i] = rows;
    for (int i = 0; i + 1 < space->tiles; i++) {
        space->reorder[i][i + 1] = space->reorder[i + 1][i] = rows += count;
        fill_exchange(rows, count, (uint32_t)(space->tiles - 1 - i));
    }
    for (int span = 2; span < space->columns; span++)
        for (int i = 0, j = span; j < space->tiles; i++, j++) {
            uint16_t *forth = space->reorder[i][j] = rows += count;
            uint16_t *back = space->reorder[j][i] = rows += count;
            const uint16_t *shorter = space->reorder[i][j - 1], *last = space->reorder[j - 1][j];
            for (uint32_t order = 0; order < count; order++) {
                forth[order] = last[shorter[order]];
                back[forth[order]] = (uint16_t)order;
            }
        }
}

static size_t layouts_block_bytes(const PatternSpace *space) {
    size_t reorder_rows = (size_t)space->tiles * (size_t)(2 * space->columns - 3);
    return space->set_count * sizeof(SetLayouts) +
           reorder_rows * space->order_count * sizeof(uint16_t);
}

static PatternSpace *new_space(int rows, int columns, int tiles) {
    PatternSpace *space = calloc(1, sizeof *space);
    if (!space) return NULL;
    set_shape(space, rows, columns);
    space->tiles = tiles;
    space->order_count = 1;
    for (uint32_t n = 2; n <= (uint32_t)tiles; n++) space->order_count *= n;
    space->words = (space->order_count + 63) / 64;
    rank_sets(space);
    space->layouts = block_allocate(layouts_block_bytes(space));
    if (!space->layouts) {
        free(space);
        return NULL;
    }
    number_layouts(space);
    fill_reorder(space, (uint16_t *)(space->layouts + space->set_count));
    return space;
}

static void free_space(void *object) {
    PatternSpace *space = object;
    block_free(space->layouts, layouts_block_bytes(space));
    free(space);
}

bool pattern_prepare(Solver *solver, Pattern *pattern) {
    int tiles = __builtin_popcount(pattern->key.home);
    KeptKey key = {KEPT_PATTERN_SPACE, pattern->key.rows, pattern->key.columns, {(uint32_t)tiles}};
    const PatternSpace *space = solver_find(solver, key);
    if (!space)
        space = solver_keep(solver, key, new_space(key.rows, key.columns, tiles), free_space);
    if (!space) return false;
    pattern->space = space;
    pattern->bytes = (size_t)space->layout_count * space->words * sizeof(uint64_t);
    return true;
}

static void free_pattern(void *object) {
    Pattern *pattern = object;
    block_free(pattern->bits, pattern->bytes);
    free(pattern);
}

Pattern *pattern_for(Solver *solver, PatternKey key) {
    KeptKey kept = {KEPT_PATTERN, key.rows, key.columns, {key.home, (uint32_t)key.blank}};
    Pattern *pattern = solver_find(solver, kept);
    if (!pattern) pattern = solver_keep(solver, kept, calloc(1, sizeof *pattern), free_pattern);
    if (pattern) pattern->key = key;
    return pattern;
}

int pattern_moves(const PatternSpace *space, CellSet set, CellSet region,
                  TileMove moves[PATTERN_MAX_MOVES]) {
    int steps[] = {-space->columns, -1, 1, space->columns}, count = 0;
    CellSet movers[] = {region << space->columns, (region & ~space->right_edge) << 1,
                        (region & ~space->left_edge) >> 1, region >> space->columns};
    for (int i = 0; i < 4; i++)
        for (CellSet tiles = movers[i] & set; tiles; tiles &= tiles - 1) {
            int from = __builtin_ctz(tiles);
            moves[count++] = (TileMove){(uint8_t)from, (uint8_t)(from + steps[i])};
        }
    return count;
}

// Makes a move that lowers the distance, of which only the two low bits need be right.
static bool step_home(const Pattern *pattern, Placement *placement, CellSet *region) {
    TileMove moves[PATTERN_MAX_MOVES];
    int count = pattern_moves(pattern->space, placement->set, *region, moves);
    for (int i = 0; i < count; i++) {
        Placement next = *placement;
        if (placement_settle(&next, placement_move(pattern, &next, moves[i].from, moves[i].to)) > 0)
            continue;
        *placement = next;
        *region = pattern_region(pattern->space, next.set, moves[i].from);
        return true;
    }
    return false;
}

// The parity of a distance is that of the number of tiles on dark squares, home and here.
static unsigned parity(const PatternSpace *space, CellSet set) {
    int sum = 0;
    for (; set; set &= set - 1)
        sum += __builtin_ctz(set) / space->columns + __builtin_ctz(set) % space->columns;
    return (unsigned)sum % 2;
}

// The table has only bit 1 of each distance, and parity gives bit 0. Those two tell which moves go
// down, and the count of such moves is the whole distance.
int pattern_walk_home(const Pattern *pattern, Placement placement, int blank) {
    const PatternSpace *space = pattern->space;
    size_t layout = pattern_layout(space, placement.set, (unsigned)blank);
    uint64_t word = pattern->bits[layout * space->words + placement.order / 64];
    placement.distance = (uint16_t)(2 * (word >> placement.order % 64 & 1) +
                                    parity(space, placement.set ^ pattern->key.home));
    CellSet region = pattern_region(space, placement.set, blank);
    int distance = 0;
    while (distance < MAX_DISTANCE && step_home(pattern, &placement, &region)) distance++;
    bool home = placement.set == pattern->key.home && placement.order == 0;
    return home && region >> pattern->key.blank & 1 ? distance : 0;
}
