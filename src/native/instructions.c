// The translation of each instruction. Any that has none here, or none for the values at hand,
// takes a step of the VM.
#include "native/translate.h"

#include "number/number.h"
#include "object/equal.h"

enum { MOST_VALUES = 8, MOST_CAPTURES = 32 };

#define A (run.instruction->a)
#define B (run.instruction->b)
#define C (run.instruction->c)
#define K (run.instruction->constant)

// Tests

static const Instruction *outcome(bool holds) {
    bool jumps = holds == (plain_opcode(run.instruction) % 2 == 0);
    return jumps ? jump_target(run.instruction) : run.instruction + 1;
}

static bool settle(bool holds) {
    run.next = outcome(holds);
    return true;
}

// If the test holds, SOURCE has TYPE.
static void decide_and_learn(Condition condition, Source source, Type type) {
    bool jumps_if_so = outcome(false) == run.instruction + 1;
    Type known = known_type(source);
    learn(source, jumps_if_so ? type : known);
    branch(jumps_if_so ? condition : opposite(condition), outcome(jumps_if_so));
    learn(source, jumps_if_so ? known : type);
    run.next = outcome(!jumps_if_so);
}

// Ends a test, which holds if CONDITION does.
static void decide(Condition condition) {
    decide_and_learn(condition, constant_source(NIL), UNKNOWN);
}

bool decide_next(Condition condition) {
    const Instruction *test = only_reader(run.unit, run.instruction, C);
    if (test != run.next || (test->opcode & ~1U) != OP_IF_EQ_CONSTANT || test->constant != NIL)
        return false;
    run.instruction = test;
    decide(opposite(condition));
    return true;
}

static bool test_identity(Source left, Source right) {
    Type type = known_type(left), other = known_type(right);
    if (type != UNKNOWN && other != UNKNOWN && type != other) return settle(false);
    if (type == A_MARKER && other == A_MARKER) return settle(true); // it can only be MISSING
    Register value = fetch(left, R0);
    asm_compare(value, operand(right, R1));
    decide(EQUAL);
    return true;
}

static Value eql_value(Value a, Value b) {
    return is_eql(a, b);
}

static Value equal_value(Value a, Value b) {
    return is_equal(a, b);
}

static bool is_told_by_identity(Type type, bool is_deep) {
    return type != UNKNOWN && type < FIRST_OBJECT &&
           !(is_deep && (type == A_CONS || type == A_STRUCTURE));
}

// A fixnum or a symbol is the same as nothing else.
static void fail_if_plain(Source source) {
    static const Type plain[] = {A_FIXNUM, A_SYMBOL};
    for (size_t index = 0; index < COUNT_OF(plain) && known_type(source) == UNKNOWN; index++) {
        compare_tag(fetch(source, R0), plain[index]);
        branch(EQUAL, outcome(false));
    }
}

static bool test_sameness(Source left, Source right, bool is_deep) {
    if (is_told_by_identity(known_type(left), is_deep) ||
        is_told_by_identity(known_type(right), is_deep))
        return test_identity(left, right);
    Register value = fetch(left, R0);
    if (!is_deep && run.attempt == 0) {
        compare_tag(value, FIRST_OBJECT);
        guard(EQUAL);
        return test_identity(left, right);
    }
    asm_compare(value, operand(right, R1));
    branch(EQUAL, outcome(true));
    fail_if_plain(left);
    fail_if_plain(right);
    call_helper(is_deep ? C_FUNCTION(equal_value) : C_FUNCTION(eql_value), left, right);
    asm_compare(R0, immediate(0));
    decide(NOT_EQUAL);
    return true;
}

