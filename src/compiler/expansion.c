// Macro expansion, and whose code is whose.
//
// Users may redefine any name, and that must not change what the library's macros write: the
// `append` in the expansion of a `loop` stays the standard one, though the user's own forms lie
// all round it. So before a macro of the library runs, every list that the user wrote, or that a
// macro of theirs made, is marked. Whatever comes out unmarked is the library's.
//
// Each expansion is also logged, so that recompile.c can compile a function again without running
// the user's macros again. Of the library's common macros, whose expansions are large and depend
// on nothing but the form, the log notes only that they are to be run again. The library's compiler
// macros change no meaning, and are not logged at all.
#include "compiler/analyze.h"

#include "object/hooks.h"
#include "object/table.h"

// Whose code

// Code that a program has made may quote data of any size, which is left alone. But (quote x) may
// as well be a clause of CASE or a binding, so x gets this mark, and its parts get theirs if it is
// ever reached as code. Code from a source has no such marks, but positions.
#define MAY_BE_CODE T

static bool is_quotation(Value form) {
    return car(form) == SYMBOL("QUOTE") && is_cons(cdr(form)) && cdr(cdr(form)) == NIL;
}

// Within a backquote, a comma can put code anywhere: after a quote, or in a vector.
static void mark(const Compilation *compilation, Value form, bool in_backquote) {
    if (in_backquote && has_type(form, TYPE_VECTOR)) {
        check_c_stack();
        const Vector *vector = as_vector(form);
        for (size_t i = 0; i < vector->length; i++) mark(compilation, vector->items[i], true);
    }
    if (!is_cons(form)) return;
    if (is_quotation(form) && compilation->positions == NIL && !in_backquote) {
        if (is_cons(second(form)) && table_get(compilation->users_forms, second(form)) == MISSING)
            table_put(compilation->users_forms, second(form), MAY_BE_CODE);
        return;
    }
    if (or_default(table_get(compilation->users_forms, form), MAY_BE_CODE) != MAY_BE_CODE) return;
    check_c_stack();
    in_backquote = in_backquote || car(form) == SYMBOL("QUASIQUOTE");
    table_put(compilation->users_forms, form, position_of(form, compilation));
    Value landmark = form; // for a circular list: it moves up at each power of two
    for (size_t steps = 1; is_cons(form); steps++) {
        mark(compilation, as_cons(form)->car, in_backquote);
        form = as_cons(form)->cdr;
        if (form == landmark) return;
        if ((steps & (steps - 1)) == 0) landmark = form;
    }
    mark(compilation, form, in_backquote);
}

void reach_as_code(const Compilation *compilation, Value form) {
    if (compilation->positions == NIL && compilation->users_forms != NIL &&
        table_get(compilation->users_forms, form) == MAY_BE_CODE)
        mark(compilation, form, false);
}

void add_users_form(Compilation *compilation, Value form) {
    if (!compilation->is_users) return;
    if (compilation->users_forms == NIL)
        compilation->unmarked = cons(form, compilation->unmarked);
    else
        mark(compilation, form, false);
}

void begin_library_code(Compilation *compilation) {
    if (!compilation->is_users || compilation->users_forms != NIL) return;
    compilation->users_forms = make_table(TEST_EQ);
    FOR_EACH_CELL(cell, compilation->unmarked) add_users_form(compilation, car(cell));
    compilation->unmarked = NIL;
}

void keep_position(Compilation *compilation, Value cell) {
    if (compilation->users_forms != NIL)
        table_put(compilation->users_forms, cell, position_of(cell, compilation));
}

void let_go_of_positions(Compilation *compilation) {
    if (compilation->positions != NIL) compilation->positions = compilation->users_forms;
}

bool is_users_form(Value form, const Environment *scope) {
    if (scope == NULL) return !is_building();
    const Compilation *compilation = scope->compilation;
    return compilation->is_users && (compilation->users_forms == NIL ||
                                     table_get(compilation->users_forms, form) != MISSING);
}

bool sees_users_definition(Value symbol, Value form, const Environment *scope) {
    const Symbol *cells = as_symbol(symbol);
    if (is_building()) return false;
    if (cells->original == roots.no_function && cells->special_form == 0) return true;
    Value own_names = scope == NULL ? T : scope->compilation->own_names;
    return is_users_form(form, scope) && (own_names == T || list_contains(own_names, symbol));
}

