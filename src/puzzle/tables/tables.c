// Provides pattern tables to searches, and keeps the cache: list, build, verify and clear.
//
// The cache only ever saves time. A table that is missing, outdated or damaged is built again, one
// that cannot be saved stays in memory, and any file may vanish or be replaced at any moment.
#include "puzzle/tables/tables.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/block.h"
#include "os/files.h"
#include "os/machine.h"
#include "puzzle/tables/partition.h"
#include "puzzle/tables/table_file.h"

__attribute__((format(printf, 2, 3))) static PuzzleStatus fail(PuzzleError *error,
                                                               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return PUZZLE_FAILED;
}

static PuzzleStatus fail_in_cache(const Solver *solver, PuzzleError *error, const char *verb,
                                  int number) {
    if (!*solver->cache)
        return fail(error, "there is no folder for the tables: set TILELISP_CACHE or HOME");
    return fail(error, "cannot %s %s: %s", verb, solver->cache, strerror(number));
}

static bool fits_in_memory(const Workshop *shop, size_t bytes) {
    size_t limit = shop->monitor.table_memory_limit;
    return (!limit || bytes <= limit) && bytes <= os_free_memory();
}

static bool is_large(PatternKey key) {
    return __builtin_popcount(key.home) > SMALL_MAX_TILES;
}

static size_t mebibytes(size_t bytes) {
    return (bytes + (1 << 20) - 1) >> 20;
}

// Distinct tables that have to be built.
typedef struct {
    Pattern *patterns[MAX_PARTS];
    int count;
    size_t bytes;  // of them all
    size_t memory; // for the greediest build
} Plan;

static bool plan_has(const Plan *plan, const Pattern *pattern) {
    for (int i = 0; i < plan->count; i++)
        if (plan->patterns[i] == pattern) return true;
    return false;
}

static bool plan_add(Solver *solver, Plan *plan, Pattern *pattern) {
    if (!pattern_prepare(solver, pattern)) return false;
    plan->patterns[plan->count++] = pattern;
    plan->bytes += pattern->bytes;
    size_t memory = pattern_build_memory(pattern);
    if (memory > plan->memory) plan->memory = memory;
    return true;
}

// Gives one of the plan's patterns, or a copy of one, its bits.
static PuzzleStatus build(const Workshop *shop, const Plan *plan, Pattern *pattern, Watch *watch) {
    uint64_t *bits = block_allocate(pattern->bytes);
    if (!bits) return PUZZLE_OUT_OF_MEMORY;
    double share = 100.0 * (double)pattern->bytes / (double)plan->bytes;
    PuzzleStatus status = pattern_build(shop, pattern, bits, watch, share);
    if (status == PUZZLE_OK)
        pattern->bits = bits;
    else
        block_free(bits, pattern->bytes);
    return status;
}

// Tables for searches

static bool load(const Workshop *shop, Pattern *pattern) {
    if (pattern->bits) return true;
    return table_file_state(shop->solver, pattern->key) == TABLE_GOOD &&
           pattern_prepare(shop->solver, pattern) &&
           (!is_large(pattern->key) || fits_in_memory(shop, pattern->bytes)) &&
           table_file_load(shop, pattern);
}

bool partition_load(const Workshop *shop, const Partition *partition) {
    for (int i = 0; i < partition->part_count; i++)
        if (!load(shop, partition->parts[i].pattern)) return false;
    return true;
}

PuzzleStatus partition_provide(const Workshop *shop, const Partition *partition) {
    if (!partition) return PUZZLE_OUT_OF_MEMORY;
    if (partition_loaded(partition)) return PUZZLE_OK;
    Plan plan = {0};
    for (int i = 0; i < partition->part_count; i++) {
        Pattern *pattern = partition->parts[i].pattern;
        if (!plan_has(&plan, pattern) && !load(shop, pattern) &&
            !plan_add(shop->solver, &plan, pattern))
            return PUZZLE_OUT_OF_MEMORY;
    }
    Watch watch = watch_start(&shop->monitor, PROGRESS_BUILD);
    if (watch_poll(&watch)) return PUZZLE_STOPPED;
    if (!plan.count) return PUZZLE_OK;
    if (!fits_in_memory(shop, plan.memory + plan.bytes)) return PUZZLE_OUT_OF_MEMORY;
    if (shop->monitor.on_build) shop->monitor.on_build(shop->monitor.context, plan.bytes);
    for (int i = 0; i < plan.count; i++) {
        PuzzleStatus status = build(shop, &plan, plan.patterns[i], &watch);
        if (status != PUZZLE_OK) return status;
        table_file_save(shop->solver, plan.patterns[i],
                        &watch); // a failure costs the next run time
    }
    return PUZZLE_OK;
}

