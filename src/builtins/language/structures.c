// Structures, instances and their layouts, beneath defstruct, defclass and define-condition.
//
// A structure has its slots in itself, so their number is fixed. An instance has one slot, a vector
// of the real ones, and so can be given others when its class changes. Any program can call these
// builtins with anything, so each checks its arguments, even where the library's calls are sure to
// be right.
#include "builtins/builtin.h"

#include "compiler/compiler.h"

static Layout *check_layout(Value value) {
    if (!has_type(value, TYPE_LAYOUT)) raise_error("~s is not the layout of a structure", value);
    return as_object(value);
}

static Structure *check_structure(Value value) {
    if (!is_structure(value) || is_instance(value))
        raise_type_error(value, "structure-object", "a structure");
    return as_structure(value);
}

static bool is_of_class(Value object, Value class) {
    if (!is_structure(object)) return false;
    for (Value rest = as_structure(object)->layout->ancestors; rest != NIL; rest = cdr(rest)) {
        if (car(rest) == class) return true;
    }
    return false;
}

// The slots of a structure or an instance.
static Value *slots_of(Value object) {
    Structure *structure = as_structure(object);
    return is_instance(object) ? as_vector(structure->slots[0])->items : structure->slots;
}

// Layouts

static Value make_layout(Value name, Value slot_names, Value ancestors, uint32_t flags) {
    size_t slot_count = list_length(slot_names);
    check_proper_list(ancestors);
    Layout *layout = allocate(sizeof(Layout));
    *layout = (Layout){{TYPE_LAYOUT, flags},
                       name,
                       slot_names,
                       ancestors,
                       flags & LAYOUT_INSTANCE ? 0 : slot_count};
    return from_object(layout);
}

BUILTIN(make_layout, "make-layout", "name slot-names ancestors",
        "Returns a layout for structures. ANCESTORS lists their classes, the nearest first.") {
    return make_layout(args[0], args[1], args[2], 0);
}

BUILTIN(make_instance_layout, "make-instance-layout", "name slot-names ancestors",
        "Like MAKE-LAYOUT, for instances of a class.") {
    return make_layout(args[0], args[1], args[2], LAYOUT_INSTANCE);
}

BUILTIN(instance_layout_p, "instance-layout-p", "layout",
        "True if LAYOUT is for instances of a class, and not for structures.") {
    return from_bool(check_layout(args[0])->header.flags & LAYOUT_INSTANCE);
}

BUILTIN(install_layout, "install-layout", "layout ancestors",
        "Puts LAYOUT into use, with the list ANCESTORS, and returns it.") {
    Layout *layout = check_layout(args[0]);
    check_proper_list(args[1]);
    note_layout_change(layout);
    layout->ancestors = args[1];
    layout->header.flags &= ~(uint32_t)LAYOUT_RETIRED;
    return args[0];
}

BUILTIN(retire_layout, "retire-layout", "layout", "Marks LAYOUT as out of date, and returns it.") {
    note_layout_change(check_layout(args[0]));
    check_layout(args[0])->header.flags |= LAYOUT_RETIRED;
    return args[0];
}

BUILTIN(layout_retired_p, "layout-retired-p", "layout", "True if LAYOUT is out of date.") {
    return from_bool(check_layout(args[0])->header.flags & LAYOUT_RETIRED);
}

BUILTIN(layout_slot_names, "layout-slot-names", "layout", "Returns the names of LAYOUT's slots.") {
    return check_layout(args[0])->slot_names;
}

BUILTIN(layout_ancestors, "layout-ancestors", "layout",
        "Returns LAYOUT's class and those that it inherits from.") {
    return check_layout(args[0])->ancestors;
}

// Structures

static Value fill_structure(const Layout *layout, const Value *slots) {
    Value instance = make_structure(layout);
    for (size_t index = 0; index < layout->slot_count; index++)
        as_structure(instance)->slots[index] = slots[index];
    return instance;
}

BUILTIN(make_structure, "make-structure", "layout &rest slots", "Returns an instance of LAYOUT.") {
    const Layout *layout = check_layout(args[0]);
    if (layout->header.flags & LAYOUT_INSTANCE) raise_error("~s is no structure", layout->name);
    if (count - 1 != layout->slot_count)
        raise_error("the definition of ~s has changed: it has ~d slots, not ~d", layout->name,
                    from_size(layout->slot_count), from_size(count - 1));
    return fill_structure(layout, args + 1);
}

BUILTIN(copy_structure, "copy-structure", "structure",
        "Returns a new structure with the same values in its slots.") {
    const Structure *original = check_structure(args[0]);
    return fill_structure(original->layout, original->slots);
}

BUILTIN(structure_layout, "structure-layout", "object", "Returns the layout of OBJECT, or NIL.") {
    return is_structure(args[0]) ? from_object(as_structure(args[0])->layout) : NIL;
}

BUILTIN(structure_typep, "structure-typep", "object class",
        "True if OBJECT is a structure or an instance whose layout has the ancestor CLASS.") {
    return from_bool(is_of_class(args[0], args[1]));
}

