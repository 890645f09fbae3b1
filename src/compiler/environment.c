// Lexical environments, and the names of functions.
#include "compiler/analyze.h"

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
    scope->header.flags = kind;
    scope->name = name;
    if (is_symbol(name)) as_symbol(name)->flags |= SYMBOL_SCOPED;
    return scope;
}

const Environment *look_up(const Environment *scope, EntryKind first, EntryKind last, Value name) {
    if (is_symbol(name) && !(as_symbol(name)->flags & SYMBOL_SCOPED)) return NULL;
    for (; scope != NULL; scope = scope->parent) {
        if (scope->name == name && entry_kind(scope) >= first && entry_kind(scope) <= last)
            return scope;
    }
    return NULL;
}

const Environment *macros_only(const Environment *scope) {
    if (scope->parent == NULL) return scope;
    check_c_stack();
    const Environment *outer = macros_only(scope->parent);
    if (entry_kind(scope) != ENTRY_MACRO && entry_kind(scope) != ENTRY_SYMBOL_MACRO) return outer;
    Environment *copy = extend(outer, entry_kind(scope), scope->name);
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
