// Sorting and merging. A sort is stable, and works on a copy of the elements, which are then
// stored back. So a list stays whole, and an error or Ctrl-C leaves it as it was.
#include "builtins/sequences/callback.h"
#include "builtins/sequences/walk.h"

#include <stdlib.h>

enum { FEW_RECORDS = 12 };

typedef struct {
    Value key, element;
} Record;

// A fixnum's tag is zero, so one test serves for both, and the tagged words compare as the numbers
// do.
static inline bool precedes(Callback predicate, Value a, Value b) {
    if (is_fixnum(a | b)) {
        if (predicate.body == lisp_less) return (int64_t)a < (int64_t)b;
        if (predicate.body == lisp_greater) return (int64_t)a > (int64_t)b;
    }
    return invoke_two(predicate, a, b) != NIL;
}

// Merges the sorted runs before and after MIDDLE. SPARE must have room for the first.
static void merge_runs(Callback predicate, Record *records, size_t middle, size_t length,
                       Record *spare) {
    poll_interrupt();
    memcpy(spare, records, middle * sizeof(Record));
    const Record *left = spare;
    const Record *right = records + middle;
    Record *out = records;
    while (left < spare + middle && right < records + length) {
        bool takes_right = precedes(predicate, right->key, left->key);
        *out++ = *(takes_right ? right : left);
        right += takes_right;
        left += !takes_right;
    }
    while (left < spare + middle) *out++ = *left++;
}

static void merge_sort(Callback predicate, Record *records, size_t length, Record *spare) {
    if (length == 2 && precedes(predicate, records[1].key, records[0].key)) {
        Record first = records[0];
        records[0] = records[1];
        records[1] = first;
    }
    if (length <= 2) return;
    size_t middle = length / 2;
    merge_sort(predicate, records, middle, spare);
    merge_sort(predicate, records + middle, length - middle, spare);
    // Searches often sort a queue that is nearly in order already.
    if (length > FEW_RECORDS && !precedes(predicate, records[middle].key, records[middle - 1].key))
        return;
    merge_runs(predicate, records, middle, length, spare);
}

// Searches sort by small integers above all, and a radix sort does that in a pass or two.

// Sets *LEAST and *MOST to the extremes of the keys, or returns false if one is not a fixnum.
static bool find_key_range(const Record *records, size_t length, int64_t *least, int64_t *most) {
    *least = FIXNUM_MAX;
    *most = FIXNUM_MIN;
    for (size_t i = 0; i < length; i++) {
        if (!is_fixnum(records[i].key)) return false;
        int64_t key = as_fixnum(records[i].key);
        if (key < *least) *least = key;
        if (key > *most) *most = key;
    }
    return true;
}

static inline uint8_t key_byte(Record record, int64_t origin, int shift) {
    return (uint8_t)(llabs(as_fixnum(record.key) - origin) >> shift);
}

// Copies FROM to TO, in the order of one byte of each key's distance from ORIGIN. Ties keep their
// order, which lets a pass for each byte, the lowest first, add up to a stable sort.
static void distribute(const Record *from, Record *to, size_t length, int64_t origin, int shift) {
    size_t places[UINT8_MAX + 1] = {0};
    poll_interrupt();
    for (size_t i = 0; i < length; i++) places[key_byte(from[i], origin, shift)]++;
    for (size_t byte = 1; byte <= UINT8_MAX; byte++) places[byte] += places[byte - 1];
    for (size_t i = length; i-- > 0;) to[--places[key_byte(from[i], origin, shift)]] = from[i];
}

// Returns whichever of RECORDS and SPARE, which is as long, ends up with the sorted records.
static Record *sort_records(Callback predicate, Record *records, size_t length, Record *spare) {
    enum { RADIX_SORTED_LENGTH = 48 };
    int64_t least, most;
    bool is_numeric = predicate.body == lisp_less || predicate.body == lisp_greater;
    if (length < RADIX_SORTED_LENGTH || !is_numeric ||
        !find_key_range(records, length, &least, &most)) {
        merge_sort(predicate, records, length, spare);
        return records;
    }
    for (int shift = 0; shift < 64 && (most - least) >> shift != 0; shift += 8) {
        distribute(records, spare, length, predicate.body == lisp_less ? least : most, shift);
        Record *sorted = spare;
        spare = records;
        records = sorted;
    }
    return records;
}

static void load_records(Value sequence, Record *records, size_t length, Callback key) {
    Walk walk = walk_whole(sequence);
    for (size_t i = 0; i < length && walk_next(&walk, &records[i].element); i++)
        records[i].key = apply_key(key, records[i].element);
}

static Value store_records(Value sequence, const Record *records, size_t length) {
    Walk walk = walk_whole(sequence);
    Value old;
    for (size_t i = 0; i < length && walk_next(&walk, &old); i++)
        walk_store(&walk, records[i].element);
    return sequence;
}

static Value sort(const Value *args) {
    size_t length = sequence_length(args[0]);
    Callback predicate = make_callback(args[1], 2);
    if (length < 2) return args[0];
    Record few[2 * FEW_RECORDS] = {{0}};
    Record *records = length <= FEW_RECORDS ? few : allocate(2 * length * sizeof(Record));
    load_records(args[0], records, length, make_key(args[2]));
    return store_records(args[0], sort_records(predicate, records, length, records + length),
                         length);
}

BUILTIN(sort, "sort", "sequence predicate &key key",
        "Puts SEQUENCE itself in the order of PREDICATE, such as #'<, and returns it.") {
    return sort(args);
}

BUILTIN(stable_sort, "stable-sort", "sequence predicate &key key",
        "Like sort. Elements that tie keep their order.") {
    return sort(args);
}

// Relinks the conses, and stops at the end of either list: adding to a queue copies nothing.
static Value merge_lists(Value left, Value right, Callback predicate, Callback key) {
    ListBuilder merged = EMPTY_LIST_BUILDER;
    Value left_key = MISSING;
    Value right_key = MISSING;
    while (more_cells(left) && more_cells(right)) {
        if (left_key == MISSING) left_key = apply_key(key, car(left));
        if (right_key == MISSING) right_key = apply_key(key, car(right));
        bool takes_right = precedes(predicate, right_key, left_key);
        Value *taken = takes_right ? &right : &left;
        *(takes_right ? &right_key : &left_key) = MISSING;
        Value cell = *taken;
        *taken = cdr(cell);
        list_add_cell(&merged, cell);
    }
    return list_finish(&merged, left == NIL ? right : left);
}

static Value as_list(Value sequence) {
    return is_list(sequence) ? sequence : concatenate(SYMBOL("LIST"), 1, &sequence);
}

BUILTIN(merge, "merge", "result-type sequence1 sequence2 predicate &key key",
        "Merges two sorted sequences, which it may take apart, into one of RESULT-TYPE.") {
    Value merged = merge_lists(as_list(args[1]), as_list(args[2]), make_callback(args[3], 2),
                               make_key(args[4]));
    return args[0] == SYMBOL("LIST") ? merged : concatenate(args[0], 1, &merged);
}
