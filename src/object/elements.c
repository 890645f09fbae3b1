// Packed elements: turning Values into bits and back, and moving many at once.
#include "object/elements.h"

#include "number/number.h"
#include "object/list.h"
#include "object/symbol.h"

#include <limits.h>

const ElementFormat element_formats[ELEMENT_TYPE_COUNT] = {
    [ELEMENT_T] = {64, 0, false},
    [ELEMENT_NIL] = {0, 0, false},
    [ELEMENT_CHARACTER] = {32, 0, false},
    [ELEMENT_SINGLE] = {32, 0, false},
    [ELEMENT_DOUBLE] = {64, 0, false},
    [ELEMENT_BIT] = {1, 1, false},
    [ELEMENT_UNSIGNED_2] = {2, 2, false},
    [ELEMENT_UNSIGNED_4] = {4, 4, false},
    [ELEMENT_UNSIGNED_7] = {8, 7, false},
    [ELEMENT_UNSIGNED_8] = {8, 8, false},
    [ELEMENT_SIGNED_8] = {8, 8, true},
    [ELEMENT_UNSIGNED_15] = {16, 15, false},
    [ELEMENT_UNSIGNED_16] = {16, 16, false},
    [ELEMENT_SIGNED_16] = {16, 16, true},
    [ELEMENT_UNSIGNED_31] = {32, 31, false},
    [ELEMENT_UNSIGNED_32] = {32, 32, false},
    [ELEMENT_SIGNED_32] = {32, 32, true},
    [ELEMENT_UNSIGNED_62] = {64, 62, false},
    [ELEMENT_FIXNUM] = {64, 63, true},
    [ELEMENT_UNSIGNED_63] = {64, 63, false},
    [ELEMENT_UNSIGNED_64] = {64, 64, false},
    [ELEMENT_SIGNED_64] = {64, 64, true},
};

Value element_type_specifier(ElementType type) {
    ElementFormat format = element_formats[type];
    switch (type) {
    case ELEMENT_T: return T;
    case ELEMENT_NIL: return NIL;
    case ELEMENT_CHARACTER: return SYMBOL("CHARACTER");
    case ELEMENT_SINGLE: return SYMBOL("SINGLE-FLOAT");
    case ELEMENT_DOUBLE: return SYMBOL("DOUBLE-FLOAT");
    case ELEMENT_BIT: return SYMBOL("BIT");
    case ELEMENT_FIXNUM: return SYMBOL("FIXNUM");
    default:
        return LIST(format.is_signed ? SYMBOL("SIGNED-BYTE") : SYMBOL("UNSIGNED-BYTE"),
                    from_fixnum(format.precision));
    }
}

// One element

static uint64_t load_bits(const Elements *elements, size_t index) {
    const void *data = elements->bytes;
    unsigned width = element_formats[elements->type].width;
    switch (width) {
    case 0: raise_error("an array whose element type is NIL has no elements to read");
    case 8: return ((const uint8_t *)data)[index];
    case 16: return ((const uint16_t *)data)[index];
    case 32: return ((const uint32_t *)data)[index];
    case 64: return ((const uint64_t *)data)[index];
    default: {
        size_t bit = elements->first_bit + index * width;
        return (unsigned)elements->bytes[bit / CHAR_BIT] >> bit % CHAR_BIT & ((1U << width) - 1);
    }
    }
}

static void store_bits(const Elements *elements, size_t index, uint64_t bits) {
    void *data = elements->bytes;
    unsigned width = element_formats[elements->type].width;
    switch (width) {
    case 8: ((uint8_t *)data)[index] = (uint8_t)bits; break;
    case 16: ((uint16_t *)data)[index] = (uint16_t)bits; break;
    case 32: ((uint32_t *)data)[index] = (uint32_t)bits; break;
    case 64: ((uint64_t *)data)[index] = bits; break;
    default: {
        size_t bit = elements->first_bit + index * width;
        uint8_t *byte = &elements->bytes[bit / CHAR_BIT];
        unsigned mask = ((1U << width) - 1) << bit % CHAR_BIT;
        *byte = (uint8_t)((*byte & ~mask) | bits << bit % CHAR_BIT);
    }
    }
}

Value packed_element(const Elements *elements, size_t index) {
    uint64_t bits = load_bits(elements, index);
    if (elements->type == ELEMENT_SINGLE) return bits << 32 | TAG_SINGLE;
    if (elements->type == ELEMENT_DOUBLE) {
        double number;
        memcpy(&number, &bits, sizeof number);
        return make_double(number);
    }
    ElementFormat format = element_formats[elements->type];
    if (!format.is_signed) return integer_from_wide(bits);
    int unused = 64 - format.width;
    return integer_from_wide((int64_t)(bits << unused) >> unused);
}

