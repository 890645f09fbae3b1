// Making, testing and closing streams.
#include "builtins/text/streams.h"

#include "builtins/builtin.h"
#include "builtins/sequences/walk.h"
#include "io/file_stream.h"
#include "io/gray_stream.h"

#include <unistd.h>

Text bounded_text(Value string, Value start, Value end) {
    Text text = string_text(string);
    Range range = check_range(start, end, text.length);
    return text_slice(text, range.start, range.end);
}

Value open_string(Value string, Value start, Value end) {
    Text text = bounded_text(string, start, end);
    Value simple = has_type(string, TYPE_STRING) ? string : string_from_text(string_text(string));
    Stream *stream = make_stream(STREAM_STRING, true, false);
    stream->parts = simple; // keeps the characters alive
    stream->place.offset = (size_t)(text.characters - string_text(string).characters);
    size_t length = stream->place.offset + text.length;
    stream->text = (TextBuffer){as_string(simple)->characters, length, length};
    return from_object(stream);
}

// Making streams

BUILTIN(make_string_input_stream, "make-string-input-stream", "string &optional start end",
        "Returns a stream that reads the characters of STRING from START up to END.") {
    Stream *stream = as_stream(open_string(args[0], args[1], args[2]));
    size_t start = stream->place.offset, length = stream->text.length - start;
    stream->text = (TextBuffer){stream->text.characters + start, length, length};
    stream->place.offset = 0;
    return from_object(stream);
}

BUILTIN(make_filling_stream, "make-filling-stream", "string",
        "Returns a stream that adds its output to STRING, which has a fill pointer.") {
    Stream *stream = as_stream(make_string_output());
    Text text = string_text(args[0]);
    while (stream->column < text.length &&
           text.characters[text.length - stream->column - 1] != '\n')
        stream->column++;
    stream->parts = args[0];
    return from_object(stream);
}

BUILTIN(make_string_output_stream, "make-string-output-stream", "&key element-type",
        "Returns a stream that gathers its output for GET-OUTPUT-STREAM-STRING.") {
    return make_string_output();
}

BUILTIN(get_output_stream_string, "get-output-stream-string", "stream",
        "Returns what has been written to a string STREAM since the last such call.") {
    if (check_stream(args[0])->kind != STREAM_STRING || !as_stream(args[0])->is_output)
        raise_type_error(args[0], "string-stream", "a string output stream");
    return take_output_string(args[0]);
}

BUILTIN(make_broadcast_stream, "make-broadcast-stream", "&rest streams",
        "Returns a stream that writes to all of STREAMS; with none, it discards its output.") {
    for (size_t i = 0; i < count; i++) output_stream(from_object(check_stream(args[i])));
    return make_composite_stream(STREAM_BROADCAST, list_from_array(count, args));
}

BUILTIN(make_metered_stream, "make-metered-stream", "allowance &optional stream",
        "Returns a stream that passes its output on to any STREAM, and signals a\n"
        "STORAGE-CONDITION once it has had more than ALLOWANCE characters.") {
    Value targets = is_true(args[1]) ? LIST(output_stream(args[1])) : NIL;
    Value stream = make_composite_stream(STREAM_BROADCAST, targets);
    as_stream(stream)->allowance = check_index(args[0]);
    return stream;
}

static Value make_pair(StreamKind kind, Value input, Value output) {
    input_stream(from_object(check_stream(input)));
    output_stream(from_object(check_stream(output)));
    return make_composite_stream(kind, LIST(input, output));
}

BUILTIN(make_two_way_stream, "make-two-way-stream", "input output",
        "Returns a stream that reads from INPUT and writes to OUTPUT.") {
    return make_pair(STREAM_TWO_WAY, args[0], args[1]);
}

BUILTIN(make_echo_stream, "make-echo-stream", "input output",
        "Returns a stream that reads from INPUT, and writes to OUTPUT, what it reads included.") {
    return make_pair(STREAM_ECHO, args[0], args[1]);
}

BUILTIN(make_concatenated_stream, "make-concatenated-stream", "&rest streams",
        "Returns a stream that reads each of STREAMS to its end in turn.") {
    for (size_t i = 0; i < count; i++) input_stream(from_object(check_stream(args[i])));
    return make_composite_stream(STREAM_CONCATENATED, list_from_array(count, args));
}

