// Boards and goals as people write them in Lisp, and the faults that they can have.
#include "builtins/puzzle/puzzle.h"

#include <stdio.h>

#include "object/text.h"

// A board's elements in reading order, before they are known to be tiles.
typedef struct {
    const char *prefix; // of each message
    int count;
    Value items[BOARD_MAX_CELLS];
} BoardElements;

// MESSAGE is a string literal, and at least one Value follows it.
#define RAISE_FAULT(elements, message, ...)                                                        \
    RAISE_BOARD_ERROR("~a" message, string_from_utf8((elements)->prefix), __VA_ARGS__)

_Noreturn static void raise_plain_fault(const BoardElements *elements, const char *message) {
    RAISE_FAULT(elements, "~a", string_from_utf8(message));
}

// Shapes

// Adds the elements of LIST, and returns how many it had. A circular list is simply too long.
static int gather(BoardElements *elements, Value list) {
    int before = elements->count;
    for (; is_cons(list); list = as_cons(list)->cdr) {
        if (elements->count == BOARD_MAX_CELLS)
            raise_plain_fault(elements, "more than 256 elements: the largest board is 16x16");
        elements->items[elements->count++] = as_cons(list)->car;
    }
    if (list != NIL) RAISE_FAULT(elements, "the list has a dot before ~s", list);
    return elements->count - before;
}

static void gather_square(BoardElements *elements, Value list, Board *board) {
    int count = gather(elements, list), side = BOARD_MIN_SIDE;
    while (side * side < count) side++;
    if (elements->items[0] == SYMBOL("QUOTE"))
        raise_plain_fault(elements, "there is a quote too many: a quoted list needs none inside");
    if (count == 1) raise_plain_fault(elements, "1 element is too few: the smallest board is 2x2");
    if (side * side != count)
        RAISE_FAULT(elements, "~d elements do not make a square board", from_fixnum(count));
    board->rows = board->columns = side;
}

static void gather_rows(BoardElements *elements, Value rows, Board *board) {
    for (; is_cons(rows); rows = as_cons(rows)->cdr) {
        Value row = as_cons(rows)->car, number = from_fixnum(++board->rows);
        if (!is_list(row)) RAISE_FAULT(elements, "row ~d is ~s, which is not a list", number, row);
        int length = gather(elements, row);
        if (board->rows == 1) board->columns = length;
        if (length != board->columns)
            RAISE_FAULT(elements, "row ~d has length ~d, but row 1 has length ~d", number,
                        from_fixnum(length), from_fixnum(board->columns));
    }
    if (rows != NIL) RAISE_FAULT(elements, "the list has a dot before ~s", rows);
    if (board->rows < BOARD_MIN_SIDE || board->rows > BOARD_MAX_SIDE ||
        board->columns < BOARD_MIN_SIDE || board->columns > BOARD_MAX_SIDE)
        RAISE_FAULT(elements, "the rows make a ~dx~d board, but boards go from 2x2 to 16x16",
                    from_fixnum(board->rows), from_fixnum(board->columns));
}

// Tiles

static bool is_blank_symbol(Value value) {
    if (!is_symbol(value)) return false;
    const String *name = as_string(as_symbol(value)->name);
    if (name->length != 1) return false;
    uint32_t letter = name->characters[0];
    return letter == '_' || letter == 'B' || letter == 'b' || letter == 'X' || letter == 'x';
}

static uint8_t tile_from_lisp(const BoardElements *elements, Value item) {
    // Values compare as unsigned words, so a negative number fails this test too.
    if (is_fixnum(item) && item < from_fixnum(elements->count)) return (uint8_t)as_fixnum(item);
    if (is_blank_symbol(item)) return 0;
    if (is_cons(item)) raise_plain_fault(elements, "a list stands where a tile should be");
    RAISE_FAULT(elements, "~s is not a tile: the tiles are 1 to ~d, and the blank is 0, b, _ or x",
                item, from_fixnum(elements->count - 1));
}

_Noreturn static void raise_repeat(const BoardElements *elements, const Board *board, int tile) {
    int times[BOARD_MAX_CELLS] = {0}, missing = 0;
    for (int cell = 0; cell < elements->count; cell++) times[board->tiles[cell]]++;
    while (times[missing] > 0) missing++;
    char text[24];
    (void)snprintf(text, sizeof text, "%d times", times[tile]);
    Value how_often = string_from_utf8(times[tile] == 2 ? "twice" : text);
    if (tile == 0)
        RAISE_FAULT(elements, "the blank appears ~a and ~d is missing", how_often,
                    from_fixnum(missing));
    RAISE_FAULT(elements, "tile ~d appears ~a and ~d is missing", from_fixnum(tile), how_often,
                missing == 0 ? string_from_utf8("the blank") : from_fixnum(missing));
}

