// The program that the build runs to make the image: it starts from nothing and loads lib/.
//
//     bootstrap LIB                 writes the image's C source to standard output
//     bootstrap LIB --load FILE     runs FILE instead, for when the library is too broken to start
#include "compiler/compiler.h"
#include "image/image.h"
#include "io/reader.h"
#include "io/stream.h"
#include "native/native.h"
#include "object/hooks.h"
#include "object/table.h"
#include "object/text.h"

#include <limits.h>
#include <stdlib.h>

// What is being loaded, for the message if it fails.
static char path[PATH_MAX];
static size_t line;

static void report_place(void) {
    if (line != 0) (void)fprintf(stderr, "%s:%zu: in the form that ends here\n", path, line);
}

static const char *library_path(const char *library, const char *name) {
    (void)snprintf(path, sizeof path, "%s/%s", library, name);
    return path;
}

static void set_package(Value package) {
    set_symbol_value(SYMBOL("*PACKAGE*"), package);
}

static void load(const char *file, Value package) {
    Value stream = open_input_file(file);
    set_package(package);
    for (Value form; (form = read_form(stream, NIL)) != MISSING;) {
        line = stream_line(stream);
        evaluate(form, NIL, T);
    }
    line = 0;
    stream_close(stream);
}

static void export_standard_names(const char *library) {
    Value stream = open_input_file(library_path(library, "boot/standard-names.lisp"));
    set_package(roots.keyword);
    FOR_EACH_CELL(cell, read_form(stream, NIL))
        export_symbol(intern(as_symbol(car(cell))->name, roots.common_lisp), roots.common_lisp);
    stream_close(stream);
}

static Value builtin_name(const char *text) {
    const char *colon = strchr(text, ':');
    if (colon == NULL) return read_system_form(text);
    Value name = read_system_form(colon + 1);
    publish_symbol(name, text[0] == 't' ? roots.tilelisp : find_package(string_from_utf8("EXT")));
    return name;
}

static void define_builtin(const Builtin *builtin) {
    char lambda_list[256];
    (void)snprintf(lambda_list, sizeof lambda_list, "(%s)", builtin->lambda_list);
    Value name = builtin_name(builtin->name);
    Prototype *prototype = make_prototype(name, read_system_form(lambda_list));
    if (strstr(builtin->file, "builtins/puzzle/") != NULL) prototype->module = KEYWORD("PUZZLE");
    prototype->documentation = string_from_utf8(builtin->documentation);
    Symbol *symbol = as_symbol(function_symbol(name));
    if (symbol->original != roots.no_function) raise_error("~s is defined twice", name);
    symbol->original = tag_pointer(make_function(prototype, builtin->body), TAG_FUNCTION);
    symbol->function = symbol->original;
}

static Value library_function(const char *name) {
    return as_symbol(function_symbol(read_system_form(name)))->original;
}

// Calls VISIT with the path of each entry in the load-order.txt of FOLDER.
static void for_each_listed(const char *folder, void (*visit)(const char *entry)) {
    FILE *order = fopen(library_path(folder, "load-order.txt"), "r");
    if (order == NULL) raise_error("cannot read ~a", string_from_utf8(path));
    for (char name[256]; fgets(name, sizeof name, order) != NULL;) {
        name[strcspn(name, "#\r\n")] = '\0';
        if (name[0] != '\0') visit(string_to_utf8(string_from_utf8(library_path(folder, name))));
    }
    (void)fclose(order);
}

static void load_library_file(const char *file) {
    load(file, roots.system);
}

// The library runs one way, but any module may signal an error.
static void check_references(void) {
    Value signallers = LIST(SYMBOL("SIGNAL-ERROR"), SYMBOL("ERROR"));
    FOR_EACH_CELL(cell, forward_references) {
        Value name = car(cell);
        if (as_symbol(function_symbol(name))->original != roots.no_function) continue;
        if (list_contains(signallers, name)) continue;
        (void)fprintf(stderr,
                      "the module %s calls %s, which neither it nor a module before it defines\n",
                      string_to_utf8(as_symbol(building_module)->name),
                      string_to_utf8(as_symbol(function_symbol(name))->name));
        exit(EXIT_FAILURE);
    }
    forward_references = NIL;
}

static void check_hooks(void) {
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        if (!has_hook(hook)) raise_error("C calls ~s, which the library lacks", hook_name(hook));
    for (LispVariable variable = 0; variable < VARIABLE_COUNT; variable++) {
        if (!(as_symbol(variable_name(variable))->flags & SYMBOL_SPECIAL))
            raise_error("C uses ~s, which the library does not declare", variable_name(variable));
    }
}

static void load_module(const char *folder) {
    building_module =
        intern(as_symbol(read_system_form(strrchr(folder, '/') + 1))->name, roots.keyword);
    for_each_listed(folder, load_library_file);
    check_references();
}

// The user's package gets a symbol of its own for each public function, so that users can take
// the name over without the library noticing. Public variables are shared.
static void offer_to_user(Value package) {
    Value name, symbol;
    for (size_t cursor = 0; table_next(as_package(package)->external, &cursor, &name, &symbol);) {
        if (as_symbol(symbol)->flags & SYMBOL_SPECIAL)
            table_put(as_package(roots.user)->internal, name, symbol);
        else if (as_symbol(symbol)->original != roots.no_function)
            as_symbol(intern(name, roots.user))->function = as_symbol(symbol)->original;
    }
}

static void build_library(const char *library) {
    building_module = KEYWORD("BOOT");
    export_standard_names(library);
    streams_initialize();
    compiler_initialize();
    for (const Builtin *const *builtin = first_builtin; builtin < end_of_builtins; builtin++) {
        if ((*builtin)->name != NULL) define_builtin(*builtin);
    }
    mark_in_line(library_function);
    as_symbol(LISP_VARIABLE(LIBRARY_FOLDER))->value = string_from_utf8(library);
    for_each_listed(library, load_module);
    check_hooks();
    as_symbol(LISP_VARIABLE(LIBRARY_FOLDER))->value = UNBOUND;
    offer_to_user(roots.tilelisp);
    offer_to_user(find_package(string_from_utf8("EXT")));
    set_package(roots.user);
    building_module = NIL;
}

static char **arguments;

static void run(void) {
    vm_initialize();
    symbols_initialize();
    build_library(arguments[1]);
    if (arguments[2] != NULL) {
        (void)snprintf(path, sizeof path, "%s", arguments[3]);
        load(path, roots.user);
        stream_flush(symbol_value(SYMBOL("*STANDARD-OUTPUT*")));
    } else {
        streams_forget();
        write_image(stdout);
    }
    exit(fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

int main(int argc, char **argv) {
    if (argc != 2 && (argc != 4 || strcmp(argv[2], "--load") != 0)) {
        (void)fputs("usage: bootstrap LIB [--load FILE]\n", stderr);
        return 2;
    }
    (void)atexit(report_place);
    arguments = argv;
    run_with_heap(run);
}
