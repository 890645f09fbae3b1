// Hash codes that agree with the equality predicates.
#ifndef TILELISP_OBJECT_HASH_H
#define TILELISP_OBJECT_HASH_H

#include "object/table.h"

// Keys that are the same under TEST get the same code, in which every bit counts.
uint32_t hash_value(Value key, TableTest test);

#endif
