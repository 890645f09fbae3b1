// Random numbers. The generator is SplitMix64 (Steele, Lea and Flood, 2014), and a random state is
// a structure with the two halves of its word.
#include "builtins/builtin.h"
#include "number/long_computation.h"
#include "number/number.h"

#include <float.h>
#include <sys/random.h>

static void store_word(Structure *state, uint64_t word) {
    state->slots[0] = from_size(word >> 32);
    state->slots[1] = from_size(word & UINT32_MAX);
}

// A state that has never been seeded, as in the image, takes its seed from the system.
static inline Structure *check_state(Value value) {
    if (!is_structure(value) || as_structure(value)->layout->name != SYMBOL("RANDOM-STATE") ||
        as_structure(value)->layout->slot_count != 2)
        raise_type_error(value, "random-state", "a random state");
    Structure *state = as_structure(value);
    if (state->slots[0] == NIL) {
        uint64_t seed;
        if (getentropy(&seed, sizeof seed) != 0)
            raise_error("the system gave no random seed: choose one with --seed");
        store_word(state, seed);
    }
    return state;
}

static inline uint64_t next_word(Structure *state) {
    uint64_t word =
        (uint64_t)as_fixnum(state->slots[0]) << 32 | (uint64_t)as_fixnum(state->slots[1]);
    word += 0x9E3779B97F4A7C15U;
    store_word(state, word);
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27) * 0x94D049BB133111EBU;
    return word ^ word >> 31;
}

// Each of these draws enough bits, and draws again if they reach LIMIT: so none is biased.

static Value random_fixnum(Structure *state, uint64_t limit) {
    uint64_t number;
    do number = next_word(state) >> __builtin_clzll((limit - 1) | 1);
    while (number >= limit);
    return from_size(number);
}

static Value random_bignum(Structure *state, Value limit) {
    mp_size_t size = as_bignum(limit)->size;
    check_working_memory((size_t)size);
    do {
        mp_limb_t *limbs = mpz_limbs_write(scratch_integer, size);
        for (mp_size_t i = 0; i < size; i++) limbs[i] = next_word(state);
        mpz_limbs_finish(scratch_integer, size);
        mpz_tdiv_r_2exp(scratch_integer, scratch_integer, integer_bits(limit));
    } while (mpz_cmp(scratch_integer, MPZ(limit)) >= 0);
    return integer_from_mpz(scratch_integer);
}

static inline double random_below(Structure *state, double limit, bool is_short) {
    double number;
    do {
        number =
            (double)(int64_t)(next_word(state) >> (64 - DBL_MANT_DIG)) * (DBL_EPSILON / 2) * limit;
        if (is_short) number = (float)number;
    } while (number >= limit);
    return number;
}

static bool is_limit(Value value) {
    if (is_fixnum(value)) return as_fixnum(value) > 0;
    if (is_single(value)) return as_single(value) > 0;
    if (has_type(value, TYPE_DOUBLE)) return as_double(value) > 0;
    return has_type(value, TYPE_BIGNUM) && as_bignum(value)->size > 0;
}

BUILTIN(random, "random", "limit &optional state",
        "Returns a random number from 0 up to, but not including, LIMIT, and of the same type.") {
    Value limit = args[0];
    if (!is_limit(limit))
        raise_type_error(limit, "(or (integer 1) (float (0.0)))", "a positive integer or float");
    Structure *state =
        check_state(args[1] == MISSING ? symbol_value(SYMBOL("*RANDOM-STATE*")) : args[1]);
    if (is_fixnum(limit)) return random_fixnum(state, (uint64_t)as_fixnum(limit));
    if (is_single(limit)) return from_single((float)random_below(state, as_single(limit), true));
    return is_float(limit) ? make_double(random_below(state, as_double(limit), false))
                           : random_bignum(state, limit);
}

BUILTIN(seeded_state, "seeded-state", "state",
        "Returns STATE, having seeded it if it was not yet.") {
    check_state(args[0]);
    return args[0];
}
