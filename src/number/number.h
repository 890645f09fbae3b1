// Numbers: fixnums, bignums, ratios, single and double floats. No float is infinite or a NaN.
// Arithmetic signals a type error for an argument that is not a number.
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

// In the order of contagion: an operation on two numbers works in the later of their kinds.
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

static inline Value numerator_of(Value rational) {
    return is_integer(rational) ? rational : as_ratio(rational)->numerator;
}

static inline Value denominator_of(Value rational) {
    return is_integer(rational) ? from_fixnum(1) : as_ratio(rational)->denominator;
}

NumberKind number_kind(Value number);
NumberKind common_kind(Value a, Value b);

// These two signal an error if NUMBER is not finite in the format.
Value make_double(double number);
Value make_float(NumberKind kind, double number);

// Correctly rounded: to a double, and to the precision of KIND.
double number_to_double(Value number);
double round_to_kind(Value number, NumberKind kind);

// The two must have no common factor, and DENOMINATOR must be positive.
Value make_rational(Value numerator, Value denominator);

// The exact value of NUMBER.
Value number_to_rational(Value number);

Value number_add(Value a, Value b);
Value number_subtract(Value a, Value b);
Value number_multiply(Value a, Value b);
Value number_divide(Value a, Value b);
Value number_negate(Value number);

// These return -1, 0 or 1.
int number_compare(Value a, Value b);
int number_sign(Value number);

// OPERATION is the name of the function that was asked to divide DIVIDEND by a zero.
_Noreturn void raise_division_by_zero(Value operation, Value dividend, Value divisor);

#endif
