// The guard against changing files, making folders, and the times of files.
#include "os/files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool is_read_only;

void os_forbid_file_changes(void) {
    is_read_only = true;
}

bool os_may_change_files(void) {
    if (is_read_only) errno = EPERM;
    return !is_read_only;
}

bool os_make_folders(const char *path, mode_t permissions) {
    if (!os_may_change_files()) return false;
    char folder[PATH_MAX + 1];
    (void)snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = folder + strspn(folder, "/"); (slash = strchr(slash, '/')) != NULL;) {
        *slash = '\0';
        if (access(folder, F_OK) != 0 && mkdir(folder, permissions) != 0 && errno != EEXIST)
            return false;
        *slash++ = '/';
    }
    return true;
}

struct timespec os_write_time(const struct stat *status) {
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}
