// Functions of characters, arrays and lists that are done in line.
#include "native/library.h"

#include "io/character_names.h"
#include "object/array.h"

enum { LONGEST_WALK = 1000, ASCII_COUNT = 128 };

// Characters

// Characters are in the order of their words.
static bool compare_codes(const Call *call) {
    if (!require_all(call, A_CHARACTER)) return false;
    Register first = fetch(call->arguments[0], R0);
    asm_compare(first, operand(call->arguments[1], R1));
    return give_truth(call, (Condition)call->variant);
}

// Sets TO to the entry of TABLE for the ASCII CHARACTER. It spoils R2.
static void look_up_ascii(Register to, Source character, const Value *table) {
    asm_operate(SHIFT_RIGHT_UNSIGNED, to, fetch(character, to), immediate(32));
    asm_compare(to, immediate(ASCII_COUNT));
    bail(NOT_BELOW);
    asm_move(R2, address_of(table));
    load(to, (Address){R2, to, BITS_64, 0});
}

// The builtin itself is asked now about each character of ASCII. The variant is the answers' type.
static bool answer_from_table(const Call *call) {
    if (!require_all(call, A_CHARACTER)) return false;
    Value *answers = make_note(ASCII_COUNT * sizeof(Value));
    for (uint32_t code = 0; code < ASCII_COUNT; code++)
        answers[code] = call->function->body((Value[]){from_character(code), MISSING}, 1);
    look_up_ascii(R0, call->arguments[0], answers);
    return give(call, in(R0), (Type)call->variant);
}

static bool compare_without_case(const Call *call) {
    if (!require_all(call, A_CHARACTER)) return false;
    Value *folded = make_note(ASCII_COUNT * sizeof(Value));
    for (uint32_t code = 0; code < ASCII_COUNT; code++) folded[code] = character_downcase(code);
    look_up_ascii(R0, call->arguments[0], folded);
    look_up_ascii(R1, call->arguments[1], folded);
    asm_compare(R0, in(R1));
    return give_truth(call, (Condition)call->variant);
}