PuzzleStatus pattern_distance(const Workshop *shop, const Board *board, const Board *goal,
                              const TileGroups *groups, int *distance) {
    const Partition *partition = partition_into(shop->solver, goal, groups);
    PuzzleStatus status = partition_provide(shop, partition);
    if (status != PUZZLE_OK) return status;
    PartitionState state;
    *distance = partition_start(partition, board, goal, &state);
    return PUZZLE_OK;
}

// Filling the cache

static bool plan_partition(Solver *solver, Plan *plan, const Board *goal, TableSize size) {
    const Partition *partition = partition_for(solver, goal, size);
    for (int i = 0; partition && i < partition->part_count; i++) {
        Pattern *pattern = partition->parts[i].pattern;
        if (!plan_has(plan, pattern) && !plan_add(solver, plan, pattern)) return false;
    }
    return partition != NULL;
}

// The largest table serves every goal, and the others add little, so all goals are provided for.
static bool plan_large(Solver *solver, Plan *plan, const Board *shape) {
    if (!partition_exists(shape, TABLES_LARGE)) return true;
    for (int blank = 0; blank < board_cells(shape); blank++) {
        Board goal = *shape;
        board_swap(&goal, board_find(&goal, 0), blank);
        if (!plan_partition(solver, plan, &goal, TABLES_LARGE)) return false;
    }
    return true;
}

// Plans the tables whose files are missing or bad.
static PuzzleStatus plan_missing(const Workshop *shop, Plan *plan, const Board *goal,
                                 Watch *watch) {
    Plan all = {0};
    if (!plan_partition(shop->solver, &all, goal, TABLES_SMALL) ||
        !plan_large(shop->solver, &all, goal))
        return PUZZLE_OUT_OF_MEMORY;
    for (int i = 0; i < all.count; i++) {
        TableState state = table_file_verify(shop, all.patterns[i]->key, watch, 0);
        if (watch_poll(watch)) return PUZZLE_STOPPED;
        if (state != TABLE_GOOD) plan_add(shop->solver, plan, all.patterns[i]);
    }
    return PUZZLE_OK;
}

static PuzzleStatus check_room(const Workshop *shop, const Plan *plan, PuzzleError *error) {
    const Solver *solver = shop->solver;
    int number = table_directory_prepare(solver);
    if (number) return fail_in_cache(solver, error, "write to", number);
    size_t room = table_directory_room(solver);
    if (room < plan->bytes)
        return fail(error, "the tables need %zu MiB on disk, and %s has %zu MiB free",
                    mebibytes(plan->bytes), solver->cache, room >> 20);
    void *trial = fits_in_memory(shop, plan->memory) ? block_allocate(plan->memory) : NULL;
    block_free(trial, plan->memory);
    return trial ? PUZZLE_OK : PUZZLE_OUT_OF_MEMORY;
}

static PuzzleStatus build_and_save(const Workshop *shop, const Plan *plan, Pattern pattern,
                                   Watch *watch, PuzzleError *error) {
    PuzzleStatus status = build(shop, plan, &pattern, watch);
    if (status != PUZZLE_OK) return status;
    int number = table_file_save(shop->solver, &pattern, watch);
    block_free(pattern.bits, pattern.bytes);
    if (number == EINTR) return PUZZLE_STOPPED;
    return number ? fail_in_cache(shop->solver, error, "write to", number) : PUZZLE_OK;
}

