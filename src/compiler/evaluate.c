// Evaluation: each top-level form is compiled into a function of no arguments, which is called.
#include "compiler/analyze.h"

#include "object/position.h"
#include "object/table.h"

Value building_module = NIL, forward_references = NIL;

void compiler_initialize(void) {
    mark_special_forms();
    mark_primitives();
}

static Value compile_and_call(Value form, const Environment *scope) {
    Lambda *lambda = make_lambda(NIL, NIL);
    lambda->prototype->is_top_level = true;
    lambda->body = analyze(form, enter_lambda(lambda, scope));
    if (lambda->body->kind != NODE_CONSTANT) return call(generate_function(lambda), 0, NULL);
    vm.value_count = 1;
    return lambda->body->datum;
}

// One step towards the forms that a top-level form stands for: `forms`, in `scope`.
typedef struct {
    Value form, forms;
    bool is_choice; // the forms are the test and the branches of an IF
    const Environment *scope;
} Unwrapping;

static void unwrap(void *data) {
    Unwrapping *step = data;
    Value form = step->form, expansion = expand_macro(form, step->scope);
    if (expansion != MISSING) {
        step->forms = cons(expansion, NIL);
    } else if (is_cons(form) && car(form) == SYMBOL("PROGN")) {
        list_length(form);
        step->forms = cdr(form);
    } else if (is_cons(form) && car(form) == SYMBOL("IF") &&
               means_standard(car(form), form, step->scope)) {
        step->is_choice = list_length(form) == 3 || list_length(form) == 4;
        if (step->is_choice) step->forms = cdr(form);
    } else if (is_cons(form) && is_cons(cdr(form)) &&
               (car(form) == SYMBOL("MACROLET") || car(form) == SYMBOL("SYMBOL-MACROLET"))) {
        step->scope = macro_scope(form, step->scope, &step->forms);
    }
}

// An atom has no position but that of the CELL which holds it.
static Value evaluate_element(Value cell, const Environment *scope) {
    if (cell == NIL) return evaluate_in(NIL, scope);
    note_position(scope, cell);
    return evaluate_in(car(cell), scope);
}

// The forms of a top-level progn are top-level too: each may use a macro that the last defined.
// So, as in SBCL, are those of an if, which lets (when ... (load file) (its-macro)) work.
Value evaluate_in(Value form, const Environment *scope) {
    check_c_stack();
    Value outer_position = scope->compilation->position;
    if (is_cons(form)) note_position(scope, form);
    Unwrapping step = {form, MISSING, false, scope};
    Value failure = defer_error(unwrap, &step), result = NIL;
    if (failure != NIL || step.forms == MISSING) {
        result = compile_and_call(failure != NIL ? failure : form, scope);
    } else if (step.is_choice) {
        Value branches = cdr(step.forms);
        if (evaluate_element(step.forms, scope) == NIL) branches = cdr(branches);
        result = evaluate_element(branches, scope);
    } else {
        vm.value_count = 1;
        FOR_EACH_CELL(cell, step.forms) result = evaluate_element(cell, step.scope);
    }
    scope->compilation->position = outer_position;
    return result;
}

Value evaluate(Value form, Value positions) {
    Compilation *compilation = allocate(sizeof(Compilation));
    compilation->positions = positions == NIL ? make_table(TEST_EQ) : positions;
    compilation->position = NO_POSITION;
    if (positions == NIL) mark_as_user_code(compilation, form);
    return evaluate_in(form, make_environment(compilation));
}
