// The cache of tables: faults cost time, never an answer. Each use of it here is a child process
// with a new solver, since some are killed or given limits.
#include "puzzle_support.h"

#include "os/process.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "puzzle/tables/table_file.h"

enum { SMALL_4X4_TABLES = 3, NOBODY = 65534 };

static pid_t start_child(bool (*work)(void)) {
    pid_t child = fork();
    if (child != 0) return child;
    solver = solver_new();
    _exit(work() ? 0 : 1);
}

static int wait_for(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

static void assert_in_child(bool (*work)(void)) {
    assert_int_equal(wait_for(start_child(work)), 0);
}

// Solves a hard board, and says whether the answer is right and came from tables of this size.
static bool solve_with(TableSize size) {
    SearchOptions options = to_blank_first(korf_1, HEURISTIC_BEST);
    Search *search = search_new(solver, &options);
    bool right = search_run(search) == PUZZLE_OK && search->result.length == sizeof korf_1_answer &&
                 memcmp(search->result.tiles, korf_1_answer, sizeof korf_1_answer) == 0 &&
                 search->estimator.partition == partition_for(solver, &options.goal, size);
    search_free(search);
    return right;
}

static bool solve(void) {
    return solve_with(TABLES_SMALL);
}

static PuzzleError last_error;

static PuzzleStatus build(int rows, int columns) {
    Board goal;
    board_goal(&goal, rows, columns, GOAL_BLANK_FIRST);
    return tables_build(SHOP, &goal, &last_error);
}

static size_t count_tables(TableState wanted) {
    TableList list;
    assert_int_equal(tables_verify(SHOP, &list, &last_error), PUZZLE_OK);
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) count += list.items[i].state == wanted;
    free(list.items);
    return count;
}

static size_t clear(void) {
    TableList removed;
    assert_int_equal(tables_clear(solver, &removed, &last_error), PUZZLE_OK);
    free(removed.items);
    return removed.count;
}

static const char *path_of(const char *name) {
    static char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", solver->cache, name);
    return path;
}

// The path of the table that comes last in the list, which is the largest.
static const char *largest_table(void) {
    TableList list;
    assert_int_equal(tables_list(solver, &list, &last_error), PUZZLE_OK);
    const char *path = path_of(list.items[list.count - 1].name);
    free(list.items);
    return path;
}

static void overwrite(const char *path, off_t offset, int byte, size_t length) {
    FILE *file = fopen(path, "r+b");
    fseeko(file, offset, SEEK_SET);
    while (length--) putc_unlocked(byte, file);
    assert_int_equal(fclose(file), 0);
}

static bool solve_an_easy_board(void) {
    SearchOptions options = to_blank_first(korf_12, HEURISTIC_BEST);
    Search *search = search_new(solver, &options);
    bool solved = search_run(search) == PUZZLE_OK;
    search_free(search);
    return solved;
}

static bool solve_many_easy_boards(void) {
    for (int i = 0; i < 200; i++)
        if (!solve_an_easy_board()) return false;
    return true;
}

static bool solve_by_astar(void) {
    SearchOptions options = to_blank_first(korf_1, HEURISTIC_BEST);
    options.algorithm = ALGORITHM_ASTAR;
    options.ties = TIES_DEEPEST;
    Search *search = search_new(solver, &options);
    bool right = search_run(search) == PUZZLE_OK && search->result.length == 57;
    search_free(search);
    return right;
}

static void only_long_work_builds_tables(void **state) {
    (void)state;
    assert_in_child(solve_an_easy_board);
    assert_int_equal(clear(), 0);
    assert_in_child(solve_many_easy_boards);
    assert_int_equal(clear(), SMALL_4X4_TABLES);
    assert_in_child(solve_by_astar);
    assert_int_equal(clear(), SMALL_4X4_TABLES);
    assert_in_child(solve);
    struct stat before, after;
    assert_int_equal(stat(largest_table(), &before), 0);
    assert_in_child(solve);
    assert_int_equal(stat(largest_table(), &after), 0);
    assert_int_equal(before.st_ino, after.st_ino);
}

static void assert_rebuilt(TableState state) {
    assert_int_equal(count_tables(state), 1);
    assert_in_child(solve);
    assert_int_equal(count_tables(TABLE_GOOD), SMALL_4X4_TABLES);
}

