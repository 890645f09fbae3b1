// The buffer of instructions: registers, labels, and the improvements made to jumps.
#include "compiler/emit.h"

#include "object/hooks.h"

size_t take_register(Generator *generator) {
    if (generator->next_register == REGISTER_LIMIT)
        raise_program_error("this form has too many arguments or variables to compile");
    if (generator->next_register == generator->frame_size) generator->frame_size++;
    return generator->next_register++;
}

static void add_draft(Generator *generator, Draft draft) {
    if (generator->count == generator->capacity) {
        generator->capacity = 2 * generator->capacity + 16;
        Draft *drafts = allocate(generator->capacity * sizeof(Draft));
        for (size_t at = 0; at < generator->count; at++) drafts[at] = generator->drafts[at];
        if (generator->count > 0)
            release_memory(generator->drafts, generator->count * sizeof(Draft));
        generator->drafts = drafts;
    }
    generator->drafts[generator->count++] = draft;
}

void emit_profiler_poll(Generator *generator) {
    if (!is_library(generator->lambda->prototype) &&
        is_function(as_symbol(LISP_VARIABLE(ON_TICK))->value))
        emit(generator, OP_POLL, 0, 0, 0);
}

void emit(Generator *generator, Opcode opcode, size_t a, size_t b, size_t c) {
    if (is_call(opcode) || is_return(opcode)) emit_profiler_poll(generator);
    size_t variables = generator->variables_end < UINT8_MAX ? generator->variables_end : UINT8_MAX;
    Instruction instruction = {
        (uint8_t)opcode, (uint8_t)variables, (uint16_t)a, {{(uint16_t)b, (uint16_t)c}}, 0};
    add_draft(generator, (Draft){instruction, generator->site, NULL});
}

void emit_constant(Generator *generator, Opcode opcode, size_t a, size_t b, Value constant) {
    emit(generator, opcode, a, b, 0);
    generator->drafts[generator->count - 1].instruction.constant = constant;
}

void emit_move(Generator *generator, size_t to, size_t from) {
    if (to != from) emit(generator, OP_MOVE, to, from, 0);
}

Label *make_label(void) {
    return allocate(sizeof(Label));
}

void place_label(Generator *generator, Label *label) {
    *label = (Label){true, generator->count};
}

void emit_branch(Generator *generator, Opcode opcode, size_t a, Value constant,
                 const Label *label) {
    emit_constant(generator, opcode, a, 0, constant);
    generator->drafts[generator->count - 1].label = label;
}

// A jump back to a loop's test makes the test itself, and so saves an instruction each time round.
void emit_jump(Generator *generator, const Label *label) {
    if (label->is_placed && label->address < generator->count &&
        is_test(generator->drafts[label->address].instruction.opcode)) {
        Draft test = generator->drafts[label->address];
        Label *after_test = make_label();
        *after_test = (Label){true, label->address + 1};
        label = after_test;
        if (!test.label->is_placed) {
            test.instruction.opcode = (uint8_t)negate_test(test.instruction.opcode);
            label = test.label;
            test.label = after_test;
        }
        add_draft(generator, test);
    }
    emit_branch(generator, OP_JUMP, 0, 0, label);
}

// Follows jumps to jumps, a few at most because they may form a circle.
static size_t final_address(const Generator *generator, const Label *label) {
    const Draft *drafts = generator->drafts;
    for (int hops = 0; hops < 8 && drafts[label->address].instruction.opcode == OP_JUMP; hops++)
        label = drafts[label->address].label;
    return label->address;
}

static Opcode paired_opcode(Opcode opcode, Opcode next) {
#define TRY_PAIR(first, second)                                                                    \
    if (opcode == OP_##first && next == OP_##second) return OP_##first##_THEN_##second;
    PAIRS(TRY_PAIR)
    return opcode;
}

void finish_code(const Generator *generator) {
    Prototype *prototype = generator->lambda->prototype;
    if (generator->count > INT32_MAX / sizeof(Instruction))
        raise_program_error("this form is too large to compile");
    Instruction *code = allocate(generator->count * sizeof(Instruction));
    if (!is_library(prototype)) prototype->sites = allocate(generator->count * sizeof(Value));
    for (size_t at = 0; at < generator->count; at++) {
        const Draft *draft = &generator->drafts[at];
        code[at] = draft->instruction;
        if (draft->label != NULL)
            code[at].jump = (int32_t)((final_address(generator, draft->label) - at) * sizeof *code);
        if (!is_library(prototype)) prototype->sites[at] = draft->site;
    }
    for (size_t at = generator->count - 1; at-- > 0;)
        code[at].opcode = (uint8_t)paired_opcode(code[at].opcode, code[at + 1].opcode);
    prototype->code = code;
    prototype->code_length = (uint32_t)generator->count;
    prototype->frame_size = (uint32_t)generator->frame_size;
    release_memory(generator->drafts, generator->capacity * sizeof(Draft));
}
