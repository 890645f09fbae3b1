// The tree that analysis makes of a form, and from which code is generated.
//
// The compiler has two passes, which share nothing but this tree. Analysis (analyze.h) expands the
// macros, decides what each name means, and finds every fault of syntax. Generation (emit.h) then
// walks the tree once and writes instructions. So (let ((x (f))) (lambda () (setq x 1))) becomes
//
//     LET
//       BINDING x -> CALL -> FUNCTION f
//       LAMBDA -> LET_STAR -> SET_VARIABLE x -> CONSTANT 1
//
// Two passes are needed because the code that binds x depends on what comes after it: x is both
// captured and assigned, so it must live in a box. The tree holds no lexical names, then, but
// pointers to one Variable or Exit for each binding, on which analysis notes what it learns.
//
// The invariant: a whole top-level form has been analysed before any of it is generated. So the
// flags of a Variable are final when generation reads them, and generation runs no code of the
// user's.
#ifndef TILELISP_COMPILER_TREE_H
#define TILELISP_COMPILER_TREE_H

#include "vm/instruction.h"
#include "vm/vm.h"

typedef struct Node Node;

typedef struct Environment Environment;
typedef struct Lambda Lambda;

// A site is a place in the user's code, as a vector that Lisp can read: its position or NIL, the
// form there, the scope, and the site of the form round it or NIL.
enum { SITE_POSITION, SITE_FORM, SITE_SCOPE, SITE_OUTER, SITE_SIZE };

static inline const Value *site_parts(Value site) {
    return as_vector(site)->items;
}

typedef struct {
    Value name;
    const Lambda *owner;
    Value lambda_list; // of a local function
    bool is_special, is_assigned, is_captured, is_read;
    // Set by code generation: where it lives, unless it stands for a constant.
    bool is_constant;
    size_t place;
    Value constant;
} Variable;

typedef struct Capture {
    struct Capture *next;
    const Variable *variable;
} Capture;

// What analysis has met in the user's code, as two lists with the latest first.
typedef struct {
    Value expansions, names;
} Log;

// A lambda expression, or a top-level form.
struct Lambda {
    Prototype *prototype; // analysis fills in all but the code
    Node *body;           // dropped once there is code
    Capture *captures;    // the variables of other lambdas that its closures hold, in order
    // What it takes to compile it again: see analyze_lambda. Its part of the log is from END back
    // to START.
    Value definition, block_name, site;
    const Environment *scope;
    const struct Destination *destinations;
    Log start, end;
};

// A place in the code that jumps go to.
typedef struct {
    bool is_placed;
    size_t address;
} Label;

// What becomes of a form's values. WANT_ALL leaves those after the first in the VM's buffer.
typedef enum { WANT_NOTHING, WANT_ONE, WANT_ALL, WANT_RETURN } Want;

typedef struct {
    Want want;
    size_t place; // the register for the first value, under WANT_ONE and WANT_ALL
} Target;

// A block or a tagbody. An exit from within a closure throws to `tag`; any other is a jump.
typedef struct {
    Variable tag;
    bool is_used;
    // Set by code generation.
    Target target;
    const struct Extent *extent;
    Label end;
} Exit;

// A standard function that has an instruction of its own.
typedef enum { PRIMITIVE_VALUE, PRIMITIVE_STORE, PRIMITIVE_TEST, PRIMITIVE_NOT } PrimitiveKind;

typedef struct {
    const char *name;
    size_t argument_count;
    PrimitiveKind kind;
    Opcode opcode;
    Opcode with_constant; // for a second argument that is a suitable constant, or NO_OPCODE
    uint64_t types;       // for OP_IF_TYPE
} Primitive;

// The comments name the fields in use, then the children.
typedef enum {
    NODE_CONSTANT,     // datum
    NODE_VARIABLE,     // variable
    NODE_SET_VARIABLE, // variable; value
    NODE_GLOBAL,       // datum, the symbol
    NODE_SET_GLOBAL,   // datum; value
    NODE_FUNCTION,     // datum, the symbol, for its `function` cell
    NODE_ORIGINAL,     // datum, the symbol, for its `original` cell
    NODE_LAMBDA,       // lambda
    NODE_IF,           // test, then, else
    NODE_OR,           // two or more forms
    NODE_PROGN,        // one or more forms
    NODE_LET,          // bindings, body
    NODE_LET_STAR,     // bindings, body
    NODE_LABELS,       // bindings to lambdas, body
    NODE_BINDING,      // variable; initial value
    NODE_ARGUMENT,     // index, of an argument or a received value; its default, if any
    NODE_CALL,         // function, arguments
    NODE_APPLY,        // function, arguments
    NODE_PRIMITIVE,    // primitive, datum, its symbol; arguments
    NODE_VALUES,       // arguments
    NODE_RECEIVE,      // index, the number of values; form, a let of the values
    NODE_LIST_VALUES,  // form
    NODE_BLOCK,        // exit; body
    NODE_RETURN_FROM,  // exit; value
    NODE_TAGBODY,      // exit; forms and tags
    NODE_TAG,          // exit, index, label
    NODE_GO,           // tag
    NODE_CATCH,        // tag, body
    NODE_PROTECT,      // form, cleanup
    NODE_THROW         // tag, value
} NodeKind;

struct Node {
    NodeKind kind;
    bool assigns; // whether it, or anything below it, sets a lexical variable
    Value site;   // NIL in the library's code
    Value datum;
    size_t index;
    Label label;
    union {
        Variable *variable;
        Lambda *lambda;
        Exit *exit;
        Node *tag;
        const Primitive *primitive;
    };
    Node *first, *last; // children
    size_t count;
    Node *next;  // sibling
    Node *older; // the node that was made before it: see release_nodes
};

// Returns NULL unless a call of SYMBOL with COUNT arguments can be open-coded.
const Primitive *find_primitive(Value symbol, size_t count);
void mark_primitives(void);

// For tests: lists the primitives as (name . number of arguments).
Value primitive_rows(void);

// Generates the code of a lambda that captures nothing, and returns it as a function.
Value generate_function(Lambda *lambda);

#endif
