// A score has three parts: how far each tile is from home; how ill each pair of neighbours suit
// each other; and the pairs that are in their home line but in the wrong order. A move changes few
// terms, and each is read from a table.
//
// The weights come from stochastic descent on the length of narrow searches, over random boards of
// 6x6 for the small set and of 11x11 for the large.
#include "puzzle/quick/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { UNIT = 16, MOST_SMALL_CELLS = 100 };

// Of a tile's eight tables, four are for a neighbour in each direction. Then come those for a tile
// before it in its row and its column, and those for one after it.
enum { BEFORE = 4, AFTER = 6, TABLES = 8 };

typedef struct {
    // A tile matters more if its home is far from the blank's, or on an edge, or in a corner.
    double far, edge, corner;
    // Its distance: in steps, in a power of each axis, as the crow flies, and if it is not home, is
    // out of both its lines, or lies along a wrong edge.
    double steps, powered, power, straight, astray, out_of_line, at_border;
    // Two neighbours: how far they are from lying as at home, in all and along their line, up to a
    // limit; whether they lie otherwise at all, or in the wrong order, or abreast or worse.
    double apart, along, limit, unlike, reversed, abreast;
    // A conflict: always, more for homes that are near, and more again on an edge.
    double conflict, near_conflict, edge_conflict;
    // The powers of the two tiles' importance that count for neighbours and for conflicts.
    double pair_power, conflict_power;
    double sharing;
} Weights;

// clang-format off
static const Weights small_weights = {
    .far = 0.34, .edge = 0.18, .corner = 0,
    .steps = 2, .powered = 0.5, .power = 2.45, .straight = -1.3, .astray = -0.8, .at_border = 1.33,
    .apart = 0.14, .along = 0.29, .limit = 6.5, .reversed = 0.61, .abreast = 0.33,
    .conflict = 3.33, .near_conflict = 1.73, .edge_conflict = 1.46,
    .pair_power = 0.7, .conflict_power = -0.7, .sharing = 0.18};

static const Weights large_weights = {
    .far = 0.4, .edge = 0.51, .corner = 0.27,
    .steps = 0.48, .powered = 0.87, .power = 2.23, .straight = -0.2, .astray = -1,
    .out_of_line = 0.7, .at_border = -0.26,
    .apart = -0.1, .along = 0.71, .limit = 7.1, .unlike = 0.46, .reversed = 0.71, .abreast = 0.7,
    .conflict = 6.45, .near_conflict = 2, .edge_conflict = 0.66,
    .pair_power = 0.7, .conflict_power = 0, .sharing = 0.56};
// clang-format on

// Making the tables

// Whether `cell` is in the first or the last row (axis 0), or column.
static bool is_on_edge(const Scorer *scorer, int cell, int axis) {
    int line = scorer->line_of[axis][cell];
    return line == 0 || line + 1 == (axis ? scorer->shape.columns : scorer->shape.rows);
}

static int lines_between(const Scorer *scorer, int from, int to, int axis) {
    return scorer->line_of[axis][to] - scorer->line_of[axis][from];
}

static double importance(const Scorer *scorer, const Weights *weights, int home, int blank_home) {
    const Board *shape = &scorer->shape;
    int edges = is_on_edge(scorer, home, 0) + is_on_edge(scorer, home, 1);
    double far =
        board_steps_between(shape, home, blank_home) / (double)(shape->rows + shape->columns - 2);
    return exp(weights->far * (far - 0.5)) *
           (1 + weights->edge * edges + weights->corner * (edges == 2));
}

static double place_cost(const Scorer *scorer, const Weights *weights, int home, int cell) {
    int down = abs(lines_between(scorer, home, cell, 0)),
        across = abs(lines_between(scorer, home, cell, 1));
    int borders = (down && is_on_edge(scorer, cell, 0)) + (across && is_on_edge(scorer, cell, 1));
    return weights->steps * (down + across) +
           weights->powered * (pow(down, weights->power) + pow(across, weights->power)) +
           weights->straight * sqrt(down * down + across * across) +
           weights->astray * (down || across) + weights->out_of_line * (down && across) +
           weights->at_border * borders;
}

// For the tile `other` on that `side` of the tile `home`.
static double pair_cost(const Scorer *scorer, const Weights *weights, int home, int other,
                        Direction side) {
    int axis = side == MOVE_LEFT || side == MOVE_RIGHT;
    int along = lines_between(scorer, home, other, axis) * (side <= MOVE_LEFT ? -1 : 1);
    int aside = abs(lines_between(scorer, home, other, 1 - axis));
    return weights->apart * fmin(weights->limit, abs(along - 1) + aside) +
           weights->along * fmin(weights->limit, abs(along - 1)) +
           weights->unlike * (along != 1 || aside) + weights->reversed * (along < 0) / (1 + aside) +
           weights->abreast * (along <= 0);
}

