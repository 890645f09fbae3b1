// Streams: files and the standard streams, strings, streams made of others, and a program's own.
//
// Every kind is one structure, Stream, and an operation chooses its course by `kind`. It takes two
// steps. First input_stream or output_stream goes from what a program passed, which may be T, NIL,
// a synonym or a two-way stream, to the *working stream* that has the characters, and makes every
// check. Then the functions under "Input" and "Output" below do the work, and check nothing. So the
// reader and the printer pay for the first step once, and not for each character.
//
// A character is a code point everywhere above the file's buffer. These invariants hold:
//
// - `place` is where the next character to be read is, even after one has been put back. The reader
//   takes the position of every form from it, and errors point there.
// - At most one character is put back at a time, into the stream that it really came from. A stream
//   made of others holds no characters, so its parts can be used directly at any moment.
// - `column` is that of the next character to be written, which FRESH-LINE and ~T depend on.
// - A stream's memory is the collector's, but a file is not closed by being collected.
//
// stream.c has what all kinds share. The rest is in file_stream.c, pretty.c and gray_stream.h.
#ifndef TILELISP_IO_STREAM_H
#define TILELISP_IO_STREAM_H

#include "object/text.h"

typedef enum {
    STREAM_FILE,
    STREAM_STRING,       // `parts` is NIL, or the string that it reads or adds to
    STREAM_BROADCAST,    // `parts` lists its targets
    STREAM_TWO_WAY,      // `parts` is (input output)
    STREAM_ECHO,         // so it is here
    STREAM_CONCATENATED, // `parts` lists the streams that have yet to end
    STREAM_SYNONYM,      // `parts` is a symbol
    STREAM_PRETTY,       // see pretty.h
    STREAM_GRAY          // `parts` is the instance that it stands in for: see gray_stream.h
} StreamKind;

// ASCII is read as UTF-8, of which it is a part.
typedef enum { ENCODING_UTF_8, ENCODING_LATIN_1, ENCODING_ASCII } Encoding;

// What reading may give in place of a character.
enum { END_OF_STREAM = -1, UNDECODABLE = -2 };

// Text that grows. Start from all zeros.
typedef struct {
    uint32_t *characters;
    size_t length, capacity;
} TextBuffer;

// The bytes from `start` up to `end` have yet to be decoded, or to be written out.
typedef struct {
    uint8_t *bytes;
    size_t start, end;
} ByteBuffer;

// Where the next character of input is. Lines and columns count from 1.
typedef struct {
    size_t line, column;
    size_t offset; // in bytes for a file, in characters for a string
} Place;

typedef struct {
    Header header;
    StreamKind kind;
    bool is_input, is_output, is_open;
    Value name; // of a file, as a string; else NIL
    Value parts;

    Place place, previous_place;
    Place place_ahead; // the place after `unread`
    int32_t unread;    // a character that was put back, or END_OF_STREAM
    bool was_echoed;   // the next character of an echo stream was, and has been put back
    size_t source;     // see source.h; 0 if it has none

    size_t column;             // of output, from 0
    size_t written, allowance; // characters, in a broadcast stream; an allowance of 0 is no limit
    TextBuffer text;
    struct Pretty *pretty;

    int descriptor;
    int write_errno; // of the last write that failed, or 0
    ByteBuffer incoming, outgoing;
    struct Undo *undo; // see undo.h
    Encoding encoding;
    uint8_t element_size; // in bytes, of the integers in a binary file; 0 in a file of text
    bool is_signed;
    bool is_terminal;
    bool after_return; // the last byte read was a CR
    bool keeps_text;   // gathers in `text` all that is read
    bool is_lenient;   // takes even UTF-16, as so many bad bytes
} Stream;

static inline bool is_stream(Value value) {
    return has_type(value, TYPE_STREAM);
}

static inline Stream *as_stream(Value value) {
    return as_object(value);
}

// Text buffers

// Makes room for COUNT more characters.
void buffer_reserve(TextBuffer *buffer, size_t count);
void buffer_add_text(TextBuffer *buffer, Text text);

