// What the puzzle builtins share: boards as Lisp data, and the watch over long work.
#ifndef TILELISP_BUILTINS_PUZZLE_PUZZLE_H
#define TILELISP_BUILTINS_PUZZLE_PUZZLE_H

#include "builtins/builtin.h"
#include "builtins/system/progress_line.h"
#include "puzzle/search/heuristic.h"
#include "puzzle/tables/tables.h"

// forms.c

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

// arguments.c

// Checks that ARGS are an optional goal, and then any of the list KEYS with their values. Returns 1
// if there is a goal, and otherwise 0. An error blames the function NAME.
size_t count_goal_arguments(const char *name, const Value *args, size_t count, Value keys);

// boards.c

// HEURISTIC_CALLBACK unless FUNCTION is one of the builtin heuristics.
Heuristic native_heuristic(Value function);

// patterns.c

void check_pattern_size(const Board *board);

// Whether make-pattern-heuristic made FUNCTION; and if so its groups, which must suit BOARD.
bool is_grouped_heuristic(Value function);
TileGroups groups_of_heuristic(Value function, const Board *board);

BuiltinBody lisp_pattern_distance;

// search.c

int thread_count_from_lisp(Value value);

// progress.c

// The one solver of this process.
Solver *shared_solver(void);

// Its monitor stops work at Ctrl-C or a time-out, and shows a progress line on a terminal.
Workshop interactive_workshop(void);

// For that monitor, in a search for a shortest solution: its line may suggest the quick solver.
void report_optimal_progress(void *context, const Progress *progress);

// Erases the line, and returns only if STATUS is neither an interrupt nor a lack of memory.
void check_puzzle_status(PuzzleStatus status);

#endif
