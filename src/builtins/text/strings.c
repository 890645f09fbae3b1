// Strings: making, comparing, changing case, trimming, and reading integers from them.
#include "builtins/predicate.h"
#include "builtins/sequences/walk.h"
#include "number/number_text.h"

PREDICATE(stringp, "stringp", "object", is_string(args[0]), "OBJECT is a string")
PREDICATE(simple_string_p, "simple-string-p", "object", has_type(args[0], TYPE_STRING),
          "OBJECT is a string that has no fill pointer and is not adjustable or displaced")

BUILTIN(string, "string", "designator",
        "Returns a string as it is, the name of a symbol, or a string of one character.") {
    if (is_string(args[0])) return args[0];
    return is_symbol(args[0]) ? as_symbol(args[0])->name
                              : string_from_text(designator_text(args[0]));
}

BUILTIN(make_string, "make-string", "size &key initial-element element-type",
        "Returns a new string of SIZE characters, each of them INITIAL-ELEMENT.") {
    uint32_t fill = args[1] == MISSING ? 0 : check_character(args[1]);
    String *string = as_string(make_string(check_index(args[0])));
    for (size_t i = 0; i < string->length; i++) string->characters[i] = fill;
    return from_object(string);
}

static Text text_part(Text text, Range range) {
    return text_slice(text, range.start, range.end);
}

// Comparison

#define TWO_STRINGS "string1 string2 &key start1 end1 start2 end2"

// Returns -1, 0 or 1, and sets *INDEX to the place in the first string where the two part.
static inline int compare_strings(const Value *args, bool ignores_case, size_t *index) {
    Text a = designator_text(args[0]);
    Text b = designator_text(args[1]);
    Range first = check_range(args[2], args[3], a.length);
    Range other = check_range(args[4], args[5], b.length);
    int order = 0;
    for (; first.start < first.end && other.start < other.end; first.start++, other.start++) {
        uint32_t left = a.characters[first.start], right = b.characters[other.start];
        if (left != right && (order = compare_characters(left, right, ignores_case)) != 0) break;
    }
    *index = first.start;
    return order != 0 ? order : (first.start < first.end) - (other.start < other.end);
}

// HOLDS is a test of `order`, and RESULT, which may use `index`, is returned if it passes.
#define COMPARISON(c_name, name, caseless_name, holds, result, documentation)                      \
    static Value c_name(const Value *args, bool ignores_case) {                                    \
        size_t index;                                                                              \
        int order = compare_strings(args, ignores_case, &index);                                   \
        return (holds) ? (result) : NIL;                                                           \
    }                                                                                              \
    BUILTIN(c_name, name, TWO_STRINGS, documentation) {                                            \
        return c_name(args, false);                                                                \
    }                                                                                              \
    BUILTIN(c_name##_caseless, caseless_name, TWO_STRINGS, "Like " name ", but ignores case.") {   \
        return c_name(args, true);                                                                 \
    }

#define ORDERING(c_name, name, caseless_name, holds, relation)                                     \
    COMPARISON(c_name, name, caseless_name, holds, from_size(index),                               \
               "If STRING1 " relation " STRING2, returns the index where they part; else NIL.")

COMPARISON(strings_same, "string=", "string-equal", order == 0, T,
           "Returns true if the strings have the same characters.")
ORDERING(strings_differ, "string/=", "string-not-equal", order != 0, "differs from")
ORDERING(string_before, "string<", "string-lessp", order < 0, "comes before")
ORDERING(string_after, "string>", "string-greaterp", order > 0, "comes after")
ORDERING(string_not_after, "string<=", "string-not-greaterp", order <= 0, "does not come after")
ORDERING(string_not_before, "string>=", "string-not-lessp", order >= 0, "does not come before")

// Case

typedef enum { CASE_UPPER, CASE_LOWER, CASE_CAPITALIZED } LetterCase;

