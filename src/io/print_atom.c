// Printing the objects that have no parts: numbers, characters, strings, symbols and #<...>.
//
// With escapes, what is printed must read back as the same object. So a symbol's name is held
// against the current readtable and *print-base*, and goes between bars if the reader would change
// it or take it for a number.
#include "io/printer.h"

#include "io/character_names.h"
#include "io/reader.h"
#include "io/readtable.h"
#include "io/stream.h"
#include "number/number.h"
#include "number/number_text.h"
#include "object/array.h"
#include "object/function.h"
#include "object/hooks.h"
#include "object/list.h"
#include "object/symbol.h"
#include "object/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <unictype.h>

Value print_setting(Value variable, Value fallback) {
    Value value = as_symbol(variable)->value;
    return value == UNBOUND ? fallback : value;
}

// Numbers

// In reports of errors, a longer string or integer is cut short.
enum { BRIEF_CHARACTERS = 300, BRIEF_BITS = 1000 };

static bool is_brief(void) {
    return print_setting(LISP_VARIABLE(PRINT_BRIEFLY), NIL) != NIL;
}

// Writes only the size of an INTEGER that is too long, and tells whether it did.
static bool print_integer_size(Value stream, Value integer) {
    IntegerView view;
    Value bits = from_size(mpz_sizeinbase(view_integer(integer, &view), 2));
    if (as_fixnum(bits) <= BRIEF_BITS) return false;
    stream_write_utf8(stream, "#<integer of ");
    print_integer(stream, bits, 10);
    stream_write_utf8(stream, " bits>");
    return true;
}

void print_integer(Value stream, Value integer, unsigned radix) {
    if (!is_fixnum(integer) && is_brief() && print_integer_size(stream, integer)) return;
    if (!is_fixnum(integer) || radix != 10) {
        stream_write_utf8(stream, number_to_text(integer, radix));
        return;
    }
    uint32_t digits[20];
    size_t start = COUNT_OF(digits);
    int64_t number = as_fixnum(integer), rest = number < 0 ? -number : number;
    do digits[--start] = (uint32_t)('0' + rest % 10);
    while ((rest /= 10) != 0);
    if (number < 0) digits[--start] = '-';
    stream_write_text(stream, (Text){digits + start, COUNT_OF(digits) - start});
}

static void print_radix_prefix(Value stream, unsigned radix) {
    char prefix[16];
    snprintf(prefix, sizeof prefix, "#%ur", radix);
    stream_write_utf8(stream, radix == 2 ? "#b" : radix == 8 ? "#o" : radix == 16 ? "#x" : prefix);
}

static void print_rational(Value stream, Value number) {
    unsigned radix = radix_variable(SYMBOL("*PRINT-BASE*"));
    bool shows_radix = print_setting(SYMBOL("*PRINT-RADIX*"), NIL) != NIL;
    bool is_decimal_integer = radix == 10 && is_integer(number);
    if (shows_radix && !is_decimal_integer) print_radix_prefix(stream, radix);
    print_integer(stream, numerator_of(number), radix);
    if (shows_radix && is_decimal_integer) stream_write_character(stream, '.');
    if (is_integer(number)) return;
    stream_write_character(stream, '/');
    print_integer(stream, denominator_of(number), radix);
}

// Characters and strings

static void print_character(Value stream, Value character, bool escape) {
    uint32_t code = as_character(character);
    if (escape) stream_write_utf8(stream, "#\\");
    Value name = escape && (code < ' ' || code > '~') ? character_name(code) : NIL;
    if (name == NIL)
        stream_write_character(stream, code);
    else
        stream_write_text(stream, string_text(name));
}

static void print_quoted(Value stream, Text text, uint32_t quote) {
    stream_write_character(stream, quote);
    size_t start = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.characters[i] != quote && text.characters[i] != '\\') continue;
        stream_write_text(stream, (Text){text.characters + start, i - start});
        stream_write_character(stream, '\\');
        start = i;
    }
    stream_write_text(stream, (Text){text.characters + start, text.length - start});
    stream_write_character(stream, quote);
}

static void print_bits(Value stream, Value vector) {
    stream_write_utf8(stream, "#*");
    Elements bits = active_elements(vector);
    for (size_t i = 0; i < bits.length; i++)
        stream_write_character(stream, element_at(bits, i) == from_fixnum(0) ? '0' : '1');
}

// Symbols

