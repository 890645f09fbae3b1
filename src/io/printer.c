// Printing lists, arrays and structures: their layout, their abbreviation, and shared parts.
#include "io/printer.h"

#include "io/pretty.h"
#include "number/number.h"
#include "object/array.h"
#include "object/list.h"
#include "object/symbol.h"
#include "object/table.h"

enum { DEFAULT_WIDTH = 80 };

typedef struct {
    Value stream;
    bool escape, is_pretty, shows_arrays;
    size_t level_limit, length_limit;
    size_t depth;
    // NIL, or under *print-circle* (table . labels). A first, silent pass has NIL for `labels`, and
    // maps each object to T if it comes twice. In the second, `labels` counts the #n= written so
    // far, and the table maps their objects to n.
    Value sharing;
} Printer;

static void print_object(Printer *printer, Value object);

static void put(const Printer *printer, const char *text) {
    stream_write_utf8(printer->stream, text);
}

// Shared structure

static bool may_be_labelled(Value object) {
    if (is_symbol(object)) return as_symbol(object)->package == NIL;
    return !is_number(object) && !is_character(object);
}

static void put_label(const Printer *printer, Value number, const char *suffix) {
    put(printer, "#");
    print_integer(printer->stream, number, 10);
    put(printer, suffix);
}

// Writes OBJECT's #n= or #n#, if it has one, and tells whether the object itself is to follow.
static bool print_label(const Printer *printer, Value object) {
    if (printer->sharing == NIL || !may_be_labelled(object)) return true;
    Cons *sharing = as_cons(printer->sharing);
    Value entry = table_get(sharing->car, object);
    if (sharing->cdr == NIL) {
        table_put(sharing->car, object, from_bool(entry != MISSING));
        return entry == MISSING;
    }
    if (is_fixnum(entry)) put_label(printer, entry, "#");
    if (entry == T) {
        sharing->cdr += from_fixnum(1);
        table_put(sharing->car, object, sharing->cdr);
        put_label(printer, sharing->cdr, "=");
    }
    return !is_fixnum(entry);
}

// Whether CELL, the rest of a list, must be written after a dot so that it can have a label.
static bool is_shared_tail(const Printer *printer, Value cell) {
    if (printer->sharing == NIL) return false;
    Value table = car(printer->sharing), entry = table_get(table, cell);
    if (cdr(printer->sharing) != NIL) return is_true(entry);
    if (entry == MISSING) table_put(table, cell, NIL);
    return entry != MISSING;
}

// Blocks

// Writes OPENER and goes a level deeper, or writes # and returns false at *print-level*.
static bool open_block(Printer *printer, const char *opener) {
    bool is_shown = printer->depth < printer->level_limit;
    put(printer, is_shown ? opener : "#");
    if (!is_shown) return false;
    printer->depth++;
    pretty_begin(printer->stream);
    return true;
}

static void close_block(Printer *printer) {
    pretty_end(printer->stream);
    stream_write_character(printer->stream, ')');
    printer->depth--;
}

static void separate(const Printer *printer, BreakKind kind) {
    stream_write_character(printer->stream, ' ');
    if (printer->is_pretty) pretty_break(printer->stream, kind);
}

// Writes ... if *print-length* leaves out the element at INDEX.
static bool is_cut_off(const Printer *printer, size_t index) {
    if (index < printer->length_limit) return false;
    put(printer, "...");
    return true;
}

// Lists

// Whether OBJECT is a symbol that would turn a comma before it into ,@ or ,.
static bool would_splice(Value object) {
    if (!is_symbol(object)) return false;
    const String *name = as_string(as_symbol(object)->name);
    return name->length > 0 && (name->characters[0] == '@' || name->characters[0] == '.');
}

