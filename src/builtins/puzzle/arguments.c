// Arguments of the form [goal] &key .... An optional argument before keywords is beyond a lambda
// list, so they are parsed here, for the searches in C and for the library's functions alike.
#include "builtins/puzzle/puzzle.h"

#include "object/text.h"

// An unknown keyword counts as a misspelt goal if the arguments after it pair up.
static bool starts_with_goal(const Value *args, size_t count, Value keys) {
    if (count == 0 || list_contains(keys, args[0])) return false;
    return !is_keyword(args[0]) || is_goal_keyword(args[0]) || count % 2 == 1;
}

size_t count_goal_arguments(const char *name, const Value *args, size_t count, Value keys) {
    size_t first_key = starts_with_goal(args, count, keys) ? 1 : 0;
    for (size_t i = first_key; i < count; i += 2) {
        if (!list_contains(keys, args[i]))
            raise_condition(SYMBOL("UNKNOWN-KEYWORD"),
                            LIST(KEYWORD("GIVEN"), args[i], KEYWORD("CHOICES"), keys),
                            "~a does not take ~s: after the goal come the keywords~{ ~s~}",
                            string_from_utf8(name), args[i], keys);
        if (i + 1 == count) raise_program_error("the keyword ~s has no value after it", args[i]);
    }
    return first_key;
}

BUILTIN(split_goal, "split-goal", "name arguments keywords",
        "Returns the goal in ARGUMENTS or NIL, and the rest, which must be KEYWORDS and their\n"
        "values. An error blames the function whose name is the string NAME.") {
    if (!is_string(args[0])) raise_type_error(args[0], "string", "a string");
    check_proper_list(args[2]);
    Value arguments = args[1];
    const Vector *vector = as_vector(list_to_vector(arguments));
    if (count_goal_arguments(string_to_utf8(args[0]), vector->items, vector->length, args[2]) == 0)
        return RETURN_VALUES(NIL, arguments);
    return RETURN_VALUES(car(arguments), cdr(arguments));
}