static Value *slot_at(Value object, Value index) {
    size_t count = is_instance(object) ? as_vector(as_structure(object)->slots[0])->length
                                       : check_structure(object)->layout->slot_count;
    if (check_index(index) >= count) raise_error("~s has no slot ~d", object, index);
    return slots_of(object) + as_fixnum(index);
}

BUILTIN(structure_ref, "structure-ref", "structure index", "Returns slot INDEX of STRUCTURE.") {
    return *slot_at(args[0], args[1]);
}

BUILTIN(structure_set, "structure-set", "structure index value", "Sets slot INDEX of STRUCTURE.") {
    return *slot_at(args[0], args[1]) = args[2];
}

// An accessor is a builtin that captures a layout and an index. It finds itself below its
// arguments.

// The slow way, for an object of another layout. A structure that includes the accessor's has the
// slot at the same index, unless just one of the two has been redefined since.
static Value *inherited_slot(Value object, const Function *accessor) {
    const Layout *layout = as_object(accessor->captured[0]);
    Value name = layout->name;
    if (!is_of_class(object, car(layout->ancestors)))
        raise_wrong_type(object, name, "~s is not a ~s, which ~s needs", object, name,
                         accessor->prototype->name);
    if ((as_structure(object)->layout->header.flags ^ layout->header.flags) & LAYOUT_RETIRED)
        raise_error("~s was made with another definition of ~s than the one that ~s belongs to",
                    object, name, accessor->prototype->name);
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

static Value make_accessor(Value name, Value layout_value, Value index, Value lambda_list,
                           BuiltinBody *body) {
    const Layout *layout = check_layout(layout_value);
    if (check_index(index) >= layout->slot_count)
        raise_error("~s has no slot ~d", layout->name, index);
    Prototype *prototype = make_prototype(name, lambda_list);
    prototype->capture_count = 2;
    prototype->header.flags = PROTOTYPE_ACCESSES_SLOT;
    Function *accessor = make_function(prototype, body);
    accessor->captured[0] = layout_value;
    accessor->captured[1] = index;
    return tag_pointer(accessor, TAG_FUNCTION);
}

BUILTIN(slot_reader, "slot-reader", "name layout index",
        "Returns a function that gets slot INDEX from an instance of LAYOUT.") {
    return make_accessor(args[0], args[1], args[2], LIST(SYMBOL("INSTANCE")), lisp_read_slot);
}

BUILTIN(slot_writer, "slot-writer", "name layout index",
        "Returns a function that puts a value in slot INDEX of an instance of LAYOUT.") {
    return make_accessor(args[0], args[1], args[2], LIST(SYMBOL("VALUE"), SYMBOL("INSTANCE")),
                         lisp_write_slot);
}

// Instances

static Structure *check_instance(Value value) {
    if (UNLIKELY(!is_instance(value))) raise_type_error(value, "standard-object", "an instance");
    return as_structure(value);
}

static Value fill_instance(Structure *instance, Value layout, Value slots) {
    if (!(check_layout(layout)->header.flags & LAYOUT_INSTANCE) || !has_type(slots, TYPE_VECTOR))
        raise_error("~s and ~s do not make an instance", layout, slots);
    instance->layout = as_object(layout);
    instance->slots[0] = slots;
    return tag_pointer(instance, TAG_STRUCTURE);
}

BUILTIN(allocate_with_slots, "allocate-with-slots", "layout slots",
        "Returns an instance of LAYOUT that keeps its slots in the vector SLOTS.") {
    return fill_instance(allocate(sizeof(Structure) + sizeof(Value)), args[0], args[1]);
}

BUILTIN(replace_slots, "replace-slots", "instance layout slots",
        "Gives INSTANCE another LAYOUT and the vector SLOTS, and returns it.") {
    return fill_instance(check_instance(args[0]), args[1], args[2]);
}

BUILTIN(instance_slots, "instance-slots", "instance", "Returns the vector of INSTANCE's slots.") {
    return check_instance(args[0])->slots[0];
}

// Where OBJECT keeps the slot NAME. NULL if it has no such slot of its own, or is out of date.
static Value *named_slot(Value object, Value name) {
    if (!is_structure(object) || (as_structure(object)->layout->header.flags & LAYOUT_RETIRED))
        return NULL;
    Value *slot = slots_of(object);
    for (Value rest = as_structure(object)->layout->slot_names; rest != NIL; slot++) {
        if (as_cons(rest)->car == name) return slot;
        rest = as_cons(rest)->cdr;
    }
    return NULL;
}

BUILTIN(local_slot, "local-slot", "object name default",
        "Returns what is in OBJECT's own slot NAME. DEFAULT if it has none, or is out of date.") {
    const Value *slot = named_slot(args[0], args[1]);
    return slot == NULL ? args[2] : *slot;
}

BUILTIN(set_local_slot, "set-local-slot", "object name value",
        "Puts VALUE in the slot that LOCAL-SLOT would read. Returns whether there is one.") {
    Value *slot = named_slot(args[0], args[1]);
    if (slot != NULL) *slot = args[2];
    return from_bool(slot != NULL);
}
