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
// A number may lie in the frame without its box, while nothing else can look: see unboxed.c.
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
    A_BIGNUM = FIRST_OBJECT + TYPE_BIGNUM,
    A_DOUBLE = FIRST_OBJECT + TYPE_DOUBLE,
    A_HASH_TABLE = FIRST_OBJECT + TYPE_HASH_TABLE,
    FIRST_SHAPE =
        64, // from here on, an array whose rank and element type are known too: see arrays.c
    // The rest are not values: see unboxed.c. A word is an integer from 0 up to 2^64.
    UNBOXED_SINGLE = UINT8_MAX - 3,
    UNBOXED_DOUBLE,
    UNBOXED_WORD,
    UNWRITTEN
};

// What is known at a place in the code. Register n of the frame is cached only in cache register
// n modulo their number, and `cached` has n + 1 for each, or 0. An unboxed float is in the
// float register of that number.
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
    unsigned pinned;       // a bit for each cache register that this instruction is using
    size_t argument_count; // of the call that is being translated, with any that APPLY spreads
} Run;

extern Run run;

// routines.c: the code that is never given up.

typedef struct {
    const uint8_t *leave;   // to the VM, having boxed what pass_unboxed told of
    const uint8_t *go_on;   // from where `vm` says
    const uint8_t *resolve; // the Stub in R0
    const uint8_t *exit;    // to the VM, at where `vm` says
    // The rest are called.
    const uint8_t *enter; // the function of FRAME
    const uint8_t
        *refill; // the free list whose number is in R0, as refill_unboxed does; keeps the caches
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
    // If it leads into a guest, these say where, and `index` is that of the outermost call.
    Unit *guest;
    const Instruction *within;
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

// The instruction at which the VM would be: this one, or else the outermost call that it is within.
const Instruction *real_instruction(void);

// Within a guest, jumps to a real call of it, and returns true.
bool give_up_guest(void);

// Leaves for the VM at this instruction: in any case, and if an interrupt is pending.
void emit_leave(void);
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

// The first leaves out what the second knows of an array's shape.
Type known_type(Source source);
Type exact_type(Source source);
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

// Gives PLACE its cache register, unless this instruction is using that for another. Returns
// whether it did, and sets *IS_THERE to whether the value is in it already.
bool take_home(size_t place, bool *is_there);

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

// unboxed.c

static inline bool is_unboxed(Type type) {
    return type >= UNBOXED_SINGLE;
}

static inline bool is_unboxed_float(Type type) {
    return type == UNBOXED_SINGLE || type == UNBOXED_DOUBLE;
}

// The type that a value of TYPE will have, once it is boxed.
static inline Type boxed_type(Type type) {
    if (is_unboxed_float(type)) return type == UNBOXED_SINGLE ? A_SINGLE : A_DOUBLE;
    return is_unboxed(type) ? UNKNOWN : type;
}

// The width of a float of TYPE. A fixnum gets that of a single.
static inline Width float_width(Type type) {
    return boxed_type(type) == A_DOUBLE ? BITS_64 : BITS_32;
}

// Sets PLACE to a float or a word. Either is left unboxed, if the type of PLACE is followed.
void set_float(Width width, size_t place, FloatRegister number);
void set_word(size_t place, Register word);

// A float of that WIDTH, boxed or not, in its cache register or in SCRATCH. It spoils R0.
FloatRegister fetch_float(Width width, Source source, FloatRegister scratch);

// Leaves PLACE unwritten, and returns true, if this MOVE or CONSTANT is for a call done in line.
bool put_off_copy(size_t place);

// These write the code that boxes SOURCE, the instruction's inputs, and all that anything may look
// at. They spoil the scratch registers, unless nothing is unboxed. None counts as an effect.
void box(Source source);
void box_inputs(void);
void box_all(void);

// Forgets the unboxed numbers that nothing can look at any more.
void drop_unboxed(void);

// A bit for each register of a frame that holds no value.
typedef struct {
    uint64_t singles, doubles, words, unwritten;
} Unboxed;

Unboxed unboxed_in(const Context *context);

// Puts in R1 the address of a note of what is unboxed now, for the next two.
void pass_unboxed(void);

// The rest work on a frame as it runs. The first takes it from `vm`.
void refill_unboxed(size_t granules, const Unboxed *unboxed);
void box_frame(Value *frame, const Unboxed *unboxed);

// Does the copies that were put off, for the VM to go on at `vm.instruction` in the code of UNIT.
void write_copies(Value *frame, const Unboxed *unboxed, const Unit *unit);

// Between these two, FRAME's numbers are all values. If the second is not reached, they stay so.
void *lend_boxes(Value *frame, const Unboxed *unboxed);
void take_back_boxes(void *loan, Value *frame, const Unboxed *unboxed);

// instructions.c

void translate_instruction(void);

// Takes a step of the VM.
void emit_step(void);

// Whether the call that is being translated leads only to a test of its truth. If so, this does
// that test, for a result that is true if CONDITION holds.
bool decide_next(Condition condition);

// Those below that translate return false if they have no code for the values at hand.

// arithmetic.c

bool translate_arithmetic(Operator operation, size_t place, Source left, Source right);
bool translate_abs(size_t place, Source number);
bool translate_shift(size_t place, Source integer, Source count);

// Sets the condition for a comparison of two numbers, and turns *CONDITION, which is for signed
// integers, into the one to test.
bool emit_comparison(Condition *condition, Source left, Source right);

// Leaves the quotient in R0 and the remainder in R2.
bool emit_division(Source dividend, Source divisor, bool rounds_down);

// floats.c: for operands of which one at least is a float, and any other a fixnum.

bool translate_float_arithmetic(Operator operation, size_t place, Source left, Source right);
bool translate_float_sign(Operator operation, size_t place, Source number);
bool translate_float_extreme(bool is_largest, size_t place, Source left, Source right);
bool translate_float_function(double (*function)(double), size_t place, Source number);
bool translate_to_float(Width width, size_t place, Source number);

// Sets the condition as asm_float_compare does.
bool emit_float_comparison(Source left, Source right);

// words.c

// Whether SOURCE is likely to be an integer that a fixnum cannot hold.
bool is_likely_wide(Source source);

// Whether SOURCE is likely to be a word or, if IS_MODULAR, a negative fixnum.
bool fits_word(Source source, bool is_modular);

// Guards that it is, and returns its low 64 bits in its cache register or in SCRATCH.
Register fetch_word(Source source, Register scratch, bool is_modular);

// Whether only the low 64 bits of this instruction's result, in PLACE, will count. It may guard.
bool is_masked(size_t place);

bool translate_word_arithmetic(Operator operation, size_t place, Source left, Source right);

// Sets the condition for a comparison of unsigned numbers.
bool emit_word_comparison(Source left, Source right);

// arrays.c

// TYPE itself, unless it is a shape.
Type without_shape(Type type);

// ARRAY is followed by its COUNT subscripts.
bool translate_get(size_t place, const Source *array, size_t count);
bool translate_put(Source item, const Source *array, size_t count);

// Adds ITEM at the fill pointer of VECTOR, if there is room.
bool translate_push(size_t place, Source item, Source vector);

// Guards that ARRAY has the header that it has now, and returns it as it is now. Else UNBOUND.
Value require_header(Source array);

// exits.c

void translate_bind(void);
bool translate_unbind(void);
void translate_catch(void);
void translate_leave(void);
void translate_throw(void);

// calls.c

bool translate_call(void);
void emit_stepped_call(void);

// The function in the CELL of SYMBOL if code may take it for a constant, else UNBOUND.
Value steady_function(Value symbol, const Value *cell);

// The same for the function that the call INSTRUCTION names, if it names one.
Value steady_callee(const Instruction *instruction);

// guests.c

// Goes on in the code of FUNCTION, which this instruction calls, if that is fit to be a guest.
bool enter_guest(Value function);

// Goes on after the guest's call. RESULT is the only value, or else the first.
void return_to_host(Source result, bool is_alone);

// library.c

// Whether INSTRUCTION calls a function that translate_in_line may have code for.
bool is_done_in_line(const Instruction *instruction);

// Whether it does, and that function changes nothing.
bool is_harmless_in_line(const Instruction *instruction);

// Does the work of a call of FUNCTION in place, if it is one of the library's simplest.
bool translate_in_line(Value function);

#endif
