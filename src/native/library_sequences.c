// Functions of characters, arrays and lists that are done in line.
#include "native/library.h"

#include "object/array.h"

enum { LONGEST_WALK = 1000 };

// Characters

static bool compare_characters_by_code(const Call *call) {
    return compare_immediates(call, A_CHARACTER);
}

static bool get_code(const Call *call) {
    if (!require_all(call, A_CHARACTER)) return false;
    asm_operate(SHIFT_RIGHT_UNSIGNED, R0, fetch(call->arguments[0], R0), immediate(31));
    return give(call, in(R0), A_FIXNUM);
}

// Arrays. The variant is the type that the array must have, if any.

static bool is_fit_array(const Call *call, Source array) {
    return call->variant == UNKNOWN || require(array, (Type)call->variant);
}

static bool get_element(const Call *call) {
    return call->count > 1 && is_fit_array(call, call->arguments[0]) &&
           translate_get(call->result, call->arguments, call->count - 1);
}

static bool put_element(const Call *call) {
    if (call->count < 3 || !is_fit_array(call, call->arguments[1]) ||
        !translate_put(call->arguments[0], call->arguments + 1, call->count - 2))
        return false;
    if (run.next != NULL) copy(call->result, call->arguments[0]);
    return true;
}

static bool test_string(const Call *call) {
    Type type = known_type(call->arguments[0]);
    return type != UNKNOWN && type != AN_ARRAY &&
           give(call, immediate(from_bool(type == A_STRING)), A_SYMBOL);
}

// Lists. A long one is left to the function, which can be interrupted and notices a circle.

static void require_cons(Register list) {
    compare_tag(list, A_CONS);
    bail(NOT_EQUAL);
}

// Walks R0 down LIST, with a tagged count of the steps in R1. STOPS writes the test of each cons,
// and returns the condition for staying there. At the end of the list, R0 is NIL.
static void walk(const Call *call, Source list, Condition (*stops)(const Call *call)) {
    asm_move(R0, operand(list, R0));
    asm_move(R1, immediate(0));
    const uint8_t *start = asm_cursor;
    compare_tag(R0, A_CONS);
    uint8_t *has_ended = skip_if(NOT_EQUAL),
            *has_stopped = stops == NULL ? NULL : skip_if(stops(call));
    load(R0, FIELD(R0, TAG_CONS, Cons, cdr));
    asm_operate(ADD, R1, R1, immediate(from_fixnum(1)));
    asm_compare(R1, immediate(from_fixnum(LONGEST_WALK)));
    asm_jump(LESS, start);
    land(has_ended);
    asm_compare(R0, immediate(NIL));
    bail(NOT_EQUAL);
    if (has_stopped != NULL) land(has_stopped);
}

static bool give_car(const Call *call) {
    asm_compare(R0, immediate(NIL));
    uint8_t *is_empty = skip_if(EQUAL);
    load(R0, FIELD(R0, TAG_CONS, Cons, car));
    land(is_empty);
    return give(call, in(R0), UNKNOWN);
}

static bool measure(const Call *call) {
    Source sequence = call->arguments[0];
    if (known_type(sequence) == UNKNOWN && wait_for_values()) return true;
    Type type = likely_type(sequence, UNKNOWN);
    if (type == A_CONS || type == A_SYMBOL) {
        walk(call, sequence, NULL);
        return give(call, in(R1), A_FIXNUM);
    }
    if (type < A_VECTOR || type >= AN_ARRAY || !require(sequence, type)) return false;
    load(R0, FIELD(fetch(sequence, R0), TAG_OBJECT, Vector, length));
    asm_operate(SHIFT_LEFT, R0, R0, immediate(1));
    return give(call, in(R0), A_FIXNUM);
}

// The tests for `walk` find the first argument in its cache register, if it is no constant.

static Condition is_at_index(const Call *call) {
    asm_compare(R1, operand(call->arguments[0], R2));
    return EQUAL;
}

static Condition is_at_item(const Call *call) {
    asm_compare_stored(BITS_64, FIELD(R0, TAG_CONS, Cons, car), operand(call->arguments[0], R2));
    return EQUAL;
}

static Condition is_at_key(const Call *call) {
    load(R2, FIELD(R0, TAG_CONS, Cons, car));
    require_cons(R2);
    asm_compare_stored(BITS_64, FIELD(R2, TAG_CONS, Cons, car), operand(call->arguments[0], R2));
    return EQUAL;
}

static Register fetch_first(const Call *call) {
    run.pinned = 0;
    return fetch(call->arguments[0], R0);
}

static bool walk_to_index(const Call *call) {
    if (!require(call->arguments[0], A_FIXNUM)) return false;
    asm_compare(fetch_first(call), immediate(0));
    bail(LESS);
    walk(call, call->arguments[1], is_at_index);
    return true;
}

static bool get_by_index(const Call *call) {
    return walk_to_index(call) && (call->variant ? give_car(call) : give(call, in(R0), UNKNOWN));
}

static bool get_from_sequence(const Call *call) {
    if (wait_for_values()) return true;
    Type type = likely_type(call->arguments[0], UNKNOWN);
    if (type != A_CONS) return type != AN_ARRAY && get_element(call);
    Call swapped = {.arguments = {call->arguments[1], call->arguments[0]}};
    if (!require(call->arguments[0], A_CONS) || !walk_to_index(&swapped)) return false;
    require_cons(R0);
    return give_car(call);
}

// Only for an item that nothing else is eql to.
static void walk_to_item(const Call *call, Condition (*stops)(const Call *call)) {
    Type type = known_type(call->arguments[0]);
    compare_tag(fetch_first(call), FIRST_OBJECT);
    if (type == UNKNOWN || type >= FIRST_OBJECT) bail(EQUAL);
    walk(call, call->arguments[1], stops);
}

static bool find_tail(const Call *call) {
    walk_to_item(call, is_at_item);
    return give(call, in(R0), UNKNOWN);
}

static bool find_entry(const Call *call) {
    walk_to_item(call, is_at_key);
    return give_car(call);
}

const InLine sequences_in_line[] = {
    {"char=", 2, compare_characters_by_code, EQUAL, false},
    {"char/=", 2, compare_characters_by_code, NOT_EQUAL, false},
    {"char<", 2, compare_characters_by_code, LESS, false},
    {"char-code", 1, get_code, 0, false},
    {"aref", ANY_COUNT, get_element, UNKNOWN, false},
    {"svref", 2, get_element, A_VECTOR, false},
    {"char", 2, get_element, A_STRING, false},
    {"(setf aref)", ANY_COUNT, put_element, UNKNOWN, false},
    {"(setf svref)", 3, put_element, A_VECTOR, false},
    {"(setf char)", 3, put_element, A_STRING, false},
    {"stringp", 1, test_string, 0, false},
    {"length", 1, measure, 0, false},
    {"nth", 2, get_by_index, true, false},
    {"nthcdr", 2, get_by_index, false, false},
    {"elt", 2, get_from_sequence, UNKNOWN, false},
    {"member", 2, find_tail, 0, false},
    {"assoc", 2, find_entry, 0, false},
    {NULL, 0, NULL, 0, false},
};
