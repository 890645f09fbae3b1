// FORMAT's numbers: padded integers, words, Roman numerals and floats.
//
// A float is first turned into the fewest decimal digits that read back as it, and those digits are
// rounded and placed as text. So a single float never shows the noise of its conversion to a
// double.
#include "builtins/text/format.h"

#include "io/printer.h"
#include "number/number.h"
#include "number/number_text.h"
#include "object/hooks.h"
#include "object/list.h"
#include "object/symbol.h"
#include "vm/unwind.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void pad(Value stream, uint32_t character, int64_t count) {
    if (count > 0) stream_repeat(stream, character, (size_t)count);
}

// Integers

static void print_in_radix(Value stream, Value object, unsigned radix) {
    bind_special(SYMBOL("*PRINT-BASE*"), from_fixnum(radix));
    bind_special(SYMBOL("*PRINT-RADIX*"), NIL);
    print_value(stream, object, false);
    unbind_specials(2);
}

static void write_digits(Value stream, const char *digits, uint32_t comma, int64_t group) {
    for (int64_t left = (int64_t)strlen(digits); left > 0; left--) {
        stream_write_character(stream, (uint8_t)*digits++);
        if (left > 1 && (left - 1) % group == 0) stream_write_character(stream, comma);
    }
}

void format_integer(const Field *field, size_t first, Value argument, unsigned radix) {
    const Directive *directive = field->directive;
    if (!is_integer(argument)) {
        print_in_radix(field->stream, argument, radix);
        return;
    }
    if (directive->parameter_count == first && !directive->colon && !directive->at) {
        print_integer(field->stream, argument, radix);
        return;
    }
    const char *digits = number_to_text(argument, radix);
    uint32_t sign = *digits == '-' ? (uint8_t)*digits++ : directive->at ? '+' : 0;
    int64_t length = (int64_t)strlen(digits);
    Value wanted = field->parameters[first + 3];
    bool is_grouped = directive->colon && !(is_fixnum(wanted) && as_fixnum(wanted) > length);
    int64_t group = is_grouped ? count_parameter(field, first + 3, 3) : length;
    if (group == 0) raise_format_error(directive, "digits cannot go in groups of 0", NIL);
    pad(field->stream, character_parameter(field, first + 1, ' '),
        number_parameter(field, first, 0) - length - (length - 1) / group - (sign != 0));
    if (sign != 0) stream_write_character(field->stream, sign);
    write_digits(field->stream, digits, character_parameter(field, first + 2, ','), group);
}

void format_words(const Field *field, Value argument) {
    const Directive *directive = field->directive;
    if (!is_integer(argument))
        raise_format_error(directive, "this directive needs an integer, not ~s", argument);
    Value words =
        CALL_HOOK(NUMBER_WORDS, argument, from_bool(directive->colon), from_bool(directive->at));
    stream_write_text(field->stream, string_text(words));
}

// Decimal digits

enum { EXACT_DIGITS = 770, ABSENT = -1 }; // no double has more digits than that

// A float's magnitude, as 0.DIGITS times ten to EXPONENT. Zero has no digits.
typedef struct {
    char digits[EXACT_DIGITS + 16];
    int64_t length, exponent;
    double exact;
    bool is_negative, is_single;
} Decimal;

static void trim_zeros(Decimal *decimal) {
    while (decimal->length > 0 && decimal->digits[decimal->length - 1] == '0') decimal->length--;
    if (decimal->length == 0) decimal->exponent = 0;
}

static void set_decimal(Decimal *decimal, Value number) {
    decimal->exponent = float_digits(number, decimal->digits);
    decimal->length = (int64_t)strlen(decimal->digits);
    decimal->exact = fabs(number_to_double(number));
    decimal->is_negative = signbit(number_to_double(number));
    decimal->is_single = is_single(number);
    trim_zeros(decimal);
}

// Decides for digits that end in a 5 which is to go. Those of 2.675 do, but the float is a little
// less, and rounds down. A true tie goes up, unless down is the shorter number, as 10 is for 10.5.
static bool half_rounds_up(const Decimal *decimal) {
    char text[EXACT_DIGITS + 16];
    (void)snprintf(text, sizeof text, "%.*e", EXACT_DIGITS, decimal->exact);
    text[1] = text[0];
    const char *five = text + decimal->length;
    bool is_tie = *five == '5' && five[1 + strspn(five + 1, "0")] == 'e';
    return is_tie ? five[-1] != '0' : *five >= '5';
}

