// Numbers to and from text.
#ifndef TILELISP_NUMBER_NUMBER_TEXT_H
#define TILELISP_NUMBER_NUMBER_TEXT_H

#include "object/text.h"

// Returns the number that TOKEN spells in Lisp's syntax, or NIL if it spells none. Heeds
// *read-default-float-format*. For 1/0 or a float out of range, returns a string saying what is
// wrong.
Value parse_number(Text token, unsigned radix);

// DIGITS must be one or more digits of RADIX, perhaps after a sign.
Value parse_integer(Text digits, unsigned radix);

// Returns a :radix argument, which may be MISSING, if it is from 2 to 36.
unsigned check_radix(Value radix);

// The weight of CHARACTER as a digit of RADIX, or -1.
int digit_weight(uint32_t character, unsigned radix);

// The text of NUMBER as prin1 writes it, with no radix prefix. It is freed by the collector.
char *number_to_text(Value number, unsigned radix);

// The letter that comes before the exponent of the float NUMBER.
uint32_t exponent_marker(Value number);

enum { FLOAT_DIGITS_SIZE = 20 };

// Writes the fewest digits that identify the float NUMBER, and returns the exponent for which its
// magnitude is 0.DIGITS times ten to that power. Zero gives "0" and 1.
int float_digits(Value number, char digits[FLOAT_DIGITS_SIZE]);

#endif
