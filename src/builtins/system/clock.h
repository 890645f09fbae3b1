// Internal time, and universal time, which counts seconds from 1900.
#ifndef TILELISP_BUILTINS_SYSTEM_CLOCK_H
#define TILELISP_BUILTINS_SYSTEM_CLOCK_H

#include "object/function.h"

#define UNIX_EPOCH INT64_C(2208988800)

BuiltinBody lisp_get_internal_real_time;

#endif
