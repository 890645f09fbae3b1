// Making arrays, reaching their elements, and fill pointers.
#include "builtins/predicate.h"
#include "number/number.h"
#include "object/array.h"
#include "object/hooks.h"
#include "object/text.h"

static bool is_adjustable(Value array) {
    return (array_flags(check_array(array)) & ARRAY_NOT_SIMPLE) != 0;
}

PREDICATE(arrayp, "arrayp", "object", is_array(args[0]), "OBJECT is an array, vector or string")
PREDICATE(vectorp, "vectorp", "object", is_vector(args[0]), "OBJECT is an array of one dimension")
PREDICATE(simple_vector_p, "simple-vector-p", "object", has_type(args[0], TYPE_VECTOR),
          "OBJECT is a plain vector that can hold anything")
PREDICATE(bit_vector_p, "bit-vector-p", "object", is_bit_vector(args[0]),
          "OBJECT is a vector of bits")
PREDICATE(adjustable_array_p, "adjustable-array-p", "array", is_adjustable(args[0]),
          "adjust-array changes ARRAY itself")
PREDICATE(array_has_fill_pointer_p, "array-has-fill-pointer-p", "array",
          has_fill_pointer(check_array(args[0])), "ARRAY has a fill pointer")

// Making arrays

BUILTIN(vector, "vector", "&rest objects", "Returns a new vector of OBJECTS.") {
    Value vector = make_vector(count, NIL);
    memcpy(as_vector(vector)->items, args, count * sizeof(Value));
    return vector;
}

static ElementType element_type_code(Value type) {
    if (type == MISSING || type == T) return ELEMENT_T;
    if (type == SYMBOL("CHARACTER")) return ELEMENT_CHARACTER;
    if (type == SYMBOL("BIT")) return ELEMENT_BIT;
    return (ElementType)check_index(CALL_HOOK(ELEMENT_TYPE_CODE, type));
}

static Value make_storage(ElementType type, size_t size, Value fill) {
    if (type == ELEMENT_T)
        return make_vector(size, or_default(fill, follows_clisp() ? NIL : from_fixnum(0)));
    Value storage = make_typed_vector(type, size);
    if (fill != MISSING) fill_elements(vector_elements(storage), fill);
    return storage;
}

static void set_fill_pointer(Array *array, Value index) {
    if (check_index(index) > array->size)
        raise_error("the fill pointer ~d is past the end of a vector of size ~d", index,
                    from_size(array->size));
    array->length = check_index(index);
}

static void add_fill_pointer(Array *array, Value index) {
    if (array_rank(from_object(array)) != 1)
        raise_error("only an array of one dimension can have a fill pointer");
    array->header.flags |= ARRAY_HAS_FILL_POINTER;
    if (index != T) set_fill_pointer(array, index);
}

static void displace(Array *array, Value target, Value offset) {
    ElementType type = array_element_type(from_object(array));
    if (type != array_element_type(check_array(target)))
        raise_error("an array of ~s cannot be displaced to an array of ~s",
                    element_type_specifier(type),
                    element_type_specifier(array_element_type(target)));
    array->header.flags |= ARRAY_DISPLACED;
    array->data = target;
    array->offset = check_index(or_default(offset, from_fixnum(0)));
    size_t room = array_elements(target).length;
    if (array->offset + array->size > room)
        raise_error("~d elements from index ~d do not fit in the array displaced to, which has ~d",
                    from_size(array->size), from_size(array->offset), from_size(room));
}

BUILTIN(make_array, "make-array",
        "dimensions &key element-type initial-element initial-contents adjustable fill-pointer "
        "displaced-to displaced-index-offset",
        "Returns a new array. DIMENSIONS is a length, or a list of them such as '(3 3).") {
    if ((args[2] != MISSING) + (args[3] != MISSING) + is_true(args[6]) > 1)
        raise_error("give only one of :initial-element, :initial-contents and :displaced-to");
    ElementType type = is_true(args[6]) && args[1] == MISSING
                           ? array_element_type(check_array(args[6]))
                           : element_type_code(args[1]);
    if (is_fixnum(args[0]) && args[0] < from_fixnum(INT32_MAX) && args[3] == MISSING &&
        !is_true(args[4]) && !is_true(args[5]) && !is_true(args[6]))
        return make_storage(type, check_index(args[0]), args[2]); // a simple vector needs no more
    Array *array = make_array_header(type, is_list(args[0]) ? args[0] : LIST(args[0]));
    if (is_true(args[4])) array->header.flags |= ARRAY_ADJUSTABLE;
    if (is_true(args[5])) add_fill_pointer(array, args[5]);
    if (is_true(args[6]))
        displace(array, args[6], args[7]);
    else
        array->data = make_storage(type, array->size, args[2]);
    Value result = from_object(array);
    if (is_vector(result) && !is_adjustable(result)) result = array->data;
    if (args[3] != MISSING) fill_array(result, args[3]);
    return result;
}

