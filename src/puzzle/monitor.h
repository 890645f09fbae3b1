// How long work is watched and stopped, and how it ends.
#ifndef TILELISP_PUZZLE_MONITOR_H
#define TILELISP_PUZZLE_MONITOR_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    PUZZLE_OK,
    PUZZLE_UNSOLVABLE,
    PUZZLE_LIMIT,         // the search reached its `limit` on a solvable board
    PUZZLE_STOPPED,       // the stop flag was raised
    PUZZLE_OUT_OF_MEMORY, // the cap was reached, or the system refused
    PUZZLE_TOO_DEEP,      // IDA* passed SEARCH_MAX_DEPTH, led by an overestimating callback
    PUZZLE_FAILED         // a table operation failed; its PuzzleError says why
} PuzzleStatus;

typedef struct {
    char text[512];
} PuzzleError;

typedef enum { PROGRESS_SEARCH, PROGRESS_QUICK, PROGRESS_BUILD, PROGRESS_VERIFY } ProgressKind;

typedef struct {
    ProgressKind kind;
    double seconds; // since this piece of work began
    double bound;   // a search: IDA*'s bound, or the f that A* has reached
    uint64_t nodes; // a search: generated so far
    double percent; // any other work
} Progress;

// Any member may be null. Both `stop` and `progress` are used on the calling thread only, and the
// solver's own threads block all signals.
typedef struct {
    // Work ends with PUZZLE_STOPPED within a tenth of a second of *stop becoming positive.
    const volatile sig_atomic_t *stop;
    // Called about five times a second once work has lasted half a second. Other threads may be
    // running, so it must return normally and must not call the solver.
    void (*progress)(void *context, const Progress *progress);
    // Called likewise before a search turns aside to build tables of this many bytes.
    void (*on_build)(void *context, size_t bytes);
    void *context;
    // The bytes that pattern tables may use, or their build; 0 for whatever the machine has free.
    size_t table_memory_limit;
} Monitor;

// One piece of work under a monitor. Its owner keeps `progress` up to date.
typedef struct {
    Monitor monitor;
    Progress progress;
    double started, next_report;
} Watch;

Watch watch_start(const Monitor *monitor, ProgressKind kind);
double watch_seconds(const Watch *watch);

// Reports progress if that is due, and returns whether the work must stop.
bool watch_poll(Watch *watch);

#endif
