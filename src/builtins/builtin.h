// Declaring a Lisp function in C.
//
//     BUILTIN(nth, "nth", "index list", "Returns the element of LIST at INDEX, counting from 0.") {
//         size_t index = check_index(args[0]);
//         ...
//     }
//
// The VM has checked the call against the lambda list. `args` holds one Value for each required,
// optional and keyword parameter, in order, with MISSING for any not given. With &rest, which
// excludes &key, the further arguments follow, and `count` is the length of `args`.
//
// The name is read in the package SYSTEM, so a standard name is COMMON-LISP's and any other is
// internal. A name written "tilelisp:name" or "ext:name" is exported from that package.
#ifndef TILELISP_BUILTINS_BUILTIN_H
#define TILELISP_BUILTINS_BUILTIN_H

#include "object/hooks.h"
#include "vm/vm.h"

typedef struct {
    const char *c_name, *name, *lambda_list, *documentation, *file;
    BuiltinBody *body;
} Builtin;

// Whether --clisp is in force.
static inline bool follows_clisp(void) {
    Value clisp = as_symbol(LISP_VARIABLE(CLISP))->value;
    return clisp != NIL && clisp != UNBOUND;
}

// The linker gathers a pointer to each declaration in one section, and names the section's ends.
#ifdef __APPLE__
#define BUILTINS_SECTION "__DATA,builtins"
#define BUILTINS_END(elf, mach_o) __asm__("section$" mach_o "$__DATA$builtins")
#else
#define BUILTINS_SECTION "builtins"
#define BUILTINS_END(elf, mach_o) __asm__("__" elf "_builtins")
#endif

extern const Builtin *const first_builtin[] BUILTINS_END("start", "start");
extern const Builtin *const end_of_builtins[] BUILTINS_END("stop", "end");

#define BUILTIN(c_name, name, lambda_list, documentation)                                          \
    BuiltinBody lisp_##c_name;                                                                     \
    static const Builtin builtin_##c_name = {"lisp_" #c_name, name,     lambda_list,               \
                                             documentation,   __FILE__, lisp_##c_name};            \
    __attribute__((used, section(BUILTINS_SECTION))) static const Builtin *const entry_##c_name =  \
        &builtin_##c_name;                                                                         \
    Value lisp_##c_name(__attribute__((unused)) Value *args, __attribute__((unused)) size_t count)

// A body with no name of its own in Lisp, from which C code makes closures.
#define BUILTIN_BODY(c_name) BUILTIN(c_name, NULL, NULL, NULL)

#endif
