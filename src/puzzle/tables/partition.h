/* The additive heuristic: the tiles are divided among patterns, whose distances add up. */
#ifndef TILELISP_PUZZLE_TABLES_PARTITION_H
#define TILELISP_PUZZLE_TABLES_PARTITION_H

#include "puzzle/tables/pattern.h"

enum { MAX_VIEWS = 2, MAX_PARTS = 4, SMALL_MAX_TILES = 6 };

typedef enum { TABLES_SMALL, TABLES_LARGE } TableSize;

/* A group of tiles. A symmetry of the board lets it share its table with groups of its form. */
typedef struct {
    Pattern *pattern;
    uint8_t cell[PATTERN_MAX_CELLS]; /* the table's cell for each of the board's */
} Part;

/* One division of the tiles. Tiles go by their cells in the goal, here called their homes. */
typedef struct {
    int part_count;
    Part parts[MAX_PARTS];
    uint8_t part_of[PATTERN_MAX_CELLS]; /* by home */
} View;

/* The estimate is the greatest sum of any view: on a square, a division and its mirror image. */
typedef struct {
    int cells, view_count;
    View views[MAX_VIEWS];
    int pattern_count;
    Pattern *patterns[MAX_VIEWS * MAX_PARTS]; /* the distinct ones */
} Partition;

/* A board, as a partition sees it. */
typedef struct {
    Placement placements[MAX_VIEWS][MAX_PARTS];
    int16_t sums[MAX_VIEWS];
} PartitionState;

bool partition_exists(const Board *goal, TableSize size);

/* The partition for a goal, which the process keeps. Its tables may not be loaded yet. Null if
 * there is no memory. */
const Partition *partition_for(const Board *goal, TableSize size);

bool partition_loaded(const Partition *partition);

/* Looks a board up from scratch. Returns the estimate, or -1 if a table is damaged. */
int partition_start(const Partition *partition, const Board *board, const Board *goal,
                    PartitionState *state);

/* Follows a move of the tile with this home, and returns the new estimate. */
int partition_move(const Partition *partition, PartitionState *state, int home, int from, int to);

/* These two are in tables.c. The first loads a partition's tables from the cache, and says whether
 * all were there. The second also builds those that were not, and saves them if it can. */
bool partition_load(const Partition *partition);
PuzzleStatus partition_provide(const Partition *partition, int threads, const Monitor *monitor);

#endif
