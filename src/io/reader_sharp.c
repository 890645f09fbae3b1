// The syntax that starts with #, or with another dispatching character.
#include "io/reader_state.h"

#include "io/character_names.h"
#include "number/number.h"
#include "number/number_text.h"
#include "object/array.h"
#include "object/hooks.h"

static const char *const unfinished = "nothing follows this # syntax";

// What a scan gives for #. and the like, which it must not carry out.
#define NOT_EVALUATED KEYWORD("NOT-EVALUATED")

static _Noreturn void fail(Reader *reader, Spot start, const char *message, Value argument) {
    reader_fail(reader, start.place, NULL, message, argument);
}

static Value read_word(Reader *reader) {
    reader->token.length = 0;
    read_token(reader, reader_next(reader));
    return string_from_text(buffer_text(&reader->token));
}

// Comments

// It reads the stream directly, since a comment may hold bytes that are not UTF-8.
static void skip_block_comment(Reader *reader, Spot start) {
    set_span_kind(reader, KEYWORD("BLOCK-COMMENT"));
    for (size_t depth = 1; depth > 0; poll_interrupt()) {
        int32_t character = stream_read(reader->stream);
        if (character == END_OF_STREAM)
            reader_fail_unfinished(reader, start.place, "this #| comment has no closing |#");
        if (character != '|' && character != '#') continue;
        if (stream_peek(reader->stream) != (character == '|' ? '#' : '|')) continue;
        stream_read(reader->stream);
        depth = character == '|' ? depth - 1 : depth + 1;
    }
}

static void skip_first_line(Reader *reader, Spot start) {
    if (start.place.line != 1) fail(reader, start, "#! is allowed only on the first line", NIL);
    set_span_kind(reader, KEYWORD("BLOCK-COMMENT"));
    skip_line(reader);
}

// Features

// Whether TEST, the expression after #+ or #-, holds of *features*.
static bool has_feature(Reader *reader, Spot start, Value test) {
    check_c_stack();
    Value features = as_symbol(SYMBOL("*FEATURES*"))->value;
    if (is_symbol(test)) return features != UNBOUND && list_contains(features, test);
    Value head = is_cons(test) ? car(test) : NIL;
    if (head == KEYWORD("NOT") && list_length(test) == 2)
        return !has_feature(reader, start, second(test));
    if (head != KEYWORD("AND") && head != KEYWORD("OR")) {
        if (is_scanning(reader)) return true; // it may be half typed
        fail(reader, start, "~s is not a feature expression", test);
    }
    bool decisive = head == KEYWORD("OR");
    check_proper_list(test);
    FOR_EACH_CELL(cell, cdr(test)) {
        if (has_feature(reader, start, car(cell)) == decisive) return decisive;
    }
    return !decisive;
}

// Reads the rest of #+ or #-. Returns the form if the test comes out as WANTED, and else MISSING.
static Value read_conditional(Reader *reader, Spot start, bool wanted) {
    Value package = reader->package;
    bool was_suppressed = reader->is_suppressed;
    reader->package = roots.keyword;
    reader->is_suppressed = false;
    Value test = read_required(reader, start, unfinished);
    bool is_kept = test == NOT_EVALUATED || has_feature(reader, start, test) == wanted;
    if (!is_kept) set_span_kind(reader, KEYWORD("SKIPPED"));
    reader->package = package;
    reader->is_suppressed = was_suppressed || !is_kept;
    Value form = read_required(reader, start, unfinished);
    reader->is_suppressed = was_suppressed;
    return is_kept ? form : MISSING;
}

// Atoms

static Value read_character(Reader *reader, Spot start) {
    int32_t first = reader_next(reader);
    if (first == END_OF_STREAM) reader_fail_unfinished(reader, start.place, unfinished);
    reader->token.length = 0;
    buffer_add(&reader->token, (uint32_t)first);
    read_token(reader, reader_next(reader));
    if (reader->token.length == 1 || reader->is_suppressed) return from_character((uint32_t)first);
    Value name = string_from_text(buffer_text(&reader->token));
    Value character = named_character(string_text(name));
    if (character == NIL) fail(reader, start, "there is no character named ~a", name);
    return character;
}

static Value read_uninterned(Reader *reader, Spot start) {
    reader->token.length = 0;
    TokenShape shape = read_token(reader, reader_next(reader));
    Value name = string_from_text(buffer_text(&reader->token));
    if (shape.colon_count > 0 && !reader->is_suppressed)
        fail(reader, start, "#:~a has no package, so it can have no other colon", name);
    return make_symbol(name);
}

