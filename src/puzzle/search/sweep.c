/* Heuristics updated move by move, and the sweep that works on any board. */
#include "puzzle/search/sweep.h"

bool sweep_report(Sweep *sweep) {
    sweep->team->nodes += sweep->counts.generated - sweep->reported;
    sweep->reported = sweep->counts.generated;
    return team_poll(sweep->team, sweep->worker) || *sweep->first_found < sweep->subtree;
}

TreeNode tree_root(const Terrain *terrain, const Board *start) {
    TreeNode root = {.board = *start, .blank = board_find(start, 0)};
    root.rule = move_rules_start(root.blank);
    switch (terrain->heuristic) {
    case HEURISTIC_MANHATTAN: root.h = manhattan_distance(start, terrain->goal); break;
    case HEURISTIC_MISPLACED: root.h = misplaced_tiles(start, terrain->goal); break;
    case HEURISTIC_LINEAR_CONFLICT: root.h = linear_conflict(start, terrain->goal); break;
    case HEURISTIC_PATTERN_DISTANCE:
        root.h = partition_start(terrain->partition, start, terrain->goal, &root.patterns);
        break;
    default: break;
    }
    return root;
}

/* Slides the tile at `from` to `to`, and returns the change in Manhattan distance, with linear
 * conflicts if wanted. Those change only if the tile enters or leaves the line of its home. */
static int slide_tile(const Terrain *terrain, Board *board, int from, int to, bool conflicts) {
    int columns = board->columns, home = terrain->home[board->tiles[from]];
    bool sideways = from - to == 1 || to - from == 1;
    int home_line = sideways ? home % columns : home / columns;
    int from_line = sideways ? from % columns : from / columns;
    int to_line = from_line + (to > from ? 1 : -1);
    int change = (to > from ? home_line > from_line : home_line < from_line) ? -1 : 1;
    int (*count)(const Board *, const uint8_t *, int) = sideways ? column_conflicts : row_conflicts;
    conflicts = conflicts && (home_line == from_line || home_line == to_line);
    if (conflicts) change -= 2 * count(board, terrain->home, home_line);
    board_swap(board, from, to);
    if (conflicts) change += 2 * count(board, terrain->home, home_line);
    return change;
}

/* Slides the tile at `from` to `to`, and returns the new value of a heuristic without tables. */
static int slide(const Terrain *terrain, Board *board, int from, int to, int h) {
    if (terrain->heuristic == HEURISTIC_MANHATTAN ||
        terrain->heuristic == HEURISTIC_LINEAR_CONFLICT)
        return h + slide_tile(terrain, board, from, to, terrain->heuristic != HEURISTIC_MANHATTAN);
    int home = terrain->home[board->tiles[from]];
    board_swap(board, from, to);
    return terrain->heuristic == HEURISTIC_MISPLACED ? h + (home == from) - (home == to) : h;
}

void tree_move(const Terrain *terrain, TreeNode *node, Direction move) {
    int to = node->blank, from = to + terrain->steps[move];
    if (terrain->heuristic == HEURISTIC_PATTERN_DISTANCE)
        node->h = partition_move(terrain->partition, &node->patterns,
                                 terrain->home[node->board.tiles[from]], from, to);
    node->h = slide(terrain, &node->board, from, to, node->h);
    node->blank = from;
    node->g++;
    node->last_move = move;
    node->rule = terrain->rules[node->rule].next[move];
}

typedef enum { NOT_FOUND, FOUND, ABANDONED } Verdict;

/* `room` is the bound less g. */
static Verdict visit(Sweep *sweep, Board *board, int blank, uint32_t rule, int h, int room) {
    const Terrain *terrain = sweep->terrain;
    if (h == 0 && board_equal(board, terrain->goal)) return FOUND;
    if (sweep_poll(sweep)) return ABANDONED;
    sweep->counts.expanded++;
    for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
        uint32_t next_rule = terrain->rules[rule].next[move];
        if (!next_rule) continue;
        sweep->counts.generated++;
        int cell = blank + terrain->steps[move];
        int next_h = slide(terrain, board, cell, blank, h), excess = next_h - (room - 1);
        if (excess <= 0) {
            Verdict verdict = visit(sweep, board, cell, next_rule, next_h, room - 1);
            if (verdict != NOT_FOUND) return verdict;
        } else if (excess < sweep->least_excess) {
            sweep->least_excess = excess;
        }
        board_swap(board, cell, blank);
    }
    return NOT_FOUND;
}

bool sweep_recursively(Sweep *sweep, const TreeNode *root) {
    Board board = root->board;
    int room = sweep->terrain->bound - root->g;
    return visit(sweep, &board, root->blank, root->rule, root->h, room) == FOUND;
}
