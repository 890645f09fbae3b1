// Starting the interpreter from the image that the build made.
#ifndef TILELISP_IMAGE_RUNTIME_H
#define TILELISP_IMAGE_RUNTIME_H

// Sets up the roots, the VM and the standard streams. Call it once, when there is a heap.
void runtime_initialize(void);

#endif
