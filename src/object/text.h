// Strings, as C code needs them.
#ifndef TILELISP_OBJECT_TEXT_H
#define TILELISP_OBJECT_TEXT_H

#include "object/error.h"

// The characters of any string, up to its fill pointer. Not a copy.
typedef struct {
    uint32_t *characters;
    size_t length;
} Text;

// For the three functions below that are in line, given a value that is no simple string.
bool is_other_string(Value value);
Text other_string_text(Value string);
Text other_designator_text(Value designator);

static inline Text text_slice(Text text, size_t start, size_t end) {
    return (Text){text.characters + start, end - start};
}

// The replacement stands for what cannot be decoded or encoded.
enum { UTF8_MOST_BYTES = 4, REPLACEMENT_CHARACTER = 0xFFFD };

// True of strings with fill pointers and displaced ones too.
static inline bool is_string(Value value) {
    return has_type(value, TYPE_STRING) || (has_type(value, TYPE_ARRAY) && is_other_string(value));
}

// Signals a type error unless STRING is one.
static inline Text string_text(Value string) {
    if (UNLIKELY(!has_type(string, TYPE_STRING))) return other_string_text(string);
    return (Text){as_string(string)->characters, as_string(string)->length};
}

// The same, but takes a symbol or a character for its name.
static inline Text designator_text(Value designator) {
    return has_type(designator, TYPE_STRING) ? string_text(designator)
                                             : other_designator_text(designator);
}

// These return fresh simple strings.
Value string_from_text(Text text);
Value string_from_utf8(const char *bytes);

// Gives back the very bytes that string_from_utf8 took, UTF-8 or not. The collector frees them.
char *string_to_utf8(Value string);

uint32_t text_hash(Text text);

static inline bool texts_are_equal(Text a, Text b) {
    return a.length == b.length &&
           (a.length == 0 || memcmp(a.characters, b.characters, a.length * sizeof(uint32_t)) == 0);
}

static inline uint32_t check_character(Value value) {
    if (UNLIKELY(!is_character(value))) raise_type_error(value, "character", "a character");
    return as_character(value);
}

// As in Lisp, a character has another case only if the two map to each other.
uint32_t unicode_upcase(uint32_t character);
uint32_t unicode_downcase(uint32_t character);

static inline uint32_t character_upcase(uint32_t character) {
    if (character >= 128) return unicode_upcase(character);
    return character - 'a' < 26 ? character - 'a' + 'A' : character;
}

static inline uint32_t character_downcase(uint32_t character) {
    if (character >= 128) return unicode_downcase(character);
    return character - 'A' < 26 ? character - 'A' + 'a' : character;
}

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
