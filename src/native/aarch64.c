// The back end for AArch64. It leaves x18 alone, which Apple reserves.
#include "native/assembler.h"

#include <string.h>

#ifdef __aarch64__

uint8_t *asm_cursor;

enum { FAR_OFFSET = 16, TEMPORARY = 17, FRAME_POINTER = 29, LINK = 30, ZERO = 31, SP = 31 };

static const uint8_t numbers[] = {0, 1, 2, 19, 20, 3, 4, 5, 6, 7, 8, 9, 10};
static const uint8_t float_numbers[] = {0, 1, 16, 17, 18, 19, 20, 21, 22, 23};

static const uint8_t condition_codes[] = {0, 1, 11, 10, 12, 13, 3, 2, 8, 9, 6, 7};

// With three registers. The first two have a form that sets the condition, and one for a constant.
static const uint32_t opcodes[] = {
    [ADD] = 0x8b000000,        [SUBTRACT] = 0xcb000000,    [MULTIPLY] = 0x9b007c00,
    [AND] = 0x8a000000,        [OR] = 0xaa000000,          [XOR] = 0xca000000,
    [SHIFT_LEFT] = 0x9ac02000, [SHIFT_RIGHT] = 0x9ac02800, [SHIFT_RIGHT_UNSIGNED] = 0x9ac02400};
enum { SETS_CONDITION = 1 << 29, SMALL_CONSTANTS = 1 << 12 };

static void put(uint32_t instruction) {
    memcpy(asm_cursor, &instruction, sizeof instruction);
    asm_cursor += sizeof instruction;
}

static void put_three(uint32_t opcode, unsigned to, unsigned left, unsigned right) {
    put(opcode | right << 16 | left << 5 | to);
}

// Starts from all zeros or all ones, and sets the groups of 16 bits that differ.
static void load_constant(unsigned number, uint64_t constant) {
    bool is_negative = constant >> 63;
    uint32_t first = (uint16_t)(is_negative ? ~constant : constant);
    put((is_negative ? 0x92800000 : 0xd2800000) | first << 5 | number);
    for (unsigned group = 1; group < 4; group++) {
        uint32_t bits = (uint16_t)(constant >> 16 * group);
        if (bits != (is_negative ? UINT16_MAX : 0))
            put(0xf2800000 | group << 21 | bits << 5 | number);
    }
}

static unsigned register_of(Operand operand) {
    if (operand.source != NO_REGISTER) return numbers[operand.source];
    load_constant(TEMPORARY, operand.constant);
    return TEMPORARY;
}

// Adds or subtracts. FLAGS is SETS_CONDITION or 0.
static void add(Operator operation, uint32_t flags, unsigned to, unsigned left, Operand right) {
    bool is_negative = right.constant >> 63;
    uint64_t size = is_negative ? -right.constant : right.constant;
    if (right.source == NO_REGISTER && size < SMALL_CONSTANTS) {
        uint32_t opcode = (operation == ADD) != is_negative ? 0x91000000 : 0xd1000000;
        put(opcode | flags | (uint32_t)size << 10 | left << 5 | to);
    } else {
        put_three(opcodes[operation] | flags, to, left, register_of(right));
    }
}

// Data

enum { STORES = 0, LOADS = 1 << 22, OF_FLOAT = 1 << 26 };

static void load_or_store(uint32_t kind, Width width, unsigned number, Address address) {
    uint32_t opcode = 0x38000000 | (uint32_t)width << 30 | kind;
    unsigned base = numbers[address.base];
    uint64_t offset = (uint64_t)address.offset;
    if (address.index != NO_REGISTER) {
        put_three(opcodes[ADD] | address.shift << 10, FAR_OFFSET, base, numbers[address.index]);
        base = FAR_OFFSET;
    }
    if (offset + 256 < 512) {
        put(opcode | (uint32_t)(offset % 512) << 12 | base << 5 | number);
    } else if (offset % (1U << width) == 0 && offset >> width < SMALL_CONSTANTS) {
        put(opcode | 1 << 24 | (uint32_t)(offset >> width) << 10 | base << 5 | number);
    } else {
        load_constant(FAR_OFFSET, offset);
        put_three(opcode | 0x206800, number, base, FAR_OFFSET);
    }
}

