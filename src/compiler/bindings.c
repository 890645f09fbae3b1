// Analysis of bodies, and of the special forms that bind variables, functions and macros.
//
// A binding makes a Variable, and a scope one entry longer. A local function is a variable too,
// whose entry lies in the namespace of functions: so flet becomes a LET of lambdas. A local macro
// leaves nothing in the tree. Its expander is compiled at once, and its entry holds that.
//
// Declarations are entries as well. One that concerns a variable being bound is heeded by
// bind_variable. All of them then extend the scope of the body, and not that of the initial values.
#include "compiler/analyze.h"

#include "object/equal.h"
#include "object/hooks.h"
#include "object/text.h"

Body parse_body(Value forms, bool allow_documentation) {
    Body body = {forms, NIL, NIL};
    ListBuilder declarations = EMPTY_LIST_BUILDER;
    for (; more_cells(body.forms); body.forms = cdr(body.forms)) {
        Value form = car(body.forms);
        if (is_cons(form) && car(form) == SYMBOL("DECLARE"))
            list_add(&declarations, form);
        else if (allow_documentation && body.documentation == NIL && is_string(form) &&
                 cdr(body.forms) != NIL)
            body.documentation = form;
        else
            break;
    }
    body.declarations = declarations.head;
    return body;
}

// MUFFLE-CONDITIONS is not standard, and so may be in any package.
static bool is_named_alike(Value object, Value symbol) {
    return is_symbol(object) && is_equal(as_symbol(object)->name, as_symbol(symbol)->name);
}

// Lists all that BODY declares to be of KIND.
static Value declared(const Body *body, Value kind) {
    Value items = NIL;
    FOR_EACH_CELL(form, body->declarations) {
        FOR_EACH_CELL(cell, cdr(car(form))) {
            if (!is_cons(car(cell)) || !is_named_alike(car(car(cell)), kind)) continue;
            FOR_EACH_CELL(item, cdr(car(cell))) items = cons(car(item), items);
        }
    }
    return items;
}

// Returns SCOPE with an entry for each name in those declarations of BODY that have an effect.
static const Environment *apply_declarations(const Body *body, const Environment *scope) {
    if (body->declarations == NIL) return scope;
    FOR_EACH_CELL(cell, declared(body, SYMBOL("SPECIAL"))) {
        scope = extend(scope, ENTRY_SPECIAL, car(cell));
        report_code(KEYWORD("SPECIAL"), car(cell), scope);
    }
    FOR_EACH_CELL(cell, declared(body, SYMBOL("INLINE")))
        scope = extend(scope, ENTRY_INLINE, car(cell));
    FOR_EACH_CELL(cell, declared(body, SYMBOL("NOTINLINE")))
        scope = extend(scope, ENTRY_NOTINLINE, car(cell));
    FOR_EACH_CELL(cell, declared(body, SYMBOL("MUFFLE-CONDITIONS")))
        scope = extend(scope, ENTRY_MUFFLED, car(cell));
    return scope;
}

Node *analyze_body(const Body *body, const Environment *scope) {
    return analyze_progn(body->forms, apply_declarations(body, scope));
}

// Variables

static Node *make_binding(Value name, const Environment *scope) {
    Node *binding = make_node(NODE_BINDING, scope);
    binding->variable = allocate(sizeof(Variable));
    *binding->variable = (Variable){.name = name, .owner = scope->lambda};
    return binding;
}

static const Environment *add_entry(EntryKind kind, Variable *variable, const Environment *scope) {
    Environment *entry = extend(scope, kind, variable->name);
    entry->variable = variable;
    return entry;
}

static bool is_ignorable(Value name, const Body *body) {
    FOR_EACH_CELL(kind, LIST(SYMBOL("IGNORE"), SYMBOL("IGNORABLE"))) {
        FOR_EACH_CELL(cell, declared(body, car(kind)))
            if (car(cell) == name || (is_cons(car(cell)) && second(car(cell)) == name)) return true;
    }
    return false;
}

// Only a name that the user has bound in so many words is blamed for going unused.
static void watch(Variable *variable, Value cell, const Body *body, const Environment *scope) {
    if (!is_watching_uses() || !is_in_source(cell, scope) || is_ignorable(variable->name, body))
        return;
    Value site = site_within(variable->name, cell, apply_declarations(body, scope));
    scope->compilation->watched = cons(cons((Value)variable, site), scope->compilation->watched);
}

// In code that is compiled again, a variable stays lexical though its name has become special.
static bool is_special(Value name, const Body *body, const Compilation *compilation) {
    bool is_declared = list_contains(declared(body, SYMBOL("SPECIAL")), name);
    if (!(as_symbol(name)->flags & (SYMBOL_SPECIAL | SYMBOL_CONSTANT))) return is_declared;
    if (compilation->replay != NIL && list_contains(compilation->bound, name)) return is_declared;
    check_variable(name);
    return true;
}

static _Noreturn void refuse_variable(Value name, Value cell) {
    if (!is_symbol(name))
        raise_program_error_at(cell, "~s is not a name, so it cannot be a variable", name);
    raise_program_error_at(cell, "~s is a constant, so a variable needs another name", name);
}

Node *bind_variable(Value name, Value cell, Node *value, const Body *body,
                    const Environment **scope) {
    if (!is_symbol(name) || name <= T) refuse_variable(name, cell == NIL ? LIST(name) : cell);
    Compilation *compilation = (*scope)->compilation;
    Node *binding = make_binding(name, *scope);
    bool special = binding->variable->is_special = is_special(name, body, compilation);
    if (!special) {
        compilation->bound = cons(name, compilation->bound);
        watch(binding->variable, cell, body, *scope);
    }
    *scope = add_entry(special ? ENTRY_SPECIAL : ENTRY_VARIABLE, binding->variable, *scope);
    return add_child(binding, value);
}

