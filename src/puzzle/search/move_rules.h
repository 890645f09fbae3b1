// Which moves IDA* tries, as a finite automaton over the path so far.
#ifndef TILELISP_PUZZLE_SEARCH_MOVE_RULES_H
#define TILELISP_PUZZLE_SEARCH_MOVE_RULES_H

#include "puzzle/board.h"
#include "puzzle/solver.h"

// The state after a move in each direction, or 0 if that move is not to be tried.
typedef struct {
    uint32_t next[4];
} MoveRule;

enum { RULES_NO_UNDO = 2, RULES_MAX_DEPTH = 10, RULES_MAX_CELLS = 25 };

// The state before any move.
static inline uint32_t move_rules_start(int blank) {
    return (uint32_t)blank + 1;
}

// The rules, by state, that refuse every run of up to `depth` moves whose effect can be had by a
// shorter run, or by one as long that IDA* tries sooner. The first shortest solution has no such
// run. A depth above RULES_NO_UNDO is for at most RULES_MAX_CELLS cells. The solver keeps the
// result, which is null if there is no memory.
const MoveRule *move_rules(Solver *solver, const Board *shape, int depth);

#endif
