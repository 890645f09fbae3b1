// What the layers above share about files.
#ifndef TILELISP_OS_FILES_H
#define TILELISP_OS_FILES_H

#include <stdbool.h>
#include <sys/stat.h>
#include <time.h>

// Makes this process and its copies read-only, for good. This needs no help from the system:
// whatever writes, renames or deletes a file on behalf of Lisp code asks first.
void os_forbid_file_changes(void);

// Returns false, with errno set, in a read-only process.
bool os_may_change_files(void);

// Makes the missing folders up to the last slash of PATH, or returns false with errno set.
bool os_make_folders(const char *path, mode_t permissions);

// When the file was last written, as finely as the system tells.
struct timespec os_write_time(const struct stat *status);

#endif
