// Stepping through lists and vectors alike: the one mechanism behind :start, :end and :from-end.
// A walk stays safe whatever a callback does to the sequence meanwhile.
#ifndef TILELISP_BUILTINS_SEQUENCES_WALK_H
#define TILELISP_BUILTINS_SEQUENCES_WALK_H

#include "number/integer.h"
#include "object/array.h"
#include "object/list.h"

Value last_cons(Value list);

// Adds the very conses of LIST to BUILDER, as nconc does.
void splice(ListBuilder *builder, Value list);

// As reverse_onto, but reuses the conses of LIST.
Value reverse_in_place(Value list, Value tail);

// A count of elements may be a bignum, which is more than any sequence has.
static inline size_t check_cell_count(Value count) {
    return has_type(count, TYPE_BIGNUM) && as_bignum(count)->size > 0 ? SIZE_MAX
                                                                      : check_index(count);
}

typedef struct {
    size_t start, end;
} Range;

#define RANGE_KEYWORDS "from-end start end"

Range check_bounds(Value start, Value end, size_t length);

// Checks the arguments :start and :end, which may be MISSING, against LENGTH.
static inline Range check_range(Value start, Value end, size_t length) {
    return start == MISSING && end == MISSING ? (Range){0, length}
                                              : check_bounds(start, end, length);
}

typedef enum { WALK_LIST, WALK_VECTOR, WALK_CELLS } WalkKind;

typedef struct {
    WalkKind kind;     // WALK_CELLS is for a list backwards: `elements` are its conses
    size_t index;      // of the element last returned
    size_t step, left; // `step` is 1 or, wrapping round, -1
    ListCursor rest;
    Value cell;
    Elements elements;
    Value storage; // keeps `elements` alive when the walk itself is on the heap
} Walk;

Walk walk_range(Value sequence, Value from_end, Value start, Value end);

// KEYWORDS points at the arguments for RANGE_KEYWORDS.
static inline Walk walk_keywords(Value sequence, const Value *keywords) {
    return walk_range(sequence, keywords[0], keywords[1], keywords[2]);
}

static inline bool is_whole_list(Value sequence, const Value *keywords) {
    return is_list(sequence) && keywords[0] == MISSING && keywords[1] == MISSING &&
           keywords[2] == MISSING;
}

// What a walk forwards over a vector has still to visit.
static inline Elements remaining_elements(const Walk *walk) {
    return slice_elements(walk->elements, walk->index + 1, walk->left);
}

static inline Walk walk_whole(Value sequence) {
    return walk_range(sequence, NIL, MISSING, MISSING);
}

// Sets *ITEM to the next element, or returns false.
static inline bool walk_next(Walk *walk, Value *item) {
    if (walk->left == 0) return false;
    walk->left--;
    walk->index += walk->step;
    if (walk->kind == WALK_LIST) {
        if (!at_element(&walk->rest)) return false;
        walk->cell = walk->rest.cell;
        advance(&walk->rest);
    } else {
        poll_interrupt();
        *item = element_at(walk->elements, walk->index);
        if (walk->kind == WALK_VECTOR) return true;
        walk->cell = *item;
    }
    *item = as_cons(walk->cell)->car;
    return true;
}

// Replaces the element last returned.
static inline void walk_store(const Walk *walk, Value item) {
    if (walk->kind == WALK_VECTOR)
        set_element(walk->elements, walk->index, item);
    else
        as_cons(walk->cell)->car = item;
}

static inline Value check_sequence(Value value) {
    if (!is_list(value) && !is_vector(value))
        raise_type_error(value, "sequence", "a sequence (a list, a vector or a string)");
    return value;
}

size_t sequence_length(Value sequence);

// A vector's own elements, or a copy of a list's.
Elements sequence_elements(Value sequence);

Value make_list(size_t length, Value fill);
Value subsequence(Value sequence, Value start, Value end);

// A fresh sequence with the elements of all SEQUENCES, whose type is the specifier TYPE.
Value concatenate(Value type, size_t count, const Value *sequences);

#endif
