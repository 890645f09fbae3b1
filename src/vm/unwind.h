// The unwind stack: special bindings, catches and cleanups.
#ifndef TILELISP_VM_UNWIND_H
#define TILELISP_VM_UNWIND_H

#include "vm/vm.h"

extern UnwindEntry *unwind_bottom;

// False while a throw has come only as far as a cleanup.
extern bool throw_has_arrived;

void unwind_initialize(void);

// Binds a special variable until unbind_specials, or until a non-local exit passes.
void bind_special(Value symbol, Value value);
void unbind_specials(size_t count);

// Returns BODY(DATA), having called CLEANUP(DATA) however BODY was left.
Value with_cleanup(Value (*body)(void *data), void (*cleanup)(void *data), void *data);

// Returns true and sets *THROWN if BODY(DATA) was left by a throw to TAG.
bool with_catch(Value tag, void (*body)(void *data), void *data, Value *thrown);

// A place on the C stack that a throw can reach by longjmp.
typedef struct Ground Ground;

// Where a throw lands: a catch, or a cleanup if its tag is MISSING. That of a CATCH instruction is
// the four registers from A up. A throw leaves its first value in `tag`, and where it is bound
// for in `destination`.
typedef struct Landing {
    Value tag;
    union {
        const Instruction *instruction; // NULL in C code
        const struct Landing *destination;
    };
    Ground *ground;
    const void *code; // where a throw in machine code may jump, or NULL
} Landing;

enum { LANDING_REGISTERS = sizeof(Landing) / sizeof(Value) };

// Goes on with `execute` from where `vm` says, on a ground that all its catches will share.
Value execute_on_ground(void);

void push_landing(Landing *landing, const Instruction *instruction);

// To be called when the machine code is discarded.
void return_landings_to_vm(void);

// Returns NULL if nothing catches TAG.
const Landing *find_landing(Value tag);

// Throws FIRST, with the other values now in the VM's buffer, as far as the next cleanup or else to
// DESTINATION. Returns if no C code lies between, with `vm` saying where to go on.
void unwind_to(const Landing *destination, Value first);

#endif
