// Removing elements from sequences, and substituting for them.
//
// In general a removal first marks the elements that are to go, calling the test in the order
// asked for, and then builds its result in one pass from the front.
#include "builtins/sequences/callback.h"
#include "builtins/sequences/walk.h"
#include "number/number.h"

#define FILTER_PARAMETERS "sequence &key " RANGE_KEYWORDS " count"

typedef struct {
    bool *is_marked;
    size_t length, count;
} Marks;

static Marks make_marks(size_t length) {
    return (Marks){memset(allocate_raw(length + 1), 0, length), length, 0};
}

static void mark(Marks *marks, size_t index) {
    if (index >= marks->length) return; // a callback has lengthened the sequence
    marks->is_marked[index] = true;
    marks->count++;
}

static bool is_marked(Marks marks, size_t index) {
    return index < marks.length && marks.is_marked[index];
}

// Adds CELL to KEPT, or only its element unless the removal is destructive.
static inline void keep_cell(ListBuilder *kept, Value cell, bool is_destructive) {
    if (is_destructive) {
        list_add_cell(kept, cell);
    } else {
        list_add(kept, as_cons(cell)->car);
    }
}

static Value list_without(Value list, Marks marks, bool is_destructive) {
    ListBuilder kept = EMPTY_LIST_BUILDER;
    FOR_EACH_ELEMENT(cursor, list) {
        if (!is_marked(marks, cursor.steps - 1)) keep_cell(&kept, cursor.cell, is_destructive);
    }
    return list_finish(&kept, NIL);
}

// Only a vector with a fill pointer can be made shorter in place.
static Value vector_without(Value vector, Marks marks, bool is_destructive) {
    Elements from = active_elements(vector);
    if (from.length != marks.length)
        raise_error("the vector changed its length while elements were being removed from it");
    size_t length = marks.length - marks.count;
    bool is_in_place = is_destructive && (marks.count == 0 || has_fill_pointer(vector));
    Value result = is_in_place ? vector : make_typed_vector(array_element_type(vector), length);
    Elements to = active_elements(result);
    for (size_t i = 0, kept = 0; i < from.length; i++)
        if (!is_marked(marks, i)) set_element(to, kept++, element_at(from, i));
    if (has_fill_pointer(result)) as_array(result)->length = length;
    return result;
}

static Value sequence_without(Value sequence, Marks marks, bool is_destructive) {
    return is_list(sequence) ? list_without(sequence, marks, is_destructive)
                             : vector_without(sequence, marks, is_destructive);
}

// The most elements that the argument :count lets change.
static size_t check_limit(Value count) {
    if (!is_true(count)) return SIZE_MAX;
    return number_sign(check_integer(count)) < 0 ? 0 : check_cell_count(count);
}

// ARGS are those for FILTER_PARAMETERS.
static Value remove_in_range(Matcher matcher, const Value *args, bool is_destructive) {
    size_t limit = check_limit(args[4]);
    Marks marks = make_marks(sequence_length(args[0]));
    Walk walk = walk_keywords(args[0], args + 1);
    for (Value item; marks.count < limit && walk_next(&walk, &item);)
        if (matches(&matcher, item)) mark(&marks, walk.index);
    return sequence_without(args[0], marks, is_destructive);
}

ALWAYS_INLINE Value remove_matches(const Matcher *matcher, const Value *args, bool is_destructive) {
    if (!is_whole_list(args[0], args + 1) || args[4] != MISSING)
        return remove_in_range(*matcher, args, is_destructive);
    ListBuilder kept = EMPTY_LIST_BUILDER;
    FOR_EACH_ELEMENT(cursor, args[0]) {
        if (!matches(matcher, cursor_item(cursor))) keep_cell(&kept, cursor.cell, is_destructive);
    }
    return list_finish(&kept, NIL);
}

ALWAYS_INLINE Value remove_copying(const Matcher *matcher, const Value *args) {
    return remove_matches(matcher, args + 1, false);
}

