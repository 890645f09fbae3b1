// Parsing FORMAT's control strings, and reporting what is wrong with them.
//
// The whole string is parsed before anything is written, into chains of directives in which
// brackets have their clauses beneath them. So a mistake is found even in a clause that is not
// taken, and the warnings can check a constant string without running it.
#include "builtins/text/format.h"

#include "builtins/builtin.h"

typedef struct {
    const Text *control;
    size_t index;
    bool has_angle_brackets;
} Parser;

void raise_format_error(const Directive *directive, const char *problem, Value argument) {
    Text text = *directive->control;
    size_t start = directive->start, end = directive->start;
    while (start > 0 && text.characters[start - 1] != '\n') start--;
    while (end < text.length && text.characters[end] != '\n') end++;
    Value line = string_from_text((Text){text.characters + start, end - start});
    raise_error("bad format string: ~{~?~%    \"~a\"~%~v@t^~}",
                LIST(string_from_utf8(problem), LIST(argument), line,
                     from_size(directive->start - start + 5)));
}

// Parameters

int64_t number_parameter(const Field *field, size_t index, int64_t fallback) {
    Value parameter = field->parameters[index];
    if (parameter == NIL) return fallback;
    if (is_fixnum(parameter) && as_fixnum(parameter) < -INT32_MAX) return -INT32_MAX;
    if (!is_fixnum(parameter) || as_fixnum(parameter) > INT32_MAX)
        raise_format_error(field->directive, "the parameter ~s is not a small integer", parameter);
    return as_fixnum(parameter);
}

int64_t count_parameter(const Field *field, size_t index, int64_t fallback) {
    if (number_parameter(field, index, 0) < 0)
        raise_format_error(field->directive, "the parameter ~s is negative",
                           field->parameters[index]);
    return number_parameter(field, index, fallback);
}

uint32_t character_parameter(const Field *field, size_t index, uint32_t fallback) {
    Value parameter = field->parameters[index];
    if (parameter != NIL && !is_character(parameter))
        raise_format_error(field->directive, "the parameter ~s is not a character such as '0",
                           parameter);
    return parameter == NIL ? fallback : as_character(parameter);
}

// Single directives

// How many parameters the directive LETTER takes, or -1 if there is no such directive.
static int parameter_limit(uint32_t letter) {
    // The index of each string is the limit for its letters.
    static const char *const letters[] = {"CPW?_\n()]}>", "%&|~*[{I", "T;", "^",
                                          "ASDBOX$<",     "RF",       "",   "EG/"};
    for (size_t i = 0; i < COUNT_OF(letters) && letter > 0 && letter < 0x80; i++)
        for (const char *known = letters[i]; *known != 0; known++)
            if (*known == (char)letter) return (int)i;
    return -1;
}

// The next character of the directive that is being parsed, in upper case.
static uint32_t peek(const Parser *parser, const Directive *directive) {
    if (parser->index == parser->control->length)
        raise_format_error(directive, "it ends within a directive; write ~~~~ for a tilde", NIL);
    uint32_t character = parser->control->characters[parser->index];
    return character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
}

static bool accept(Parser *parser, const Directive *directive, uint32_t character) {
    if (peek(parser, directive) != character) return false;
    parser->index++;
    return true;
}

static Value parse_parameter(Parser *parser, const Directive *directive) {
    if (accept(parser, directive, 'V')) return FROM_ARGUMENT;
    if (accept(parser, directive, '#')) return ARGUMENTS_LEFT;
    if (accept(parser, directive, '\'')) {
        peek(parser, directive);
        return from_character(parser->control->characters[parser->index++]);
    }
    size_t start = parser->index;
    int64_t sign = accept(parser, directive, '-') ? -1 : 1, number = 0;
    if (sign > 0) accept(parser, directive, '+');
    for (uint32_t digit; (digit = peek(parser, directive) - '0') <= 9; parser->index++) {
        number = number * 10 + digit;
        if (number > UINT32_MAX) number = UINT32_MAX; // too large for all but a choice or a group
    }
    return parser->index == start ? NIL : from_fixnum(sign * number);
}

static uint8_t parse_parameters(Parser *parser, const Directive *directive, Value *parameters) {
    for (int count = 0; count < PARAMETER_LIMIT; count++) {
        parameters[count] = parse_parameter(parser, directive);
        if (!accept(parser, directive, ',')) return (uint8_t)(count + (parameters[count] != NIL));
    }
    raise_format_error(directive, "this directive has too many parameters", NIL);
}

static bool is_blank(uint32_t character) {
    return character == ' ' || character == '\t' || character == '\n';
}

