// Analysis of variables and calls, and the putting off of a form's faults until it is reached.
//
// A call of a global function is tried in three ways. A compiler macro may rewrite it. Failing
// that, if the name has its standard meaning and an instruction of its own, it becomes a primitive.
// Otherwise it stays a call, which finds its function in the symbol each time that it runs.
#include "compiler/analyze.h"

#include "object/hooks.h"
#include "vm/unwind.h"

Node *make_node(NodeKind kind, const Environment *scope) {
    Node *node = allocate(sizeof(Node));
    node->kind = kind;
    node->site = current_site(scope);
    node->older = scope->compilation->nodes;
    return scope->compilation->nodes = node;
}

// A tag outlives its tree, since a lambda within that may be compiled again and go to it.
void release_nodes(Compilation *compilation, const Node *last_kept) {
    while (compilation->nodes != last_kept) {
        Node *node = compilation->nodes;
        compilation->nodes = node->older;
        if (node->kind == NODE_TAG)
            *node = (Node){.kind = NODE_TAG, .exit = node->exit, .index = node->index};
        else
            release_memory(node, sizeof(Node));
    }
}

Node *add_child(Node *parent, Node *child) {
    *(parent->last == NULL ? &parent->first : &parent->last->next) = child;
    parent->last = child;
    parent->count++;
    parent->assigns |= child->assigns;
    return parent;
}

static Node *datum_node(NodeKind kind, Value datum, const Environment *scope) {
    Node *node = make_node(kind, scope);
    node->datum = datum;
    return node;
}

Node *constant_node(Value datum, const Environment *scope) {
    return datum_node(NODE_CONSTANT, datum, scope);
}

// Notes that code in SCOPE mentions VARIABLE. From another lambda, that is to capture it.
void use_variable(Variable *variable, const Environment *scope) {
    if (variable->owner != scope->lambda) variable->is_captured = true;
}

Node *variable_node(Variable *variable, const Environment *scope) {
    Node *node = make_node(NODE_VARIABLE, scope);
    node->variable = variable;
    variable->is_read = true;
    use_variable(variable, scope);
    return node;
}

// Whether the code round SCOPE has given the special variable SYMBOL a binding of its own.
static bool is_rebound(Value symbol, const Environment *scope) {
    const Environment *entry = look_up(scope, ENTRY_SPECIAL, ENTRY_SPECIAL, symbol);
    return entry != NULL && (entry->variable != NULL || is_rebound(symbol, entry->parent));
}

// A user's constant is looked up each time, because a second defconstant may change it.
static Node *analyze_symbol(Value symbol, const Environment *scope) {
    const Environment *entry = look_up(scope, ENTRY_VARIABLE, ENTRY_SPECIAL, symbol);
    if (entry != NULL && entry_kind(entry) == ENTRY_VARIABLE)
        return variable_node(entry->variable, scope);
    Symbol *cells = as_symbol(symbol);
    if ((cells->flags & SYMBOL_CONSTANT) && (is_building() || cells->value == symbol))
        return constant_node(cells->value, scope);
    cells->flags |= SYMBOL_READ;
    if (entry == NULL && !(cells->flags & (SYMBOL_SPECIAL | SYMBOL_CONSTANT)))
        report_code(KEYWORD("READ"), symbol, scope);
    if (scope->compilation->is_users && is_watching_uses() && !is_rebound(symbol, entry))
        report_use(KEYWORD("VARIABLE"), symbol, current_site(scope));
    if (cells->value == UNBOUND) scope->compilation->failing++;
    return datum_node(NODE_GLOBAL, symbol, scope);
}

Node *analyze_each(Node *parent, Value forms, const Environment *scope) {
    FOR_EACH_CELL(cell, forms) add_child(parent, analyze_element(cell, scope));
    return parent;
}

Node *analyze_progn(Value forms, const Environment *scope) {
    if (forms == NIL) return constant_node(NIL, scope);
    if (cdr(forms) == NIL) return analyze_element(forms, scope);
    for (Value cell = forms; cdr(cell) != NIL; cell = cdr(cell)) report_dropped(car(cell), scope);
    return analyze_each(make_node(NODE_PROGN, scope), forms, scope);
}

