// Packed elements: turning Values into bits and back, and moving many at once.
//
// Elements narrower than a byte are handled in chunks, each read as one unaligned word. A chunk has
// 56 bits, so that it fits in that word at whichever of a byte's eight bits it starts. Every packed
// vector has a spare word at its end, which keeps the last such read within the vector.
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

static inline uint64_t load_bits(const void *data, unsigned width, unsigned first_bit,
                                 size_t index) {
    switch (width) {
    case 0: raise_error("an array whose element type is NIL has no elements to read");
    case 8: return ((const uint8_t *)data)[index];
    case 16: return ((const uint16_t *)data)[index];
    case 32: return ((const uint32_t *)data)[index];
    case 64: return ((const uint64_t *)data)[index];
    default: {
        size_t bit = first_bit + index * width;
        unsigned byte = ((const uint8_t *)data)[bit / CHAR_BIT];
        return byte >> bit % CHAR_BIT & ((1U << width) - 1);
    }
    }
}

static void store_bits(void *data, unsigned width, unsigned first_bit, size_t index,
                       uint64_t bits) {
    switch (width) {
    case 8: ((uint8_t *)data)[index] = (uint8_t)bits; break;
    case 16: ((uint16_t *)data)[index] = (uint16_t)bits; break;
    case 32: ((uint32_t *)data)[index] = (uint32_t)bits; break;
    case 64: ((uint64_t *)data)[index] = bits; break;
    default: {
        size_t bit = first_bit + index * width;
        uint8_t *byte = (uint8_t *)data + bit / CHAR_BIT;
        unsigned mask = ((1U << width) - 1) << bit % CHAR_BIT;
        *byte = (uint8_t)((*byte & ~mask) | bits << bit % CHAR_BIT);
    }
    }
}

Value packed_element(const uint8_t *bytes, ElementType type, unsigned first_bit, size_t index) {
    ElementFormat format = element_formats[type];
    uint64_t bits = load_bits(bytes, format.width, first_bit, index);
    if (type == ELEMENT_SINGLE) return bits << 32 | TAG_SINGLE;
    if (type == ELEMENT_DOUBLE) {
        double number;
        memcpy(&number, &bits, sizeof number);
        return make_double(number);
    }
    if (!format.is_signed) return integer_from_wide(bits);
    // Shifting up and back down copies the sign into the unused bits.
    int unused = 64 - format.width;
    return make_integer((int64_t)(bits << unused) >> unused);
}

static Wide least_integer(ElementFormat format) {
    return format.is_signed ? -((Wide)1 << (format.precision - 1)) : 0;
}

static Wide most_integer(ElementFormat format) {
    return ((Wide)1 << (format.precision - format.is_signed)) - 1;
}

static _Noreturn void raise_misfit(Value item, ElementType type) {
    Value specifier = element_type_specifier(type);
    ElementFormat format = element_formats[type];
    if (format.precision > 0)
        raise_wrong_type(item, specifier,
                         "~s does not fit in an array of ~s, which holds integers from ~d to ~d",
                         item, specifier, integer_from_wide(least_integer(format)),
                         integer_from_wide(most_integer(format)));
    if (type == ELEMENT_NIL)
        raise_wrong_type(item, specifier, "~s does not fit in an array of NIL, which holds nothing",
                         item);
    raise_wrong_type(item, specifier,
                     "~s does not fit in an array of ~s, which holds floats such as ~s", item,
                     specifier, make_float(type == ELEMENT_SINGLE ? KIND_SINGLE : KIND_DOUBLE, 1));
}

// Sets *BITS to what stands for ITEM in an array of TYPE, or returns false if it does not fit.
static inline bool encode(Value item, ElementType type, uint64_t *bits) {
    ElementFormat format = element_formats[type];
    if (format.precision > 0) {
        if (!is_wide(item)) return false;
        *bits = (uint64_t)as_wide(item);
        return (as_wide(item) - least_integer(format)) >> format.precision == 0;
    }
    *bits = type == ELEMENT_T ? item : item >> 32;
    if (type == ELEMENT_DOUBLE && has_type(item, TYPE_DOUBLE)) {
        memcpy(bits, &(double){as_double(item)}, sizeof *bits);
        return true;
    }
    return type == ELEMENT_T || (type == ELEMENT_SINGLE && is_single(item)) ||
           (type == ELEMENT_CHARACTER && is_character(item));
}

void set_packed_element(uint8_t *bytes, ElementType type, unsigned first_bit, size_t index,
                        Value item) {
    uint64_t bits;
    if (!encode(item, type, &bits)) raise_misfit(item, type);
    store_bits(bytes, element_formats[type].width, first_bit, index, bits);
}

// Chunks

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's low bits come first");

