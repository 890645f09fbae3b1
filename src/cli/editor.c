// The REPL's line editor: Readline, with keys that know Lisp.
//
// Enter on an unfinished form starts a new line in the same buffer, so the whole form can be
// edited, and is one entry in the history.
#include "builtins/builtin.h"
#include "cli/history.h"
#include "io/stream.h"
#include "object/hooks.h"
#include "vm/unwind.h"

#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Leaves out Readline's obsolete type named Function.
#define _FUNCTION_DEF // NOLINT(bugprone-reserved-identifier)
#include <readline/history.h>
#include <readline/readline.h>

enum { BLINK_MILLISECONDS = 500 };

static int prompt_width;
static bool is_reading_forms; // at the REPL's own prompt, rather than for the user's program

static bool key_arrives_within(int milliseconds) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, milliseconds) != 0;
}

// Not every terminal marks a paste. There it shows as keys that come faster than we take them.
static bool is_pasting(void) {
    return key_arrives_within(0);
}

// How things stand at some place in the buffer: see lib/repl/editing.lisp.
typedef struct {
    bool is_finished, is_in_string;
    int open; // the offset of the parenthesis that a ) here would close, or -1
    int indentation;
} State;

static State state_at(int end) {
    char *text = allocate_raw((size_t)end + 1);
    memcpy(text, rl_line_buffer, (size_t)end);
    text[end] = '\0';
    const Value *parts =
        as_vector(CALL_HOOK(EDITING_STATE, string_from_utf8(text), from_fixnum(prompt_width)))
            ->items;
    return (State){parts[0] != NIL, parts[1] != NIL,
                   parts[2] == NIL ? -1 : (int)strlen(string_to_utf8(parts[2])),
                   (int)as_fixnum(parts[3])};
}

// The offset at which the line holding OFFSET starts.
static int line_start(int offset) {
    while (offset > 0 && rl_line_buffer[offset - 1] != '\n') offset--;
    return offset;
}

static bool is_in_indentation(void) {
    int start = line_start(rl_point);
    return start + (int)strspn(rl_line_buffer + start, " \t") >= rl_point;
}

// Keys

static void indent_line(void) {
    int start = line_start(rl_point);
    rl_delete_text(start, start + (int)strspn(rl_line_buffer + start, " \t"));
    rl_point = start;
    for (int i = state_at(start).indentation; i > 0; i--) rl_insert_text(" ");
}

static int open_line(__attribute__((unused)) int count, __attribute__((unused)) int key) {
    rl_insert_text("\n");
    if (!is_pasting()) indent_line();
    return 0;
}

static int accept_if_finished(int count, int key) {
    if (is_reading_forms && !state_at(rl_end).is_finished) return open_line(count, key);
    return rl_newline(count, key);
}

// On an empty continuation line, Ctrl-D hands the form to the reader, which says what is missing.
static int delete_or_give_up(int count, int key) {
    if (rl_point == rl_end && is_in_indentation()) return rl_newline(count, key);
    return rl_delete(count, key);
}

static int complete_or_indent(int count, int key) {
    if (!is_reading_forms || is_pasting()) return rl_tab_insert(count, key);
    if (!is_in_indentation()) return rl_complete_internal(rl_completion_mode(complete_or_indent));
    indent_line();
    return 0;
}

// Readline's own blinking miscounts the parentheses in comments and in #\(.
static int close_list(__attribute__((unused)) int count, __attribute__((unused)) int key) {
    rl_insert_text(")");
    if (is_pasting()) return 0;
    int point = rl_point, open = state_at(point - 1).open;
    if (open < 0) return 0;
    rl_point = open;
    rl_redisplay();
    key_arrives_within(BLINK_MILLISECONDS);
    rl_point = point;
    return 0;
}

// Whether the buffer is as the history gave it, so that the arrows should go on leafing.
static bool is_leafing(void) {
    const HIST_ENTRY *entry = current_history();
    return entry != NULL && rl_point == rl_end && strcmp(entry->line, rl_line_buffer) == 0;
}

// Keeps the cursor's column as far as the line at START is long.
static int move_to_line(int start) {
    int here = line_start(rl_point);
    int column = rl_point - here + (here == 0 ? prompt_width : 0) - (start == 0 ? prompt_width : 0);
    int end = start + (int)strcspn(rl_line_buffer + start, "\n");
    for (rl_point = start; rl_point < end && rl_point < start + column;) rl_forward_char(1, 0);
    return 0;
}

static int move_up(int count, int key) {
    int start = line_start(rl_point);
    if (start == 0 || is_leafing()) return rl_get_previous_history(count, key);
    return move_to_line(line_start(start - 1));
}

