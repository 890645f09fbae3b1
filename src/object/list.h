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

// Notices a walk that goes round in a circle, by marking the cell met at each power of two.
typedef struct {
    Value cell, mark;
    size_t steps;
} ListCursor;

static inline ListCursor list_cursor(Value list) {
    return (ListCursor){list, NIL, 0};
}

// Whether the cursor is at a cons. To be called once for each step.
static inline bool at_cons(ListCursor *cursor) {
    enum { UNWATCHED_STEPS = 1024 };
    if (!is_cons(cursor->cell)) return false;
    if (UNLIKELY(++cursor->steps >= UNWATCHED_STEPS)) {
        poll_interrupt();
        if (cursor->cell == cursor->mark) raise_circular_list(cursor->cell);
        if ((cursor->steps & (cursor->steps - 1)) == 0) cursor->mark = cursor->cell;
    }
    return true;
}

// The same, but refuses a dotted end.
static inline bool at_element(ListCursor *cursor) {
    return at_cons(cursor) || check_list(cursor->cell) != NIL;
}

static inline Value cursor_item(ListCursor cursor) {
    return as_cons(cursor.cell)->car;
}

static inline void advance(ListCursor *cursor) {
    cursor->cell = as_cons(cursor->cell)->cdr;
}

// Unlike FOR_EACH_CELL, refuses a circular list, so it is the one for a program's own data.
#define FOR_EACH_ELEMENT(cursor, list)                                                             \
    for (ListCursor cursor = list_cursor(list); at_element(&(cursor)); advance(&(cursor)))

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

// Adds the very cons CELL, whose cdr stays as it is until the next addition or list_finish.
static inline void list_add_cell(ListBuilder *builder, Value cell) {
    list_finish(builder, cell);
    builder->last = cell;
}

static inline void list_add(ListBuilder *builder, Value item) {
    list_add_cell(builder, cons(item, NIL));
}

Value list_from_array(size_t count, const Value *items);

// Stands for two arguments: the number of Values given, and an array of them.
#define COUNTED(...) COUNT_OF(((const Value[]){__VA_ARGS__})), ((const Value[]){__VA_ARGS__})
#define LIST(...) list_from_array(COUNTED(__VA_ARGS__))

// Signals an error if LIST is dotted or circular.
size_t list_length(Value list);

static inline void check_proper_list(Value list) {
    (void)list_length(list);
}

// These return a fresh copy or reverse of LIST, followed by TAIL.
Value copy_onto(Value list, Value tail);
Value reverse_onto(Value list, Value tail);

static inline Value list_reverse(Value list) {
    return reverse_onto(list, NIL);
}

static inline Value list_copy(Value list) {
    return copy_onto(list, NIL);
}

Value list_to_vector(Value list);

// These compare with eq.
Value plist_get(Value plist, Value key, Value fallback);

static inline bool list_contains(Value list, Value item) {
    FOR_EACH_ELEMENT(cursor, list) {
        if (cursor_item(cursor) == item) return true;
    }
    return false;
}

#endif
