// Calls. One whose function is known has its arguments arranged here and now, and goes straight to
// a version of the function for their types.
#include "native/translate.h"

enum { MOST_ARGUMENTS = 40, MOST_IN_REST = 8, MOST_SPREAD = 8 };

Value steady_function(Value symbol, const Value *cell) {
    Symbol *cells = as_symbol(symbol);
    if (as_function(*cell)->kind > FUNCTION_BUILTIN || (cells->flags & SYMBOL_UNSTEADY))
        return UNBOUND;
    if (!(cells->flags & SYMBOL_RELIED_ON)) keep(symbol);
    cells->flags |= SYMBOL_RELIED_ON;
    return *cell;
}

static const Value *named_cell(const Instruction *instruction) {
    switch (plain_opcode(instruction)) {
    case OP_CALL:
    case OP_TAIL_CALL: return &as_symbol(instruction->constant)->function;
    case OP_CALL_ORIGINAL:
    case OP_TAIL_CALL_ORIGINAL: return &as_symbol(instruction->constant)->original;
    default: return NULL;
    }
}

Value steady_callee(const Instruction *instruction) {
    const Value *cell = named_cell(instruction);
    return cell == NULL ? UNBOUND : steady_function(instruction->constant, cell);
}

// APPLY. Its code is for lists of one length, and is then that of any other call.

static bool is_apply(void) {
    return run.instruction->opcode == OP_APPLY || run.instruction->opcode == OP_TAIL_APPLY;
}

static size_t list_place(void) {
    return (size_t)run.instruction->a + run.instruction->b - 1;
}

static bool require_length(void) {
    size_t length = 0;
    Value list = peek(place_source(list_place()));
    for (; is_cons(list) && length < MOST_SPREAD; list = cdr(list)) length++;
    if (list != NIL) return false;
    run.argument_count += length - 1;
    for (asm_move(R0, operand(place_source(list_place()), R0)); length > 0; length--) {
        compare_tag(R0, A_CONS);
        guard(NOT_EQUAL);
        load(R0, FIELD(R0, TAG_CONS, Cons, cdr));
    }
    asm_compare(R0, immediate(NIL));
    guard(NOT_EQUAL);
    return true;
}

// It spoils R0.
static void spread(void) {
    if (!is_apply()) return;
    asm_move(R0, operand(place_source(list_place()), R0));
    for (size_t place = list_place(); place < run.instruction->a + run.argument_count; place++) {
        set_loaded(place, FIELD(R0, TAG_CONS, Cons, car));
        load(R0, FIELD(R0, TAG_CONS, Cons, cdr));
    }
}

// Arranging arguments, as arrange_any_arguments does

static bool is_spread(size_t place) {
    return is_apply() && place >= list_place();
}

// The keyword at PLACE if it is a constant, or is in APPLY's list just now. Else UNBOUND.
static Value keyword_at(size_t place) {
    if (!is_spread(place)) return trace_copy(run.unit, run.instruction, place).constant;
    Value list = peek(place_source(list_place()));
    for (; place > list_place(); place--) list = cdr(list);
    return car(list);
}

// The slot that KEY names, or the number of slots.
static size_t keyword_slot(const Signature *signature, Value key) {
    size_t slot = 0;
    while (slot < signature->key_count && as_vector(signature->keys)->items[slot] != key) slot++;
    return slot;
}

// Guards that APPLY's list has the keywords that it has now. The first of the pairs is at FIRST.
static void require_keywords(size_t first, size_t end) {
    if (!is_apply()) return;
    asm_move(R0, operand(place_source(list_place()), R0));
    for (size_t place = list_place(); place < end; place++) {
        if (place >= first && (place - first) % 2 == 0) {
            asm_compare_stored(BITS_64, FIELD(R0, TAG_CONS, Cons, car),
                               immediate(keep(keyword_at(place))));
            guard(NOT_EQUAL);
        }
        load(R0, FIELD(R0, TAG_CONS, Cons, cdr));
    }
}

