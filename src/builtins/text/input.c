// Reading characters, lines and forms, and asking where in a source they came from.
#include "builtins/builtin.h"
#include "builtins/text/streams.h"
#include "io/file_stream.h"
#include "io/gray_stream.h"
#include "io/reader.h"
#include "io/source.h"
#include "object/table.h"

// What a reading function does at the end, given its arguments EOF-ERROR-P and EOF-VALUE.
static Value at_end(Value stream, Value is_error, Value value) {
    if (is_error == NIL) return or_default(value, NIL);
    Value name = as_stream(stream)->name;
    bool is_text = as_stream(stream)->kind == STREAM_STRING;
    raise_condition(SYMBOL("END-OF-FILE"), LIST(KEYWORD("STREAM"), visible_stream(stream)),
                    "there is nothing more to read from ~a",
                    name == NIL ? string_from_utf8(is_text ? "the string" : "the stream") : name);
}

// Characters

static int32_t next_character(Value stream) {
    poll_interrupt();
    int32_t character = stream_read(stream);
    if (LIKELY(character != UNDECODABLE)) return character;
    Stream *self = stream_origin(stream);
    raise_condition(SYMBOL("STREAM-ERROR"), LIST(KEYWORD("STREAM"), stream),
                    "line ~d of ~a is not valid UTF-8; save it as UTF-8",
                    from_size(self->place.line), self->name);
}

static bool is_ready(Value stream) {
    Stream *origin = stream_origin(stream);
    return origin == NULL || origin->kind != STREAM_FILE || file_is_ready(origin);
}

static Value read_character(Value stream, const Value *args) {
    int32_t character = next_character(stream);
    if (character == END_OF_STREAM) return at_end(stream, args[1], args[2]);
    return from_character((uint32_t)character);
}

BUILTIN(read_char, "read-char", "&optional stream eof-error-p eof-value recursive-p",
        "Reads a character from STREAM.") {
    return read_character(input_stream(args[0]), args);
}

BUILTIN(read_char_no_hang, "read-char-no-hang",
        "&optional stream eof-error-p eof-value recursive-p",
        "Reads a character from STREAM, or returns NIL if none is ready.") {
    Value stream = input_stream(args[0]);
    if (!is_gray(stream)) return is_ready(stream) ? read_character(stream, args) : NIL;
    Value character = ASK_GRAY(stream, "READ-CHAR-NO-HANG");
    return character == KEYWORD("EOF") ? at_end(stream, args[1], args[2]) : character;
}

static int32_t check_code(Value character) {
    return (int32_t)check_character(character);
}

BUILTIN(unread_char, "unread-char", "character &optional stream",
        "Puts CHARACTER, the last one read, back on STREAM.") {
    Value stream = input_stream(args[1]);
    int32_t character = check_code(args[0]);
    const Stream *origin = stream_origin(stream);
    if (origin != NULL && origin->unread != END_OF_STREAM)
        raise_error("unread-char can put back only the one character that was just read");
    stream_unread(stream, character);
    return NIL;
}

BUILTIN(white_character_p, "white-character-p", "character",
        "True if the reader takes CHARACTER as white space.") {
    return from_bool(is_whitespace(check_code(args[0])));
}

static bool is_skipped(int32_t character, Value peek_type) {
    if (character == END_OF_STREAM || !is_true(peek_type)) return false;
    return peek_type == T ? is_readtable_whitespace(character) : character != check_code(peek_type);
}

BUILTIN(peek_char, "peek-char", "&optional peek-type stream eof-error-p eof-value recursive-p",
        "Returns the next character unread; T first skips white space, a character skips to it.") {
    Value stream = input_stream(args[1]), type = args[0];
    int32_t character;
    while ((character = stream_peek(stream)) == UNDECODABLE || is_skipped(character, type))
        next_character(stream);
    if (character == END_OF_STREAM) return at_end(stream, args[2], args[3]);
    return from_character((uint32_t)character);
}

static Value read_gray_line(Value stream, const Value *args) {
    Value result = ASK_GRAY(stream, "READ-LINE"), line = car(result), is_unfinished = cdr(result);
    if (is_unfinished != NIL && (!is_string(line) || string_text(line).length == 0))
        return RETURN_VALUES(at_end(stream, args[1], args[2]), T);
    return RETURN_VALUES(line, is_unfinished);
}

BUILTIN(read_line, "read-line", "&optional stream eof-error-p eof-value recursive-p",
        "Reads a line from STREAM. A second value is true if it had no newline.") {
    Value stream = input_stream(args[0]);
    if (is_gray(stream)) return read_gray_line(stream, args);
    uint32_t room[128];
    TextBuffer line = {room, 0, COUNT_OF(room)};
    int32_t character;
    while ((character = next_character(stream)) != '\n' && character != END_OF_STREAM)
        buffer_add(&line, (uint32_t)character);
    if (character == END_OF_STREAM && line.length == 0)
        return RETURN_VALUES(at_end(stream, args[1], args[2]), T);
    return RETURN_VALUES(string_from_text(buffer_text(&line)), from_bool(character != '\n'));
}

BUILTIN(read_byte, "read-byte", "stream &optional eof-error-p eof-value",
        "Reads a byte from the file STREAM.") {
    Value stream = input_stream(from_object(check_stream(args[0])));
    Value integer = stream_read_byte(stream);
    return integer == NIL ? at_end(from_object(check_stream(args[0])), args[1], args[2]) : integer;
}

BUILTIN(listen, "listen", "&optional stream", "True if a character can be read at once.") {
    Value stream = input_stream(args[0]);
    if (is_gray(stream)) return ASK_GRAY(stream, "LISTEN");
    return from_bool(is_ready(stream) && stream_peek(stream) != END_OF_STREAM);
}

