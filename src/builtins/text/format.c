// Carrying out FORMAT's directives, but for the writing of numbers.
#include "builtins/text/format.h"

#include "io/character_names.h"
#include "io/printer.h"
#include "io/reader.h"
#include "vm/unwind.h"
#include "vm/vm.h"

#include <unictype.h>

typedef struct Arguments {
    const Value *items;
    size_t count, next;
    const struct Arguments *outer; // under ~:{, the list of which these are one element
} Arguments;

// How a chain of directives ended: normally, by ~^, or by ~:^.
typedef enum { FINISHED, ESCAPED, ESCAPED_ALL } Outcome;

static Outcome run_chain(Value stream, const Directive *directive, Arguments *arguments);

// Arguments

static size_t arguments_left(const Arguments *arguments) {
    return arguments->count - arguments->next;
}

static Value next_argument(const Field *field, Arguments *arguments) {
    if (arguments_left(arguments) == 0)
        raise_format_error(field->directive, "no argument is left for this directive", NIL);
    return arguments->items[arguments->next++];
}

static Arguments list_arguments(const Field *field, Value list) {
    if (!is_list(list))
        raise_format_error(field->directive, "this directive needs a list, not ~s", list);
    const Vector *vector = as_vector(list_to_vector(list));
    return (Arguments){vector->items, vector->length, 0, NULL};
}

static void move_to_argument(const Field *field, Arguments *arguments, int64_t index) {
    if (index < 0 || (size_t)index > arguments->count)
        raise_format_error(field->directive, "this directive goes outside the arguments", NIL);
    arguments->next = (size_t)index;
}

static void skip_arguments(const Field *field, Arguments *arguments) {
    const Directive *directive = field->directive;
    int64_t count = count_parameter(field, 0, directive->at ? 0 : 1);
    int64_t base = directive->at ? 0 : (int64_t)arguments->next;
    move_to_argument(field, arguments, directive->colon ? base - count : base + count);
}

// Objects and characters

static void format_object(const Field *field, Value object, bool escape) {
    const Directive *directive = field->directive;
    if (object == NIL && directive->colon) {
        object = string_from_utf8("()");
        escape = false;
    }
    if (directive->parameter_count == 0) {
        print_value(field->stream, object, escape);
        return;
    }
    Text text = string_text(print_to_string(object, escape));
    int64_t step = count_parameter(field, 1, 1), padding = count_parameter(field, 2, 0);
    int64_t lacking = number_parameter(field, 0, 0) - (int64_t)text.length - padding;
    if (step == 0) raise_format_error(directive, "the second parameter must not be 0", NIL);
    if (lacking > 0) padding += (lacking + step - 1) / step * step;
    if (!directive->at) stream_write_text(field->stream, text);
    stream_repeat(field->stream, character_parameter(field, 3, ' '), (size_t)padding);
    if (directive->at) stream_write_text(field->stream, text);
}

static void format_character(const Field *field, Value character) {
    const Directive *directive = field->directive;
    if (!is_character(character))
        raise_format_error(directive, "this directive needs a character, not ~s", character);
    bool is_spelled = directive->colon && !uc_is_graph(as_character(character));
    Value name = is_spelled ? character_name(as_character(character)) : NIL;
    print_value(field->stream, name == NIL ? character : name, directive->at && !directive->colon);
}

static void format_plural(const Field *field, Arguments *arguments) {
    if (field->directive->colon) move_to_argument(field, arguments, (int64_t)arguments->next - 1);
    bool is_one = next_argument(field, arguments) == from_fixnum(1);
    stream_write_utf8(field->stream,
                      field->directive->at ? (is_one ? "y" : "ies") : (is_one ? "" : "s"));
}

static void format_radix(const Field *field, Value argument) {
    int64_t radix = number_parameter(field, 0, 10);
    if (radix < 2 || radix > 36)
        raise_format_error(field->directive, "~d is not a radix from 2 to 36", from_fixnum(radix));
    if (field->parameters[0] == NIL)
        format_words(field, argument);
    else
        format_integer(field, 1, argument, (unsigned)radix);
}

