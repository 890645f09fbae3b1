// Every function of lib/ that C calls by name, and every variable of the library's own that C reads
// or binds. The build checks that each is defined, so that a rename cannot part the two in silence.
#ifndef TILELISP_OBJECT_HOOKS_H
#define TILELISP_OBJECT_HOOKS_H

#include "object/list.h"

// clang-format off
#define FOR_EACH_HOOK(X)                                                                           \
    /* The program and its conditions */                                                           \
    X(RUN_PROGRAM) X(SIGNAL_ERROR) X(ON_INTERRUPT)                                                 \
    /* Macros and mistakes in code */                                                              \
    X(MAKE_EXPANDER) X(CALL_USERS_EXPANDER) X(EXPAND_THROUGH_HOOK)                                 \
    X(ILLEGAL_CALL) X(UNCALLABLE_OPERATOR) X(WARN_OF_REDEFINITION)                                 \
    /* What the compiler writes calls of */                                                        \
    X(CHECK_CALLED_VARIABLE) X(STEPPING)                                                           \
    /* Type specifiers, which are Lisp's business */                                               \
    X(ELEMENT_TYPE_CODE) X(MAKE_SEQUENCE)                                                          \
    /* Reading and printing */                                                                     \
    X(CALL_READER_MACRO) X(BUILD_LITERAL) X(PRINT_SPECIALLY) X(NUMBER_WORDS) X(EXTEND_STRING)      \
    /* Packages that exist once they are asked for */                                              \
    X(OFFERED_PACKAGE)                                                                             \
    /* Streams that a program's own methods implement */                                           \
    X(GRAY_STAND_IN) X(GRAY_OPERATION)                                                             \
    /* The line editor */                                                                          \
    X(SYMBOL_COMPLETIONS) X(EDITING_STATE)                                                         \
    /* What the built-in searches share with those in Lisp */                                      \
    X(BAD_ARGUMENT) X(TAKES_GOAL_P) X(PRINT_TRACED_BOUND) X(PRINT_TRACED_EXPANSION)

#define FOR_EACH_VARIABLE(X)                                                                       \
    /* Conditions */                                                                               \
    X(HANDLERS) X(DEFERRING_HANDLERS)                                                              \
    /* What the compiler tells, and what changes the code that it makes */                         \
    X(ON_USE) X(ON_CODE) X(SAVED_EXPANSIONS) X(STEPPING) X(DEBUGGING) X(ON_TICK) X(TRACES)         \
    /* Reading and printing */                                                                     \
    X(OUTER_READER) X(PRINT_BRIEFLY) X(PRINT_DEPTH) X(PRINT_LABELLED) X(PRINT_SHARING)             \
    /* What a built-in search leaves behind */                                                     \
    X(SEARCH_STATS) X(SEARCH_CUT_SHORT)                                                            \
    /* Where the REPL is, for the prompt in a browser */                                           \
    X(ENTRY_COUNT) X(STOP)                                                                         \
    /* Settings */                                                                                 \
    X(CLISP) X(LIBRARY_FOLDER)

#define AS_VARIABLE(name) VARIABLE_##name,
typedef enum { FOR_EACH_VARIABLE(AS_VARIABLE) VARIABLE_COUNT } LispVariable;

#define AS_HOOK(name) HOOK_##name,
typedef enum { FOR_EACH_HOOK(AS_HOOK) HOOK_COUNT } Hook;
// clang-format on

// The library's symbol for HOOK, which has hyphens for its underscores.
Value hook_name(Hook hook);

// False only while the build has yet to reach its definition.
bool has_hook(Hook hook);

Value call_hook(Hook hook, size_t count, const Value *arguments);
#define CALL_HOOK(name, ...) call_hook(HOOK_##name, COUNTED(__VA_ARGS__))

// The library's symbol for a variable: LISP_VARIABLE(ON_USE) is *ON-USE*.
#define LISP_VARIABLE(name) variable_name(VARIABLE_##name)

extern Value variable_names[VARIABLE_COUNT]; // each is 0 until it has been looked up
Value look_up_variable(LispVariable variable);

static inline Value variable_name(LispVariable variable) {
    return LIKELY(variable_names[variable] != 0) ? variable_names[variable]
                                                 : look_up_variable(variable);
}

// Calls any function. The VM, which lies above this layer, sets it.
extern Value (*call_lisp)(Value function, size_t count, const Value *arguments);

#endif
