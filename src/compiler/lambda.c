// Lambda lists, and the analysis of lambda expressions.
//
// The work on a lambda list is shared with the VM. From the Signature made here, a call checks the
// arguments and arranges them: one register for each parameter, in the order of the lambda list,
// with MISSING for any that was not given. What remains for the function itself is to evaluate the
// default forms and bind the names, and that is an ordinary let*.
#include "compiler/analyze.h"

#include "object/hooks.h"
#include "object/text.h"

// The sections of a lambda list, in the order that they must have.
typedef enum { REQUIRED, OPTIONAL, REST, KEY, ALLOW_OTHER_KEYS, AUX, NO_SECTION } Section;

static Section section_opened_by(Value item) {
    if (item == SYMBOL("&OPTIONAL")) return OPTIONAL;
    if (item == SYMBOL("&REST") || item == SYMBOL("&BODY")) return REST;
    if (item == SYMBOL("&KEY")) return KEY;
    if (item == SYMBOL("&ALLOW-OTHER-KEYS")) return ALLOW_OTHER_KEYS;
    return item == SYMBOL("&AUX") ? AUX : NO_SECTION;
}

typedef struct {
    Value variable, keyword;
    Value cell;         // of the lambda list
    Value default_cell; // a list of the default form, or NIL
    Value supplied;     // the variable that tells whether it was given, or NIL
} Parameter;

static Parameter parse_parameter(Value cell, Section section) {
    Value item = car(cell);
    bool has_default = is_cons(item) && section != REQUIRED && section != REST;
    Parameter parameter = {has_default ? car(item) : item, MISSING, cell, NIL, NIL};
    if (has_default) {
        if (!is_proper_list(item) || list_length(item) > 3)
            raise_program_error("the parameter ~s should be (name default supplied-p)", item);
        parameter.default_cell = cdr(item) == NIL ? NIL : cons(second(item), NIL);
        parameter.supplied = third(item);
    }
    if (section == KEY && is_cons(parameter.variable)) {
        parameter.keyword = car(parameter.variable);
        parameter.variable = second(parameter.variable);
    }
    if (!is_symbol(parameter.variable))
        raise_program_error_at(cell, "a parameter is a name, and ~s is not one",
                               parameter.variable);
    if (section == KEY && parameter.keyword == MISSING)
        parameter.keyword = intern(as_symbol(parameter.variable)->name, roots.keyword);
    return parameter;
}

static _Noreturn void raise_bad_lambda_list(Value lambda_list, Value cell) {
    raise_program_error_at(cell,
                           "the parameters ~s are not in the order (name... &optional name... "
                           "&rest name &key name... &aux name...)",
                           lambda_list);
}

// Counts the parameters of each kind, and signals an error if they are out of order.
static Signature signature_of(Value lambda_list) {
    if (!is_list(lambda_list))
        raise_program_error("the parameters go in a list, but here they are ~s", lambda_list);
    if (!is_proper_list(lambda_list))
        raise_program_error("the parameters ~s have a dot; write &rest in its place", lambda_list);
    if (list_length(lambda_list) >= NO_ARITY) raise_program_error("there are too many parameters");
    Signature signature = {.keys = NIL};
    ListBuilder keys = EMPTY_LIST_BUILDER;
    Section section = REQUIRED;
    FOR_EACH_CELL(cell, lambda_list) {
        Section opened = section_opened_by(car(cell));
        if (opened != NO_SECTION) {
            if (opened <= section || (opened == REST && cdr(cell) == NIL))
                raise_bad_lambda_list(lambda_list, cell);
            section = opened;
            signature.has_keys |= section == KEY;
            signature.allow_other_keys |= section == ALLOW_OTHER_KEYS;
            continue;
        }
        if (section == ALLOW_OTHER_KEYS || (section == REST && signature.has_rest))
            raise_bad_lambda_list(lambda_list, cell);
        signature.required += section == REQUIRED;
        signature.optional += section == OPTIONAL;
        signature.has_rest |= section == REST;
        signature.key_count += section == KEY;
        if (section == KEY) list_add(&keys, parse_parameter(cell, KEY).keyword);
    }
    if (signature.has_keys) signature.keys = list_to_vector(keys.head);
    return signature;
}

bool is_plain_lambda_list(Value lambda_list, size_t count) {
    for (; is_cons(lambda_list) && count > 0; lambda_list = cdr(lambda_list), count--) {
        if (!is_symbol(car(lambda_list)) || section_opened_by(car(lambda_list)) != NO_SECTION)
            return false;
    }
    return lambda_list == NIL && count == 0;
}

Prototype *make_prototype(Value name, Value lambda_list) {
    Signature signature = signature_of(lambda_list);
    Prototype *prototype = allocate(sizeof(Prototype));
    *prototype = (Prototype){.header = {TYPE_PROTOTYPE, 0},
                             .signature = signature,
                             .name = name,
                             .lambda_list = lambda_list,
                             .documentation = NIL,
                             .usage = NIL,
                             .module = building_module};
    return prototype;
}

