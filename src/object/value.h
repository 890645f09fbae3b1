// The representation of Lisp values: one tagged word each.
//
// A word with a low bit of 0 is a 63-bit fixnum. Otherwise its low four bits are a tag, and the
// rest is an immediate datum or the address of a 16-byte-aligned heap object.
#ifndef TILELISP_OBJECT_VALUE_H
#define TILELISP_OBJECT_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t Value;

enum {
    TAG_CONS = 1,
    TAG_OBJECT = 3, // starts with a Header
    TAG_SYMBOL = 5,
    TAG_FUNCTION = 7,
    TAG_STRUCTURE = 9,
    TAG_CHARACTER = 11,
    TAG_SINGLE = 13,
    TAG_MARKER = 15,
    TAG_MASK = 15
};

// NIL and T are symbols without an address, so that testing for them needs no memory.
#define NIL ((Value)TAG_SYMBOL)
#define T ((Value)(16 + TAG_SYMBOL))

// Markers never reach Lisp code.
#define UNBOUND ((Value)TAG_MARKER)         // in the value cell of a symbol that has none
#define MISSING ((Value)(16 + TAG_MARKER))  // an optional or keyword argument that was not given
#define MULTIPLE ((Value)(32 + TAG_MARKER)) // from a builtin: see return_values

#define FIXNUM_MAX (INT64_MAX / 2)
#define FIXNUM_MIN (INT64_MIN / 2)

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum {
    TYPE_VECTOR,
    TYPE_STRING,
    TYPE_PACKED_VECTOR,
    TYPE_ARRAY,
    TYPE_BIGNUM,
    TYPE_RATIO,
    TYPE_DOUBLE,
    TYPE_COMPLEX,
    TYPE_HASH_TABLE,
    TYPE_STREAM,
    TYPE_PACKAGE,
    TYPE_LAYOUT,
    TYPE_PROTOTYPE,
    TYPE_BOX,
    TYPE_READER,
    TYPE_ENVIRONMENT
} ObjectType;

typedef struct {
    uint32_t type;  // an ObjectType
    uint32_t flags; // each type has its own
} Header;

typedef struct {
    Value car, cdr;
} Cons;

// A simple vector that can hold anything. See elements.h and array.h for the other arrays.
typedef struct {
    Header header;
    size_t length;
    Value items[];
} Vector;

// A simple string, in code points.
typedef struct {
    Header header;
    size_t length;
    uint32_t characters[];
} String;

enum {
    LAYOUT_INSTANCE = 1, // see Structure
    LAYOUT_RETIRED = 2,  // its class has since been given other slots
    LAYOUT_RELIED_ON = 4 // machine code takes it never to change
};

// What the objects made from one definition of a structure or a class have in common.
typedef struct {
    Header header;
    Value name;
    Value slot_names; // a list of symbols
    Value ancestors;  // its class and all that this inherits from, nearest first
    size_t slot_count;
} Layout;

// An instance of a class, a condition included, may be given other slots. So its slot_count is 0,
// and one further word, slots[0], holds a vector of them.
typedef struct {
    const Layout *layout;
    Value slots[];
} Structure;

// Tags

static inline bool has_tag(Value value, unsigned tag) {
    return ((value - tag) & TAG_MASK) == 0;
}

static inline Value tag_pointer(const void *pointer, unsigned tag) {
    return (Value)(uintptr_t)pointer + tag;
}

static inline void *untag_pointer(Value value, unsigned tag) {
    return (void *)(uintptr_t)(value - tag);
}

static inline Value from_object(const void *object) {
    return tag_pointer(object, TAG_OBJECT);
}

static inline void *as_object(Value value) {
    return untag_pointer(value, TAG_OBJECT);
}

static inline bool has_type(Value value, ObjectType type) {
    return has_tag(value, TAG_OBJECT) && ((const Header *)as_object(value))->type == type;
}

// Booleans and optional arguments

static inline Value from_bool(bool truth) {
    return truth ? T : NIL;
}

// Whether an optional argument was given, and is not NIL.
static inline bool is_true(Value value) {
    return value != NIL && value != MISSING;
}

static inline Value or_default(Value argument, Value fallback) {
    return argument == MISSING ? fallback : argument;
}

// Immediates

static inline bool is_fixnum(Value value) {
    return (value & 1) == 0;
}

static inline Value from_fixnum(int64_t number) {
    return (Value)number << 1;
}

static inline Value from_size(size_t size) {
    return (Value)size << 1;
}

static inline int64_t as_fixnum(Value value) {
    return (int64_t)value >> 1;
}

static inline bool is_character(Value value) {
    return has_tag(value, TAG_CHARACTER);
}

static inline Value from_character(uint32_t code) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it overlooks the cast
    return (Value)code << 32 | TAG_CHARACTER;
}

static inline uint32_t as_character(Value value) {
    return (uint32_t)(value >> 32);
}

static inline bool is_single(Value value) {
    return has_tag(value, TAG_SINGLE);
}

static inline Value from_single(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (Value)bits << 32 | TAG_SINGLE;
}

static inline float as_single(Value value) {
    uint32_t bits = (uint32_t)(value >> 32);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// Heap objects. No as_ function checks its argument.

static inline bool is_cons(Value value) {
    return has_tag(value, TAG_CONS);
}

static inline bool is_list(Value value) {
    return is_cons(value) || value == NIL;
}

static inline Cons *as_cons(Value value) {
    return untag_pointer(value, TAG_CONS);
}

static inline bool is_symbol(Value value) {
    return has_tag(value, TAG_SYMBOL);
}

static inline bool is_function(Value value) {
    return has_tag(value, TAG_FUNCTION);
}

static inline bool is_structure(Value value) {
    return has_tag(value, TAG_STRUCTURE);
}

static inline Structure *as_structure(Value value) {
    return untag_pointer(value, TAG_STRUCTURE);
}

static inline bool is_instance(Value value) {
    return is_structure(value) && (as_structure(value)->layout->header.flags & LAYOUT_INSTANCE);
}

static inline Vector *as_vector(Value value) {
    return as_object(value);
}

static inline String *as_string(Value value) {
    return as_object(value);
}

#endif