// Calls

// A global function is taken from the user's cell of its symbol, or from the original cell if the
// library wrote the mention. Only the first kind can come to mean something else.
Node *analyze_function_name(Value name, Value form, const Environment *scope) {
    Value symbol = function_symbol(name);
    const Environment *entry = local_operator(symbol, form, scope);
    if (entry == NULL && symbol <= T)
        raise_program_error("~s is not the name of a function", symbol);
    if (entry != NULL && entry_kind(entry) == ENTRY_MACRO)
        raise_program_error("~s is a macro, not a function", name);
    if (entry != NULL) return variable_node(entry->variable, scope);
    if (is_building() && as_symbol(symbol)->original == roots.no_function)
        forward_references = cons(name, forward_references);
    if (!sees_users_definition(symbol, form, scope))
        return datum_node(NODE_ORIGINAL, symbol, scope);
    mention(scope->compilation, symbol);
    return datum_node(NODE_FUNCTION, symbol, scope);
}

static bool names_global(const Node *function) {
    return function->kind == NODE_FUNCTION || function->kind == NODE_ORIGINAL;
}

// FORM is where FUNCTION was mentioned.
static bool is_standard(const Node *function, Value form, const Environment *scope) {
    return names_global(function) && means_standard(function->datum, form, scope);
}

// Makes a call of FUNCTION, or the cheaper node that does the same. FORM is where it was named.
static Node *call_node(Node *function, Value form, Value arguments, const Environment *scope) {
    Node *node = make_node(NODE_CALL, scope);
    if (is_standard(function, form, scope)) {
        node->primitive = find_primitive(function->datum, list_length(arguments));
        node->datum = function->datum;
        if (node->primitive != NULL) node->kind = NODE_PRIMITIVE;
        if (function->datum == SYMBOL("VALUES") && list_length(arguments) < MULTIPLE_VALUES_LIMIT)
            node->kind = NODE_VALUES;
    }
    if (node->kind == NODE_CALL) add_child(node, function);
    return analyze_each(node, arguments, scope);
}

static bool is_form_of(Value form, Value operator_name) {
    return is_cons(form) && car(form) == operator_name && is_cons(cdr(form));
}

// ((lambda (x) body) value) is a let. Returns NULL if LAMBDA is anything less plain.
static Node *analyze_as_let(Value lambda, Value arguments, const Environment *scope) {
    if (is_form_of(lambda, SYMBOL("FUNCTION"))) lambda = second(lambda);
    if (!is_form_of(lambda, SYMBOL("LAMBDA"))) return NULL;
    Value parameters = second(lambda), body = cdr(cdr(lambda));
    if (!is_plain_lambda_list(parameters, list_length(arguments))) return NULL;
    if (parse_body(body, true).documentation != NIL) return NULL;
    ListBuilder bindings = EMPTY_LIST_BUILDER;
    for (; parameters != NIL; parameters = cdr(parameters), arguments = cdr(arguments))
        list_add(&bindings, LIST(car(parameters), car(arguments)));
    if (is_users_form(lambda, scope))
        report_use(KEYWORD("CALL"), SYMBOL("LAMBDA"), current_site(scope));
    return analyze_let(cons(SYMBOL("LET"), cons(bindings.head, body)), scope);
}

// PARTS is a form that gives a function, and then the arguments. A standard function's compiler
// macro serves here too, so that (mapcar #'second list) makes no call.
static Node *analyze_funcall(Value parts, const Environment *scope) {
    Node *let = analyze_as_let(car(parts), cdr(parts), scope);
    if (let != NULL) return let;
    Node *function = analyze_element(parts, scope);
    if (is_standard(function, car(parts), scope)) {
        begin_library_code(scope->compilation);
        Value expansion = expand_compiler_macro(cons(function->datum, cdr(parts)), scope);
        if (expansion != MISSING) return analyze(expansion, scope);
    }
    return call_node(function, car(parts), cdr(parts), scope);
}