static void bad_files_are_rebuilt(void **state) {
    (void)state;
    assert_in_child(solve);
    static const off_t lengths[] = {0, 20, sizeof(TableHeader), 1000000, 9000000};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        assert_int_equal(truncate(largest_table(), lengths[i]), 0);
        assert_rebuilt(TABLE_DAMAGED);
    }
    overwrite(largest_table(), offsetof(TableHeader, version), TABLE_FORMAT_VERSION + 1, 1);
    assert_rebuilt(TABLE_OUTDATED);
    overwrite(largest_table(), offsetof(TableHeader, key), 9, 1);
    assert_rebuilt(TABLE_DAMAGED);
    overwrite(largest_table(), 500000, 0x5a, 1);
    assert_rebuilt(TABLE_DAMAGED);
}

static void two_builders_share_a_cache(void **state) {
    (void)state;
    pid_t first = start_child(solve), second = start_child(solve);
    assert_int_equal(wait_for(first), 0);
    assert_int_equal(wait_for(second), 0);
    assert_int_equal(count_tables(TABLE_GOOD), SMALL_4X4_TABLES);
    assert_int_equal(clear(), SMALL_4X4_TABLES);
}

static void die(void *context, const Progress *progress) {
    (void)context, (void)progress;
    raise(SIGKILL);
}

// The first report comes once the file has been opened.
static bool die_while_writing(void) {
    Board goal = to_blank_first(korf_1, HEURISTIC_BEST).goal;
    const Partition *partition = partition_for(solver, &goal, TABLES_SMALL);
    partition_provide(SHOP, partition);
    unlink(largest_table());
    Watch watch = watch_start(&(Monitor){.progress = die}, PROGRESS_BUILD);
    watch.next_report = 0;
    for (int i = 0; i < partition->part_count; i++)
        table_file_save(solver, partition->parts[i].pattern, &watch);
    return true;
}

static bool die_while_building(void) {
    Board goal = to_blank_first(korf_1, HEURISTIC_BEST).goal;
    return tables_build(workshop(1, (Monitor){.progress = die}), &goal, &last_error) == PUZZLE_OK;
}

static void a_killed_builder_leaves_nothing_that_is_read(void **state) {
    (void)state;
    assert_int_equal(wait_for(start_child(die_while_writing)), SIGKILL);
    assert_int_equal(count_tables(TABLE_DAMAGED), 0);
    assert_in_child(solve);
    assert_int_equal(clear(), SMALL_4X4_TABLES + 1);
    assert_int_equal(wait_for(start_child(die_while_building)), SIGKILL);
    assert_int_equal(count_tables(TABLE_DAMAGED), 0);
}

static bool build_fails_with(const char *text) {
    return build(4, 4) == PUZZLE_FAILED && strstr(last_error.text, text);
}

// A limit on the size of files makes a write fail half way, as a full disk does.
static bool work_on_a_full_disk(void) {
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, 10000});
    return solve() && build_fails_with("cannot write to");
}

// Root may write anywhere, and so becomes another user.
static bool work_in_a_read_only_cache(void) {
    if (geteuid() == 0 && setuid(NOBODY) != 0) return false;
    return solve() && build_fails_with("Permission denied");
}

static bool work_without_a_cache(void) {
    os_forget_environment();
    solver = solver_new();
    return solve() && build_fails_with("set TILELISP_CACHE");
}

static void an_unusable_cache_costs_only_time(void **state) {
    assert_in_child(work_on_a_full_disk);
    assert_int_equal(chmod(*state, 0555), 0);
    assert_in_child(work_in_a_read_only_cache);
    assert_int_equal(chmod(*state, 0700), 0);
    assert_in_child(work_without_a_cache);
    assert_int_equal(clear(), 0);
}

// Allows the address space in use, and a little. That takes Linux, and no emulator.
static bool limit_address_space(void) {
    char text[64] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(text, sizeof text, file) || fclose(file) != 0) return false;
    rlim_t bytes = strtoul(text, NULL, 10) * (rlim_t)getpagesize() + (200 << 20);
    struct rlimit limit = {bytes, bytes};
    return setrlimit(RLIMIT_AS, &limit) == 0 && getrlimit(RLIMIT_AS, &limit) == 0 &&
           limit.rlim_cur == bytes;
}

