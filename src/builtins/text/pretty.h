// What FORMAT shares with the pretty printer's interface.
#ifndef TILELISP_BUILTINS_TEXT_PRETTY_H
#define TILELISP_BUILTINS_TEXT_PRETTY_H

#include "io/pretty.h"

// Whether breaks, tabs and indentation have an effect on STREAM.
bool lays_out(Value stream);

// For the inside of a LogicalBlock.
void bind_print_state(Value depth, Value sharing);
void unbind_print_state(void);

#endif
