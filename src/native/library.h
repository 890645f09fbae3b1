// The library's functions that are done in line. When a guard fails, the function itself is called.
//
// Each subject has a file with a table. tests/lisp/boot/open-coding.lisp holds every row of them to
// the function that it stands for.
#ifndef TILELISP_NATIVE_LIBRARY_H
#define TILELISP_NATIVE_LIBRARY_H

#include "native/translate.h"

enum { MOST_IN_LINE_ARGUMENTS = 16 };

// A call that is being translated.
typedef struct {
    size_t result, count;
    Source arguments[MOST_IN_LINE_ARGUMENTS];
    unsigned variant; // from its row
} Call;

enum { ANY_COUNT = 0 };

// The rows for one name lie together, and a row with no name ends a table.
typedef struct {
    const char *name;
    size_t count;                        // of arguments
    bool (*translate)(const Call *call); // returns false if it has no code for the values at hand
    unsigned variant;
    bool gives_two_values;
} InLine;

extern const InLine numbers_in_line[], sequences_in_line[], objects_in_line[];

// These end a call, and return true. The truth is that of CONDITION.
bool give(const Call *call, Operand value, Type type);
bool give_truth(const Call *call, Condition condition);

// Like `require`, for every argument.
bool require_all(const Call *call, Type type);

// Compares two arguments of a TYPE whose values are in the order of their words. The variant is the
// condition.
bool compare_immediates(const Call *call, Type type);

// Does the work of ACCESSOR, which a structure's definition has made.
bool use_accessor(const Call *call, const Function *accessor);

#endif
