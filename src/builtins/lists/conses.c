// Conses and their accessors: car and cdr, their compositions, first to tenth, and nth.
#include "builtins/builtin.h"
#include "builtins/sequences/walk.h"

BUILTIN(cons, "cons", "first rest", "Returns a new cons: the list REST with FIRST in front.") {
    return cons(args[0], args[1]);
}

BUILTIN(consp, "consp", "object", "Returns true if OBJECT is a cons, such as a non-empty list.") {
    return from_bool(is_cons(args[0]));
}

BUILTIN(atom, "atom", "object", "Returns true if OBJECT is not a cons.") {
    return from_bool(!is_cons(args[0]));
}

BUILTIN(listp, "listp", "object", "Returns true if OBJECT is a cons or the empty list.") {
    return from_bool(is_list(args[0]));
}

BUILTIN(endp, "endp", "list", "Returns true if LIST is empty. It must be a list.") {
    return from_bool(check_list(args[0]) == NIL);
}

BUILTIN(rplaca, "rplaca", "cons object", "Makes OBJECT the car of CONS, and returns CONS.") {
    check_cons(args[0])->car = args[1];
    return args[0];
}

BUILTIN(rplacd, "rplacd", "cons object", "Makes OBJECT the cdr of CONS, and returns CONS.") {
    check_cons(args[0])->cdr = args[1];
    return args[0];
}

// A PATH is the letters between c and r in the name of an accessor.
static inline Value follow(const char *path, Value list) {
    for (size_t i = strlen(path); i-- > 0;) list = path[i] == 'a' ? car(list) : cdr(list);
    return list;
}

static inline Value store(const char *path, Value list, Value item) {
    Cons *cell = check_cons(follow(path + 1, list));
    return *(path[0] == 'a' ? &cell->car : &cell->cdr) = item;
}

#define ACCESSOR(name, path, part)                                                                 \
    BUILTIN(name, #name, "list", "Returns " part ".") {                                            \
        return follow(path, args[0]);                                                              \
    }                                                                                              \
    BUILTIN(set_##name, "(setf " #name ")", "new list", "Replaces " part " with NEW.") {           \
        return store(path, args[1], args[0]);                                                      \
    }

#define COMPOSITION(path)                                                                          \
    ACCESSOR(c##path##r, #path,                                                                    \
             "the part of LIST reached by " #path ", read backwards with a as car and d as cdr")

ACCESSOR(car, "a", "the first element of LIST")
ACCESSOR(cdr, "d", "all of LIST after its first element")
ACCESSOR(rest, "d", "all of LIST after its first element")
COMPOSITION(aa)
COMPOSITION(ad)
COMPOSITION(da)
COMPOSITION(dd)
COMPOSITION(aaa)
COMPOSITION(aad)
COMPOSITION(ada)
COMPOSITION(add)
COMPOSITION(daa)
COMPOSITION(dad)
COMPOSITION(dda)
COMPOSITION(ddd)
COMPOSITION(aaaa)
COMPOSITION(aaad)
COMPOSITION(aada)
COMPOSITION(aadd)
COMPOSITION(adaa)
COMPOSITION(adad)
COMPOSITION(adda)
COMPOSITION(addd)
COMPOSITION(daaa)
COMPOSITION(daad)
COMPOSITION(dada)
COMPOSITION(dadd)
COMPOSITION(ddaa)
COMPOSITION(ddad)
COMPOSITION(ddda)
COMPOSITION(dddd)

static inline Value nth_tail(size_t index, Value list) {
    for (; index > 0 && list != NIL; index--) {
        poll_interrupt();
        list = cdr(list);
    }
    return list;
}

static Value set_nth(size_t index, Value list, Value item) {
    Value cell = check_list(nth_tail(index, list));
    if (cell == NIL) raise_index_error(list, from_size(index), sequence_length(list));
    return as_cons(cell)->car = item;
}

BUILTIN(nthcdr, "nthcdr", "count list", "Returns LIST without its first COUNT elements.") {
    return nth_tail(check_cell_count(args[0]), check_list(args[1]));
}

BUILTIN(nth, "nth", "index list", "Returns the element of LIST at INDEX, counting from 0.") {
    return car(nth_tail(check_cell_count(args[0]), args[1]));
}

BUILTIN(set_nth, "(setf nth)", "new index list", "Replaces the element of LIST at INDEX.") {
    return set_nth(check_index(args[1]), args[2], args[0]);
}

#define ORDINAL(name, index)                                                                       \
    BUILTIN(name, #name, "list", "Returns the " #name " element of LIST, or NIL.") {               \
        return car(nth_tail(index, args[0]));                                                      \
    }                                                                                              \
    BUILTIN(set_##name, "(setf " #name ")", "new list",                                            \
            "Replaces the " #name " element of LIST with NEW.") {                                  \
        return set_nth(index, args[1], args[0]);                                                   \
    }

ORDINAL(first, 0)
ORDINAL(second, 1)
ORDINAL(third, 2)
ORDINAL(fourth, 3)
ORDINAL(fifth, 4)
ORDINAL(sixth, 5)
ORDINAL(seventh, 6)
ORDINAL(eighth, 7)
ORDINAL(ninth, 8)
ORDINAL(tenth, 9)
