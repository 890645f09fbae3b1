// A search runs many rounds of well under a millisecond, which is about what it costs to start a
// thread or to wake one. So the helpers stay between rounds, and at first wait without sleeping.
//
// `round` is odd while a job is open. A helper counts itself `busy` and only then checks that the
// round is still open; the leader closes the round and only then waits for nobody to be busy. So
// no helper touches a job that is over, and the leader never waits for one that has not begun.
#include "puzzle/team.h"

#include <sched.h>
#include <time.h>

#include "os/machine.h"

enum { WAKEFUL_TURNS = 2000, NAP_NANOSECONDS = 200000, JOIN_MILLISECONDS = 100 };

int team_size(int requested, size_t shares) {
    if (shares <= 1) return 1;
    int most = shares < TEAM_MAX_THREADS ? (int)shares : TEAM_MAX_THREADS;
    if (requested < 1) requested = os_cores();
    return requested < most ? requested : most;
}

static void wait_a_turn(int *turns) {
    if (*turns < WAKEFUL_TURNS) {
        ++*turns;
        sched_yield();
    } else {
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    }
}

static void help(void *argument) {
    Team *team = argument;
    int worker = ++team->numbered, turns = 0;
    for (unsigned last = 0; !team->ended;) {
        unsigned round = team->round;
        if (round == last || round % 2 == 0) {
            wait_a_turn(&turns);
            continue;
        }
        team->busy++;
        if (team->round == round && worker < team->threads) team->work(team->job, worker);
        team->busy--;
        last = round;
        turns = 0;
    }
}

void team_run(Team *team, int threads, TeamWork *work, void *job) {
    team->work = work;
    team->job = job;
    team->threads = threads;
    team->round++;
    while (team->helper_count < threads - 1 &&
           (team->helpers[team->helper_count] = thread_start(help, team)))
        team->helper_count++;
    work(job, 0);
    team->round++;
    for (int turns = 0; team->busy; wait_a_turn(&turns)) team_poll(team, 0);
}

bool team_poll(Team *team, int worker) {
    if (worker == 0) {
        team->watch->progress.nodes = team->nodes;
        if (watch_poll(team->watch) || (team->node_limit && team->nodes > team->node_limit))
            team->stopped = true;
    }
    return team->stopped;
}

void team_end(Team *team) {
    team->ended = true;
    for (; team->helper_count > 0; team->helper_count--)
        while (!thread_join_within(team->helpers[team->helper_count - 1], JOIN_MILLISECONDS))
            continue;
}