bool means_standard(Value symbol, Value form, const Environment *scope) {
    const Symbol *cells = as_symbol(symbol);
    bool is_standard = cells->original != roots.no_function || cells->special_form != 0;
    if (is_standard && cells->function == cells->original &&
        look_up(scope, ENTRY_DEFINING, ENTRY_DEFINING, symbol) == NULL)
        return true;
    return !sees_users_definition(symbol, form, scope);
}

// A user's local function does not capture a standard name that the library wrote.
const Environment *local_operator(Value symbol, Value form, const Environment *scope) {
    if (scope == NULL) return NULL;
    const Environment *entry = look_up(scope, ENTRY_FUNCTION, ENTRY_MACRO, symbol);
    if (entry == NULL || !scope->compilation->is_users || is_users_form(form, scope)) return entry;
    return means_standard(symbol, form, scope) ? NULL : entry;
}

// The log. An entry is (form expansion . names), the names being those that the macro asked about.
// The expansion is MISSING if the library's macro is to make it anew.

void mention(Compilation *compilation, Value name) {
    if (!compilation->is_users) return;
    for (Value names = compilation->log.names; names != compilation->earlier_names;
         names = cdr(names)) {
        if (car(names) == name) return;
    }
    compilation->log.names = cons(name, compilation->log.names);
}

void prepare_replay(Compilation *compilation, Value newest, Value end, Value changed) {
    compilation->replay = make_table(TEST_EQ);
    for (; newest != end; newest = cdr(newest)) {
        Value entry = car(newest), form = car(entry);
        if (car(form) == changed || list_contains(cdr(cdr(entry)), changed)) continue;
        table_put(compilation->replay, form,
                  cons(entry, or_default(table_get(compilation->replay, form), NIL)));
    }
}

// TABLE is NIL, or has a list for each form: a macro may put one form in several places, each of
// which had an expansion of its own. Returns the next item for FORM, or MISSING. The last stays.
static Value take_next(Value table, Value form) {
    Value items = has_type(table, TYPE_HASH_TABLE) ? table_get(table, form) : MISSING;
    if (items == MISSING) return MISSING;
    if (cdr(items) != NIL) table_put(table, form, cdr(items));
    return car(items);
}

static Value log_expansion(Compilation *compilation, Value entry) {
    FOR_EACH_CELL(cell, cdr(cdr(entry))) mention(compilation, car(cell));
    compilation->log.expansions = cons(entry, compilation->log.expansions);
    return second(entry);
}

// Macros

static Value expander_in(Value cell) {
    return as_function(cell)->kind == FUNCTION_MACRO ? as_function(cell)->captured[0] : NIL;
}

static Value find_expander(Value name, Value form, const Environment *scope) {
    const Environment *local = local_operator(name, form, scope);
    if (local != NULL) return entry_kind(local) == ENTRY_MACRO ? local->datum : NIL;
    if (means_standard(name, form, scope)) return expander_in(as_symbol(name)->original);
    if (look_up(scope, ENTRY_DEFINING, ENTRY_DEFINING, name) != NULL) return NIL;
    return expander_in(as_symbol(name)->function);
}

static bool has_expansion_hook(void) {
    Value hook = as_symbol(SYMBOL("*MACROEXPAND-HOOK*"))->value;
    return hook != UNBOUND && hook != SYMBOL("FUNCALL");
}

static Value apply_expander(Value expander, Value form, Value environment) {
    if (!has_expansion_hook()) return CALL(expander, form, environment);
    return CALL_HOOK(EXPAND_THROUGH_HOOK, expander, form, environment);
}

// See declare-repeatable in lib/boot/control.lisp.
static bool is_repeatable(Value expander, Value name) {
    return expander == expander_in(as_symbol(name)->original) && !has_expansion_hook() &&
           symbol_info(name, KEYWORD("REPEATABLE")) != NIL;
}

// A form that the library wrote means the library's macro in any case, and so needs no entry.
static Value run_repeatable(Value form, const Environment *scope) {
    begin_library_code(scope->compilation);
    Value expander = expander_in(as_symbol(car(form))->original);
    Value expansion = CALL(expander, form, from_object(scope));
    if (is_users_form(form, scope)) log_expansion(scope->compilation, LIST(form, MISSING));
    return expansion;
}

