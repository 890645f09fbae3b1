// What the puzzle builtins share: boards as Lisp data, and the watch over long work.
#ifndef TILELISP_BUILTINS_PUZZLE_PUZZLE_H
#define TILELISP_BUILTINS_PUZZLE_PUZZLE_H

#include "builtins/builtin.h"
#include "builtins/system/progress_line.h"
#include "puzzle/board.h"
#include "puzzle/monitor.h"
#include "puzzle/search/heuristic.h"

// puzzle_forms.c

// How a caller writes boards, so that answers can be written the same way.
typedef struct {
    bool has_rows;
    Value blank;
} BoardForm;

#define RAISE_BOARD_ERROR(...) raise_condition(SYMBOL("BOARD-ERROR"), NIL, __VA_ARGS__)

// These signal a board-error that names the fault. GOAL may be MISSING.
BoardForm board_from_lisp(Value list, Board *board);
void goal_from_lisp(Value goal, const Board *board, BoardForm form, Board *result);

Value board_to_lisp(const Board *board, BoardForm form);
bool is_goal_keyword(Value value);

// puzzle_boards.c

// HEURISTIC_CALLBACK unless FUNCTION is one of the builtin heuristics.
Heuristic native_heuristic(Value function);
void check_pattern_size(const Board *board);

// puzzle_search.c

int thread_count_from_lisp(Value value);

// puzzle_progress.c

// Stops work at Ctrl-C or a time-out, and shows a progress line on a terminal.
Monitor interactive_monitor(void);

// Erases the line, and returns only if STATUS is neither an interrupt nor a lack of memory.
void check_puzzle_status(PuzzleStatus status);

#endif