// FORM is ((lambda parameters ...) argument...).
static Node *analyze_lambda_call(Value form, const Environment *scope) {
    if (is_users_form(form, scope) && is_list(second(car(form))))
        report_code(KEYWORD("LOCAL-CALL"), second(car(form)), scope);
    return analyze_funcall(form, scope);
}

static bool is_undefined(const Node *function, const Environment *scope) {
    return function->kind == NODE_FUNCTION &&
           as_symbol(function->datum)->function == roots.no_function &&
           look_up(scope, ENTRY_DEFINING, ENTRY_DEFINING, function->datum) == NULL;
}

// The name may yet become a macro that assigns its arguments, which the closures that exist by
// then can do only to a variable in a box. At top level that costs next to nothing.
static void share_top_level_variables(const Node *call) {
    for (const Node *node = call->first; node != NULL; node = node->next) {
        if (node->kind == NODE_VARIABLE && node->variable->owner->prototype->is_top_level)
            node->variable->is_assigned = true;
    }
}

// At the prompt of a BREAK, the user may read and set any variable that can be seen from it.
static Node *expose_variables(Node *call, const Environment *scope) {
    Node *list =
        add_child(make_node(NODE_CALL, scope), datum_node(NODE_ORIGINAL, SYMBOL("LIST"), scope));
    for (const Environment *entry = scope; entry != NULL; entry = entry->parent) {
        if (entry_kind(entry) == ENTRY_VARIABLE)
            entry->variable->is_assigned = entry->variable->is_captured = true;
        if (entry_kind(entry) == ENTRY_VARIABLE || entry_kind(entry) == ENTRY_FUNCTION)
            add_child(list, variable_node(entry->variable, scope));
    }
    return add_child(add_child(make_node(NODE_PROGN, scope), list), call);
}

// A function that is undefined now may well be defined in time. But if it has a variable's name,
// or arguments that make no sense as forms, as in (define (f x) ...), it is checked before them.
static Node *check_function_first(Node *call, Value name, bool has_failing_arguments,
                                  const Environment *scope) {
    bool is_variable = look_up(scope, ENTRY_VARIABLE, ENTRY_VARIABLE, name) != NULL;
    scope->compilation->failing++;
    share_top_level_variables(call);
    if (!is_variable && !has_failing_arguments) return call;
    begin_library_code(scope->compilation);
    Value check = LIST(hook_name(HOOK_CHECK_CALLED_VARIABLE), LIST(SYMBOL("QUOTE"), name));
    Node *checked = is_variable ? analyze(check, scope) : datum_node(NODE_FUNCTION, name, scope);
    return add_child(add_child(make_node(NODE_PROGN, scope), checked), call);
}

static Node *analyze_call(Value form, const Environment *scope) {
    Value name = car(form), arguments = cdr(form);
    Node *function = analyze_function_name(name, form, scope);
    if (scope->compilation->positions != NIL && is_users_form(form, scope)) {
        if (names_global(function))
            report_code(KEYWORD("CALL"), name, scope);
        else
            report_code(KEYWORD("LOCAL-CALL"), function->variable->lambda_list, scope);
    }
    Value expansion = names_global(function) ? expand_compiler_macro(form, scope) : MISSING;
    if (expansion != MISSING) return analyze(expansion, scope);
    if (arguments != NIL && is_standard(function, form, scope)) {
        if (name == SYMBOL("FUNCALL")) return analyze_funcall(arguments, scope);
        if (name == SYMBOL("APPLY") && cdr(arguments) != NIL)
            return analyze_each(make_node(NODE_APPLY, scope), arguments, scope);
    }
    size_t failing = scope->compilation->failing;
    Node *call = call_node(function, form, arguments, scope);
    if (name == SYMBOL("BREAK") && is_standard(function, form, scope))
        return expose_variables(call, scope);
    if (!is_undefined(function, scope)) return call;
    return check_function_first(call, name, scope->compilation->failing != failing, scope);
}

