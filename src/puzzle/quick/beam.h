// The beam search of the quick solver.
#ifndef TILELISP_PUZZLE_QUICK_BEAM_H
#define TILELISP_PUZZLE_QUICK_BEAM_H

#include "puzzle/quick/remnant.h"

typedef struct {
    size_t width, depth; // the boards to keep of each layer, roughly, and the most layers
    bool top_row_only;   // whether to aim for that row, and to end when it is solved
} BeamPlan;

size_t beam_memory(const Board *shape, BeamPlan plan);

// Searches until it solves the remnant or stops gaining, and makes the moves to the best board that
// it saw. Gives PUZZLE_OK in either case.
PuzzleStatus beam_search(Remnant *remnant, BeamPlan plan);

#endif
