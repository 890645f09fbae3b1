// Streams on file descriptors, the standard streams among them: buffering, UTF-8 and failures.
//
// We keep our own buffers in place of stdio's, so that a wait for input can notice Ctrl-C and a
// signal's handler can still write out what is pending. Bytes are decoded as they are read, and a
// file is read as people save it: a byte order mark is dropped, and CR or CRLF is one newline.
//
// - The descriptor runs ahead of the program by the bytes left in `incoming`, and behind it by
//   those in `outgoing`. Only one of the two holds any: a read first flushes, and a write first
//   seeks back to where the program has read.
// - No output is lost in silence. A failed write is an error at once, and stays in `write_errno`,
//   so that closing the file, or the exit status, reports it even if that error was ignored.
// - Every file that is open for output is on one list, newest first, from which the end of the
//   process flushes it and settles what becomes of the file that it replaces (see undo.h).
// - Standard output is written out before standard error is written or standard input waited for,
//   so the three appear in the order that the program meant.
#include "io/file_stream.h"

#include "io/source.h"
#include "io/undo.h"
#include "number/integer.h"
#include "object/list.h"
#include "object/symbol.h"
#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unistr.h>

enum { BUFFER_SIZE = 16384, WAIT_MS = 100 };
enum { BYTE_ORDER_MARK = 0xFEFF };
enum { CUT_SHORT = -2 }; // from u8_mbtoucr, if the bytes end within a character

static Stream *standard_input, *standard_output, *standard_error;
static Value open_outputs = NIL;

static Value transcript = NIL;
static char *(*line_source)(const char *prompt);
static TextBuffer last_line; // of standard output, kept while there is a line source

static Value reason(int error) {
    return string_from_utf8(strerror(error));
}

void raise_file_error(const char *verb, const char *path) {
    Value why = reason(errno);
    Value name = string_from_utf8(path);
    raise_condition(SYMBOL("FILE-ERROR"), LIST(KEYWORD("PATHNAME"), name), "cannot ~a ~a: ~a",
                    string_from_utf8(verb), name, why);
}

static _Noreturn void raise_stream_error(const char *verb, Stream *stream, int error) {
    raise_condition(SYMBOL("STREAM-ERROR"), LIST(KEYWORD("STREAM"), from_object(stream)),
                    "cannot ~a ~a: ~a", string_from_utf8(verb), stream->name, reason(error));
}

// Waits in short spells, so that Ctrl-C is noticed however its handler was installed.
static void wait_until_ready(const Stream *stream, short event) {
    struct pollfd request = {.fd = stream->descriptor, .events = event};
    do poll_interrupt();
    while (poll(&request, 1, WAIT_MS) <= 0);
}

// Output

// Writes out the buffer, and returns 0 or an errno. Bytes that fail are dropped.
static int drain(Stream *stream, bool interruptible) {
    ByteBuffer *buffer = &stream->outgoing;
    int error = 0;
    while (buffer->start < buffer->end && error == 0) {
        ssize_t written =
            write(stream->descriptor, buffer->bytes + buffer->start, buffer->end - buffer->start);
        if (written >= 0)
            buffer->start += (size_t)written;
        else if (errno != EINTR && errno != EAGAIN)
            error = errno;
        if (interruptible && error == 0 && buffer->start < buffer->end)
            wait_until_ready(stream, POLLOUT);
    }
    buffer->start = buffer->end = 0;
    if (error != 0) stream->write_errno = error;
    return error;
}

void file_flush(Stream *stream) {
    int error = drain(stream, true);
    // There is nowhere to report that standard error has failed.
    if (error != 0 && stream != standard_error) raise_stream_error("write to", stream, error);
}

static inline void reserve_output(Stream *stream) {
    if (UNLIKELY(stream->outgoing.end + UTF8_MOST_BYTES > BUFFER_SIZE)) file_flush(stream);
}

// A file open both ways must write where it has read to, not where its buffer ends.
static void stop_reading(Stream *stream) {
    if (stream->incoming.end > 0) file_set_position(stream, file_position(stream));
}

