// Functions of numbers that are done in line.
#include "native/library.h"

#include "number/number.h"
#include "object/hooks.h"

#include <math.h>

// Arithmetic and comparison. The compiler has instructions for most of these, so they are called
// when a program passes them as functions.

static bool operate(const Call *call) {
    return translate_arithmetic((Operator)call->variant, call->result, call->arguments[0],
                                call->arguments[1]);
}

// Fixnums are divided in line if there is no remainder.
static bool divide_exactly(const Call *call) {
    if (operate(call)) return true;
    if (!emit_division(call->arguments[0], call->arguments[1], false)) return false;
    asm_compare(R2, immediate(0));
    bail(NOT_EQUAL);
    return give(call, in(R0), A_FIXNUM);
}

static bool square(const Call *call) {
    return call->arguments[1].constant == from_fixnum(2) &&
           translate_arithmetic(MULTIPLY, call->result, call->arguments[0], call->arguments[0]);
}

static bool negate(const Call *call) {
    return translate_float_sign(XOR, call->result, call->arguments[0]) ||
           translate_arithmetic(SUBTRACT, call->result, constant_source(0), call->arguments[0]);
}

static bool compare_numbers(const Call *call) {
    Condition condition = (Condition)call->variant;
    return emit_comparison(&condition, call->arguments[0], call->arguments[1]) &&
           give_truth(call, condition);
}

