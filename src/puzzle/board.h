// Boards of any rectangle: goals, moves and parity.
#ifndef TILELISP_PUZZLE_BOARD_H
#define TILELISP_PUZZLE_BOARD_H

#include <stdbool.h>
#include <stdint.h>

enum { BOARD_MIN_SIDE = 2, BOARD_MAX_SIDE = 16, BOARD_MAX_CELLS = 256 };

// The tiles row by row, 0 for the blank. Everything under src/puzzle trusts that they are 0 to
// cells - 1, once each, and that a board and its goal have the same shape.
typedef struct {
    int rows, columns;
    uint8_t tiles[BOARD_MAX_CELLS];
} Board;

typedef enum { GOAL_BLANK_FIRST, GOAL_BLANK_LAST, GOAL_SPIRAL } GoalLayout;

// Where the blank goes, in IDA*'s order.
typedef enum { MOVE_UP, MOVE_LEFT, MOVE_RIGHT, MOVE_DOWN } Direction;

static inline Direction opposite_move(Direction move) {
    return MOVE_DOWN - move;
}

typedef enum {
    ORDER_IDA,  // up, left, right, down
    ORDER_ASTAR // up, right, left, down
} MoveOrder;

static inline int board_cells(const Board *board) {
    return board->rows * board->columns;
}

// Exchanges the contents of two cells: a move, if one is the blank and the other is next to it.
static inline void board_swap(Board *board, int cell, int other) {
    uint8_t tile = board->tiles[cell];
    board->tiles[cell] = board->tiles[other];
    board->tiles[other] = tile;
}

void board_goal(Board *goal, int rows, int columns, GoalLayout layout);
bool board_equal(const Board *board, const Board *other);
bool board_solvable(const Board *board, const Board *goal);

// The cell that holds a tile, or the blank for 0.
int board_find(const Board *board, int tile);

// Fills cell_of[tile] for every tile and the blank.
void board_invert(const Board *board, uint8_t *cell_of);

// The cell one step from `cell`, or -1 off the edge.
int board_step(const Board *board, int cell, Direction direction);

// The number of steps between two cells.
int board_steps_between(const Board *board, int cell, int other);

// Stores the cells next to `cell`, and returns how many there are.
int board_adjacent(const Board *board, int cell, MoveOrder order, int adjacent[4]);

// Slides a tile into the blank. False, with the board unchanged, if it is not next to the blank.
bool board_move_tile(Board *board, int tile);

#endif
