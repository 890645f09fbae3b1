// The back end for x86-64, with the System V calling convention.
#include "native/assembler.h"

#include <string.h>

// It only writes bytes, so it also stands in, unused, where there is no back end.
#ifndef __aarch64__

uint8_t *asm_cursor;

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15 };
enum { FAR_OFFSET = R10, TEMPORARY = R11 };

static const uint8_t numbers[] = {RAX, RCX, RDX, RBX, R15, RSI, RDI, R8, R9, RBP, R12, R13, R14};
static const uint8_t callee_saved[] = {RBX, RBP, R12, R13, R14, R15};

static const uint8_t condition_codes[] = {4, 5, 12, 13, 15, 14, 2, 3, 7, 6, 0, 1};

// What stands for an operator in the opcodes of its group.
enum { COMPARE = 7 };
static const uint8_t extensions[] = {
    [ADD] = 0, [SUBTRACT] = 5,   [AND] = 4,         [OR] = 1,
    [XOR] = 6, [SHIFT_LEFT] = 4, [SHIFT_RIGHT] = 7, [SHIFT_RIGHT_UNSIGNED] = 5};

// An opcode is written 0xPP0FNN: any prefix, any escape, and the last byte. These may be added.
enum { WIDE = 1 << 24, ON_BYTE = 1 << 25 };

static void put_byte(unsigned byte) {
    *asm_cursor++ = (uint8_t)byte;
}

static void put_bytes(uint64_t number, size_t count) {
    for (size_t index = 0; index < count; index++) put_byte((uint8_t)(number >> 8 * index));
}

static bool fits_8(uint64_t number) {
    return number + 0x80 <= UINT8_MAX;
}

static bool fits_32(uint64_t number) {
    return number + 0x80000000 <= UINT32_MAX;
}

static void put_opcode(unsigned opcode, unsigned field, unsigned index, unsigned base) {
    unsigned rex = (opcode & WIDE ? 8 : 0) | field / 8 << 2 | index / 8 << 1 | base / 8;
    if (opcode & 0xff0000) put_byte(opcode >> 16);
    if (rex != 0 || (opcode & ON_BYTE)) put_byte(0x40 | rex);
    if (opcode & 0xff00) put_byte(0x0f);
    put_byte(opcode);
}

// FIELD is a register or an extension of the opcode.
static void on_register(unsigned opcode, unsigned field, unsigned number) {
    put_opcode(opcode, field, 0, number);
    put_byte(0xc0 | field % 8 << 3 | number % 8);
}

static void load_constant(unsigned number, uint64_t constant) {
    bool is_wide = constant > UINT32_MAX;
    if (is_wide && fits_32(constant))
        on_register(WIDE | 0xc7, 0, number);
    else
        put_opcode((is_wide ? WIDE : 0) | (0xb8 + number % 8), 0, 0, number);
    put_bytes(constant, is_wide && !fits_32(constant) ? 8 : 4);
}

static void on_memory(unsigned opcode, unsigned field, Address address) {
    enum { NO_INDEX = RSP, HAS_INDEX_BYTE = RSP };
    unsigned base = numbers[address.base];
    unsigned index = address.index == NO_REGISTER ? NO_INDEX : numbers[address.index];
    uint64_t offset = (uint64_t)address.offset;
    if (!fits_32(offset)) {
        load_constant(FAR_OFFSET, offset);
        index = FAR_OFFSET;
        offset = 0;
    }
    unsigned form = index == NO_INDEX ? base % 8 : HAS_INDEX_BYTE;
    put_opcode(opcode, field, index, base);
    put_byte((fits_8(offset) ? 0x40 : 0x80) | field % 8 << 3 | form);
    if (form == HAS_INDEX_BYTE) put_byte(address.shift << 6 | index % 8 << 3 | base % 8);
    put_bytes(offset, fits_8(offset) ? 1 : 4);
}

static bool is_short_constant(Operand operand) {
    return operand.source == NO_REGISTER && fits_32(operand.constant);
}

static unsigned register_of(Operand operand) {
    if (operand.source != NO_REGISTER) return numbers[operand.source];
    load_constant(TEMPORARY, operand.constant);
    return TEMPORARY;
}

