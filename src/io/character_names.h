// The names of characters, as #\ reads and prints them.
#ifndef TILELISP_IO_CHARACTER_NAMES_H
#define TILELISP_IO_CHARACTER_NAMES_H

#include "object/text.h"

enum { CHARACTER_CODE_LIMIT = 0x110000 };

// Returns a fresh string. Every character has a name, if only one such as UE000.
Value character_name(uint32_t code);

// Returns the character called NAME, in either case, or NIL.
Value named_character(Text name);

#endif
