// The equality predicates.
#ifndef TILELISP_OBJECT_EQUAL_H
#define TILELISP_OBJECT_EQUAL_H

#include "object/array.h"

bool objects_are_eql(Value a, Value b);

static inline bool is_eql(Value a, Value b) {
    return a == b || (has_tag(a, TAG_OBJECT) && objects_are_eql(a, b));
}

bool is_equal(Value a, Value b);
bool is_equalp(Value a, Value b);

// Pathnames are the only structures that equal looks into.
bool is_pathname(Value value);
Elements structure_elements(Value structure);

#endif