static uint64_t low_bits(size_t count) {
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

static inline uint64_t chunk_mask(Elements elements, size_t bit) {
    size_t left = elements.length * element_formats[elements.type].width - bit;
    return low_bits(left < CHUNK_BITS ? left : CHUNK_BITS);
}

uint64_t load_chunk(Elements elements, size_t bit) {
    size_t place = elements.first_bit + bit;
    uint64_t word;
    memcpy(&word, elements.bytes + place / CHAR_BIT, sizeof word);
    return word >> place % CHAR_BIT & chunk_mask(elements, bit);
}

void store_chunk(Elements elements, size_t bit, uint64_t chunk) {
    size_t place = elements.first_bit + bit;
    uint64_t word, mask = chunk_mask(elements, bit) << place % CHAR_BIT;
    memcpy(&word, elements.bytes + place / CHAR_BIT, sizeof word);
    word = (word & ~mask) | (chunk << place % CHAR_BIT & mask);
    memcpy(elements.bytes + place / CHAR_BIT, &word, sizeof word);
}

// Many elements

// Like memmove, this goes backwards if it would otherwise overwrite what it has yet to read.
static void copy_chunks(Elements to, Elements from) {
    bool is_backward = to.bytes == from.bytes ? to.first_bit > from.first_bit
                                              : (uintptr_t)to.bytes > (uintptr_t)from.bytes;
    size_t count = (from.length * element_formats[from.type].width + CHUNK_BITS - 1) / CHUNK_BITS;
    for (size_t i = 0; i < count; i++) {
        size_t bit = (is_backward ? count - 1 - i : i) * CHUNK_BITS;
        store_chunk(to, bit, load_chunk(from, bit));
    }
}

void copy_elements(Elements to, Elements from) {
    size_t width = element_formats[from.type].width;
    if (to.type != from.type) {
        for (size_t i = 0; i < from.length; i++) {
            poll_interrupt();
            set_element(to, i, element_at(from, i));
        }
    } else if (width % CHAR_BIT == 0) {
        memmove(to.bytes, from.bytes, from.length * (width / CHAR_BIT));
    } else {
        copy_chunks(slice_elements(to, 0, from.length), from);
    }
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

// Elements no wider than a byte are searched a chunk at a time. ONES has the lowest bit of each
// element set, and this returns those bits for the elements that are WANTED.
static inline uint64_t chunk_matches(Elements elements, size_t bit, uint64_t ones,
                                     uint64_t wanted) {
    uint64_t differences = load_chunk(elements, bit) ^ (wanted * ones);
    for (unsigned shift = 1; shift < element_formats[elements.type].width; shift *= 2)
        differences |= differences >> shift;
    return ~differences & ones & chunk_mask(elements, bit);
}

// Returns the number of matches, or if IS_FIRST the position of the first.
static inline size_t search_identical(Elements elements, Value item, bool is_first) {
    unsigned width = element_formats[elements.type].width;
    size_t count = 0;
    uint64_t wanted;
    if (!encode(item, elements.type, &wanted)) return is_first ? elements.length : 0;
    wanted &= low_bits(width);
    if (width > CHAR_BIT) {
        for (size_t i = 0; i < elements.length; i++) {
            bool is_match = load_bits(elements.bytes, width, 0, i) == wanted;
            if (is_first && is_match) return i;
            count += is_match;
        }
    } else {
        uint64_t ones = UINT64_MAX / low_bits(width);
        for (size_t bit = 0; bit < elements.length * width; bit += CHUNK_BITS) {
            uint64_t found = chunk_matches(elements, bit, ones, wanted);
            if (is_first && found != 0) return (bit + (size_t)__builtin_ctzll(found)) / width;
            if (found != 0) count += (size_t)__builtin_popcountll(found);
        }
    }
    return is_first ? elements.length : count;
}

size_t count_identical(Elements elements, Value item) {
    return search_identical(elements, item, false);
}

size_t position_of_identical(Elements elements, Value item) {
    return search_identical(elements, item, true);
}

Value make_typed_vector(ElementType type, size_t length) {
    if (type == ELEMENT_T) return make_vector(length, from_fixnum(0));
    size_t width = element_formats[type].width;
    // No heap is as large as MOST_BYTES, so the allocation fails where the size would overflow.
    const Wide most_bytes = SIZE_MAX / 2, wanted = (Wide)length * (Wide)width / CHAR_BIT;
    size_t bytes = (size_t)(wanted < most_bytes ? wanted : most_bytes) + sizeof(uint64_t);
    PackedVector *vector = allocate_raw(sizeof(PackedVector) + bytes);
    vector->header = (Header){type == ELEMENT_CHARACTER ? TYPE_STRING : TYPE_PACKED_VECTOR, type};
    vector->length = length;
    memset(vector->bytes, 0, bytes);
    return from_object(vector);
}
