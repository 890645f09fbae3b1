// Small functions of Lisp, such as (defun leaf-p (tree) (null (rest tree))), done in line.
//
// Such a function is the "guest" of its caller, the "host". A copy of its code, whose registers are
// those that its frame would have had, is translated as if it stood in the host. It gets no frame.
//
// The invariant: a guest has no effect, and leaves its arguments alone. So it can be given up at
// any point, and the call made after all. That is done whenever it would need C or the VM, and so
// any error but a full heap finds the function's own frame.
#include "native/translate.h"

enum { LONGEST_GUEST = 24, DEEPEST_GUEST = 3 };

// Which functions will do

static bool is_fit(Value function, size_t count, unsigned depth);

// clang-format off
static bool is_harmless(const Instruction *instruction, unsigned depth) {
    Opcode opcode = plain_opcode(instruction);
    if (is_test(opcode)) return instruction->jump > 0 && (opcode & ~1U) != OP_IF_EQUAL;
    switch (opcode) {
    case OP_MOVE: case OP_CONSTANT: case OP_GLOBAL:
    case OP_RETURN: case OP_RETURN_CONSTANT: case OP_RETURN_ALL:
    case OP_CAR: case OP_CDR: case OP_CADR: case OP_CONS: case OP_CONS_CONSTANT: case OP_AREF:
        return true;
    case OP_JUMP:
        return instruction->jump > 0;
    case OP_CALL: case OP_CALL_ORIGINAL: case OP_TAIL_CALL: case OP_TAIL_CALL_ORIGINAL:
        return is_harmless_in_line(instruction) ||
               is_fit(steady_callee(instruction), instruction->b, depth + 1);
    default:
        return opcode >= OP_ADD && opcode <= OP_ABS;
    }
}
// clang-format on

static bool is_fit(Value function, size_t count, unsigned depth) {
    if (depth > DEEPEST_GUEST || !is_function(function) ||
        as_function(function)->compiled_arity != count)
        return false;
    const Prototype *prototype = as_function(function)->prototype;
    if (prototype->code_length > LONGEST_GUEST || prototype->frame_size > FOLLOWED ||
        prototype->code != as_function(function)->code)
        return false;
    for (size_t index = 0; index < prototype->code_length; index++) {
        if (!is_harmless(&prototype->code[index], depth)) return false;
        for (size_t argument = 0; argument < count; argument++)
            if (overwrites(&prototype->code[index], argument)) return false;
    }
    return true;
}

// The copy

// A tail call becomes a plain one, since the RETURN_ALL after it does the rest.
static Instruction shifted(const Instruction *original, uint16_t base) {
    Instruction copy = *original;
    Opcode opcode = plain_opcode(original);
    const char *operands = instruction_formats[opcode].operands;
    copy.opcode = (uint8_t)(is_tail_call(opcode) ? opcode - (OP_TAIL_CALL - OP_CALL) : opcode);
    copy.variables =
        (uint8_t)(copy.variables + base < UINT8_MAX ? copy.variables + base : UINT8_MAX);
    if (strpbrk(operands, "AR") != NULL) copy.a += base;
    if (strchr(operands, 'B') != NULL) copy.b += base;
    if (strchr(operands, 'C') != NULL) copy.c += base;
    if (strchr(operands, 'D') != NULL) copy.constant += from_size(base);
    return copy;
}

static Unit *make_guest(const Prototype *original, const Instruction *call) {
    Instruction *code = make_note(original->code_length * sizeof *code);
    for (size_t index = 0; index < original->code_length; index++)
        code[index] = shifted(&original->code[index], call->a);
    Prototype *copy = make_note(sizeof *copy);
    uint32_t own_size = call->a + original->frame_size, host_size = run.unit->prototype->frame_size;
    copy->code = code;
    copy->code_length = original->code_length;
    copy->frame_size = own_size > host_size ? own_size : host_size;
    return make_guest_unit(copy, run.unit, call);
}

// Going in and out

bool enter_guest(Value function) {
    const Instruction *call = run.instruction;
    if (call->a + call->b >= FOLLOWED || !is_fit(function, call->b, 1)) return false;
    Prototype *prototype = as_function(function)->prototype;
    unit_of(prototype); // so that new code for it has this translation discarded
    box_all();
    run.unit = make_guest(prototype, call);
    run.next = run.unit->prototype->code;
    return true;
}

void return_to_host(Source result, bool is_alone) {
    const Instruction *call = run.unit->call;
    if (is_alone && wants_further_values(call)) store(in_memory(&vm.value_count), immediate(1));
    copy(call->c, result);
    run.unit = run.unit->host;
    run.next = call + 1;
}
