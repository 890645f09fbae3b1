// Arithmetic, comparison, the kinds of number, and division that rounds to an integer.
#include "builtins/predicate.h"
#include "number/number.h"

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

BUILTIN(abs, "abs", "number", "Returns NUMBER without its sign: its distance from zero.") {
    return number_abs(args[0]);
}

// Comparison

// Whether each argument compares with the next as from LEAST to MOST, where -1 means less.
static inline Value is_ordered(const Value *args, size_t count, int least, int most) {
    bool holds = true;
    if (count == 1) check_real(args[0]);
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

COMPARISON(less, "<", -1, -1, "less than")
COMPARISON(greater, ">", 1, 1, "greater than")
COMPARISON(less_or_equal, "<=", -1, 0, "less than or equal to")
COMPARISON(greater_or_equal, ">=", 0, 1, "greater than or equal to")

BUILTIN(numerically_equal, "=", "number &rest numbers", "Returns true if all numbers are equal.") {
    bool holds = true;
    check_number(args[0]);
    for (size_t i = 1; i < count; i++) holds &= number_equal(args[i - 1], args[i]);
    return from_bool(holds);
}

BUILTIN(all_different, "/=", "number &rest numbers", "Returns true if no two numbers are equal.") {
    check_number(args[0]);
    for (size_t i = 1; i < count; i++) {
        poll_interrupt();
        for (size_t earlier = 0; earlier < i; earlier++)
            if (number_equal(args[earlier], args[i])) return NIL;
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
    check_real(args[0]);
    return fold(larger, args, count);
}

BUILTIN(min, "min", "number &rest numbers", "Returns the smallest of the numbers.") {
    check_real(args[0]);
    return fold(smaller, args, count);
}

// Predicates

PREDICATE(zerop, "zerop", "number", is_zero(args[0]), "NUMBER is zero")
PREDICATE(plusp, "plusp", "number", number_sign(args[0]) > 0, "NUMBER is greater than zero")
PREDICATE(minusp, "minusp", "number", number_sign(args[0]) < 0, "NUMBER is less than zero")
PREDICATE(oddp, "oddp", "integer", is_odd(args[0]), "INTEGER is odd")
PREDICATE(evenp, "evenp", "integer", !is_odd(args[0]), "INTEGER is even")
PREDICATE(numberp, "numberp", "object", is_number(args[0]), "OBJECT is a number")
PREDICATE(realp, "realp", "object", is_real(args[0]), "OBJECT is a number and is not complex")
PREDICATE(complexp, "complexp", "object", is_complex(args[0]), "OBJECT is a complex number")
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

// Complex numbers

BUILTIN(make_complex, "complex", "real &optional imaginary",
        "Returns REAL plus IMAGINARY times i. With rational parts, (complex 3 0) is just 3.") {
    return make_complex(args[0], or_default(args[1], ZERO));
}

BUILTIN(realpart, "realpart", "number", "Returns the real part of NUMBER.") {
    return real_part(args[0]);
}

BUILTIN(imagpart, "imagpart", "number", "Returns the imaginary part of NUMBER: zero for a real.") {
    return is_complex(args[0]) ? imaginary_part(args[0]) : number_multiply(ZERO, args[0]);
}

// Division that rounds

#define DIVISION(name, upper_name, rounding, how)                                                  \
    BUILTIN(name, #name, "number &optional divisor",                                               \
            "Returns NUMBER over DIVISOR, rounded " how ", and also the remainder.") {             \
        Division division =                                                                        \
            divide_rounding(args[0], or_default(args[1], ONE), rounding, upper_name);              \
        return RETURN_VALUES(division.quotient, division.remainder);                               \
    }

DIVISION(floor, "FLOOR", ROUND_DOWN, "down")
DIVISION(ceiling, "CEILING", ROUND_UP, "up")
DIVISION(truncate, "TRUNCATE", ROUND_TO_ZERO, "towards zero")
DIVISION(round, "ROUND", ROUND_TO_NEAREST, "to the nearest integer (a half to the even one)")

BUILTIN(mod, "mod", "number divisor", "Returns the remainder of floor, with the sign of DIVISOR.") {
    return number_mod(args[0], args[1]);
}

BUILTIN(rem, "rem", "number divisor",
        "Returns the remainder of truncate, with the sign of NUMBER.") {
    return divide_rounding(args[0], args[1], ROUND_TO_ZERO, "REM").remainder;
}
