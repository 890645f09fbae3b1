// Code lies in chunks, each with a half for the main line and a half for rare cases. So the two are
// always within reach of a conditional jump.
#include "native/space.h"

#include "native/assembler.h"
#include "object/error.h"
#include "os/code.h"

#include <gc/gc.h>
#include <gc/gc_mark.h>

enum { CHUNK = 1 << 18, CODE_BYTES = 32 * CHUNK, NOTE_BYTES = 24 << 20, KEPT_LIMIT = 1 << 18 };

// The most that the translation of one instruction takes, with the notes on its function.
enum { CODE_MARGIN = 1 << 14, NOTE_MARGIN = 1 << 20, KEPT_MARGIN = 16, LONGEST_JUMP = 8 };

static uint8_t *code, *lasting_code, *chunk, *other_cursor;
static uint8_t *patched_chunk; // an earlier one that is open for writing too, or NULL
static uint8_t *unflushed, *other_unflushed;
static uint8_t *notes, *lasting_notes, *next_note;
static Value *kept, *next_kept;

static GC_push_other_roots_proc push_earlier_roots;

static void push_roots(void) {
    push_earlier_roots();
    GC_push_all_eager(kept, next_kept);
}

static void start_chunk(uint8_t *start) {
    chunk = start;
    asm_cursor = start == code ? lasting_code : start;
    other_cursor = start + CHUNK / 2;
}

static bool protect(bool is_writable) {
    return os_protect_code(chunk, CHUNK, is_writable);
}

bool make_space(void (*write_lasting)(void)) {
    lasting_code = code = os_map_code(CODE_BYTES);
    next_note = notes = os_map_data(NOTE_BYTES);
    next_kept = kept = os_map_data(KEPT_LIMIT * sizeof(Value));
    if (code == NULL || notes == NULL || kept == NULL) return false;
    start_chunk(code);
    if (!protect(true)) return false;
    write_lasting();
    lasting_code = asm_cursor;
    lasting_notes = next_note;
    if (!protect(false)) return false;
    os_flush_code(code, lasting_code);
    push_earlier_roots = GC_get_push_other_roots();
    GC_set_push_other_roots(push_roots);
    return true;
}

static bool chunk_has_room(void) {
    return asm_cursor + CODE_MARGIN < chunk + CHUNK / 2 &&
           other_cursor + CODE_MARGIN < chunk + CHUNK;
}

bool has_room(void) {
    return chunk_has_room() && next_note + NOTE_MARGIN < notes + NOTE_BYTES &&
           next_kept + KEPT_MARGIN < kept + KEPT_LIMIT;
}

bool begin_writing(void) {
    if (!chunk_has_room() && chunk + CHUNK < code + CODE_BYTES) start_chunk(chunk + CHUNK);
    unflushed = asm_cursor;
    other_unflushed = other_cursor;
    return has_room() && protect(true);
}

void end_writing(void) {
    if (!protect(false) || (patched_chunk != NULL && !os_protect_code(patched_chunk, CHUNK, false)))
        fail_fatally("the system no longer lets machine code run");
    patched_chunk = NULL;
    os_flush_code(unflushed, asm_cursor);
    os_flush_code(other_unflushed, other_cursor);
}

void switch_area(void) {
    uint8_t *cursor = asm_cursor;
    asm_cursor = other_cursor;
    other_cursor = cursor;
}

bool reclaim_jump(uint8_t *site, const uint8_t *end) {
    if (end != asm_cursor) return false;
    unflushed = asm_cursor = site;
    return true;
}

bool patch(uint8_t *site, const uint8_t *target) {
    if (site < chunk && patched_chunk == NULL) {
        patched_chunk = code + (site - code) / CHUNK * CHUNK;
        if (!os_protect_code(patched_chunk, CHUNK, true))
            fail_fatally("the system no longer lets machine code change");
    }
    if (!asm_retarget(site, target)) return false;
    os_flush_code(site, site + LONGEST_JUMP);
    return true;
}

void *make_note(size_t bytes) {
    void *note = memset(next_note, 0, bytes);
    next_note += (bytes + sizeof(Value) - 1) / sizeof(Value) * sizeof(Value);
    return note;
}

Value keep(Value object) {
    return *next_kept++ = object;
}

void empty_space(void (*release)(Value object)) {
    while (next_kept > kept) release(*--next_kept);
    next_note = lasting_notes;
    start_chunk(code);
}
