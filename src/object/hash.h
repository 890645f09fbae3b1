// Hash codes that agree with the equality predicates.
#ifndef TILELISP_OBJECT_HASH_H
#define TILELISP_OBJECT_HASH_H

#include "object/symbol.h"
#include "object/table.h"

static inline uint64_t mix_hash(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio
    return hash ^ hash >> 32;
}

// A symbol hashes by its name and not by its address, so that tables keyed by symbols survive in
// the image.
static inline uint64_t hash_identity(Value key) {
    return is_symbol(key) ? as_symbol(key)->hash : key;
}

// Integers that are neighbours get slots that are, a few at a time. Programs tend to go through
// them in order, and then seldom miss the processor's cache.
static inline uint32_t hash_fixnum(uint64_t number) {
    enum { NEIGHBOURS = 4 };
    return (uint32_t)(mix_hash(0, mix_hash(0, number / NEIGHBOURS)) + number % NEIGHBOURS);
}

// For a key that is neither a fixnum nor a symbol. The bits are not yet mixed.
uint64_t hash_other(Value key, TableTest test);

// Keys that are the same under TEST get the same code, in which every bit counts.
static inline uint32_t hash_value(Value key, TableTest test) {
    if (is_fixnum(key) && test != TEST_EQUALP) return hash_fixnum((uint64_t)as_fixnum(key));
    uint64_t hash = is_fixnum(key) || is_symbol(key) ? hash_identity(key) : hash_other(key, test);
    return (uint32_t)mix_hash(0, mix_hash(0, hash));
}

#endif
