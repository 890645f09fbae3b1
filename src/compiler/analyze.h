// Analysis: expanding macros, resolving names and checking syntax, to make a tree (tree.h).
//
// It is one recursive walk. `analyze` takes a form and its scope, and expands the form while it is
// a macro call. What is left is a constant, a variable, a call or a special form, and the table in
// special_forms.c has a function for each of those last.
//
// A scope is a chain of entries, the innermost first, and is never changed once it is in use. To
// bind a name is to make a longer chain. So a scope can be kept: a macro gets one as its
// environment, a site keeps one for the debugger, and a lambda keeps one in case it must be
// compiled again.
//
// The invariant: once the build is over, a fault in a list does not escape from `analyze`. The form
// becomes code that signals the same condition, so the rest of its function still runs. See
// defer_error.
#ifndef TILELISP_COMPILER_ANALYZE_H
#define TILELISP_COMPILER_ANALYZE_H

#include "compiler/compiler.h"
#include "compiler/tree.h"

// A block or a tag that an exit may name. These have a chain of their own, apart from the scope,
// because no site needs them and so most can be forgotten once there is code.
typedef struct Destination {
    const struct Destination *outer;
    Value name;
    Exit *exit; // the block, or the tagbody that has the tag
    Node *tag;  // NULL for a block
} Destination;

// The state of the work on one top-level form.
typedef struct {
    bool is_users;         // whether the form is the user's code, and not the library's
    bool may_walk;         // whether evaluation may take short cuts
    bool has_local_macros; // whether evaluation has gone inside a macrolet, where it takes none
    bool has_faults;       // whether some form has become code that signals an error
    Value own_names;   // the standard names that may have the user's meaning: a list, or T for all
    Value positions;   // the reader's table (object/position.h), or NIL
    Value users_forms; // the table of marks, from each form to its position or NIL
    Value unmarked;    // what is to be marked, until that table is needed
    Value site;        // of the innermost of the user's forms; NIL in the library's code
    const Destination *destinations; // those round the form at hand, the innermost first
    Node *nodes;                     // the latest that has been made
    Log log;
    Value earlier_names; // the names in the log when a lambda last began
    Value asked;         // the names that the running macro has asked about
    Value replay;   // when compiling again, a table from forms to their logged expansions; else NIL
    Value bound;    // the names of the lexical variables so far
    Value watched;  // a list of (variable . site) for those that must not go unused
    Value stepped;  // the form that has just been wrapped for STEP
    size_t failing; // counts the forms so far that would fail if they ran now
} Compilation;

typedef enum {
    ENTRY_NONE,         // a link that only changes `lambda`
    ENTRY_VARIABLE,     // variable
    ENTRY_SPECIAL,      // a variable declared special
    ENTRY_SYMBOL_MACRO, // datum, the expansion
    ENTRY_FUNCTION,     // variable
    ENTRY_MACRO,        // datum, the expander
    ENTRY_DEFINING,     // the global function whose new definition this is
    ENTRY_INLINE,       // a function declared inline
    ENTRY_NOTINLINE,    // or notinline, which keeps its compiler macro from being used
    ENTRY_MUFFLED       // a type of warning that is not to be shown
} EntryKind;

// A lexical environment is a chain of entries. Macros get one as an opaque Lisp object.
struct Environment {
    Header header; // the flags are the EntryKind
    const Environment *parent;
    Compilation *compilation;
    const Lambda *lambda;
    Value name;
    union {
        Value datum;
        Variable *variable;
    };
};

static inline EntryKind entry_kind(const Environment *entry) {
    return (EntryKind)entry->header.flags;
}

// environment.c

Environment *make_environment(Compilation *compilation);
Environment *extend(const Environment *parent, EntryKind kind, Value name);

// Returns the innermost entry for NAME whose kind is from FIRST to LAST, or NULL.
const Environment *look_up(const Environment *scope, EntryKind first, EntryKind last, Value name);

// The same scope without what exists only at run time.
const Environment *macros_only(const Environment *scope);

// expansion.c

// Records that the user wrote FORM.
void add_users_form(Compilation *compilation, Value form);

// Says that FORM is code. If it is the user's, and had looked like quoted data, it is marked now.
void reach_as_code(const Compilation *compilation, Value form);

// To be called before the library adds forms of its own to the user's.
void begin_library_code(Compilation *compilation);
bool is_users_form(Value form, const Environment *scope);

// Makes the position of CELL, which holds one of the user's variables, last as the marks do.
void keep_position(Compilation *compilation, Value cell);

