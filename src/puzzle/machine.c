/* What the solver needs of the machine: threads, large blocks of memory, special instructions. */
#include "puzzle/machine.h"

#include "os/machine.h"
#include "os/thread.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, SMALL_BLOCK = HUGE_PAGE / 4, JOIN_POLL_MILLISECONDS = 10 };

static Instructions instruction_limit = INSTRUCTIONS_AVX512;

void machine_limit_instructions(Instructions most) {
    instruction_limit = most;
}

Instructions machine_instructions(void) {
    Instructions present = INSTRUCTIONS_PORTABLE;
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi2"))
        present = __builtin_cpu_supports("avx512f") ? INSTRUCTIONS_AVX512
                  : __builtin_cpu_supports("avx2")  ? INSTRUCTIONS_AVX2
                                                    : INSTRUCTIONS_BITS;
#endif
    return present < instruction_limit ? present : instruction_limit;
}

static size_t whole_pages(size_t bytes) {
    return (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

void *block_allocate(size_t bytes) {
    if (bytes < SMALL_BLOCK) {
        void *block = aligned_alloc(CACHE_LINE, (bytes / CACHE_LINE + 1) * CACHE_LINE);
        return block ? memset(block, 0, bytes) : NULL;
    }
    size_t size = whole_pages(bytes);
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) return NULL;
    os_prefer_huge_pages(block, size);
    return block;
}

void block_free(void *block, size_t bytes) {
    if (bytes < SMALL_BLOCK)
        free(block);
    else if (block)
        munmap(block, whole_pages(bytes));
}

int team_size(int requested) {
    if (requested < 1) requested = os_cores();
    return requested < TEAM_MAX_THREADS ? requested : TEAM_MAX_THREADS;
}

typedef struct {
    Thread *thread;
    void (*work)(void *job, int worker);
    void *job;
    int worker;
} Member;

static void run_member(void *argument) {
    const Member *member = argument;
    member->work(member->job, member->worker);
}

/* Starts up to `count` threads, and returns how many there are. */
static int start_members(Member *members, int count, void (*work)(void *, int), void *job) {
    int started = 0;
    for (; started < count; started++) {
        Member *member = &members[started];
        *member = (Member){.work = work, .job = job, .worker = started + 1};
        member->thread = thread_start(run_member, member);
        if (!member->thread) break;
    }
    return started;
}

void team_run(Team *team, int threads, void (*work)(void *job, int worker), void *job) {
    Member members[TEAM_MAX_THREADS];
    int started = threads > 1 ? start_members(members, threads - 1, work, job) : 0;
    work(job, 0);
    for (int i = 0; i < started; i++)
        while (!thread_join_within(members[i].thread, JOIN_POLL_MILLISECONDS)) team_poll(team, 0);
}

bool team_poll(Team *team, int worker) {
    if (worker == 0) {
        team->watch->progress.nodes = team->nodes;
        if (watch_poll(team->watch)) team->stopped = true;
    }
    return team->stopped;
}
