// The VM's stack: its memory, its overflow, its roots and the backtrace.
#include "os/stack.h"
#include "vm/call.h"
#include "vm/instruction.h"
#include "vm/unwind.h"

#include <gc/gc.h>
#include <gc/gc_mark.h>

// In words. A call checks only where its frame starts, so a loan must hold the largest frame.
enum { STACK_SIZE = 24 << 20, STACK_LOAN = 2 * (REGISTER_LIMIT + 1) };

Machine vm;

static GC_push_other_roots_proc push_earlier_roots;

// Registered as a root, the whole stack would be scanned and not just the part in use.
static void push_roots(void) {
    if (push_earlier_roots != NULL) push_earlier_roots();
    GC_push_all_eager(vm.stack, vm.top);
    push_unwind_roots();
    note_stack_size((size_t)(vm.top - vm.stack) * sizeof(Value));
}

void vm_initialize(void) {
    vm.stack = map_stack((STACK_SIZE + (STACK_LOANS + 1) * (size_t)STACK_LOAN) * sizeof(Value));
    vm.top = vm.stack;
    vm.limit = vm.stack + STACK_SIZE;
    unwind_initialize();
    call_lisp = call;
    push_earlier_roots = GC_get_push_other_roots();
    GC_set_push_other_roots(push_roots);
}

void raise_vm_stack_overflow(void) {
    vm.limit += STACK_LOAN;
    raise_stack_overflow(vm.limit - vm.stack <= STACK_SIZE + STACK_LOANS * STACK_LOAN);
}

void restore_vm_stack_limit(void) {
    if (vm.top < vm.stack + STACK_SIZE) vm.limit = vm.stack + STACK_SIZE;
}

// Backtraces

static Value shown(Value argument) {
    return has_type(argument, TYPE_BOX) ? ((const Box *)as_object(argument))->value : argument;
}

// The arguments as a call would have them. A parameter that was assigned shows its present value.
static Value frame_arguments(const Value *frame, const Signature *signature) {
    ListBuilder arguments = EMPTY_LIST_BUILDER;
    const Value *end = frame + signature->required + signature->optional;
    for (; frame < end; frame++) {
        if (*frame != MISSING) list_add(&arguments, shown(*frame));
    }
    if (signature->has_rest) return list_finish(&arguments, shown(*frame));
    for (size_t index = 0; index < signature->key_count; index++) {
        if (frame[index] == MISSING) continue;
        list_add(&arguments, as_vector(signature->keys)->items[index]);
        list_add(&arguments, shown(frame[index]));
    }
    return arguments.head;
}

// Code made at run time has no place in any source, and borrows that of its caller.
static Value lend_position(Value entries, Value position) {
    for (; position != 0 && entries != NIL && second(car(entries)) == NIL; entries = cdr(entries))
        as_cons(cdr(car(entries)))->car = position;
    return position != 0 ? NIL : entries;
}

Value user_backtrace(size_t limit, size_t *total) {
    ListBuilder entries = EMPTY_LIST_BUILDER;
    Value unplaced = NIL;
    const Instruction *instruction = vm.instruction;
    *total = 0;
    for (const Value *frame = vm.frame; frame != NULL; frame = (const Value *)frame[FRAME_CALLER]) {
        Value function = frame[FRAME_FUNCTION];
        const Prototype *prototype = function == NIL ? NULL : as_function(function)->prototype;
        if (prototype != NULL && !is_library(prototype)) {
            if (++*total <= limit) {
                Value arguments = frame_arguments(frame, &prototype->signature);
                list_add(&entries, LIST(prototype->is_top_level ? NIL : function, NIL, arguments));
                if (unplaced == NIL) unplaced = entries.last;
            }
            unplaced = lend_position(unplaced, prototype->positions[instruction - prototype->code]);
        }
        instruction = (const Instruction *)frame[FRAME_RETURN];
    }
    return entries.head;
}
