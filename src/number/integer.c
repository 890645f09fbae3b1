// Bignums: passing integers to GMP and back, within the limit on their size.
#include "number/integer.h"

#include "number/long_computation.h"
#include "object/heap.h"
#include "object/symbol.h"

#include <inttypes.h>

mpz_t scratch_integer, scratch_remainder;

__attribute__((constructor)) static void initialize_scratch(void) {
    mpz_inits(scratch_integer, scratch_remainder, NULL);
}

mpz_srcptr view_integer(Value integer, IntegerView *view) {
    mp_limb_t *limbs = &view->limb;
    int size;
    if (is_fixnum(integer)) {
        view->limb = (mp_limb_t)imaxabs(as_fixnum(integer));
        size = (as_fixnum(integer) > 0) - (as_fixnum(integer) < 0);
    } else {
        limbs = (mp_limb_t *)as_bignum(integer)->limbs;
        size = (int)as_bignum(integer)->size;
    }
    *view->integer = *(mpz_t)MPZ_ROINIT_N(limbs, size);
    return view->integer;
}

void check_integer_bits(double bits) {
    if (bits > (double)INTEGER_BITS_LIMIT)
        raise_condition(SYMBOL("ARITHMETIC-ERROR"), NIL,
                        "the result is too large: an integer may have at most ~d bits",
                        from_fixnum(INTEGER_BITS_LIMIT));
}

static bool fits_fixnum(int64_t number) {
    return number >= FIXNUM_MIN && number <= FIXNUM_MAX;
}

// A small one comes from the free lists. That is quicker, although the collector then scans it.
static Bignum *allocate_bignum(size_t limbs) {
    enum { FEW_LIMBS = 6 };
    size_t bytes = sizeof(Bignum) + limbs * sizeof(mp_limb_t);
    Bignum *bignum = limbs <= FEW_LIMBS ? allocate(bytes) : allocate_raw(bytes);
    bignum->header = (Header){TYPE_BIGNUM, 0};
    return bignum;
}

Value integer_from_mpz(mpz_srcptr integer) {
    size_t size = mpz_size(integer);
    if (size <= 1 && mpz_fits_slong_p(integer) && fits_fixnum(mpz_get_si(integer)))
        return from_fixnum(mpz_get_si(integer));
    if (size > INTEGER_BITS_LIMIT / GMP_NUMB_BITS) check_integer_bits((double)size * GMP_NUMB_BITS);
    Bignum *bignum = allocate_bignum(size);
    bignum->size = mpz_sgn(integer) * (mp_size_t)size;
    memcpy(bignum->limbs, mpz_limbs_read(integer), size * sizeof(mp_limb_t));
    return from_object(bignum);
}

static UnsignedWide wide_magnitude(Wide number) {
    return number < 0 ? -(UnsignedWide)number : (UnsignedWide)number;
}

static Value make_bignum(UnsignedWide magnitude, bool is_negative) {
    Bignum *bignum = allocate_bignum(2);
    bignum->limbs[0] = (mp_limb_t)magnitude;
    bignum->limbs[1] = (mp_limb_t)(magnitude >> GMP_NUMB_BITS);
    mp_size_t size = bignum->limbs[1] == 0 ? 1 : 2;
    bignum->size = is_negative ? -size : size;
    return from_object(bignum);
}

Value bignum_from_wide(Wide number) {
    return make_bignum(wide_magnitude(number), number < 0);
}

size_t integer_bits(Value integer) {
    if (!is_fixnum(integer)) return mpz_sizeinbase(MPZ(integer), 2);
    uint64_t magnitude = (uint64_t)wide_magnitude(as_fixnum(integer));
    return magnitude == 0 ? 0 : 64 - (size_t)__builtin_clzll(magnitude);
}

Value integer_operate(IntegerOperation *operation, Value a, Value b) {
    compute_integer(operation, scratch_integer, MPZ(a), MPZ(b));
    return integer_from_mpz(scratch_integer);
}

Value integer_add(Value a, Value b) {
    Wide sum;
    if (is_wide(a) && is_wide(b) && !__builtin_add_overflow(as_wide(a), as_wide(b), &sum))
        return integer_from_wide(sum);
    return integer_operate(mpz_add, a, b);
}

Value integer_subtract(Value a, Value b) {
    Wide difference;
    if (is_wide(a) && is_wide(b) && !__builtin_sub_overflow(as_wide(a), as_wide(b), &difference))
        return integer_from_wide(difference);
    return integer_operate(mpz_sub, a, b);
}

// The commonest long product, which is worth writing straight into its place.
static Value multiply_by_fixnum(const Bignum *bignum, int64_t factor) {
    mp_size_t size = imaxabs(bignum->size);
    Bignum *product = allocate_bignum((size_t)size + 1);
    product->limbs[size] =
        mpn_mul_1(product->limbs, bignum->limbs, size, (mp_limb_t)imaxabs(factor));
    size += product->limbs[size] != 0;
    product->size = (bignum->size < 0) != (factor < 0) ? -size : size;
    return from_object(product);
}

Value integer_multiply(Value a, Value b) {
    if (is_wide(a) && is_wide(b)) {
        UnsignedWide x = wide_magnitude(as_wide(a)), y = wide_magnitude(as_wide(b));
        if ((x | y) <= UINT64_MAX)
            return x * y >> 127 == 0 ? integer_from_wide(as_wide(a) * as_wide(b))
                                     : make_bignum(x * y, (as_wide(a) ^ as_wide(b)) < 0);
    }
    if (is_fixnum(a)) return integer_multiply(b, a); // B is too long for a word
    if (is_fixnum(b) && b != from_fixnum(0) &&
        imaxabs(as_bignum(a)->size) < INTEGER_BITS_LIMIT / GMP_NUMB_BITS)
        return multiply_by_fixnum(as_bignum(a), as_fixnum(b));
    check_integer_bits((double)(integer_bits(a) + integer_bits(b)) - 1);
    return integer_operate(mpz_mul, a, b);
}

Value integer_shift(Value integer, int64_t count) {
    if (integer == from_fixnum(0)) return integer;
    if (is_wide(integer)) {
        Wide number = as_wide(integer);
        if (count <= 0) return integer_from_wide(number >> (count < -127 ? 127 : -count));
        if (count < 127 && wide_magnitude(number) >> (127 - count) == 0)
            return integer_from_wide((Wide)((UnsignedWide)number << count));
    }
    if (count < 0) {
        check_working_memory(mpz_size(MPZ(integer)));
        mpz_fdiv_q_2exp(scratch_integer, MPZ(integer), (mp_bitcnt_t)-count);
    } else {
        check_integer_bits((double)integer_bits(integer) + (double)count);
        check_working_memory((integer_bits(integer) + (size_t)count) / GMP_NUMB_BITS);
        mpz_mul_2exp(scratch_integer, MPZ(integer), (mp_bitcnt_t)count);
    }
    return integer_from_mpz(scratch_integer);
}
