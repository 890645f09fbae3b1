// What the dispatch loop and the calling machinery need of each other.
#ifndef TILELISP_VM_CALL_H
#define TILELISP_VM_CALL_H

#include "vm/vm.h"

// Runs from INSTRUCTION in FRAME until a RETURN_TO_C.
Value execute(Value *frame, const Instruction *instruction);

// Runs INSTRUCTION alone, which is no return or CATCH, and leaves in `vm` where to go on.
#define STEPPED UNBOUND     // which it returns
#define AT_BUILTIN MULTIPLE // what a leaf returns in place of calling one: see execute.c
Value execute_one(Value *frame, const Instruction *instruction);

// Tells the collector, the backtrace and any call from C where the VM is.
void publish(Value *frame, const Instruction *instruction);

// How the VM hands over to machine code. src/native fills this in; until then it is all zeros.
typedef struct {
    uint32_t threshold; // the heat at which a function is translated
    // Returns code that goes on from where `vm` says, or NULL.
    const void *(*code_here)(void);
    // The first jumps to CODE, with RESULT if it is a frame's FRAME_RESUME. The second calls a
    // prototype's `entry`. Both give back MULTIPLE for the VM to go on from where `vm` says, or
    // else the value with which `vm.frame` is to return.
    Value (*run)(Value *frame, const void *code, Value result);
    Value (*call)(Value *frame, const void *entry);
    // The FRAME_RESUME of a frame whose caller is not in machine code.
    Value return_to_vm;
    // Drops all the machine code. Any that is running goes on in the VM.
    void (*discard)(void);
} Translator;

extern Translator translator;

// Counts an entry to FRAME's function or a turn of a loop, and tells whether to translate it.
static inline bool is_hot(const Value *frame) {
    Prototype *prototype = as_function(frame[FRAME_FUNCTION])->prototype;
    if (prototype->heat >= translator.threshold) return translator.code_here != NULL;
    prototype->heat++;
    return false;
}

// Returns the function in CELL, a function cell of the symbol NAME, or signals that it has none.
Value defined_function(Value cell, Value name);

// The variable that hears of each name taken for its function: see lib/diagnostics/observers.lisp.
Value use_observer(void);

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

// For SAVE_VALUES and RESTORE_VALUES.
Value save_values(void);
void restore_values(Value saved);

// Like poll_interrupt, but keeps the further values, and answers the profiler's ticks too.
void poll_between_instructions(void);

// Whether a new tick follows as soon as one has been answered.
extern bool is_always_ticking;

// Shows the collector the values that the unwind stack holds.
void push_unwind_roots(void);

// Turns what a builtin returned into a first value, and counts the values.
static inline Value builtin_result(Value result) {
    if (UNLIKELY(result == MULTIPLE)) return vm.values[0];
    vm.value_count = 1;
    return result;
}

#endif
