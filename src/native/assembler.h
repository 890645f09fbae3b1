// The machine as the translator sees it. x86_64.c and aarch64.c each encode these few operations,
// and no other file knows an encoding.
//
// Only the comparisons set a condition, and only asm_move, asm_load, asm_store and asm_select are
// sure to keep it. Each back end has two registers of its own, for what does not fit an
// instruction.
#ifndef TILELISP_NATIVE_ASSEMBLER_H
#define TILELISP_NATIVE_ASSEMBLER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) || defined(__aarch64__)
enum { HAS_BACK_END = true };
#else
enum { HAS_BACK_END = false };
#endif

enum { CACHE_COUNT = 8 };

// Three for scratch, the VM's frame, the address of `vm`, and the cache of the frame's registers.
// A call of C keeps only FRAME and MACHINE.
typedef enum {
    R0,
    R1,
    R2,
    FRAME,
    MACHINE,
    FIRST_CACHE,
    LAST_CACHE = FIRST_CACHE + CACHE_COUNT - 1,
    NO_REGISTER
} Register;

// Two for scratch, and as many as there are in the other cache. A call of C keeps none.
typedef enum {
    F0,
    F1,
    FIRST_FLOAT_CACHE,
    LAST_FLOAT_CACHE = FIRST_FLOAT_CACHE + CACHE_COUNT - 1
} FloatRegister;

// A register, or `constant` if that is NO_REGISTER.
typedef struct {
    Register source;
    uint64_t constant;
} Operand;

static inline Operand in(Register source) {
    return (Operand){source, 0};
}

static inline Operand immediate(uint64_t constant) {
    return (Operand){NO_REGISTER, constant};
}

// base + offset + (index << shift). With an index, the offset is small and the shift at most 3.
typedef struct {
    Register base, index;
    unsigned shift;
    ptrdiff_t offset;
} Address;

static inline Address at(Register base, ptrdiff_t offset) {
    return (Address){base, NO_REGISTER, 0, offset};
}

// Each is the logarithm of its size in bytes.
typedef enum { BITS_8, BITS_16, BITS_32, BITS_64 } Width;

// In pairs of opposites. BELOW and ABOVE are unsigned, and in the order of their signed kin.
typedef enum {
    EQUAL,
    NOT_EQUAL,
    LESS,
    NOT_LESS,
    GREATER,
    NOT_GREATER,
    BELOW,
    NOT_BELOW,
    ABOVE,
    NOT_ABOVE,
    OVERFLOWED,
    NOT_OVERFLOWED,
    ALWAYS
} Condition;

static inline Condition opposite(Condition condition) {
    return (Condition)(condition ^ 1U);
}

typedef enum {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE, // of floats only
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SHIFT_RIGHT_UNSIGNED
} Operator;

// Where the next instruction goes.
extern uint8_t *asm_cursor;

// Data. A narrow load fills the register with zeros.
void asm_move(Register to, Operand from);
void asm_load(Width width, Register to, Address from);
void asm_store(Width width, Address to, Operand from);
void asm_select(Condition condition, Register to, Register from);

// Integers. The count of a shift is below 64, and a constant or in R1.
void asm_operate(Operator operation, Register to, Register left, Operand right);

// The same for ADD, SUBTRACT and MULTIPLY. Returns the condition that tells of an overflow.
Condition asm_operate_checked(Operator operation, Register to, Register left, Operand right);

// Divides R0 by R1, which is positive. The quotient goes to R0 and the remainder to R2, as in C.
void asm_divide(void);

// Sets R2 to the upper half of the unsigned product of R0 and R1, and spoils R0.
void asm_multiply_high(void);

// Comparisons. What is stored has 32 or 64 bits.
void asm_compare(Register left, Operand right);
void asm_compare_stored(Width width, Address left, Operand right);

// EQUAL if the low COUNT bits of VALUE, at most 7, are those of PATTERN.
void asm_compare_low_bits(Register value, unsigned count, unsigned pattern);

// Floats of 32 or 64 bits. A move takes either.
void asm_float_move(FloatRegister to, FloatRegister from);
void asm_float_load(Width width, FloatRegister to, Address from);
void asm_float_store(Width width, Address to, FloatRegister from);
void asm_float_from_bits(Width width, FloatRegister to, Register from);
void asm_float_to_bits(Width width, Register to, FloatRegister from);
void asm_float_from_integer(Width width, FloatRegister to, Register from);

// Makes a float of WIDTH out of one of the other width.
void asm_float_convert(Width width, FloatRegister to, FloatRegister from);

// Leaves the result in F0, which RIGHT is not.
void asm_float_operate(Width width, Operator operation, FloatRegister left, FloatRegister right);

// Gives BELOW, EQUAL or ABOVE.
void asm_float_compare(Width width, FloatRegister left, FloatRegister right);

// Jumps and calls return their site, for asm_retarget. That fails only for a conditional jump of
// a mebibyte or more.
uint8_t *asm_jump(Condition condition, const uint8_t *target);
uint8_t *asm_call(const uint8_t *target);
bool asm_retarget(uint8_t *site, const uint8_t *target);
void asm_jump_to(Register target);
void asm_call_to(Register target);

// Called code must at once take its return address, and so the C stack never grows. It gives the
// address back just before it returns, or jumps to other code that expects to have been called.
void asm_take_return(Address to);
void asm_give_return(Address from);
void asm_return(void);

// Meeting C. Arguments are in R0, R1 and R2, and the result in R0; or a double is in F0.
// The function is a constant or in LAST_CACHE.
void asm_call_c(Operand function);
void asm_enter_from_c(void);
void asm_return_to_c(void);

#endif
