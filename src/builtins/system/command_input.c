// The ways of reading that the commands need beyond the standard ones.
#include "builtins/builtin.h"
#include "io/stream.h"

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

// Plain lines of boards. lib/puzzle/board-lines.lisp reads these and all others, but takes
// several times as long over a line as the solver does over its board.

enum { EIGHT_PUZZLE_DIGITS = 9, MOST_PLAIN_CELLS = 257 };

static bool is_one_of(uint32_t character, const char *set) {
    while (*set != '\0' && (uint32_t)*set != character) set++;
    return *set != '\0';
}

static Text without_brackets(Text line) {
    for (; line.length > 0 && is_one_of(*line.characters, " \t'\"(["); line.length--)
        line.characters++;
    while (line.length > 0 && is_one_of(line.characters[line.length - 1], " \t,\")]"))
        line.length--;
    return line;
}

// Passes up to nine digits, and returns their number.
static int64_t scan_number(Text line, size_t *place) {
    int64_t number = 0;
    for (size_t start = *place; *place < line.length && *place - start < EIGHT_PUZZLE_DIGITS &&
                                line.characters[*place] - '0' < 10;)
        number = 10 * number + (line.characters[(*place)++] - '0');
    return number;
}

// Passes one separator and any spaces after it. Returns that character, or 0 if there is none.
static uint32_t scan_separator(Text line, size_t *place) {
    uint32_t separator = line.characters[(*place)++];
    while (*place < line.length && line.characters[*place] == ' ') ++*place;
    return is_one_of(separator, " ,;\t") ? separator : 0;
}

// Returns what follows the id in 7,"1 0 2 ..." or 7,102345678; or else LINE.
static Text after_distinct_id(Text line) {
    size_t place = 0;
    (void)scan_number(line, &place);
    if (place == 0 || place >= EIGHT_PUZZLE_DIGITS || place == line.length) return line;
    if (scan_separator(line, &place) == 0) return line;
    Text rest = without_brackets((Text){line.characters + place, line.length - place});
    size_t digits = 0;
    (void)scan_number(rest, &digits);
    return rest.length < line.length - place || digits == EIGHT_PUZZLE_DIGITS ? rest : line;
}

static Value digit_cells(Text digits) {
    Value cells = NIL;
    while (digits.length > 0)
        cells = cons(from_size(digits.characters[--digits.length] - '0'), cells);
    return cells;
}

BUILTIN(plain_cells, "plain-cells", "line",
        "Returns the numbers on LINE if it is nine digits, or numbers below 100 all separated\n"
        "alike, perhaps in brackets or after an id. Otherwise returns NIL.") {
    Text whole = without_brackets(string_text(args[0])), line = after_distinct_id(whole);
    Value cells[MOST_PLAIN_CELLS];
    size_t length = 0, place = 0;
    uint32_t usual = 0;
    bool has_id = false;
    for (;;) {
        size_t start = place;
        cells[length++] = from_fixnum(scan_number(line, &place));
        if (place == start || (place - start > 2 && length > 1)) return NIL;
        has_id |= place - start > 2;
        if (place == line.length) break;
        uint32_t separator = scan_separator(line, &place);
        if (separator == 0 || length == MOST_PLAIN_CELLS) return NIL;
        if (length > 2 && separator != usual) return NIL;
        has_id |= length == 2 && separator != usual;
        usual = separator;
    }
    if (length == 1 && line.length == EIGHT_PUZZLE_DIGITS) return digit_cells(line);
    bool fits = line.length < whole.length ? !has_id && (length == 9 || length == 16)
                                           : !has_id || length == 1 + 9 || length == 1 + 16;
    return fits ? list_from_array(length, cells) : NIL;
}
