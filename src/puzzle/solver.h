// A Solver holds all that outlasts one search: the tables that have been built or loaded, and what
// each shape of board has cost so far. Nothing under src/puzzle keeps state anywhere else. Use a
// solver from one thread at a time; it starts and ends its own.
#ifndef TILELISP_PUZZLE_SOLVER_H
#define TILELISP_PUZZLE_SOLVER_H

#include <limits.h>
#include <stdint.h>

#include "os/processor.h"

typedef enum {
    KEPT_EXACT_TABLE,
    KEPT_HISTORY,
    KEPT_MOVE_RULES,
    KEPT_PACKED_MOVES,
    KEPT_PARTITION,
    KEPT_PATTERN,
    KEPT_PATTERN_SPACE,
    KEPT_STACK,
    KEPT_USER_PARTITION
} KeptKind;

// Names something that is made once and then kept. Each kind gives `details` its own meaning.
typedef struct {
    KeptKind kind;
    int rows, columns;
    uint32_t details[7];
} KeptKey;

enum { KEPT_CHAINS = 64 };

typedef struct {
    Instructions instructions; // the most that may be used: at first, all that the processor has
    char cache[PATH_MAX];      // the folder of tables, which need not exist; empty if there is none
    struct Kept *kept[KEPT_CHAINS];
} Solver;

// The cache is $TILELISP_CACHE, or else tilelisp in the XDG cache folder. Null if there is no
// memory.
Solver *solver_new(void);
void solver_free(Solver *solver);

// What is kept under a key, or null.
void *solver_find(const Solver *solver, KeptKey key);

// Keeps an object until solver_free, which calls `release` on it. Returns the object, or null if it
// is null or there is no memory to keep it.
void *solver_keep(Solver *solver, KeptKey key, void *object, void (*release)(void *object));

#endif
