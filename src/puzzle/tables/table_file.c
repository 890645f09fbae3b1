// A pattern table as a file in the cache: its name, its header, reading and writing.
//
// No file is trusted. A table is read whole into memory of our own, and is used only if that copy
// has the right checksum, so nothing that has happened to the file, or happens to it later, can
// reach a search. The checksum is a sum over chunks, which lets threads share the reading.
#include "puzzle/tables/table_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "os/block.h"
#include "os/files.h"
#include "puzzle/team.h"

enum { CHUNK = HUGE_PAGE, LANES = 4, NAME_SIZE = 48, PATH_SIZE = PATH_MAX + 2 * NAME_SIZE };

static const char magic[16] = "tilelisp table\n";
static const char unfinished_suffix[] = ".part-XXXXXX";

int table_directory_prepare(const Solver *solver) {
    char path[PATH_MAX + 1];
    snprintf(path, sizeof path, "%s/", solver->cache);
    if (!path[1]) return ENOENT;
    return os_make_folders(path, 0777) && access(path, W_OK | X_OK) == 0 ? 0 : errno;
}

uint64_t table_directory_room(const Solver *solver) {
    struct statvfs disk;
    return statvfs(solver->cache, &disk) == 0 ? (uint64_t)disk.f_bavail * disk.f_frsize
                                              : UINT64_MAX;
}

static void format_name(PatternKey key, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, "%dx%d-%d-%07x-%d.table", key.rows, key.columns,
             __builtin_popcount(key.home), key.home, key.blank);
}

static void format_path(const Solver *solver, PatternKey key, const char *suffix,
                        char path[PATH_SIZE]) {
    char name[NAME_SIZE];
    format_name(key, name);
    snprintf(path, PATH_SIZE, "%s/%s%s", solver->cache, name, suffix);
}

bool table_file_key(const char *name, PatternKey *key, bool *unfinished) {
    int tiles = 0;
    if (sscanf(name, "%2dx%2d-%2d-%7x-%2d", &key->rows, &key->columns, &tiles, &key->home,
               &key->blank) != 5)
        return false;
    char expected[NAME_SIZE];
    format_name(*key, expected);
    if (strncmp(name, expected, strlen(expected)) != 0) return false;
    const char *suffix = name + strlen(expected);
    *unfinished = strlen(suffix) == strlen(unfinished_suffix) &&
                  strncmp(suffix, unfinished_suffix, strcspn(unfinished_suffix, "X")) == 0;
    return *unfinished || !*suffix;
}

// One-to-one in each argument, so a change within any one word always changes a checksum.
static uint64_t mix(uint64_t sum, uint64_t word) {
    sum += word * 0xd6e8feb86659fd93;
    return (sum << 29 | sum >> 35) * 0x9e3779b97f4a7c15;
}

// The words are dealt out to lanes, whose multiplications overlap.
static uint64_t chunk_checksum(size_t offset, const uint64_t *words, size_t bytes) {
    uint64_t lanes[LANES] = {0}, sum = offset + 1;
    size_t count = bytes / sizeof *words, i = 0;
    for (; i + LANES <= count; i += LANES)
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) lanes[lane] = mix(lanes[lane], words[i + lane]);
    for (; i < count; i++) sum = mix(sum, words[i]);
    for (size_t lane = 0; lane < LANES; lane++) sum = mix(sum, lanes[lane]);
    return sum;
}

static size_t chunk_at(size_t offset, size_t bytes) {
    return bytes - offset < CHUNK ? bytes - offset : CHUNK;
}

static TableState header_state(const TableHeader *header, uint64_t file_bytes, PatternKey key) {
    if (memcmp(header->magic, magic, sizeof magic) != 0) return TABLE_DAMAGED;
    if (header->version != TABLE_FORMAT_VERSION) return TABLE_OUTDATED;
    bool whole = header->bytes == file_bytes - sizeof *header;
    return whole && memcmp(&header->key, &key, sizeof key) == 0 ? TABLE_GOOD : TABLE_DAMAGED;
}

typedef struct {
    int descriptor; // open only if the state is good
    TableState state;
    TableHeader header;
} TableFile;

static TableFile open_table(const Solver *solver, PatternKey key) {
    char path[PATH_SIZE];
    format_path(solver, key, "", path);
    TableFile file = {.descriptor = -1, .state = TABLE_DAMAGED};
    if (*solver->cache) file.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file.descriptor < 0) return file;
    struct stat status;
    if (read(file.descriptor, &file.header, sizeof file.header) == sizeof file.header &&
        fstat(file.descriptor, &status) == 0)
        file.state = header_state(&file.header, (uint64_t)status.st_size, key);
    if (file.state != TABLE_GOOD) close(file.descriptor);
    return file;
}

TableState table_file_state(const Solver *solver, PatternKey key) {
    TableFile file = open_table(solver, key);
    if (file.state == TABLE_GOOD) close(file.descriptor);
    return file.state;
}