static int move_down(int count, int key) {
    int end = rl_point + (int)strcspn(rl_line_buffer + rl_point, "\n");
    return end == rl_end ? rl_get_next_history(count, key) : move_to_line(end + 1);
}

// Completion

static char *next_symbol(const char *prefix, int is_continued) {
    static Value names;
    if (!is_continued) names = CALL_HOOK(SYMBOL_COMPLETIONS, string_from_utf8(prefix));
    if (names == NIL) return NULL;
    char *name = strdup(string_to_utf8(car(names)));
    names = cdr(names);
    return name;
}

static char **complete(const char *prefix, int start, __attribute__((unused)) int end) {
    rl_attempted_completion_over = 1;
    bool is_file = state_at(start).is_in_string;
    return rl_completion_matches(prefix, is_file ? rl_filename_completion_function : next_symbol);
}

// Reading

static int leave_if_interrupted(void) {
    poll_interrupt();
    return 0;
}

static void bind_keys(void) {
    static const struct {
        const char *keys;
        rl_command_func_t *command;
    } bindings[] = {{"\\C-m", accept_if_finished},
                    {"\\C-j", accept_if_finished},
                    {"\\e\\C-m", open_line},
                    {"\\C-d", delete_or_give_up},
                    {"\\C-i", complete_or_indent},
                    {")", close_list},
                    {"\\e[A", move_up},
                    {"\\eOA", move_up},
                    {"\\e[B", move_down},
                    {"\\eOB", move_down}};
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        rl_bind_keyseq_in_map(bindings[i].keys, bindings[i].command, emacs_standard_keymap);
        rl_bind_keyseq_in_map(bindings[i].keys, bindings[i].command, vi_insertion_keymap);
    }
}

typedef struct {
    const char *prompt;
    char *text;
} Request;

static Value call_readline(void *data) {
    Request *request = data;
    request->text = readline(request->prompt);
    return NIL;
}

// If Ctrl-C has thrown past Readline, leaves the text on the screen and the terminal as it was.
static void restore_terminal(__attribute__((unused)) void *data) {
    if (!RL_ISSTATE(RL_STATE_TERMPREPPED)) return;
    RL_UNSETSTATE((unsigned long)(RL_STATE_ISEARCH | RL_STATE_NSEARCH | RL_STATE_NUMERICARG |
                                  RL_STATE_MOREINPUT | RL_STATE_COMPLETING | RL_STATE_DISPATCHING |
                                  RL_STATE_MULTIKEY));
    rl_point = rl_end;
    rl_redisplay();
    fputs("^C\n", rl_outstream);
    rl_free_line_state();
    rl_cleanup_after_signal();
    rl_clear_signals();
    fflush(rl_outstream);
}

// Returns text from malloc, or NULL for Ctrl-D.
static char *edit(const char *prompt, bool reads_forms) {
    Request request = {prompt, NULL};
    is_reading_forms = reads_forms;
    rl_already_prompted = !reads_forms;
    prompt_width = (int)strlen(prompt);
    with_cleanup(call_readline, restore_terminal, &request);
    return request.text;
}

static char *edit_program_input(const char *prompt) {
    return edit(prompt, false);
}

static bool set_utf8_locale(const char *name) {
    return setlocale(LC_CTYPE, name) != NULL && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

// Source is UTF-8 in any locale, and Readline must know that to treat an é as one character. The
// user's locale nearly always says so. Where none is set, as in a container, Readline is given one
// through the environment, which is where it looks. Older versions of macOS lack the first.
static void choose_locale(void) {
    if (set_utf8_locale("")) return;
    setenv("LC_ALL", set_utf8_locale("C.UTF-8") ? "C.UTF-8" : "en_US.UTF-8", 1);
}

static void initialize_editor(void) {
    choose_locale();
    rl_readline_name = "tilelisp";
    rl_completer_word_break_characters = " \t\n()'\"`,;@";
    rl_basic_quote_characters = rl_completer_quote_characters = "\"";
    rl_attempted_completion_function = complete;
    rl_signal_event_hook = leave_if_interrupted;
    rl_variable_bind("show-all-if-ambiguous", "on");
    rl_variable_bind("echo-control-characters", "off");
    bind_keys();
    history_load();
    set_line_source(edit_program_input);
}

BUILTIN(edit_entry, "edit-entry", "prompt",
        "Lets the user type whole forms after PROMPT. Returns their text, or NIL for Ctrl-D.") {
    if (rl_attempted_completion_function == NULL) initialize_editor();
    char *entry = edit(string_to_utf8(args[0]), true);
    if (entry == NULL) return NIL;
    history_record(entry);
    Value text = string_from_utf8(entry);
    free(entry);
    return text;
}