// The variant is the condition for taking the second.
static bool choose_extreme(const Call *call) {
    if (translate_float_extreme(call->variant == LESS, call->result, call->arguments[0],
                                call->arguments[1]))
        return true;
    box(call->arguments[0]);
    box(call->arguments[1]);
    if (!require_all(call, A_FIXNUM)) return false;
    asm_move(R0, operand(call->arguments[0], R0));
    asm_move(R1, operand(call->arguments[1], R1));
    asm_compare(R0, in(R1));
    asm_select((Condition)call->variant, R0, R1);
    return give(call, in(R0), A_FIXNUM);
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

// Floats

enum { EXP, LOG, SIN, COS, TANH };

static bool apply_irrational(const Call *call) {
    static double (*const functions[])(double) = {
        [EXP] = exp, [LOG] = log, [SIN] = sin, [COS] = cos, [TANH] = tanh};
    return known_type(call->arguments[0]) != A_FIXNUM &&
           translate_float_function(functions[call->variant], call->result, call->arguments[0]);
}

// A distance on a grid is the root of a fixnum. Under --clisp that may have to be exact.
static bool take_root(const Call *call) {
    Source number = call->arguments[0];
    if (known_type(number) == UNKNOWN && wait_for_values()) return true;
    if (likely_type(number, UNKNOWN) == A_FIXNUM) {
        const Symbol *clisp = as_symbol(LISP_VARIABLE(CLISP));
        if (number.place >= FOLLOWED || !require(number, A_FIXNUM)) return false;
        asm_compare_stored(BITS_64, in_memory(&clisp->value), immediate(NIL));
        bail(NOT_EQUAL);
    }
    return translate_float_function(sqrt, call->result, number);
}

// With one argument, a double stays one.
static bool convert_to_float(const Call *call) {
    Source model = call->arguments[call->count - 1];
    Type type = likely_type(model, A_FIXNUM);
    if (call->count == 2 && !is_float(model.constant)) return false;
    return translate_to_float(float_width(type), call->result, call->arguments[0]);
}

// Bits

static bool shift(const Call *call) {
    return translate_shift(call->result, call->arguments[0], call->arguments[1]);
}

static bool complement(const Call *call) {
    return translate_arithmetic(XOR, call->result, call->arguments[0],
                                constant_source(from_fixnum(-1)));
}

// Leaves the low bits of the bit field's mask in the register that it returns, and the field's
// position in R1. The field must lie within a word. It spoils R0.
static Register fetch_field(Source field) {
    Register mask = borrow();
    if (is_constant(field)) {
        asm_move(mask, immediate((uint64_t)(((Wide)1 << as_fixnum(car(field.constant))) - 1)));
        asm_move(R1, immediate((uint64_t)as_fixnum(cdr(field.constant))));
        return mask;
    }
    Register byte = fetch(field, R0);
    load(R1, FIELD(byte, TAG_CONS, Cons, car));
    load(R0, FIELD(byte, TAG_CONS, Cons, cdr));
    asm_operate(OR, mask, R0, in(R1));
    asm_operate(AND, mask, mask, immediate(~from_fixnum(63)));
    asm_compare(mask, immediate(0));
    bail(NOT_EQUAL); // unless both are fixnums below 64
    asm_operate(ADD, mask, R0, in(R1));
    asm_compare(mask, immediate(from_fixnum(64)));
    bail(ABOVE);
    asm_operate(SHIFT_RIGHT, R1, R1, immediate(1));
    asm_move(mask, immediate(1));
    asm_operate(SHIFT_LEFT, mask, mask, in(R1));
    asm_operate(ADD, mask, mask, immediate((uint64_t)-1));
    asm_operate(SHIFT_RIGHT, R1, R0, immediate(1));
    return mask;
}

static bool require_field(Source field) {
    return is_constant(field) ? is_word_field(field.constant) : require(field, A_CONS);
}

static bool read_field(const Call *call) {
    Source field = call->arguments[0], integer = call->arguments[1];
    if (!fits_word(integer, true) || !require_field(field)) return false;
    Register mask = fetch_field(field);
    asm_operate(SHIFT_RIGHT_UNSIGNED, R0, fetch_word(integer, R0, true), in(R1));
    asm_operate(AND, R0, R0, in(mask));
    set_word(call->result, R0);
    return true;
}

// The old bits are cancelled by their difference from the new.
static bool write_field(const Call *call) {
    Source new = call->arguments[0], field = call->arguments[1], old = call->arguments[2];
    if (!fits_word(new, true) || !fits_word(old, false) || !require_field(field)) return false;
    Register mask = fetch_field(field), word = fetch_word(old, R2, false);
    asm_operate(SHIFT_LEFT, mask, mask, in(R1));
    asm_operate(SHIFT_LEFT, R0, fetch_word(new, R0, true), in(R1));
    asm_operate(XOR, R0, R0, in(word));
    asm_operate(AND, R0, R0, in(mask));
    asm_operate(XOR, R0, R0, in(word));
    set_word(call->result, R0);
    return true;
}

static bool test_bit(const Call *call) {
    Source index = call->arguments[0], integer = call->arguments[1];
    box(index);
    if (!fits_word(integer, true) || !require(index, A_FIXNUM)) return false;
    asm_operate(SHIFT_RIGHT, R1, fetch(index, R1), immediate(1));
    asm_compare(R1, immediate(64));
    bail(NOT_BELOW);
    asm_operate(SHIFT_RIGHT_UNSIGNED, R0, fetch_word(integer, R0, true), in(R1));
    asm_compare_low_bits(R0, 1, 0);
    return give_truth(call, NOT_EQUAL);
}

static Value count_ones(uint64_t word) {
    return from_fixnum(__builtin_popcountll(word));
}

static Value count_significant(uint64_t word) {
    return from_fixnum(word == 0 ? 0 : 64 - __builtin_clzll(word));
}

static bool count_bits(const Call *call) {
    if (!fits_word(call->arguments[0], false)) return false;
    asm_move(R0, in(fetch_word(call->arguments[0], R0, false)));
    asm_call_c(call->variant ? C_FUNCTION(count_significant) : C_FUNCTION(count_ones));
    forget_cache();
    return give(call, in(R0), A_FIXNUM);
}

enum { BITWISE = TAKES_UNBOXED | KEEPS_LOW_BITS };

const InLine numbers_in_line[] = {
    {"+", 2, operate, ADD, TAKES_UNBOXED},
    {"-", 2, operate, SUBTRACT, TAKES_UNBOXED},
    {"-", 1, negate, 0, TAKES_UNBOXED},
    {"*", 2, operate, MULTIPLY, TAKES_UNBOXED},
    {"/", 2, divide_exactly, DIVIDE, TAKES_UNBOXED},
    {"expt", 2, square, 0, TAKES_UNBOXED},
    {"<", 2, compare_numbers, LESS, TAKES_UNBOXED},
    {">", 2, compare_numbers, GREATER, TAKES_UNBOXED},
    {"=", 2, compare_numbers, EQUAL, TAKES_UNBOXED},
    {"min", 2, choose_extreme, GREATER, TAKES_UNBOXED},
    {"max", 2, choose_extreme, LESS, TAKES_UNBOXED},
    {"evenp", 1, test_parity, EQUAL, 0},
    {"oddp", 1, test_parity, NOT_EQUAL, 0},
    {"rem", 2, take_remainder, 0, 0},
    {"floor", 2, divide, true, GIVES_TWO_VALUES},
    {"truncate", 2, divide, false, GIVES_TWO_VALUES},
    {"sqrt", 1, take_root, 0, TAKES_UNBOXED},
    {"exp", 1, apply_irrational, EXP, TAKES_UNBOXED},
    {"log", 1, apply_irrational, LOG, TAKES_UNBOXED},
    {"sin", 1, apply_irrational, SIN, TAKES_UNBOXED},
    {"cos", 1, apply_irrational, COS, TAKES_UNBOXED},
    {"tanh", 1, apply_irrational, TANH, TAKES_UNBOXED},
    {"float", 1, convert_to_float, 0, TAKES_UNBOXED},
    {"float", 2, convert_to_float, 0, TAKES_UNBOXED},
    {"logand", 2, operate, AND, BITWISE | MASKS},
    {"logior", 2, operate, OR, BITWISE},
    {"logxor", 2, operate, XOR, BITWISE},
    {"lognot", 1, complement, 0, BITWISE},
    {"ash", 2, shift, 0, TAKES_UNBOXED},
    {"ldb", 2, read_field, 0, TAKES_UNBOXED | READS_FIELD},
    {"dpb", 3, write_field, 0, TAKES_UNBOXED},
    {"logbitp", 2, test_bit, 0, TAKES_UNBOXED},
    {"logcount", 1, count_bits, false, TAKES_UNBOXED},
    {"integer-length", 1, count_bits, true, TAKES_UNBOXED},
    {NULL, 0, NULL, 0, 0},
};
