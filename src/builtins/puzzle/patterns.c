// Pattern databases as heuristics: the builtin one, and those made of a user's own groups of tiles.
#include "builtins/puzzle/puzzle.h"

#include "compiler/compiler.h"

// What a heuristic of the user's groups has captured.
enum { CAPTURED_GOAL, CAPTURED_GROUPS, CAPTURED_COUNT };

void check_pattern_size(const Board *board) {
    if (board_cells(board) > PATTERN_MAX_CELLS)
        RAISE_BOARD_ERROR("pattern tables are for boards of up to ~d cells, and this one has ~d",
                          from_fixnum(PATTERN_MAX_CELLS), from_fixnum(board_cells(board)));
}

static Value estimate(const Board *board, const Board *goal, const TileGroups *groups) {
    Workshop shop = interactive_workshop();
    int distance = 0;
    check_puzzle_status(pattern_distance(&shop, board, goal, groups, &distance));
    return from_fixnum(distance);
}

BUILTIN(
    pattern_distance, "tilelisp:pattern-distance", "board &optional goal",
    "Returns the additive pattern-database estimate, which lies between the Manhattan\n"
    "distance and the optimum, for a board of up to 25 cells. The first call may build tables.\n"
    "Example:\n"
    "(<= 18 (pattern-distance '(7 2 4 5 0 6 8 3 1)) 26) ;=> T") {
    Board board, goal;
    BoardForm form = board_from_lisp(args[0], &board);
    goal_from_lisp(args[1], &board, form, &goal);
    check_pattern_size(&board);
    return estimate(&board, &goal, NULL);
}

// The user's groups

static void check_group_size(Value group, const Board *goal) {
    size_t length = list_length(group);
    int most = pattern_most_tiles(board_cells(goal));
    if (length > (size_t)most)
        RAISE_BOARD_ERROR(
            "the group ~s is too large: it has ~d tiles, and a table for a ~dx~d board "
            "can hold at most ~d",
            group, from_size(length), from_fixnum(goal->rows), from_fixnum(goal->columns),
            from_fixnum(most));
}

static int tile_of_group(Value tile, const Board *goal) {
    if (!is_fixnum(tile) || as_fixnum(tile) < 1 || as_fixnum(tile) >= board_cells(goal))
        RAISE_BOARD_ERROR(
            "~s is not a tile: those of a ~dx~d board are 1 to ~d, and the blank goes "
            "in no group",
            tile, from_fixnum(goal->rows), from_fixnum(goal->columns),
            from_fixnum(board_cells(goal) - 1));
    return (int)as_fixnum(tile);
}

static TileGroups groups_from_lisp(Value list, const Board *goal) {
    TileGroups groups = {0};
    uint8_t number = 0;
    FOR_EACH_CELL(group, list) {
        check_group_size(car(group), goal);
        if (car(group) != NIL) number++; // so that there are never more groups than tiles
        FOR_EACH_CELL(cell, car(group)) {
            uint8_t *known = &groups.of_tile[tile_of_group(car(cell), goal)];
            if (*known == number)
                RAISE_BOARD_ERROR("tile ~d is twice in the group ~s", car(cell), car(group));
            if (*known)
                RAISE_BOARD_ERROR(
                    "the groups overlap: tile ~d is in two of them, so its moves would "
                    "count twice",
                    car(cell));
            *known = number;
        }
    }
    return groups;
}

TileGroups groups_of_heuristic(Value function, const Board *board) {
    const Value *captured = as_function(function)->captured;
    Board goal;
    board_from_lisp(captured[CAPTURED_GOAL], &goal);
    if (board->rows != goal.rows || board->columns != goal.columns)
        RAISE_BOARD_ERROR(
            "this pattern heuristic is for ~dx~d boards, and the board is ~dx~d: give "
            "make-pattern-heuristic a :size",
            from_fixnum(goal.rows), from_fixnum(goal.columns), from_fixnum(board->rows),
            from_fixnum(board->columns));
    return groups_from_lisp(captured[CAPTURED_GROUPS], &goal);
}

BUILTIN_BODY(grouped_distance) {
    Value function = args[FRAME_FUNCTION];
    Board board, goal;
    BoardForm form = board_from_lisp(args[0], &board);
    TileGroups groups = groups_of_heuristic(function, &board);
    goal_from_lisp(or_default(args[1], as_function(function)->captured[CAPTURED_GOAL]), &board,
                   form, &goal);
    return estimate(&board, &goal, &groups);
}

bool is_grouped_heuristic(Value function) {
    return as_function(function)->kind == FUNCTION_BUILTIN &&
           as_function(function)->body == lisp_grouped_distance;
}

BUILTIN(
    grouped_heuristic, "grouped-heuristic", "groups goal",
    "Returns the heuristic of MAKE-PATTERN-HEURISTIC for the board GOAL, with its tables ready.\n"
    "It keeps both lists.") {
    Board goal;
    board_from_lisp(args[1], &goal);
    check_pattern_size(&goal);
    TileGroups groups = groups_from_lisp(args[0], &goal);
    estimate(&goal, &goal, &groups);
    Prototype *prototype = make_prototype(
        SYMBOL("PATTERN-HEURISTIC"), LIST(SYMBOL("BOARD"), SYMBOL("&OPTIONAL"), SYMBOL("GOAL")));
    prototype->module = KEYWORD("PUZZLE");
    prototype->capture_count = CAPTURED_COUNT;
    Function *heuristic = make_function(prototype, lisp_grouped_distance);
    heuristic->captured[CAPTURED_GOAL] = args[1];
    heuristic->captured[CAPTURED_GROUPS] = args[0];
    return tag_pointer(heuristic, TAG_FUNCTION);
}
