// Starting the interpreter from the image that the build made.
#ifndef TILELISP_IMAGE_RUNTIME_H
#define TILELISP_IMAGE_RUNTIME_H

// Sets up the heap, the stacks and the standard streams. Call it once, from main.
void runtime_initialize(void);

#endif