BUILTIN(clear_input, "clear-input", "&optional stream",
        "Drops what has been typed ahead, if STREAM is a terminal.") {
    Stream *origin = stream_origin(input_stream(args[0]));
    if (origin == NULL) return NIL;
    if (origin->kind == STREAM_GRAY)
        ASK_GRAY(from_object(origin), "CLEAR-INPUT");
    else
        file_clear_input(origin);
    return NIL;
}

// Forms

// Takes the white space that ends a form, so that a READ-LINE after it starts on the next line.
static Value finish_reading(Value stream, Value form, const Value *eof_arguments, bool preserve) {
    if (form == MISSING) return at_end(stream, eof_arguments[0], eof_arguments[1]);
    if (!preserve && is_readtable_whitespace(stream_peek(stream))) stream_read(stream);
    return form;
}

BUILTIN(read, "read", "&optional stream eof-error-p eof-value recursive-p",
        "Reads the text of one Lisp object from STREAM, and returns the object.") {
    Value stream = input_stream(args[0]);
    return finish_reading(stream, read_form(stream, NIL), args + 1, is_true(args[3]));
}

BUILTIN(read_preserving_whitespace, "read-preserving-whitespace",
        "&optional stream eof-error-p eof-value recursive-p",
        "Like READ, but leaves the white space after the object unread.") {
    Value stream = input_stream(args[0]);
    return finish_reading(stream, read_form(stream, NIL), args + 1, true);
}

BUILTIN(read_delimited_list, "read-delimited-list", "character &optional stream recursive-p",
        "Reads objects from STREAM up to CHARACTER, and returns a list of them.") {
    return read_forms_until(input_stream(args[1]), (uint32_t)check_code(args[0]));
}

BUILTIN(read_from_string, "read-from-string",
        "string &optional eof-error-p eof-value &key start end preserve-whitespace",
        "Returns the first object written in STRING, and the index of what follows it.") {
    Value stream = open_string(args[0], args[3], args[4]);
    Value form = finish_reading(stream, read_form(stream, NIL), args + 1, is_true(args[5]));
    return RETURN_VALUES(form, from_size(as_stream(stream)->place.offset));
}

static Value item_values(Value item) {
    return return_values(item != MISSING, &item);
}

BUILTIN(read_standard_macro, "read-standard-macro", "stream character model",
        "Reads what follows CHARACTER, as if that were MODEL in the standard syntax.") {
    uint32_t first = check_character(args[1]);
    return item_values(read_standard_macro(args[0], first, check_character(args[2])));
}

BUILTIN(read_standard_sharp, "read-standard-sharp", "stream letter number",
        "Reads what follows #, NUMBER or NIL, and LETTER in the standard syntax.") {
    if (args[2] != NIL) check_index(args[2]);
    return item_values(read_standard_sharp(args[0], check_character(args[1]), args[2]));
}

// Sources and positions

BUILTIN(read_with_positions, "read-with-positions", "stream eof-value &optional table",
        "Returns the next form or EOF-VALUE, a table of its parts' positions, and its own.\n"
        "The positions go into TABLE, if that is given.") {
    Value positions = has_type(args[2], TYPE_HASH_TABLE) ? args[2] : make_table(TEST_EQ), start;
    Value form = read_located_form(args[0], positions, &start);
    return RETURN_VALUES(or_default(form, args[1]), positions, start);
}

BUILTIN(scan_item, "scan-item", "stream spans",
        "Passes over a form or a comment, pushing the spans of its parts on the cdr of SPANS.") {
    check_cons(args[1]);
    scan_item(args[0], args[1]);
    return NIL;
}

BUILTIN(register_source, "register-source", "name &optional text",
        "Returns a new source number for the file NAME, or for the string TEXT under that name.") {
    string_text(args[0]);
    if (is_true(args[1])) string_text(args[1]);
    return from_size(register_source(args[0], or_default(args[1], NIL)));
}

BUILTIN(keep_source_text, "keep-source-text", "stream name",
        "Makes STREAM a source called NAME that keeps what is read, as a pipe cannot be reread.") {
    Value stream = input_stream(args[0]);
    string_text(args[1]);
    as_stream(stream)->keeps_text = true;
    as_stream(stream)->source = register_source(args[1], stream);
    return args[0];
}

BUILTIN(next_position, "next-position", "stream",
        "Returns the position of the next character of STREAM, or NIL if it is no source.") {
    Stream *stream = as_stream(input_stream(args[0]));
    return stream_position(stream, stream->place);
}

BUILTIN(position_source_name, "position-source-name", "position",
        "Returns the name of the source that POSITION is in, or NIL.") {
    return position_source_name(args[0]);
}

BUILTIN(position_line, "position-line", "position", "Returns the line of POSITION, from 1.") {
    return from_size(position_line(args[0]));
}

BUILTIN(position_column, "position-column", "position", "Returns the column of POSITION, from 1.") {
    return from_size(position_column(args[0]));
}

BUILTIN(position_source_text, "position-source-text", "position",
        "Returns the whole text of the source that POSITION is in, or NIL.") {
    return position_source_text(args[0]);
}

BUILTIN(open_source, "open-source", "name text",
        "Returns a stream that reads TEXT, and gives NAME as the file in its positions.") {
    Value stream = make_string_input(string_text(args[1]));
    as_stream(stream)->source = register_source(args[0], args[1]);
    return stream;
}

BUILTIN(position_at_line, "position-at-line", "position line &optional column",
        "Returns the position of LINE and COLUMN, by default 1, in the same source as POSITION.") {
    size_t source = check_index(args[0]) >> (LINE_BITS + COLUMN_BITS);
    return make_position(source, check_index(args[1]), is_true(args[2]) ? check_index(args[2]) : 1);
}
