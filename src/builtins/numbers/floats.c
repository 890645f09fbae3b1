// Floats, powers, roots, logarithms and trigonometry.
// As in SBCL, each function is computed in double precision and then rounded to its result's kind.
#include "builtins/builtin.h"
#include "number/long_computation.h"
#include "number/number.h"

#include <complex.h>
#include <float.h>
#include <math.h>

#define ZERO from_fixnum(0)
#define ONE from_fixnum(1)

static Value check_float(Value value) {
    if (!is_float(value)) raise_type_error(value, "float", "a floating-point number");
    return value;
}

// The kind of float that an irrational function of A and B gives, or that its parts have.
static NumberKind float_kind(Value a, Value b) {
    return common_kind(real_part(a), real_part(b)) == KIND_DOUBLE ? KIND_DOUBLE : KIND_SINGLE;
}

BUILTIN(float, "float", "number &optional prototype",
        "Returns NUMBER as a float: of the same format as PROTOTYPE, if that is given.") {
    Value model = args[1] == MISSING ? args[0] : check_float(args[1]);
    NumberKind kind = float_kind(model, model);
    return make_float(kind, round_to_kind(args[0], kind));
}

BUILTIN(float_sign, "float-sign", "float &optional magnitude",
        "Returns 1.0, or MAGNITUDE, with the sign of FLOAT.") {
    Value size = args[1] == MISSING ? ONE : check_float(args[1]);
    double sign = number_to_double(check_float(args[0]));
    return make_float(common_kind(args[0], size), copysign(number_to_double(size), sign));
}

BUILTIN(scale_float, "scale-float", "float power", "Returns FLOAT times two to the POWER.") {
    double power = fmax(fmin(number_to_double(check_integer(args[1])), INT16_MAX), INT16_MIN);
    return make_float(number_kind(check_float(args[0])),
                      ldexp(number_to_double(args[0]), (int)power));
}

BUILTIN(decode_float, "decode-float", "float",
        "Returns the significand of FLOAT, from 0.5 to 1, its power of two and its sign.") {
    NumberKind kind = number_kind(check_float(args[0]));
    int exponent;
    double significand = frexp(number_to_double(args[0]), &exponent);
    return RETURN_VALUES(make_float(kind, fabs(significand)), from_fixnum(exponent),
                         make_float(kind, copysign(1, significand)));
}

// Irrational functions

// On a branch cut, the sign of a zero part chooses the side. An exact zero has no sign, so there
// the standard chooses. SIDE is that of the half of the cut that lies on a positive axis, and the
// other half has the opposite one.
typedef enum { NO_SIDE, SIDE_ABOVE, SIDE_BELOW, SIDE_LEFT, SIDE_RIGHT } CutSide;

static double complex to_complex(Value number, CutSide side) {
    double x = number_to_double(real_part(number));
    double y = number_to_double(imaginary_part(number));
    if ((side == SIDE_ABOVE || side == SIDE_BELOW) && is_real(number))
        y = copysign(0, side == SIDE_ABOVE ? x : -x);
    if ((side == SIDE_LEFT || side == SIDE_RIGHT) && real_part(number) == ZERO)
        x = copysign(0, side == SIDE_RIGHT ? y : -y);
    return __builtin_complex(x, y);
}

static Value from_complex(NumberKind kind, double complex number) {
    Value real = make_float(kind, creal(number));
    return make_complex(real, make_float(kind, cimag(number)));
}

// A real NUMBER gives a real result wherever the function has one.
static Value apply_irrational(double (*of_real)(double),
                              double complex (*of_complex)(double complex), CutSide side,
                              Value number) {
    NumberKind kind = float_kind(number, number);
    double result = is_complex(number) ? NAN : of_real(number_to_double(number));
    return isnan(result) ? from_complex(kind, of_complex(to_complex(number, side)))
                         : make_float(kind, result);
}