static bool is_one_of(uint32_t character, const char *set) {
    return character > 0 && character < 0x80 && strchr(set, (int)character) != NULL;
}

// The standard reserves names such as 1E and 8-1 for numbers (section 2.3.1.1).
static bool is_potential_number(Text name, unsigned radix) {
    bool has_digit = false, after_letter = false;
    for (size_t i = 0; i < name.length && radix > 10; i++)
        if (name.characters[i] == '.') radix = 10;
    for (size_t i = 0; i < name.length; i++) {
        uint32_t character = name.characters[i];
        bool is_digit = digit_weight(character, radix < 10 ? 10 : radix) >= 0;
        bool is_letter = (character | ' ') >= 'a' && (character | ' ') <= 'z';
        bool is_marker = is_letter && i > 0 && !after_letter;
        if (!is_digit && !is_marker && !is_one_of(character, i == 0 ? "+-.^_" : "+-.^_/"))
            return false;
        has_digit |= is_digit;
        after_letter = is_letter;
    }
    return has_digit && !is_one_of(name.characters[name.length - 1], "+-");
}

static bool needs_bars(Text name, const Readtable *readtable) {
    bool is_all_dots = true;
    for (size_t i = 0; i < name.length; i++) {
        uint32_t character = name.characters[i];
        int32_t model = syntax_of(readtable, (int32_t)character).model;
        if (!is_constituent((uint32_t)model) || model == '#' || character == ':') return true;
        if (readtable->letter_case == CASE_UPCASE && character_upcase(character) != character)
            return true;
        if (readtable->letter_case == CASE_DOWNCASE && character_downcase(character) != character)
            return true;
        is_all_dots &= character == '.';
    }
    return is_all_dots || is_potential_number(name, radix_variable(SYMBOL("*PRINT-BASE*")));
}

// The value of *print-case* that shows NAME as the reader would take it. NIL leaves it as it is.
static Value name_style(Text name, LetterCase letter_case) {
    Value style = print_setting(SYMBOL("*PRINT-CASE*"), KEYWORD("UPCASE"));
    if (letter_case == CASE_UPCASE) return style == KEYWORD("UPCASE") ? NIL : style;
    if (letter_case != CASE_INVERT) return letter_case == CASE_DOWNCASE ? style : NIL;
    bool has_upper = false, has_lower = false;
    for (size_t i = 0; i < name.length; i++) {
        has_upper |= character_downcase(name.characters[i]) != name.characters[i];
        has_lower |= character_upcase(name.characters[i]) != name.characters[i];
    }
    return has_upper == has_lower ? NIL : has_upper ? KEYWORD("DOWNCASE") : KEYWORD("UPCASE");
}

static void print_name(Value stream, Value string, bool escape) {
    Text name = string_text(string);
    bool is_readable = escape && print_setting(SYMBOL("*PRINT-READABLY*"), NIL) != NIL;
    Readtable readtable = is_readable ? (Readtable){CASE_UPCASE, NIL} : current_readtable();
    Value style = name_style(name, readtable.letter_case);
    if (escape && needs_bars(name, &readtable)) {
        print_quoted(stream, name, '|');
        return;
    }
    if (style == NIL) stream_write_text(stream, name);
    for (size_t i = 0; i < name.length && style != NIL; i++) {
        uint32_t character = name.characters[i];
        bool starts_word = i == 0 || !uc_is_alnum(name.characters[i - 1]);
        bool is_upper =
            style == KEYWORD("UPCASE") || (starts_word && style == KEYWORD("CAPITALIZE"));
        // Only the letters in the readtable's own case are changed.
        if (readtable.letter_case != (is_upper ? CASE_UPCASE : CASE_DOWNCASE))
            character = is_upper ? character_upcase(character) : character_downcase(character);
        stream_write_character(stream, character);
    }
}

static void print_package_prefix(Value stream, Value symbol) {
    Value name = as_symbol(symbol)->name, home = as_symbol(symbol)->package, found;
    if (home == roots.keyword) {
        stream_write_character(stream, ':');
    } else if (home == NIL) {
        if (print_setting(SYMBOL("*PRINT-GENSYM*"), T) != NIL ||
            print_setting(SYMBOL("*PRINT-READABLY*"), NIL) != NIL)
            stream_write_utf8(stream, "#:");
    } else if (home != current_package() &&
               (find_symbol(name, current_package(), &found) == ACCESS_NONE || found != symbol)) {
        print_name(stream, package_prefix(home), true);
        stream_write_utf8(stream, find_symbol(name, home, &found) == ACCESS_EXTERNAL ? ":" : "::");
    }
}

