// The elements of arrays. Code is written for the header of the array at hand, which says its rank,
// its element type and whether it is displaced.
#include "native/translate.h"

#include "number/number.h"
#include "object/array.h"

enum { HIGHEST_RANK = 3, DATA = offsetof(Vector, items) - TAG_OBJECT };

// Shapes. Those of a simple array never change, so a type can stand for them.

static bool is_shape(Type type) {
    return type >= FIRST_SHAPE && !is_unboxed(type);
}

static Type shape_type(size_t rank, ElementType element) {
    return (Type)(FIRST_SHAPE + (rank - 1) * ELEMENT_TYPE_COUNT + element);
}

static size_t shape_rank(Type type) {
    return (size_t)(type - FIRST_SHAPE) / ELEMENT_TYPE_COUNT + 1;
}

Type without_shape(Type type) {
    if (!is_shape(type)) return type;
    return shape_rank(type) == 1 ? FIRST_OBJECT + TYPE_PACKED_VECTOR : AN_ARRAY;
}

// The element type of ARRAY if it is known, and to have RANK. Else ELEMENT_NIL.
static ElementType known_elements(Source array, size_t rank) {
    Type type = exact_type(array);
    if (is_shape(type) && shape_rank(type) == rank)
        return (ElementType)((type - FIRST_SHAPE) % ELEMENT_TYPE_COUNT);
    if (rank != 1) return ELEMENT_NIL;
    return type == A_VECTOR ? ELEMENT_T : type == A_STRING ? ELEMENT_CHARACTER : ELEMENT_NIL;
}

// Guards

static uint64_t header_bits(Value array) {
    uint64_t bits;
    memcpy(&bits, as_object(array), sizeof bits);
    return bits;
}

Value require_header(Source array) {
    Value model = peek(array);
    if (!is_array(model)) return UNBOUND;
    Register value = fetch(array, R0);
    if (known_type(array) == UNKNOWN) {
        compare_tag(value, AN_ARRAY);
        guard(NOT_EQUAL);
    }
    asm_compare_stored(BITS_64, at(value, -TAG_OBJECT), immediate(header_bits(model)));
    guard(NOT_EQUAL);
    if (known_type(array) == UNKNOWN) learn(array, type_of(model));
    return model;
}

// Returns the element type of ARRAY, having guarded it; or ELEMENT_NIL if there is no code for it.
static ElementType require_array(Source array, size_t rank) {
    if (rank == 1 && likely_type(array, UNKNOWN) == A_VECTOR && require(array, A_VECTOR))
        return ELEMENT_T;
    if (known_elements(array, rank) != ELEMENT_NIL) return known_elements(array, rank);
    Value model = peek(array);
    if (!is_array(model) || array_rank(model) != rank || rank == 0 || rank > HIGHEST_RANK ||
        (array_flags(model) & ARRAY_DISPLACED) || array_element_type(model) == ELEMENT_SIGNED_64 ||
        array_element_type(model) == ELEMENT_UNSIGNED_63)
        return ELEMENT_NIL;
    require_header(array);
    if (has_type(model, TYPE_PACKED_VECTOR) ||
        (rank > 1 && !(array_flags(model) & ARRAY_NOT_SIMPLE)))
        learn(array, shape_type(rank, array_element_type(model)));
    return array_element_type(model);
}

// Leaves the element's index in R0, and returns the register with the simple vector that holds it.
static Register locate(const Source *array, size_t rank) {
    bool is_simple = likely_type(*array, A_VECTOR) != AN_ARRAY;
    Register value = fetch(*array, R1);
    for (size_t axis = 0; axis < rank; axis++) {
        Address limit = is_simple ? FIELD(value, TAG_OBJECT, Vector, length)
                                  : FIELD(value, TAG_OBJECT, Array, dimensions);
        limit.offset += (ptrdiff_t)(axis * sizeof(size_t));
        Register subscript = axis == 0 ? R0 : R2;
        if (axis > 0) {
            load(R2, limit);
            asm_operate(MULTIPLY, R0, R0, in(R2));
        }
        asm_operate(SHIFT_RIGHT, subscript, fetch(array[1 + axis], subscript), immediate(1));
        asm_compare_stored(BITS_64, limit, in(subscript));
        bail(NOT_ABOVE);
        if (axis > 0) asm_operate(ADD, R0, R0, in(R2));
    }
    if (is_simple) return value;
    load(R1, FIELD(value, TAG_OBJECT, Array, data));
    return R1;
}

static Width width_of(ElementType type) {
    return (Width)__builtin_ctz(element_formats[type].width / 8U | 8U);
}

static bool holds_floats(ElementType type) {
    return type == ELEMENT_SINGLE || type == ELEMENT_DOUBLE;
}

// For an element narrower than a byte, this is its byte, and R1 has where in that it starts.
static Address element_address(const Source *array, size_t rank, ElementType type) {
    Register storage = locate(array, rank);
    unsigned bits = element_formats[type].width;
    if (bits >= 8) return (Address){storage, R0, width_of(type), DATA};
    asm_operate(SHIFT_LEFT, R0, R0, immediate((uint64_t)__builtin_ctz(bits)));
    asm_operate(SHIFT_RIGHT, R2, R0, immediate(3));
    asm_operate(ADD, R2, R2, in(storage));
    asm_operate(AND, R1, R0, immediate(7));
    return at(R2, DATA);
}

static ElementType require_element(const Source *array, size_t count) {
    for (size_t index = 0; index <= count; index++) box(array[index]);
    ElementType type = require_array(*array, count);
    for (size_t axis = 0; axis < count && type != ELEMENT_NIL; axis++)
        if (!require(array[1 + axis], A_FIXNUM)) return ELEMENT_NIL;
    return type;
}

