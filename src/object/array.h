// Arrays. Any but a simple vector (elements.h) is an Array, which keeps its elements in one.
#ifndef TILELISP_OBJECT_ARRAY_H
#define TILELISP_OBJECT_ARRAY_H

#include "object/elements.h"

enum { RANK_LIMIT = 129 };

// The flags of an Array have its ElementType in their low byte, as a simple vector's do, and its
// rank in the next. So one comparison of the header tells, say, a simple array of bytes of rank 2.
enum {
    ARRAY_RANK_SHIFT = 8,
    ARRAY_ADJUSTABLE = 1 << 16,
    ARRAY_HAS_FILL_POINTER = 1 << 17,
    ARRAY_DISPLACED = 1 << 18,
    ARRAY_NOT_SIMPLE = ARRAY_ADJUSTABLE | ARRAY_HAS_FILL_POINTER | ARRAY_DISPLACED
};

typedef struct {
    Header header;
    Value data;    // a simple vector of `size` elements; if ARRAY_DISPLACED, any array
    size_t offset; // of the first element within `data`
    size_t size;   // the product of the dimensions
    size_t length; // the fill pointer if there is one, else `size`
    size_t dimensions[];
} Array;

static inline Array *as_array(Value value) {
    return as_object(value);
}

static inline bool is_array(Value value) {
    return has_tag(value, TAG_OBJECT) && ((const Header *)as_object(value))->type <= TYPE_ARRAY;
}

static inline Value check_array(Value value) {
    if (UNLIKELY(!is_array(value))) raise_type_error(value, "array", "an array");
    return value;
}

static inline uint32_t array_flags(Value array) {
    return ((const Header *)as_object(array))->flags;
}

static inline size_t array_rank(Value array) {
    return has_type(array, TYPE_ARRAY) ? (uint8_t)(array_flags(array) >> ARRAY_RANK_SHIFT) : 1;
}

static inline ElementType array_element_type(Value array) {
    return (ElementType)(uint8_t)array_flags(array);
}

// Whether VALUE is an array of one dimension, of any kind.
static inline bool is_vector(Value value) {
    return is_array(value) && array_rank(value) == 1;
}

static inline bool has_fill_pointer(Value value) {
    return has_type(value, TYPE_ARRAY) && (array_flags(value) & ARRAY_HAS_FILL_POINTER);
}

bool is_bit_vector(Value value);
size_t array_dimension(Value array, size_t axis);
Value array_dimensions(Value array);
bool have_same_dimensions(Value a, Value b);

// The simple vector in which the elements of ARRAY lie.
Value array_storage(Value array);

Elements displaced_elements(Value array);

// All the elements, and those below the fill pointer.
static inline Elements array_elements(Value array) {
    if (has_type(array, TYPE_ARRAY)) {
        if (array_flags(array) & ARRAY_DISPLACED) return displaced_elements(array);
        array = as_array(array)->data;
    }
    return vector_elements(array);
}

static inline Elements active_elements(Value array) {
    Elements elements = array_elements(array);
    if (has_type(array, TYPE_ARRAY)) elements.length = as_array(array)->length;
    return elements;
}

// These check everything: that ARRAY is one, the number of subscripts and their range.
size_t check_subscript(Value array, Value subscript, size_t length);
Value check_subscript_count(Value array, size_t count);
size_t row_major_index(Value array, size_t count, const Value *subscripts);

// What aref and its setf do with one subscript.
Value vector_get(Value vector, Value index);
void vector_set(Value item, Value vector, Value index);

// An Array of the list DIMENSIONS, whose `data` the caller must set.
Array *make_array_header(ElementType type, Value dimensions);

// Filled with zeros or with null characters.
Value make_simple_array(ElementType type, Value dimensions);

// Stores CONTENTS, which is sequences nested as deep as ARRAY's rank, in ARRAY.
void fill_array(Value array, Value contents);

// Says "index 9 is out of range for a vector of length 9", of a list, a string or a vector.
_Noreturn void raise_index_error(Value sequence, Value index, size_t length);

#endif
