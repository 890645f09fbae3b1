// Sweeps: the inner loops of the tuned IDA*.
//
// A sweep visits the tree below one node, up to the bound, in whatever order is fastest. It says
// how many nodes there are and whether the goal is among them, but not where: ida_tuned.c gets the
// exact answer and counts from that alone.
#ifndef TILELISP_PUZZLE_SEARCH_SWEEP_H
#define TILELISP_PUZZLE_SEARCH_SWEEP_H

#include "puzzle/search/estimator.h"
#include "puzzle/search/move_rules.h"
#include "puzzle/team.h"

enum { PACKED_MAX_CELLS = 16 };

typedef struct PackedMoves PackedMoves;

// What stays the same throughout an iteration.
typedef struct {
    const Estimator *estimator;
    int steps[4];                    // from a cell to the next, by direction
    const PackedMoves *packed_moves; // for manhattan_sweep
    const MoveRule *rules;
    int bound;
} Terrain;

typedef struct {
    Board board;
    int blank, g, h;
    Direction last_move;
    uint32_t rule; // its state in the move rules
    PartitionState patterns;
} TreeNode;

typedef struct {
    uint64_t generated, expanded;
} Counts;

enum { SWEEP_STACK_BYTES = 1 << 20 };

// One thread's sweep of one subtree.
typedef struct {
    const Terrain *terrain;
    Team *team;
    int worker;
    void *stack; // SWEEP_STACK_BYTES long
    // The sweep is of no use once the goal has been found in an earlier subtree.
    size_t subtree;
    const atomic_size_t *first_found;
    Counts counts;     // the root counts as expanded, but not as generated
    uint64_t reported; // the generated nodes that the team knows of
    int least_excess;  // of an f over the bound; lowered by the sweeps where it is not always 2
} Sweep;

// Returns whether the goal was found, in which case the counts are only rough. The root is within
// the bound, and is not the start.
typedef bool SweepFunction(Sweep *sweep, const TreeNode *root);

// For any board, and any builtin heuristic.
SweepFunction sweep_recursively;

// The fastest sweep for Manhattan distance on at most 16 cells. It knows only RULES_NO_UNDO.
SweepFunction *manhattan_sweep(Instructions instructions);

// What that sweep needs for a goal, which the solver keeps. Null if there is no memory.
const PackedMoves *packed_moves(Solver *solver, const Board *goal);

// The fastest sweep for pattern tables.
SweepFunction *pattern_sweep(const Partition *partition, Instructions instructions);

// Reports the nodes so far, and returns whether to give up.
bool sweep_report(Sweep *sweep);

static inline bool sweep_poll(Sweep *sweep) {
    return sweep->counts.generated - sweep->reported >= 1 << 15 && sweep_report(sweep);
}

// How many nodes to take off a stack at once. A stack that is nearly full gives them one at a time,
// which needs at most two more entries for each level of the tree.
static inline size_t sweep_batch(size_t height, size_t most, size_t capacity) {
    return height > capacity - 2048 ? 1 : height < most ? height : most;
}

// The root of the whole tree.
TreeNode tree_root(const Terrain *terrain, const Board *start);

// Makes a move that the rules allow, updating h.
void tree_move(const Terrain *terrain, TreeNode *node, Direction move);

#endif
