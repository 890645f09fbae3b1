// The one line on a terminal that says how long work is going.
#ifndef TILELISP_BUILTINS_SYSTEM_PROGRESS_LINE_H
#define TILELISP_BUILTINS_SYSTEM_PROGRESS_LINE_H

// The solver's use of the line. A short search does not erase the line of a batch that it is in.
void draw_monitor_line(const char *text);
void clear_monitor_line(void);

#endif
