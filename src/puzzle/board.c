// Boards of any rectangle: goals, moves and parity.
#include "puzzle/board.h"

#include <stdlib.h>
#include <string.h>

static void fill_spiral(Board *goal) {
    static const Direction clockwise[] = {MOVE_RIGHT, MOVE_DOWN, MOVE_LEFT, MOVE_UP};
    int cell = 0, turns = 0;
    for (int tile = 1; tile < board_cells(goal); tile++) {
        goal->tiles[cell] = (uint8_t)tile;
        int next = board_step(goal, cell, clockwise[turns % 4]);
        if (next < 0 || goal->tiles[next]) next = board_step(goal, cell, clockwise[++turns % 4]);
        cell = next;
    }
}

void board_goal(Board *goal, int rows, int columns, GoalLayout layout) {
    *goal = (Board){.rows = rows, .columns = columns};
    if (layout == GOAL_SPIRAL) {
        fill_spiral(goal);
        return;
    }
    for (int tile = 1; tile < rows * columns; tile++)
        goal->tiles[layout == GOAL_BLANK_FIRST ? tile : tile - 1] = (uint8_t)tile;
}

bool board_equal(const Board *board, const Board *other) {
    return memcmp(board->tiles, other->tiles, (size_t)board_cells(board)) == 0;
}

// A move is one swap and one step of the blank, so the two counts have the same parity.
bool board_solvable(const Board *board, const Board *goal) {
    uint8_t home[BOARD_MAX_CELLS];
    board_invert(goal, home);
    Board sorted = *board;
    int swaps = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        for (; home[sorted.tiles[cell]] != cell; swaps++)
            board_swap(&sorted, cell, home[sorted.tiles[cell]]);
    return swaps % 2 == board_steps_between(board, board_find(board, 0), board_find(goal, 0)) % 2;
}

int board_find(const Board *board, int tile) {
    int cell = 0;
    while (board->tiles[cell] != tile) cell++;
    return cell;
}

void board_invert(const Board *board, uint8_t *cell_of) {
    for (int cell = 0; cell < board_cells(board); cell++)
        cell_of[board->tiles[cell]] = (uint8_t)cell;
}

int board_step(const Board *board, int cell, Direction direction) {
    int columns = board->columns;
    switch (direction) {
    case MOVE_UP: return cell >= columns ? cell - columns : -1;
    case MOVE_LEFT: return cell % columns > 0 ? cell - 1 : -1;
    case MOVE_RIGHT: return cell % columns < columns - 1 ? cell + 1 : -1;
    default: return cell + columns < board_cells(board) ? cell + columns : -1;
    }
}

int board_steps_between(const Board *board, int cell, int other) {
    int columns = board->columns;
    return abs(cell / columns - other / columns) + abs(cell % columns - other % columns);
}

int board_adjacent(const Board *board, int cell, MoveOrder order, int adjacent[4]) {
    static const Direction orders[][4] = {
        [ORDER_IDA] = {MOVE_UP, MOVE_LEFT, MOVE_RIGHT, MOVE_DOWN},
        [ORDER_ASTAR] = {MOVE_UP, MOVE_RIGHT, MOVE_LEFT, MOVE_DOWN},
    };
    int count = 0;
    for (int i = 0; i < 4; i++) {
        int next = board_step(board, cell, orders[order][i]);
        if (next >= 0) adjacent[count++] = next;
    }
    return count;
}

bool board_move_tile(Board *board, int tile) {
    if (tile < 1 || tile >= board_cells(board)) return false;
    int blank = board_find(board, 0), cell = board_find(board, tile);
    if (board_steps_between(board, blank, cell) != 1) return false;
    board_swap(board, blank, cell);
    return true;
}