static bool test_type(Source source, uint64_t types) {
    if (!is_unboxed_float(known_type(source))) box(source);
    Type known = boxed_type(known_type(source));
    if (known != UNKNOWN) return settle(types >> (known - 1) & 1);
    Register value = fetch(source, R0);
    Type first = (Type)(1 + __builtin_ctzll(types));
    if (types == FIXNUM_BITS || (first < FIRST_OBJECT && (types & (types - 1)) == 0)) {
        compare_tag(value, first);
        decide_and_learn(EQUAL, source, first);
        return true;
    }
    asm_operate(AND, R1, value, immediate(TAG_MASK));
    asm_compare(R1, immediate(TAG_OBJECT));
    uint8_t *has_no_header = skip_if(NOT_EQUAL);
    asm_load(BITS_32, R1, FIELD(value, TAG_OBJECT, Header, type));
    asm_operate(ADD, R1, R1, immediate(FIRST_OBJECT - 1));
    land(has_no_header);
    asm_move(R0, immediate(types));
    asm_operate(SHIFT_RIGHT_UNSIGNED, R0, R0, in(R1));
    asm_compare_low_bits(R0, 1, 0);
    decide(NOT_EQUAL);
    return true;
}

static bool test_list(Source source) {
    Type type = known_type(source);
    if (type != UNKNOWN && type != A_SYMBOL) return settle(type == A_CONS);
    asm_compare(fetch(source, R0), immediate(NIL));
    branch(EQUAL, outcome(true));
    return test_type(source, TAG_BIT(TAG_CONS));
}

static bool require_nil(Source source) {
    if (likely_type(source, A_SYMBOL) != A_SYMBOL) return false;
    asm_compare(fetch(source, R0), immediate(NIL));
    guard(NOT_EQUAL);
    return true;
}

static bool test_end(Source list) {
    if (require(list, A_CONS)) return settle(false);
    return require_nil(list) && settle(true);
}

static int64_t order_of(Value a, Value b) {
    return number_compare(a, b);
}

static int64_t difference_of(Value a, Value b) {
    return !number_equal(a, b);
}

static bool translate_comparison(Condition condition, Source left, Source right) {
    if (!emit_comparison(&condition, left, right)) {
        call_helper(condition == EQUAL ? C_FUNCTION(difference_of) : C_FUNCTION(order_of), left,
                    right);
        asm_compare(R0, immediate(0));
    }
    decide(condition);
    return true;
}

static bool translate_test(Opcode opcode) {
    Source left = place_source(A), right = place_source((size_t)as_fixnum(K)),
           constant = constant_source(K);
    switch (opcode & ~1U) {
    case OP_IF_EQ: return test_identity(left, right);
    case OP_IF_EQ_CONSTANT: return test_identity(left, constant);
    case OP_IF_EQL: return test_sameness(left, right, false);
    case OP_IF_EQUAL: return test_sameness(left, right, true);
    case OP_IF_LISTP: return test_list(left);
    case OP_IF_ENDP: return test_end(left);
    case OP_IF_TYPE: return test_type(left, (uint64_t)as_fixnum(K));
    case OP_IF_SAME: return translate_comparison(EQUAL, left, right);
    case OP_IF_SAME_FIXNUM: return translate_comparison(EQUAL, left, constant);
    case OP_IF_LESS: return translate_comparison(LESS, left, right);
    case OP_IF_LESS_FIXNUM: return translate_comparison(LESS, left, constant);
    case OP_IF_GREATER: return translate_comparison(GREATER, left, right);
    case OP_IF_GREATER_FIXNUM: return translate_comparison(GREATER, left, constant);
    default: return false;
    }
}

// Variables and closures

static void move(Source source) {
    if (!put_off_copy(A)) copy(A, source);
}

static void get_global(void) {
    load(R0, in_memory(&as_symbol(K)->value));
    asm_compare(R0, immediate(UNBOUND));
    bail(EQUAL);
    set(A, in(R0), UNKNOWN);
}

// A cons, or a box, whose header is a constant.
static void make_pair(Source first, Source other, unsigned tag, Type type) {
    emit_allocation(2 * sizeof(Value));
    store(at(R0, 0), operand(first, R1));
    store(at(R0, sizeof(Value)), operand(other, R1));
    asm_operate(ADD, home_of(A), R0, immediate(tag));
    set(A, in(home_of(A)), type);
}