ALWAYS_INLINE Value remove_in_place(const Matcher *matcher, const Value *args) {
    return remove_matches(matcher, args + 1, true);
}

BUILTIN_FAMILY(remove, "remove", remove_copying, 0, "", FILTER_PARAMETERS,
               "Returns a copy of SEQUENCE without each element that")
BUILTIN_FAMILY(delete, "delete", remove_in_place, 0, "", FILTER_PARAMETERS,
               "Returns SEQUENCE, which it may change, without each element that")

// Duplicates

static void mark_duplicates_by_hashing(const Matcher *matcher, Walk walk, Marks *marks) {
    Value seen = make_table((TableTest)matcher->kind);
    for (Value item; walk_next(&walk, &item);) {
        size_t distinct = table_count(seen);
        table_put(seen, apply_key(matcher->key, item), T);
        if (table_count(seen) == distinct) mark(marks, walk.index);
    }
}

// Tests each element against those after it or, if KEEPS_FIRST, against those kept before it.
static void mark_duplicates_by_pairs(const Matcher *matcher, Elements elements, Range range,
                                     bool keeps_first, Marks *marks) {
    Value *keys = as_vector(make_vector(range.end, NIL))->items;
    for (size_t i = range.start; i < range.end; i++)
        keys[i] = apply_key(matcher->key, element_at(elements, i));
    for (size_t i = range.start; i < range.end; i++) {
        size_t other = keeps_first ? range.start : i + 1;
        size_t end = keeps_first ? i : range.end;
        while (other < end &&
               (is_marked(*marks, other) || !keys_match(matcher, keys[i], keys[other])))
            other++;
        if (other < end) mark(marks, i);
    }
}

static Value remove_duplicates(const Value *args, bool is_destructive) {
    enum { HASHED_LENGTH = 24 };
    Matcher matcher = test_matcher(args + 4);
    Value vector = is_list(args[0]) ? list_to_vector(args[0]) : check_sequence(args[0]);
    Elements elements = active_elements(vector);
    Range range = check_range(args[2], args[3], elements.length);
    Marks marks = make_marks(elements.length);
    bool keeps_first = is_true(args[1]);
    if (is_hashable(&matcher) && range.end - range.start >= HASHED_LENGTH)
        mark_duplicates_by_hashing(
            &matcher, walk_range(vector, from_bool(!keeps_first), args[2], args[3]), &marks);
    else
        mark_duplicates_by_pairs(&matcher, elements, range, keeps_first, &marks);
    return sequence_without(args[0], marks, is_destructive);
}

#define DUPLICATES_PARAMETERS "sequence &key " RANGE_KEYWORDS " " TEST_KEYWORDS

BUILTIN(
    remove_duplicates, "remove-duplicates", DUPLICATES_PARAMETERS,
    "Returns a copy of SEQUENCE with only the last of like elements; with FROM-END, the first.") {
    return remove_duplicates(args, false);
}

BUILTIN(delete_duplicates, "delete-duplicates", DUPLICATES_PARAMETERS,
        "Like remove-duplicates, but may change SEQUENCE.") {
    return remove_duplicates(args, true);
}

// Substitution

static Value substitute_in_place(const Matcher *matcher, Value *args) {
    size_t limit = check_limit(args[6]);
    Walk walk = walk_keywords(args[2], args + 3);
    for (Value item; limit > 0 && walk_next(&walk, &item);) {
        if (!matches(matcher, item)) continue;
        walk_store(&walk, args[0]);
        limit--;
    }
    return args[2];
}

static Value substitute_copying(const Matcher *matcher, Value *args) {
    args[2] = subsequence(args[2], MISSING, MISSING);
    return substitute_in_place(matcher, args);
}

BUILTIN_FAMILY(substitute, "substitute", substitute_copying, 1, "new ", FILTER_PARAMETERS,
               "Returns a copy of SEQUENCE with NEW for each element that")
BUILTIN_FAMILY(nsubstitute, "nsubstitute", substitute_in_place, 1, "new ", FILTER_PARAMETERS,
               "Changes SEQUENCE to have NEW for each element that")
