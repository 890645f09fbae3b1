// Starting the interpreter from the image that the build made.
#include "image/runtime.h"

#include "image/image.h"
#include "io/stream.h"
#include "native/native.h"

#include <gc/gc.h>

void runtime_initialize(void) {
    memcpy(&roots, image_roots, sizeof roots);
    GC_exclude_static_roots(image_leaves, image_leaves + image_leaf_count);
    vm_initialize();
    native_initialize();
    streams_initialize();
}
