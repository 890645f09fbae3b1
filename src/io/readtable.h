// What the reader and the printer need of a readtable. lib/syntax/readtables.lisp makes them.
//
// A readtable holds only what differs from the standard syntax, and says it in the standard's
// terms: each changed character has a standard one whose syntax it takes. So the reader is written
// for the standard syntax alone, and pays for a readtable only when that has been changed.
#ifndef TILELISP_IO_READTABLE_H
#define TILELISP_IO_READTABLE_H

#include "object/list.h"
#include "object/symbol.h"
#include "object/table.h"

typedef enum { CASE_UPCASE, CASE_DOWNCASE, CASE_PRESERVE, CASE_INVERT } LetterCase;

typedef struct {
    LetterCase letter_case;
    Value changes; // NIL, or a table from a character to (model . action)
} Readtable;

typedef struct {
    int32_t model; // the standard character that this one acts as
    Value action;  // NIL, or a macro's function, or the table of a dispatching character
} Syntax;

// The value of *readtable*, or the standard one if that is no readtable.
static inline Readtable current_readtable(void) {
    // The list of standard names has yet to be read when this is first called.
    Value value = as_symbol(CACHED_SYMBOL("*READTABLE*", roots.common_lisp))->value;
    if (!is_structure(value) ||
        as_structure(value)->layout->name != CACHED_SYMBOL("READTABLE", roots.common_lisp))
        return (Readtable){CASE_UPCASE, NIL};
    const Value *slots = as_structure(value)->slots;
    return (Readtable){(LetterCase)as_fixnum(slots[0]), slots[1]};
}

// CHARACTER may be END_OF_STREAM.
static inline Syntax syntax_of(const Readtable *readtable, int32_t character) {
    if (LIKELY(readtable->changes == NIL)) return (Syntax){character, NIL};
    Value entry = table_get(readtable->changes, from_character((uint32_t)character));
    if (entry == MISSING) return (Syntax){character, NIL};
    return (Syntax){(int32_t)as_character(car(entry)), cdr(entry)};
}

#endif
