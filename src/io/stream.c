// What streams of every kind share: finding the working stream, and counting lines and columns.
//
// stream_read and stream_write_text are the two doors through which characters pass. Each updates
// the stream's place or column, and then hands over to the code for its kind. A stream that is made
// of others calls them again on its parts, which it resolves afresh each time, since a synonym may
// have been given another stream, or a part closed. That recursion ends, because only a synonym can
// lead back to itself, and behind_synonyms refuses one that does.
#include "io/stream.h"

#include "io/file_stream.h"
#include "io/gray_stream.h"
#include "io/pretty.h"
#include "object/hooks.h"
#include "object/list.h"
#include "object/symbol.h"

// Text buffers

void buffer_reserve(TextBuffer *buffer, size_t count) {
    if (count <= buffer->capacity - buffer->length) return;
    size_t capacity = buffer->capacity * 2 + count + 15;
    uint32_t *characters = allocate_raw(capacity * sizeof *characters);
    if (buffer->length > 0)
        memcpy(characters, buffer->characters, buffer->length * sizeof *characters);
    buffer->characters = characters;
    buffer->capacity = capacity;
}

void buffer_add_text(TextBuffer *buffer, Text text) {
    buffer_reserve(buffer, text.length);
    for (size_t i = 0; i < text.length; i++)
        buffer->characters[buffer->length + i] = text.characters[i];
    buffer->length += text.length;
}

// Making and closing

Stream *make_stream(StreamKind kind, bool is_input, bool is_output) {
    Stream *stream = allocate_object(TYPE_STREAM, sizeof(Stream));
    stream->kind = kind;
    stream->is_input = is_input;
    stream->is_output = is_output;
    stream->is_open = true;
    stream->name = stream->parts = NIL;
    stream->place = stream->previous_place = (Place){1, 1, 0};
    stream->unread = END_OF_STREAM;
    return stream;
}

Value make_string_input(Text text) {
    Stream *stream = make_stream(STREAM_STRING, true, false);
    buffer_add_text(&stream->text, text);
    return from_object(stream);
}

Value make_string_output(void) {
    return from_object(make_stream(STREAM_STRING, false, true));
}

Value make_composite_stream(StreamKind kind, Value parts) {
    Stream *stream = make_stream(kind, kind != STREAM_BROADCAST, kind != STREAM_CONCATENATED);
    stream->parts = parts;
    return from_object(stream);
}

Value take_output_string(Value stream) {
    Stream *self = as_stream(stream);
    Value string = string_from_text(buffer_text(&self->text));
    self->text.length = self->column = 0;
    return string;
}

static void close_stream(Stream *stream, bool abort) {
    if (stream->kind == STREAM_GRAY)
        TELL_GRAY(from_object(stream), "CLOSE", from_bool(abort));
    else if (stream->kind == STREAM_FILE && stream->is_open)
        file_close(stream, abort);
    else
        stream->is_open = false;
}

void stream_close(Value stream) {
    close_stream(as_stream(stream), false);
}

void stream_abort(Value stream) {
    close_stream(as_stream(stream), true);
}

// Designators

Stream *check_stream(Value value) {
    if (LIKELY(is_stream(value))) return as_stream(value);
    Value stand_in = gray_stand_in(value);
    if (!is_stream(stand_in)) raise_type_error(value, "stream", "a stream");
    return as_stream(stand_in);
}

// Only by way of a synonym can a stream be a part of itself. DEPTH counts those passed so far.
static void refuse_circle(Value value, size_t depth) {
    enum { MOST_SYNONYMS = 1000 };
    if (!is_stream(value)) return;
    const Stream *stream = as_stream(value);
    check_c_stack();
    poll_interrupt();
    if (stream->kind == STREAM_SYNONYM && depth == MOST_SYNONYMS)
        raise_condition(SYMBOL("STREAM-ERROR"), LIST(KEYWORD("STREAM"), value),
                        "the synonym stream for ~s leads back to itself", stream->parts);
    if (stream->kind == STREAM_SYNONYM)
        refuse_circle(as_symbol(stream->parts)->value, depth + 1);
    else if (is_cons(stream->parts))
        FOR_EACH_CELL(cell, stream->parts) refuse_circle(car(cell), depth);
}

Stream *behind_synonyms(Value value) {
    if (check_stream(value)->kind == STREAM_SYNONYM) refuse_circle(value, 0);
    while (check_stream(value)->kind == STREAM_SYNONYM)
        value = symbol_value(as_stream(value)->parts);
    return check_stream(value);
}

