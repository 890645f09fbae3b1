// Code generation for variables, closures, calls and multiple values.
//
// Each node of the tree is generated for a Target, which says whether its values are dropped, put
// in a register or returned. Registers are taken and given back like a stack, so a call's arguments
// end up topmost, where they become the callee's frame.
#include "compiler/emit.h"

#include "object/hooks.h"

size_t result_register(Generator *generator, Target target) {
    bool has_place = target.want == WANT_ONE || target.want == WANT_ALL;
    return has_place ? target.place : take_register(generator);
}

void deliver(Generator *generator, Target target, size_t place) {
    if (target.want == WANT_RETURN) emit(generator, OP_RETURN, place, 0, 0);
    if (target.want == WANT_ONE || target.want == WANT_ALL)
        emit_move(generator, target.place, place);
    if (target.want == WANT_ALL) emit(generator, OP_ONE_VALUE, 0, 0, 0);
}

static void deliver_new(Generator *generator, Target target, Opcode opcode, size_t b, Value datum) {
    size_t place = result_register(generator, target);
    emit_constant(generator, opcode, place, b, datum);
    deliver(generator, target, place);
}

static void deliver_constant(Generator *generator, Target target, Value datum) {
    if (target.want == WANT_RETURN)
        emit_constant(generator, OP_RETURN_CONSTANT, 0, 0, datum);
    else if (target.want != WANT_NOTHING)
        deliver_new(generator, target, OP_CONSTANT, 0, datum);
}

static void generate_into(Generator *generator, const Node *node, size_t place) {
    generate(generator, node, (Target){WANT_ONE, place});
}

static size_t generate_into_new(Generator *generator, const Node *node) {
    size_t place = take_register(generator);
    generate_into(generator, node, place);
    return place;
}

// Variables

// A closure holds copies of its variables. If one of them can change, all the copies must see that,
// so what is copied is a box.
static bool is_boxed(const Variable *variable) {
    return variable->is_captured && variable->is_assigned;
}

Value known_value(const Node *node) {
    if (node->kind == NODE_VARIABLE && node->variable->is_constant) return node->variable->constant;
    return node->kind == NODE_CONSTANT ? node->datum : UNBOUND;
}

static bool is_in_register(const Generator *generator, const Node *node) {
    return node->kind == NODE_VARIABLE && node->variable->owner == generator->lambda &&
           !is_boxed(node->variable) && !node->variable->is_constant;
}

// Returns where this lambda's closures hold VARIABLE, which is added to them if it is new.
static size_t capture_index(Generator *generator, const Variable *variable) {
    size_t index = 0;
    Capture **link = &generator->captures;
    for (; *link != NULL && (*link)->variable != variable; link = &(*link)->next) index++;
    if (*link == NULL) {
        if (index == REGISTER_LIMIT) raise_program_error("this closure has too many variables");
        *link = allocate(sizeof(Capture));
        (*link)->variable = variable;
        generator->lambda->prototype->capture_count++;
    }
    return index;
}

// Returns a register that holds the variable, or its box if it has one.
size_t variable_register(Generator *generator, const Variable *variable) {
    if (variable->owner == generator->lambda) return variable->place;
    size_t place = take_register(generator);
    emit(generator, OP_CAPTURED, place, capture_index(generator, variable), 0);
    return place;
}

size_t generate_operand(Generator *generator, const Node *node) {
    if (node->kind == NODE_ARGUMENT) return generator->argument_base + node->index;
    if (!is_in_register(generator, node)) return generate_into_new(generator, node);
    for (const Node *later = node->next; later != NULL; later = later->next) {
        if (later->assigns && node->variable->is_assigned)
            return generate_into_new(generator, node);
    }
    return node->variable->place;
}

static void generate_variable(Generator *generator, const Node *node, Target target) {
    const Variable *variable = node->variable;
    if (target.want == WANT_NOTHING) return;
    if (variable->is_constant)
        deliver_constant(generator, target, known_value(node));
    else if (is_boxed(variable))
        deliver_new(generator, target, OP_UNBOX, variable_register(generator, variable), 0);
    else if (variable->owner != generator->lambda)
        deliver_new(generator, target, OP_CAPTURED, capture_index(generator, variable), 0);
    else
        deliver(generator, target, variable->place);
}

