// Opening a file for output in a way that can be taken back, if the writing fails.
//
// The new file has its own name from the start, so that it can be watched as it grows. The old one
// waits under another name or, if it cannot be moved, as a copy in a file with none.
#include "io/undo.h"

#include "object/heap.h"
#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum {
    CREATED, // there was no old file
    MOVED,   // it waits under a temporary name
    COPIED,  // it is being overwritten, and waits as a copy
    RENAMED  // it has become NAME.bak, and stays so
} Change;

struct Undo {
    Change change;
    char *name, *old_name;
    int copy;            // the descriptor, if COPIED
    const Undo *earlier; // if RENAMED: for the file that had `old_name` before, or NULL
};

static char *joined(const char *name, const char *ending) {
    char *whole = allocate_raw(strlen(name) + strlen(ending) + 1);
    stpcpy(stpcpy(whole, name), ending);
    return whole;
}

// An allocation may signal, so all must be done before the first change to a file.
static Undo *make_undo(Change change, const char *name, const char *ending) {
    Undo *undo = allocate(sizeof *undo);
    *undo = (Undo){change, joined(name, ""), joined(name, ending), -1, NULL};
    return undo;
}

static void close_quietly(int descriptor) {
    int error = errno;
    if (descriptor >= 0) close(descriptor);
    errno = error;
}

static bool copy_contents(int from, int to) {
    char block[8192];
    ssize_t size = from < 0 || to < 0 || lseek(from, 0, SEEK_SET) < 0 ? -1 : 1;
    while (size > 0 && (size = read(from, block, sizeof block)) > 0)
        if (write(to, block, (size_t)size) != size) return false;
    return size == 0;
}

// The placeholder reserves a name that no other file has, and the renaming then replaces it.
static bool move_aside(Undo *undo) {
    int placeholder = mkstemp(undo->old_name);
    if (placeholder < 0) return false;
    close(placeholder);
    if (rename(undo->name, undo->old_name) == 0) return true;
    unlink(undo->old_name);
    return false;
}

static bool copy_aside(Undo *undo) {
    undo->change = COPIED;
    undo->copy = os_scratch_file();
    int old = open(undo->name, O_RDONLY | O_CLOEXEC);
    bool is_copied = copy_contents(old, undo->copy);
    close_quietly(old);
    if (!is_copied) close_quietly(undo->copy);
    return is_copied;
}

// These two return NULL, with errno set, if the old file cannot be saved.

static Undo *set_aside(const char *path) {
    char real[PATH_MAX];
    if (access(path, W_OK) != 0 || realpath(path, real) == NULL) return NULL;
    Undo *undo = make_undo(MOVED, real, ".XXXXXX");
    return move_aside(undo) || copy_aside(undo) ? undo : NULL;
}

static Undo *rename_to_backup(const char *path) {
    Undo *undo = make_undo(RENAMED, path, ".bak");
    Undo *earlier = make_undo(MOVED, undo->old_name, ".XXXXXX");
    if (move_aside(earlier)) undo->earlier = earlier;
    if (rename(undo->name, undo->old_name) == 0) return undo;
    int error = errno;
    take_back(undo->earlier);
    errno = error;
    return NULL;
}

// Such a name stands for whatever the process was given, which may be a plain file.
static bool names_descriptor(const char *path) {
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
}

int open_undoably(const char *path, int flags, bool keeps_old, Undo **undo) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    bool replaces = exists && flags & O_TRUNC && S_ISREG(status.st_mode) && !names_descriptor(path);
    *undo = NULL;
    if (replaces) {
        *undo = keeps_old ? rename_to_backup(path) : set_aside(path);
        if (*undo == NULL) return -1;
    } else if (flags & O_TRUNC && lstat(path, &status) != 0) {
        *undo = make_undo(CREATED, path, "");
    }
    int descriptor = open(path, flags, replaces ? status.st_mode & 0777 : 0666), error = errno;
    if (replaces && descriptor < 0) take_back(*undo);
    if (replaces && descriptor >= 0) {
        // Only root may give a file away, but anyone may keep its group.
        if (fchown(descriptor, status.st_uid, status.st_gid) != 0)
            (void)!fchown(descriptor, (uid_t)-1, status.st_gid);
        fchmod(descriptor, status.st_mode & 0777);
    }
    errno = error;
    return descriptor;
}

bool restores_old_file(const Undo *undo) {
    return undo != NULL && undo->change != CREATED;
}

static void copy_back(const Undo *undo) {
    int file = open(undo->name, O_WRONLY | O_TRUNC | O_CLOEXEC);
    copy_contents(undo->copy, file);
    close_quietly(file);
    close(undo->copy);
}

void take_back(const Undo *undo) {
    for (; undo != NULL; undo = undo->earlier) {
        if (undo->change == CREATED)
            unlink(undo->name);
        else if (undo->change == COPIED)
            copy_back(undo);
        else
            (void)rename(undo->old_name, undo->name);
    }
}

void make_final(const Undo *undo) {
    for (; undo != NULL; undo = undo->earlier) {
        if (undo->change == MOVED) unlink(undo->old_name);
        if (undo->change == COPIED) close(undo->copy);
    }
}
