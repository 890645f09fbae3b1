// The heuristics that need no table, computed from scratch.
#include "puzzle/search/heuristic.h"

int manhattan_distance(const Board *board, const Board *goal) {
    uint8_t home[BOARD_MAX_CELLS];
    board_invert(goal, home);
    int sum = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        if (board->tiles[cell]) sum += board_steps_between(board, cell, home[board->tiles[cell]]);
    return sum;
}

int misplaced_tiles(const Board *board, const Board *goal) {
    int count = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        count += board->tiles[cell] && board->tiles[cell] != goal->tiles[cell];
    return count;
}

// The length of a sequence less that of its longest ascending subsequence, by patience sorting.
static int out_of_order(const int *sequence, int length) {
    int tops[BOARD_MAX_SIDE], piles = 0;
    for (int i = 0; i < length; i++) {
        int pile = 0;
        while (pile < piles && tops[pile] < sequence[i]) pile++;
        tops[pile] = sequence[i];
        piles += pile == piles;
    }
    return length - piles;
}

int row_conflicts(const Board *board, const uint8_t *home, int row) {
    int homes[BOARD_MAX_SIDE], count = 0;
    int first = row * board->columns, end = first + board->columns;
    for (int cell = first; cell < end; cell++) {
        int tile = board->tiles[cell];
        if (tile && home[tile] >= first && home[tile] < end) homes[count++] = home[tile];
    }
    return out_of_order(homes, count);
}

int column_conflicts(const Board *board, const uint8_t *home, int column) {
    int homes[BOARD_MAX_SIDE], count = 0;
    for (int cell = column; cell < board_cells(board); cell += board->columns) {
        int tile = board->tiles[cell];
        if (tile && home[tile] % board->columns == column) homes[count++] = home[tile];
    }
    return out_of_order(homes, count);
}

int linear_conflict(const Board *board, const Board *goal) {
    uint8_t home[BOARD_MAX_CELLS];
    board_invert(goal, home);
    int leaving = 0;
    for (int row = 0; row < board->rows; row++) leaving += row_conflicts(board, home, row);
    for (int column = 0; column < board->columns; column++)
        leaving += column_conflicts(board, home, column);
    return manhattan_distance(board, goal) + 2 * leaving;
}
