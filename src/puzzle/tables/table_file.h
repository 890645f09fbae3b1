// A pattern table as a file in the cache. docs/solver.md gives the format.
#ifndef TILELISP_PUZZLE_TABLES_TABLE_FILE_H
#define TILELISP_PUZZLE_TABLES_TABLE_FILE_H

#include "puzzle/tables/pattern.h"

enum { TABLE_FORMAT_VERSION = 2 };

// The table's bits follow at once.
typedef struct {
    char magic[16];
    uint64_t version; // these two members keep their places in every version
    PatternKey key;
    uint64_t bytes; // of the bits
    uint64_t checksum;
    uint64_t unused;
} TableHeader;

// Reads the key from a table's file name. Sets *unfinished for what a killed writer left.
bool table_file_key(const char *name, PatternKey *key, bool *unfinished);

// Judges a file by its header and size.
TableState table_file_state(const Solver *solver, PatternKey key);

// The same, and by its checksum. The watch's percentage rises by `share`. The verdict means nothing
// if the watch says to stop.
TableState table_file_verify(const Workshop *shop, PatternKey key, Watch *watch, double share);

// Sets a pattern's bits, if the cache has a good file for it and there is memory. It has a space.
bool table_file_load(const Workshop *shop, Pattern *pattern);

// Puts a table in the cache, all at once or not at all. Returns 0 or an errno, EINTR if stopped.
int table_file_save(const Solver *solver, const Pattern *pattern, Watch *watch);

// Creates the cache folder if need be. Returns 0 if it can be written, or else an errno.
int table_directory_prepare(const Solver *solver);

// The bytes that may still be written to that folder.
uint64_t table_directory_room(const Solver *solver);

#endif
