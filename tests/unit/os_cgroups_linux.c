// The limits of control groups, read from made-up hierarchies in a temporary folder. The files are
// as the kernel's documents for versions 1 and 2 describe them.
#include "os/cgroups_linux.h"

#include <ftw.h>
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

#define MEMBERSHIP "membership"
#define MOUNT "mount"

static char folder[PATH_MAX];

static int enter_new_folder(void **state) {
    (void)state;
    (void)snprintf(folder, sizeof folder, "/tmp/tilelisp-cgroups-XXXXXX");
    return mkdtemp(folder) == NULL ? -1 : chdir(folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int remove_folder(void **state) {
    (void)state;
    enum { OPEN_FOLDERS = 8 };
    return nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

// Writes TEXT to the file PATH, and makes the folders that it is in.
static void put(const char *path, const char *text) {
    char parent[PATH_MAX];
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        (void)snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        (void)mkdir(parent, S_IRWXU);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void assert_limits(size_t cores, size_t total_memory, size_t free_memory) {
    assert_int_equal(cgroup_cores(MEMBERSHIP, MOUNT), cores);
    assert_int_equal(cgroup_total_memory(MEMBERSHIP, MOUNT), total_memory);
    assert_int_equal(cgroup_free_memory(MEMBERSHIP, MOUNT), free_memory);
}

static void nothing_is_limited_without_groups(void **state) {
    (void)state;
    assert_limits(SIZE_MAX, SIZE_MAX, SIZE_MAX);
    put(MEMBERSHIP, "nonsense\n\n0::/\n");
    assert_limits(SIZE_MAX, SIZE_MAX, SIZE_MAX);
    put(MOUNT "/cpu.max", "max 100000\n");
    put(MOUNT "/memory.max", "max\n");
    assert_limits(SIZE_MAX, SIZE_MAX, SIZE_MAX);
}

static void version_2_rounds_cores_up_and_counts_the_cache_as_free(void **state) {
    (void)state;
    put(MEMBERSHIP, "0::/course\n");
    put(MOUNT "/course/cpu.max", "150000 100000\n");
    put(MOUNT "/course/memory.max", "1000\n");
    put(MOUNT "/course/memory.current", "700\n");
    put(MOUNT "/course/memory.stat", "anon 400\ninactive_file 200\nactive_file 100\n");
    assert_limits(2, 1000, 600);
    put(MOUNT "/course/cpu.max", "300000 100000\n");
    put(MOUNT "/course/memory.current", "5000\n");
    assert_limits(3, 1000, 0);
}

static void version_1_has_a_hierarchy_for_each_controller(void **state) {
    (void)state;
    put(MEMBERSHIP, "5:cpuset:/other\n4:cpuacct,cpu:/course\n3:memory:/course\n");
    put(MOUNT "/cpu/other/cpu.cfs_quota_us", "1\n");
    put(MOUNT "/cpu/other/cpu.cfs_period_us", "1\n");
    put(MOUNT "/cpu/course/cpu.cfs_quota_us", "200000\n");
    put(MOUNT "/cpu/course/cpu.cfs_period_us", "50000\n");
    put(MOUNT "/memory/course/memory.limit_in_bytes", "1000\n");
    put(MOUNT "/memory/course/memory.usage_in_bytes", "700\n");
    put(MOUNT "/memory/course/memory.stat",
        "active_file 1\ntotal_inactive_file 30\ntotal_active_file 20\n");
    assert_limits(4, 1000, 350);
    put(MOUNT "/cpu/course/cpu.cfs_quota_us", "-1\n");
    assert_limits(SIZE_MAX, 1000, 350);
}

static void the_least_of_a_group_and_those_above_it_counts(void **state) {
    (void)state;
    put(MEMBERSHIP, "0::/course/student\n");
    put(MOUNT "/cpu.max", "800000 100000\n");
    put(MOUNT "/course/cpu.max", "100000 100000\n");
    put(MOUNT "/course/student/cpu.max", "400000 100000\n");
    put(MOUNT "/course/memory.max", "9000\n");
    put(MOUNT "/course/memory.current", "8900\n");
    put(MOUNT "/course/student/memory.max", "1000\n");
    assert_limits(1, 1000, 100);
}

static void a_container_sees_its_own_group_at_the_top(void **state) {
    (void)state;
    put(MEMBERSHIP, "0::/docker/0123abcd\n");
    put(MOUNT "/cpu.max", "50000 100000\n");
    put(MOUNT "/memory.max", "4096\n");
    assert_limits(1, 4096, 4096);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(nothing_is_limited_without_groups),
        IN_FOLDER(version_2_rounds_cores_up_and_counts_the_cache_as_free),
        IN_FOLDER(version_1_has_a_hierarchy_for_each_controller),
        IN_FOLDER(the_least_of_a_group_and_those_above_it_counts),
        IN_FOLDER(a_container_sees_its_own_group_at_the_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
