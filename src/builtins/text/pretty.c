// The pretty printer's interface, on which lib/syntax/pretty.lisp builds.
#include "builtins/text/pretty.h"

#include "builtins/builtin.h"
#include "io/printer.h"
#include "io/reader.h"
#include "number/number.h"
#include "vm/unwind.h"

#include <math.h>

bool lays_out(Value stream) {
    return as_stream(stream)->kind == STREAM_PRETTY &&
           print_setting(SYMBOL("*PRINT-PRETTY*"), T) != NIL;
}

// The index of KIND in the list that TYPE, which is (member ...), allows.
static size_t kind_index(Value kind, const char *type, const char *description) {
    size_t index = 0;
    FOR_EACH_CELL(cell, cdr(read_system_form(type))) {
        if (car(cell) == kind) return index;
        index++;
    }
    raise_type_error(kind, type, description);
}

static int32_t check_columns(Value count) {
    if (check_index(count) > INT32_MAX)
        raise_type_error(count, "(unsigned-byte 31)", "a number of columns");
    return (int32_t)as_fixnum(count);
}

BUILTIN(pprint_newline, "pprint-newline", "kind &optional stream",
        "Marks a place in a logical block where the line may end. KIND says when it does.") {
    size_t kind = kind_index(args[0], "(member :fill :linear :miser :mandatory)",
                             ":fill, :linear, :miser or :mandatory");
    Value stream = output_stream(args[1]);
    if (lays_out(stream)) pretty_break(stream, (BreakKind)kind);
    return NIL;
}

BUILTIN(
    pprint_indent, "pprint-indent", "origin amount &optional stream",
    "Indents a logical block's later lines by AMOUNT, from the :BLOCK or the :CURRENT column.") {
    bool is_from_here = kind_index(args[0], "(member :block :current)", ":block or :current") == 1;
    Value stream = output_stream(args[2]);
    double amount = fmax(fmin(number_to_double(check_real(args[1])), INT32_MAX), -INT32_MAX);
    if (lays_out(stream)) pretty_indent(stream, is_from_here, (int64_t)amount);
    return NIL;
}

BUILTIN(pprint_tab, "pprint-tab", "kind column step &optional stream",
        "Tabs as ~T does, within the :LINE or the :SECTION of a logical block.") {
    size_t kind = kind_index(args[0], "(member :line :line-relative :section :section-relative)",
                             ":line, :line-relative, :section or :section-relative");
    Tab tab = {check_columns(args[1]), check_columns(args[2]), kind % 2 == 1, kind >= 2};
    Value stream = output_stream(args[3]);
    if (lays_out(stream)) pretty_tab(stream, tab);
    return NIL;
}

// Logical blocks

void bind_print_state(Value depth, Value sharing) {
    bind_special(LISP_VARIABLE(PRINT_DEPTH), depth);
    bind_special(LISP_VARIABLE(PRINT_SHARING), sharing);
}

void unbind_print_state(void) {
    unbind_specials(2);
}

static void fill_by_function(const LogicalBlock *block, Value stream, Value depth, Value sharing) {
    bind_print_state(depth, sharing);
    call(*(const Value *)block->data, COUNTED(stream, block->list));
    unbind_print_state();
}

BUILTIN(call_in_logical_block, "call-in-logical-block",
        "function stream list prefix per-line suffix",
        "Calls FUNCTION with a pretty stream and LIST, between PREFIX and SUFFIX.") {
    print_logical_block(args[1],
                        &(LogicalBlock){args[2], string_text(args[3]), string_text(args[5]),
                                        args[4] != NIL, fill_by_function, args});
    return NIL;
}

BUILTIN(
    block_goes_on, "block-goes-on-p", "stream rest index",
    "True if a block is to print its element INDEX, the first of REST. Otherwise ends the list.") {
    return from_bool(block_goes_on(args[0], args[1], check_index(args[2])));
}