void asm_move(Register to, Operand from) {
    if (from.source == NO_REGISTER)
        load_constant(numbers[to], from.constant);
    else if (from.source != to)
        put_three(opcodes[OR], numbers[to], ZERO, numbers[from.source]);
}

void asm_load(Width width, Register to, Address from) {
    load_or_store(LOADS, width, numbers[to], from);
}

void asm_store(Width width, Address to, Operand from) {
    load_or_store(STORES, width, register_of(from), to);
}

void asm_select(Condition condition, Register to, Register from) {
    uint32_t opcode = 0x9a800000 | (uint32_t)condition_codes[condition] << 12;
    put_three(opcode, numbers[to], numbers[from], numbers[to]);
}

// Integers

// A shift by a constant moves a field of bits.
static void shift(Operator operation, unsigned to, unsigned from, uint32_t count) {
    uint32_t rotation = operation == SHIFT_LEFT ? (64 - count) % 64 : count;
    uint32_t last_bit = operation == SHIFT_LEFT ? 63 - count : 63;
    uint32_t opcode = operation == SHIFT_RIGHT ? 0x93400000 : 0xd3400000;
    put_three(opcode | last_bit << 10, to, from, rotation);
}

void asm_operate(Operator operation, Register to, Register left, Operand right) {
    if (operation <= SUBTRACT)
        add(operation, 0, numbers[to], numbers[left], right);
    else if (operation >= SHIFT_LEFT && right.source == NO_REGISTER)
        shift(operation, numbers[to], numbers[left], (uint32_t)right.constant);
    else
        put_three(opcodes[operation], numbers[to], numbers[left], register_of(right));
}

// A product has overflowed unless its upper half only repeats the sign of the lower.
Condition asm_operate_checked(Operator operation, Register to, Register left, Operand right) {
    enum { SHIFTED_TO_SIGN = 2 << 22 | 63 << 10 };
    if (operation != MULTIPLY) {
        add(operation, SETS_CONDITION, numbers[to], numbers[left], right);
        return OVERFLOWED;
    }
    unsigned factor = register_of(right);
    put_three(0x9b407c00, FAR_OFFSET, numbers[left], factor);
    put_three(opcodes[MULTIPLY], numbers[to], numbers[left], factor);
    put_three(opcodes[SUBTRACT] | SETS_CONDITION | SHIFTED_TO_SIGN, ZERO, FAR_OFFSET, numbers[to]);
    return NOT_EQUAL;
}

void asm_divide(void) {
    put_three(0x9ac00c00, TEMPORARY, numbers[R0], numbers[R1]);
    put_three(0x9b008000 | (uint32_t)numbers[R0] << 10, numbers[R2], TEMPORARY, numbers[R1]);
    put_three(opcodes[OR], numbers[R0], ZERO, TEMPORARY);
}

void asm_multiply_high(void) {
    put_three(0x9bc07c00, numbers[R2], numbers[R0], numbers[R1]);
}

// Comparisons

void asm_compare(Register left, Operand right) {
    add(SUBTRACT, SETS_CONDITION, ZERO, numbers[left], right);
}

void asm_compare_stored(Width width, Address left, Operand right) {
    load_or_store(LOADS, width, FAR_OFFSET, left);
    add(SUBTRACT, SETS_CONDITION, ZERO, FAR_OFFSET, right);
}

void asm_compare_low_bits(Register value, unsigned count, unsigned pattern) {
    if (pattern != 0) add(SUBTRACT, 0, TEMPORARY, numbers[value], immediate(pattern));
    put_three(0xf2400000 | (count - 1) << 10, ZERO, pattern != 0 ? TEMPORARY : numbers[value], 0);
}

// Floats

static uint32_t float_size(Width width) {
    return width == BITS_64 ? 1 << 22 : 0;
}

void asm_float_move(FloatRegister to, FloatRegister from) {
    if (to != from) put_three(0x1e604000, float_numbers[to], float_numbers[from], 0);
}

void asm_float_load(Width width, FloatRegister to, Address from) {
    load_or_store(LOADS | OF_FLOAT, width, float_numbers[to], from);
}

