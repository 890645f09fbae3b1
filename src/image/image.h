// The image: the heap as it stands once lib/ is loaded, written out as C arrays.
//
// The arrays are used where they lie in the executable, so starting costs only the pages that a
// program touches.
#ifndef TILELISP_IMAGE_IMAGE_H
#define TILELISP_IMAGE_IMAGE_H

#include "builtins/builtin.h"

#include <stdio.h>

// Writes the C source that defines the arrays below.
void write_image(FILE *file);

// The words of a Roots.
extern const Value image_roots[];

// Objects that may come to point into the heap, which the collector must therefore scan.
extern Value image_objects[];

// The rest: strings, numbers and functions.
extern Value image_leaves[];
extern const size_t image_leaf_count;

#endif
