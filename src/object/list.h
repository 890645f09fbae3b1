// Taking lists apart and building them, from C.
#ifndef TILELISP_OBJECT_LIST_H
#define TILELISP_OBJECT_LIST_H

#include "object/error.h"
#include "object/heap.h"

// Returns VALUE if it is a cons or NIL.
static inline Value check_list(Value value) {
    if (UNLIKELY(!is_list(value))) raise_type_error(value, "list", "a list");
    return value;
}

static inline Cons *check_cons(Value value) {
    if (UNLIKELY(!is_cons(value))) raise_type_error(value, "cons", "a cons (a non-empty list)");
    return as_cons(value);
}

_Noreturn void raise_circular_list(Value list);

// As in Lisp, car and cdr take NIL to NIL and refuse other atoms.
static inline Value car(Value list) {
    return LIKELY(is_cons(list)) ? as_cons(list)->car : check_list(list);
}

static inline Value cdr(Value list) {
    return LIKELY(is_cons(list)) ? as_cons(list)->cdr : check_list(list);
}

static inline Value second(Value list) {
    return car(cdr(list));
}

static inline Value third(Value list) {
    return car(cdr(cdr(list)));
}

// Whether a walk has more to do: refuses a dotted end, and lets Ctrl-C stop a circular list.
static inline bool more_cells(Value rest) {
    poll_interrupt();
    return check_list(rest) != NIL;
}

#define FOR_EACH_CELL(cell, list)                                                                  \
    for (Value cell = (list); more_cells(cell); (cell) = as_cons(cell)->cdr)

// Whether LIST is a list that is neither dotted nor circular.
bool is_proper_list(Value list);

// Builds a list front to back. Start from EMPTY_LIST_BUILDER; the list is `head`.
typedef struct {
    Value head, last;
} ListBuilder;

#define EMPTY_LIST_BUILDER ((ListBuilder){NIL, NIL})

// Makes TAIL the rest of the list, and returns the whole.
static inline Value list_finish(ListBuilder *builder, Value tail) {
    *(builder->last == NIL ? &builder->head : &as_cons(builder->last)->cdr) = tail;
    return builder->head;
}

static inline void list_add(ListBuilder *builder, Value item) {
    Value cell = cons(item, NIL);
    list_finish(builder, cell);
    builder->last = cell;
}

Value list_from_array(size_t count, const Value *items);

// Stands for two arguments: the number of Values given, and an array of them.
#define COUNTED(...) COUNT_OF(((const Value[]){__VA_ARGS__})), ((const Value[]){__VA_ARGS__})
#define LIST(...) list_from_array(COUNTED(__VA_ARGS__))

// Signals an error if LIST is dotted or circular.
size_t list_length(Value list);

Value list_reverse(Value list);
Value list_to_vector(Value list);

// These compare with eq.
bool list_contains(Value list, Value item);
Value plist_get(Value plist, Value key, Value fallback);

#endif
