// Handing over between the VM and machine code, and giving the code up.
#include "native/native.h"

#include "native/translate.h"
#include "vm/unwind.h"

#include <stdlib.h>

// Translating a function takes about as long as running it this often.
enum { HOT = 500 };

// No frame returns to machine code after this, nor does any call of C that a frame has made.
static void return_frames_to_vm(void) {
    for (Value *frame = vm.frame; frame != NULL; frame = caller_frame(frame)) {
        if (frame[FRAME_FUNCTION] == NIL) continue;
        frame[FRAME_RESUME] = translator.return_to_vm;
        frame[FRAME_WAITING] = (Value)routines.discarded;
    }
}

static void release(Value object) {
    if (is_symbol(object)) as_symbol(object)->flags &= (uint8_t)~SYMBOL_RELIED_ON;
    if (has_type(object, TYPE_LAYOUT))
        ((Layout *)as_object(object))->header.flags &= ~(uint32_t)LAYOUT_RELIED_ON;
    if (!has_type(object, TYPE_PROTOTYPE)) return;
    Prototype *prototype = as_object(object);
    prototype->unit = NULL;
    prototype->entry = NULL;
    prototype->heat = 0;
}

static void discard(void) {
    return_frames_to_vm();
    return_landings_to_vm();
    empty_space(release);
}

// Returns false if the VM is to go on instead.
static bool may_write(void) {
    if (translator.discard == NULL) {
        if (!make_space(write_routines)) {
            translator = (Translator){.threshold = 0};
            return false;
        }
        translator.discard = discard;
        return_frames_to_vm();
    }
    if (begin_writing()) return true;
    discard();
    return false;
}

static const void *code_here(void) {
    Prototype *prototype = as_function(vm.frame[FRAME_FUNCTION])->prototype;
    size_t index = ((uintptr_t)vm.instruction - (uintptr_t)prototype->code) / sizeof(Instruction);
    if (index >= prototype->code_length || !is_translatable(prototype)) return NULL;
    if (prototype->unit != NULL && prototype->unit->points[index].from_vm != NULL)
        return prototype->unit->points[index].from_vm;
    if (!may_write()) return NULL;
    const uint8_t *code = translate_from_vm(unit_of(prototype), vm.frame, index);
    end_writing();
    return code;
}

const uint8_t *continuation(void) {
    const uint8_t *code = is_hot(vm.frame) ? code_here() : NULL;
    return code != NULL ? code : routines.exit;
}

// The translator looks at the frame, and so needs it to hold values.
const uint8_t *resolve_stub(const Stub *stub, Value *frame) {
    Prototype *prototype = stub->prototype;
    Unboxed unboxed = unboxed_in(&stub->context);
    publish(frame, prototype->code + stub->index);
    if (stub->guest != NULL) vm.top = frame + stub->guest->prototype->frame_size;
    const Unit *unit = prototype->unit; // which can still be read just after it is discarded
    bool is_wanted = unit != NULL || (is_hot(frame) && is_translatable(prototype));
    if (!is_wanted || !may_write()) {
        box_frame(frame, &unboxed);
        write_copies(frame, &unboxed, unit);
        return routines.exit;
    }
    void *loan = lend_boxes(frame, &unboxed);
    const uint8_t *code = translate_stub(stub, frame);
    take_back_boxes(loan, frame, &unboxed);
    end_writing();
    return code;
}

void native_initialize(void) {
    const char *mode = getenv("TILELISP_NATIVE");
    if (!HAS_BACK_END || (mode != NULL && strcmp(mode, "never") == 0)) return;
    translator.threshold = mode != NULL && strcmp(mode, "always") == 0 ? 0 : HOT;
    translator.code_here = code_here;
}