typedef struct {
    const TableFile *file;
    uint64_t *bits; // null if only the checksum is wanted
    Team team;
    atomic_size_t next_offset, bytes_read;
    _Atomic uint64_t checksum;
    double first_percent, share;
} Reading;

static void read_chunks(void *job, int worker) {
    Reading *reading = job;
    size_t bytes = reading->file->header.bytes;
    uint64_t *scratch = reading->bits ? NULL : malloc(CHUNK);
    while ((reading->bits || scratch) && !team_poll(&reading->team, worker)) {
        size_t offset = atomic_fetch_add(&reading->next_offset, CHUNK);
        if (offset >= bytes) break;
        uint64_t *words = scratch ? scratch : reading->bits + offset / sizeof *words;
        size_t length = chunk_at(offset, bytes);
        off_t position = (off_t)(sizeof(TableHeader) + offset);
        if (pread(reading->file->descriptor, words, length, position) != (ssize_t)length) break;
        reading->checksum += chunk_checksum(offset, words, length);
        double done = (double)(atomic_fetch_add(&reading->bytes_read, length) + length);
        if (worker == 0)
            reading->team.watch->progress.percent =
                reading->first_percent + reading->share * done / (double)bytes;
    }
    free(scratch);
}

// Reads the entries of a good file, into `bits` unless that is null. Says whether they are sound.
static bool read_table(const Workshop *shop, const TableFile *file, uint64_t *bits, Watch *watch,
                       double share) {
    Reading reading = {file, bits, .team.watch = watch, .first_percent = watch->progress.percent,
                       .share = share};
    size_t shares = file->header.bytes / CHUNK / 2 + 1;
    team_run(&reading.team, team_size(shop->threads, shares), read_chunks, &reading);
    team_end(&reading.team);
    return reading.bytes_read == file->header.bytes && reading.checksum == file->header.checksum;
}

TableState table_file_verify(const Workshop *shop, PatternKey key, Watch *watch, double share) {
    TableFile file = open_table(shop->solver, key);
    if (file.state != TABLE_GOOD) return file.state;
    bool good = read_table(shop, &file, NULL, watch, share);
    close(file.descriptor);
    return good ? TABLE_GOOD : TABLE_DAMAGED;
}

bool table_file_load(const Workshop *shop, Pattern *pattern) {
    TableFile file = open_table(shop->solver, pattern->key);
    if (file.state != TABLE_GOOD) return false;
    uint64_t *bits = file.header.bytes == pattern->bytes ? block_allocate(pattern->bytes) : NULL;
    Watch watch = watch_start(&shop->monitor, PROGRESS_VERIFY);
    if (bits && read_table(shop, &file, bits, &watch, 100))
        pattern->bits = bits;
    else
        block_free(bits, pattern->bytes);
    close(file.descriptor);
    return pattern->bits != NULL;
}

static int write_all(int descriptor, const void *data, size_t length) {
    for (const char *next = data; length > 0;) {
        ssize_t written = write(descriptor, next, length);
        if (written < 0) return errno;
        next += written;
        length -= (size_t)written;
    }
    return 0;
}

static int write_table(int descriptor, const Pattern *pattern, Watch *watch) {
    TableHeader header = {.version = TABLE_FORMAT_VERSION, .key = pattern->key};
    memcpy(header.magic, magic, sizeof magic);
    header.bytes = pattern->bytes;
    int error = lseek(descriptor, sizeof header, SEEK_SET) < 0 ? errno : 0;
    for (size_t offset = 0; !error && offset < header.bytes; offset += CHUNK) {
        const uint64_t *words = pattern->bits + offset / sizeof *words;
        size_t length = chunk_at(offset, header.bytes);
        header.checksum += chunk_checksum(offset, words, length);
        error = watch_poll(watch) ? EINTR : write_all(descriptor, words, length);
    }
    if (error) return error;
    return lseek(descriptor, 0, SEEK_SET) < 0 ? errno
                                              : write_all(descriptor, &header, sizeof header);
}

int table_file_save(const Solver *solver, const Pattern *pattern, Watch *watch) {
    int error = table_directory_prepare(solver);
    if (error) return error;
    if (table_directory_room(solver) < pattern->bytes) return ENOSPC;
    char path[PATH_SIZE], unfinished[PATH_SIZE];
    format_path(solver, pattern->key, "", path);
    format_path(solver, pattern->key, unfinished_suffix, unfinished);
    int descriptor = mkostemp(unfinished, O_CLOEXEC);
    if (descriptor < 0) return errno;
    fchmod(descriptor, 0644);
    error = write_table(descriptor, pattern, watch);
    if (close(descriptor) != 0 && !error) error = errno;
    if (!error && rename(unfinished, path) != 0) error = errno;
    if (error) unlink(unfinished);
    return error;
}