static Address box_contents(void) {
    return FIELD(fetch(place_source(B), R0), TAG_OBJECT, Box, value);
}

static Address captured_value(Register closure, size_t index) {
    return at(closure,
              (ptrdiff_t)(offsetof(Function, captured) + index * sizeof(Value)) - TAG_FUNCTION);
}

static void box_captured(const Prototype *prototype) {
    for (size_t index = 0; index < prototype->capture_count; index++)
        if (prototype->captures[index] >= 0) box(place_source((size_t)prototype->captures[index]));
}

// Fills the closure in R0.
static void capture(const Prototype *prototype) {
    load(R2, in_frame(FRAME_FUNCTION));
    for (size_t index = 0; index < prototype->capture_count; index++) {
        int32_t source = prototype->captures[index];
        load(R1, source >= 0 ? in_frame(source) : captured_value(R2, ~(size_t)source));
        store(captured_value(R0, index), in(R1));
    }
}

static bool make_closure(const Prototype *prototype) {
    size_t bytes = sizeof(Function) + prototype->capture_count * sizeof(Value);
    if (bytes > (size_t)SMALL_GRANULES * GRANULE) return false;
    box_captured(prototype);
    Function model;
    fill_function(&model, as_object(K), NULL);
    Value words[sizeof model / sizeof(Value)];
    memcpy(words, &model, sizeof model);
    emit_allocation(bytes);
    for (size_t index = 0; index < COUNT_OF(words); index++)
        store(at(R0, (ptrdiff_t)(index * sizeof(Value))), immediate(words[index]));
    asm_operate(ADD, R0, R0, immediate(TAG_FUNCTION));
    capture(prototype);
    set(A, in(R0), A_FUNCTION);
    return true;
}

// The closure has just been made, with those that it calls. It is a constant if it captures
// nothing.
static bool capture_again(void) {
    const Instruction *maker = last_setter(run.unit, run.instruction, A);
    if (maker == NULL || maker->opcode != OP_CLOSURE)
        return maker != NULL && plain_opcode(maker) == OP_CONSTANT;
    const Prototype *prototype = as_object(maker->constant);
    if (prototype->capture_count > MOST_CAPTURES) return false;
    box_captured(prototype);
    asm_move(R0, operand(place_source(A), R0));
    capture(prototype);
    return true;
}

static bool get_function(const Value *cell) {
    Value function = steady_function(K, cell);
    if (function != UNBOUND) copy(A, constant_source(function));
    return function != UNBOUND;
}

// Values and exits

static void count_values(size_t count) {
    store(in_memory(&vm.value_count), immediate(count));
}

static void return_first(Source first, bool is_alone) {
    if (run.unit->host != NULL) {
        return_to_host(first, is_alone);
        return;
    }
    asm_move(R0, operand(first, R0));
    if (is_alone) count_values(1);
    asm_give_return(in_frame(FRAME_RESUME));
    asm_return();
    run.next = NULL;
}

static bool give_values(void) {
    if (B > MOST_VALUES) return false;
    store(in_memory(&vm.values[0]), immediate(NIL));
    for (size_t index = 0; index < B; index++)
        store(in_memory(&vm.values[index]), operand(place_source(A + index), R0));
    count_values(B);
    copy(C, B == 0 ? constant_source(NIL) : place_source(A));
    return true;
}

static bool receive_values(void) {
    if (B > MOST_VALUES) return false;
    asm_move(R1, immediate(NIL));
    for (size_t index = 1; index < B; index++) {
        load(R0, in_memory(&vm.values[index]));
        asm_compare_stored(BITS_64, in_memory(&vm.value_count), immediate(index));
        asm_select(NOT_ABOVE, R0, R1);
        set(A + index, in(R0), UNKNOWN);
    }
    return true;
}

