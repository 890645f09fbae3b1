// The library's functions that are done in line. When a guard fails, the function itself is called.
#include "native/translate.h"

#include "object/array.h"

enum { MOST_ARGUMENTS = 16, LONGEST_WALK = 1000 };

// A call that is being translated.
typedef struct {
    size_t result, count;
    Source arguments[MOST_ARGUMENTS];
    unsigned variant;   // from the table at the end
    size_t value_count; // of its results
} Call;

// This makes nothing on the heap, which may be full.
static bool is_named(Value name, const char *text) {
    bool is_setter = text[0] == '(';
    if (is_setter != is_cons(name)) return false;
    if (is_setter) text += strlen("(setf ");
    const String *string = as_string(as_symbol(is_setter ? second(name) : name)->name);
    if (string->length != strcspn(text, ")")) return false;
    for (size_t index = 0; index < string->length; index++)
        if (character_upcase((uint8_t)text[index]) != string->characters[index]) return false;
    return true;
}

static bool give(const Call *call, Operand value, Type type) {
    set(call->result, value, type);
    return true;
}

static bool give_truth(const Call *call, Condition condition) {
    asm_move(R0, immediate(NIL));
    asm_move(R1, immediate(T));
    asm_select(condition, R0, R1);
    return give(call, in(R0), A_SYMBOL);
}

static bool require_all(const Call *call, Type type) {
    for (size_t index = 0; index < call->count; index++)
        if (likely_type(call->arguments[index], type) != type) return false;
    for (size_t index = 0; index < call->count; index++) require(call->arguments[index], type);
    return true;
}

static void compare_arguments(const Call *call) {
    asm_move(R0, operand(call->arguments[0], R0));
    asm_move(R1, operand(call->arguments[1], R1));
    asm_compare(R0, in(R1));
}

// Numbers and characters

static bool operate(const Call *call) {
    return translate_arithmetic((Operator)call->variant, call->result, call->arguments[0],
                                call->arguments[1]);
}

static bool negate(const Call *call) {
    return require_all(call, A_FIXNUM) &&
           translate_arithmetic(SUBTRACT, call->result, constant_source(0), call->arguments[0]);
}

static bool shift(const Call *call) {
    return translate_shift(call->result, call->arguments[0], call->arguments[1]);
}

static bool choose_extreme(const Call *call) {
    if (!require_all(call, A_FIXNUM)) return false;
    compare_arguments(call);
    asm_select((Condition)call->variant, R0, R1);
    return give(call, in(R0), A_FIXNUM);
}

// For a TYPE whose values are in the order of their words.
static bool compare_words(const Call *call, Type type) {
    if (!require_all(call, type)) return false;
    compare_arguments(call);
    return give_truth(call, (Condition)call->variant);
}

// The compiler has instructions for these. They are called when a program passes them as functions.
static bool compare_fixnums(const Call *call) {
    return compare_words(call, A_FIXNUM);
}

static bool test_parity(const Call *call) {
    if (!require_all(call, A_FIXNUM)) return false;
    asm_compare_low_bits(fetch(call->arguments[0], R0), 2, 0);
    return give_truth(call, (Condition)call->variant);
}

static bool take_remainder(const Call *call) {
    return emit_division(call->arguments[0], call->arguments[1], false) &&
           give(call, in(R2), A_FIXNUM);
}

static bool divide(const Call *call) {
    if (!emit_division(call->arguments[0], call->arguments[1], call->variant)) return false;
    store(in_memory(&vm.values[0]), in(R0));
    store(in_memory(&vm.values[1]), in(R2));
    return give(call, in(R0), A_FIXNUM);
}

