// Instructions that only some processors have. One executable serves them all, and chooses as it
// runs: a hot loop is written once, ALWAYS_INLINE, and compiled again under WITH_BIT_INSTRUCTIONS.
#ifndef TILELISP_OS_PROCESSOR_H
#define TILELISP_OS_PROCESSOR_H

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#define WITH_BIT_INSTRUCTIONS __attribute__((target("popcnt,bmi,bmi2")))
#else
#define WITH_BIT_INSTRUCTIONS
#endif

// Each includes those before it.
typedef enum {
    INSTRUCTIONS_PORTABLE,
    INSTRUCTIONS_BITS,
    INSTRUCTIONS_AVX2,
    INSTRUCTIONS_AVX512
} Instructions;

static inline Instructions os_instructions(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi2"))
        return __builtin_cpu_supports("avx512f") ? INSTRUCTIONS_AVX512
               : __builtin_cpu_supports("avx2")  ? INSTRUCTIONS_AVX2
                                                 : INSTRUCTIONS_BITS;
#endif
    return INSTRUCTIONS_PORTABLE;
}

#endif
