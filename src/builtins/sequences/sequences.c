// Sequences as wholes: length and elements, copying, filling, joining and reversing.
#include "builtins/builtin.h"
#include "builtins/sequences/walk.h"
#include "object/text.h"

BUILTIN(length, "length", "sequence", "Returns the number of elements in SEQUENCE.") {
    return from_size(sequence_length(args[0]));
}

static Cons *element_cell(Value list, Value index) {
    size_t left = check_index(index);
    FOR_EACH_CELL(cell, list) {
        if (left-- == 0) return as_cons(cell);
    }
    raise_index_error(list, index, sequence_length(list));
}

// The elements of VECTOR, of which INDEX must name one.
static Elements elements_around(Value vector, Value index) {
    Elements elements = active_elements(check_sequence(vector));
    if (check_index(index) >= elements.length) raise_index_error(vector, index, elements.length);
    return elements;
}

BUILTIN(elt, "elt", "sequence index",
        "Returns the element of SEQUENCE at INDEX, counting from 0.") {
    if (is_list(args[0])) return element_cell(args[0], args[1])->car;
    return element_at(elements_around(args[0], args[1]), (size_t)as_fixnum(args[1]));
}

BUILTIN(set_elt, "(setf elt)", "new sequence index", "Replaces the element of SEQUENCE at INDEX.") {
    if (is_list(args[1])) return element_cell(args[1], args[2])->car = args[0];
    set_element(elements_around(args[1], args[2]), (size_t)as_fixnum(args[2]), args[0]);
    return args[0];
}

BUILTIN(subseq, "subseq", "sequence start &optional end",
        "Returns a copy of the part of SEQUENCE from START up to, but not including, END.") {
    return subsequence(args[0], args[1], args[2]);
}

BUILTIN(copy_seq, "copy-seq", "sequence", "Returns a new sequence with the same elements.") {
    if (has_type(args[0], TYPE_STRING)) return string_from_text(string_text(args[0]));
    return subsequence(args[0], MISSING, MISSING);
}

BUILTIN(concatenate, "concatenate", "result-type &rest sequences",
        "Joins SEQUENCES into a new one of RESULT-TYPE: 'list, 'vector or 'string.") {
    return concatenate(args[0], count - 1, args + 1);
}

BUILTIN(fill, "fill", "sequence item &key start end",
        "Makes each element of SEQUENCE be ITEM, and returns SEQUENCE.") {
    Walk walk = walk_range(args[0], NIL, args[2], args[3]);
    if (walk.kind == WALK_VECTOR)
        fill_elements(remaining_elements(&walk), args[1]);
    else
        for (Value old; walk_next(&walk, &old);) walk_store(&walk, args[1]);
    return args[0];
}

// Stores what is left of FROM into what is left of TO, until either ends. Both must go forwards.
static void copy_walk(Walk to, Walk from) {
    if (to.kind != WALK_VECTOR || from.kind != WALK_VECTOR) {
        for (Value item, old; walk_next(&from, &item) && walk_next(&to, &old);)
            walk_store(&to, item);
        return;
    }
    size_t count = to.left < from.left ? to.left : from.left;
    copy_elements(slice_elements(to.elements, to.index + 1, count),
                  slice_elements(from.elements, from.index + 1, count));
}

BUILTIN(replace, "replace", "target source &key start1 end1 start2 end2",
        "Copies the elements of SOURCE over those of TARGET, and returns TARGET.") {
    Walk to = walk_range(args[0], NIL, args[2], args[3]);
    if (is_cons(args[0]) && args[0] == args[1]) // the two parts may overlap
        copy_walk(to, walk_whole(subsequence(args[1], args[4], args[5])));
    else
        copy_walk(to, walk_range(args[1], NIL, args[4], args[5]));
    return args[0];
}

static Value reverse_vector(Value vector) {
    Elements elements = active_elements(check_sequence(vector));
    for (size_t low = 0, high = elements.length; low + 1 < high; low++) {
        Value item = element_at(elements, --high);
        set_element(elements, high, element_at(elements, low));
        set_element(elements, low, item);
    }
    return vector;
}

BUILTIN(reverse, "reverse", "sequence", "Returns a new sequence with the elements in reverse.") {
    if (is_list(args[0])) return list_reverse(args[0]);
    return reverse_vector(subsequence(args[0], MISSING, MISSING));
}

BUILTIN(nreverse, "nreverse", "sequence",
        "Like reverse, but takes SEQUENCE apart: use the result.") {
    return is_list(args[0]) ? reverse_in_place(args[0], NIL) : reverse_vector(args[0]);
}
