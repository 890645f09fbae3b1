// Machine code for hot functions. translate.h says how it is made.
#ifndef TILELISP_NATIVE_NATIVE_H
#define TILELISP_NATIVE_NATIVE_H

#include "object/value.h"

// Has the VM hand hot functions over, as far as the machine and TILELISP_NATIVE allow.
void native_initialize(void);

// For the build: marks the builtins that are done in line, and fails if one of them is missing.
void mark_in_line(Value (*find_function)(const char *name));

// For tests: lists those as (name . number of arguments), with NIL for any number.
Value in_line_rows(void);

#endif
