// Function objects. The VM runs them; this layer only knows their shape.
#ifndef TILELISP_OBJECT_FUNCTION_H
#define TILELISP_OBJECT_FUNCTION_H

#include "object/value.h"

typedef struct Instruction Instruction;

// See builtins/builtin.h.
typedef Value BuiltinBody(Value *args, size_t count);

// The arguments that a function takes. A call arranges them in this order: required, optional,
// the rest, keywords; with MISSING for any not given.
typedef struct {
    uint32_t required, optional, key_count;
    bool has_rest, has_keys, allow_other_keys;
    Value keys; // a vector of symbols, if has_keys
} Signature;

// What all the closures of one lambda expression share.
typedef struct Prototype {
    Header header;
    Signature signature;
    Value name;   // a function name, or NIL for a lambda
    Value module; // the keyword of its folder in lib/, or NIL for the user's code
    Value lambda_list, documentation;
    const Instruction *code;
    // In the user's code: each instruction's site (compiler/tree.h), what the code was compiled
    // from, and the prototype as it was before it was last compiled again.
    Value *sites;
    const struct Lambda *source;
    const struct Prototype *previous;
    Value usage;       // what an assignment's rules keep of it (lib/grading/usage.lisp), or NIL
    int32_t *captures; // whence each captured value comes: see OP_CAPTURE
    uint32_t code_length, capture_count, frame_size;
    bool is_top_level;
    // For src/native: how often the VM has entered it or gone round its loops, and once that is
    // often enough, what has been translated and the machine code that anyone may call.
    uint32_t heat;
    struct Unit *unit;
    const void *entry;
} Prototype;

// The flag of a structure's accessor, a builtin that captures a layout and the index of a slot.
enum { PROTOTYPE_ACCESSES_SLOT = 1 };

static inline bool is_library(const Prototype *prototype) {
    return prototype->module != NIL;
}

typedef enum {
    FUNCTION_COMPILED,
    FUNCTION_BUILTIN,
    FUNCTION_MACRO,    // only in a function cell; captured[0] is the expander
    FUNCTION_UNDEFINED // only roots.no_function
} FunctionKind;

enum { NO_ARITY = UINT16_MAX };

typedef struct {
    // The number of arguments with which a call can go straight to `code` or to `body`.
    uint16_t compiled_arity, builtin_arity;
    FunctionKind kind;
    union {
        const Instruction *code;
        BuiltinBody *body;
    };
    Prototype *prototype;
    Value captured[];
} Function;

static inline Function *as_function(Value value) {
    return untag_pointer(value, TAG_FUNCTION);
}

// The cell that holds a variable which is both captured and assigned.
typedef struct {
    Header header;
    Value value;
} Box;

// What VALUE holds, if it is a box, or else VALUE.
static inline Value unboxed(Value value) {
    return has_type(value, TYPE_BOX) ? ((const Box *)as_object(value))->value : value;
}

#endif
