// The clock behind progress reports.
#include "puzzle/monitor.h"

#include "os/signals.h"

#include <time.h>

static const double first_report = 0.5, report_interval = 0.2;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

Watch watch_start(const Monitor *monitor, ProgressKind kind) {
    return (Watch){*monitor, {.kind = kind}, .started = now(), .next_report = first_report};
}

double watch_seconds(const Watch *watch) {
    return now() - watch->started;
}

bool watch_poll(Watch *watch) {
    const Monitor *monitor = &watch->monitor;
    if (SIGNALS_ARE_POLLED) os_deliver_signals();
    if (monitor->progress) {
        watch->progress.seconds = watch_seconds(watch);
        if (watch->progress.seconds >= watch->next_report) {
            watch->next_report = watch->progress.seconds + report_interval;
            monitor->progress(monitor->context, &watch->progress);
        }
    }
    return monitor->stop && *monitor->stop > 0;
}
