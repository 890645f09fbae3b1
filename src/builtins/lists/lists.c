// Building, joining and searching lists, association lists and property lists.
#include "builtins/sequences/callback.h"
#include "builtins/sequences/walk.h"

// Building and copying

BUILTIN(list, "list", "&rest objects", "Returns a new list of OBJECTS.") {
    return list_from_array(count, args);
}

BUILTIN(list_star, "list*", "object &rest objects",
        "Conses the arguments onto the last one: (list* 1 2 '(3)) is (1 2 3).") {
    Value list = args[--count];
    while (count > 0) list = cons(args[--count], list);
    return list;
}

BUILTIN(make_list, "make-list", "size &key initial-element",
        "Returns a new list of SIZE elements, each of them INITIAL-ELEMENT.") {
    return make_list(check_index(args[0]), or_default(args[1], NIL));
}

// Copies the conses of LIST to the place END, and returns the place for what follows them.
// That is left holding the atom which ends LIST.
static inline Value *copy_conses(Value *end, Value list) {
    ListCursor cursor = list_cursor(list);
    for (; at_cons(&cursor); advance(&cursor)) {
        *end = cons(cursor_item(cursor), NIL);
        end = &as_cons(*end)->cdr;
    }
    *end = cursor.cell;
    return end;
}

BUILTIN(copy_list, "copy-list", "list", "Returns a new list with the same elements as LIST.") {
    Value copy;
    copy_conses(&copy, check_list(args[0]));
    return copy;
}

BUILTIN(append, "append", "&rest lists",
        "Returns the elements of all LISTS in one list, which shares only the last.") {
    if (count == 0) return NIL;
    Value result;
    Value *end = &result;
    for (size_t i = 0; i < count - 1; i++) {
        end = copy_conses(end, args[i]);
        check_list(*end);
    }
    *end = args[count - 1];
    return result;
}

BUILTIN(nconc, "nconc", "&rest lists", "Joins LISTS into one by changing their last conses.") {
    ListBuilder result = EMPTY_LIST_BUILDER;
    for (size_t i = 0; i + 1 < count; i++) splice(&result, args[i]);
    return count == 0 ? NIL : list_finish(&result, args[count - 1]);
}

BUILTIN(revappend, "revappend", "list tail", "Returns the reverse of LIST, followed by TAIL.") {
    return reverse_onto(args[0], args[1]);
}

BUILTIN(nreconc, "nreconc", "list tail", "Like revappend, but reuses the conses of LIST.") {
    return reverse_in_place(args[0], args[1]);
}

// The ends of lists

static size_t count_conses(Value list) {
    ListCursor cursor = list_cursor(check_list(list));
    while (at_cons(&cursor)) advance(&cursor);
    return cursor.steps;
}

// How many conses of LIST come before its last COUNT.
static size_t count_before_last(Value list, Value count) {
    size_t last = check_cell_count(or_default(count, from_fixnum(1)));
    size_t all = count_conses(list);
    return all > last ? all - last : 0;
}

static Value drop(Value list, size_t count) {
    for (; count > 0; count--) list = cdr(list);
    return list;
}

BUILTIN(last, "last", "list &optional count",
        "Returns the last cons of LIST, or the last COUNT: (last '(1 2 3)) is (3).") {
    if (args[1] == MISSING) return last_cons(args[0]);
    return drop(args[0], count_before_last(args[0], args[1]));
}

BUILTIN(butlast, "butlast", "list &optional count",
        "Returns a copy of LIST without its last element, or its last COUNT.") {
    return subsequence(args[0], MISSING, from_size(count_before_last(args[0], args[1])));
}

BUILTIN(nbutlast, "nbutlast", "list &optional count", "Like butlast, but cuts LIST itself.") {
    size_t kept = count_before_last(args[0], args[1]);
    if (kept == 0) return NIL;
    as_cons(drop(args[0], kept - 1))->cdr = NIL;
    return args[0];
}

BUILTIN(list_length, "list-length", "list", "Returns the length of LIST, or NIL if circular.") {
    size_t length = 0;
    for (Value slow = args[0], fast = args[0]; check_list(fast) != NIL;) {
        fast = as_cons(fast)->cdr;
        if (++length % 2 == 0) slow = as_cons(slow)->cdr;
        if (fast == slow) return NIL;
    }
    return from_size(length);
}

BUILTIN(finite_list_p, "finite-list-p", "object",
        "True if OBJECT is a list that is neither dotted nor circular.") {
    return from_bool(is_proper_list(args[0]));
}

