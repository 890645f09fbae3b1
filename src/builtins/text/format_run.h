// What the files that carry out FORMAT's directives share: the arguments, and the running of a
// chain.
#ifndef TILELISP_BUILTINS_TEXT_FORMAT_RUN_H
#define TILELISP_BUILTINS_TEXT_FORMAT_RUN_H

#include "builtins/text/format.h"
#include "object/list.h"

typedef struct Arguments {
    const Value *items;
    size_t count, next;
    // What follows the items, if they are the start of a dotted or circular list. Such a list
    // is read only as far as it is needed.
    Value unread;
    bool has_unread;
    const struct Arguments *outer; // under ~:{, the list of which these are one element
    // In a logical block, the list from each item on, and whether the printer has ended the block.
    const Value *cells;
    bool is_cut_off;
} Arguments;

// How a chain of directives ended: normally, by ~^, or by ~:^.
typedef enum { FINISHED, ESCAPED, ESCAPED_ALL } Outcome;

static inline bool has_argument(const Arguments *arguments) {
    return arguments->next < arguments->count || arguments->has_unread;
}

// Signals an error if they come from a list with no proper end.
static inline size_t arguments_left(const Arguments *arguments) {
    if (arguments->has_unread) check_proper_list(arguments->unread);
    return arguments->count - arguments->next;
}

// format.c

Arguments list_arguments(Value list);
Value next_argument(const Field *field, Arguments *arguments);
void move_to_argument(const Field *field, Arguments *arguments, int64_t index);

// Makes FIELD of DIRECTIVE. Each parameter that is written V takes one of the ARGUMENTS.
void fill_in(Field *field, Value stream, const Directive *directive, Arguments *arguments);

// Carries out DIRECTIVE and those after it, up to the end of their clause or string.
Outcome run_chain(Value stream, const Directive *directive, Arguments *arguments);

// format_control.c

Outcome format_case(const Field *field, Arguments *arguments);         // ~(
Outcome format_choice(const Field *field, Arguments *arguments);       // ~[
void format_iteration(const Field *field, Arguments *arguments);       // ~{
void format_indirect(const Field *field, Arguments *arguments);        // ~?
Outcome format_escape(const Field *field, const Arguments *arguments); // ~^

// format_layout.c

void format_tab(const Field *field);                             // ~T
void format_break(const Field *field);                           // ~_
void format_indent(const Field *field);                          // ~I
void format_justified(const Field *field, Arguments *arguments); // ~<...~>
void format_block(const Field *field, Arguments *arguments);     // ~<...~:>

// Whether DIRECTIVE would take an element of a logical block that the printer leaves out. If so,
// what stands for the rest of the list has been written. ARGUMENTS must be those of such a block.
bool ends_block(Value stream, const Directive *directive, Arguments *arguments);

#endif
