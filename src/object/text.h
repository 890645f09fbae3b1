// Strings, as C code needs them.
#ifndef TILELISP_OBJECT_TEXT_H
#define TILELISP_OBJECT_TEXT_H

#include "object/error.h"

// The characters of any string, up to its fill pointer. Not a copy.
typedef struct {
    uint32_t *characters;
    size_t length;
} Text;

// True of strings with fill pointers and displaced ones too.
bool is_string(Value value);

// Signals a type error unless STRING is one.
Text string_text(Value string);

// The same, but takes a symbol or a character for its name.
Text designator_text(Value designator);

// These return fresh simple strings.
Value string_from_text(Text text);
Value string_from_utf8(const char *bytes);

// Gives back the very bytes that string_from_utf8 took, UTF-8 or not. The collector frees them.
char *string_to_utf8(Value string);

uint32_t text_hash(Text text);
bool texts_are_equal(Text a, Text b);

static inline uint32_t check_character(Value value) {
    if (UNLIKELY(!is_character(value))) raise_type_error(value, "character", "a character");
    return as_character(value);
}

// As in Lisp, a character has another case only if the two map to each other.
uint32_t character_upcase(uint32_t character);
uint32_t character_downcase(uint32_t character);

// The one from '0' to '9' for a digit of any script, and any other character as it is.
uint32_t ascii_digit(uint32_t character);

bool is_letter(uint32_t character);
bool is_letter_or_digit(uint32_t character);

// Returns -1, 0 or 1.
static inline int compare_characters(uint32_t a, uint32_t b, bool ignores_case) {
    if (ignores_case) a = character_downcase(a), b = character_downcase(b);
    return (a > b) - (a < b);
}

#endif