BUILTIN(become_array, "become-array", "array model",
        "Gives ARRAY the dimensions and the elements of MODEL. Both must be adjustable.") {
    if (!is_adjustable(args[0]) || !is_adjustable(args[1]) ||
        array_rank(args[0]) != array_rank(args[1]))
        raise_error("~s cannot take the shape of ~s", args[0], args[1]);
    for (Value link = args[1]; has_type(link, TYPE_ARRAY); link = as_array(link)->data)
        if (link == args[0]) raise_error("an array cannot be displaced to itself");
    if (array_element_type(args[0]) != array_element_type(args[1]))
        raise_error("adjusting an array cannot change the type of its elements");
    memcpy(as_array(args[0]), as_array(args[1]),
           sizeof(Array) + array_rank(args[0]) * sizeof(size_t));
    return args[0];
}

// Shape

BUILTIN(array_rank, "array-rank", "array", "Returns how many dimensions ARRAY has.") {
    return from_size(array_rank(check_array(args[0])));
}

BUILTIN(array_dimension, "array-dimension", "array axis",
        "Returns the length of ARRAY along AXIS, counting axes from 0.") {
    size_t rank = array_rank(check_array(args[0]));
    if (check_index(args[1]) >= rank)
        raise_error("axis ~d is out of range for an array of rank ~d", args[1], from_size(rank));
    return from_size(array_dimension(args[0], check_index(args[1])));
}

BUILTIN(array_dimensions, "array-dimensions", "array",
        "Returns a list of the dimensions of ARRAY.") {
    return array_dimensions(check_array(args[0]));
}

BUILTIN(array_total_size, "array-total-size", "array", "Returns how many elements ARRAY holds.") {
    return from_size(array_elements(check_array(args[0])).length);
}

BUILTIN(array_element_type, "array-element-type", "array",
        "Returns the type of the elements that ARRAY can hold: T if it can hold anything.") {
    return element_type_specifier(array_element_type(check_array(args[0])));
}

BUILTIN(
    element_types, "element-types", "",
    "Returns a list of the element types that arrays tell apart, in the order of their codes.") {
    ListBuilder types = EMPTY_LIST_BUILDER;
    for (ElementType type = ELEMENT_T; type < ELEMENT_TYPE_COUNT; type++)
        list_add(&types, element_type_specifier(type));
    return types.head;
}

BUILTIN(array_displacement, "array-displacement", "array",
        "Returns the array that ARRAY is displaced to, or NIL, and the offset.") {
    if (!(array_flags(check_array(args[0])) & ARRAY_DISPLACED))
        return RETURN_VALUES(NIL, from_fixnum(0));
    return RETURN_VALUES(as_array(args[0])->data, from_size(as_array(args[0])->offset));
}

// Elements

static inline Value get_element(const Value *args, size_t count) {
    size_t index = row_major_index(args[0], count - 1, args + 1);
    return element_at(array_elements(args[0]), index);
}

static inline Value put_element(const Value *args, size_t count) {
    size_t index = row_major_index(args[1], count - 2, args + 2);
    set_element(array_elements(args[1]), index, args[0]);
    return args[0];
}

static void check_simple_vector(Value value) {
    if (!has_type(value, TYPE_VECTOR)) raise_type_error(value, "simple-vector", "a simple vector");
}

static void check_bit_array(Value value) {
    if (array_element_type(check_array(value)) != ELEMENT_BIT)
        raise_type_error(value, "(array bit)", "an array of bits");
}

#define ACCESSOR(name, parameters, check, element)                                                 \
    BUILTIN(name, #name, parameters, "Returns the " element ", counting from 0.") {                \
        check(args[0]);                                                                            \
        return get_element(args, count);                                                           \
    }                                                                                              \
    BUILTIN(set_##name, "(setf " #name ")", "new " parameters, "Replaces the " element ".") {      \
        check(args[1]);                                                                            \
        return put_element(args, count);                                                           \
    }

