// Arithmetic on fixnums and floats. Fixnums stay tagged, as in the VM.
#include "native/translate.h"

#include "number/number.h"

static bool require_fixnums(Source left, Source right) {
    return likely_type(left, A_FIXNUM) == A_FIXNUM && require(right, A_FIXNUM) &&
           require(left, A_FIXNUM);
}

// Floats

static bool is_float_type(Type type) {
    return type == A_SINGLE || type == A_DOUBLE;
}

// Two operands, of which one at least is a float and the other may be a fixnum.
typedef struct {
    Source sources[2];
    Type types[2];
} Floats;

static bool require_floats(Floats *floats) {
    for (size_t side = 0; side < 2; side++) {
        Type other = known_type(floats->sources[1 - side]);
        Type type = likely_type(floats->sources[side], is_float_type(other) ? other : A_FIXNUM);
        if (type != A_FIXNUM && !is_float_type(type)) return false;
        floats->types[side] = type;
    }
    return (floats->types[0] != A_FIXNUM || floats->types[1] != A_FIXNUM) &&
           require(floats->sources[0], floats->types[0]) &&
           require(floats->sources[1], floats->types[1]);
}

static void load_floats(const Floats *floats, Width width) {
    for (FloatRegister side = F0; side <= F1; side++) {
        Type type = floats->types[side];
        Register value = fetch(floats->sources[side], R0);
        if (type == A_FIXNUM) {
            asm_operate(SHIFT_RIGHT, R0, value, immediate(1));
            asm_float_from_integer(width, side, R0);
        } else if (type == A_SINGLE) {
            asm_operate(SHIFT_RIGHT_UNSIGNED, R0, value, immediate(32));
            asm_float_from_bits(BITS_32, side, R0);
            if (width == BITS_64) asm_float_widen(side);
        } else {
            load(R0, FIELD(value, TAG_OBJECT, Double, value));
            asm_float_from_bits(BITS_64, side, R0);
        }
    }
}

// An infinity or a NaN, whose exponent is all ones, is an error that the VM signals.
static void operate_on_floats(Operator operation, size_t place, const Floats *floats) {
    Width width = floats->types[0] == A_DOUBLE || floats->types[1] == A_DOUBLE ? BITS_64 : BITS_32;
    load_floats(floats, width);
    asm_float_operate(width, operation);
    asm_float_to_bits(width, R0);
    Operand all_ones = immediate(width == BITS_64 ? 0x7ff : 0xff);
    asm_operate(SHIFT_RIGHT_UNSIGNED, R1, R0, immediate(width == BITS_64 ? 52 : 23));
    asm_operate(AND, R1, R1, all_ones);
    asm_compare(R1, all_ones);
    bail(EQUAL);
    set_float(place, width);
}

// A comparison is exact, so a fixnum must be small enough for a double to hold it.
static void compare_floats(const Floats *floats) {
    for (size_t side = 0; side < 2; side++) {
        if (floats->types[side] != A_FIXNUM) continue;
        asm_operate(ADD, R0, fetch(floats->sources[side], R0), immediate(1U << 30));
        asm_compare(R0, immediate(INT32_MAX));
        bail(ABOVE);
    }
    load_floats(floats, BITS_64);
    asm_float_compare();
}

// Operations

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
        bail(asm_operate_checked(operation, R0, first, other));
    else
        asm_operate(operation, R0, first, other);
    set(place, in(R0), A_FIXNUM);
}

bool translate_arithmetic(Operator operation, size_t place, Source left, Source right) {
    Floats floats = {{left, right}, {UNKNOWN, UNKNOWN}};
    if (operation <= DIVIDE && require_floats(&floats))
        operate_on_floats(operation, place, &floats);
    else if (operation != DIVIDE && require_fixnums(left, right))
        operate_on_fixnums(operation, place, left, right);
    else
        return false;
    return true;
}

bool translate_comparison(Condition condition, Source left, Source right) {
    Floats floats = {{left, right}, {UNKNOWN, UNKNOWN}};
    if (require_floats(&floats)) {
        compare_floats(&floats);
        decide(condition == LESS ? BELOW : condition == GREATER ? ABOVE : EQUAL);
        return true;
    }
    if (!require_fixnums(left, right)) return false;
    Register first = fetch(left, R0);
    asm_compare(first, operand(right, R1));
    decide(condition);
    return true;
}

bool translate_abs(size_t place, Source number) {
    if (!require(number, A_FIXNUM)) return false;
    Register value = fetch(number, R1);
    asm_move(R0, immediate(0));
    bail(asm_operate_checked(SUBTRACT, R0, R0, in(value)));
    asm_compare(R0, immediate(0));
    asm_select(LESS, R0, value);
    set(place, in(R0), A_FIXNUM);
    return true;
}

// The code is for one direction, which is that of the first count seen.
bool translate_shift(size_t place, Source integer, Source count) {
    if (!is_constant(count) && wait_for_values()) return true;
    if (!require_fixnums(integer, count)) return false;
    bool is_left = as_fixnum(peek(count)) >= 0;
    Operand bits =
        immediate((uint64_t)(is_left ? as_fixnum(peek(count)) : -as_fixnum(peek(count))));
    if (bits.constant >= 64) return false;
    if (!is_constant(count)) {
        asm_operate(SHIFT_RIGHT, R1, fetch(count, R1), immediate(1));
        if (!is_left) asm_operate(MULTIPLY, R1, R1, immediate((uint64_t)-1));
        asm_compare(R1, immediate(64));
        guard(NOT_BELOW);
        bits = in(R1);
    }
    Register value = fetch(integer, R2);
    asm_operate(is_left ? SHIFT_LEFT : SHIFT_RIGHT, R0, value, bits);
    if (is_left) {
        Register back = borrow();
        asm_operate(SHIFT_RIGHT, back, R0, bits);
        asm_compare(back, in(value));
        bail(NOT_EQUAL);
    } else {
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
