// Getting and setting the frame's registers, with the context kept true.
#include "native/translate.h"

// Types

Type type_of(Value value) {
    return is_fixnum(value) ? A_FIXNUM : (Type)(1 + __builtin_ctzll(type_bit(value)));
}

Type known_type(Source source) {
    return without_shape(exact_type(source));
}

Type exact_type(Source source) {
    if (is_constant(source)) return type_of(source.constant);
    return source.place < FOLLOWED ? run.context.types[source.place] : UNKNOWN;
}

void learn(Source source, Type type) {
    if (!is_constant(source) && source.place < FOLLOWED) run.context.types[source.place] = type;
}

Value peek(Source source) {
    return is_constant(source) || run.frame == NULL ? source.constant : run.frame[source.place];
}

Type likely_type(Source source, Type guess) {
    if (known_type(source) != UNKNOWN) return known_type(source);
    return peek(source) != UNBOUND ? type_of(peek(source)) : guess;
}

void compare_tag(Register value, Type type) {
    asm_compare_low_bits(value, type == A_FIXNUM ? 1 : 4,
                         type >= FIRST_OBJECT ? TAG_OBJECT : type - 1U);
}

bool require(Source source, Type type) {
    if (likely_type(source, type) != type) return false;
    if (known_type(source) == type) return true;
    Register value = fetch(source, R0);
    compare_tag(value, type);
    guard(NOT_EQUAL);
    if (type >= FIRST_OBJECT) {
        asm_compare_stored(BITS_32, FIELD(value, TAG_OBJECT, Header, type),
                           immediate(type - (unsigned)FIRST_OBJECT));
        guard(NOT_EQUAL);
    }
    learn(source, type);
    return true;
}

// The cache

Register home_of(size_t place) {
    return FIRST_CACHE + (unsigned)(place % CACHE_COUNT);
}

bool take_home(size_t place, bool *is_there) {
    size_t index = place % CACHE_COUNT;
    *is_there = run.context.cached[index] == place + 1;
    if (!*is_there && run.pinned >> index & 1) return false;
    run.context.cached[index] = (uint16_t)(place + 1);
    run.pinned |= 1U << index;
    return true;
}

Register fetch(Source source, Register scratch) {
    if (is_constant(source)) {
        asm_move(scratch, immediate(source.constant));
        return scratch;
    }
    bool is_there;
    Register value = take_home(source.place, &is_there) ? home_of(source.place) : scratch;
    if (!is_there) load(value, in_frame((ptrdiff_t)source.place));
    return value;
}

Operand operand(Source source, Register scratch) {
    return is_constant(source) ? immediate(source.constant) : in(fetch(source, scratch));
}

Register borrow(void) {
    size_t index = CACHE_COUNT;
    for (size_t other = 0; other < CACHE_COUNT; other++)
        if (!(run.pinned >> other & 1) && (index == CACHE_COUNT || run.context.cached[index] != 0))
            index = other;
    run.context.cached[index] = 0;
    run.pinned |= 1U << index;
    return home_of(index);
}

// A constant is not cached, since most are arguments.
void set(size_t place, Operand value, Type type) {
    uint16_t *cached = &run.context.cached[place % CACHE_COUNT];
    store(in_frame((ptrdiff_t)place), value);
    if (value.source != NO_REGISTER) {
        asm_move(home_of(place), value);
        *cached = (uint16_t)(place + 1);
    } else if (*cached == place + 1) {
        *cached = 0;
    }
    learn(place_source(place), type);
}

void set_loaded(size_t place, Address from) {
    load(home_of(place), from);
    set(place, in(home_of(place)), UNKNOWN);
}

void copy(size_t place, Source source) {
    run.pinned = 0;
    Width width = float_width(known_type(source));
    if (is_unboxed_float(known_type(source)))
        set_float(width, place, fetch_float(width, source, F0));
    else if (known_type(source) == UNBOXED_WORD)
        set_word(place, fetch(source, R0));
    else
        set(place, operand(source, R0), exact_type(source));
}

void forget_cache(void) {
    memset(run.context.cached, 0, sizeof run.context.cached);
    run.pinned = 0;
}

void forget_overwritten(void) {
    for (size_t place = 0; place < FOLLOWED; place++)
        if (overwrites(run.instruction, place)) run.context.types[place] = UNKNOWN;
    for (size_t index = 0; index < CACHE_COUNT; index++)
        if (overwrites(run.instruction, (size_t)run.context.cached[index] - 1))
            run.context.cached[index] = 0;
}

// Meeting C

// It spoils R2.
void emit_publish(size_t top) {
    store(in_memory(&vm.frame), in(FRAME));
    store(in_memory(&vm.instruction), address_of(real_instruction()));
    asm_operate(ADD, R2, FRAME, immediate(top * sizeof(Value)));
    store(in_memory(&vm.top), in(R2));
}

void call_helper(Operand function, Source left, Source right) {
    if (give_up_guest()) return;
    box_all();
    asm_move(R0, operand(left, R0));
    asm_move(R1, operand(right, R1));
    emit_publish(run.unit->prototype->frame_size);
    asm_move(LAST_CACHE, function);
    asm_call(routines.call_c);
    forget_cache();
}

// It spoils all three scratch registers.
void emit_allocation(size_t bytes) {
    size_t granules = (bytes + GRANULE - 1) / GRANULE;
    const uint8_t *start = asm_cursor;
    switch_area();
    const uint8_t *refill = asm_cursor;
    size_t top = run.argument_count == 0 ? 0 : run.instruction->a + run.argument_count;
    emit_publish(top > run.unit->prototype->frame_size ? top : run.unit->prototype->frame_size);
    pass_unboxed();
    asm_move(R0, immediate(granules));
    asm_call(routines.refill);
    asm_jump(ALWAYS, start);
    switch_area();
    load(R0, in_memory(&free_lists[granules]));
    asm_compare(R0, immediate(0));
    asm_jump(EQUAL, refill);
    load(R1, at(R0, 0));
    store(in_memory(&free_lists[granules]), in(R1));
}
