// Functions of integers alone: their bits, common divisors and square roots.
#include "builtins/builtin.h"
#include "number/number.h"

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
    return fold_integers(mpz_gcd, from_fixnum(0), args, count);
}

BUILTIN(lcm, "lcm", "&rest integers", "Returns the least common multiple of INTEGERS.") {
    return fold_integers(mpz_lcm, from_fixnum(1), args, count);
}

static Value check_natural(Value value) {
    if (!is_integer(value) || number_sign(value) < 0)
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
