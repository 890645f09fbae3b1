// The limits that control groups, of version 1 or 2, put on this process.
//
// MEMBERSHIP is a file in the form of /proc/self/cgroup, and MOUNT a folder like /sys/fs/cgroup.
// Each function returns SIZE_MAX if there is no limit.
#ifndef TILELISP_OS_CGROUPS_LINUX_H
#define TILELISP_OS_CGROUPS_LINUX_H

#include <stddef.h>

size_t cgroup_cores(const char *membership, const char *mount);
size_t cgroup_total_memory(const char *membership, const char *mount);
size_t cgroup_free_memory(const char *membership, const char *mount);

// The number after LABEL at the start of a line of the file FOLDER/NAME, or SIZE_MAX.
size_t read_amount(const char *folder, const char *name, const char *label);

#endif
