// Preparing functions for repeated calls, and reading :key, :test and :test-not.
#include "builtins/sequences/callback.h"

Callback make_callback(Value designator, size_t count) {
    Value function = resolve_function(designator);
    if (as_function(function)->kind != FUNCTION_BUILTIN) return (Callback){function, NULL};
    check_c_stack();
    const Signature *signature = &as_function(function)->prototype->signature;
    bool fits = signature->has_rest ? count >= signature->required : count == signature->required;
    // A builtin closure, such as a slot reader, finds its captured values through its frame.
    bool is_direct = fits && signature->optional == 0 && !signature->has_keys &&
                     as_function(function)->prototype->capture_count == 0;
    return (Callback){function, is_direct ? as_function(function)->body : NULL};
}

Callback make_unary_callback(Value designator) {
    Value function = resolve_function(designator);
    const Function *fields = as_function(function);
    if (fields->builtin_arity == 1 && (fields->prototype->header.flags & PROTOTYPE_ACCESSES_SLOT))
        return (Callback){function, fields->body};
    return make_callback(function, 1);
}

static MatchKind test_kind(BuiltinBody *body) {
    if (body == lisp_eq) return MATCH_EQ;
    if (body == lisp_eql) return MATCH_EQL;
    if (body == lisp_equal) return MATCH_EQUAL;
    return body == lisp_equalp ? MATCH_EQUALP : MATCH_TEST;
}

void choose_test(Matcher *matcher, Value test, Value test_not) {
    if (is_true(test_not)) {
        if (is_true(test)) raise_program_error("give either :test or :test-not, not both");
        matcher->test = make_callback(test_not, 2);
        matcher->kind = MATCH_TEST;
        matcher->is_negated = true;
    } else if (is_true(test)) {
        test = resolve_function(test);
        matcher->kind = test_kind(as_function(test)->body);
        if (matcher->kind == MATCH_TEST) matcher->test = make_callback(test, 2);
    }
}
