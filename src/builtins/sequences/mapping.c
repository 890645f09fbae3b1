// Calling a function on the elements of lists and sequences: the map functions, every and reduce.
#include "builtins/sequences/callback.h"
#include "builtins/sequences/walk.h"

enum { FEW_SEQUENCES = 3 };

// Mapping over lists. Any of them may be circular, so these loops do not watch for that.

typedef enum { OVER_ELEMENTS, OVER_TAILS } Subject;
typedef enum { RESULTS_IGNORED, RESULTS_LISTED, RESULTS_JOINED } Results;

// Sets ARGUMENTS from the fronts of LISTS, or returns false if one of them has ended.
static inline bool take_fronts(size_t count, const Value *lists, Subject subject,
                               Value *arguments) {
    for (size_t i = 0; i < count; i++) {
        if (check_list(lists[i]) == NIL) return false;
        arguments[i] = subject == OVER_TAILS ? lists[i] : as_cons(lists[i])->car;
    }
    return true;
}

// Unlike nconc, this passes over an atom that is not the last result, as SBCL and CLISP do.
static void join_result(ListBuilder *builder, Value *pending, Value result) {
    if (result == NIL) return;
    if (is_cons(*pending)) splice(builder, *pending);
    *pending = result;
}

// Overwrites the lists in ARGS, of which there are COUNT, with their tails.
ALWAYS_INLINE Value map_lists(Value *args, size_t count, Subject subject, Results results) {
    Callback function = make_callback(args[0], count);
    Value *lists = args + 1;
    Value first_list = lists[0];
    Value few[FEW_SEQUENCES];
    Value *arguments = count <= FEW_SEQUENCES ? few : allocate(count * sizeof(Value));
    ListBuilder builder = EMPTY_LIST_BUILDER;
    Value pending = NIL;
    while (take_fronts(count, lists, subject, arguments)) {
        Value result = invoke(function, count, arguments);
        if (results == RESULTS_LISTED) list_add(&builder, result);
        if (results == RESULTS_JOINED) join_result(&builder, &pending, result);
        for (size_t i = 0; i < count; i++) lists[i] = as_cons(lists[i])->cdr;
    }
    return results == RESULTS_IGNORED ? first_list : list_finish(&builder, pending);
}

#define MAP_PARAMETERS "function list &rest lists"

BUILTIN(mapcar, "mapcar", MAP_PARAMETERS,
        "Returns a list of the results of FUNCTION on each element, or each of all the lists.") {
    if (count == 2) return map_lists(args, 1, OVER_ELEMENTS, RESULTS_LISTED);
    return map_lists(args, count - 1, OVER_ELEMENTS, RESULTS_LISTED);
}

BUILTIN(mapc, "mapc", MAP_PARAMETERS, "Calls FUNCTION on each element, and returns LIST.") {
    return map_lists(args, count - 1, OVER_ELEMENTS, RESULTS_IGNORED);
}

BUILTIN(mapcan, "mapcan", MAP_PARAMETERS, "Like mapcar, but joins the results with nconc.") {
    return map_lists(args, count - 1, OVER_ELEMENTS, RESULTS_JOINED);
}

BUILTIN(maplist, "maplist", MAP_PARAMETERS, "Like mapcar, but calls FUNCTION on each tail.") {
    return map_lists(args, count - 1, OVER_TAILS, RESULTS_LISTED);
}

BUILTIN(mapl, "mapl", MAP_PARAMETERS, "Calls FUNCTION on each tail, and returns LIST.") {
    return map_lists(args, count - 1, OVER_TAILS, RESULTS_IGNORED);
}

BUILTIN(mapcon, "mapcon", MAP_PARAMETERS, "Like maplist, but joins the results with nconc.") {
    return map_lists(args, count - 1, OVER_TAILS, RESULTS_JOINED);
}

// Mapping over sequences

// A function and the sequences, walked side by side, that supply its arguments.
typedef struct {
    Callback function;
    size_t count;
    Walk *walks;
    Value *arguments;
    Walk few_walks[FEW_SEQUENCES];
    Value few_arguments[FEW_SEQUENCES];
} Mapping;

