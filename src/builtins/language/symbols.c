// Symbols: their names, values and properties.
#include "builtins/builtin.h"

#include "number/number.h"
#include "number/number_text.h"

BUILTIN(symbolp, "symbolp", "object", "True if OBJECT is a symbol.") {
    return from_bool(is_symbol(args[0]));
}

BUILTIN(keywordp, "keywordp", "object", "True if OBJECT is a keyword, such as :TEST.") {
    return from_bool(is_keyword(args[0]));
}

BUILTIN(symbol_name, "symbol-name", "symbol", "Returns the name of SYMBOL, as a string.") {
    return check_symbol(args[0])->name;
}

BUILTIN(symbol_package, "symbol-package", "symbol", "Returns the home package of SYMBOL, or NIL.") {
    return check_symbol(args[0])->package;
}

BUILTIN(make_symbol, "make-symbol", "name", "Returns a new symbol that is in no package.") {
    static uint32_t serial; // keeps symbols of one name from colliding in hash tables
    Value symbol = make_symbol(string_from_text(string_text(args[0])));
    as_symbol(symbol)->hash += ++serial;
    return symbol;
}

BUILTIN(symbol_value, "symbol-value", "symbol",
        "Returns the value of the global variable SYMBOL.") {
    return symbol_value(args[0]);
}

BUILTIN(set, "set", "symbol value", "Gives the global variable SYMBOL a new VALUE.") {
    set_symbol_value(args[0], args[1]);
    return args[1];
}

BUILTIN(boundp, "boundp", "symbol", "True if the global variable SYMBOL has a value.") {
    return from_bool(check_symbol(args[0])->value != UNBOUND);
}

BUILTIN(makunbound, "makunbound", "symbol", "Takes the value of the global variable SYMBOL away.") {
    set_symbol_value(args[0], UNBOUND);
    return args[0];
}

BUILTIN(make_special, "make-special", "symbol", "Makes every binding of SYMBOL a dynamic one.") {
    check_variable(args[0]);
    as_symbol(args[0])->flags |= SYMBOL_SPECIAL;
    return args[0];
}

BUILTIN(special_variable_p, "special-variable-p", "symbol",
        "True if SYMBOL is special everywhere.") {
    return from_bool(check_symbol(args[0])->flags & SYMBOL_SPECIAL);
}

BUILTIN(make_constant, "make-constant", "symbol value", "Makes SYMBOL a constant with VALUE.") {
    Symbol *symbol = check_symbol(args[0]);
    if (args[0] <= T || is_keyword(args[0])) check_variable(args[0]);
    symbol->flags |= SYMBOL_CONSTANT;
    symbol->value = args[1];
    return args[0];
}

BUILTIN(constant_variable_p, "constant-variable-p", "symbol", "True if SYMBOL names a constant.") {
    return from_bool(check_symbol(args[0])->flags & SYMBOL_CONSTANT);
}

BUILTIN(symbol_plist, "symbol-plist", "symbol", "Returns the property list of SYMBOL.") {
    return check_symbol(args[0])->plist;
}

BUILTIN(set_symbol_plist, "(setf symbol-plist)", "plist symbol",
        "Replaces the property list of SYMBOL.") {
    return check_symbol(args[1])->plist = check_list(args[0]);
}

BUILTIN(info, "info", "symbol key", "Returns what tilelisp has noted about SYMBOL under KEY.") {
    return symbol_info(args[0], args[1]);
}

BUILTIN(set_info, "set-info", "symbol key value", "Notes VALUE about SYMBOL under KEY.") {
    set_symbol_info(args[0], args[1], args[2]);
    return args[2];
}

BUILTIN(publish_symbol, "publish-symbol", "symbol package-name",
        "Moves SYMBOL out of SYSTEM, to be exported from the package of that name.") {
    Value package = find_package(args[1]);
    if (package == NIL) raise_error("there is no package named ~s", args[1]);
    check_symbol(args[0]);
    publish_symbol(args[0], package);
    return args[0];
}

BUILTIN(numbered_symbol, "numbered-symbol", "prefix number",
        "Returns a new symbol in no package, whose name is PREFIX and then the integer NUMBER.") {
    if (!is_integer(args[1])) raise_type_error(args[1], "integer", "an integer");
    Text prefix = string_text(args[0]);
    const char *digits = number_to_text(args[1], 10);
    Value name = make_string(prefix.length + strlen(digits));
    uint32_t *next = as_string(name)->characters;
    for (size_t index = 0; index < prefix.length; index++) *next++ = prefix.characters[index];
    while (*digits != '\0') *next++ = (uint32_t)*digits++;
    return make_symbol(name);
}
