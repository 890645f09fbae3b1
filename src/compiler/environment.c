// Lexical environments, and the names of functions.
#include "compiler/analyze.h"

#include "object/equal.h"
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
