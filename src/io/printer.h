// The printer: from Lisp data to characters.
#ifndef TILELISP_IO_PRINTER_H
#define TILELISP_IO_PRINTER_H

#include "object/value.h"

// Writes VALUE as prin1 does if ESCAPE is set, else as princ does, heeding the *print- variables.
// STREAM is an output stream designator.
void print_value(Value stream, Value value, bool escape);

// Whether *print-escape* or *print-readably* is true.
bool should_escape(void);

// Returns what print_value would write.
Value print_to_string(Value value, bool escape);

// Writes STRUCTURE as #S(...), whatever printer its type has.
void print_plain_structure(Value stream, Value structure, bool escape);

// For the printer's own files: print_atom.c writes all that has no parts to print.
// STREAM must be one that output_stream returns.
void print_atom(Value stream, Value atom, bool escape);
void print_integer(Value stream, Value integer, unsigned radix);

// The value of a *print- variable, or FALLBACK while the library has yet to define it.
Value print_setting(Value variable, Value fallback);

#endif