static bool can_arrange(const Function *callee) {
    const Signature *signature = &callee->prototype->signature;
    size_t count = run.argument_count, positional = signature->required + signature->optional;
    if (count < signature->required || count + positional + signature->key_count > MOST_ARGUMENTS)
        return false;
    if (count <= positional) return true;
    if (signature->has_rest && callee->kind == FUNCTION_COMPILED &&
        count - positional > MOST_IN_REST)
        return false;
    if (!signature->has_keys) return signature->has_rest;
    for (size_t index = positional; index < count; index += 2) {
        Value key = keyword_at(run.instruction->a + index);
        if (!is_symbol(key) ||
            (keyword_slot(signature, key) == signature->key_count && !signature->allow_other_keys))
            return false;
    }
    return (count - positional) % 2 == 0;
}

static void gather_rest(size_t first, size_t end) {
    for (size_t place = end; place-- > first; run.pinned = 0) {
        emit_allocation(sizeof(Cons));
        store(FIELD(R0, 0, Cons, car), operand(place_source(place), R1));
        store(FIELD(R0, 0, Cons, cdr),
              place + 1 == end ? immediate(NIL) : operand(place_source(place + 1), R1));
        asm_operate(ADD, R0, R0, immediate(TAG_CONS));
        set(place, in(R0), A_CONS);
    }
}

// The values wait above both the pairs and the slots. Of two for one keyword, the first counts.
static void sort_keywords(const Signature *signature, size_t first, size_t end) {
    size_t waiting = end + signature->key_count;
    uint64_t given = 0;
    for (size_t place = end; place > first; place -= 2) {
        size_t slot = keyword_slot(signature, keyword_at(place - 2));
        if (slot < signature->key_count) copy(waiting + slot, place_source(place - 1));
        given |= (uint64_t)1 << slot;
    }
    if (signature->has_rest) gather_rest(first++, end);
    for (size_t slot = 0; slot < signature->key_count; slot++)
        copy(first + slot,
             given >> slot & 1 ? place_source(waiting + slot) : constant_source(MISSING));
}

// Returns how many words the arguments then fill.
static size_t arrange(const Function *callee) {
    const Signature *signature = &callee->prototype->signature;
    size_t base = run.instruction->a, count = run.argument_count;
    size_t positional = signature->required + signature->optional;
    size_t size = positional + signature->has_rest + signature->key_count;
    if (signature->has_keys) require_keywords(base + positional, base + count);
    spread();
    if (signature->has_rest && callee->kind == FUNCTION_BUILTIN)
        size = count > positional ? count : positional;
    else if (count > positional && signature->has_keys)
        sort_keywords(signature, base + positional, base + count);
    else if (count > positional)
        gather_rest(base + positional, base + count);
    for (size_t index = count; index < size && count <= positional; index++)
        copy(base + index,
             constant_source(index == positional && signature->has_rest ? NIL : MISSING));
    return size;
}

// Entering and returning

static bool is_in_tail(void) {
    return is_tail_call(plain_opcode(run.instruction));
}

static void check_stack(void) {
    if (is_in_tail()) return;
    asm_compare_stored(BITS_64, in_memory(&vm.limit), in(FRAME));
    jump_to_step(BELOW);
}

static void push_frame(Operand function) {
    ptrdiff_t base = run.instruction->a;
    store(in_frame(base + FRAME_FUNCTION), function);
    store(in_frame(base + FRAME_RETURN), address_of(run.instruction));
    asm_operate(ADD, FRAME, FRAME, immediate((size_t)base * sizeof(Value)));
}

static void take_result(void) {
    forget_cache();
    forget_overwritten();
    set(run.instruction->c, in(R0), UNKNOWN);
}

static void pop_frame(void) {
    asm_operate(ADD, FRAME, FRAME, immediate(-(run.instruction->a * sizeof(Value))));
    take_result();
}

