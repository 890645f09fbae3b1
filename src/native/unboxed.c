// Numbers without their boxes. A double, or an integer of 64 bits, takes a box on the heap to be a
// value. Most are used at once and dropped, so arithmetic leaves its result in the frame as bare
// bits, and the context says so.
//
// The invariant: only code that was written for that context ever finds such bits. So a number is
// boxed before an instruction that needs a value reads it, and all are boxed before anything runs
// that could look at the frame: a call, a step, or the VM. The collector takes bits as they come.
#include "native/translate.h"

#include "number/number.h"

#include <stdlib.h>

#define FOR_EACH_PLACE(place, bits)                                                                \
    for (uint64_t left = (bits), place;                                                            \
         left != 0 && (place = (uint64_t)__builtin_ctzll(left), true); left &= left - 1)

Unboxed unboxed_in(const Context *context) {
    Unboxed unboxed = {0, 0};
    for (size_t place = 0; place < FOLLOWED; place++) {
        if (!is_unboxed(context->types[place])) continue;
        *(context->types[place] == UNBOXED_WORD ? &unboxed.words : &unboxed.doubles) |= (uint64_t)1
                                                                                        << place;
    }
    return unboxed;
}

static uint64_t unboxed_places(void) {
    Unboxed unboxed = unboxed_in(&run.context);
    return unboxed.doubles | unboxed.words;
}

void pass_unboxed(void) {
    Unboxed unboxed = unboxed_in(&run.context);
    asm_move(R1, immediate(unboxed.doubles));
    asm_move(R2, immediate(unboxed.words));
}

// Boxing in machine code. The bits are in a cache register, which allocation keeps.

static void set_boxed_double(size_t place, Register bits) {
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

// Empties the cache register of PLACE, and returns it.
static Register clear_home(size_t place) {
    run.context.cached[place % CACHE_COUNT] = 0;
    return home_of(place);
}

void box(Source source) {
    Type type = known_type(source);
    if (!is_unboxed(type)) return;
    Register bits = clear_home(source.place);
    load(bits, in_frame((ptrdiff_t)source.place));
    (type == UNBOXED_DOUBLE ? set_boxed_double : set_boxed_word)(source.place, bits);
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
        if (run.context.cached[place % CACHE_COUNT] == place + 1) clear_home(place);
    }
}

// Getting and setting

static FloatRegister float_home_of(size_t place) {
    return FIRST_FLOAT_CACHE + (unsigned)(place % CACHE_COUNT);
}

void set_double(size_t place, FloatRegister number) {
    if (place >= FOLLOWED) {
        asm_float_to_bits(BITS_64, clear_home(place), number);
        set_boxed_double(place, home_of(place));
        return;
    }
    asm_float_store(in_frame((ptrdiff_t)place), number);
    asm_float_move(float_home_of(place), number);
    run.context.cached[place % CACHE_COUNT] = (uint16_t)(place + 1);
    learn(place_source(place), UNBOXED_DOUBLE);
}

void set_word(size_t place, Register word) {
    if (place < FOLLOWED) {
        set(place, in(word), UNBOXED_WORD);
        return;
    }
    asm_move(clear_home(place), in(word));
    set_boxed_word(place, home_of(place));
}

FloatRegister fetch_double(Source source, FloatRegister scratch) {
    if (known_type(source) != UNBOXED_DOUBLE) {
        asm_float_load(scratch, FIELD(fetch(source, R0), TAG_OBJECT, Double, value));
        return scratch;
    }
    bool is_there;
    FloatRegister number =
        take_home(source.place, &is_there) ? float_home_of(source.place) : scratch;
    if (!is_there) asm_float_load(number, in_frame((ptrdiff_t)source.place));
    return number;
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

void *lend_boxes(Value *frame, Unboxed unboxed) {
    LentBox *boxes =
        spare_boxes != NULL ? spare_boxes : aligned_alloc(GRANULE, FOLLOWED * sizeof *boxes);
    if (boxes == NULL) fail_fatally("out of memory");
    spare_boxes = NULL;
    FOR_EACH_PLACE(place, unboxed.doubles) {
        boxes[place] = (LentBox){{TYPE_DOUBLE, 0}, {frame[place], 0}};
        frame[place] = from_object(&boxes[place]);
    }
    FOR_EACH_PLACE(place, unboxed.words) {
        boxes[place] = (LentBox){{TYPE_BIGNUM, 0}, {1, frame[place]}};
        frame[place] = frame[place] > FIXNUM_MAX ? from_object(&boxes[place]) : frame[place] << 1;
    }
    return boxes;
}

void take_back_boxes(void *loan, Value *frame, Unboxed unboxed) {
    spare_boxes = loan;
    FOR_EACH_PLACE(place, unboxed.doubles) frame[place] = spare_boxes[place].words[0];
    FOR_EACH_PLACE(place, unboxed.words) frame[place] = spare_boxes[place].words[1];
}

void refill_unboxed(size_t granules, uint64_t doubles, uint64_t words) {
    Value *frame = vm.frame;
    void *loan = lend_boxes(frame, (Unboxed){doubles, words});
    free_lists[granules] = refill_free_list(granules);
    take_back_boxes(loan, frame, (Unboxed){doubles, words});
}

void box_frame(Value *frame, uint64_t doubles, uint64_t words) {
    LentBox *loan = lend_boxes(frame, (Unboxed){doubles, words});
    FOR_EACH_PLACE(place, doubles) frame[place] = make_double(as_double(frame[place]));
    FOR_EACH_PLACE(place, words) frame[place] = integer_from_wide(loan[place].words[1]);
    spare_boxes = loan;
}
