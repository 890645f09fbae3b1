// Structure instances and their layouts, beneath defstruct and define-condition.
#include "builtins/builtin.h"

#include "compiler/compiler.h"

static const Layout *check_layout(Value value) {
    if (!has_type(value, TYPE_LAYOUT)) raise_error("~s is not the layout of a structure", value);
    return as_object(value);
}

static Structure *check_structure(Value value) {
    if (!is_structure(value)) raise_type_error(value, "structure-object", "a structure");
    return as_structure(value);
}

static bool is_instance_of(Value object, Value name) {
    if (!is_structure(object)) return false;
    for (Value rest = as_structure(object)->layout->ancestors; rest != NIL; rest = cdr(rest)) {
        if (car(rest) == name) return true;
    }
    return false;
}

BUILTIN(make_layout, "make-layout", "name slot-names ancestors",
        "Returns a layout. ANCESTORS lists NAME and the types that it inherits from.") {
    size_t slot_count = list_length(args[1]);
    list_length(args[2]);
    Layout *layout = allocate(sizeof(Layout));
    *layout = (Layout){{TYPE_LAYOUT, 0}, args[0], args[1], args[2], slot_count};
    return from_object(layout);
}

BUILTIN(layout_name, "layout-name", "layout", "Returns the name of LAYOUT's type.") {
    return check_layout(args[0])->name;
}

BUILTIN(layout_slot_names, "layout-slot-names", "layout", "Returns the names of LAYOUT's slots.") {
    return check_layout(args[0])->slot_names;
}

BUILTIN(layout_ancestors, "layout-ancestors", "layout",
        "Returns the names of LAYOUT's type and of those that it inherits from.") {
    return check_layout(args[0])->ancestors;
}

static Value make_instance(const Layout *layout, const Value *slots) {
    Value instance = make_structure(layout);
    for (size_t index = 0; index < layout->slot_count; index++)
        as_structure(instance)->slots[index] = slots[index];
    return instance;
}

BUILTIN(make_structure, "make-structure", "layout &rest slots", "Returns an instance of LAYOUT.") {
    const Layout *layout = check_layout(args[0]);
    if (count - 1 != layout->slot_count)
        raise_error("the definition of ~s has changed: it has ~d slots, not ~d", layout->name,
                    from_size(layout->slot_count), from_size(count - 1));
    return make_instance(layout, args + 1);
}

BUILTIN(copy_structure, "copy-structure", "structure",
        "Returns a new structure with the same values in its slots.") {
    const Structure *original = check_structure(args[0]);
    return make_instance(original->layout, original->slots);
}

BUILTIN(structure_layout, "structure-layout", "object", "Returns the layout of OBJECT, or NIL.") {
    return is_structure(args[0]) ? from_object(as_structure(args[0])->layout) : NIL;
}

BUILTIN(structure_typep, "structure-typep", "object name",
        "True if OBJECT is a structure of the type NAME, or of one that inherits from it.") {
    return from_bool(is_instance_of(args[0], args[1]));
}

static Value *slot_at(Value object, Value index) {
    Structure *structure = check_structure(object);
    if (check_index(index) >= structure->layout->slot_count)
        raise_error("~s was made before its type was redefined, and lacks this slot", object);
    return &structure->slots[as_fixnum(index)];
}

BUILTIN(structure_ref, "structure-ref", "structure index", "Returns slot INDEX of STRUCTURE.") {
    return *slot_at(args[0], args[1]);
}

BUILTIN(structure_set, "structure-set", "structure index value", "Sets slot INDEX of STRUCTURE.") {
    return *slot_at(args[0], args[1]) = args[2];
}

// An accessor is a builtin that captures a layout and an index. It finds itself below its
// arguments.

static Value *inherited_slot(Value object, const Function *accessor) {
    Value name = ((const Layout *)as_object(accessor->captured[0]))->name;
    if (!is_instance_of(object, name))
        raise_condition(SYMBOL("TYPE-ERROR"),
                        LIST(KEYWORD("DATUM"), object, KEYWORD("EXPECTED-TYPE"), name),
                        "~s is not a ~s, which ~s needs", object, name, accessor->prototype->name);
    return slot_at(object, accessor->captured[1]);
}

static inline Value *accessed_slot(Value object, Value function) {
    const Function *accessor = as_function(function);
    if (LIKELY(is_structure(object) &&
               from_object(as_structure(object)->layout) == accessor->captured[0]))
        return &as_structure(object)->slots[as_fixnum(accessor->captured[1])];
    return inherited_slot(object, accessor);
}

BUILTIN_BODY(read_slot) {
    return *accessed_slot(args[0], args[FRAME_FUNCTION]);
}

BUILTIN_BODY(write_slot) {
    return *accessed_slot(args[1], args[FRAME_FUNCTION]) = args[0];
}

// SPECIFICATION is the name, the layout and the index.
static Value make_accessor(const Value *specification, Value lambda_list, BuiltinBody *body) {
    const Layout *layout = check_layout(specification[1]);
    if (check_index(specification[2]) >= layout->slot_count)
        raise_error("~s has no slot ~d", layout->name, specification[2]);
    Prototype *prototype = make_prototype(specification[0], lambda_list);
    prototype->capture_count = 2;
    Function *accessor = make_function(prototype, body);
    accessor->captured[0] = specification[1];
    accessor->captured[1] = specification[2];
    return tag_pointer(accessor, TAG_FUNCTION);
}

BUILTIN(slot_reader, "slot-reader", "name layout index",
        "Returns a function that gets slot INDEX from an instance of LAYOUT.") {
    return make_accessor(args, LIST(SYMBOL("INSTANCE")), lisp_read_slot);
}

BUILTIN(slot_writer, "slot-writer", "name layout index",
        "Returns a function that puts a value in slot INDEX of an instance of LAYOUT.") {
    return make_accessor(args, LIST(SYMBOL("VALUE"), SYMBOL("INSTANCE")), lisp_write_slot);
}
