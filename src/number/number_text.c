// Numbers to and from text, in Lisp's syntax and whatever the locale.
#include "number/number_text.h"

#include "number/long_computation.h"
#include "number/number.h"
#include "object/heap.h"
#include "object/symbol.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FLOAT_TEXT_SIZE = 48, EXPONENT_LIMIT = 1000000000 };

static NumberKind default_float_kind(void) {
    Value format = as_symbol(SYMBOL("*READ-DEFAULT-FLOAT-FORMAT*"))->value;
    return format == SYMBOL("DOUBLE-FLOAT") || format == SYMBOL("LONG-FLOAT") ? KIND_DOUBLE
                                                                              : KIND_SINGLE;
}

// Reading

unsigned check_radix(Value radix) {
    if (radix == MISSING) return 10;
    if (!is_fixnum(radix) || as_fixnum(radix) < 2 || as_fixnum(radix) > 36)
        raise_type_error(radix, "(integer 2 36)", "a radix, from 2 to 36");
    return (unsigned)as_fixnum(radix);
}

int digit_weight(uint32_t character, unsigned radix) {
    uint32_t letter = (character | 0x20) - 'a';
    uint32_t weight = character - '0' < 10 ? character - '0' : letter < 26 ? letter + 10 : radix;
    return weight < radix ? (int)weight : -1;
}

// The character at INDEX, or 0 past the end.
static uint32_t peek(Text text, size_t index) {
    return index < text.length ? text.characters[index] : 0;
}

static size_t skip_sign(Text text, size_t index) {
    return index + (peek(text, index) == '+' || peek(text, index) == '-');
}

static size_t skip_digits(Text text, size_t index, unsigned radix) {
    while (digit_weight(peek(text, index), radix) >= 0) index++;
    return index;
}

// Where the integer that starts at INDEX ends, or 0 if none starts there.
static size_t integer_end(Text text, size_t index, unsigned radix) {
    size_t start = skip_sign(text, index);
    size_t end = skip_digits(text, start, radix);
    return end > start ? end : 0;
}

// Where the digits and the point of a float end, or 0 if TOKEN is not a float.
static size_t mantissa_end(Text token) {
    size_t start = skip_sign(token, 0);
    size_t point = skip_digits(token, start, 10);
    size_t end = peek(token, point) == '.' ? skip_digits(token, point + 1, 10) : point;
    bool has_fraction = end > point + 1;
    if (end == token.length) return has_fraction ? end : 0;
    uint32_t marker = character_upcase(peek(token, end));
    bool has_exponent = marker > 0 && marker < 128 && strchr("ESFDL", (int)marker) != NULL &&
                        integer_end(token, end + 1, 10) == token.length;
    return has_exponent && (has_fraction || point > start) ? end : 0;
}

typedef enum { SYNTAX_NONE, SYNTAX_INTEGER, SYNTAX_DECIMAL, SYNTAX_RATIO, SYNTAX_FLOAT } Syntax;

static Syntax number_syntax(Text token, unsigned radix) {
    size_t end = integer_end(token, 0, radix);
    if (end > 0 && end == token.length) return SYNTAX_INTEGER;
    if (end > 0 && peek(token, end) == '/' && end + 1 < token.length &&
        skip_digits(token, end + 1, radix) == token.length)
        return SYNTAX_RATIO;
    end = integer_end(token, 0, 10);
    if (end > 0 && peek(token, end) == '.' && end + 1 == token.length) return SYNTAX_DECIMAL;
    return mantissa_end(token) > 0 ? SYNTAX_FLOAT : SYNTAX_NONE;
}

// An IntegerOperation whose first operand is no number: its limbs hold the text.
static void read_digits(mpz_ptr result, mpz_srcptr text, mpz_srcptr radix) {
    mpz_set_str(result, (const char *)mpz_limbs_read(text), (int)mpz_get_ui(radix));
}

static void parse_long_integer(mpz_ptr result, Text digits, unsigned radix) {
    size_t size = digits.length / sizeof(mp_limb_t) + 2;
    mp_limb_t *limbs = allocate_raw(size * sizeof(mp_limb_t));
    limbs[size - 2] = 0; // ends the text
    limbs[size - 1] = 1; // keeps a copy from dropping that zero
    for (size_t i = 0; i < digits.length; i++) ((char *)limbs)[i] = (char)digits.characters[i];
    mpz_t text;
    compute_integer(read_digits, result, mpz_roinit_n(text, limbs, (mp_size_t)size),
                    MPZ(from_size(radix)));
}