// The least integer that STREAM can hold. There are 2^BITS of them.
static Wide least_integer(const Stream *stream, unsigned bits) {
    return stream->is_signed ? -((Wide)1 << (bits - 1)) : 0;
}

void file_write_integer(Stream *stream, Value integer) {
    unsigned bits = 8 * file_element_size(stream);
    if (!is_wide(integer) || (as_wide(integer) - least_integer(stream, bits)) >> bits != 0) {
        Value kind = stream->is_signed ? SYMBOL("SIGNED-BYTE") : SYMBOL("UNSIGNED-BYTE");
        Value type = LIST(kind, from_size(bits));
        raise_wrong_type(integer, type, "~s is not a byte of the type ~s", integer, type);
    }
    stop_reading(stream);
    for (unsigned shift = 0; shift < bits; shift += 8) {
        reserve_output(stream);
        stream->outgoing.bytes[stream->outgoing.end++] = (uint8_t)(as_wide(integer) >> shift);
    }
}

static void check_encodable(Stream *stream, uint32_t character) {
    bool is_latin_1 = stream->encoding == ENCODING_LATIN_1;
    if (stream->encoding == ENCODING_UTF_8 || (is_latin_1 && character <= UINT8_MAX)) return;
    raise_condition(SYMBOL("STREAM-ERROR"), LIST(KEYWORD("STREAM"), from_object(stream)),
                    "cannot write ~a to ~a: ~a has no such character; use :external-format :utf-8",
                    from_character(character), stream->name,
                    string_from_utf8(is_latin_1 ? "Latin-1" : "ASCII"));
}

static void encode(Stream *stream, uint32_t character) {
    if (UNLIKELY(character >= 0x80)) check_encodable(stream, character);
    reserve_output(stream);
    ByteBuffer *buffer = &stream->outgoing;
    uint8_t *end = buffer->bytes + buffer->end;
    int size = 1;
    if (LIKELY(character < 0x80) || stream->encoding == ENCODING_LATIN_1)
        *end = (uint8_t)character;
    else if ((size = u8_uctomb(end, character, UTF8_MOST_BYTES)) < 0)
        size = u8_uctomb(end, REPLACEMENT_CHARACTER, UTF8_MOST_BYTES);
    buffer->end += (size_t)size;
}

static void remember_last_line(Text text) {
    for (size_t i = 0; i < text.length; i++) {
        buffer_add(&last_line, text.characters[i]);
        if (text.characters[i] == '\n') last_line.length = 0;
    }
}

static void copy_to_transcript(Text text) {
    Value copy = transcript;
    if (copy == NIL || !as_stream(copy)->is_open) return;
    transcript = NIL; // and so it stays if the writing fails
    stream_write_text(copy, text);
    transcript = copy;
}

void file_write_text(Stream *stream, Text text) {
    if (text.length == 0) return;
    if (stream == standard_error) drain(standard_output, true); // keeps the two in order
    stop_reading(stream);
    for (size_t i = 0; i < text.length; i++) encode(stream, text.characters[i]);
    if (stream == standard_error ||
        (stream->is_terminal && u32_chr(text.characters, text.length, '\n')))
        file_flush(stream);
    if (stream == standard_output && line_source != NULL) remember_last_line(text);
    if (stream == standard_output || stream == standard_error) copy_to_transcript(text);
}

// Input

static size_t bytes_waiting(const Stream *stream) {
    return stream->incoming.end - stream->incoming.start;
}

static bool fill_from_line_source(Stream *stream) {
    char *line = line_source(string_to_utf8(string_from_text(buffer_text(&last_line))));
    if (line == NULL) return false;
    size_t length = strlen(line);
    stream->incoming = (ByteBuffer){allocate_raw(length + BUFFER_SIZE), 0, length + 1};
    memcpy(stream->incoming.bytes, line, length + 1);
    stream->incoming.bytes[length] = '\n';
    free(line);
    last_line.length = 0;
    return true;
}

