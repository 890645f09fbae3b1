// Builtins on single boards: moves, heuristics, solvability and exact distances.
#include "builtins/puzzle/puzzle.h"

#include "puzzle/search/exact.h"

// Moves

BUILTIN(neighbors, "tilelisp:neighbors", "board",
        "Returns the boards one move from BOARD, the blank going up, right, left and down.\n"
        "Example:\n"
        "(neighbors '(0 1 2 3)) ;=> ((1 0 2 3) (2 1 0 3))") {
    Board board;
    BoardForm form = board_from_lisp(args[0], &board);
    int cells[4], blank = board_find(&board, 0);
    Value boards = NIL;
    for (int i = board_adjacent(&board, blank, ORDER_ASTAR, cells) - 1; i >= 0; i--) {
        board_swap(&board, blank, cells[i]);
        boards = cons(board_to_lisp(&board, form), boards);
        board_swap(&board, blank, cells[i]);
    }
    return boards;
}

BUILTIN(neighbor, "tilelisp:neighbor", "board",
        "Another name for NEIGHBORS: returns the boards one move from BOARD.\n"
        "Example:\n"
        "(neighbor '(1 2 3 b)) ;=> ((1 b 3 2) (1 2 b 3))") {
    return lisp_neighbors(args, count);
}

BUILTIN(movable_tiles, "tilelisp:movable-tiles", "board",
        "Returns the tiles above, left of, right of and below the blank: the order of IDA*.\n"
        "Example:\n"
        "(movable-tiles '(7 2 4 5 0 6 8 3 1)) ;=> (2 5 6 3)") {
    Board board;
    board_from_lisp(args[0], &board);
    int cells[4];
    Value tiles = NIL;
    for (int i = board_adjacent(&board, board_find(&board, 0), ORDER_IDA, cells) - 1; i >= 0; i--)
        tiles = cons(from_fixnum(board.tiles[cells[i]]), tiles);
    return tiles;
}

BUILTIN(move_tile, "tilelisp:move-tile", "board tile",
        "Returns a new board: BOARD with TILE slid into the blank, which it must be next to.\n"
        "Example:\n"
        "(move-tile '(1 0 2 3 4 5 6 7 8) 4) ;=> (1 4 2 3 0 5 6 7 8)") {
    Board board;
    BoardForm form = board_from_lisp(args[0], &board);
    Value tile = args[1];
    if (!is_fixnum(tile) || as_fixnum(tile) < 1 || as_fixnum(tile) >= board_cells(&board))
        RAISE_BOARD_ERROR("~s is not a tile: the tiles are 1 to ~d", tile,
                          from_fixnum(board_cells(&board) - 1));
    if (!board_move_tile(&board, (int)as_fixnum(tile)))
        RAISE_BOARD_ERROR("tile ~d is not next to the blank", tile);
    return board_to_lisp(&board, form);
}

// Makes the move that turns BOARD into NEXT and returns its tile, or 0 if there is no such move.
static int move_towards(Board *board, const Board *next) {
    if (board->rows != next->rows || board->columns != next->columns) return 0;
    int tile = board->tiles[board_find(next, 0)];
    return board_move_tile(board, tile) && board_equal(board, next) ? tile : 0;
}

BUILTIN(path_tiles, "tilelisp:path-tiles", "boards",
        "Returns the tiles moved along BOARDS, a path such as ASTAR returns.\n"
        "Example:\n"
        "(path-tiles (astar '(1 2 3 4 b 5 7 8 6) :blank-last)) ;=> (5 6)") {
    if (!is_list(args[0])) RAISE_BOARD_ERROR("~s is not a path: give a list of boards", args[0]);
    size_t length = list_length(args[0]);
    ListBuilder tiles = EMPTY_LIST_BUILDER;
    Board board, next;
    Value rest = args[0];
    if (length > 0) board_from_lisp(car(rest), &board);
    for (size_t step = 1; step < length; step++) {
        rest = cdr(rest);
        board_from_lisp(car(rest), &next);
        int tile = move_towards(&board, &next);
        if (tile == 0)
            RAISE_BOARD_ERROR("boards ~d and ~d of the path are not one move apart",
                              from_size(step), from_size(step + 1));
        list_add(&tiles, from_fixnum(tile));
    }
    return tiles.head;
}

// Heuristics

// Returns what FUNCTION makes of the board in args[0] and the goal in args[1].
static int measure(int (*function)(const Board *, const Board *), const Value *args) {
    Board board, goal;
    BoardForm form = board_from_lisp(args[0], &board);
    goal_from_lisp(args[1], &board, form, &goal);
    return function(&board, &goal);
}

BUILTIN(manhattan, "tilelisp:manhattan", "board &optional goal",
        "Returns the sum of the tiles' grid distances from their places in GOAL. The blank is\n"
        "not a tile.\n"
        "Example:\n"
        "(manhattan '(7 2 4 5 0 6 8 3 1)) ;=> 18") {
    return from_fixnum(measure(manhattan_distance, args));
}

BUILTIN(h2, "tilelisp:h2", "board &optional goal",
        "Another name for MANHATTAN: returns the sum of the tiles' distances from GOAL.\n"
        "Example:\n"
        "(h2 '(1 2 3 4 b 5 7 8 6) '(1 2 3 4 5 6 7 8 b)) ;=> 2") {
    return lisp_manhattan(args, count);
}

