// The dispatch loop. Each instruction does its common case here and calls out for the rest.
#include "number/number.h"
#include "object/equal.h"
#include "vm/call.h"
#include "vm/instruction.h"
#include "vm/unwind.h"

// Taking the address of a label is an extension of GCC and Clang.
#pragma GCC diagnostic ignored "-Wpedantic"

// For a browser this file is compiled a second time, as a loop that stops where it would call out:
// see src/web/wasm/execute.c.
#ifndef IS_LEAF
#define IS_LEAF false
#endif

// The symbol that an instruction names, which is never NIL or T.
static inline Symbol *named_symbol(const Instruction *instruction) {
    return untag_pointer(instruction->constant, TAG_SYMBOL);
}

static inline const Function *running_function(const Value *frame) {
    return as_function(frame[FRAME_FUNCTION]);
}

__attribute__((noinline)) void publish(Value *frame, const Instruction *instruction) {
    vm.frame = frame;
    vm.instruction = instruction;
    vm.top = frame + running_function(frame)->prototype->frame_size;
}

static void capture(Value closure, const Value *frame) {
    Function *function = as_function(closure);
    const Prototype *prototype = function->prototype;
    for (size_t index = 0; index < prototype->capture_count; index++) {
        int32_t source = prototype->captures[index];
        function->captured[index] =
            source >= 0 ? frame[source] : running_function(frame)->captured[~source];
    }
}

static Value make_closure(Value prototype, const Value *frame) {
    Value closure = tag_pointer(make_function(as_object(prototype), NULL), TAG_FUNCTION);
    capture(closure, frame);
    return closure;
}

static Value make_box(Value value) {
    Box *box = allocate_object(TYPE_BOX, sizeof(Box));
    box->value = value;
    return from_object(box);
}

static inline Value *box_contents(Value box) {
    return &((Box *)as_object(box))->value;
}

static inline void receive_values(Value *registers, size_t count) {
    for (size_t index = 1; index < count; index++)
        registers[index] = index < vm.value_count ? vm.values[index] : NIL;
}

// The tag of a block or a tagbody is a box that holds its name.
static const Landing *landing_for(Value tag) {
    const Landing *landing = find_landing(tag);
    if (landing != NULL) return landing;
    if (has_type(tag, TYPE_BOX))
        raise_condition(SYMBOL("CONTROL-ERROR"), NIL, "cannot go back into ~s, which has been left",
                        *box_contents(tag));
    raise_condition(SYMBOL("CONTROL-ERROR"), NIL, "there is no catch for the tag ~s", tag);
}

static inline bool is_vector_index(Value vector, Value index) {
    return has_type(vector, TYPE_VECTOR) && is_fixnum(index) &&
           (size_t)as_fixnum(index) < as_vector(vector)->length;
}

// Only = takes complex numbers, which have no order.
static inline int number_difference(Value a, Value b) {
    return !number_equal(a, b);
}

// Fixnum arithmetic works on the tagged words. Each returns false if the operands or the result
// need the general case.

static inline bool add_fixnums(Value a, Value b, int64_t *result) {
    return is_fixnum(a | b) && !__builtin_add_overflow((int64_t)a, (int64_t)b, result);
}

static inline bool subtract_fixnums(Value a, Value b, int64_t *result) {
    return is_fixnum(a | b) && !__builtin_sub_overflow((int64_t)a, (int64_t)b, result);
}

static inline bool multiply_fixnums(Value a, Value b, int64_t *result) {
    return is_fixnum(a | b) && !__builtin_mul_overflow(as_fixnum(a), (int64_t)b, result);
}

static inline bool floor_fixnums(Value a, Value b, int64_t *result) {
    if (!is_fixnum(a | b) || (int64_t)b <= 0) return false;
    *result = 2 * ((int64_t)a / (int64_t)b - ((int64_t)a % (int64_t)b < 0));
    return true;
}

static inline bool mod_fixnums(Value a, Value b, int64_t *result) {
    if (!is_fixnum(a | b) || (int64_t)b <= 0) return false;
    int64_t remainder = (int64_t)a % (int64_t)b;
    *result = remainder < 0 ? remainder + (int64_t)b : remainder;
    return true;
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these take labels, operators and statements

#define A (frame[pc->a])
#define B (frame[pc->b])
#define C (frame[pc->c])
#define D (frame[pc->constant / 2])
#define K (pc->constant)

#define DISPATCH() do { if (IS_LEAF) goto choose; goto *table[pc->opcode]; } while (0)
#define NEXT() do { pc++; DISPATCH(); } while (0)
#define JUMP() do { if (pc->jump <= 0) goto loop; pc = jump_target(pc); DISPATCH(); } while (0)

// Anything that may allocate, signal or call Lisp goes inside this, and before any effect that
// could not be repeated.
#define OUTSIDE(expression) ({ if (IS_LEAF) goto stop; publish(frame, pc); (expression); })

#define ARITHMETIC(fast, general, right) do { \
    int64_t number; \
    if (LIKELY(fast(B, right, &number))) { A = (Value)number; NEXT(); } \
    result = OUTSIDE(general(B, right)); \
    goto store_result; \
} while (0)