static void generate_assignment(Generator *generator, const Node *node, Target target) {
    size_t place;
    if (node->kind == NODE_SET_GLOBAL) {
        place = generate_operand(generator, node->first);
        emit_constant(generator, OP_SET_GLOBAL, place, 0, node->datum);
    } else if (is_boxed(node->variable)) {
        place = generate_operand(generator, node->first);
        emit(generator, OP_SET_BOX, place, variable_register(generator, node->variable), 0);
    } else {
        place = node->variable->place;
        generate_into(generator, node->first, place);
    }
    deliver(generator, target, place);
}

// An argument stays in its register, where its default goes if it is missing.
static size_t generate_argument(Generator *generator, const Node *argument) {
    size_t place = generator->argument_base + argument->index;
    if (argument->first != NULL) {
        Label *given = make_label();
        emit_branch(generator, OP_UNLESS_EQ_CONSTANT, place, MISSING, given);
        generate_into(generator, argument->first, place);
        place_label(generator, given);
    }
    return place;
}

static size_t take_variable_register(Generator *generator) {
    size_t place = take_register(generator);
    generator->variables_end = place + 1;
    return place;
}

// Macros bind many variables that only rename a constant or another variable. They cost nothing.
static void initialize_variable(Generator *generator, const Node *binding, const Node *let) {
    Variable *variable = binding->variable;
    const Node *value = binding->first;
    bool is_fixed = !variable->is_assigned && !variable->is_special;
    variable->is_constant = is_fixed && known_value(value) != UNBOUND;
    if (variable->is_constant)
        variable->constant = known_value(value);
    else if (value->kind == NODE_ARGUMENT)
        variable->place = generate_argument(generator, value);
    else if (is_fixed && is_in_register(generator, value) &&
             !(let->assigns && value->variable->is_assigned))
        variable->place = value->variable->place;
    else
        generate_into(generator, value, variable->place = take_variable_register(generator));
}

// Makes the value in VARIABLE's register its binding. A let does so only once it has all the
// values, which must not see the new bindings.
static void activate_variable(Generator *generator, const Variable *variable) {
    if (is_boxed(variable)) emit(generator, OP_BOX, variable->place, 0, 0);
    if (variable->is_special) {
        emit_constant(generator, OP_BIND, variable->place, 0, variable->name);
        open_extent(generator, false);
    }
}

static void generate_let(Generator *generator, const Node *node, Target target) {
    const Extent *outer = generator->extent;
    for (const Node *binding = node->first; binding != node->last; binding = binding->next) {
        initialize_variable(generator, binding, node);
        if (node->kind == NODE_LET_STAR) activate_variable(generator, binding->variable);
    }
    if (node->kind == NODE_LET) {
        for (const Node *binding = node->first; binding != node->last; binding = binding->next)
            activate_variable(generator, binding->variable);
    }
    Target inner = generator->extent == outer ? target : target_within_extent(generator, target);
    generate(generator, node->last, inner);
    emit_unwinding(generator, outer);
    generator->extent = outer;
    finish_after_extent(generator, target, inner);
}

// Closures

// Returns the variables that LAMBDA captures.
static const Capture *generate_code(Lambda *lambda) {
    const Signature *signature = &lambda->prototype->signature;
    size_t size = (size_t)signature->required + signature->optional + signature->has_rest +
                  signature->key_count;
    Generator generator = {.lambda = lambda,
                           .site = NIL,
                           .next_register = size,
                           .frame_size = size,
                           .variables_end = size,
                           .captures = lambda->captures};
    generate(&generator, lambda->body, (Target){WANT_RETURN, 0});
    finish_code(&generator);
    lambda->body = NULL;
    return lambda->captures = generator.captures;
}

Value generate_function(Lambda *lambda) {
    generate_code(lambda);
    return tag_pointer(make_function(lambda->prototype, NULL), TAG_FUNCTION);
}