static Value run_expander(Value expander, Value form, const Environment *scope) {
    if (scope == NULL) return apply_expander(expander, form, NIL);
    Compilation *compilation = scope->compilation;
    if (!compilation->is_users) return CALL(expander, form, from_object(scope));
    if (is_repeatable(expander, car(form))) return run_repeatable(form, scope);
    bool is_ours = is_library(as_function(expander)->prototype);
    Value asked_before = compilation->asked;
    compilation->asked = NIL;
    if (is_ours) begin_library_code(compilation);
    Value expansion = is_ours ? apply_expander(expander, form, from_object(scope))
                              : CALL_HOOK(CALL_USERS_EXPANDER, expander, form, from_object(scope),
                                          compilation->site);
    if (!is_ours) add_users_form(compilation, expansion);
    Value asked = compilation->asked;
    compilation->asked = asked_before;
    if (expansion == form && asked == NIL) return form; // a compiler macro has declined
    return log_expansion(compilation, cons(form, cons(expansion, asked)));
}

static Value expand_symbol_macro(Value symbol, const Environment *scope) {
    const Environment *entry = look_up(scope, ENTRY_VARIABLE, ENTRY_SYMBOL_MACRO, symbol);
    if (entry != NULL) return entry_kind(entry) == ENTRY_SYMBOL_MACRO ? entry->datum : MISSING;
    Value expansion = plist_get(as_symbol(symbol)->info, KEYWORD("SYMBOL-MACRO"), MISSING);
    if (scope != NULL && expansion != MISSING) add_users_form(scope->compilation, expansion);
    return expansion;
}

// While a compiled file loads, the user's macros need not exist: it has their expansions.
static Value saved_expansion(Value form, const Environment *scope) {
    Value expansion = take_next(as_symbol(LISP_VARIABLE(SAVED_EXPANSIONS))->value, form);
    if (expansion == MISSING || scope == NULL) return expansion;
    add_users_form(scope->compilation, expansion);
    return log_expansion(scope->compilation, LIST(form, expansion));
}

Value expand_macro(Value form, const Environment *scope) {
    if (is_symbol(form)) return expand_symbol_macro(form, scope);
    if (!is_cons(form) || !is_symbol(car(form))) return MISSING;
    Value entry = scope == NULL ? MISSING : take_next(scope->compilation->replay, form);
    if (entry != MISSING && second(entry) == MISSING) return run_repeatable(form, scope);
    if (entry != MISSING && second(entry) != form) return log_expansion(scope->compilation, entry);
    Value saved = saved_expansion(form, scope);
    if (saved != MISSING) return saved;
    Value expander = find_expander(car(form), form, scope);
    return expander == NIL ? MISSING : run_expander(expander, form, scope);
}

static bool is_notinline(Value name, const Environment *scope) {
    const Environment *declared = look_up(scope, ENTRY_INLINE, ENTRY_NOTINLINE, name);
    if (declared != NULL) return entry_kind(declared) == ENTRY_NOTINLINE;
    return symbol_info(name, KEYWORD("NOTINLINE")) != NIL;
}

static Value run_unlogged(Value expander, Value form, const Environment *scope) {
    begin_library_code(scope->compilation);
    return apply_expander(expander, form, from_object(scope));
}

Value expand_compiler_macro(Value form, const Environment *scope) {
    Value name = car(form), expander = symbol_info(name, KEYWORD("COMPILER-MACRO"));
    if (expander == NIL || is_notinline(name, scope)) return MISSING;
    bool is_ours = is_library(as_function(expander)->prototype);
    if (!(is_ours ? means_standard : sees_users_definition)(name, form, scope)) return MISSING;
    Value expansion = is_ours && scope->compilation->is_users ? run_unlogged(expander, form, scope)
                                                              : run_expander(expander, form, scope);
    return expansion == form ? MISSING : expansion;
}

// What macros can ask

static const Environment *as_environment(Value environment) {
    if (!is_true(environment)) return NULL;
    if (!has_type(environment, TYPE_ENVIRONMENT))
        raise_type_error(environment, "null", "an environment");
    return as_object(environment);
}

static void note_question(const Environment *scope, Value name) {
    if (scope != NULL) scope->compilation->asked = cons(name, scope->compilation->asked);
}

Value expand_once(Value form, Value environment) {
    const Environment *scope = as_environment(environment);
    if (is_cons(form) && is_symbol(car(form))) note_question(scope, car(form));
    return expand_macro(form, scope);
}

Value find_macro(Value name, Value environment) {
    const Environment *scope = as_environment(environment);
    const Environment *local = look_up(scope, ENTRY_FUNCTION, ENTRY_MACRO, name);
    if (local != NULL) return entry_kind(local) == ENTRY_MACRO ? local->datum : NIL;
    Value expander = expander_in(check_symbol(name)->function);
    note_question(scope, name);
    return expander;
}

void mark_users_code(Value code, Value environment) {
    const Environment *scope = as_environment(environment);
    if (scope != NULL) add_users_form(scope->compilation, code);
}
