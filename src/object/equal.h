// The equality predicates.
#ifndef TILELISP_OBJECT_EQUAL_H
#define TILELISP_OBJECT_EQUAL_H

#include "object/array.h"

bool objects_are_eql(Value a, Value b);

static inline bool is_eql(Value a, Value b) {
    return a == b || (has_tag(a, TAG_OBJECT) && objects_are_eql(a, b));
}

enum { SHORT_LIST = 64 };

bool are_equal_in_full(Value a, Value b);

// Most calls compare two boards or two facts, which this settles without a call.
static inline bool is_equal(Value a, Value b) {
    for (int left = SHORT_LIST; left > 0 && is_cons(a) && is_cons(b); left--) {
        Value first = as_cons(a)->car;
        if (first != as_cons(b)->car) {
            if (is_fixnum(first) || is_symbol(first)) return false;
            break;
        }
        a = as_cons(a)->cdr;
        b = as_cons(b)->cdr;
    }
    return a == b || (!is_fixnum(a) && !is_symbol(a) && are_equal_in_full(a, b));
}

bool is_equalp(Value a, Value b);

// Pathnames are the only structures that equal looks into.
bool is_pathname(Value value);
Elements structure_elements(Value structure);

#endif