// Rounds to COUNT significant digits, which may be none or fewer.
static void round_decimal(Decimal *decimal, int64_t count) {
    if (count >= decimal->length) return;
    bool is_up = count >= 0 && decimal->digits[count] >= '5';
    if (is_up && count == decimal->length - 1 && decimal->digits[count] == '5')
        is_up = half_rounds_up(decimal);
    decimal->length = count < 0 ? 0 : count;
    if (is_up) {
        while (decimal->length > 0 && decimal->digits[decimal->length - 1] == '9')
            decimal->length--;
        if (decimal->length == 0) {
            decimal->digits[decimal->length++] = '0';
            decimal->exponent++;
        }
        decimal->digits[decimal->length - 1]++;
    }
    trim_zeros(decimal);
}

static int64_t at_least(int64_t number, int64_t least) {
    return number < least ? least : number;
}

// Writes the digits from index FROM up to TO, where those outside the number are zeros.
static void write_places(Value stream, const Decimal *decimal, int64_t from, int64_t to) {
    for (int64_t i = from; i < to; i++, poll_interrupt())
        stream_write_character(stream,
                               i >= 0 && i < decimal->length ? (uint8_t)decimal->digits[i] : '0');
}

// Floats

// The parameters of ~F, ~E and ~G. Any of the counts may be ABSENT.
typedef struct {
    int64_t width, places, exponent_width, scale;
    uint32_t overflow, padding, marker; // the first and the last may be 0
    bool shows_plus;
} Style;

static const char *sign_of(const Decimal *decimal, bool shows_plus) {
    return decimal->is_negative ? "-" : shows_plus ? "+" : "";
}

// Writes DECIMAL with PLACES digits after its point, in a field that also holds RESERVED more
// characters. Returns false if it has filled the field with the overflow character instead.
static bool write_fixed(Value stream, const Decimal *decimal, const Style *style, int64_t places,
                        int64_t reserved) {
    const char *sign = sign_of(decimal, style->shows_plus);
    int64_t whole = at_least(decimal->exponent, 0);
    int64_t room = style->width - reserved - (int64_t)strlen(sign) - whole - 1 - places;
    bool has_width = style->width != ABSENT;
    bool may_add_place = places == 0 && style->places == ABSENT;
    bool leading_zero = whole == 0 && (!has_width || room > 0 || may_add_place);
    room -= leading_zero;
    if (may_add_place && (!has_width || room > 0)) {
        places++;
        room--;
    }
    if (has_width && room < 0 && style->overflow != 0) {
        pad(stream, style->overflow, style->width);
        return false;
    }
    pad(stream, style->padding, room);
    stream_write_utf8(stream, sign);
    write_places(stream, decimal, leading_zero ? -1 : 0, whole);
    stream_write_character(stream, '.');
    write_places(stream, decimal, decimal->exponent, decimal->exponent + places);
    return true;
}

// Rounds DECIMAL as STYLE asks, and returns how many places it has after the point.
static int64_t fit_places(Decimal *decimal, const Style *style, int64_t places, int64_t reserved) {
    if (places != ABSENT) {
        round_decimal(decimal, decimal->exponent + places);
        return places;
    }
    int64_t digits =
        style->width - reserved - 1 - (int64_t)strlen(sign_of(decimal, style->shows_plus));
    if (digits > 0)
        round_decimal(decimal,
                      decimal->exponent + at_least(digits - at_least(decimal->exponent, 0), 0));
    return at_least(decimal->length - decimal->exponent, decimal->length == 0);
}

static void format_fixed(Value stream, Decimal *decimal, const Style *style) {
    if (decimal->length > 0) decimal->exponent += style->scale;
    write_fixed(stream, decimal, style, fit_places(decimal, style, style->places, 0), 0);
}

static int64_t exponent_length(int64_t power, const Style *style) {
    return at_least(snprintf(NULL, 0, "%lld", llabs(power)), style->exponent_width);
}

