// The compiler as the layers above see it.
#ifndef TILELISP_COMPILER_COMPILER_H
#define TILELISP_COMPILER_COMPILER_H

#include "object/function.h"

// The module of lib/ that the build is loading, or NIL.
extern Value building_module;

// The functions that the module calls and that were undefined at the time.
extern Value forward_references;

static inline bool is_building(void) {
    return building_module != NIL;
}

// Marks the symbols that name special forms and open-coded functions, when there is no image yet.
void compiler_initialize(void);

// Evaluates FORM as a top-level form, and returns its first value, like `call`.
// POSITIONS is NIL or the table that the reader filled (object/position.h).
Value evaluate(Value form, Value positions);

// Returns the expansion of FORM, or MISSING if it is no macro form in ENVIRONMENT.
Value expand_once(Value form, Value environment);

// Returns the expander of the macro NAME in ENVIRONMENT, or NIL.
Value find_macro(Value name, Value environment);

// The symbol whose function cell holds the function NAME, which may be (setf symbol).
Value function_symbol(Value name);

// A prototype with the signature that LAMBDA_LIST describes, and as yet no code.
Prototype *make_prototype(Value name, Value lambda_list);

#endif
