// Where analysis has got to in the user's code, and telling Lisp what it finds there.
// lib/diagnostics/observers.lisp lists what the two observers are told.
#include "compiler/analyze.h"

#include "object/hooks.h"
#include "object/table.h"

static Value make_site(Value position, Value form, const Environment *scope, Value outer) {
    Vector *site = allocate_object(TYPE_VECTOR, sizeof(Vector) + SITE_SIZE * sizeof(Value));
    site->length = SITE_SIZE;
    site->items[SITE_POSITION] = position;
    site->items[SITE_FORM] = form;
    site->items[SITE_SCOPE] = from_object(scope);
    site->items[SITE_OUTER] = outer;
    return from_object(site);
}

Value current_site(const Environment *scope) {
    Compilation *compilation = scope->compilation;
    if (compilation->site == NIL) return NIL;
    const Value *parts = site_parts(compilation->site);
    if (parts[SITE_SCOPE] != from_object(scope))
        compilation->site =
            make_site(parts[SITE_POSITION], parts[SITE_FORM], scope, parts[SITE_OUTER]);
    return compilation->site;
}

Value position_of(Value cell, const Compilation *compilation) {
    Value positions = compilation->positions;
    return positions == NIL ? NIL : or_default(table_get(positions, cell), NIL);
}

bool is_in_source(Value cell, const Environment *scope) {
    return position_of(cell, scope->compilation) != NIL;
}

Value site_within(Value form, Value cell, const Environment *scope) {
    Value outer = scope->compilation->site, position = position_of(cell, scope->compilation);
    if (position == NIL && outer != NIL) position = site_parts(outer)[SITE_POSITION];
    return make_site(position, form, scope, outer);
}

void enter_form(Value form, const Environment *scope) {
    Compilation *compilation = scope->compilation;
    if (!is_users_form(form, scope)) return;
    reach_as_code(compilation, form);
    if (compilation->site != NIL && site_parts(compilation->site)[SITE_FORM] == form) return;
    compilation->site = site_within(form, form, scope);
    if (!is_symbol(car(form))) return;
    mention(compilation, car(form));
    if (local_operator(car(form), form, scope) != NULL) return;
    if (is_watching_uses()) report_use(KEYWORD("CALL"), car(form), current_site(scope));
    if (is_in_source(form, scope)) report_code(KEYWORD("FORM"), car(form), scope);
}

bool is_watching_uses(void) {
    Value observer = as_symbol(LISP_VARIABLE(ON_USE))->value;
    return is_function(observer);
}

void report_use(Value kind, Value name, Value site) {
    if (is_watching_uses()) CALL(as_symbol(LISP_VARIABLE(ON_USE))->value, kind, name, site);
}

void report_code(Value kind, Value datum, const Environment *scope) {
    if (scope->compilation->positions == NIL || scope->compilation->site == NIL) return;
    Value observer = as_symbol(LISP_VARIABLE(ON_CODE))->value;
    if (is_function(observer)) CALL(observer, kind, datum, current_site(scope));
}

// A macro such as LOOP wraps the forms of its body in PROGNs and IFs of its own.
static void report_dropped_within(Value form, const Environment *scope) {
    if (is_users_form(form, scope) || !is_proper_list(form) || cdr(form) == NIL) return;
    check_c_stack();
    FOR_EACH_CELL(cell, cdr(form)) {
        bool is_result = car(form) == SYMBOL("IF")
                             ? cell != cdr(form)
                             : car(form) == SYMBOL("PROGN") && cdr(cell) == NIL;
        if (is_result) report_dropped(car(cell), scope);
    }
}

void report_dropped(Value form, const Environment *scope) {
    if (!is_cons(form) || scope->compilation->positions == NIL) return;
    if (!is_in_source(form, scope)) {
        report_dropped_within(form, scope);
        return;
    }
    Value outer_site = scope->compilation->site;
    scope->compilation->site = site_within(form, form, scope);
    report_code(KEYWORD("DROPPED"), form, scope);
    scope->compilation->site = outer_site;
}

// A form that could not be analysed may have been the one to read a variable.
void report_unused(Compilation *compilation) {
    FOR_EACH_CELL(cell, list_reverse(compilation->has_faults ? NIL : compilation->watched)) {
        const Variable *variable = (const Variable *)as_cons(car(cell))->car;
        if (!variable->is_read) report_use(KEYWORD("UNUSED"), variable->name, cdr(car(cell)));
    }
    compilation->watched = NIL;
}