// Returns the second part of FORM, which must be a list of WHAT.
static Value bound_list(Value form, const char *what) {
    if (!is_proper_list(second(form)))
        raise_program_error_at(cdr(form), "the ~a go in a list, but here they are ~s",
                               string_from_utf8(what), second(form));
    return second(form);
}

static void check_let_binding(Value cell) {
    Value binding = car(cell);
    if (is_symbol(binding)) return;
    if (is_cons(binding) && is_symbol(car(binding)) && is_list(cdr(binding)) &&
        cdr(cdr(binding)) == NIL)
        return;
    raise_program_error_at(cell,
                           "each binding of a let is a list (variable value), as in "
                           "(let ((x 1) (y 2)) ...), but one here is ~s",
                           binding);
}

Node *analyze_let(Value form, const Environment *scope) {
    bool is_sequential = car(form) == SYMBOL("LET*");
    Node *node = make_node(is_sequential ? NODE_LET_STAR : NODE_LET, scope);
    Body body = parse_body(cdr(cdr(form)), false);
    const Environment *inner = scope;
    FOR_EACH_CELL(cell, bound_list(form, "bindings")) {
        Value binding = is_cons(car(cell)) ? car(cell) : cons(car(cell), NIL);
        check_let_binding(cell);
        Node *value = analyze_progn(cdr(binding), is_sequential ? inner : scope);
        add_child(node, bind_variable(car(binding), is_cons(car(cell)) ? binding : cell, value,
                                      &body, &inner));
    }
    return add_child(node, analyze_body(&body, inner));
}

// The values arrive in a run of registers, as arguments do, and are bound as those are.
Node *analyze_bind_values(Value form, const Environment *scope) {
    Node *node = add_child(make_node(NODE_RECEIVE, scope), analyze_element(cdr(cdr(form)), scope));
    Node *let = make_node(NODE_LET, scope);
    Body body = parse_body(cdr(cdr(cdr(form))), false);
    FOR_EACH_CELL(cell, bound_list(form, "variables")) {
        Node *value = make_node(NODE_ARGUMENT, scope);
        value->index = node->index++;
        add_child(let, bind_variable(car(cell), cell, value, &body, &scope));
    }
    return add_child(node, add_child(let, analyze_body(&body, scope)));
}

// Functions and macros

static Value check_local_definition(Value definition) {
    if (!is_cons(definition) || !is_cons(cdr(definition)))
        raise_program_error("a local definition is a list (name ...) inside the list of all of "
                            "them, but one here is ~s",
                            definition);
    return definition;
}

Node *analyze_local_functions(Value form, const Environment *scope) {
    bool is_recursive = car(form) == SYMBOL("LABELS");
    Node *node = make_node(is_recursive ? NODE_LABELS : NODE_LET, scope);
    Body body = parse_body(cdr(cdr(form)), false);
    const Environment *inner = scope;
    FOR_EACH_CELL(cell, bound_list(form, "definitions")) {
        Value name = car(check_local_definition(car(cell)));
        add_child(node, make_binding(function_symbol(name), scope));
        node->last->variable->lambda_list = second(car(cell));
        if (is_symbol(name)) watch(node->last->variable, car(cell), &body, scope);
        inner = add_entry(ENTRY_FUNCTION, node->last->variable, inner);
    }
    Node *binding = node->first;
    FOR_EACH_CELL(cell, second(form)) {
        Value name = car(car(cell)), block_name = is_cons(name) ? second(name) : name;
        add_child(binding,
                  analyze_lambda(name, cdr(car(cell)), block_name, is_recursive ? inner : scope));
        binding = binding->next;
    }
    return add_child(node, analyze_body(&body, inner));
}

// Compiles the DEFINITION of a local macro. It can use the macros round it, but no variables. Those
// may yet be used further on, and so are kept out of the report that ends its compilation.
static Value local_expander(Value definition, const Environment *scope) {
    Compilation *compilation = scope->compilation;
    begin_library_code(compilation);
    Value form =
        CALL_HOOK(MAKE_EXPANDER, car(definition), second(definition), cdr(cdr(definition)));
    Value watched = compilation->watched;
    const Destination *destinations = compilation->destinations;
    compilation->watched = NIL;
    compilation->destinations = NULL;
    Value expander = evaluate_in(form, macros_only(scope));
    as_function(expander)->prototype->lambda_list = second(definition);
    compilation->watched = watched;
    compilation->destinations = destinations;
    return expander;
}

const Environment *macro_scope(Value form, const Environment *scope, Value *forms) {
    bool is_symbols = car(form) == SYMBOL("SYMBOL-MACROLET");
    const Environment *inner = scope;
    FOR_EACH_CELL(cell, bound_list(form, "definitions")) {
        Value definition = check_local_definition(car(cell));
        if (is_symbols) check_variable(car(definition));
        Environment *entry =
            extend(inner, is_symbols ? ENTRY_SYMBOL_MACRO : ENTRY_MACRO, car(definition));
        entry->datum = is_symbols ? second(definition) : local_expander(definition, scope);
        inner = entry;
    }
    Body body = parse_body(cdr(cdr(form)), false);
    *forms = body.forms;
    return apply_declarations(&body, inner);
}

Node *analyze_local_macros(Value form, const Environment *scope) {
    Value forms;
    const Environment *inner = macro_scope(form, scope, &forms);
    return analyze_progn(forms, inner);
}

bool is_local_operator(Value name, Value environment) {
    if (!has_type(environment, TYPE_ENVIRONMENT)) return false;
    const Environment *scope = as_object(environment);
    return look_up(scope, ENTRY_FUNCTION, ENTRY_MACRO, function_symbol(name)) != NULL;
}
