// The storage of arrays: finding their elements, making them and filling them.
#include "object/array.h"

#include "number/integer.h"
#include "object/list.h"
#include "object/symbol.h"

size_t array_dimension(Value array, size_t axis) {
    return has_type(array, TYPE_ARRAY) ? as_array(array)->dimensions[axis]
                                       : array_elements(array).length;
}

Value array_dimensions(Value array) {
    Value dimensions = NIL;
    for (size_t axis = array_rank(array); axis-- > 0;)
        dimensions = cons(from_size(array_dimension(array, axis)), dimensions);
    return dimensions;
}

bool have_same_dimensions(Value a, Value b) {
    if (array_rank(a) != array_rank(b)) return false;
    for (size_t axis = 0; axis < array_rank(a); axis++)
        if (array_dimension(a, axis) != array_dimension(b, axis)) return false;
    return true;
}

Value array_storage(Value array) {
    while (has_type(array, TYPE_ARRAY)) array = as_array(array)->data;
    return array;
}

bool is_bit_vector(Value value) {
    return is_vector(value) && array_element_type(value) == ELEMENT_BIT;
}

// Any array in the chain may have been adjusted since, so the offset and the room are found afresh
// each time.
Elements displaced_elements(Value array) {
    size_t offset = 0;
    size_t size = as_array(array)->size;
    for (; has_type(array, TYPE_ARRAY); array = as_array(array)->data)
        offset += as_array(array)->offset;
    if (offset + size > vector_elements(array).length)
        raise_error("this array is displaced to one that has since become too small");
    return slice_elements(vector_elements(array), offset, size);
}

size_t check_subscript(Value array, Value subscript, size_t length) {
    if (LIKELY(is_fixnum(subscript) && (size_t)as_fixnum(subscript) < length))
        return (size_t)as_fixnum(subscript);
    if (!is_integer(subscript)) check_index(subscript);
    raise_index_error(array, subscript, length);
}

Value check_subscript_count(Value array, size_t count) {
    if (UNLIKELY(count != array_rank(check_array(array))))
        raise_error("the array needs ~d subscript~:p, but was given ~d",
                    from_size(array_rank(array)), from_size(count));
    return array;
}

size_t row_major_index(Value array, size_t count, const Value *subscripts) {
    check_subscript_count(array, count);
    if (!has_type(array, TYPE_ARRAY))
        return check_subscript(array, subscripts[0], vector_elements(array).length);
    const size_t *dimensions = as_array(array)->dimensions;
    size_t index = 0;
    for (size_t axis = 0; axis < count; axis++)
        index =
            index * dimensions[axis] + check_subscript(array, subscripts[axis], dimensions[axis]);
    return index;
}

Value vector_get(Value vector, Value index) {
    size_t place = row_major_index(vector, 1, &index);
    return element_at(array_elements(vector), place);
}

void vector_set(Value item, Value vector, Value index) {
    size_t place = row_major_index(vector, 1, &index);
    set_element(array_elements(vector), place, item);
}

static void check_rank(size_t rank) {
    if (rank >= RANK_LIMIT)
        raise_error("an array cannot have ~d dimensions: the most is ~d", from_size(rank),
                    from_size(RANK_LIMIT - 1));
}

Array *make_array_header(ElementType type, Value dimensions) {
    size_t rank = list_length(dimensions);
    check_rank(rank);
    Array *array = allocate_object(TYPE_ARRAY, sizeof(Array) + rank * sizeof(size_t));
    array->header.flags = type | (uint32_t)rank << ARRAY_RANK_SHIFT;
    array->size = 1;
    Value rest = dimensions;
    for (size_t axis = 0; axis < rank; axis++, rest = cdr(rest)) {
        array->dimensions[axis] = check_index(car(rest));
        if (__builtin_mul_overflow(array->size, array->dimensions[axis], &array->size) ||
            array->size > FIXNUM_MAX / sizeof(Value))
            raise_condition(SYMBOL("STORAGE-CONDITION"), NIL,
                            "an array of dimensions ~s is too large for memory", dimensions);
    }
    array->length = array->size;
    return array;
}

Value make_simple_array(ElementType type, Value dimensions) {
    Array *header = make_array_header(type, dimensions);
    header->data = make_typed_vector(type, header->size);
    return is_vector(from_object(header)) ? header->data : from_object(header);
}

static Elements row_elements(Value row) {
    if (is_list(row)) return array_elements(list_to_vector(row));
    if (!is_vector(row)) raise_type_error(row, "sequence", "a sequence, as a row of an array is");
    return active_elements(row);
}

// Stores CONTENTS from INDEX on, and returns the index that follows.
static size_t fill_axis(Value array, size_t axis, Value contents, size_t index) {
    if (axis == array_rank(array)) {
        set_element(array_elements(array), index, contents);
        return index + 1;
    }
    Elements row = row_elements(contents);
    if (row.length != array_dimension(array, axis))
        raise_error("the array needs ~d elements here, but ~s has ~d",
                    from_size(array_dimension(array, axis)), contents, from_size(row.length));
    poll_interrupt();
    for (size_t i = 0; i < row.length; i++)
        index = fill_axis(array, axis + 1, element_at(row, i), index);
    return index;
}

void fill_array(Value array, Value contents) {
    fill_axis(array, 0, contents, 0);
}

void raise_index_error(Value sequence, Value index, size_t length) {
    Value range = LIST(SYMBOL("INTEGER"), from_fixnum(0), LIST(from_size(length)));
    const char *message = "index ~d is out of range for a vector of length ~d";
    if (is_list(sequence))
        message = "index ~d is out of range for a list of length ~d";
    else if (array_rank(sequence) != 1)
        message = "index ~d is out of range for an array dimension of length ~d";
    else if (array_element_type(sequence) == ELEMENT_CHARACTER)
        message = "index ~d is out of range for a string of length ~d";
    raise_wrong_type(index, range, message, index, from_size(length));
}
