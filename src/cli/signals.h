// Ctrl-C, the signals that end a process, and the timer behind time limits.
#ifndef TILELISP_CLI_SIGNALS_H
#define TILELISP_CLI_SIGNALS_H

void signals_initialize(void);

// Ends the process with STATUS, or by the signal that has asked it to end.
_Noreturn void signals_exit(int status);

#endif
