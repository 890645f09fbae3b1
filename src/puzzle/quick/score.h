// How bad a board looks to the beam search. This is no bound on the moves left, only a ranking.
#ifndef TILELISP_PUZZLE_QUICK_SCORE_H
#define TILELISP_PUZZLE_QUICK_SCORE_H

#include "puzzle/quick/remnant.h"

enum { SCORE_BATCH = 64 };

// Tiles go by their homes. The blank's entries are all 0.
typedef struct {
    Board shape;
    double sharing; // how far the beam favours a cell for the blank because its boards are bad
    uint8_t line_of[2][BOARD_MAX_CELLS];             // a cell's row, and its column
    int32_t place[BOARD_MAX_CELLS][BOARD_MAX_CELLS]; // by cell and tile
    // For each tile in turn, eight tables with an entry for each other tile: see score.c.
    int16_t pairs[BOARD_MAX_CELLS * 8 * BOARD_MAX_CELLS];
} Scorer;

// With `top_row_first`, that row's tiles count for far more.
void scorer_prepare(Scorer *scorer, const Remnant *remnant, bool top_row_first);

// Up to SCORE_BATCH boards that have their blank in one cell.
typedef struct {
    const uint8_t *homes; // of the first
    size_t stride, count;
    int blank;
    int32_t scores[SCORE_BATCH];
} BoardBatch;

// Stores the score that each board would have after one move of the blank, and returns the least.
int32_t score_moves(const Scorer *scorer, const BoardBatch *batch, Direction move, int32_t *scores);

#endif
