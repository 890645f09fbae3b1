// The primitives of packages. lib/packages builds the standard functions on them.
#include "builtins/builtin.h"
#include "object/text.h"

static Value name_string(Value designator) {
    return string_from_text(designator_text(designator));
}

// A simple string, which may be the user's own and so must not be kept.
static Value name_to_seek(Value designator) {
    if (is_symbol(designator)) return as_symbol(designator)->name;
    return has_type(designator, TYPE_STRING) ? designator : name_string(designator);
}

static Value check_package(Value designator) {
    if (designator == MISSING) return current_package();
    if (has_type(designator, TYPE_PACKAGE)) return designator;
    Value package = find_needed_package(name_to_seek(designator));
    if (package == NIL) {
        raise_condition(SYMBOL("PACKAGE-ERROR"), LIST(KEYWORD("PACKAGE"), designator),
                        "there is no package named ~a", designator);
    }
    return package;
}

static Value check_string(Value string) {
    string_text(string);
    return string;
}

static Package *package_fields(Value designator) {
    return as_package(check_package(designator));
}

static Value access_name(Access access) {
    switch (access) {
    case ACCESS_INTERNAL: return KEYWORD("INTERNAL");
    case ACCESS_EXTERNAL: return KEYWORD("EXTERNAL");
    case ACCESS_INHERITED: return KEYWORD("INHERITED");
    default: return NIL;
    }
}

BUILTIN(packagep, "packagep", "object", "True if OBJECT is a package.") {
    return from_bool(has_type(args[0], TYPE_PACKAGE));
}

BUILTIN(find_package, "find-package", "name", "Returns the package called NAME, or NIL.") {
    return has_type(args[0], TYPE_PACKAGE) ? args[0] : find_package(name_to_seek(args[0]));
}

BUILTIN(the_package, "the-package", "name", "Returns the package called NAME, which must exist.") {
    return check_package(args[0]);
}

BUILTIN(list_all_packages, "list-all-packages", "", "Returns a fresh list of all packages.") {
    return list_copy(roots.packages);
}

BUILTIN(package_name, "package-name", "package", "Returns the name of PACKAGE, as a string.") {
    if (!list_contains(roots.packages, check_package(args[0]))) return NIL;
    return package_fields(args[0])->name;
}

BUILTIN(package_nicknames, "package-nicknames", "package", "Returns the other names of PACKAGE.") {
    return list_copy(package_fields(args[0])->nicknames);
}

BUILTIN(package_use_list, "package-use-list", "package",
        "Returns the packages whose exported symbols PACKAGE inherits.") {
    return list_copy(package_fields(args[0])->uses);
}

BUILTIN(find_symbol, "find-symbol", "name &optional package",
        "Returns the symbol called NAME in PACKAGE and :INTERNAL, :EXTERNAL or :INHERITED; "
        "or NIL and NIL if there is none.") {
    Value symbol = NIL;
    Value name = check_string(args[0]);
    Access access = find_symbol(name, check_package(args[1]), &symbol);
    return RETURN_VALUES(access == ACCESS_NONE ? NIL : symbol, access_name(access));
}

BUILTIN(intern, "intern", "name &optional package",
        "Returns the symbol called NAME in PACKAGE, making it if need be. The second value is NIL "
        "for a new symbol, and otherwise as for FIND-SYMBOL.") {
    Value symbol = NIL;
    Value name = check_string(args[0]);
    Value package = check_package(args[1]);
    Access access = find_symbol(name, package, &symbol);
    if (access == ACCESS_NONE) symbol = intern(name_string(name), package);
    return RETURN_VALUES(symbol, access_name(access));
}

// These check nothing about conflicts between names: their callers have done so.

BUILTIN(add_package, "add-package", "name", "Makes an empty package called NAME.") {
    return make_package(name_string(args[0]), NIL, NIL);
}

BUILTIN(forget_package, "forget-package", "package", "Takes PACKAGE off the list of packages.") {
    Value package = check_package(args[0]);
    ListBuilder others = EMPTY_LIST_BUILDER;
    FOR_EACH_CELL(cell, roots.packages) {
        if (car(cell) != package) list_add(&others, car(cell));
    }
    roots.packages = others.head;
    return T;
}

BUILTIN(restore_package, "restore-package", "package", "Undoes FORGET-PACKAGE.") {
    Value package = check_package(args[0]);
    if (!list_contains(roots.packages, package)) roots.packages = cons(package, roots.packages);
    return T;
}

BUILTIN(set_package_names, "set-package-names", "package name nicknames",
        "Gives PACKAGE a new NAME and NICKNAMES, and returns it.") {
    Value package = check_package(args[0]);
    ListBuilder nicknames = EMPTY_LIST_BUILDER;
    FOR_EACH_CELL(cell, args[2]) {
        list_add(&nicknames, name_string(car(cell)));
    }
    as_package(package)->name = name_string(args[1]);
    as_package(package)->nicknames = nicknames.head;
    return package;
}

BUILTIN(set_package_uses, "set-package-uses", "package packages",
        "Makes PACKAGE inherit from just PACKAGES.") {
    ListBuilder uses = EMPTY_LIST_BUILDER;
    FOR_EACH_CELL(cell, args[1]) {
        list_add(&uses, check_package(car(cell)));
    }
    package_fields(args[0])->uses = uses.head;
    return T;
}

BUILTIN(local_nicknames, "local-nicknames", "package",
        "Returns PACKAGE's own list of (nickname . package), which must not be changed.") {
    return package_fields(args[0])->local_nicknames;
}

BUILTIN(set_local_nicknames, "set-local-nicknames", "package entries",
        "Makes ENTRIES, a list of (nickname . package), the local nicknames of PACKAGE.") {
    ListBuilder entries = EMPTY_LIST_BUILDER;
    FOR_EACH_CELL(cell, args[1]) {
        list_add(&entries, cons(name_string(car(car(cell))), check_package(cdr(car(cell)))));
    }
    package_fields(args[0])->local_nicknames = entries.head;
    return T;
}

BUILTIN(partial_package_p, "partial-package-p", "package",
        "True if PACKAGE stands in for a larger one of another Lisp.") {
    return from_bool(package_fields(args[0])->is_partial);
}

BUILTIN(make_package_partial, "make-package-partial", "package",
        "Makes PARTIAL-PACKAGE-P true of PACKAGE, so that any name may follow its prefix.") {
    package_fields(args[0])->is_partial = true;
    return T;
}

BUILTIN(package_table, "package-table", "package external",
        "Returns the hash table, from name to symbol, of PACKAGE's EXTERNAL or internal symbols.") {
    const Package *package = package_fields(args[0]);
    return args[1] != NIL ? package->external : package->internal;
}

BUILTIN(set_symbol_package, "set-symbol-package", "symbol package",
        "Makes PACKAGE, or NIL for none, the home of SYMBOL.") {
    check_symbol(args[0])->package = args[1] == NIL ? NIL : check_package(args[1]);
    return args[1];
}
