// Between text and its bytes, with nothing lost: a byte that is not UTF-8 becomes a character that
// stands for it, and back.
#include "builtins/builtin.h"
#include "object/text.h"

BUILTIN(decode_utf8, "decode-utf-8", "bytes",
        "Returns the text of the list BYTES, or NIL if one is zero, as it is in no text.") {
    char *bytes = allocate_raw(list_length(args[0]) + 1), *next = bytes;
    FOR_EACH_CELL(cell, args[0]) {
        *next = (char)check_index(car(cell));
        if (*next++ == '\0') return NIL;
    }
    *next = '\0';
    return string_from_utf8(bytes);
}

BUILTIN(encode_utf8, "encode-utf-8", "text", "Returns a list of the bytes of TEXT.") {
    ListBuilder bytes = EMPTY_LIST_BUILDER;
    for (const char *byte = string_to_utf8(args[0]); *byte != '\0'; byte++)
        list_add(&bytes, from_fixnum((uint8_t)*byte));
    return bytes.head;
}
