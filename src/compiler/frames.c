// Looking into the user's running functions. Each of their instructions has a site (tree.h), whose
// scope is the very one that the compiler used, so it says where each variable lives.
#include "compiler/analyze.h"

// The arguments as a call would have them. A parameter that was assigned shows its present value.
static Value frame_arguments(const Value *frame, const Signature *signature) {
    ListBuilder arguments = EMPTY_LIST_BUILDER;
    const Value *end = frame + signature->required + signature->optional;
    for (; frame < end; frame++) {
        if (*frame != MISSING) list_add(&arguments, unboxed(*frame));
    }
    if (signature->has_rest) return list_finish(&arguments, unboxed(*frame));
    for (size_t index = 0; index < signature->key_count; index++) {
        if (frame[index] == MISSING) continue;
        list_add(&arguments, as_vector(signature->keys)->items[index]);
        list_add(&arguments, unboxed(frame[index]));
    }
    return arguments.head;
}

// The value of VARIABLE, or its box, in a FRAME of LAMBDA. MISSING if the closure lacks it.
static Value variable_in(const Variable *variable, const Value *frame, const Lambda *lambda) {
    if (variable->is_constant) return variable->constant;
    if (variable->owner == lambda) return frame[variable->place];
    const Value *captured = as_function(frame[FRAME_FUNCTION])->captured;
    for (const Capture *capture = lambda->captures; capture != NULL; capture = capture->next) {
        if (capture->variable == variable) return *captured;
        captured++;
    }
    return MISSING;
}

static Value entry_binding(const Environment *entry, const Value *frame, const Lambda *lambda) {
    if (entry_kind(entry) == ENTRY_SYMBOL_MACRO)
        return LIST(KEYWORD("SYMBOL-MACRO"), entry->name, entry->datum);
    if (entry_kind(entry) == ENTRY_MUFFLED) return LIST(KEYWORD("MUFFLED"), entry->name);
    if (entry_kind(entry) != ENTRY_VARIABLE && entry_kind(entry) != ENTRY_FUNCTION) return NIL;
    Value kind = entry_kind(entry) == ENTRY_VARIABLE ? KEYWORD("VARIABLE") : KEYWORD("FUNCTION");
    Value value = frame == NULL ? MISSING : variable_in(entry->variable, frame, lambda);
    if (value == MISSING) return LIST(kind, entry->name);
    return LIST(kind, entry->name, unboxed(value), value == unboxed(value) ? NIL : value);
}

Value site_bindings(Value site, const Value *frame) {
    const Environment *scope = as_object(site_parts(site)[SITE_SCOPE]);
    ListBuilder bindings = EMPTY_LIST_BUILDER;
    for (const Environment *entry = scope; entry != NULL; entry = entry->parent) {
        Value binding = entry_binding(entry, frame, scope->lambda);
        if (binding != NIL) list_add(&bindings, binding);
    }
    return bindings.head;
}

Value names_bound_near(Value site) {
    return ((const Environment *)as_object(site_parts(site)[SITE_SCOPE]))->compilation->bound;
}

// A frame may still be running code that has been replaced.
static Value site_of(const Prototype *prototype, const Instruction *instruction) {
    for (; prototype != NULL && prototype->sites != NULL; prototype = prototype->previous) {
        size_t index = ((uintptr_t)instruction - (uintptr_t)prototype->code) / sizeof(Instruction);
        if (index < prototype->code_length) return prototype->sites[index];
    }
    return NIL;
}

// Code made at run time has no place in any source, and borrows that of its caller.
static Value lend_position(Value entries, Value position) {
    for (; position != NIL && entries != NIL && second(car(entries)) == NIL; entries = cdr(entries))
        as_cons(cdr(car(entries)))->car = position;
    return position != NIL ? NIL : entries;
}

static Value describe_frame(const Value *frame, Value site, bool has_values) {
    const Prototype *prototype = as_function(frame[FRAME_FUNCTION])->prototype;
    return LIST(prototype->is_top_level ? NIL : frame[FRAME_FUNCTION], NIL,
                has_values ? frame_arguments(frame, &prototype->signature) : NIL, site,
                has_values ? site_bindings(site, frame) : NIL);
}

Value user_backtrace(size_t limit, bool has_values, size_t *total) {
    ListBuilder entries = EMPTY_LIST_BUILDER;
    Value unplaced = NIL;
    const Instruction *instruction = vm.instruction;
    *total = 0;
    for (const Value *frame = vm.frame; frame != NULL; frame = caller_frame(frame)) {
        Value function = frame[FRAME_FUNCTION];
        Value site = function == NIL ? NIL : site_of(as_function(function)->prototype, instruction);
        if (site != NIL) {
            if (++*total <= limit) {
                list_add(&entries, describe_frame(frame, site, has_values));
                if (unplaced == NIL) unplaced = entries.last;
            } else if (!has_values) {
                break;
            }
            unplaced = lend_position(unplaced, site_parts(site)[SITE_POSITION]);
        }
        instruction = (const Instruction *)frame[FRAME_RETURN];
    }
    return entries.head;
}