// Sets the board's tiles, and returns the blank as it was written.
static Value place_tiles(const BoardElements *elements, Board *board) {
    uint64_t seen[BOARD_MAX_CELLS / 64] = {0};
    int repeated = -1;
    Value blank = NIL;
    for (int cell = 0; cell < elements->count; cell++) {
        uint8_t tile = board->tiles[cell] = tile_from_lisp(elements, elements->items[cell]);
        uint64_t bit = (uint64_t)1 << tile % 64;
        if ((seen[tile / 64] & bit) != 0 && repeated < 0) repeated = tile;
        seen[tile / 64] |= bit;
        if (tile == 0) blank = elements->items[cell];
    }
    if (repeated >= 0) raise_repeat(elements, board, repeated);
    return blank;
}

// Boards and goals

static BoardForm convert(Value list, Board *board, const char *prefix) {
    BoardElements elements;
    elements.prefix = prefix;
    elements.count = 0;
    *board = (Board){0};
    bool has_rows = is_cons(as_cons(list)->car);
    (has_rows ? gather_rows : gather_square)(&elements, list, board);
    return (BoardForm){has_rows, place_tiles(&elements, board)};
}

BoardForm board_from_lisp(Value list, Board *board) {
    if (!is_cons(list))
        RAISE_BOARD_ERROR("~s is not a board, which is a list such as (1 0 2 3 4 5 6 7 8)", list);
    return convert(list, board, "");
}

bool is_goal_keyword(Value value) {
    return value == KEYWORD("BLANK-FIRST") || value == KEYWORD("BLANK-LAST") ||
           value == KEYWORD("SPIRAL");
}

void goal_from_lisp(Value goal, const Board *board, BoardForm form, Board *result) {
    if (goal == MISSING && is_symbol(form.blank))
        RAISE_BOARD_ERROR("a board with ~a for the blank needs a goal: give :blank-last, "
                          ":blank-first or a board",
                          form.blank);
    if (goal == MISSING || is_goal_keyword(goal)) {
        GoalLayout layout = goal == KEYWORD("SPIRAL")       ? GOAL_SPIRAL
                            : goal == KEYWORD("BLANK-LAST") ? GOAL_BLANK_LAST
                                                            : GOAL_BLANK_FIRST;
        board_goal(result, board->rows, board->columns, layout);
        return;
    }
    if (!is_cons(goal))
        RAISE_BOARD_ERROR("~s is not a goal: give a board, :blank-first, :blank-last or :spiral",
                          goal);
    convert(goal, result, "in the goal, ");
    if (result->rows != board->rows || result->columns != board->columns)
        RAISE_BOARD_ERROR("the goal is ~dx~d, but the board is ~dx~d", from_fixnum(result->rows),
                          from_fixnum(result->columns), from_fixnum(board->rows),
                          from_fixnum(board->columns));
}

static Value cells_to_list(const Board *board, int first, int end, Value blank) {
    Value list = NIL;
    for (int cell = end - 1; cell >= first; cell--)
        list = cons(board->tiles[cell] != 0 ? from_fixnum(board->tiles[cell]) : blank, list);
    return list;
}

Value board_to_lisp(const Board *board, BoardForm form) {
    if (!form.has_rows) return cells_to_list(board, 0, board_cells(board), form.blank);
    Value rows = NIL;
    for (int end = board_cells(board); end > 0; end -= board->columns)
        rows = cons(cells_to_list(board, end - board->columns, end, form.blank), rows);
    return rows;
}

BUILTIN(board_tiles, "board-tiles", "board",
        "Returns the tiles of BOARD as a flat list with 0 for the blank, and its numbers of rows\n"
        "and columns.") {
    Board board;
    board_from_lisp(args[0], &board);
    return RETURN_VALUES(board_to_lisp(&board, (BoardForm){false, from_fixnum(0)}),
                         from_fixnum(board.rows), from_fixnum(board.columns));
}

BUILTIN(resolve_goal, "resolve-goal", "board goal",
        "Returns GOAL, or the default goal for NIL, as a board with BOARD's form and blank.") {
    Board board, goal;
    BoardForm form = board_from_lisp(args[0], &board);
    goal_from_lisp(args[1] == NIL ? MISSING : args[1], &board, form, &goal);
    return board_to_lisp(&goal, form);
}
