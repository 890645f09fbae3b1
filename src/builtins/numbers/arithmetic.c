// Arithmetic, comparison, the kinds of number, and division that rounds to an integer.
#include "builtins/predicate.h"
#include "number/number.h"

#include <inttypes.h>
#include <math.h>

#define ZERO from_fixnum(0)
#define ONE from_fixnum(1)

typedef Value Operation(Value a, Value b);

static inline Value fold(Operation *operation, const Value *args, size_t count) {
    Value result = count == 1 ? check_number(args[0]) : args[0];
    for (size_t i = 1; i < count; i++) {
        poll_interrupt();
        result = operation(result, args[i]);
    }
    return result;
}

BUILTIN(add, "+", "&rest numbers", "Returns the sum of NUMBERS.") {
    return count == 0 ? ZERO : fold(number_add, args, count);
}

BUILTIN(multiply, "*", "&rest numbers", "Returns the product of NUMBERS.") {
    return count == 0 ? ONE : fold(number_multiply, args, count);
}

BUILTIN(subtract, "-", "number &rest numbers", "Subtracts NUMBERS from NUMBER, or negates it.") {
    return count == 1 ? number_negate(args[0]) : fold(number_subtract, args, count);
}

BUILTIN(divide, "/", "number &rest numbers",
        "Divides NUMBER by NUMBERS, or 1 by it. (/ 1 2) is the ratio 1/2; floor gives integers.") {
    return count == 1 ? number_divide(ONE, args[0]) : fold(number_divide, args, count);
}

BUILTIN(increment, "1+", "number", "Returns NUMBER plus one.") {
    return number_add(args[0], ONE);
}

BUILTIN(decrement, "1-", "number", "Returns NUMBER minus one.") {
    return number_subtract(args[0], ONE);
}

static Value magnitude(Value number) {
    if (is_float(number)) return make_float(number_kind(number), fabs(number_to_double(number)));
    return number_sign(number) < 0 ? number_negate(number) : number;
}

BUILTIN(abs, "abs", "number", "Returns NUMBER without its sign.") {
    return magnitude(args[0]);
}

// Comparison

// Whether each argument compares with the next as from LEAST to MOST, where -1 means less.
static inline Value is_ordered(const Value *args, size_t count, int least, int most) {
    bool holds = true;
    if (count == 1) check_number(args[0]);
    for (size_t i = 1; i < count; i++) {
        int order = number_compare(args[i - 1], args[i]);
        holds &= order >= least && order <= most;
    }
    return from_bool(holds);
}

#define COMPARISON(c_name, name, least, most, relation)                                            \
    BUILTIN(c_name, name, "number &rest numbers",                                                  \
            "Returns true if each number is " relation " the next.") {                             \
        return is_ordered(args, count, least, most);                                               \
    }

COMPARISON(numerically_equal, "=", 0, 0, "equal to")
COMPARISON(less, "<", -1, -1, "less than")
COMPARISON(greater, ">", 1, 1, "greater than")
COMPARISON(less_or_equal, "<=", -1, 0, "less than or equal to")
COMPARISON(greater_or_equal, ">=", 0, 1, "greater than or equal to")

BUILTIN(all_different, "/=", "number &rest numbers", "Returns true if no two numbers are equal.") {
    check_number(args[0]);
    for (size_t i = 1; i < count; i++) {
        poll_interrupt();
        for (size_t earlier = 0; earlier < i; earlier++)
            if (number_compare(args[earlier], args[i]) == 0) return NIL;
    }
    return T;
}

static Value larger(Value a, Value b) {
    return number_compare(a, b) < 0 ? b : a;
}

static Value smaller(Value a, Value b) {
    return number_compare(a, b) > 0 ? b : a;
}

BUILTIN(max, "max", "number &rest numbers", "Returns the largest of the numbers.") {
    return fold(larger, args, count);
}

BUILTIN(min, "min", "number &rest numbers", "Returns the smallest of the numbers.") {
    return fold(smaller, args, count);
}

// Predicates

static bool is_odd(Value integer) {
    if (is_fixnum(integer)) return as_fixnum(integer) & 1;
    return as_bignum(check_integer(integer))->limbs[0] & 1;
}

PREDICATE(zerop, "zerop", "number", number_sign(args[0]) == 0, "NUMBER is zero")
PREDICATE(plusp, "plusp", "number", number_sign(args[0]) > 0, "NUMBER is greater than zero")
PREDICATE(minusp, "minusp", "number", number_sign(args[0]) < 0, "NUMBER is less than zero")
PREDICATE(oddp, "oddp", "integer", is_odd(args[0]), "INTEGER is odd")
PREDICATE(evenp, "evenp", "integer", !is_odd(args[0]), "INTEGER is even")
PREDICATE(numberp, "numberp", "object", is_number(args[0]), "OBJECT is a number")
PREDICATE(realp, "realp", "object", is_number(args[0]), "OBJECT is a real number, as all here are")
PREDICATE(rationalp, "rationalp", "object", is_rational(args[0]), "OBJECT is an integer or a ratio")
PREDICATE(integerp, "integerp", "object", is_integer(args[0]), "OBJECT is an integer")
PREDICATE(floatp, "floatp", "object", is_float(args[0]), "OBJECT is a floating-point number")

// Rationals

