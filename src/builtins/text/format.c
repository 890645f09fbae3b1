// Carrying out FORMAT's directives, but for the writing of numbers.
#include "builtins/text/format.h"

#include "builtins/text/pretty.h"
#include "io/character_names.h"
#include "io/printer.h"
#include "object/equal.h"
#include "vm/unwind.h"
#include "vm/vm.h"

#include <unictype.h>
#include <unistr.h>

typedef struct Arguments {
    const Value *items;
    size_t count, next;
    const struct Arguments *outer; // under ~:{, the list of which these are one element
    // In a logical block, the list from each item on, and whether the printer has ended the block.
    const Value *cells;
    bool is_cut_off;
} Arguments;

// What ~? and ~{ run: a function, or else a chain of directives.
typedef struct {
    Value function;
    const Directive *chain;
} Control;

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

static Arguments list_arguments(Value list) {
    const Vector *vector = as_vector(list_to_vector(check_list(list)));
    return (Arguments){.items = vector->items, .count = vector->length};
}

// LIST may be dotted or circular. Then the last item stands for the rest, and is never taken.
static Arguments block_arguments(Value list) {
    ListBuilder cells = EMPTY_LIST_BUILDER, items = EMPTY_LIST_BUILDER;
    Value limit = print_setting(SYMBOL("*PRINT-LENGTH*"), NIL), slow = list;
    bool has_come_round = false;
    for (int64_t index = 0; list != NIL; list = as_cons(list)->cdr, index++) {
        list_add(&cells, list);
        list_add(&items, is_cons(list) ? car(list) : NIL);
        has_come_round |= index > 0 && list == slow;
        if (!is_cons(list) || (has_come_round && (!is_fixnum(limit) || index >= as_fixnum(limit))))
            break;
        if (index % 2 == 1) slow = cdr(slow);
    }
    Arguments arguments = list_arguments(items.head);
    arguments.cells = as_vector(list_to_vector(cells.head))->items;
    return arguments;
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
    int64_t step = count_parameter(field, 1, 1), padding = number_parameter(field, 2, 0);
    if (padding < 0) padding = 0;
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

// The symbol that ~/name/ names: in CL-USER, unless one or two colons follow a package's name.
static Value named_function(const Directive *directive) {
    uint32_t *end = directive->control->characters + directive->end - 1, *start = end;
    while (start[-1] != '/') start--;
    Text name = string_text(string_from_text((Text){start, (size_t)(end - start)}));
    for (size_t i = 0; i < name.length; i++)
        name.characters[i] = character_upcase(name.characters[i]);
    const uint32_t *colon = u32_chr(name.characters, name.length, ':');
    if (colon == NULL) return intern(string_from_text(name), roots.user);
    size_t length = (size_t)(colon - name.characters);
    Value package = find_package(string_from_text((Text){name.characters, length}));
    if (package == NIL) raise_format_error(directive, "this directive names no package", NIL);
    length += length + 1 < name.length && colon[1] == ':' ? 2 : 1;
    return intern(string_from_text((Text){name.characters + length, name.length - length}),
                  package);
}

// ~/name/ hands its argument, its flags and its parameters to a function.
static void format_by_function(const Field *field, Value argument) {
    const Directive *directive = field->directive;
    Value values[4 + PARAMETER_LIMIT] = {field->stream, argument, from_bool(directive->colon),
                                         from_bool(directive->at)};
    memcpy(values + 4, field->parameters, sizeof field->parameters);
    call(named_function(directive), 4 + (size_t)directive->parameter_count, values);
}

// Lines and columns

static void format_repeated(const Field *field, uint32_t character) {
    int64_t count = number_parameter(field, 0, 1);
    if (field->directive->letter == '&' && count-- > 0) stream_fresh_line(field->stream);
    if (count > 0) stream_repeat(field->stream, character, (size_t)count);
}

static void format_tab(const Field *field) {
    Tab tab = {(int32_t)count_parameter(field, 0, 1), (int32_t)count_parameter(field, 1, 1),
               field->directive->at, field->directive->colon};
    if (lays_out(field->stream))
        pretty_tab(field->stream, tab);
    else if (!tab.is_in_section)
        stream_repeat(field->stream, ' ', tab_size(tab, stream_column(field->stream)));
}

static void format_break(const Field *field) {
    static const BreakKind kinds[2][2] = {{BREAK_LINEAR, BREAK_MISER},
                                          {BREAK_FILL, BREAK_MANDATORY}};
    if (lays_out(field->stream))
        pretty_break(field->stream, kinds[field->directive->colon][field->directive->at]);
}

static void format_write(const Field *field, Value object) {
    if (field->directive->colon) bind_special(SYMBOL("*PRINT-PRETTY*"), T);
    if (field->directive->at) {
        bind_special(SYMBOL("*PRINT-LEVEL*"), NIL);
        bind_special(SYMBOL("*PRINT-LENGTH*"), NIL);
    }
    print_value(field->stream, object, should_escape());
    unbind_specials(field->directive->colon + 2U * field->directive->at);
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

// TEXT must outlive the result.
static Control parse_control(Value control, Text *text) {
    if (is_function(control)) return (Control){control, NULL};
    if (!is_string(control)) raise_type_error(control, "(or string function)", "a format string");
    *text = string_text(control);
    return (Control){NIL, parse_format(text)};
}

// A function takes the stream and the arguments, and returns those that it has not used.
static Outcome run_control(Value stream, Control control, Arguments *arguments) {
    if (control.function == NIL) return run_chain(stream, control.chain, arguments);
    size_t left = arguments_left(arguments);
    Value all = cons(stream, list_from_array(left, arguments->items + arguments->next));
    Value unused = call(control.function, left + 1, as_vector(list_to_vector(all))->items);
    for (arguments->next = arguments->count; is_cons(unused) && left-- > 0; unused = cdr(unused))
        arguments->next--;
    return FINISHED;
}

// Makes one round, and tells whether there may be more.
static bool iterate_once(const Field *field, Control body, Arguments *items) {
    if (!field->directive->colon) return run_control(field->stream, body, items) == FINISHED;
    Arguments row = list_arguments(arguments_left(items) ? next_argument(field, items) : NIL);
    row.outer = items;
    return run_control(field->stream, body, &row) != ESCAPED_ALL;
}

static void format_iteration(const Field *field, Arguments *arguments) {
    Control body = {NIL, field->directive->clause};
    bool at_least_once = clause_end(body.chain)->colon;
    Text text;
    if (body.chain->next == NULL) body = parse_control(next_argument(field, arguments), &text);
    Arguments list, *items = arguments;
    if (!field->directive->at) {
        list = list_arguments(next_argument(field, arguments));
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
    Control body = parse_control(next_argument(field, arguments), &text);
    if (field->directive->at) {
        run_control(field->stream, body, arguments);
    } else {
        Arguments list = list_arguments(next_argument(field, arguments));
        run_control(field->stream, body, &list);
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
        escapes = is_eql(given[0], given[1] == NIL ? from_fixnum(0) : given[1]);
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

// ~< ... ~:>

static void fill_block(const LogicalBlock *block, Value stream, Value depth, Value sharing) {
    Arguments items = block_arguments(block->list);
    bind_print_state(depth, sharing);
    run_chain(stream, block->data, &items);
    unbind_print_state();
}

// The text of a CLAUSE that has no directive in it.
static Text constant_text(const Directive *clause) {
    return (Text){clause->control->characters + clause->start,
                  clause_end(clause)->start - clause->start};
}

static void format_block(const Field *field, Arguments *arguments) {
    static uint32_t parentheses[] = {'(', ')'};
    const Directive *directive = field->directive, *body = directive->clause;
    LogicalBlock block = {.prefix = {parentheses, directive->colon},
                          .suffix = {parentheses + 1, directive->colon},
                          .fill = fill_block};
    if (clause_end(body)->clause != NULL) {
        block.prefix = constant_text(body);
        block.is_per_line = clause_end(body)->at;
        body = clause_end(body)->clause;
        if (clause_end(body)->clause != NULL)
            block.suffix = constant_text(clause_end(body)->clause);
    }
    block.data = body;
    block.list = directive->at ? list_from_array(arguments_left(arguments),
                                                 arguments->items + arguments->next)
                               : next_argument(field, arguments);
    if (directive->at) arguments->next = arguments->count;
    print_logical_block(field->stream, &block);
}

// Whether DIRECTIVE, in a logical block, would take an element that the printer leaves out.
static bool ends_block(Value stream, const Directive *directive, Arguments *arguments) {
    if (arguments->cells == NULL || arguments_left(arguments) == 0) return false;
    bool takes_one = strchr("ASWCDBOXRFEG$/", directive->letter) != NULL ||
                     (strchr("{<?", directive->letter) != NULL && !directive->at);
    if (takes_one)
        arguments->is_cut_off =
            !block_goes_on(stream, arguments->cells[arguments->next], arguments->next);
    return arguments->is_cut_off;
}

// Dispatch

static Outcome run_directive(const Field *field, Arguments *arguments) {
    const Directive *directive = field->directive;
    switch (directive->letter) {
    case 'A': format_object(field, next_argument(field, arguments), false); break;
    case 'S': format_object(field, next_argument(field, arguments), true); break;
    case 'W': format_write(field, next_argument(field, arguments)); break;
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
    case 'I':
        if (lays_out(field->stream))
            pretty_indent(field->stream, directive->colon, number_parameter(field, 0, 0));
        break;
    default: format_break(field);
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
        if (ends_block(stream, directive, arguments)) return ESCAPED;
        Field field;
        fill_in(&field, stream, directive, arguments);
        Outcome outcome = run_directive(&field, arguments);
        if (outcome != FINISHED) return outcome;
        if (arguments->is_cut_off) return ESCAPED;
    }
    return FINISHED;
}

size_t format_to_stream(Value stream, Value control, size_t count, const Value *items) {
    Text text;
    Arguments arguments = {.items = items, .count = count};
    run_control(stream, parse_control(control, &text), &arguments);
    return arguments.next;
}
