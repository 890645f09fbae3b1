// Pattern tables: the heuristic that they give, and the cache that keeps them.
#ifndef TILELISP_PUZZLE_TABLES_TABLES_H
#define TILELISP_PUZZLE_TABLES_TABLES_H

#include <stddef.h>

#include "puzzle/board.h"
#include "puzzle/monitor.h"
#include "puzzle/solver.h"

enum { PATTERN_MAX_CELLS = 25, PATTERN_MAX_TILES = 8 };

// Where tables are loaded or built, and with what means.
typedef struct {
    Solver *solver;
    int threads; // 0 for every core
    Monitor monitor;
} Workshop;

// A user's division of the tiles: the number of each tile's group, from 1, or 0 for none.
typedef struct {
    uint8_t of_tile[PATTERN_MAX_CELLS];
} TileGroups;

// The most tiles that a group may have. One more would take gigabytes.
static inline int pattern_most_tiles(int cells) {
    return cells <= 18 ? PATTERN_MAX_TILES : PATTERN_MAX_TILES - 1;
}

// The additive estimate for a board of at most PATTERN_MAX_CELLS cells, by `groups` or, if that is
// null, by the small tables. The first call loads or builds the tables, so it may give
// PUZZLE_STOPPED or PUZZLE_OUT_OF_MEMORY.
PuzzleStatus pattern_distance(const Workshop *shop, const Board *board, const Board *goal,
                              const TileGroups *groups, int *distance);

typedef enum {
    TABLE_GOOD,
    TABLE_OUTDATED, // of another format version
    TABLE_DAMAGED   // unreadable, truncated, or with the wrong checksum
} TableState;

// A file in the cache. The shape and the tile count are those in its name.
typedef struct {
    char name[64];
    int rows, columns, tiles;
    bool large;
    uint64_t bytes;
    TableState state;
} TableInfo;

typedef struct {
    TableInfo *items; // sorted by name; the caller frees this, whatever the status
    size_t count;
} TableList;

// The functions below give PUZZLE_OK, PUZZLE_STOPPED, or PUZZLE_FAILED with a sentence in `error`.
// A bad table is no failure of tables_list or tables_verify: it shows in its `state`.

// Lists the cache, judging each file by its header and size.
PuzzleStatus tables_list(const Solver *solver, TableList *list, PuzzleError *error);

// Lists the cache, judging each file by its checksum too.
PuzzleStatus tables_verify(const Workshop *shop, TableList *list, PuzzleError *error);

// Puts in the cache whichever of these are missing or bad: the small tables for this goal, which
// serve every goal whose blank is in the same cell or a mirror image of it, and for 4x4 the large
// tables for all goals. Fails at once if memory or disk is short.
PuzzleStatus tables_build(const Workshop *shop, const Board *goal, PuzzleError *error);

// Deletes the tables in the cache, and no other file. Lists what it deleted.
PuzzleStatus tables_clear(const Solver *solver, TableList *removed, PuzzleError *error);

#endif
