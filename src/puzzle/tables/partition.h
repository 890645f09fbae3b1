// The additive heuristic: the tiles are divided among patterns, whose distances add up.
#ifndef TILELISP_PUZZLE_TABLES_PARTITION_H
#define TILELISP_PUZZLE_TABLES_PARTITION_H

#include "puzzle/tables/pattern.h"

enum { MAX_VIEWS = 2, MAX_PARTS = PATTERN_MAX_CELLS - 1, NO_PART = UINT8_MAX, SMALL_MAX_TILES = 6 };

typedef enum { TABLES_SMALL, TABLES_LARGE } TableSize;

// A group of tiles. A symmetry of the board lets it share its table with groups of its form.
typedef struct {
    Pattern *pattern;
    int view;
    uint8_t cell[PATTERN_MAX_CELLS]; // the table's cell for each of the board's
} Part;

// A view is one division of the tiles into parts, and the estimate is the greatest sum of any view.
// Our own partitions of a square have two: a division and its mirror image. Tiles go by their cells
// in the goal, here called their homes.
typedef struct {
    int cells, view_count, part_count;
    bool is_partial; // some tile is in NO_PART, and its moves change nothing
    uint8_t part_of[MAX_VIEWS][PATTERN_MAX_CELLS]; // by home
    Part parts[MAX_PARTS];
} Partition;

// A board, as a partition sees it.
typedef struct {
    Placement placements[MAX_PARTS];
    int16_t sums[MAX_VIEWS];
} PartitionState;

bool partition_exists(const Board *goal, TableSize size);

// Our own partition for a goal, or the one into a user's groups, null meaning our small one. Their
// tables may not be loaded yet. Null if there is no memory.
const Partition *partition_for(Solver *solver, const Board *goal, TableSize size);
const Partition *partition_into(Solver *solver, const Board *goal, const TileGroups *groups);

bool partition_loaded(const Partition *partition);

// Looks a board up from scratch, and returns the estimate.
int partition_start(const Partition *partition, const Board *board, const Board *goal,
                    PartitionState *state);

// Follows a move of the tile with this home, and returns the new estimate.
int partition_move(const Partition *partition, PartitionState *state, int home, int from, int to);

// These two are in tables.c. The first loads a partition's tables from the cache, and says whether
// all were there. The second also builds those that were not, and saves them if it can.
bool partition_load(const Workshop *shop, const Partition *partition);
PuzzleStatus partition_provide(const Workshop *shop, const Partition *partition);

#endif
