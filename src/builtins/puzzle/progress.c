// The progress line on a terminal, and the ways in which long work is cut short.
#include "builtins/puzzle/puzzle.h"

#include <stdio.h>

static void report_progress(void *context, const Progress *progress) {
    (void)context;
    char text[128];
    double millions = (double)progress->nodes / 1e6;
    if (progress->kind == PROGRESS_SEARCH)
        snprintf(text, sizeof text, "bound %g, %.1f million nodes, %.1f million a second, %.0f s",
                 progress->bound, millions, millions / progress->seconds, progress->seconds);
    else
        snprintf(text, sizeof text, "%s pattern tables: %.0f%%, %.0f s",
                 progress->kind == PROGRESS_BUILD ? "building" : "verifying", progress->percent,
                 progress->seconds);
    draw_monitor_line(text);
}

Monitor interactive_monitor(void) {
    return (Monitor){.stop = &pending_interrupt,
                     .progress = report_progress,
                     .build_memory_limit = heap_limit()};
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
