// Calls: finding the function, arranging its arguments, entering from C, and returning values.
//
// A call from Lisp to Lisp stays in the dispatch loop, and takes no C stack. Only a builtin that
// calls a function enters the loop afresh. The first value travels in a register, and any others
// in a buffer that the next call may overwrite.
#include "vm/call.h"

#include "object/hooks.h"
#include "object/text.h"
#include "vm/instruction.h"

Translator translator;

void fill_function(Function *function, Prototype *prototype, BuiltinBody *body) {
    const Signature *signature = &prototype->signature;
    bool is_fixed = signature->optional == 0 && !signature->has_rest && !signature->has_keys;
    uint16_t arity = is_fixed ? (uint16_t)signature->required : NO_ARITY;
    if (body == NULL)
        *function = (Function){arity, NO_ARITY, FUNCTION_COMPILED, {prototype->code}, prototype};
    else
        *function = (Function){NO_ARITY, arity, FUNCTION_BUILTIN, {.body = body}, prototype};
}

Function *make_function(Prototype *prototype, BuiltinBody *body) {
    Function *function = allocate(sizeof(Function) + prototype->capture_count * sizeof(Value));
    fill_function(function, prototype, body);
    return function;
}

void discard_machine_code(void) {
    if (translator.discard != NULL) translator.discard();
}

void note_layout_change(const Layout *layout) {
    if (layout->header.flags & LAYOUT_RELIED_ON) discard_machine_code();
}

void note_redefinition(Symbol *symbol) {
    if (!(symbol->flags & SYMBOL_RELIED_ON)) return;
    symbol->flags |= SYMBOL_UNSTEADY;
    discard_machine_code();
}

// Only the opcode changes, since a call that this instruction made may have yet to return to it.
void forward_code(const Prototype *prototype) {
    if (prototype->unit != NULL) discard_machine_code();
    ((Instruction *)prototype->code)->opcode = OP_FORWARD;
}

// Finding the function

Value defined_function(Value cell, Value name) {
    FunctionKind kind = as_function(cell)->kind;
    if (kind == FUNCTION_COMPILED || kind == FUNCTION_BUILTIN) return cell;
    bool is_operator = kind == FUNCTION_MACRO || as_symbol(name)->special_form != 0;
    const char *message = is_operator ? "~s is a macro or a special operator, not a function"
                                      : "the function ~s is undefined";
    Value accessor = symbol_info(name, KEYWORD("SETF-OF"));
    if (accessor != NIL) name = LIST(SYMBOL("SETF"), accessor);
    raise_condition(SYMBOL("UNDEFINED-FUNCTION"), LIST(KEYWORD("NAME"), name), message, name);
}

Value use_observer(void) {
    return LISP_VARIABLE(ON_USE);
}

Value resolve_function(Value designator) {
    if (LIKELY(is_function(designator))) return designator;
    if (!is_symbol(designator)) raise_type_error(designator, "(or function symbol)", "a function");
    Value observer = as_symbol(use_observer())->value;
    if (is_function(observer)) {
        Value chosen = CALL(observer, KEYWORD("RESOLVED"), designator, NIL);
        if (is_function(chosen)) return chosen;
    }
    return defined_function(as_symbol(designator)->function, designator);
}

// Arranging arguments

static Value shown_name(const Prototype *prototype) {
    return prototype->name == NIL ? SYMBOL("LAMBDA") : prototype->name;
}

static _Noreturn void raise_wrong_count(const Prototype *prototype, size_t count) {
    const Signature *signature = &prototype->signature;
    bool too_few = count < signature->required;
    bool is_fixed = signature->optional == 0 && !signature->has_rest && !signature->has_keys;
    size_t wanted = signature->required + (too_few ? 0 : signature->optional);
    const char *bound = is_fixed ? "" : too_few ? "at least " : "at most ";
    raise_program_error_at(NIL, "~s takes ~a~d argument~:p (~{~a~^ ~}), but was given ~d",
                           shown_name(prototype), string_from_utf8(bound), from_size(wanted),
                           prototype->lambda_list, from_size(count));
}

static _Noreturn void raise_unknown_keyword(const Prototype *prototype, Value key) {
    const Vector *keys = as_vector(prototype->signature.keys);
    Value choices = list_from_array(keys->length, keys->items);
    raise_condition(
        SYMBOL("UNKNOWN-KEYWORD"), LIST(KEYWORD("GIVEN"), key, KEYWORD("CHOICES"), choices),
        "~s has no keyword argument ~s; it takes (~{~s~^ ~})", shown_name(prototype), key, choices);
}

static bool allows_other_keys(const Value *pairs, size_t count) {
    for (size_t index = 0; index < count; index += 2) {
        if (pairs[index] == KEYWORD("ALLOW-OTHER-KEYS")) return pairs[index + 1] != NIL;
    }
    return false;
}

// Fills SLOTS, one for each of the prototype's keywords, from COUNT keywords and values.
static void match_keywords(const Prototype *prototype, const Value *pairs, size_t count,
                           Value *slots) {
    const Signature *signature = &prototype->signature;
    const Value *keys = as_vector(signature->keys)->items;
    if (count % 2 != 0) {
        size_t before = signature->required + signature->optional;
        raise_program_error("~s wants keywords and values in pairs~@[ after ~d argument~:p~], "
                            "but got (~{~s~^ ~}); it takes~{ ~s~}",
                            shown_name(prototype), before == 0 ? NIL : from_size(before),
                            list_from_array(count, pairs),
                            list_from_array(signature->key_count, keys));
    }
    for (size_t slot = 0; slot < signature->key_count; slot++) slots[slot] = MISSING;
    for (const Value *pair = pairs; pair < pairs + count; pair += 2) {
        size_t slot = 0;
        while (slot < signature->key_count && keys[slot] != pair[0]) slot++;
        if (slot < signature->key_count) {
            if (slots[slot] == MISSING) slots[slot] = pair[1];
        } else if (!signature->allow_other_keys && pair[0] != KEYWORD("ALLOW-OTHER-KEYS") &&
                   !allows_other_keys(pairs, count)) {
            raise_unknown_keyword(prototype, pair[0]);
        }
    }
}

