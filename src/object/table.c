// Hash tables. The entries lie in a vector in the order of their insertion, and an index with
// linear probing finds them. As in SBCL, a new entry takes the place of the last one removed.
#include "object/table.h"

#include "object/equal.h"
#include "object/hash.h"
#include "object/heap.h"
#include "object/symbol.h"
#include "os/processor.h"

enum { FIRST_CAPACITY = 8, MOST_KEPT_CAPACITY = 256, MOST_CAPACITY = 1 << 30, SLOTS_PER_ENTRY = 2 };

static HashTable *as_table(Value table) {
    return as_object(table);
}

static size_t slot_mask(const HashTable *table) {
    return table->capacity * SLOTS_PER_ENTRY - 1;
}

static TableSlot *empty_slot(const HashTable *table, uint32_t hash) {
    size_t mask = slot_mask(table);
    size_t index = hash & mask;
    while (table->slots[index].entry != 0) index = (index + 1) & mask;
    return &table->slots[index];
}

// A search under another test polls, and so may be under way beneath the code that grows the table.
static void release_parts(const HashTable *table) {
    if (table->header.flags > TEST_EQL || table->capacity == FIRST_CAPACITY) return;
    release_memory(table->entries, table->capacity * sizeof(TableEntry));
    release_memory(table->slots, table->capacity * SLOTS_PER_ENTRY * sizeof(TableSlot));
}

// Keeps the first USED entries. The table is untouched if there is no memory.
static void resize(HashTable *table, size_t capacity, size_t used) {
    if (capacity > MOST_CAPACITY)
        raise_condition(SYMBOL("STORAGE-CONDITION"), NIL, "the hash table is too large");
    TableEntry *entries = allocate(capacity * sizeof(TableEntry));
    TableSlot *slots = allocate_raw(capacity * SLOTS_PER_ENTRY * sizeof(TableSlot));
    memset(slots, 0, capacity * SLOTS_PER_ENTRY * sizeof(TableSlot));
    HashTable old = *table;
    table->entries = entries;
    table->slots = slots;
    table->capacity = capacity;
    table->used = table->count = used;
    table->first_free = 0;
    if (used == 0) return;
    memcpy(entries, old.entries, used * sizeof(TableEntry));
    for (size_t i = 0; i <= slot_mask(&old); i++)
        if (old.slots[i].entry != 0) *empty_slot(table, old.slots[i].hash) = old.slots[i];
    release_parts(&old);
}

void table_rest(Value table) {
    HashTable *self = as_table(table);
    if (self->slots == NULL) return;
    TableEntry *entries = allocate(self->used * sizeof(TableEntry));
    memcpy(entries, self->entries, self->used * sizeof(TableEntry));
    release_parts(self);
    self->entries = entries;
    self->slots = NULL;
}

static void wake(HashTable *table) {
    Value awake = make_table((TableTest)table->header.flags);
    for (size_t index = 0; index < table->used; index++)
        table_put(awake, table->entries[index].key, table->entries[index].value);
    *table = *as_table(awake);
}

static inline HashTable *searched_table(Value table) {
    if (UNLIKELY(as_table(table)->slots == NULL)) wake(as_table(table));
    return as_table(table);
}

// A small table keeps its room, since one that is cleared is often filled again.
void table_clear(Value table) {
    HashTable *self = as_table(table);
    if (self->slots == NULL || self->capacity > MOST_KEPT_CAPACITY) {
        resize(self, FIRST_CAPACITY, 0);
        return;
    }
    memset(self->entries, 0, self->used * sizeof(TableEntry));
    memset(self->slots, 0, self->capacity * SLOTS_PER_ENTRY * sizeof(TableSlot));
    self->used = self->count = self->first_free = 0;
}

Value make_table(TableTest test) {
    HashTable *table = allocate_object(TYPE_HASH_TABLE, sizeof(HashTable));
    table->header.flags = test;
    table_clear(from_object(table));
    return from_object(table);
}

TableTest table_test(Value table) {
    return (TableTest)as_table(table)->header.flags;
}

size_t table_count(Value table) {
    return as_table(table)->count;
}

size_t table_capacity(Value table) {
    return as_table(table)->capacity;
}

// Most keys that are found are the very object, so this is kept out of the loop below.
__attribute__((noinline)) static bool keys_match(TableTest test, Value a, Value b) {
    switch (test) {
    case TEST_EQL: return is_eql(a, b);
    case TEST_EQUAL: return is_equal(a, b);
    case TEST_EQUALP: return is_equalp(a, b);
    default: return false;
    }
}

// The slot that leads to KEY, or else the empty one where it would go.
ALWAYS_INLINE TableSlot *find_slot(const HashTable *table, Value key, uint32_t hash) {
    size_t mask = slot_mask(table);
    for (size_t index = hash & mask;; index = (index + 1) & mask) {
        TableSlot *slot = &table->slots[index];
        if (slot->entry == 0) return slot;
        if (slot->hash != hash) continue;
        Value other = table->entries[slot->entry - 1].key;
        if (other == key || keys_match((TableTest)table->header.flags, key, other)) return slot;
    }
}

Value table_get_hashed(Value table, Value key, uint32_t hash) {
    const TableSlot *slot = find_slot(searched_table(table), key, hash);
    return slot->entry == 0 ? MISSING : as_table(table)->entries[slot->entry - 1].value;
}

Value table_get(Value table, Value key) {
    return table_get_hashed(table, key, hash_value(key, table_test(table)));
}

// Returns the number of an unused entry, of which there must be one.
static uint32_t take_entry(HashTable *table) {
    size_t entry = table->first_free;
    if (entry == 0)
        entry = ++table->used;
    else
        table->first_free = (size_t)as_fixnum(table->entries[entry - 1].value);
    table->count++;
    return (uint32_t)entry;
}

void table_put(Value table, Value key, Value value) {
    HashTable *self = searched_table(table);
    uint32_t hash = hash_value(key, table_test(table));
    TableSlot *slot = find_slot(self, key, hash);
    if (slot->entry == 0) {
        if (self->count == self->capacity) {
            resize(self, self->capacity * 2, self->used);
            slot = empty_slot(self, hash);
        }
        *slot = (TableSlot){hash, take_entry(self)};
        self->entries[slot->entry - 1].key = key;
    }
    self->entries[slot->entry - 1].value = value;
}

// Empties the slot at HOLE, moving back each later one whose probe would have passed over it.
static void close_gap(HashTable *table, size_t hole) {
    size_t mask = slot_mask(table);
    for (size_t next = (hole + 1) & mask; table->slots[next].entry != 0; next = (next + 1) & mask) {
        if (((next - table->slots[next].hash) & mask) < ((next - hole) & mask)) continue;
        table->slots[hole] = table->slots[next];
        hole = next;
    }
    table->slots[hole].entry = 0;
}

bool table_remove(Value table, Value key) {
    HashTable *self = searched_table(table);
    TableSlot *slot = find_slot(self, key, hash_value(key, table_test(table)));
    if (slot->entry == 0) return false;
    self->entries[slot->entry - 1] = (TableEntry){UNBOUND, from_size(self->first_free)};
    self->first_free = slot->entry;
    self->count--;
    close_gap(self, (size_t)(slot - self->slots));
    return true;
}

bool table_next(Value table, size_t *cursor, Value *key, Value *value) {
    const HashTable *self = as_table(table);
    while (*cursor < self->used) {
        const TableEntry *entry = &self->entries[(*cursor)++];
        if (entry->key == UNBOUND) continue;
        *key = entry->key;
        *value = entry->value;
        return true;
    }
    return false;
}
