// What the parts of the translator share.
//
// Bytecode is translated in runs, each when control first reaches it. A run goes straight on
// through tests and calls. Every other way out of it leads to a stub, which has that way translated
// when it is first taken. A run knows the types that the tests and guards before it have
// established, so a loop has a few versions, and checks each type once.
//
// The invariant: between two instructions, the VM's frame holds every value. Machine registers only
// cache it. So the collector and backtraces see what they see in the VM, and at any instruction the
// VM can take over, for one step or for good. An instruction's guards all come before its effects.
#ifndef TILELISP_NATIVE_TRANSLATE_H
#define TILELISP_NATIVE_TRANSLATE_H

#include "native/assembler.h"
#include "native/space.h"
#include "native/units.h"
#include "vm/call.h"

// One more than the number of a value's type_bit.
typedef uint8_t Type;
enum {
    UNKNOWN,
    A_FIXNUM,
    A_CONS = 1 + TAG_CONS,
    A_SYMBOL = 1 + TAG_SYMBOL,
    A_FUNCTION = 1 + TAG_FUNCTION,
    A_STRUCTURE = 1 + TAG_STRUCTURE,
    A_CHARACTER = 1 + TAG_CHARACTER,
    A_SINGLE = 1 + TAG_SINGLE,
    A_MARKER = 1 + TAG_MARKER,
    FIRST_OBJECT,
    A_VECTOR = FIRST_OBJECT + TYPE_VECTOR,
    A_STRING = FIRST_OBJECT + TYPE_STRING,
    AN_ARRAY = FIRST_OBJECT + TYPE_ARRAY,
    A_DOUBLE = FIRST_OBJECT + TYPE_DOUBLE
};

// What is known at a place in the code. Register n of the frame is cached only in cache register
// n modulo their number, and `cached` has n + 1 for each, or 0.
typedef struct {
    Type types[FOLLOWED];
    uint16_t cached[CACHE_COUNT];
} Context;

// When a guard fails, its instruction is translated again, for the values that are there then.
// After a few such attempts it gets code that assumes nothing of them, and after that a step of the
// VM.
enum { PLAIN_ATTEMPT = 4, STEP_ATTEMPT };

// The run that is being translated.
typedef struct {
    Unit *unit;
    const Instruction *instruction;
    const Instruction *next; // what follows it, or NULL to end the run
    Context context;
    const Value *frame; // for the run's first instruction, the frame as it is now; else NULL
    unsigned attempt;
    unsigned pinned; // a bit for each cache register that this instruction is using
} Run;

extern Run run;

// routines.c: the code that is never given up.

typedef struct {
    const uint8_t *leave;   // to the VM, at the instruction in R0
    const uint8_t *go_on;   // from where `vm` says
    const uint8_t *resolve; // the Stub in R0
    const uint8_t *exit;    // to the VM, at where `vm` says
    // The rest are called.
    const uint8_t *enter;        // the function of FRAME
    const uint8_t *refill;       // the free list whose number is in R0; keeps the cache
    const uint8_t *call_c;       // the function in LAST_CACHE, which may run Lisp
    const uint8_t *call_builtin; // the same, and counts the values
    const uint8_t *discarded;    // where those two return if the code that called them has gone
} Routines;

extern Routines routines;
void write_routines(void);

// native.c, for the routines. Each returns where to jump.

typedef struct Stub Stub;
const uint8_t *resolve_stub(const Stub *stub, Value *frame);
const uint8_t *continuation(void);

// versions.c

struct Stub {
    Prototype *prototype;
    uint8_t *site, *site_end; // the jump or the call that leads to it
    uint8_t *own_jump;        // to patch if that one cannot reach
    uint16_t index;           // of an instruction
    uint8_t attempt;
    bool is_called, is_conditional;
    Context context;
};

// These write code, and return where it starts.
const uint8_t *translate_stub(const Stub *stub, const Value *frame);
const uint8_t *translate_from_vm(Unit *unit, const Value *frame, size_t index);

// Goes to TARGET if CONDITION holds.
void branch(Condition condition, const Instruction *target);

// If FAILURE holds, makes another attempt at this instruction. After `bail`, that is a plain one.
void guard(Condition failure);
void bail(Condition failure);
void jump_to_step(Condition failure);

// Leaves for the VM if an interrupt is pending.
void emit_poll(void);

