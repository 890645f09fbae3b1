// The standard functions that become instructions.
// Compiler macros in lib/boot/open-coding.lisp reduce many more to these.
#include "compiler/emit.h"

#include "compiler/compiler.h"
#include "io/reader.h"
#include "object/text.h"

#define INTEGERS (FIXNUM_BITS | OBJECT_BIT(TYPE_BIGNUM))
#define RATIONALS (INTEGERS | OBJECT_BIT(TYPE_RATIO))
#define FLOATS (TAG_BIT(TAG_SINGLE) | OBJECT_BIT(TYPE_DOUBLE))
#define TYPE_TEST(name, types)                                                                     \
    { name, 1, PRIMITIVE_TEST, OP_IF_TYPE, NO_OPCODE, types }

static const Primitive primitives[] = {
    {"car", 1, PRIMITIVE_VALUE, OP_CAR, NO_OPCODE, 0},
    {"cdr", 1, PRIMITIVE_VALUE, OP_CDR, NO_OPCODE, 0},
    {"cadr", 1, PRIMITIVE_VALUE, OP_CADR, NO_OPCODE, 0},
    {"cons", 2, PRIMITIVE_VALUE, OP_CONS, OP_CONS_CONSTANT, 0},
    {"aref", 2, PRIMITIVE_VALUE, OP_AREF, NO_OPCODE, 0},
    {"+", 2, PRIMITIVE_VALUE, OP_ADD, OP_ADD_FIXNUM, 0},
    {"-", 2, PRIMITIVE_VALUE, OP_SUBTRACT, OP_SUBTRACT_FIXNUM, 0},
    {"*", 2, PRIMITIVE_VALUE, OP_MULTIPLY, OP_MULTIPLY_FIXNUM, 0},
    {"floor", 2, PRIMITIVE_VALUE, OP_FLOOR, OP_FLOOR_FIXNUM, 0},
    {"mod", 2, PRIMITIVE_VALUE, OP_MOD, OP_MOD_FIXNUM, 0},
    {"abs", 1, PRIMITIVE_VALUE, OP_ABS, NO_OPCODE, 0},
    {"(setf car)", 2, PRIMITIVE_STORE, OP_SET_CAR, NO_OPCODE, 0},
    {"(setf cdr)", 2, PRIMITIVE_STORE, OP_SET_CDR, NO_OPCODE, 0},
    {"(setf aref)", 3, PRIMITIVE_STORE, OP_SET_AREF, NO_OPCODE, 0},
    {"not", 1, PRIMITIVE_NOT, NO_OPCODE, NO_OPCODE, 0},
    {"null", 1, PRIMITIVE_NOT, NO_OPCODE, NO_OPCODE, 0},
    {"eq", 2, PRIMITIVE_TEST, OP_IF_EQ, OP_IF_EQ_CONSTANT, 0},
    {"eql", 2, PRIMITIVE_TEST, OP_IF_EQL, OP_IF_EQ_CONSTANT, 0},
    {"equal", 2, PRIMITIVE_TEST, OP_IF_EQUAL, OP_IF_EQ_CONSTANT, 0},
    {"atom", 1, PRIMITIVE_TEST, OP_UNLESS_TYPE, NO_OPCODE, TAG_BIT(TAG_CONS)},
    TYPE_TEST("consp", TAG_BIT(TAG_CONS)),
    TYPE_TEST("symbolp", TAG_BIT(TAG_SYMBOL)),
    TYPE_TEST("functionp", TAG_BIT(TAG_FUNCTION)),
    TYPE_TEST("characterp", TAG_BIT(TAG_CHARACTER)),
    TYPE_TEST("simple-vector-p", OBJECT_BIT(TYPE_VECTOR)),
    TYPE_TEST("fixnump", FIXNUM_BITS),
    TYPE_TEST("integerp", INTEGERS),
    TYPE_TEST("rationalp", RATIONALS),
    TYPE_TEST("floatp", FLOATS),
    TYPE_TEST("realp", RATIONALS | FLOATS),
    TYPE_TEST("numberp", RATIONALS | FLOATS | OBJECT_BIT(TYPE_COMPLEX)),
    {"listp", 1, PRIMITIVE_TEST, OP_IF_LISTP, NO_OPCODE, 0},
    {"endp", 1, PRIMITIVE_TEST, OP_IF_ENDP, NO_OPCODE, 0},
    {"=", 2, PRIMITIVE_TEST, OP_IF_SAME, OP_IF_SAME_FIXNUM, 0},
    {"/=", 2, PRIMITIVE_TEST, OP_UNLESS_SAME, OP_UNLESS_SAME_FIXNUM, 0},
    {"<", 2, PRIMITIVE_TEST, OP_IF_LESS, OP_IF_LESS_FIXNUM, 0},
    {">=", 2, PRIMITIVE_TEST, OP_UNLESS_LESS, OP_UNLESS_LESS_FIXNUM, 0},
    {">", 2, PRIMITIVE_TEST, OP_IF_GREATER, OP_IF_GREATER_FIXNUM, 0},
    {"<=", 2, PRIMITIVE_TEST, OP_UNLESS_GREATER, OP_UNLESS_GREATER_FIXNUM, 0},
};

