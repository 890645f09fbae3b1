// Opening a file for output in such a way that it can be taken back.
#ifndef TILELISP_IO_UNDO_H
#define TILELISP_IO_UNDO_H

#include <stdbool.h>

typedef struct Undo Undo;

// Does as open(2), and sets *UNDO to what would take that back, or to NULL if nothing is to be:
// what is appended or overwritten stays. With KEEPS_OLD, a file that is replaced becomes PATH.bak.
int open_undoably(const char *path, int flags, bool keeps_old, Undo **undo);

// Whether UNDO would bring back an old file, and not just remove a new one.
bool restores_old_file(const Undo *undo);

// One of these ends each UNDO. They do not allocate, and may be called in a signal's handler.
void take_back(const Undo *undo);
void make_final(const Undo *undo);

#endif