// Does the work of `analyze`, and signals any fault of FORM itself.
static Node *analyze_unguarded(Value form, const Environment *scope) {
    Value expansion = expand_macro(form, scope);
    if (expansion != MISSING) return analyze(expansion, scope);
    if (is_symbol(form)) return analyze_symbol(form, scope);
    if (!is_cons(form)) return constant_node(form, scope);
    if (is_proper_list(form)) {
        if (is_form_of(car(form), SYMBOL("LAMBDA"))) return analyze_lambda_call(form, scope);
        bool is_local = is_symbol(car(form)) && local_operator(car(form), form, scope) != NULL;
        if (is_local || (is_symbol(car(form)) && car(form) > T)) {
            Node *special = is_local ? NULL : analyze_special_form(form, scope);
            return special != NULL ? special : analyze_call(form, scope);
        }
    }
    CALL_HOOK(ILLEGAL_CALL, form);
    return NULL;
}

// Deferring errors

Value defer_error(void (*work)(void *data), void *data, const Environment *scope) {
    Value site = scope->compilation->site;
    if (is_building()) {
        work(data);
        return NIL;
    }
    // See *handlers* in handlers.lisp: a condition is thrown to the list that takes it.
    // Nested forms share one list, and the innermost catch of it gets the condition.
    Value variable = LISP_VARIABLE(HANDLERS), condition;
    Value deferring = symbol_value(LISP_VARIABLE(DEFERRING_HANDLERS));
    Value handlers = symbol_value(variable);
    if (car(handlers) != deferring) handlers = cons(deferring, handlers);
    bind_special(variable, handlers);
    bool failed = with_catch(handlers, work, data, &condition);
    unbind_specials(1);
    if (!failed) return NIL;
    scope->compilation->site = site;
    scope->compilation->has_faults = true;
    report_code(KEYWORD("FAULT"), condition, scope);
    begin_library_code(scope->compilation);
    return LIST(SYMBOL("ERROR"), condition);
}

typedef struct {
    Value form;
    const Environment *scope;
    Node *node;
} Analysis;

static void run_analysis(void *data) {
    Analysis *analysis = data;
    analysis->node = analyze_unguarded(analysis->form, analysis->scope);
}

// While STEP is at work, each of the user's forms goes inside a STEPPING (lib/repl/step.lisp).
static Value wrap_for_stepping(Value form, const Environment *scope) {
    Compilation *compilation = scope->compilation;
    if (as_symbol(LISP_VARIABLE(STEPPING))->value != T || !is_users_form(form, scope)) return form;
    bool is_wrapped = compilation->stepped == form;
    compilation->stepped = is_wrapped ? NIL : form;
    begin_library_code(compilation);
    return is_wrapped ? form : LIST(hook_name(HOOK_STEPPING), compilation->site, form);
}

Node *analyze(Value form, const Environment *scope) {
    check_c_stack();
    if (!is_cons(form)) return analyze_unguarded(form, scope);
    Value outer_site = scope->compilation->site;
    const Destination *outer_destinations = scope->compilation->destinations;
    enter_form(form, scope);
    Analysis analysis = {wrap_for_stepping(form, scope), scope, NULL};
    Value failure = defer_error(run_analysis, &analysis, scope);
    if (failure != NIL) {
        analysis.node = analyze_unguarded(failure, scope);
        scope->compilation->failing++;
    }
    scope->compilation->site = outer_site;
    scope->compilation->destinations = outer_destinations;
    return analysis.node;
}

// Of the atoms, only a global variable can fail, and so needs a site of its own.
Node *analyze_element(Value cell, const Environment *scope) {
    Value form = car(cell), outer_site = scope->compilation->site;
    if (is_symbol(form) && as_symbol(form)->value != form && outer_site != NIL &&
        look_up(scope, ENTRY_VARIABLE, ENTRY_VARIABLE, form) == NULL && is_in_source(cell, scope)) {
        scope->compilation->site = site_within(form, cell, scope);
        keep_position(scope->compilation, cell);
    }
    Node *node = analyze(form, scope);
    scope->compilation->site = outer_site;
    return node;
}
