// The reader's main part: white space, lists, strings, quotes, numbers and symbols.
#include "io/reader_state.h"

#include "io/source.h"
#include "number/number_text.h"
#include "object/table.h"

#include <unicase.h>

enum { NESTING_LIMIT = 10000, TAB_WIDTH = 8, CONTROL_Z = 26 };

// What read_item gives for the dot of a dotted list.
#define DOT UNBOUND

// For the variables that are consulted while the list of standard names is itself being read.
#define STANDARD_SYMBOL(name) CACHED_SYMBOL(name, roots.common_lisp)

// Characters

bool is_whitespace(int32_t character) {
    switch (character) {
    case ' ':
    case '\t':
    case '\n':
    case '\v':
    case '\f':
    case '\r':
    case CONTROL_Z:
    case 0xA0:   // no-break space
    case 0x202F: // narrow no-break space
    case 0x3000: // ideographic space
    case 0xFEFF: // byte order mark
        return true;
    default: return character >= 0x2000 && character <= 0x200A; // spaces of fixed widths
    }
}

static bool ends_token(int32_t character) {
    switch (character) {
    case END_OF_STREAM:
    case '(':
    case ')':
    case '\'':
    case '"':
    case ';':
    case '`':
    case ',': return true;
    default: return is_whitespace(character);
    }
}

bool is_constituent(uint32_t character) {
    return !ends_token((int32_t)character) && character != '|' && character != '\\' &&
           character != ':' && !is_lookalike(character);
}

int32_t reader_next(Reader *reader) {
    poll_interrupt();
    int32_t character = stream_read(reader->stream);
    if (UNLIKELY(character == UNDECODABLE)) reader_fail_undecodable(reader);
    reader->last_line = as_stream(reader->stream)->place.line;
    return character;
}

// It reads the stream directly, since a comment may hold bytes that are not UTF-8.
void skip_line(Reader *reader) {
    int32_t next = 0;
    for (; next != '\n' && next != '\r' && next != END_OF_STREAM; poll_interrupt())
        next = stream_read(reader->stream);
    stream_unread(reader->stream, next);
}

// Reads past white space. Returns the character after them, and sets *START.
static int32_t next_significant(Reader *reader, Spot *start) {
    Stream *stream = as_stream(reader->stream);
    for (;;) {
        if (stream->place.column == 1) reader->tab_columns = 0;
        *start = (Spot){stream->place, stream->place.column + reader->tab_columns};
        int32_t character = reader_next(reader);
        if (character == '\t')
            reader->tab_columns += TAB_WIDTH - 1 - (start->indentation - 1) % TAB_WIDTH;
        else if (!is_whitespace(character))
            return character;
    }
}

// Strings and tokens

// Adds to the token all up to CLOSER, with the backslashes taken out.
static void read_quoted(Reader *reader, int32_t closer, const char *what) {
    Place start = as_stream(reader->stream)->previous_place;
    for (int32_t character; (character = reader_next(reader)) != closer;) {
        if (character == '\\') character = reader_next(reader);
        if (character == END_OF_STREAM) reader_fail_unfinished(reader, start, what);
        buffer_add(&reader->token, (uint32_t)character);
    }
}

static Value read_string(Reader *reader, Place start) {
    reader->token.length = 0;
    read_quoted(reader, '"', "this string has no closing \"");
    if (stream_line(reader->stream) > start.line) note_string(reader, start);
    return string_from_text(buffer_text(&reader->token));
}

static void read_escaped(Reader *reader) {
    Place start = as_stream(reader->stream)->previous_place;
    int32_t character = reader_next(reader);
    if (character == END_OF_STREAM)
        reader_fail_unfinished(reader, start, "nothing follows this \\");
    buffer_add(&reader->token, (uint32_t)character);
}

static void add_constituent(Reader *reader, uint32_t character) {
    if (character >= 'a' && character <= 'z') {
        character -= 'a' - 'A';
    } else if (UNLIKELY(character < ' ' || character > '~')) {
        if (is_lookalike(character) && !reader->is_suppressed)
            reader_fail_lookalike(reader, character);
        if (uc_tolower(uc_toupper(character)) == character) character = uc_toupper(character);
    }
    buffer_add(&reader->token, character);
}

TokenShape read_token(Reader *reader) {
    TokenShape shape = {0};
    int32_t character;
    while (!ends_token(character = reader_next(reader))) {
        if (character == ':') {
            shape.last_colon = reader->token.length;
            if (shape.colon_count++ == 0) shape.first_colon = shape.last_colon;
        }
        if (character == '\\')
            read_escaped(reader);
        else if (character == '|')
            read_quoted(reader, '|', "this | starts a symbol's name that no | ends");
        else
            add_constituent(reader, (uint32_t)character);
        shape.has_escapes |= character == '\\' || character == '|';
    }
    stream_unread(reader->stream, character);
    reader->last_line = stream_line(reader->stream);
    return shape;
}

