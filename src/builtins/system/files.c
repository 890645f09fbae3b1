// The file system, in the system's own terms: lib/language builds on these.
#include "os/files.h"
#include "builtins/builtin.h"
#include "builtins/system/clock.h"
#include "io/stream.h"
#include "os/process.h"
#include "vm/unwind.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *check_path(Value name) {
    Text text = string_text(name);
    for (size_t i = 0; i < text.length; i++)
        if (text.characters[i] == 0) raise_error("a file's name cannot hold a null character");
    return string_to_utf8(name);
}

// Returns the path of NAME, a file that is about to be changed as VERB says.
static const char *check_changeable(Value name, const char *verb) {
    const char *path = check_path(name);
    if (!os_may_change_files())
        raise_condition(SYMBOL("FILE-ERROR"), LIST(KEYWORD("PATHNAME"), name),
                        "cannot ~a ~a: no file may change while code is only being checked",
                        string_from_utf8(verb), name);
    return path;
}

BUILTIN(forbid_file_changes, "forbid-file-changes", "",
        "Keeps this process, for good, from writing, renaming or deleting any file.") {
    os_forbid_file_changes();
    return NIL;
}

BUILTIN(open_file, "open-file", "name direction if-exists encoding bits signed",
        "Opens the file NAME. IF-EXISTS is :APPEND, :OVERWRITE, :RENAME or else supersedes.\n"
        "A binary file has integers of so many BITS, which may be SIGNED; a file of text has 0.") {
    int flags = args[1] == KEYWORD("INPUT")
                    ? O_RDONLY
                    : O_CREAT | (args[1] == KEYWORD("IO") ? O_RDWR : O_WRONLY);
    if (flags != O_RDONLY && args[2] != KEYWORD("OVERWRITE"))
        flags |= args[2] == KEYWORD("APPEND") ? O_APPEND : O_TRUNC;
    size_t size = check_index(args[4]) / 8;
    if (size > 8) raise_type_error(args[4], "(integer 0 64)", "at most 64");
    const char *path = flags == O_RDONLY ? check_path(args[0]) : check_changeable(args[0], "write");
    Value stream = open_file(path, flags, args[2] == KEYWORD("RENAME"));
    as_stream(stream)->element_size = (uint8_t)size;
    as_stream(stream)->is_signed = args[5] != NIL;
    if (args[3] == KEYWORD("LATIN-1")) as_stream(stream)->encoding = ENCODING_LATIN_1;
    if (args[3] == KEYWORD("ASCII")) as_stream(stream)->encoding = ENCODING_ASCII;
    return stream;
}

BUILTIN(open_output_files, "open-output-files", "",
        "Returns the files that are open for output, oldest first.") {
    return open_output_files();
}

BUILTIN(file_status, "file-status", "name",
        "Returns :FILE, :DIRECTORY, :SPECIAL or NIL for NAME, and the time it was written.") {
    struct stat status;
    if (stat(check_path(args[0]), &status) != 0) return RETURN_VALUES(NIL, NIL);
    Value kind = S_ISREG(status.st_mode)   ? KEYWORD("FILE")
                 : S_ISDIR(status.st_mode) ? KEYWORD("DIRECTORY")
                                           : KEYWORD("SPECIAL");
    return RETURN_VALUES(kind, from_fixnum(status.st_mtime + UNIX_EPOCH));
}

BUILTIN(
    file_write_stamp, "file-write-stamp", "name",
    "Returns a list that changes whenever the plain file NAME is saved, or NIL if it is none.") {
    struct stat status;
    if (stat(check_path(args[0]), &status) != 0 || !S_ISREG(status.st_mode)) return NIL;
    struct timespec written = os_write_time(&status);
    return LIST(from_fixnum(written.tv_sec), from_fixnum(written.tv_nsec),
                from_fixnum(status.st_size));
}

BUILTIN(real_file_name, "real-file-name", "name",
        "Returns the absolute name of the file NAME, with no links in it, or NIL.") {
    char path[PATH_MAX];
    return realpath(check_path(args[0]), path) == NULL ? NIL : string_from_utf8(path);
}

BUILTIN(remove_file, "remove-file", "name", "Deletes the file NAME.") {
    const char *path = check_changeable(args[0], "delete");
    if (unlink(path) != 0) raise_file_error("delete", path);
    return T;
}

BUILTIN(move_file, "move-file", "name new-name", "Gives the file NAME its NEW-NAME.") {
    const char *path = check_changeable(args[0], "rename");
    if (rename(path, check_path(args[1])) != 0) raise_file_error("rename", path);
    return T;
}

BUILTIN(make_directory, "make-directory", "name", "Creates the directory NAME.") {
    const char *path = check_changeable(args[0], "create");
    if (mkdir(path, 0777) != 0) raise_file_error("create", path);
    return T;
}

BUILTIN(make_executable, "make-executable", "name", "Lets all who can read the file NAME run it.") {
    const char *path = check_changeable(args[0], "change");
    struct stat status;
    if (stat(path, &status) != 0 || chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) != 0)
        raise_file_error("change", path);
    return T;
}

BUILTIN(program_path, "program-path", "", "Returns the absolute name of this program, or NIL.") {
    char path[PATH_MAX];
    return os_own_program(path) ? string_from_utf8(path) : NIL;
}

static Value read_entries(void *directory) {
    Value names = NIL;
    for (const struct dirent *entry; (entry = readdir(directory)) != NULL;)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            names = cons(string_from_utf8(entry->d_name), names);
    return names;
}

static void close_directory(void *directory) {
    closedir(directory);
}

BUILTIN(directory_entries, "directory-entries", "name",
        "Returns the names in the directory NAME in no order, or NIL if there is no such one.") {
    const char *path = check_path(args[0]);
    DIR *directory = opendir(path);
    if (directory == NULL && (errno == ENOENT || errno == ENOTDIR)) return NIL;
    if (directory == NULL) raise_file_error("list", path);
    return with_cleanup(read_entries, close_directory, directory);
}

BUILTIN(file_owner, "file-owner", "name", "Returns the user who owns the file NAME, or NIL.") {
    struct stat status;
    const struct passwd *owner =
        stat(check_path(args[0]), &status) == 0 ? getpwuid(status.st_uid) : NULL;
    return owner == NULL ? NIL : string_from_utf8(owner->pw_name);
}
