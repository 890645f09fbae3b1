// Hash tables, as Lisp sees them.
#include "builtins/predicate.h"
#include "builtins/sequences/callback.h"
#include "object/hash.h"

static Value check_table(Value value) {
    if (UNLIKELY(!has_type(value, TYPE_HASH_TABLE)))
        raise_type_error(value, "hash-table", "a hash table");
    return value;
}

PREDICATE(hash_table_p, "hash-table-p", "object", has_type(args[0], TYPE_HASH_TABLE),
          "OBJECT is a hash table")

static Value test_name(TableTest test) {
    return (Value[]){SYMBOL("EQ"), SYMBOL("EQL"), SYMBOL("EQUAL"), SYMBOL("EQUALP")}[test];
}

BUILTIN(make_hash_table, "make-hash-table", "&key test size rehash-size rehash-threshold",
        "Returns a new hash table. For keys that are lists or strings, give :test #'equal.") {
    if (args[0] == MISSING) return make_table(TEST_EQL);
    for (TableTest test = TEST_EQ; test <= TEST_EQUALP; test++)
        if (args[0] == test_name(test) || args[0] == as_symbol(test_name(test))->original)
            return make_table(test);
    raise_error("the test of a hash table must be eq, eql, equal or equalp, not ~s", args[0]);
}

BUILTIN(gethash, "gethash", "key table &optional default",
        "Returns the value for KEY in TABLE, or DEFAULT, and also whether KEY is there.") {
    Value value = table_get(check_table(args[1]), args[0]);
    return RETURN_VALUES(or_default(value, or_default(args[2], NIL)), from_bool(value != MISSING));
}

BUILTIN(set_gethash, "(setf gethash)", "new key table &optional default",
        "Makes NEW the value for KEY in TABLE.") {
    table_put(check_table(args[2]), args[1], args[0]);
    return args[0];
}

BUILTIN(remhash, "remhash", "key table", "Removes KEY from TABLE. Returns true if it was there.") {
    return from_bool(table_remove(check_table(args[1]), args[0]));
}

BUILTIN(clrhash, "clrhash", "table", "Empties TABLE, and returns it.") {
    table_clear(check_table(args[0]));
    return args[0];
}

BUILTIN(hash_table_count, "hash-table-count", "table", "Returns how many keys TABLE has.") {
    return from_size(table_count(check_table(args[0])));
}

BUILTIN(hash_table_size, "hash-table-size", "table",
        "Returns how many keys TABLE can hold before it next grows.") {
    return from_size(table_capacity(check_table(args[0])));
}

BUILTIN(hash_table_test, "hash-table-test", "table",
        "Returns the name of the function with which TABLE compares keys.") {
    return test_name(table_test(check_table(args[0])));
}

BUILTIN(maphash, "maphash", "function table",
        "Calls FUNCTION on each key and its value, in the order in which the keys were added.") {
    Callback function = make_callback(args[0], 2);
    Value key, value;
    for (size_t cursor = 0; table_next(check_table(args[1]), &cursor, &key, &value);)
        invoke_two(function, key, value);
    return NIL;
}

BUILTIN(hash_table_next, "hash-table-next", "table cursor",
        "Returns the cursor to go on from, a key and its value; or NIL. The first CURSOR is 0.") {
    size_t cursor = check_index(args[1]);
    Value key, value;
    if (!table_next(check_table(args[0]), &cursor, &key, &value)) return NIL;
    return RETURN_VALUES(from_size(cursor), key, value);
}

BUILTIN(sxhash, "sxhash", "object", "Returns an integer that is the same for equal objects.") {
    return from_size(
        hash_value(is_symbol(args[0]) ? as_symbol(args[0])->name : args[0], TEST_EQUAL));
}
