// Withholding modules, for --bare and for grading. Every definition in the library belongs to the
// module that its folder names, and the builtins in builtins/puzzle to :puzzle.
#include "builtins/builtin.h"

#include "object/table.h"

static Value withheld_body(__attribute__((unused)) Value *args,
                           __attribute__((unused)) size_t count) {
    raise_error("tilelisp's own puzzle and search functions are withheld here");
}

// Empties CELL if its function is of one of MODULES. The function itself is spoilt too, since a
// variable or a constant in some code may hold it.
static void withhold_cell(Value *cell, Value modules) {
    Function *function = as_function(*cell);
    if (*cell == roots.no_function || !is_library(function->prototype) ||
        !list_contains(modules, function->prototype->module))
        return;
    *function = (Function){
        NO_ARITY, NO_ARITY, FUNCTION_BUILTIN, {.body = withheld_body}, function->prototype};
    *cell = roots.no_function;
}

static void withhold_symbol(Value symbol, Value modules) {
    withhold_cell(&as_symbol(symbol)->function, modules);
    withhold_cell(&as_symbol(symbol)->original, modules);
}

static void withhold_symbols(Value table, Value modules) {
    Value name, symbol;
    for (size_t cursor = 0; table_next(table, &cursor, &name, &symbol);) {
        withhold_symbol(symbol, modules);
        withhold_symbol(symbol_info(symbol, KEYWORD("SETF")), modules);
    }
}

BUILTIN(withhold_modules, "withhold-modules", "modules",
        "Takes the definitions of MODULES, a list of keywords, out of this process for good.") {
    discard_machine_code();
    FOR_EACH_CELL(cell, roots.packages) {
        withhold_symbols(as_package(car(cell))->internal, args[0]);
        withhold_symbols(as_package(car(cell))->external, args[0]);
    }
    return NIL;
}
