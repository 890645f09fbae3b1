/* What the solver needs of the machine: threads, large blocks of memory, special instructions. */
#ifndef TILELISP_PUZZLE_MACHINE_H
#define TILELISP_PUZZLE_MACHINE_H

#include <stdatomic.h>
#include <stddef.h>

#include "puzzle/monitor.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* A hot loop is written once, inline, and compiled a second time under WITH_BIT_INSTRUCTIONS. */
#ifdef __x86_64__
#define WITH_BIT_INSTRUCTIONS __attribute__((target("popcnt,bmi,bmi2")))
#else
#define WITH_BIT_INSTRUCTIONS
#endif

typedef enum {
    INSTRUCTIONS_PORTABLE,
    INSTRUCTIONS_BITS,
    INSTRUCTIONS_AVX2,
    INSTRUCTIONS_AVX512
} Instructions;

/* The most that the processor has, or less after machine_limit_instructions. */
Instructions machine_instructions(void);
void machine_limit_instructions(Instructions most);

enum { HUGE_PAGE = 2 << 20 };

/* Zeroed memory, in huge pages if it is large and the system has them. Null if there is none. */
void *block_allocate(size_t bytes);
void block_free(void *block, size_t bytes);

enum { TEAM_MAX_THREADS = 256 };

/* Threads that share one job and one way of stopping. */
typedef struct {
    Watch *watch;
    atomic_bool stopped;
    _Atomic uint64_t nodes; /* for the progress report */
} Team;

/* The number of threads to use when `requested` are asked for, 0 meaning every core. */
int team_size(int requested);

/* Calls work(job, worker) on each thread and waits for them all. Worker 0 is the calling thread.
 * The others may fail to start, so workers must take their work from a common pile. */
void team_run(Team *team, int threads, void (*work)(void *job, int worker), void *job);

/* Whether to stop. Every worker asks this at least once a millisecond or so. */
bool team_poll(Team *team, int worker);

#endif
