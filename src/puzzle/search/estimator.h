// A builtin heuristic at work: found once from scratch, and then kept up move by move.
#ifndef TILELISP_PUZZLE_SEARCH_ESTIMATOR_H
#define TILELISP_PUZZLE_SEARCH_ESTIMATOR_H

#include "puzzle/search/heuristic.h"
#include "puzzle/tables/partition.h"

typedef struct {
    const Board *goal;
    uint8_t home[BOARD_MAX_CELLS]; // by tile
    Heuristic heuristic;
    const Partition *partition; // for HEURISTIC_PATTERN_DISTANCE, and otherwise null
} Estimator;

void estimator_begin(Estimator *estimator, const Board *goal, Heuristic heuristic);

// Returns a board's h. With a partition, `patterns` then describes the board, and has to go with
// it through the two functions below.
int estimator_start(const Estimator *estimator, const Board *board, PartitionState *patterns);

// Slides the tile at `from` into the blank at `to`, and returns what becomes of h.
int estimator_slide(const Estimator *estimator, Board *board, PartitionState *patterns, int from,
                    int to, int h);

// The same, for taking a move back, when h is already known.
static inline void estimator_slide_back(const Estimator *estimator, Board *board,
                                        PartitionState *patterns, int from, int to) {
    if (estimator->partition)
        partition_move(estimator->partition, patterns, estimator->home[board->tiles[from]], from,
                       to);
    board_swap(board, from, to);
}

#endif
