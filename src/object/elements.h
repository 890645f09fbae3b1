// Runs of array elements, of every element type, and the simple vectors that hold them.
//
// A simple vector is a Vector, a String or a PackedVector. All three begin alike: the header, whose
// flags are the ElementType, then the length, then the elements. Only a Vector holds pointers.
#ifndef TILELISP_OBJECT_ELEMENTS_H
#define TILELISP_OBJECT_ELEMENTS_H

#include "object/error.h"
#include "object/text.h"

#include <limits.h>

// The types that arrays tell apart. Past ELEMENT_T, none includes a later one.
typedef enum {
    ELEMENT_T,
    ELEMENT_NIL,
    ELEMENT_CHARACTER,
    ELEMENT_SINGLE,
    ELEMENT_DOUBLE,
    ELEMENT_BIT,
    ELEMENT_UNSIGNED_2,
    ELEMENT_UNSIGNED_4,
    ELEMENT_UNSIGNED_7,
    ELEMENT_UNSIGNED_8,
    ELEMENT_SIGNED_8,
    ELEMENT_UNSIGNED_15,
    ELEMENT_UNSIGNED_16,
    ELEMENT_SIGNED_16,
    ELEMENT_UNSIGNED_31,
    ELEMENT_UNSIGNED_32,
    ELEMENT_SIGNED_32,
    ELEMENT_UNSIGNED_62,
    ELEMENT_FIXNUM,
    ELEMENT_UNSIGNED_63,
    ELEMENT_UNSIGNED_64,
    ELEMENT_SIGNED_64,
    ELEMENT_TYPE_COUNT
} ElementType;

typedef struct {
    uint8_t width;     // the bits that an element takes up
    uint8_t precision; // the bits of an integer, with any sign; 0 for other types
    bool is_signed;
} ElementFormat;

extern const ElementFormat element_formats[ELEMENT_TYPE_COUNT];

// Numbers as C has them, without tags. Those narrower than a byte fill each from its low end.
// There is room to read a whole word from any of the bytes.
typedef struct {
    Header header;
    size_t length;
    uint8_t bytes[];
} PackedVector;

// Elements in place, not a copy. Storage never shrinks, so this stays safe to use, from the C
// stack, even if its array is adjusted.
typedef struct {
    union {
        Value *items;         // for ELEMENT_T
        uint32_t *characters; // for ELEMENT_CHARACTER
        uint8_t *bytes;
    };
    size_t length;
    ElementType type;
    unsigned first_bit; // where the first element starts within its byte
} Elements;

static inline Elements vector_elements(Value simple_vector) {
    PackedVector *vector = as_object(simple_vector);
    return (Elements){
        {.bytes = vector->bytes}, vector->length, (ElementType)vector->header.flags, 0};
}

// These take an Elements in pieces, which go in registers.
Value packed_element(const uint8_t *bytes, ElementType type, unsigned first_bit, size_t index);
void set_packed_element(uint8_t *bytes, ElementType type, unsigned first_bit, size_t index,
                        Value item);

// None of the functions below checks an index. All that store check the type of what they store.

static inline Value element_at(Elements elements, size_t index) {
    if (LIKELY(elements.type == ELEMENT_T)) return elements.items[index];
    if (elements.type == ELEMENT_CHARACTER) return from_character(elements.characters[index]);
    return packed_element(elements.bytes, elements.type, elements.first_bit, index);
}

static inline void set_element(Elements elements, size_t index, Value item) {
    if (LIKELY(elements.type == ELEMENT_T))
        elements.items[index] = item;
    else if (elements.type == ELEMENT_CHARACTER)
        elements.characters[index] = check_character(item);
    else
        set_packed_element(elements.bytes, elements.type, elements.first_bit, index, item);
}

static inline Elements slice_elements(Elements elements, size_t start, size_t length) {
    size_t bit = elements.first_bit + start * element_formats[elements.type].width;
    return (Elements){
        {.bytes = elements.bytes + bit / CHAR_BIT}, length, elements.type, bit % CHAR_BIT};
}

void fill_elements(Elements elements, Value item);

// TO must have room for all of FROM. The two may overlap.
void copy_elements(Elements to, Elements from);

// These look for elements that are ITEM itself or, if they are packed, eql to it. If there is none,
// the position is the length.
size_t count_identical(Elements elements, Value item);
size_t position_of_identical(Elements elements, Value item);

// A chunk is the bits of packed ELEMENTS from BIT on: as many as this, or as there are.
enum { CHUNK_BITS = 56 };
uint64_t load_chunk(Elements elements, size_t bit);
void store_chunk(Elements elements, size_t bit, uint64_t chunk);

// A simple vector, filled with zeros or with null characters.
Value make_typed_vector(ElementType type, size_t length);

// Such as BIT or (UNSIGNED-BYTE 8).
Value element_type_specifier(ElementType type);

#endif
