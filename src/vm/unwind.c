// The unwind stack. A throw walks it from the top, undoing bindings and stopping at each cleanup.
#include "vm/unwind.h"

#include "os/stack.h"
#include "vm/call.h"

#include <gc/gc.h>
#include <gc/gc_mark.h>
#include <setjmp.h>

enum { UNWIND_SIZE = 4 << 20, UNWIND_LOAN = 1 << 14 };

// A place on the C stack where a throw lands: a catch, or a cleanup if its tag is MISSING.
typedef struct {
    Value tag;
    Value *frame, *top;
    const Instruction *instruction;
    jmp_buf jump;
} Landing;

// A binding, or a landing if `symbol` is NULL.
typedef struct {
    Symbol *symbol;
    union {
        Value shadowed;
        Landing *landing;
    };
} Entry;

static Entry *bottom, *top, *limit;

// The throw that is under way.
static const Landing *destination;
static Value thrown_value;

void unwind_initialize(void) {
    bottom = top = map_stack((UNWIND_SIZE + STACK_LOANS * (size_t)UNWIND_LOAN) * sizeof(Entry));
    limit = bottom + UNWIND_SIZE;
}

void push_unwind_roots(void) {
    GC_push_all_eager(bottom, top);
}

static void push(Entry entry) {
    if (UNLIKELY(top == limit)) {
        limit += UNWIND_LOAN;
        raise_stack_overflow(limit - bottom <= UNWIND_SIZE + STACK_LOANS * UNWIND_LOAN);
    }
    *top++ = entry;
}

void bind_special(Value symbol, Value value) {
    Symbol *variable = as_symbol(symbol);
    push((Entry){variable, {variable->value}});
    variable->value = value;
}

void unbind_specials(size_t count) {
    for (; count > 0; count--) {
        top--;
        top->symbol->value = top->shadowed;
    }
}

static void prepare_landing(Landing *landing, Value tag) {
    check_c_stack();
    // This also clears the jump buffer. setjmp leaves most of it alone, and the collector would
    // take what lay there before for pointers.
    *landing =
        (Landing){.tag = tag, .frame = vm.frame, .top = vm.top, .instruction = vm.instruction};
    push((Entry){.landing = landing});
}

// Goes on to the next cleanup, or to TARGET if there is none on the way.
static _Noreturn void unwind_to(const Landing *target, Value first) {
    Landing *landing = NULL;
    while (landing == NULL || (landing != target && landing->tag != MISSING)) {
        if (top[-1].symbol != NULL)
            unbind_specials(1);
        else
            landing = (--top)->landing;
    }
    destination = target;
    thrown_value = first;
    vm.frame = landing->frame;
    vm.top = landing->top;
    vm.instruction = landing->instruction;
    longjmp(landing->jump, 1);
}

void throw_values(Value tag, Value first) {
    for (const Entry *entry = top; entry-- > bottom;) {
        if (entry->symbol == NULL && entry->landing->tag == tag) unwind_to(entry->landing, first);
    }
}

static void restore_limits(void) {
    if (top < bottom + UNWIND_SIZE) limit = bottom + UNWIND_SIZE;
    restore_vm_stack_limit();
    restore_c_stack_limit();
    recover_heap();
}

bool with_catch(Value tag, void (*body)(void *data), void *data, Value *thrown) {
    Landing landing;
    prepare_landing(&landing, tag);
    if (setjmp(landing.jump) != 0) {
        restore_limits();
        *thrown = thrown_value;
        return true;
    }
    body(data);
    top--;
    return false;
}

Value with_cleanup(Value (*body)(void *data), void (*cleanup)(void *data), void *data) {
    Landing landing;
    prepare_landing(&landing, MISSING);
    if (setjmp(landing.jump) != 0) {
        const Landing *target = destination;
        Value first = thrown_value;
        cleanup(data);
        unwind_to(target, first);
    }
    Value result = body(data);
    top--;
    cleanup(data);
    return result;
}