// ~/name/ hands its argument, its flags and its parameters to a function.
static void format_by_function(const Field *field, Value argument) {
    const Directive *directive = field->directive;
    const uint32_t *end = directive->control->characters + directive->end - 1;
    size_t length = 0;
    while (*(end - length - 1) != '/') length++;
    bind_special(SYMBOL("*PACKAGE*"), roots.user);
    Value name = read_form(make_string_input((Text){(uint32_t *)end - length, length}), NIL);
    unbind_specials(1);
    Value values[4 + PARAMETER_LIMIT] = {field->stream, argument, from_bool(directive->colon),
                                         from_bool(directive->at)};
    memcpy(values + 4, field->parameters, sizeof field->parameters);
    call(or_default(name, NIL), 4 + (size_t)directive->parameter_count, values);
}

// Lines and columns

static void format_repeated(const Field *field, uint32_t character) {
    int64_t count = number_parameter(field, 0, 1);
    if (field->directive->letter == '&' && count-- > 0) stream_fresh_line(field->stream);
    if (count > 0) stream_repeat(field->stream, character, (size_t)count);
}

static void format_tab(const Field *field) {
    if (field->directive->colon) return;
    size_t wanted = (size_t)count_parameter(field, 0, 1),
           step = (size_t)count_parameter(field, 1, 1);
    size_t column = stream_column(field->stream), spaces;
    if (field->directive->at)
        spaces = step == 0 ? wanted : (column + wanted + step - 1) / step * step - column;
    else if (column < wanted)
        spaces = wanted - column;
    else
        spaces = step == 0 ? 0 : step - (column - wanted) % step;
    stream_repeat(field->stream, ' ', spaces);
}

// ~( ... ~)

static Outcome format_case(const Field *field, Arguments *arguments) {
    const Directive *directive = field->directive;
    Stream *inner = as_stream(make_string_output());
    inner->column = stream_column(field->stream);
    Outcome outcome = run_chain(from_object(inner), directive->clause, arguments);
    bool in_word = false, seen_word = false;
    for (size_t i = 0; i < inner->text.length; i++) {
        uint32_t *character = &inner->text.characters[i];
        bool is_upper = directive->colon ? directive->at || !in_word : directive->at && !seen_word;
        *character = is_upper ? character_upcase(*character) : character_downcase(*character);
        in_word = uc_is_alnum(*character);
        seen_word |= in_word;
    }
    stream_write_text(field->stream, buffer_text(&inner->text));
    return outcome;
}

// ~[ ... ~; ... ~]

// Returns the clause at INDEX, else the one after ~:; if there is one, else NULL.
static const Directive *choose_clause(const Directive *clause, int64_t index) {
    for (int64_t i = 0; clause != NULL && i != index; i++) {
        const Directive *end = clause_end(clause);
        if (end->letter == ';' && end->colon) return end->clause;
        clause = end->clause;
    }
    return clause;
}

static Outcome format_choice(const Field *field, Arguments *arguments) {
    const Directive *directive = field->directive;
    Value choice =
        field->parameters[0] != NIL ? field->parameters[0] : next_argument(field, arguments);
    if (directive->at && choice == NIL) return FINISHED;
    if (directive->at) move_to_argument(field, arguments, (int64_t)arguments->next - 1);
    if (directive->at || directive->colon) choice = from_fixnum(!directive->at && choice != NIL);
    if (!is_fixnum(choice) && !has_type(choice, TYPE_BIGNUM))
        raise_format_error(directive, "this directive needs an integer, not ~s", choice);
    int64_t index = is_fixnum(choice) ? as_fixnum(choice) : -1;
    return run_chain(field->stream, choose_clause(directive->clause, index), arguments);
}

// ~{ ... ~} and ~?

static const Directive *parse_argument(const Field *field, Value control, Text *text) {
    if (!is_string(control))
        raise_format_error(field->directive, "this directive needs a format string, not ~s",
                           control);
    *text = string_text(control);
    return parse_format(text);
}

// Makes one round, and tells whether there may be more.
static bool iterate_once(const Field *field, const Directive *body, Arguments *items) {
    if (!field->directive->colon) return run_chain(field->stream, body, items) == FINISHED;
    Arguments row =
        list_arguments(field, arguments_left(items) ? next_argument(field, items) : NIL);
    row.outer = items;
    return run_chain(field->stream, body, &row) != ESCAPED_ALL;
}

