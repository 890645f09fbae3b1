// Looking into the user's code as it is compiled and as it runs: see lib/diagnostics/frames.lisp.
#include "builtins/builtin.h"

#include "compiler/analyze.h"
#include "native/native.h"
#include "object/text.h"
#include "vm/call.h"

BUILTIN(backtrace, "backtrace", "&optional limit",
        "Returns the frames of the user's innermost LIMIT calls, and the number of all of them.") {
    size_t total, limit = is_true(args[0]) ? check_index(args[0]) : SIZE_MAX;
    Value frames = user_backtrace(limit, true, &total);
    return RETURN_VALUES(frames, from_size(total));
}

BUILTIN(running_frames, "running-frames", "limit",
        "Like BACKTRACE but quicker: the frames have no values, and the rest are not counted.") {
    size_t total;
    return user_backtrace(check_index(args[0]), false, &total);
}

static Value check_site(Value site) {
    if (!has_type(site, TYPE_VECTOR) || as_vector(site)->length != SITE_SIZE ||
        !has_type(site_parts(site)[SITE_SCOPE], TYPE_ENVIRONMENT))
        raise_type_error(site, "simple-vector", "a site");
    return site;
}

BUILTIN(site_bindings, "site-bindings", "site",
        "Returns the bindings that can be seen from SITE, without their values.") {
    return site_bindings(check_site(args[0]), NULL);
}

BUILTIN(names_bound_near, "names-bound-near", "site",
        "Returns the names of all the variables in the top-level form that SITE is in.") {
    return names_bound_near(check_site(args[0]));
}

BUILTIN(await_function, "await-function", "name site",
        "Has the code round SITE compiled again once the function NAME is defined.") {
    await_function(function_symbol(args[0]), check_site(args[1]));
    return NIL;
}

BUILTIN(site_usage, "site-usage", "site",
        "Returns what *ON-USE* has had the innermost function round SITE keep, or NIL.") {
    const Environment *scope = as_object(site_parts(check_site(args[0]))[SITE_SCOPE]);
    return scope->lambda == NULL ? NIL : scope->lambda->prototype->usage;
}

BUILTIN(function_usage, "function-usage", "function",
        "Returns what *ON-USE* has had FUNCTION keep, or NIL.") {
    return as_function(resolve_function(args[0]))->prototype->usage;
}

BUILTIN(captured_values, "captured-values", "function",
        "Returns the values of the variables that the closure FUNCTION has captured.") {
    const Function *function = as_function(resolve_function(args[0]));
    size_t length = function->kind == FUNCTION_COMPILED ? function->prototype->capture_count : 0;
    Value values = NIL;
    for (size_t index = 0; index < length; index++)
        values = cons(unboxed(function->captured[index]), values);
    return values;
}

static Box *check_box(Value box) {
    if (!has_type(box, TYPE_BOX)) raise_type_error(box, "nil", "the box of a variable");
    return as_object(box);
}

BUILTIN(box_value, "box-value", "box", "Returns the value of the variable that lives in BOX.") {
    return check_box(args[0])->value;
}

BUILTIN(set_box_value, "(setf box-value)", "value box", "Sets the variable that lives in BOX.") {
    return check_box(args[1])->value = args[0];
}

BUILTIN(was_read_p, "was-read-p", "symbol",
        "True if any of the user's code reads SYMBOL as a global variable, or quotes it.") {
    return from_bool(check_symbol(args[0])->flags & SYMBOL_READ);
}

// A keyword that is computed may be any. Odd arguments are wrong whatever it is.
static bool is_computed_keyword(Value form, size_t index, size_t count,
                                const Signature *signature) {
    size_t positional = signature->required + signature->optional;
    return index >= positional && (index - positional) % 2 == 0 && (count - index) % 2 == 0 &&
           (is_cons(form) || (is_symbol(form) && !is_keyword(form)));
}

BUILTIN(try_arguments, "try-arguments", "name definition forms",
        "Signals the error, if any, that the number and the keywords of FORMS would cause in a\n"
        "call of NAME. DEFINITION is its function, or its lambda list.") {
    const Function *function = is_list(args[1])
                                   ? make_function(make_prototype(args[0], args[1]), NULL)
                                   : as_function(resolve_function(args[1]));
    const Signature *signature = &function->prototype->signature;
    size_t length = list_length(args[2]), index = 0;
    Value *arguments = vm.top;
    if ((ptrdiff_t)length > vm.limit - arguments) raise_vm_stack_overflow();
    FOR_EACH_CELL(cell, args[2]) {
        bool is_computed = is_computed_keyword(car(cell), index, length, signature);
        arguments[index++] = is_computed ? KEYWORD("ALLOW-OTHER-KEYS") : car(cell);
    }
    arrange_any_arguments(function, arguments, length);
    vm.top = arguments;
    return NIL;
}

// Bytecode

static Value describe_operand(const Instruction *instruction, char operand,
                              const Instruction *code) {
    Registers registers = operand_registers(instruction, operand);
    if (operand == 'K')
        return instruction->constant == MISSING ? KEYWORD("MISSING") : instruction->constant;
    if (operand == 'J') return from_fixnum(jump_target(instruction) - code);
    if (operand == 'b') return from_size(instruction->b);
    return cons(from_size(registers.first), from_size(registers.end));
}

BUILTIN(
    instructions_of, "instructions-of", "function",
    "Lists FUNCTION's instructions, each as its name and a (letter . value) for each operand.") {
    const Prototype *prototype = as_function(resolve_function(args[0]))->prototype;
    ListBuilder all = EMPTY_LIST_BUILDER;
    for (const Instruction *at = prototype->code; at < prototype->code + prototype->code_length;
         at++) {
        InstructionFormat format = instruction_formats[plain_opcode(at)];
        Value parts = LIST(string_from_utf8(format.name));
        for (const char *letter = format.operands; *letter != '\0'; letter++)
            parts = cons(cons(from_character((uint8_t)*letter),
                              describe_operand(at, *letter, prototype->code)),
                         parts);
        list_add(&all, list_reverse(parts));
    }
    return all.head;
}

BUILTIN(open_coded_calls, "open-coded-calls", "",
        "Returns two lists of (name . number of arguments): the calls that become instructions,\n"
        "and those that machine code does in line. Each name is a string, and NIL is any number.") {
    return RETURN_VALUES(primitive_rows(), in_line_rows());
}
