// Looking for elements and for runs of them in sequences.
#include "builtins/sequences/callback.h"
#include "builtins/sequences/walk.h"

#define SEARCH_PARAMETERS "sequence &key " RANGE_KEYWORDS

static bool is_plain_scan(const Matcher *matcher, const Walk *walk) {
    return is_identity_match(matcher) && walk->kind == WALK_VECTOR && walk->step == 1;
}

BuiltinBody lisp_char_same;

// Whether MATCHER wants just the characters of a string that are its item.
static bool wants_character(const Matcher *matcher) {
    return is_character(matcher->item) && matcher->key.function == NIL &&
           (matcher->kind == MATCH_EQ ||
            (matcher->kind == MATCH_TEST && matcher->test.body == lisp_char_same &&
             !matcher->is_negated));
}

// Parsers ask this of each character, and mostly of short strings.
static inline Value locate_character(const String *string, uint32_t wanted, const Value *keywords) {
    Range range = {0, string->length};
    if (keywords[1] != MISSING || keywords[2] != MISSING)
        range = check_range(keywords[1], keywords[2], string->length);
    if (is_true(keywords[0])) {
        while (range.end-- > range.start)
            if (string->characters[range.end] == wanted) return from_size(range.end);
        return NIL;
    }
    for (; range.start < range.end; range.start++)
        if (string->characters[range.start] == wanted) return from_size(range.start);
    return NIL;
}

static Value locate_in_range(Matcher matcher, const Value *args, Value *item) {
    Walk walk = walk_keywords(args[1], args + 2);
    if (is_plain_scan(&matcher, &walk)) {
        *item = matcher.item;
        size_t skipped = position_of_identical(remaining_elements(&walk), *item);
        return skipped == walk.left ? NIL : from_size(walk.index + 1 + skipped);
    }
    while (walk_next(&walk, item))
        if (matches(&matcher, *item)) return from_size(walk.index);
    return NIL;
}

// Returns the index of the first match and sets *ITEM to it, or returns NIL.
ALWAYS_INLINE Value locate(const Matcher *matcher, const Value *args, Value *item) {
    if (has_type(args[1], TYPE_STRING) && wants_character(matcher)) {
        *item = matcher->item;
        return locate_character(as_string(args[1]), as_character(*item), args + 2);
    }
    if (!is_whole_list(args[1], args + 2)) return locate_in_range(*matcher, args, item);
    FOR_EACH_ELEMENT(cursor, args[1]) {
        Value element = cursor_item(cursor);
        if (!matches(matcher, element)) continue;
        *item = element;
        return from_size(cursor.steps - 1);
    }
    return NIL;
}

ALWAYS_INLINE Value find(const Matcher *matcher, const Value *args) {
    Value item = NIL;
    return locate(matcher, args, &item) == NIL ? NIL : item;
}

ALWAYS_INLINE Value position(const Matcher *matcher, const Value *args) {
    Value item;
    return locate(matcher, args, &item);
}

static size_t count_in_range(Matcher matcher, const Value *args) {
    Walk walk = walk_keywords(args[1], args + 2);
    if (is_plain_scan(&matcher, &walk))
        return count_identical(remaining_elements(&walk), matcher.item);
    size_t total = 0;
    for (Value item; walk_next(&walk, &item);) total += matches(&matcher, item);
    return total;
}

ALWAYS_INLINE Value count_matches(const Matcher *matcher, const Value *args) {
    if (!is_whole_list(args[1], args + 2)) return from_size(count_in_range(*matcher, args));
    size_t total = 0;
    FOR_EACH_ELEMENT(cursor, args[1]) total += matches(matcher, cursor_item(cursor));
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