// Objects that cannot be read back

static void describe_function(Value stream, Value function) {
    const Prototype *prototype = as_function(function)->prototype;
    stream_write_utf8(stream, "FUNCTION ");
    if (prototype == NULL) return;
    Value name = prototype->name;
    if (is_symbol(name) && name != NIL)
        print_name(stream, as_symbol(name)->name, true);
    else
        print_value(stream, name != NIL ? name : LIST(SYMBOL("LAMBDA"), prototype->lambda_list),
                    true);
}

static void describe_table(Value stream, Value table) {
    static const char *const tests[] = {"EQ", "EQL", "EQUAL", "EQUALP"};
    char text[96];
    snprintf(text, sizeof text, "HASH-TABLE :TEST %s :COUNT %zu {%" PRIX64 "}",
             tests[table_test(table)], table_count(table), table);
    stream_write_utf8(stream, text);
}

static void describe_stream(Value stream, const Stream *subject) {
    static const char *const kinds[] = {"FILE",         "STRING",  "BROADCAST", "TWO-WAY", "ECHO",
                                        "CONCATENATED", "SYNONYM", "PRETTY",    "GRAY"};
    stream_write_utf8(stream, kinds[subject->kind]);
    if (subject->kind == STREAM_STRING)
        stream_write_utf8(stream, subject->is_input ? "-INPUT" : "-OUTPUT");
    stream_write_utf8(stream, subject->name == NIL ? "-STREAM" : "-STREAM ");
    if (subject->name != NIL) print_quoted(stream, string_text(subject->name), '"');
}

void print_unreadable(Value stream, Value object, bool escape) {
    if (escape && print_setting(SYMBOL("*PRINT-READABLY*"), NIL) != NIL)
        raise_condition(SYMBOL("PRINT-NOT-READABLE"), LIST(KEYWORD("OBJECT"), object),
                        "~a cannot be printed so as to be read back",
                        print_to_string(object, false));
    stream_write_utf8(stream, "#<");
    if (is_function(object)) {
        describe_function(stream, object);
    } else if (has_type(object, TYPE_HASH_TABLE)) {
        describe_table(stream, object);
    } else if (is_stream(object)) {
        describe_stream(stream, as_stream(object));
    } else if (has_type(object, TYPE_PACKAGE)) {
        stream_write_utf8(stream, "PACKAGE ");
        print_atom(stream, as_package(object)->name, true);
    } else {
        stream_write_utf8(stream, is_array(object) ? "ARRAY" : "INTERNAL-OBJECT");
    }
    stream_write_character(stream, '>');
}

static void print_string(Value stream, Text text) {
    bool is_cut = text.length > BRIEF_CHARACTERS && is_brief();
    print_quoted(stream, is_cut ? (Text){text.characters, BRIEF_CHARACTERS} : text, '"');
    if (is_cut) stream_write_utf8(stream, "...");
}

void print_atom(Value stream, Value atom, bool escape) {
    if (is_symbol(atom)) {
        if (escape) print_package_prefix(stream, atom);
        print_name(stream, as_symbol(atom)->name, escape);
    } else if (is_rational(atom)) {
        print_rational(stream, atom);
    } else if (is_string(atom) && escape) {
        print_string(stream, string_text(atom));
    } else if (is_string(atom)) {
        stream_write_text(stream, string_text(atom));
    } else if (is_character(atom)) {
        print_character(stream, atom, escape);
    } else if (is_float(atom)) {
        stream_write_utf8(stream, number_to_text(atom, 10));
    } else if (is_complex(atom)) {
        stream_write_utf8(stream, "#C(");
        print_atom(stream, real_part(atom), escape);
        stream_write_character(stream, ' ');
        print_atom(stream, imaginary_part(atom), escape);
        stream_write_character(stream, ')');
    } else if (is_bit_vector(atom)) {
        print_bits(stream, atom);
    } else {
        print_unreadable(stream, atom, escape);
    }
}

bool should_escape(void) {
    return print_setting(SYMBOL("*PRINT-ESCAPE*"), T) != NIL ||
           print_setting(SYMBOL("*PRINT-READABLY*"), NIL) != NIL;
}