// The reader's shorthand for LIST, such as ' for (quote x), or NULL.
static const char *shorthand(const Printer *printer, Value list, bool in_tail) {
    Value head = car(list), rest = cdr(list);
    if (!is_cons(rest) || cdr(rest) != NIL) return NULL;
    if (head == SYMBOL("QUASIQUOTE")) return "`";
    if (head == SYMBOL("UNQUOTE")) return would_splice(car(rest)) ? ", " : ",";
    if (head == SYMBOL("UNQUOTE-SPLICING")) return ",@";
    if (!printer->is_pretty || in_tail) return NULL;
    return head == SYMBOL("QUOTE") ? "'" : head == SYMBOL("FUNCTION") ? "#'" : NULL;
}

// A list that looks like a call has its arguments lined up under the first.
static bool looks_like_call(const Printer *printer, Value list) {
    return printer->is_pretty && is_symbol(car(list)) &&
           as_symbol(car(list))->function != roots.no_function;
}

static void print_elements(Printer *printer, Value list) {
    bool is_call = looks_like_call(printer, list);
    for (size_t index = 0; !is_cut_off(printer, index); index++) {
        print_object(printer, car(list));
        list = cdr(list);
        if (list == NIL) return;
        separate(printer, BREAK_FILL);
        if (is_call && index == 0) pretty_align(printer->stream);
        if (is_cons(list) && index + 1 >= printer->length_limit) continue;
        if (!is_cons(list) || shorthand(printer, list, true) || is_shared_tail(printer, list)) {
            put(printer, ". ");
            print_object(printer, list);
            return;
        }
    }
}

static void print_list(Printer *printer, Value list) {
    const char *prefix = shorthand(printer, list, false);
    if (prefix != NULL && !is_shared_tail(printer, cdr(list))) {
        put(printer, prefix);
        print_object(printer, second(list));
    } else if (open_block(printer, "(")) {
        print_elements(printer, list);
        close_block(printer);
    }
}

// Arrays

static void print_vector(Printer *printer, Value vector) {
    if (!open_block(printer, "#(")) return;
    Elements elements = active_elements(vector);
    for (size_t i = 0; i < elements.length; i++) {
        if (i > 0) separate(printer, BREAK_FILL);
        if (is_cut_off(printer, i)) break;
        print_object(printer, element_at(elements, i));
    }
    close_block(printer);
}

// Writes the part of ARRAY that is number INDEX, in row-major order, of those below AXIS.
static void print_slice(Printer *printer, Value array, size_t axis, size_t index) {
    poll_interrupt();
    if (axis == array_rank(array)) {
        Elements elements = array_elements(array);
        if (index < elements.length) print_object(printer, element_at(elements, index));
        return;
    }
    if (!open_block(printer, "(")) return;
    size_t length = array_dimension(array, axis);
    for (size_t i = 0; i < length; i++) {
        if (i > 0) separate(printer, axis + 1 == array_rank(array) ? BREAK_FILL : BREAK_LINEAR);
        if (is_cut_off(printer, i)) break;
        print_slice(printer, array, axis + 1, index * length + i);
    }
    close_block(printer);
}

static void print_array(Printer *printer, Value array) {
    put_label(printer, from_size(array_rank(array)), "A");
    print_slice(printer, array, 0, 0);
}

// Structures

static void print_slots(Printer *printer, Value object) {
    const Structure *structure = as_structure(object);
    if (structure->layout->slot_count == 0) {
        put(printer, "#S(");
        print_atom(printer->stream, structure->layout->name, true);
        put(printer, ")");
        return;
    }
    if (!open_block(printer, "#S(")) return;
    print_atom(printer->stream, structure->layout->name, true);
    Value names = structure->layout->slot_names;
    for (size_t i = 0; i < structure->layout->slot_count; i++, names = cdr(names)) {
        separate(printer, BREAK_LINEAR);
        if (is_cut_off(printer, i)) break;
        print_atom(printer->stream, intern(as_symbol(car(names))->name, roots.keyword), true);
        put(printer, " ");
        print_object(printer, structure->slots[i]);
    }
    close_block(printer);
}