static Wide least_integer(ElementFormat format) {
    return format.is_signed ? -((Wide)1 << (format.precision - 1)) : 0;
}

static Wide most_integer(ElementFormat format) {
    return ((Wide)1 << (format.precision - format.is_signed)) - 1;
}

static _Noreturn void raise_misfit(Value item, ElementType type) {
    Value specifier = element_type_specifier(type);
    Value slots = LIST(KEYWORD("DATUM"), item, KEYWORD("EXPECTED-TYPE"), specifier);
    ElementFormat format = element_formats[type];
    if (format.precision > 0)
        raise_condition(SYMBOL("TYPE-ERROR"), slots,
                        "~s does not fit in an array of ~s, which holds integers from ~d to ~d",
                        item, specifier, integer_from_wide(least_integer(format)),
                        integer_from_wide(most_integer(format)));
    if (type == ELEMENT_NIL)
        raise_condition(SYMBOL("TYPE-ERROR"), slots,
                        "~s does not fit in an array of NIL, which holds nothing", item);
    raise_condition(SYMBOL("TYPE-ERROR"), slots,
                    "~s does not fit in an array of ~s, which holds floats such as ~s", item,
                    specifier, make_float(type == ELEMENT_SINGLE ? KIND_SINGLE : KIND_DOUBLE, 1));
}

static uint64_t item_bits(Value item, ElementType type) {
    ElementFormat format = element_formats[type];
    if (format.precision > 0 && is_wide(item)) {
        Wide integer = as_wide(item);
        if (integer >= least_integer(format) && integer <= most_integer(format))
            return (uint64_t)integer;
    }
    if (type == ELEMENT_SINGLE && is_single(item)) return item >> 32;
    if (type != ELEMENT_DOUBLE || !has_type(item, TYPE_DOUBLE)) raise_misfit(item, type);
    uint64_t bits;
    memcpy(&bits, &(double){as_double(item)}, sizeof bits);
    return bits;
}

void set_packed_element(const Elements *elements, size_t index, Value item) {
    store_bits(elements, index, item_bits(item, elements->type));
}

// Many elements

Elements slice_elements(Elements elements, size_t start, size_t length) {
    size_t bit = elements.first_bit + start * element_formats[elements.type].width;
    return (Elements){
        {.bytes = elements.bytes + bit / CHAR_BIT}, length, elements.type, bit % CHAR_BIT};
}

static void copy_each(Elements to, Elements from, size_t start, size_t end, bool is_backward) {
    for (size_t i = start; i < end; i++) {
        size_t index = is_backward ? end - 1 - (i - start) : i;
        poll_interrupt();
        set_element(to, index, element_at(from, index));
    }
}

void copy_elements(Elements to, Elements from) {
    size_t width = element_formats[from.type].width;
    size_t bytes = from.length * width / CHAR_BIT;
    if (to.type == from.type && width % CHAR_BIT == 0) {
        memmove(to.bytes, from.bytes, bytes);
        return;
    }
    // Elements that share bytes move a byte at a time if they lie alike, but for those at the ends.
    size_t head = from.length, tail = from.length;
    if (to.type == from.type && to.first_bit == from.first_bit && bytes > 1) {
        head = (CHAR_BIT - from.first_bit) / width;
        tail = head + (bytes - 1) * CHAR_BIT / width;
    }
    bool is_backward = to.bytes == from.bytes ? to.first_bit > from.first_bit
                                              : (uintptr_t)to.bytes > (uintptr_t)from.bytes;
    copy_each(to, from, is_backward ? tail : 0, is_backward ? from.length : head, is_backward);
    if (tail > head) memmove(to.bytes + 1, from.bytes + 1, bytes - 1);
    copy_each(to, from, is_backward ? 0 : tail, is_backward ? head : from.length, is_backward);
}

// Sets a few, and then doubles the part that is done.
void fill_elements(Elements elements, Value item) {
    enum { SET_SINGLY = 32 };
    size_t done = 0;
    for (; done < elements.length && done < SET_SINGLY; done++) set_element(elements, done, item);
    for (; done < elements.length; done *= 2) {
        size_t count = elements.length - done < done ? elements.length - done : done;
        copy_elements(slice_elements(elements, done, count), slice_elements(elements, 0, count));
    }
}

Value make_typed_vector(ElementType type, size_t length) {
    if (type == ELEMENT_T) return make_vector(length, from_fixnum(0));
    size_t width = element_formats[type].width;
    size_t bytes = (size_t)(((Wide)length * (Wide)width + CHAR_BIT - 1) / CHAR_BIT);
    PackedVector *vector = allocate_raw(sizeof(PackedVector) + bytes);
    vector->header = (Header){type == ELEMENT_CHARACTER ? TYPE_STRING : TYPE_PACKED_VECTOR, type};
    vector->length = length;
    memset(vector->bytes, 0, bytes);
    return from_object(vector);
}