// Searching

ALWAYS_INLINE Value find_tail(const Matcher *matcher, const Value *args) {
    FOR_EACH_ELEMENT(cursor, args[1]) {
        if (matches(matcher, cursor_item(cursor))) return cursor.cell;
    }
    return NIL;
}

BUILTIN_FAMILY(member, "member", find_tail, 0, "", "list &key",
               "Returns the tail of LIST from the first element that")

BUILTIN(adjoin, "adjoin", "item list &key " TEST_KEYWORDS,
        "Returns LIST if ITEM is in it, else LIST with ITEM in front.") {
    Matcher matcher = test_matcher(args + 2);
    set_item(&matcher, apply_key(matcher.key, args[0]));
    Value tail = is_identity_match(&matcher) ? find_tail(IDENTITY_MATCHER(args[0]), args)
                                             : find_tail(&matcher, args);
    return tail != NIL ? args[1] : cons(args[0], args[1]);
}

static inline bool is_pair(Value entry) {
    if (LIKELY(is_cons(entry))) return true;
    if (entry != NIL)
        raise_type_error(entry, "list", "a cons, as each entry of an association list is");
    return false;
}

ALWAYS_INLINE Value find_by_car(const Matcher *matcher, const Value *args) {
    FOR_EACH_ELEMENT(cursor, args[1]) {
        Value entry = cursor_item(cursor);
        if (is_pair(entry) && matches(matcher, as_cons(entry)->car)) return entry;
    }
    return NIL;
}

static Value find_by_cdr(const Matcher *matcher, const Value *args) {
    FOR_EACH_ELEMENT(cursor, args[1]) {
        Value entry = cursor_item(cursor);
        if (is_pair(entry) && matches(matcher, as_cons(entry)->cdr)) return entry;
    }
    return NIL;
}

BUILTIN_FAMILY(assoc, "assoc", find_by_car, 0, "", "alist &key",
               "Returns the first entry of ALIST whose car")
BUILTIN_FAMILY(rassoc, "rassoc", find_by_cdr, 0, "", "alist &key",
               "Returns the first entry of ALIST whose cdr")

BUILTIN(acons, "acons", "key value alist", "Returns ALIST with (KEY . VALUE) in front.") {
    return cons(cons(args[0], args[1]), args[2]);
}

// Property lists

// The cons of PLIST that holds the value for KEY, or NIL.
static Value property_cell(Value plist, Value key) {
    FOR_EACH_ELEMENT(cursor, plist) {
        Value name = cursor_item(cursor);
        advance(&cursor);
        if (!is_cons(cursor.cell))
            raise_type_error(plist, "nil", "a property list, with a value after each key");
        if (name == key) return cursor.cell;
    }
    return NIL;
}

static Value get_property(Value plist, Value key, Value fallback) {
    Value cell = property_cell(plist, key);
    return cell == NIL ? or_default(fallback, NIL) : as_cons(cell)->car;
}

static Value put_property(Value plist, Value key, Value value) {
    Value cell = property_cell(plist, key);
    if (cell == NIL) return cons(key, cons(value, plist));
    as_cons(cell)->car = value;
    return plist;
}

// Returns the tail that began with KEY, or NIL if there was none.
static Value remove_property(Value *plist, Value key) {
    Value cell = property_cell(*plist, key);
    if (cell == NIL) return NIL;
    while (cdr(*plist) != cell) plist = &as_cons(cdr(*plist))->cdr;
    Value tail = *plist;
    *plist = cdr(cell);
    return tail;
}

BUILTIN(getf, "getf", "plist key &optional default",
        "Returns the value after KEY in the property list PLIST, or DEFAULT.") {
    return get_property(args[0], args[1], args[2]);
}

BUILTIN(get, "get", "symbol key &optional default",
        "Returns the property KEY of SYMBOL, or DEFAULT if it has none.") {
    return get_property(check_symbol(args[0])->plist, args[1], args[2]);
}

BUILTIN(set_get, "(setf get)", "new symbol key &optional default",
        "Sets the property KEY of SYMBOL to NEW.") {
    Symbol *symbol = check_symbol(args[1]);
    symbol->plist = put_property(symbol->plist, args[2], args[0]);
    return args[0];
}

BUILTIN(remprop, "remprop", "symbol key",
        "Removes the property KEY of SYMBOL. Returns true if it was there.") {
    return remove_property(&check_symbol(args[0])->plist, args[1]);
}