static bool fill_from_descriptor(Stream *stream) {
    ByteBuffer *buffer = &stream->incoming;
    memmove(buffer->bytes, buffer->bytes + buffer->start, bytes_waiting(stream));
    *buffer = (ByteBuffer){buffer->bytes, 0, bytes_waiting(stream)};
    for (;;) {
        wait_until_ready(stream, POLLIN);
        ssize_t size =
            read(stream->descriptor, buffer->bytes + buffer->end, BUFFER_SIZE - buffer->end);
        if (size >= 0) {
            buffer->end += (size_t)size;
            return size > 0;
        }
        if (errno != EINTR && errno != EAGAIN) raise_stream_error("read", stream, errno);
    }
}

// Gets more bytes, and returns false at the end of the file.
static bool fill(Stream *stream) {
    file_flush(stream == standard_input ? standard_output : stream);
    bool by_line = stream == standard_input && line_source != NULL;
    bool found = by_line ? fill_from_line_source(stream) : fill_from_descriptor(stream);
    // The terminal has echoed the user's newline.
    if (found && stream == standard_input && stream->is_terminal && standard_output->is_terminal)
        standard_output->column = 0;
    return found;
}

static void consume(Stream *stream, size_t size) {
    stream->incoming.start += size;
    stream->place.offset += size;
}

static int32_t read_byte(Stream *stream) {
    if (bytes_waiting(stream) == 0 && !fill(stream)) return END_OF_STREAM;
    consume(stream, 1);
    return stream->incoming.bytes[stream->incoming.start - 1];
}

Value file_read_integer(Stream *stream) {
    unsigned bits = 8 * file_element_size(stream);
    Wide integer = 0;
    for (unsigned shift = 0; shift < bits; shift += 8) {
        int32_t byte = read_byte(stream);
        if (byte == END_OF_STREAM && shift == 0) return NIL;
        if (byte == END_OF_STREAM)
            raise_condition(SYMBOL("END-OF-FILE"), LIST(KEYWORD("STREAM"), from_object(stream)),
                            "~a ends within an integer of ~d bits", stream->name, from_size(bits));
        integer |= (Wide)byte << shift;
    }
    if (stream->is_signed && 2 * integer >> bits) integer -= (Wide)1 << bits;
    return integer_from_wide(integer);
}

// Windows programs that save "Unicode" start with one of these marks.
static void refuse_utf16(Stream *stream) {
    const uint8_t *bytes = stream->incoming.bytes + stream->incoming.start;
    if (bytes_waiting(stream) < 2) return;
    if (memcmp(bytes, "\xFF\xFE", 2) != 0 && memcmp(bytes, "\xFE\xFF", 2) != 0) return;
    Value position = stream_position(stream, stream->place);
    // The REPL goes on after an error, and would otherwise complain of every piece that follows.
    while (!stream->is_terminal && file_is_ready(stream) && stream == standard_input) {
        consume(stream, bytes_waiting(stream));
        if (!fill(stream)) break;
    }
    raise_condition(SYMBOL("STREAM-ERROR"),
                    LIST(KEYWORD("STREAM"), from_object(stream), KEYWORD("POSITION"), position),
                    "~a is saved as UTF-16; save it as UTF-8", stream->name);
}

static int32_t decode(Stream *stream) {
    if (bytes_waiting(stream) == 0 && !fill(stream)) return END_OF_STREAM;
    if (stream->encoding == ENCODING_LATIN_1) return read_byte(stream);
    if (UNLIKELY(stream->place.offset == 0) && !stream->is_lenient) refuse_utf16(stream);
    ByteBuffer *buffer = &stream->incoming;
    ucs4_t character = buffer->bytes[buffer->start];
    int size = 1;
    if (character >= 0x80) {
        do size = u8_mbtoucr(&character, buffer->bytes + buffer->start, bytes_waiting(stream));
        while (size == CUT_SHORT && fill(stream));
    }
    consume(stream, size < 0 ? 1 : (size_t)size);
    return size < 0 ? UNDECODABLE : (int32_t)character;
}

