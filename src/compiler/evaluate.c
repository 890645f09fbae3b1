// Evaluation. A form is compiled into a function of no arguments, which is called; but the forms
// that only put others in order are followed here, so that each of those may use a macro that the
// last defined. In a form that a program has made, so are calls: programs evaluate formulas by the
// million, and those take longer to compile than to walk.
//
// No form that binds a variable is walked. So every variable that the walk meets is global, and
// the compiler alone gives meaning to bindings. tests/cli/routes.sh holds the two ways together.
#include "compiler/analyze.h"

#include "object/table.h"
#include "vm/call.h"

Value building_module = NIL, forward_references = NIL;

void compiler_initialize(void) {
    mark_special_forms();
    mark_primitives();
}

static Value one_value(Value value) {
    vm.value_count = 1;
    return value;
}

static Value compile_and_call(Value form, const Environment *scope) {
    const Node *outer_nodes = scope->compilation->nodes;
    Lambda *lambda = make_lambda(NIL, NIL);
    lambda->prototype->is_top_level = true;
    lambda->body = analyze(form, enter_lambda(lambda, scope));
    if (lambda->body->kind == NODE_CONSTANT) return one_value(lambda->body->datum);
    report_unused(scope->compilation);
    Value function = generate_function(lambda);
    release_nodes(scope->compilation, outer_nodes);
    return call(function, 0, NULL);
}

// What a form stands for: `forms` in `scope`, under the `rule` of PROGN, IF or FIRST-TRUE.
typedef struct {
    Value form, rule, forms;
    const Environment *scope;
} Unwrapping;

static void unwrap(void *data) {
    Unwrapping *step = data;
    Value form = step->form, expansion = expand_macro(form, step->scope);
    if (expansion != MISSING) {
        step->forms = cons(expansion, NIL);
        return;
    }
    if (!is_cons(form) || !is_symbol(car(form)) || as_symbol(car(form))->special_form == 0 ||
        !means_standard(car(form), form, step->scope))
        return;
    Value rule = car(form);
    size_t count = list_length(cdr(form));
    if (rule == SYMBOL("PROGN") || rule == SYMBOL("FIRST-TRUE") ||
        (rule == SYMBOL("IF") && (count == 2 || count == 3))) {
        step->rule = rule;
        step->forms = cdr(form);
    } else if (count > 0 && (rule == SYMBOL("MACROLET") || rule == SYMBOL("SYMBOL-MACROLET"))) {
        step->scope->compilation->has_local_macros = true;
        step->scope = macro_scope(form, step->scope, &step->forms);
    }
}

// An atom has no position but that of the CELL which holds it.
static Value evaluate_element(Value cell, const Environment *scope) {
    if (cell == NIL) return one_value(NIL);
    Value outer_site = scope->compilation->site;
    if (is_symbol(car(cell)) && is_in_source(cell, scope))
        scope->compilation->site = site_within(car(cell), cell, scope);
    Value result = evaluate_in(car(cell), scope);
    scope->compilation->site = outer_site;
    return result;
}

static Value evaluate_unwrapped(const Unwrapping *step) {
    if (step->rule == SYMBOL("IF")) {
        bool holds = evaluate_element(step->forms, step->scope) != NIL;
        return evaluate_element(holds ? cdr(step->forms) : cdr(cdr(step->forms)), step->scope);
    }
    Value forms = step->forms;
    for (; cdr(forms) != NIL; forms = cdr(forms)) {
        Value value = evaluate_element(forms, step->scope);
        if (value != NIL && step->rule == SYMBOL("FIRST-TRUE")) return one_value(value);
    }
    return evaluate_element(forms, step->scope);
}

// The arguments wait on the VM's stack, where the collector sees them.
static Value walk_call(Value function, Value forms, const Environment *scope) {
    Value *arguments = vm.top;
    size_t count = 0;
    FOR_EACH_CELL(cell, forms) {
        if (vm.top >= vm.limit) raise_vm_stack_overflow();
        Value value = evaluate_in(car(cell), scope);
        arguments[count++] = value;
        vm.top = arguments + count;
    }
    Value result = call(function, count, arguments);
    vm.top = arguments;
    return result;
}