// It spoils R0.
static void replace_frame(Operand function, size_t count) {
    store(in_frame(FRAME_FUNCTION), function);
    for (size_t index = 0; index < count; index++)
        copy(index, place_source(run.instruction->a + index));
    run.next = NULL;
}

static Context callee_context(size_t base, size_t count) {
    Context context = {0};
    for (size_t index = 0; index < count; index++) {
        context.types[index] = known_type(place_source(base + index));
        if (base == 0 && run.context.cached[index % CACHE_COUNT] == index + 1)
            context.cached[index % CACHE_COUNT] = (uint16_t)(index + 1);
    }
    return context;
}

// Brings the first of COUNT arguments into the cache registers that they have in the callee, whose
// frame is FRAME already. Going upwards overwrites none that is still needed, unless they move up.
static void pass_in_cache(Context *callee, size_t count) {
    size_t base = run.instruction->a;
    if (count > CACHE_COUNT / 2) count = CACHE_COUNT / 2;
    for (size_t turn = 0; turn < count; turn++) {
        size_t index = base % CACHE_COUNT <= CACHE_COUNT / 2 ? turn : count - 1 - turn;
        if (run.context.cached[(base + index) % CACHE_COUNT] == base + index + 1)
            asm_move(home_of(index), in(home_of(base + index)));
        else
            load(home_of(index), in_frame((ptrdiff_t)index));
        callee->cached[index] = (uint16_t)(index + 1);
    }
}

// The function is a constant, or else a closure of MODEL's prototype in the register below the
// arguments.
static void call_compiled(const Function *model, Source function) {
    check_stack();
    size_t count = arrange(model);
    bool is_tail = is_in_tail();
    if (is_tail)
        replace_frame(operand(function, R0), count);
    else
        push_frame(operand(function, R0));
    Context context = callee_context(is_tail ? 0 : run.instruction->a, count);
    if (!is_tail) pass_in_cache(&context, count);
    transfer_to(model->prototype, &context, !is_tail);
    if (!is_tail) pop_frame();
}

static void call_builtin(Value function) {
    size_t base = run.instruction->a, count = arrange(as_function(function));
    if (as_function(function)->prototype->capture_count > 0)
        store(in_frame((ptrdiff_t)base + FRAME_FUNCTION), immediate(function));
    emit_publish(base + count);
    asm_operate(ADD, R0, FRAME, immediate(base * sizeof(Value)));
    asm_move(R1, immediate(count));
    asm_move(LAST_CACHE, C_FUNCTION(as_function(function)->body));
    asm_call(routines.call_builtin);
    take_result();
}

static bool call_known(Value function) {
    if (run.attempt < PLAIN_ATTEMPT && !is_apply() &&
        (translate_in_line(function) || enter_guest(function)))
        return true;
    if (give_up_guest()) return true;
    if (!can_arrange(as_function(function))) return false;
    box_all();
    if (as_function(function)->kind == FUNCTION_BUILTIN)
        call_builtin(function);
    else
        call_compiled(as_function(function), constant_source(function));
    return true;
}

// Calls any closure of the same lambda as MODEL. It is in R2.
static bool call_alike(const Function *model) {
    if (!can_arrange(model)) return false;
    keep(from_object(model->prototype));
    asm_compare_stored(BITS_64, FIELD(R2, TAG_FUNCTION, Function, prototype),
                       address_of(model->prototype));
    guard(NOT_EQUAL);
    call_compiled(model, place_source((size_t)run.instruction->a - 1));
    return true;
}