static bool waits_for_array(const Source *array, size_t count) {
    return known_elements(*array, count) == ELEMENT_NIL && wait_for_values();
}

// Reading

static void get_integer(size_t place, Address element, ElementFormat format) {
    asm_load(format.width < 8 ? BITS_8 : (Width)element.shift, R0, element);
    if (format.width < 8) {
        asm_operate(SHIFT_RIGHT, R0, R0, in(R1));
        asm_operate(AND, R0, R0, immediate((1U << format.width) - 1));
    }
    uint64_t spare = format.is_signed && format.width < 64 ? 64U - format.width : 1;
    asm_operate(SHIFT_LEFT, R0, R0, immediate(spare));
    if (spare > 1) asm_operate(SHIFT_RIGHT, R0, R0, immediate(spare - 1));
    set(place, in(R0), A_FIXNUM);
}

bool translate_get(size_t place, const Source *array, size_t count) {
    if (waits_for_array(array, count)) return true;
    ElementType type = require_element(array, count);
    if (type == ELEMENT_NIL) return false;
    Address element = element_address(array, count, type);
    if (type == ELEMENT_T) {
        set_loaded(place, element);
    } else if (type == ELEMENT_CHARACTER) {
        asm_load(BITS_32, R0, element);
        asm_operate(SHIFT_LEFT, R0, R0, immediate(32));
        asm_operate(ADD, R0, R0, immediate(TAG_CHARACTER));
        set(place, in(R0), A_CHARACTER);
    } else if (holds_floats(type)) {
        asm_float_load(width_of(type), F0, element);
        set_float(width_of(type), place, F0);
    } else if (type == ELEMENT_UNSIGNED_64) {
        load(R0, element);
        set_word(place, R0);
    } else {
        get_integer(place, element, element_formats[type]);
    }
    return true;
}

// Writing

// Guards that ITEM is an integer that fits TYPE, or a character. Returns a register with its bits,
// or NO_REGISTER.
static Register unwrap(Source item, ElementType type) {
    ElementFormat format = element_formats[type];
    if (type == ELEMENT_UNSIGNED_64)
        return fits_word(item, false) ? fetch_word(item, borrow(), false) : NO_REGISTER;
    box(item);
    if (!require(item, format.precision > 0 ? A_FIXNUM : A_CHARACTER)) return NO_REGISTER;
    Register value = fetch(item, R0), bits = borrow();
    asm_operate(SHIFT_RIGHT, bits, value, immediate(format.precision > 0 ? 1 : 32));
    if (format.precision > 0) {
        uint64_t count = (uint64_t)1 << format.precision;
        asm_operate(ADD, R0, bits, immediate(format.is_signed ? count / 2 : 0));
        asm_compare(R0, immediate(count));
        bail(NOT_BELOW);
    }
    return bits;
}

// The old bits are cancelled by their difference from the new.
static void put_narrow(Address byte, Register bits, unsigned width) {
    asm_load(BITS_8, R0, byte);
    asm_operate(SHIFT_RIGHT, R0, R0, in(R1));
    asm_operate(XOR, bits, bits, in(R0));
    asm_operate(AND, bits, bits, immediate((1U << width) - 1));
    asm_operate(SHIFT_LEFT, bits, bits, in(R1));
    asm_load(BITS_8, R0, byte);
    asm_operate(XOR, R0, R0, in(bits));
    asm_store(BITS_8, byte, in(R0));
}

bool translate_put(Source item, const Source *array, size_t count) {
    if (waits_for_array(array, count)) return true;
    ElementType type = require_element(array, count);
    if (type == ELEMENT_NIL) return false;
    if (type == ELEMENT_T) {
        box(item);
        Address element = element_address(array, count, type);
        store(element, operand(item, R2));
        return true;
    }
    if (holds_floats(type)) {
        Type wanted = type == ELEMENT_SINGLE ? A_SINGLE : A_DOUBLE;
        if (boxed_type(known_type(item)) != wanted && !require(item, wanted)) return false;
        FloatRegister number = fetch_float(width_of(type), item, F0);
        asm_float_store(width_of(type), element_address(array, count, type), number);
        return true;
    }
    Register bits = unwrap(item, type);
    if (bits == NO_REGISTER) return false;
    Address element = element_address(array, count, type);
    if (element_formats[type].width < 8)
        put_narrow(element, bits, element_formats[type].width);
    else
        asm_store(width_of(type), element, in(bits));
    return true;
}

bool translate_push(size_t place, Source item, Source vector) {
    if (wait_for_values()) return true;
    if (!has_fill_pointer(peek(vector))) return false;
    ElementType type = require_array(vector, 1);
    if (type == ELEMENT_NIL || holds_floats(type) || element_formats[type].width < 8) return false;
    Register bits = type == ELEMENT_T ? fetch(item, borrow()) : unwrap(item, type);
    if (bits == NO_REGISTER) return false;
    Register array = fetch(vector, R2);
    load(R0, FIELD(array, TAG_OBJECT, Array, length));
    asm_compare_stored(BITS_64, FIELD(array, TAG_OBJECT, Array, size), in(R0));
    bail(NOT_ABOVE);
    load(R1, FIELD(array, TAG_OBJECT, Array, data));
    asm_store(width_of(type), (Address){R1, R0, width_of(type), DATA}, in(bits));
    asm_operate(ADD, R1, R0, immediate(1));
    store(FIELD(array, TAG_OBJECT, Array, length), in(R1));
    asm_operate(SHIFT_LEFT, R0, R0, immediate(1));
    set(place, in(R0), A_FIXNUM);
    return true;
}