// Runs the structure's own printer, if it has one, so that what it prints continues this print.
static bool print_by_method(const Printer *printer, Value object) {
    if (as_symbol(SYMBOL("PRINT-BY-METHOD"))->original == roots.no_function) return false;
    return CALL_LIBRARY("PRINT-BY-METHOD", object, printer->stream, from_bool(printer->escape),
                        from_size(printer->depth), printer->sharing) != NIL;
}

// Any object

static size_t limit_setting(Value variable, size_t fallback) {
    Value limit = as_symbol(variable)->value;
    return is_fixnum(limit) && as_fixnum(limit) >= 0 ? (size_t)as_fixnum(limit) : fallback;
}

// Runs PRINT on a stream that fills lines, if that is wanted and not yet being done.
static void print_filled(Printer *printer, Value object, void (*print)(Printer *, Value)) {
    if (!printer->is_pretty || as_stream(printer->stream)->kind == STREAM_PRETTY) {
        print(printer, object);
        return;
    }
    Printer inner = *printer;
    size_t width = limit_setting(SYMBOL("*PRINT-RIGHT-MARGIN*"), DEFAULT_WIDTH);
    inner.stream = make_pretty_stream(printer->stream, width);
    print(&inner, object);
    pretty_finish(inner.stream);
}

static bool has_parts(Value object) {
    return is_cons(object) || is_structure(object) ||
           (is_array(object) && !is_string(object) && !is_bit_vector(object));
}

static void print_object(Printer *printer, Value object) {
    check_c_stack();
    poll_interrupt();
    if (!print_label(printer, object)) return;
    if (!has_parts(object) || (is_array(object) && !printer->shows_arrays))
        print_atom(printer->stream, object, printer->escape);
    else if (is_cons(object))
        print_filled(printer, object, print_list);
    else if (is_array(object))
        print_filled(printer, object, is_vector(object) ? print_vector : print_array);
    else if (!print_by_method(printer, object))
        print_filled(printer, object, print_slots);
}

static Printer make_printer(Value stream, bool escape) {
    bool is_readable = escape && print_setting(SYMBOL("*PRINT-READABLY*"), NIL) != NIL;
    return (Printer){
        .stream = stream,
        .escape = escape,
        .is_pretty = print_setting(SYMBOL("*PRINT-PRETTY*"), T) != NIL,
        .shows_arrays = is_readable || print_setting(SYMBOL("*PRINT-ARRAY*"), T) != NIL,
        .level_limit = is_readable ? SIZE_MAX : limit_setting(SYMBOL("*PRINT-LEVEL*"), SIZE_MAX),
        .length_limit = is_readable ? SIZE_MAX : limit_setting(SYMBOL("*PRINT-LENGTH*"), SIZE_MAX),
        .depth = limit_setting(SYMBOL("*PRINT-DEPTH*"), 0),
        .sharing = print_setting(SYMBOL("*PRINT-SHARING*"), NIL)};
}

static void find_sharing(Printer *printer, Value object) {
    printer->sharing = cons(make_table(TEST_EQ), NIL);
    Printer silent = *printer;
    silent.stream = make_composite_stream(STREAM_BROADCAST, NIL);
    silent.is_pretty = false;
    print_object(&silent, object);
    as_cons(printer->sharing)->cdr = from_fixnum(0);
}

void print_value(Value stream, Value value, bool escape) {
    stream = output_stream(stream);
    if (!has_parts(value) && (!escape || print_setting(SYMBOL("*PRINT-SHARING*"), NIL) == NIL)) {
        print_atom(stream, value, escape);
        return;
    }
    Printer printer = make_printer(stream, escape);
    if (print_setting(SYMBOL("*PRINT-CIRCLE*"), NIL) == NIL)
        printer.sharing = NIL;
    else if (printer.sharing == NIL)
        find_sharing(&printer, value);
    print_object(&printer, value);
}

Value print_to_string(Value value, bool escape) {
    Value stream = make_string_output();
    print_value(stream, value, escape);
    return take_output_string(stream);
}

void print_plain_structure(Value stream, Value structure, bool escape) {
    Printer printer = make_printer(output_stream(stream), escape);
    print_filled(&printer, structure, print_slots);
}