int32_t file_read_character(Stream *stream) {
    bool at_start = stream->place.offset == 0;
    int32_t character = decode(stream);
    // A CR has been given as the newline already, so that nobody waits to see what follows it.
    if (character == '\n' ? stream->after_return : character == BYTE_ORDER_MARK && at_start)
        character = decode(stream);
    stream->after_return = character == '\r';
    if (character == '\r') character = '\n';
    if (stream->keeps_text && character != END_OF_STREAM)
        buffer_add(&stream->text,
                   character == UNDECODABLE ? REPLACEMENT_CHARACTER : (uint32_t)character);
    if (stream == standard_input && character >= 0)
        copy_to_transcript((Text){&(uint32_t){(uint32_t)character}, 1});
    return character;
}

bool file_is_ready(Stream *stream) {
    struct pollfd request = {.fd = stream->descriptor, .events = POLLIN};
    return stream->unread != END_OF_STREAM || bytes_waiting(stream) > 0 || poll(&request, 1, 0) > 0;
}

void file_clear_input(Stream *stream) {
    if (!stream->is_terminal) return;
    consume(stream, bytes_waiting(stream));
    stream->unread = END_OF_STREAM;
}

// Positions

int64_t file_length(Stream *stream) {
    struct stat status;
    file_flush(stream);
    return fstat(stream->descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

// The descriptor's position, less the bytes that the program has not yet seen. The LF of a CRLF
// counts as seen with its CR.
int64_t file_position(Stream *stream) {
    file_flush(stream);
    off_t position = lseek(stream->descriptor, 0, SEEK_CUR);
    size_t ahead = bytes_waiting(stream);
    if (stream->unread != END_OF_STREAM) ahead += stream->place_ahead.offset - stream->place.offset;
    if (stream->after_return && stream->unread == END_OF_STREAM && ahead > 0 &&
        stream->incoming.bytes[stream->incoming.start] == '\n')
        ahead--;
    return position < 0 ? -1 : position - (int64_t)ahead;
}

bool file_set_position(Stream *stream, int64_t position) {
    file_flush(stream);
    if (lseek(stream->descriptor, position, SEEK_SET) < 0) return false;
    stream->incoming.start = stream->incoming.end = 0;
    stream->unread = END_OF_STREAM;
    stream->after_return = false;
    stream->place.offset = (size_t)position;
    if (position == 0) stream->place.line = stream->place.column = 1;
    return true;
}

// Opening and closing

static Stream *make_file_stream(const char *name, int access) {
    Stream *stream = make_stream(STREAM_FILE, access != O_WRONLY, access != O_RDONLY);
    stream->name = string_from_utf8(name);
    if (stream->is_input) stream->incoming.bytes = allocate_raw(BUFFER_SIZE);
    if (stream->is_output) stream->outgoing.bytes = allocate_raw(BUFFER_SIZE);
    return stream;
}

static Stream *attach(Stream *stream, int descriptor) {
    stream->descriptor = descriptor;
    stream->is_terminal = isatty(descriptor);
    return stream;
}

// Nothing is allocated once the file is open, since a full heap would leave it off the list.
Value open_file(const char *path, int flags, bool keeps_old) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        raise_file_error("open", path);
    }
    Stream *stream = make_file_stream(path, flags & O_ACCMODE);
    Value outputs = stream->is_output ? cons(from_object(stream), open_outputs) : open_outputs;
    int descriptor = open_undoably(path, flags | O_CLOEXEC, keeps_old, &stream->undo);
    if (descriptor < 0) {
        int error = errno;
        poll_interrupt();
        errno = error;
        raise_file_error("open", path);
    }
    if (flags & O_APPEND) lseek(descriptor, 0, SEEK_END);
    attach(stream, descriptor);
    open_outputs = outputs;
    return from_object(stream);
}

Value open_input_file(const char *path) {
    return open_file(path, O_RDONLY, false);
}

static void forget_output(Stream *stream) {
    Value *link = &open_outputs;
    while (*link != NIL && car(*link) != from_object(stream)) link = &as_cons(*link)->cdr;
    *link = cdr(*link);
}