static void format_iteration(const Field *field, Arguments *arguments) {
    const Directive *body = field->directive->clause;
    bool at_least_once = clause_end(body)->colon;
    Text text;
    if (body->next == NULL) body = parse_argument(field, next_argument(field, arguments), &text);
    Arguments list, *items = arguments;
    if (!field->directive->at) {
        list = list_arguments(field, next_argument(field, arguments));
        items = &list;
    }
    int64_t limit = number_parameter(field, 0, INT64_MAX);
    for (int64_t round = 0; round < limit; round++) {
        poll_interrupt();
        if (arguments_left(items) == 0 && (round > 0 || !at_least_once)) return;
        size_t before = items->next;
        if (!iterate_once(field, body, items)) return;
        if (items->next == before && arguments_left(items) > 0 && limit == INT64_MAX)
            raise_format_error(field->directive, "this loop uses no argument, so it never ends",
                               NIL);
    }
}

static void format_indirect(const Field *field, Arguments *arguments) {
    Text text;
    const Directive *body = parse_argument(field, next_argument(field, arguments), &text);
    if (field->directive->at) {
        run_chain(field->stream, body, arguments);
    } else {
        Arguments list = list_arguments(field, next_argument(field, arguments));
        run_chain(field->stream, body, &list);
    }
}

static Outcome format_escape(const Field *field, const Arguments *arguments) {
    const Directive *directive = field->directive;
    const Value *given = field->parameters;
    if (directive->colon && arguments->outer == NULL)
        raise_format_error(directive, "~~:^ belongs inside ~~:{", NIL);
    bool escapes;
    if (given[2] != NIL)
        escapes = number_parameter(field, 0, 0) <= number_parameter(field, 1, 0) &&
                  number_parameter(field, 1, 0) <= number_parameter(field, 2, 0);
    else if (given[1] != NIL || given[0] != NIL)
        escapes = given[0] == (given[1] == NIL ? from_fixnum(0) : given[1]);
    else
        escapes = arguments_left(directive->colon ? arguments->outer : arguments) == 0;
    return !escapes ? FINISHED : directive->colon ? ESCAPED_ALL : ESCAPED;
}

// ~< ... ~; ... ~>

static void fill_in(Field *field, Value stream, const Directive *directive, Arguments *arguments) {
    field->directive = directive;
    field->stream = stream;
    for (size_t i = 0; i < PARAMETER_LIMIT; i++) field->parameters[i] = NIL;
    for (size_t i = 0; i < directive->parameter_count; i++) {
        Value parameter = directive->parameters[i];
        if (parameter == ARGUMENTS_LEFT)
            parameter = from_size(arguments_left(arguments));
        else if (parameter == FROM_ARGUMENT)
            parameter = next_argument(field, arguments);
        field->parameters[i] = parameter;
    }
}

// Returns the text of each clause, up to the first that ~^ leaves.
static Value run_segments(const Directive *clause, Arguments *arguments) {
    ListBuilder segments = EMPTY_LIST_BUILDER;
    for (Value stream = make_string_output(); clause != NULL; clause = clause_end(clause)->clause) {
        if (run_chain(stream, clause, arguments) != FINISHED) break;
        list_add(&segments, take_output_string(stream));
    }
    return segments.head;
}

// Writes one gap's share of *PADDING.
static void write_gap(const Field *field, int64_t *padding, int64_t *gaps) {
    int64_t size = *padding / (*gaps)--;
    *padding -= size;
    stream_repeat(field->stream, character_parameter(field, 3, ' '), (size_t)size);
}

// The first clause may end in ~:;. Then it is written only if the field would overflow the line.
static void write_overflow(const Field *field, Value text, int64_t width, Arguments *arguments) {
    Field separator;
    fill_in(&separator, field->stream, clause_end(field->directive->clause), arguments);
    int64_t end =
        (int64_t)stream_column(field->stream) + width + number_parameter(&separator, 0, 0);
    if (end > number_parameter(&separator, 1, 72)) print_value(field->stream, text, false);
}

static void format_justified(const Field *field, Arguments *arguments) {
    const Directive *directive = field->directive;
    Value segments = run_segments(directive->clause, arguments), overflow = NIL;
    if (clause_end(directive->clause)->colon && segments != NIL) {
        overflow = car(segments);
        segments = cdr(segments);
    }
    int64_t inner_gaps = segments == NIL ? 0 : (int64_t)list_length(segments) - 1, length = 0;
    bool pads_left = directive->colon || (inner_gaps == 0 && !directive->at);
    int64_t gaps = inner_gaps + pads_left + directive->at;
    FOR_EACH_CELL(cell, segments) length += (int64_t)as_string(car(cell))->length;
    int64_t width = number_parameter(field, 0, 0), step = count_parameter(field, 1, 1);
    int64_t least_padding =
        (inner_gaps + directive->colon + directive->at) * count_parameter(field, 2, 0);
    int64_t lacking = length + least_padding - width;
    if (step == 0) raise_format_error(directive, "the second parameter must not be 0", NIL);
    if (lacking > 0) width += (lacking + step - 1) / step * step;
    if (overflow != NIL) write_overflow(field, overflow, width, arguments);
    int64_t padding = width - length;
    if (pads_left) write_gap(field, &padding, &gaps);
    FOR_EACH_CELL(cell, segments) {
        if (cell != segments) write_gap(field, &padding, &gaps);
        print_value(field->stream, car(cell), false);
    }
    if (directive->at) write_gap(field, &padding, &gaps);
}

