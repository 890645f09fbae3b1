// Arrays. A simple vector is a Vector and a simple string is a String (value.h); any other array
// is an Array, which keeps its elements in one of those two.
#ifndef TILELISP_OBJECT_ARRAY_H
#define TILELISP_OBJECT_ARRAY_H

#include "object/error.h"
#include "object/text.h"

enum { RANK_LIMIT = 129 };

// An index into sys::*element-types*, where the integer types follow these. A Vector keeps it in
// its header's flags, and holds whole Values whatever it is.
typedef enum {
    ELEMENT_T,
    ELEMENT_CHARACTER,
    ELEMENT_BIT,
    ELEMENT_SINGLE,
    ELEMENT_DOUBLE
} ElementType;

enum { ARRAY_ADJUSTABLE = 1, ARRAY_HAS_FILL_POINTER = 2, ARRAY_DISPLACED = 4 };

typedef struct {
    Header header;
    Value data;    // a Vector or a String; if ARRAY_DISPLACED, any array
    size_t offset; // of the first element within `data`
    size_t size;   // the product of the dimensions
    size_t length; // the fill pointer if there is one, else `size`
    size_t rank;
    size_t dimensions[];
} Array;

// Elements of an array in row-major order, not a copy. Storage never shrinks,
// so this stays safe to use, from the C stack, even if the array is adjusted.
typedef struct {
    union {
        Value *items;
        uint32_t *characters; // if `is_text`
    };
    size_t length;
    bool is_text;
} Elements;

static inline Array *as_array(Value value) {
    return as_object(value);
}

static inline bool is_array(Value value) {
    return has_tag(value, TAG_OBJECT) && ((const Header *)as_object(value))->type <= TYPE_ARRAY;
}

static inline size_t array_rank(Value array) {
    return has_type(array, TYPE_ARRAY) ? as_array(array)->rank : 1;
}

// Whether VALUE is an array of one dimension, of any kind.
static inline bool is_vector(Value value) {
    return is_array(value) && array_rank(value) == 1;
}

static inline bool has_fill_pointer(Value value) {
    return has_type(value, TYPE_ARRAY) && (as_array(value)->header.flags & ARRAY_HAS_FILL_POINTER);
}

bool is_bit_vector(Value value);
size_t array_dimension(Value array, size_t axis);
ElementType array_element_type(Value array);

// The Vector or String in which the elements of ARRAY lie.
Value array_storage(Value array);

Elements displaced_elements(Value array);

// All the elements, and those below the fill pointer.
static inline Elements array_elements(Value array) {
    if (has_type(array, TYPE_ARRAY)) {
        if (as_array(array)->header.flags & ARRAY_DISPLACED) return displaced_elements(array);
        array = as_array(array)->data;
    }
    if (has_type(array, TYPE_STRING))
        return (Elements){
            {.characters = as_string(array)->characters}, as_string(array)->length, true};
    return (Elements){{as_vector(array)->items}, as_vector(array)->length, false};
}

static inline Elements active_elements(Value array) {
    Elements elements = array_elements(array);
    if (has_type(array, TYPE_ARRAY)) elements.length = as_array(array)->length;
    return elements;
}

// Neither of these checks INDEX.
static inline Value element_at(Elements elements, size_t index) {
    return elements.is_text ? from_character(elements.characters[index]) : elements.items[index];
}

static inline void set_element(Elements elements, size_t index, Value item) {
    if (elements.is_text)
        elements.characters[index] = check_character(item);
    else
        elements.items[index] = item;
}

// A simple array of one dimension, filled with zeros or with null characters.
Value make_typed_vector(ElementType type, size_t length);

// An Array of the list DIMENSIONS, whose `data` the caller must set.
Array *make_array_header(Value dimensions);

// The array that #nA reads: CONTENTS is sequences nested RANK deep.
Value array_from_contents(size_t rank, Value contents);

// Stores CONTENTS, which is sequences nested as deep as ARRAY's rank, in ARRAY.
void fill_array(Value array, Value contents);

// Says "index 9 is out of range for a vector of length 9", of a list, a string or a vector.
_Noreturn void raise_index_error(Value sequence, Value index, size_t length);

#endif
