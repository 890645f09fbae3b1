// getopt_long, for the command line and the commands, which are written in Lisp.
#include "builtins/builtin.h"
#include "object/text.h"

#include <getopt.h>

// getopt_long's code for an option with no letter is this plus its place in the table.
enum { FIRST_LONG_CODE = 256 };

typedef struct {
    struct option *options;
    char *letters;
} OptionTable;

static OptionTable make_option_table(Value specifications, bool in_order) {
    size_t count = list_length(specifications);
    OptionTable table = {allocate((count + 1) * sizeof(struct option)), allocate(2 * count + 2)};
    char *letter = table.letters;
    if (in_order) *letter++ = '+';
    for (size_t i = 0; i < count; i++, specifications = cdr(specifications)) {
        Value row = car(specifications);
        bool takes_value = second(row) != NIL;
        table.options[i] =
            (struct option){string_to_utf8(car(row)), takes_value, NULL, FIRST_LONG_CODE + (int)i};
        if (!is_character(third(row))) continue;
        *letter++ = (char)as_character(third(row));
        if (takes_value) *letter++ = ':';
        table.options[i].val = (int)as_character(third(row));
    }
    return table;
}

static Value option_name(const OptionTable *table, int code) {
    for (const struct option *option = table->options; option->name != NULL; option++)
        if (option->val == code) return string_from_utf8(option->name);
    return NIL;
}

static char **make_argument_vector(Value arguments) {
    static char program[] = "tilelisp";
    char **vector = allocate((list_length(arguments) + 2) * sizeof *vector);
    char **next = vector;
    *next++ = program;
    FOR_EACH_CELL(cell, arguments) *next++ = string_to_utf8(car(cell));
    return vector;
}

BUILTIN(get_options, "get-options", "arguments specifications in-order",
        "Does the work of PARSE-OPTIONS. Returns :WRONG once getopt_long has complained.") {
    OptionTable table = make_option_table(args[1], args[2] != NIL);
    char **vector = make_argument_vector(args[0]);
    int length = (int)list_length(args[0]) + 1, code;
    ListBuilder options = EMPTY_LIST_BUILDER, operands = EMPTY_LIST_BUILDER;
    optind = 0;
    while ((code = getopt_long(length, vector, table.letters, table.options, NULL)) != -1) {
        if (code == '?') return KEYWORD("WRONG");
        list_add(&options, cons(option_name(&table, code), optarg ? string_from_utf8(optarg) : T));
    }
    for (int i = optind; i < length; i++) list_add(&operands, string_from_utf8(vector[i]));
    return RETURN_VALUES(options.head, operands.head);
}