static void save_one_value(void) {
    asm_compare_stored(BITS_64, in_memory(&vm.value_count), immediate(1));
    bail(NOT_EQUAL);
    copy(A, constant_source(T));
}

static void restore_one_value(void) {
    asm_compare(fetch(place_source(A), R0), immediate(T));
    bail(NOT_EQUAL);
    count_values(1);
}

// Lists

static bool get_part(ptrdiff_t offset) {
    Source list = place_source(B);
    if (require(list, A_CONS))
        set_loaded(A, at(fetch(list, R0), offset - TAG_CONS));
    else if (require_nil(list))
        copy(A, constant_source(NIL));
    else
        return false;
    return true;
}

static bool get_second(void) {
    if (!require(place_source(B), A_CONS)) return get_part(0);
    load(R0, FIELD(fetch(place_source(B), R0), TAG_CONS, Cons, cdr));
    bool is_short = run.frame != NULL && as_cons(run.frame[B])->cdr == NIL;
    if (is_short)
        asm_compare(R0, immediate(NIL));
    else
        compare_tag(R0, A_CONS);
    guard(NOT_EQUAL);
    if (is_short)
        copy(A, constant_source(NIL));
    else
        set_loaded(A, FIELD(R0, TAG_CONS, Cons, car));
    return true;
}

static bool set_part(ptrdiff_t offset) {
    if (!require(place_source(B), A_CONS)) return false;
    Address part = at(fetch(place_source(B), R0), offset - TAG_CONS);
    store(part, operand(place_source(A), R1));
    return true;
}

// Arithmetic

static Source right_operand(void) {
    return strchr(instruction_formats[run.instruction->opcode].operands, 'K') ? constant_source(K)
                                                                              : place_source(C);
}

static bool calculate(Operator operation, Value (*general)(Value, Value)) {
    if (run.attempt < PLAIN_ATTEMPT &&
        translate_arithmetic(operation, A, place_source(B), right_operand()))
        return true;
    call_helper(C_FUNCTION(general), place_source(B), right_operand());
    set(A, in(R0), UNKNOWN);
    return true;
}

static bool divide(Register result) {
    if (emit_division(place_source(B), right_operand(), true)) {
        set(A, in(result), A_FIXNUM);
        return true;
    }
    call_helper(result == R0 ? C_FUNCTION(number_floor) : C_FUNCTION(number_mod), place_source(B),
                right_operand());
    set(A, in(R0), UNKNOWN);
    return true;
}

// Dispatch

