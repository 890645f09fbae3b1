// Slots, constructors and the choice of methods, done in line.
#include "native/library.h"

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

// Unlike SYMBOL, this makes nothing on the heap, which may be full.
static bool is_named(Value symbol, const char *text) {
    const String *name = as_string(as_symbol(symbol)->name);
    if (name->length != strlen(text)) return false;
    for (size_t index = 0; index < name->length; index++)
        if (name->characters[index] != (uint8_t)text[index]) return false;
    return true;
}

// The type whose tag tells KEY, or UNKNOWN.
static Type key_type(Value key) {
    if (!is_symbol(key)) return has_type(key, TYPE_LAYOUT) ? A_STRUCTURE : UNKNOWN;
    if (is_named(key, "NULL")) return A_SYMBOL;
    return is_named(key, "CONS") ? A_CONS : is_named(key, "FIXNUM") ? A_FIXNUM : UNKNOWN;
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

const InLine objects_in_line[] = {
    {"local-slot", 3, use_named_slot, false, false},
    {"set-local-slot", 3, use_named_slot, true, false},
    {"instance-slots", 1, get_slots, 0, false},
    {"cached-method", ANY_COUNT, choose_method, 0, false},
    {"make-structure", ANY_COUNT, construct, 0, false},
    {"structure-typep", 2, test_class, 0, false},
    {NULL, 0, NULL, 0, false},
};
