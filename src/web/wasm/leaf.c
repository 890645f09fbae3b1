// The dispatch loop once more, as a function that calls nothing: execute.c beside this says why.
#define IS_LEAF true
#define execute execute_as_leaf
#define execute_one unused_execute_one
#define publish unused_publish

#include "vm/execute.c" // NOLINT(bugprone-suspicious-include)
