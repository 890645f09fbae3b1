// Writing characters, strings and objects.
#include "builtins/builtin.h"
#include "builtins/text/format.h"
#include "builtins/text/streams.h"
#include "io/gray_stream.h"
#include "io/printer.h"
#include "object/hooks.h"
#include "vm/unwind.h"

// Characters and strings

BUILTIN(terpri, "terpri", "&optional stream", "Writes a newline.") {
    Value stream = output_stream(args[0]);
    if (is_gray(stream))
        ASK_GRAY(stream, "TERPRI");
    else
        stream_write_character(stream, '\n');
    return NIL;
}

BUILTIN(fresh_line, "fresh-line", "&optional stream",
        "Writes a newline unless at the start of a line, and tells whether it did.") {
    return from_bool(stream_fresh_line(output_stream(args[0])));
}

BUILTIN(write_char, "write-char", "character &optional stream", "Writes CHARACTER.") {
    stream_write_character(output_stream(args[1]), check_character(args[0]));
    return args[0];
}

// A Gray stream's method gets the very string and bounds that the program gave.
static void write_part(Value stream, Value string, Value start, Value end) {
    Text text = bounded_text(string, start, end);
    if (!is_gray(stream)) {
        stream_write_text(stream, text);
        return;
    }
    size_t first = (size_t)(text.characters - string_text(string).characters);
    TELL_GRAY(stream, "WRITE-STRING", string, from_size(first), from_size(first + text.length));
}

BUILTIN(write_string, "write-string", "string &optional stream &key start end",
        "Writes the characters of STRING from START up to END.") {
    write_part(output_stream(args[1]), args[0], args[2], args[3]);
    return args[0];
}

BUILTIN(write_line, "write-line", "string &optional stream &key start end",
        "Writes the characters of STRING from START up to END, and a newline.") {
    Value stream = output_stream(args[1]);
    write_part(stream, args[0], args[2], args[3]);
    stream_write_character(stream, '\n');
    return args[0];
}

BUILTIN(write_byte, "write-byte", "byte stream", "Writes BYTE to the file STREAM.") {
    stream_write_byte(output_stream(from_object(check_stream(args[1]))), args[0]);
    return args[0];
}

BUILTIN(finish_output, "finish-output", "&optional stream",
        "Sends on the output that STREAM has been holding.") {
    stream_flush(output_stream(args[0]));
    return NIL;
}

BUILTIN(force_output, "force-output", "&optional stream",
        "Like FINISH-OUTPUT, but need not wait.") {
    stream_force(output_stream(args[0]));
    return NIL;
}

BUILTIN(clear_output, "clear-output", "&optional stream",
        "Lets a Gray stream drop the output that it is holding. No other stream drops any.") {
    Value stream = output_stream(args[0]);
    if (is_gray(stream)) ASK_GRAY(stream, "CLEAR-OUTPUT");
    return NIL;
}

// Objects

BUILTIN(prin1, "prin1", "object &optional stream",
        "Writes OBJECT so that READ could read it back, and returns it.") {
    print_value(args[1], args[0], true);
    return args[0];
}

BUILTIN(princ, "princ", "object &optional stream",
        "Writes OBJECT for people, without quotation marks or escapes, and returns it.") {
    print_value(args[1], args[0], false);
    return args[0];
}

BUILTIN(print, "print", "object &optional stream",
        "Writes a newline, OBJECT as PRIN1 does, and a space. Returns OBJECT.") {
    Value stream = output_stream(args[1]);
    stream_write_character(stream, '\n');
    print_value(stream, args[0], true);
    stream_write_character(stream, ' ');
    return args[0];
}

BUILTIN(pprint, "pprint", "object &optional stream",
        "Writes a newline and then OBJECT in filled lines. Returns no values.") {
    stream_write_character(output_stream(args[1]), '\n');
    bind_special(SYMBOL("*PRINT-PRETTY*"), T);
    print_value(args[1], args[0], true);
    unbind_specials(1);
    return return_values(0, args);
}

BUILTIN(prin1_to_string, "prin1-to-string", "object", "Returns what PRIN1 would write.") {
    return print_to_string(args[0], true);
}

BUILTIN(princ_to_string, "princ-to-string", "object", "Returns what PRINC would write.") {
    return print_to_string(args[0], false);
}

#define WRITE_OPTIONS                                                                              \
    "array base case circle escape gensym length level lines miser-width pprint-dispatch pretty "  \
    "radix readably right-margin"

// OPTIONS holds the arguments that WRITE_OPTIONS names, each for its *print- variable.
static void write_object(Value stream, Value object, const Value *options) {
    const Value variables[] = {SYMBOL("*PRINT-ARRAY*"),
                               SYMBOL("*PRINT-BASE*"),
                               SYMBOL("*PRINT-CASE*"),
                               SYMBOL("*PRINT-CIRCLE*"),
                               SYMBOL("*PRINT-ESCAPE*"),
                               SYMBOL("*PRINT-GENSYM*"),
                               SYMBOL("*PRINT-LENGTH*"),
                               SYMBOL("*PRINT-LEVEL*"),
                               SYMBOL("*PRINT-LINES*"),
                               SYMBOL("*PRINT-MISER-WIDTH*"),
                               SYMBOL("*PRINT-PPRINT-DISPATCH*"),
                               SYMBOL("*PRINT-PRETTY*"),
                               SYMBOL("*PRINT-RADIX*"),
                               SYMBOL("*PRINT-READABLY*"),
                               SYMBOL("*PRINT-RIGHT-MARGIN*")};
    size_t bound = 0;
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        if (options[i] == MISSING) continue;
        bind_special(variables[i], options[i]);
        bound++;
    }
    print_value(stream, object, should_escape());
    unbind_specials(bound);
}

BUILTIN(write, "write", "object &key stream " WRITE_OPTIONS,
        "Writes OBJECT, with each option in place of the *PRINT- variable of its name.") {
    write_object(args[1], args[0], args + 2);
    return args[0];
}

BUILTIN(write_to_string, "write-to-string", "object &key " WRITE_OPTIONS,
        "Returns what WRITE would write.") {
    Value stream = make_string_output();
    write_object(stream, args[0], args + 1);
    return take_output_string(stream);
}

BUILTIN(print_plain, "print-plain", "object stream",
        "Writes OBJECT in the built-in way, whatever method or dispatch entry it has.") {
    print_plain(args[1], args[0]);
    return args[0];
}

BUILTIN(object_address, "object-address", "object", "Returns a number that identifies OBJECT.") {
    return from_size(args[0] >> 2);
}

BUILTIN(
    format, "format", "destination control &rest arguments",
    "Writes ARGUMENTS as the string CONTROL directs: to a stream, T for output, NIL a string.") {
    Value target = args[0];
    bool is_gathered = target == NIL || is_string(target);
    Value stream = is_gathered ? make_string_output() : output_stream(target == T ? NIL : target);
    format_to_stream(stream, args[1], count - 2, args + 2);
    if (target == NIL) return take_output_string(stream);
    if (is_gathered) CALL_HOOK(EXTEND_STRING, target, take_output_string(stream));
    return NIL;
}

BUILTIN(format_some, "format-some", "stream control &rest arguments",
        "Like FORMAT, but returns the ARGUMENTS that CONTROL has not used.") {
    size_t used = 2 + format_to_stream(output_stream(args[0]), args[1], count - 2, args + 2);
    return list_from_array(count - used, args + used);
}