// Returns true if the frame cannot be looked at, having put this instruction off until it can be.
bool wait_for_values(void);

// Calls or jumps to the start of PROTOTYPE, whose frame is FRAME and is as CONTEXT says.
void transfer_to(Prototype *prototype, const Context *context, bool is_call);

// operands.c

static inline Source place_source(size_t place) {
    return (Source){place, UNBOUND};
}

static inline Source constant_source(Value constant) {
    return (Source){0, constant};
}

static inline bool is_constant(Source source) {
    return source.constant != UNBOUND;
}

static inline Address in_frame(ptrdiff_t place) {
    return at(FRAME, place * (ptrdiff_t)sizeof(Value));
}

static inline Address in_memory(const volatile void *pointer) {
    return at(MACHINE, (ptrdiff_t)((uintptr_t)pointer - (uintptr_t)&vm));
}

static inline Operand address_of(const void *pointer) {
    return immediate((uintptr_t)pointer);
}

#define C_FUNCTION(function) immediate((uintptr_t)(function))

// A field of the C TYPE that the register OBJECT points at with TAG.
#define FIELD(object, tag, type, field) at(object, (ptrdiff_t)offsetof(type, field) - (tag))

static inline void load(Register to, Address from) {
    asm_load(BITS_64, to, from);
}

static inline void store(Address to, Operand from) {
    asm_store(BITS_64, to, from);
}

// A jump forward within one instruction's code. The cache must be the same on both ways.
static inline uint8_t *skip_if(Condition condition) {
    return asm_jump(condition, asm_cursor);
}

static inline void land(uint8_t *skip) {
    asm_retarget(skip, asm_cursor);
}

Type type_of(Value value);
Type known_type(Source source);
void learn(Source source, Type type);

// The value that SOURCE has now, or UNBOUND if that cannot be seen.
Value peek(Source source);

// The known type, else the present one, else GUESS.
Type likely_type(Source source, Type guess);

// Sets EQUAL if VALUE has TYPE, or for an object's type, if it has that tag.
void compare_tag(Register value, Type type);

// Guards that SOURCE has TYPE. Returns false, with no code, if that is not its likely type.
bool require(Source source, Type type);

// SOURCE in its cache register or in SCRATCH; and as that or a constant.
Register fetch(Source source, Register scratch);
Operand operand(Source source, Register scratch);

// Empties a cache register that this instruction has not used, and returns it.
Register borrow(void);

// The cache register of PLACE, in which a value for `set` may be made after the last guard.
Register home_of(size_t place);
void set(size_t place, Operand value, Type type);
void set_loaded(size_t place, Address from);
void copy(size_t place, Source source);

void forget_cache(void);
void forget_overwritten(void);

// Tells C where the VM is, and that TOP registers of the frame are in use.
void emit_publish(size_t top);

// Calls FUNCTION, which has no effect but on its result, with LEFT and RIGHT.
void call_helper(Operand function, Source left, Source right);

// Leaves a new cleared object in R0, but for its first word, which the caller must set.
void emit_allocation(size_t bytes);

// Sets PLACE to the float of that WIDTH whose bits are in R0.
void set_float(size_t place, Width width);

// instructions.c

void translate_instruction(void);

// Takes a step of the VM.
void emit_step(void);

// Ends a test, which holds if CONDITION does.
void decide(Condition condition);

// The rest return false if they have no code for the values at hand.

// arithmetic.c

bool translate_arithmetic(Operator operation, size_t place, Source left, Source right);
bool translate_comparison(Condition condition, Source left, Source right);
bool translate_abs(size_t place, Source number);
bool translate_shift(size_t place, Source integer, Source count);

// Leaves the quotient in R0 and the remainder in R2.
bool emit_division(Source dividend, Source divisor, bool rounds_down);

// arrays.c

// ARRAY is followed by its COUNT subscripts.
bool translate_get(size_t place, const Source *array, size_t count);
bool translate_put(Source item, const Source *array, size_t count);

// calls.c

bool translate_call(void);
void emit_stepped_call(void);

// The function in the CELL of SYMBOL if code may take it for a constant, else UNBOUND.
Value steady_function(Value symbol, const Value *cell);

// library.c

// Does the work of a call of FUNCTION in place, if it is one of the library's simplest.
bool translate_in_line(Value function);

#endif
