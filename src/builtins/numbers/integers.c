// Functions of integers alone: their bits, common divisors and square roots.
#include "builtins/builtin.h"
#include "number/number.h"
#include "number/ratio.h"

#include <inttypes.h>
#include <math.h>

static Value fold_integers(IntegerOperation *operation, Value result, const Value *args,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        poll_interrupt();
        result = integer_operate(operation, result, check_integer(args[i]));
    }
    return result;
}

BUILTIN(gcd, "gcd", "&rest integers", "Returns the greatest common divisor of INTEGERS.") {
    if (count == 2 && is_fixnum(args[0] | args[1]))
        return integer_from_wide(
            word_gcd((uint64_t)imaxabs(as_fixnum(args[0])), (uint64_t)imaxabs(as_fixnum(args[1]))));
    return fold_integers(mpz_gcd, from_fixnum(0), args, count);
}

BUILTIN(lcm, "lcm", "&rest integers", "Returns the least common multiple of INTEGERS.") {
    return fold_integers(mpz_lcm, from_fixnum(1), args, count);
}

static inline Value check_natural(Value value) {
    if (is_fixnum(value) ? as_fixnum(value) < 0 : !is_integer(value) || as_bignum(value)->size < 0)
        raise_type_error(value, "(integer 0)", "a non-negative integer");
    return value;
}

static void integer_root(mpz_ptr result, mpz_srcptr natural, mpz_srcptr degree) {
    mpz_root(result, natural, mpz_get_ui(degree));
}

BUILTIN(isqrt, "isqrt", "integer", "Returns the square root of INTEGER, rounded down.") {
    if (is_fixnum(args[0]) &&
        args[0] < from_size((size_t)1 << 50)) // so a double cannot be off by one
        return from_fixnum((int64_t)sqrt((double)as_fixnum(args[0])));
    return integer_operate(integer_root, check_natural(args[0]), from_fixnum(2));
}

#define BITWISE(name, operator, operation, identity, where)                                        \
    BUILTIN(name, #name, "&rest integers", "Returns the bits that are set in " where ".") {        \
        Wide result = identity;                                                                    \
        size_t done = 0;                                                                           \
        while (done < count && is_wide(args[done])) result operator as_wide(args[done++]);         \
        return fold_integers(operation, integer_from_wide(result), args + done, count - done);     \
    }

BITWISE(logand, &=, mpz_and, -1, "all of INTEGERS")
BITWISE(logior, |=, mpz_ior, 0, "any of INTEGERS")
BITWISE(logxor, ^=, mpz_xor, 0, "an odd number of INTEGERS")

static Value complement(Value integer) {
    return number_subtract(from_fixnum(-1), check_integer(integer));
}

BUILTIN(lognot, "lognot", "integer", "Returns INTEGER with every bit flipped.") {
    return complement(args[0]);
}

// A bignum counts as further than any integer reaches.
static int64_t bit_count(Value integer) {
    return is_fixnum(integer) ? as_fixnum(integer)
                              : number_sign(check_integer(integer)) * FIXNUM_MAX;
}

BUILTIN(ash, "ash", "integer count",
        "Shifts the bits of INTEGER left by COUNT, or right if COUNT is negative.") {
    return integer_shift(check_integer(args[0]), bit_count(args[1]));
}

BUILTIN(logbitp, "logbitp", "index integer", "Returns true if bit INDEX of INTEGER is set.") {
    mp_bitcnt_t index = (mp_bitcnt_t)bit_count(check_natural(args[0]));
    if (is_fixnum(args[1])) return from_bool(as_fixnum(args[1]) >> (index < 63 ? index : 63) & 1);
    return from_bool(mpz_tstbit(MPZ(check_integer(args[1])), index));
}

// INTEGER, flipped if need be so that its sign bits are zeros.
static Value significant_bits(Value integer) {
    return number_sign(check_integer(integer)) < 0 ? complement(integer) : integer;
}

BUILTIN(logcount, "logcount", "integer",
        "Returns how many bits of INTEGER are set or, if it is negative, clear.") {
    Value bits = significant_bits(args[0]);
    return from_size(is_fixnum(bits) ? (size_t)__builtin_popcountll(bits)
                                     : mpz_popcount(MPZ(bits)));
}

BUILTIN(integer_length, "integer-length", "integer",
        "Returns how many bits INTEGER needs, not counting its sign.") {
    return from_size(integer_bits(significant_bits(args[0])));
}

// Fields of bits

typedef struct {
    int64_t size, position;
} Field;

static Field check_field(Value byte) {
    if (!is_cons(byte)) raise_type_error(byte, "cons", "a field of bits, as (byte 4 0) makes");
    return (Field){bit_count(check_natural(car(byte))), bit_count(check_natural(cdr(byte)))};
}

static bool is_wide_field(Field field) {
    return field.size + field.position < 127;
}

static Value field_mask(Field field) {
    return number_subtract(integer_shift(from_fixnum(1), field.size), from_fixnum(1));
}

BUILTIN(ldb, "ldb", "byte integer",
        "Returns the field BYTE of INTEGER: (ldb (byte 4 4) #xAB) is #xA.") {
    Field field = check_field(args[0]);
    if (is_wide(args[1]) && is_wide_field(field))
        return integer_from_wide(as_wide(args[1]) >> field.position &
                                 (((Wide)1 << field.size) - 1));
    Value shifted = integer_shift(check_integer(args[1]), -field.position);
    return integer_operate(mpz_and, shifted, field_mask(field));
}

BUILTIN(dpb, "dpb", "new byte integer", "Returns INTEGER with NEW in its field BYTE.") {
    Field field = check_field(args[1]);
    Value new = check_integer(args[0]), old = check_integer(args[2]);
    if (is_wide(new) && is_wide(old) && is_wide_field(field)) {
        Wide changes =
            (as_wide(old) >> field.position ^ as_wide(new)) & (((Wide)1 << field.size) - 1);
        return integer_from_wide(as_wide(old) ^ changes << field.position);
    }
    Value changes = integer_operate(mpz_xor, integer_shift(old, -field.position), new);
    changes = integer_operate(mpz_and, changes, field_mask(field));
    return integer_operate(mpz_xor, old, integer_shift(changes, field.position));
}
