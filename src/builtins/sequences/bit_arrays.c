// The logical operations on arrays of bits, which work many bits at a time.
#include "builtins/sequences/callback.h"
#include "object/array.h"

// An operation is its truth table: what it makes of these two patterns.
enum { A = 0xC, B = 0xA };

// The compiler gives these to the processor's vector instructions, where it has any.
typedef uint64_t Block __attribute__((vector_size(16)));
enum { BLOCK_BITS = 8 * sizeof(Block) };

ALWAYS_INLINE Block apply_table(int table, Block a, Block b) {
    Block none = {0};
    return (table & A & B ? a & b : none) | (table & A & ~B ? a & ~b : none) |
           (table & ~A & B ? ~a & b : none) | (table & 1 ? ~a & ~b : none);
}

// Does the whole blocks of arrays that each start at a byte. Returns the number of their bits.
ALWAYS_INLINE size_t combine_blocks(int table, Elements first, Elements other, Elements target) {
    if (first.first_bit != 0 || other.first_bit != 0 || target.first_bit != 0) return 0;
    size_t count = target.length / BLOCK_BITS;
#pragma GCC unroll 2
    for (size_t index = 0; index < count; index++) {
        Block a, b;
        memcpy(&a, first.bytes + index * sizeof a, sizeof a);
        memcpy(&b, other.bytes + index * sizeof b, sizeof b);
        a = apply_table(table, a, b);
        memcpy(target.bytes + index * sizeof a, &a, sizeof a);
    }
    return count * BLOCK_BITS;
}

static Elements check_bits(Value array, Value model) {
    if (is_array(array) && array_element_type(array) == ELEMENT_BIT &&
        (array == model || have_same_dimensions(array, model)))
        return array_elements(array);
    Value type = LIST(SYMBOL("ARRAY"), SYMBOL("BIT"), array_dimensions(model));
    raise_wrong_type(array, type, "~s is not an array of bits with the dimensions ~s", array,
                     third(type));
}

ALWAYS_INLINE Value combine_bits(int table, Value a, Value b, Value result) {
    Elements first = check_bits(a, check_array(a));
    Elements other = check_bits(b, a);
    if (result == T) result = a;
    if (!is_true(result)) result = make_simple_array(ELEMENT_BIT, array_dimensions(a));
    Elements target = check_bits(result, a);
    for (size_t bit = combine_blocks(table, first, other, target); bit < target.length;
         bit += CHUNK_BITS) {
        Block a_chunk = {load_chunk(first, bit)}, b_chunk = {load_chunk(other, bit)};
        store_chunk(target, bit, apply_table(table, a_chunk, b_chunk)[0]);
    }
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
