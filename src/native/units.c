// Labels, liveness and copies. All go by the operands that instruction.h lists.
#include "native/units.h"

#include "native/space.h"
#include "vm/unwind.h"
#include "vm/vm.h"

enum { LONGEST_CODE = 1 << 14, LARGEST_FRAME = 1 << 12 };

bool is_translatable(const Prototype *prototype) {
    return prototype->code_length <= LONGEST_CODE && prototype->frame_size <= LARGEST_FRAME;
}

static const char *operands_of(const Instruction *instruction) {
    return instruction_formats[plain_opcode(instruction)].operands;
}

static const char *inputs_of(const Instruction *instruction) {
    const char *operands = operands_of(instruction), *equals = strchr(operands, '=');
    return equals == NULL ? operands : equals + 1;
}

static bool can_jump(const Instruction *instruction) {
    return strchr(operands_of(instruction), 'J') != NULL;
}

static bool can_go_on(const Instruction *instruction) {
    Opcode opcode = plain_opcode(instruction);
    return opcode != OP_JUMP && opcode != OP_THROW && opcode != OP_RETHROW && !is_return(opcode);
}

static Registers outputs_of(const Instruction *instruction) {
    const char *operands = operands_of(instruction);
    if (instruction->opcode == OP_CATCH)
        return (Registers){instruction->a, (size_t)instruction->a + LANDING_REGISTERS};
    return inputs_of(instruction) == operands ? (Registers){0, 0}
                                              : operand_registers(instruction, *operands);
}

bool overwrites(const Instruction *instruction, size_t place) {
    if (is_call(plain_opcode(instruction)) && place + FRAME_HEADER >= instruction->a) return true;
    Registers outputs = outputs_of(instruction);
    return place >= outputs.first && place < outputs.end;
}

// Liveness

static uint64_t bits_of(Registers registers) {
    uint64_t bits = 0;
    for (size_t place = registers.first; place < registers.end && place < FOLLOWED; place++)
        bits |= (uint64_t)1 << place;
    return bits;
}

uint64_t variables_at(const Instruction *instruction) {
    if (instruction->variables >= FOLLOWED) return UINT64_MAX;
    return ((uint64_t)1 << instruction->variables) - 1;
}

uint64_t inputs_at(const Instruction *instruction) {
    uint64_t inputs = 0;
    for (const char *input = inputs_of(instruction); *input != '\0'; input++)
        inputs |= bits_of(operand_registers(instruction, *input));
    return inputs;
}

static uint64_t live_before(const Unit *unit, size_t index) {
    const Instruction *code = unit->prototype->code, *instruction = code + index;
    uint64_t live = 0;
    if (can_go_on(instruction) && index + 1 < unit->prototype->code_length)
        live = unit->points[index + 1].live;
    if (can_jump(instruction)) live |= unit->points[jump_target(instruction) - code].live;
    return (live & ~bits_of(outputs_of(instruction))) | inputs_at(instruction);
}

// Each round carries liveness once more round the loops.
static void find_liveness(Unit *unit) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t index = unit->prototype->code_length; index-- > 0;) {
            uint64_t live = live_before(unit, index);
            has_changed |= live != unit->points[index].live;
            unit->points[index].live = live;
        }
    }
}

static void find_labels(Unit *unit) {
    const Instruction *code = unit->prototype->code;
    unit->points[0].is_label = unit->points[0].polls = true;
    for (size_t index = 0; index < unit->prototype->code_length; index++) {
        if (!can_jump(&code[index])) continue;
        Point *target = &unit->points[jump_target(&code[index]) - code];
        target->is_label = true;
        target->polls |= code[index].jump <= 0;
    }
}

static Unit *make_unit(Prototype *prototype) {
    Unit *unit = make_note(sizeof(Unit) + (prototype->code_length + 1) * sizeof(Point));
    unit->prototype = prototype;
    find_labels(unit);
    find_liveness(unit);
    return unit;
}

Unit *unit_of(Prototype *prototype) {
    if (prototype->unit != NULL) return prototype->unit;
    keep(from_object(prototype));
    return prototype->unit = make_unit(prototype);
}

// What the host will need stays live throughout, the arguments included.
Unit *make_guest_unit(Prototype *prototype, Unit *host, const Instruction *call) {
    Unit *guest = make_unit(prototype);
    guest->host = host;
    guest->call = call;
    guest->points[0].polls = false;
    for (size_t index = 0; index < prototype->code_length; index++)
        guest->points[index].live |= host->points[call - host->prototype->code].live;
    return guest;
}

// Copies

const Instruction *last_setter(const Unit *unit, const Instruction *end, size_t place) {
    const Instruction *code = unit->prototype->code;
    for (const Instruction *at = end;
         !unit->points[at - code].is_label && end - at < FURTHEST_COPY;)
        if (overwrites(--at, place)) return at;
    return NULL;
}

const Instruction *only_reader(const Unit *unit, const Instruction *setter, size_t place) {
    if (place >= FOLLOWED) return NULL;
    for (const Instruction *at = setter + 1; at - setter < FURTHEST_COPY; at++) {
        const Point *point = &unit->points[at - unit->prototype->code];
        if (point->is_label || variables_at(at) >> place & 1) break;
        if (inputs_at(at) >> place & 1) {
            uint64_t later = can_jump(at) ? point[jump_target(at) - at].live : 0;
            return overwrites(at, place) || !((later | point[1].live) >> place & 1) ? at : NULL;
        }
        if (can_jump(at) || !can_go_on(at) || overwrites(at, place)) break;
    }
    return NULL;
}

Source trace_copy(const Unit *unit, const Instruction *instruction, size_t place) {
    const Instruction *setter = last_setter(unit, instruction, place);
    Opcode opcode = setter == NULL ? NO_OPCODE : plain_opcode(setter);
    if (opcode == OP_CONSTANT) return (Source){place, setter->constant};
    if (opcode != OP_MOVE || setter->b >= instruction->variables) return (Source){place, UNBOUND};
    const Instruction *change = last_setter(unit, instruction, setter->b);
    return (Source){change == NULL || change < setter ? setter->b : place, UNBOUND};
}

// The compiler puts only moves, jumps and unwinding between a call and what takes its values.
bool wants_further_values(const Instruction *instruction) {
    Opcode next;
    do next = plain_opcode(++instruction);
    while (next == OP_MOVE || next == OP_CONSTANT);
    return !is_test(next) && !is_call(next) && next < OP_CAR;
}
