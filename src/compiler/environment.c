// Lexical environments, whose code is whose, and macro expansion.
#include "compiler/analyze.h"

#include "object/equal.h"
#include "object/position.h"
#include "object/table.h"
#include "object/text.h"

Environment *make_environment(Compilation *compilation) {
    Environment *scope = allocate_object(TYPE_ENVIRONMENT, sizeof(Environment));
    scope->compilation = compilation;
    return scope;
}

Environment *extend(const Environment *parent, EntryKind kind, Value name) {
    Environment *scope = make_environment(parent->compilation);
    scope->parent = parent;
    scope->lambda = parent->lambda;
    scope->kind = kind;
    scope->name = name;
    return scope;
}

const Environment *look_up(const Environment *scope, EntryKind first, EntryKind last, Value name) {
    for (; scope != NULL; scope = scope->parent) {
        if (scope->kind >= first && scope->kind <= last && is_eql(scope->name, name)) return scope;
    }
    return NULL;
}

const Environment *macros_only(const Environment *scope) {
    if (scope->parent == NULL) return scope;
    check_c_stack();
    const Environment *outer = macros_only(scope->parent);
    if (scope->kind != ENTRY_MACRO && scope->kind != ENTRY_SYMBOL_MACRO) return outer;
    Environment *copy = extend(outer, scope->kind, scope->name);
    copy->datum = scope->datum;
    return copy;
}

Value function_symbol(Value name) {
    if (is_symbol(name)) return name;
    if (!is_cons(name) || car(name) != SYMBOL("SETF") || !is_cons(cdr(name)) ||
        !is_symbol(second(name)) || cdr(cdr(name)) != NIL)
        raise_type_error(name, "(or symbol (cons (eql setf) (cons symbol null)))",
                         "the name of a function");
    Value accessor = second(name), symbol = symbol_info(accessor, KEYWORD("SETF"));
    if (symbol == NIL) {
        symbol = make_symbol(as_symbol(accessor)->name);
        set_symbol_info(accessor, KEYWORD("SETF"), symbol);
        set_symbol_info(symbol, KEYWORD("SETF-OF"), accessor);
    }
    return symbol;
}

// Whose code

static bool is_user_code(Value form, const Environment *scope) {
    if (scope == NULL) return !is_building();
    return !is_building() && table_get(scope->compilation->positions, form) != MISSING;
}

void mark_as_user_code(Compilation *compilation, Value form) {
    if (is_building() || !is_cons(form) || car(form) == SYMBOL("QUOTE")) return;
    check_c_stack();
    for (; is_cons(form) && table_get(compilation->positions, form) == MISSING; form = cdr(form)) {
        table_put(compilation->positions, form, compilation->position);
        mark_as_user_code(compilation, car(form));
    }
}

void note_position(const Environment *scope, Value cell) {
    Value position = table_get(scope->compilation->positions, cell);
    if (position != MISSING && position != NO_POSITION) scope->compilation->position = position;
}

bool means_standard(Value symbol, Value form, const Environment *scope) {
    const Symbol *cells = as_symbol(symbol);
    if (is_building()) return true;
    if (cells->original == roots.no_function && cells->special_form == 0) return false;
    bool is_redefined = cells->function != cells->original ||
                        look_up(scope, ENTRY_DEFINING, ENTRY_DEFINING, symbol) != NULL;
    return !is_redefined || !is_user_code(form, scope);
}

// Macros

static Value expander_in(Value cell) {
    return as_function(cell)->kind == FUNCTION_MACRO ? as_function(cell)->captured[0] : NIL;
}

static Value find_expander(Value name, Value form, const Environment *scope) {
    const Environment *local = look_up(scope, ENTRY_FUNCTION, ENTRY_MACRO, name);
    bool is_standard = means_standard(name, form, scope);
    // A user's local function does not capture a standard name that a library macro wrote.
    if (local != NULL && (!is_standard || is_building() || is_user_code(form, scope)))
        return local->kind == ENTRY_MACRO ? local->datum : NIL;
    if (is_standard) return expander_in(as_symbol(name)->original);
    if (look_up(scope, ENTRY_DEFINING, ENTRY_DEFINING, name) != NULL) return NIL;
    return expander_in(as_symbol(name)->function);
}

static Value run_expander(Value expander, Value form, const Environment *scope) {
    if (scope == NULL) return CALL(expander, form, NIL);
    if (is_library(as_function(expander)->prototype)) {
        if (is_user_code(form, scope)) as_symbol(car(form))->flags |= SYMBOL_CALLED;
        return CALL(expander, form, from_object(scope));
    }
    Value position = scope->compilation->position;
    Value expansion = CALL_LIBRARY("CALL-USERS-EXPANDER", expander, form, from_object(scope),
                                   position == NO_POSITION ? NIL : position);
    mark_as_user_code(scope->compilation, expansion);
    return expansion;
}

static Value expand_symbol_macro(Value symbol, const Environment *scope) {
    const Environment *entry = look_up(scope, ENTRY_VARIABLE, ENTRY_SYMBOL_MACRO, symbol);
    if (entry != NULL) return entry->kind == ENTRY_SYMBOL_MACRO ? entry->datum : MISSING;
    Value expansion = plist_get(as_symbol(symbol)->info, KEYWORD("SYMBOL-MACRO"), MISSING);
    if (scope != NULL) mark_as_user_code(scope->compilation, expansion);
    return expansion;
}

Value expand_macro(Value form, const Environment *scope) {
    if (is_symbol(form)) return expand_symbol_macro(form, scope);
    if (!is_cons(form) || !is_symbol(car(form))) return MISSING;
    Value expander = find_expander(car(form), form, scope);
    return expander == NIL ? MISSING : run_expander(expander, form, scope);
}

Value expand_compiler_macro(Value form, const Environment *scope) {
    Value name = car(form), expander = symbol_info(name, KEYWORD("COMPILER-MACRO"));
    if (expander == NIL) return MISSING;
    if (is_library(as_function(expander)->prototype) && !means_standard(name, form, scope))
        return MISSING;
    Value expansion = run_expander(expander, form, scope);
    return expansion == form ? MISSING : expansion;
}

static const Environment *as_environment(Value environment) {
    if (!is_true(environment)) return NULL;
    if (!has_type(environment, TYPE_ENVIRONMENT))
        raise_type_error(environment, "null", "an environment");
    return as_object(environment);
}

Value expand_once(Value form, Value environment) {
    return expand_macro(form, as_environment(environment));
}

Value find_macro(Value name, Value environment) {
    const Environment *local =
        look_up(as_environment(environment), ENTRY_FUNCTION, ENTRY_MACRO, name);
    if (local != NULL) return local->kind == ENTRY_MACRO ? local->datum : NIL;
    return expander_in(check_symbol(name)->function);
}
