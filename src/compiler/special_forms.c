// The table of special forms, and those of them that bind no variables.
//
// The compiler knows as few forms as it can. The standard's other special operators are macros in
// lib/boot, and some expand into forms that only the library writes, such as PROTECT for
// unwind-protect. The table checks the number of parts, so an analyzer may take them for granted.
#include "compiler/analyze.h"

#include "io/reader.h"
#include "object/equal.h"
#include "object/text.h"

// The operator is part 0 of FORM.
static Value cell_of_part(size_t index, Value form) {
    for (; index > 0; index--) form = cdr(form);
    return form;
}

static Node *analyze_quote(Value form, const Environment *scope) {
    if (is_symbol(second(form))) {
        if (is_users_form(form, scope)) as_symbol(second(form))->flags |= SYMBOL_READ;
        report_code(KEYWORD("QUOTE"), second(form), scope);
    }
    return constant_node(second(form), scope);
}

static Node *analyze_function(Value form, const Environment *scope) {
    Value name = second(form);
    bool is_lambda = is_cons(name) && car(name) == SYMBOL("LAMBDA");
    Node *node = is_lambda ? analyze_lambda(NIL, cdr(name), MISSING, scope)
                           : analyze_function_name(name, form, scope);
    if (node->kind == NODE_VARIABLE) return node;
    bool is_users = is_users_form(form, scope);
    if (is_users) report_use(KEYWORD("FUNCTION"), is_lambda ? car(name) : name, node->site);
    if (!is_lambda && (is_users || is_cons(name))) report_code(KEYWORD("FUNCTION"), name, scope);
    return node;
}

static Node *analyze_named_lambda(Value form, const Environment *scope) {
    return analyze_lambda(second(form), cdr(cdr(form)), MISSING, scope);
}

// What defun expands into. In its body, the name means the new function, whatever it was before.
static Node *analyze_global_lambda(Value form, const Environment *scope) {
    Value name = second(form);
    const Environment *inner = extend(scope, ENTRY_DEFINING, function_symbol(name));
    report_code(KEYWORD("DEFINE"), LIST(name, third(form)), scope);
    return analyze_lambda(name, cdr(cdr(form)), is_cons(name) ? second(name) : name, inner);
}

static Node *analyze_if(Value form, const Environment *scope) {
    Node *node = analyze_each(make_node(NODE_IF, scope), cdr(form), scope);
    return node->count == 3 ? node : add_child(node, constant_node(NIL, scope));
}

static Node *analyze_or(Value form, const Environment *scope) {
    if (cdr(cdr(form)) == NIL) return analyze_progn(cdr(form), scope);
    return analyze_each(make_node(NODE_OR, scope), cdr(form), scope);
}

static Node *analyze_progn_form(Value form, const Environment *scope) {
    return analyze_progn(cdr(form), scope);
}

static Node *analyze_list_values(Value form, const Environment *scope) {
    return analyze_each(make_node(NODE_LIST_VALUES, scope), cdr(form), scope);
}

static Node *analyze_misplaced_declaration(Value form, const Environment *scope) {
    (void)scope;
    raise_program_error("~s must come first in the body of a function or a let", form);
}

// Assignment

static Node *analyze_assignment(Value pair, const Environment *scope) {
    Value name = car(pair);
    if (!is_symbol(name))
        raise_program_error_at(pair, "setq sets a variable, and ~s is not one; setf sets a place",
                               name);
    if (expand_macro(name, scope) != MISSING) {
        begin_library_code(scope->compilation);
        return analyze(LIST(SYMBOL("SETF"), name, second(pair)), scope);
    }
    const Environment *entry = look_up(scope, ENTRY_VARIABLE, ENTRY_SPECIAL, name);
    Node *node = make_node(NODE_SET_GLOBAL, scope);
    if (entry != NULL && entry_kind(entry) == ENTRY_VARIABLE) {
        node->kind = NODE_SET_VARIABLE;
        node->variable = entry->variable;
        node->assigns = entry->variable->is_assigned = true;
        use_variable(entry->variable, scope);
    } else {
        check_variable_at(pair, name);
        node->datum = name;
        if (entry == NULL && !(as_symbol(name)->flags & SYMBOL_SPECIAL))
            report_code(KEYWORD("SET"), name, scope);
    }
    return add_child(node, analyze_element(cdr(pair), scope));
}

