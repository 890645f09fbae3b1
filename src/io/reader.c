// The reader's main part: lists, quotes and macro characters.
//
// It descends by recursion, choosing by the first character of each item. One walk serves three
// ends: it reads; it passes over what #+ leaves out (`is_suppressed`); and it scans, which is to
// pass over text while noting where each item starts and ends (`spans`).
//
// A user's macro function reads by calling READ again. It finds a copy of the Reader in
// *outer-reader* and goes on from that, so positions, labels, spans and backquotes carry through.
#include "io/reader_state.h"

#include "io/gray_stream.h"
#include "io/source.h"
#include "object/hooks.h"

enum { NESTING_LIMIT = 10000 };

// Lists

// Notes that CELL stands for the text at PLACE, if positions are wanted. Returns CELL.
static Value locate(const Reader *reader, Value cell, Place place) {
    if (reader->positions == NIL) return cell;
    Value position = stream_position(as_stream(reader->stream), place);
    if (position != NIL) table_put(reader->positions, cell, position);
    return cell;
}

static Value read_by_readtable(Reader *reader, int32_t first, Spot start) {
    return read_item(reader, first, syntax_of(&reader->readtable, first), start);
}

// Reads the next element of LIST and sets *START, or reads CLOSER and returns MISSING.
static Value read_element(Reader *reader, Spot list, int32_t closer, Spot *start) {
    for (;;) {
        size_t line = reader->last_line;
        int32_t first = next_significant(reader, start);
        if (first == closer) return MISSING;
        if (first == END_OF_STREAM) reader_fail_unclosed(reader, list, closer);
        if (start->place.line > line && first != '#' && first != ';')
            note_indentation(reader, list, *start);
        Value item = read_by_readtable(reader, first, *start);
        if (item != MISSING) return item;
    }
}

static _Noreturn void fail_on_dot(Reader *reader, Place place) {
    reader_fail(reader, place, "a dot goes just before the last item of a list, as in (a . b)",
                "this dot is out of place", NIL);
}

static Value read_dotted_tail(Reader *reader, Spot list, int32_t closer, Place dot) {
    Spot start;
    Value tail = read_element(reader, list, closer, &start);
    if (tail == MISSING || tail == DOT || read_element(reader, list, closer, &start) != MISSING)
        fail_on_dot(reader, dot);
    return tail;
}

// Reads the rest of the list that began at START, up to and including CLOSER.
static Value read_elements(Reader *reader, Spot start, int32_t closer) {
    if (reader->clues.form.place.line == 0) reader->clues.form = start;
    ListBuilder list = EMPTY_LIST_BUILDER;
    Spot spot;
    for (Value item; (item = read_element(reader, start, closer, &spot)) != MISSING;) {
        if (item == DOT && list.head == NIL) fail_on_dot(reader, spot.place);
        if (item == DOT)
            return list_finish(&list, read_dotted_tail(reader, start, closer, spot.place));
        list_add(&list, item);
        // The first cons stands for the whole list, and each later one for its own element.
        locate(reader, list.last, list.last == list.head ? start.place : spot.place);
    }
    return list.head;
}

// Quotes

// Reads the next object and sets *START, or returns MISSING at the end of the input.
static Value read_object(Reader *reader, Spot *start) {
    for (int32_t first; (first = next_significant(reader, start)) != END_OF_STREAM;) {
        if (first == ')' && reader->depth > 0 && model_of(reader, first) == ')') {
            if (!is_scanning(reader))
                reader_fail(reader, start->place, NULL, "a form must come before this )", NIL);
            stream_unread(reader->stream, first);
            return NIL;
        }
        Value item = read_by_readtable(reader, first, *start);
        if (item == DOT) fail_on_dot(reader, start->place);
        if (item != MISSING) return item;
    }
    return MISSING;
}

Value read_required(Reader *reader, Spot start, const char *what) {
    Spot spot;
    Value object = read_object(reader, &spot);
    if (object == MISSING) reader_fail_unfinished(reader, start.place, what);
    return object;
}

Value read_prefixed(Reader *reader, Spot start, Value head, const char *what) {
    if (head == SYMBOL("QUOTE") && stream_peek(reader->stream) == ')' && !is_scanning(reader))
        reader_fail(reader, start.place, "a quote has no closing quote: write 'up, and not 'up'",
                    "nothing follows this quote", NIL);
    return locate(reader, LIST(head, read_required(reader, start, what)), start.place);
}

