// Threads that share a job, and one way of stopping it.
#ifndef TILELISP_PUZZLE_TEAM_H
#define TILELISP_PUZZLE_TEAM_H

#include <stdatomic.h>

#include "os/thread.h"
#include "puzzle/monitor.h"

enum { TEAM_MAX_THREADS = 256 };

typedef void TeamWork(void *job, int worker);

// Zero all but `watch` to begin. A team that has run must not move until team_end.
typedef struct {
    Watch *watch;
    atomic_bool stopped;
    _Atomic uint64_t nodes; // for the progress report
    uint64_t node_limit;    // past which the team stops, unless it is 0

    // The rest belongs to team.c.
    TeamWork *work;
    void *job;
    int threads, helper_count;
    atomic_uint round;
    atomic_int busy, numbered;
    atomic_bool ended;
    Thread *helpers[TEAM_MAX_THREADS];
} Team;

// The number of threads to use when `requested` are asked for, 0 meaning every core, for a job that
// is worth dividing into at most `shares`.
int team_size(int requested, size_t shares);

// Calls work(job, worker) on up to `threads` threads, and waits for them. Worker 0 is the calling
// thread. Any of the others may stay away, so workers must take their work from a common pile.
void team_run(Team *team, int threads, TeamWork *work, void *job);

// Whether to stop. Every worker asks this at least once a millisecond or so.
bool team_poll(Team *team, int worker);

// Ends the threads, which otherwise wait for the next team_run.
void team_end(Team *team);

#endif
