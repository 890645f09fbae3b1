// Starting, watching and confining child processes.
#ifndef TILELISP_OS_PROCESS_H
#define TILELISP_OS_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

// Has this process killed when its parent ends. It may have to be asked again after an exec.
void os_end_with_parent(void);

// Puts in PATH, of PATH_MAX bytes, the absolute name of this program. Returns false on failure.
bool os_own_program(char *path);

// Starts this program again in this process. It returns only on failure.
void os_restart(char *const *arguments);

void os_forget_environment(void);

typedef struct {
    double seconds; // of processor time
    size_t bytes;   // resident
    bool is_asleep;
} ProcessUsage;

// Returns false on failure. Where the system does not tell, a child is always asleep and has used
// nothing, so that its time is measured by the clock.
bool os_process_usage(pid_t child, ProcessUsage *usage);

// Returns the descriptor of a new file that has no name, or -1.
int os_scratch_file(void);

// A confined process can compute, tell the time, and use its descriptors 0 to 3. It cannot open a
// file, start a process or a thread, send a signal or reach a network, and nothing undoes that.
bool os_can_confine(void);
bool os_confine(void);

#endif
