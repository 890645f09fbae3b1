// Moves on a remnant, and the turning and cutting of it.
#include "puzzle/quick/remnant.h"

Remnant remnant_of(Search *search) {
    const Board *start = &search->options.start, *goal = &search->options.goal;
    Remnant remnant = {*start, board_find(start, 0), board_find(goal, 0), .search = search};
    for (int cell = 0; cell < board_cells(start); cell++) {
        remnant.homes.tiles[cell] = search->estimator.home[start->tiles[cell]];
        remnant.tile_of_home[cell] = goal->tiles[cell];
    }
    return remnant;
}

void remnant_boards(const Remnant *remnant, Board *start, Board *goal) {
    *start = remnant->homes;
    board_goal(goal, start->rows, start->columns, GOAL_BLANK_FIRST);
    board_swap(goal, 0, remnant->blank_home);
    for (int cell = 0; cell < board_cells(start); cell++)
        start->tiles[cell] = goal->tiles[remnant->homes.tiles[cell]];
}

bool cells_solved(const uint8_t *homes, int count) {
    for (int cell = 0; cell < count; cell++)
        if (homes[cell] != cell) return false;
    return true;
}

// A move that takes back the last one is not recorded: it removes that one.
void remnant_slide(Remnant *remnant, int cell) {
    uint8_t tile = remnant->tile_of_home[remnant->homes.tiles[cell]];
    board_swap(&remnant->homes, remnant->blank, cell);
    remnant->blank = cell;
    SearchArray *path = &remnant->search->path;
    if (remnant->length > 0 && ((uint8_t *)path->data)[remnant->length - 1] == tile)
        remnant->length--;
    else if (search_reserve(remnant->search, path, (size_t)remnant->length + 1))
        ((uint8_t *)path->data)[remnant->length++] = tile;
    else
        remnant->out_of_memory = true;
}

// Gives the remnant a new shape, in which each cell becomes place[cell], or is dropped for -1.
static void reshape(Remnant *remnant, int rows, int columns, const int *place) {
    Remnant old = *remnant;
    remnant->homes.rows = rows;
    remnant->homes.columns = columns;
    remnant->blank = place[old.blank];
    remnant->blank_home = place[old.blank_home];
    for (int cell = 0; cell < board_cells(&old.homes); cell++) {
        if (place[cell] < 0) continue;
        remnant->homes.tiles[place[cell]] = (uint8_t)place[old.homes.tiles[cell]];
        remnant->tile_of_home[place[cell]] = old.tile_of_home[cell];
    }
}

static void turn_clockwise(Remnant *remnant) {
    int rows = remnant->homes.rows, columns = remnant->homes.columns, place[BOARD_MAX_CELLS] = {0};
    for (int cell = 0; cell < rows * columns; cell++)
        place[cell] = cell % columns * rows + rows - 1 - cell / columns;
    reshape(remnant, columns, rows, place);
}

static bool cut_top_row(Remnant *remnant) {
    int rows = remnant->homes.rows, columns = remnant->homes.columns, place[BOARD_MAX_CELLS] = {0};
    if (rows == BOARD_MIN_SIDE || remnant->blank_home < columns ||
        !cells_solved(remnant->homes.tiles, columns))
        return false;
    for (int cell = 0; cell < rows * columns; cell++)
        place[cell] = cell < columns ? -1 : cell - columns;
    reshape(remnant, rows - 1, columns, place);
    return true;
}

bool remnant_trim(Remnant *remnant) {
    int cells = board_cells(&remnant->homes);
    for (int edges_left = 4; edges_left > 0; turn_clockwise(remnant))
        edges_left = cut_top_row(remnant) ? 4 : edges_left - 1;
    return board_cells(&remnant->homes) < cells;
}

void remnant_stand_up(Remnant *remnant) {
    const Board *shape = &remnant->homes;
    while (shape->rows < shape->columns || remnant->blank_home / shape->columns < shape->rows / 2)
        turn_clockwise(remnant);
}
