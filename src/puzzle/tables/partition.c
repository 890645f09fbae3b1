// How each shape's tiles are divided among patterns, and the estimate that results.
//
// A table counts only the moves of its own tiles, and a move is of one tile, so a view's sum never
// overestimates. A table depends on where its tiles belong and not on their numbers, and turning
// or flipping the board changes no distance. So every group is turned to one standard position,
// in which goals and groups of the same form find the same table.
#include "puzzle/tables/partition.h"

#include <stdlib.h>
#include <string.h>

// A letter for the group of each cell of the goal, the blank's cell being left out of its group.
// The board stands on its shorter side, turned so that the goal's blank comes as early as it can.
typedef struct {
    int rows, columns;
    TableSize size;
    const char *groups;
} Drawing;

// clang-format off
static const Drawing drawings[] = {
    {2, 2, TABLES_SMALL, "ab" "cd"},
    {3, 2, TABLES_SMALL, "aa" "ab" "bb"},
    {4, 2, TABLES_SMALL, "aa" "aa" "bb" "bb"},
    {4, 4, TABLES_SMALL, "aabb" "aabb" "acbb" "cccc"},
    {4, 4, TABLES_LARGE, "aaaa" "aaaa" "bbbb" "bbbb"},
    {5, 4, TABLES_SMALL, "aabb" "aabb" "ccdd" "ccdd" "ccdd"},
    {6, 4, TABLES_SMALL, "aabb" "aabb" "aabb" "ccdd" "ccdd" "ccdd"},
    {5, 5, TABLES_SMALL, "aaabb" "aaabb" "ccabb" "ccddd" "ccddd"},
};
// clang-format on

static const char *find_drawing(int rows, int columns, TableSize size) {
    for (size_t i = 0; i < sizeof drawings / sizeof *drawings; i++)
        if (drawings[i].rows == rows && drawings[i].columns == columns && drawings[i].size == size)
            return drawings[i].groups;
    return NULL;
}

// Shapes with no drawing are two or three wide, and are cut into sixes from the bottom.
static uint8_t group_of(const char *drawing, int cells, int cell) {
    return (uint8_t)(1 + (drawing ? drawing[cell] - 'a' : (cells - 1 - cell) / SMALL_MAX_TILES));
}

bool partition_exists(const Board *goal, TableSize size) {
    if (size == TABLES_SMALL) return board_cells(goal) <= PATTERN_MAX_CELLS;
    return find_drawing(goal->rows, goal->columns, size) != NULL;
}

// A symmetry is a combination of these, applied in this order.
enum { TRANSPOSE = 4, FLIP_ROWS = 2, FLIP_COLUMNS = 1, SYMMETRIES = 8 };

static bool stands_upright(const Board *shape, int symmetry) {
    return symmetry & TRANSPOSE ? shape->columns >= shape->rows : shape->rows >= shape->columns;
}

static int transform(const Board *shape, int symmetry, int cell) {
    bool transpose = symmetry & TRANSPOSE;
    int rows = transpose ? shape->columns : shape->rows, columns = board_cells(shape) / rows;
    int row = transpose ? cell % rows : cell / columns;
    int column = transpose ? cell / rows : cell % columns;
    if (symmetry & FLIP_ROWS) row = rows - 1 - row;
    if (symmetry & FLIP_COLUMNS) column = columns - 1 - column;
    return row * columns + column;
}

static PatternKey transformed_key(const Board *goal, int symmetry, CellSet homes) {
    CellSet set = 0;
    for (; homes; homes &= homes - 1) set |= 1U << transform(goal, symmetry, __builtin_ctz(homes));
    int rows = symmetry & TRANSPOSE ? goal->columns : goal->rows;
    int blank = transform(goal, symmetry, board_find(goal, 0));
    return pattern_key(rows, board_cells(goal) / rows, set, blank);
}

// Of a group's images under the symmetries, the one with the least key gets the table.
static bool make_part(Solver *solver, Part *part, const Board *goal, CellSet homes) {
    PatternKey best = {.home = UINT32_MAX};
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        if (!stands_upright(goal, symmetry)) continue;
        PatternKey key = transformed_key(goal, symmetry, homes);
        if (key.home > best.home || (key.home == best.home && key.blank >= best.blank)) continue;
        best = key;
        for (int cell = 0; cell < board_cells(goal); cell++)
            part->cell[cell] = (uint8_t)transform(goal, symmetry, cell);
    }
    part->pattern = pattern_for(solver, best);
    return part->pattern != NULL;
}

// `group_at` has a number for each cell of the goal. Those with the same number, 0 aside, are a
// part.
static bool add_view(Solver *solver, Partition *partition, const Board *goal,
                     const uint8_t *group_at) {
    int view = partition->view_count++, cells = partition->cells = board_cells(goal);
    CellSet groups[PATTERN_MAX_CELLS] = {0};
    for (int cell = 0; cell < cells; cell++)
        if (goal->tiles[cell]) groups[group_at[cell]] |= 1U << cell;
    partition->is_partial = groups[0] != 0;
    memset(partition->part_of[view], NO_PART, sizeof partition->part_of[view]);
    for (int group = 1; group < PATTERN_MAX_CELLS; group++) {
        if (!groups[group]) continue;
        for (CellSet homes = groups[group]; homes; homes &= homes - 1)
            partition->part_of[view][__builtin_ctz(homes)] = (uint8_t)partition->part_count;
        Part *part = &partition->parts[partition->part_count++];
        part->view = view;
        if (!make_part(solver, part, goal, groups[group])) return false;
    }
    return true;
}

