// The reader's smallest parts: characters, white space, strings, symbols and numbers.
//
// A token is gathered whole before anything is made of it, since only its end tells the symbol 1+
// from the number 12. Escapes are removed and the case is changed on the way in, so a TokenShape
// keeps what the characters no longer show: whether any was escaped, and where the unescaped colons
// are.
#include "io/reader_state.h"

#include "number/number_text.h"

enum { TAB_WIDTH = 8, CONTROL_Z = 26 };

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

bool is_readtable_whitespace(int32_t character) {
    Readtable readtable = current_readtable();
    return is_whitespace(syntax_of(&readtable, character).model);
}

bool ends_token(int32_t model) {
    switch (model) {
    case END_OF_STREAM:
    case '(':
    case ')':
    case '\'':
    case '"':
    case ';':
    case '`':
    case ',': return true;
    default: return (model <= ' ' || model > '~') && is_whitespace(model);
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

int32_t next_significant(Reader *reader, Spot *start) {
    Stream *stream = as_stream(reader->stream);
    for (;;) {
        if (stream->place.column == 1) reader->tab_columns = 0;
        *start = (Spot){stream->place, stream->place.column + reader->tab_columns};
        int32_t character = reader_next(reader);
        if (!is_whitespace(model_of(reader, character))) return character;
        if (character == '\t')
            reader->tab_columns += TAB_WIDTH - 1 - (start->indentation - 1) % TAB_WIDTH;
    }
}

// Strings and tokens

// Adds CHARACTER to the token as it is, or the one after it if it is a backslash. The input must
// not end within WHAT, which began at START.
static void add_literally(Reader *reader, int32_t character, Place start, const char *what) {
    if (model_of(reader, character) == '\\') character = reader_next(reader);
    if (character == END_OF_STREAM) reader_fail_unfinished(reader, start, what);
    buffer_add(&reader->token, (uint32_t)character);
}

Value read_string(Reader *reader, int32_t quote, Place start) {
    reader->token.length = 0;
    for (int32_t character; (character = reader_next(reader)) != quote;)
        add_literally(reader, character, start, "this string has no closing \"");
    if (stream_line(reader->stream) > start.line) note_string(reader, start);
    return string_from_text(buffer_text(&reader->token));
}

// Reads what the backslash or the bar FIRST protects.
static void read_escaped(Reader *reader, int32_t first) {
    Place start = as_stream(reader->stream)->previous_place;
    if (model_of(reader, first) == '\\') {
        add_literally(reader, first, start, "nothing follows this \\");
        return;
    }
    for (int32_t character; model_of(reader, character = reader_next(reader)) != '|';)
        add_literally(reader, character, start, "this | starts a symbol's name that no | ends");
}

// Under :invert, this bit marks the characters of a name that were not escaped, until its end.
enum { MAY_INVERT = 1 << 30 };

static uint32_t in_readtable_case(const Reader *reader, uint32_t character) {
    switch (reader->readtable.letter_case) {
    case CASE_UPCASE: return character_upcase(character);
    case CASE_DOWNCASE: return character_downcase(character);
    case CASE_INVERT: return character | MAY_INVERT;
    default: return character;
    }
}

// Inverts the marked letters from index START of the token, unless they are of both cases.
static void invert_name(Reader *reader, size_t start) {
    if (reader->readtable.letter_case != CASE_INVERT) return;
    uint32_t *characters = reader->token.characters;
    bool has_upper = false, has_lower = false;
    for (size_t i = start; i < reader->token.length; i++) {
        uint32_t letter = characters[i] & MAY_INVERT ? characters[i] ^ MAY_INVERT : 0;
        has_upper |= character_downcase(letter) != letter;
        has_lower |= character_upcase(letter) != letter;
    }
    for (size_t i = start; i < reader->token.length; i++) {
        if (!(characters[i] & MAY_INVERT)) continue;
        characters[i] ^= MAY_INVERT;
        if (has_upper != has_lower)
            characters[i] = (has_upper ? character_downcase : character_upcase)(characters[i]);
    }
}

static void add_constituent(Reader *reader, uint32_t character, TokenShape *shape) {
    if (UNLIKELY(character <= ' ' || character > '~') && !reader->is_suppressed &&
        is_lookalike(character))
        reader_fail_lookalike(reader, character);
    if (character == ':') {
        invert_name(reader, shape->last_colon);
        shape->last_colon = reader->token.length;
        if (shape->colon_count++ == 0) shape->first_colon = shape->last_colon;
    }
    buffer_add(&reader->token, in_readtable_case(reader, character));
}

TokenShape read_token(Reader *reader, int32_t first) {
    TokenShape shape = {0};
    int32_t character = first;
    for (int32_t model; !ends_token(model = model_of(reader, character));
         character = reader_next(reader)) {
        if (model == '\\' || model == '|') {
            read_escaped(reader, character);
            shape.has_escapes = true;
        } else {
            add_constituent(reader, (uint32_t)character, &shape);
        }
    }
    invert_name(reader, shape.last_colon);
    stream_unread(reader->stream, character);
    reader->last_line = stream_line(reader->stream);
    return shape;
}

// Symbols and numbers

static Value token_part(const Reader *reader, size_t start, size_t end) {
    return string_from_text((Text){reader->token.characters + start, end - start});
}

// Returns the symbol for a token with colons: a keyword, package:name or package::name.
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
    Value package = find_needed_package(prefix), symbol;
    if (package == NIL) reader_fail(reader, start, NULL, "there is no package named ~a", prefix);
    // Another Lisp's extension is a fault only once it is used, and none in a declaration.
    bool is_open = package == roots.keyword || as_package(package)->is_partial;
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

Value read_atom(Reader *reader, int32_t first, Place start) {
    reader->token.length = 0;
    TokenShape shape = read_token(reader, first);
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
    return intern_text(token, package);
}