static void format_exponential(Value stream, Decimal *decimal, const Style *style) {
    int64_t scale = style->scale, places = style->places;
    if (places != ABSENT && scale > 0) places = at_least(places - scale + 1, 0);
    int64_t power = (decimal->length == 0 ? 1 : decimal->exponent) - scale;
    // SBCL shows the digits of the float that is left when the power of ten is divided out.
    if (decimal->is_single && decimal->length > 0) {
        double fraction = decimal->exact / pow(10, (double)decimal->exponent);
        if (fraction < 0.1) { // as for 1e-4, which is a little less than it looks
            fraction *= 10;
            power--;
        }
        set_decimal(decimal, from_single((float)(decimal->is_negative ? -fraction : fraction)));
        power += decimal->exponent;
    }
    decimal->exponent = decimal->length == 0 ? 0 : scale;
    places = fit_places(decimal, style, places, 2 + exponent_length(power, style));
    int64_t length = exponent_length(power, style);
    if (style->width != ABSENT && style->overflow != 0 && style->exponent_width != ABSENT &&
        length > style->exponent_width) {
        pad(stream, style->overflow, style->width);
    } else if (write_fixed(stream, decimal, style, places, 2 + length)) {
        stream_write_character(stream, style->marker);
        stream_write_character(stream, power < 0 ? '-' : '+');
        pad(stream, '0', length - snprintf(NULL, 0, "%lld", llabs(power)));
        print_integer(stream, from_fixnum(llabs(power)), 10);
    }
}

// ~G is ~F, with spaces where the exponent would be, for numbers of moderate size.
static void format_general(Value stream, Decimal *decimal, Style style) {
    int64_t whole = decimal->length == 0 ? 1 : decimal->exponent;
    int64_t shown = at_least(decimal->length, whole) + at_least(-whole, 0);
    if (style.places == ABSENT) style.places = shown;
    if (whole < 0 || whole > style.places) {
        format_exponential(stream, decimal, &style);
        return;
    }
    int64_t spaces = style.exponent_width == ABSENT ? 4 : style.exponent_width + 2;
    if (style.width != ABSENT) style.width = at_least(style.width - spaces, 0);
    style.places -= whole;
    style.scale = 0;
    format_fixed(stream, decimal, &style);
    pad(stream, ' ', spaces);
}

static void format_money(const Field *field, Decimal *decimal) {
    int64_t places = count_parameter(field, 0, 2);
    round_decimal(decimal, decimal->exponent + places);
    int64_t whole = at_least(decimal->exponent, count_parameter(field, 1, 1));
    const char *sign = sign_of(decimal, field->directive->at);
    if (field->directive->colon) stream_write_utf8(field->stream, sign);
    pad(field->stream, character_parameter(field, 3, ' '),
        number_parameter(field, 2, 0) - (int64_t)strlen(sign) - whole - 1 - places);
    if (!field->directive->colon) stream_write_utf8(field->stream, sign);
    write_places(field->stream, decimal, decimal->exponent - whole, decimal->exponent);
    stream_write_character(field->stream, '.');
    write_places(field->stream, decimal, decimal->exponent, decimal->exponent + places);
}

static Style float_style(const Field *field, Value number) {
    size_t shift = field->directive->letter == 'F' ? 0 : 1;
    return (Style){.width = count_parameter(field, 0, ABSENT),
                   .places = count_parameter(field, 1, ABSENT),
                   .exponent_width = shift ? count_parameter(field, 2, ABSENT) : ABSENT,
                   .scale = number_parameter(field, 2 + shift, (int64_t)shift),
                   .overflow = character_parameter(field, 3 + shift, 0),
                   .padding = character_parameter(field, 4 + shift, ' '),
                   .marker = character_parameter(field, 6, exponent_marker(number)),
                   .shows_plus = field->directive->at};
}

// What is not a number is written as by ~A, in the field's width.
static void format_other(const Field *field, Value object) {
    Text text = string_text(print_to_string(object, false));
    bool is_money = field->directive->letter == '$';
    int64_t padding = number_parameter(field, is_money ? 2 : 0, 0) - (int64_t)text.length;
    if (is_money) pad(field->stream, ' ', padding);
    stream_write_text(field->stream, text);
    if (!is_money) pad(field->stream, ' ', padding);
}

void format_float(const Field *field, Value argument) {
    if (!is_real(argument)) {
        format_other(field, argument);
        return;
    }
    if (!is_float(argument))
        argument = make_float(KIND_SINGLE, round_to_kind(argument, KIND_SINGLE));
    Decimal decimal;
    set_decimal(&decimal, argument);
    if (field->directive->letter == '$') {
        format_money(field, &decimal);
        return;
    }
    Style style = float_style(field, argument);
    switch (field->directive->letter) {
    case 'F': format_fixed(field->stream, &decimal, &style); break;
    case 'E': format_exponential(field->stream, &decimal, &style); break;
    default: format_general(field->stream, &decimal, style);
    }
}