// A lambda that captures nothing is a constant. Otherwise `captures` tells the VM where to find
// each value: in a register of this frame or, if negative, in this function's own closure.
static void generate_lambda(Generator *generator, const Node *node, Target target) {
    const Capture *capture = generate_code(node->lambda);
    Prototype *prototype = node->lambda->prototype;
    if (capture == NULL) {
        Value function = tag_pointer(make_function(prototype, NULL), TAG_FUNCTION);
        deliver_constant(generator, target, function);
        return;
    }
    prototype->captures = allocate_raw(prototype->capture_count * sizeof(int32_t));
    for (int32_t *source = prototype->captures; capture != NULL; capture = capture->next) {
        const Variable *variable = capture->variable;
        *source++ = variable->owner == generator->lambda
                        ? (int32_t)variable->place
                        : ~(int32_t)capture_index(generator, variable);
    }
    deliver_new(generator, target, OP_CLOSURE, 0, from_object(prototype));
}

// The closures capture each other, so they are filled a second time when all of them exist.
static void generate_labels(Generator *generator, const Node *node, Target target) {
    for (const Node *binding = node->first; binding != node->last; binding = binding->next)
        binding->variable->place = take_register(generator);
    for (const Node *binding = node->first; binding != node->last; binding = binding->next)
        generate_into(generator, binding->first, binding->variable->place);
    for (const Node *binding = node->first; binding != node->last; binding = binding->next)
        emit(generator, OP_CAPTURE, binding->variable->place, 0, 0);
    generate(generator, node->last, target);
}

// Calls

static void generate_arguments(Generator *generator, const Node *first) {
    for (const Node *node = first; node != NULL; node = node->next)
        generate_into_new(generator, node);
}

// The user's frame stays while a library function runs, so that an error in it has a place.
// Under --debug it always does.
static bool keeps_frame(const Generator *generator, const Node *function) {
    const Prototype *caller = generator->lambda->prototype;
    if (is_library(caller)) return false;
    if (as_symbol(LISP_VARIABLE(DEBUGGING))->value == T) return true;
    if (caller->is_top_level || function->kind == NODE_ORIGINAL) return true;
    if (function->kind != NODE_FUNCTION) return false;
    const Prototype *callee = as_function(as_symbol(function->datum)->function)->prototype;
    return callee != NULL && is_library(callee) && callee->capture_count == 0 &&
           function->datum != caller->name;
}

// The arguments are in the registers from BASE up. Even a tail call has a return after it, since a
// builtin does not take the caller's frame, and comes back.
static void emit_call(Generator *generator, Opcode opcode, size_t base, Value name, Target target,
                      bool is_tail) {
    size_t count = generator->next_register - base;
    size_t place = result_register(generator, target);
    emit(generator, is_tail ? opcode + (OP_TAIL_CALL - OP_CALL) : opcode, base, count, place);
    generator->drafts[generator->count - 1].instruction.constant = name;
    if (target.want == WANT_RETURN)
        emit(generator, OP_RETURN_ALL, place, 0, 0);
    else
        emit_profiler_poll(generator);
}

static void generate_call(Generator *generator, const Node *node, Target target) {
    const Node *function = node->first;
    Opcode opcode = node->kind == NODE_APPLY          ? OP_APPLY
                    : function->kind == NODE_FUNCTION ? OP_CALL
                    : function->kind == NODE_ORIGINAL ? OP_CALL_ORIGINAL
                                                      : OP_CALL_VALUE;
    for (int word = 0; word < FRAME_HEADER; word++) take_register(generator);
    size_t base = generator->next_register;
    if (opcode >= OP_CALL_VALUE) generate_into(generator, function, base - 1);
    generate_arguments(generator, function->next);
    emit_call(generator, opcode, base, opcode >= OP_CALL_VALUE ? NIL : function->datum, target,
              target.want == WANT_RETURN && !keeps_frame(generator, function));
}

void generate_primitive_call(Generator *generator, const Node *node, Target target) {
    for (int word = 0; word < FRAME_HEADER; word++) take_register(generator);
    size_t base = generator->next_register;
    generate_arguments(generator, node->first);
    emit_call(generator, OP_CALL_ORIGINAL, base, node->datum, target, false);
}