// The function that FORM, a proper list, calls; or MISSING if it is no plain call.
static Value called_function(Value form, const Environment *scope) {
    const Symbol *name = as_symbol(car(form));
    if (as_function(name->function)->kind > FUNCTION_BUILTIN || car(form) == SYMBOL("BREAK"))
        return MISSING;
    bool is_seen =
        name->function == name->original || sees_users_definition(car(form), form, scope);
    return is_seen ? name->function : MISSING;
}

static bool is_standard_form(Value form, Value name) {
    return car(form) == name && as_symbol(name)->function == as_symbol(name)->original;
}

// Returns MISSING unless FORM is so plain that it means the same, and fails in the same way,
// walked.
static Value walk(Value form, const Environment *scope) {
    if (is_symbol(form)) {
        Value value = as_symbol(form)->value;
        as_symbol(form)->flags |= SYMBOL_READ;
        return value == UNBOUND ? MISSING : one_value(value);
    }
    if (!is_cons(form)) return one_value(form);
    if (!is_symbol(car(form)) || !is_proper_list(form)) return MISSING;
    if (is_standard_form(form, SYMBOL("QUOTE")))
        return list_length(form) == 2 ? one_value(second(form)) : MISSING;
    reach_as_code(scope->compilation, form);
    Value function = called_function(form, scope);
    return function == MISSING ? MISSING : walk_call(function, cdr(form), scope);
}

Value evaluate_in(Value form, const Environment *scope) {
    check_c_stack();
    Compilation *compilation = scope->compilation;
    Value result =
        compilation->may_walk && !compilation->has_local_macros ? walk(form, scope) : MISSING;
    if (result != MISSING) return result;
    Value outer_site = compilation->site, failure = NIL;
    if (is_cons(form)) enter_form(form, scope);
    if (compilation->site == NIL && compilation->is_users)
        compilation->site = site_within(form, form, scope);
    Unwrapping step = {form, NIL, MISSING, scope};
    if (compilation->may_walk)
        unwrap(&step);
    else
        failure = defer_error(unwrap, &step, scope);
    result = step.forms == MISSING || failure != NIL
                 ? compile_and_call(failure != NIL ? failure : form, scope)
                 : evaluate_unwrapped(&step);
    compilation->site = outer_site;
    return result;
}

static const Environment *top_level_scope(Value form, Value positions, Value own_names) {
    Compilation *compilation = allocate(sizeof(Compilation));
    *compilation = (Compilation){.is_users = own_names != MISSING && !is_building(),
                                 .own_names = own_names,
                                 .positions = positions,
                                 .users_forms = NIL,
                                 .unmarked = NIL,
                                 .site = NIL,
                                 .log = {NIL, NIL},
                                 .earlier_names = NIL,
                                 .asked = NIL,
                                 .replay = NIL,
                                 .bound = NIL,
                                 .watched = NIL};
    compilation->may_walk = compilation->is_users && positions == NIL && !is_watching_uses();
    add_users_form(compilation, form);
    return make_environment(compilation);
}

// The functions that a top-level form defines keep its marks, in case they are compiled again.
static void put_away(Compilation *compilation) {
    let_go_of_positions(compilation);
    if (compilation->users_forms != NIL) table_rest(compilation->users_forms);
}

Value evaluate(Value form, Value positions, Value own_names) {
    const Environment *scope = top_level_scope(form, positions, own_names);
    Value result = evaluate_in(form, scope);
    put_away(scope->compilation);
    return result;
}

// For lib/loading/top-level.lisp, which follows the forms of a file by the rules of COMPILE-FILE

Value top_level_environment(Value form, Value positions) {
    return from_object(top_level_scope(form, positions, T));
}

static const Environment *check_environment(Value environment) {
    if (!has_type(environment, TYPE_ENVIRONMENT))
        raise_type_error(environment, "nil", "an environment");
    return as_object(environment);
}

Value evaluate_in_environment(Value form, Value environment) {
    return evaluate_in(form, check_environment(environment));
}

Value call_at_form(Value function, Value form, Value environment) {
    const Environment *scope = check_environment(environment);
    Value outer_site = scope->compilation->site;
    if (is_cons(form)) enter_form(form, scope);
    Value result = call(function, 0, NULL);
    scope->compilation->site = outer_site;
    if (outer_site == NIL) put_away(scope->compilation);
    return result;
}