BUILTIN(make_synonym_stream, "make-synonym-stream", "symbol",
        "Returns a stream that stands for whatever stream is the value of SYMBOL.") {
    check_symbol(args[0]);
    return make_composite_stream(STREAM_SYNONYM, args[0]);
}

// Gray streams

BUILTIN(make_stand_in_stream, "make-stand-in-stream", "instance",
        "Returns a stream that passes every operation on to INSTANCE, a Gray stream.") {
    if (!is_instance(args[0])) raise_type_error(args[0], "standard-object", "an instance");
    return make_composite_stream(STREAM_GRAY, args[0]);
}

BUILTIN(gray_stream_p, "gray-stream-p", "object", "True if OBJECT is a Gray stream.") {
    return from_bool(gray_stand_in(args[0]) != NIL);
}

BUILTIN(pass_gray_sequence, "pass-gray-sequence", "operation stream sequence start end",
        "Has the Gray STREAM do the OPERATION :READ-SEQUENCE or :WRITE-SEQUENCE.") {
    return call_hook(HOOK_GRAY_OPERATION, count, args);
}

// Asking about streams

// The stream whose file, if it has one, speaks for VALUE: of a broadcast stream's targets the last,
// and of any other stream's parts the first.
static Stream *representative(Value value) {
    Stream *stream = behind_synonyms(value);
    if (!is_cons(stream->parts)) return stream;
    Value rest = stream->parts;
    while (stream->kind == STREAM_BROADCAST && cdr(rest) != NIL) rest = cdr(rest);
    check_c_stack();
    return representative(car(rest));
}

BUILTIN(streamp, "streamp", "object", "True if OBJECT is a stream.") {
    return from_bool(is_stream(args[0]) || gray_stand_in(args[0]) != NIL);
}

BUILTIN(input_stream_p, "input-stream-p", "stream", "True if STREAM can be read.") {
    Stream *stream = behind_synonyms(args[0]);
    if (stream->kind == STREAM_GRAY) return ASK_GRAY(from_object(stream), "INPUT-P");
    return from_bool(stream->is_input && as_stream(args[0])->is_open);
}

BUILTIN(output_stream_p, "output-stream-p", "stream", "True if STREAM can be written.") {
    Stream *stream = behind_synonyms(args[0]);
    if (stream->kind == STREAM_GRAY) return ASK_GRAY(from_object(stream), "OUTPUT-P");
    return from_bool(stream->is_output && as_stream(args[0])->is_open);
}

BUILTIN(open_stream_p, "open-stream-p", "stream", "True if STREAM has not been closed.") {
    Stream *stream = check_stream(args[0]);
    if (stream->kind == STREAM_GRAY) return ASK_GRAY(from_object(stream), "OPEN-P");
    return from_bool(stream->is_open);
}

BUILTIN(interactive_stream_p, "interactive-stream-p", "stream", "True if STREAM is a terminal.") {
    Stream *stream = representative(args[0]);
    if (stream->kind == STREAM_GRAY) return ASK_GRAY(from_object(stream), "INTERACTIVE-P");
    return from_bool(stream->is_terminal);
}

BUILTIN(stream_element_type, "stream-element-type", "stream",
        "Returns the type of the things that STREAM carries.") {
    Stream *stream = representative(args[0]);
    if (stream->kind == STREAM_GRAY) return ASK_GRAY(from_object(stream), "ELEMENT-TYPE");
    if (stream->kind == STREAM_BROADCAST) return T;
    if (stream->element_size == 0) return SYMBOL("CHARACTER");
    return LIST(stream->is_signed ? SYMBOL("SIGNED-BYTE") : SYMBOL("UNSIGNED-BYTE"),
                from_size((size_t)8 * stream->element_size));
}

BUILTIN(stream_external_format, "stream-external-format", "stream",
        "Returns :UTF-8, :LATIN-1 or :ASCII for the file STREAM, and otherwise :DEFAULT.") {
    const Value names[] = {KEYWORD("UTF-8"), KEYWORD("LATIN-1"), KEYWORD("ASCII")};
    const Stream *stream = representative(args[0]);
    return stream->kind == STREAM_FILE ? names[stream->encoding] : KEYWORD("DEFAULT");
}

BUILTIN(stream_parts, "stream-parts", "stream",
        "Returns a fresh list of the streams that STREAM is made of, or a synonym's symbol.") {
    const Stream *stream = check_stream(args[0]);
    if (stream->kind == STREAM_SYNONYM) return stream->parts;
    return is_cons(stream->parts) ? list_copy(stream->parts) : NIL;
}

