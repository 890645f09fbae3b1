/* Provides pattern tables to searches, and keeps the cache: list, build, verify and clear. */
#include "puzzle/tables/tables.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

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

static PuzzleStatus fail_in_cache(PuzzleError *error, const char *verb, int number) {
    if (!*tables_directory())
        return fail(error, "there is no folder for the tables: set TILELISP_CACHE or HOME");
    return fail(error, "cannot %s %s: %s", verb, tables_directory(), strerror(number));
}

static bool fits_in_memory(size_t bytes, const Monitor *monitor) {
    size_t limit = monitor ? monitor->build_memory_limit : 0;
    return (!limit || bytes <= limit) && bytes <= os_free_memory();
}

static size_t mebibytes(size_t bytes) {
    return (bytes + (1 << 20) - 1) >> 20;
}

enum { MAX_PLANNED = 2 * MAX_VIEWS * MAX_PARTS };

/* The tables that one request has to build. */
typedef struct {
    Pattern *patterns[MAX_PLANNED];
    int count;
    const Pattern *checked[MAX_PLANNED];
    int checked_count;
    size_t bytes;  /* of them all */
    size_t memory; /* for the greediest build */
} Plan;

static bool plan_add(Plan *plan, Pattern *pattern) {

    pattern->space = pattern_space(pattern->key);
    if (!pattern->space) return false;
    plan->patterns[plan->count++] = pattern;
    plan->bytes += pattern_bytes(pattern->space);
    size_t memory = pattern_build_memory(pattern->space);
    if (memory > plan->memory) plan->memory = memory;
    return true;
}

/* Builds the plan's i-th table into a new block, which is null unless all went well. */
static PuzzleStatus plan_build(const Plan *plan, int i, int threads, Watch *watch,
                               uint64_t **bits) {
    size_t bytes = pattern_bytes(plan->patterns[i]->space);
    *bits = block_allocate(bytes);
    if (!*bits) return PUZZLE_OUT_OF_MEMORY;
    double share = 100.0 * (double)bytes / (double)plan->bytes;
    PuzzleStatus status = pattern_build(plan->patterns[i], *bits, team_size(threads), watch, share);
    if (status == PUZZLE_OK) return status;
    block_free(*bits, bytes);
    *bits = NULL;
    return status;
}

bool partition_load(const Partition *partition) {
    for (int i = 0; i < partition->pattern_count; i++)
        if (!partition->patterns[i]->bits && !table_file_load(partition->patterns[i])) return false;
    return true;
}

PuzzleStatus partition_provide(const Partition *partition, int threads, const Monitor *monitor) {
    if (!partition) return PUZZLE_OUT_OF_MEMORY;
    if (partition_loaded(partition)) return PUZZLE_OK;
    Plan plan = {0};
    for (int i = 0; i < partition->pattern_count; i++) {
        Pattern *pattern = partition->patterns[i];
        if (!pattern->bits && !table_file_load(pattern) && !plan_add(&plan, pattern))
            return PUZZLE_OUT_OF_MEMORY;
    }
    if (plan.count && !fits_in_memory(plan.memory + plan.bytes, monitor))
        return PUZZLE_OUT_OF_MEMORY;
    Watch watch = watch_start(monitor, PROGRESS_BUILD);
    for (int i = 0; i < plan.count; i++) {
        uint64_t *bits = NULL;
        PuzzleStatus status = plan_build(&plan, i, threads, &watch, &bits);
        if (status != PUZZLE_OK) return status;
        plan.patterns[i]->bits = bits;
        table_file_save(plan.patterns[i], &watch); /* a failure only costs the next run time */
    }
    return PUZZLE_OK;
}

PuzzleStatus pattern_distance(const Board *board, const Board *goal, const Monitor *monitor,
                              int *distance) {
    const Partition *partition = partition_for(goal, TABLES_SMALL);
    PuzzleStatus status = partition_provide(partition, 0, monitor);
    if (status != PUZZLE_OK) return status;
    PartitionState state;
    *distance = partition_start(partition, board, goal, &state);
    return PUZZLE_OK;
}

static bool first_check(Plan *plan, const Pattern *pattern) {
    for (int i = 0; i < plan->checked_count; i++)
        if (plan->checked[i] == pattern) return false;
    plan->checked[plan->checked_count++] = pattern;
    return true;
}

/* Plans the tables of one size whose files are missing or bad. */
static PuzzleStatus plan_missing(Plan *plan, const Board *goal, TableSize size, Watch *watch) {

    const Partition *partition = partition_for(goal, size);
    if (!partition) return PUZZLE_OUT_OF_MEMORY;
    for (int i = 0; i < partition->pattern_count; i++) {
        if (!first_check(plan, partition->patterns[i])) continue;
        TableState state = table_file_check(partition->patterns[i]->key, watch, 0);
        if (watch_poll(watch)) return PUZZLE_STOPPED;
        if (state != TABLE_GOOD && !plan_add(plan, partition->patterns[i]))
            return PUZZLE_OUT_OF_MEMORY;
    }
    return PUZZLE_OK;
}

/* The largest table serves every goal, and the others add little, so all goals are provided for. */
static PuzzleStatus plan_large(Plan *plan, const Board *shape, Watch *watch) {
    if (!partition_exists(shape, TABLES_LARGE)) return PUZZLE_OK;
    PuzzleStatus status = PUZZLE_OK;
    for (int blank = 0; blank < board_cells(shape) && status == PUZZLE_OK; blank++) {
        Board goal = *shape;
        board_swap(&goal, board_find(&goal, 0), blank);
        status = plan_missing(plan, &goal, TABLES_LARGE, watch);
    }
    return status;
}