static Value read_in_radix(Reader *reader, Spot start, Value radix) {
    Value word = read_word(reader);
    if (reader->is_suppressed) return NIL;
    if (radix == NIL || as_fixnum(radix) < 2 || as_fixnum(radix) > 36)
        fail(reader, start, "#R needs a radix from 2 to 36, as in #3R120", NIL);
    Value number = parse_number(string_text(word), (unsigned)as_fixnum(radix));
    if (!is_rational(number))
        fail(reader, start, "~{~s is not a rational number in base ~d~}", LIST(word, radix));
    return number;
}

// Arrays

// With a LENGTH, as in #5(1 2), the last element fills the rest.
static Value padded_vector(Reader *reader, Spot start, Value elements, Value length) {
    Value given = list_to_vector(elements);
    if (length == NIL) return given;
    size_t count = as_vector(given)->length, wanted = (size_t)as_fixnum(length);
    if (count > wanted || (count == 0 && wanted > 0))
        fail(reader, start, "these elements do not make a vector of length ~d", length);
    Value vector = make_vector(wanted, count == 0 ? NIL : as_vector(given)->items[count - 1]);
    memcpy(as_vector(vector)->items, as_vector(given)->items, count * sizeof(Value));
    return vector;
}

static Value read_vector(Reader *reader, Spot start, Value length) {
    Spot parenthesis = start;
    parenthesis.place.offset = as_stream(reader->stream)->previous_place.offset;
    Value elements = read_item(reader, '(', (Syntax){'(', NIL}, parenthesis), end = elements;
    if (reader->is_suppressed) return NIL;
    for (; is_cons(end); poll_interrupt()) end = cdr(end);
    if (end != NIL) fail(reader, start, "a vector cannot have a dot among its elements", NIL);
    return padded_vector(reader, start, elements, length);
}

static Value read_bit_vector(Reader *reader, Spot start, Value length) {
    Value word = read_word(reader);
    if (reader->is_suppressed) return NIL;
    ListBuilder bits = EMPTY_LIST_BUILDER;
    for (size_t i = 0; i < as_string(word)->length; i++) {
        uint32_t bit = as_string(word)->characters[i] - '0';
        if (bit > 1) fail(reader, start, "#*~a has digits other than 0 and 1", word);
        list_add(&bits, from_fixnum(bit));
    }
    Elements given = vector_elements(padded_vector(reader, start, bits.head, length));
    Value vector = make_typed_vector(ELEMENT_BIT, given.length);
    copy_elements(vector_elements(vector), given);
    return vector;
}

// Labels

static Value label_entry(const Reader *reader, Value number) {
    FOR_EACH_CELL(cell, cdr(reader->labels)) {
        if (car(car(cell)) == number) return car(cell);
    }
    return NIL;
}

// Puts OBJECT in place of every STAND_IN that can be reached from *SLOT.
static void patch(Value *slot, Value stand_in, Value object, Value seen) {
    check_c_stack();
    for (; is_cons(*slot) && table_get(seen, *slot) == MISSING; slot = &as_cons(*slot)->cdr) {
        table_put(seen, *slot, T);
        patch(&as_cons(*slot)->car, stand_in, object, seen);
    }
    Value value = *slot;
    if (value == stand_in) *slot = object;
    if (value == stand_in || is_fixnum(value) || table_get(seen, value) != MISSING) return;
    table_put(seen, value, T);
    if (is_structure(value))
        for (size_t i = 0; i < as_structure(value)->layout->slot_count; i++)
            patch(&as_structure(value)->slots[i], stand_in, object, seen);
    Elements elements = is_array(value) ? array_elements(value) : (Elements){0};
    for (size_t i = 0; elements.type == ELEMENT_T && i < elements.length; i++)
        patch(&elements.items[i], stand_in, object, seen);
}

// The entry of a label is (number object used). While its object is being read it has a stand-in.
static Value read_label(Reader *reader, Spot start, Value number) {
    if (is_scanning(reader)) return read_required(reader, start, unfinished);
    if (reader->is_suppressed) return MISSING;
    if (number == NIL || label_entry(reader, number) != NIL)
        fail(reader, start, "#= needs a number that is not yet in use, as in #1=", NIL);
    Value stand_in = make_symbol(string_from_utf8("LABEL"));
    Value entry = LIST(number, stand_in, NIL);
    as_cons(reader->labels)->cdr = cons(entry, cdr(reader->labels));
    Value object = read_required(reader, start, unfinished);
    if (object == stand_in) fail(reader, start, "#~d= labels nothing but itself", number);
    if (third(entry) != NIL) patch(&object, stand_in, object, make_table(TEST_EQ));
    FOR_EACH_CELL(cell, cdr(reader->labels)) {
        if (second(car(cell)) == stand_in) as_cons(car(cell))->cdr = LIST(object, NIL);
    }
    return object;
}

