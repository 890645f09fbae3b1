// What the dispatch loop and the calling machinery need of each other.
#ifndef TILELISP_VM_CALL_H
#define TILELISP_VM_CALL_H

#include "vm/vm.h"

// Runs from INSTRUCTION in FRAME until a RETURN_TO_C or a LEAVE.
Value execute(Value *frame, const Instruction *instruction);

// Returns the function in CELL, a function cell of the symbol NAME, or signals that it has none.
Value defined_function(Value cell, Value name);

size_t arrange_any_arguments(const Function *function, Value *arguments, size_t count);

// Checks COUNT arguments against FUNCTION's signature and puts them in its order, in place.
// Returns how many words they then fill.
static inline size_t arrange_arguments(const Function *function, Value *arguments, size_t count) {
    enum { FEW = 8 }; // the words above the arguments are free, so a fixed number can be filled
    const Signature *signature = &function->prototype->signature;
    size_t omissible = (size_t)signature->optional + signature->key_count;
    if (signature->has_rest) {
        if (function->kind == FUNCTION_BUILTIN && count >= signature->required + omissible)
            return count;
    } else if (count - signature->required <= signature->optional && omissible <= FEW) {
#pragma GCC unroll 8
        for (size_t index = 0; index < FEW; index++) arguments[count + index] = MISSING;
        return signature->required + omissible;
    }
    return arrange_any_arguments(function, arguments, count);
}

// Replaces the last of COUNT arguments, a list, by its elements. Returns the new count.
size_t spread_arguments(Value *arguments, size_t count);

_Noreturn void raise_vm_stack_overflow(void);

// Takes back the room lent to the handlers of an overflow, once they have been left.
void restore_vm_stack_limit(void);

// Shows the collector the values that the unwind stack holds.
void push_unwind_roots(void);

// Turns what a builtin returned into a first value, and counts the values.
static inline Value builtin_result(Value result) {
    if (UNLIKELY(result == MULTIPLE)) return vm.values[0];
    vm.value_count = 1;
    return result;
}

#endif
