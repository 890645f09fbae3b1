// What one move does to each builtin heuristic.
#include "puzzle/search/estimator.h"

void estimator_begin(Estimator *estimator, const Board *goal, Heuristic heuristic) {
    estimator->goal = goal;
    board_invert(goal, estimator->home);
    estimator->heuristic = heuristic;
    estimator->partition = NULL;
}

int estimator_start(const Estimator *estimator, const Board *board, PartitionState *patterns) {
    const Board *goal = estimator->goal;
    switch (estimator->heuristic) {
    case HEURISTIC_MANHATTAN: return manhattan_distance(board, goal);
    case HEURISTIC_MISPLACED: return misplaced_tiles(board, goal);
    case HEURISTIC_LINEAR_CONFLICT: return linear_conflict(board, goal);
    case HEURISTIC_PATTERN_DISTANCE:
        return partition_start(estimator->partition, board, goal, patterns);
    default: return 0;
    }
}

// Slides the tile, and returns the change in Manhattan distance, with linear conflicts if wanted.
// Those change only if the tile enters or leaves the line of its home.
static int slide_tile(const uint8_t *homes, Board *board, int from, int to, bool conflicts) {
    int columns = board->columns, home = homes[board->tiles[from]];
    bool sideways = from - to == 1 || to - from == 1;
    int home_line = sideways ? home % columns : home / columns;
    int from_line = sideways ? from % columns : from / columns;
    int to_line = from_line + (to > from ? 1 : -1);
    int change = (to > from ? home_line > from_line : home_line < from_line) ? -1 : 1;
    int (*count)(const Board *, const uint8_t *, int) = sideways ? column_conflicts : row_conflicts;
    conflicts = conflicts && (home_line == from_line || home_line == to_line);
    if (conflicts) change -= 2 * count(board, homes, home_line);
    board_swap(board, from, to);
    if (conflicts) change += 2 * count(board, homes, home_line);
    return change;
}

int estimator_slide(const Estimator *estimator, Board *board, PartitionState *patterns, int from,
                    int to, int h) {
    Heuristic heuristic = estimator->heuristic;
    if (heuristic == HEURISTIC_MANHATTAN || heuristic == HEURISTIC_LINEAR_CONFLICT)
        return h + slide_tile(estimator->home, board, from, to, heuristic != HEURISTIC_MANHATTAN);
    int home = estimator->home[board->tiles[from]];
    board_swap(board, from, to);
    if (estimator->partition) return partition_move(estimator->partition, patterns, home, from, to);
    return heuristic == HEURISTIC_MISPLACED ? h + (home == from) - (home == to) : h;
}