static Value check_rational(Value value) {
    if (!is_rational(value)) raise_type_error(value, "rational", "an integer or a ratio");
    return value;
}

BUILTIN(numerator, "numerator", "rational", "Returns the numerator of RATIONAL in lowest terms.") {
    return numerator_of(check_rational(args[0]));
}

BUILTIN(denominator, "denominator", "rational",
        "Returns the denominator of RATIONAL in lowest terms.") {
    return denominator_of(check_rational(args[0]));
}

BUILTIN(rational, "rational", "number",
        "Returns the exact value of NUMBER as an integer or ratio.") {
    return number_to_rational(args[0]);
}

// Division that rounds

typedef enum { ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO, ROUND_TO_NEAREST } Rounding;

typedef struct {
    Value quotient, remainder;
} Division;

static Value truncate_to_integer(Value number) {
    if (is_rational(number))
        return integer_operate(mpz_tdiv_q, numerator_of(number), denominator_of(number));
    double value = number_to_double(number);
    if (fabs(value) < 0x1p62) return make_integer((int64_t)value);
    return number_to_rational(number);
}

static Division divide_to_zero(Value a, Value b) {
    NumberKind kind = common_kind(a, b);
    if (kind >= KIND_SINGLE) b = make_float(kind, round_to_kind(b, kind));
    Value quotient = kind == KIND_INTEGER ? integer_operate(mpz_tdiv_q, a, b)
                                          : truncate_to_integer(number_divide(a, b));
    return (Division){quotient, number_subtract(a, number_multiply(quotient, b))};
}

// What to add to a quotient that was rounded towards zero: -1, 0 or 1.
static int rounding_step(Rounding rounding, Division division, Value dividend, Value divisor) {
    if (rounding == ROUND_TO_ZERO || number_sign(division.remainder) == 0) return 0;
    bool is_negative = number_sign(dividend) != number_sign(divisor);
    if (rounding == ROUND_DOWN) return -is_negative;
    if (rounding == ROUND_UP) return !is_negative;
    int direction = number_sign(division.remainder) * number_sign(divisor);
    Value part = magnitude(division.remainder);
    int order = number_compare(part, number_divide(magnitude(divisor), from_fixnum(2)));
    return order > 0 || (order == 0 && is_odd(division.quotient)) ? direction : 0;
}

static Division round_float(Value number, Rounding rounding) {
    static double (*const functions[])(double) = {floor, ceil, trunc, nearbyint};
    Value whole = make_float(number_kind(number), functions[rounding](number_to_double(number)));
    Value quotient = truncate_to_integer(whole);
    return (Division){quotient, number_subtract(number, quotient)};
}

static Division divide_any(Value a, Value b, Rounding rounding, const char *name) {
    if (is_float(check_number(a)) && b == ONE) return round_float(a, rounding);
    if (number_sign(b) == 0) raise_division_by_zero(intern_utf8(name, roots.common_lisp), a, b);
    Division division = divide_to_zero(a, b);
    int step = rounding_step(rounding, division, a, b);
    if (step == 0) return division;
    return (Division){number_add(division.quotient, from_fixnum(step)),
                      (step < 0 ? number_add : number_subtract)(division.remainder, b)};
}

// NAME is that of the function called, for the message if B is zero.
static inline Division divide(Value a, Value b, Rounding rounding, const char *name) {
    b = or_default(b, ONE);
    if (!is_fixnum(a | b) || b == ZERO) return divide_any(a, b, rounding, name);
    int64_t divisor = as_fixnum(b);
    int64_t quotient = as_fixnum(a) / divisor;
    int64_t remainder = as_fixnum(a) % divisor;
    bool is_negative = (remainder ^ divisor) < 0;
    int64_t past_half = 2 * imaxabs(remainder) - imaxabs(divisor);
    if (rounding == ROUND_TO_NEAREST
            ? past_half > 0 || (past_half == 0 && quotient % 2 != 0)
            : remainder != 0 && rounding == (is_negative ? ROUND_DOWN : ROUND_UP)) {
        quotient += is_negative ? -1 : 1;
        remainder += is_negative ? divisor : -divisor;
    }
    return (Division){make_integer(quotient), from_fixnum(remainder)};
}

#define DIVISION(name, upper_name, rounding, how)                                                  \
    BUILTIN(name, #name, "number &optional divisor",                                               \
            "Returns NUMBER over DIVISOR, rounded " how ", and also the remainder.") {             \
        Division division = divide(args[0], args[1], rounding, upper_name);                        \
        return RETURN_VALUES(division.quotient, division.remainder);                               \
    }

DIVISION(floor, "FLOOR", ROUND_DOWN, "down")
DIVISION(ceiling, "CEILING", ROUND_UP, "up")
DIVISION(truncate, "TRUNCATE", ROUND_TO_ZERO, "towards zero")
DIVISION(round, "ROUND", ROUND_TO_NEAREST, "to the nearest integer (a half to the even one)")

BUILTIN(mod, "mod", "number divisor", "Returns the remainder of floor, with the sign of DIVISOR.") {
    return divide(args[0], args[1], ROUND_DOWN, "MOD").remainder;
}

BUILTIN(rem, "rem", "number divisor",
        "Returns the remainder of truncate, with the sign of NUMBER.") {
    return divide(args[0], args[1], ROUND_TO_ZERO, "REM").remainder;
}
