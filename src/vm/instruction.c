// Reading instructions other than to run them.
#include "vm/instruction.h"

#define OPERATION_FORMAT(name, operands) {#name, operands},
#define TEST_FORMATS(name, operands) {"IF_" #name, operands}, {"UNLESS_" #name, operands},

const InstructionFormat instruction_formats[] = {TESTS(TEST_FORMATS) OPERATIONS(OPERATION_FORMAT)};

Opcode plain_opcode(const Instruction *instruction) {
#define FIRST_OF_PAIR(first, second) [OP_##first##_THEN_##second] = OP_##first,
    static const uint16_t firsts[] = {PAIRS(FIRST_OF_PAIR)};
    bool is_pair = instruction->opcode >= COUNT_OF(instruction_formats);
    return is_pair ? firsts[instruction->opcode] : instruction->opcode;
}

static Registers run_of(size_t first, size_t count) {
    return (Registers){first, first + count};
}

Registers operand_registers(const Instruction *instruction, char operand) {
    switch (operand) {
    case 'A': return run_of(instruction->a, 1);
    case 'B': return run_of(instruction->b, 1);
    case 'C': return run_of(instruction->c, 1);
    case 'D': return run_of((size_t)as_fixnum(instruction->constant), 1);
    case 'F': return run_of((size_t)instruction->a - 1, 1);
    case 'R': return run_of(instruction->a, instruction->b);
    default: return run_of(0, 0);
    }
}
