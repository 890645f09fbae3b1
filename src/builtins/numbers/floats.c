// Floats, powers, roots, logarithms and trigonometry.
// As in SBCL, each function is computed in double precision and then rounded to its result's kind.
#include "builtins/builtin.h"
#include "number/long_computation.h"
#include "number/number.h"

#include <float.h>
#include <math.h>

#define ZERO from_fixnum(0)
#define ONE from_fixnum(1)

static Value check_float(Value value) {
    if (!is_float(value)) raise_type_error(value, "float", "a floating-point number");
    return value;
}

// The kind of float that an irrational function of A and B gives.
static NumberKind float_kind(Value a, Value b) {
    return common_kind(a, b) == KIND_DOUBLE ? KIND_DOUBLE : KIND_SINGLE;
}

static _Noreturn void raise_complex_result(Value operation, Value operands) {
    raise_condition(SYMBOL("ARITHMETIC-ERROR"),
                    LIST(KEYWORD("OPERATION"), operation, KEYWORD("OPERANDS"), operands),
                    "~s would be a complex number, and tilelisp has none",
                    cons(operation, operands));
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

static Value apply_real(double (*function)(double), Value name, Value number) {
    double result = function(number_to_double(number));
    if (isnan(result)) raise_complex_result(name, LIST(number));
    return make_float(float_kind(number, number), result);
}

#define REAL_FUNCTION(name, upper_name, result)                                                    \
    BUILTIN(name, #name, "number", "Returns " result ".") {                                        \
        return apply_real(name, SYMBOL(upper_name), args[0]);                                      \
    }

REAL_FUNCTION(exp, "EXP", "e to the power NUMBER")
REAL_FUNCTION(sin, "SIN", "the sine of NUMBER, an angle in radians")
REAL_FUNCTION(cos, "COS", "the cosine of NUMBER, an angle in radians")
REAL_FUNCTION(tan, "TAN", "the tangent of NUMBER, an angle in radians")
REAL_FUNCTION(asin, "ASIN", "the angle in radians whose sine is NUMBER")
REAL_FUNCTION(acos, "ACOS", "the angle in radians whose cosine is NUMBER")
REAL_FUNCTION(sinh, "SINH", "the hyperbolic sine of NUMBER")
REAL_FUNCTION(cosh, "COSH", "the hyperbolic cosine of NUMBER")
REAL_FUNCTION(tanh, "TANH", "the hyperbolic tangent of NUMBER")
REAL_FUNCTION(asinh, "ASINH", "the inverse hyperbolic sine of NUMBER")
REAL_FUNCTION(acosh, "ACOSH", "the inverse hyperbolic cosine of NUMBER")
REAL_FUNCTION(atanh, "ATANH", "the inverse hyperbolic tangent of NUMBER")

BUILTIN(atan, "atan", "y &optional x",
        "Returns the angle in radians whose tangent is Y, or that of the point (X, Y).") {
    if (args[1] == MISSING) return apply_real(atan, SYMBOL("ATAN"), args[0]);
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
    return root != NIL ? root : apply_real(sqrt, SYMBOL("SQRT"), args[0]);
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
    if (power == from_fixnum(2)) return number_multiply(base, base);
    if (integer_bits(base) <= 1) return mpz_odd_p(MPZ(power)) ? base : number_multiply(base, base);
    Value size = number_sign(base) < 0 ? number_negate(base) : base;
    check_integer_bits(is_fixnum(power) ? binary_logarithm(size) * (double)as_fixnum(power)
                                        : HUGE_VAL);
    compute_power(scratch_integer, MPZ(base), MPZ(power));
    return integer_from_mpz(scratch_integer);
}

static Value rational_power(Value base, Value power) {
    if (power == ZERO) return ONE;
    if (number_sign(power) < 0)
        return rational_power(number_divide(ONE, base), number_negate(power));
    Value numerator = integer_power(numerator_of(base), power);
    if (is_integer(base)) return numerator;
    return make_rational(numerator, integer_power(denominator_of(base), power));
}

BUILTIN(expt, "expt", "base power", "Returns BASE to the POWER, exactly if both are integers.") {
    Value base = check_number(args[0]);
    Value power = check_number(args[1]);
    if (number_sign(base) == 0 && number_sign(power) < 0)
        raise_division_by_zero(SYMBOL("EXPT"), base, power);
    if (is_rational(power)) {
        Value root = is_integer(power) ? base : clisp_root(base, denominator_of(power));
        if (is_rational(root)) return rational_power(root, numerator_of(power));
    } else if (number_sign(base) == 0 && number_sign(power) == 0) {
        raise_condition(SYMBOL("ARITHMETIC-ERROR"), NIL, "~s to the power ~s is undefined", base,
                        power);
    }
    double result = pow(number_to_double(base), number_to_double(power));
    if (isnan(result)) raise_complex_result(SYMBOL("EXPT"), LIST(base, power));
    return make_float(float_kind(base, power), result);
}

// Logarithms

static Value check_logarithm(Value number) {
    if (number_sign(number) < 0) raise_complex_result(SYMBOL("LOG"), LIST(number));
    if (number_sign(number) == 0)
        raise_condition(
            SYMBOL("DIVISION-BY-ZERO"),
            LIST(KEYWORD("OPERATION"), SYMBOL("LOG"), KEYWORD("OPERANDS"), LIST(number)),
            "zero has no logarithm");
    return number;
}

static Value natural_logarithm(Value number) {
    if (is_fixnum(number) || is_float(number)) return apply_real(log, SYMBOL("LOG"), number);
    if (integer_bits(numerator_of(number)) == integer_bits(denominator_of(number)))
        return apply_real(log1p, SYMBOL("LOG"), number_subtract(number, ONE));
    return make_float(KIND_SINGLE, binary_logarithm(number) / M_LOG2E);
}

// Whether SBCL takes this logarithm in double precision throughout.
static bool has_precise_logarithm(Value number, Value base) {
    if (is_integer(number) && is_integer(base)) return !is_fixnum(number);
    return (is_integer(number) || is_integer(base)) && common_kind(number, base) == KIND_DOUBLE;
}

static double precise_binary_logarithm(Value number) {
    return is_rational(number) ? binary_logarithm(number) : log(as_double(number)) / M_LN2;
}

BUILTIN(log, "log", "number &optional base", "Returns the logarithm of NUMBER, to BASE or to e.") {
    Value number = check_logarithm(args[0]);
    Value base = args[1];
    if (base == MISSING) return natural_logarithm(number);
    if (number_sign(base) == 0) return make_float(float_kind(number, base), 0);
    check_logarithm(base);
    if (!has_precise_logarithm(number, base))
        return number_divide(natural_logarithm(number), natural_logarithm(base));
    Value quotient = number_divide(make_double(precise_binary_logarithm(number)),
                                   make_double(precise_binary_logarithm(base)));
    return make_float(float_kind(number, base), as_double(quotient));
}
