// Integers of any size, and the bridge between them and GMP.
//
// GMP allocates with malloc and must never be left by an error. So it reads Lisp's integers in
// place, through views, and computes into scratch variables from which results are copied.
#ifndef TILELISP_NUMBER_INTEGER_H
#define TILELISP_NUMBER_INTEGER_H

#include "object/error.h"

#include <gmp.h>

enum { INTEGER_BITS_LIMIT = 1 << 27 };

// An integer that is not a fixnum.
typedef struct {
    Header header;
    mp_size_t size; // the number of limbs, negated for a negative number
    mp_limb_t limbs[];
} Bignum;

typedef struct {
    mpz_t integer;
    mp_limb_t limb;
} IntegerView;

extern mpz_t scratch_integer, scratch_remainder;

static inline const Bignum *as_bignum(Value value) {
    return as_object(value);
}

static inline bool is_integer(Value value) {
    return is_fixnum(value) || has_type(value, TYPE_BIGNUM);
}

static inline Value check_integer(Value value) {
    if (UNLIKELY(!is_integer(value))) raise_type_error(value, "integer", "an integer");
    return value;
}

static inline bool is_odd(Value integer) {
    if (is_fixnum(integer)) return as_fixnum(integer) & 1;
    return as_bignum(check_integer(integer))->limbs[0] & 1;
}

// Hashes and random numbers work in 64 bits, with products twice as long. Integers of that size
// are computed as Wides, without GMP.
__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

// Whether VALUE is an integer whose magnitude is below 2^127.
static inline bool is_wide(Value value) {
    if (is_fixnum(value)) return true;
    if (!has_type(value, TYPE_BIGNUM)) return false;
    mp_size_t size = as_bignum(value)->size;
    return size == 1 || size == -1 ||
           ((size == 2 || size == -2) && as_bignum(value)->limbs[1] <= INT64_MAX);
}

static inline Wide as_wide(Value value) {
    if (is_fixnum(value)) return as_fixnum(value);
    const Bignum *bignum = as_bignum(value);
    Wide magnitude = bignum->limbs[0];
    if (bignum->size % 2 == 0) magnitude |= (Wide)bignum->limbs[1] << GMP_NUMB_BITS;
    return bignum->size < 0 ? -magnitude : magnitude;
}

Value bignum_from_wide(Wide number);

static inline Value integer_from_wide(Wide number) {
    return LIKELY(number >= FIXNUM_MIN && number <= FIXNUM_MAX) ? from_fixnum((int64_t)number)
                                                                : bignum_from_wide(number);
}

mpz_srcptr view_integer(Value integer, IntegerView *view);

// INTEGER as GMP reads it, until the end of the enclosing block.
#define MPZ(integer) view_integer(integer, &(IntegerView){.limb = 0})

Value integer_from_mpz(mpz_srcptr integer);

static inline Value make_integer(int64_t number) {
    return integer_from_wide(number);
}

// To be called before computing a result that may be far past the limit.
void check_integer_bits(double bits);

// The number of bits in the magnitude of INTEGER.
size_t integer_bits(Value integer);

typedef void IntegerOperation(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);

// Returns what OPERATION, such as mpz_add, makes of two integers.
Value integer_operate(IntegerOperation *operation, Value a, Value b);

Value integer_add(Value a, Value b);
Value integer_subtract(Value a, Value b);
Value integer_multiply(Value a, Value b);

// Shifts to the left, or for a negative COUNT to the right.
Value integer_shift(Value integer, int64_t count);

#endif
