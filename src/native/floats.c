// Floats, which stay unboxed for as long as they can (unboxed.c).
#include "native/translate.h"

// A double is sure to hold a fixnum whose word lies in a range of this size round zero.
enum { EXACT_FIXNUMS = 1 << 30 };

static bool is_float_type(Type type) {
    return boxed_type(type) == A_SINGLE || boxed_type(type) == A_DOUBLE;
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
        Type guess = is_float_type(other) ? boxed_type(other) : A_FIXNUM;
        types[side] = likely_type(sources[side], guess);
        if (!is_followed(sources[side]) || (types[side] != A_FIXNUM && !is_float_type(types[side])))
            return false;
    }
    return (types[0] != A_FIXNUM || types[1] != A_FIXNUM) && require(left, types[0]) &&
           require(right, types[1]);
}

// The rest take operands whose types are known.

static Width width_of(Source number) {
    return float_width(known_type(number));
}

static FloatRegister fetch_as(Width width, Source number, FloatRegister scratch) {
    if (known_type(number) == A_FIXNUM) {
        asm_operate(SHIFT_RIGHT, R0, fetch(number, R0), immediate(1));
        asm_float_from_integer(width, scratch, R0);
        return scratch;
    }
    FloatRegister own = fetch_float(width_of(number), number, scratch);
    if (width == width_of(number)) return own;
    asm_float_convert(width, scratch, own);
    return scratch;
}

// An infinity or a NaN, whose exponent is all ones, is an error that the VM signals.
static bool set_if_finite(size_t place, Width width, FloatRegister number) {
    asm_float_to_bits(width, R0, number);
    Operand all_ones = immediate(width == BITS_64 ? 0x7ff : 0x7f800000);
    if (width == BITS_64) asm_operate(SHIFT_RIGHT_UNSIGNED, R0, R0, immediate(52));
    asm_operate(AND, R0, R0, all_ones);
    asm_compare(R0, all_ones);
    bail(EQUAL);
    set_float(width, place, number);
    return true;
}

bool translate_float_arithmetic(Operator operation, size_t place, Source left, Source right) {
    if (!require_floats(left, right)) return false;
    Width width = width_of(left) == BITS_64 ? BITS_64 : width_of(right);
    FloatRegister first = fetch_as(width, left, F0);
    asm_float_operate(width, operation, first, fetch_as(width, right, F1));
    return set_if_finite(place, width, F0);
}

static bool may_be_rounded(Source number) {
    return known_type(number) == A_FIXNUM &&
           !(is_constant(number) && number.constant + EXACT_FIXNUMS / 2 < EXACT_FIXNUMS);
}

// A comparison is exact. To round a fixnum keeps its order, but can make it equal to the float.
bool emit_float_comparison(Source left, Source right) {
    if (!require_floats(left, right)) return false;
    bool are_singles =
        boxed_type(known_type(left)) == A_SINGLE && boxed_type(known_type(right)) == A_SINGLE;
    Width width = are_singles ? BITS_32 : BITS_64;
    FloatRegister first = fetch_as(width, left, F0), other = fetch_as(width, right, F1);
    asm_float_compare(width, first, other);
    if (!may_be_rounded(left) && !may_be_rounded(right)) return true;
    uint8_t *differs = skip_if(NOT_EQUAL);
    Register fixnum = fetch(may_be_rounded(left) ? left : right, R0);
    asm_operate(ADD, R0, fixnum, immediate(EXACT_FIXNUMS / 2));
    asm_compare(R0, immediate(EXACT_FIXNUMS));
    bail(NOT_BELOW);
    asm_float_compare(width, first, other);
    land(differs);
    return true;
}

// The operation is on the sign bit: XOR negates, and AND takes the absolute value.
bool translate_float_sign(Operator operation, size_t place, Source number) {
    if (!require_floats(number, number)) return false;
    Width width = width_of(number);
    uint64_t sign = (uint64_t)1 << (width == BITS_64 ? 63 : 31);
    asm_float_to_bits(width, R0, fetch_float(width, number, F0));
    asm_operate(operation, R0, R0, immediate(operation == AND ? sign - 1 : sign));
    asm_float_from_bits(width, F0, R0);
    set_float(width, place, F0);
    return true;
}

// The result is one of the two as it is, so they must be of one kind.
bool translate_float_extreme(bool is_largest, size_t place, Source left, Source right) {
    if (!require_floats(left, right) ||
        boxed_type(known_type(left)) != boxed_type(known_type(right)))
        return false;
    Width width = width_of(left);
    asm_float_move(F0, fetch_float(width, left, F0));
    FloatRegister other = fetch_float(width, right, F1);
    asm_float_compare(width, F0, other);
    uint8_t *keeps_first = skip_if(is_largest ? NOT_BELOW : NOT_ABOVE);
    asm_float_move(F0, other);
    land(keeps_first);
    set_float(width, place, F0);
    return true;
}

// As in the builtins, the function is computed in double precision. NUMBER may be a known fixnum.
bool translate_float_function(double (*function)(double), size_t place, Source number) {
    if (known_type(number) == UNKNOWN && wait_for_values()) return true;
    if (known_type(number) != A_FIXNUM && !require_floats(number, number)) return false;
    asm_float_move(F0, fetch_as(BITS_64, number, F0));
    asm_call_c(C_FUNCTION(function));
    forget_cache();
    if (width_of(number) == BITS_32) asm_float_convert(BITS_32, F0, F0);
    return set_if_finite(place, width_of(number), F0);
}

bool translate_to_float(Width width, size_t place, Source number) {
    if (!is_followed(number) || (!require_floats(number, number) && !require(number, A_FIXNUM)))
        return false;
    return set_if_finite(place, width, fetch_as(width, number, F0));
}