Value parse_integer(Text digits, unsigned radix) {
    enum { FIXNUM_DIGITS = 11 }; // so many fit in any radix
    bool is_negative = peek(digits, 0) == '-';
    digits = text_slice(digits, skip_sign(digits, 0), digits.length);
    if (digits.length <= FIXNUM_DIGITS) {
        int64_t number = 0;
        for (size_t i = 0; i < digits.length; i++)
            number = number * radix + digit_weight(digits.characters[i], radix);
        return from_fixnum(is_negative ? -number : number);
    }
    check_integer_bits((double)(digits.length - 1) * log2(radix));
    parse_long_integer(scratch_integer, digits, radix);
    if (is_negative) mpz_neg(scratch_integer, scratch_integer);
    return integer_from_mpz(scratch_integer);
}

static Value parse_ratio(Text token, unsigned radix) {
    size_t slash = integer_end(token, 0, radix);
    Value denominator = parse_integer(text_slice(token, slash + 1, token.length), radix);
    if (denominator == from_fixnum(0)) return string_from_utf8("is a division by zero");
    return number_divide(parse_integer(text_slice(token, 0, slash), radix), denominator);
}

static int64_t parse_exponent(Text digits) {
    Value exponent = parse_integer(digits, 10);
    if (is_fixnum(exponent) && llabs(as_fixnum(exponent)) < EXPONENT_LIMIT)
        return as_fixnum(exponent);
    return (int64_t)number_sign(exponent) * EXPONENT_LIMIT;
}

static NumberKind marker_kind(uint32_t marker) {
    if (marker == 'D' || marker == 'L') return KIND_DOUBLE;
    return marker == 'F' || marker == 'S' ? KIND_SINGLE : default_float_kind();
}

// The C library is given the digits without their point, which it would spell by the locale.
static Value parse_float(Text token) {
    size_t end = mantissa_end(token);
    NumberKind kind = marker_kind(character_upcase(peek(token, end)));
    int64_t exponent =
        end < token.length ? parse_exponent(text_slice(token, end + 1, token.length)) : 0;
    char *text = allocate_raw(end + FLOAT_TEXT_SIZE);
    size_t length = 0;
    for (size_t i = 0; i < end; i++) {
        if (token.characters[i] == '.')
            exponent -= (int64_t)(end - i - 1);
        else
            text[length++] = (char)token.characters[i];
    }
    snprintf(text + length, FLOAT_TEXT_SIZE, "e%lld", (long long)exponent);
    double number = kind == KIND_DOUBLE ? strtod(text, NULL) : strtof(text, NULL);
    if (isinf(number)) return string_from_utf8("is too large");
    if (number == 0 && strcspn(text, "123456789") < length)
        return string_from_utf8("is too close to zero");
    return make_float(kind, number);
}

Value parse_number(Text token, unsigned radix) {
    switch (number_syntax(token, radix)) {
    case SYNTAX_INTEGER: return parse_integer(token, radix);
    case SYNTAX_DECIMAL: return parse_integer(text_slice(token, 0, token.length - 1), 10);
    case SYNTAX_RATIO: return parse_ratio(token, radix);
    case SYNTAX_FLOAT: return parse_float(token);
    default: return NIL;
    }
}

// Writing

// A float as the fraction rest/scale. Any number up to below/scale less or above/scale more reads
// back as the same float, and those at the very ends do too if `includes_ends`.
typedef struct {
    mpz_t rest, scale, below, above;
    bool includes_ends;
} Interval;

static void start_interval(Interval *interval, double magnitude, int precision) {
    int exponent;
    uint64_t significand = (uint64_t)ldexp(frexp(magnitude, &exponent), precision);
    bool is_power_of_two = (significand & (significand - 1)) == 0;
    int shift = exponent - precision - 2; // counts in quarters of the last bit
    mp_bitcnt_t up = (mp_bitcnt_t)(shift > 0 ? shift : 0);
    mpz_inits(interval->rest, interval->scale, interval->below, interval->above, NULL);
    mpz_set_ui(interval->rest, significand);
    mpz_mul_2exp(interval->rest, interval->rest, up + 2);
    mpz_setbit(interval->scale, (mp_bitcnt_t)(shift < 0 ? -shift : 0));
    mpz_setbit(interval->below, is_power_of_two ? up : up + 1);
    mpz_setbit(interval->above, up + 1);
    interval->includes_ends = significand % 2 == 0;
}