BUILTIN(misplaced, "tilelisp:misplaced", "board &optional goal",
        "Returns the number of tiles that are not where GOAL has them. The blank is not a tile.\n"
        "Example:\n"
        "(misplaced '(7 2 4 5 0 6 8 3 1)) ;=> 8") {
    return from_fixnum(measure(misplaced_tiles, args));
}

BUILTIN(h1, "tilelisp:h1", "board &optional goal",
        "Another name for MISPLACED: returns the number of tiles out of place.\n"
        "Example:\n"
        "(h1 '(1 2 3 4 b 5 7 8 6) '(1 2 3 4 5 6 7 8 b)) ;=> 2") {
    return lisp_misplaced(args, count);
}

BUILTIN(linear_conflict, "tilelisp:linear-conflict", "board &optional goal",
        "Returns the Manhattan distance, plus 2 for each tile that must leave its goal row or\n"
        "column for the others there to be in order.\n"
        "Example:\n"
        "(linear-conflict '(0 2 1 3 4 5 6 8 7)) ;=> 8") {
    return from_fixnum(measure(linear_conflict, args));
}

Heuristic native_heuristic(Value function) {
    if (as_function(function)->kind != FUNCTION_BUILTIN) return HEURISTIC_CALLBACK;
    BuiltinBody *body = as_function(function)->body;
    if (body == lisp_manhattan || body == lisp_h2) return HEURISTIC_MANHATTAN;
    if (body == lisp_misplaced || body == lisp_h1) return HEURISTIC_MISPLACED;
    if (body == lisp_linear_conflict) return HEURISTIC_LINEAR_CONFLICT;
    return body == lisp_pattern_distance || is_grouped_heuristic(function)
               ? HEURISTIC_PATTERN_DISTANCE
               : HEURISTIC_CALLBACK;
}

static int solvable(const Board *board, const Board *goal) {
    return board_solvable(board, goal);
}

BUILTIN(solvablep, "tilelisp:solvablep", "board &optional goal",
        "Returns T if moves can turn BOARD into GOAL. Parity decides, so there is no search.\n"
        "Example:\n"
        "(solvablep '(0 2 1 3 4 5 6 7 8)) ;=> NIL") {
    return from_bool(measure(solvable, args) != 0);
}

// Small boards, all of whose distances are known. The checkers rest on these.

static BoardForm small_board_from_lisp(Value list, Board *board) {
    BoardForm form = board_from_lisp(list, board);
    if (board_cells(board) > EXACT_MAX_CELLS)
        RAISE_BOARD_ERROR("boards of ~d cells are too many to list",
                          from_fixnum(board_cells(board)));
    return form;
}

BUILTIN(board_rank, "board-rank", "board",
        "Returns the place, from 0, of a board of up to ten cells among all of its shape.") {
    Board board;
    small_board_from_lisp(args[0], &board);
    return from_size(board_rank(&board));
}

// Makes BOARD the one of that RANK among those shaped like MODEL, and returns the form of MODEL.
static BoardForm board_from_rank(Value rank, Value model, Board *board) {
    BoardForm form = small_board_from_lisp(model, board);
    size_t index = check_index(rank);
    if (index >= board_count(board->rows, board->columns))
        raise_error("no board has the rank ~d", rank);
    board_unrank(board, board->rows, board->columns, index);
    return form;
}

BUILTIN(ranked_board, "ranked-board", "rank model",
        "Returns the board whose BOARD-RANK is RANK, with the shape, form and blank of MODEL.") {
    Board board;
    BoardForm form = board_from_rank(args[0], args[1], &board);
    return board_to_lisp(&board, form);
}

BUILTIN(neighbor_ranks, "neighbor-ranks", "rank model",
        "Returns the ranks of the NEIGHBORS of a RANKED-BOARD, without making any of them.") {
    Board board;
    board_from_rank(args[0], args[1], &board);
    int cells[4], blank = board_find(&board, 0);
    Value ranks = NIL;
    for (int i = board_adjacent(&board, blank, ORDER_ASTAR, cells) - 1; i >= 0; i--) {
        board_swap(&board, blank, cells[i]);
        ranks = cons(from_size(board_rank(&board)), ranks);
        board_swap(&board, blank, cells[i]);
    }
    return ranks;
}

BUILTIN(ranks_by_depth, "ranks-by-depth", "goal",
        "Returns a list whose element D lists the ranks of all boards D moves from GOAL.") {
    Board board, goal;
    small_board_from_lisp(args[0], &goal);
    Value levels[EXACT_MAX_LENGTH];
    for (size_t depth = 0; depth < EXACT_MAX_LENGTH; depth++) levels[depth] = NIL;
    for (size_t rank = board_count(goal.rows, goal.columns); rank-- > 0;) {
        poll_interrupt();
        board_unrank(&board, goal.rows, goal.columns, rank);
        int depth = exact_distance(shared_solver(), &board, &goal);
        if (depth == EXACT_OUT_OF_MEMORY) check_puzzle_status(PUZZLE_OUT_OF_MEMORY);
        if (depth >= 0) levels[depth] = cons(from_size(rank), levels[depth]);
    }
    size_t level_count = 0;
    while (levels[level_count] != NIL) level_count++;
    return list_from_array(level_count, levels);
}
