// The printer: from Lisp data to characters.
#ifndef TILELISP_IO_PRINTER_H
#define TILELISP_IO_PRINTER_H

#include "object/text.h"

// Writes VALUE as prin1 does if ESCAPE is set, else as princ does, heeding the *print- variables.
// STREAM is an output stream designator.
void print_value(Value stream, Value value, bool escape);

// Whether *print-escape* or *print-readably* is true.
bool should_escape(void);

// Returns what print_value would write.
Value print_to_string(Value value, bool escape);

// Writes VALUE itself in the built-in way, whatever method or dispatch entry it has.
void print_plain(Value stream, Value value);

// What PPRINT-LOGICAL-BLOCK and ~<...~:> print. FILL writes the inside to a pretty stream, with
// *print-depth* and *print-sharing* bound as it is told. Under *print-circle* it runs twice.
typedef struct LogicalBlock {
    Value list;
    Text prefix, suffix;
    bool is_per_line;
    void (*fill)(const struct LogicalBlock *block, Value stream, Value depth, Value sharing);
    const void *data;
} LogicalBlock;

void print_logical_block(Value stream, const LogicalBlock *block);

// Whether a block is to print the car of REST, its element number INDEX. If not, writes what ends
// it.
bool block_goes_on(Value stream, Value rest, size_t index);

// For the printer's own files: print_atom.c writes all that has no parts to print.
// STREAM must be one that output_stream returns.
void print_atom(Value stream, Value atom, bool escape);
void print_unreadable(Value stream, Value object, bool escape);
void print_integer(Value stream, Value integer, unsigned radix);

// The value of a *print- variable, or FALLBACK while the library has yet to define it.
Value print_setting(Value variable, Value fallback);

#endif
