// What the representation of a value says about its type, and the cache of methods keyed by that.
// lib/language/types.lisp and generic.lisp do the rest.
#include "builtins/builtin.h"
#include "io/stream.h"
#include "object/array.h"
#include "object/equal.h"
#include "object/text.h"

static Value array_kind(Value array) {
    bool is_simple = !has_type(array, TYPE_ARRAY);
    if (is_string(array)) return is_simple ? SYMBOL("SIMPLE-STRING") : SYMBOL("STRING");
    if (is_bit_vector(array)) return is_simple ? SYMBOL("SIMPLE-BIT-VECTOR") : SYMBOL("BIT-VECTOR");
    if (is_simple && array_element_type(array) == ELEMENT_T) return SYMBOL("SIMPLE-VECTOR");
    return is_vector(array) ? SYMBOL("VECTOR") : SYMBOL("ARRAY");
}

static Value stream_kind(Value stream) {
    const Value names[] = {SYMBOL("FILE-STREAM"),      SYMBOL("STRING-STREAM"),
                           SYMBOL("BROADCAST-STREAM"), SYMBOL("TWO-WAY-STREAM"),
                           SYMBOL("SYNONYM-STREAM"),   SYMBOL("STREAM")};
    return names[as_stream(stream)->kind];
}

static Value object_kind(Value object) {
    switch (((const Header *)as_object(object))->type) {
    case TYPE_BIGNUM: return SYMBOL("BIGNUM");
    case TYPE_RATIO: return SYMBOL("RATIO");
    case TYPE_DOUBLE: return SYMBOL("DOUBLE-FLOAT");
    case TYPE_COMPLEX: return SYMBOL("COMPLEX");
    case TYPE_HASH_TABLE: return SYMBOL("HASH-TABLE");
    case TYPE_STREAM: return stream_kind(object);
    case TYPE_PACKAGE: return SYMBOL("PACKAGE");
    default: return is_array(object) ? array_kind(object) : SYMBOL("ATOM");
    }
}

static Value representation(Value object) {
    if (is_structure(object)) return from_object(as_structure(object)->layout);
    if (is_fixnum(object)) return SYMBOL("FIXNUM");
    switch (object & TAG_MASK) {
    case TAG_CONS: return SYMBOL("CONS");
    case TAG_SYMBOL: return object == NIL ? SYMBOL("NULL") : SYMBOL("SYMBOL");
    case TAG_FUNCTION: return SYMBOL("FUNCTION");
    case TAG_CHARACTER: return SYMBOL("CHARACTER");
    case TAG_SINGLE: return SYMBOL("SINGLE-FLOAT");
    default: return object_kind(object);
    }
}

BUILTIN(representation, "representation", "object",
        "Returns the layout of a structure, and for any other OBJECT the name of its built-in "
        "type, such as FIXNUM or CONS.") {
    return representation(args[0]);
}

// The same for all the objects to which the same methods apply as to OBJECT.
static Value dispatch_key(Value object, Value specializers) {
    for (; is_cons(specializers); specializers = cdr(specializers)) {
        Value specializer = car(specializers);
        if (is_cons(specializer) && is_eql(second(specializer), object)) return specializer;
    }
    return representation(object);
}

// Returns the entry for KEY in the association list that is the cdr of NODE, adding one if need be.
static Value find_branch(Value node, Value key) {
    for (Value rest = cdr(node); rest != NIL; rest = cdr(rest)) {
        if (car(car(rest)) == key) return car(rest);
    }
    Value branch = cons(key, NIL);
    as_cons(node)->cdr = cons(branch, cdr(node));
    return branch;
}

BUILTIN(dispatch_entry, "dispatch-entry", "cache &rest arguments",
        "Returns the cons whose cdr holds the function for ARGUMENTS, or NIL at first. The car of "
        "CACHE lists each argument's specializers other than T. Its cdr is nested association "
        "lists, with a level for each argument that has any.") {
    Value node = args[0], columns = car(node);
    for (size_t i = 1; i < count && columns != NIL; i++, columns = cdr(columns)) {
        if (car(columns) != NIL) node = find_branch(node, dispatch_key(args[i], car(columns)));
    }
    return node;
}
