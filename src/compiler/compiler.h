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
// OWN_NAMES lists the standard names to which the user's definitions apply, or is T for all.
// It is MISSING if FORM is not the user's code at all, but was made by the library.
Value evaluate(Value form, Value positions, Value own_names);

// Returns the environment in which the user's top-level FORM and its parts are evaluated.
Value top_level_environment(Value form, Value positions);
Value evaluate_in_environment(Value form, Value environment);

// Calls FUNCTION with FORM as the site round whatever is compiled in ENVIRONMENT meanwhile.
Value call_at_form(Value function, Value form, Value environment);

// Gives the user's functions that mention NAME its present meaning. T stands for any name.
void recompile_callers(Value name);

// Has the code round SITE compiled again once the function NAME, which a macro missed, is defined.
void await_function(Value name, Value site);

// The parts of a body.
typedef struct {
    Value forms, documentation;
    Value declarations; // a list of (declare ...) forms
} Body;

Body parse_body(Value forms, bool allow_documentation);

// Returns the expansion of FORM, or MISSING if it is no macro form in ENVIRONMENT.
Value expand_once(Value form, Value environment);

// Returns the expander of the macro NAME in ENVIRONMENT, or NIL.
Value find_macro(Value name, Value environment);

// Has CODE count as the user's, though a macro of the library puts it into ENVIRONMENT.
void mark_users_code(Value code, Value environment);

// Whether ENVIRONMENT has a local function or macro called NAME.
bool is_local_operator(Value name, Value environment);

// The symbol whose function cell holds the function NAME, which may be (setf symbol).
Value function_symbol(Value name);

// A prototype with the signature that LAMBDA_LIST describes, and as yet no code.
Prototype *make_prototype(Value name, Value lambda_list);

// Lists the innermost LIMIT frames of the user's code, as lib/diagnostics/frames.lisp describes
// them. HAS_VALUES asks for their arguments and variables, and for *TOTAL, the number of all
// frames.
Value user_backtrace(size_t limit, bool has_values, size_t *total);

// The local names that can be seen from SITE, with their values if there is a FRAME.
Value site_bindings(Value site, const Value *frame);

// The names of all the lexical variables in the top-level form that SITE is in.
Value names_bound_near(Value site);

#endif