Lambda *make_lambda(Value name, Value lambda_list) {
    Lambda *lambda = allocate(sizeof(Lambda));
    lambda->prototype = make_prototype(name, lambda_list);
    return lambda;
}

const Environment *enter_lambda(const Lambda *lambda, const Environment *scope) {
    Environment *inner = extend(scope, ENTRY_NONE, NIL);
    inner->lambda = lambda;
    return inner;
}

static Node *argument_node(size_t index, const Environment *scope) {
    Node *node = make_node(NODE_ARGUMENT, scope);
    node->index = index;
    return node;
}

// Binds a nameless variable to whether argument INDEX was given, before its default hides that.
static Variable *bind_supplied(Node *let, size_t index, const Body *body,
                               const Environment *scope) {
    Node *test = make_node(NODE_PRIMITIVE, scope), *choice = make_node(NODE_IF, scope);
    test->primitive = find_primitive(SYMBOL("EQ"), 2);
    add_child(add_child(test, argument_node(index, scope)), constant_node(MISSING, scope));
    add_child(add_child(choice, test), constant_node(NIL, scope));
    add_child(choice, constant_node(T, scope));
    add_child(let, bind_variable(SYMBOL("SUPPLIED-P"), NIL, choice, body, &scope));
    return let->last->variable;
}

// Adds to LET the bindings for the PARAMETER whose argument is at INDEX, and extends *SCOPE.
static void bind_parameter(Node *let, Parameter parameter, Section section, size_t index,
                           const Body *body, const Environment **scope) {
    Variable *supplied = parameter.supplied == NIL ? NULL : bind_supplied(let, index, body, *scope);
    Node *value = argument_node(index, *scope);
    if (section == AUX)
        value = analyze_progn(parameter.default_cell, *scope);
    else if (section == OPTIONAL || section == KEY)
        add_child(value, analyze_progn(parameter.default_cell, *scope));
    add_child(let, bind_variable(parameter.variable, supplied == NULL ? parameter.cell : NIL, value,
                                 body, scope));
    if (supplied != NULL)
        add_child(let, bind_variable(parameter.supplied, NIL, variable_node(supplied, *scope), body,
                                     scope));
}

// Tells *ON-USE* of a lambda that is about to be analysed. Returns NIL, or a form that the observer
// wants to have evaluated at the start of each call.
static Value report_lambda(const Lambda *lambda) {
    if (lambda->site == NIL || !is_watching_uses()) return NIL;
    Value answer = CALL(symbol_value(LISP_VARIABLE(ON_USE)), KEYWORD("LAMBDA"),
                        lambda->prototype->name, lambda->site);
    if (!is_cons(answer)) return NIL;
    lambda->prototype->usage = car(answer);
    begin_library_code(lambda->scope->compilation);
    return cdr(answer);
}

// The body of a lambda is a let* that binds each parameter to its argument.
static Node *analyze_lambda_body(const Lambda *lambda) {
    const Environment *scope = enter_lambda(lambda, lambda->scope);
    Node *let = make_node(NODE_LET_STAR, scope);
    Body body = parse_body(cdr(lambda->definition), true);
    Value on_entry = report_lambda(lambda);
    if (on_entry != NIL) body.forms = LIST(on_entry, cons(SYMBOL("PROGN"), body.forms));
    Section section = REQUIRED;
    size_t index = 0;
    FOR_EACH_CELL(cell, car(lambda->definition)) {
        if (section_opened_by(car(cell)) != NO_SECTION)
            section = section_opened_by(car(cell));
        else
            bind_parameter(let, parse_parameter(cell, section), section, index++, &body, &scope);
    }
    if (lambda->block_name != MISSING) {
        begin_library_code(scope->compilation);
        body.forms = LIST(cons(SYMBOL("BLOCK"), cons(lambda->block_name, body.forms)));
    }
    lambda->prototype->documentation = body.documentation;
    return add_child(let, analyze_body(&body, scope));
}

Node *analyze_lambda(Value name, Value definition, Value block_name, const Environment *scope) {
    if (definition == NIL) raise_program_error("a lambda needs a list of parameters");
    Node *node = make_node(NODE_LAMBDA, scope);
    Lambda *lambda = node->lambda = make_lambda(name, car(definition));
    lambda->definition = definition;
    lambda->block_name = block_name;
    lambda->site = node->site;
    lambda->scope = scope;
    lambda->destinations = scope->compilation->destinations;
    lambda->start = scope->compilation->log;
    scope->compilation->earlier_names = lambda->start.names;
    // The marks are what keeps its positions.
    if (scope->compilation->positions != NIL) begin_library_code(scope->compilation);
    lambda->body = analyze_lambda_body(lambda);
    lambda->end = scope->compilation->log;
    if (scope->compilation->is_users) keep_source(lambda);
    return node;
}