// Multiple values

static void generate_values(Generator *generator, const Node *node, Target target) {
    size_t base = generator->next_register;
    if (node->count == 1) {
        deliver(generator, target, generate_operand(generator, node->first));
        return;
    }
    generate_arguments(generator, node->first);
    size_t place = result_register(generator, target);
    emit(generator, OP_VALUES, base, node->count, place);
    if (target.want == WANT_RETURN) emit(generator, OP_RETURN_ALL, place, 0, 0);
}

static void generate_receive(Generator *generator, const Node *node, Target target) {
    size_t outer_base = generator->argument_base, base = take_variable_register(generator);
    generate(generator, node->first, (Target){node->index > 1 ? WANT_ALL : WANT_ONE, base});
    for (size_t index = 1; index < node->index; index++) take_variable_register(generator);
    if (node->index > 1) emit(generator, OP_RECEIVE, base, node->index, 0);
    generator->argument_base = base;
    generate(generator, node->last, target);
    generator->argument_base = outer_base;
}

static void generate_list_values(Generator *generator, const Node *node, Target target) {
    size_t first = take_register(generator);
    generate(generator, node->first, (Target){WANT_ALL, first});
    deliver_new(generator, target, OP_LIST_VALUES, first, 0);
}

// The rest

static void generate_datum(Generator *generator, const Node *node, Target target) {
    Opcode opcode = node->kind == NODE_GLOBAL     ? OP_GLOBAL
                    : node->kind == NODE_FUNCTION ? OP_FUNCTION
                                                  : OP_ORIGINAL;
    if (node->kind == NODE_CONSTANT)
        deliver_constant(generator, target, node->datum);
    else
        deliver_new(generator, target, opcode, 0, node->datum);
}

static void generate_progn(Generator *generator, const Node *node, Target target) {
    for (const Node *form = node->first; form != node->last; form = form->next)
        generate(generator, form, (Target){WANT_NOTHING, 0});
    generate(generator, node->last, target);
}

static NodeGenerator *const generators[] = {
    [NODE_CONSTANT] = generate_datum,
    [NODE_VARIABLE] = generate_variable,
    [NODE_SET_VARIABLE] = generate_assignment,
    [NODE_GLOBAL] = generate_datum,
    [NODE_SET_GLOBAL] = generate_assignment,
    [NODE_FUNCTION] = generate_datum,
    [NODE_ORIGINAL] = generate_datum,
    [NODE_LAMBDA] = generate_lambda,
    [NODE_IF] = generate_if,
    [NODE_OR] = generate_or,
    [NODE_PROGN] = generate_progn,
    [NODE_LET] = generate_let,
    [NODE_LET_STAR] = generate_let,
    [NODE_LABELS] = generate_labels,
    [NODE_CALL] = generate_call,
    [NODE_APPLY] = generate_call,
    [NODE_PRIMITIVE] = generate_primitive,
    [NODE_VALUES] = generate_values,
    [NODE_RECEIVE] = generate_receive,
    [NODE_LIST_VALUES] = generate_list_values,
    [NODE_BLOCK] = generate_block,
    [NODE_RETURN_FROM] = generate_return_from,
    [NODE_TAGBODY] = generate_tagbody,
    [NODE_GO] = generate_go,
    [NODE_CATCH] = generate_catch,
    [NODE_PROTECT] = generate_protect,
    [NODE_THROW] = generate_throw,
};

// A node that generation makes up for itself leaves its site blank, and shares the one round it.
enum { NO_SITE = 0 };

void generate(Generator *generator, const Node *node, Target target) {
    check_c_stack();
    size_t outer_registers = generator->next_register, outer_variables = generator->variables_end;
    Value outer_site = generator->site;
    if (node->site != NO_SITE) generator->site = node->site;
    generators[node->kind](generator, node, target);
    generator->site = outer_site;
    generator->next_register = outer_registers;
    generator->variables_end = outer_variables;
}
