// Slots, constructors, hash tables and the choice of methods, done in line.
#include "native/library.h"

#include "object/table.h"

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

bool use_accessor(const Call *call, const Function *accessor) {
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

static Address item_at(Register vector, ptrdiff_t index) {
    return at(vector,
              (ptrdiff_t)offsetof(Vector, items) + index * (ptrdiff_t)sizeof(Value) - TAG_OBJECT);
}

// Bails unless OBJECT is an instance whose layout is up to date. Leaves that layout in R1.
static void require_current_instance(Register object) {
    load(R1, FIELD(object, TAG_STRUCTURE, Structure, layout));
    asm_load(BITS_32, R0, FIELD(R1, 0, Header, flags));
    asm_compare_low_bits(R0, 2, LAYOUT_INSTANCE); // and not LAYOUT_RETIRED, the other bit
    bail(NOT_EQUAL);
}

// For code that has met several classes: goes down the names and the slots together.
static Address search_for_slot(Source object, Value name) {
    Register instance = fetch(object, R2);
    require_current_instance(instance);
    load(R1, FIELD(R1, 0, Layout, slot_names));
    load(R0, slot_at(instance, 0));
    const uint8_t *start = asm_cursor;
    compare_tag(R1, A_CONS);
    bail(NOT_EQUAL);
    asm_operate(ADD, R0, R0, immediate(sizeof(Value)));
    asm_compare_stored(BITS_64, FIELD(R1, TAG_CONS, Cons, car), immediate(name));
    load(R1, FIELD(R1, TAG_CONS, Cons, cdr));
    asm_jump(NOT_EQUAL, start);
    return item_at(R0, -1);
}

// For code that has met only LAYOUT, which has the slot at INDEX.
static Address known_slot(Source object, const Layout *layout, size_t index) {
    Register structure = require_layout(object, layout);
    if (!(layout->header.flags & LAYOUT_INSTANCE)) return slot_at(structure, index);
    load(R0, slot_at(structure, 0));
    return item_at(R0, (ptrdiff_t)index);
}

// For LOCAL-SLOT, and with a variant, for SET-LOCAL-SLOT.
static bool use_named_slot(const Call *call) {
    enum { SEARCHING_ATTEMPT = 3 };
    Source object = call->arguments[0];
    Value name = call->arguments[1].constant;
    if (!is_constant(call->arguments[1])) return false;
    if (wait_for_values()) return true;
    if (!require(object, A_STRUCTURE)) return false;
    const Layout *layout = as_structure(peek(object))->layout;
    size_t index = 0;
    Value names = layout->slot_names;
    for (; names != NIL && car(names) != name; names = cdr(names)) index++;
    if (names == NIL || (layout->header.flags & LAYOUT_RETIRED)) return false;
    bool searches = run.attempt >= SEARCHING_ATTEMPT && (layout->header.flags & LAYOUT_INSTANCE);
    use_slot(call, searches ? search_for_slot(object, name) : known_slot(object, layout, index),
             call->variant ? call->arguments + 2 : NULL);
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

static bool make_instance(const Call *call) {
    Value layout = call->arguments[0].constant;
    if (!has_type(layout, TYPE_LAYOUT) ||
        !(((const Header *)as_object(layout))->flags & LAYOUT_INSTANCE) ||
        !require(call->arguments[1], A_VECTOR))
        return false;
    emit_allocation(sizeof(Structure) + sizeof(Value));
    asm_operate(ADD, R0, R0, immediate(TAG_STRUCTURE));
    store(FIELD(R0, TAG_STRUCTURE, Structure, layout), address_of(as_object(layout)));
    store(slot_at(R0, 0), operand(call->arguments[1], R1));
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

// Hash tables. The end of one, or an entry that has been removed, is left to the function.

static bool get_next_entry(const Call *call) {
    _Static_assert(sizeof(TableEntry) == 16, "a tagged cursor times eight is an offset");
    Source table = call->arguments[0], cursor = call->arguments[1];
    if (likely_type(cursor, A_FIXNUM) != A_FIXNUM || !require(table, A_HASH_TABLE)) return false;
    require(cursor, A_FIXNUM);
    asm_move(R0, operand(cursor, R0));
    Register fields = fetch(table, R2);
    asm_operate(SHIFT_RIGHT, R1, R0, immediate(1));
    asm_compare_stored(BITS_64, FIELD(fields, TAG_OBJECT, HashTable, used), in(R1));
    bail(NOT_ABOVE);
    load(R2, FIELD(fields, TAG_OBJECT, HashTable, entries));
    load(R1, (Address){R2, R0, BITS_64, offsetof(TableEntry, key)});
    asm_compare(R1, immediate(UNBOUND));
    bail(EQUAL);
    store(in_memory(&vm.values[1]), in(R1));
    load(R1, (Address){R2, R0, BITS_64, offsetof(TableEntry, value)});
    store(in_memory(&vm.values[2]), in(R1));
    asm_operate(ADD, R0, R0, immediate(from_fixnum(1)));
    store(in_memory(&vm.values[0]), in(R0));
    return give(call, in(R0), A_FIXNUM);
}

// Generic functions. builtins/language/types.c describes their cache. The entries that it has by
// now become a chain of comparisons, which holds for as long as the cache keeps the same table.

enum { MOST_KEYS = 3, MOST_ENTRIES = 24, MOST_OBJECTS = 24 };

// No further entry is begun after this many bytes, so that the chain fits the margin of space.c.
enum { LONGEST_CHAIN = 4096 };

// An argument that takes part in the choice, and T or the table of its EQL specializers.
typedef struct {
    Source argument;
    Value objects;
} Column;

// The jumps that are taken if an entry does not fit.
typedef struct {
    uint8_t *jumps[MOST_KEYS * (MOST_OBJECTS + 2)];
    size_t count;
} Misses;

// Unlike SYMBOL, this makes nothing on the heap, which may be full.
static bool is_named(Value symbol, const char *text) {
    const String *name = as_string(as_symbol(symbol)->name);
    if (name->length != strlen(text)) return false;
    for (size_t index = 0; index < name->length; index++)
        if (name->characters[index] != (uint8_t)text[index]) return false;
    return true;
}

// The type whose tag tells the representation KEY, or UNKNOWN.
static Type key_type(Value key) {
    if (!is_symbol(key)) return has_type(key, TYPE_LAYOUT) ? A_STRUCTURE : UNKNOWN;
    if (is_named(key, "NULL") || is_named(key, "SYMBOL")) return A_SYMBOL;
    if (is_named(key, "CHARACTER")) return A_CHARACTER;
    return is_named(key, "CONS") ? A_CONS : is_named(key, "FIXNUM") ? A_FIXNUM : UNKNOWN;
}

// The key of an EQL specializer is a list that starts with its object. Only a number in the heap
// is EQL to something that it is not EQ to.
static bool can_tell(Value key, const Column *column) {
    if (is_cons(key)) return !has_tag(car(key), TAG_OBJECT);
    return key_type(key) != UNKNOWN &&
           (column->objects == T || table_count(column->objects) <= MOST_OBJECTS);
}

static void miss_if(Misses *misses, Condition condition) {
    misses->jumps[misses->count++] = skip_if(condition);
}

static void try_representation(Value key, Register object, Misses *misses) {
    Type type = key_type(key);
    bool is_null = type == A_SYMBOL && is_named(key, "NULL");
    if (type == A_SYMBOL) {
        asm_compare(object, immediate(NIL));
        miss_if(misses, is_null ? NOT_EQUAL : EQUAL);
    }
    if (is_null) return;
    compare_tag(object, type);
    miss_if(misses, NOT_EQUAL);
    if (type != A_STRUCTURE) return;
    asm_compare_stored(BITS_64, FIELD(object, TAG_STRUCTURE, Structure, layout),
                       address_of(as_object(key)));
    miss_if(misses, NOT_EQUAL);
}

// An object that has a key of its own does not go by its representation.
static void try_key(Value key, const Column *column, Register object, Misses *misses) {
    if (is_cons(key)) {
        asm_compare(object, immediate(car(key)));
        miss_if(misses, NOT_EQUAL);
        return;
    }
    try_representation(key, object, misses);
    Value other, file;
    for (size_t at = 0; column->objects != T && table_next(column->objects, &at, &other, &file);) {
        if (type_of(other) != key_type(key)) continue;
        asm_compare(object, immediate(other));
        miss_if(misses, EQUAL);
    }
}

// If OBJECTS have the keys of ENTRY, puts its function in R0 and takes the jump that is returned.
static uint8_t *try_entry(Value entry, const Column *columns, const Register *objects) {
    Misses misses = {.count = 0};
    Value keys = cdr(entry);
    for (size_t index = 0; index < MOST_KEYS && keys != NIL; index++, keys = cdr(keys))
        try_key(car(keys), &columns[index], objects[index], &misses);
    asm_move(R0, immediate(car(entry)));
    uint8_t *hit = skip_if(ALWAYS);
    while (misses.count > 0) land(misses.jumps[--misses.count]);
    return hit;
}

static bool is_simple_entry(Value entry, const Column *columns, size_t column_count) {
    Value keys = cdr(entry);
    for (size_t index = 0; index < column_count; index++, keys = cdr(keys))
        if (keys == NIL || !can_tell(car(keys), &columns[index])) return false;
    return keys == NIL;
}

// Fills ENTRIES with those of TABLE whose keys can be told in line, and returns their number.
static size_t simple_entries(const Vector *table, const Column *columns, size_t column_count,
                             Value *entries) {
    size_t count = 0;
    for (size_t bucket = 0; bucket < table->length && count < MOST_ENTRIES; bucket++)
        for (Value rest = table->items[bucket]; rest != NIL; rest = cdr(rest))
            if (count < MOST_ENTRIES && is_simple_entry(car(rest), columns, column_count))
                entries[count++] = car(rest);
    return count;
}

// Returns how many arguments of CALL take part in the choice. COLUMNS gets the first of them.
static size_t find_columns(const Call *call, Value cache, Column *columns) {
    size_t count = 0, index = 1;
    for (Value rest = car(cache); is_cons(rest) && index < call->count; rest = cdr(rest), index++) {
        if (car(rest) == NIL) continue;
        if (count < MOST_KEYS) columns[count] = (Column){call->arguments[index], car(rest)};
        count++;
    }
    return count;
}

// Arguments that fit no entry may have one by the next attempt.
static bool choose_method(const Call *call) {
    Value cache = call->count > 1 ? call->arguments[0].constant : NIL;
    if (!is_cons(cache) || !has_type(cdr(cache), TYPE_VECTOR)) return false;
    Column columns[MOST_KEYS] = {0};
    size_t column_count = find_columns(call, cache, columns);
    if (column_count > MOST_KEYS) return false;
    Value entries[MOST_ENTRIES];
    size_t count = simple_entries(as_vector(cdr(cache)), columns, column_count, entries);
    if (count == 0) return false;
    asm_move(R0, immediate(keep(cache)));
    asm_compare_stored(BITS_64, FIELD(R0, TAG_CONS, Cons, cdr), immediate(keep(cdr(cache))));
    guard(NOT_EQUAL);
    Register objects[MOST_KEYS] = {R0, R1, R2};
    for (size_t index = 0; index < column_count; index++)
        objects[index] = fetch(columns[index].argument, objects[index]);
    uint8_t *hits[MOST_ENTRIES];
    size_t tried = 0;
    for (const uint8_t *start = asm_cursor; tried < count && asm_cursor < start + LONGEST_CHAIN;
         tried++)
        hits[tried] = try_entry(entries[tried], columns, objects);
    if (tried == count && count < MOST_ENTRIES)
        guard(ALWAYS);
    else
        bail(ALWAYS);
    while (tried > 0) land(hits[--tried]);
    return give(call, in(R0), A_FUNCTION);
}

const InLine objects_in_line[] = {
    {"local-slot", 3, use_named_slot, false, 0},
    {"set-local-slot", 3, use_named_slot, true, CHANGES},
    {"instance-slots", 1, get_slots, 0, 0},
    {"hash-table-next", 2, get_next_entry, 0, GIVES_THREE_VALUES},
    {"cached-method", ANY_COUNT, choose_method, 0, 0},
    {"make-structure", ANY_COUNT, construct, 0, 0},
    {"allocate-with-slots", 2, make_instance, 0, 0},
    {"structure-typep", 2, test_class, 0, 0},
    {NULL, 0, NULL, 0, 0},
};
