// Every function of lib/ that C calls by name. The build checks that each is defined.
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

#define AS_HOOK(name) HOOK_##name,
typedef enum { FOR_EACH_HOOK(AS_HOOK) HOOK_COUNT } Hook;
// clang-format on

// The library's symbol for HOOK, which has hyphens for its underscores.
Value hook_name(Hook hook);

// False only while the build has yet to reach its definition.
bool has_hook(Hook hook);

Value call_hook(Hook hook, size_t count, const Value *arguments);
#define CALL_HOOK(name, ...) call_hook(HOOK_##name, COUNTED(__VA_ARGS__))

// Calls any function. The VM, which lies above this layer, sets it.
extern Value (*call_lisp)(Value function, size_t count, const Value *arguments);

#endif
