// Starting walks, and making and copying sequences of either kind.
#include "builtins/sequences/walk.h"

#include "object/hooks.h"
#include "object/symbol.h"

Value last_cons(Value list) {
    Value last = check_list(list);
    for (ListCursor cursor = list_cursor(list); at_cons(&cursor); advance(&cursor))
        last = cursor.cell;
    return last;
}

void splice(ListBuilder *builder, Value list) {
    if (list == NIL) return;
    Value last = last_cons(list);
    list_finish(builder, list);
    builder->last = last;
}

// Ends even on a circular list, since it turns each link that it follows.
Value reverse_in_place(Value list, Value tail) {
    while (check_list(list) != NIL) {
        Value next = as_cons(list)->cdr;
        as_cons(list)->cdr = tail;
        tail = list;
        list = next;
    }
    return tail;
}

size_t sequence_length(Value sequence) {
    return is_list(sequence) ? list_length(sequence)
                             : active_elements(check_sequence(sequence)).length;
}

Elements sequence_elements(Value sequence) {
    return active_elements(is_list(sequence) ? list_to_vector(sequence) : check_sequence(sequence));
}

static _Noreturn void raise_range_error(const char *message, size_t index, size_t most) {
    Value type = LIST(SYMBOL("INTEGER"), from_fixnum(0), from_size(most));
    raise_wrong_type(from_size(index), type, message, from_size(index), from_size(most));
}

Range check_bounds(Value start, Value end, size_t length) {
    Range range = {start == MISSING ? 0 : check_index(start),
                   is_true(end) ? check_index(end) : length};
    if (range.end > length)
        raise_range_error("end ~d is out of range for a sequence of length ~d", range.end, length);
    if (range.start > range.end)
        raise_range_error(is_true(end) ? "start ~d comes after end ~d"
                                       : "start ~d is out of range for a sequence of length ~d",
                          range.start, range.end);
    return range;
}

// Looks at no more of LIST than the bounds ask for. With no END, the range's end is SIZE_MAX.
static Range check_list_range(Value list, Value start, Value end) {
    size_t needed = check_index(is_true(end) ? end : or_default(start, from_fixnum(0)));
    size_t length = 0;
    for (ListCursor cursor = list_cursor(list); length < needed && at_element(&cursor); length++)
        advance(&cursor);
    return check_range(start, end, length < needed ? length : SIZE_MAX);
}

static Walk walk_list(Value list, Value start, Value end) {
    Range range = {0, SIZE_MAX};
    if (start != MISSING || is_true(end)) range = check_list_range(list, start, end);
    for (size_t i = 0; i < range.start; i++) list = cdr(list);
    return (Walk){.kind = WALK_LIST,
                  .index = range.start - 1,
                  .step = 1,
                  .left = range.end - range.start,
                  .rest = list_cursor(list)};
}

static Value vector_of_cells(Value list) {
    Vector *cells = as_vector(make_vector(sequence_length(list), NIL));
    for (size_t i = 0; i < cells->length; i++, list = cdr(list)) cells->items[i] = list;
    return from_object(cells);
}

Walk walk_range(Value sequence, Value from_end, Value start, Value end) {
    bool is_backward = is_true(from_end);
    if (is_list(sequence) && !is_backward) return walk_list(sequence, start, end);
    Value vector = is_list(sequence) ? vector_of_cells(sequence) : check_sequence(sequence);
    Elements elements = active_elements(vector);
    Range range = check_range(start, end, elements.length);
    return (Walk){.kind = is_list(sequence) ? WALK_CELLS : WALK_VECTOR,
                  .index = is_backward ? range.end : range.start - 1,
                  .step = is_backward ? SIZE_MAX : 1,
                  .left = range.end - range.start,
                  .elements = elements,
                  .storage = array_storage(vector)};
}

Value make_list(size_t length, Value fill) {
    if (length > heap_limit() / sizeof(Cons))
        raise_condition(SYMBOL("STORAGE-CONDITION"), NIL,
                        "a list of ~d elements is too large for memory", from_size(length));
    Value list = NIL;
    for (size_t i = 0; i < length; i++) {
        poll_interrupt();
        list = cons(fill, list);
    }
    return list;
}

static Value subvector(Value vector, Value start, Value end) {
    Elements from = active_elements(vector);
    Range range = check_range(start, end, from.length);
    Value copy = make_typed_vector(array_element_type(vector), range.end - range.start);
    copy_elements(vector_elements(copy),
                  slice_elements(from, range.start, range.end - range.start));
    return copy;
}

Value subsequence(Value sequence, Value start, Value end) {
    if (!is_list(sequence)) return subvector(check_sequence(sequence), start, end);
    Walk from = walk_list(sequence, start, end);
    ListBuilder copy = EMPTY_LIST_BUILDER;
    for (Value item; walk_next(&from, &item);) list_add(&copy, item);
    return copy.head;
}

// Returns NIL for a type of lists.
static Value make_vector_of(Value type, size_t length) {
    if (type == SYMBOL("LIST")) return NIL;
    if (type == SYMBOL("STRING")) return make_typed_vector(ELEMENT_CHARACTER, length);
    if (type == SYMBOL("VECTOR") || type == SYMBOL("SIMPLE-VECTOR"))
        return make_typed_vector(ELEMENT_T, length);
    Value sequence = check_sequence(CALL_HOOK(MAKE_SEQUENCE, type, from_size(length)));
    return is_list(sequence) ? NIL : sequence;
}

// Returns the elements of SEQUENCE, followed by TAIL.
static Value prepend_sequence(Value sequence, Value tail) {
    if (is_list(sequence)) return copy_onto(sequence, tail);
    Elements elements = active_elements(sequence);
    for (size_t index = elements.length; index-- > 0;) {
        poll_interrupt();
        tail = cons(element_at(elements, index), tail);
    }
    return tail;
}

// Stores as much of SEQUENCE as fits at the start of ROOM, and returns how much that is.
static size_t store_sequence(Elements room, Value sequence) {
    if (is_list(sequence)) {
        size_t stored = 0;
        for (; stored < room.length && more_cells(sequence); sequence = cdr(sequence))
            set_element(room, stored++, car(sequence));
        return stored;
    }
    Elements elements = active_elements(sequence);
    if (elements.length > room.length) elements.length = room.length;
    copy_elements(room, elements);
    return elements.length;
}

Value concatenate(Value type, size_t count, const Value *sequences) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) length += sequence_length(sequences[i]);
    Value result = make_vector_of(type, length);
    if (result == NIL) {
        while (count > 0) result = prepend_sequence(sequences[--count], result);
        return result;
    }
    Elements room = active_elements(result);
    for (size_t i = 0; i < count; i++) {
        size_t stored = store_sequence(room, sequences[i]);
        room = slice_elements(room, stored, room.length - stored);
    }
    return result;
}
