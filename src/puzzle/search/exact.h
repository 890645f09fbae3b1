// Exact distances for small shapes, from a breadth-first search of every board.
#ifndef TILELISP_PUZZLE_SEARCH_EXACT_H
#define TILELISP_PUZZLE_SEARCH_EXACT_H

#include <stddef.h>

#include "puzzle/board.h"
#include "puzzle/solver.h"

// Everything here is for boards of at most EXACT_MAX_CELLS cells.
enum { EXACT_MAX_CELLS = 10, EXACT_UNSOLVABLE = -1, EXACT_OUT_OF_MEMORY = -2 };

// The number of boards of a shape, solvable or not: the factorial of its cells.
size_t board_count(int rows, int columns);

// A board's place, from 0, among those of its shape in lexicographic order, and the reverse.
size_t board_rank(const Board *board);
void board_unrank(Board *board, int rows, int columns, size_t rank);

// The length of a shortest solution, or one of the two codes above. The first call for a shape and
// a place of the goal's blank builds a table, which the solver keeps.
int exact_distance(Solver *solver, const Board *board, const Board *goal);

// Stores the first shortest solution in IDA*'s order, and returns what exact_distance does.
enum { EXACT_MAX_LENGTH = 64 };
int exact_solution(Solver *solver, const Board *board, const Board *goal,
                   uint8_t tiles[EXACT_MAX_LENGTH]);

#endif
