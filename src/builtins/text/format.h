// FORMAT: format_parse.c turns a control string into directives, the files of format_run.h carry
// them out, and format_number.c writes the numbers.
#ifndef TILELISP_BUILTINS_TEXT_FORMAT_H
#define TILELISP_BUILTINS_TEXT_FORMAT_H

#include "io/stream.h"

// CONTROL is a format string, or a function of a stream and the arguments. Returns how many of the
// arguments it has used.
size_t format_to_stream(Value stream, Value control, size_t count, const Value *items);

enum { PARAMETER_LIMIT = 7, PLAIN_TEXT = 0 };

// Parameters that are filled in when the directive is carried out.
#define FROM_ARGUMENT T        // V
#define ARGUMENTS_LEFT MISSING // #

typedef struct Directive {
    struct Directive *next;
    // The first clause of ~[, ~{, ~( or ~<. A clause is a chain of directives that ends with its
    // ~; or with the closing bracket, and the `clause` of a ~; is the one after it.
    struct Directive *clause;
    const Text *control;
    size_t start, end; // its place in `control`
    char letter;       // in upper case, or PLAIN_TEXT
    bool colon, at;
    uint8_t parameter_count;
    Value parameters[]; // each a fixnum, a character, NIL if omitted, or one of the two above
} Directive;

// A directive with its parameters filled in.
typedef struct {
    const Directive *directive;
    Value stream;
    Value parameters[PARAMETER_LIMIT];
} Field;

static inline bool ends_clause(char letter) {
    return letter == ';' || letter == ']' || letter == '}' || letter == ')' || letter == '>';
}

// format_parse.c

// Returns the first of a chain, or NULL for an empty string.
const Directive *parse_format(Text control);

// Returns the ~; or the closing bracket that ends CLAUSE.
const Directive *clause_end(const Directive *clause);

// Whether the ~< DIRECTIVE ends in ~:>.
bool is_logical_block(const Directive *directive);

// Shows the control string with a caret under DIRECTIVE. PROBLEM is a format string for ARGUMENT.
_Noreturn void raise_format_error(const Directive *directive, const char *problem, Value argument);

// These return the parameter at INDEX, or FALLBACK if it was omitted.
int64_t number_parameter(const Field *field, size_t index, int64_t fallback);
int64_t count_parameter(const Field *field, size_t index, int64_t fallback); // not negative
uint32_t character_parameter(const Field *field, size_t index, uint32_t fallback);

// format_number.c

// For ~D, ~B, ~O and ~X, and ~R with a radix, whose other parameters start at FIRST.
void format_integer(const Field *field, size_t first, Value argument, unsigned radix);

// For ~R without a radix.
void format_words(const Field *field, Value argument);

// For ~F, ~E, ~G and ~$.
void format_float(const Field *field, Value argument);

#endif
