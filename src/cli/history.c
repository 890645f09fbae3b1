// Keeps the REPL's entries from one run to the next. The format is in history.h.
#include "cli/history.h"

#include "os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>

enum { ENTRIES_RECALLED = 1000 };

// Empty when there is no file to write.
static char path[PATH_MAX];

static void choose_path(void) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state != NULL && state[0] == '/')
        snprintf(path, sizeof path, "%s/tilelisp/history", state);
    else if (home != NULL)
        snprintf(path, sizeof path, "%s/.local/state/tilelisp/history", home);
}

static void unescape(char *line) {
    char *to = line;
    for (const char *from = line; *from != '\0' && *from != '\n' && *from != '\r'; from++) {
        bool is_escape = from[0] == '\\' && (from[1] == 'n' || from[1] == '\\');
        if (is_escape && *++from == 'n')
            *to++ = '\n';
        else
            *to++ = *from;
    }
    *to = '\0';
}

void history_load(void) {
    choose_path();
    stifle_history(ENTRIES_RECALLED);
    FILE *file = fopen(path, "r");
    if (file == NULL) return;
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, file) > 0) {
        unescape(line);
        if (line[0] != '\0') add_history(line);
    }
    free(line);
    fclose(file);
}

static bool write_entry(int descriptor, const char *entry) {
    char *line = malloc(2 * strlen(entry) + 1), *end = line;
    if (line == NULL) return false;
    for (; *entry != '\0'; entry++) {
        if (*entry == '\n' || *entry == '\\') *end++ = '\\';
        if (*entry == '\n')
            *end++ = 'n';
        else
            *end++ = *entry;
    }
    *end++ = '\n';
    bool is_written = write(descriptor, line, (size_t)(end - line)) == end - line;
    free(line);
    return is_written;
}

static void append_entry(const char *entry) {
    (void)os_make_folders(path, S_IRWXU); // a failure shows when the file is opened
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT, S_IRUSR | S_IWUSR);
    if (descriptor < 0 || !write_entry(descriptor, entry)) {
        fprintf(stderr, "warning: the history is not being saved: %s: %s\n", path, strerror(errno));
        path[0] = '\0';
    }
    if (descriptor >= 0) close(descriptor);
}

void history_record(const char *entry) {
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    bool is_blank = entry[strspn(entry, " \t\n")] == '\0';
    if (is_blank || (last != NULL && strcmp(last->line, entry) == 0)) return;
    add_history(entry);
    if (path[0] != '\0') append_entry(entry);
}
