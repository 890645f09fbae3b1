// Hash tables that remember the order of insertion.
#ifndef TILELISP_OBJECT_TABLE_H
#define TILELISP_OBJECT_TABLE_H

#include "object/value.h"

typedef enum { TEST_EQ, TEST_EQL, TEST_EQUAL, TEST_EQUALP } TableTest;

// Outside table.c, only machine code that steps through a table looks into these.

// A removed entry has the key UNBOUND, and its value continues the chain from `first_free`.
typedef struct {
    Value key, value;
} TableEntry;

typedef struct {
    uint32_t hash;
    uint32_t entry; // counted from 1; 0 in an empty slot
} TableSlot;

typedef struct {
    Header header; // the flags are the TableTest
    TableEntry *entries;
    TableSlot *slots; // NULL while the table rests
    size_t capacity, used, count;
    size_t first_free; // counted from 1; 0 if there is none
} HashTable;

Value make_table(TableTest test);

// Returns MISSING if KEY is absent.
Value table_get(Value table, Value key);

// The same, for one who has KEY's hash_value already.
Value table_get_hashed(Value table, Value key, uint32_t hash);

void table_put(Value table, Value key, Value value);
bool table_remove(Value table, Value key);
size_t table_count(Value table);
TableTest table_test(Value table);
void table_clear(Value table);

// Makes TABLE, which has had nothing removed, take the least memory until it is next searched.
void table_rest(Value table);

// How many entries TABLE can hold before it grows.
size_t table_capacity(Value table);

// Steps through the entries: *CURSOR starts at 0. Returns false after the last.
bool table_next(Value table, size_t *cursor, Value *key, Value *value);

#endif
