// A process belongs to one group in each hierarchy, and is bound by that group and by all those
// above it. So each answer here is the least that any of them gives.
#include "os/cgroups_linux.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// What the group in FOLDER allows of something.
typedef size_t Allowance(const char *folder, bool is_version_2);

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Puts in LINE the first line that starts with LABEL, and returns the rest of it, or else "".
static const char *find_line(const char *folder, const char *name, const char *label,
                             char line[LINE_MAX]) {
    char path[PATH_MAX];
    FILE *file = snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : 0;
    if (file == NULL) return "";
    bool found = false;
    while (!found && fgets(line, LINE_MAX, file)) found = strncmp(line, label, strlen(label)) == 0;
    (void)fclose(file);
    return found ? line + strlen(label) : "";
}

// No limit is written "max" in version 2, and -1 in version 1.
static size_t parse_amount(const char *text) {
    char *end;
    size_t amount = strtoul(text, &end, 10);
    return end == text ? SIZE_MAX : amount;
}

size_t read_amount(const char *folder, const char *name, const char *label) {
    char line[LINE_MAX];
    return parse_amount(find_line(folder, name, label, line));
}

// A container may see only its own part of the hierarchy at ROOT, while GROUP is the whole path.
static size_t least_above(const char *root, const char *group, bool is_version_2,
                          Allowance *allowance) {
    char folder[PATH_MAX];
    for (;; group = strchrnul(group + 1, '/')) {
        if (snprintf(folder, sizeof folder, "%s%s", root, group) >= PATH_MAX) return SIZE_MAX;
        if (*group == '\0' || access(folder, F_OK) == 0) break;
    }
    size_t amount = allowance(folder, is_version_2);
    for (char *slash; (slash = strrchr(folder + strlen(root), '/')) != NULL;) {
        *slash = '\0';
        amount = least(amount, allowance(folder, is_version_2));
    }
    return amount;
}

static bool is_listed(const char *name, char *list) {
    while (list != NULL)
        if (strcmp(strsep(&list, ","), name) == 0) return true;
    return false;
}

// A line is NUMBER:CONTROLLERS:GROUP, with no controllers in version 2.
static size_t least_allowed(const char *membership, const char *mount, const char *controller,
                            Allowance *allowance) {
    FILE *file = fopen(membership, "re");
    if (file == NULL) return SIZE_MAX;
    char line[PATH_MAX], root[PATH_MAX];
    (void)snprintf(root, sizeof root, "%s/%s", mount, controller);
    size_t amount = SIZE_MAX;
    while (fgets(line, sizeof line, file) != NULL) {
        char *group = line;
        line[strcspn(line, "\n")] = '\0';
        (void)strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (group == NULL) continue;
        if (strcmp(group, "/") == 0) group++;
        if (*controllers == '\0')
            amount = least(amount, least_above(mount, group, true, allowance));
        else if (is_listed(controller, controllers))
            amount = least(amount, least_above(root, group, false, allowance));
    }
    (void)fclose(file);
    return amount;
}

// A quota of processor time in each period, rounded up to whole cores.
static size_t cores_allowed(const char *folder, bool is_version_2) {
    char line[LINE_MAX];
    const char *text = find_line(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", "", line);
    size_t quota = parse_amount(text);
    if (quota == SIZE_MAX) return SIZE_MAX;
    size_t period = is_version_2 ? parse_amount(strchrnul(text, ' '))
                                 : read_amount(folder, "cpu.cfs_period_us", "");
    return quota == 0 || period == 0 ? SIZE_MAX : (quota - 1) / period + 1;
}

static size_t memory_allowed(const char *folder, bool is_version_2) {
    return read_amount(folder, is_version_2 ? "memory.max" : "memory.limit_in_bytes", "");
}

static size_t or_zero(size_t amount) {
    return amount == SIZE_MAX ? 0 : amount;
}

// What a group has used includes its cache of files, which the kernel gives up when it must.
static size_t memory_left(const char *folder, bool is_version_2) {
    size_t limit = memory_allowed(folder, is_version_2);
    if (limit == SIZE_MAX) return limit;
    const char *usage = is_version_2 ? "memory.current" : "memory.usage_in_bytes";
    const char *caches[][2] = {{"total_active_file ", "total_inactive_file "},
                               {"active_file ", "inactive_file "}};
    size_t used = or_zero(read_amount(folder, usage, ""));
    for (size_t i = 0; i < 2; i++)
        used -= least(used, or_zero(read_amount(folder, "memory.stat", caches[is_version_2][i])));
    return limit - least(limit, used);
}

size_t cgroup_cores(const char *membership, const char *mount) {
    return least_allowed(membership, mount, "cpu", cores_allowed);
}

size_t cgroup_total_memory(const char *membership, const char *mount) {
    return least_allowed(membership, mount, "memory", memory_allowed);
}

size_t cgroup_free_memory(const char *membership, const char *mount) {
    return least_allowed(membership, mount, "memory", memory_left);
}
