// Words: the integers from 0 up to 2^64, as hashes, random numbers and bitboards are.
//
// Most words are too large for fixnums, and stay unboxed for as long as they can (unboxed.c). A
// sum, a product or a shift may be larger still, but programs mask it at once, as in (logand (*
// hash prime) mask). If the instructions ahead are sure to do that, only the low 64 bits are
// computed. The VM may take over before the mask: it then comes to the same result.
#include "native/library.h"

#include "number/number.h"

enum { LONGEST_CHAIN = 8 };

bool is_likely_wide(Source source) {
    return known_type(source) == UNBOXED_WORD || likely_type(source, UNKNOWN) == A_BIGNUM;
}

static bool is_word(Value value, bool is_modular) {
    return is_fixnum(value) ? is_modular || as_fixnum(value) >= 0
                            : has_type(value, TYPE_BIGNUM) && as_bignum(value)->size == 1;
}

bool fits_word(Source source, bool is_modular) {
    if (peek(source) != UNBOUND) return is_word(peek(source), is_modular);
    return likely_type(source, A_FIXNUM) == A_FIXNUM || is_likely_wide(source);
}

// One word in four is a fixnum by chance, so the code takes both kinds.
Register fetch_word(Source source, Register scratch, bool is_modular) {
    if (is_constant(source)) {
        asm_move(scratch, immediate((uint64_t)as_wide(source.constant)));
        return scratch;
    }
    Register value = fetch(source, scratch);
    if (known_type(source) == UNBOXED_WORD) return value;
    uint8_t *is_done = NULL;
    if (known_type(source) != A_FIXNUM) {
        compare_tag(value, A_FIXNUM);
        uint8_t *is_small = skip_if(EQUAL);
        compare_tag(value, A_BIGNUM);
        guard(NOT_EQUAL);
        asm_compare_stored(BITS_32, FIELD(value, TAG_OBJECT, Header, type), immediate(TYPE_BIGNUM));
        guard(NOT_EQUAL);
        asm_compare_stored(BITS_64, FIELD(value, TAG_OBJECT, Bignum, size), immediate(1));
        guard(NOT_EQUAL);
        load(scratch, FIELD(value, TAG_OBJECT, Bignum, limbs));
        is_done = skip_if(ALWAYS);
        land(is_small);
    }
    if (!is_modular) {
        asm_compare(value, immediate(0));
        guard(LESS);
    }
    asm_operate(SHIFT_RIGHT, scratch, value, immediate(1));
    if (is_done != NULL) land(is_done);
    return scratch;
}

// Looking for the mask

// Whether PLACE will have at END the value that it has now.
static bool stays_until(const Instruction *end, size_t place) {
    const Instruction *setter = last_setter(run.unit, end, place);
    return setter == NULL || setter < run.instruction;
}

static bool require_constant_word(Value symbol) {
    const Symbol *cells = as_symbol(symbol);
    if (!(cells->flags & SYMBOL_CONSTANT) || !is_word(cells->value, false)) return false;
    asm_compare_stored(BITS_64, in_memory(&cells->value), immediate(keep(cells->value)));
    guard(NOT_EQUAL);
    return true;
}

// Guards now that PLACE will hold a word when CALL is reached, if that can be known.
static bool require_word_at(const Instruction *call, size_t place) {
    const Instruction *setter = last_setter(run.unit, call, place);
    if (!stays_until(call, place) && setter->opcode == OP_GLOBAL)
        return require_constant_word(setter->constant);
    Source mask = trace_copy(run.unit, call, place);
    if (!(is_constant(mask) || stays_until(call, mask.place)) || !fits_word(mask, false))
        return false;
    fetch_word(mask, R0, false);
    return true;
}

bool is_word_field(Value field) {
    return is_cons(field) && is_fixnum(car(field) | cdr(field)) && car(field) <= from_fixnum(64) &&
           cdr(field) < from_fixnum(64) && car(field) + cdr(field) <= from_fixnum(64);
}

static bool keeps_low_bits(Opcode opcode) {
    return opcode == OP_ADD || opcode == OP_ADD_FIXNUM || opcode == OP_SUBTRACT ||
           opcode == OP_SUBTRACT_FIXNUM || opcode == OP_MULTIPLY_FIXNUM;
}

bool is_masked(size_t place) {
    const Instruction *at = run.instruction;
    for (int length = 0; length < LONGEST_CHAIN; length++) {
        at = only_reader(run.unit, at, place);
        if (at == NULL || at - run.instruction >= FURTHEST_COPY) break;
        unsigned traits = traits_of_call(at);
        size_t other = place == at->a ? place + 1 : at->a;
        if ((traits & MASKS) && require_word_at(at, other)) return true;
        if (traits & READS_FIELD) return is_word_field(trace_copy(run.unit, at, at->a).constant);
        if (!(traits & KEEPS_LOW_BITS) && !keeps_low_bits(plain_opcode(at))) break;
        place = traits != 0 ? at->c : at->a;
    }
    return false;
}

// Operations

static bool is_negative(Source source) {
    return is_fixnum(peek(source)) && as_fixnum(peek(source)) < 0;
}

static bool is_small_mask(Source source) {
    return is_fixnum(source.constant) && !is_negative(source);
}

// Past the first attempt, it may be that fixnums have overflowed.
bool translate_word_arithmetic(Operator operation, size_t place, Source left, Source right) {
    bool is_logical = operation >= AND, has_negative = is_negative(left) || is_negative(right);
    if (!is_likely_wide(left) && !is_likely_wide(right) && (is_logical || run.attempt == 0))
        return false;
    if (!fits_word(left, true) || !fits_word(right, true)) return false;
    bool is_exact = is_logical && (!has_negative ||
                                   (operation == AND && is_negative(left) != is_negative(right)));
    if (!is_exact && !is_masked(place)) return false;
    Register first = fetch_word(left, R0, !is_exact || is_negative(left));
    asm_operate(operation, R0, first, in(fetch_word(right, R1, !is_exact || is_negative(right))));
    if (operation == AND && (is_small_mask(left) || is_small_mask(right))) {
        asm_operate(SHIFT_LEFT, R0, R0, immediate(1));
        set(place, in(R0), A_FIXNUM);
    } else {
        set_word(place, R0);
    }
    return true;
}

bool emit_word_comparison(Source left, Source right) {
    if (!(is_likely_wide(left) || is_likely_wide(right)) || !fits_word(left, false) ||
        !fits_word(right, false))
        return false;
    Register first = fetch_word(left, R0, false);
    asm_compare(first, in(fetch_word(right, R1, false)));
    return true;
}