static PuzzleStatus check_room(const Plan *plan, const Monitor *monitor, PuzzleError *error) {
    int number = table_directory_prepare();
    if (number) return fail_in_cache(error, "write to", number);
    struct statvfs disk;
    if (statvfs(tables_directory(), &disk) == 0 && disk.f_bavail * disk.f_frsize < plan->bytes)
        return fail(error, "the tables need %zu MiB on disk, and %s has %zu MiB free",
                    mebibytes(plan->bytes), tables_directory(),
                    (size_t)(disk.f_bavail * disk.f_frsize >> 20));
    void *trial = fits_in_memory(plan->memory, monitor) ? block_allocate(plan->memory) : NULL;
    block_free(trial, plan->memory);
    return trial ? PUZZLE_OK : PUZZLE_OUT_OF_MEMORY;
}

static PuzzleStatus build_and_save(const Plan *plan, int i, int threads, Watch *watch,
                                   PuzzleError *error) {
    uint64_t *bits = NULL;
    PuzzleStatus status = plan_build(plan, i, threads, watch, &bits);
    if (status != PUZZLE_OK) return status;
    Pattern *pattern = plan->patterns[i], built = {pattern->key, pattern->space, bits};
    int number = table_file_save(&built, watch);
    block_free(bits, pattern_bytes(built.space));
    if (number) return number == EINTR ? PUZZLE_STOPPED : fail_in_cache(error, "write to", number);
    if (pattern->bits && built.space->tiles > SMALL_MAX_TILES)
        table_file_load(pattern); /* in place of the bad file that is mapped */
    return PUZZLE_OK;
}

PuzzleStatus tables_build(const Board *goal, int threads, const Monitor *monitor,
                          PuzzleError *error) {
    if (!partition_exists(goal, TABLES_SMALL))
        return fail(error, "pattern tables are for boards of at most %d cells, and %dx%d has %d",
                    PATTERN_MAX_CELLS, goal->rows, goal->columns, board_cells(goal));
    Watch watch = watch_start(monitor, PROGRESS_BUILD);
    Plan plan = {0};
    PuzzleStatus status = plan_missing(&plan, goal, TABLES_SMALL, &watch);
    if (status == PUZZLE_OK) status = plan_large(&plan, goal, &watch);
    if (status == PUZZLE_OK && plan.count) status = check_room(&plan, monitor, error);
    for (int i = 0; i < plan.count && status == PUZZLE_OK; i++)
        status = build_and_save(&plan, i, threads, &watch, error);
    if (status != PUZZLE_OUT_OF_MEMORY) return status;
    return fail(error, "building the tables needs %zu MiB of memory, more than is free or allowed",
                mebibytes(plan.memory));
}

static int is_ours(const struct dirent *entry) {
    PatternKey key;
    bool unfinished = false;
    return table_file_key(entry->d_name, &key, &unfinished);
}

static TableInfo describe(int directory, const char *name) {
    PatternKey key;
    bool unfinished = false;
    table_file_key(name, &key, &unfinished);
    TableInfo info = {.rows = key.rows, .columns = key.columns};
    snprintf(info.name, sizeof info.name, "%.*s", (int)sizeof info.name - 1, name);
    info.tiles = __builtin_popcount(key.home);
    info.large = info.tiles > SMALL_MAX_TILES;
    struct stat status;
    if (fstatat(directory, name, &status, 0) == 0) info.bytes = (uint64_t)status.st_size;
    info.state = unfinished ? TABLE_DAMAGED : table_file_check(key, NULL, 0);
    return info;
}

/* Lists the tables and, if asked, the unfinished files. `directory` is the open cache folder. */
static PuzzleStatus scan(int directory, bool unfinished_too, TableList *list, PuzzleError *error) {
    struct dirent **entries = NULL;
    int count = scandirat(directory, ".", &entries, is_ours, versionsort);
    if (count < 0) return fail_in_cache(error, "read", errno);
    list->items = calloc((size_t)count + 1, sizeof *list->items);
    for (int i = 0; i < count; i++) {
        PatternKey key;
        bool unfinished = false;
        table_file_key(entries[i]->d_name, &key, &unfinished);
        if (list->items && (unfinished_too || !unfinished))
            list->items[list->count++] = describe(directory, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return list->items ? PUZZLE_OK : fail_in_cache(error, "read", ENOMEM);
}

static PuzzleStatus list_cache(bool remove, TableList *list, PuzzleError *error) {
    *list = (TableList){0};
    int directory = open(tables_directory(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0) return errno == ENOENT ? PUZZLE_OK : fail_in_cache(error, "read", errno);
    PuzzleStatus status = scan(directory, remove, list, error);
    for (size_t i = 0; remove && i < list->count; i++)
        if (unlinkat(directory, list->items[i].name, 0) != 0 && errno != ENOENT) {
            status = fail_in_cache(error, "delete from", errno);
            list->count = i;
        }
    close(directory);
    return status;
}

PuzzleStatus tables_list(TableList *list, PuzzleError *error) {
    return list_cache(false, list, error);
}

PuzzleStatus tables_clear(TableList *removed, PuzzleError *error) {
    return list_cache(true, removed, error);
}

PuzzleStatus tables_verify(TableList *list, const Monitor *monitor, PuzzleError *error) {
    PuzzleStatus status = tables_list(list, error);
    double total = 1;
    for (size_t i = 0; i < list->count; i++) total += (double)list->items[i].bytes;
    Watch watch = watch_start(monitor, PROGRESS_VERIFY);
    for (size_t i = 0; i < list->count; i++) {
        TableInfo *info = &list->items[i];
        PatternKey key;
        bool unfinished = false;
        table_file_key(info->name, &key, &unfinished);
        info->state = table_file_check(key, &watch, 100 * (double)info->bytes / total);
        if (watch_poll(&watch)) return PUZZLE_STOPPED;
    }
    return status;
}
