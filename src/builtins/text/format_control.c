// FORMAT's directives that run other directives: changing case, choosing, repeating and leaving.
#include "builtins/text/format_run.h"

#include "object/equal.h"
#include "vm/vm.h"

#include <unictype.h>

// ~( ... ~)

// The clause is written to a string, which starts at the real column so that ~T and ~& still work.
Outcome format_case(const Field *field, Arguments *arguments) {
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

// All three forms become a choice by index: ~:[ takes clause 1 for true, and ~@[ takes its only one
// and leaves the argument for it.
Outcome format_choice(const Field *field, Arguments *arguments) {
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

// What ~? and ~{ run: a function, or else a chain of directives.
typedef struct {
    Value function;
    const Directive *chain;
} Control;

static Control parse_control(Value control) {
    if (is_function(control)) return (Control){control, NULL};
    if (!is_string(control)) raise_type_error(control, "(or string function)", "a format string");
    return (Control){NIL, parse_format(string_text(control))};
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
    Arguments row = list_arguments(has_argument(items) ? next_argument(field, items) : NIL);
    row.outer = items;
    return run_control(field->stream, body, &row) != ESCAPED_ALL;
}

void format_iteration(const Field *field, Arguments *arguments) {
    Control body = {NIL, field->directive->clause};
    bool at_least_once = clause_end(body.chain)->colon;
    // An empty ~{~} takes its body from the arguments.
    if (body.chain->next == NULL) body = parse_control(next_argument(field, arguments));
    Arguments list, *items = arguments;
    if (!field->directive->at) {
        list = list_arguments(next_argument(field, arguments));
        items = &list;
    }
    int64_t limit = number_parameter(field, 0, INT64_MAX);
    if (limit == INT64_MAX && items->has_unread) check_proper_list(items->unread);
    for (int64_t round = 0; round < limit; round++) {
        poll_interrupt();
        if (!has_argument(items) && (round > 0 || !at_least_once)) return;
        size_t before = items->next;
        if (!iterate_once(field, body, items)) return;
        if (items->next == before && has_argument(items) && limit == INT64_MAX)
            raise_format_error(field->directive, "this loop uses no argument, so it never ends",
                               NIL);
    }
}

size_t format_to_stream(Value stream, Value control, size_t count, const Value *items) {
    Arguments arguments = {.items = items, .count = count};
    run_control(stream, parse_control(control), &arguments);
    return arguments.next;
}

void format_indirect(const Field *field, Arguments *arguments) {
    Control body = parse_control(next_argument(field, arguments));
    if (field->directive->at) {
        run_control(field->stream, body, arguments);
    } else {
        Arguments list = list_arguments(next_argument(field, arguments));
        run_control(field->stream, body, &list);
    }
}

// ~^

// With no parameter, ~^ leaves if no argument is left. With one it leaves if that is 0, with two if
// they are equal, and with three if they are in order.
Outcome format_escape(const Field *field, const Arguments *arguments) {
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
        escapes = !has_argument(directive->colon ? arguments->outer : arguments);
    return !escapes ? FINISHED : directive->colon ? ESCAPED_ALL : ESCAPED;
}
