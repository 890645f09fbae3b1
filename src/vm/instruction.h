// The instruction set. Below, A, B and C are the registers that those fields name, b is the field
// itself, K is the constant, and D is the register whose number is in the constant. R is the run of
// b registers from A up, F is the register below A, and J is the jump.
//
// Each instruction lists its operands, with those that it sets before an "=". The translator to
// machine code and DISASSEMBLE go by that list.
#ifndef TILELISP_VM_INSTRUCTION_H
#define TILELISP_VM_INSTRUCTION_H

#include "object/function.h"

struct Instruction {
    uint8_t opcode;
    uint8_t variables; // no register from this one up holds a variable, unless this is UINT8_MAX
    uint16_t a;
    union {
        struct {
            uint16_t b, c;
        };
        int32_t jump; // in bytes, from this instruction
    };
    Value constant;
};

enum { REGISTER_LIMIT = UINT16_MAX };

// clang-format off

// A call's b arguments are in the registers from A up, which become the callee's frame. Its first
// value goes to C. A tail call is followed by RETURN_ALL, which is reached if it called a builtin.
#define OPERATIONS(X) \
    X(MOVE, "A=B")                  /* A = B */ \
    X(CONSTANT, "A=K")              /* A = K */ \
    X(GLOBAL, "A=K")                /* A = the value of the symbol K */ \
    X(SET_GLOBAL, "KA")             /* the value of the symbol K = A */ \
    X(BIND, "KA")                   /* binds the special variable K to A */ \
    X(UNBIND, "b")                  /* undoes the last b bindings */ \
    X(BOX, "A=A")                   /* A = a new box that holds A */ \
    X(UNBOX, "A=B")                 /* A = what the box B holds */ \
    X(SET_BOX, "BA")                /* the box B now holds A */ \
    X(FUNCTION, "A=K")              /* A = the function named K */ \
    X(ORIGINAL, "A=K")              /* A = the library's function named K */ \
    X(CLOSURE, "A=K")               /* A = a closure of the prototype K, filled as by CAPTURE */ \
    X(CAPTURE, "A")                 /* fills the closure A: for n >= 0 in its prototype's captures, */ \
                                    /* with register n; else with the running closure's value ~n */ \
    X(CAPTURED, "A=b")              /* A = the running closure's captured value b */ \
    X(CALL, "C=KR")                 /* calls the function named K */ \
    X(CALL_ORIGINAL, "C=KR")        /* calls the library's function named K */ \
    X(CALL_VALUE, "C=FR")           /* calls the function in the register below A */ \
    X(APPLY, "C=FR")                /* the same, with the last argument a list of further ones */ \
    X(TAIL_CALL, "C=KR")            /* these four do the same in place of the running function */ \
    X(TAIL_CALL_ORIGINAL, "C=KR") \
    X(TAIL_CALL_VALUE, "C=FR") \
    X(TAIL_APPLY, "C=FR") \
    X(FORWARD, "")                  /* first in code that has been replaced: goes to the new code */ \
    X(RETURN, "A")                  /* returns A alone */ \
    X(RETURN_CONSTANT, "K")         /* returns K alone */ \
    X(RETURN_ALL, "A")              /* returns A and the further values */ \
    X(RETURN_TO_C, "A")             /* leaves the dispatch loop with A */ \
    X(ONE_VALUE, "")                /* there are no further values */ \
    X(VALUES, "C=R")                /* the values are the b registers from A up; C = the first */ \
    X(RECEIVE, "R=A")               /* the b registers from A up = A and the further values */ \
    X(LIST_VALUES, "A=B")           /* A = a list of B and the further values */ \
    X(SAVE_VALUES, "A=")            /* A = T if there is one value, else a list of them */ \
    X(RESTORE_VALUES, "A")          /* the further values are again those that A saved */ \
    X(JUMP, "J") \
    X(POLL, "")                     /* heeds an interrupt, as calls and loops do anyway */ \
    X(CATCH, "A=AJ")                /* until LEAVE, a throw to the tag A sets A and jumps: see Landing */ \
    X(LEAVE, "") \
    X(THROW, "AB")                  /* throws B and the further values to the tag A */ \
    X(RETHROW, "AB")                /* after a cleanup, goes on throwing A to the landing B */ \
    X(CAR, "A=B")                   /* A = (car B) */ \
    X(CDR, "A=B")                   /* A = (cdr B) */ \
    X(CADR, "A=B")                  /* A = (cadr B) */ \
    X(CONS, "A=BC")                 /* A = (cons B C) */ \
    X(CONS_CONSTANT, "A=BK")        /* A = (cons B K) */ \
    X(SET_CAR, "BA")                /* (car B) = A */ \
    X(SET_CDR, "BA")                /* (cdr B) = A */ \
    X(AREF, "A=BC")                 /* A = (aref B C) */ \
    X(SET_AREF, "BCA")              /* (aref B C) = A */ \
    X(ADD, "A=BC")                  /* A = B + C */ \
    X(ADD_FIXNUM, "A=BK")           /* A = B + K */ \
    X(SUBTRACT, "A=BC")             /* A = B - C */ \
    X(SUBTRACT_FIXNUM, "A=BK")      /* A = B - K */ \
    X(MULTIPLY, "A=BC")             /* A = B * C */ \
    X(MULTIPLY_FIXNUM, "A=BK")      /* A = B * K */ \
    X(FLOOR, "A=BC")                /* A = (floor B C) */ \
    X(FLOOR_FIXNUM, "A=BK")         /* A = (floor B K) */ \
    X(MOD, "A=BC")                  /* A = (mod B C) */ \
    X(MOD_FIXNUM, "A=BK")           /* A = (mod B K) */ \
    X(ABS, "A=B")                   /* A = (abs B) */