#define CONS(tail) do { \
    Cons *cell = free_lists[1]; \
    if (UNLIKELY(cell == NULL)) cell = OUTSIDE(refill_free_list(1)); \
    free_lists[1] = (void *)cell->car; \
    cell->car = B; \
    cell->cdr = (tail); \
    A = tag_pointer(cell, TAG_CONS); \
    NEXT(); \
} while (0)

#define PART(list, field) \
    (LIKELY(is_cons(list)) ? as_cons(list)->field : (list) == NIL ? NIL : OUTSIDE(check_list(list)))

#define TEST(name, condition) \
    IF_##name: if (condition) JUMP(); NEXT(); \
    UNLESS_##name: if (condition) NEXT(); JUMP()

#define COMPARE(compare, relation, right, then, otherwise) do { \
    if (LIKELY(is_fixnum(A | (right)))) { \
        if ((int64_t)A relation (int64_t)(right)) then(); \
        otherwise(); \
    } \
    if (OUTSIDE(compare(A, right)) relation 0) then(); \
    otherwise(); \
} while (0)

#define COMPARISON(name, compare, relation, right) \
    IF_##name: COMPARE(compare, relation, right, JUMP, NEXT); \
    UNLESS_##name: COMPARE(compare, relation, right, NEXT, JUMP)

// Enters the compiled `function`, whose arguments are in order at `base`.
#define ENTER() do { \
    if (UNLIKELY(frame > vm.limit)) goto overflow; \
    base[FRAME_RESUME] = translator.return_to_vm; \
    base[FRAME_RETURN] = (Value)pc; \
    base[FRAME_FUNCTION] = function; \
    frame = base; \
    pc = as_function(function)->code; \
    goto warm; \
} while (0)

// The same, in place of the running function.
#define REPLACE() do { \
    for (size_t index = 0; index < count; index++) frame[index] = base[index]; \
    frame[FRAME_FUNCTION] = function; \
    pc = as_function(function)->code; \
    goto warm; \
} while (0)

#define CALL_BUILTIN() do { \
    base[FRAME_FUNCTION] = function; \
    vm.frame = frame; \
    vm.instruction = pc; \
    vm.top = base + count; \
    if (IS_LEAF) return AT_BUILTIN; \
    result = builtin_result(as_function(function)->body(base, count)); \
    C = result; \
    NEXT(); \
} while (0)

#define CALL_FUNCTION(callee, enter) do { \
    base = &A; \
    count = pc->b; \
    function = (callee); \
    if (LIKELY(as_function(function)->compiled_arity == count)) enter(); \
    if (as_function(function)->builtin_arity == count) CALL_BUILTIN(); \
    goto arrange; \
} while (0)

#define GIVEN_FUNCTION() \
    (LIKELY(is_function(base[FRAME_FUNCTION])) ? base[FRAME_FUNCTION] \
                                               : OUTSIDE(resolve_function(base[FRAME_FUNCTION])))

#define RETURN(value) do { \
    result = (value); \
    if (!IS_LEAF && UNLIKELY(frame[FRAME_RESUME] != translator.return_to_vm)) \
        goto resume_machine_code; \
    pc = (const Instruction *)frame[FRAME_RETURN]; \
    frame -= pc->a; \
    C = result; \
    NEXT(); \
} while (0)

#define DO_MOVE A = B
#define DO_CONSTANT A = K
#define PAIR(first, second) first##_THEN_##second: DO_##first; pc++; goto second;

#define PAIR_HANDLER(first, second) &&first##_THEN_##second,
#define OPERATION_HANDLER(name, operands) &&name,
#define TEST_HANDLERS(name, operands) &&IF_##name, &&UNLESS_##name,
#define OPERATION_CASE(name, operands) case OP_##name: goto name;
#define PAIR_CASE(first, second) OPERATION_CASE(first##_THEN_##second, )
#define TEST_CASES(name, operands) OPERATION_CASE(IF_##name, ) OPERATION_CASE(UNLESS_##name, )
// NOLINTEND(bugprone-macro-parentheses)