PuzzleStatus tables_build(const Workshop *shop, const Board *goal, PuzzleError *error) {
    if (!partition_exists(goal, TABLES_SMALL))
        return fail(error, "pattern tables are for boards of at most %d cells, and %dx%d has %d",
                    PATTERN_MAX_CELLS, goal->rows, goal->columns, board_cells(goal));
    Watch watch = watch_start(&shop->monitor, PROGRESS_BUILD);
    Plan plan = {0};
    PuzzleStatus status = plan_missing(shop, &plan, goal, &watch);
    if (status == PUZZLE_OK && plan.count) status = check_room(shop, &plan, error);
    for (int i = 0; i < plan.count && status == PUZZLE_OK; i++)
        status = build_and_save(shop, &plan, *plan.patterns[i], &watch, error);
    if (status != PUZZLE_OUT_OF_MEMORY) return status;
    return fail(error, "building the tables needs %zu MiB of memory, more than is free or allowed",
                mebibytes(plan.memory));
}

// Looking through the cache

static int is_ours(const struct dirent *entry) {
    PatternKey key;
    bool unfinished = false;
    return table_file_key(entry->d_name, &key, &unfinished);
}

static TableInfo describe(const Solver *solver, int directory, const char *name) {
    PatternKey key;
    bool unfinished = false;
    table_file_key(name, &key, &unfinished);
    TableInfo info = {.rows = key.rows, .columns = key.columns};
    snprintf(info.name, sizeof info.name, "%.*s", (int)sizeof info.name - 1, name);
    info.tiles = __builtin_popcount(key.home);
    info.large = is_large(key);
    struct stat status;
    if (fstatat(directory, name, &status, 0) == 0) info.bytes = (uint64_t)status.st_size;
    info.state = unfinished ? TABLE_DAMAGED : table_file_state(solver, key);
    return info;
}

// Lists the tables and, if asked, the unfinished files. `directory` is the open cache folder.
static PuzzleStatus scan(const Solver *solver, int directory, bool unfinished_too, TableList *list,
                         PuzzleError *error) {
    struct dirent **entries = NULL;
    int count = scandir(solver->cache, &entries, is_ours, alphasort);
    if (count < 0) return fail_in_cache(solver, error, "read", errno);
    list->items = calloc((size_t)count + 1, sizeof *list->items);
    for (int i = 0; i < count; i++) {
        PatternKey key;
        bool unfinished = false;
        table_file_key(entries[i]->d_name, &key, &unfinished);
        if (list->items && (unfinished_too || !unfinished))
            list->items[list->count++] = describe(solver, directory, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return list->items ? PUZZLE_OK : fail_in_cache(solver, error, "read", ENOMEM);
}

static PuzzleStatus list_cache(const Solver *solver, bool remove, TableList *list,
                               PuzzleError *error) {
    *list = (TableList){0};
    int directory = open(solver->cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0)
        return errno == ENOENT ? PUZZLE_OK : fail_in_cache(solver, error, "read", errno);
    PuzzleStatus status = scan(solver, directory, remove, list, error);
    for (size_t i = 0; remove && i < list->count; i++)
        if (unlinkat(directory, list->items[i].name, 0) != 0 && errno != ENOENT) {
            status = fail_in_cache(solver, error, "delete from", errno);
            list->count = i;
        }
    close(directory);
    return status;
}

PuzzleStatus tables_list(const Solver *solver, TableList *list, PuzzleError *error) {
    return list_cache(solver, false, list, error);
}

PuzzleStatus tables_clear(const Solver *solver, TableList *removed, PuzzleError *error) {
    *removed = (TableList){0};
    if (!os_may_change_files()) return fail_in_cache(solver, error, "delete from", errno);
    return list_cache(solver, true, removed, error);
}

PuzzleStatus tables_verify(const Workshop *shop, TableList *list, PuzzleError *error) {
    PuzzleStatus status = tables_list(shop->solver, list, error);
    double total = 1;
    for (size_t i = 0; i < list->count; i++) total += (double)list->items[i].bytes;
    Watch watch = watch_start(&shop->monitor, PROGRESS_VERIFY);
    for (size_t i = 0; i < list->count; i++) {
        TableInfo *info = &list->items[i];
        PatternKey key;
        bool unfinished = false;
        table_file_key(info->name, &key, &unfinished);
        info->state = table_file_verify(shop, key, &watch, 100 * (double)info->bytes / total);
        if (watch_poll(&watch)) return PUZZLE_STOPPED;
    }
    return status;
}
