// The unwind stack: special bindings, catches and cleanups.
#ifndef TILELISP_VM_UNWIND_H
#define TILELISP_VM_UNWIND_H

#include "object/function.h"

void unwind_initialize(void);

// Binds a special variable until unbind_specials, or until a non-local exit passes.
void bind_special(Value symbol, Value value);
void unbind_specials(size_t count);

// Returns BODY(DATA), having called CLEANUP(DATA) however BODY was left.
Value with_cleanup(Value (*body)(void *data), void (*cleanup)(void *data), void *data);

// Returns true and sets *THROWN if BODY(DATA) was left by a throw to TAG.
bool with_catch(Value tag, void (*body)(void *data), void *data, Value *thrown);

// Throws FIRST, with the other values now in the VM's buffer. Returns only if nothing catches TAG.
void throw_values(Value tag, Value first);

#endif