// clang-format off
static bool translate_operation(Opcode opcode) {
    Source a = place_source(A), b = place_source(B), c = place_source(C), k = constant_source(K);
    switch (opcode) {
    case OP_MOVE:            move(b); break;
    case OP_CONSTANT:        move(k); break;
    case OP_GLOBAL:          get_global(); break;
    case OP_SET_GLOBAL:      store(in_memory(&as_symbol(K)->value), operand(a, R0)); break;
    case OP_BIND:            translate_bind(); break;
    case OP_UNBIND:          return translate_unbind();
    case OP_BOX:             make_pair(constant_source(TYPE_BOX), a, TAG_OBJECT, UNKNOWN); break;
    case OP_UNBOX:           set_loaded(A, box_contents()); break;
    case OP_SET_BOX:         asm_move(R1, operand(a, R1)); store(box_contents(), in(R1)); break;
    case OP_FUNCTION:        return get_function(&as_symbol(K)->function);
    case OP_ORIGINAL:        return get_function(&as_symbol(K)->original);
    case OP_CLOSURE:         return make_closure(as_object(K));
    case OP_CAPTURE:         return capture_again();
    case OP_CAPTURED:        load(R0, in_frame(FRAME_FUNCTION)); set_loaded(A, captured_value(R0, B)); break;
    case OP_RETURN:          return_first(a, true); break;
    case OP_RETURN_CONSTANT: return_first(k, true); break;
    case OP_RETURN_ALL:      return_first(a, false); break;
    case OP_ONE_VALUE:       count_values(1); break;
    case OP_VALUES:          return give_values();
    case OP_RECEIVE:         return receive_values();
    case OP_SAVE_VALUES:     save_one_value(); break;
    case OP_RESTORE_VALUES:  restore_one_value(); break;
    case OP_JUMP:            run.next = jump_target(run.instruction); break;
    case OP_POLL:            box_all(); emit_poll(); break;
    case OP_CATCH:           translate_catch(); break;
    case OP_LEAVE:           translate_leave(); break;
    case OP_THROW:           translate_throw(); break;
    case OP_CAR:             return get_part(offsetof(Cons, car));
    case OP_CDR:             return get_part(offsetof(Cons, cdr));
    case OP_CADR:            return get_second();
    case OP_CONS:            make_pair(b, c, TAG_CONS, A_CONS); break;
    case OP_CONS_CONSTANT:   make_pair(b, k, TAG_CONS, A_CONS); break;
    case OP_SET_CAR:         return set_part(offsetof(Cons, car));
    case OP_SET_CDR:         return set_part(offsetof(Cons, cdr));
    case OP_AREF:            return translate_get(A, (Source[]){b, c}, 1);
    case OP_SET_AREF:        return translate_put(a, (Source[]){b, c}, 1);
    case OP_FLOOR: case OP_FLOOR_FIXNUM: return divide(R0);
    case OP_MOD: case OP_MOD_FIXNUM:     return divide(R2);
    case OP_ABS:             return translate_abs(A, b);
    default:                 return false;
    }
    return true;
}

// These have code for every attempt but the last.
static bool translate_with_plain_code(Opcode opcode) {
    switch (opcode) {
    case OP_ADD: case OP_ADD_FIXNUM:           return calculate(ADD, number_add);
    case OP_SUBTRACT: case OP_SUBTRACT_FIXNUM: return calculate(SUBTRACT, number_subtract);
    case OP_MULTIPLY: case OP_MULTIPLY_FIXNUM: return calculate(MULTIPLY, number_multiply);
    default:                                   return is_call(opcode) && translate_call();
    }
}
// clang-format on

void emit_step(void) {
    box_all();
    asm_move(R0, in(FRAME));
    asm_move(R1, address_of(run.instruction));
    asm_move(LAST_CACHE, C_FUNCTION(execute_one));
    asm_call(routines.call_c);
    forget_cache();
    forget_overwritten();
}

static void translate_as_step(Opcode opcode) {
    if (give_up_guest()) return;
    if (is_call(opcode)) {
        emit_stepped_call();
    } else if (opcode == OP_CATCH) {
        emit_leave();
        run.next = NULL;
    } else if (is_test(opcode)) {
        emit_step();
        asm_compare_stored(BITS_64, in_memory(&vm.instruction), address_of(run.instruction + 1));
        branch(NOT_EQUAL, jump_target(run.instruction));
    } else {
        emit_step();
        if (opcode != OP_THROW && opcode != OP_RETHROW) return;
        asm_jump(ALWAYS, routines.go_on);
        run.next = NULL;
    }
}

// These box for themselves what they cannot use as it is.
static bool takes_unboxed(Opcode opcode) {
    if (is_return(opcode)) return run.unit->host != NULL;
    return opcode == OP_MOVE || is_call(opcode) || (opcode >= OP_IF_TYPE && is_test(opcode)) ||
           (opcode >= OP_SET_AREF && opcode <= OP_ABS);
}

void translate_instruction(void) {
    Opcode opcode = plain_opcode(run.instruction);
    if (!takes_unboxed(opcode)) box_inputs();
    if (run.attempt < STEP_ATTEMPT && translate_with_plain_code(opcode)) return;
    if (run.attempt < PLAIN_ATTEMPT &&
        (is_test(opcode) ? translate_test(opcode) : translate_operation(opcode)))
        return;
    translate_as_step(opcode);
}
