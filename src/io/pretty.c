// Line filling, by the rules of the standard's section 22.2.1.1.
//
// Text waits in a buffer, and marks between its characters wait in a queue. The oldest mark is
// settled once its section (the text up to the next break that is no deeper) is known to fit on
// the line or not. So little more than a line is ever held, however long the output.
#include "io/pretty.h"

#include "object/error.h"
#include "object/heap.h"

typedef enum {
    MARK_FILL = BREAK_FILL,
    MARK_LINEAR = BREAK_LINEAR,
    MARK_NEWLINE, // one in the text itself: the next line is not indented
    MARK_BEGIN,
    MARK_END,
    MARK_ALIGN
} MarkKind;

typedef struct {
    MarkKind kind;
    size_t depth;  // how many blocks were open
    size_t column; // where it is if no waiting break is taken
} Mark;

// A block that has been found not to fit on one line.
typedef struct Block {
    struct Block *outer;
    size_t indentation;
    size_t section_line; // the line that its last break led to
} Block;

typedef struct Pretty {
    Value target;
    size_t width, line, depth;
    TextBuffer text;
    size_t text_column; // of the first character of `text`
    Mark *marks;
    size_t first, end, capacity; // the queue is marks[first] up to marks[end]
    Block *block;
} Pretty;

typedef enum { FITS, OVERFLOWS, UNDECIDED } Fit;

Value make_pretty_stream(Value target, size_t width) {
    Pretty *pretty = allocate(sizeof *pretty);
    pretty->target = target;
    pretty->width = width;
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

// Settling the marks

// Whether the section after the first mark fits. If FORCED, a line end is coming in any case.
static Fit section_fit(const Pretty *pretty, bool forced) {
    size_t depth = pretty->marks[pretty->first].depth;
    for (size_t i = pretty->first + 1; i < pretty->end; i++) {
        const Mark *mark = &pretty->marks[i];
        if (mark->column > pretty->width) return OVERFLOWS;
        if (mark->kind <= MARK_NEWLINE && mark->depth <= depth) return FITS;
    }
    return forced || end_column(pretty) > pretty->width ? OVERFLOWS : UNDECIDED;
}

// The space of the character #\  is no blank.
static bool ends_in_blank(const uint32_t *line, size_t length) {
    if (length == 0 || line[length - 1] != ' ') return false;
    return length < 3 || line[length - 3] != '#' || line[length - 2] != '\\';
}

// Writes out the line that MARK ends, and moves what follows it to the start of the next.
static void end_line(Pretty *pretty, Mark mark) {
    TextBuffer *text = &pretty->text;
    size_t used = mark.column - pretty->text_column, shown = used, rest = text->length - used;
    size_t indentation = mark.kind == MARK_NEWLINE ? 0 : pretty->block->indentation;
    while (mark.kind != MARK_NEWLINE && ends_in_blank(text->characters, shown)) shown--;
    stream_write_text(pretty->target, (Text){text->characters, shown});
    stream_write_character(pretty->target, '\n');
    buffer_reserve(text, indentation + 1);
    memmove(text->characters + indentation, text->characters + used, rest * sizeof(uint32_t));
    for (size_t i = 0; i < indentation; i++) text->characters[i] = ' ';
    text->length = indentation + rest;
    pretty->text_column = 0;
    for (size_t i = pretty->first; i < pretty->end; i++)
        pretty->marks[i].column += indentation - mark.column;
    pretty->line++;
    if (mark.kind != MARK_NEWLINE) pretty->block->section_line = pretty->line;
}

static void enter_block(Pretty *pretty, size_t column) {
    Block *block = allocate(sizeof *block);
    *block = (Block){pretty->block, column, pretty->line};
    pretty->block = block;
}

// A block that fits has no use for its marks.
static void skip_block(Pretty *pretty, size_t depth) {
    do pretty->first++;
    while (pretty->marks[pretty->first].kind != MARK_END ||
           pretty->marks[pretty->first].depth != depth);
}

// Acts on the first mark, or returns false if more text is needed to decide.
static bool settle_first(Pretty *pretty, bool forced) {
    Mark mark = pretty->marks[pretty->first];
    bool asks = mark.kind == MARK_BEGIN ||
                (mark.kind == MARK_FILL && pretty->line == pretty->block->section_line);
    Fit fit = asks ? section_fit(pretty, forced) : OVERFLOWS;
    if (fit == UNDECIDED) return false;
    if (mark.kind <= MARK_NEWLINE) {
        if (fit == OVERFLOWS) end_line(pretty, mark);
    } else if (mark.kind == MARK_BEGIN) {
        if (fit == FITS)
            skip_block(pretty, mark.depth);
        else
            enter_block(pretty, mark.column);
    } else if (mark.kind == MARK_END) {
        pretty->block = pretty->block->outer;
    } else {
        pretty->block->indentation = mark.column;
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
        marks = allocate_raw((2 * count + 16) * sizeof *marks);
        pretty->capacity = 2 * count + 16;
    }
    if (count > 0) memmove(marks, pretty->marks + pretty->first, count * sizeof *marks);
    pretty->marks = marks;
    pretty->first = 0;
    pretty->end = count;
}

static void add_mark(Value stream, MarkKind kind) {
    Pretty *pretty = as_stream(stream)->pretty;
    if (pretty == NULL) return;
    if (pretty->end == pretty->capacity) make_room_for_marks(pretty);
    if (kind == MARK_END) pretty->depth--;
    pretty->marks[pretty->end++] = (Mark){kind, pretty->depth, end_column(pretty)};
    if (kind == MARK_BEGIN) pretty->depth++;
    bool forced = kind == MARK_NEWLINE;
    if (forced || (kind <= MARK_LINEAR && end_column(pretty) > pretty->width))
        settle(pretty, forced);
}

void pretty_write(Value stream, Text text) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.characters[i] == '\n')
            add_mark(stream, MARK_NEWLINE);
        else
            buffer_add(&as_stream(stream)->pretty->text, text.characters[i]);
    }
}

void pretty_begin(Value stream) {
    add_mark(stream, MARK_BEGIN);
}

void pretty_end(Value stream) {
    add_mark(stream, MARK_END);
}

void pretty_align(Value stream) {
    add_mark(stream, MARK_ALIGN);
}

void pretty_break(Value stream, BreakKind kind) {
    add_mark(stream, (MarkKind)kind);
}

void pretty_finish(Value stream) {
    Pretty *pretty = as_stream(stream)->pretty;
    if (pretty == NULL) return;
    settle(pretty, false);
    stream_write_text(pretty->target, buffer_text(&pretty->text));
    stream_close(stream);
}
