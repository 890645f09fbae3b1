// The translator's memory: code, notes about it, and the objects that it refers to.
// All three are bounded, and are given up together when one runs out.
#ifndef TILELISP_NATIVE_SPACE_H
#define TILELISP_NATIVE_SPACE_H

#include "object/value.h"

// Returns false if the system refuses. What WRITE_LASTING writes and notes is never given up.
bool make_space(void (*write_lasting)(void));

// Code is written between these two. The first returns false if the space is full.
bool begin_writing(void);
void end_writing(void);

// Whether one more instruction of the VM's is sure to fit.
bool has_room(void);

// Moves asm_cursor between the main line and the code for rare cases, which is kept apart.
void switch_area(void);

// Has the jump that ends at END and starts at SITE overwritten, if nothing has been put after it.
bool reclaim_jump(uint8_t *site, const uint8_t *end);

// Like asm_retarget, for code that may have run. The sites of one writing lie together.
bool patch(uint8_t *site, const uint8_t *target);

// Returns cleared memory, which the collector does not scan.
void *make_note(size_t bytes);

// Keeps OBJECT alive as long as the code, and returns it.
Value keep(Value object);

// Gives everything up, having called RELEASE on each object that was kept.
void empty_space(void (*release)(Value object));

#endif
