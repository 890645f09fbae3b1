// Finding the stand-in of a Gray stream, and converting what its methods return.
#include "io/gray_stream.h"

Value gray_stand_in(Value object) {
    return is_instance(object) && has_hook(HOOK_GRAY_STAND_IN) ? CALL_HOOK(GRAY_STAND_IN, object)
                                                               : NIL;
}

int32_t gray_character(Value result) {
    return result == KEYWORD("EOF") ? END_OF_STREAM : (int32_t)check_character(result);
}

size_t gray_column(Value stream) {
    Value column = ASK_GRAY(stream, "LINE-COLUMN");
    return column == NIL ? 0 : check_index(column);
}
