/* A pattern table as a file in the cache: its name, its header, reading and writing. */
#include "puzzle/tables/table_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/machine.h"
#include "puzzle/tables/partition.h"

enum { CHUNK = 4 << 20, NAME_SIZE = 48, PATH_SIZE = PATH_MAX + 2 * NAME_SIZE };

static const char magic[16] = "tilelisp table\n";
static const char unfinished_suffix[] = ".part-XXXXXX";

const char *tables_directory(void) {
    static char path[PATH_MAX];
    const char *own = getenv("TILELISP_CACHE"), *xdg = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    int length = 0;
    if (own && *own)
        length = snprintf(path, sizeof path, "%s", own);
    else if (xdg && *xdg == '/')
        length = snprintf(path, sizeof path, "%s/tilelisp", xdg);
    else if (home && *home)
        length = snprintf(path, sizeof path, "%s/.cache/tilelisp", home);
    return length > 0 && length < PATH_MAX ? path : "";
}

int table_directory_prepare(void) {
    char path[PATH_MAX + 1];
    snprintf(path, sizeof path, "%s/", tables_directory());
    if (!path[1]) return ENOENT;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(path, F_OK) != 0 && mkdir(path, 0777) != 0 && errno != EEXIST) return errno;
        *slash = '/';
    }
    return access(path, W_OK | X_OK) == 0 ? 0 : errno;
}

static void format_name(PatternKey key, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, "%dx%d-%d-%07x-%d.table", key.rows, key.columns,
             __builtin_popcount(key.home), key.home, key.blank);
}

static void format_path(PatternKey key, const char *suffix, char path[PATH_SIZE]) {
    char name[NAME_SIZE];
    format_name(key, name);
    snprintf(path, PATH_SIZE, "%s/%s%s", tables_directory(), name, suffix);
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

/* Each step is one-to-one, so a change within any one word always changes the result. */
static uint64_t checksum_add(uint64_t sum, const uint64_t *words, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof *words; i++) {
        sum = (sum ^ words[i]) * 0x9e3779b97f4a7c15;
        sum = sum << 29 | sum >> 35;
    }
    return sum;
}

static size_t chunk_at(size_t offset, size_t bytes) {
    return bytes - offset < CHUNK ? bytes - offset : CHUNK;
}

TableState table_header_state(const void *start, size_t length, uint64_t size, PatternKey key) {
    TableHeader header;
    if (length < sizeof header) return TABLE_DAMAGED;
    memcpy(&header, start, sizeof header);
    if (memcmp(header.magic, magic, sizeof magic) != 0) return TABLE_DAMAGED;
    if (header.version != TABLE_FORMAT_VERSION) return TABLE_OUTDATED;
    bool whole = size >= sizeof header && header.bytes == size - sizeof header;
    return whole && memcmp(&header.key, &key, sizeof key) == 0 ? TABLE_GOOD : TABLE_DAMAGED;
}

typedef struct {
    int descriptor; /* open only if the state is good */
    TableState state;
    TableHeader header;
} TableFile;

static TableFile open_table(PatternKey key) {
    char path[PATH_SIZE];
    format_path(key, "", path);
    TableFile file = {.descriptor = -1, .state = TABLE_DAMAGED};
    if (*tables_directory()) file.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file.descriptor < 0) return file;
    struct stat status;
    ssize_t length = read(file.descriptor, &file.header, sizeof file.header);
    if (length > 0 && fstat(file.descriptor, &status) == 0)
        file.state =
            table_header_state(&file.header, (size_t)length, (uint64_t)status.st_size, key);
    if (file.state != TABLE_GOOD) close(file.descriptor);
    return file;
}

