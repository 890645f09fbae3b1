// Line filling, by the rules of the standard's section 22.2.1.1.
//
// Text waits in a buffer, and marks between its characters wait in a queue. The oldest mark is
// settled once its section (the text up to the next break that is no deeper) is known to fit on
// the line or not. So little more than a line is ever held, however long the output.
#include "io/pretty.h"

#include "object/error.h"
#include "object/heap.h"

// The order matters: the conditional breaks come first, then those that are always taken, and then
// the start of a block. The code compares kinds with <= to ask for these groups.
typedef enum {
    MARK_FILL = BREAK_FILL,
    MARK_LINEAR = BREAK_LINEAR,
    MARK_MISER = BREAK_MISER,
    MARK_MANDATORY = BREAK_MANDATORY,
    MARK_NEWLINE, // one in the text itself: the next line is not indented
    MARK_BEGIN,
    MARK_END,
    MARK_INDENT,
    MARK_INDENT_FROM_HERE,
    MARK_TAB
} MarkKind;

typedef struct {
    MarkKind kind;
    size_t depth;   // how many blocks were open
    size_t column;  // where it is if no waiting break is taken
    int64_t amount; // of an indentation, a block's prefix, or the spaces that follow a tab
    union {
        const char *suffix;
        Tab tab;
    };
} Mark;

// A block that has been found not to fit on one line.
typedef struct Block {
    struct Block *outer;
    size_t start, indentation;
    size_t section_line, section_column; // where its last break led to
    Text margin;                         // what each of its lines starts with
    const char *suffix;
} Block;

typedef struct Pretty {
    Value target;
    Page page;
    size_t line, depth;
    bool has_tabs;
    TextBuffer text;
    size_t text_column; // of the first character of `text`
    Mark *marks;
    size_t first, end, capacity; // the queue is marks[first] up to marks[end]
    Block *block;
} Pretty;

typedef enum { FITS, OVERFLOWS, UNDECIDED } Fit;

Value make_pretty_stream(Value target, Page page) {
    Pretty *pretty = allocate(sizeof *pretty);
    pretty->target = target;
    pretty->page = page;
    pretty->text_column = stream_column(target);
    pretty->block = allocate(sizeof(Block));
    Stream *stream = make_stream(STREAM_PRETTY, false, true);
    stream->pretty = pretty;
    return from_object(stream);
}

static size_t end_column(const Pretty *pretty) {
    return pretty->text_column + pretty->text.length;
}

size_t pretty_column(Value stream) {
    return end_column(as_stream(stream)->pretty);
}

bool pretty_is_full(Value stream) {
    const Pretty *pretty = as_stream(stream)->pretty;
    return pretty != NULL && pretty->line >= pretty->page.line_limit;
}

// Puts SIZE spaces in place of the OLD_SIZE characters at INDEX.
static void set_spaces(TextBuffer *text, size_t index, size_t old_size, size_t size) {
    buffer_reserve(text, size + 1);
    uint32_t *start = text->characters + index;
    memmove(start + size, start + old_size, (text->length - index - old_size) * sizeof *start);
    for (size_t i = 0; i < size; i++) start[i] = ' ';
    text->length += size - old_size;
}

// Tabs

size_t tab_size(Tab tab, size_t column) {
    size_t wanted = (size_t)tab.column, step = (size_t)tab.step;
    if (tab.is_relative)
        return step == 0 ? wanted : (column + wanted + step - 1) / step * step - column;
    if (column < wanted) return wanted - column;
    return step == 0 ? 0 : step - (column - wanted) % step;
}

// Gives each waiting tab the spaces that it needs where it now stands.
static void expand_tabs(Pretty *pretty) {
    size_t section = pretty->block->section_column, shift = 0;
    for (Mark *mark = pretty->marks + pretty->first; mark < pretty->marks + pretty->end; mark++) {
        mark->column += shift;
        if (mark->kind <= MARK_BEGIN) section = mark->column;
        if (mark->kind != MARK_TAB) continue;
        size_t origin = mark->tab.is_in_section && section <= mark->column ? section : 0;
        size_t size = tab_size(mark->tab, mark->column - origin);
        set_spaces(&pretty->text, mark->column - pretty->text_column, (size_t)mark->amount, size);
        shift += size - (size_t)mark->amount;
        mark->amount = (int64_t)size;
    }
}

// Settling the marks

