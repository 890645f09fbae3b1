#include "os/files.h"

#include <errno.h>

static bool is_read_only;

void os_forbid_file_changes(void) {
    is_read_only = true;
}

bool os_may_change_files(void) {
    if (is_read_only) errno = EPERM;
    return !is_read_only;
}

struct timespec os_write_time(const struct stat *status) {
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}
