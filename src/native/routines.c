// The code that all translations share: the ways between machine code, the VM and C.
//
// Lisp that C runs may have all translations discarded. So a translation never calls such C
// directly, but by a routine that keeps the way back in the frame, where discarding can change it.
#include "native/translate.h"

Routines routines;

// These lie where the collector does not look, or they would keep old values alive.
static Value *saved_cache, *saved_return;

static void call_keeping_cache(Operand function) {
    for (unsigned index = 0; index < CACHE_COUNT; index++) {
        store(in_memory(saved_cache + index), in(FIRST_CACHE + index));
        asm_float_store(BITS_64, in_memory(saved_cache + CACHE_COUNT + index),
                        FIRST_FLOAT_CACHE + index);
    }
    asm_call_c(function);
    for (unsigned index = 0; index < CACHE_COUNT; index++) {
        load(FIRST_CACHE + index, in_memory(saved_cache + index));
        asm_float_load(BITS_64, FIRST_FLOAT_CACHE + index,
                       in_memory(saved_cache + CACHE_COUNT + index));
    }
}

static void enter_from_c(void) {
    asm_enter_from_c();
    asm_move(FRAME, in(R0));
    asm_move(MACHINE, address_of(&vm));
}

static void write_ways_in(void) {
    memcpy(&translator.run, &asm_cursor, sizeof asm_cursor);
    enter_from_c();
    asm_move(R0, in(R2));
    asm_jump_to(R1);

    memcpy(&translator.call, &asm_cursor, sizeof asm_cursor);
    enter_from_c();
    asm_call_to(R1);
    translator.return_to_vm = (Value)asm_cursor;
    store(in_memory(&vm.frame), in(FRAME));
    asm_return_to_c();
}

static void write_ways_out(void) {
    routines.leave = asm_cursor;
    asm_move(R0, in(FRAME));
    asm_call_c(C_FUNCTION(box_frame));
    routines.exit = asm_cursor;
    asm_move(R0, immediate(MULTIPLE));
    asm_return_to_c();

    routines.resolve = asm_cursor;
    asm_move(R1, in(FRAME));
    call_keeping_cache(C_FUNCTION(resolve_stub));
    asm_jump_to(R0);
}

// `enter` runs on into `go_on` when the function has no entry.
static void write_entry(void) {
    routines.enter = asm_cursor;
    load(R0, in_frame(FRAME_FUNCTION));
    load(R1, FIELD(R0, TAG_FUNCTION, Function, prototype));
    load(R1, FIELD(R1, 0, Prototype, entry));
    asm_compare(R1, immediate(0));
    uint8_t *has_none = skip_if(EQUAL);
    asm_jump_to(R1);
    land(has_none);
    asm_take_return(in_frame(FRAME_RESUME));
    load(R0, FIELD(R0, TAG_FUNCTION, Function, code));
    store(in_memory(&vm.frame), in(FRAME));
    store(in_memory(&vm.instruction), in(R0));
    routines.go_on = asm_cursor;
    asm_call_c(C_FUNCTION(continuation));
    load(FRAME, in_memory(&vm.frame));
    asm_jump_to(R0);
}

// A step has finished its instruction, and a helper's can be run again. A builtin's is finished
// here.
static void finish_instruction(Value result) {
    if (result == STEPPED || !is_call(plain_opcode(vm.instruction))) return;
    vm.frame[vm.instruction->c] = result;
    vm.instruction++;
}

static const uint8_t *write_c_call(bool counts_values) {
    const uint8_t *start = asm_cursor;
    asm_take_return(in_frame(FRAME_WAITING));
    asm_call_c(in(LAST_CACHE));
    if (counts_values) {
        asm_compare(R0, immediate(MULTIPLE));
        uint8_t *has_several = skip_if(EQUAL);
        store(in_memory(&vm.value_count), immediate(1));
        asm_give_return(in_frame(FRAME_WAITING));
        asm_return();
        land(has_several);
        load(R0, in_memory(&vm.values[0]));
    }
    asm_give_return(in_frame(FRAME_WAITING));
    asm_return();
    return start;
}

static void write_calls_of_c(void) {
    routines.refill = asm_cursor;
    asm_take_return(in_memory(saved_return));
    call_keeping_cache(C_FUNCTION(refill_unboxed));
    asm_give_return(in_memory(saved_return));
    asm_return();

    routines.call_c = write_c_call(false);
    routines.call_builtin = write_c_call(true);
    routines.discarded = asm_cursor;
    asm_call_c(C_FUNCTION(finish_instruction));
    asm_jump(ALWAYS, routines.exit);
}

void write_routines(void) {
    saved_cache = make_note(2 * sizeof(Value[CACHE_COUNT]));
    saved_return = make_note(sizeof(Value));
    write_ways_in();
    write_ways_out();
    write_entry();
    write_calls_of_c();
}