#define IRRATIONAL(name, side, result)                                                             \
    BUILTIN(name, #name, "number", "Returns " result ".") {                                        \
        return apply_irrational(name, c##name, side, args[0]);                                     \
    }

IRRATIONAL(exp, NO_SIDE, "e to the power NUMBER")
IRRATIONAL(sin, NO_SIDE, "the sine of NUMBER, an angle in radians")
IRRATIONAL(cos, NO_SIDE, "the cosine of NUMBER, an angle in radians")
IRRATIONAL(tan, NO_SIDE, "the tangent of NUMBER, an angle in radians")
IRRATIONAL(asin, SIDE_BELOW, "the angle in radians whose sine is NUMBER")
IRRATIONAL(acos, SIDE_BELOW, "the angle in radians whose cosine is NUMBER")
IRRATIONAL(sinh, NO_SIDE, "the hyperbolic sine of NUMBER")
IRRATIONAL(cosh, NO_SIDE, "the hyperbolic cosine of NUMBER")
IRRATIONAL(tanh, NO_SIDE, "the hyperbolic tangent of NUMBER")
IRRATIONAL(asinh, SIDE_RIGHT, "the inverse hyperbolic sine of NUMBER")
IRRATIONAL(acosh, NO_SIDE, "the inverse hyperbolic cosine of NUMBER")
IRRATIONAL(atanh, SIDE_ABOVE, "the inverse hyperbolic tangent of NUMBER")

BUILTIN(atan, "atan", "y &optional x",
        "Returns the angle in radians whose tangent is Y, or that of the point (X, Y).") {
    if (args[1] == MISSING) return apply_irrational(atan, catan, SIDE_LEFT, args[0]);
    NumberKind kind = float_kind(args[0], args[1]);
    return make_float(kind, atan2(number_to_double(args[0]), number_to_double(args[1])));
}

// Powers and roots

static void root_or_minus_one(mpz_ptr result, mpz_srcptr natural, mpz_srcptr degree) {
    if (!mpz_root(result, natural, mpz_get_ui(degree))) mpz_set_si(result, -1);
}

// The integer whose power DEGREE is NATURAL, or NIL.
static Value exact_integer_root(Value natural, Value degree) {
    Value root = integer_operate(root_or_minus_one, natural, degree);
    return number_sign(root) < 0 ? NIL : root;
}

// Under --clisp a root is rational if it can be. Otherwise this returns NIL.
static Value clisp_root(Value number, Value degree) {
    if (!follows_clisp() || !is_rational(number) || !is_fixnum(degree) || number_sign(number) < 0)
        return NIL;
    Value top = exact_integer_root(numerator_of(number), degree);
    Value bottom = exact_integer_root(denominator_of(number), degree);
    return top == NIL || bottom == NIL ? NIL : number_divide(top, bottom);
}

BUILTIN(sqrt, "sqrt", "number", "Returns the square root of NUMBER, as a float. See also isqrt.") {
    Value root = clisp_root(args[0], from_fixnum(2));
    return root != NIL ? root : apply_irrational(sqrt, csqrt, NO_SIDE, args[0]);
}

// Works for integers of any size. RATIONAL must be positive.
static double binary_logarithm(Value rational) {
    if (!is_integer(rational))
        return binary_logarithm(numerator_of(rational)) -
               binary_logarithm(denominator_of(rational));
    if (integer_bits(rational) < DBL_MANT_DIG) return log(number_to_double(rational)) / M_LN2;
    long exponent;
    double significand = mpz_get_d_2exp(&exponent, MPZ(rational));
    return (double)exponent + log(significand) / M_LN2;
}

// POWER must be positive.
static Value integer_power(Value base, Value power) {
    if (integer_bits(base) <= 1) return is_odd(power) ? base : number_multiply(base, base);
    Value size = number_abs(base);
    if (size == from_fixnum(2) && size == base && is_fixnum(power))
        return integer_shift(ONE, as_fixnum(power));
    check_integer_bits(is_fixnum(power) ? binary_logarithm(size) * (double)as_fixnum(power)
                                        : HUGE_VAL);
    compute_power(scratch_integer, MPZ(base), MPZ(power));
    return integer_from_mpz(scratch_integer);
}

// By repeated squaring. POWER must be positive.
static Value complex_power(Value base, Value power) {
    Value result = base;
    for (size_t bit = integer_bits(power) - 1; bit-- > 0;) {
        poll_interrupt();
        result = number_multiply(result, result);
        if (mpz_tstbit(MPZ(power), bit)) result = number_multiply(result, base);
    }
    return result;
}

// BASE is rational or complex.
static Value whole_power(Value base, Value power) {
    if (number_sign(power) < 0) return whole_power(number_divide(ONE, base), number_negate(power));
    if (is_complex(base)) return complex_power(base, power);
    Value numerator = integer_power(numerator_of(base), power);
    if (is_integer(base)) return numerator;
    return make_rational(numerator, integer_power(denominator_of(base), power));
}

static void check_power_of_zero(Value zero, Value power) {
    int sign = number_sign(real_part(power));
    if (sign < 0) raise_division_by_zero(SYMBOL("EXPT"), zero, power);
    if (sign == 0)
        raise_condition(
            SYMBOL("ARITHMETIC-ERROR"),
            LIST(KEYWORD("OPERATION"), SYMBOL("EXPT"), KEYWORD("OPERANDS"), LIST(zero, power)),
            "~s to the power ~s is undefined", zero, power);
}

// By repeated squaring. Returns NIL if the result, or a square on the way, is too large for a word.
static Value word_power(int64_t base, int64_t power) {
    for (int64_t result = 1;; power /= 2) {
        if (power % 2 != 0 && __builtin_mul_overflow(result, base, &result)) return NIL;
        if (power <= 1) return make_integer(result);
        if (__builtin_mul_overflow(base, base, &base)) return NIL;
    }
}

BUILTIN(expt, "expt", "base power", "Returns BASE to the POWER, exactly if both are integers.") {
    Value base = check_number(args[0]);
    Value power = check_number(args[1]);
    if (power == from_fixnum(2) && is_real(base)) return number_multiply(base, base);
    if (is_fixnum(base | power) && as_fixnum(power) >= 0) {
        Value small = word_power(as_fixnum(base), as_fixnum(power));
        if (small != NIL) return small;
    }
    if (power == ZERO) return number_add(ONE, number_multiply(base, ZERO));
    if (is_zero(base)) check_power_of_zero(base, power);
    if (is_integer(power) && !is_float(base)) return whole_power(base, power);
    Value root = is_rational(power) ? clisp_root(base, denominator_of(power)) : NIL;
    if (root != NIL) return whole_power(root, numerator_of(power));
    NumberKind kind = float_kind(base, power);
    if (is_real(base) && is_real(power)) {
        double result = pow(number_to_double(base), number_to_double(power));
        if (is_integer(power) && is_odd(power)) // which its float may not be
            result = copysign(result, number_to_double(base));
        if (!isnan(result)) return make_float(kind, result);
    }
    if (is_zero(base)) return number_multiply(base, power);
    return from_complex(kind, cpow(to_complex(base, NO_SIDE), to_complex(power, NO_SIDE)));
}

// Logarithms

static Value check_logarithm(Value number) {
    if (is_zero(number))
        raise_condition(
            SYMBOL("DIVISION-BY-ZERO"),
            LIST(KEYWORD("OPERATION"), SYMBOL("LOG"), KEYWORD("OPERANDS"), LIST(number)),
            "zero has no logarithm");
    return number;
}

static Value natural_logarithm(Value number) {
    if (is_fixnum(number) || !is_rational(number))
        return apply_irrational(log, clog, NO_SIDE, number);
    if (number_sign(number) < 0)
        return make_complex(natural_logarithm(number_negate(number)), from_single((float)M_PI));
    if (integer_bits(numerator_of(number)) == integer_bits(denominator_of(number)))
        return make_float(KIND_SINGLE, log1p(number_to_double(number_subtract(number, ONE))));
    return make_float(KIND_SINGLE, binary_logarithm(number) / M_LOG2E);
}

// Whether SBCL takes this logarithm in double precision throughout.
static bool has_precise_logarithm(Value number, Value base) {
    if (is_integer(number) && is_integer(base)) return !is_fixnum(number);
    return (is_integer(number) || is_integer(base)) && float_kind(number, base) == KIND_DOUBLE;
}

static Value precise_binary_logarithm(Value number) {
    if (is_rational(number) && number_sign(number) > 0)
        return make_double(binary_logarithm(number));
    if (is_rational(number))
        return make_complex(precise_binary_logarithm(number_negate(number)),
                            make_double(M_PI / M_LN2));
    return number_divide(natural_logarithm(number), make_double(M_LN2));
}

BUILTIN(log, "log", "number &optional base", "Returns the logarithm of NUMBER, to BASE or to e.") {
    Value number = check_logarithm(args[0]);
    Value base = args[1];
    if (base == MISSING) return natural_logarithm(number);
    NumberKind kind = float_kind(number, base);
    if (is_zero(base)) return make_float(kind, 0);
    if (!has_precise_logarithm(number, base))
        return number_divide(natural_logarithm(number), natural_logarithm(base));
    Value quotient =
        number_divide(precise_binary_logarithm(number), precise_binary_logarithm(base));
    return is_real(quotient) ? make_float(kind, as_double(quotient))
                             : from_complex(kind, to_complex(quotient, NO_SIDE));
}
