// Floats. A single is immediate, and a double stays unboxed for as long as it can (unboxed.c).
#include "native/translate.h"

static bool is_double_type(Type type) {
    return type == A_DOUBLE || type == UNBOXED_DOUBLE;
}

static bool is_float_type(Type type) {
    return type == A_SINGLE || is_double_type(type);
}

static bool is_followed(Source source) {
    return is_constant(source) || source.place < FOLLOWED;
}

// Guards the types of two operands, of which one at least is a float and the other may be a fixnum.
// What is not known is guessed to be like the other.
static bool require_floats(Source left, Source right) {
    Source sources[] = {left, right};
    Type types[2];
    for (size_t side = 0; side < 2; side++) {
        Type other = known_type(sources[1 - side]);
        Type guess = is_double_type(other) ? A_DOUBLE : other == A_SINGLE ? A_SINGLE : A_FIXNUM;
        types[side] = likely_type(sources[side], guess);
        if (!is_followed(sources[side]) || (types[side] != A_FIXNUM && !is_float_type(types[side])))
            return false;
    }
    return (types[0] != A_FIXNUM || types[1] != A_FIXNUM) && require(left, types[0]) &&
           require(right, types[1]);
}

// The rest take operands whose types are known.

static Width width_of(Source number) {
    return is_double_type(known_type(number)) ? BITS_64 : BITS_32;
}

static FloatRegister fetch_float(Source number, Width width, FloatRegister scratch) {
    FloatRegister result = scratch;
    if (known_type(number) == A_FIXNUM) {
        asm_operate(SHIFT_RIGHT, R0, fetch(number, R0), immediate(1));
        asm_float_from_integer(width, scratch, R0);
        return scratch;
    }
    if (known_type(number) == A_SINGLE) {
        asm_operate(SHIFT_RIGHT_UNSIGNED, R0, fetch(number, R0), immediate(32));
        asm_float_from_bits(BITS_32, scratch, R0);
    } else {
        result = fetch_double(number, scratch);
    }
    if (width == width_of(number)) return result;
    asm_float_convert(width, scratch, result);
    return scratch;
}

void set_single(size_t place) {
    asm_operate(SHIFT_LEFT, R0, R0, immediate(32));
    asm_operate(ADD, R0, R0, immediate(TAG_SINGLE));
    set(place, in(R0), A_SINGLE);
}

// An infinity or a NaN, whose exponent is all ones, is an error that the VM signals.
static bool set_if_finite(size_t place, Width width, FloatRegister number) {
    asm_float_to_bits(width, R0, number);
    Operand all_ones = immediate(width == BITS_64 ? 0x7ff : 0x7f800000);
    Register exponent = width == BITS_64 ? R0 : R1;
    if (width == BITS_64) asm_operate(SHIFT_RIGHT_UNSIGNED, R0, R0, immediate(52));
    asm_operate(AND, exponent, R0, all_ones);
    asm_compare(exponent, all_ones);
    bail(EQUAL);
    if (width == BITS_64)
        set_double(place, number);
    else
        set_single(place);
    return true;
}

bool translate_float_arithmetic(Operator operation, size_t place, Source left, Source right) {
    if (!require_floats(left, right)) return false;
    Width width = width_of(left) == BITS_64 ? BITS_64 : width_of(right);
    FloatRegister first = fetch_float(left, width, F0);
    asm_float_operate(width, operation, first, fetch_float(right, width, F1));
    return set_if_finite(place, width, F0);
}

// A comparison is exact, so a fixnum must be small enough for a double to hold it.
static void require_exact(Source number) {
    if (known_type(number) != A_FIXNUM) return;
    asm_operate(ADD, R0, fetch(number, R0), immediate(1U << 30));
    asm_compare(R0, immediate(INT32_MAX));
    bail(ABOVE);
}

bool emit_float_comparison(Source left, Source right) {
    if (!require_floats(left, right)) return false;
    require_exact(left);
    require_exact(right);
    FloatRegister first = fetch_float(left, BITS_64, F0);
    asm_float_compare(first, fetch_float(right, BITS_64, F1));
    return true;
}

// The operation is on the sign bit: XOR negates, and AND takes the absolute value.
bool translate_float_sign(Operator operation, size_t place, Source number) {
    if (!require_floats(number, number)) return false;
    Operand sign = immediate(operation == AND ? INT64_MAX : (uint64_t)INT64_MIN);
    if (known_type(number) == A_SINGLE) {
        asm_operate(operation, R0, fetch(number, R0), sign);
        set(place, in(R0), A_SINGLE);
        return true;
    }
    asm_float_to_bits(BITS_64, R0, fetch_double(number, F0));
    asm_operate(operation, R0, R0, sign);
    asm_float_from_bits(BITS_64, F0, R0);
    set_double(place, F0);
    return true;
}

// The result is one of the two as it is, so they must be of one kind.
bool translate_float_extreme(bool is_largest, size_t place, Source left, Source right) {
    if (!require_floats(left, right) || known_type(left) == A_FIXNUM ||
        known_type(right) == A_FIXNUM || width_of(left) != width_of(right))
        return false;
    asm_float_move(F0, fetch_float(left, BITS_64, F0));
    FloatRegister other = fetch_float(right, BITS_64, F1);
    asm_float_compare(F0, other);
    uint8_t *keeps_first = skip_if(is_largest ? NOT_BELOW : NOT_ABOVE);
    asm_float_move(F0, other);
    land(keeps_first);
    if (width_of(left) == BITS_32) asm_float_convert(BITS_32, F0, F0);
    return set_if_finite(place, width_of(left), F0);
}

// As in the builtins, the function is computed in double precision.
bool translate_float_function(double (*function)(double), size_t place, Source number) {
    if (known_type(number) == UNKNOWN && wait_for_values()) return true;
    if (!require_floats(number, number)) return false;
    asm_float_move(F0, fetch_float(number, BITS_64, F0));
    asm_call_c(C_FUNCTION(function));
    forget_cache();
    if (width_of(number) == BITS_32) asm_float_convert(BITS_32, F0, F0);
    return set_if_finite(place, width_of(number), F0);
}

bool translate_to_float(Width width, size_t place, Source number) {
    if (!is_followed(number) || (!require_floats(number, number) && !require(number, A_FIXNUM)))
        return false;
    return set_if_finite(place, width, fetch_float(number, width, F0));
}
