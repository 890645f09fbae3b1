// Calling Lisp from C, and returning several values.
#ifndef TILELISP_VM_VM_H
#define TILELISP_VM_VM_H

#include "object/function.h"
#include "object/list.h"
#include "object/symbol.h"

enum { MULTIPLE_VALUES_LIMIT = 1024 };

// A frame is a run of registers on the stack, the arguments first. Four words lie below it: the
// machine code that waits for its call of C, and that to return to (see Translator); the
// instruction that called; and the function. A builtin has no frame. Each call from C has a stub of
// one, whose function is NIL and whose next two words keep `vm.instruction` and `vm.frame`.
enum { FRAME_WAITING = -4, FRAME_RESUME, FRAME_RETURN, FRAME_FUNCTION, FRAME_HEADER = 4 };

// An entry of the unwind stack: a binding, or a landing if `symbol` is NULL. See unwind.h.
typedef struct {
    Symbol *symbol;
    union {
        Value shadowed;
        struct Landing *landing;
    };
} UnwindEntry;

typedef struct {
    // The running function's frame, its current instruction and the first free word.
    // The dispatch loop brings them up to date before it runs any other C code.
    Value *frame;
    const Instruction *instruction;
    Value *top;
    Value *stack, *limit;
    UnwindEntry *unwind_top, *unwind_limit;
    struct Ground *ground; // that of the innermost call from C, or NULL if it has needed none
    // How many values the last call returned. The first is also the result of the call, and
    // values[0] is meaningful only if there is not exactly one.
    size_t value_count;
    Value values[MULTIPLE_VALUES_LIMIT];
} Machine;

extern Machine vm;

void vm_initialize(void);

// The frame that called FRAME, or NULL.
Value *caller_frame(const Value *frame);

// Calls FUNCTION, a function or the name of one, and returns its first value.
Value call(Value function, size_t count, const Value *arguments);
#define CALL(function, ...) call(function, COUNTED(__VA_ARGS__))

// Returns the function that DESIGNATOR is or names. Worth doing once before a loop of calls.
Value resolve_function(Value designator);

// Signals an error if there cannot be so many values.
void check_value_count(size_t count);

// A builtin returns other than one value by returning the result of one of these.
static inline Value return_values(size_t count, const Value *values) {
    if (UNLIKELY(count >= MULTIPLE_VALUES_LIMIT)) check_value_count(count);
    vm.values[0] = NIL;
    for (size_t index = 0; index < count; index++) vm.values[index] = values[index];
    vm.value_count = count;
    return MULTIPLE;
}

#define RETURN_VALUES(...) return_values(COUNTED(__VA_ARGS__))

// All the values of the call that has just returned FIRST: return pass_values(call(...)).
Value pass_values(Value first);

// The same values as a list.
Value values_to_list(Value first);

// To be called before a change to what machine code may rely on: a function cell, or a layout.
void note_redefinition(Symbol *symbol);
void note_layout_change(const Layout *layout);
void discard_machine_code(void);

// To be called just before PROTOTYPE gets new code. Its closures will move on to that.
void forward_code(const Prototype *prototype);

// A function of PROTOTYPE whose captured values are all 0. BODY is NULL unless it is a builtin.
Function *make_function(Prototype *prototype, BuiltinBody *body);
void fill_function(Function *function, Prototype *prototype, BuiltinBody *body);

#endif