BUILTIN(stream_file_name, "stream-file-name", "stream",
        "Returns the name under which the file STREAM was opened, or NIL.") {
    return behind_synonyms(args[0])->name;
}

// Positions

// Positions and lengths count elements.
static Value in_elements(const Stream *stream, int64_t bytes) {
    return bytes < 0 ? NIL : from_fixnum(bytes / file_element_size(stream));
}

static Value position_in_file(Stream *stream, Value position) {
    if (position == MISSING) return in_elements(stream, file_position(stream));
    int64_t offset = file_length(stream);
    if (position != KEYWORD("END") &&
        __builtin_mul_overflow(check_index(position), file_element_size(stream), &offset))
        return NIL;
    return from_bool(file_set_position(stream, offset));
}

static Value position_in_string(Stream *stream, Value position) {
    bool is_filling = stream->is_output && stream->parts != NIL;
    size_t length = is_filling ? string_text(stream->parts).length : stream->text.length;
    if (position == MISSING) return from_size(stream->is_input ? stream->place.offset : length);
    size_t offset = position == KEYWORD("END") ? length : check_index(position);
    if (!stream->is_input || offset > length) return NIL;
    stream->place.offset = offset;
    stream->unread = END_OF_STREAM;
    return T;
}

BUILTIN(file_position, "file-position", "stream &optional position",
        "Returns the place of STREAM in its file, or moves it to POSITION, :START or :END.") {
    Stream *stream = behind_synonyms(args[0]);
    Value position = args[1] == KEYWORD("START") ? from_fixnum(0) : args[1];
    if (position == NIL) position = MISSING;
    if (!stream->is_open) return NIL;
    if (stream->kind == STREAM_GRAY)
        return position == MISSING ? ASK_GRAY(from_object(stream), "POSITION")
                                   : TELL_GRAY(from_object(stream), "SET-POSITION", args[1]);
    if (stream->kind == STREAM_BROADCAST) {
        Value result = position == MISSING ? from_fixnum(0) : NIL;
        FOR_EACH_CELL(cell, stream->parts)
            result = lisp_file_position((Value[]){car(cell), position}, count);
        return result;
    }
    if (stream->kind == STREAM_FILE) return position_in_file(stream, position);
    return stream->kind == STREAM_STRING ? position_in_string(stream, position) : NIL;
}

BUILTIN(file_length, "file-length", "stream",
        "Returns the length of STREAM's file: in bytes for text, and otherwise in integers.") {
    Stream *stream = behind_synonyms(args[0]);
    if (stream->kind == STREAM_BROADCAST) stream = representative(args[0]);
    if (stream->kind == STREAM_BROADCAST) return from_fixnum(0);
    if (stream->kind != STREAM_FILE || !stream->is_open)
        raise_type_error(args[0], "file-stream", "an open file");
    return in_elements(stream, file_length(stream));
}

BUILTIN(close, "close", "stream &key abort",
        "Closes STREAM. With ABORT, a file that it was to supersede is left as it was.") {
    (is_true(args[1]) ? stream_abort : stream_close)(from_object(check_stream(args[0])));
    return T;
}

// The standard streams

BUILTIN(terminal_p, "terminal-p", "descriptor", "True if the file DESCRIPTOR is a terminal.") {
    return from_bool(isatty((int)check_index(args[0])));
}

BUILTIN(terminal_stream_p, "terminal-stream-p", "stream", "True if STREAM writes to a terminal.") {
    return from_bool(as_stream(output_stream(args[0]))->is_terminal);
}

BUILTIN(set_transcript, "set-transcript", "stream",
        "Copies all that passes through the standard streams to STREAM, or to none if NIL.") {
    set_transcript(args[0]);
    return NIL;
}

BUILTIN(output_lost_p, "output-lost-p", "stream", "True if writing to STREAM has ever failed.") {
    return from_bool(as_stream(output_stream(args[0]))->write_errno != 0);
}

BUILTIN(finish_streams, "finish-streams", "has-failed",
        "Writes out all pending output, and closes all files. If the run HAS-FAILED, those being\n"
        "replaced are brought back. Returns NIL, or the reason why some output was lost.") {
    int error = streams_finish(args[0] != NIL);
    return error == 0 ? NIL : string_from_utf8(strerror(error));
}
