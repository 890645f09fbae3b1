// The four operations and comparison on all kinds of number, and conversion between the kinds.
#include "number/number.h"

#include "number/long_computation.h"
#include "number/ratio.h"
#include "object/list.h"
#include "object/symbol.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

NumberKind number_kind(Value real) {
    if (is_integer(real)) return KIND_INTEGER;
    if (is_single(real)) return KIND_SINGLE;
    return has_type(check_real(real), TYPE_DOUBLE) ? KIND_DOUBLE : KIND_RATIO;
}

NumberKind common_kind(Value real, Value other_real) {
    NumberKind first = number_kind(real);
    NumberKind other = number_kind(other_real);
    return first > other ? first : other;
}

// Floats

static double check_finite(double number, NumberKind kind) {
    if (LIKELY(isfinite(number))) return number;
    if (isnan(number))
        raise_condition(SYMBOL("FLOATING-POINT-INVALID-OPERATION"), NIL,
                        "the result of this floating-point operation is undefined");
    raise_condition(SYMBOL("FLOATING-POINT-OVERFLOW"), NIL,
                    kind == KIND_DOUBLE
                        ? "floating-point overflow: the number is too large for a double-float"
                        : "floating-point overflow: the number is too large for a single-float");
}

Value make_double(double number) {
    Double *boxed = allocate_object(TYPE_DOUBLE, sizeof(Double));
    boxed->value = check_finite(number, KIND_DOUBLE);
    return from_object(boxed);
}

Value make_float(NumberKind kind, double number) {
    if (kind == KIND_DOUBLE) return make_double(number);
    return from_single((float)check_finite((float)number, KIND_SINGLE));
}

