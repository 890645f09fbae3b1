// Making symbols and packages, and looking names up in them.
#include "object/symbol.h"

#include "object/elements.h"
#include "object/equal.h"
#include "object/function.h"
#include "object/hash.h"
#include "object/hooks.h"
#include "object/list.h"
#include "object/table.h"
#include "object/text.h"

Roots roots;

Value make_symbol(Value name) {
    Symbol *symbol = allocate(sizeof(Symbol));
    *symbol = (Symbol){.value = UNBOUND,
                       .function = roots.no_function,
                       .original = roots.no_function,
                       .name = name,
                       .package = NIL,
                       .plist = NIL,
                       .info = NIL,
                       .hash = text_hash(string_text(name))};
    return tag_pointer(symbol, TAG_SYMBOL);
}

Value make_package(Value name, Value nicknames, Value uses) {
    Package *package = allocate_object(TYPE_PACKAGE, sizeof(Package));
    package->name = name;
    package->nicknames = nicknames;
    package->internal = make_table(TEST_EQUAL);
    package->external = make_table(TEST_EQUAL);
    package->uses = uses;
    package->local_nicknames = NIL;
    roots.packages = cons(from_object(package), roots.packages);
    return from_object(package);
}

static bool is_called(const Package *package, Value name) {
    FOR_EACH_CELL(cell, package->nicknames) {
        if (is_equal(car(cell), name)) return true;
    }
    return is_equal(package->name, name);
}

static Value current_nicknames(void) {
    Value package = as_symbol(SYMBOL("*PACKAGE*"))->value;
    return has_type(package, TYPE_PACKAGE) ? as_package(package)->local_nicknames : NIL;
}

Value find_package(Value name) {
    FOR_EACH_CELL(cell, current_nicknames()) {
        if (is_equal(car(car(cell)), name)) return cdr(car(cell));
    }
    FOR_EACH_CELL(cell, roots.packages) {
        if (is_called(as_package(car(cell)), name)) return car(cell);
    }
    return NIL;
}

Value find_needed_package(Value name) {
    Value package = find_package(name);
    if (package != NIL || !has_hook(HOOK_OFFERED_PACKAGE)) return package;
    return CALL_HOOK(OFFERED_PACKAGE, name);
}

Value package_prefix(Value package) {
    const Package *fields = as_package(package);
    if (current_nicknames() == NIL) return fields->name;
    FOR_EACH_CELL(cell, current_nicknames()) {
        if (cdr(car(cell)) == package) return car(car(cell));
    }
    // A local nickname for another package may hide some of its names.
    FOR_EACH_CELL(cell, cons(fields->name, fields->nicknames)) {
        if (find_package(car(cell)) == package) return car(cell);
    }
    return fields->name;
}

Value current_package(void) {
    Symbol *variable = as_symbol(SYMBOL("*PACKAGE*"));
    Value package = variable->value;
    if (has_type(package, TYPE_PACKAGE)) return package;
    variable->value = roots.user; // or not even the error could be printed
    raise_error("*package* was not a package, and is now COMMON-LISP-USER again");
}

Access find_symbol(Value name, Value package, Value *symbol) {
    const Package *home = as_package(package);
    uint32_t hash = hash_value(name, TEST_EQUAL);
    if ((*symbol = table_get_hashed(home->internal, name, hash)) != MISSING) return ACCESS_INTERNAL;
    if ((*symbol = table_get_hashed(home->external, name, hash)) != MISSING) return ACCESS_EXTERNAL;
    for (Value uses = home->uses; uses != NIL; uses = cdr(uses)) {
        *symbol = table_get_hashed(as_package(car(uses))->external, name, hash);
        if (*symbol != MISSING) return ACCESS_INHERITED;
    }
    return ACCESS_NONE;
}

static void make_self_evaluating(Value symbol, Value package) {
    as_symbol(symbol)->package = package;
    as_symbol(symbol)->value = symbol;
    as_symbol(symbol)->flags = SYMBOL_CONSTANT;
    export_symbol(symbol, package);
}

Value intern(Value name, Value package) {
    Value symbol;
    if (find_symbol(name, package, &symbol) != ACCESS_NONE) return symbol;
    symbol = make_symbol(name);
    if (package == roots.keyword) {
        make_self_evaluating(symbol, package);
    } else {
        as_symbol(symbol)->package = package;
        table_put(as_package(package)->internal, name, symbol);
    }
    return symbol;
}