static bool get_character(const Call *call) {
    if (!require_all(call, A_FIXNUM)) return false;
    Register code = fetch(call->arguments[0], R0);
    asm_compare(code, immediate(from_fixnum(CHARACTER_CODE_LIMIT)));
    bail(NOT_BELOW);
    asm_operate(SHIFT_LEFT, R0, code, immediate(31));
    asm_operate(ADD, R0, R0, immediate(TAG_CHARACTER));
    return give(call, in(R0), A_CHARACTER);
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

// The bits of an array are known by its header, which the element's code guards.
static bool get_bit(const Call *call) {
    if (call->count == 0) return false;
    Value model = peek(call->arguments[0]);
    return wait_for_values() ||
           (is_array(model) && array_element_type(model) == ELEMENT_BIT && get_element(call));
}

static bool put_bit(const Call *call) {
    if (call->count < 2) return false;
    Value model = peek(call->arguments[1]);
    return wait_for_values() ||
           (is_array(model) && array_element_type(model) == ELEMENT_BIT && put_element(call));
}

static bool push_element(const Call *call) {
    return translate_push(call->result, call->arguments[0], call->arguments[1]);
}

static bool give_size(const Call *call, Address size) {
    load(R0, size);
    asm_operate(SHIFT_LEFT, R0, R0, immediate(1));
    return give(call, in(R0), A_FIXNUM);
}

static bool get_dimension(const Call *call) {
    if (wait_for_values()) return true;
    Value axis = call->arguments[1].constant, model = peek(call->arguments[0]);
    if (!is_array(model) || !is_fixnum(axis) || axis >= from_size(array_rank(model))) return false;
    require_header(call->arguments[0]);
    Register array = fetch(call->arguments[0], R0);
    if (!has_type(model, TYPE_ARRAY))
        return give_size(call, FIELD(array, TAG_OBJECT, Vector, length));
    Address dimension = FIELD(array, TAG_OBJECT, Array, dimensions);
    dimension.offset += as_fixnum(axis) * (ptrdiff_t)sizeof(size_t);
    return give_size(call, dimension);
}

static bool get_fill_pointer(const Call *call) {
    if (wait_for_values()) return true;
    if (!has_fill_pointer(peek(call->arguments[0]))) return false;
    require_header(call->arguments[0]);
    return give_size(call, FIELD(fetch(call->arguments[0], R0), TAG_OBJECT, Array, length));
}

static bool test_string(const Call *call) {
    Type type = known_type(call->arguments[0]);
    return type != UNKNOWN && type != AN_ARRAY &&
           give(call, immediate(from_bool(type == A_STRING)), A_SYMBOL);
}

static bool make_simple_vector(const Call *call) {
    size_t bytes = sizeof(Vector) + call->count * sizeof(Value);
    if (bytes > (size_t)SMALL_GRANULES * GRANULE) return false;
    emit_allocation(bytes);
    store(FIELD(R0, 0, Vector, header), immediate(TYPE_VECTOR));
    store(FIELD(R0, 0, Vector, length), immediate(call->count));
    for (size_t index = 0; index < call->count; index++)
        store(at(R0, (ptrdiff_t)(offsetof(Vector, items) + index * sizeof(Value))),
              operand(call->arguments[index], R1));
    asm_operate(ADD, R0, R0, immediate(TAG_OBJECT));
    return give(call, in(R0), A_VECTOR);
}

// Conses

// The variant is the offset of the part.
static bool replace_part(const Call *call) {
    if (!require(call->arguments[0], A_CONS)) return false;
    Register cell = fetch(call->arguments[0], R0);
    store(at(cell, (ptrdiff_t)call->variant - TAG_CONS), operand(call->arguments[1], R1));
    return give(call, in(cell), A_CONS);
}

// Lists. A long one is left to the function, which can be interrupted and notices a circle.

static void require_cons(Register list) {
    compare_tag(list, A_CONS);
    bail(NOT_EQUAL);
}

// Walks R0 down the list that is in it, with a tagged count of the steps in R1. STOPS writes the
// test of each cons, and returns the condition for staying there. At the end of the list, R0 is
// NIL.
static void walk_on(const Call *call, Condition (*stops)(const Call *call)) {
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

static void walk(const Call *call, Source list, Condition (*stops)(const Call *call)) {
    asm_move(R0, operand(list, R0));
    walk_on(call, stops);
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
    if (type == AN_ARRAY) return get_fill_pointer(call);
    if (type < A_VECTOR || type > AN_ARRAY || !require(sequence, type)) return false;
    return give_size(call, FIELD(fetch(sequence, R0), TAG_OBJECT, Vector, length));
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

static Condition is_at_last(const Call *call) {
    (void)call;
    load(R2, FIELD(R0, TAG_CONS, Cons, cdr));
    compare_tag(R2, A_CONS);
    return NOT_EQUAL;
}

static bool get_last(const Call *call) {
    walk(call, call->arguments[0], is_at_last);
    return give(call, in(R0), UNKNOWN);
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

// A recursion that appends its results mostly has none.
static bool append_to_empty(const Call *call) {
    asm_compare(fetch(call->arguments[0], R0), immediate(NIL));
    bail(NOT_EQUAL);
    copy(call->result, call->arguments[1]);
    return true;
}

// Property lists. The walk stays at the cons that has the value.

static Condition is_at_property(const Call *call) {
    load(R2, FIELD(R0, TAG_CONS, Cons, car));
    load(R0, FIELD(R0, TAG_CONS, Cons, cdr));
    require_cons(R0);
    asm_compare(R2, operand(call->arguments[1], R2));
    return EQUAL;
}

// The variant is true if the list is a symbol's.
static bool get_property(const Call *call) {
    Source owner = call->arguments[0];
    if (call->variant && !require(owner, A_SYMBOL)) return false;
    run.pinned = 0;
    fetch(call->arguments[1], R0);
    asm_move(R0, operand(owner, R0));
    if (call->variant) {
        asm_compare(R0, immediate(T));
        bail(NOT_ABOVE); // NIL and T have no address
        load(R0, FIELD(R0, TAG_SYMBOL, Symbol, plist));
    }
    walk_on(call, is_at_property);
    return give_car(call);
}

// Sameness. The variant tells the three predicates apart.

enum { BY_EQ, BY_EQL, BY_EQUAL };

// Guards that nothing but the first argument itself is the same as it, by the predicate KIND.
static void require_no_twin(const Call *call, unsigned kind) {
    static const Type twinned[] = {FIRST_OBJECT, A_CONS, A_STRUCTURE};
    Type type = known_type(call->arguments[0]);
    Register item = fetch_first(call);
    size_t count = kind == BY_EQUAL ? COUNT_OF(twinned) : kind == BY_EQL;
    for (size_t index = 0; index < count; index++) {
        if (type != UNKNOWN && type != twinned[index] && type < FIRST_OBJECT) continue;
        compare_tag(item, twinned[index]);
        bail(EQUAL);
    }
}

static bool test_sameness(const Call *call) {
    require_no_twin(call, call->variant);
    Register first = fetch(call->arguments[0], R0);
    asm_compare(first, operand(call->arguments[1], R1));
    return give_truth(call, EQUAL);
}

// Walks to the first argument in the second. Any others must be :TEST, the function's second
// keyword, and one of the three predicates.
static bool walk_to_item(const Call *call, Condition (*stops)(const Call *call)) {
    unsigned kind = BY_EQL;
    if (call->count == 4) {
        Value test = peek(call->arguments[3]), keys = call->function->prototype->signature.keys;
        const InLine *row = find_row(test, 2);
        if (call->arguments[2].constant != as_vector(keys)->items[1] || row == NULL ||
            row->translate != test_sameness)
            return false;
        asm_compare(fetch(call->arguments[3], R0), immediate(test));
        guard(NOT_EQUAL);
        kind = row->variant;
    }
    require_no_twin(call, kind);
    walk(call, call->arguments[1], stops);
    return true;
}

static bool find_tail(const Call *call) {
    if (call->count == 4 && wait_for_values()) return true;
    return walk_to_item(call, is_at_item) && give(call, in(R0), UNKNOWN);
}

static bool find_entry(const Call *call) {
    if (call->count == 4 && wait_for_values()) return true;
    return walk_to_item(call, is_at_key) && give_car(call);
}

const InLine sequences_in_line[] = {
    {"char=", 2, compare_codes, EQUAL, 0},
    {"char/=", 2, compare_codes, NOT_EQUAL, 0},
    {"char<", 2, compare_codes, LESS, 0},
    {"char>", 2, compare_codes, GREATER, 0},
    {"char<=", 2, compare_codes, NOT_GREATER, 0},
    {"char>=", 2, compare_codes, NOT_LESS, 0},
    {"char-equal", 2, compare_without_case, EQUAL, 0},
    {"char-not-equal", 2, compare_without_case, NOT_EQUAL, 0},
    {"alpha-char-p", 1, answer_from_table, A_SYMBOL, 0},
    {"alphanumericp", 1, answer_from_table, A_SYMBOL, 0},
    {"upper-case-p", 1, answer_from_table, A_SYMBOL, 0},
    {"lower-case-p", 1, answer_from_table, A_SYMBOL, 0},
    {"both-case-p", 1, answer_from_table, A_SYMBOL, 0},
    {"digit-char-p", 1, answer_from_table, UNKNOWN, 0},
    {"char-upcase", 1, answer_from_table, A_CHARACTER, 0},
    {"char-downcase", 1, answer_from_table, A_CHARACTER, 0},
    {"char-code", 1, get_code, 0, 0},
    {"code-char", 1, get_character, 0, 0},
    {"aref", ANY_COUNT, get_element, UNKNOWN, 0},
    {"svref", 2, get_element, A_VECTOR, 0},
    {"char", 2, get_element, A_STRING, 0},
    {"schar", 2, get_element, A_STRING, 0},
    {"bit", ANY_COUNT, get_bit, UNKNOWN, 0},
    {"sbit", ANY_COUNT, get_bit, UNKNOWN, 0},
    {"(setf aref)", ANY_COUNT, put_element, UNKNOWN, TAKES_UNBOXED | CHANGES},
    {"(setf svref)", 3, put_element, A_VECTOR, CHANGES},
    {"(setf char)", 3, put_element, A_STRING, CHANGES},
    {"(setf schar)", 3, put_element, A_STRING, CHANGES},
    {"(setf bit)", ANY_COUNT, put_bit, UNKNOWN, CHANGES},
    {"(setf sbit)", ANY_COUNT, put_bit, UNKNOWN, CHANGES},
    {"vector-push", 2, push_element, 0, CHANGES},
    {"vector-push-extend", 2, push_element, 0, CHANGES},
    {"array-dimension", 2, get_dimension, 0, 0},
    {"fill-pointer", 1, get_fill_pointer, 0, 0},
    {"vector", ANY_COUNT, make_simple_vector, 0, 0},
    {"rplaca", 2, replace_part, offsetof(Cons, car), CHANGES},
    {"rplacd", 2, replace_part, offsetof(Cons, cdr), CHANGES},
    {"stringp", 1, test_string, 0, 0},
    {"length", 1, measure, 0, 0},
    {"nth", 2, get_by_index, true, 0},
    {"nthcdr", 2, get_by_index, false, 0},
    {"last", 1, get_last, 0, 0},
    {"elt", 2, get_from_sequence, UNKNOWN, 0},
    {"append", 2, append_to_empty, 0, 0},
    {"getf", 2, get_property, false, 0},
    {"get", 2, get_property, true, 0},
    {"eq", 2, test_sameness, BY_EQ, 0},
    {"eql", 2, test_sameness, BY_EQL, 0},
    {"equal", 2, test_sameness, BY_EQUAL, 0},
    {"member", 2, find_tail, 0, 0},
    {"member", 4, find_tail, 0, 0},
    {"assoc", 2, find_entry, 0, 0},
    {"assoc", 4, find_entry, 0, 0},
    {NULL, 0, NULL, 0, 0},
};