// Whether NUMBER lies halfway between two singles, where a second rounding could go the wrong way.
static bool is_between_singles(double number) {
    const uint64_t half = (uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (bits & (2 * half - 1)) == half;
}

// The float nearest to RATIONAL with PRECISION bits, none of them worth less than 2^LEAST.
// For a single, the caller has still to round it.
static double nearest_float(Value rational, long precision, long least) {
    Value top = numerator_of(rational), bottom = denominator_of(rational);
    if (is_fixnum(top | bottom) &&
        (imaxabs(as_fixnum(top)) | as_fixnum(bottom)) >> DBL_MANT_DIG == 0) {
        double quotient = (double)as_fixnum(top) / (double)as_fixnum(bottom);
        if (!is_between_singles(quotient)) return quotient;
    }
    mpz_srcptr numerator = MPZ(top);
    mpz_srcptr denominator = MPZ(bottom);
    long exponent = (long)mpz_sizeinbase(numerator, 2) - (long)mpz_sizeinbase(denominator, 2);
    if (exponent > DBL_MAX_EXP + 1) return HUGE_VAL;
    if (exponent < least - 2) return copysign(0, mpz_sgn(numerator));

    // Divide to get two or three bits more than are kept, and note whether any others were set.
    long scale = exponent - precision - 2;
    check_working_memory(3 * (mpz_size(numerator) + mpz_size(denominator)));
    mpz_abs(scratch_integer, numerator);
    mpz_mul_2exp(scratch_integer, scratch_integer, (mp_bitcnt_t)(scale < 0 ? -scale : 0));
    mpz_mul_2exp(scratch_remainder, denominator, (mp_bitcnt_t)(scale > 0 ? scale : 0));
    mpz_tdiv_qr(scratch_integer, scratch_remainder, scratch_integer, scratch_remainder);
    uint64_t bits = mpz_get_ui(scratch_integer) | (mpz_sgn(scratch_remainder) != 0);

    long dropped = bits >> (precision + 2) != 0 ? 3 : 2;
    if (scale + dropped < least) dropped = least - scale;
    uint64_t half = (uint64_t)1 << (dropped - 1);
    uint64_t rounded = (bits + half - 1 + (bits >> dropped & 1)) >> dropped; // ties go to even
    return copysign(ldexp((double)rounded, (int)(scale + dropped)), mpz_sgn(numerator));
}

double number_to_double(Value real) {
    if (is_fixnum(real)) return (double)as_fixnum(real);
    if (is_single(real)) return as_single(real);
    if (has_type(check_real(real), TYPE_DOUBLE)) return as_double(real);
    return check_finite(nearest_float(real, DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG), KIND_DOUBLE);
}

double round_to_kind(Value real, NumberKind kind) {
    if (kind == KIND_DOUBLE || is_single(real)) return number_to_double(real);
    if (is_fixnum(real)) return (float)as_fixnum(real);
    double nearest = is_rational(real)
                         ? nearest_float(real, FLT_MANT_DIG, FLT_MIN_EXP - FLT_MANT_DIG)
                         : number_to_double(real);
    return check_finite((float)nearest, KIND_SINGLE);
}

// Arithmetic. A double has so many more bits than a single that computing in doubles and then
// rounding gives exactly what computing in singles would.

static bool are_fixnums(Value a, Value b) {
    return is_fixnum(a | b);
}

static bool are_doubles(Value a, Value b) {
    return has_type(a, TYPE_DOUBLE) && has_type(b, TYPE_DOUBLE);
}

Value number_add(Value a, Value b) {
    if (are_fixnums(a, b)) return make_integer(as_fixnum(a) + as_fixnum(b));
    if (are_doubles(a, b)) return make_double(as_double(a) + as_double(b));
    if (is_complex(a) || is_complex(b)) return complex_add(a, b);
    NumberKind kind = common_kind(a, b);
    if (kind == KIND_INTEGER) return integer_add(a, b);
    if (kind == KIND_RATIO) return ratio_add(a, b);
    return make_float(kind, round_to_kind(a, kind) + round_to_kind(b, kind));
}

Value number_subtract(Value a, Value b) {
    if (are_fixnums(a, b)) return make_integer(as_fixnum(a) - as_fixnum(b));
    if (are_doubles(a, b)) return make_double(as_double(a) - as_double(b));
    if (is_complex(a) || is_complex(b)) return complex_subtract(a, b);
    NumberKind kind = common_kind(a, b);
    if (kind == KIND_INTEGER) return integer_subtract(a, b);
    if (kind == KIND_RATIO) return ratio_subtract(a, b);
    return make_float(kind, round_to_kind(a, kind) - round_to_kind(b, kind));
}

Value number_multiply(Value a, Value b) {
    if (are_fixnums(a, b)) return integer_from_wide((Wide)as_fixnum(a) * as_fixnum(b));
    if (are_doubles(a, b)) return make_double(as_double(a) * as_double(b));
    if (is_complex(a) || is_complex(b)) return complex_multiply(a, b);
    NumberKind kind = common_kind(a, b);
    if (kind == KIND_INTEGER) return integer_multiply(a, b);
    if (kind == KIND_RATIO) return ratio_multiply(a, b);
    return make_float(kind, round_to_kind(a, kind) * round_to_kind(b, kind));
}

void raise_division_by_zero(Value operation, Value dividend, Value divisor) {
    Value operands = LIST(dividend, divisor);
    raise_condition(SYMBOL("DIVISION-BY-ZERO"),
                    LIST(KEYWORD("OPERATION"), operation, KEYWORD("OPERANDS"), operands),
                    "division by zero in ~s", cons(operation, operands));
}

Value number_divide(Value a, Value b) {
    if (are_fixnums(a, b) && b != from_fixnum(0) && as_fixnum(a) % as_fixnum(b) == 0)
        return make_integer(as_fixnum(a) / as_fixnum(b));
    if (is_complex(a) || is_complex(b)) {
        if (is_zero(b)) raise_division_by_zero(SYMBOL("/"), check_number(a), b);
        return complex_divide(a, b);
    }
    NumberKind kind = common_kind(a, b);
    if (number_sign(b) == 0 && (kind <= KIND_RATIO || number_sign(a) != 0))
        raise_division_by_zero(SYMBOL("/"), a, b);
    if (kind <= KIND_RATIO) return ratio_divide(a, b);
    return make_float(kind, round_to_kind(a, kind) / round_to_kind(b, kind));
}

Value number_negate(Value number) {
    if (is_float(number)) return make_float(number_kind(number), -number_to_double(number));
    if (!is_complex(number)) return number_subtract(from_fixnum(0), number);
    return make_complex(number_negate(real_part(number)), number_negate(imaginary_part(number)));
}

Value number_abs(Value number) {
    if (is_rational(number)) return number_sign(number) < 0 ? number_negate(number) : number;
    Value real = real_part(number);
    double size = fabs(number_to_double(real));
    if (is_complex(number)) size = hypot(size, number_to_double(imaginary_part(number)));
    return make_float(has_type(real, TYPE_DOUBLE) ? KIND_DOUBLE : KIND_SINGLE, size);
}

// Comparison

static int compare_doubles(double a, double b) {
    return (a > b) - (a < b);
}

static bool has_small_parts(Value real) {
    return has_type(real, TYPE_RATIO) && is_fixnum(numerator_of(real) | denominator_of(real));
}

// To round a fixnum keeps its order, but can make it equal to a float.
static bool compares_as_doubles(Value a, Value b) {
    const int64_t most = (int64_t)1 << DBL_MANT_DIG;
    if (is_fixnum(a))
        return is_float(b) &&
               (imaxabs(as_fixnum(a)) <= most || (double)as_fixnum(a) != number_to_double(b));
    return is_float(a) && (is_float(b) || (is_fixnum(b) && compares_as_doubles(b, a)));
}

int number_compare(Value a, Value b) {
    if (are_fixnums(a, b)) return ((int64_t)a > (int64_t)b) - ((int64_t)a < (int64_t)b);
    if (compares_as_doubles(a, b)) return compare_doubles(number_to_double(a), number_to_double(b));
    if (is_fixnum(b) && has_type(a, TYPE_BIGNUM)) return as_bignum(a)->size < 0 ? -1 : 1;
    if (is_wide(a) && is_wide(b)) return (as_wide(a) > as_wide(b)) - (as_wide(a) < as_wide(b));
    NumberKind kind = common_kind(a, b);
    if (kind == KIND_INTEGER) return compare_doubles(mpz_cmp(MPZ(a), MPZ(b)), 0);
    if (kind == KIND_RATIO) return compare_doubles(ratio_compare(a, b), 0);
    if (has_small_parts(a) || has_small_parts(b)) {
        int order = compare_doubles(number_to_double(a), number_to_double(b));
        if (order != 0) return order; // rounding keeps an order, but can make a tie
    }
    Value exact = number_to_rational(a);
    return compare_doubles(ratio_compare(exact, number_to_rational(b)), 0);
}

bool number_equal(Value a, Value b) {
    if (are_fixnums(a, b)) return a == b;
    if (!is_complex(a) && !is_complex(b)) return number_compare(a, b) == 0;
    return number_compare(real_part(a), real_part(b)) == 0 &&
           number_compare(imaginary_part(a), imaginary_part(b)) == 0;
}

int number_sign(Value real) {
    return number_compare(has_type(real, TYPE_RATIO) ? numerator_of(real) : real, from_fixnum(0));
}