static Value token_part(const Reader *reader, size_t start, size_t end) {
    return string_from_text((Text){reader->token.characters + start, end - start});
}

static Value qualified_symbol(Reader *reader, TokenShape shape, Place start) {
    Value whole = token_part(reader, 0, reader->token.length);
    Value name = token_part(reader, shape.last_colon + 1, reader->token.length);
    if (shape.last_colon - shape.first_colon > 1)
        reader_fail(reader, start, NULL, "~a has too many colons", whole);
    if (as_string(name)->length == 0 && !shape.has_escapes)
        reader_fail(reader, start, "a keyword has its colon in front, as in :name",
                    "~a ends in a colon", whole);
    if (shape.first_colon == 0) return intern(name, roots.keyword);
    Value prefix = token_part(reader, 0, shape.first_colon);
    Value package = find_package(prefix), symbol;
    if (package == NIL) reader_fail(reader, start, NULL, "there is no package named ~a", prefix);
    // Another Lisp's extension is a fault only once it is used, and none in a declaration.
    bool is_open = package == roots.keyword || package == find_package(string_from_utf8("EXT"));
    if (shape.colon_count == 2 || is_open) return intern(name, package);
    if (find_symbol(name, package, &symbol) != ACCESS_EXTERNAL)
        reader_fail(reader, start, NULL, "~a is not exported by its package", whole);
    return symbol;
}

unsigned radix_variable(Value symbol) {
    Value radix = as_symbol(symbol)->value;
    if (radix == UNBOUND) return 10;
    if (is_fixnum(radix) && as_fixnum(radix) >= 2 && as_fixnum(radix) <= 36)
        return (unsigned)as_fixnum(radix);
    as_symbol(symbol)->value = from_fixnum(10); // or the error could not be printed
    raise_type_error(radix, "(integer 2 36)", "a radix from 2 to 36");
}

static bool is_all_dots(Text token) {
    for (size_t i = 0; i < token.length; i++)
        if (token.characters[i] != '.') return false;
    return true;
}

static Value read_atom(Reader *reader, Place start) {
    reader->token.length = 0;
    TokenShape shape = read_token(reader);
    Text token = buffer_text(&reader->token);
    if (reader->is_suppressed) return NIL;
    if (is_scanning(reader) && shape.first_colon > 0) return NIL;
    if (shape.colon_count > 0) return qualified_symbol(reader, shape, start);
    if (!shape.has_escapes) {
        if (is_all_dots(token) && token.length == 1) return DOT;
        if (is_all_dots(token))
            reader_fail(reader, start, "dots in an example stand for something to be filled in",
                        "~a is not Lisp", string_from_text(token));
        Value number = parse_number(token, radix_variable(STANDARD_SYMBOL("*READ-BASE*")));
        if (has_type(number, TYPE_STRING))
            reader_fail(reader, start, NULL, "the number ~{~a ~a~}",
                        LIST(string_from_text(token), number));
        if (number != NIL) return number;
    }
    Value package = reader->package == NIL ? current_package() : reader->package;
    return intern(string_from_text(token), package);
}

// Lists

static Value locate(const Reader *reader, Value cell, Place place) {
    if (reader->positions == NIL) return cell;
    Value position = stream_position(as_stream(reader->stream), place);
    if (position != NIL) table_put(reader->positions, cell, position);
    return cell;
}

static Value read_item(Reader *reader, int32_t first, Spot start);

