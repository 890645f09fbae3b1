// Fuzzes the names and headers of table files. An input is a name, a line feed, and the contents.
#include "puzzle/tables/table_file.h"

#include "os/block.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Workshop shop = {.threads = 1};

static bool write_file(const char *path, const uint8_t *contents, size_t size) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) return false;
    bool is_whole = fwrite(contents, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

// Loads one of the 3x2 board's tables, and reads from it. Returns whether it loaded.
static bool load_table(CellSet home, int blank) {
    Pattern pattern = {.key = {3, 2, home, blank}};
    if (!pattern_prepare(shop.solver, &pattern) || !table_file_load(&shop, &pattern)) return false;
    pattern_walk_home(&pattern, (Placement){.set = home << 1}, 0);
    block_free((void *)pattern.bits, pattern.bytes);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *end = memchr(data, '\n', size);
    if (end == NULL || memchr(data, '/', (size_t)(end - data)) != NULL) return 0;
    if (shop.solver == NULL) shop.solver = solver_new();
    if (table_directory_prepare(shop.solver) != 0) abort();
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%.*s", shop.solver->cache, (int)(end - data), data);
    if (!write_file(path, end + 1, size - (size_t)(end + 1 - data))) return 0;

    TableList list;
    PuzzleError error;
    if (tables_list(shop.solver, &list, &error) != PUZZLE_OK) abort();
    free(list.items);
    if (tables_verify(&shop, &list, &error) != PUZZLE_OK) abort();
    bool is_good = list.count > 0 && list.items[0].state == TABLE_GOOD;
    free(list.items);
    // A search must never use what verification refuses.
    if ((load_table(0x6, 0) || load_table(0x7, 3)) && !is_good) abort();
    unlink(path);
    return 0;
}
