// Making, testing and closing streams.
#include "builtins/text/streams.h"

#include "builtins/builtin.h"
#include "builtins/sequences/walk.h"
#include "io/file_stream.h"

#include <unistd.h>

Text bounded_text(Value string, Value start, Value end) {
    Text text = string_text(string);
    Range range = check_range(start, end, text.length);
    return (Text){text.characters + range.start, range.end - range.start};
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
    return open_string(args[0], args[1], args[2]);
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

BUILTIN(make_two_way_stream, "make-two-way-stream", "input output",
        "Returns a stream that reads from INPUT and writes to OUTPUT.") {
    input_stream(from_object(check_stream(args[0])));
    output_stream(from_object(check_stream(args[1])));
    return make_composite_stream(STREAM_TWO_WAY, cons(args[0], args[1]));
}

BUILTIN(make_synonym_stream, "make-synonym-stream", "symbol",
        "Returns a stream that stands for whatever stream is the value of SYMBOL.") {
    check_symbol(args[0]);
    return make_composite_stream(STREAM_SYNONYM, args[0]);
}

// Asking about streams

static Stream *behind_synonyms(Value value) {
    for (; check_stream(value)->kind == STREAM_SYNONYM; poll_interrupt())
        value = symbol_value(as_stream(value)->parts);
    return as_stream(value);
}

BUILTIN(streamp, "streamp", "object", "True if OBJECT is a stream.") {
    return from_bool(is_stream(args[0]));
}

BUILTIN(input_stream_p, "input-stream-p", "stream", "True if STREAM can be read.") {
    return from_bool(behind_synonyms(args[0])->is_input && as_stream(args[0])->is_open);
}

BUILTIN(output_stream_p, "output-stream-p", "stream", "True if STREAM can be written.") {
    return from_bool(behind_synonyms(args[0])->is_output && as_stream(args[0])->is_open);
}

BUILTIN(open_stream_p, "open-stream-p", "stream", "True if STREAM has not been closed.") {
    return from_bool(check_stream(args[0])->is_open);
}

BUILTIN(interactive_stream_p, "interactive-stream-p", "stream", "True if STREAM is a terminal.") {
    Stream *stream = behind_synonyms(args[0]);
    return from_bool((stream->is_input ? as_stream(input_stream(args[0])) : stream)->is_terminal);
}

BUILTIN(stream_element_type, "stream-element-type", "stream",
        "Returns the type of the things that STREAM carries.") {
    if (behind_synonyms(args[0])->is_binary) return LIST(SYMBOL("UNSIGNED-BYTE"), from_fixnum(8));
    return SYMBOL("CHARACTER");
}

BUILTIN(stream_file_name, "stream-file-name", "stream",
        "Returns the name under which the file STREAM was opened, or NIL.") {
    return check_stream(args[0])->name;
}

// Positions

static Value position_in_file(Stream *stream, Value position) {
    if (position == MISSING) {
        int64_t offset = file_position(stream);
        return offset < 0 ? NIL : from_fixnum(offset);
    }
    if (position == KEYWORD("END"))
        return from_bool(file_set_position(stream, file_length(stream)));
    return from_bool(file_set_position(stream, (int64_t)check_index(position)));
}

static Value position_in_string(Stream *stream, Value position) {
    size_t length = stream->text.length;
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
    if (stream->kind == STREAM_FILE) return position_in_file(stream, position);
    return stream->kind == STREAM_STRING ? position_in_string(stream, position) : NIL;
}

BUILTIN(file_length, "file-length", "stream", "Returns the length in bytes of STREAM's file.") {
    Stream *stream = behind_synonyms(args[0]);
    if (stream->kind != STREAM_FILE || !stream->is_open)
        raise_type_error(args[0], "file-stream", "an open file");
    int64_t length = file_length(stream);
    return length < 0 ? NIL : from_fixnum(length);
}

BUILTIN(close, "close", "stream &key abort",
        "Closes STREAM. With ABORT, a file that it was to supersede is left as it was.") {
    check_stream(args[0]);
    (is_true(args[1]) ? stream_abort : stream_close)(args[0]);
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
