// The instruction set. Below, A, B and C are the registers that those fields name, b is the field
// itself, K is the constant, and D is the register whose number is in the constant.
#ifndef TILELISP_VM_INSTRUCTION_H
#define TILELISP_VM_INSTRUCTION_H

#include "object/function.h"

struct Instruction {
    uint16_t opcode, a;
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
    X(MOVE)               /* A = B */ \
    X(CONSTANT)           /* A = K */ \
    X(GLOBAL)             /* A = the value of the symbol K */ \
    X(SET_GLOBAL)         /* the value of the symbol K = A */ \
    X(BIND)               /* binds the special variable K to A */ \
    X(UNBIND)             /* undoes the last b bindings */ \
    X(BOX)                /* A = a new box that holds A */ \
    X(UNBOX)              /* A = what the box B holds */ \
    X(SET_BOX)            /* the box B now holds A */ \
    X(FUNCTION)           /* A = the function named K */ \
    X(ORIGINAL)           /* A = the library's function named K */ \
    X(CLOSURE)            /* A = a closure of the prototype K, filled as by CAPTURE */ \
    X(CAPTURE)            /* fills the closure A: for n >= 0 in its prototype's captures, with */ \
                          /* register n; else with the running closure's captured value ~n */ \
    X(CAPTURED)           /* A = the running closure's captured value b */ \
    X(CALL)               /* calls the function named K */ \
    X(CALL_ORIGINAL)      /* calls the library's function named K */ \
    X(CALL_VALUE)         /* calls the function in the register below A */ \
    X(APPLY)              /* the same, with the last argument a list of further ones */ \
    X(TAIL_CALL)          /* these four do the same in place of the running function */ \
    X(TAIL_CALL_ORIGINAL) \
    X(TAIL_CALL_VALUE) \
    X(TAIL_APPLY) \
    X(FORWARD)            /* first in code that has been replaced: goes to the new code */ \
    X(RETURN)             /* returns A alone */ \
    X(RETURN_CONSTANT)    /* returns K alone */ \
    X(RETURN_ALL)         /* returns A and the further values */ \
    X(RETURN_TO_C)        /* leaves the dispatch loop with A */ \
    X(ONE_VALUE)          /* there are no further values */ \
    X(VALUES)             /* the values are the b registers from A up; C = the first */ \
    X(RECEIVE)            /* the b registers from A up = A and the further values */ \
    X(LIST_VALUES)        /* A = a list of B and the further values */ \
    X(JUMP) \
    X(CATCH)              /* catches the tag A until LEAVE; a throw sets A and jumps */ \
    X(LEAVE) \
    X(THROW)              /* throws B and the further values to the tag A */ \
    X(CAR)                /* A = (car B) */ \
    X(CDR)                /* A = (cdr B) */ \
    X(CADR)               /* A = (cadr B) */ \
    X(CONS)               /* A = (cons B C) */ \
    X(CONS_CONSTANT)      /* A = (cons B K) */ \
    X(SET_CAR)            /* (car B) = A */ \
    X(SET_CDR)            /* (cdr B) = A */ \
    X(AREF)               /* A = (aref B C) */ \
    X(SET_AREF)           /* (aref B C) = A */ \
    X(ADD)                /* A = B + C */ \
    X(ADD_FIXNUM)         /* A = B + K */ \
    X(SUBTRACT)           /* A = B - C */ \
    X(SUBTRACT_FIXNUM)    /* A = B - K */ \
    X(MULTIPLY)           /* A = B * C */ \
    X(MULTIPLY_FIXNUM)    /* A = B * K */ \
    X(FLOOR)              /* A = (floor B C) */ \
    X(FLOOR_FIXNUM)       /* A = (floor B K) */ \
    X(MOD)                /* A = (mod B C) */ \
    X(MOD_FIXNUM)         /* A = (mod B K) */ \
    X(ABS)                /* A = (abs B) */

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
    X(EQ)                 /* (eq A D) */ \
    X(EQ_CONSTANT)        /* (eq A K) */ \
    X(EQL)                /* (eql A D) */ \
    X(EQUAL)              /* (equal A D) */ \
    X(CONSP)              /* (consp A) */ \
    X(LISTP)              /* (listp A) */ \
    X(ENDP)               /* (endp A) */ \
    X(SYMBOLP)            /* (symbolp A) */ \
    X(SAME)               /* (= A D) */ \
    X(SAME_FIXNUM)        /* (= A K) */ \
    X(LESS)               /* (< A D) */ \
    X(LESS_FIXNUM)        /* (< A K) */ \
    X(GREATER)            /* (> A D) */ \
    X(GREATER_FIXNUM)     /* (> A K) */

#define OPERATION_OPCODE(name) OP_##name,
#define TEST_OPCODES(name) OP_IF_##name, OP_UNLESS_##name,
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

#endif