ACCESSOR(aref, "array &rest subscripts", check_array, "element of ARRAY at SUBSCRIPTS")
ACCESSOR(svref, "vector index", check_simple_vector, "element of the simple VECTOR at INDEX")
ACCESSOR(char, "string index", string_text, "character of STRING at INDEX")
ACCESSOR(schar, "string index", string_text, "character of the simple STRING at INDEX")
ACCESSOR(bit, "array &rest subscripts", check_bit_array, "bit of ARRAY at SUBSCRIPTS")
ACCESSOR(sbit, "array &rest subscripts", check_bit_array, "bit of the simple ARRAY at SUBSCRIPTS")

BUILTIN(array_in_bounds_p, "array-in-bounds-p", "array &rest subscripts",
        "Returns true if ARRAY has an element at SUBSCRIPTS.") {
    Value array = check_subscript_count(args[0], count - 1);
    for (size_t axis = 0; axis < count - 1; axis++) {
        Value subscript = check_integer(args[axis + 1]);
        if (!is_fixnum(subscript) || (size_t)as_fixnum(subscript) >= array_dimension(array, axis))
            return NIL;
    }
    return T;
}

BUILTIN(array_row_major_index, "array-row-major-index", "array &rest subscripts",
        "Returns the index that row-major-aref takes for the element at SUBSCRIPTS.") {
    return from_size(row_major_index(args[0], count - 1, args + 1));
}

BUILTIN(row_major_aref, "row-major-aref", "array index",
        "Returns the element of ARRAY at INDEX, with the rows laid end to end.") {
    Elements elements = array_elements(check_array(args[0]));
    return element_at(elements, check_subscript(array_storage(args[0]), args[1], elements.length));
}

BUILTIN(set_row_major_aref, "(setf row-major-aref)", "new array index",
        "Replaces the element of ARRAY at INDEX, with the rows laid end to end.") {
    Elements elements = array_elements(check_array(args[1]));
    set_element(elements, check_subscript(array_storage(args[1]), args[2], elements.length),
                args[0]);
    return args[0];
}

// Fill pointers

static Array *check_fill_pointer(Value value) {
    if (!has_fill_pointer(value))
        raise_type_error(value, "(and vector (satisfies array-has-fill-pointer-p))",
                         "a vector with a fill pointer (see make-array's :fill-pointer)");
    return as_array(value);
}

BUILTIN(fill_pointer, "fill-pointer", "vector", "Returns how many elements of VECTOR are in use.") {
    return from_size(check_fill_pointer(args[0])->length);
}

BUILTIN(set_fill_pointer, "(setf fill-pointer)", "new vector",
        "Sets how many elements of VECTOR are in use.") {
    set_fill_pointer(check_fill_pointer(args[1]), args[0]);
    return args[0];
}

// There must be room.
static Value push_element(Array *vector, Value item) {
    set_element(array_elements(from_object(vector)), vector->length, item);
    return from_size(vector->length++);
}

static void grow(Array *vector, size_t extension) {
    Elements old = array_elements(from_object(vector));
    size_t size = vector->size + (extension > vector->size ? extension : vector->size);
    Value storage = make_storage(array_element_type(from_object(vector)), size, MISSING);
    copy_elements(vector_elements(storage), old);
    vector->header.flags &= ~(uint32_t)ARRAY_DISPLACED;
    vector->data = storage;
    vector->offset = 0;
    vector->size = vector->dimensions[0] = size;
}

BUILTIN(vector_push, "vector-push", "item vector",
        "Adds ITEM at the fill pointer of VECTOR. Returns its index, or NIL if VECTOR is full.") {
    Array *vector = check_fill_pointer(args[1]);
    return vector->length < vector->size ? push_element(vector, args[0]) : NIL;
}

BUILTIN(vector_push_extend, "vector-push-extend", "item vector &optional extension",
        "Adds ITEM at the fill pointer of VECTOR, which grows if need be. Returns its index.") {
    Array *vector = check_fill_pointer(args[1]);
    size_t extension = is_true(args[2]) ? check_index(args[2]) : 0;
    if (vector->length == vector->size) grow(vector, extension > 0 ? extension : 1);
    return push_element(vector, args[0]);
}

BUILTIN(vector_pop, "vector-pop", "vector", "Removes and returns the last element of VECTOR.") {
    Array *vector = check_fill_pointer(args[0]);
    if (vector->length == 0) raise_error("there is nothing to pop: the vector is empty");
    return element_at(array_elements(args[0]), --vector->length);
}