// The symmetry that stands the board on its shorter side with the goal's blank earliest.
static int upright_symmetry(const Board *goal) {
    int best = goal->rows >= goal->columns ? 0 : TRANSPOSE, blank = board_find(goal, 0);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        if (stands_upright(goal, symmetry) &&
            transform(goal, symmetry, blank) < transform(goal, best, blank))
            best = symmetry;
    return best;
}

static bool add_drawn_views(Solver *solver, Partition *partition, const Board *goal,
                            TableSize size) {
    int symmetry = upright_symmetry(goal), cells = board_cells(goal);
    int rows = symmetry & TRANSPOSE ? goal->columns : goal->rows, columns = cells / rows;
    int blank_column = transform(goal, symmetry, board_find(goal, 0)) % columns;
    int mirror = 2 * blank_column + 1 == columns ? FLIP_COLUMNS : TRANSPOSE;
    const char *drawing = find_drawing(rows, columns, size);
    for (int view = 0; view < (rows == columns ? 2 : 1); view++) {
        uint8_t group_at[PATTERN_MAX_CELLS];
        for (int cell = 0; cell < cells; cell++) {
            int drawn = transform(goal, symmetry, cell);
            group_at[cell] =
                group_of(drawing, cells, view ? transform(goal, mirror, drawn) : drawn);
        }
        if (!add_view(solver, partition, goal, group_at)) return false;
    }
    return true;
}

// Keeps a new partition if it is whole, and frees it if not.
static const Partition *keep(Solver *solver, KeptKey key, Partition *partition, bool is_whole) {
    if (is_whole) return solver_keep(solver, key, partition, free);
    free(partition);
    return NULL;
}

const Partition *partition_for(Solver *solver, const Board *goal, TableSize size) {
    KeptKey key = {
        KEPT_PARTITION, goal->rows, goal->columns, {(uint32_t)board_find(goal, 0), size}};
    Partition *partition = solver_find(solver, key);
    if (partition) return partition;
    partition = calloc(1, sizeof *partition);
    return keep(solver, key, partition,
                partition && add_drawn_views(solver, partition, goal, size));
}

const Partition *partition_into(Solver *solver, const Board *goal, const TileGroups *groups) {
    if (!groups) return partition_for(solver, goal, TABLES_SMALL);
    KeptKey key = {KEPT_USER_PARTITION, goal->rows, goal->columns, {0}};
    uint8_t *group_at = (uint8_t *)key.details;
    _Static_assert(sizeof key.details >= PATTERN_MAX_CELLS, "the key has a byte for each cell");
    for (int cell = 0; cell < board_cells(goal); cell++)
        group_at[cell] = goal->tiles[cell] ? groups->of_tile[goal->tiles[cell]] : NO_PART;
    Partition *partition = solver_find(solver, key);
    if (partition) return partition;
    partition = calloc(1, sizeof *partition);
    return keep(solver, key, partition, partition && add_view(solver, partition, goal, group_at));
}

bool partition_loaded(const Partition *partition) {
    for (int i = 0; i < partition->part_count; i++)
        if (!partition->parts[i].pattern->bits) return false;
    return true;
}

// `homes` has the home of the tile in each cell.
static Placement place_part(const Partition *partition, int index, const uint8_t *homes) {
    const Part *part = &partition->parts[index];
    uint8_t home_at[PATTERN_MAX_CELLS], sequence[PATTERN_MAX_TILES];
    CellSet set = 0;
    for (int cell = 0; cell < partition->cells; cell++)
        if (partition->part_of[part->view][homes[cell]] == index) {
            set |= 1U << part->cell[cell];
            home_at[part->cell[cell]] = part->cell[homes[cell]];
        }
    int count = 0;
    for (CellSet rest = set; rest; rest &= rest - 1)
        sequence[count++] = home_at[__builtin_ctz(rest)];
    return (Placement){set, pattern_order(sequence, count), 0};
}

static int greatest_sum(const PartitionState *state) {
    int greatest = 0;
    for (int v = 0; v < MAX_VIEWS; v++)
        if (state->sums[v] > greatest) greatest = state->sums[v];
    return greatest;
}

int partition_start(const Partition *partition, const Board *board, const Board *goal,
                    PartitionState *state) {
    uint8_t home[PATTERN_MAX_CELLS], homes[PATTERN_MAX_CELLS];
    board_invert(goal, home);
    for (int cell = 0; cell < partition->cells; cell++) homes[cell] = home[board->tiles[cell]];
    int blank = board_find(board, 0);
    memset(state->sums, 0, sizeof state->sums);
    for (int i = 0; i < partition->part_count; i++) {
        const Part *part = &partition->parts[i];
        Placement placement = place_part(partition, i, homes);
        int distance = pattern_walk_home(part->pattern, placement, part->cell[blank]);
        placement.distance = (uint16_t)distance;
        state->placements[i] = placement;
        state->sums[part->view] = (int16_t)(state->sums[part->view] + distance);
    }
    return greatest_sum(state);
}

int partition_move(const Partition *partition, PartitionState *state, int home, int from, int to) {
    for (int view = 0; view < partition->view_count; view++) {
        int index = partition->part_of[view][home];
        if (index == NO_PART) continue;
        const Part *part = &partition->parts[index];
        Placement *placement = &state->placements[index];
        const uint64_t *word =
            placement_move(part->pattern, placement, part->cell[from], part->cell[to]);
        state->sums[view] = (int16_t)(state->sums[view] + placement_settle(placement, word));
    }
    return greatest_sum(state);
}
