// Finds open lists, strings and comments in unfinished text, and indents it as Emacs would.
#include "cli/syntax.h"

#include "object/value.h"

#include <ctype.h>
#include <strings.h>
#include <unistr.h>
#include <uniwidth.h>

enum { TAB_WIDTH = 8 };

typedef struct {
    const char *text;
    int at, end;
    int wanted_depth; // `open` follows the lists of this depth
    Syntax syntax;
} Scanner;

static bool take(Scanner *scanner, const char *expected) {
    int length = (int)strlen(expected);
    if (scanner->at + length > scanner->end ||
        strncmp(scanner->text + scanner->at, expected, (size_t)length) != 0)
        return false;
    scanner->at += length;
    return true;
}

// Each skip_ function leaves its context set if the text ends first.
static void skip_until(Scanner *scanner, char closer, Context context) {
    while (scanner->at < scanner->end) {
        char character = scanner->text[scanner->at++];
        if (character == closer) return;
        if (character == '\\' && context != IN_COMMENT) scanner->at++;
    }
    scanner->syntax.context = context;
}

static void skip_block_comment(Scanner *scanner) {
    int depth = 1;
    while (depth > 0 && scanner->at < scanner->end) {
        if (take(scanner, "|#"))
            depth--;
        else if (take(scanner, "#|"))
            depth++;
        else
            scanner->at++;
    }
    if (depth > 0) scanner->syntax.context = IN_BLOCK_COMMENT;
}

static void scan_code(Scanner *scanner, char character) {
    Syntax *syntax = &scanner->syntax;
    syntax->after_prefix = character == '\'' || character == '`';
    switch (character) {
    case '"': skip_until(scanner, '"', IN_STRING); break;
    case '|': skip_until(scanner, '|', IN_NAME); break;
    case '\\':
        if (scanner->at++ == scanner->end) syntax->context = IN_NAME;
        break;
    case '(':
        if (++syntax->depth == scanner->wanted_depth) syntax->open = scanner->at - 1;
        break;
    case ')':
        if (syntax->depth == 0)
            syntax->has_extra_parenthesis = true;
        else
            syntax->depth--;
        break;
    default: break;
    }
}

static Syntax scan(const char *text, int end, int wanted_depth) {
    Scanner scanner = {text, 0, end, wanted_depth, {.context = IN_CODE, .open = -1}};
    while (scanner.at < end) {
        if (take(&scanner, ";"))
            skip_until(&scanner, '\n', IN_COMMENT);
        else if (take(&scanner, "#|"))
            skip_block_comment(&scanner);
        else if (isspace((unsigned char)text[scanner.at]))
            scanner.at++;
        else
            scan_code(&scanner, text[scanner.at++]);
    }
    return scanner.syntax;
}

// The first pass learns the depth, and the second which list was last opened at that depth.
Syntax syntax_at(const char *text, int end) {
    return scan(text, end, scan(text, end, 0).depth);
}

bool is_finished(const char *text, int end) {
    Syntax syntax = scan(text, end, 0);
    if (syntax.has_extra_parenthesis) return true;
    return syntax.depth == 0 && !syntax.after_prefix &&
           (syntax.context == IN_CODE || syntax.context == IN_COMMENT);
}

int line_start(const char *text, int offset) {
    while (offset > 0 && text[offset - 1] != '\n') offset--;
    return offset;
}

static int column_of(const char *text, int offset, int margin) {
    int at = line_start(text, offset), column = at == 0 ? margin : 0;
    while (at < offset) {
        ucs4_t character;
        at += u8_mbtouc(&character, (const uint8_t *)text + at, (size_t)(offset - at));
        column += character == '\t' ? TAB_WIDTH - column % TAB_WIDTH : uc_width(character, "UTF-8");
    }
    return column < 0 ? 0 : column;
}

// Whether the operator NAME has a body, which is indented by two. A final * stands for any ending.
static bool has_body(const char *name, size_t length) {
    static const char *const patterns[] = {"def*",
                                           "with-*",
                                           "do",
                                           "do-*",
                                           "dolist",
                                           "dotimes",
                                           "let*",
                                           "prog*",
                                           "when",
                                           "unless",
                                           "lambda",
                                           "flet",
                                           "labels",
                                           "macrolet",
                                           "block",
                                           "catch",
                                           "case",
                                           "ecase",
                                           "typecase",
                                           "etypecase",
                                           "handler-*",
                                           "unwind-protect",
                                           "destructuring-bind",
                                           "multiple-value-bind",
                                           "eval-when"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        size_t fixed = strcspn(patterns[i], "*");
        bool fits =
            length == fixed || (length > fixed && (patterns[i][fixed] || name[fixed] == '*'));
        if (fits && strncasecmp(name, patterns[i], fixed) == 0) return true;
    }
    return false;
}

int indentation_at(const char *text, int end, int margin) {
    Syntax syntax = syntax_at(text, end);
    if (syntax.open < 0 || syntax.context == IN_STRING || syntax.context == IN_NAME) return 0;
    const char *name = text + syntax.open + 1;
    size_t length = strcspn(name, " \t\n()\";");
    int column = column_of(text, syntax.open, margin);
    bool is_data = isdigit((unsigned char)*name) || (syntax.open > 0 && name[-2] == '\'');
    if (length == 0 || is_data) return column + 1;
    if (has_body(name, length)) return column + 2;
    int argument = syntax.open + 1 + (int)(length + strspn(name + length, " \t"));
    bool has_argument = argument < end && text[argument] != '\n' && text[argument] != ';';
    return has_argument ? column_of(text, argument, margin) : column + 1;
}