static void copy(unsigned to, unsigned from) {
    if (to != from) on_register(WIDE | 0x8b, to, from);
}

// Data

void asm_move(Register to, Operand from) {
    if (from.source == NO_REGISTER)
        load_constant(numbers[to], from.constant);
    else
        copy(numbers[to], numbers[from.source]);
}

void asm_load(Width width, Register to, Address from) {
    static const unsigned opcodes[] = {0x0fb6, 0x0fb7, 0x8b, WIDE | 0x8b};
    on_memory(opcodes[width], numbers[to], from);
}

void asm_store(Width width, Address to, Operand from) {
    static const unsigned opcodes[] = {ON_BYTE | 0x88, 0x660089, 0x89, WIDE | 0x89};
    if (width == BITS_64 && is_short_constant(from)) {
        on_memory(WIDE | 0xc7, 0, to);
        put_bytes(from.constant, 4);
    } else {
        on_memory(opcodes[width], register_of(from), to);
    }
}

void asm_select(Condition condition, Register to, Register from) {
    on_register(WIDE | 0x0f40 | condition_codes[condition], numbers[to], numbers[from]);
}

// Integers

// Addition, subtraction, comparison and the logical operators are encoded alike.
static void combine(unsigned extension, unsigned number, Operand right) {
    if (is_short_constant(right)) {
        on_register(WIDE | (fits_8(right.constant) ? 0x83 : 0x81), extension, number);
        put_bytes(right.constant, fits_8(right.constant) ? 1 : 4);
    } else {
        on_register(WIDE | extension << 3 | 3, number, register_of(right));
    }
}

// The processor overwrites the left operand, so that is first copied to where the result goes.
Condition asm_operate_checked(Operator operation, Register to, Register left, Operand right) {
    unsigned result = right.source == to && left != to ? TEMPORARY : numbers[to];
    copy(result, numbers[left]);
    if (operation == MULTIPLY) {
        on_register(WIDE | 0x0faf, result, register_of(right));
    } else if (operation < SHIFT_LEFT) {
        combine(extensions[operation], result, right);
    } else {
        on_register(WIDE | (right.source == R1 ? 0xd3 : 0xc1), extensions[operation], result);
        if (right.source != R1) put_bytes(right.constant, 1);
    }
    copy(numbers[to], result);
    return OVERFLOWED;
}

void asm_operate(Operator operation, Register to, Register left, Operand right) {
    if (operation == ADD && is_short_constant(right))
        on_memory(WIDE | 0x8d, numbers[to], at(left, (ptrdiff_t)right.constant));
    else
        asm_operate_checked(operation, to, left, right);
}

// Many processors divide 32 bits several times as fast as 64.
void asm_divide(void) {
    asm_operate(OR, R2, R0, in(R1));
    asm_operate(SHIFT_RIGHT_UNSIGNED, R2, R2, immediate(32));
    uint8_t *is_long = asm_jump(NOT_EQUAL, asm_cursor);
    on_register(0xf7, 6, RCX);
    uint8_t *done = asm_jump(ALWAYS, asm_cursor);
    asm_retarget(is_long, asm_cursor);
    put_opcode(WIDE | 0x99, 0, 0, 0);
    on_register(WIDE | 0xf7, 7, RCX);
    asm_retarget(done, asm_cursor);
}

void asm_multiply_high(void) {
    on_register(WIDE | 0xf7, 4, RCX);
}

// Comparisons

void asm_compare(Register left, Operand right) {
    combine(COMPARE, numbers[left], right);
}

void asm_compare_stored(Width width, Address left, Operand right) {
    unsigned size = width == BITS_64 ? WIDE : 0;
    if (is_short_constant(right)) {
        on_memory(size | (fits_8(right.constant) ? 0x83 : 0x81), COMPARE, left);
        put_bytes(right.constant, fits_8(right.constant) ? 1 : 4);
    } else {
        on_memory(size | 0x39, register_of(right), left);
    }
}

void asm_compare_low_bits(Register value, unsigned count, unsigned pattern) {
    if (pattern != 0) on_memory(0x8d, TEMPORARY, at(value, -(ptrdiff_t)pattern));
    on_register(ON_BYTE | 0xf6, 0, pattern != 0 ? TEMPORARY : numbers[value]);
    put_byte((1U << count) - 1);
}