// Calls any compiled function that takes just these arguments. It is in R2.
static bool call_unknown(void) {
    size_t count = run.argument_count;
    if (count > MOST_ARGUMENTS) return false;
    asm_load(BITS_16, R0, FIELD(R2, TAG_FUNCTION, Function, compiled_arity));
    asm_compare(R0, immediate(count));
    guard(NOT_EQUAL);
    check_stack();
    spread();
    if (is_in_tail())
        replace_frame(in(R2), count);
    else
        push_frame(in(R2));
    load(R1, FIELD(R2, TAG_FUNCTION, Function, prototype));
    load(R1, FIELD(R1, 0, Prototype, entry));
    asm_move(R0, address_of(routines.enter));
    asm_compare(R1, immediate(0));
    asm_select(EQUAL, R1, R0);
    if (is_in_tail()) {
        asm_give_return(in_frame(FRAME_RESUME));
        asm_jump_to(R1);
    } else {
        asm_call_to(R1);
        pop_frame();
    }
    return true;
}

// Finding the function

// The function is in R2, and is FUNCTION just now. Another that takes these arguments as they are
// is likely to follow, and then it does not pay to guard for this one.
static bool call_varying(Value function, bool is_named) {
    if (function == UNBOUND || run.attempt == PLAIN_ATTEMPT) return call_unknown();
    if (as_function(function)->kind > FUNCTION_BUILTIN) return false;
    if (!is_named && as_function(function)->compiled_arity == run.argument_count)
        return call_unknown();
    asm_compare(R2, immediate(keep(function)));
    guard(NOT_EQUAL);
    return call_known(function);
}

static bool call_named(const Value *cell) {
    Value function = steady_function(run.instruction->constant, cell);
    if (function != UNBOUND) return call_known(function);
    box_all();
    load(R2, in_memory(cell));
    return call_varying(*cell, true);
}

// As resolve_function does, while nobody is to be told of it.
static bool call_symbol(Source name) {
    if (!require(name, A_SYMBOL)) return false;
    asm_compare_stored(BITS_64, in_memory(&as_symbol(use_observer())->value), immediate(NIL));
    jump_to_step(NOT_EQUAL);
    Register symbol = fetch(name, R2);
    asm_compare(symbol, immediate(T));
    jump_to_step(NOT_ABOVE);
    load(R2, FIELD(symbol, TAG_SYMBOL, Symbol, function));
    return call_varying(peek(name) == UNBOUND ? UNBOUND : as_symbol(peek(name))->function, false);
}

// Most such calls always meet the same lambda: a local function, or a callback with one user. Any
// with more than plain parameters needs its own code in any case.
static bool call_value(void) {
    Source given = trace_copy(run.unit, run.instruction, (size_t)run.instruction->a - 1);
    if ((!is_constant(given) || is_apply()) && wait_for_values()) return true;
    if (is_constant(given) && is_function(given.constant) && !is_apply())
        return call_known(given.constant);
    box_all();
    if (is_apply() && (run.attempt == PLAIN_ATTEMPT || !require_length())) return false;
    if (likely_type(given, A_FUNCTION) == A_SYMBOL) return call_symbol(given);
    if (!require(given, A_FUNCTION)) return false;
    asm_move(R2, operand(given, R2));
    const Function *seen = as_function(peek(given));
    if (seen->kind == FUNCTION_COMPILED && run.attempt < PLAIN_ATTEMPT &&
        (run.attempt <= 1 || seen->compiled_arity != run.argument_count))
        return call_alike(seen);
    return call_varying(peek(given), false);
}

bool translate_call(void) {
    const Value *cell = named_cell(run.instruction);
    run.argument_count = run.instruction->b;
    return cell != NULL ? call_named(cell) : call_value();
}

// The VM has either run a builtin, or made the callee's frame.
void emit_stepped_call(void) {
    emit_step();
    asm_compare_stored(BITS_64, in_memory(&vm.instruction), address_of(run.instruction + 1));
    uint8_t *is_done = skip_if(EQUAL);
    if (is_in_tail()) {
        asm_give_return(in_frame(FRAME_RESUME));
        asm_jump(ALWAYS, routines.enter);
    } else {
        load(FRAME, in_memory(&vm.frame));
        asm_call(routines.enter);
        pop_frame();
        forget_cache();
    }
    land(is_done);
}
