// Arithmetic on rationals, for number.c.
#ifndef TILELISP_NUMBER_RATIO_H
#define TILELISP_NUMBER_RATIO_H

#include "object/value.h"

// Of two words, by Stein's method (1967).
uint64_t word_gcd(uint64_t a, uint64_t b);

Value ratio_add(Value a, Value b);
Value ratio_subtract(Value a, Value b);
Value ratio_multiply(Value a, Value b);

// B must not be zero.
Value ratio_divide(Value a, Value b);

// Returns a number with the sign of A minus B.
int ratio_compare(Value a, Value b);

#endif