static Value read_backquote(Reader *reader, Spot start) {
    reader->backquotes++;
    Value form = read_prefixed(reader, start, SYMBOL("QUASIQUOTE"), "nothing follows this `");
    reader->backquotes--;
    return form;
}

// The form after a comma lies outside one backquote, which decides whether it may hold more commas.
static Value read_comma(Reader *reader, Spot start) {
    int32_t next = stream_peek(reader->stream);
    if (reader->is_suppressed && next == ')') return NIL;
    if (reader->backquotes == 0 && !reader->is_suppressed)
        reader_fail(reader, start.place,
                    is_whitespace(next) || (next >= '0' && next <= '9')
                        ? "the elements of a list are separated by spaces, as in (1 2 3)"
                        : "list elements are separated by spaces; a template starts with `, not '",
                    "this comma is not inside a backquote", NIL);
    bool splices = next == '@' || next == '.';
    if (splices) reader_next(reader);
    reader->backquotes--;
    Value form =
        read_prefixed(reader, start, splices ? SYMBOL("UNQUOTE-SPLICING") : SYMBOL("UNQUOTE"),
                      "nothing follows this comma");
    reader->backquotes++;
    return form;
}

// Items

Value call_reader_macro(Reader *reader, Spot start, Value function, Value arguments) {
    Reader *outer = allocate(sizeof *outer);
    *outer = *reader;
    outer->macro_start = start;
    Value purpose = is_scanning(reader)     ? KEYWORD("SCAN")
                    : reader->is_suppressed ? KEYWORD("SKIP")
                                            : KEYWORD("READ");
    Value values =
        CALL_HOOK(CALL_READER_MACRO, function, cons(visible_stream(reader->stream), arguments),
                  from_object(outer), purpose, reader->package);
    // The user's function may have changed the readtable, and has read on through a copy of this
    // Reader.
    reader->readtable = current_readtable();
    reader->last_line = stream_line(reader->stream);
    if (values == NIL) return MISSING;
    bool is_new = is_cons(car(values)) && reader->positions != NIL &&
                  table_get(reader->positions, car(values)) == MISSING;
    return is_new ? locate(reader, car(values), start.place) : car(values);
}

// Reads the item that starts with FIRST, by the user's table or function if SYNTAX has one.
static Value read_by_syntax(Reader *reader, int32_t first, Syntax syntax, Spot start) {
    if (has_type(syntax.action, TYPE_HASH_TABLE))
        return read_dispatched(reader, first, syntax.action, start);
    if (syntax.action != NIL)
        return call_reader_macro(reader, start, syntax.action,
                                 LIST(from_character((uint32_t)first)));
    switch (syntax.model) {
    case '(': return read_elements(reader, start, ')');
    case '"': return read_string(reader, first, start.place);
    case '\'': return read_prefixed(reader, start, SYMBOL("QUOTE"), "nothing follows this '");
    case '`': return read_backquote(reader, start);
    case ',': return read_comma(reader, start);
    case ';': skip_line(reader); return MISSING;
    case '#': return read_dispatched(reader, first, NIL, start);
    case ')':
        reader_fail(reader, start.place,
                    "remove it, or look for a form before it that closes early",
                    first == ')' ? "too many closing parentheses: this ) has no ( to match"
                                 : "this ~a has nothing to close",
                    from_character((uint32_t)first));
    default: return read_atom(reader, first, start.place);
    }
}

static Value span_kind(Syntax syntax) {
    switch (syntax.model) {
    case '(': return KEYWORD("LIST");
    case '"': return KEYWORD("STRING");
    case ';': return KEYWORD("COMMENT");
    default:
        return syntax.model == '#' || ends_token(syntax.model) ? KEYWORD("OTHER")
                                                               : KEYWORD("TOKEN");
    }
}

void set_span_kind(const Reader *reader, Value kind) {
    if (is_scanning(reader)) as_cons(reader->span)->car = kind;
}