// For a single step, the second dispatch goes through a table that leads only to `stop`.
static Value dispatch(Value *frame, const Instruction *instruction, bool is_single_step) {
    static const void *const handlers[] = {
        TESTS(TEST_HANDLERS) OPERATIONS(OPERATION_HANDLER) PAIRS(PAIR_HANDLER)
    };
    static const void *const stops[] = {[0 ... NO_OPCODE] = &&stop};
    const void *const *table = is_single_step ? stops : handlers; // NOLINT(*DeadStores): in a leaf
    const void *code;
    const Instruction *pc = instruction;
    Value function, result, *base;
    size_t count;
    if (!IS_LEAF && is_single_step) goto *handlers[pc->opcode];
    goto warm;
choose: // WebAssembly has no computed goto
    switch (pc->opcode) {
        TESTS(TEST_CASES) OPERATIONS(OPERATION_CASE) PAIRS(PAIR_CASE)
        default: __builtin_unreachable();
    }
stop:
    vm.frame = frame;
    vm.instruction = pc;
    return STEPPED;

    // Every call and every turn of a loop comes by here, and may go on in machine code.
loop:
    pc = jump_target(pc);
warm:
    if (IS_LEAF && (os_signals_are_due() || pending_interrupt != 0)) goto stop;
    if (IS_LEAF) DISPATCH();
    if (UNLIKELY(pending_interrupt != 0)) OUTSIDE(poll_between_instructions());
    if (table == stops || !is_hot(frame) || (code = OUTSIDE(translator.code_here())) == NULL) DISPATCH();
    result = translator.run(frame, code, NIL);
after_machine_code:
    frame = vm.frame;
    if (result != MULTIPLE) RETURN(result);
    pc = vm.instruction;
    if (pending_interrupt != 0) OUTSIDE(poll_between_instructions());
    DISPATCH();
resume_machine_code:
    result = translator.run(frame, (const void *)frame[FRAME_RESUME], result);
    goto after_machine_code;

    PAIRS(PAIR)

    // Variables
MOVE:       DO_MOVE; NEXT();
CONSTANT:   DO_CONSTANT; NEXT();
GLOBAL:     result = named_symbol(pc)->value;
            A = LIKELY(result != UNBOUND) ? result : OUTSIDE(symbol_value(K));
            NEXT();
SET_GLOBAL: named_symbol(pc)->value = A; NEXT();
BIND:       OUTSIDE(bind_special(K, A)); NEXT();
UNBIND:     unbind_specials(pc->b); NEXT();
BOX:        result = OUTSIDE(make_box(A)); goto store_result;
UNBOX:      A = *box_contents(B); NEXT();
SET_BOX:    *box_contents(B) = A; NEXT();

    // Functions
FUNCTION:   result = named_symbol(pc)->function; goto store_function;
ORIGINAL:   result = named_symbol(pc)->original; goto store_function;
CLOSURE:    result = OUTSIDE(make_closure(K, frame)); goto store_result;
CAPTURE:    capture(A, frame); NEXT();
CAPTURED:   A = running_function(frame)->captured[pc->b]; NEXT();
store_function:
    if (as_function(result)->kind > FUNCTION_BUILTIN) OUTSIDE(defined_function(result, K));
store_result:
    A = result;
    NEXT();

    // Calls
CALL:               CALL_FUNCTION(named_symbol(pc)->function, ENTER);
CALL_ORIGINAL:      CALL_FUNCTION(named_symbol(pc)->original, ENTER);
CALL_VALUE:         CALL_FUNCTION(GIVEN_FUNCTION(), ENTER);
TAIL_CALL:          CALL_FUNCTION(named_symbol(pc)->function, REPLACE);
TAIL_CALL_ORIGINAL: CALL_FUNCTION(named_symbol(pc)->original, REPLACE);
TAIL_CALL_VALUE:    CALL_FUNCTION(GIVEN_FUNCTION(), REPLACE);
APPLY:
TAIL_APPLY:
    base = &A;
    function = GIVEN_FUNCTION(); // NOLINT(*DeadStores): in a leaf
    count = OUTSIDE(spread_arguments(base, pc->b));
arrange:
    if (IS_LEAF) goto stop;
    vm.frame = frame;
    vm.instruction = pc;
    vm.top = base + count;
    base[FRAME_FUNCTION] = function;
    if (UNLIKELY(as_function(function)->kind > FUNCTION_BUILTIN)) defined_function(function, K);
    count = arrange_arguments(as_function(function), base, count);
    if (as_function(function)->kind == FUNCTION_BUILTIN) CALL_BUILTIN();
    if (pc->opcode >= OP_TAIL_CALL) REPLACE();
    ENTER();
FORWARD:
    function = frame[FRAME_FUNCTION];
    pc = as_function(function)->code = as_function(function)->prototype->code;
    DISPATCH();
overflow:
    OUTSIDE(raise_vm_stack_overflow());

    // Returning
RETURN:          vm.value_count = 1; RETURN(A);
RETURN_CONSTANT: vm.value_count = 1; RETURN(K);
RETURN_ALL:      RETURN(A);
RETURN_TO_C:     return A;
ONE_VALUE:       vm.value_count = 1; NEXT();
VALUES:          if (IS_LEAF) goto stop;
                 C = builtin_result(return_values(pc->b, &A)); NEXT();
RECEIVE:         receive_values(&A, pc->b); NEXT();
LIST_VALUES:     result = OUTSIDE(values_to_list(B)); goto store_result;
SAVE_VALUES:     result = OUTSIDE(save_values()); goto store_result;
RESTORE_VALUES:  restore_values(A); NEXT();

    // Control
JUMP:    JUMP();
POLL:    if (pending_interrupt != 0) OUTSIDE(poll_between_instructions());
         NEXT();
CATCH:   if (vm.ground == NULL) return OUTSIDE(execute_on_ground());
         OUTSIDE(push_landing((Landing *)&A, pc));
         NEXT();
LEAVE:   vm.unwind_top--; NEXT();
THROW:   OUTSIDE(unwind_to(landing_for(A), B)); goto landed;
RETHROW: OUTSIDE(unwind_to((const Landing *)B, A));
landed:
    frame = vm.frame;
    pc = vm.instruction;
    goto warm;

    // Lists and vectors
CAR:           A = PART(B, car); NEXT();
CDR:           A = PART(B, cdr); NEXT();
CADR:          result = PART(B, cdr); A = PART(result, car); NEXT();
CONS:          CONS(C);
CONS_CONSTANT: CONS(K);
SET_CAR:       (LIKELY(is_cons(B)) ? as_cons(B) : OUTSIDE(check_cons(B)))->car = A; NEXT();
SET_CDR:       (LIKELY(is_cons(B)) ? as_cons(B) : OUTSIDE(check_cons(B)))->cdr = A; NEXT();
AREF:
    if (LIKELY(is_vector_index(B, C))) { A = as_vector(B)->items[as_fixnum(C)]; NEXT(); }
    result = OUTSIDE(vector_get(B, C));
    goto store_result;
SET_AREF:
    if (LIKELY(is_vector_index(B, C))) { as_vector(B)->items[as_fixnum(C)] = A; NEXT(); }
    OUTSIDE(vector_set(A, B, C));
    NEXT();

    // Arithmetic
ADD:             ARITHMETIC(add_fixnums, number_add, C);
ADD_FIXNUM:      ARITHMETIC(add_fixnums, number_add, K);
SUBTRACT:        ARITHMETIC(subtract_fixnums, number_subtract, C);
SUBTRACT_FIXNUM: ARITHMETIC(subtract_fixnums, number_subtract, K);
MULTIPLY:        ARITHMETIC(multiply_fixnums, number_multiply, C);
MULTIPLY_FIXNUM: ARITHMETIC(multiply_fixnums, number_multiply, K);
FLOOR:           ARITHMETIC(floor_fixnums, number_floor, C);
FLOOR_FIXNUM:    ARITHMETIC(floor_fixnums, number_floor, K);
MOD:             ARITHMETIC(mod_fixnums, number_mod, C);
MOD_FIXNUM:      ARITHMETIC(mod_fixnums, number_mod, K);
ABS:
    if (LIKELY(is_fixnum(B) && (int64_t)B != INT64_MIN)) { A = (int64_t)B < 0 ? -B : B; NEXT(); }
    result = OUTSIDE(number_abs(B));
    goto store_result;

    TEST(EQ, A == D);
    TEST(EQ_CONSTANT, A == K);
    TEST(EQL, A == D || (has_tag(A, TAG_OBJECT) && OUTSIDE(objects_are_eql(A, D))));
    TEST(EQUAL, A == D || (!is_symbol(A) && !is_fixnum(A) && OUTSIDE(is_equal(A, D))));
    TEST(LISTP, is_list(A));
    TEST(ENDP, !is_cons(A) && (LIKELY(A == NIL) || OUTSIDE(check_list(A))));
    TEST(TYPE, type_bit(A) & K >> 1);
    COMPARISON(SAME, number_difference, ==, D);
    COMPARISON(SAME_FIXNUM, number_difference, ==, K);
    COMPARISON(LESS, number_compare, <, D);
    COMPARISON(LESS_FIXNUM, number_compare, <, K);
    COMPARISON(GREATER, number_compare, >, D);
    COMPARISON(GREATER_FIXNUM, number_compare, >, K);
}

// clang-format on

Value execute(Value *frame, const Instruction *instruction) {
    return dispatch(frame, instruction, false);
}

Value execute_one(Value *frame, const Instruction *instruction) {
    return dispatch(frame, instruction, true);
}
