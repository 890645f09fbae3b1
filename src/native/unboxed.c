// Registers of the frame that hold no value just now.
//
// A double, or an integer of 64 bits, takes a box on the heap to be a value, and a single takes a
// tag. Most are used at once and dropped, so arithmetic leaves its result in the frame as bare
// bits. And a call that is done in line reads a variable or a constant where it is, so the copy of
// that among its arguments is left unwritten. The context says which registers are like this.
//
// The invariant: only code that was written for that context ever finds them so. A register is
// "boxed" before an instruction that needs its value reads it, and all are before anything runs
// that could look at the frame: a call, a step, or the VM. The collector takes bits as they come.
#include "native/translate.h"

#include "number/number.h"

#include <stdlib.h>

#define FOR_EACH_PLACE(place, bits)                                                                \
    for (uint64_t left = (bits), (place);                                                          \
         left != 0 && ((place) = (uint64_t)__builtin_ctzll(left), true); left &= left - 1)

Unboxed unboxed_in(const Context *context) {
    Unboxed unboxed = {0, 0, 0, 0};
    for (size_t place = 0; place < FOLLOWED; place++) {
        uint64_t bit = (uint64_t)1 << place;
        switch (context->types[place]) {
        case UNBOXED_SINGLE: unboxed.singles |= bit; break;
        case UNBOXED_DOUBLE: unboxed.doubles |= bit; break;
        case UNBOXED_WORD: unboxed.words |= bit; break;
        case UNWRITTEN: unboxed.unwritten |= bit; break;
        default: break;
        }
    }
    return unboxed;
}

static uint64_t unboxed_places(void) {
    Unboxed unboxed = unboxed_in(&run.context);
    return unboxed.singles | unboxed.doubles | unboxed.words | unboxed.unwritten;
}

void pass_unboxed(void) {
    static const Unboxed none;
    Unboxed *note = unboxed_places() == 0 ? NULL : make_note(sizeof *note);
    if (note != NULL) *note = unboxed_in(&run.context);
    asm_move(R1, address_of(note != NULL ? note : &none));
}

// The cache

static FloatRegister float_home_of(size_t place) {
    return FIRST_FLOAT_CACHE + (unsigned)(place % CACHE_COUNT);
}

static bool is_cached(size_t place) {
    return run.context.cached[place % CACHE_COUNT] == place + 1;
}

// Empties the cache register of PLACE, and returns it.
static Register clear_home(size_t place) {
    run.context.cached[place % CACHE_COUNT] = 0;
    return home_of(place);
}

// Boxing in machine code. The bits are in a cache register, which allocation keeps.

static void set_boxed_float(Width width, size_t place, Register bits) {
    if (width == BITS_32) {
        asm_operate(SHIFT_LEFT, bits, bits, immediate(32));
        asm_operate(ADD, bits, bits, immediate(TAG_SINGLE));
        set(place, in(bits), A_SINGLE);
        return;
    }
    emit_allocation(sizeof(Double));
    store(FIELD(R0, 0, Double, header), immediate(TYPE_DOUBLE));
    store(FIELD(R0, 0, Double, value), in(bits));
    asm_operate(ADD, R0, R0, immediate(TAG_OBJECT));
    set(place, in(R0), A_DOUBLE);
}

static void set_boxed_word(size_t place, Register bits) {
    asm_operate(SHIFT_LEFT, R0, bits, immediate(1));
    asm_compare(bits, immediate(FIXNUM_MAX));
    uint8_t *is_fixnum = skip_if(NOT_ABOVE);
    emit_allocation(sizeof(Bignum) + sizeof(mp_limb_t));
    store(FIELD(R0, 0, Bignum, header), immediate(TYPE_BIGNUM));
    store(FIELD(R0, 0, Bignum, size), immediate(1));
    store(FIELD(R0, 0, Bignum, limbs), in(bits));
    asm_operate(ADD, R0, R0, immediate(TAG_OBJECT));
    land(is_fixnum);
    set(place, in(R0), UNKNOWN);
}

void box(Source source) {
    size_t place = source.place;
    if (known_type(source) == UNWRITTEN) copy(place, trace_copy(run.unit, run.instruction, place));
    Type type = known_type(source);
    if (!is_unboxed(type)) return;
    Width width = type == UNBOXED_SINGLE ? BITS_32 : BITS_64;
    if (!is_cached(place))
        asm_load(width, home_of(place), in_frame((ptrdiff_t)place));
    else if (type != UNBOXED_WORD)
        asm_float_to_bits(width, home_of(place), float_home_of(place));
    if (type == UNBOXED_WORD)
        set_boxed_word(place, clear_home(place));
    else
        set_boxed_float(width, place, clear_home(place));
}

void box_inputs(void) {
    FOR_EACH_PLACE(place, unboxed_places() & inputs_at(run.instruction)) box(place_source(place));
}

// An argument shares the box of the variable that it is a copy of, which comes before it.
void box_all(void) {
    FOR_EACH_PLACE(place, unboxed_places()) {
        Source original = trace_copy(run.unit, run.instruction, place);
        if (original.place < place)
            copy(place, original);
        else
            box(place_source(place));
    }
}