// `product` is that of the two tiles' importance.
static void fill_pair(Scorer *scorer, const Weights *weights, int home, int other, double product) {
    ptrdiff_t cells = board_cells(&scorer->shape);
    int16_t *entry = scorer->pairs + cells * TABLES * home + other;
    double scale = (double)UNIT * pow(product, weights->pair_power);
    for (Direction side = MOVE_UP; side <= MOVE_DOWN; side++)
        entry[side * cells] = (int16_t)lrint(scale * pair_cost(scorer, weights, home, other, side));
    for (int axis = 0; axis < 2; axis++) {
        if (lines_between(scorer, home, other, axis) != 0) continue;
        int gap = lines_between(scorer, home, other, 1 - axis);
        double cost = (weights->conflict + weights->near_conflict / abs(gap)) *
                      (1 + weights->edge_conflict * is_on_edge(scorer, home, axis));
        entry[((gap > 0 ? BEFORE : AFTER) + axis) * cells] =
            (int16_t)lrint((double)UNIT * pow(product, weights->conflict_power) * cost);
    }
}

void scorer_prepare(Scorer *scorer, const Remnant *remnant, bool top_row_first) {
    int cells = board_cells(&remnant->homes), columns = remnant->homes.columns,
        blank = remnant->blank_home;
    const Weights *weights = cells <= MOST_SMALL_CELLS ? &small_weights : &large_weights;
    double matters[BOARD_MAX_CELLS];
    memset(scorer, 0, sizeof *scorer);
    scorer->shape = remnant->homes;
    scorer->sharing = weights->sharing;
    for (int cell = 0; cell < cells; cell++) {
        scorer->line_of[0][cell] = (uint8_t)(cell / columns);
        scorer->line_of[1][cell] = (uint8_t)(cell % columns);
        matters[cell] =
            importance(scorer, weights, cell, blank) * (top_row_first && cell < columns ? 3 : 1);
    }
    for (int home = 0; home < cells; home++)
        for (int other = 0; other < cells && home != blank; other++) {
            scorer->place[other][home] = (int32_t)lrint((double)UNIT * matters[home] *
                                                        place_cost(scorer, weights, home, other));
            if (other != blank && other != home)
                fill_pair(scorer, weights, home, other, matters[home] * matters[other]);
        }
}

// Scoring moves

// One neighbour of a tile: its cell, and the start of the table for a pair that lies so.
typedef struct {
    size_t cell, table;
} Side;

// The three sides of `cell` other than `open`. Off the board, the blank stands in for a neighbour.
static void list_sides(const Scorer *scorer, int cell, Direction open, int blank, Side sides[3]) {
    for (Direction side = MOVE_UP; side <= MOVE_DOWN; side++) {
        if (side == open) continue;
        int next = board_step(&scorer->shape, cell, side);
        *sides++ =
            (Side){(size_t)(next < 0 ? blank : next), side * (size_t)board_cells(&scorer->shape)};
    }
}

// The conflicts that a tile has, or would have, at `cell` in its home row (axis 0) or column.
static int32_t conflicts(const Scorer *scorer, const uint8_t *homes, size_t tile, int cell,
                         size_t axis) {
    size_t cells = (size_t)board_cells(&scorer->shape), columns = (size_t)scorer->shape.columns;
    size_t step = axis ? columns : 1, length = axis ? (size_t)scorer->shape.rows : columns;
    size_t position = scorer->line_of[1 - axis][cell];
    const uint8_t *line = homes + (size_t)cell - position * step;
    const int16_t *before = scorer->pairs + (tile * TABLES + BEFORE + axis) * cells;
    const int16_t *after = before + (AFTER - BEFORE) * cells;
    int32_t sum = 0;
    for (size_t i = 0; i < position; i++) sum += before[line[i * step]];
    for (size_t i = position + 1; i < length; i++) sum += after[line[i * step]];
    return sum;
}

int32_t score_moves(const Scorer *scorer, const BoardBatch *batch, Direction move,
                    int32_t *scores) {
    int to = batch->blank, from = board_step(&scorer->shape, to, move);
    size_t axis = move == MOVE_LEFT || move == MOVE_RIGHT, count = batch->count,
           stride = batch->stride;
    size_t tile_entries = TABLES * (size_t)board_cells(&scorer->shape), crossing_count = 0;
    const uint8_t *line_of = scorer->line_of[axis];
    unsigned first_line = line_of[from < to ? from : to];
    Side gained[3], lost[3];
    list_sides(scorer, to, move, to, gained);
    list_sides(scorer, from, opposite_move(move), to, lost);
    uint8_t crossing[SCORE_BATCH] = {0}; // the boards whose tile enters or leaves its home line
    for (size_t i = 0; i < count; i++) {
        const uint8_t *homes = batch->homes + i * stride;
        size_t tile = homes[from];
        const int16_t *pairs = scorer->pairs + tile * tile_entries;
        int32_t score = batch->scores[i] + scorer->place[to][tile] - scorer->place[from][tile];
#pragma GCC unroll 3
        for (int side = 0; side < 3; side++)
            score += pairs[gained[side].table + homes[gained[side].cell]] -
                     pairs[lost[side].table + homes[lost[side].cell]];
        scores[i] = score;
        crossing[crossing_count] = (uint8_t)i;
        crossing_count += line_of[tile] - first_line < 2;
    }
    for (size_t i = 0; i < crossing_count; i++) {
        const uint8_t *homes = batch->homes + crossing[i] * stride;
        int enters = line_of[homes[from]] == line_of[to];
        scores[crossing[i]] += (2 * enters - 1) * conflicts(scorer, homes, homes[from],
                                                            from + enters * (to - from), axis);
    }
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < count; i++) least = scores[i] < least ? scores[i] : least;
    return least;
}
