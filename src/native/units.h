// What the translator works out about a function's bytecode before it writes any code.
#ifndef TILELISP_NATIVE_UNITS_H
#define TILELISP_NATIVE_UNITS_H

#include "vm/instruction.h"

// Only so many of a frame's registers have their types and their liveness followed.
enum { FOLLOWED = 64 };

// A value is traced through at most so many instructions.
enum { FURTHEST_COPY = 64 };

typedef struct {
    uint64_t live; // a bit for each register that may yet be read. Closures and throws are left out
    bool is_label; // whether control can come here other than from the instruction before
    bool polls;    // whether a loop or the function starts here
    struct Version *versions;
    const uint8_t *from_vm; // the version that assumes nothing, once the VM has asked for it
} Point;

typedef struct Unit {
    Prototype *prototype;
    struct Version *entries; // what callers call
    struct Unit *host;       // NULL unless this is a guest (guests.c) of that unit
    const Instruction *call; // in the host, which the guest stands for
    Point points[];          // one for each instruction
} Unit;

bool is_translatable(const Prototype *prototype);

// Makes it if there is none yet.
Unit *unit_of(Prototype *prototype);

// A unit for PROTOTYPE, which is the guest of HOST in place of CALL.
Unit *make_guest_unit(Prototype *prototype, Unit *host, const Instruction *call);

// A bit for each register that holds a variable at INSTRUCTION, where a debugger could look at it.
uint64_t variables_at(const Instruction *instruction);

// A bit for each register that INSTRUCTION has for an input.
uint64_t inputs_at(const Instruction *instruction);

// Whether INSTRUCTION may change the register PLACE.
bool overwrites(const Instruction *instruction, size_t place);

// An operand: the register `place`, unless `constant` is other than UNBOUND.
typedef struct {
    size_t place;
    Value constant;
} Source;

// The instruction before END that last set PLACE, or NULL if that depends on the path taken.
const Instruction *last_setter(const Unit *unit, const Instruction *end, size_t place);

// The instruction that will use up the value that SETTER leaves in PLACE, if control goes straight
// there and the value is no variable's. Else NULL.
const Instruction *only_reader(const Unit *unit, const Instruction *setter, size_t place);

// The constant or the variable that PLACE is sure to be a copy of at INSTRUCTION, else
// itself.
Source trace_copy(const Unit *unit, const Instruction *instruction, size_t place);

// False if nothing looks at how many values the call INSTRUCTION returns.
bool wants_further_values(const Instruction *instruction);

#endif
