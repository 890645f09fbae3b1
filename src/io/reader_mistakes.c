// The reader's errors, and the detective work that points them at the likely cause.
//
// A missing parenthesis or quote is noticed far from where it belongs, most often at the end of the
// file. But the author's indentation shows what was meant. So the reader gathers Clues from the
// layout as it goes. They never change what is read, and are looked at only once reading has
// failed.
#include "io/reader_state.h"

#include "io/gray_stream.h"
#include "io/source.h"

#include <stdio.h>
#include <uniname.h>

enum { MESSAGE_SIZE = UNINAME_MAX + 64 };

static _Noreturn void fail(Reader *reader, Value type, Place place, const char *hint,
                           const char *message, Value argument) {
    Value initargs = LIST(KEYWORD("STREAM"), visible_stream(reader->stream));
    Value position = stream_position(as_stream(reader->stream), place);
    if (position != NIL) initargs = cons(KEYWORD("POSITION"), cons(position, initargs));
    if (hint != NULL) initargs = cons(KEYWORD("HINT"), cons(string_from_utf8(hint), initargs));
    raise_condition(type, initargs, message, argument);
}

// Strings. One missing quote turns every later string inside out, so the fault shows far away.

void note_string(Reader *reader, Place start) {
    int32_t next = stream_peek(reader->stream);
    if (reader->clues.string.line == 0 && next >= 0 && is_constituent((uint32_t)next))
        reader->clues.string = start;
}

static void blame_string(Reader *reader, Value type) {
    if (reader->clues.string.line != 0)
        fail(reader, type, reader->clues.string, "it runs on to the start of the next string",
             "this string seems to have no closing \"", NIL);
}

void reader_fail(Reader *reader, Place place, const char *hint, const char *message,
                 Value argument) {
    blame_string(reader, SYMBOL("READER-ERROR"));
    fail(reader, SYMBOL("READER-ERROR"), place, hint, message, argument);
}

void reader_fail_unfinished(Reader *reader, Place place, const char *what) {
    blame_string(reader, SYMBOL("END-OF-FILE"));
    fail(reader, SYMBOL("END-OF-FILE"), place, NULL, "~a", string_from_utf8(what));
}

// Parentheses. A list that lacks its ) swallows the forms after it, which the author has not
// indented as if they were inside it. The best suspect is the first that lines up with one.

void note_indentation(Reader *reader, Spot list, Spot element) {
    Clues *clues = &reader->clues;
    if (clues->is_settled || element.indentation > list.indentation) return;
    bool is_aligned = element.indentation == list.indentation;
    clues->is_settled = element.indentation <= clues->form.indentation;
    if (clues->outdented != 0 && (clues->is_aligned || !is_aligned)) return;
    clues->unclosed = list;
    clues->outdented = element.place.line;
    clues->is_aligned = is_aligned;
}

void reader_fail_unclosed(Reader *reader, Spot list, int32_t closer) {
    if (closer != ')')
        fail(reader, SYMBOL("END-OF-FILE"), list.place, NULL,
             "a closing ~a is missing: the input ends inside this form",
             from_character((uint32_t)closer));
    const Clues *clues = &reader->clues;
    char hint[MESSAGE_SIZE];
    if (clues->outdented != 0)
        snprintf(hint, sizeof hint,
                 "the ( at line %zu, column %zu seems to lack its ): line %zu is not indented "
                 "inside it",
                 clues->unclosed.place.line, clues->unclosed.place.column, clues->outdented);
    else
        snprintf(hint, sizeof hint, "the innermost open ( is at line %zu, column %zu",
                 list.place.line, list.place.column);
    blame_string(reader, SYMBOL("END-OF-FILE"));
    fail(reader, SYMBOL("END-OF-FILE"), clues->form.place, hint,
         "a closing parenthesis is missing: the input ends inside this form", NIL);
}

// Characters

void reader_fail_undecodable(Reader *reader) {
    fail(reader, SYMBOL("READER-ERROR"), as_stream(reader->stream)->previous_place, NULL,
         "this text is not valid UTF-8; save the file as UTF-8", NIL);
}

// Returns the ASCII character that CHARACTER is mistaken for, a space if it is invisible, or 0.
static char intended_character(uint32_t character) {
    if (character <= ' ' || (character >= 0x7F && character < 0xA0)) return ' ';
    if (character == 0xAD || (character >= 0x200B && character <= 0x200F)) return ' ';
    if ((character >= 0x2028 && character <= 0x202E) || character == 0x2060) return ' ';
    if ((character >= 0x2010 && character <= 0x2015) || character == 0x2212) return '-';
    if ((character >= 0x2018 && character <= 0x201B) || character == 0xB4) return '\'';
    if ((character >= 0x201C && character <= 0x201F) || character == 0x2033) return '"';
    if (character == 0x2032) return '\'';
    if (character == 0x2217) return '*';
    if (character >= 0xFF01 && character <= 0xFF5E) return (char)(character - 0xFF01 + '!');
    return 0;
}

bool is_lookalike(uint32_t character) {
    return intended_character(character) != 0;
}

void reader_fail_lookalike(Reader *reader, uint32_t character) {
    char name[UNINAME_MAX], what[MESSAGE_SIZE], hint[MESSAGE_SIZE];
    bool is_named = unicode_character_name(character, name) != NULL;
    snprintf(what, sizeof what, "U+%04X (%s)", character, is_named ? name : "a control character");
    char intended = intended_character(character);
    snprintf(hint, sizeof hint, "type the ASCII %c instead; word processors and PDFs change it",
             intended);
    const char *advice = character == 0    ? "if the file is saved as UTF-16, save it as UTF-8"
                         : intended == ' ' ? "it cannot be seen: delete it, or type the line again"
                                           : hint;
    reader_fail(reader, as_stream(reader->stream)->previous_place, advice,
                "the character ~a is not Lisp syntax", string_from_utf8(what));
}
