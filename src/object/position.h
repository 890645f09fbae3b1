// Source positions. One fixnum holds a source's number, a line and a column, each counted from 1.
//
// A table of positions is an eq hash table. It maps the first cons of each list read to the place
// of its parenthesis (or of the ' or ` that stands for one), and each later cons to the place of
// its element.
#ifndef TILELISP_OBJECT_POSITION_H
#define TILELISP_OBJECT_POSITION_H

#include "object/value.h"

enum { COLUMN_BITS = 16, LINE_BITS = 26, SOURCE_BITS = 20 };

static inline size_t clamp_to_bits(size_t number, unsigned bits) {
    size_t most = ((size_t)1 << bits) - 1;
    return number < most ? number : most;
}

static inline Value make_position(size_t source, size_t line, size_t column) {
    size_t row = clamp_to_bits(source, SOURCE_BITS) << LINE_BITS | clamp_to_bits(line, LINE_BITS);
    return from_size(row << COLUMN_BITS | clamp_to_bits(column, COLUMN_BITS));
}

#endif