static Node *analyze_setq(Value form, const Environment *scope) {
    size_t count = list_length(cdr(form));
    if (count % 2 != 0)
        raise_program_error_at(cell_of_part(count, form),
                               "setq needs a value after each variable, and ~s lacks one", form);
    if (cdr(form) == NIL) return constant_node(NIL, scope);
    Node *node = make_node(NODE_PROGN, scope);
    for (Value pair = cdr(form); pair != NIL; pair = cdr(cdr(pair)))
        add_child(node, analyze_assignment(pair, scope));
    return node->count == 1 ? node->first : node;
}

// Exits

// A block or a tagbody has a hidden variable, its tag. A closure that leaves by way of it captures
// that variable like any other, which tells generation that a jump will not do.
static Node *exit_node(NodeKind kind, Value name, const Environment *scope) {
    Node *node = make_node(kind, scope);
    node->exit = allocate(sizeof(Exit));
    node->exit->tag = (Variable){.name = name, .owner = scope->lambda};
    return node;
}

// The destination lasts until `analyze` has done with the form that adds it.
static void add_destination(Value name, Exit *exit, Node *tag, Compilation *compilation) {
    Destination *destination = allocate(sizeof(Destination));
    *destination = (Destination){compilation->destinations, name, exit, tag};
    compilation->destinations = destination;
}

// Returns the innermost block or tag called NAME, as the KIND of node says, or NULL.
static const Destination *find_destination(NodeKind kind, Value name, const Environment *scope) {
    for (const Destination *one = scope->compilation->destinations; one != NULL; one = one->outer) {
        if (kind == (one->tag == NULL ? NODE_BLOCK : NODE_TAG) && is_eql(one->name, name))
            return one;
    }
    return NULL;
}

static Node *analyze_block(Value form, const Environment *scope) {
    check_symbol(second(form));
    Node *node = exit_node(NODE_BLOCK, second(form), scope);
    add_destination(second(form), node->exit, NULL, scope->compilation);
    Node *body = analyze_progn(cdr(cdr(form)), scope);
    return node->exit->is_used ? add_child(node, body) : body;
}

static Node *analyze_return_from(Value form, const Environment *scope) {
    const Destination *block = find_destination(NODE_BLOCK, second(form), scope);
    if (block == NULL && second(form) == NIL)
        raise_program_error("return leaves a loop, and there is no loop or block named NIL here; "
                            "to leave a function, use (return-from its-name value)");
    if (block == NULL) raise_program_error("there is no block named ~s here", second(form));
    Node *node = make_node(NODE_RETURN_FROM, scope);
    node->exit = block->exit;
    node->exit->is_used = true;
    use_variable(&node->exit->tag, scope);
    return add_child(node, analyze_progn(cdr(cdr(form)), scope));
}

// All the tags among ITEMS are entered first, since a go may lead forward.
static void add_tags(Value items, Exit *exit, const Environment *scope) {
    size_t index = 0;
    FOR_EACH_CELL(cell, items) {
        if (is_cons(car(cell))) continue;
        Node *tag = make_node(NODE_TAG, scope);
        tag->exit = exit;
        tag->index = index++;
        add_destination(car(cell), exit, tag, scope->compilation);
    }
}

// A repeated tag, such as a stray atom written twice in the body of a loop, is placed only once.
static Node *analyze_tagbody(Value form, const Environment *scope) {
    Node *node = exit_node(NODE_TAGBODY, SYMBOL("TAGBODY"), scope);
    add_tags(cdr(form), node->exit, scope);
    FOR_EACH_CELL(cell, cdr(form)) {
        Value item = car(cell);
        Node *child =
            is_cons(item) ? analyze(item, scope) : find_destination(NODE_TAG, item, scope)->tag;
        report_dropped(item, scope);
        if (child->next == NULL && child != node->last) add_child(node, child);
    }
    return node;
}