static Value working_stream(Value value, bool for_input) {
    Stream *stream = check_stream(value);
    if (!stream->is_open)
        raise_condition(SYMBOL("STREAM-ERROR"), LIST(KEYWORD("STREAM"), value), "~s is closed",
                        value);
    check_c_stack();
    poll_interrupt();
    if (stream->kind == STREAM_SYNONYM)
        return working_stream(from_object(behind_synonyms(value)), for_input);
    if (stream->kind == STREAM_TWO_WAY || (stream->kind == STREAM_ECHO && !for_input))
        return working_stream(for_input ? car(stream->parts) : second(stream->parts), for_input);
    if (for_input && !stream->is_input)
        raise_type_error(value, "(satisfies input-stream-p)", "an input stream");
    if (!for_input && !stream->is_output)
        raise_type_error(value, "(satisfies output-stream-p)", "an output stream");
    return from_object(stream);
}

Value input_stream(Value designator) {
    if (designator == T) designator = symbol_value(SYMBOL("*TERMINAL-IO*"));
    return working_stream(
        is_true(designator) ? designator : symbol_value(SYMBOL("*STANDARD-INPUT*")), true);
}

Value output_stream(Value designator) {
    if (designator == T) designator = symbol_value(SYMBOL("*TERMINAL-IO*"));
    return working_stream(
        is_true(designator) ? designator : symbol_value(SYMBOL("*STANDARD-OUTPUT*")), false);
}

// Input

// An echo stream and a concatenated one hold no input of their own, so that the streams within can
// be read directly at any time. What is put back goes to the first of their parts.
static bool reads_from_parts(const Stream *stream) {
    return stream->kind == STREAM_ECHO || stream->kind == STREAM_CONCATENATED;
}

Stream *stream_origin(Value stream) {
    Stream *self = as_stream(stream);
    if (!reads_from_parts(self)) return self;
    return self->parts == NIL ? NULL : stream_origin(input_stream(car(self->parts)));
}

static int32_t read_and_echo(Stream *stream) {
    int32_t character = stream_read(input_stream(car(stream->parts)));
    if (character >= 0 && !stream->was_echoed)
        stream_write_character(output_stream(second(stream->parts)), (uint32_t)character);
    stream->was_echoed = false;
    return character;
}

static int32_t read_concatenated(Stream *stream) {
    for (; stream->parts != NIL; stream->parts = cdr(stream->parts)) {
        int32_t character = stream_read(input_stream(car(stream->parts)));
        if (character != END_OF_STREAM) return character;
    }
    return END_OF_STREAM;
}

static int32_t next_character(Stream *stream) {
    if (stream->kind == STREAM_FILE) return file_read_character(stream);
    if (UNLIKELY(stream->kind != STREAM_STRING)) {
        if (stream->kind == STREAM_GRAY)
            return gray_character(ASK_GRAY(from_object(stream), "READ-CHAR"));
        return stream->kind == STREAM_ECHO ? read_and_echo(stream) : read_concatenated(stream);
    }
    if (stream->place.offset >= stream->text.length) return END_OF_STREAM;
    return (int32_t)stream->text.characters[stream->place.offset++];
}

int32_t stream_read(Value stream) {
    Stream *self = as_stream(stream);
    int32_t character = self->unread;
    self->previous_place = self->place;
    if (character != END_OF_STREAM) {
        self->unread = END_OF_STREAM;
        self->place = self->place_ahead;
        return character;
    }
    character = next_character(self);
    if (character == '\n') {
        self->place.line++;
        self->place.column = 1;
    } else if (character != END_OF_STREAM) {
        self->place.column++;
    }
    return character;
}

void stream_unread(Value stream, int32_t character) {
    Stream *self = as_stream(stream);
    if (UNLIKELY(is_gray(stream))) {
        if (character >= 0) TELL_GRAY(stream, "UNREAD-CHAR", from_character((uint32_t)character));
    } else if (LIKELY(!reads_from_parts(self))) {
        self->unread = character;
    } else if (self->parts != NIL && character != END_OF_STREAM) {
        stream_unread(input_stream(car(self->parts)), character);
        self->was_echoed = true;
    }
    self->place_ahead = self->place;
    self->place = self->previous_place;
}

int32_t stream_peek(Value stream) {
    Stream *self = as_stream(stream);
    if (self->kind == STREAM_ECHO) return stream_peek(input_stream(car(self->parts)));
    if (is_gray(stream)) return gray_character(ASK_GRAY(stream, "PEEK-CHAR"));
    int32_t character = stream_read(stream);
    stream_unread(stream, character);
    return character;
}

static Stream *check_file(Value stream) {
    if (as_stream(stream)->kind != STREAM_FILE) raise_type_error(stream, "file-stream", "a file");
    return as_stream(stream);
}

