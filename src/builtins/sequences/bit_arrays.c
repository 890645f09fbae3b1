// The logical operations on arrays of bits, which work a chunk of bits at a time.
#include "builtins/builtin.h"
#include "object/array.h"

// An operation is its truth table: what it makes of these two patterns.
enum { A = 0xC, B = 0xA };

static uint64_t apply_table(int table, uint64_t a, uint64_t b) {
    return (table & A & B ? a & b : 0) | (table & A & ~B ? a & ~b : 0) |
           (table & ~A & B ? ~a & b : 0) | (table & 1 ? ~a & ~b : 0);
}

static Elements check_bits(Value array, Value model) {
    if (is_array(array) && array_element_type(array) == ELEMENT_BIT &&
        have_same_dimensions(array, model))
        return array_elements(array);
    Value type = LIST(SYMBOL("ARRAY"), SYMBOL("BIT"), array_dimensions(model));
    raise_condition(SYMBOL("TYPE-ERROR"),
                    LIST(KEYWORD("DATUM"), array, KEYWORD("EXPECTED-TYPE"), type),
                    "~s is not an array of bits with the dimensions ~s", array, third(type));
}

static Value combine_bits(int table, Value a, Value b, Value result) {
    Elements first = check_bits(a, check_array(a));
    Elements other = check_bits(b, a);
    if (result == T) result = a;
    if (!is_true(result)) result = make_simple_array(ELEMENT_BIT, array_dimensions(a));
    Elements target = check_bits(result, a);
    for (size_t bit = 0; bit < target.length; bit += CHUNK_BITS)
        store_chunk(target, bit,
                    apply_table(table, load_chunk(first, bit), load_chunk(other, bit)));
    return result;
}

#define BIT_OPERATION(name, table)                                                                 \
    BUILTIN(bit_##name, "bit-" #name, "a b &optional result",                                      \
            "Like log" #name ", for arrays of bits. A RESULT of T means A.") {                     \
        return combine_bits(table, args[0], args[1], args[2]);                                     \
    }

BIT_OPERATION(and, (A & B))
BIT_OPERATION(ior, (A | B))
BIT_OPERATION(xor, (A ^ B))
BIT_OPERATION(eqv, ~(A ^ B))
BIT_OPERATION(nand, ~(A &B))
BIT_OPERATION(nor, ~(A | B))
BIT_OPERATION(andc1, (~A & B))
BIT_OPERATION(andc2, (A & ~B))
BIT_OPERATION(orc1, (~A | B))
BIT_OPERATION(orc2, (A | ~B))

BUILTIN(bit_not, "bit-not", "array &optional result",
        "Returns an array with each bit of ARRAY flipped. A RESULT of T means ARRAY.") {
    return combine_bits(~A, args[0], args[0], args[1]);
}