static Node *analyze_go(Value form, const Environment *scope) {
    const Destination *destination = find_destination(NODE_TAG, second(form), scope);
    if (destination == NULL) raise_program_error("there is no tag ~s here to go to", second(form));
    Node *node = make_node(NODE_GO, scope);
    node->tag = destination->tag;
    use_variable(&node->tag->exit->tag, scope);
    return node;
}

static Node *analyze_catch(Value form, const Environment *scope) {
    Node *node = add_child(make_node(NODE_CATCH, scope), analyze_element(cdr(form), scope));
    return add_child(node, analyze_progn(cdr(cdr(form)), scope));
}

static Node *analyze_throw(Value form, const Environment *scope) {
    return analyze_each(make_node(NODE_THROW, scope), cdr(form), scope);
}

static Node *analyze_protect(Value form, const Environment *scope) {
    return analyze_each(make_node(NODE_PROTECT, scope), cdr(form), scope);
}

// The table

#define ANY SIZE_MAX

static const struct {
    const char *name, *usage;
    size_t fewest, most;
    FormAnalyzer *analyzer;
} special_forms[] = {
    {"quote", "object", 1, 1, analyze_quote},
    {"function", "name", 1, 1, analyze_function},
    {"if", "test then [else]", 2, 3, analyze_if},
    {"progn", "form...", 0, ANY, analyze_progn_form},
    {"setq", "variable value...", 0, ANY, analyze_setq},
    {"let", "((variable value)...) form...", 1, ANY, analyze_let},
    {"let*", "((variable value)...) form...", 1, ANY, analyze_let},
    {"flet", "((name parameters form...)...) form...", 1, ANY, analyze_local_functions},
    {"labels", "((name parameters form...)...) form...", 1, ANY, analyze_local_functions},
    {"macrolet", "((name parameters form...)...) form...", 1, ANY, analyze_local_macros},
    {"symbol-macrolet", "((name expansion)...) form...", 1, ANY, analyze_local_macros},
    {"block", "name form...", 1, ANY, analyze_block},
    {"return-from", "name [value]", 1, 2, analyze_return_from},
    {"tagbody", "tag-or-form...", 0, ANY, analyze_tagbody},
    {"go", "tag", 1, 1, analyze_go},
    {"catch", "tag form...", 1, ANY, analyze_catch},
    {"throw", "tag value", 2, 2, analyze_throw},
    {"declare", "declaration...", 0, ANY, analyze_misplaced_declaration},
    {"named-lambda", "name parameters form...", 2, ANY, analyze_named_lambda},
    {"global-lambda", "name parameters form...", 2, ANY, analyze_global_lambda},
    {"first-true", "form...", 1, ANY, analyze_or},
    {"bind-values", "(variable...) values form...", 2, ANY, analyze_bind_values},
    {"protect", "form cleanup", 2, 2, analyze_protect},
    {"list-values", "form", 1, 1, analyze_list_values},
};

void mark_special_forms(void) {
    for (size_t row = 0; row < COUNT_OF(special_forms); row++)
        as_symbol(read_system_form(special_forms[row].name))->special_form = (uint8_t)(row + 1);
}

Node *analyze_special_form(Value form, const Environment *scope) {
    size_t row = as_symbol(car(form))->special_form;
    if (row-- == 0 || !means_standard(car(form), form, scope)) return NULL;
    size_t count = list_length(cdr(form));
    Value excess =
        count > special_forms[row].most ? cell_of_part(special_forms[row].most + 1, form) : NIL;
    if (count < special_forms[row].fewest || excess != NIL)
        raise_program_error_at(excess, "~s is written (~a ~a), but here it has ~d argument~:p",
                               car(form), string_from_utf8(special_forms[row].name),
                               string_from_utf8(special_forms[row].usage), from_size(count));
    return special_forms[row].analyzer(form, scope);
}
