// Lists as sets. Results come in SBCL's order or, under --clisp, in the order of the arguments.
#include "builtins/sequences/callback.h"
#include "builtins/sequences/walk.h"

#define SET_PARAMETERS "list1 list2 &key " TEST_KEYWORDS

enum {
    HASHED_LENGTH = 24,    // a hash table pays when both lists are this long
    SBCL_HASHED_UNION = 80 // from this length on, SBCL's unions have another order
};

// A list made ready for tests of membership.
typedef struct {
    const Matcher *matcher;
    Value list, table; // `table` is NIL if the list is to be searched
    bool is_first;     // whether its elements go first in a call of the test
} Set;

static bool has_at_least(Value list, size_t length) {
    for (; length > 0 && is_cons(list); length--) list = as_cons(list)->cdr;
    return length == 0;
}

// Maps the key of each element of LIST to that element.
static Value add_to_table(Value table, const Matcher *matcher, Value list) {
    FOR_EACH_ELEMENT(cursor, list) {
        table_put(table, apply_key(matcher->key, cursor_item(cursor)), cursor_item(cursor));
    }
    return table;
}

// Prepares LIST to be asked about each element of QUERIES.
static Set make_set(const Matcher *matcher, Value list, Value queries, bool is_first) {
    Set set = {matcher, check_list(list), NIL, is_first};
    if (is_hashable(matcher) && has_at_least(list, HASHED_LENGTH) &&
        has_at_least(queries, HASHED_LENGTH))
        set.table = add_to_table(make_table((TableTest)matcher->kind), matcher, list);
    return set;
}

static inline bool set_contains(const Set *set, Value element) {
    const Matcher *matcher = set->matcher;
    Value key = apply_key(matcher->key, element);
    if (set->table != NIL) return table_get(set->table, key) != MISSING;
    if (matcher->key.function == NIL && has_no_twin(key, matcher->kind))
        return list_contains(set->list, key);
    FOR_EACH_ELEMENT(cursor, set->list) {
        Value own = apply_key(matcher->key, cursor_item(cursor));
        if (set->is_first ? keys_match(matcher, own, key) : keys_match(matcher, key, own))
            return true;
    }
    return false;
}

// Pushes onto TAIL each element of LIST whose presence in SET is as WANTED.
static Value push_selected(Value list, Set set, bool wanted, Value tail) {
    FOR_EACH_ELEMENT(cursor, list) {
        Value element = cursor_item(cursor);
        if (set_contains(&set, element) == wanted) tail = cons(element, tail);
    }
    return tail;
}

// The elements of the first list that are, or are not, in the second: last one first.
static Value select_from_first(const Matcher *matcher, const Value *args, bool wanted) {
    return push_selected(args[0], make_set(matcher, args[1], args[0], false), wanted, NIL);
}

static Value push_only_in_second(const Matcher *matcher, const Value *args, Value tail) {
    return push_selected(args[1], make_set(matcher, args[0], args[1], true), false, tail);
}

static Value in_result_order(Value reversed) {
    return follows_clisp() ? reverse_in_place(reversed, NIL) : reversed;
}

// A destructive union keeps LONGER itself, and so takes from the table only what SHORTER has added.
static Value hashed_union(const Matcher *matcher, Value longer, Value shorter,
                          bool is_destructive) {
    Value table = add_to_table(make_table((TableTest)matcher->kind), matcher, longer);
    size_t inherited = is_destructive ? table_count(table) : 0;
    add_to_table(table, matcher, shorter);
    Value result = is_destructive ? longer : NIL;
    Value key, element;
    for (size_t cursor = inherited; table_next(table, &cursor, &key, &element);)
        result = cons(element, result);
    return result;
}

static Value set_union(const Value *args, bool is_destructive) {
    Matcher matcher = test_matcher(args + 2);
    bool is_first_shorter = list_length(args[0]) < list_length(args[1]);
    if (follows_clisp()) return reverse_in_place(select_from_first(&matcher, args, false), args[1]);
    Value shorter = args[is_first_shorter ? 0 : 1];
    Value longer = args[is_first_shorter ? 1 : 0];
    if (is_hashable(&matcher) && has_at_least(shorter, SBCL_HASHED_UNION))
        return hashed_union(&matcher, longer, shorter, is_destructive);
    return push_selected(longer, make_set(&matcher, shorter, longer, false), false, shorter);
}

static Value set_intersection(const Value *args) {
    Matcher matcher = test_matcher(args + 2);
    return in_result_order(select_from_first(&matcher, args, true));
}

static Value set_difference(const Value *args) {
    Matcher matcher = test_matcher(args + 2);
    if (args[1] == NIL) return check_list(args[0]);
    return in_result_order(select_from_first(&matcher, args, false));
}

// Last one first.
static Value set_exclusive_or(const Value *args) {
    Matcher matcher = test_matcher(args + 2);
    return push_only_in_second(&matcher, args, select_from_first(&matcher, args, false));
}

BUILTIN(union, "union", SET_PARAMETERS, "Returns a list of the elements in LIST1 or in LIST2.") {
    return set_union(args, false);
}

BUILTIN(nunion, "nunion", SET_PARAMETERS, "Like union, but may change the lists.") {
    return set_union(args, true);
}

BUILTIN(intersection, "intersection", SET_PARAMETERS,
        "Returns a list of the elements of LIST1 that are in LIST2.") {
    return set_intersection(args);
}

BUILTIN(nintersection, "nintersection", SET_PARAMETERS,
        "Like intersection, but may change LIST1.") {
    return set_intersection(args);
}

BUILTIN(set_difference, "set-difference", SET_PARAMETERS,
        "Returns a list of the elements of LIST1 that are not in LIST2.") {
    return set_difference(args);
}

BUILTIN(nset_difference, "nset-difference", SET_PARAMETERS,
        "Like set-difference, but may change LIST1.") {
    return set_difference(args);
}

BUILTIN(set_exclusive_or, "set-exclusive-or", SET_PARAMETERS,
        "Returns a list of the elements that are in just one of LIST1 and LIST2.") {
    return in_result_order(set_exclusive_or(args));
}

BUILTIN(nset_exclusive_or, "nset-exclusive-or", SET_PARAMETERS,
        "Like set-exclusive-or, but may change the lists.") {
    return reverse_in_place(set_exclusive_or(args), NIL);
}

BUILTIN(subsetp, "subsetp", SET_PARAMETERS, "Returns true if all of LIST1 is in LIST2.") {
    Matcher matcher = test_matcher(args + 2);
    Set set = make_set(&matcher, args[1], args[0], false);
    FOR_EACH_ELEMENT(cursor, args[0]) {
        if (!set_contains(&set, cursor_item(cursor))) return NIL;
    }
    return T;
}
