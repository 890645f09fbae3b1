// The unwind stack: special bindings, catches and cleanups.
//
// These are all that a non-local exit must attend to, and they share one stack so that it meets
// them in the right order. A binding's entry has the value that it hides, while the symbol holds
// the current one. The entry of a catch or a cleanup points to a Landing, which lies in the frame
// of the function that made it, be that Lisp or C.
//
// A throw first finds its landing, so that one with no catch is an error where it happens. Then it
// pops entries, undoing bindings, until it comes to that landing or to a cleanup. A cleanup runs as
// ordinary code of its own function, and ends by throwing on. So a throw under way has no state but
// what that landing holds, and the cleanup is free to make throws of its own.
//
// The invariant: an entry is popped before its frame goes. The compiler sees to that in Lisp, where
// a call within a binding or a catch is never a tail call. C code must unbind what it binds before
// it returns, and must expect any call of Lisp never to return: see with_cleanup.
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

// Starts to catch LANDING's tag. A throw goes on at the target of INSTRUCTION's jump.
void push_landing(Landing *landing, const Instruction *instruction);

// To be called when the machine code is discarded.
void return_landings_to_vm(void);

// Returns NULL if nothing catches TAG.
const Landing *find_landing(Value tag);

// Throws FIRST, with the other values now in the VM's buffer, as far as the next cleanup or else to
// DESTINATION. Returns if no C code lies between, with `vm` saying where to go on.
void unwind_to(const Landing *destination, Value first);

#endif
