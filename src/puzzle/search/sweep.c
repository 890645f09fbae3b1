// The nodes of an iteration's tree, and the sweep that works on any board: a plain recursion.
#include "puzzle/search/sweep.h"

bool sweep_report(Sweep *sweep) {
    sweep->team->nodes += sweep->counts.generated - sweep->reported;
    sweep->reported = sweep->counts.generated;
    return team_poll(sweep->team, sweep->worker) || *sweep->first_found < sweep->subtree;
}

TreeNode tree_root(const Terrain *terrain, const Board *start) {
    TreeNode root = {.board = *start, .blank = board_find(start, 0)};
    root.rule = move_rules_start(root.blank);
    root.h = estimator_start(terrain->estimator, start, &root.patterns);
    return root;
}

void tree_move(const Terrain *terrain, TreeNode *node, Direction move) {
    int to = node->blank, from = to + terrain->steps[move];
    node->h = estimator_slide(terrain->estimator, &node->board, &node->patterns, from, to, node->h);
    node->blank = from;
    node->g++;
    node->last_move = move;
    node->rule = terrain->rules[node->rule].next[move];
}

typedef enum { NOT_FOUND, FOUND, ABANDONED } Verdict;

// Only the board and the patterns of `node` are kept up to date. `room` is the bound less g.
static Verdict visit(Sweep *sweep, TreeNode *node, int blank, uint32_t rule, int h, int room) {
    const Terrain *terrain = sweep->terrain;
    const Estimator *estimator = terrain->estimator;
    if (h == 0 && board_equal(&node->board, estimator->goal)) return FOUND;
    if (sweep_poll(sweep)) return ABANDONED;
    sweep->counts.expanded++;
    for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
        uint32_t next_rule = terrain->rules[rule].next[move];
        if (!next_rule) continue;
        sweep->counts.generated++;
        int cell = blank + terrain->steps[move];
        int next_h = estimator_slide(estimator, &node->board, &node->patterns, cell, blank, h);
        int excess = next_h - (room - 1);
        if (excess <= 0) {
            Verdict verdict = visit(sweep, node, cell, next_rule, next_h, room - 1);
            if (verdict != NOT_FOUND) return verdict;
        } else if (excess < sweep->least_excess) {
            sweep->least_excess = excess;
        }
        estimator_slide_back(estimator, &node->board, &node->patterns, blank, cell);
    }
    return NOT_FOUND;
}

bool sweep_recursively(Sweep *sweep, const TreeNode *root) {
    TreeNode node = *root;
    int room = sweep->terrain->bound - root->g;
    return visit(sweep, &node, root->blank, root->rule, root->h, room) == FOUND;
}
