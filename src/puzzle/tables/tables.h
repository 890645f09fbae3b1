/* Pattern tables: the heuristic that they give, and the cache that keeps them. */
#ifndef TILELISP_PUZZLE_TABLES_TABLES_H
#define TILELISP_PUZZLE_TABLES_TABLES_H

#include <stddef.h>

#include "puzzle/board.h"
#include "puzzle/monitor.h"

enum { PATTERN_MAX_CELLS = 25 };

/* The additive estimate for a board of at most PATTERN_MAX_CELLS cells. The first call for a shape
 * loads or builds its small tables, so it may give PUZZLE_STOPPED or PUZZLE_OUT_OF_MEMORY.
 * `monitor` may be null, here and below. */
PuzzleStatus pattern_distance(const Board *board, const Board *goal, const Monitor *monitor,
                              int *distance);

typedef enum {
    TABLE_GOOD,
    TABLE_OUTDATED, /* of another format version */
    TABLE_DAMAGED   /* unreadable, truncated, or with the wrong checksum */
} TableState;

/* A file in the cache. The shape and the tile count are those in its name. */
typedef struct {
    char name[64];
    int rows, columns, tiles;
    bool large;
    uint64_t bytes;
    TableState state;
} TableInfo;

typedef struct {
    TableInfo *items; /* sorted by name; the caller frees this, whatever the status */
    size_t count;
} TableList;

/* $TILELISP_CACHE, or else tilelisp in the XDG cache folder. It need not exist. Empty if the
 * environment names no folder. The text lasts until the next call. */
const char *tables_directory(void);

/* The functions below give PUZZLE_OK, PUZZLE_STOPPED, or PUZZLE_FAILED with a sentence in `error`.
 * A bad table is no failure of tables_list or tables_verify: it shows in its `state`. */

/* Lists the cache, judging each file by its header and size. */
PuzzleStatus tables_list(TableList *list, PuzzleError *error);

/* Lists the cache, judging each file by its checksum too. */
PuzzleStatus tables_verify(TableList *list, const Monitor *monitor, PuzzleError *error);

/* Puts in the cache whichever of these are missing or bad: the small tables for this goal, which
 * serve every goal whose blank is in the same cell or a mirror image of it, and for 4x4 the large
 * tables for all goals. Fails at once if memory or disk is short. 0 threads means every core. */
PuzzleStatus tables_build(const Board *goal, int threads, const Monitor *monitor,
                          PuzzleError *error);

/* Deletes the tables in the cache, and no other file. Lists what it deleted. */
PuzzleStatus tables_clear(TableList *removed, PuzzleError *error);

#endif
