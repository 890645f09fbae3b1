// Throwing, and catching in C. unwind.h describes the stack.
//
// A throw from Lisp to Lisp only changes the VM's frame and instruction. It takes a longjmp only to
// get past C code, as when a function that `sort` has called leaves it. So each call from C starts
// with no Ground, and its first catch makes one by setjmp, which all its later catches share. A
// landing notes its ground, and a throw that finds itself on another one must jump.
#include "vm/unwind.h"

#include "os/stack.h"
#include "vm/call.h"
#include "vm/instruction.h"

#include <gc/gc.h>
#include <gc/gc_mark.h>
#include <setjmp.h>

enum { UNWIND_SIZE = 4 << 20, UNWIND_LOAN = 1 << 14 };

struct Ground {
    jmp_buf jump;
};

UnwindEntry *unwind_bottom;
bool throw_has_arrived = true;

void unwind_initialize(void) {
    unwind_bottom =
        map_stack((UNWIND_SIZE + STACK_LOANS * (size_t)UNWIND_LOAN) * sizeof(UnwindEntry));
    vm.unwind_top = unwind_bottom;
    vm.unwind_limit = unwind_bottom + UNWIND_SIZE;
}

void push_unwind_roots(void) {
    GC_push_all_eager(unwind_bottom, vm.unwind_top);
}

// On an overflow, the handlers need entries of their own, so the limit moves up before the signal.
static void push(UnwindEntry entry) {
    if (UNLIKELY(vm.unwind_top == vm.unwind_limit)) {
        vm.unwind_limit += UNWIND_LOAN;
        raise_stack_overflow(vm.unwind_limit - unwind_bottom <=
                             UNWIND_SIZE + STACK_LOANS * UNWIND_LOAN);
    }
    *vm.unwind_top++ = entry;
}

void bind_special(Value symbol, Value value) {
    Symbol *variable = as_symbol(symbol);
    push((UnwindEntry){variable, {variable->value}});
    variable->value = value;
}

void unbind_specials(size_t count) {
    for (; count > 0; count--) {
        const UnwindEntry *entry = --vm.unwind_top;
        entry->symbol->value = entry->shadowed;
    }
}

// Throwing

void push_landing(Landing *landing, const Instruction *instruction) {
    landing->instruction = instruction;
    landing->ground = vm.ground;
    landing->code = NULL;
    push((UnwindEntry){.landing = landing});
}

void return_landings_to_vm(void) {
    for (const UnwindEntry *entry = unwind_bottom; entry < vm.unwind_top; entry++)
        if (entry->symbol == NULL) entry->landing->code = NULL;
}

const Landing *find_landing(Value tag) {
    for (const UnwindEntry *entry = vm.unwind_top; entry-- > unwind_bottom;) {
        if (entry->symbol == NULL && entry->landing->tag == tag) return entry->landing;
    }
    return NULL;
}

// A cleanup may still need the room that was lent to the handlers of an overflow.
static void restore_limits(void) {
    if (!throw_has_arrived) return;
    if (vm.unwind_top < unwind_bottom + UNWIND_SIZE) vm.unwind_limit = unwind_bottom + UNWIND_SIZE;
    restore_vm_stack_limit();
    restore_c_stack_limit();
    recover_heap();
}

void unwind_to(const Landing *destination, Value first) {
    Landing *landing = NULL;
    while (landing == NULL || (landing != destination && landing->tag != MISSING)) {
        if (vm.unwind_top[-1].symbol != NULL)
            unbind_specials(1);
        else
            landing = (--vm.unwind_top)->landing;
    }
    const Instruction *catcher = landing->instruction;
    if (catcher != NULL) publish((Value *)landing - catcher->a, jump_target(catcher));
    landing->tag = first;
    landing->destination = destination;
    throw_has_arrived = landing == destination;
    if (landing->ground != vm.ground) _longjmp(landing->ground->jump, 1);
    restore_limits();
}

// Each ground starts out cleared. setjmp leaves most of it alone, and the collector would take what
// lay there before for pointers.
Value execute_on_ground(void) {
    Ground ground = {0};
    if (_setjmp(ground.jump) != 0) restore_limits();
    vm.ground = &ground;
    return execute(vm.frame, vm.instruction);
}

// Catching in C

// Returns false if BODY(DATA) was left by a throw to LANDING, which is of no use afterwards.
// NOLINTBEGIN(clang-analyzer-core.StackAddressEscape)
static bool run_to_end(Landing *landing, void (*body)(void *data), void *data) {
    Value *frame = vm.frame, *top = vm.top;
    const Instruction *instruction = vm.instruction;
    Ground ground = {0}, *outer = vm.ground;
    check_c_stack();
    push_landing(landing, NULL);
    landing->ground = &ground;
    if (_setjmp(ground.jump) == 0) {
        body(data);
        vm.unwind_top--;
        return true;
    }
    vm.frame = frame;
    vm.top = top;
    vm.instruction = instruction;
    vm.ground = outer;
    restore_limits();
    return false;
}
// NOLINTEND(clang-analyzer-core.StackAddressEscape)

bool with_catch(Value tag, void (*body)(void *data), void *data, Value *thrown) {
    Landing landing = {.tag = tag};
    if (run_to_end(&landing, body, data)) return false;
    *thrown = landing.tag;
    return true;
}

typedef struct {
    Value (*body)(void *data);
    void *data;
    Value result;
} ProtectedCall;

static void make_protected_call(void *data) {
    ProtectedCall *protected = data;
    protected->result = protected->body(protected->data);
}

Value with_cleanup(Value (*body)(void *data), void (*cleanup)(void *data), void *data) {
    Landing landing = {.tag = MISSING};
    ProtectedCall protected = {body, data, NIL};
    bool has_returned = run_to_end(&landing, make_protected_call, &protected);
    cleanup(data);
    if (has_returned) return protected.result;
    vm.ground = NULL; // this C code lies between
    unwind_to(landing.destination, landing.tag);
    __builtin_unreachable();
}
