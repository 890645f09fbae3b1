// Calls of GMP that Ctrl-C and time limits can stop.
//
// One call may take half a minute on the largest integers, and GMP cannot be left midway. So a long
// one runs in a thread, on copies of its operands, and an interrupt leaves it to finish unheeded.
#ifndef TILELISP_NUMBER_LONG_COMPUTATION_H
#define TILELISP_NUMBER_LONG_COMPUTATION_H

#include "number/integer.h"

// GMP aborts when malloc fails. So before a call that may take LIMBS of memory, this signals a
// storage-condition unless there is as much. The functions below call it themselves.
void check_working_memory(size_t limbs);

typedef void RatioOperation(mpq_ptr result, mpq_srcptr a, mpq_srcptr b);

// These have the effect of OPERATION(RESULT, A, B).
void compute_integer(IntegerOperation *operation, mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void compute_ratio(RatioOperation *operation, mpq_ptr result, mpq_srcptr a, mpq_srcptr b);

// POWER must be positive, and the result within the limit on integers.
void compute_power(mpz_ptr result, mpz_srcptr base, mpz_srcptr power);

#endif
