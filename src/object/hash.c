// Hash codes for eq, eql, equal and equalp.
//
// Boards differ in any of their cells, so a key is hashed whole. The bounds on size and depth are
// only there to make a circular key finite.
#include "object/hash.h"

#include "number/number.h"
#include "object/equal.h"
#include "object/symbol.h"
#include "object/text.h"

enum { MOST_PARTS = 100000, MOST_DEPTH = 200 };

typedef struct {
    TableTest test;
    int64_t parts_left;
} Hasher;

static uint64_t hash_number(Value number) {
    if (has_type(number, TYPE_RATIO))
        return mix_hash(mix_hash(0, hash_number(numerator_of(number))),
                        hash_number(denominator_of(number)));
    if (is_complex(number))
        return mix_hash(mix_hash(0, hash_number(real_part(number))),
                        hash_number(imaginary_part(number)));
    uint64_t hash = number;
    if (has_type(number, TYPE_DOUBLE)) {
        double value = as_double(number);
        memcpy(&hash, &value, sizeof hash);
    } else if (has_type(number, TYPE_BIGNUM)) {
        const Bignum *bignum = as_bignum(number);
        hash = (uint64_t)bignum->size;
        for (mp_size_t i = 0; i < bignum->size || i < -bignum->size; i++)
            hash = mix_hash(hash, bignum->limbs[i]);
    }
    return hash;
}

static uint64_t hash_part(Hasher *hasher, Value key, int depth);

// Boards and states are mostly made of these two, which are worth settling without a call.
static inline uint64_t hash_item(Hasher *hasher, Value item, int depth) {
    return is_fixnum(item) || is_symbol(item) ? hash_identity(item)
                                              : hash_part(hasher, item, depth + 1);
}

static inline uint64_t hash_list(Hasher *hasher, Value list, int depth) {
    uint64_t hash = TAG_CONS;
    for (; is_cons(list); list = as_cons(list)->cdr) {
        if (--hasher->parts_left < 0) return hash;
        hash = mix_hash(hash, hash_item(hasher, as_cons(list)->car, depth));
    }
    return list == NIL ? hash : mix_hash(hash, hash_item(hasher, list, depth));
}

static uint64_t hash_elements(Hasher *hasher, Elements elements, int depth) {
    uint64_t hash = elements.length;
    for (size_t i = 0; i < elements.length && --hasher->parts_left >= 0; i++)
        hash = mix_hash(hash, hash_item(hasher, element_at(elements, i), depth));
    return hash;
}

static uint64_t hash_bits(Elements bits) {
    uint64_t hash = bits.length;
    for (size_t bit = 0; bit < bits.length; bit += CHUNK_BITS)
        hash = mix_hash(hash, load_chunk(bits, bit));
    return hash;
}

// Whatever equalp cannot tell apart must hash alike: 1 and 1.0, a letter in either case, a string
// and a vector of its characters, and tables whose entries are in different orders.
static uint64_t hash_atom_for_equalp(Hasher *hasher, Value key, int depth) {
    if (is_number(key))
        return hash_number(make_complex(number_to_rational(real_part(key)),
                                        number_to_rational(imaginary_part(key))));
    if (is_character(key)) return character_downcase(as_character(key));
    if (is_array(key)) return hash_elements(hasher, active_elements(key), depth);
    if (is_structure(key) && !is_instance(key))
        return hash_elements(hasher, structure_elements(key), depth);
    return has_type(key, TYPE_HASH_TABLE) ? table_count(key) : key;
}

static uint64_t hash_part(Hasher *hasher, Value key, int depth) {
    if (depth > MOST_DEPTH) return 0;
    if (is_cons(key)) return hash_list(hasher, key, depth);
    if (hasher->test == TEST_EQUALP) return hash_atom_for_equalp(hasher, key, depth);
    if (is_string(key)) return text_hash(string_text(key));
    if (is_bit_vector(key)) return hash_bits(active_elements(key));
    if (is_pathname(key)) return hash_elements(hasher, structure_elements(key), depth);
    return is_number(key) ? hash_number(key) : key;
}

uint64_t hash_other(Value key, TableTest test) {
    if (test == TEST_EQ) return key;
    if (test == TEST_EQL) return is_number(key) ? hash_number(key) : key;
    Hasher hasher = {test, MOST_PARTS};
    return is_cons(key) ? hash_list(&hasher, key, 0) : hash_part(&hasher, key, 0);
}
