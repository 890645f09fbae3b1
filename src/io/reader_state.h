// What the files of the reader share.
//
// The reader descends by recursion, one item at a time. An item is an object, the DOT of a dotted
// list, or MISSING for text that counts as nothing: a comment, or a form that #+ leaves out.
// reader.c chooses by an item's first character, and reads lists and quotes itself. reader_token.c
// reads strings, symbols and numbers, and reader_sharp.c what starts with #. reader_mistakes.c
// words the errors.
//
// A character is never asked what it is, but what it acts as: its model in the current readtable.
// So one copy of the standard syntax serves all readtables.
//
// The invariant: the reader looks at most one character ahead, and puts that back. So once a form
// is read the stream stands just after it, and a prompt never waits for input beyond its form.
#ifndef TILELISP_IO_READER_STATE_H
#define TILELISP_IO_READER_STATE_H

#include "io/reader.h"
#include "io/readtable.h"
#include "io/stream.h"

// What stands for the dot of a dotted list, among the items read.
#define DOT UNBOUND

// For the variables that are consulted while the list of standard names is itself being read.
#define STANDARD_SYMBOL(name) CACHED_SYMBOL(name, roots.common_lisp)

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
    Header header;
    Value stream, positions;
    Value package; // for symbols, or NIL for *package*
    Value labels;  // a cons, whose cdr has an entry for each #n= so far
    Value spans;   // as for scan_item, or NIL when reading in earnest
    Value span;    // the innermost one that is open
    Readtable readtable;
    size_t depth, backquotes;
    bool is_suppressed; // within a form that #+ or #- leaves out
    TextBuffer token;
    size_t last_line;   // of the last character that was not white space
    size_t tab_columns; // what the tabs on this line add to its columns
    Spot macro_start;   // of the user's macro character that is being carried out, if any
    Clues clues;
} Reader;

static inline bool is_scanning(const Reader *reader) {
    return reader->spans != NIL;
}

// The standard character that CHARACTER acts as.
static inline int32_t model_of(const Reader *reader, int32_t character) {
    return syntax_of(&reader->readtable, character).model;
}

// reader_token.c

// Returns the next character, or END_OF_STREAM.
int32_t reader_next(Reader *reader);

// Reads past white space. Returns the character after it, and sets *START.
int32_t next_significant(Reader *reader, Spot *start);

// Reads up to the end of the line.
void skip_line(Reader *reader);

// Whether the standard character MODEL is white space or a terminating macro character.
bool ends_token(int32_t model);

typedef struct {
    bool has_escapes;
    size_t colon_count, first_colon, last_colon;
} TokenShape;

// Adds to reader->token the token that starts with FIRST, in the readtable's case.
TokenShape read_token(Reader *reader, int32_t first);

// Reads the symbol, number or DOT that starts with FIRST.
Value read_atom(Reader *reader, int32_t first, Place start);

// Reads a string, which ends with the same QUOTE that began it.
Value read_string(Reader *reader, int32_t quote, Place start);

// reader.c

// Reads what starts with FIRST: an object, DOT, or MISSING for something that counts as nothing.
Value read_item(Reader *reader, int32_t first, Syntax syntax, Spot start);

// Reads the object that must follow the syntax WHAT, which began at START.
Value read_required(Reader *reader, Spot start, const char *what);

// Makes (HEAD form) of the form after the syntax WHAT.
Value read_prefixed(Reader *reader, Spot start, Value head, const char *what);

// Calls a user's macro FUNCTION with the stream and ARGUMENTS. Returns MISSING if it has no values.
Value call_reader_macro(Reader *reader, Spot start, Value function, Value arguments);

// Says what the syntax being scanned has turned out to be.
void set_span_kind(const Reader *reader, Value kind);

// reader_sharp.c

// Reads what follows the dispatching character FIRST. TABLE is NIL for the standard #, or maps
// each capital to a function, or to itself if it keeps its standard meaning.
Value read_dispatched(Reader *reader, int32_t first, Value table, Spot start);

// Reads what follows #, NUMBER and CHARACTER in the standard syntax.
Value read_sharp(Reader *reader, Spot start, int32_t character, Value number);

// reader_mistakes.c

// MESSAGE is a format string for ARGUMENT, or for nothing. HINT may be NULL.
_Noreturn void reader_fail(Reader *reader, Place place, const char *hint, const char *message,
                           Value argument);

// Signals end-of-file within WHAT, which began at PLACE.
_Noreturn void reader_fail_unfinished(Reader *reader, Place place, const char *what);
_Noreturn void reader_fail_unclosed(Reader *reader, Spot list, int32_t closer);
_Noreturn void reader_fail_undecodable(Reader *reader);

// Whether CHARACTER is one that word processors put in place of ASCII, or one that cannot be seen.
bool is_lookalike(uint32_t character);
_Noreturn void reader_fail_lookalike(Reader *reader, uint32_t character);

// These gather clues: from an element that is first on its line, and from a string just read.
void note_indentation(Reader *reader, Spot list, Spot element);
void note_string(Reader *reader, Place start);

#endif
