// Numbers: fixnums, bignums, ratios, single and double floats, and complex numbers. No float is
// infinite or a NaN. A parameter called REAL must be one, and anything else gets a type error.
#ifndef TILELISP_NUMBER_NUMBER_H
#define TILELISP_NUMBER_NUMBER_H

#include "number/integer.h"

typedef struct {
    Header header;
    Value numerator, denominator;
} Ratio;

typedef struct {
    Header header;
    double value;
} Double;

// Its parts are floats of one kind, or rationals of which the second is not 0.
typedef struct {
    Header header;
    Value real, imaginary;
} Complex;

// In the order of contagion: an operation on two reals works in the later of their kinds.
typedef enum { KIND_INTEGER, KIND_RATIO, KIND_SINGLE, KIND_DOUBLE } NumberKind;

static inline const Ratio *as_ratio(Value value) {
    return as_object(value);
}

static inline double as_double(Value value) {
    return ((const Double *)as_object(value))->value;
}

static inline bool is_rational(Value value) {
    return is_integer(value) || has_type(value, TYPE_RATIO);
}

static inline bool is_float(Value value) {
    return is_single(value) || has_type(value, TYPE_DOUBLE);
}

static inline bool is_real(Value value) {
    return is_rational(value) || is_float(value);
}

static inline bool is_complex(Value value) {
    return has_type(value, TYPE_COMPLEX);
}

static inline bool is_number(Value value) {
    return is_real(value) || is_complex(value);
}

static inline Value check_number(Value value) {
    if (UNLIKELY(!is_number(value))) raise_type_error(value, "number", "a number");
    return value;
}

static inline Value check_real(Value value) {
    if (UNLIKELY(!is_real(value))) raise_type_error(check_number(value), "real", "a real number");
    return value;
}

static inline Value real_part(Value number) {
    return is_complex(number) ? ((const Complex *)as_object(number))->real : check_number(number);
}

static inline Value imaginary_part(Value number) {
    return is_complex(number) ? ((const Complex *)as_object(number))->imaginary : from_fixnum(0);
}

static inline Value numerator_of(Value rational) {
    return is_integer(rational) ? rational : as_ratio(rational)->numerator;
}

static inline Value denominator_of(Value rational) {
    return is_integer(rational) ? from_fixnum(1) : as_ratio(rational)->denominator;
}

NumberKind number_kind(Value real);
NumberKind common_kind(Value real, Value other_real);

// These two signal an error if NUMBER is not finite in the format.
Value make_double(double number);
Value make_float(NumberKind kind, double number);

// Correctly rounded: to a double, and to the precision of KIND.
double number_to_double(Value real);
double round_to_kind(Value real, NumberKind kind);

// The two must have no common factor, and DENOMINATOR must be positive.
Value make_rational(Value numerator, Value denominator);

// The exact value of REAL.
Value number_to_rational(Value real);

// The parts are brought to one kind. With an exact zero for IMAGINARY, this is just REAL.
Value make_complex(Value real, Value imaginary);

Value number_add(Value a, Value b);
Value number_subtract(Value a, Value b);
Value number_multiply(Value a, Value b);
Value number_divide(Value a, Value b);
Value number_negate(Value number);
Value number_abs(Value number);

// For the functions above, when one operand at least is complex.
Value complex_add(Value a, Value b);
Value complex_subtract(Value a, Value b);
Value complex_multiply(Value a, Value b);
Value complex_divide(Value a, Value b);

bool number_equal(Value a, Value b);

static inline bool is_zero(Value number) {
    return number_equal(number, from_fixnum(0));
}

// These take reals, and return -1, 0 or 1.
int number_compare(Value a, Value b);
int number_sign(Value real);

typedef enum { ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO, ROUND_TO_NEAREST } Rounding;

typedef struct {
    Value quotient, remainder;
} Division;

// These take reals. NAME is that of the function called, for the message if B is zero.
Division divide_rounding(Value a, Value b, Rounding rounding, const char *name);
Value number_floor(Value a, Value b);
Value number_mod(Value a, Value b);

// OPERATION is the name of the function that was asked to divide DIVIDEND by a zero.
_Noreturn void raise_division_by_zero(Value operation, Value dividend, Value divisor);

#endif
