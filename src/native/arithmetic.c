// Arithmetic on fixnums, which stay tagged as in the VM, and the choice between those, floats and
// words.
#include "native/translate.h"

#include "number/number.h"

// A word that is unboxed may well be a fixnum.
static bool require_fixnums(Source left, Source right) {
    box(left);
    box(right);
    return likely_type(left, A_FIXNUM) == A_FIXNUM && require(right, A_FIXNUM) &&
           require(left, A_FIXNUM);
}

// Operations

// After a first overflow, words may do.
static void operate_on_fixnums(Operator operation, size_t place, Source left, Source right) {
    Register first = fetch(left, R0);
    Operand other = operand(right, R1);
    if (operation == MULTIPLY && is_constant(right)) {
        other = immediate((uint64_t)as_fixnum(right.constant));
    } else if (operation == MULTIPLY) {
        asm_operate(SHIFT_RIGHT, R0, first, immediate(1));
        first = R0;
    }
    if (operation <= MULTIPLY)
        (run.attempt == 0 ? guard : bail)(asm_operate_checked(operation, R0, first, other));
    else
        asm_operate(operation, R0, first, other);
    set(place, in(R0), A_FIXNUM);
}

bool translate_arithmetic(Operator operation, size_t place, Source left, Source right) {
    if (operation <= DIVIDE && translate_float_arithmetic(operation, place, left, right))
        return true;
    if (operation == DIVIDE) return false;
    if (translate_word_arithmetic(operation, place, left, right)) return true;
    if (!require_fixnums(left, right)) return false;
    operate_on_fixnums(operation, place, left, right);
    return true;
}

bool emit_comparison(Condition *condition, Source left, Source right) {
    if (emit_float_comparison(left, right) || emit_word_comparison(left, right)) {
        if (*condition >= LESS) *condition += BELOW - LESS;
        return true;
    }
    if (!require_fixnums(left, right)) return false;
    Register first = fetch(left, R0);
    asm_compare(first, operand(right, R1));
    return true;
}

bool translate_abs(size_t place, Source number) {
    if (translate_float_sign(AND, place, number)) return true;
    if (!require_fixnums(number, number)) return false;
    Register value = fetch(number, R1);
    asm_move(R0, immediate(0));
    bail(asm_operate_checked(SUBTRACT, R0, R0, in(value)));
    asm_compare(R0, immediate(0));
    asm_select(LESS, R0, value);
    set(place, in(R0), A_FIXNUM);
    return true;
}

// Shifts. The code is for one direction, which is that of the first count seen.

// The size of the shift, as a constant or in R1.
static Operand fetch_distance(Source count) {
    int64_t seen = as_fixnum(peek(count));
    if (is_constant(count)) return immediate((uint64_t)(seen < 0 ? -seen : seen));
    asm_operate(SHIFT_RIGHT, R1, fetch(count, R1), immediate(1));
    if (seen < 0) asm_operate(MULTIPLY, R1, R1, immediate((uint64_t)-1));
    asm_compare(R1, immediate(64));
    guard(NOT_BELOW);
    return in(R1);
}

// Shifts VALUE left into R0, and guards that shifting BACK would undo that.
static void shift_exactly(Register value, Operand distance, Operator back) {
    Register undone = borrow();
    asm_operate(SHIFT_LEFT, R0, value, distance);
    asm_operate(back, undone, R0, distance);
    asm_compare(undone, in(value));
    guard(NOT_EQUAL);
}

// Whether INTEGER, as it is now, has more than BITS bits once it is shifted left by COUNT.
static bool outgrows(Source integer, int64_t count, size_t bits) {
    return count > 0 && is_integer(peek(integer)) && peek(integer) != from_fixnum(0) &&
           integer_bits(peek(integer)) + (size_t)count > bits;
}

static bool shift_word(size_t place, Source integer, Source count) {
    int64_t seen = as_fixnum(peek(count));
    bool is_modular = seen >= 0 && fits_word(integer, true) && is_masked(place);
    if (!is_modular && (!fits_word(integer, false) || outgrows(integer, seen, 64))) return false;
    Operand distance = fetch_distance(count);
    Register word = fetch_word(integer, R2, is_modular);
    if (seen >= 0 && !is_modular)
        shift_exactly(word, distance, SHIFT_RIGHT_UNSIGNED);
    else
        asm_operate(seen < 0 ? SHIFT_RIGHT_UNSIGNED : SHIFT_LEFT, R0, word, distance);
    set_word(place, R0);
    return true;
}

bool translate_shift(size_t place, Source integer, Source count) {
    if (!is_constant(count) && wait_for_values()) return true;
    if (!require_fixnums(count, count)) return false;
    int64_t seen = as_fixnum(peek(count));
    if (seen <= -64 || seen >= 64) return false;
    if (is_likely_wide(integer) || outgrows(integer, seen, 62))
        return shift_word(place, integer, count);
    if (!require_fixnums(integer, integer)) return false;
    Operand distance = fetch_distance(count);
    Register value = fetch(integer, R2);
    if (seen >= 0) {
        shift_exactly(value, distance, SHIFT_RIGHT);
    } else {
        asm_operate(SHIFT_RIGHT, R0, value, distance);
        asm_operate(AND, R0, R0, immediate(~(uint64_t)1));
    }
    set(place, in(R0), A_FIXNUM);
    return true;
}

// Division

// The quotient is the upper half of a product with the reciprocal, which is exact so long as the
// product of the two operands fits a word.
static void divide_by_multiplying(Source dividend, Value divisor) {
    Register value = fetch(dividend, R0);
    asm_compare(value, immediate(UINT64_MAX / divisor / 2));
    guard(NOT_BELOW);
    asm_move(R0, in(value));
    asm_move(R1, immediate(UINT64_MAX / divisor + 1));
    asm_multiply_high();
    asm_operate(MULTIPLY, R1, R2, immediate(divisor));
    asm_operate(SHIFT_LEFT, R0, R2, immediate(1));
    asm_operate(SUBTRACT, R2, fetch(dividend, R2), in(R1));
}

static void divide_by_shifting(Source dividend, Value divisor) {
    Register value = fetch(dividend, R0);
    asm_operate(AND, R2, value, immediate(divisor - 1));
    asm_operate(SHIFT_RIGHT, R0, value, immediate((uint64_t)__builtin_ctzll(divisor)));
    asm_operate(SHIFT_LEFT, R0, R0, immediate(1));
}

static void divide_in_general(Source dividend, Source divisor, bool rounds_down) {
    asm_move(R1, operand(divisor, R1));
    asm_compare(R1, immediate(0));
    bail(NOT_GREATER);
    asm_move(R0, operand(dividend, R0));
    asm_divide();
    if (rounds_down) {
        asm_compare(R2, immediate(0));
        uint8_t *is_down = skip_if(NOT_LESS);
        asm_operate(ADD, R2, R2, in(R1));
        asm_operate(ADD, R0, R0, immediate((uint64_t)-1));
        land(is_down);
    }
    asm_operate(SHIFT_LEFT, R0, R0, immediate(1));
}

bool emit_division(Source dividend, Source divisor, bool rounds_down) {
    if (!require_fixnums(dividend, divisor)) return false;
    Value known = is_constant(divisor) && as_fixnum(divisor.constant) > 0 ? divisor.constant : 0;
    if (known != 0 && rounds_down && (known & (known - 1)) == 0)
        divide_by_shifting(dividend, known);
    else if (known != 0 && known < INT32_MAX && run.attempt == 0)
        divide_by_multiplying(dividend, known);
    else
        divide_in_general(dividend, divisor, rounds_down);
    return true;
}
