// YAML, by libyaml. It is read as the data of lib/support/json.lisp, with every scalar a string.
#include "builtins/builtin.h"
#include "object/text.h"
#include "vm/unwind.h"

#include <yaml.h>

// Ruby writes a string that it takes for bytes in base 64, under the first of these tags.
static bool is_binary(const yaml_node_t *node) {
    const char *tag = (const char *)node->tag;
    return strcmp(tag, "!binary") == 0 || strcmp(tag, "tag:yaml.org,2002:binary") == 0;
}

// Passes over line breaks and padding.
static char *decode_base64(const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { DIGIT_BITS = 6, BYTE_BITS = 8 };
    char *bytes = allocate_raw(strlen(text) + 1), *next = bytes;
    for (unsigned bits = 0, count = 0; *text != '\0'; text++) {
        const char *digit = strchr(digits, *text);
        if (digit == NULL) continue;
        bits = bits << DIGIT_BITS | (unsigned)(digit - digits);
        count += DIGIT_BITS;
        if (count < BYTE_BITS) continue;
        count -= BYTE_BITS;
        *next++ = (char)(bits >> count);
    }
    *next = '\0';
    return bytes;
}

static Value datum_from_node(yaml_document_t *document, int index) {
    check_c_stack(); // an alias can make a node its own part
    poll_interrupt();
    const yaml_node_t *node = yaml_document_get_node(document, index);
    ListBuilder parts = EMPTY_LIST_BUILDER;
    if (node == NULL) return KEYWORD("NULL");
    if (node->type == YAML_SCALAR_NODE) {
        const char *text = (const char *)node->data.scalar.value;
        return string_from_utf8(is_binary(node) ? decode_base64(text) : text);
    }
    if (node->type == YAML_SEQUENCE_NODE) {
        const yaml_node_item_t *item = node->data.sequence.items.start;
        for (; item < node->data.sequence.items.top; item++)
            list_add(&parts, datum_from_node(document, *item));
        return parts.head;
    }
    const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
    for (; pair < node->data.mapping.pairs.top; pair++) {
        Value key = datum_from_node(document, pair->key);
        list_add(&parts, cons(key, datum_from_node(document, pair->value)));
    }
    return cons(KEYWORD("OBJECT"), parts.head);
}

static Value convert_document(void *document) {
    enum { ROOT = 1 };
    return datum_from_node(document, ROOT);
}

static void delete_document(void *document) {
    yaml_document_delete(document);
}

BUILTIN(decode_yaml, "decode-yaml", "text",
        "Returns the first document of TEXT; or NIL, a message, and the fault's line and column.") {
    const char *text = string_to_utf8(args[0]);
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser)) raise_error("out of memory while reading YAML");
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    bool is_loaded = yaml_parser_load(&parser, &document);
    const char *problem = parser.problem != NULL ? parser.problem : "out of memory";
    yaml_mark_t mark = parser.problem_mark;
    yaml_parser_delete(&parser);
    if (!is_loaded)
        return RETURN_VALUES(NIL, string_from_utf8(problem), from_size(mark.line + 1),
                             from_size(mark.column + 1));
    return with_cleanup(convert_document, delete_document, &document);
}