// Whether the section after the first mark fits. If FORCED, a line end is coming in any case.
// The spaces of a tab do not count until some text follows them.
static Fit section_fit(const Pretty *pretty, bool forced) {
    size_t depth = pretty->marks[pretty->first].depth;
    size_t room = pretty->page.width; // or the end of a tab that starts within that
    for (size_t i = pretty->first + 1; i < pretty->end; i++) {
        const Mark *mark = &pretty->marks[i];
        if (mark->column > room) return OVERFLOWS;
        if (mark->kind <= MARK_NEWLINE && mark->depth <= depth) return FITS;
        if (mark->kind == MARK_TAB && mark->column + (size_t)mark->amount > room)
            room = mark->column + (size_t)mark->amount;
    }
    return forced || end_column(pretty) > room ? OVERFLOWS : UNDECIDED;
}

// The space of the character #\  is no blank.
static bool ends_in_blank(const uint32_t *line, size_t length) {
    if (length == 0 || line[length - 1] != ' ') return false;
    return length < 3 || line[length - 3] != '#' || line[length - 2] != '\\';
}

// At the line limit, this closes every open block and sends the rest of the output nowhere.
static void start_line(Pretty *pretty) {
    if (++pretty->line < pretty->page.line_limit) {
        stream_write_character(pretty->target, '\n');
        return;
    }
    stream_write_utf8(pretty->target, " ..");
    for (const Block *block = pretty->block; block->outer != NULL; block = block->outer)
        stream_write_utf8(pretty->target, block->suffix);
    pretty->target = make_composite_stream(STREAM_BROADCAST, NIL);
}

// Writes out the line that MARK ends, and moves what follows it to the start of the next.
static void end_line(Pretty *pretty, Mark mark) {
    TextBuffer *text = &pretty->text;
    Block *block = pretty->block;
    bool is_literal = mark.kind == MARK_NEWLINE;
    size_t used = mark.column - pretty->text_column, shown = used;
    size_t indentation = is_literal ? block->margin.length : block->indentation;
    while (!is_literal && ends_in_blank(text->characters, shown)) shown--;
    stream_write_text(pretty->target, (Text){text->characters, shown});
    start_line(pretty);
    set_spaces(text, 0, used, indentation);
    for (size_t i = 0; i < block->margin.length; i++)
        text->characters[i] = block->margin.characters[i];
    pretty->text_column = 0;
    for (size_t i = pretty->first; i < pretty->end; i++)
        pretty->marks[i].column += indentation - mark.column;
    if (!is_literal) {
        block->section_line = pretty->line;
        block->section_column = indentation;
    }
    if (pretty->has_tabs) expand_tabs(pretty);
}

// The margin of the block that MARK begins: that of the block round it, and its own prefix.
static Text extended_margin(const Pretty *pretty, Mark mark) {
    size_t length = (size_t)mark.amount, end = mark.column - pretty->text_column;
    Text outer = pretty->block->margin;
    if (length == 0 || length > end || outer.length + length > mark.column) return outer;
    TextBuffer margin = {0};
    buffer_add_text(&margin, outer);
    set_spaces(&margin, outer.length, 0, mark.column - length - outer.length);
    buffer_add_text(&margin, (Text){pretty->text.characters + end - length, length});
    return buffer_text(&margin);
}

static bool is_misering(const Pretty *pretty) {
    return pretty->page.miser_width != 0 &&
           pretty->block->start + pretty->page.miser_width >= pretty->page.width;
}

static void indent_to(Block *block, int64_t column) {
    block->indentation =
        column > (int64_t)block->margin.length ? (size_t)column : block->margin.length;
}

static void enter_block(Pretty *pretty, Mark mark) {
    Block *block = allocate(sizeof *block);
    *block = (Block){.outer = pretty->block,
                     .start = mark.column,
                     .section_line = pretty->line,
                     .section_column = mark.column,
                     .margin = extended_margin(pretty, mark),
                     .suffix = mark.suffix};
    indent_to(block, (int64_t)mark.column);
    pretty->block = block;
}

// A block that fits has no use for its marks.
static void skip_block(Pretty *pretty, size_t depth) {
    do pretty->first++;
    while (pretty->marks[pretty->first].kind != MARK_END ||
           pretty->marks[pretty->first].depth != depth);
}

