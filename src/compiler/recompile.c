// Giving the user's functions the new meaning of a name.
//
// The compiler writes macros, and operations such as `car`, into the code that uses them. When the
// user replaces a standard name, or makes a macro of a name that was called, each lambda that
// mentions it is compiled again: from the same forms, in the same scope, and with its logged
// expansions in place of every other macro. So it gets that one change and no other.
//
// The new code goes into the old prototype, and the old code is made to forward to it, which
// reaches closures and methods too. A closure cannot gain a variable, though, nor start to assign
// one that it shares. If the new code needs that, only closures made from now on get it.
// And code that a new macro for a standard name cannot expand stays as it is, since it works.
#include "compiler/analyze.h"

#include "object/hooks.h"
#include "object/table.h"
#include "vm/unwind.h"

#include <gc/gc.h>

// Who mentions a name. Its `info` has (collections . references): the references are weak, so that
// code from EVAL does not pile up, and the dead ones are dropped after each collection.
//
// T has a reference to every lambda. The standard names share that list, since nearly every lambda
// mentions some and few are ever redefined.

typedef struct {
    const Lambda *lambda;
} Reference;

static const Lambda *referent(Value reference) {
    return ((const Reference *)reference)->lambda;
}

static Value list_keeper(Value name) {
    const Symbol *cells = as_symbol(name);
    return cells->original != roots.no_function || cells->special_form != 0 ? T : name;
}

static Value mentions_of(Value name) {
    Value mentions = symbol_info(name, KEYWORD("MENTIONS")), now = from_size(GC_get_gc_no());
    if (mentions == NIL) set_symbol_info(name, KEYWORD("MENTIONS"), mentions = cons(now, NIL));
    if (car(mentions) == now) return mentions;
    as_cons(mentions)->car = now;
    for (Value before = mentions; cdr(before) != NIL;) {
        if (referent(second(before)) == NULL)
            as_cons(before)->cdr = cdr(cdr(before));
        else
            before = cdr(before);
    }
    return mentions;
}

static void add_mention(Value name, Value reference) {
    Value mentions = mentions_of(name);
    if (second(mentions) != reference) as_cons(mentions)->cdr = cons(reference, cdr(mentions));
}

void keep_source(Lambda *lambda) {
    Reference *reference = allocate_raw(sizeof(Reference));
    reference->lambda = lambda;
    GC_disable(); // or the collector would run in full each time that its table of links doubles
    GC_general_register_disappearing_link((void **)&reference->lambda, lambda);
    GC_enable();
    lambda->prototype->source = lambda;
    add_mention(T, (Value)reference);
    for (Value names = lambda->end.names; names != lambda->start.names; names = cdr(names))
        if (list_keeper(car(names)) != T) add_mention(car(names), (Value)reference);
}

static bool has_mention(const Lambda *lambda, Value name) {
    for (Value names = lambda->end.names; names != lambda->start.names; names = cdr(names))
        if (car(names) == name) return true;
    return false;
}

// Whether the new code would do for the closures that exist

// Lists (variable . is_assigned) for the variables in SCOPE.
static Value note_assigned(const Environment *scope) {
    Value notes = NIL;
    for (; scope != NULL; scope = scope->parent) {
        if (entry_kind(scope) == ENTRY_VARIABLE)
            notes =
                cons(cons((Value)scope->variable, from_bool(scope->variable->is_assigned)), notes);
    }
    return notes;
}

// Puts back what NOTE_ASSIGNED found, and returns whether all was still so.
static bool restore_assigned(Value notes) {
    bool is_same = true;
    FOR_EACH_CELL(cell, notes) {
        Variable *variable = (Variable *)as_cons(car(cell))->car;
        is_same &= from_bool(variable->is_assigned) == cdr(car(cell));
        variable->is_assigned = cdr(car(cell)) != NIL;
    }
    return is_same;
}

static Capture *copy_captures(const Capture *capture) {
    Capture *copy = NULL;
    for (Capture **link = &copy; capture != NULL; capture = capture->next, link = &(*link)->next) {
        *link = allocate(sizeof(Capture));
        (*link)->variable = capture->variable;
    }
    return copy;
}

// Compiling again

static void replace_code(Prototype *prototype, Lambda *lambda) {
    const Prototype *fresh = lambda->prototype;
    Prototype *previous = allocate(sizeof(Prototype));
    *previous = *prototype;
    forward_code(prototype);
    prototype->previous = previous;
    prototype->source = lambda;
    prototype->code = fresh->code;
    prototype->code_length = fresh->code_length;
    prototype->sites = fresh->sites;
    prototype->usage = fresh->usage;
    if (fresh->frame_size > prototype->frame_size) prototype->frame_size = fresh->frame_size;
    lambda->prototype = prototype;
}

static const Environment *replay_scope(const Lambda *old, Value changed) {
    Compilation *compilation = allocate(sizeof(Compilation));
    begin_library_code(old->scope->compilation);
    *compilation = *old->scope->compilation;
    let_go_of_positions(compilation);
    compilation->site = old->site;
    compilation->destinations = old->destinations;
    compilation->nodes = NULL;
    compilation->has_faults = false;
    prepare_replay(compilation, old->end.expansions, old->start.expansions, changed);
    Environment *scope = extend(old->scope, ENTRY_NONE, NIL);
    scope->compilation = compilation;
    return scope;
}

static bool is_standard_macro(Value name) {
    const Symbol *cells = as_symbol(name);
    return cells->original != roots.no_function &&
           as_function(cells->function)->kind == FUNCTION_MACRO;
}

static void recompile(const Lambda *old, Value changed) {
    Prototype *prototype = old->prototype;
    Value assigned = note_assigned(old->scope);
    const Environment *scope = replay_scope(old, changed);
    Lambda *lambda =
        analyze_lambda(prototype->name, old->definition, old->block_name, scope)->lambda;
    if (!restore_assigned(assigned)) return;
    if (scope->compilation->has_faults && is_standard_macro(changed)) return;
    lambda->captures = copy_captures(old->captures);
    lambda->prototype->capture_count = prototype->capture_count;
    generate_function(lambda);
    release_nodes(scope->compilation, NULL);
    if (lambda->prototype->capture_count == prototype->capture_count)
        replace_code(prototype, lambda);
}

void recompile_callers(Value name) {
    Value keeper = list_keeper(name);
    if (symbol_info(keeper, KEYWORD("MENTIONS")) == NIL) return;
    const Prototype *itself = as_function(as_symbol(name)->function)->prototype;
    Value observer = LISP_VARIABLE(ON_CODE);
    bind_special(observer, is_standard_macro(name) ? NIL : as_symbol(observer)->value);
    FOR_EACH_CELL(cell, list_reverse(cdr(mentions_of(keeper)))) {
        const Lambda *lambda = referent(car(cell));
        if (lambda == NULL || lambda->prototype == itself) continue;
        if (name != keeper && !has_mention(lambda, name)) continue;
        if (lambda->prototype->source == lambda && lambda->prototype->code != NULL)
            recompile(lambda, name);
    }
    unbind_specials(1);
}

void await_function(Value name, Value site) {
    mention(((const Environment *)as_object(site_parts(site)[SITE_SCOPE]))->compilation, name);
    as_symbol(name)->flags |= SYMBOL_AWAITED;
}
