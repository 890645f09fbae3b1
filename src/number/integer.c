// Bignums: passing integers to GMP and back, within the limit on their size.
#include "number/integer.h"

#include "number/long_computation.h"
#include "object/heap.h"
#include "object/symbol.h"

mpz_t scratch_integer, scratch_remainder;

__attribute__((constructor)) static void initialize_scratch(void) {
    mpz_inits(scratch_integer, scratch_remainder, NULL);
}

mpz_srcptr view_integer(Value integer, IntegerView *view) {
    if (!is_fixnum(integer))
        return mpz_roinit_n(view->integer, as_bignum(integer)->limbs, as_bignum(integer)->size);
    int64_t number = as_fixnum(integer);
    view->limb = (mp_limb_t)(number < 0 ? -number : number);
    return mpz_roinit_n(view->integer, &view->limb, number < 0 ? -1 : 1);
}

void check_integer_bits(double bits) {
    if (bits > INTEGER_BITS_LIMIT)
        raise_condition(SYMBOL("ARITHMETIC-ERROR"), NIL,
                        "the result is too large: an integer may have at most ~d bits",
                        from_fixnum(INTEGER_BITS_LIMIT));
}

static bool fits_fixnum(int64_t number) {
    return number >= FIXNUM_MIN && number <= FIXNUM_MAX;
}

Value integer_from_mpz(mpz_srcptr integer) {
    size_t size = mpz_size(integer);
    if (size <= 1 && mpz_fits_slong_p(integer) && fits_fixnum(mpz_get_si(integer)))
        return from_fixnum(mpz_get_si(integer));
    if (size > INTEGER_BITS_LIMIT / GMP_NUMB_BITS) check_integer_bits((double)size * GMP_NUMB_BITS);
    Bignum *bignum = allocate_raw(sizeof(Bignum) + size * sizeof(mp_limb_t));
    bignum->header = (Header){TYPE_BIGNUM, 0};
    bignum->size = mpz_sgn(integer) * (mp_size_t)size;
    memcpy(bignum->limbs, mpz_limbs_read(integer), size * sizeof(mp_limb_t));
    return from_object(bignum);
}

Value bignum_from_wide(Wide number) {
    Wide magnitude = number < 0 ? -number : number;
    Bignum *bignum = allocate_object(TYPE_BIGNUM, sizeof(Bignum) + sizeof(Wide));
    bignum->limbs[0] = (mp_limb_t)magnitude;
    bignum->limbs[1] = (mp_limb_t)(magnitude >> GMP_NUMB_BITS);
    mp_size_t size = bignum->limbs[1] == 0 ? 1 : 2;
    bignum->size = number < 0 ? -size : size;
    return from_object(bignum);
}

Value make_integer(int64_t number) {
    return integer_from_wide(number);
}

size_t integer_bits(Value integer) {
    return integer == from_fixnum(0) ? 0 : mpz_sizeinbase(MPZ(integer), 2);
}

Value integer_operate(IntegerOperation *operation, Value a, Value b) {
    compute_integer(operation, scratch_integer, MPZ(a), MPZ(b));
    return integer_from_mpz(scratch_integer);
}

Value integer_shift(Value integer, int64_t count) {
    if (integer == from_fixnum(0)) return integer;
    if (is_fixnum(integer)) {
        int64_t number = as_fixnum(integer);
        if (count <= 0) return from_fixnum(number >> (count < -63 ? 63 : -count));
        if (count < __builtin_clrsbll(number)) return integer << count;
    }
    if (count < 0) {
        mpz_fdiv_q_2exp(scratch_integer, MPZ(integer), (mp_bitcnt_t)-count);
    } else {
        check_integer_bits((double)integer_bits(integer) + (double)count);
        mpz_mul_2exp(scratch_integer, MPZ(integer), (mp_bitcnt_t)count);
    }
    return integer_from_mpz(scratch_integer);
}