// Reads as read_by_syntax does, and notes the span of what it has read.
static Value scan_by_syntax(Reader *reader, int32_t first, Syntax syntax, Spot start) {
    // A span is (kind depth start end). Its end stays NIL if the text runs out before the item
    // does.
    Value end = LIST(NIL), outer = reader->span;
    reader->span = cons(span_kind(syntax), cons(from_size(reader->depth - 1),
                                                cons(from_size(start.place.offset), end)));
    as_cons(reader->spans)->cdr = cons(reader->span, cdr(reader->spans));
    Value item = read_by_syntax(reader, first, syntax, start);
    as_cons(end)->car = from_size(as_stream(reader->stream)->place.offset);
    reader->span = outer;
    return item;
}

Value read_item(Reader *reader, int32_t first, Syntax syntax, Spot start) {
    check_c_stack();
    if (reader->depth++ >= NESTING_LIMIT && span_kind(syntax) != KEYWORD("TOKEN") && first != '"')
        reader_fail(reader, start.place, NULL, "forms are nested more than 10,000 deep", NIL);
    Value item = is_scanning(reader) ? scan_by_syntax(reader, first, syntax, start)
                                     : read_by_syntax(reader, first, syntax, start);
    reader->depth--;
    return item;
}

// Ways in

// A reader of STREAM that no variable of the user's affects.
static Reader standard_reader(Value stream) {
    return (Reader){.header = {TYPE_READER, 0},
                    .stream = stream,
                    .positions = NIL,
                    .package = NIL,
                    .labels = LIST(NIL),
                    .spans = NIL,
                    .readtable = {CASE_UPCASE, NIL},
                    .macro_start = {as_stream(stream)->previous_place, 0}};
}

// A reader of STREAM that heeds the user's variables, and goes on from any that is under way.
static Reader make_reader(Value stream) {
    stream = input_stream(stream);
    Value outer = as_symbol(LISP_VARIABLE(OUTER_READER))->value;
    bool goes_on = has_type(outer, TYPE_READER) && ((Reader *)as_object(outer))->stream == stream;
    Reader reader = goes_on ? *(Reader *)as_object(outer) : standard_reader(stream);
    Value suppress = as_symbol(STANDARD_SYMBOL("*READ-SUPPRESS*"))->value;
    reader.is_suppressed = suppress != NIL && suppress != UNBOUND;
    reader.package = NIL;
    reader.readtable = current_readtable();
    return reader;
}

Value read_located_form(Value stream, Value positions, Value *start) {
    Reader reader = make_reader(stream);
    if (positions != NIL) reader.positions = positions;
    Spot spot;
    Value form = read_object(&reader, &spot);
    if (start != NULL) *start = stream_position(as_stream(reader.stream), spot.place);
    return reader.is_suppressed && form != MISSING ? NIL : form;
}

Value read_form(Value stream, Value positions) {
    return read_located_form(stream, positions, NULL);
}

void scan_item(Value stream, Value spans) {
    Reader reader = make_reader(stream);
    reader.spans = spans;
    reader.is_suppressed = true;
    Spot start;
    int32_t first = next_significant(&reader, &start);
    if (first != END_OF_STREAM) read_by_readtable(&reader, first, start);
}

Value read_forms_until(Value stream, uint32_t closer) {
    Reader reader = make_reader(stream);
    set_span_kind(&reader, KEYWORD("LIST"));
    Value forms = read_elements(&reader, reader.macro_start, (int32_t)closer);
    return reader.is_suppressed ? NIL : forms;
}

Value read_standard_macro(Value stream, uint32_t first, uint32_t model) {
    Reader reader = make_reader(stream);
    Value table = syntax_of(&reader.readtable, (int32_t)first).action;
    Syntax syntax = {(int32_t)model,
                     model == '#' && has_type(table, TYPE_HASH_TABLE) ? table : NIL};
    set_span_kind(&reader, span_kind(syntax));
    Value item = read_by_syntax(&reader, (int32_t)first, syntax, reader.macro_start);
    return item == DOT ? MISSING : item;
}

Value read_standard_sharp(Value stream, uint32_t letter, Value number) {
    Reader reader = make_reader(stream);
    return read_sharp(&reader, reader.macro_start, (int32_t)letter, number);
}

Value read_system_form(const char *text) {
    Reader reader = standard_reader(make_string_input(string_text(string_from_utf8(text))));
    reader.package = roots.system;
    Spot spot;
    return read_object(&reader, &spot);
}
