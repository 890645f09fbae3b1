// Ratios. Most have small parts, as probabilities and averages do, and are computed in machine
// words. The rest go to GMP.
#include "number/ratio.h"

#include "number/long_computation.h"
#include "number/number.h"
#include "object/heap.h"

#include <inttypes.h>

// Through GMP

typedef struct {
    mpq_t ratio;
    IntegerView numerator, denominator;
} RatioView;

static mpq_t scratch_ratio;

__attribute__((constructor)) static void initialize_scratch_ratio(void) {
    mpq_init(scratch_ratio);
}

static mpq_srcptr view_rational(Value rational, RatioView *view) {
    *mpq_numref(view->ratio) = *view_integer(numerator_of(rational), &view->numerator);
    *mpq_denref(view->ratio) = *view_integer(denominator_of(rational), &view->denominator);
    return view->ratio;
}

Value make_rational(Value numerator, Value denominator) {
    if (denominator == from_fixnum(1)) return numerator;
    Ratio *ratio = allocate_object(TYPE_RATIO, sizeof(Ratio));
    ratio->numerator = numerator;
    ratio->denominator = denominator;
    return from_object(ratio);
}

static Value rational_from_scratch(void) {
    Value numerator = integer_from_mpz(mpq_numref(scratch_ratio));
    return make_rational(numerator, integer_from_mpz(mpq_denref(scratch_ratio)));
}

static Value ratio_operate(RatioOperation *operation, Value a, Value b) {
    RatioView first, other;
    compute_ratio(operation, scratch_ratio, view_rational(a, &first), view_rational(b, &other));
    return rational_from_scratch();
}

Value number_to_rational(Value real) {
    if (is_rational(real)) return real;
    mpq_set_d(scratch_ratio, number_to_double(real));
    return rational_from_scratch();
}

// In machine words

typedef struct {
    int64_t top, bottom;
} Fraction;

// Sets *FRACTION, and returns how many bits its longer part has: a whole word for a bignum.
static inline int take_apart(Value rational, Fraction *fraction) {
    Value top = numerator_of(rational), bottom = denominator_of(rational);
    *fraction = (Fraction){as_fixnum(top), as_fixnum(bottom)};
    if (!is_fixnum(top | bottom)) return 64;
    return 64 - __builtin_clzll((uint64_t)(imaxabs(fraction->top) | fraction->bottom));
}

// Whether the sum of two products of a part of A and a part of B is sure to be a fixnum.
static inline bool are_small(Value a, Value b, Fraction *x, Fraction *y) {
    enum { MOST_BITS = 61 };
    return take_apart(a, x) + take_apart(b, y) <= MOST_BITS;
}

uint64_t word_gcd(uint64_t a, uint64_t b) {
    if (a == 0 || b == 0) return a | b;
    int twos = __builtin_ctzll(a | b);
    a >>= __builtin_ctzll(a);
    b >>= __builtin_ctzll(b);
    while (a != b && a != 1) {
        uint64_t difference = a > b ? a - b : b - a;
        int more_twos = __builtin_ctzll(a - b);
        a = a < b ? a : b;
        b = difference >> more_twos;
    }
    return a << twos;
}

// BOTTOM must be positive.
static Value reduce(int64_t top, int64_t bottom) {
    int64_t common = (int64_t)word_gcd((uint64_t)imaxabs(top), (uint64_t)bottom);
    if (common == 1) return make_rational(from_fixnum(top), from_fixnum(bottom));
    return make_rational(from_fixnum(top / common), from_fixnum(bottom / common));
}

// The operations. To add an integer, or to turn a ratio over, leaves it in its lowest terms.

static Value add_integer(Value ratio, Value integer) {
    Value bottom = denominator_of(ratio);
    return make_rational(number_add(numerator_of(ratio), number_multiply(integer, bottom)), bottom);
}

Value ratio_add(Value a, Value b) {
    if (is_integer(a) || is_integer(b))
        return is_integer(a) ? add_integer(b, a) : add_integer(a, b);
    Fraction x, y;
    if (!are_small(a, b, &x, &y)) return ratio_operate(mpq_add, a, b);
    if (x.bottom == y.bottom) return reduce(x.top + y.top, x.bottom);
    return reduce(x.top * y.bottom + y.top * x.bottom, x.bottom * y.bottom);
}

Value ratio_subtract(Value a, Value b) {
    if (is_integer(b)) return add_integer(a, number_negate(b));
    Fraction x, y;
    if (are_small(a, b, &x, &y))
        return reduce(x.top * y.bottom - y.top * x.bottom, x.bottom * y.bottom);
    return ratio_add(a, make_rational(number_negate(numerator_of(b)), denominator_of(b)));
}

Value ratio_multiply(Value a, Value b) {
    Fraction x, y;
    if (!are_small(a, b, &x, &y)) return ratio_operate(mpq_mul, a, b);
    return reduce(x.top * y.top, x.bottom * y.bottom);
}

Value ratio_divide(Value a, Value b) {
    if (a == from_fixnum(1) && number_sign(b) > 0)
        return make_rational(denominator_of(b), numerator_of(b));
    Fraction x, y;
    if (!are_small(a, b, &x, &y)) return ratio_operate(mpq_div, a, b);
    return reduce((y.top < 0 ? -x.top : x.top) * y.bottom, x.bottom * imaxabs(y.top));
}

int ratio_compare(Value a, Value b) {
    Value x = numerator_of(a), y = numerator_of(b);
    if (is_fixnum(x | y | denominator_of(a) | denominator_of(b))) {
        Wide left = (Wide)as_fixnum(x) * as_fixnum(denominator_of(b));
        Wide right = (Wide)as_fixnum(y) * as_fixnum(denominator_of(a));
        return (left > right) - (left < right);
    }
    RatioView first, other;
    return mpq_cmp(view_rational(a, &first), view_rational(b, &other));
}
