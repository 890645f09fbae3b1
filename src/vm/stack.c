// The VM's stack: its memory, its overflow and its roots.
#include "os/stack.h"
#include "object/hooks.h"
#include "vm/call.h"
#include "vm/instruction.h"
#include "vm/unwind.h"

#include <gc/gc.h>
#include <gc/gc_mark.h>

// In words. A call checks only where its caller's frame starts, so a loan must hold two frames.
enum { STACK_SIZE = 24 << 20, STACK_LOAN = 2 * (REGISTER_LIMIT + 1) };

Machine vm;

static GC_push_other_roots_proc push_earlier_roots;

// Registered as a root, the whole stack would be scanned and not just the part in use.
static void push_roots(void) {
    if (push_earlier_roots != NULL) push_earlier_roots();
    GC_push_finalizer_structures(); // version 8.0 counts on its own variables being roots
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