static bool checksum_matches(const TableFile *file, Watch *watch, double share) {
    uint64_t *buffer = malloc(CHUNK), sum = 0;
    size_t bytes = file->header.bytes, offset = 0;
    for (; buffer && offset < bytes && !watch_poll(watch); offset += CHUNK) {
        size_t length = chunk_at(offset, bytes);
        if (read(file->descriptor, buffer, length) != (ssize_t)length) break;
        sum = checksum_add(sum, buffer, length);
        watch->progress.percent += share * (double)length / (double)bytes;
    }
    free(buffer);
    return offset >= bytes && sum == file->header.checksum;
}

TableState table_file_check(PatternKey key, Watch *watch, double share) {
    TableFile file = open_table(key);
    if (file.state != TABLE_GOOD) return file.state;
    bool good = !watch || checksum_matches(&file, watch, share);
    close(file.descriptor);
    return good ? TABLE_GOOD : TABLE_DAMAGED;
}

static const uint64_t *read_bits(const TableFile *file) {
    size_t bytes = file->header.bytes;
    uint64_t *bits = block_allocate(bytes);
    if (bits && read(file->descriptor, bits, bytes) == (ssize_t)bytes &&
        checksum_add(0, bits, bytes) == file->header.checksum)
        return bits;
    block_free(bits, bytes);
    return NULL;
}

static const uint64_t *map_bits(const TableFile *file) {
    size_t size = sizeof(TableHeader) + file->header.bytes;
    TableHeader *start = mmap(NULL, size, PROT_READ, MAP_SHARED, file->descriptor, 0);
    if (start == MAP_FAILED) return NULL;
    os_prefer_huge_pages(start, size);
    return (const uint64_t *)(start + 1);
}

bool table_file_load(Pattern *pattern) {
    TableFile file = open_table(pattern->key);
    if (file.state != TABLE_GOOD) return false;
    const PatternSpace *space = pattern->space = pattern_space(pattern->key);
    const uint64_t *bits = NULL;
    if (space && file.header.bytes == pattern_bytes(space))
        bits = space->tiles > SMALL_MAX_TILES ? map_bits(&file) : read_bits(&file);
    close(file.descriptor);
    if (bits) pattern->bits = bits;
    return bits != NULL;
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

/* No load checks a large table's checksum, so it must reach the disk before it gets its name. That
 * is done a chunk at a time, to stay quick to stop. */
static int write_table(int descriptor, const Pattern *pattern, Watch *watch) {
    TableHeader header = {.version = TABLE_FORMAT_VERSION, .key = pattern->key};
    memcpy(header.magic, magic, sizeof magic);
    header.bytes = pattern_bytes(pattern->space);
    int error = lseek(descriptor, sizeof header, SEEK_SET) < 0 ? errno : 0;
    bool large = pattern->space->tiles > SMALL_MAX_TILES;
    for (size_t offset = 0; !error && offset < header.bytes; offset += CHUNK) {
        const uint64_t *words = pattern->bits + offset / sizeof *words;
        size_t length = chunk_at(offset, header.bytes);
        header.checksum = checksum_add(header.checksum, words, length);
        error = watch_poll(watch) ? EINTR : write_all(descriptor, words, length);
        if (!error && large && fdatasync(descriptor) != 0) error = errno;
    }
    if (error) return error;
    return lseek(descriptor, 0, SEEK_SET) < 0 ? errno
                                              : write_all(descriptor, &header, sizeof header);
}

int table_file_save(const Pattern *pattern, Watch *watch) {
    int error = table_directory_prepare();
    if (error) return error;
    char path[PATH_SIZE], unfinished[PATH_SIZE];
    format_path(pattern->key, "", path);
    format_path(pattern->key, unfinished_suffix, unfinished);
    int descriptor = mkostemp(unfinished, O_CLOEXEC);
    if (descriptor < 0) return errno;
    fchmod(descriptor, 0644);
    error = write_table(descriptor, pattern, watch);
    if (close(descriptor) != 0 && !error) error = errno;
    if (!error && rename(unfinished, path) != 0) error = errno;
    if (error) unlink(unfinished);
    return error;
}
