// Running GMP in a thread that the interpreter can walk away from.
#include "number/long_computation.h"

#include "object/symbol.h"
#include "os/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    LONG_LIMBS = 20000, // with fewer, no operation takes much more than a tenth of a second
    POLL_MILLISECONDS = 20
};

// The most memory that GMP was seen to take, as a multiple of that of the operands, and one more
// for their copies. Printing in base 3 takes the most.
enum { WORST_GROWTH = 14 };

void check_working_memory(size_t limbs) {
    if (limbs < LONG_LIMBS) return;
    void *volatile trial = malloc(limbs * sizeof(mp_limb_t)); // or the call would be left out
    if (trial == NULL)
        raise_condition(SYMBOL("STORAGE-CONDITION"), NIL,
                        "out of memory: there is too little left for so large a number");
    free(trial);
}

static void check_memory_for_job(size_t limbs) {
    check_working_memory(limbs * WORST_GROWTH + THREAD_STACK_BYTES / sizeof(mp_limb_t));
}

// An operation on integers uses the numerators alone.
typedef struct {
    IntegerOperation *on_integers;
    RatioOperation *on_ratios;
    mpq_t result, a, b;
    atomic_int owners;
} Job;

static Job *make_job(IntegerOperation *on_integers, RatioOperation *on_ratios) {
    Job *job = malloc(sizeof(Job));
    if (job == NULL) raise_error("there is no memory left for arithmetic");
    job->on_integers = on_integers;
    job->on_ratios = on_ratios;
    mpq_inits(job->result, job->a, job->b, NULL);
    atomic_init(&job->owners, 2);
    return job;
}

static void release(Job *job) {
    if (atomic_fetch_sub(&job->owners, 1) > 1) return;
    mpq_clears(job->result, job->a, job->b, NULL);
    free(job);
}

static void compute(Job *job) {
    if (job->on_ratios)
        job->on_ratios(job->result, job->a, job->b);
    else
        job->on_integers(mpq_numref(job->result), mpq_numref(job->a), mpq_numref(job->b));
}

static void work(void *job) {
    compute(job);
    release(job);
}

// Returns false, having given JOB up, if an interrupt came first and its handler returned.
static bool run(Job *job) {
    Thread *thread = thread_start(work, job);
    if (thread == NULL) {
        compute(job);
        atomic_store(&job->owners, 1);
        return true;
    }
    while (!thread_join_within(thread, POLL_MILLISECONDS)) {
        if (pending_interrupt <= 0) continue;
        thread_abandon(thread);
        release(job);
        handle_interrupt();
        return false;
    }
    return true;
}

// LIMBS is the size of the operands, or of the result if that is larger.
static void run_on_integers(IntegerOperation *operation, mpz_ptr result, mpz_srcptr a, mpz_srcptr b,
                            size_t limbs) {
    Job *job;
    do {
        check_memory_for_job(limbs);
        job = make_job(operation, NULL);
        mpq_set_num(job->a, a);
        mpq_set_num(job->b, b);
    } while (!run(job));
    mpz_swap(result, mpq_numref(job->result));
    release(job);
}

void compute_integer(IntegerOperation *operation, mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    size_t limbs = mpz_size(a) + mpz_size(b);
    if (limbs < LONG_LIMBS) {
        operation(result, a, b);
    } else if (operation == mpz_add || operation == mpz_sub ||
               (operation == mpz_mul && (mpz_size(a) <= 1 || mpz_size(b) <= 1))) {
        check_working_memory(limbs);
        operation(result, a, b);
    } else {
        run_on_integers(operation, result, a, b, limbs);
    }
}

static void raise_to_power(mpz_ptr result, mpz_srcptr base, mpz_srcptr power) {
    mpz_pow_ui(result, base, mpz_get_ui(power));
}

void compute_power(mpz_ptr result, mpz_srcptr base, mpz_srcptr power) {
    size_t limbs = mpz_sizeinbase(base, 2) * mpz_get_ui(power) / GMP_NUMB_BITS;
    if (limbs < LONG_LIMBS)
        raise_to_power(result, base, power);
    else
        run_on_integers(raise_to_power, result, base, power, limbs);
}

static size_t ratio_size(mpq_srcptr ratio) {
    return mpz_size(mpq_numref(ratio)) + mpz_size(mpq_denref(ratio));
}

void compute_ratio(RatioOperation *operation, mpq_ptr result, mpq_srcptr a, mpq_srcptr b) {
    if (ratio_size(a) + ratio_size(b) < LONG_LIMBS) {
        operation(result, a, b);
        return;
    }
    Job *job;
    do {
        check_memory_for_job(ratio_size(a) + ratio_size(b));
        job = make_job(NULL, operation);
        mpq_set(job->a, a);
        mpq_set(job->b, b);
    } while (!run(job));
    mpq_swap(result, job->result);
    release(job);
}
