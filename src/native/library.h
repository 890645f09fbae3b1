// The library's functions that are done in line. When a guard fails, the function itself is called.
//
// Each subject has a file with a table. tests/random/open-coding.lisp holds every row of them to
// the function that it stands for.
#ifndef TILELISP_NATIVE_LIBRARY_H
#define TILELISP_NATIVE_LIBRARY_H

#include "native/translate.h"

enum { MOST_IN_LINE_ARGUMENTS = 16 };

// A call that is being translated.
typedef struct {
    const Function *function;
    size_t result, count;
    Source arguments[MOST_IN_LINE_ARGUMENTS];
    unsigned variant; // from its row
} Call;

enum { ANY_COUNT = 0 };

// What a row may say of its function.
enum {
    GIVES_TWO_VALUES = 1,
    GIVES_THREE_VALUES = 2,
    FURTHER_VALUES = 3, // the bits of those two, which count the values after the first
    TAKES_UNBOXED = 4,  // its translation boxes any argument that it cannot use as it is
    KEEPS_LOW_BITS = 8, // the low bits of its result depend only on those of its arguments
    MASKS = 16,         // its result is a word if either argument is
    READS_FIELD = 32,   // it is LDB
    CHANGES = 64        // it has an effect, so that no guest (guests.c) may call it
};

// The rows for one name lie together, and a row with no name ends a table.
typedef struct {
    const char *name;
    size_t count;                        // of arguments
    bool (*translate)(const Call *call); // returns false if it has no code for the values at hand
    unsigned variant, traits;
} InLine;

extern const InLine numbers_in_line[], sequences_in_line[], objects_in_line[];

// The row for calls of FUNCTION with COUNT arguments, or NULL.
const InLine *find_row(Value function, size_t count);

// Those of the row for INSTRUCTION, if it is a call that has one.
unsigned traits_of_call(const Instruction *instruction);

// Whether FIELD, as BYTE makes it, lies within a word.
bool is_word_field(Value field);

// These end a call, and return true. The truth is that of CONDITION.
bool give(const Call *call, Operand value, Type type);
bool give_truth(const Call *call, Condition condition);

// Like `require`, for every argument.
bool require_all(const Call *call, Type type);

// Does the work of ACCESSOR, which a structure's definition has made.
bool use_accessor(const Call *call, const Function *accessor);

#endif
