// Division that rounds to an integer, as floor, ceiling, truncate and round do.
#include "number/number.h"

#include "object/symbol.h"

#include <inttypes.h>
#include <math.h>

static Value truncate_to_integer(Value number) {
    if (is_rational(number))
        return integer_operate(mpz_tdiv_q, numerator_of(number), denominator_of(number));
    double value = number_to_double(number);
    if (fabs(value) < 0x1p62) return make_integer((int64_t)value);
    return number_to_rational(number);
}

static Division divide_to_zero(Value a, Value b) {
    if (is_wide(a) && is_wide(b)) {
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): divide_any has refused a zero
        Wide quotient = as_wide(a) / as_wide(b);
        return (Division){integer_from_wide(quotient),
                          integer_from_wide(as_wide(a) - quotient * as_wide(b))};
    }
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
    Value part = number_abs(division.remainder);
    int order = number_compare(part, number_divide(number_abs(divisor), from_fixnum(2)));
    return order > 0 || (order == 0 && is_odd(division.quotient)) ? direction : 0;
}

// A whole number near a float is exactly a float of that kind.
static Division round_float(Value number, Rounding rounding) {
    static double (*const functions[])(double) = {floor, ceil, trunc, nearbyint};
    double value = number_to_double(number), whole = functions[rounding](value);
    Value quotient =
        fabs(whole) < 0x1p62 ? from_fixnum((int64_t)whole) : number_to_rational(number);
    return (Division){quotient,
                      make_float(number_kind(number), whole == 0 ? value : value - whole)};
}

static Division divide_any(Value a, Value b, Rounding rounding, const char *name) {
    if (is_float(check_real(a)) && b == from_fixnum(1)) return round_float(a, rounding);
    if (number_sign(b) == 0) raise_division_by_zero(intern_utf8(name, roots.common_lisp), a, b);
    Division division = divide_to_zero(a, b);
    int step = rounding_step(rounding, division, a, b);
    if (step == 0) return division;
    return (Division){number_add(division.quotient, from_fixnum(step)),
                      (step < 0 ? number_add : number_subtract)(division.remainder, b)};
}

Division divide_rounding(Value a, Value b, Rounding rounding, const char *name) {
    if (!is_fixnum(a | b) || b == from_fixnum(0)) return divide_any(a, b, rounding, name);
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

Value number_floor(Value a, Value b) {
    return divide_rounding(a, b, ROUND_DOWN, "FLOOR").quotient;
}

Value number_mod(Value a, Value b) {
    return divide_rounding(a, b, ROUND_DOWN, "MOD").remainder;
}