// Floats

static unsigned float_opcode(Width width, unsigned last_byte) {
    return (width == BITS_64 ? 0xf20f00 : 0xf30f00) | last_byte;
}

void asm_float_move(FloatRegister to, FloatRegister from) {
    if (to != from) on_register(0x0f28, to, from);
}

void asm_float_load(Width width, FloatRegister to, Address from) {
    on_memory(float_opcode(width, 0x10), to, from);
}

void asm_float_store(Width width, Address to, FloatRegister from) {
    on_memory(float_opcode(width, 0x11), from, to);
}

void asm_float_from_bits(Width width, FloatRegister to, Register from) {
    on_register((width == BITS_64 ? WIDE : 0) | 0x660f6e, to, numbers[from]);
}

void asm_float_to_bits(Width width, Register to, FloatRegister from) {
    on_register((width == BITS_64 ? WIDE : 0) | 0x660f7e, from, numbers[to]);
}

// The register is cleared first, or the conversion would wait for its old value.
void asm_float_from_integer(Width width, FloatRegister to, Register from) {
    on_register(0x0f57, to, to);
    on_register(WIDE | float_opcode(width, 0x2a), to, numbers[from]);
}

void asm_float_convert(Width width, FloatRegister to, FloatRegister from) {
    asm_float_move(to, from);
    on_register(float_opcode(width == BITS_64 ? BITS_32 : BITS_64, 0x5a), to, to);
}

void asm_float_operate(Width width, Operator operation, FloatRegister left, FloatRegister right) {
    static const uint8_t opcodes[] = {
        [ADD] = 0x58, [SUBTRACT] = 0x5c, [MULTIPLY] = 0x59, [DIVIDE] = 0x5e};
    asm_float_move(F0, left);
    on_register(float_opcode(width, opcodes[operation]), F0, right);
}

void asm_float_compare(Width width, FloatRegister left, FloatRegister right) {
    on_register(width == BITS_64 ? 0x660f2e : 0x0f2e, left, right);
}

// Jumps and calls

bool asm_retarget(uint8_t *site, const uint8_t *target) {
    uint8_t *field = site + (*site == 0x0f ? 2 : 1);
    int32_t distance = (int32_t)(target - (field + sizeof distance));
    memcpy(field, &distance, sizeof distance);
    return true;
}

static uint8_t *transfer(unsigned opcode, const uint8_t *target) {
    uint8_t *site = asm_cursor;
    put_opcode(opcode, 0, 0, 0);
    put_bytes(0, 4);
    asm_retarget(site, target);
    return site;
}

uint8_t *asm_jump(Condition condition, const uint8_t *target) {
    return transfer(condition == ALWAYS ? 0xe9 : 0x0f80U | condition_codes[condition], target);
}

uint8_t *asm_call(const uint8_t *target) {
    return transfer(0xe8, target);
}

void asm_jump_to(Register target) {
    on_register(0xff, 4, numbers[target]);
}

void asm_call_to(Register target) {
    on_register(0xff, 2, numbers[target]);
}

static void push(unsigned number) {
    put_opcode(0x50 + number % 8, 0, 0, number);
}

static void pop(unsigned number) {
    put_opcode(0x58 + number % 8, 0, 0, number);
}

void asm_take_return(Address to) {
    on_memory(0x8f, 0, to);
}

void asm_give_return(Address from) {
    on_memory(0xff, 6, from);
}

void asm_return(void) {
    put_byte(0xc3);
}

// Meeting C

void asm_call_c(Operand function) {
    copy(RDI, RAX);
    copy(RSI, RCX);
    on_register(0xff, 2, register_of(function));
}

// The last word pushed only aligns the stack.
void asm_enter_from_c(void) {
    for (size_t index = 0; index < sizeof callee_saved; index++) push(callee_saved[index]);
    push(RDI);
    copy(RAX, RDI);
    copy(RCX, RSI);
}

void asm_return_to_c(void) {
    pop(RDI);
    for (size_t index = sizeof callee_saved; index-- > 0;) pop(callee_saved[index]);
    asm_return();
}

#endif