// Spaces between a tilde and the end of its line cannot be seen, so they do not count.
static void skip_trailing_blanks(Parser *parser) {
    const Text *control = parser->control;
    for (size_t i = parser->index; i < control->length && is_blank(control->characters[i]); i++) {
        if (control->characters[i] != '\n') continue;
        parser->index = i;
        return;
    }
}

static void parse_letter(Parser *parser, Directive *directive) {
    directive->colon = accept(parser, directive, ':');
    directive->at = accept(parser, directive, '@');
    if (!directive->colon) directive->colon = accept(parser, directive, ':');
    skip_trailing_blanks(parser);
    uint32_t letter = peek(parser, directive);
    int limit = parameter_limit(letter);
    if (limit < 0)
        raise_format_error(directive, "there is no directive ~~~a",
                           from_character(parser->control->characters[parser->index]));
    if (directive->parameter_count > limit)
        raise_format_error(directive,
                           limit == 0 ? "this directive takes no parameters"
                                      : "this directive takes at most ~d parameter~:p",
                           from_fixnum(limit));
    directive->letter = (char)letter;
    parser->index++;
}

static Directive *parse_directive(Parser *parser) {
    const Text *control = parser->control;
    Directive head = {.control = control, .start = parser->index};
    Value parameters[PARAMETER_LIMIT];
    if (accept(parser, &head, '~')) {
        head.parameter_count = parse_parameters(parser, &head, parameters);
        parse_letter(parser, &head);
    } else {
        while (parser->index < control->length && control->characters[parser->index] != '~')
            parser->index++;
    }
    if (head.letter == '/')
        while (!accept(parser, &head, '/')) parser->index++;
    if (head.letter == '\n' && !head.colon)
        while (parser->index < control->length && is_blank(control->characters[parser->index]))
            parser->index++;
    head.end = parser->index;
    Directive *directive = allocate(sizeof head + head.parameter_count * sizeof(Value));
    *directive = head;
    for (size_t i = 0; i < head.parameter_count; i++) directive->parameters[i] = parameters[i];
    return directive;
}

// Brackets

const Directive *clause_end(const Directive *clause) {
    while (clause->next != NULL) clause = clause->next;
    return clause;
}

static char closer_of(char letter) {
    switch (letter) {
    case '[': return ']';
    case '{': return '}';
    case '(': return ')';
    case '<': return '>';
    default: return 0;
    }
}

static const Directive *closer_for(const Directive *directive) {
    while (directive->clause != NULL) directive = clause_end(directive->clause);
    return directive;
}

bool is_logical_block(const Directive *directive) {
    return directive->letter == '<' && closer_for(directive)->colon;
}

// Under ~:@>, a line may end after each group of blanks in the text of CHAIN.
static void add_fill_breaks(Directive *chain) {
    for (Directive *text = chain; text != NULL; text = text->next) {
        if (text->letter == '{' || text->letter == '(') add_fill_breaks(text->clause);
        if (text->letter != PLAIN_TEXT) continue;
        const uint32_t *characters = text->control->characters;
        size_t end = text->start;
        while (end < text->end && characters[end] != ' ') end++;
        if (end == text->end) continue;
        while (end < text->end && characters[end] == ' ') end++;
        Directive *fill = allocate(sizeof *fill), *rest = allocate(sizeof *rest);
        *rest = *text;
        rest->start = text->end = end;
        *fill = (Directive){.next = rest, .control = text->control, .letter = '_', .colon = true};
        text->next = fill;
    }
}

// Returns a directive of the pretty printer's from CHAIN or within it, or else NULL. With
// FINDS_OVERFLOW, returns the ~:; of a justification instead.
static const Directive *find_layout(const Directive *chain, bool finds_overflow) {
    for (; chain != NULL; chain = chain->next) {
        char letter = chain->letter;
        bool is_block = is_logical_block(chain);
        if (finds_overflow ? letter == '<' && !is_block && clause_end(chain->clause)->colon
                           : is_block || letter == 'W' || letter == '_' || letter == 'I' ||
                                 (letter == 'T' && chain->colon))
            return chain;
        const Directive *found = find_layout(chain->clause, finds_overflow);
        if (found != NULL) return found;
    }
    return NULL;
}

static void check_constant(const Directive *clause) {
    for (; clause != NULL && clause->next != NULL; clause = clause->next)
        if (clause->letter != PLAIN_TEXT)
            raise_format_error(clause, "a block's prefix and suffix must be plain text", NIL);
}