// Has the marks stand in for the reader's table of positions, which the loader will use again.
void let_go_of_positions(Compilation *compilation);

// Whether SYMBOL, as FORM mentions it, means whatever global definition the user gives it.
bool sees_users_definition(Value symbol, Value form, const Environment *scope);

// The local function or macro that FORM means by SYMBOL, or NULL.
const Environment *local_operator(Value symbol, Value form, const Environment *scope);

// Whether the global function SYMBOL, as FORM mentions it, is the one that tilelisp defines.
bool means_standard(Value symbol, Value form, const Environment *scope);

// These return MISSING if FORM stays as it is.
Value expand_macro(Value form, const Environment *scope);
Value expand_compiler_macro(Value form, const Environment *scope);

// Logs that the code depends on the meaning of NAME.
void mention(Compilation *compilation, Value name);

// Has the expansions from NEWEST to END in a log used again, but for those that CHANGED bears on.
void prepare_replay(Compilation *compilation, Value newest, Value end, Value changed);

// sites.c

// The site of the innermost of the user's forms, with SCOPE as its scope.
Value current_site(const Environment *scope);

// The position of CELL in the text that the reader read, or NIL.
Value position_of(Value cell, const Compilation *compilation);

// Whether CELL is a part of the text that the reader read.
bool is_in_source(Value cell, const Environment *scope);

// A site for FORM inside the current one, at the position of CELL if it has any.
Value site_within(Value form, Value cell, const Environment *scope);

// Makes the list FORM the current site, if it is the user's.
void enter_form(Value form, const Environment *scope);

bool is_watching_uses(void);
void report_use(Value kind, Value name, Value site);
void report_code(Value kind, Value datum, const Environment *scope);

// Tells of FORM, in a body, that its value is not wanted.
void report_dropped(Value form, const Environment *scope);
void report_unused(Compilation *compilation);

// recompile.c

// Has LAMBDA, which is the user's, compiled again when a name that it mentions changes.
void keep_source(Lambda *lambda);

// analyze.c

Node *make_node(NodeKind kind, const Environment *scope);

// Gives back the memory of the nodes made after LAST_KEPT, once their code has been generated.
void release_nodes(Compilation *compilation, const Node *last_kept);

// Returns PARENT.
Node *add_child(Node *parent, Node *child);

Node *constant_node(Value datum, const Environment *scope);
Node *variable_node(Variable *variable, const Environment *scope);
void use_variable(Variable *variable, const Environment *scope);

Node *analyze(Value form, const Environment *scope);

// Analyzes the car of CELL, which may know its position.
Node *analyze_element(Value cell, const Environment *scope);

// Makes each of FORMS a child of PARENT, and returns PARENT.
Node *analyze_each(Node *parent, Value forms, const Environment *scope);
Node *analyze_progn(Value forms, const Environment *scope);

// The function NAME, where FORM mentions it.
Node *analyze_function_name(Value name, Value form, const Environment *scope);

// Calls WORK(DATA). If that signals an error, returns a form that signals it again; else NIL.
Value defer_error(void (*work)(void *data), void *data, const Environment *scope);

// special_forms.c

typedef Node *FormAnalyzer(Value form, const Environment *scope);

// Returns NULL if FORM, a proper list, is no special form.
Node *analyze_special_form(Value form, const Environment *scope);
void mark_special_forms(void);

// bindings.c

// Makes a variable for NAME, and extends *SCOPE with it. Returns its binding to VALUE.
// CELL is the part of the source that names it, if any.
Node *bind_variable(Value name, Value cell, Node *value, const Body *body,
                    const Environment **scope);
Node *analyze_body(const Body *body, const Environment *scope);

// The scope of the body of a macrolet or symbol-macrolet FORM, whose forms go to *FORMS.
const Environment *macro_scope(Value form, const Environment *scope, Value *forms);

FormAnalyzer analyze_let, analyze_bind_values, analyze_local_functions, analyze_local_macros;

// lambda.c

Lambda *make_lambda(Value name, Value lambda_list);
const Environment *enter_lambda(const Lambda *lambda, const Environment *scope);

// DEFINITION is (lambda-list . body). BLOCK_NAME is MISSING for a body without a block.
Node *analyze_lambda(Value name, Value definition, Value block_name, const Environment *scope);

// Whether a call with COUNT arguments can bind LAMBDA_LIST as a let would.
bool is_plain_lambda_list(Value lambda_list, size_t count);

// evaluate.c

Value evaluate_in(Value form, const Environment *scope);

#endif