// Replaces the COUNT arguments after the optional ones by the rest list and the keywords' values.
static void arrange_extras(const Prototype *prototype, Value *extras, size_t count) {
    const Signature *signature = &prototype->signature;
    Value *slots = extras + count + 1;
    Value rest = signature->has_rest ? list_from_array(count, extras) : NIL;
    if (signature->has_keys) match_keywords(prototype, extras, count, slots);
    if (signature->has_rest) *extras++ = rest;
    for (size_t slot = 0; slot < signature->key_count; slot++) extras[slot] = slots[slot];
}

size_t arrange_any_arguments(const Function *function, Value *arguments, size_t count) {
    const Prototype *prototype = function->prototype;
    const Signature *signature = &prototype->signature;
    size_t positional = signature->required + signature->optional;
    size_t size = positional + signature->has_rest + signature->key_count;
    if (count < signature->required) raise_wrong_count(prototype, count);
    if (signature->has_rest && function->kind == FUNCTION_BUILTIN) {
        while (count < positional) arguments[count++] = MISSING;
        return count;
    }
    if (count <= positional) {
        while (count < size) arguments[count++] = MISSING;
        if (signature->has_rest) arguments[positional] = NIL;
        return size;
    }
    if (!signature->has_rest && !signature->has_keys) raise_wrong_count(prototype, count);
    vm.top = arguments + count;
    arrange_extras(prototype, arguments + positional, count - positional);
    return size;
}

size_t spread_arguments(Value *arguments, size_t count) {
    Value list = arguments[--count];
    size_t length = list_length(list);
    if ((ptrdiff_t)(count + length) > vm.limit - arguments) raise_vm_stack_overflow();
    for (; list != NIL; list = as_cons(list)->cdr) arguments[count++] = as_cons(list)->car;
    return count;
}

// Entering from C

// The code of a stub frame. The callee returns as if to a call at the first instruction.
static const Instruction stub_code[] = {{.opcode = OP_CALL_VALUE, .a = 1 + FRAME_HEADER},
                                        {.opcode = OP_RETURN_TO_C}};

Value *caller_frame(const Value *frame) {
    if (frame[FRAME_FUNCTION] == NIL) return (Value *)frame[FRAME_RESUME];
    return (Value *)frame - ((const Instruction *)frame[FRAME_RETURN])->a;
}

static inline Value run_compiled(Value *frame, const Function *function) {
    const void *entry = function->prototype->entry;
    if (entry == NULL) return execute(frame, function->code);
    Value result = translator.call(frame, entry);
    return LIKELY(result != MULTIPLE) ? result : execute(vm.frame, vm.instruction);
}

Value call(Value function, size_t count, const Value *arguments) {
    function = resolve_function(function);
    const Function *callee = as_function(function);
    Value *stub = vm.top + FRAME_HEADER, *frame = stub + 1 + FRAME_HEADER;
    if (UNLIKELY(frame + count > vm.limit)) raise_vm_stack_overflow();
    check_c_stack();
    poll_interrupt();
    stub[FRAME_RESUME] = (Value)vm.frame;
    stub[FRAME_RETURN] = (Value)vm.instruction;
    stub[FRAME_FUNCTION] = NIL;
    frame[FRAME_RETURN] = (Value)stub_code;
    frame[FRAME_FUNCTION] = function;
    for (size_t index = 0; index < count; index++) frame[index] = arguments[index];
    if (count >= NO_ARITY || (count != callee->compiled_arity && count != callee->builtin_arity))
        count = arrange_arguments(callee, frame, count);
    frame[FRAME_RESUME] = translator.return_to_vm;
    vm.top = frame + count;
    struct Ground *ground = vm.ground;
    vm.ground = NULL;
    Value result = callee->kind == FUNCTION_BUILTIN ? builtin_result(callee->body(frame, count))
                                                    : run_compiled(frame, callee);
    vm.ground = ground;
    vm.frame = (Value *)stub[FRAME_RESUME];
    vm.instruction = (const Instruction *)stub[FRAME_RETURN];
    vm.top = stub - FRAME_HEADER;
    return result;
}

// Values

void check_value_count(size_t count) {
    if (count >= MULTIPLE_VALUES_LIMIT)
        raise_error("~d values are too many: the most is ~d", from_size(count),
                    from_size(MULTIPLE_VALUES_LIMIT - 1));
}

Value pass_values(Value first) {
    vm.values[0] = first;
    return MULTIPLE;
}

Value values_to_list(Value first) {
    vm.values[0] = first;
    return list_from_array(vm.value_count, vm.values);
}

Value save_values(void) {
    return vm.value_count == 1 ? T : values_to_list(NIL);
}

void restore_values(Value saved) {
    vm.value_count = saved == T;
    for (; is_cons(saved); saved = cdr(saved)) vm.values[vm.value_count++] = car(saved);
}

bool is_always_ticking;

void poll_between_instructions(void) {
    if (pending_interrupt == 0) return;
    Value saved = save_values();
    handle_interrupt();
    restore_values(saved);
    if (is_always_ticking && pending_interrupt == 0) pending_interrupt = PROFILER_TICK;
}
