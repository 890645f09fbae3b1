// Calling the functions that sequence and list functions are given, and the one mechanism behind
// :key, :test, :test-not and the -if and -if-not variants.
#ifndef TILELISP_BUILTINS_SEQUENCES_CALLBACK_H
#define TILELISP_BUILTINS_SEQUENCES_CALLBACK_H

#include "builtins/builtin.h"
#include "object/equal.h"
#include "object/table.h"
#include "os/processor.h"

// A function made ready for many calls with one number of arguments.
typedef struct {
    Value function;    // NIL for an absent :key
    BuiltinBody *body; // set if the calls can go straight to a builtin's body
} Callback;

Callback make_callback(Value designator, size_t count);

// The callee may overwrite ARGUMENTS.
static inline Value invoke(Callback callback, size_t count, Value *arguments) {
    if (callback.body == NULL) return call(callback.function, count, arguments);
    poll_interrupt();
    Value result = callback.body(arguments, count);
    return result == MULTIPLE ? vm.values[0] : result;
}

// The function goes before the argument, as in a frame, since a slot's reader looks for it there.
static inline Value invoke_one(Callback callback, Value argument) {
    Value frame[] = {callback.function, argument};
    return invoke(callback, 1, frame - FRAME_FUNCTION);
}

static inline Value invoke_two(Callback callback, Value first, Value other) {
    return invoke(callback, 2, (Value[]){first, other});
}

// For invoke_one alone.
Callback make_unary_callback(Value designator);

static inline Callback make_key(Value designator) {
    return is_true(designator) ? make_unary_callback(designator) : (Callback){NIL, NULL};
}

static inline Value apply_key(Callback key, Value element) {
    return key.function == NIL ? element : invoke_one(key, element);
}

// The first four need no call, and are numbered as in TableTest.
typedef enum {
    MATCH_EQ,
    MATCH_EQL,
    MATCH_EQUAL,
    MATCH_EQUALP,
    MATCH_TEST,
    MATCH_PREDICATE
} MatchKind;

// Decides which elements a function is after.
typedef struct {
    MatchKind kind;
    bool is_negated;
    Callback test, key;
    Value item;
} Matcher;

#define TEST_KEYWORDS "key test test-not"

// Sets the kind and the test of MATCHER from the arguments :test and :test-not.
void choose_test(Matcher *matcher, Value test, Value test_not);

// KEYWORDS points at the arguments for TEST_KEYWORDS.
static inline Matcher test_matcher(const Value *keywords) {
    Matcher matcher = {.kind = MATCH_EQL, .key = make_key(keywords[0])};
    if (keywords[1] != MISSING || keywords[2] != MISSING)
        choose_test(&matcher, keywords[1], keywords[2]);
    return matcher;
}

// Whether nothing but ITEM itself passes the test KIND with it.
static inline bool has_no_twin(Value item, MatchKind kind) {
    if (is_symbol(item)) return kind <= MATCH_EQUALP;
    if (is_fixnum(item) || is_character(item)) return kind <= MATCH_EQUAL;
    return kind == MATCH_EQL && !has_tag(item, TAG_OBJECT);
}

// Whether the arguments for TEST_KEYWORDS are absent, and so ask for ITEM and nothing else.
static inline bool wants_itself(Value item, const Value *keywords) {
    return keywords[0] == MISSING && keywords[1] == MISSING && keywords[2] == MISSING &&
           !has_tag(item, TAG_OBJECT);
}

static inline void set_item(Matcher *matcher, Value item) {
    matcher->item = item;
    if (has_no_twin(item, matcher->kind)) matcher->kind = MATCH_EQ;
}

static inline Matcher predicate_matcher(Value predicate, Value key, bool is_negated) {
    return (Matcher){MATCH_PREDICATE, is_negated, make_unary_callback(predicate), make_key(key),
                     NIL};
}

// Whether a hash table of the test `kind` can stand in for MATCHER.
static inline bool is_hashable(const Matcher *matcher) {
    return matcher->kind <= MATCH_EQUALP;
}

// Whether MATCHER wants just the elements that are eq to its item: the case worth its own loop.
static inline bool is_identity_match(const Matcher *matcher) {
    return matcher->kind == MATCH_EQ && matcher->key.function == NIL;
}

// Applies the test to two keys. A predicate sees only the second.
ALWAYS_INLINE bool keys_match(const Matcher *matcher, Value a, Value b) {
    switch (matcher->kind) {
    case MATCH_EQ: return a == b;
    case MATCH_EQL: return is_eql(a, b);
    case MATCH_EQUAL: return is_equal(a, b);
    case MATCH_EQUALP: return is_equalp(a, b);
    case MATCH_TEST: return (invoke_two(matcher->test, a, b) != NIL) != matcher->is_negated;
    default: return (invoke_one(matcher->test, b) != NIL) != matcher->is_negated;
    }
}

ALWAYS_INLINE bool matches(const Matcher *matcher, Value element) {
    return keys_match(matcher, matcher->item, apply_key(matcher->key, element));
}

// A constant, so that an inline function which is given it becomes a loop of one comparison.
#define IDENTITY_MATCHER(object)                                                                   \
    (&(Matcher){.kind = MATCH_EQ, .key = {NIL, NULL}, .item = (object)})

// Declares NAME, NAME-if and NAME-if-not, which all return BODY(&matcher, args). Their lambda lists
// are BEFORE, the item or predicate at POSITION, then AFTER, which must include &key.
#define BUILTIN_FAMILY(c_name, name, body, position, before, after, documentation)                 \
    BUILTIN(c_name, name, before "item " after " " TEST_KEYWORDS,                                  \
            documentation " is ITEM, by TEST.") {                                                  \
        if (wants_itself(args[position], args + count - 3))                                        \
            return body(IDENTITY_MATCHER(args[position]), args);                                   \
        Matcher matcher = test_matcher(args + count - 3);                                          \
        set_item(&matcher, args[position]);                                                        \
        if (is_identity_match(&matcher)) return body(IDENTITY_MATCHER(args[position]), args);      \
        return body(&matcher, args);                                                               \
    }                                                                                              \
    BUILTIN(c_name##_if, name "-if", before "predicate " after " key",                             \
            documentation " satisfies PREDICATE.") {                                               \
        Matcher matcher = predicate_matcher(args[position], args[count - 1], false);               \
        return body(&matcher, args);                                                               \
    }                                                                                              \
    BUILTIN(c_name##_if_not, name "-if-not", before "predicate " after " key",                     \
            documentation " fails PREDICATE.") {                                                   \
        Matcher matcher = predicate_matcher(args[position], args[count - 1], true);                \
        return body(&matcher, args);                                                               \
    }

// Builtins that others recognise, to do their work without a call.
BuiltinBody lisp_eq, lisp_eql, lisp_equal, lisp_equalp, lisp_less, lisp_greater;

#endif