// BOUNDS points at the arguments :start and :end.
static Value change_case(Value string, const Value *bounds, LetterCase wanted) {
    Text text = string_text(string);
    text = text_part(text, check_range(bounds[0], bounds[1], text.length));
    for (size_t i = 0; i < text.length; i++) {
        bool is_upper = wanted == CASE_CAPITALIZED
                            ? i == 0 || !is_letter_or_digit(text.characters[i - 1])
                            : wanted == CASE_UPPER;
        text.characters[i] = is_upper ? character_upcase(text.characters[i])
                                      : character_downcase(text.characters[i]);
    }
    return string;
}

#define CASE_CHANGE(c_name, name, wanted, how)                                                     \
    BUILTIN(c_name, name, "string &key start end", "Returns a copy of STRING " how ".") {          \
        return change_case(string_from_text(designator_text(args[0])), args + 1, wanted);          \
    }                                                                                              \
    BUILTIN(n##c_name, "n" name, "string &key start end", "Like " name ", but changes STRING.") {  \
        return change_case(args[0], args + 1, wanted);                                             \
    }

CASE_CHANGE(string_upcase, "string-upcase", CASE_UPPER, "in capital letters")
CASE_CHANGE(string_downcase, "string-downcase", CASE_LOWER, "in small letters")
CASE_CHANGE(string_capitalize, "string-capitalize", CASE_CAPITALIZED,
            "in which each word has one capital, at its start")

// Trimming

static bool is_in_bag(uint32_t character, Value bag) {
    Walk walk = walk_whole(bag);
    for (Value item; walk_next(&walk, &item);)
        if (item == from_character(character)) return true;
    return false;
}

static Value trim(Value bag, Value string, bool at_left, bool at_right) {
    Text text = designator_text(string);
    Range kept = {0, text.length};
    while (at_left && kept.start < kept.end && is_in_bag(text.characters[kept.start], bag))
        kept.start++;
    while (at_right && kept.start < kept.end && is_in_bag(text.characters[kept.end - 1], bag))
        kept.end--;
    return string_from_text(text_part(text, kept));
}

BUILTIN(string_trim, "string-trim", "characters string",
        "Returns STRING without any of CHARACTERS at either end.") {
    return trim(args[0], args[1], true, true);
}

BUILTIN(string_left_trim, "string-left-trim", "characters string",
        "Returns STRING without any of CHARACTERS at its start.") {
    return trim(args[0], args[1], true, false);
}

BUILTIN(string_right_trim, "string-right-trim", "characters string",
        "Returns STRING without any of CHARACTERS at its end.") {
    return trim(args[0], args[1], false, true);
}

// Integers

static size_t skip_blanks(Text text, size_t index) {
    for (; index < text.length; index++) {
        uint32_t character = text.characters[index];
        if (character != ' ' && (character < '\t' || character > '\r')) break;
    }
    return index;
}

static Text with_ascii_digits(Text text) {
    Text copy = text;
    for (size_t i = 0; i < text.length; i++) {
        if (ascii_digit(text.characters[i]) == text.characters[i]) continue;
        if (copy.characters == text.characters) copy = string_text(string_from_text(text));
        copy.characters[i] = ascii_digit(text.characters[i]);
    }
    return copy;
}

BUILTIN(parse_integer, "parse-integer", "string &key start end radix junk-allowed",
        "Returns the integer that STRING spells, and the index where reading stopped.") {
    Text text = string_text(args[0]);
    Range range = check_range(args[1], args[2], text.length);
    unsigned radix = check_radix(args[3]);
    text.length = range.end;
    size_t start = skip_blanks(text, range.start);
    bool has_sign =
        start < text.length && (text.characters[start] == '+' || text.characters[start] == '-');
    size_t end = start + has_sign;
    while (end < text.length && digit_weight(ascii_digit(text.characters[end]), radix) >= 0) end++;
    Text digits = with_ascii_digits(text_slice(text, start, end));
    Value integer = end > start + has_sign ? parse_integer(digits, radix) : NIL;
    if (is_true(args[4])) return RETURN_VALUES(integer, from_size(end));
    if (integer == NIL || skip_blanks(text, end) < text.length)
        raise_condition(SYMBOL("PARSE-ERROR"), NIL, "the string ~s does not spell an integer",
                        string_from_text(text_part(text, range)));
    return RETURN_VALUES(integer, from_size(text.length));
}
