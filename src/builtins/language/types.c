// What the representation of a value says about its type, and the cache of methods keyed by that.
// lib/types/typep.lisp and lib/objects/generic.lisp do the rest.
#include "builtins/builtin.h"
#include "io/stream.h"
#include "object/array.h"
#include "object/table.h"
#include "object/text.h"

static Value array_kind(Value array) {
    bool is_simple = !has_type(array, TYPE_ARRAY);
    if (is_string(array)) return is_simple ? SYMBOL("SIMPLE-STRING") : SYMBOL("STRING");
    if (is_bit_vector(array)) return is_simple ? SYMBOL("SIMPLE-BIT-VECTOR") : SYMBOL("BIT-VECTOR");
    if (is_simple && array_element_type(array) == ELEMENT_T) return SYMBOL("SIMPLE-VECTOR");
    return is_vector(array) ? SYMBOL("VECTOR") : SYMBOL("ARRAY");
}

static Value stream_kind(Value stream) {
    const Value names[] = {
        SYMBOL("FILE-STREAM"),    SYMBOL("STRING-STREAM"), SYMBOL("BROADCAST-STREAM"),
        SYMBOL("TWO-WAY-STREAM"), SYMBOL("ECHO-STREAM"),   SYMBOL("CONCATENATED-STREAM"),
        SYMBOL("SYNONYM-STREAM"), SYMBOL("STREAM"),        SYMBOL("STREAM")};
    return names[as_stream(stream)->kind];
}

static Value object_kind(Value object) {
    switch (((const Header *)as_object(object))->type) {
    case TYPE_BIGNUM: return SYMBOL("BIGNUM");
    case TYPE_RATIO: return SYMBOL("RATIO");
    case TYPE_DOUBLE: return SYMBOL("DOUBLE-FLOAT");
    case TYPE_COMPLEX: return SYMBOL("COMPLEX");
    case TYPE_HASH_TABLE: return SYMBOL("HASH-TABLE");
    case TYPE_STREAM: return stream_kind(object);
    case TYPE_PACKAGE: return SYMBOL("PACKAGE");
    default: return is_array(object) ? array_kind(object) : SYMBOL("ATOM");
    }
}

static Value representation(Value object) {
    if (is_structure(object)) return from_object(as_structure(object)->layout);
    if (is_fixnum(object)) return SYMBOL("FIXNUM");
    switch (object & TAG_MASK) {
    case TAG_CONS: return SYMBOL("CONS");
    case TAG_SYMBOL: return object == NIL ? SYMBOL("NULL") : SYMBOL("SYMBOL");
    case TAG_FUNCTION: return SYMBOL("FUNCTION");
    case TAG_CHARACTER: return SYMBOL("CHARACTER");
    case TAG_SINGLE: return SYMBOL("SINGLE-FLOAT");
    default: return object_kind(object);
    }
}

BUILTIN(representation, "representation", "object",
        "Returns the layout of a structure, and for any other OBJECT the name of its built-in "
        "type, such as FIXNUM or CONS.") {
    return representation(args[0]);
}

BUILTIN(fixnump, "fixnump", "object", "True if OBJECT is an integer that takes no memory.") {
    return from_bool(is_fixnum(args[0]));
}

// The cache of a generic function is a cons (columns . table).
//
// COLUMNS has an element for each required argument: NIL if no method specializes it, T if some do
// by class, and for EQL specializers a hash table from their objects to their keys. The key of any
// other argument is its representation.
//
// TABLE is NIL or a vector with a power of two of buckets. Each is a list of entries, and an entry
// is a list (function key...). Keys hash by address, so those of the image are merely not found.

enum { FIRST_BUCKETS = 8, LONGEST_BUCKET = 3 };

// Replaces ARGUMENTS by the keys of those that have one, and returns how many those are.
static inline size_t find_keys(Value columns, Value *arguments, size_t count) {
    size_t key_count = 0;
    for (size_t index = 0; index < count && is_cons(columns); index++) {
        Value column = as_cons(columns)->car;
        columns = as_cons(columns)->cdr;
        if (column == NIL) continue;
        Value key =
            has_type(column, TYPE_HASH_TABLE) ? table_get(column, arguments[index]) : MISSING;
        arguments[key_count++] = key == MISSING ? representation(arguments[index]) : key;
    }
    return key_count;
}

static inline uint64_t add_to_hash(uint64_t hash, Value key) {
    return (hash + key) * UINT64_C(0x9E3779B97F4A7C15);
}

static inline bool is_method_table(Value table) {
    return has_type(table, TYPE_VECTOR) && as_vector(table)->length > 0;
}

static inline Value *bucket_for(Value table, uint64_t hash) {
    return &as_vector(table)->items[(hash >> 32) & (as_vector(table)->length - 1)];
}

static inline bool keys_match(Value list, const Value *keys, size_t count) {
    for (size_t index = 0; index < count; index++, list = cdr(list)) {
        if (car(list) != keys[index]) return false;
    }
    return true;
}

BUILTIN(cached_method, "cached-method", "cache &rest arguments",
        "Returns the function that CACHE has for the required ARGUMENTS, or NIL.") {
    Value table = cdr(args[0]), *keys = args + 1;
    if (!is_method_table(table)) return NIL;
    size_t key_count = find_keys(as_cons(args[0])->car, keys, count - 1);
    uint64_t hash = 0;
    for (size_t index = 0; index < key_count; index++) hash = add_to_hash(hash, keys[index]);
    for (Value rest = *bucket_for(table, hash); rest != NIL; rest = cdr(rest)) {
        if (keys_match(cdr(car(rest)), keys, key_count)) return car(car(rest));
    }
    return NIL;
}

// Returns the length of the bucket that ENTRY went into.
static size_t add_entry(Value table, Value entry) {
    uint64_t hash = 0;
    FOR_EACH_CELL(cell, cdr(entry)) hash = add_to_hash(hash, car(cell));
    Value *bucket = bucket_for(table, hash);
    *bucket = cons(entry, *bucket);
    return list_length(*bucket);
}

static Value doubled_table(const Vector *old) {
    Value table = make_vector(2 * old->length, NIL);
    for (size_t index = 0; index < old->length; index++)
        FOR_EACH_CELL(cell, old->items[index]) add_entry(table, car(cell));
    return table;
}

BUILTIN(cache_method, "cache-method", "function cache &rest arguments",
        "Has CACHED-METHOD return FUNCTION for arguments like these.") {
    Value table = check_cons(args[1])->cdr;
    if (!is_method_table(table)) table = make_vector(FIRST_BUCKETS, NIL);
    Value keys = list_from_array(find_keys(car(args[1]), args + 2, count - 2), args + 2);
    bool is_crowded = add_entry(table, cons(args[0], keys)) > LONGEST_BUCKET;
    as_cons(args[1])->cdr = is_crowded ? doubled_table(as_vector(table)) : table;
    return args[0];
}
