// The equality predicates eql, equal and equalp.
#include "object/equal.h"

#include "number/number.h"
#include "object/array.h"
#include "object/symbol.h"
#include "object/table.h"
#include "object/text.h"

#include <math.h>

typedef bool Equality(Value a, Value b);

// 0.0 and -0.0 are equal as numbers, but are not eql.
bool objects_are_eql(Value a, Value b) {
    if (has_type(a, TYPE_DOUBLE))
        return has_type(b, TYPE_DOUBLE) && as_double(a) == as_double(b) &&
               !signbit(as_double(a)) == !signbit(as_double(b));
    if (is_complex(a))
        return is_complex(b) && is_eql(real_part(a), real_part(b)) &&
               is_eql(imaginary_part(a), imaginary_part(b));
    return is_rational(a) && is_rational(b) && number_compare(a, b) == 0;
}

bool is_pathname(Value value) {
    return is_structure(value) && as_structure(value)->layout->name == SYMBOL("PATHNAME");
}

static bool elements_match(Elements a, Elements b, Equality *match) {
    if (a.length != b.length) return false;
    check_c_stack();
    for (size_t i = 0; i < a.length; i++) {
        poll_interrupt();
        if (element_at(a, i) != element_at(b, i) && !match(element_at(a, i), element_at(b, i)))
            return false;
    }
    return true;
}

static bool bits_match(Elements a, Elements b) {
    if (a.length != b.length) return false;
    for (size_t bit = 0; bit < a.length; bit += CHUNK_BITS)
        if (load_chunk(a, bit) != load_chunk(b, bit)) return false;
    return true;
}

Elements structure_elements(Value structure) {
    Structure *instance = as_structure(structure);
    return (Elements){{instance->slots}, instance->layout->slot_count, ELEMENT_T, 0};
}

static bool structures_match(Value a, Value b, Equality *match) {
    return is_structure(b) && as_structure(a)->layout == as_structure(b)->layout &&
           elements_match(structure_elements(a), structure_elements(b), match);
}

// Compares two conses. Two circular lists would go on for ever, so this watches for A to come
// round to a cell it has marked, with the mark moving on at each power of two.
static inline bool lists_match(Value a, Value b, Equality *match) {
    check_c_stack();
    poll_interrupt();
    Value marked_a = NIL;
    Value marked_b = NIL;
    for (size_t steps = 1; is_cons(a) && is_cons(b) && a != b; steps++) {
        Value first = as_cons(a)->car;
        if (first != as_cons(b)->car && !match(first, as_cons(b)->car)) return false;
        if (UNLIKELY(steps >= SHORT_LIST)) {
            poll_interrupt();
            if (a == marked_a && b == marked_b) raise_error("cannot compare two circular lists");
            if ((steps & (steps - 1)) == 0) marked_a = a, marked_b = b;
        }
        a = as_cons(a)->cdr;
        b = as_cons(b)->cdr;
    }
    return a == b || match(a, b);
}

bool are_equal_in_full(Value a, Value b) {
    if (is_cons(a)) return is_cons(b) && lists_match(a, b, is_equal);
    if (!has_tag(a, TAG_OBJECT)) return is_pathname(a) && structures_match(a, b, is_equal);
    if (is_string(a)) return is_string(b) && texts_are_equal(string_text(a), string_text(b));
    if (is_bit_vector(a))
        return is_bit_vector(b) && bits_match(active_elements(a), active_elements(b));
    return objects_are_eql(a, b);
}

static bool arrays_are_equalp(Value a, Value b) {
    if (!(is_vector(a) && is_vector(b)) && !have_same_dimensions(a, b)) return false;
    return elements_match(active_elements(a), active_elements(b), is_equalp);
}

static bool tables_are_equalp(Value a, Value b) {
    if (table_count(a) != table_count(b) || table_test(a) != table_test(b)) return false;
    check_c_stack();
    Value key, value;
    for (size_t cursor = 0; table_next(a, &cursor, &key, &value);) {
        poll_interrupt();
        if (!is_equalp(value, table_get(b, key))) return false;
    }
    return true;
}

bool is_equalp(Value a, Value b) {
    if (a == b) return true;
    if (is_cons(a)) return is_cons(b) && lists_match(a, b, is_equalp);
    if (is_number(a)) return is_number(b) && number_equal(a, b);
    if (is_character(a))
        return is_character(b) &&
               character_downcase(as_character(a)) == character_downcase(as_character(b));
    if (is_array(a)) return is_array(b) && arrays_are_equalp(a, b);
    if (is_pathname(a)) return is_equal(a, b);
    if (is_structure(a)) return !is_instance(a) && structures_match(a, b, is_equalp);
    return has_type(a, TYPE_HASH_TABLE) && has_type(b, TYPE_HASH_TABLE) && tables_are_equalp(a, b);
}