void drop_unboxed(void) {
    uint64_t live = run.unit->points[run.instruction - run.unit->prototype->code].live;
    FOR_EACH_PLACE(place, unboxed_places() & ~(live | variables_at(run.instruction))) {
        run.context.types[place] = UNKNOWN;
        if (is_cached(place)) clear_home(place);
    }
}

// Getting and setting

void set_float(Width width, size_t place, FloatRegister number) {
    if (place >= FOLLOWED) {
        asm_float_to_bits(width, home_of(place), number);
        set_boxed_float(width, place, clear_home(place));
        return;
    }
    asm_float_store(width, in_frame((ptrdiff_t)place), number);
    asm_float_move(float_home_of(place), number);
    run.context.cached[place % CACHE_COUNT] = (uint16_t)(place + 1);
    learn(place_source(place), width == BITS_64 ? UNBOXED_DOUBLE : UNBOXED_SINGLE);
}

void set_word(size_t place, Register word) {
    if (place < FOLLOWED) {
        set(place, in(word), UNBOXED_WORD);
        return;
    }
    asm_move(home_of(place), in(word));
    set_boxed_word(place, clear_home(place));
}

FloatRegister fetch_float(Width width, Source source, FloatRegister scratch) {
    if (is_unboxed(known_type(source))) {
        bool is_there;
        if (take_home(source.place, &is_there)) scratch = float_home_of(source.place);
        if (!is_there) asm_float_load(width, scratch, in_frame((ptrdiff_t)source.place));
    } else if (width == BITS_64) {
        asm_float_load(width, scratch, FIELD(fetch(source, R0), TAG_OBJECT, Double, value));
    } else {
        asm_operate(SHIFT_RIGHT_UNSIGNED, R0, fetch(source, R0), immediate(32));
        asm_float_from_bits(width, scratch, R0);
    }
    return scratch;
}

bool put_off_copy(size_t place) {
    const Instruction *call = only_reader(run.unit, run.instruction, place);
    if (call == NULL || !is_done_in_line(call)) return false;
    Source original = trace_copy(run.unit, call, place);
    if (!is_constant(original) && original.place == place) return false;
    if (is_cached(place)) clear_home(place);
    learn(place_source(place), UNWRITTEN);
    return true;
}

// Boxing in C
//
// Allocation signals an error when the heap is full, and its handlers may look at the frame, or go
// on in it. So the frame first borrows boxes that are not on the heap. If the error comes, it keeps
// them for good.

// It has the shape of a Double, or of a Bignum with one limb.
typedef struct {
    _Alignas(GRANULE) Header header;
    uint64_t words[2];
} LentBox;

static LentBox *spare_boxes;

void *lend_boxes(Value *frame, const Unboxed *unboxed) {
    LentBox *boxes =
        spare_boxes != NULL ? spare_boxes : aligned_alloc(GRANULE, FOLLOWED * sizeof *boxes);
    if (boxes == NULL) fail_fatally("out of memory");
    spare_boxes = NULL;
    FOR_EACH_PLACE(place, unboxed->singles) frame[place] = frame[place] << 32 | TAG_SINGLE;
    FOR_EACH_PLACE(place, unboxed->doubles) {
        boxes[place] = (LentBox){{TYPE_DOUBLE, 0}, {frame[place], 0}};
        frame[place] = from_object(&boxes[place]);
    }
    FOR_EACH_PLACE(place, unboxed->words) {
        boxes[place] = (LentBox){{TYPE_BIGNUM, 0}, {1, frame[place]}};
        frame[place] = frame[place] > FIXNUM_MAX ? from_object(&boxes[place]) : frame[place] << 1;
    }
    return boxes;
}

void take_back_boxes(void *loan, Value *frame, const Unboxed *unboxed) {
    spare_boxes = loan;
    FOR_EACH_PLACE(place, unboxed->singles) frame[place] >>= 32;
    FOR_EACH_PLACE(place, unboxed->doubles) frame[place] = spare_boxes[place].words[0];
    FOR_EACH_PLACE(place, unboxed->words) frame[place] = spare_boxes[place].words[1];
}

void refill_unboxed(size_t granules, const Unboxed *unboxed) {
    Value *frame = vm.frame;
    void *loan = lend_boxes(frame, unboxed);
    free_lists[granules] = refill_free_list(granules);
    take_back_boxes(loan, frame, unboxed);
}

void box_frame(Value *frame, const Unboxed *unboxed) {
    LentBox *loan = lend_boxes(frame, unboxed);
    FOR_EACH_PLACE(place, unboxed->doubles) frame[place] = make_double(as_double(frame[place]));
    FOR_EACH_PLACE(place, unboxed->words) frame[place] = integer_from_wide(loan[place].words[1]);
    spare_boxes = loan;
}

void write_copies(Value *frame, const Unboxed *unboxed, const Unit *unit) {
    FOR_EACH_PLACE(place, unboxed->unwritten) {
        Source original = trace_copy(unit, vm.instruction, place);
        frame[place] = is_constant(original) ? original.constant : frame[original.place];
    }
}