// Reads the next element of LIST and sets *START, or reads CLOSER and returns MISSING.
static Value read_element(Reader *reader, Spot list, int32_t closer, Spot *start) {
    for (;;) {
        size_t line = reader->last_line;
        int32_t first = next_significant(reader, start);
        if (first == closer) return MISSING;
        if (first == END_OF_STREAM) reader_fail_unclosed(reader, list);
        if (start->place.line > line && first != '#' && first != ';')
            note_indentation(reader, list, *start);
        Value item = read_item(reader, first, *start);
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

Value read_elements(Reader *reader, Spot start, int32_t closer) {
    if (reader->clues.form.place.line == 0) reader->clues.form = start;
    ListBuilder list = EMPTY_LIST_BUILDER;
    Spot spot;
    for (Value item; (item = read_element(reader, start, closer, &spot)) != MISSING;) {
        if (item == DOT && list.head == NIL) fail_on_dot(reader, spot.place);
        if (item == DOT)
            return list_finish(&list, read_dotted_tail(reader, start, closer, spot.place));
        list_add(&list, item);
        locate(reader, list.last, list.last == list.head ? start.place : spot.place);
    }
    return list.head;
}

// Quotes

// Reads the next object and sets *START, or returns MISSING at the end of the input.
static Value read_object(Reader *reader, Spot *start) {
    for (int32_t first; (first = next_significant(reader, start)) != END_OF_STREAM;) {
        if (first == ')' && reader->depth > 0) {
            if (!is_scanning(reader))
                reader_fail(reader, start->place, NULL, "a form must come before this )", NIL);
            stream_unread(reader->stream, first);
            return NIL;
        }
        Value item = read_item(reader, first, *start);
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

Value read_prefixed(Reader *reader, Spot start, Value operator, const char * what) {
    if (operator== SYMBOL("QUOTE") && stream_peek(reader->stream) == ')' && !is_scanning(reader))
        reader_fail(reader, start.place, "a quote has no closing quote: write 'up, and not 'up'",
                    "nothing follows this quote", NIL);
    return locate(reader, LIST(operator, read_required(reader, start, what)), start.place);
}

static Value read_backquote(Reader *reader, Spot start) {
    reader->backquotes++;
    Value form = read_prefixed(reader, start, SYMBOL("QUASIQUOTE"), "nothing follows this `");
    reader->backquotes--;
    return form;
}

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

// Objects

static Value read_by_first(Reader *reader, int32_t first, Spot start) {
    switch (first) {
    case '(': return read_elements(reader, start, ')');
    case '"': return read_string(reader, start.place);
    case '\'': return read_prefixed(reader, start, SYMBOL("QUOTE"), "nothing follows this '");
    case '`': return read_backquote(reader, start);
    case ',': return read_comma(reader, start);
    case ';': skip_line(reader); return MISSING;
    case '#': return read_sharp(reader, start);
    case ')':
        reader_fail(reader, start.place,
                    "remove it, or look for a form before it that closes early",
                    "too many closing parentheses: this ) has no ( to match", NIL);
    default: stream_unread(reader->stream, first); return read_atom(reader, start.place);
    }
}

// Reads as read_by_first does, and notes the span of what it has read.
static Value scan_by_first(Reader *reader, int32_t first, Spot start) {
    Value kind = first == '('                        ? KEYWORD("LIST")
                 : first == '"'                      ? KEYWORD("STRING")
                 : first == ';'                      ? KEYWORD("COMMENT")
                 : first == '#' || ends_token(first) ? KEYWORD("OTHER")
                                                     : KEYWORD("TOKEN");
    Value end = LIST(NIL), outer = reader->span;
    reader->span =
        cons(kind, cons(from_size(reader->depth - 1), cons(from_size(start.place.offset), end)));
    as_cons(reader->spans)->cdr = cons(reader->span, cdr(reader->spans));
    Value item = read_by_first(reader, first, start);
    as_cons(end)->car = from_size(as_stream(reader->stream)->place.offset);
    reader->span = outer;
    return item;
}

void set_span_kind(const Reader *reader, Value kind) {
    if (is_scanning(reader)) as_cons(reader->span)->car = kind;
}

// Reads what starts with FIRST: an object, DOT, or MISSING for something that counts as nothing.
static Value read_item(Reader *reader, int32_t first, Spot start) {
    check_c_stack();
    if (reader->depth++ >= NESTING_LIMIT && (first == '#' || ends_token(first)) && first != '"')
        reader_fail(reader, start.place, NULL, "forms are nested more than 10,000 deep", NIL);
    Value item = is_scanning(reader) ? scan_by_first(reader, first, start)
                                     : read_by_first(reader, first, start);
    reader->depth--;
    return item;
}

static Reader make_reader(Value stream, Value positions) {
    Value suppress = as_symbol(STANDARD_SYMBOL("*READ-SUPPRESS*"))->value;
    return (Reader){.stream = input_stream(stream),
                    .positions = positions,
                    .package = NIL,
                    .labels = NIL,
                    .spans = NIL,
                    .is_suppressed = suppress != NIL && suppress != UNBOUND};
}

Value read_located_form(Value stream, Value positions, Value *start) {
    Reader reader = make_reader(stream, positions);
    Spot spot;
    Value form = read_object(&reader, &spot);
    if (start != NULL) *start = stream_position(as_stream(reader.stream), spot.place);
    return reader.is_suppressed && form != MISSING ? NIL : form;
}

Value read_form(Value stream, Value positions) {
    return read_located_form(stream, positions, NULL);
}

void scan_item(Value stream, Value spans) {
    Reader reader = make_reader(stream, NIL);
    reader.spans = spans;
    reader.is_suppressed = true;
    Spot start;
    int32_t first = next_significant(&reader, &start);
    if (first != END_OF_STREAM) read_item(&reader, first, start);
}

Value read_forms_until(Value stream, uint32_t closer) {
    Reader reader = make_reader(stream, NIL);
    return read_elements(&reader, (Spot){as_stream(reader.stream)->place, 0}, (int32_t)closer);
}

Value read_system_form(const char *text) {
    Reader reader = make_reader(make_string_input(string_text(string_from_utf8(text))), NIL);
    reader.package = roots.system;
    reader.is_suppressed = false;
    Spot spot;
    return read_object(&reader, &spot);
}
