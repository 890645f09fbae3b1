// Writing the image. The collector tells which words are pointers and how large each object is,
// so nothing here depends on the fields of any type.
//
// Everything that the roots lead to is given a place in one of two arrays of words, and is then
// printed as C, with each pointer as an address within those arrays. The linker fills the addresses
// in, so a start has nothing to decode. Objects that may come to point into the heap go in
// `image_objects`, which the collector scans. The rest go in `image_leaves`, which it does not.
#include "image/image.h"

#include "object/table.h"

#include <gc/gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <inttypes.h>

typedef struct {
    const char *name;
    ListBuilder objects; // their addresses, which look like fixnums
    size_t size;         // in words
} Section;

enum { OBJECTS, LEAVES };

static Section sections[] = {{"image_objects", {NIL, NIL}, 0}, {"image_leaves", {NIL, NIL}, 0}};

// Maps the address of each object found to (section . index of its first word).
static Value places;

// Holds the address of each builtin function, one of whose words points into the executable.
static Value builtins;

// The words that are no Values (lengths, hashes, register numbers) are far from the addresses
// that the heap is mapped at, so a word that points at an object is taken for a pointer.
static const Value *pointed_object(Value word) {
    const Value *object = GC_base((void *)(uintptr_t)word);
    return word - (uintptr_t)object <= TAG_STRUCTURE ? object : NULL;
}

static size_t word_count(const Value *object) {
    return GC_size(object) / sizeof(Value);
}

static bool holds_pointers(const Value *object) {
    return GC_get_kind_and_size(object, NULL) != GC_I_PTRFREE;
}

static void place(const Value *object, size_t section) {
    if (table_get(places, (Value)object) != MISSING) return;
    table_put(places, (Value)object, cons(from_size(section), from_size(sections[section].size)));
    list_add(&sections[section].objects, (Value)object);
    sections[section].size += word_count(object);
}

// Functions, prototypes and instructions never change, so they are leaves despite their pointers.
static void reach(Value word) {
    const Value *object = pointed_object(word);
    if (object == NULL) return;
    if (is_function(word) && as_function(word)->prototype != NULL)
        reach(from_object(as_function(word)->prototype));
    if (is_function(word) && as_function(word)->kind == FUNCTION_BUILTIN)
        table_put(builtins, (Value)object, T);
    if (has_type(word, TYPE_PROTOTYPE) && ((const Prototype *)object)->code != NULL)
        place((const Value *)((const Prototype *)object)->code, LEAVES);
    if (has_type(word, TYPE_STREAM)) raise_error("the stream ~s cannot be in the image", word);
    bool is_fixed = is_function(word) || has_type(word, TYPE_PROTOTYPE) || !holds_pointers(object);
    place(object, is_fixed ? LEAVES : OBJECTS);
}

// The table of places is also the queue: a walk over it meets the entries that are added meanwhile.
static void find_objects(const Value *root_words, size_t root_count) {
    for (size_t index = 0; index < root_count; index++) reach(root_words[index]);
    Value address, unused;
    for (size_t cursor = 0; table_next(places, &cursor, &address, &unused);) {
        const Value *object = (const Value *)address;
        for (size_t index = 0; holds_pointers(object) && index < word_count(object); index++)
            reach(object[index]);
    }
}

static void write_word(FILE *file, Value word, bool may_point) {
    const Value *object = may_point ? pointed_object(word) : NULL;
    if (object != NULL) {
        Value where = table_get(places, (Value)object);
        (void)fprintf(file, "(Value)&%s[%" PRId64 "]+%d,", sections[as_fixnum(car(where))].name,
                      as_fixnum(cdr(where)), (int)(word & TAG_MASK));
    } else {
        (void)fprintf(file, "%" PRIu64 "u,", word);
    }
}

static const char *body_name(BuiltinBody *body) {
    const Builtin *const *builtin = first_builtin;
    while ((*builtin)->body != body) builtin++;
    return (*builtin)->c_name;
}

static void write_object(FILE *file, const Value *object) {
    bool is_builtin = table_get(builtins, (Value)object) != MISSING;
    for (size_t index = 0; index < word_count(object); index++) {
        if (is_builtin && index == offsetof(Function, body) / sizeof(Value))
            (void)fprintf(file, "(Value)%s,", body_name(((const Function *)object)->body));
        else
            write_word(file, object[index], holds_pointers(object));
    }
    (void)fputc('\n', file);
}

void write_image(FILE *file) {
    Value root_words[sizeof roots / sizeof(Value)];
    places = make_table(TEST_EQ);
    builtins = make_table(TEST_EQ);
    memcpy(root_words, &roots, sizeof roots);
    find_objects(root_words, COUNT_OF(root_words));

    (void)fputs("// Generated from lib/ by the bootstrap program.\n", file);
    (void)fputs("#include \"image/image.h\"\n", file);
    for (const Builtin *const *builtin = first_builtin; builtin < end_of_builtins; builtin++)
        (void)fprintf(file, "BuiltinBody %s;\n", (*builtin)->c_name);
    for (const Section *section = sections; section < sections + COUNT_OF(sections); section++) {
        (void)fprintf(file, "_Alignas(GRANULE) Value %s[] = {\n", section->name);
        FOR_EACH_CELL(cell, section->objects.head) write_object(file, (const Value *)car(cell));
        (void)fputs("};\n", file);
    }
    (void)fprintf(file, "const size_t image_leaf_count = %zu;\n", sections[LEAVES].size);
    (void)fputs("const Value image_roots[] = {", file);
    for (size_t index = 0; index < COUNT_OF(root_words); index++)
        write_word(file, root_words[index], true);
    (void)fputs("};\n", file);
}
