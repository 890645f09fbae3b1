// POSIX has no join with a time limit, so a thread announces its end on a condition variable.
#include "os/thread.h"

#include "os/machine.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum { NANOSECONDS = 1000000000 };

struct Thread {
    pthread_t id;
    void (*work)(void *data);
    void *data;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool is_done, is_abandoned;
};

static void free_thread(Thread *thread) {
    pthread_mutex_destroy(&thread->lock);
    pthread_cond_destroy(&thread->ended);
    free(thread);
}

// Whichever comes second, the end of the work or its abandonment, frees the thread.
static void mark(Thread *thread, bool *flag) {
    pthread_mutex_lock(&thread->lock);
    *flag = true;
    bool is_unwanted = thread->is_done && thread->is_abandoned;
    pthread_cond_signal(&thread->ended);
    pthread_mutex_unlock(&thread->lock);
    if (is_unwanted) free_thread(thread);
}

static void *run(void *argument) {
    Thread *thread = argument;
    thread->work(thread->data);
    mark(thread, &thread->is_done);
    return NULL;
}

Thread *thread_start(void (*work)(void *data), void *data) {
    Thread *thread = malloc(sizeof *thread);
    if (thread == NULL) return NULL;
    *thread = (Thread){.work = work, .data = data};
    pthread_mutex_init(&thread->lock, NULL);
    pthread_cond_init(&thread->ended, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    sigset_t all, before; // a thread inherits its mask
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(&thread->id, &attributes, run, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    if (error != 0) {
        free_thread(thread);
        return NULL;
    }
    os_start_elsewhere(thread->id);
    return thread;
}

bool thread_join_within(Thread *thread, int milliseconds) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += milliseconds * 1000000L;
    deadline.tv_sec += deadline.tv_nsec / NANOSECONDS;
    deadline.tv_nsec %= NANOSECONDS;
    pthread_mutex_lock(&thread->lock);
    for (int error = 0; !thread->is_done && error == 0;)
        error = pthread_cond_timedwait(&thread->ended, &thread->lock, &deadline);
    bool is_done = thread->is_done;
    pthread_mutex_unlock(&thread->lock);
    if (!is_done) return false;
    pthread_join(thread->id, NULL);
    free_thread(thread);
    return true;
}

void thread_abandon(Thread *thread) {
    pthread_detach(thread->id);
    mark(thread, &thread->is_abandoned);
}
