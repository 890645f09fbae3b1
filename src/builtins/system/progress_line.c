// The one line on a terminal that says how long work is going.
#include "builtins/system/progress_line.h"

#include "builtins/builtin.h"
#include "object/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

// Who drew the line that is on the screen. A short search must not erase a batch's line.
static enum { NOBODY, MONITOR, LIBRARY } line_owner;

// The columns that the line may fill without wrapping, or 0 where it cannot be redrawn.
static int line_width(void) {
    struct winsize size;
    const char *terminal = getenv("TERM");
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
    if (terminal && strcmp(terminal, "dumb") == 0) return 0;
    return size.ws_col > 0 ? size.ws_col - 1 : 79;
}

static bool draw_line(const char *text) {
    int width = line_width();
    if (width > 0) fprintf(stderr, "\r%.*s\033[K", width, text);
    return width > 0;
}

static void clear_line(void) {
    if (line_owner != NOBODY) draw_line("");
    line_owner = NOBODY;
}

void clear_monitor_line(void) {
    if (line_owner == MONITOR) clear_line();
}

void draw_monitor_line(const char *text) {
    if (draw_line(text)) line_owner = MONITOR;
}

BUILTIN(show_progress, "show-progress", "text",
        "Shows TEXT in place of the last progress line, if standard error is a terminal.") {
    if (draw_line(string_to_utf8(args[0]))) line_owner = LIBRARY;
    return NIL;
}

BUILTIN(clear_progress, "clear-progress", "", "Erases the progress line, if there is one.") {
    clear_line();
    return NIL;
}
