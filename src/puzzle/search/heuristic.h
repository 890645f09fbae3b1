// The heuristics that need no table. None counts the blank.
#ifndef TILELISP_PUZZLE_SEARCH_HEURISTIC_H
#define TILELISP_PUZZLE_SEARCH_HEURISTIC_H

#include "puzzle/board.h"

typedef enum {
    HEURISTIC_MANHATTAN,
    HEURISTIC_MISPLACED,
    HEURISTIC_LINEAR_CONFLICT,
    HEURISTIC_PATTERN_DISTANCE, // see tables.h
    HEURISTIC_ZERO,
    HEURISTIC_BEST,    // whatever reaches the answer soonest
    HEURISTIC_CALLBACK // SearchOptions.estimate
} Heuristic;

int manhattan_distance(const Board *board, const Board *goal);
int misplaced_tiles(const Board *board, const Board *goal);
int linear_conflict(const Board *board, const Board *goal);

// How many tiles must leave a row or a column for those that belong in it to be in order.
// home[tile] is the tile's cell in the goal.
int row_conflicts(const Board *board, const uint8_t *home, int row);
int column_conflicts(const Board *board, const uint8_t *home, int column);

#endif
