// Global functions and macros: defining them, and what is known about them.
//
// A symbol's `original` cell is set once, while the library is built, and its `function` cell is
// the user's. Every definition goes through `redefine`, which tells the code that relied on the old
// one.
#include "builtins/builtin.h"

#include "compiler/compiler.h"
#include "object/hooks.h"

static const Prototype *prototype_of(Value function) {
    if (!is_function(function)) raise_type_error(function, "function", "a function");
    return as_function(function)->prototype;
}

static bool is_macro(Value cell) {
    return as_function(cell)->kind == FUNCTION_MACRO;
}

// While a function is traced, its cell holds a wrapper, and its definition is in *TRACES*: see
// lib/running/wrappers.lisp. The wrappers of one name are listed from the outermost in.
static Value *definition_cell(Value symbol) {
    Value *cell = &as_symbol(symbol)->function;
    if (is_building()) return cell;
    FOR_EACH_CELL(entries, symbol_value(LISP_VARIABLE(TRACES))) {
        Value name = car(car(entries)), pair = cdr(car(entries));
        if (cdr(pair) == *cell && function_symbol(name) == symbol) cell = &as_cons(pair)->car;
    }
    return cell;
}

static bool is_library_macro(Value cell) {
    return is_macro(cell) && is_library(as_function(cell)->prototype);
}

// The compiler has written a standard name's old meaning into its callers, or has taken a macro's
// name for a function's, or the user's name for that of a macro of the library.
static void redefine(Value symbol, Value cell) {
    Symbol *cells = as_symbol(symbol);
    bool is_stale =
        (is_macro(cell) && !is_macro(cells->function)) || (cells->flags & SYMBOL_AWAITED);
    cells->flags &= (uint8_t)~SYMBOL_AWAITED;
    if (cells->original != roots.no_function || cells->special_form != 0)
        is_stale |= (*definition_cell(symbol) == cells->original) != (cell == cells->original);
    else
        is_stale |= is_library_macro(cells->function) && cell != cells->function;
    bool is_function = as_function(cell)->kind <= FUNCTION_BUILTIN;
    note_redefinition(cells);
    *(is_function ? definition_cell(symbol) : &cells->function) = cell;
    if (is_stale) recompile_callers(symbol);
}

static void define(Value name, Value cell) {
    Value symbol = function_symbol(name);
    Symbol *cells = as_symbol(symbol);
    if (symbol == NIL || symbol == T)
        raise_program_error("~s cannot be the name of a function", name);
    if (is_building()) {
        if (cells->original != roots.no_function) raise_error("~s is defined twice", name);
        cells->function = cells->original = cell;
        return;
    }
    bool is_standard = cells->function == cells->original && cell != cells->original &&
                       (cells->original != roots.no_function || cells->special_form != 0);
    redefine(symbol, cell);
    if (is_standard) CALL_HOOK(WARN_OF_REDEFINITION, name);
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
    bool is_in_image = is_library(prototype) && !is_building(); // where the collector does not look
    if (args[2] != MISSING && !is_in_image) prototype->lambda_list = args[2];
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
    redefine(function_symbol(args[0]), roots.no_function);
    return args[0];
}

BUILTIN(recompile_callers, "recompile-callers", "name",
        "Compiles again the user's functions that mention the function NAME, or for T, all.") {
    recompile_callers(function_symbol(args[0]));
    return args[0];
}

BUILTIN(designated_function, "designated-function", "designator",
        "Returns the function that FUNCALL would call for DESIGNATOR.") {
    return resolve_function(args[0]);
}

BUILTIN(fdefinition, "fdefinition", "name", "Returns the global function NAME.") {
    Value symbol = function_symbol(args[0]);
    const Symbol *cells = as_symbol(symbol);
    if (is_macro(cells->function) || (cells->special_form && cells->function == roots.no_function))
        return CALL_HOOK(UNCALLABLE_OPERATOR, symbol);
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

BUILTIN(set_function_lambda_list, "set-function-lambda-list", "function lambda-list",
        "Changes the parameters that FUNCTION, which is not in the image, is said to have.") {
    prototype_of(args[0]);
    return as_function(args[0])->prototype->lambda_list = args[1];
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

BUILTIN(function_module, "function-module", "function",
        "Returns the keyword for the folder of lib/ that FUNCTION belongs to, or NIL.") {
    return prototype_of(args[0])->module;
}

BUILTIN(function_symbol, "function-symbol", "name",
        "Returns the symbol that holds the function NAME, which may be a list (setf symbol).") {
    return function_symbol(args[0]);
}

BUILTIN(replace_function, "replace-function", "name function",
        "Makes the user's calls of NAME go to FUNCTION, without counting as a definition.") {
    Symbol *symbol = as_symbol(function_symbol(args[0]));
    Value function = resolve_function(args[1]);
    note_redefinition(symbol);
    symbol->function = function;
    return args[0];
}