static inline void buffer_add(TextBuffer *buffer, uint32_t character) {
    if (UNLIKELY(buffer->length == buffer->capacity)) buffer_reserve(buffer, 1);
    buffer->characters[buffer->length++] = character;
}

static inline Text buffer_text(const TextBuffer *buffer) {
    return (Text){buffer->characters, buffer->length};
}

// The standard streams and other files (file_stream.c)

// Binds *standard-input*, *standard-output* and the other standard streams. Runs at each start.
void streams_initialize(void);

// Unbinds them, since an open stream cannot be part of the image.
void streams_forget(void);

// Closes the files left open and flushes standard output, without signalling. If the run
// HAS_FAILED, files that were being replaced are brought back. Call it before exiting: it returns
// 0, or the errno of output lost now, or on standard output at any time.
int streams_finish(bool has_failed);

// Does as much of streams_finish(true) as a signal's handler may, and waits for no reader.
void streams_rescue(void);

// For a new child process: leaves pending output, and the fate of the open files, to its parent.
void streams_disown(void);

// Makes standard input take its lines from READ_LINE, or from its descriptor again if that is
// NULL. READ_LINE returns a line without its newline, from malloc, or NULL at the end of input.
// PROMPT is the unfinished last line of standard output, which is already on the screen.
void set_line_source(char *(*read_line)(const char *prompt));

// Copies all that passes through standard input, output and error to STREAM; NIL stops it.
void set_transcript(Value stream);

// Opens PATH with the FLAGS of open(2), or signals a file-error. With O_TRUNC, an existing file is
// kept under another name until the stream is closed, or with KEEPS_OLD for good, as PATH.bak.
Value open_file(const char *path, int flags, bool keeps_old);
Value open_input_file(const char *path);

// A fresh list of the streams, oldest first.
Value open_output_files(void);

// Says "cannot VERB PATH" and gives the reason in errno.
_Noreturn void raise_file_error(const char *verb, const char *path);

// Any stream

Stream *make_stream(StreamKind kind, bool is_input, bool is_output);
Value make_string_input(Text text);
Value make_string_output(void);
Value make_composite_stream(StreamKind kind, Value parts);

// Returns what a string output stream has gathered, and empties it.
Value take_output_string(Value stream);

// Signals a type error unless VALUE is a stream. For a Gray stream, returns its stand-in.
Stream *check_stream(Value value);

// The stream that VALUE stands for, which is itself unless it is a synonym stream.
Stream *behind_synonyms(Value value);

// The open stream that does the work for DESIGNATOR: a stream, T, NIL or MISSING.
// The functions below take only such streams.
Value input_stream(Value designator);
Value output_stream(Value designator);

void stream_close(Value stream);

// Closes STREAM, and takes back the opening of its file: see undo.h.
void stream_abort(Value stream);

// Input

// These return a code point, END_OF_STREAM or UNDECODABLE.
int32_t stream_read(Value stream);
int32_t stream_peek(Value stream);

// The stream of a file or a string that the next input of STREAM comes from, or NULL if none is
// left.
Stream *stream_origin(Value stream);

// Returns an integer from a binary stream, or NIL at the end.
Value stream_read_byte(Value stream);

// Puts back CHARACTER, which was the last one read.
void stream_unread(Value stream, int32_t character);

// The line, from 1, that the next character of an input stream is on.
size_t stream_line(Value stream);

// Output

void stream_write_text(Value stream, Text text);
void stream_write_character(Value stream, uint32_t character);
void stream_write_byte(Value stream, Value integer);
void stream_write_utf8(Value stream, const char *bytes);
void stream_repeat(Value stream, uint32_t character, size_t count);

// Starts a new line unless at the start of one, and tells whether it did.
bool stream_fresh_line(Value stream);
size_t stream_column(Value stream);

// Sends on the output that is being held. These two differ only for a Gray stream.
void stream_flush(Value stream);
void stream_force(Value stream);

#endif
