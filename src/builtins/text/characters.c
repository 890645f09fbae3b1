// Characters: their codes, classes, case and order.
#include "builtins/predicate.h"
#include "builtins/sequences/walk.h"
#include "io/character_names.h"
#include "number/number_text.h"

#include <unictype.h>
#include <uniwidth.h>

static bool is_upper_case(uint32_t character) {
    return character_downcase(character) != character;
}

static bool is_lower_case(uint32_t character) {
    return character_upcase(character) != character;
}

static bool has_case(uint32_t character) {
    return is_upper_case(character) || is_lower_case(character);
}

static bool is_graphic(uint32_t character) {
    return character >= ' ' && (character < 127 || character >= 160);
}

static bool is_standard(uint32_t character) {
    return character == '\n' || (character >= ' ' && character < 127);
}

#define CHARACTER_CLASS(c_name, name, test, meaning)                                               \
    PREDICATE(c_name, name, "character", test(check_character(args[0])), "CHARACTER " meaning)

PREDICATE(characterp, "characterp", "object", is_character(args[0]), "OBJECT is a character")
CHARACTER_CLASS(alpha_char_p, "alpha-char-p", is_letter, "is a letter")
CHARACTER_CLASS(alphanumericp, "alphanumericp", is_letter_or_digit, "is a letter or a digit")
CHARACTER_CLASS(upper_case_p, "upper-case-p", is_upper_case, "is a capital letter")
CHARACTER_CLASS(lower_case_p, "lower-case-p", is_lower_case, "is a small letter")
CHARACTER_CLASS(both_case_p, "both-case-p", has_case, "has a capital and a small form")
CHARACTER_CLASS(graphic_char_p, "graphic-char-p", is_graphic, "is not a control character")
CHARACTER_CLASS(standard_char_p, "standard-char-p", is_standard, "is printable ASCII or a newline")

BUILTIN(char_code, "char-code", "character", "Returns the Unicode number of CHARACTER.") {
    return from_size(check_character(args[0]));
}

BUILTIN(code_char, "code-char", "code", "Returns the character whose Unicode number is CODE.") {
    if (check_index(args[0]) >= CHARACTER_CODE_LIMIT)
        raise_type_error(args[0], "(integer 0 (1114112))", "a character code, below 1114112");
    return from_character((uint32_t)as_fixnum(args[0]));
}

BUILTIN(char_upcase, "char-upcase", "character", "Returns CHARACTER as a capital, if it has one.") {
    return from_character(character_upcase(check_character(args[0])));
}

BUILTIN(char_downcase, "char-downcase", "character",
        "Returns CHARACTER as a small letter, if it has one.") {
    return from_character(character_downcase(check_character(args[0])));
}

BUILTIN(digit_char_p, "digit-char-p", "character &optional radix",
        "Returns the value of CHARACTER as a digit, or NIL if it is not one.") {
    int weight = digit_weight(ascii_digit(check_character(args[0])), check_radix(args[1]));
    return weight < 0 ? NIL : from_fixnum(weight);
}

BUILTIN(digit_char, "digit-char", "weight &optional radix",
        "Returns the digit whose value is WEIGHT, or NIL if there is none.") {
    size_t weight = check_cell_count(args[0]);
    if (weight >= check_radix(args[1])) return NIL;
    return from_character((uint32_t)(weight < 10 ? '0' + weight : 'A' + weight - 10));
}

BUILTIN(character_width, "character-width", "character",
        "Returns how many columns CHARACTER takes on a terminal.") {
    int width = uc_width(check_character(args[0]), "UTF-8");
    return from_fixnum(width < 0 ? 0 : width);
}

BUILTIN(char_name, "char-name", "character", "Returns the name of CHARACTER, such as \"Space\".") {
    return character_name(check_character(args[0]));
}

BUILTIN(name_char, "name-char", "name",
        "Returns the character called NAME, or NIL if there is none.") {
    return named_character(designator_text(args[0]));
}

// Comparison

static int compare_arguments(Value a, Value b, bool ignores_case) {
    uint32_t first = check_character(a);
    return compare_characters(first, check_character(b), ignores_case);
}

// Whether each argument compares with the next as from LEAST to MOST, where -1 means less.
static inline Value is_ordered(const Value *args, size_t count, int least, int most,
                               bool ignores_case) {
    bool holds = true;
    check_character(args[0]);
    for (size_t i = 1; i < count; i++) {
        int order = compare_arguments(args[i - 1], args[i], ignores_case);
        holds &= order >= least && order <= most;
    }
    return from_bool(holds);
}

static Value all_differ(const Value *args, size_t count, bool ignores_case) {
    check_character(args[0]);
    for (size_t i = 1; i < count; i++) {
        poll_interrupt();
        for (size_t earlier = 0; earlier < i; earlier++)
            if (compare_arguments(args[earlier], args[i], ignores_case) == 0) return NIL;
    }
    return T;
}

#define CHARACTERS "character &rest characters"

#define COMPARISON(c_name, name, caseless_name, least, most, relation)                             \
    BUILTIN(c_name, name, CHARACTERS, "Returns true if each character " relation " the next.") {   \
        return is_ordered(args, count, least, most, false);                                        \
    }                                                                                              \
    BUILTIN(c_name##_caseless, caseless_name, CHARACTERS, "Like " name ", but ignores case.") {    \
        return is_ordered(args, count, least, most, true);                                         \
    }

COMPARISON(char_same, "char=", "char-equal", 0, 0, "is the same as")
COMPARISON(char_before, "char<", "char-lessp", -1, -1, "comes before")
COMPARISON(char_after, "char>", "char-greaterp", 1, 1, "comes after")
COMPARISON(char_not_after, "char<=", "char-not-greaterp", -1, 0, "does not come after")
COMPARISON(char_not_before, "char>=", "char-not-lessp", 0, 1, "does not come before")

BUILTIN(chars_differ, "char/=", CHARACTERS, "Returns true if no two characters are the same.") {
    return all_differ(args, count, false);
}

BUILTIN(chars_differ_caseless, "char-not-equal", CHARACTERS, "Like char/=, but ignores case.") {
    return all_differ(args, count, true);
}
