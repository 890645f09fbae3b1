// Printing lists, arrays and structures: their layout, their abbreviation, and shared parts.
//
// A Printer holds the *print- variables as they were when the print began. Each object is first
// offered to Lisp, if a method, a dispatch entry or a layout of code might apply to it. Lisp then
// calls the printer afresh, and *print-depth* and *print-sharing* carry this print's state across.
//
// Under *print-circle* everything is printed twice: once to nowhere, to find what is shared, and
// then in earnest. The labels are right only if both passes visit the same objects in one order.
#include "io/printer.h"

#include "io/gray_stream.h"
#include "io/pretty.h"
#include "number/number.h"
#include "object/array.h"
#include "object/function.h"
#include "object/hooks.h"
#include "object/list.h"
#include "object/symbol.h"
#include "object/table.h"

enum { DEFAULT_WIDTH = 80 };

typedef struct {
    Value stream;
    bool escape, is_pretty, is_readable, shows_arrays;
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
    pretty_begin(printer->stream, 0, ")");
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
    if (index < printer->length_limit && !pretty_is_full(printer->stream)) return false;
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

// Whether LIST is what the reader makes of a backquote or a comma. No layout may take that apart.
static bool is_backquote_syntax(const Printer *printer, Value list) {
    return is_cons(list) && shorthand(printer, list, true) != NULL;
}

// A list that looks like a call has its arguments lined up under the first.
static bool looks_like_call(const Printer *printer, Value list) {
    return printer->is_pretty && is_symbol(car(list)) &&
           as_symbol(car(list))->function != roots.no_function;
}

// Whether REST, what is left of a list after INDEX elements, must be written after a dot.
static bool is_dotted_tail(const Printer *printer, Value rest, size_t index) {
    if (!is_cons(rest)) return rest != NIL;
    return index > 0 && (is_backquote_syntax(printer, rest) || is_shared_tail(printer, rest));
}

// Tells whether the list REST has an element number INDEX to print. If not, writes what ends it.
static bool list_goes_on(Printer *printer, Value rest, size_t index) {
    if (is_list(rest) && is_cut_off(printer, index)) return false;
    if (!is_dotted_tail(printer, rest, index)) return true;
    put(printer, ". ");
    print_object(printer, rest);
    return false;
}

static void print_elements(Printer *printer, Value list) {
    bool is_call = looks_like_call(printer, list);
    for (size_t index = 0; list_goes_on(printer, list, index); index++) {
        print_object(printer, car(list));
        list = cdr(list);
        if (list == NIL) return;
        separate(printer, BREAK_FILL);
        if (is_call && index == 0) pretty_indent(printer->stream, true, 0);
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

// What the library prints

// Whether the user has put entries in *print-pprint-dispatch*.
static bool has_dispatch_entries(void) {
    Value table = as_symbol(SYMBOL("*PRINT-PPRINT-DISPATCH*"))->value;
    return is_structure(table) && as_structure(table)->layout->slot_count > 0 &&
           as_structure(table)->slots[0] != NIL;
}

static bool looks_like_code(Value list) {
    if (!is_symbol(car(list))) return false;
    const Symbol *head = as_symbol(car(list));
    return head->special_form != 0 || as_function(head->function)->kind == FUNCTION_MACRO ||
           car(list) == SYMBOL("DECLARE");
}

// Offers OBJECT to PRINT-SPECIALLY, so that what that prints continues this print.
static bool print_specially(const Printer *printer, Value object) {
    bool is_offered = is_structure(object) || (printer->is_readable && is_array(object)) ||
                      (printer->is_pretty &&
                       (has_dispatch_entries() || (is_cons(object) && looks_like_code(object))));
    return is_offered && has_hook(HOOK_PRINT_SPECIALLY) &&
           CALL_HOOK(PRINT_SPECIALLY, object, visible_stream(printer->stream),
                     from_bool(printer->escape), from_size(printer->depth),
                     printer->sharing) != NIL;
}

// Any object

static size_t limit_setting(Value variable, size_t fallback) {
    Value limit = as_symbol(variable)->value;
    return is_fixnum(limit) && as_fixnum(limit) >= 0 ? (size_t)as_fixnum(limit) : fallback;
}

// Returns STREAM if it is the pretty printer's, or else a new one of those in front of it.
static Value as_pretty_stream(const Printer *printer) {
    if (as_stream(printer->stream)->kind == STREAM_PRETTY) return printer->stream;
    size_t lines =
        printer->is_readable ? SIZE_MAX : limit_setting(SYMBOL("*PRINT-LINES*"), SIZE_MAX);
    return make_pretty_stream(printer->stream,
                              (Page){limit_setting(SYMBOL("*PRINT-RIGHT-MARGIN*"), DEFAULT_WIDTH),
                                     limit_setting(SYMBOL("*PRINT-MISER-WIDTH*"), 0),
                                     lines + (lines == 0)});
}

// Runs PRINT on a stream that fills lines, if that is wanted.
static void print_filled(const Printer *printer, Value object, void (*print)(Printer *, Value)) {
    Printer inner = *printer;
    if (printer->is_pretty) inner.stream = as_pretty_stream(printer);
    print(&inner, object);
    if (inner.stream != printer->stream) pretty_finish(inner.stream);
}

static bool has_parts(Value object) {
    return is_cons(object) || is_structure(object) ||
           (is_array(object) && !is_string(object) && !is_bit_vector(object));
}

static void print_plainly(const Printer *printer, Value object) {
    if (is_array(object) && !is_string(object) && !printer->shows_arrays)
        print_unreadable(printer->stream, object, printer->escape);
    else if (!has_parts(object))
        print_atom(printer->stream, object, printer->escape);
    else if (is_array(object))
        print_filled(printer, object, is_vector(object) ? print_vector : print_array);
    else
        print_filled(printer, object, is_cons(object) ? print_list : print_slots);
}

static void print_object(Printer *printer, Value object) {
    check_c_stack();
    poll_interrupt();
    if (print_label(printer, object) && !print_specially(printer, object))
        print_plainly(printer, object);
}

static bool shows_sharing(void) {
    return print_setting(SYMBOL("*PRINT-CIRCLE*"), NIL) != NIL;
}

static Printer make_printer(Value stream, bool escape) {
    bool is_readable = escape && print_setting(SYMBOL("*PRINT-READABLY*"), NIL) != NIL;
    return (Printer){
        .stream = stream,
        .escape = escape,
        .is_pretty = print_setting(SYMBOL("*PRINT-PRETTY*"), T) != NIL,
        .is_readable = is_readable,
        .shows_arrays = is_readable || print_setting(SYMBOL("*PRINT-ARRAY*"), T) != NIL,
        .level_limit = is_readable ? SIZE_MAX : limit_setting(SYMBOL("*PRINT-LEVEL*"), SIZE_MAX),
        .length_limit = is_readable ? SIZE_MAX : limit_setting(SYMBOL("*PRINT-LENGTH*"), SIZE_MAX),
        .depth = limit_setting(LISP_VARIABLE(PRINT_DEPTH), 0),
        .sharing = shows_sharing() ? print_setting(LISP_VARIABLE(PRINT_SHARING), NIL) : NIL};
}

// Returns a printer for the silent pass that finds what is shared.
static Printer start_sharing(Printer *printer) {
    printer->sharing = cons(make_table(TEST_EQ), NIL);
    Printer silent = *printer;
    silent.stream = make_composite_stream(STREAM_BROADCAST, NIL);
    return silent;
}

void print_value(Value stream, Value value, bool escape) {
    stream = output_stream(stream);
    if (!has_parts(value) && !is_bit_vector(value) && !has_dispatch_entries() &&
        (!escape || print_setting(LISP_VARIABLE(PRINT_SHARING), NIL) == NIL)) {
        print_atom(stream, value, escape);
        return;
    }
    Printer printer = make_printer(stream, escape);
    if (printer.sharing == NIL && shows_sharing()) {
        Printer silent = start_sharing(&printer);
        print_object(&silent, value);
        as_cons(printer.sharing)->cdr = from_fixnum(0);
    }
    print_object(&printer, value);
}

Value print_to_string(Value value, bool escape) {
    Value stream = make_string_output();
    print_value(stream, value, escape);
    return take_output_string(stream);
}

void print_plain(Value stream, Value value) {
    Printer printer = make_printer(output_stream(stream), should_escape());
    print_plainly(&printer, value);
}

// Logical blocks

// A method's object has had its label already, so a block for that same object gets none.
static void print_block(Printer *printer, const LogicalBlock *block) {
    Value *labelled = &as_symbol(LISP_VARIABLE(PRINT_LABELLED))->value;
    if (block->list == *labelled)
        *labelled = NIL;
    else if (!print_label(printer, block->list))
        return;
    if (is_backquote_syntax(printer, block->list)) {
        print_plainly(printer, block->list);
        return;
    }
    if (printer->depth >= printer->level_limit) {
        put(printer, "#");
        return;
    }
    Value stream = as_pretty_stream(printer);
    stream_write_text(stream, block->prefix);
    pretty_begin(stream, block->is_per_line ? block->prefix.length : 0,
                 string_to_utf8(string_from_text(block->suffix)));
    block->fill(block, stream, from_size(printer->depth + 1), printer->sharing);
    pretty_end(stream);
    stream_write_text(stream, block->suffix);
    if (stream != printer->stream) pretty_finish(stream);
}

void print_logical_block(Value stream, const LogicalBlock *block) {
    if (!is_list(block->list)) {
        print_value(stream, block->list, should_escape());
        return;
    }
    Printer printer = make_printer(output_stream(stream), should_escape());
    if (printer.sharing == NIL && shows_sharing() && block->list != NIL) {
        Printer silent = start_sharing(&printer);
        print_block(&silent, block);
        as_cons(printer.sharing)->cdr = from_fixnum(0);
    }
    print_block(&printer, block);
}

bool block_goes_on(Value stream, Value rest, size_t index) {
    Printer printer = make_printer(output_stream(stream), should_escape());
    return list_goes_on(&printer, rest, index);
}