void asm_float_store(Width width, Address to, FloatRegister from) {
    load_or_store(STORES | OF_FLOAT, width, float_numbers[from], to);
}

void asm_float_from_bits(Width width, FloatRegister to, Register from) {
    put_three(width == BITS_64 ? 0x9e670000 : 0x1e270000, float_numbers[to], numbers[from], 0);
}

void asm_float_to_bits(Width width, Register to, FloatRegister from) {
    put_three(width == BITS_64 ? 0x9e660000 : 0x1e260000, numbers[to], float_numbers[from], 0);
}

void asm_float_from_integer(Width width, FloatRegister to, Register from) {
    put_three(0x9e220000 | float_size(width), float_numbers[to], numbers[from], 0);
}

void asm_float_convert(Width width, FloatRegister to, FloatRegister from) {
    put_three(width == BITS_64 ? 0x1e22c000 : 0x1e624000, float_numbers[to], float_numbers[from],
              0);
}

void asm_float_operate(Width width, Operator operation, FloatRegister left, FloatRegister right) {
    static const uint32_t float_opcodes[] = {[ADD] = 0x1e202800,
                                             [SUBTRACT] = 0x1e203800,
                                             [MULTIPLY] = 0x1e200800,
                                             [DIVIDE] = 0x1e201800};
    put_three(float_opcodes[operation] | float_size(width), float_numbers[F0], float_numbers[left],
              float_numbers[right]);
}

void asm_float_compare(Width width, FloatRegister left, FloatRegister right) {
    put_three(0x1e202000 | float_size(width), 0, float_numbers[left], float_numbers[right]);
}

// Jumps and calls

enum { CONDITIONAL_JUMP = 0x54000000 };

bool asm_retarget(uint8_t *site, const uint8_t *target) {
    uint32_t instruction;
    memcpy(&instruction, site, sizeof instruction);
    bool is_conditional = (instruction & 0xff000000) == CONDITIONAL_JUMP;
    uint32_t range = is_conditional ? 1 << 19 : 1 << 26, position = is_conditional ? 5 : 0;
    uint32_t distance = (uint32_t)((target - site) / 4);
    if (distance + range / 2 >= range) return false;
    instruction = (instruction & ~((range - 1) << position)) | distance % range << position;
    memcpy(site, &instruction, sizeof instruction);
    return true;
}

static uint8_t *transfer(uint32_t opcode, const uint8_t *target) {
    uint8_t *site = asm_cursor;
    put(opcode);
    asm_retarget(site, target);
    return site;
}

uint8_t *asm_jump(Condition condition, const uint8_t *target) {
    if (condition == ALWAYS) return transfer(0x14000000, target);
    return transfer((uint32_t)CONDITIONAL_JUMP | condition_codes[condition], target);
}

uint8_t *asm_call(const uint8_t *target) {
    return transfer(0x94000000, target);
}

void asm_jump_to(Register target) {
    put_three(0xd61f0000, 0, numbers[target], 0);
}

void asm_call_to(Register target) {
    put_three(0xd63f0000, 0, numbers[target], 0);
}

void asm_take_return(Address to) {
    load_or_store(STORES, BITS_64, LINK, to);
}

void asm_give_return(Address from) {
    load_or_store(LOADS, BITS_64, LINK, from);
}

void asm_return(void) {
    put_three(0xd65f0000, 0, LINK, 0);
}

// Meeting C

void asm_call_c(Operand function) {
    put_three(0xd63f0000, 0, register_of(function), 0);
}

static void push_pair(unsigned first, unsigned second) {
    put(0xa9bf0000 | second << 10 | SP << 5 | first);
}

static void pop_pair(unsigned first, unsigned second) {
    put(0xa8c10000 | second << 10 | SP << 5 | first);
}

void asm_enter_from_c(void) {
    push_pair(FRAME_POINTER, LINK);
    add(ADD, 0, FRAME_POINTER, SP, immediate(0));
    push_pair(numbers[FRAME], numbers[MACHINE]);
}

void asm_return_to_c(void) {
    pop_pair(numbers[FRAME], numbers[MACHINE]);
    pop_pair(FRAME_POINTER, LINK);
    asm_return();
}

#endif
