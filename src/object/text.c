// Strings as C code needs them: their characters, UTF-8, hashing and case.
#include "object/text.h"

#include "object/array.h"
#include "object/heap.h"
#include "object/symbol.h"

#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

// A byte that is not UTF-8, as in a file's name from another system, stands as this code plus the
// byte. No text holds such a code, which is half of a surrogate pair.
enum { STRAY_BYTES = 0xDC00 };

bool is_other_string(Value value) {
    return is_vector(value) && array_element_type(value) == ELEMENT_CHARACTER;
}

Text other_string_text(Value string) {
    if (!is_other_string(string)) raise_type_error(string, "string", "a string");
    Elements elements = active_elements(string);
    return (Text){elements.characters, elements.length};
}

Text other_designator_text(Value designator) {
    if (is_symbol(designator)) return string_text(as_symbol(designator)->name);
    if (is_character(designator)) {
        uint32_t character = as_character(designator);
        return string_text(string_from_text((Text){&character, 1}));
    }
    if (!is_string(designator))
        raise_type_error(designator, "(or string symbol character)",
                         "a string, a symbol or a character");
    return string_text(designator);
}

Value string_from_text(Text text) {
    Value string = make_string(text.length);
    u32_cpy(as_string(string)->characters, text.characters, text.length);
    return string;
}

Value string_from_utf8(const char *bytes) {
    const uint8_t *next = (const uint8_t *)bytes;
    const uint8_t *end = next + strlen(bytes);
    String *string = as_string(make_string((size_t)(end - next)));
    size_t length = 0;
    for (; next < end; length++) {
        int size = u8_mbtoucr(&string->characters[length], next, (size_t)(end - next));
        if (size < 0) string->characters[length] = (uint32_t)(STRAY_BYTES + *next);
        next += size < 0 ? 1 : size;
    }
    string->length = length;
    return from_object(string);
}

char *string_to_utf8(Value string) {
    Text text = string_text(string);
    uint8_t *bytes = allocate_raw(text.length * UTF8_MOST_BYTES + 1);
    uint8_t *next = bytes;
    for (size_t i = 0; i < text.length; i++) {
        int count = u8_uctomb(next, text.characters[i], UTF8_MOST_BYTES);
        if (text.characters[i] - (STRAY_BYTES + 0x80) < 0x80)
            *next++ = (uint8_t)text.characters[i];
        else
            next += count > 0 ? count : u8_uctomb(next, REPLACEMENT_CHARACTER, UTF8_MOST_BYTES);
    }
    *next = 0;
    return (char *)bytes;
}

// FNV-1a, a character at a time.
uint32_t text_hash(Text text) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < text.length; i++) hash = (hash ^ text.characters[i]) * 16777619U;
    return hash;
}

static bool are_case_pair(uint32_t lower, uint32_t upper) {
    return uc_toupper(lower) == upper && uc_tolower(upper) == lower &&
           uc_is_general_category(lower, UC_LOWERCASE_LETTER) &&
           uc_is_general_category(upper, UC_UPPERCASE_LETTER);
}

uint32_t unicode_upcase(uint32_t character) {
    uint32_t upper = uc_toupper(character);
    return are_case_pair(character, upper) ? upper : character;
}

uint32_t unicode_downcase(uint32_t character) {
    uint32_t lower = uc_tolower(character);
    return are_case_pair(lower, character) ? lower : character;
}

uint32_t ascii_digit(uint32_t character) {
    int value = character < 128 ? -1 : uc_decimal_value(character);
    return value < 0 ? character : (uint32_t)('0' + value);
}

bool is_letter(uint32_t character) {
    if (character < 128) return character_downcase(character) - 'a' < 26;
    return uc_is_general_category(character, UC_LETTER);
}

bool is_letter_or_digit(uint32_t character) {
    if (character < 128) return is_letter(character) || character - '0' < 10;
    return is_letter(character) || uc_is_general_category(character, UC_DECIMAL_DIGIT_NUMBER);
}
