// Equality, and conses taken as trees: copying, comparing and substituting.
// Each function recurses on cars and loops on cdrs, so that only depth uses the stack.
#include "builtins/sequences/callback.h"
#include "builtins/sequences/walk.h"

BUILTIN(eql, "eql", "a b", "Returns true if A and B are one object, or like numbers of one type.") {
    return from_bool(is_eql(args[0], args[1]));
}

BUILTIN(equal, "equal", "a b",
        "Returns true if A and B are eql, or lists or strings with equal elements.") {
    return from_bool(is_equal(args[0], args[1]));
}

BUILTIN(equalp, "equalp", "a b",
        "Like equal, but looks into arrays and structures, and ignores case and numeric type.") {
    return from_bool(is_equalp(args[0], args[1]));
}

static Value copy_tree(Value tree) {
    if (!is_cons(tree)) return tree;
    check_c_stack();
    poll_interrupt();
    ListBuilder copy = EMPTY_LIST_BUILDER;
    ListCursor cursor = list_cursor(tree);
    for (; at_cons(&cursor); advance(&cursor)) list_add(&copy, copy_tree(cursor_item(cursor)));
    return list_finish(&copy, cursor.cell);
}

BUILTIN(copy_tree, "copy-tree", "tree", "Returns a copy of TREE and of all the lists within it.") {
    return copy_tree(args[0]);
}

static bool trees_match(const Matcher *matcher, Value a, Value b) {
    check_c_stack();
    poll_interrupt();
    ListCursor cursor = list_cursor(a);
    for (; is_cons(b) && at_cons(&cursor); advance(&cursor), b = as_cons(b)->cdr)
        if (!trees_match(matcher, cursor_item(cursor), as_cons(b)->car)) return false;
    return !is_cons(cursor.cell) && !is_cons(b) && keys_match(matcher, cursor.cell, b);
}

BUILTIN(tree_equal, "tree-equal", "a b &key test test-not",
        "Returns true if the trees A and B have the same shape and, by TEST, the same leaves.") {
    Matcher matcher = test_matcher((Value[]){MISSING, args[2], args[3]});
    return from_bool(trees_match(&matcher, args[0], args[1]));
}

// What subst and sublis replace. For subst, `alist` is MISSING.
typedef struct {
    const Matcher *matcher;
    Value new, alist;
} Substitution;

// What is to stand for SUBTREE, or MISSING.
static inline Value replacement(const Substitution *substitution, Value subtree) {
    const Matcher *matcher = substitution->matcher;
    if (substitution->alist == MISSING)
        return matches(matcher, subtree) ? substitution->new : MISSING;
    Value key = apply_key(matcher->key, subtree);
    FOR_EACH_ELEMENT(cursor, substitution->alist) {
        Value entry = cursor_item(cursor);
        if (entry != NIL && keys_match(matcher, key, car(entry))) return cdr(entry);
    }
    return MISSING;
}

// Copies only the conses that lead to a change: the rest of TREE is shared.
static Value substitute_copying(const Substitution *substitution, Value tree) {
    check_c_stack();
    poll_interrupt();
    ListBuilder copy = EMPTY_LIST_BUILDER;
    Value shared = tree;
    for (ListCursor cursor = list_cursor(tree);; advance(&cursor)) {
        Value tail = replacement(substitution, cursor.cell);
        if (tail == MISSING && !at_cons(&cursor)) return list_finish(&copy, shared);
        Value item = tail == MISSING ? substitute_copying(substitution, cursor_item(cursor)) : NIL;
        if (tail == MISSING && item == cursor_item(cursor)) continue;
        for (; shared != cursor.cell && is_cons(shared); shared = cdr(shared)) {
            poll_interrupt();
            list_add(&copy, car(shared));
        }
        if (tail != MISSING) return list_finish(&copy, tail);
        list_add(&copy, item);
        shared = cdr(cursor.cell);
    }
}

static void substitute_in_place(const Substitution *substitution, Value *place) {
    check_c_stack();
    poll_interrupt();
    for (ListCursor cursor = list_cursor(*place);; advance(&cursor)) {
        Value new = replacement(substitution, cursor.cell);
        if (new != MISSING) *place = new;
        if (new != MISSING || !at_cons(&cursor)) return;
        substitute_in_place(substitution, &as_cons(cursor.cell)->car);
        place = &as_cons(cursor.cell)->cdr;
    }
}

static Value subst(const Matcher *matcher, Value *args) {
    return substitute_copying(&(Substitution){matcher, args[0], MISSING}, args[2]);
}

static Value nsubst(const Matcher *matcher, Value *args) {
    substitute_in_place(&(Substitution){matcher, args[0], MISSING}, &args[2]);
    return args[2];
}

BUILTIN_FAMILY(subst, "subst", subst, 1, "new ", "tree &key",
               "Returns a tree like TREE, with NEW for each part that")
BUILTIN_FAMILY(nsubst, "nsubst", nsubst, 1, "new ", "tree &key",
               "Changes TREE to have NEW for each part that")

BUILTIN(sublis, "sublis", "alist tree &key " TEST_KEYWORDS,
        "Returns a tree like TREE, with each key of ALIST replaced by its value.") {
    Matcher matcher = test_matcher(args + 2);
    return substitute_copying(&(Substitution){&matcher, NIL, args[0]}, args[1]);
}

BUILTIN(nsublis, "nsublis", "alist tree &key " TEST_KEYWORDS, "Like sublis, but changes TREE.") {
    Matcher matcher = test_matcher(args + 2);
    substitute_in_place(&(Substitution){&matcher, NIL, args[0]}, &args[1]);
    return args[1];
}
