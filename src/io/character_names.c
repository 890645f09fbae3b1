// The names of characters: those of ASCII's controls, then Unicode's, then codes such as U+2019.
#include "io/character_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <uniname.h>

static const char *const control_names[] = {
    "Nul", "Soh",  "Stx",    "Etx", "Eot", "Enq", "Ack", "Bel", "Backspace", "Tab", "Newline",
    "Vt",  "Page", "Return", "So",  "Si",  "Dle", "Dc1", "Dc2", "Dc3",       "Dc4", "Nak",
    "Syn", "Etb",  "Can",    "Em",  "Sub", "Esc", "Fs",  "Gs",  "Rs",        "Us",  "Space"};

static const struct {
    const char *name;
    uint32_t code;
} other_names[] = {{"Rubout", 127},  {"Delete", 127}, {"Del", 127}, {"Null", 0},
                   {"Linefeed", 10}, {"Lf", 10},      {"Cr", 13},   {"Formfeed", 12},
                   {"Escape", 27},   {"Sp", 32}};

static char *replace_all(char *text, char old, char new) {
    for (char *next = text; (next = strchr(next, old)) != NULL;) *next = new;
    return text;
}

Value character_name(uint32_t code) {
    if (code < COUNT_OF(control_names)) return string_from_utf8(control_names[code]);
    if (code == other_names[0].code) return string_from_utf8(other_names[0].name);
    char name[UNINAME_MAX];
    if (unicode_character_name(code, name) == NULL)
        (void)snprintf(name, sizeof name, "U%04X", code);
    return string_from_utf8(replace_all(name, ' ', '_'));
}

// The code in a NAME such as U+2019 or U2019, or else CHARACTER_CODE_LIMIT.
static unsigned long hexadecimal_code(const char *name) {
    if (*name != 'U' && *name != 'u') return CHARACTER_CODE_LIMIT;
    const char *digits = name + (name[1] == '+' ? 2 : 1);
    bool is_code = *digits != '\0' && digits[strspn(digits, "0123456789abcdefABCDEF")] == '\0';
    return is_code ? strtoul(digits, NULL, 16) : CHARACTER_CODE_LIMIT;
}

Value named_character(Text name) {
    char *bytes = string_to_utf8(string_from_text(name));
    if (strlen(bytes) != name.length) return NIL;
    for (uint32_t code = 0; code < COUNT_OF(control_names); code++)
        if (strcasecmp(bytes, control_names[code]) == 0) return from_character(code);
    for (size_t i = 0; i < COUNT_OF(other_names); i++)
        if (strcasecmp(bytes, other_names[i].name) == 0) return from_character(other_names[i].code);
    unsigned long code = hexadecimal_code(bytes);
    if (code < CHARACTER_CODE_LIMIT) return from_character((uint32_t)code);
    ucs4_t character = unicode_name_character(replace_all(bytes, '_', ' '));
    return character == UNINAME_INVALID ? NIL : from_character(character);
}
