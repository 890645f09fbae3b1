// JSON, by Jansson. lib/support/json.lisp describes the Lisp data that stands for it.
#include "builtins/builtin.h"
#include "number/number.h"
#include "object/text.h"
#include "vm/unwind.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistr.h>

// So many digits survive the trip through a double: one tenth is written 0.1.
enum { DECIMAL_DIGITS = 15 };

// What Jansson has allocated, to be freed however the conversion ends.
typedef struct {
    json_t *tree;
    char *text;
    Value datum;
    bool pretty;
} Conversion;

static void end_conversion(void *data) {
    Conversion *conversion = data;
    json_decref(conversion->tree);
    free(conversion->text);
}

// From JSON to Lisp

static Value string_from_json(const json_t *json) {
    const uint8_t *bytes = (const uint8_t *)json_string_value(json);
    size_t length = u8_mbsnlen(bytes, json_string_length(json));
    Value string = make_string(length);
    if (length > 0)
        u8_to_u32(bytes, json_string_length(json), as_string(string)->characters, &length);
    return string;
}

static Value datum_from_json(json_t *json) {
    check_c_stack();
    ListBuilder parts = EMPTY_LIST_BUILDER;
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        for (void *at = json_object_iter(json); at != NULL; at = json_object_iter_next(json, at)) {
            Value key = string_from_utf8(json_object_iter_key(at));
            list_add(&parts, cons(key, datum_from_json(json_object_iter_value(at))));
        }
        return cons(KEYWORD("OBJECT"), parts.head);
    case JSON_ARRAY:
        for (size_t index = 0; index < json_array_size(json); index++)
            list_add(&parts, datum_from_json(json_array_get(json, index)));
        return parts.head;
    case JSON_STRING: return string_from_json(json);
    case JSON_INTEGER: return make_integer(json_integer_value(json));
    case JSON_REAL: return make_double(json_real_value(json));
    case JSON_TRUE: return KEYWORD("TRUE");
    case JSON_FALSE: return KEYWORD("FALSE");
    default: return KEYWORD("NULL");
    }
}

static Value convert_tree(void *data) {
    return datum_from_json(((Conversion *)data)->tree);
}

BUILTIN(decode_json, "decode-json", "text",
        "Returns the datum that TEXT spells; or NIL, a message, and the fault's line and column.") {
    json_error_t error;
    json_t *tree = json_loads(string_to_utf8(args[0]), JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (tree == NULL)
        return RETURN_VALUES(NIL, string_from_utf8(error.text), from_fixnum(error.line),
                             from_fixnum(error.column));
    return with_cleanup(convert_tree, end_conversion, &(Conversion){.tree = tree});
}

// From Lisp to JSON

// Unlike string_to_utf8, this keeps a NUL and lets no stray byte through, since JSON is Unicode.
static json_t *json_from_string(Value string) {
    Text text = string_text(string);
    uint8_t *bytes = allocate_raw(text.length * UTF8_MOST_BYTES + 1);
    size_t size = 0;
    for (size_t index = 0; index < text.length; index++) {
        int count = u8_uctomb(bytes + size, text.characters[index], UTF8_MOST_BYTES);
        if (count < 0) count = u8_uctomb(bytes + size, REPLACEMENT_CHARACTER, UTF8_MOST_BYTES);
        size += (size_t)count;
    }
    return json_stringn((const char *)bytes, size);
}

// The JSON for DATUM, but an array or an object is left empty.
static json_t *start_json(Value datum) {
    if (is_list(datum)) return car(datum) == KEYWORD("OBJECT") ? json_object() : json_array();
    if (is_string(datum)) return json_from_string(datum);
    if (is_wide(datum) && as_wide(datum) == (json_int_t)as_wide(datum))
        return json_integer((json_int_t)as_wide(datum));
    if (is_real(datum)) return json_real(number_to_double(datum));
    if (datum == KEYWORD("TRUE")) return json_true();
    if (datum == KEYWORD("FALSE")) return json_false();
    if (datum == KEYWORD("NULL")) return json_null();
    raise_error("~s cannot be written as JSON", datum);
}

static _Noreturn void raise_unwritten(void) {
    raise_error("out of memory while writing JSON, or a key that is not text");
}

// Each part joins the tree before it is filled, so that an error leaves nothing outside the tree.
static void fill_json(json_t *json, Value datum) {
    check_c_stack();
    if (!is_list(datum)) return;
    bool is_object = json_is_object(json);
    FOR_EACH_CELL(cell, is_object ? cdr(datum) : datum) {
        const char *key = is_object ? string_to_utf8(car(car(cell))) : NULL;
        Value element = is_object ? cdr(car(cell)) : car(cell);
        json_t *part = start_json(element);
        if ((is_object ? json_object_set_new(json, key, part) : json_array_append_new(json, part)))
            raise_unwritten();
        fill_json(part, element);
    }
}

static Value write_datum(void *data) {
    Conversion *conversion = data;
    conversion->tree = start_json(conversion->datum);
    fill_json(conversion->tree, conversion->datum);
    size_t layout = conversion->pretty ? JSON_INDENT(2) : JSON_COMPACT;
    conversion->text = json_dumps(conversion->tree,
                                  layout | JSON_ENCODE_ANY | JSON_REAL_PRECISION(DECIMAL_DIGITS));
    if (conversion->text == NULL) raise_unwritten();
    return string_from_utf8(conversion->text);
}

BUILTIN(json_text, "json-text", "datum &key pretty",
        "Returns DATUM as JSON: on one line, or indented if PRETTY is true.") {
    Conversion conversion = {.datum = args[0], .pretty = is_true(args[1])};
    return with_cleanup(write_datum, end_conversion, &conversion);
}
