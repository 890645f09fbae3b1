// Carrying out a chain of FORMAT's directives, and those of them that write one object.
//
// The directives with clauses are in format_control.c and format_layout.c, and come back here to
// run each clause. All of them take their arguments from the same Arguments, in order.
#include "builtins/text/format_run.h"

#include "io/character_names.h"
#include "io/printer.h"
#include "vm/unwind.h"
#include "vm/vm.h"

#include <unictype.h>
#include <unistr.h>

// Arguments

Arguments list_arguments(Value list) {
    if (!is_proper_list(check_list(list))) return (Arguments){.unread = list, .has_unread = true};
    const Vector *vector = as_vector(list_to_vector(list));
    return (Arguments){.items = vector->items, .count = vector->length};
}

// Reads on in a dotted or circular list, to about twice as far.
static void read_further(Arguments *arguments) {
    check_list(arguments->unread);
    size_t count = arguments->count, room = 2 * count + 1;
    Value *items = allocate(room * sizeof *items);
    for (size_t i = 0; i < count; i++) items[i] = arguments->items[i];
    for (; count < room && is_cons(arguments->unread); count++) {
        items[count] = car(arguments->unread);
        arguments->unread = cdr(arguments->unread);
    }
    arguments->items = items;
    arguments->count = count;
    arguments->has_unread = arguments->unread != NIL; // printing may have changed the list
}

Value next_argument(const Field *field, Arguments *arguments) {
    if (arguments->next == arguments->count && arguments->has_unread) read_further(arguments);
    if (!has_argument(arguments))
        raise_format_error(field->directive, "no argument is left for this directive", NIL);
    return arguments->items[arguments->next++];
}

void move_to_argument(const Field *field, Arguments *arguments, int64_t index) {
    while (arguments->has_unread && index > (int64_t)arguments->count) read_further(arguments);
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

void fill_in(Field *field, Value stream, const Directive *directive, Arguments *arguments) {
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

static void format_repeated(const Field *field, uint32_t character) {
    int64_t count = number_parameter(field, 0, 1);
    if (field->directive->letter == '&' && count-- > 0) stream_fresh_line(field->stream);
    if (count > 0) stream_repeat(field->stream, character, (size_t)count);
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
    case 'I': format_indent(field); break;
    default: format_break(field);
    }
    return FINISHED;
}

Outcome run_chain(Value stream, const Directive *directive, Arguments *arguments) {
    check_c_stack();
    for (; directive != NULL && !ends_clause(directive->letter); directive = directive->next) {
        if (directive->letter == PLAIN_TEXT) {
            stream_write_text(stream, (Text){directive->control->characters + directive->start,
                                             directive->end - directive->start});
            continue;
        }
        if (arguments->cells != NULL && ends_block(stream, directive, arguments)) return ESCAPED;
        Field field;
        fill_in(&field, stream, directive, arguments);
        Outcome outcome = run_directive(&field, arguments);
        if (outcome != FINISHED) return outcome;
        if (arguments->is_cut_off) return ESCAPED;
    }
    return FINISHED;
}
