// The registry of sources, and the text that a position is in.
#include "io/source.h"

#include "object/list.h"
#include "object/table.h"

#include <sys/stat.h>
#include <unistd.h>

// From number to (name . text). It is not part of the image, as the library keeps no positions.
static Value sources = NIL;

size_t register_source(Value name, Value text) {
    if (sources == NIL) sources = make_table(TEST_EQ);
    size_t number = table_count(sources) + 1;
    if (number >> SOURCE_BITS != 0) return 0;
    table_put(sources, from_size(number), cons(name, text));
    return number;
}

Value stream_position(Stream *stream, Place place) {
    if (stream->source == 0 && stream->name != NIL)
        stream->source = register_source(stream->name, NIL);
    return stream->source == 0 ? NIL : make_position(stream->source, place.line, place.column);
}

static size_t position_field(Value position, unsigned shift, unsigned bits) {
    return check_index(position) >> shift & (((size_t)1 << bits) - 1);
}

size_t position_line(Value position) {
    return position_field(position, COLUMN_BITS, LINE_BITS);
}

size_t position_column(Value position) {
    return position_field(position, 0, COLUMN_BITS);
}

static Value source_entry(Value position) {
    size_t number = position_field(position, COLUMN_BITS + LINE_BITS, SOURCE_BITS);
    return sources == NIL ? NIL : or_default(table_get(sources, from_size(number)), NIL);
}

Value position_source_name(Value position) {
    return car(source_entry(position));
}

// Returns NIL if the source cannot be read again, as with a pipe.
static Value reopen_source(Value entry) {
    if (entry == NIL) return NIL;
    if (is_stream(cdr(entry))) return make_string_input(buffer_text(&as_stream(cdr(entry))->text));
    if (cdr(entry) != NIL) return make_string_input(string_text(cdr(entry)));
    const char *path = string_to_utf8(car(entry));
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, R_OK) != 0) return NIL;
    Value stream = open_input_file(path);
    as_stream(stream)->is_lenient = true;
    return stream;
}

Value position_source_text(Value position) {
    Value stream = reopen_source(source_entry(position));
    if (stream == NIL) return NIL;
    TextBuffer text = {0};
    for (int32_t next; (next = stream_read(stream)) != END_OF_STREAM;)
        buffer_add(&text, next <= 0 ? REPLACEMENT_CHARACTER : (uint32_t)next);
    stream_close(stream);
    return string_from_text(buffer_text(&text));
}
