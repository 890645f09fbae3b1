// The ways of reading that the commands need beyond the standard ones.
#include "builtins/builtin.h"
#include "io/stream.h"
#include "object/position.h"

// Stands for a byte that is not UTF-8. Unlike U+FFFD, it is no character of any text.
enum { BAD_BYTE = 0xFFFE };

BUILTIN(read_loose_line, "read-loose-line", "stream",
        "Returns the next line of STREAM, or NIL. A byte that is not UTF-8 becomes U+FFFE, since\n"
        "it may well be in a comment or a title.") {
    Value stream = input_stream(args[0]);
    uint32_t room[128];
    TextBuffer line = {room, 0, COUNT_OF(room)};
    int32_t character;
    while ((character = stream_read(stream)) != '\n' && character != END_OF_STREAM) {
        poll_interrupt();
        buffer_add(&line, character == UNDECODABLE ? BAD_BYTE : (uint32_t)character);
    }
    if (character == END_OF_STREAM && line.length == 0) return NIL;
    return string_from_text(buffer_text(&line));
}

BUILTIN(
    make_source_stream, "make-source-stream", "string source line column",
    "Returns a stream that reads STRING as the text at LINE and COLUMN of a registered SOURCE.") {
    Stream *stream = as_stream(make_string_input(string_text(args[0])));
    for (size_t i = 0; i < stream->text.length; i++)
        if (stream->text.characters[i] == BAD_BYTE)
            stream->text.characters[i] = (uint32_t)UNDECODABLE;
    stream->source = check_index(args[1]);
    stream->place.line = check_index(args[2]);
    stream->place.column = check_index(args[3]);
    return from_object(stream);
}

BUILTIN(make_position, "make-position", "source line column",
        "Returns the position of LINE and COLUMN in a registered SOURCE.") {
    return make_position(check_index(args[0]), check_index(args[1]), check_index(args[2]));
}
