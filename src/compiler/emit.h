// Code generation: the buffer of instructions, and what the parts of the generator share.
//
// Each lambda has a Generator of its own, which walks its tree once. Instructions are first written
// as drafts, whose jumps name labels. finish_code turns those into distances.
//
// Two invariants keep the walk simple. Registers are taken like a stack, and `generate` gives back
// all that a node took, so whatever lies above `next_register` is free. And `extent` lists just
// those entries that the code at this point has put on the unwind stack, so the compiler knows what
// a jump must undo, and nothing is searched for at run time.
#ifndef TILELISP_COMPILER_EMIT_H
#define TILELISP_COMPILER_EMIT_H

#include "compiler/tree.h"

// A special binding or a catch that is in force, which a jump out of it must undo.
typedef struct Extent {
    const struct Extent *outer;
    bool is_catch;
    struct Cleanup *cleanup; // if the catch is that of an unwind-protect
} Extent;

typedef struct {
    Instruction instruction;
    Value site;
    const Label *label; // where it jumps, if it does
} Draft;

// The state of the work on one lambda. Registers are taken and given back like a stack.
typedef struct {
    const Lambda *lambda;
    Draft *drafts;
    size_t count, capacity;
    size_t next_register, frame_size;
    size_t variables_end; // the registers from here up hold only parts of forms under way
    size_t argument_base; // the register of NODE_ARGUMENT 0
    Value site;
    const Extent *extent;
    Capture *captures;
} Generator;

// emit.c

// Returns the lowest free register, which stays taken until the current node is done.
size_t take_register(Generator *generator);
void emit(Generator *generator, Opcode opcode, size_t a, size_t b, size_t c);
void emit_constant(Generator *generator, Opcode opcode, size_t a, size_t b, Value constant);

// Under --profile, the user's code looks at the clock before it calls or returns, and after a call.
// So the time of a builtin, which takes no sample itself, goes to the line that called it.
void emit_profiler_poll(Generator *generator);

void emit_move(Generator *generator, size_t to, size_t from);

Label *make_label(void);
void place_label(Generator *generator, Label *label);
void emit_branch(Generator *generator, Opcode opcode, size_t a, Value constant, const Label *label);
void emit_jump(Generator *generator, const Label *label);

// Gives the lambda's prototype its code, and lets go of the drafts.
void finish_code(const Generator *generator);

// generate.c

// Emits NODE. The target's register is written last, so it may be a variable that NODE reads.
void generate(Generator *generator, const Node *node, Target target);

// Returns a register with NODE's value: a variable's own if no later sibling might assign it.
size_t generate_operand(Generator *generator, const Node *node);

// Returns NODE's value if that is known now, else UNBOUND.
Value known_value(const Node *node);

// A register in which to compute a single value for TARGET, and the handing over of one.
size_t result_register(Generator *generator, Target target);
void deliver(Generator *generator, Target target, size_t place);

size_t variable_register(Generator *generator, const Variable *variable);

// Calls the function that a primitive stands for.
void generate_primitive_call(Generator *generator, const Node *node, Target target);

// generate_control.c

// Notes that the code from here on runs within one more special binding, or one more catch.
Extent *open_extent(Generator *generator, bool is_catch);

// Code within an extent cannot return at once. The first gives it a target that it can use,
// and the second, after the extent, does what remains.
Target target_within_extent(Generator *generator, Target target);
void finish_after_extent(Generator *generator, Target target, Target inner);

// Emits what ends the extents inside OUTER.
void emit_unwinding(Generator *generator, const Extent *outer);

typedef void NodeGenerator(Generator *generator, const Node *node, Target target);

NodeGenerator generate_if, generate_or, generate_block, generate_return_from, generate_tagbody,
    generate_go, generate_catch, generate_throw, generate_protect;

// primitives.c

NodeGenerator generate_primitive;
void generate_primitive_test(Generator *generator, const Node *test, bool sense,
                             const Label *label);

#endif
