// Running the VM's code in a browser.
//
// Asyncify makes a function that can pause several times slower, and the dispatch loop can pause in
// most of what it calls. So the common cases run in a copy that calls nothing, which Asyncify
// leaves alone. Where that stops, the true loop takes one step, as it does for machine code.
#include "vm/call.h"
#include "vm/instruction.h"

Value execute_as_leaf(Value *frame, const Instruction *instruction);

// The leaf has put the builtin and its arguments in place.
static void finish_builtin_call(void) {
    Value *frame = vm.frame;
    const Instruction *instruction = vm.instruction;
    Value *base = &frame[instruction->a];
    BuiltinBody *body = as_function(base[FRAME_FUNCTION])->body;
    frame[instruction->c] = builtin_result(body(base, instruction->b));
    vm.frame = frame;
    vm.instruction = instruction + 1;
}

static void answer_signals(void) {
    Value *frame = vm.frame;
    const Instruction *instruction = vm.instruction;
    publish(frame, instruction);
    os_deliver_signals();
    poll_between_instructions();
    vm.frame = frame;
    vm.instruction = instruction;
}

Value execute(Value *frame, const Instruction *instruction) {
    for (;; frame = vm.frame, instruction = vm.instruction) {
        Value result = execute_as_leaf(frame, instruction);
        if (result == AT_BUILTIN) {
            finish_builtin_call();
            continue;
        }
        if (result != STEPPED) return result;
        if (os_signals_are_due() || pending_interrupt != 0) answer_signals();
        result = execute_one(vm.frame, vm.instruction);
        if (result != STEPPED) return result;
    }
}
