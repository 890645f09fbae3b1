// Finding a function's row in the tables of library.h, and what their translations share.
#include "native/library.h"

#include "native/native.h"
#include "object/text.h"

bool give(const Call *call, Operand value, Type type) {
    set(call->result, value, type);
    return true;
}

bool give_truth(const Call *call, Condition condition) {
    if (decide_next(condition)) return true;
    asm_move(R0, immediate(NIL));
    asm_move(R1, immediate(T));
    asm_select(condition, R0, R1);
    return give(call, in(R0), A_SYMBOL);
}

bool require_all(const Call *call, Type type) {
    for (size_t index = 0; index < call->count; index++)
        if (likely_type(call->arguments[index], type) != type) return false;
    for (size_t index = 0; index < call->count; index++) require(call->arguments[index], type);
    return true;
}

// The tables

static const InLine *const tables[] = {numbers_in_line, sequences_in_line, objects_in_line};

// The build notes a builtin's first row in the flags of its prototype. Tables count from 1 there.
enum { TABLE_SHIFT = 8, ROW_SHIFT = 16 };

static const InLine *first_row(const Prototype *prototype) {
    size_t table = (uint8_t)(prototype->header.flags >> TABLE_SHIFT);
    return table == 0 ? NULL : &tables[table - 1][prototype->header.flags >> ROW_SHIFT];
}

static bool continues(const InLine *row, const InLine *first) {
    return row->name != NULL && strcmp(row->name, first->name) == 0;
}

void mark_in_line(Value (*find_function)(const char *name)) {
    for (uint32_t table = 0; table < COUNT_OF(tables); table++)
        for (uint32_t index = 0; tables[table][index].name != NULL; index++) {
            const InLine *row = &tables[table][index];
            if (index > 0 && continues(row, row - 1)) continue;
            const Function *function = as_function(find_function(row->name));
            if (function->kind != FUNCTION_BUILTIN || first_row(function->prototype) != NULL)
                raise_error("~a is to be done in line, but is no builtin or is listed twice",
                            string_from_utf8(row->name));
            function->prototype->header.flags |= (table + 1) << TABLE_SHIFT | index << ROW_SHIFT;
        }
}

Value in_line_rows(void) {
    ListBuilder rows = EMPTY_LIST_BUILDER;
    for (size_t table = 0; table < COUNT_OF(tables); table++)
        for (const InLine *row = tables[table]; row->name != NULL; row++)
            list_add(&rows, cons(string_from_utf8(row->name),
                                 row->count == ANY_COUNT ? NIL : from_size(row->count)));
    return rows.head;
}

const InLine *find_row(Value function, size_t count) {
    const InLine *first =
        is_function(function) ? first_row(as_function(function)->prototype) : NULL;
    for (const InLine *row = first; row != NULL && continues(row, first); row++)
        if (row->count == ANY_COUNT || row->count == count) return row;
    return NULL;
}

unsigned traits_of_call(const Instruction *instruction) {
    const InLine *row = find_row(steady_callee(instruction), instruction->b);
    return row == NULL ? 0 : row->traits;
}

static bool is_accessor(Value function, size_t count) {
    return is_function(function) && as_function(function)->builtin_arity == count &&
           (as_function(function)->prototype->header.flags & PROTOTYPE_ACCESSES_SLOT);
}

bool is_done_in_line(const Instruction *instruction) {
    Value function = steady_callee(instruction);
    return find_row(function, instruction->b) != NULL || is_accessor(function, instruction->b);
}

bool is_harmless_in_line(const Instruction *instruction) {
    Value function = steady_callee(instruction);
    const InLine *row = find_row(function, instruction->b);
    return row != NULL ? !(row->traits & CHANGES) : instruction->b == 1 && is_accessor(function, 1);
}

bool translate_in_line(Value function) {
    const Instruction *instruction = run.instruction;
    const InLine *row = find_row(function, instruction->b);
    unsigned traits = row == NULL ? 0 : row->traits;
    Call call = {
        .function = as_function(function), .result = instruction->c, .count = instruction->b};
    if (call.count > MOST_IN_LINE_ARGUMENTS || (row == NULL && !is_accessor(function, call.count)))
        return false;
    for (size_t index = 0; index < call.count; index++) {
        call.arguments[index] = trace_copy(run.unit, instruction, instruction->a + index);
        if (!(traits & TAKES_UNBOXED)) box(call.arguments[index]);
    }
    if (row != NULL) call.variant = row->variant;
    if (row != NULL ? !row->translate(&call) : !use_accessor(&call, as_function(function)))
        return false;
    if (run.next != NULL && wants_further_values(instruction))
        store(in_memory(&vm.value_count), immediate(1 + (traits & FURTHER_VALUES)));
    return true;
}