Value stream_read_byte(Value stream) {
    Stream *self = as_stream(stream);
    if (is_gray(stream)) {
        Value integer = ASK_GRAY(stream, "READ-BYTE");
        return integer == KEYWORD("EOF") ? NIL : integer;
    }
    if (!reads_from_parts(self)) return file_read_integer(check_file(stream));
    for (; self->parts != NIL; self->parts = cdr(self->parts)) {
        Value integer = stream_read_byte(input_stream(car(self->parts)));
        if (integer != NIL && self->kind == STREAM_ECHO)
            stream_write_byte(output_stream(stream), integer);
        if (integer != NIL || self->kind == STREAM_ECHO) return integer;
    }
    return NIL;
}

size_t stream_line(Value stream) {
    return as_stream(stream)->place.line;
}

// Output

static size_t column_after(size_t column, Text text) {
    for (size_t i = text.length; i > 0; i--)
        if (text.characters[i - 1] == '\n') return text.length - i;
    return column + text.length;
}

// A flood is no ERROR, so that a loop round IGNORE-ERRORS ends too.
static void broadcast(Stream *stream, Text text) {
    stream->written += text.length;
    if (stream->allowance != 0 && stream->written > stream->allowance)
        raise_condition(SYMBOL("STORAGE-CONDITION"), NIL, "printed too much: over ~d characters",
                        from_size(stream->allowance));
    FOR_EACH_CELL(cell, stream->parts) stream_write_text(output_stream(car(cell)), text);
}

static void gather(Stream *stream, Text text) {
    if (stream->parts == NIL)
        buffer_add_text(&stream->text, text);
    else
        CALL_HOOK(EXTEND_STRING, stream->parts, string_from_text(text));
}

void stream_write_text(Value stream, Text text) {
    Stream *self = as_stream(stream);
    self->column = column_after(self->column, text);
    switch (self->kind) {
    case STREAM_STRING: gather(self, text); break;
    case STREAM_FILE: file_write_text(self, text); break;
    case STREAM_PRETTY: pretty_write(stream, text); break;
    case STREAM_GRAY:
        TELL_GRAY(stream, "WRITE-STRING", string_from_text(text), from_size(0),
                  from_size(text.length));
        break;
    default: broadcast(self, text);
    }
}

void stream_write_character(Value stream, uint32_t character) {
    Stream *self = as_stream(stream);
    if (self->kind == STREAM_STRING && self->parts == NIL) {
        buffer_add(&self->text, character);
        self->column = character == '\n' ? 0 : self->column + 1;
    } else if (is_gray(stream)) {
        TELL_GRAY(stream, "WRITE-CHAR", from_character(character));
    } else {
        stream_write_text(stream, (Text){&character, 1});
    }
}

void stream_write_byte(Value stream, Value integer) {
    Stream *self = as_stream(stream);
    if (self->kind == STREAM_BROADCAST)
        FOR_EACH_CELL(cell, self->parts) stream_write_byte(output_stream(car(cell)), integer);
    else if (is_gray(stream))
        TELL_GRAY(stream, "WRITE-BYTE", integer);
    else
        file_write_integer(check_file(stream), integer);
}

void stream_write_utf8(Value stream, const char *bytes) {
    stream_write_text(stream, string_text(string_from_utf8(bytes)));
}

void stream_repeat(Value stream, uint32_t character, size_t count) {
    for (size_t i = 0; i < count; i++) {
        poll_interrupt();
        stream_write_character(stream, character);
    }
}

size_t stream_column(Value stream) {
    Stream *self = as_stream(stream);
    if (self->kind == STREAM_PRETTY) return pretty_column(stream);
    if (is_gray(stream)) return gray_column(stream);
    if (self->kind != STREAM_BROADCAST) return self->column;
    return self->parts == NIL ? 0 : stream_column(output_stream(car(self->parts)));
}

bool stream_fresh_line(Value stream) {
    if (is_gray(stream)) return ASK_GRAY(stream, "FRESH-LINE") != NIL;
    if (stream_column(stream) == 0) return false;
    stream_write_character(stream, '\n');
    return true;
}

static void send_output(Value designator, bool waits) {
    Value stream = output_stream(designator);
    Stream *self = as_stream(stream);
    if (self->kind == STREAM_FILE) file_flush(self);
    if (is_gray(stream) && waits) ASK_GRAY(stream, "FINISH-OUTPUT");
    if (is_gray(stream) && !waits) ASK_GRAY(stream, "FORCE-OUTPUT");
    if (self->kind == STREAM_BROADCAST)
        FOR_EACH_CELL(cell, self->parts) send_output(car(cell), waits);
}

void stream_flush(Value stream) {
    send_output(stream, true);
}

void stream_force(Value stream) {
    send_output(stream, false);
}
