// What the Manhattan sweeps share.
//
// A board has four bits a cell, for the label of its tile: the tile's home XOR the blank's. A
// node's slack is how many more moves may take a tile away from home, each adding 2 to f.
#ifndef TILELISP_PUZZLE_SEARCH_SWEEP_MANHATTAN_H
#define TILELISP_PUZZLE_SEARCH_SWEEP_MANHATTAN_H

#include "puzzle/search/sweep.h"

enum { BATCH = 64, NODE_BYTES = 16, CAPACITY = SWEEP_STACK_BYTES / NODE_BYTES };

typedef struct {
    uint64_t both_cells; // a 1 in the blank's nibble and in the tile's
    uint16_t receding;   // a bit for each label that this move takes away from home
    uint8_t shift;       // of the tile's nibble
    uint8_t situation;   // the one that follows
    int32_t penalty;     // more than any slack, if this move is only a filler
} PackedMove;

// A situation is the blank's cell times 4, plus the last move.
struct PackedMoves {
    struct {
        PackedMove moves[3]; // the first to try comes last, to end on top of the stack
        uint64_t count, padding;
    } situations[4 * PACKED_MAX_CELLS];
    // By the blank's cell: 16 bits a direction, being `receding` with bit 0 set for a legal move.
    uint64_t directions[PACKED_MAX_CELLS];
    // By a set of eight lanes: the numbers of those that are not in it.
    uint8_t other_lanes[256][8];
};

static inline uint64_t pack(const Terrain *terrain, const Board *board) {
    const uint8_t *home = terrain->estimator->home;
    uint64_t labels = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        labels |= (uint64_t)(home[board->tiles[cell]] ^ home[0]) << 4 * cell;
    return labels;
}

static inline int slack_of(const Terrain *terrain, const TreeNode *node) {
    return (terrain->bound - node->g - node->h) / 2;
}

// The vector sweeps keep a word of details beside each board: the shift of the blank's nibble, a
// bit for the direction that would undo the last move, and the slack.
enum {
    LANES = 8,
    SHIFT_MASK = 63,
    UNDO_UP = 1 << 8,
    UNDO_MASK = 15 * UNDO_UP,
    SLACK_ONE = 1 << 16
};

static inline int details_of(const Terrain *terrain, const TreeNode *node) {
    return 4 * node->blank + (UNDO_UP << opposite_move(node->last_move)) +
           slack_of(terrain, node) * SLACK_ONE;
}

SweepFunction sweep_with_avx2, sweep_with_avx512;

#endif