void mark_primitives(void) {
    for (size_t row = 0; row < COUNT_OF(primitives); row++) {
        Value symbol = function_symbol(read_system_form(primitives[row].name));
        as_symbol(symbol)->primitive = (uint8_t)(row + 1);
    }
}

Value primitive_rows(void) {
    ListBuilder rows = EMPTY_LIST_BUILDER;
    for (const Primitive *row = primitives; row < primitives + COUNT_OF(primitives); row++)
        list_add(&rows, cons(string_from_utf8(row->name), from_size(row->argument_count)));
    return rows.head;
}

const Primitive *find_primitive(Value symbol, size_t count) {
    size_t row = as_symbol(symbol)->primitive;
    return row-- > 0 && primitives[row].argument_count == count ? &primitives[row] : NULL;
}

// Whether the instruction can hold NODE, the second argument, as its constant.
static bool fits_instruction(const Primitive *primitive, const Node *node) {
    Value value = known_value(node);
    Opcode opcode = primitive->with_constant;
    if (opcode == NO_OPCODE || value == UNBOUND) return false;
    if (opcode == OP_CONS_CONSTANT) return true;
    if (opcode == OP_IF_EQ_CONSTANT)
        return !has_tag(value, TAG_OBJECT) && !is_cons(value) && !is_structure(value);
    return is_fixnum(value);
}

static bool is_commutative(const Primitive *primitive) {
    Opcode opcode = primitive->opcode;
    return opcode == OP_ADD || opcode == OP_MULTIPLY || opcode == OP_IF_SAME ||
           primitive->with_constant == OP_IF_EQ_CONSTANT;
}

// The arguments of a primitive, ready for an instruction.
typedef struct {
    Opcode opcode;
    size_t places[3];
    Value constant; // UNBOUND unless it stands for the second argument
} Operands;

static Operands generate_operands(Generator *generator, const Node *node) {
    const Primitive *primitive = node->primitive;
    const Node *left = node->first, *right = node->last;
    if (is_commutative(primitive) && fits_instruction(primitive, left)) {
        left = node->last;
        right = node->first;
    }
    if (fits_instruction(primitive, right))
        return (Operands){
            primitive->with_constant, {generate_operand(generator, left)}, known_value(right)};
    Operands operands = {primitive->opcode, {0}, UNBOUND};
    size_t count = 0;
    for (const Node *argument = node->first; argument != NULL; argument = argument->next)
        operands.places[count++] = generate_operand(generator, argument);
    return operands;
}

void generate_primitive_test(Generator *generator, const Node *test, bool sense,
                             const Label *label) {
    Value outer_site = generator->site;
    generator->site = test->site;
    Operands operands = generate_operands(generator, test);
    Value second = operands.constant != UNBOUND ? operands.constant : from_size(operands.places[1]);
    if (test->primitive->types != 0) second = from_size(test->primitive->types);
    Opcode opcode = sense ? operands.opcode : negate_test(operands.opcode);
    emit_branch(generator, opcode, operands.places[0], second, label);
    generator->site = outer_site;
}

static void generate_truth(Generator *generator, const Node *node, Target target) {
    Node no = {.kind = NODE_CONSTANT, .datum = NIL};
    Node yes = {.kind = NODE_CONSTANT, .datum = T, .next = &no};
    Node test = *node;
    test.next = &yes;
    generate_if(generator, &(Node){.kind = NODE_IF, .first = &test, .last = &no}, target);
}

static void generate_value(Generator *generator, const Node *node, Target target) {
    Operands operands = generate_operands(generator, node);
    size_t place = result_register(generator, target);
    if (operands.constant != UNBOUND)
        emit_constant(generator, operands.opcode, place, operands.places[0], operands.constant);
    else
        emit(generator, operands.opcode, place, operands.places[0], operands.places[1]);
    deliver(generator, target, place);
}

static void generate_store(Generator *generator, const Node *node, Target target) {
    Operands operands = generate_operands(generator, node);
    emit(generator, operands.opcode, operands.places[0], operands.places[1], operands.places[2]);
    deliver(generator, target, operands.places[0]);
}

void generate_primitive(Generator *generator, const Node *node, Target target) {
    const Primitive *primitive = node->primitive;
    bool wants_all = target.want == WANT_ALL || target.want == WANT_RETURN;
    if (primitive->opcode == OP_FLOOR && wants_all) // the instruction gives no remainder
        generate_primitive_call(generator, node, target);
    else if (primitive->kind == PRIMITIVE_VALUE)
        generate_value(generator, node, target);
    else if (primitive->kind == PRIMITIVE_STORE)
        generate_store(generator, node, target);
    else
        generate_truth(generator, node, target);
}