static bool build_without_memory(void) {
    if (limit_address_space()) return build_fails_with("MiB of memory");
    (void)fputs("SKIPPED in puzzle_cache: a build without memory, as no limit can be set here\n",
                stderr);
    return true;
}

static bool work_under_a_memory_limit(void) {
    SearchOptions options = to_blank_first(korf_1, HEURISTIC_BEST);
    options.monitor.table_memory_limit = 1 << 20;
    Search *search = search_new(solver, &options);
    bool right = search_run(search) == PUZZLE_OK && search->result.length == 57 &&
                 !search->estimator.partition;
    search_free(search);
    return right &&
           tables_build(workshop(0, options.monitor), &options.goal, &last_error) ==
               PUZZLE_FAILED &&
           strstr(last_error.text, "MiB of memory");
}

static void a_build_that_cannot_fit_says_so_first(void **state) {
    (void)state;
    assert_in_child(build_without_memory);
    assert_in_child(work_under_a_memory_limit);
    assert_int_equal(build(6, 6), PUZZLE_FAILED);
    assert_non_null(strstr(last_error.text, "at most 25 cells"));
    assert_int_equal(clear(), 0);
}

static void clear_spares_other_files(void **state) {
    (void)state;
    static const char *const names[] = {"notes.txt", "4x4.table", "3x3-2-0000003-2.table.bak"};
    for (size_t i = 0; i < COUNT(names); i++) close(creat(path_of(names[i]), 0600));
    assert_int_equal(build(3, 3), PUZZLE_OK);
    assert_int_equal(clear(), 2);
    for (size_t i = 0; i < COUNT(names); i++) assert_int_equal(access(path_of(names[i]), F_OK), 0);
}

static bool solve_with_large_tables(void) {
    return solve_with(TABLES_LARGE);
}

static bool solve_for_other_goals(void) {
    for (int blank = 0; blank < 16; blank++) {
        SearchOptions options = {.goal = random_goal(4, 4, blank)};
        options.start = scrambled(options.goal, 60);
        if (!partition_load(SHOP, partition_for(solver, &options.goal, TABLES_LARGE))) return false;
        Search *expected = search_new(solver, &options);
        options.heuristic = HEURISTIC_BEST;
        Search *best = search_new(solver, &options);
        if (search_run(expected) != PUZZLE_OK || search_run(best) != PUZZLE_OK ||
            best->estimator.partition != partition_for(solver, &options.goal, TABLES_LARGE) ||
            best->result.length != expected->result.length ||
            memcmp(best->result.tiles, expected->result.tiles, (size_t)best->result.length) != 0)
            return false;
        search_free(best);
        search_free(expected);
    }
    return true;
}

// A table that has been loaded is the solver's own copy.
static bool solve_while_the_file_goes(void) {
    return solve_with_large_tables() && truncate(largest_table(), 0) == 0 &&
           solve_with_large_tables();
}

static void large_tables_are_used_until_damaged(void **state) {
    (void)state;
    assert_int_equal(build(4, 4), PUZZLE_OK);
    assert_int_equal(count_tables(TABLE_GOOD), SMALL_4X4_TABLES + 5);
    assert_in_child(solve_with_large_tables);
    assert_in_child(solve_for_other_goals);
    overwrite(largest_table(), 50000000, 0x5a, 1);
    assert_int_equal(count_tables(TABLE_DAMAGED), 1);
    assert_in_child(solve);
    assert_in_child(solve_by_astar);
    assert_int_equal(build(4, 4), PUZZLE_OK);
    assert_in_child(solve_while_the_file_goes);
    assert_in_child(solve);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, make_cache, remove_cache)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_long_work_builds_tables),      TEST(bad_files_are_rebuilt),
        TEST(two_builders_share_a_cache),        TEST(a_killed_builder_leaves_nothing_that_is_read),
        TEST(an_unusable_cache_costs_only_time), TEST(a_build_that_cannot_fit_says_so_first),
        TEST(clear_spares_other_files),          TEST(large_tables_are_used_until_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
