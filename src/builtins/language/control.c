// Calling, evaluating and expanding; multiple values; run-time bindings.
#include "builtins/builtin.h"

#include "compiler/compiler.h"
#include "object/table.h"
#include "vm/unwind.h"

BUILTIN(eq, "eq", "a b", "True if A and B are the very same object.") {
    return from_bool(args[0] == args[1]);
}

BUILTIN(null, "null", "object", "True if OBJECT is NIL, the empty list.") {
    return from_bool(args[0] == NIL);
}

BUILTIN(negation, "not", "truth", "True if TRUTH is false.") {
    return from_bool(args[0] == NIL);
}

BUILTIN(identity, "identity", "object", "Returns OBJECT.") {
    return args[0];
}

BUILTIN(functionp, "functionp", "object", "True if OBJECT is a function.") {
    return from_bool(is_function(args[0]));
}

BUILTIN(values, "values", "&rest objects", "Returns each of OBJECTS as a value.") {
    return return_values(count, args);
}

BUILTIN(values_list, "values-list", "list", "Returns each element of LIST as a value.") {
    size_t length = list_length(args[0]);
    check_value_count(length);
    vm.values[0] = NIL;
    vm.value_count = 0;
    FOR_EACH_CELL(cell, args[0]) vm.values[vm.value_count++] = car(cell);
    return MULTIPLE;
}

BUILTIN(eval, "eval", "form",
        "Returns the values of FORM, which sees only global variables and functions.") {
    return pass_values(evaluate(args[0], NIL, T));
}

static Value check_positions(Value positions) {
    if (positions != NIL && !has_type(positions, TYPE_HASH_TABLE))
        raise_type_error(positions, "(or null hash-table)", "a table of positions");
    return positions;
}

BUILTIN(evaluate, "evaluate", "form positions &optional own-names",
        "Evaluates the user's FORM, given NIL or the table of positions that the reader made for\n"
        "it. Given the list OWN-NAMES, no other standard name has a meaning of the user's.") {
    return pass_values(evaluate(args[0], check_positions(args[1]), or_default(args[2], T)));
}

BUILTIN(top_level_environment, "top-level-environment", "form positions",
        "Returns an environment in which to evaluate the user's FORM part by part.") {
    return top_level_environment(args[0], check_positions(args[1]));
}

BUILTIN(evaluate_in_environment, "evaluate-in-environment", "form environment",
        "Evaluates FORM in an ENVIRONMENT that has local macros at most.") {
    return pass_values(evaluate_in_environment(args[0], args[1]));
}

BUILTIN(call_at_form, "call-at-form", "function form environment",
        "Calls FUNCTION. What it compiles in ENVIRONMENT counts as a part of FORM.") {
    return call_at_form(args[0], args[1], args[2]);
}

BUILTIN(evaluate_for_library, "evaluate-for-library", "form",
        "Evaluates FORM, which the library has made: all its standard names are the standard's.") {
    return pass_values(evaluate(args[0], NIL, MISSING));
}

BUILTIN(parse_body, "parse-body", "body &optional allow-documentation",
        "Returns the forms of BODY, the declarations before them, and its docstring.") {
    Body body = parse_body(args[0], is_true(args[1]));
    return RETURN_VALUES(body.forms, body.declarations, body.documentation);
}

BUILTIN(macroexpand_1, "macroexpand-1", "form &optional environment",
        "Returns FORM expanded once, and whether it was a macro form.") {
    Value expansion = expand_once(args[0], args[1]);
    return RETURN_VALUES(or_default(expansion, args[0]), from_bool(expansion != MISSING));
}

BUILTIN(macro_function, "macro-function", "symbol &optional environment",
        "Returns the function that expands the macro SYMBOL, or NIL if there is none.") {
    return find_macro(args[0], args[1]);
}

BUILTIN(as_users_code, "as-users-code", "code environment",
        "Returns CODE, which now counts as the user's in the expansion of a library macro.") {
    mark_users_code(args[0], args[1]);
    return args[0];
}

BUILTIN(local_operator_p, "local-operator-p", "name environment",
        "True if ENVIRONMENT has a local function or macro called NAME.") {
    return from_bool(is_local_operator(args[0], args[1]));
}

BUILTIN(call_with_bindings, "call-with-bindings", "symbols values function",
        "Calls FUNCTION with the special variables SYMBOLS bound to VALUES.") {
    size_t bound = list_length(args[0]);
    Value values = args[1];
    FOR_EACH_CELL(cell, args[0]) {
        check_variable(car(cell));
        bind_special(car(cell), values == NIL ? UNBOUND : car(values));
        values = cdr(values);
    }
    Value first = call(args[2], 0, NULL);
    unbind_specials(bound);
    return pass_values(first);
}
