// List operations that the layers above share.
#include "object/list.h"

#include "object/symbol.h"

Value list_from_array(size_t count, const Value *items) {
    Value list = NIL;
    while (count > 0) list = cons(items[--count], list);
    return list;
}

void raise_circular_list(Value list) {
    raise_wrong_type(list, SYMBOL("LIST"), "this list is circular, so it has no end");
}

// Finds a cycle by Brent's method: the landmark jumps ahead at each power of two.
size_t list_length(Value list) {
    size_t length = 0;
    Value rest = list, landmark = NIL;
    for (; is_cons(rest); rest = as_cons(rest)->cdr) {
        if (rest == landmark) raise_circular_list(list);
        length++;
        if ((length & (length - 1)) == 0) landmark = rest;
    }
    check_list(rest);
    return length;
}

Value reverse_onto(Value list, Value tail) {
    FOR_EACH_ELEMENT(cursor, list) tail = cons(cursor_item(cursor), tail);
    return tail;
}

Value copy_onto(Value list, Value tail) {
    ListBuilder copy = EMPTY_LIST_BUILDER;
    FOR_EACH_ELEMENT(cursor, list) list_add(&copy, cursor_item(cursor));
    return list_finish(&copy, tail);
}

Value list_to_vector(Value list) {
    Value vector = make_vector(list_length(list), 0);
    for (Value *item = as_vector(vector)->items; list != NIL; list = cdr(list)) *item++ = car(list);
    return vector;
}

// A second pointer at half the speed finds out a circle.
bool is_proper_list(Value list) {
    for (Value slow = list; is_cons(list) && is_cons(cdr(list)); slow = cdr(slow)) {
        list = cdr(cdr(list));
        if (list == cdr(slow)) return false;
    }
    return is_cons(list) ? cdr(list) == NIL : list == NIL;
}

Value plist_get(Value plist, Value key, Value fallback) {
    for (; more_cells(plist); plist = cdr(cdr(plist))) {
        if (car(plist) == key) return second(plist);
    }
    return fallback;
}
