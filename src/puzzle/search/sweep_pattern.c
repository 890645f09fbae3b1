// The sweep for pattern tables. A lookup misses the cache, so a batch of nodes is taken off a stack
// and all their children's lookups are started before the first is used. Only the children that
// pass one view are looked up in the next, and only those that pass both are made in full.
//
// Every tile is in a part, so a move changes each view's sum by one, and a sum of 0 is the goal.
// A node on the stack has no slack below 0.
#include "puzzle/search/sweep.h"

#include <string.h>

enum { BATCH = 48, PARTS = 8, MAX_CHILDREN = 3 * BATCH + 1 };

typedef struct {
    Placement placements[PARTS];
    int16_t slack[MAX_VIEWS]; // the bound less g and the view's sum
    uint32_t rule;
    int16_t room; // the bound less g
    uint8_t blank;
    uint8_t homes[PATTERN_MAX_CELLS];
} Node;

enum { CAPACITY = SWEEP_STACK_BYTES / sizeof(Node) };

// How a child differs from its parent.
typedef struct {
    const Node *parent;
    const uint64_t *word; // of the lookup under way
    Placement placements[MAX_VIEWS];
    int16_t slack[MAX_VIEWS];
    uint32_t rule;
    uint8_t from, to, home;
} Child;

typedef struct {
    Node parents[BATCH];
    Child children[MAX_CHILDREN];
    Child *alive[MAX_CHILDREN];
} Batch;

static Node node_of(const Terrain *terrain, const TreeNode *root) {
    Node node = {.rule = root->rule, .blank = (uint8_t)root->blank};
    node.room = (int16_t)(terrain->bound - root->g);
    memcpy(node.placements, root->patterns.placements, sizeof node.placements);
    for (int v = 0; v < MAX_VIEWS; v++)
        node.slack[v] = (int16_t)(node.room - root->patterns.sums[v]);
    for (int cell = 0; cell < board_cells(&root->board); cell++)
        node.homes[cell] = terrain->estimator->home[root->board.tiles[cell]];
    return node;
}

// Lists the children last first, so that the first will end on top of the stack.
ALWAYS_INLINE size_t list_children(const Terrain *terrain, Batch *batch, size_t parent_count) {
    Child *child = batch->children;
    for (const Node *parent = batch->parents; parent < batch->parents + parent_count; parent++) {
        const MoveRule *rule = &terrain->rules[parent->rule];
#pragma GCC unroll 4
        for (int move = MOVE_DOWN; move >= MOVE_UP; move--) {
            child->parent = parent;
            child->from = (uint8_t)(parent->blank + terrain->steps[move]);
            child->rule = rule->next[move];
            child += rule->next[move] != 0;
        }
    }
    size_t count = (size_t)(child - batch->children);
    for (size_t i = 0; i < count; i++) {
        child = batch->alive[i] = &batch->children[i];
        child->to = child->parent->blank;
        child->home = child->parent->homes[child->from];
    }
    return count;
}

// Keeps the children that view v puts within the bound, and returns how many there are.
ALWAYS_INLINE size_t filter(const Partition *partition, int v, Child **alive, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Child *child = alive[i];
        const Node *parent = child->parent;
        unsigned index = partition->part_of[v][child->home];
        const Part *part = &partition->parts[index];
        Placement placement = parent->placements[index];
        child->word = placement_move(part->pattern, &placement, part->cell[child->from],
                                     part->cell[child->to]);
        __builtin_prefetch(child->word);
        child->placements[v] = placement;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Child *child = alive[i];
        int slack =
            child->parent->slack[v] - 1 - placement_settle(&child->placements[v], child->word);
        child->slack[v] = (int16_t)slack;
        alive[kept] = child;
        kept += slack >= 0;
    }
    return kept;
}

ALWAYS_INLINE void make_child(const Terrain *terrain, int view_count, const Child *child,
                              Node *node) {
    const Node *parent = child->parent;
    uint8_t home = child->home;
    *node = *parent;
    for (int v = 0; v < view_count; v++) {
        node->placements[terrain->estimator->partition->part_of[v][home]] = child->placements[v];
        node->slack[v] = child->slack[v];
    }
    node->homes[parent->blank] = home;
    node->blank = (uint8_t)child->from;
    node->room = (int16_t)(parent->room - 1);
    node->rule = child->rule;
    __builtin_prefetch(&terrain->rules[child->rule]);
}

ALWAYS_INLINE bool sweep_views(Sweep *sweep, const TreeNode *root, int view_count) {
    const Terrain *terrain = sweep->terrain;
    Node *stack = sweep->stack, *top = stack;
    Batch batch;
    *top++ = node_of(terrain, root);
    bool found = root->patterns.sums[0] == 0;
    while (!found && top > stack && !sweep_poll(sweep)) {
        size_t count = sweep_batch((size_t)(top - stack), BATCH, CAPACITY);
        memcpy(batch.parents, top -= count, count * sizeof *top);
        sweep->counts.expanded += count;
        count = list_children(terrain, &batch, count);
        sweep->counts.generated += count;
#pragma GCC unroll 2
        for (int v = 0; v < view_count; v++)
            count = filter(terrain->estimator->partition, v, batch.alive, count);
        for (size_t i = 0; i < count; i++) {
            const Child *child = batch.alive[i];
            make_child(terrain, view_count, child, top++);
            found |= child->slack[0] == child->parent->room - 1;
        }
    }
    return found;
}

ALWAYS_INLINE bool sweep_patterns(Sweep *sweep, const TreeNode *root) {
    bool mirrored = sweep->terrain->estimator->partition->view_count == 2;
    return mirrored ? sweep_views(sweep, root, 2) : sweep_views(sweep, root, 1);
}

static bool sweep_portably(Sweep *sweep, const TreeNode *root) {
    return sweep_patterns(sweep, root);
}

WITH_BIT_INSTRUCTIONS static bool sweep_with_bits(Sweep *sweep, const TreeNode *root) {
    return sweep_patterns(sweep, root);
}

SweepFunction *pattern_sweep(const Partition *partition, Instructions instructions) {
    if (partition->is_partial || partition->part_count > PARTS) return sweep_recursively;
    return instructions >= INSTRUCTIONS_BITS ? sweep_with_bits : sweep_portably;
}