static void finish_angle_brackets(Directive *opener, size_t clause_count) {
    if (!is_logical_block(opener)) {
        const Directive *layout = find_layout(opener->clause, false);
        if (layout != NULL) raise_format_error(layout, "this cannot stand within ~~<...~~>", NIL);
        return;
    }
    if (clause_count > 3) raise_format_error(opener, "a block has at most three clauses", NIL);
    Directive *body = opener->clause;
    if (clause_count > 1) {
        check_constant(body);
        body = clause_end(body)->clause;
        check_constant(clause_end(body)->clause);
    }
    if (closer_for(opener)->at) add_fill_breaks(body);
}

static void parse_clauses(Parser *parser, Directive *opener);

// Parses up to the end of a clause or of the string into *LINK, and returns the last directive.
static Directive *parse_chain(Parser *parser, Directive **link) {
    check_c_stack();
    Directive *last = NULL;
    while (parser->index < parser->control->length &&
           (last == NULL || !ends_clause(last->letter))) {
        last = *link = parse_directive(parser);
        link = &last->next;
        if (closer_of(last->letter) != 0) parse_clauses(parser, last);
    }
    return last;
}

static void parse_clauses(Parser *parser, Directive *opener) {
    char closer = closer_of(opener->letter);
    size_t count = 0;
    Directive *last = opener;
    do {
        last = parse_chain(parser, &last->clause);
        count++;
    } while (last != NULL && last->letter == ';' && (closer == ']' || closer == '>'));
    if (last != NULL && last->letter == ';')
        raise_format_error(last, "~~; belongs inside ~~[ or ~~<", NIL);
    if (last == NULL || last->letter != closer)
        raise_format_error(opener, "this directive has no matching ~~~a",
                           from_character((uint32_t)closer));
    size_t wanted = opener->colon ? 2 : 1;
    if (closer == ']' && (opener->colon || opener->at) && count != wanted)
        raise_format_error(opener, "this directive takes exactly ~r clause~:p", from_size(wanted));
    if (closer == '>') finish_angle_brackets(opener, count);
    parser->has_angle_brackets |= closer == '>';
}

static const Directive *parse_whole(const Text *control) {
    Directive *first = NULL;
    Parser parser = {.control = control};
    const Directive *last = parse_chain(&parser, &first);
    if (last != NULL && ends_clause(last->letter))
        raise_format_error(last, "there is no opening directive for this ~~~a",
                           from_character((uint32_t)last->letter));
    const Directive *overflow = parser.has_angle_brackets ? find_layout(first, true) : NULL;
    if (overflow != NULL && find_layout(first, false) != NULL)
        raise_format_error(overflow,
                           "~~<...~~:;...~~> cannot go with the pretty printer's directives", NIL);
    return first;
}

// A string's own copy, since the user may change the original, and the chain that points into that.
typedef struct {
    Text control;
    Value copy; // keeps the characters of `control` alive
    const Directive *chain;
} Parsed;

// A program formats with the same few strings again and again, so the latest chains are kept.
const Directive *parse_format(Text control) {
    enum { KEPT = 61 };
    static const Parsed *kept[KEPT];
    const Parsed **slot = &kept[(uintptr_t)control.characters % KEPT];
    if (*slot != NULL && texts_are_equal((*slot)->control, control)) return (*slot)->chain;
    Parsed *parsed = allocate(sizeof *parsed);
    parsed->copy = string_from_text(control);
    parsed->control = string_text(parsed->copy);
    parsed->chain = parse_whole(&parsed->control);
    *slot = parsed;
    return parsed->chain;
}

// Counting arguments

// Adds to *COUNT the arguments that a chain is sure to take. Returns whether that is all of them.
static bool count_arguments(const Directive *directive, size_t *count) {
    for (; directive != NULL; directive = directive->next) {
        char letter = directive->letter;
        if (letter == PLAIN_TEXT) continue;
        for (size_t i = 0; i < directive->parameter_count; i++)
            *count += directive->parameters[i] == FROM_ARGUMENT;
        if (letter == '(' && !count_arguments(directive->clause, count)) return false;
        if (strchr("%&|~_TI()\n", letter) != NULL || (letter == 'P' && directive->colon)) continue;
        bool takes_list = letter == '{' && !directive->at && directive->clause->letter != '}';
        if (!takes_list && strchr("ASWCPDBOXRFEG$/", letter) == NULL) return false;
        ++*count;
    }
    return true;
}

BUILTIN(format_argument_count, "format-argument-count", "control",
        "Returns how many arguments the format string CONTROL needs, and whether it can use no\n"
        "more. Signals an error if it is malformed.") {
    size_t needed = 0;
    bool is_exact = count_arguments(parse_format(string_text(args[0])), &needed);
    return RETURN_VALUES(from_size(needed), from_bool(is_exact));
}