// Most names that are read have a symbol already, which a string on the C stack is enough to find.
Value intern_text(Text name, Value package) {
    enum { LONGEST = 64 };
    _Alignas(GRANULE) union {
        String string;
        char room[sizeof(String) + LONGEST * sizeof(uint32_t)];
    } key;
    if (name.length > 0 && name.length <= LONGEST) {
        key.string = (String){{TYPE_STRING, ELEMENT_CHARACTER}, name.length};
        memcpy(key.string.characters, name.characters, name.length * sizeof(uint32_t));
        Value symbol;
        if (find_symbol(from_object(&key), package, &symbol) != ACCESS_NONE) return symbol;
    }
    return intern(string_from_text(name), package);
}

Value intern_utf8(const char *name, Value package) {
    return intern(string_from_utf8(name), package);
}

void export_symbol(Value symbol, Value package) {
    table_remove(as_package(package)->internal, as_symbol(symbol)->name);
    table_put(as_package(package)->external, as_symbol(symbol)->name, symbol);
}

void publish_symbol(Value symbol, Value package) {
    table_remove(as_package(roots.system)->internal, as_symbol(symbol)->name);
    as_symbol(symbol)->package = package;
    export_symbol(symbol, package);
}

Value symbol_value(Value symbol) {
    Value value = check_symbol(symbol)->value;
    if (value == UNBOUND)
        raise_condition(SYMBOL("UNBOUND-VARIABLE"), LIST(KEYWORD("NAME"), symbol),
                        "the variable ~s has no value", symbol);
    return value;
}

// Standard constants such as PI may serve as variables: the library has its own copies.
void check_variable_at(Value cell, Value symbol) {
    const Symbol *variable = check_symbol(symbol);
    if ((variable->flags & SYMBOL_CONSTANT) &&
        (symbol <= T || variable->package != roots.common_lisp))
        raise_program_error_at(cell == NIL ? LIST(symbol) : cell,
                               "~s is a constant, so it cannot be used as a variable", symbol);
}

void check_variable(Value symbol) {
    check_variable_at(NIL, symbol);
}

void set_symbol_value(Value symbol, Value value) {
    check_variable(symbol);
    as_symbol(symbol)->value = value;
}

// The compiler asks this of every operator, and the list is ours, so it needs no checks.
static Value info_tail(const Symbol *owner, Value key) {
    Value rest = owner->info;
    while (rest != NIL && as_cons(rest)->car != key) rest = as_cons(as_cons(rest)->cdr)->cdr;
    return rest;
}

Value symbol_info(Value symbol, Value key) {
    return second(info_tail(check_symbol(symbol), key));
}

void set_symbol_info(Value symbol, Value key, Value value) {
    Symbol *owner = check_symbol(symbol);
    Value rest = info_tail(owner, key);
    if (rest == NIL)
        owner->info = cons(key, cons(value, owner->info));
    else
        as_cons(cdr(rest))->car = value;
}

static Value make_standard_package(const char *name, const char *nickname, Value uses) {
    Value nicknames = nickname == NULL ? NIL : LIST(string_from_utf8(nickname));
    return make_package(string_from_utf8(name), nicknames, uses);
}

static void add_nickname(Value package, const char *nickname) {
    Package *named = as_package(package);
    named->nicknames = LIST(car(named->nicknames), string_from_utf8(nickname));
}

void symbols_initialize(void) {
    Function *undefined = allocate(sizeof(Function));
    *undefined = (Function){NO_ARITY, NO_ARITY, FUNCTION_UNDEFINED, {NULL}, NULL};
    roots.no_function = tag_pointer(undefined, TAG_FUNCTION);
    roots.nil = as_symbol(make_symbol(string_from_utf8("NIL")));
    roots.t = as_symbol(make_symbol(string_from_utf8("T")));

    roots.packages = NIL;
    roots.keyword = make_standard_package("KEYWORD", NULL, NIL);
    roots.common_lisp = make_standard_package("COMMON-LISP", "CL", NIL);
    roots.tilelisp = make_standard_package("TILELISP", NULL, LIST(roots.common_lisp));
    Value extensions = make_standard_package("EXT", "SB-EXT", LIST(roots.common_lisp));
    as_package(extensions)->is_partial = true;
    roots.system =
        make_standard_package("SYSTEM", "SYS", LIST(roots.common_lisp, roots.tilelisp, extensions));
    roots.user = make_standard_package("COMMON-LISP-USER", "CL-USER", LIST(roots.common_lisp));
    add_nickname(roots.common_lisp, "LISP");
    add_nickname(roots.user, "USER");

    make_self_evaluating(NIL, roots.common_lisp);
    make_self_evaluating(T, roots.common_lisp);
    Value variable = intern_utf8("*PACKAGE*", roots.common_lisp);
    export_symbol(variable, roots.common_lisp);
    as_symbol(variable)->value = roots.common_lisp;
    as_symbol(variable)->flags = SYMBOL_SPECIAL;
}
