/* How each shape's tiles are divided among patterns, and the estimate that results. */
#include "puzzle/tables/partition.h"

#include <stdlib.h>
#include <string.h>

/* A letter for the group of each cell of the goal, the blank's cell being left out of its group.
 * The board stands on its shorter side, turned so that the goal's blank comes as early as it can.
 */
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

/* Shapes with no drawing are two or three wide, and are cut into sixes from the bottom. */
static int group_of(const char *drawing, int cells, int cell) {
    return drawing ? drawing[cell] - 'a' : (cells - 1 - cell) / SMALL_MAX_TILES;
}

bool partition_exists(const Board *goal, TableSize size) {
    if (size == TABLES_SMALL) return board_cells(goal) <= PATTERN_MAX_CELLS;
    return find_drawing(goal->rows, goal->columns, size) != NULL;
}

/* A symmetry is a combination of these, applied in this order. */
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

/* The one Pattern with this key. Null if there is no memory. */
static Pattern *intern_pattern(PatternKey key) {
    typedef struct Known {
        Pattern pattern;
        struct Known *next;
    } Known;
    static Known *all;
    for (Known *known = all; known; known = known->next)
        if (memcmp(&known->pattern.key, &key, sizeof key) == 0) return &known->pattern;
    Known *known = malloc(sizeof *known);
    if (!known) return NULL;
    *known = (Known){{.key = key}, all};
    all = known;
    return &known->pattern;
}

/* Of a group's images under the symmetries, the one with the least key gets the table. */
static bool make_part(Part *part, const Board *goal, CellSet homes) {
    PatternKey best = {.home = UINT32_MAX};
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        if (!stands_upright(goal, symmetry)) continue;
        PatternKey key = transformed_key(goal, symmetry, homes);
        if (key.home > best.home || (key.home == best.home && key.blank >= best.blank)) continue;
        best = key;
        for (int cell = 0; cell < board_cells(goal); cell++)
            part->cell[cell] = (uint8_t)transform(goal, symmetry, cell);
    }
    part->pattern = intern_pattern(best);
    return part->pattern != NULL;
}

static void note_pattern(Partition *partition, Pattern *pattern) {
    for (int i = 0; i < partition->pattern_count; i++)
        if (partition->patterns[i] == pattern) return;
    partition->patterns[partition->pattern_count++] = pattern;
}

/* `drawn` gives the cell of the drawing for each cell of the goal. */
static bool add_view(Partition *partition, const Board *goal, const char *drawing,
                     const int *drawn) {
    View *view = &partition->views[partition->view_count++];
    for (int group = 0; group < MAX_PARTS; group++) {
        CellSet homes = 0;
        for (int cell = 0; cell < partition->cells; cell++)
            if (goal->tiles[cell] && group_of(drawing, partition->cells, drawn[cell]) == group) {
                homes |= 1U << cell;
                view->part_of[cell] = (uint8_t)view->part_count;
            }
        if (!homes) continue;
        Part *part = &view->parts[view->part_count++];
        if (!make_part(part, goal, homes)) return false;
        note_pattern(partition, part->pattern);
    }
    return true;
}

/* The symmetry that stands the board on its shorter side with the goal's blank earliest. */
static int upright_symmetry(const Board *goal) {
    int best = goal->rows >= goal->columns ? 0 : TRANSPOSE, blank = board_find(goal, 0);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        if (stands_upright(goal, symmetry) &&
            transform(goal, symmetry, blank) < transform(goal, best, blank))
            best = symmetry;
    return best;
}

static bool add_views(Partition *partition, const Board *goal, TableSize size) {
    int symmetry = upright_symmetry(goal), drawn[PATTERN_MAX_CELLS] = {0};
    int rows = symmetry & TRANSPOSE ? goal->columns : goal->rows, columns = partition->cells / rows;
    const char *drawing = find_drawing(rows, columns, size);
    for (int cell = 0; cell < partition->cells; cell++)
        drawn[cell] = transform(goal, symmetry, cell);
    if (!add_view(partition, goal, drawing, drawn)) return false;
    if (rows != columns) return true;
    bool blank_in_middle_column = 2 * (drawn[board_find(goal, 0)] % columns) + 1 == columns;
    for (int cell = 0; cell < partition->cells; cell++)
        drawn[cell] =
            transform(goal, blank_in_middle_column ? FLIP_COLUMNS : TRANSPOSE, drawn[cell]);
    return add_view(partition, goal, drawing, drawn);
}

const Partition *partition_for(const Board *goal, TableSize size) {
    enum { SIDES = PATTERN_MAX_CELLS / 2 + 1 };
    static Partition *partitions[2][SIDES][SIDES][PATTERN_MAX_CELLS];
    Partition **known = &partitions[size][goal->rows][goal->columns][board_find(goal, 0)];
    if (*known) return *known;
    Partition *partition = calloc(1, sizeof *partition);
    if (!partition) return NULL;
    partition->cells = board_cells(goal);
    if (add_views(partition, goal, size)) return *known = partition;
    free(partition);
    return NULL;
}

bool partition_loaded(const Partition *partition) {
    for (int i = 0; i < partition->pattern_count; i++)
        if (!partition->patterns[i]->bits) return false;
    return true;
}

static Placement place_part(const View *view, int index, int cells, const uint8_t *homes,
                            int blank) {
    const Part *part = &view->parts[index];
    uint8_t home_at[PATTERN_MAX_CELLS], sequence[PATTERN_MAX_TILES];
    CellSet set = 0;
    for (int cell = 0; cell < cells; cell++)
        if (cell != blank && view->part_of[homes[cell]] == index) {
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
    *state = (PartitionState){0};
    for (int v = 0; v < partition->view_count; v++) {
        const View *view = &partition->views[v];
        for (int p = 0; p < view->part_count; p++) {
            const Part *part = &view->parts[p];
            Placement placement = place_part(view, p, partition->cells, homes, blank);
            int distance = pattern_walk_home(part->pattern, placement, part->cell[blank]);
            if (distance < 0) return -1;
            placement.distance = (uint16_t)distance;
            state->placements[v][p] = placement;
            state->sums[v] = (int16_t)(state->sums[v] + distance);
        }
    }
    return greatest_sum(state);
}

int partition_move(const Partition *partition, PartitionState *state, int home, int from, int to) {
    for (int v = 0; v < partition->view_count; v++) {
        int index = partition->views[v].part_of[home];
        const Part *part = &partition->views[v].parts[index];
        Placement *placement = &state->placements[v][index];
        const uint64_t *word =
            placement_move(part->pattern, placement, part->cell[from], part->cell[to]);
        state->sums[v] = (int16_t)(state->sums[v] + placement_settle(placement, word));
    }
    return greatest_sum(state);
}
