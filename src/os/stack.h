// Stacks of our own. The one that a process starts with may be small, and need not grow.
#ifndef TILELISP_OS_STACK_H
#define TILELISP_OS_STACK_H

#include <stddef.h>
#include <stdint.h>

// A browser's engine has a small stack of its own, which may be the fuller one: see stack_web.c.
extern uintptr_t shallow_stack_end;
uintptr_t deep_stack_position(uintptr_t position);

// stack_position() is about where the caller's frame is. A function with a small frame may call
// itself UNCHECKED_DEPTH times without asking.
#ifdef __wasm__
enum { C_STACK_SIZE = 1 << 20, LEAST_FRAME = 128, UNCHECKED_DEPTH = 512 };

static inline __attribute__((always_inline)) uintptr_t stack_position(void) {
    char frame[LEAST_FRAME]; // so that every recursion shows on this stack
    uintptr_t position = (uintptr_t)frame;
    return position > shallow_stack_end ? position : deep_stack_position(position);
}
#else
// AddressSanitizer follows a longjmp only across less than 64 MiB of stack.
#ifdef __SANITIZE_ADDRESS__
enum { C_STACK_SIZE = 60 << 20 };
#else
enum { C_STACK_SIZE = 96 << 20 };
#endif
enum { UNCHECKED_DEPTH = 8192 };
#define stack_position() ((uintptr_t)__builtin_frame_address(0))
#endif

// The most bytes that ulimit -v and -d let this process map.
size_t address_space(void);

// Address space that costs memory only where it is used. Without it, the process ends.
void *map_stack(size_t bytes);

// Moves for good to the stack of BYTES at MEMORY, and calls BODY, which must end the process.
_Noreturn void run_on_stack(void *memory, size_t bytes, void (*body)(void));

#endif
