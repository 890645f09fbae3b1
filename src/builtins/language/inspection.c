// Looking into the user's code as it is compiled and as it runs: see lib/system/frames.lisp.
#include "builtins/builtin.h"

#include "compiler/compiler.h"
#include "compiler/tree.h"

BUILTIN(backtrace, "backtrace", "&optional limit",
        "Returns the frames of the user's innermost LIMIT calls, and the number of all of them.") {
    size_t total, limit = is_true(args[0]) ? check_index(args[0]) : SIZE_MAX;
    Value frames = user_backtrace(limit, true, &total);
    return RETURN_VALUES(frames, from_size(total));
}

BUILTIN(running_frames, "running-frames", "limit",
        "Like BACKTRACE but quicker: the frames have no values, and the rest are not counted.") {
    size_t total;
    return user_backtrace(check_index(args[0]), false, &total);
}

static Value check_site(Value site) {
    if (!has_type(site, TYPE_VECTOR) || as_vector(site)->length != SITE_SIZE ||
        !has_type(site_parts(site)[SITE_SCOPE], TYPE_ENVIRONMENT))
        raise_type_error(site, "simple-vector", "a site");
    return site;
}

BUILTIN(site_bindings, "site-bindings", "site",
        "Returns the bindings that can be seen from SITE, without their values.") {
    return site_bindings(check_site(args[0]), NULL);
}

BUILTIN(names_bound_near, "names-bound-near", "site",
        "Returns the names of all the variables in the top-level form that SITE is in.") {
    return names_bound_near(check_site(args[0]));
}

static Box *check_box(Value box) {
    if (!has_type(box, TYPE_BOX)) raise_type_error(box, "nil", "the box of a variable");
    return as_object(box);
}

BUILTIN(box_value, "box-value", "box", "Returns the value of the variable that lives in BOX.") {
    return check_box(args[0])->value;
}

BUILTIN(set_box_value, "(setf box-value)", "value box", "Sets the variable that lives in BOX.") {
    return check_box(args[1])->value = args[0];
}

BUILTIN(was_read_p, "was-read-p", "symbol",
        "True if any of the user's code reads SYMBOL as a global variable, or quotes it.") {
    return from_bool(check_symbol(args[0])->flags & SYMBOL_READ);
}

BUILTIN(lambda_list_limits, "lambda-list-limits", "lambda-list",
        "Returns the numbers of required and of optional parameters, whether there may be more\n"
        "arguments, and a vector of the keywords if only those are allowed.") {
    const Signature *signature = &make_prototype(NIL, args[0])->signature;
    return RETURN_VALUES(from_size(signature->required), from_size(signature->optional),
                         from_bool(signature->has_rest || signature->has_keys),
                         signature->allow_other_keys ? NIL : signature->keys);
}
