// Functions of numbers that are done in line.
#include "native/library.h"

static bool operate(const Call *call) {
    return translate_arithmetic((Operator)call->variant, call->result, call->arguments[0],
                                call->arguments[1]);
}

static bool negate(const Call *call) {
    return require_all(call, A_FIXNUM) &&
           translate_arithmetic(SUBTRACT, call->result, constant_source(0), call->arguments[0]);
}

static bool shift(const Call *call) {
    return translate_shift(call->result, call->arguments[0], call->arguments[1]);
}

static bool choose_extreme(const Call *call) {
    if (!require_all(call, A_FIXNUM)) return false;
    asm_move(R0, operand(call->arguments[0], R0));
    asm_move(R1, operand(call->arguments[1], R1));
    asm_compare(R0, in(R1));
    asm_select((Condition)call->variant, R0, R1);
    return give(call, in(R0), A_FIXNUM);
}

// The compiler has instructions for these. They are called when a program passes them as functions.
static bool compare_fixnums(const Call *call) {
    return compare_immediates(call, A_FIXNUM);
}

static bool test_parity(const Call *call) {
    if (!require_all(call, A_FIXNUM)) return false;
    asm_compare_low_bits(fetch(call->arguments[0], R0), 2, 0);
    return give_truth(call, (Condition)call->variant);
}

static bool take_remainder(const Call *call) {
    return emit_division(call->arguments[0], call->arguments[1], false) &&
           give(call, in(R2), A_FIXNUM);
}

static bool divide(const Call *call) {
    if (!emit_division(call->arguments[0], call->arguments[1], call->variant)) return false;
    store(in_memory(&vm.values[0]), in(R0));
    store(in_memory(&vm.values[1]), in(R2));
    return give(call, in(R0), A_FIXNUM);
}

const InLine numbers_in_line[] = {
    {"/", 2, operate, DIVIDE, false},
    {"logand", 2, operate, AND, false},
    {"logior", 2, operate, OR, false},
    {"logxor", 2, operate, XOR, false},
    {"-", 1, negate, 0, false},
    {"ash", 2, shift, 0, false},
    {"min", 2, choose_extreme, GREATER, false},
    {"max", 2, choose_extreme, LESS, false},
    {"<", 2, compare_fixnums, LESS, false},
    {">", 2, compare_fixnums, GREATER, false},
    {"=", 2, compare_fixnums, EQUAL, false},
    {"evenp", 1, test_parity, EQUAL, false},
    {"oddp", 1, test_parity, NOT_EQUAL, false},
    {"rem", 2, take_remainder, 0, false},
    {"floor", 2, divide, true, true},
    {"truncate", 2, divide, false, true},
    {NULL, 0, NULL, 0, false},
};
