// Universal time, which counts seconds from 1900.
#ifndef TILELISP_BUILTINS_SYSTEM_CLOCK_H
#define TILELISP_BUILTINS_SYSTEM_CLOCK_H

#include <stdint.h>

#define UNIX_EPOCH INT64_C(2208988800)

#endif
