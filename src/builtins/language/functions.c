// Global functions and macros: defining them, and what is known about them.
#include "builtins/builtin.h"

#include "compiler/compiler.h"
#include "object/table.h"

static const Prototype *prototype_of(Value function) {
    if (!is_function(function)) raise_type_error(function, "function", "a function");
    return as_function(function)->prototype;
}

static bool is_macro(Value cell) {
    return as_function(cell)->kind == FUNCTION_MACRO;
}

// Whether the compiler may have built the old meaning of SYMBOL into the user's code.
static bool is_built_in_to_callers(Value symbol, Value cell) {
    const Symbol *cells = as_symbol(symbol);
    if (!(cells->flags & SYMBOL_CALLED)) return false;
    if (is_macro(cell) && !is_macro(cells->function)) return true;
    return cells->function == cells->original && cells->original != roots.no_function;
}

static void define(Value name, Value cell) {
    Value symbol = function_symbol(name);
    Symbol *cells = as_symbol(symbol);
    if (symbol <= T) raise_program_error("~s cannot be the name of a function", name);
    if (is_building()) {
        if (cells->original != roots.no_function) raise_error("~s is defined twice", name);
        cells->function = cells->original = cell;
        return;
    }
    bool is_standard = cells->function == cells->original &&
                       (cells->original != roots.no_function || cells->special_form != 0);
    bool is_stale = is_built_in_to_callers(symbol, cell);
    cells->function = cell;
    if (is_standard) CALL_LIBRARY("WARN-OF-REDEFINITION", name);
    if (is_cons(as_symbol(SYMBOL("*TRACES*"))->value)) CALL_LIBRARY("KEEP-TRACING", name);
    if (is_stale) CALL_LIBRARY("RECOMPILE-CALLERS", is_cons(name) ? second(name) : name);
}

BUILTIN(define_function, "define-function", "name function",
        "Makes FUNCTION the one called NAME.") {
    prototype_of(args[1]);
    define(args[0], args[1]);
    return args[0];
}

BUILTIN(define_macro, "define-macro", "name expander &optional lambda-list",
        "Makes NAME a macro. EXPANDER takes a form and an environment.") {
    check_symbol(args[0]);
    prototype_of(args[1]);
    Prototype *prototype = as_function(args[1])->prototype;
    if (args[2] != MISSING) prototype->lambda_list = args[2];
    Function *macro = allocate(sizeof(Function) + sizeof(Value));
    *macro = (Function){NO_ARITY, NO_ARITY, FUNCTION_MACRO, {NULL}, prototype};
    macro->captured[0] = args[1];
    define(args[0], tag_pointer(macro, TAG_FUNCTION));
    return args[0];
}

BUILTIN(fboundp, "fboundp", "name", "True if NAME is a function, macro or special operator.") {
    const Symbol *symbol = as_symbol(function_symbol(args[0]));
    return from_bool(symbol->function != roots.no_function ||
                     (symbol->special_form != 0 && args[0] != SYMBOL("DECLARE")));
}

BUILTIN(names_function_p, "names-function-p", "symbol",
        "True if SYMBOL names a function, and not a macro or a special form.") {
    Value cell = check_symbol(args[0])->function;
    return from_bool(cell != roots.no_function && !is_macro(cell));
}

BUILTIN(fmakunbound, "fmakunbound", "name", "Undefines the function or macro NAME.") {
    as_symbol(function_symbol(args[0]))->function = roots.no_function;
    return args[0];
}

BUILTIN(fdefinition, "fdefinition", "name", "Returns the global function NAME.") {
    Value symbol = function_symbol(args[0]);
    const Symbol *cells = as_symbol(symbol);
    if (is_macro(cells->function) || (cells->special_form && cells->function == roots.no_function))
        return CALL_LIBRARY("UNCALLABLE-OPERATOR", symbol);
    return resolve_function(symbol);
}

BUILTIN(original_function, "original-function", "name",
        "Returns the function NAME that tilelisp was built with, or NIL.") {
    Value cell = as_symbol(function_symbol(args[0]))->original;
    return cell == roots.no_function ? NIL : is_macro(cell) ? as_function(cell)->captured[0] : cell;
}

BUILTIN(function_name, "function-name", "function", "Returns the name of FUNCTION, or NIL.") {
    return prototype_of(args[0])->name;
}

BUILTIN(function_lambda_list, "function-lambda-list", "function",
        "Returns the parameters of FUNCTION.") {
    return prototype_of(args[0])->lambda_list;
}

BUILTIN(function_documentation, "function-documentation", "function",
        "Returns the docstring of FUNCTION, or NIL.") {
    return prototype_of(args[0])->documentation;
}

BUILTIN(function_required_count, "function-required-count", "function",
        "Returns how many required parameters FUNCTION has.") {
    return from_size(prototype_of(args[0])->signature.required);
}

BUILTIN(library_function_p, "library-function-p", "function",
        "True if FUNCTION is part of tilelisp.") {
    return from_bool(is_library(prototype_of(args[0])));
}

BUILTIN(function_definition, "function-definition", "function",
        "Returns (form . positions), from which FUNCTION can be compiled again, or NIL.") {
    return prototype_of(args[0])->definition;
}

BUILTIN(function_symbol, "function-symbol", "name",
        "Returns the symbol that holds the function NAME, which may be a list (setf symbol).") {
    return function_symbol(args[0]);
}

static bool is_redefined(Value symbol) {
    Value cell = as_symbol(symbol)->function;
    return cell != roots.no_function && cell != as_symbol(symbol)->original;
}

static Value add_redefined(Value table, Value found) {
    Value name, symbol;
    for (size_t cursor = 0; table_next(table, &cursor, &name, &symbol);) {
        if (is_redefined(symbol)) found = cons(symbol, found);
        if (is_redefined(symbol_info(symbol, KEYWORD("SETF"))))
            found = cons(LIST(SYMBOL("SETF"), symbol), found);
    }
    return found;
}

BUILTIN(redefined_names, "redefined-names", "",
        "Returns the names of the functions and macros that are not the ones built in.") {
    Value found = NIL;
    FOR_EACH_CELL(cell, roots.packages) {
        const Package *package = as_package(car(cell));
        found = add_redefined(package->internal, add_redefined(package->external, found));
    }
    return found;
}

BUILTIN(replace_function, "replace-function", "name function",
        "Makes the user's calls of NAME go to FUNCTION, without counting as a definition.") {
    as_symbol(function_symbol(args[0]))->function = resolve_function(args[1]);
    return args[0];
}