// The commonest pairs. FIRST_THEN_SECOND stands in for a FIRST that has a SECOND after it, and goes
// on to that without a dispatch. The SECOND stays as it is, so a jump may still land on it.
#define PAIRS(X) \
    X(MOVE, CALL) \
    X(MOVE, CALL_ORIGINAL) \
    X(MOVE, TAIL_CALL) \
    X(MOVE, MOVE_THEN_CALL) \
    X(MOVE, MOVE) \
    X(MOVE, CONSTANT) \
    X(CONSTANT, CALL)

// Each test makes two instructions: IF_x jumps if it holds, and UNLESS_x, the next, if it does not.
#define TESTS(X) \
    X(EQ, "ADJ")                    /* (eq A D) */ \
    X(EQ_CONSTANT, "AKJ")           /* (eq A K) */ \
    X(EQL, "ADJ")                   /* (eql A D) */ \
    X(EQUAL, "ADJ")                 /* (equal A D) */ \
    X(LISTP, "AJ")                  /* (listp A) */ \
    X(ENDP, "AJ")                   /* (endp A) */ \
    X(TYPE, "AKJ")                  /* the fixnum K has the type_bit of A */ \
    X(SAME, "ADJ")                  /* (= A D) */ \
    X(SAME_FIXNUM, "AKJ")           /* (= A K) */ \
    X(LESS, "ADJ")                  /* (< A D) */ \
    X(LESS_FIXNUM, "AKJ")           /* (< A K) */ \
    X(GREATER, "ADJ")               /* (> A D) */ \
    X(GREATER_FIXNUM, "AKJ")        /* (> A K) */

#define OPERATION_OPCODE(name, operands) OP_##name,
#define TEST_OPCODES(name, operands) OP_IF_##name, OP_UNLESS_##name,
#define PAIR_OPCODE(first, second) OP_##first##_THEN_##second,

// The tests come first, so that flipping an opcode's low bit negates one.
typedef enum {
    TESTS(TEST_OPCODES) OPERATIONS(OPERATION_OPCODE) PAIRS(PAIR_OPCODE) NO_OPCODE
} Opcode;

// clang-format on

static inline bool is_test(Opcode opcode) {
    return opcode < OP_MOVE;
}

static inline Opcode negate_test(Opcode opcode) {
    return (Opcode)(opcode ^ 1U);
}

static inline bool is_call(Opcode opcode) {
    return opcode >= OP_CALL && opcode <= OP_TAIL_APPLY;
}

static inline bool is_tail_call(Opcode opcode) {
    return opcode >= OP_TAIL_CALL && opcode <= OP_TAIL_APPLY;
}

static inline bool is_return(Opcode opcode) {
    return opcode >= OP_RETURN && opcode <= OP_RETURN_TO_C;
}

static inline const Instruction *jump_target(const Instruction *instruction) {
    return (const Instruction *)((const char *)instruction + instruction->jump);
}

// A set of types has a bit for each tag but TAG_OBJECT, and then one for each ObjectType.
enum { FIXNUM_BITS = 0x5555 };
#define TAG_BIT(tag) ((uint64_t)1 << (tag))
#define OBJECT_BIT(type) ((uint64_t)1 << (TAG_MASK + 1 + (type)))

static inline uint64_t type_bit(Value value) {
    if (has_tag(value, TAG_OBJECT)) return OBJECT_BIT(((const Header *)as_object(value))->type);
    return TAG_BIT(value & TAG_MASK);
}

typedef struct {
    const char *name, *operands;
} InstructionFormat;

// Indexed by plain opcodes.
extern const InstructionFormat instruction_formats[];

// The opcode of INSTRUCTION by itself, were it not the first of a pair.
Opcode plain_opcode(const Instruction *instruction);

// The registers from `first` up to `end`.
typedef struct {
    size_t first, end;
} Registers;

// Those that the letter OPERAND stands for, if any.
Registers operand_registers(const Instruction *instruction, char operand);

#endif
