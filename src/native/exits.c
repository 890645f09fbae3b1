// The unwind stack: special bindings, catches, and the throws that need only jump.
#include "native/translate.h"

#include "vm/unwind.h"

enum { MOST_BINDINGS = 8 };

// Leaves the entry's address in R2.
static void push_unwind_entry(void) {
    load(R2, in_memory(&vm.unwind_top));
    asm_compare_stored(BITS_64, in_memory(&vm.unwind_limit), in(R2));
    bail(EQUAL);
    asm_operate(ADD, R0, R2, immediate(sizeof(UnwindEntry)));
    store(in_memory(&vm.unwind_top), in(R0));
}

// Leaves the address of the lowest in R2.
static void pop_unwind_entries(size_t count) {
    load(R2, in_memory(&vm.unwind_top));
    asm_operate(ADD, R2, R2, immediate(-(count * sizeof(UnwindEntry))));
    store(in_memory(&vm.unwind_top), in(R2));
}

// Bindings

void translate_bind(void) {
    push_unwind_entry();
    asm_move(R0, address_of(as_symbol(run.instruction->constant)));
    load(R1, FIELD(R0, 0, Symbol, value));
    store(FIELD(R2, 0, UnwindEntry, symbol), in(R0));
    store(FIELD(R2, 0, UnwindEntry, shadowed), in(R1));
    store(FIELD(R0, 0, Symbol, value), operand(place_source(run.instruction->a), R1));
}

bool translate_unbind(void) {
    size_t count = run.instruction->b;
    if (count > MOST_BINDINGS) return false;
    pop_unwind_entries(count);
    while (count-- > 0) {
        ptrdiff_t offset = (ptrdiff_t)(count * sizeof(UnwindEntry));
        load(R0, FIELD(R2, -offset, UnwindEntry, symbol));
        load(R1, FIELD(R2, -offset, UnwindEntry, shadowed));
        store(FIELD(R0, 0, Symbol, value), in(R1));
    }
    return true;
}

// Catches

// Writes the code that a throw jumps to, with the Landing in R0, and returns it. Nothing is known
// there.
static const uint8_t *write_landing(void) {
    Context context = run.context;
    uint8_t *goes_on = skip_if(ALWAYS);
    const uint8_t *code = asm_cursor;
    asm_operate(ADD, FRAME, R0, immediate(-(run.instruction->a * sizeof(Value))));
    run.context = (Context){0};
    branch(ALWAYS, jump_target(run.instruction));
    run.context = context;
    land(goes_on);
    return code;
}

void translate_catch(void) {
    box_all();
    load(R1, in_memory(&vm.ground));
    asm_compare(R1, immediate(0));
    bail(EQUAL);
    push_unwind_entry();
    asm_operate(ADD, R0, FRAME, immediate(run.instruction->a * sizeof(Value)));
    store(FIELD(R0, 0, Landing, instruction), address_of(run.instruction));
    store(FIELD(R0, 0, Landing, ground), in(R1));
    store(FIELD(R0, 0, Landing, code), address_of(write_landing()));
    store(FIELD(R2, 0, UnwindEntry, symbol), immediate(0));
    store(FIELD(R2, 0, UnwindEntry, landing), in(R0));
    forget_overwritten();
}

void translate_leave(void) {
    pop_unwind_entries(1);
}

// Leaves in R0 the Landing for the tag, and in R2 its entry. Only other catches may lie above it.
static void find_landing_in_line(Register tag) {
    load(R2, in_memory(&vm.unwind_top));
    const uint8_t *start = asm_cursor;
    asm_compare(R2, address_of(unwind_bottom));
    bail(EQUAL);
    asm_operate(ADD, R2, R2, immediate(-sizeof(UnwindEntry)));
    asm_compare_stored(BITS_64, FIELD(R2, 0, UnwindEntry, symbol), immediate(0));
    bail(NOT_EQUAL);
    load(R0, FIELD(R2, 0, UnwindEntry, landing));
    load(R1, FIELD(R0, 0, Landing, tag));
    asm_compare(R1, immediate(MISSING));
    bail(EQUAL);
    asm_compare(R1, in(tag));
    asm_jump(NOT_EQUAL, start);
}

// This is unwind_to, where no C code lies between and no other throw is under way.
void translate_throw(void) {
    box_all();
    run.pinned = 0; // so the tag gets its cache register
    asm_load(BITS_8, R0, in_memory(&throw_has_arrived));
    asm_compare(R0, immediate(0));
    bail(EQUAL);
    find_landing_in_line(fetch(place_source(run.instruction->a), R1));
    load(R1, FIELD(R0, 0, Landing, ground));
    asm_compare_stored(BITS_64, in_memory(&vm.ground), in(R1));
    bail(NOT_EQUAL);
    load(R1, FIELD(R0, 0, Landing, code));
    asm_compare(R1, immediate(0));
    bail(EQUAL);
    store(in_memory(&vm.unwind_top), in(R2));
    store(FIELD(R0, 0, Landing, tag), operand(place_source(run.instruction->b), R2));
    asm_jump_to(R1);
    run.next = NULL;
}
