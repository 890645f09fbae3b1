// The part of a stream's work that is particular to files. See stream.h for the rest.
#ifndef TILELISP_IO_FILE_STREAM_H
#define TILELISP_IO_FILE_STREAM_H

#include "io/stream.h"

// These advance the stream's offset, and return END_OF_STREAM or NIL at the end. An integer is
// stored with its lowest byte first, and in a file of text is one byte.
int32_t file_read_character(Stream *stream);
Value file_read_integer(Stream *stream);

static inline unsigned file_element_size(const Stream *stream) {
    return stream->element_size == 0 ? 1 : stream->element_size;
}

// Whether a character or the end of the file can be read without waiting.
bool file_is_ready(Stream *stream);

// Drops what has been typed ahead at a terminal.
void file_clear_input(Stream *stream);

void file_write_text(Stream *stream, Text text);
void file_write_integer(Stream *stream, Value integer);
void file_flush(Stream *stream);
void file_close(Stream *stream, bool abort);

// In bytes. They return -1 or false for a pipe or a terminal.
int64_t file_length(Stream *stream);
int64_t file_position(Stream *stream);
bool file_set_position(Stream *stream, int64_t position);

#endif