// ~< ... ~:> is a logical block. Its prefix, body and suffix are written, but never broken.
static void format_block(const Field *field, Arguments *arguments) {
    const Directive *directive = field->directive, *body = directive->clause, *suffix = NULL;
    Arguments items = *arguments;
    if (directive->at)
        arguments->next = arguments->count;
    else
        items = list_arguments(field, next_argument(field, arguments));
    if (clause_end(body)->clause != NULL) {
        run_chain(field->stream, body, &items);
        body = clause_end(body)->clause;
        suffix = clause_end(body)->clause;
    } else if (directive->colon) {
        stream_write_character(field->stream, '(');
    }
    run_chain(field->stream, body, &items);
    run_chain(field->stream, suffix, &items);
    if (suffix == NULL && directive->colon) stream_write_character(field->stream, ')');
}

static bool is_logical_block(const Directive *directive) {
    while (directive->clause != NULL) directive = clause_end(directive->clause);
    return directive->colon;
}

// Dispatch

static Outcome run_directive(const Field *field, Arguments *arguments) {
    const Directive *directive = field->directive;
    switch (directive->letter) {
    case 'A': format_object(field, next_argument(field, arguments), false); break;
    case 'S': format_object(field, next_argument(field, arguments), true); break;
    case 'W': print_value(field->stream, next_argument(field, arguments), should_escape()); break;
    case 'C': format_character(field, next_argument(field, arguments)); break;
    case 'D': format_integer(field, 0, next_argument(field, arguments), 10); break;
    case 'B': format_integer(field, 0, next_argument(field, arguments), 2); break;
    case 'O': format_integer(field, 0, next_argument(field, arguments), 8); break;
    case 'X': format_integer(field, 0, next_argument(field, arguments), 16); break;
    case 'R': format_radix(field, next_argument(field, arguments)); break;
    case 'F':
    case 'E':
    case 'G':
    case '$': format_float(field, next_argument(field, arguments)); break;
    case 'P': format_plural(field, arguments); break;
    case '/': format_by_function(field, next_argument(field, arguments)); break;
    case '%':
    case '&': format_repeated(field, '\n'); break;
    case '|': format_repeated(field, '\f'); break;
    case '~': format_repeated(field, '~'); break;
    case '\n': stream_repeat(field->stream, '\n', directive->at); break;
    case 'T': format_tab(field); break;
    case '*': skip_arguments(field, arguments); break;
    case '?': format_indirect(field, arguments); break;
    case '{': format_iteration(field, arguments); break;
    case '<':
        (is_logical_block(directive) ? format_block : format_justified)(field, arguments);
        break;
    case '(': return format_case(field, arguments);
    case '[': return format_choice(field, arguments);
    case '^': return format_escape(field, arguments);
    default: break; // ~_ and ~I, which only guide the breaking of logical blocks
    }
    return FINISHED;
}

static Outcome run_chain(Value stream, const Directive *directive, Arguments *arguments) {
    check_c_stack();
    for (; directive != NULL && !ends_clause(directive->letter); directive = directive->next) {
        if (directive->letter == PLAIN_TEXT) {
            stream_write_text(stream, (Text){directive->control->characters + directive->start,
                                             directive->end - directive->start});
            continue;
        }
        Field field;
        fill_in(&field, stream, directive, arguments);
        Outcome outcome = run_directive(&field, arguments);
        if (outcome != FINISHED) return outcome;
    }
    return FINISHED;
}

void format_to_stream(Value stream, Value control, size_t count, const Value *arguments) {
    if (is_function(control)) {
        CALL_LIBRARY("APPLY", control, stream, list_from_array(count, arguments));
        return;
    }
    if (!is_string(control)) raise_type_error(control, "(or string function)", "a format string");
    Text text = string_text(control);
    run_chain(stream, parse_format(&text), &(Arguments){arguments, count, 0, NULL});
}
