// FORMAT's directives that place text on the page: tabs, justification and logical blocks.
#include "builtins/text/format_run.h"

#include "builtins/text/pretty.h"
#include "io/printer.h"
#include "vm/vm.h"

// Columns and breaks

void format_tab(const Field *field) {
    Tab tab = {(int32_t)count_parameter(field, 0, 1), (int32_t)count_parameter(field, 1, 1),
               field->directive->at, field->directive->colon};
    if (lays_out(field->stream))
        pretty_tab(field->stream, tab);
    else if (!tab.is_in_section)
        stream_repeat(field->stream, ' ', tab_size(tab, stream_column(field->stream)));
}

void format_break(const Field *field) {
    static const BreakKind kinds[2][2] = {{BREAK_LINEAR, BREAK_MISER},
                                          {BREAK_FILL, BREAK_MANDATORY}};
    if (lays_out(field->stream))
        pretty_break(field->stream, kinds[field->directive->colon][field->directive->at]);
}

void format_indent(const Field *field) {
    if (lays_out(field->stream))
        pretty_indent(field->stream, field->directive->colon, number_parameter(field, 0, 0));
}

// ~< ... ~; ... ~>

// Returns the text of each clause, up to the first that ~^ leaves.
static Value run_segments(const Directive *clause, Arguments *arguments) {
    ListBuilder segments = EMPTY_LIST_BUILDER;
    for (Value stream = make_string_output(); clause != NULL; clause = clause_end(clause)->clause) {
        if (run_chain(stream, clause, arguments) != FINISHED) break;
        list_add(&segments, take_output_string(stream));
    }
    return segments.head;
}

// Writes one gap's share of *PADDING. The last gap takes all that is left.
static void write_gap(const Field *field, int64_t *padding, int64_t *gaps) {
    int64_t size = *gaps > 1 ? *padding / *gaps : *padding;
    --*gaps;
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

void format_justified(const Field *field, Arguments *arguments) {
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

// LIST may be dotted or circular. Then the last item stands for the rest, and is never taken.
static Arguments block_arguments(Value list) {
    ListBuilder cells = EMPTY_LIST_BUILDER, items = EMPTY_LIST_BUILDER;
    Value limit = print_setting(SYMBOL("*PRINT-LENGTH*"), NIL), slow = list;
    // SLOW goes at half the speed of LIST, which therefore meets it again only in a circle.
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

void format_block(const Field *field, Arguments *arguments) {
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

bool ends_block(Value stream, const Directive *directive, Arguments *arguments) {
    if (!has_argument(arguments)) return false;
    bool takes_one = strchr("ASWCDBOXRFEG$/", directive->letter) != NULL ||
                     (strchr("{<?", directive->letter) != NULL && !directive->at);
    if (takes_one)
        arguments->is_cut_off =
            !block_goes_on(stream, arguments->cells[arguments->next], arguments->next);
    return arguments->is_cut_off;
}
