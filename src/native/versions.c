// Runs, the stubs between them, and the versions that an instruction has for different contexts.
#include "native/translate.h"

// Past the first limit, a context is made to fit a version that exists, or else to assume less.
enum { SPECIAL_VERSIONS = 5, MOST_VERSIONS = 9, LONGEST_RUN = 500 };

// To box a number costs more than to forget all that a context can know.
enum { BOXING_LOSS = FOLLOWED + CACHE_COUNT + 1 };

typedef struct Version {
    struct Version *next;
    const uint8_t *code;
    const uint8_t *called; // in an entry: what comes before `code`, and takes the return address
    Context context;
} Version;

Run run;

static Point *point_at(const Instruction *instruction) {
    return &run.unit->points[instruction - run.unit->prototype->code];
}

// Stubs

static void jump_to_stub(Condition condition, Stub model) {
    Stub *stub = make_note(sizeof *stub);
    *stub = model;
    stub->is_conditional = condition != ALWAYS;
    switch_area();
    const uint8_t *start = asm_cursor;
    if (stub->is_called) asm_take_return(in_frame(FRAME_RESUME));
    asm_move(R0, address_of(stub));
    stub->own_jump = asm_jump(ALWAYS, routines.resolve);
    switch_area();
    stub->site = stub->is_called ? asm_call(start) : asm_jump(condition, start);
    stub->site_end = asm_cursor;
}

const Instruction *real_instruction(void) {
    const Instruction *instruction = run.instruction;
    for (const Unit *unit = run.unit; unit->host != NULL; unit = unit->host)
        instruction = unit->call;
    return instruction;
}

static Stub stub_for(const Instruction *real, unsigned attempt) {
    const Unit *unit = run.unit;
    while (unit->host != NULL) unit = unit->host;
    return (Stub){.prototype = unit->prototype,
                  .index = (uint16_t)(real - unit->prototype->code),
                  .attempt = (uint8_t)attempt,
                  .context = run.context};
}

static void jump_within(Condition condition, const Instruction *target, unsigned attempt) {
    bool is_guest = run.unit->host != NULL;
    Stub stub = stub_for(is_guest ? real_instruction() : target, attempt);
    if (is_guest) stub.guest = run.unit, stub.within = target;
    jump_to_stub(condition, stub);
}

bool give_up_guest(void) {
    if (run.unit->host == NULL) return false;
    jump_to_stub(ALWAYS, stub_for(real_instruction(), PLAIN_ATTEMPT));
    run.next = NULL;
    return true;
}

void branch(Condition condition, const Instruction *target) {
    jump_within(condition, target, 0);
}

void guard(Condition failure) {
    jump_within(failure, run.instruction, run.attempt + 1);
}

void bail(Condition failure) {
    jump_within(failure, run.instruction,
                run.attempt < PLAIN_ATTEMPT ? PLAIN_ATTEMPT : STEP_ATTEMPT);
}

void jump_to_step(Condition failure) {
    jump_within(failure, run.instruction, STEP_ATTEMPT);
}

bool wait_for_values(void) {
    if (run.frame != NULL) return false;
    guard(ALWAYS);
    run.next = NULL;
    return true;
}

void transfer_to(Prototype *prototype, const Context *context, bool is_call) {
    jump_to_stub(ALWAYS, (Stub){.prototype = prototype, .is_called = is_call, .context = *context});
}

// Versions

static void forget_dead(Context *context, uint64_t live) {
    for (size_t place = 0; place < FOLLOWED; place++)
        if (!(live >> place & 1) && !is_unboxed(context->types[place]))
            context->types[place] = UNKNOWN;
    for (size_t index = 0; index < CACHE_COUNT; index++) {
        size_t place = (size_t)context->cached[index] - 1;
        if (place >= FOLLOWED || !(live >> place & 1)) context->cached[index] = 0;
    }
}

// Whether what has TYPE can be taken to have ASSUMED, once it is boxed if need be.
static bool fits_type(Type type, Type assumed) {
    return assumed == type || assumed == without_shape(boxed_type(type)) || assumed == UNKNOWN;
}

// How much of what the run knows would be lost in VERSION, or -1 if that assumes more. A jump can
// fill the cache on its way, but a call cannot.
static int loss_in(const Version *version, bool counts_cache) {
    int loss = 0;
    for (size_t index = 0; index < CACHE_COUNT && version->called != NULL; index++)
        if (version->context.cached[index] != 0 && run.context.cached[index] == 0) return -1;
    for (size_t place = 0; place < FOLLOWED; place++) {
        Type type = run.context.types[place], assumed = version->context.types[place];
        if (!fits_type(type, assumed)) return -1;
        if (type != assumed) loss += is_unboxed(type) ? BOXING_LOSS : 1;
    }
    for (size_t index = 0; index < CACHE_COUNT && counts_cache; index++)
        loss += run.context.cached[index] != 0 && version->context.cached[index] == 0;
    return loss;
}

static void assume_less(const Version *versions, size_t count) {
    if (count >= MOST_VERSIONS) box_all();
    for (const Version *version = versions; version != NULL; version = version->next)
        for (size_t place = 0; place < FOLLOWED; place++) {
            Type *type = &run.context.types[place];
            if (count >= MOST_VERSIONS ||
                (version->context.types[place] != *type && !is_unboxed(*type)))
                *type = UNKNOWN;
        }
}