static Value read_reference(Reader *reader, Spot start, Value number) {
    if (reader->is_suppressed) return NIL;
    Value entry = label_entry(reader, number);
    if (entry == NIL) fail(reader, start, "no #~@[~d~]= comes before this reference", number);
    as_cons(entry)->cdr = LIST(second(entry), T);
    return second(entry);
}

// Dispatch

// The syntax that makes an object out of the form after it.
static Value read_constructed(Reader *reader, Spot start, int letter, Value number) {
    size_t backquotes = reader->backquotes;
    bool was_suppressed = reader->is_suppressed;
    reader->backquotes = 0;
    reader->is_suppressed |= is_scanning(reader);
    Value form = read_required(reader, start, unfinished);
    reader->is_suppressed = was_suppressed;
    reader->backquotes = backquotes;
    if (reader->is_suppressed || is_scanning(reader)) return NOT_EVALUATED;
    Value built =
        CALL_HOOK(BUILD_LITERAL, from_character((uint32_t)letter), form, number, reader->positions);
    if (!is_cons(built)) fail(reader, start, "~a", built);
    reader->readtable = current_readtable();
    return car(built);
}

// Returns the number between # and its letter, or NIL, and sets *LETTER.
static Value read_infix(Reader *reader, Spot start, int32_t *letter) {
    Value number = NIL;
    while ((*letter = reader_next(reader)) >= '0' && *letter <= '9') {
        int64_t so_far = number == NIL ? 0 : as_fixnum(number);
        if (so_far < FIXNUM_MAX / 10)
            number = from_fixnum(so_far * 10 + *letter - '0');
        else if (!reader->is_suppressed)
            fail(reader, start, "the number after this # is too large", NIL);
    }
    if (*letter == END_OF_STREAM) reader_fail_unfinished(reader, start.place, unfinished);
    return number;
}

// After the dispatching character FIRST comes LETTER, which means nothing there.
static Value read_undefined(Reader *reader, Spot start, int32_t first, int32_t letter) {
    if (is_scanning(reader)) {
        reader->token.length = 0;
        read_token(reader, letter);
        return NIL;
    }
    if (is_whitespace(letter))
        reader_fail(reader, start.place, first == '#' ? "a comment starts with ;" : NULL,
                    "~a alone is not Lisp syntax", from_character((uint32_t)first));
    if (reader->is_suppressed && letter != '<' && letter != ')') return MISSING;
    if (is_lookalike((uint32_t)letter)) reader_fail_lookalike(reader, (uint32_t)letter);
    const char *hint = NULL;
    if (letter == 't' || letter == 'f') hint = "#t and #f are Scheme; Common Lisp has t and nil";
    if (letter == '<') hint = "an object that prints as #<...> cannot be read back";
    reader_fail(reader, start.place, first == '#' ? hint : NULL, "~{~a~a~} is not Lisp syntax",
                LIST(from_character((uint32_t)first), from_character((uint32_t)letter)));
}

Value read_sharp(Reader *reader, Spot start, int32_t character, Value number) {
    int letter = (int)character_upcase((uint32_t)character);
    switch (letter) {
    case '|': skip_block_comment(reader, start); return MISSING;
    case '!': skip_first_line(reader, start); return MISSING;
    case '\'': return read_prefixed(reader, start, SYMBOL("FUNCTION"), unfinished);
    case '\\': return read_character(reader, start);
    case '(': return read_vector(reader, start, number);
    case '*': return read_bit_vector(reader, start, number);
    case ':': return read_uninterned(reader, start);
    case '+':
    case '-': return read_conditional(reader, start, letter == '+');
    case 'B': return read_in_radix(reader, start, from_fixnum(2));
    case 'O': return read_in_radix(reader, start, from_fixnum(8));
    case 'X': return read_in_radix(reader, start, from_fixnum(16));
    case 'R': return read_in_radix(reader, start, number);
    case '=': return read_label(reader, start, number);
    case '#': return read_reference(reader, start, number);
    case '.':
    case 'A':
    case 'C':
    case 'P':
    case 'S': return read_constructed(reader, start, letter, number);
    default: return read_undefined(reader, start, '#', character);
    }
}

Value read_dispatched(Reader *reader, int32_t first, Value table, Spot start) {
    int32_t letter;
    Value number = read_infix(reader, start, &letter);
    if (table == NIL) return read_sharp(reader, start, letter, number);
    Value action = table_get(table, from_character(character_upcase((uint32_t)letter)));
    if (!is_true(action)) return read_undefined(reader, start, first, letter);
    if (is_character(action)) return read_sharp(reader, start, letter, number);
    return call_reader_macro(reader, start, action, LIST(from_character((uint32_t)letter), number));
}