// What the first mark makes of its section: OVERFLOWS for a break that is to be taken.
static Fit judge_first(const Pretty *pretty, bool forced) {
    switch (pretty->marks[pretty->first].kind) {
    case MARK_FILL:
        if (is_misering(pretty) || pretty->line > pretty->block->section_line) return OVERFLOWS;
        return section_fit(pretty, forced);
    case MARK_MISER: return is_misering(pretty) ? OVERFLOWS : FITS;
    case MARK_BEGIN: return section_fit(pretty, forced);
    default: return OVERFLOWS;
    }
}

// Acts on the first mark, or returns false if more text is needed to decide.
static bool settle_first(Pretty *pretty, bool forced) {
    Mark mark = pretty->marks[pretty->first];
    Fit fit = judge_first(pretty, forced);
    if (fit == UNDECIDED) return false;
    if (mark.kind <= MARK_NEWLINE) {
        if (fit == OVERFLOWS) end_line(pretty, mark);
    } else if (mark.kind == MARK_BEGIN) {
        if (fit == FITS)
            skip_block(pretty, mark.depth);
        else
            enter_block(pretty, mark);
    } else if (mark.kind == MARK_END) {
        if (pretty->block->outer != NULL) pretty->block = pretty->block->outer;
    } else if (mark.kind != MARK_TAB && !is_misering(pretty)) {
        size_t origin = mark.kind == MARK_INDENT ? pretty->block->start : mark.column;
        indent_to(pretty->block, (int64_t)origin + mark.amount);
    }
    return true;
}

static void settle(Pretty *pretty, bool forced) {
    while (pretty->first < pretty->end && settle_first(pretty, forced)) pretty->first++;
}

// Adding text and marks

static void make_room_for_marks(Pretty *pretty) {
    size_t count = pretty->end - pretty->first;
    Mark *marks = pretty->marks;
    if (count >= pretty->capacity / 2) {
        marks = allocate((2 * count + 16) * sizeof *marks);
        pretty->capacity = 2 * count + 16;
    }
    if (count > 0) memmove(marks, pretty->marks + pretty->first, count * sizeof *marks);
    pretty->marks = marks;
    pretty->first = 0;
    pretty->end = count;
}

static void add_mark(Value stream, Mark mark) {
    Pretty *pretty = as_stream(stream)->pretty;
    if (pretty == NULL) return;
    if (pretty->end == pretty->capacity) make_room_for_marks(pretty);
    if (mark.kind == MARK_END) pretty->depth--;
    mark.depth = pretty->depth;
    mark.column = end_column(pretty);
    pretty->marks[pretty->end++] = mark;
    if (mark.kind == MARK_BEGIN) pretty->depth++;
    if (mark.kind == MARK_TAB) {
        pretty->has_tabs = true;
        expand_tabs(pretty);
    }
    // Marks are left to wait until something has to be decided: a line ends, or has grown too long.
    bool forced = mark.kind == MARK_NEWLINE || mark.kind == MARK_MANDATORY;
    if (forced || (mark.kind <= MARK_MISER && end_column(pretty) > pretty->page.width))
        settle(pretty, forced);
}

void pretty_write(Value stream, Text text) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.characters[i] == '\n')
            add_mark(stream, (Mark){.kind = MARK_NEWLINE});
        else
            buffer_add(&as_stream(stream)->pretty->text, text.characters[i]);
    }
}

void pretty_begin(Value stream, size_t prefix_length, const char *suffix) {
    add_mark(stream,
             (Mark){.kind = MARK_BEGIN, .amount = (int64_t)prefix_length, .suffix = suffix});
}

void pretty_end(Value stream) {
    add_mark(stream, (Mark){.kind = MARK_END});
}

void pretty_indent(Value stream, bool is_from_here, int64_t amount) {
    add_mark(stream,
             (Mark){.kind = is_from_here ? MARK_INDENT_FROM_HERE : MARK_INDENT, .amount = amount});
}

void pretty_break(Value stream, BreakKind kind) {
    add_mark(stream, (Mark){.kind = (MarkKind)kind});
}

void pretty_tab(Value stream, Tab tab) {
    add_mark(stream, (Mark){.kind = MARK_TAB, .tab = tab});
}

void pretty_finish(Value stream) {
    Pretty *pretty = as_stream(stream)->pretty;
    if (pretty == NULL) return;
    settle(pretty, false);
    stream_write_text(pretty->target, buffer_text(&pretty->text));
    stream_close(stream);
}
