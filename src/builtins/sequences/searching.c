// Looking for elements and for runs of them in sequences.
#include "builtins/sequences/callback.h"
#include "builtins/sequences/walk.h"

#define SEARCH_PARAMETERS "sequence &key " RANGE_KEYWORDS

// Whether the search is for one very object, from the front of a whole list.
static bool is_plain_search(const Matcher *matcher, const Value *args) {
    return is_identity_match(matcher) && is_list(args[1]) && args[2] == MISSING &&
           args[3] == MISSING && args[4] == MISSING;
}

// Returns the index of the first match and sets *ITEM to it, or returns NIL.
static inline Value locate(const Matcher *matcher, const Value *args, Value *item) {
    if (is_plain_search(matcher, args)) {
        *item = matcher->item;
        FOR_EACH_ELEMENT(cursor, args[1]) {
            if (cursor_item(cursor) == matcher->item) return from_size(cursor.steps - 1);
        }
        return NIL;
    }
    Walk walk = walk_keywords(args[1], args + 2);
    while (walk_next(&walk, item))
        if (matches(matcher, *item)) return from_size(walk.index);
    return NIL;
}

static Value find(const Matcher *matcher, const Value *args) {
    Value item;
    return locate(matcher, args, &item) == NIL ? NIL : item;
}

static Value position(const Matcher *matcher, const Value *args) {
    Value item;
    return locate(matcher, args, &item);
}

static Value count_matches(const Matcher *matcher, const Value *args) {
    size_t total = 0;
    Walk walk = walk_keywords(args[1], args + 2);
    for (Value item; walk_next(&walk, &item);) total += matches(matcher, item);
    return from_size(total);
}

BUILTIN_FAMILY(find, "find", find, 0, "", SEARCH_PARAMETERS,
               "Returns the first element of SEQUENCE that")
BUILTIN_FAMILY(position, "position", position, 0, "", SEARCH_PARAMETERS,
               "Returns the index, from 0, of the first element of SEQUENCE that")
BUILTIN_FAMILY(count, "count", count_matches, 0, "", SEARCH_PARAMETERS,
               "Returns how many times SEQUENCE has an element that")

// Comparing two sequences

#define PAIR_PARAMETERS "sequence1 sequence2 &key from-end start1 end1 start2 end2 " TEST_KEYWORDS

static bool elements_match(const Matcher *matcher, Value a, Value b) {
    Value key = apply_key(matcher->key, a);
    return keys_match(matcher, key, apply_key(matcher->key, b));
}

BUILTIN(mismatch, "mismatch", PAIR_PARAMETERS,
        "Returns the first index in SEQUENCE1 at which the two differ, or NIL if they do not.") {
    Matcher matcher = test_matcher(args + 7);
    Walk first = walk_range(args[0], args[2], args[3], args[4]);
    Walk other = walk_range(args[1], args[2], args[5], args[6]);
    for (;;) {
        size_t place = is_true(args[2]) ? first.index : first.index + 1;
        Value a, b;
        bool has_first = walk_next(&first, &a);
        bool has_other = walk_next(&other, &b);
        if (!has_first && !has_other) return NIL;
        if (!has_first || !has_other || !elements_match(&matcher, a, b)) return from_size(place);
    }
}

// Whether PART of PATTERN is in TEXT at INDEX.
static bool occurs_at(const Matcher *matcher, Elements pattern, Range part, Elements text,
                      size_t index) {
    poll_interrupt();
    for (size_t i = part.start; i < part.end; i++, index++)
        if (!elements_match(matcher, element_at(pattern, i), element_at(text, index))) return false;
    return true;
}

BUILTIN(search, "search", PAIR_PARAMETERS,
        "Returns the index at which SEQUENCE1 first occurs within SEQUENCE2, or NIL.") {
    Matcher matcher = test_matcher(args + 7);
    Elements pattern = sequence_elements(args[0]);
    Elements text = sequence_elements(args[1]);
    Range part = check_range(args[3], args[4], pattern.length);
    Range range = check_range(args[5], args[6], text.length);
    size_t length = part.end - part.start;
    for (size_t skipped = 0; range.start + skipped + length <= range.end; skipped++) {
        size_t index = is_true(args[2]) ? range.end - length - skipped : range.start + skipped;
        if (occurs_at(&matcher, pattern, part, text, index)) return from_size(index);
    }
    return NIL;
}