static void multiply_by_ten(Interval *interval) {
    mpz_mul_ui(interval->rest, interval->rest, 10);
    mpz_mul_ui(interval->below, interval->below, 10);
    mpz_mul_ui(interval->above, interval->above, 10);
}

// Compares rest + ADDEND with scale.
static int compare_with_one(const Interval *interval, mpz_srcptr addend) {
    mpz_add(scratch_integer, interval->rest, addend);
    return mpz_cmp(scratch_integer, interval->scale);
}

static bool reaches_one(const Interval *interval) {
    int order = compare_with_one(interval, interval->above);
    return order > 0 || (order == 0 && interval->includes_ends);
}

// The free-format algorithm of Steele and White (1990). A tie in the last digit goes up, as in
// SBCL; printf would make it even.
int float_digits(Value number, char digits[FLOAT_DIGITS_SIZE]) {
    double magnitude = fabs(number_to_double(number));
    if (magnitude == 0) {
        memcpy(digits, "0", sizeof "0");
        return 1;
    }
    Interval interval;
    start_interval(&interval, magnitude, is_single(number) ? FLT_MANT_DIG : DBL_MANT_DIG);
    int exponent = 0;
    for (; reaches_one(&interval); exponent++) mpz_mul_ui(interval.scale, interval.scale, 10);
    for (; !reaches_one(&interval); exponent--) multiply_by_ten(&interval);
    for (;; multiply_by_ten(&interval)) {
        mpz_tdiv_qr(scratch_integer, interval.rest, interval.rest, interval.scale);
        *digits++ = (char)('0' + mpz_get_ui(scratch_integer));
        int order = mpz_cmp(interval.rest, interval.below);
        bool may_stop = order < 0 || (order == 0 && interval.includes_ends);
        if (reaches_one(&interval) &&
            (!may_stop || compare_with_one(&interval, interval.rest) >= 0))
            digits[-1]++;
        if (may_stop || reaches_one(&interval)) break;
    }
    *digits = '\0';
    mpz_clears(interval.rest, interval.scale, interval.below, interval.above, NULL);
    return exponent + 1;
}

// Writes DIGITS with the point after the first POINT of them, and a digit on each side of it.
static char *write_with_point(char *out, const char *digits, int point) {
    int count = (int)strlen(digits);
    for (int i = point > 0 ? 0 : point - 1; i < count || i <= point; i++) {
        if (i == point) *out++ = '.';
        *out++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    *out = '\0';
    return out;
}

uint32_t exponent_marker(Value number) {
    return number_kind(number) == default_float_kind() ? 'e' : is_single(number) ? 'f' : 'd';
}

static char *float_to_text(Value number) {
    char digits[FLOAT_DIGITS_SIZE];
    int exponent = float_digits(number, digits);
    bool is_plain = exponent >= -2 && exponent <= 7;
    char *text = allocate_raw(FLOAT_TEXT_SIZE);
    char *out = text;
    if (signbit(number_to_double(number))) *out++ = '-';
    out = write_with_point(out, digits, is_plain ? exponent : 1);
    char marker = (char)exponent_marker(number);
    if (!is_plain || marker != 'e')
        snprintf(out, FLOAT_TEXT_SIZE - (size_t)(out - text), "%c%d", marker,
                 is_plain ? 0 : exponent - 1);
    return text;
}

// An IntegerOperation whose result is no number: its limbs hold the text.
static void write_digits(mpz_ptr result, mpz_srcptr integer, mpz_srcptr radix) {
    int base = (int)mpz_get_ui(radix);
    size_t limbs = (mpz_sizeinbase(integer, base) + sizeof "-") / sizeof(mp_limb_t) + 1;
    mpz_get_str((char *)mpz_limbs_write(result, (mp_size_t)limbs), -base,
                integer); // - for capitals
}

// Returns the end of the text.
static char *write_integer(char *out, Value integer, unsigned radix) {
    compute_integer(write_digits, scratch_integer, MPZ(integer), MPZ(from_size(radix)));
    return stpcpy(out, (const char *)mpz_limbs_read(scratch_integer));
}

char *number_to_text(Value number, unsigned radix) {
    if (is_float(number)) return float_to_text(number);
    char *text =
        allocate_raw(mpz_sizeinbase(MPZ(numerator_of(number)), (int)radix) +
                     mpz_sizeinbase(MPZ(denominator_of(number)), (int)radix) + sizeof "-/");
    char *end = write_integer(text, numerator_of(number), radix);
    if (!is_integer(number)) write_integer(stpcpy(end, "/"), denominator_of(number), radix);
    return text;
}
