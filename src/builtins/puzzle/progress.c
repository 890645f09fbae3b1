// The solver as users meet it: its progress line, and the ways in which long work is cut short.
#include "builtins/puzzle/puzzle.h"

#include <stdio.h>

enum { LINE_BYTES = 160, ADVICE_SECONDS = 2, NOTABLE_TABLE_BYTES = 128 << 20 };

Solver *shared_solver(void) {
    static Solver *solver;
    if (!solver) solver = solver_new();
    if (!solver) check_puzzle_status(PUZZLE_OUT_OF_MEMORY);
    return solver;
}

static void report_progress(void *context, const Progress *progress) {
    (void)context;
    char text[LINE_BYTES];
    double millions = (double)progress->nodes / 1e6;
    if (progress->kind == PROGRESS_SEARCH)
        snprintf(text, sizeof text, "bound %g, %.1f million nodes, %.1f million a second, %.0f s",
                 progress->bound, millions, millions / progress->seconds, progress->seconds);
    else if (progress->kind == PROGRESS_QUICK)
        snprintf(text, sizeof text, "quick solution: %.0f%%, %.0f s", progress->percent,
                 progress->seconds);
    else
        snprintf(text, sizeof text, "%s pattern tables: %.0f%%, %.0f s",
                 progress->kind == PROGRESS_BUILD ? "building" : "verifying", progress->percent,
                 progress->seconds);
    draw_monitor_line(text);
}

void report_optimal_progress(void *context, const Progress *progress) {
    if (progress->kind != PROGRESS_SEARCH || progress->seconds < (double)ADVICE_SECONDS) {
        report_progress(context, progress);
        return;
    }
    char text[LINE_BYTES];
    snprintf(text, sizeof text,
             "bound %g, %.0f million nodes, %.0f s; try quick-solution or --algorithm quick",
             progress->bound, (double)progress->nodes / 1e6, progress->seconds);
    draw_monitor_line(text);
}

// This shows off a terminal too: it explains a pause, and a large file that nobody asked for.
static void announce_build(void *context, size_t bytes) {
    (void)context;
    if (bytes < NOTABLE_TABLE_BYTES) return;
    clear_monitor_line();
    fprintf(
        stderr,
        "tilelisp: note: building large pattern tables (%zu MiB), which saves time from here on\n",
        bytes >> 20);
}

Workshop interactive_workshop(void) {
    return (Workshop){shared_solver(), .monitor = {.stop = &pending_interrupt,
                                                   .progress = report_progress,
                                                   .on_build = announce_build,
                                                   .table_memory_limit = heap_limit()}};
}

void check_puzzle_status(PuzzleStatus status) {
    clear_monitor_line();
    if (status == PUZZLE_OUT_OF_MEMORY)
        raise_condition(SYMBOL("STORAGE-CONDITION"), NIL,
                        "the solver ran out of memory (see --memory)");
    if (status != PUZZLE_STOPPED) return;
    poll_interrupt();
    raise_error("the solver was interrupted");
}