static bool compare_characters_by_code(const Call *call) {
    return compare_words(call, A_CHARACTER);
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

// Structures and instances

static Address slot_at(Register structure, size_t index) {
    return at(structure,
              (ptrdiff_t)(offsetof(Structure, slots) + index * sizeof(Value)) - TAG_STRUCTURE);
}

static void rely_on(const Layout *layout) {
    if (!(layout->header.flags & LAYOUT_RELIED_ON)) keep(from_object(layout));
    ((Layout *)layout)->header.flags |= LAYOUT_RELIED_ON;
}

static Register require_layout(Source object, const Layout *layout) {
    rely_on(layout);
    Register structure = fetch(object, R0);
    asm_compare_stored(BITS_64, FIELD(structure, TAG_STRUCTURE, Structure, layout),
                       address_of(layout));
    guard(NOT_EQUAL);
    return structure;
}

// Reads the slot, or if there is an ITEM, writes that.
static bool use_slot(const Call *call, Address slot, const Source *item) {
    if (item == NULL)
        set_loaded(call->result, slot);
    else
        store(slot, operand(*item, R1));
    return true;
}

static bool use_accessor(const Call *call, const Function *accessor) {
    Source object = call->arguments[call->count - 1];
    if (!require(object, A_STRUCTURE)) return false;
    const Layout *own = as_object(accessor->captured[0]);
    const Layout *layout = peek(object) == UNBOUND ? own : as_structure(peek(object))->layout;
    size_t index = (size_t)as_fixnum(accessor->captured[1]);
    if (layout != own &&
        (((layout->header.flags | own->header.flags) & LAYOUT_RETIRED) ||
         index >= layout->slot_count || !list_contains(layout->ancestors, car(own->ancestors))))
        return false;
    rely_on(own);
    use_slot(call, slot_at(require_layout(object, layout), index),
             call->count == 2 ? call->arguments : NULL);
    if (call->count == 2) copy(call->result, call->arguments[0]);
    return true;
}

// For LOCAL-SLOT, and with a variant, for SET-LOCAL-SLOT.
static bool use_named_slot(const Call *call) {
    Source object = call->arguments[0];
    if (!is_constant(call->arguments[1])) return false;
    if (wait_for_values()) return true;
    if (!require(object, A_STRUCTURE)) return false;
    const Layout *layout = as_structure(peek(object))->layout;
    size_t index = 0;
    Value names = layout->slot_names;
    for (; names != NIL && car(names) != call->arguments[1].constant; names = cdr(names)) index++;
    if (names == NIL || (layout->header.flags & LAYOUT_RETIRED)) return false;
    Address slot = slot_at(require_layout(object, layout), index);
    if (layout->header.flags & LAYOUT_INSTANCE) {
        load(R0, slot_at(slot.base, 0));
        slot = at(R0, (ptrdiff_t)(offsetof(Vector, items) + index * sizeof(Value)) - TAG_OBJECT);
    }
    use_slot(call, slot, call->variant ? call->arguments + 2 : NULL);
    return !call->variant || give(call, immediate(T), A_SYMBOL);
}

static bool get_slots(const Call *call) {
    if (!require_all(call, A_STRUCTURE)) return false;
    Register instance = fetch(call->arguments[0], R0);
    load(R1, FIELD(instance, TAG_STRUCTURE, Structure, layout));
    asm_load(BITS_32, R1, FIELD(R1, 0, Header, flags));
    asm_compare_low_bits(R1, 1, LAYOUT_INSTANCE);
    bail(NOT_EQUAL);
    load(R0, slot_at(instance, 0));
    return give(call, in(R0), A_VECTOR);
}

static bool construct(const Call *call) {
    if (call->count == 0 || !has_type(call->arguments[0].constant, TYPE_LAYOUT)) return false;
    const Layout *layout = as_object(call->arguments[0].constant);
    if ((layout->header.flags & LAYOUT_INSTANCE) || layout->slot_count != call->count - 1)
        return false;
    emit_allocation(call->count * sizeof(Value));
    asm_operate(ADD, R0, R0, immediate(TAG_STRUCTURE));
    store(FIELD(R0, TAG_STRUCTURE, Structure, layout), address_of(layout));
    for (size_t index = 0; index < layout->slot_count; index++)
        store(slot_at(R0, index), operand(call->arguments[1 + index], R1));
    return give(call, in(R0), A_STRUCTURE);
}

static bool test_class(const Call *call) {
    Register object = fetch(call->arguments[0], R1);
    Operand class = operand(call->arguments[1], R2);
    asm_move(R0, immediate(NIL));
    compare_tag(object, A_STRUCTURE);
    uint8_t *is_other = skip_if(NOT_EQUAL);
    load(R1, FIELD(object, TAG_STRUCTURE, Structure, layout));
    load(R1, FIELD(R1, 0, Layout, ancestors));
    const uint8_t *start = asm_cursor;
    compare_tag(R1, A_CONS);
    uint8_t *has_ended = skip_if(NOT_EQUAL);
    asm_compare_stored(BITS_64, FIELD(R1, TAG_CONS, Cons, car), class);
    load(R1, FIELD(R1, TAG_CONS, Cons, cdr));
    asm_jump(NOT_EQUAL, start);
    asm_move(R0, immediate(T));
    land(is_other);
    land(has_ended);
    return give(call, in(R0), A_SYMBOL);
}

// Generic functions. builtins/language/types.c describes their cache. The entries that it has by
// now become a chain of comparisons, which holds for as long as the cache keeps the same table.

enum { MOST_KEYS = 2, MOST_ENTRIES = 12 };

// The type whose tag tells KEY, or UNKNOWN.
static Type key_type(Value key) {
    if (!is_symbol(key)) return has_type(key, TYPE_LAYOUT) ? A_STRUCTURE : UNKNOWN;
    if (is_named(key, "null")) return A_SYMBOL;
    return is_named(key, "cons") ? A_CONS : is_named(key, "fixnum") ? A_FIXNUM : UNKNOWN;
}

// If OBJECTS have the keys of ENTRY, puts its function in R0 and takes the jump that is returned.
static uint8_t *try_entry(Value entry, const Register *objects) {
    uint8_t *misses[2 * MOST_KEYS];
    size_t miss_count = 0;
    Value cell = cdr(entry);
    for (size_t index = 0; index < MOST_KEYS && cell != NIL; index++, cell = cdr(cell)) {
        Register object = objects[index];
        Type type = key_type(car(cell));
        if (type == A_SYMBOL)
            asm_compare(object, immediate(NIL));
        else
            compare_tag(object, type);
        misses[miss_count++] = skip_if(NOT_EQUAL);
        if (type != A_STRUCTURE) continue;
        asm_compare_stored(BITS_64, FIELD(object, TAG_STRUCTURE, Structure, layout),
                           address_of(as_object(car(cell))));
        misses[miss_count++] = skip_if(NOT_EQUAL);
    }
    asm_move(R0, immediate(car(entry)));
    uint8_t *hit = skip_if(ALWAYS);
    while (miss_count > 0) land(misses[--miss_count]);
    return hit;
}

// Fills ENTRIES with those of TABLE whose keys can be told in line, and returns their number.
static size_t simple_entries(const Vector *table, size_t key_count, Value *entries) {
    size_t count = 0;
    for (size_t bucket = 0; bucket < table->length; bucket++)
        FOR_EACH_CELL(rest, table->items[bucket]) {
            size_t simple = 0, all = list_length(cdr(car(rest)));
            FOR_EACH_CELL(key, cdr(car(rest))) simple += key_type(car(key)) != UNKNOWN;
            if (simple == key_count && all == key_count && count < MOST_ENTRIES)
                entries[count++] = car(rest);
        }
    return count;
}

static bool choose_method(const Call *call) {
    Value cache = call->count > 1 ? call->arguments[0].constant : NIL;
    if (!is_cons(cache) || !has_type(cdr(cache), TYPE_VECTOR)) return false;
    size_t keyed[MOST_KEYS], key_count = 0, index = 1;
    for (Value rest = car(cache); is_cons(rest) && index < call->count; rest = cdr(rest), index++) {
        if (car(rest) == NIL) continue;
        if (car(rest) != T || key_count == MOST_KEYS) return false;
        keyed[key_count++] = index;
    }
    Value entries[MOST_ENTRIES];
    size_t count = simple_entries(as_vector(cdr(cache)), key_count, entries);
    if (count == 0) return false;
    asm_move(R0, immediate(keep(cache)));
    asm_compare_stored(BITS_64, FIELD(R0, TAG_CONS, Cons, cdr), immediate(keep(cdr(cache))));
    guard(NOT_EQUAL);
    Register objects[MOST_KEYS] = {R1, R2};
    for (index = 0; index < key_count; index++)
        objects[index] = fetch(call->arguments[keyed[index]], objects[index]);
    uint8_t *hits[MOST_ENTRIES];
    for (index = 0; index < count; index++) hits[index] = try_entry(entries[index], objects);
    bail(ALWAYS);
    while (count > 0) land(hits[--count]);
    return give(call, in(R0), A_FUNCTION);
}

// The table

enum { ANY = 0 };

static const struct {
    const char *name;
    size_t count;
    bool (*translate)(const Call *call);
    unsigned variant;
} in_line[] = {
    {"/", 2, operate, DIVIDE},
    {"logand", 2, operate, AND},
    {"logior", 2, operate, OR},
    {"logxor", 2, operate, XOR},
    {"-", 1, negate, 0},
    {"ash", 2, shift, 0},
    {"min", 2, choose_extreme, GREATER},
    {"max", 2, choose_extreme, LESS},
    {"<", 2, compare_fixnums, LESS},
    {">", 2, compare_fixnums, GREATER},
    {"=", 2, compare_fixnums, EQUAL},
    {"evenp", 1, test_parity, EQUAL},
    {"oddp", 1, test_parity, NOT_EQUAL},
    {"rem", 2, take_remainder, 0},
    {"floor", 2, divide, true},
    {"truncate", 2, divide, false},
    {"char=", 2, compare_characters_by_code, EQUAL},
    {"char/=", 2, compare_characters_by_code, NOT_EQUAL},
    {"char<", 2, compare_characters_by_code, LESS},
    {"char-code", 1, get_code, 0},
    {"aref", ANY, get_element, UNKNOWN},
    {"svref", 2, get_element, A_VECTOR},
    {"char", 2, get_element, A_STRING},
    {"(setf aref)", ANY, put_element, UNKNOWN},
    {"(setf svref)", 3, put_element, A_VECTOR},
    {"(setf char)", 3, put_element, A_STRING},
    {"stringp", 1, test_string, 0},
    {"length", 1, measure, 0},
    {"nth", 2, get_by_index, true},
    {"nthcdr", 2, get_by_index, false},
    {"elt", 2, get_from_sequence, UNKNOWN},
    {"member", 2, find_tail, 0},
    {"assoc", 2, find_entry, 0},
    {"local-slot", 3, use_named_slot, false},
    {"set-local-slot", 3, use_named_slot, true},
    {"instance-slots", 1, get_slots, 0},
    {"cached-method", ANY, choose_method, 0},
    {"make-structure", ANY, construct, 0},
    {"structure-typep", 2, test_class, 0},
};

static bool translate_by_table(Call *call, const Prototype *prototype) {
    for (size_t row = 0; row < COUNT_OF(in_line); row++) {
        if ((in_line[row].count != ANY && in_line[row].count != call->count) ||
            !is_named(prototype->name, in_line[row].name))
            continue;
        call->variant = in_line[row].variant;
        call->value_count = in_line[row].translate == divide ? 2 : 1;
        return in_line[row].translate(call);
    }
    return false;
}

bool translate_in_line(Value function) {
    const Instruction *instruction = run.instruction;
    const Prototype *prototype = as_function(function)->prototype;
    Call call = {.result = instruction->c, .count = instruction->b, .value_count = 1};
    if (call.count > MOST_ARGUMENTS || as_function(function)->kind != FUNCTION_BUILTIN)
        return false;
    for (size_t index = 0; index < call.count; index++)
        call.arguments[index] = trace_copy(run.unit, instruction, instruction->a + index);
    bool is_accessor = (prototype->header.flags & PROTOTYPE_ACCESSES_SLOT) &&
                       as_function(function)->builtin_arity == call.count;
    if (!is_accessor && prototype->capture_count > 0) return false;
    if (is_accessor ? !use_accessor(&call, as_function(function))
                    : !translate_by_table(&call, prototype))
        return false;
    if (run.next != NULL && wants_further_values(instruction))
        store(in_memory(&vm.value_count), immediate(call.value_count));
    return true;
}