// Returns the one of VERSIONS to go on in, or NULL if the run's context is to have a new one.
// Only a loop is worth another version for the sake of the cache.
static Version *choose_version(Version *versions, const Point *point) {
    Version *best = NULL;
    int least = 0;
    size_t count = 0;
    drop_unboxed();
    forget_dead(&run.context, point->live);
    for (Version *version = versions; version != NULL; version = version->next, count++) {
        int loss = loss_in(version, point->polls);
        if (loss < 0 || (best != NULL && loss >= least)) continue;
        best = version;
        least = loss;
    }
    if (count < SPECIAL_VERSIONS) return least == 0 ? best : NULL;
    if (count < MOST_VERSIONS && least >= BOXING_LOSS) return NULL;
    if (best == NULL) assume_less(versions, count);
    return best;
}

static Version *add_version(Version **versions) {
    Version *version = make_note(sizeof *version);
    *version = (Version){*versions, asm_cursor, NULL, run.context};
    return *versions = version;
}

static void prepare_for(const Version *version) {
    for (size_t place = 0; place < FOLLOWED; place++)
        if (!is_unboxed(version->context.types[place])) box(place_source(place));
    for (unsigned index = 0; index < CACHE_COUNT; index++) {
        uint16_t wanted = version->context.cached[index];
        if (wanted == 0 || wanted == run.context.cached[index]) continue;
        Type type = version->context.types[wanted - 1];
        if (is_unboxed_float(type))
            asm_float_load(float_width(type), FIRST_FLOAT_CACHE + index, in_frame(wanted - 1));
        else
            load(FIRST_CACHE + index, in_frame(wanted - 1));
    }
}

// Runs

void emit_leave(void) {
    emit_publish(run.unit->prototype->frame_size);
    pass_unboxed();
    asm_jump(ALWAYS, routines.leave);
}

void emit_poll(void) {
    switch_area();
    const uint8_t *leave = asm_cursor;
    emit_leave();
    switch_area();
    asm_compare_stored(BITS_32, in_memory(&pending_interrupt), immediate(0));
    asm_jump(NOT_EQUAL, leave);
}

// Where paths meet. Returns a version to jump to, or NULL having started a new one.
static const uint8_t *meet(void) {
    Point *point = point_at(run.instruction);
    const Version *version = choose_version(point->versions, point);
    if (version != NULL) {
        prepare_for(version);
        return version->code;
    }
    add_version(&point->versions);
    if (point->polls) emit_poll();
    return NULL;
}

// Returns where to enter the run, which MAY_BE_EMPTY and then is some other run. Every attempt at
// an instruction meets the others after it, so that what follows is not translated for each.
static const uint8_t *translate_run(bool may_be_empty) {
    const uint8_t *start = asm_cursor;
    bool meets = run.attempt == 0;
    for (size_t length = 0; run.instruction != NULL; length++) {
        if (length > 0 && (length > LONGEST_RUN || !has_room())) {
            branch(ALWAYS, run.instruction);
            break;
        }
        const uint8_t *existing = meets ? meet() : NULL;
        if (existing != NULL && may_be_empty && asm_cursor == start) return existing;
        if (existing != NULL) {
            asm_jump(ALWAYS, existing);
            break;
        }
        may_be_empty = false;
        run.next = run.instruction + 1;
        run.pinned = 0;
        drop_unboxed();
        const Unit *host = run.unit->host;
        translate_instruction();
        meets = run.next != NULL &&
                (run.attempt > 0 || run.unit == host || point_at(run.next)->is_label ||
                 point_at(run.next)->versions != NULL);
        run = (Run){.unit = run.unit, .instruction = run.next, .context = run.context};
    }
    return start;
}

static const Version *translate_entry(void) {
    Unit *unit = run.unit;
    Version *entry = choose_version(unit->entries, &unit->points[0]);
    if (entry != NULL) return entry;
    const uint8_t *called = asm_cursor;
    asm_take_return(in_frame(FRAME_RESUME));
    entry = add_version(&unit->entries);
    entry->called = called;
    translate_run(false);
    return entry;
}

const uint8_t *translate_from_vm(Unit *unit, const Value *frame, size_t index) {
    run = (Run){.unit = unit, .instruction = unit->prototype->code + index, .frame = frame};
    if (index > 0) return unit->points[index].from_vm = translate_run(true);
    const Version *entry = translate_entry();
    unit->prototype->entry = entry->called;
    return unit->points[0].from_vm = entry->code;
}

const uint8_t *translate_stub(const Stub *stub, const Value *frame) {
    run = (Run){.unit = unit_of(stub->prototype),
                .instruction = stub->prototype->code + stub->index,
                .context = stub->context,
                .frame = frame,
                .attempt = stub->attempt};
    if (stub->guest != NULL) run.unit = stub->guest, run.instruction = stub->within;
    if (stub->is_called) {
        const Version *entry = translate_entry();
        patch(stub->site, entry->called);
        return entry->code;
    }
    if (!stub->is_conditional && reclaim_jump(stub->site, stub->site_end))
        return translate_run(false);
    const uint8_t *code = translate_run(true);
    if (!patch(stub->site, code)) patch(stub->own_jump, code);
    return code;
}