Value open_output_files(void) {
    return list_reverse(open_outputs);
}

// Returns 0, or the errno of a write that has failed at any time.
static int release(Stream *stream, bool abort) {
    drain(stream, false);
    int error = stream->write_errno;
    stream->is_open = false;
    forget_output(stream);
    if (close(stream->descriptor) != 0 && error == 0) error = errno;
    stream->descriptor = -1;
    (abort || error != 0 ? take_back : make_final)(stream->undo);
    return error;
}

// The standard streams stay open, since errors and results have still to be reported.
void file_close(Stream *stream, bool abort) {
    if (stream == standard_input || stream == standard_output || stream == standard_error) return;
    int error = release(stream, abort);
    if (error != 0 && !abort) raise_stream_error("write to", stream, error);
}

// The standard streams

static void define_stream(Value symbol, Value stream) {
    as_symbol(symbol)->flags |= SYMBOL_SPECIAL;
    as_symbol(symbol)->value = stream;
}

static Value two_way(Value input, Value output) {
    return input == UNBOUND ? UNBOUND : make_composite_stream(STREAM_TWO_WAY, LIST(input, output));
}

static void define_streams(Value input, Value output, Value error) {
    define_stream(SYMBOL("*STANDARD-INPUT*"), input);
    define_stream(SYMBOL("*STANDARD-OUTPUT*"), output);
    define_stream(SYMBOL("*TRACE-OUTPUT*"), output);
    define_stream(SYMBOL("*ERROR-OUTPUT*"), error);
    define_stream(SYMBOL("*TERMINAL-IO*"), two_way(input, output));
    define_stream(SYMBOL("*QUERY-IO*"), two_way(input, output));
    define_stream(SYMBOL("*DEBUG-IO*"), two_way(input, error));
}

void streams_initialize(void) {
    signal(SIGPIPE, SIG_IGN); // so that a closed pipe, or a file past its limit, is a Lisp error
    signal(SIGXFSZ, SIG_IGN);
    standard_input = attach(make_file_stream("standard input", O_RDONLY), STDIN_FILENO);
    standard_output = attach(make_file_stream("standard output", O_WRONLY), STDOUT_FILENO);
    standard_error = attach(make_file_stream("standard error", O_WRONLY), STDERR_FILENO);
    define_streams(from_object(standard_input), from_object(standard_output),
                   from_object(standard_error));
}

void streams_forget(void) {
    drain(standard_output, false);
    define_streams(UNBOUND, UNBOUND, UNBOUND);
}

int streams_finish(bool has_failed) {
    int first_error = 0;
    while (open_outputs != NIL) {
        Stream *stream = as_stream(car(open_outputs));
        int error = release(stream, has_failed && restores_old_file(stream->undo));
        if (first_error == 0) first_error = error;
    }
    drain(standard_output, false);
    return first_error != 0 ? first_error : standard_output->write_errno;
}

static void rescue(Stream *stream) {
    ByteBuffer *buffer = &stream->outgoing;
    os_write_at_once(stream->descriptor, buffer->bytes + buffer->start,
                     buffer->end - buffer->start);
    buffer->start = buffer->end = 0;
    if (restores_old_file(stream->undo)) take_back(stream->undo);
}

void streams_rescue(void) {
    for (; open_outputs != NIL; open_outputs = as_cons(open_outputs)->cdr)
        rescue(as_stream(as_cons(open_outputs)->car));
    rescue(standard_output);
}

void streams_disown(void) {
    FOR_EACH_CELL(cell, open_outputs) {
        Stream *stream = as_stream(car(cell));
        stream->outgoing.start = stream->outgoing.end = 0;
        stream->undo = NULL;
    }
    standard_output->outgoing.start = standard_output->outgoing.end = 0;
}

void set_line_source(char *(*read_line)(const char *prompt)) {
    line_source = read_line;
}

void set_transcript(Value stream) {
    transcript = stream == NIL ? NIL : output_stream(stream);
}
