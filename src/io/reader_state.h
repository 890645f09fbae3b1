// What the files of the reader share.
#ifndef TILELISP_IO_READER_STATE_H
#define TILELISP_IO_READER_STATE_H

#include "io/reader.h"
#include "io/stream.h"
#include "object/list.h"
#include "object/symbol.h"

// Where a piece of syntax starts. `indentation` is its column as seen, with tabs expanded.
typedef struct {
    Place place;
    size_t indentation;
} Spot;

// What the layout of a form suggests, should reading it fail. A line of 0 means nothing seen.
typedef struct {
    Spot form;        // the outermost list
    Spot unclosed;    // a list with an element that is not indented within it
    size_t outdented; // the line of that element
    bool is_aligned;  // the two are in the same column, as siblings would be
    bool is_settled;  // the next top-level form seems to have begun
    Place string;     // a string that seems to have run on past its end
} Clues;

typedef struct {
    Value stream, positions;
    Value package; // for symbols, or NIL for *package*
    Value labels;  // an entry for each #n= so far
    Value spans;   // as for scan_item, or NIL when reading in earnest
    Value span;    // the innermost one that is open
    size_t depth, backquotes;
    bool is_suppressed; // within a form that #+ or #- leaves out
    TextBuffer token;
    size_t last_line;   // of the last character that was not white space
    size_t tab_columns; // what the tabs on this line add to its columns
    Clues clues;
} Reader;

static inline bool is_scanning(const Reader *reader) {
    return reader->spans != NIL;
}

// reader.c

// Says what the syntax being scanned has turned out to be.
void set_span_kind(const Reader *reader, Value kind);

// Reads up to the end of the line.
void skip_line(Reader *reader);

// Returns the next character, or END_OF_STREAM.
int32_t reader_next(Reader *reader);

// Reads the object that must follow the syntax WHAT, which began at START.
Value read_required(Reader *reader, Spot start, const char *what);

// Reads the elements of a list whose opener, at START, has been read.
Value read_elements(Reader *reader, Spot start, int32_t closer);

// Makes (OPERATOR form) of the form after the syntax WHAT.
Value read_prefixed(Reader *reader, Spot start, Value operator, const char * what);

typedef struct {
    bool has_escapes;
    size_t colon_count, first_colon, last_colon;
} TokenShape;

// Adds the rest of a token to reader->token, with unescaped letters in upper case.
TokenShape read_token(Reader *reader);

// reader_sharp.c

// Reads what follows a #. Returns MISSING for a comment, or a form that is left out.
Value read_sharp(Reader *reader, Spot start);

// reader_mistakes.c

// MESSAGE is a format string for ARGUMENT, or for nothing. HINT may be NULL.
_Noreturn void reader_fail(Reader *reader, Place place, const char *hint, const char *message,
                           Value argument);

// Signals end-of-file within WHAT, which began at PLACE.
_Noreturn void reader_fail_unfinished(Reader *reader, Place place, const char *what);
_Noreturn void reader_fail_unclosed(Reader *reader, Spot list);
_Noreturn void reader_fail_undecodable(Reader *reader);

// Whether CHARACTER is one that word processors put in place of ASCII, or one that cannot be seen.
bool is_lookalike(uint32_t character);
_Noreturn void reader_fail_lookalike(Reader *reader, uint32_t character);

// These gather clues: from an element that is first on its line, and from a string just read.
void note_indentation(Reader *reader, Spot list, Spot element);
void note_string(Reader *reader, Place start);

#endif