// ARGS holds the function and then COUNT sequences.
static void start_mapping(Mapping *mapping, const Value *args, size_t count) {
    bool is_few = count <= FEW_SEQUENCES;
    mapping->function = make_callback(args[0], count);
    mapping->count = count;
    mapping->walks = is_few ? mapping->few_walks : allocate(count * sizeof(Walk));
    mapping->arguments = is_few ? mapping->few_arguments : allocate(count * sizeof(Value));
    for (size_t i = 0; i < count; i++) mapping->walks[i] = walk_whole(args[i + 1]);
}

// The next result, or MISSING once a sequence has ended.
static inline Value next_result(Mapping *mapping) {
    for (size_t i = 0; i < mapping->count; i++) {
        mapping->walks[i].rest.mark = NIL; // a circular list is fine beside a finite one
        if (!walk_next(&mapping->walks[i], &mapping->arguments[i])) return MISSING;
    }
    return invoke(mapping->function, mapping->count, mapping->arguments);
}

BUILTIN(map, "map", "result-type function sequence &rest sequences",
        "Like mapcar, for any sequences. Returns a RESULT-TYPE such as 'vector, or NIL for NIL.") {
    Mapping mapping;
    start_mapping(&mapping, args + 1, count - 2);
    ListBuilder results = EMPTY_LIST_BUILDER;
    for (Value result; (result = next_result(&mapping)) != MISSING;)
        if (args[0] != NIL) list_add(&results, result);
    if (args[0] == NIL || args[0] == SYMBOL("LIST")) return results.head;
    return concatenate(args[0], 1, &results.head);
}

BUILTIN(map_into, "map-into", "result function &rest sequences",
        "Stores in RESULT the results of FUNCTION on the elements of SEQUENCES, and returns it.") {
    Walk target = walk_whole(args[0]);
    if (has_fill_pointer(args[0])) target.left = as_array(args[0])->size;
    Mapping mapping;
    start_mapping(&mapping, args + 1, count - 2);
    size_t stored = 0;
    for (Value item; walk_next(&target, &item) && (item = next_result(&mapping)) != MISSING;
         stored++)
        walk_store(&target, item);
    if (has_fill_pointer(args[0]) && stored <= as_array(args[0])->size)
        as_array(args[0])->length = stored;
    return args[0];
}

// The first result of the predicate whose truth is as WANTED, or MISSING.
static Value first_result(const Value *args, size_t count, bool wanted) {
    Value result;
    if (count == 2 && is_list(args[1])) {
        Callback predicate = make_callback(args[0], 1);
        FOR_EACH_CELL(cell, args[1]) {
            result = invoke_one(predicate, as_cons(cell)->car);
            if ((result != NIL) == wanted) return result;
        }
        return MISSING;
    }
    Mapping mapping;
    start_mapping(&mapping, args, count - 1);
    do result = next_result(&mapping);
    while (result != MISSING && (result != NIL) != wanted);
    return result;
}

#define QUANTIFIER_PARAMETERS "predicate sequence &rest sequences"

BUILTIN(some, "some", QUANTIFIER_PARAMETERS,
        "Returns the first true result of PREDICATE on an element, or NIL.") {
    return or_default(first_result(args, count, true), NIL);
}

BUILTIN(every, "every", QUANTIFIER_PARAMETERS, "Returns true if all elements satisfy PREDICATE.") {
    return from_bool(first_result(args, count, false) == MISSING);
}

BUILTIN(notany, "notany", QUANTIFIER_PARAMETERS,
        "Returns true if no element satisfies PREDICATE.") {
    return from_bool(first_result(args, count, true) == MISSING);
}

BUILTIN(notevery, "notevery", QUANTIFIER_PARAMETERS,
        "Returns true if some element fails PREDICATE.") {
    return from_bool(first_result(args, count, false) != MISSING);
}

BUILTIN(reduce, "reduce", "function sequence &key " RANGE_KEYWORDS " initial-value key",
        "Combines the elements of SEQUENCE, two at a time: (reduce #'+ '(1 2 3)) is 6.") {
    Callback function = make_callback(args[0], 2);
    Callback key = make_key(args[6]);
    bool is_backward = is_true(args[2]);
    Walk walk = walk_keywords(args[1], args + 2);
    Value result = args[5];
    for (Value item; walk_next(&walk, &item);) {
        item = apply_key(key, item);
        if (result == MISSING)
            result = item;
        else
            result = invoke_two(function, is_backward ? item : result, is_backward ? result : item);
    }
    return result == MISSING ? call(function.function, 0, args) : result;
}
