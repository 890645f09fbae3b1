// Finds runs of moves that duplicate others, and makes an automaton that refuses them (Taylor and
// Korf, 1993). A breadth-first search from each cell puts the duplicates in a trie, which the
// Aho-Corasick construction then turns into the automaton.
#include "puzzle/search/move_rules.h"

#include <stdlib.h>
#include <string.h>

// Node 0 stands for none. The root for runs that begin at a cell is move_rules_start(cell).
typedef struct {
    uint32_t child[4];
    uint32_t suffix; // the node of the longest proper suffix of this run
    uint32_t state;  // in the automaton, once numbered
    int cell;
    bool refused;
} TrieNode;

typedef struct {
    const Board *shape;
    TrieNode *nodes;
    uint32_t count, capacity;
} Trie;

// A run of moves, two bits each with the first lowest, and the board that it leaves.
typedef struct {
    uint8_t tiles[32];
    uint32_t moves;
    uint8_t length, blank;
} Run;

static uint32_t add_node(Trie *trie, int cell) {
    if (trie->count >= trie->capacity) {
        trie->capacity = 2 * trie->capacity + 256;
        TrieNode *nodes = realloc(trie->nodes, trie->capacity * sizeof *nodes);
        if (!nodes) return 0;
        trie->nodes = nodes;
    }
    trie->nodes[trie->count] = (TrieNode){.cell = cell};
    return trie->count++;
}

static bool refuse(Trie *trie, int cell, uint32_t moves, int length) {
    uint32_t node = move_rules_start(cell);
    for (; length > 0; length--, moves >>= 2) {
        uint32_t child = trie->nodes[node].child[moves & 3];
        cell = board_step(trie->shape, cell, moves & 3);
        if (!child) child = add_node(trie, cell);
        if (!child) return false;
        node = trie->nodes[node].child[moves & 3] = child;
    }
    trie->nodes[node].refused = true;
    return true;
}

static bool refuse_undoing(Trie *trie, int cell) {
    for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++)
        if (board_step(trie->shape, cell, move) >= 0 &&
            !refuse(trie, cell, move | opposite_move(move) << 2, 2))
            return false;
    return true;
}

// The runs found from one cell, in breadth-first order, and a hash table of their numbers plus 1.
typedef struct {
    Run *runs;
    uint32_t *slots;
    uint32_t count, slot_count;
} RunSet;

static bool add_if_new(RunSet *set, const Run *run) {
    uint64_t words[sizeof run->tiles / 8], hash = 0;
    memcpy(words, run->tiles, sizeof words);
    for (size_t i = 0; i < sizeof words / 8; i++)
        hash = (hash ^ hash >> 32 ^ words[i]) * 0x9e3779b97f4a7c15;
    size_t slot = (hash >> 32) * set->slot_count >> 32;
    for (; set->slots[slot]; slot = (slot + 1) % set->slot_count)
        if (memcmp(set->runs[set->slots[slot] - 1].tiles, run->tiles, sizeof run->tiles) == 0)
            return false;
    set->runs[set->count] = *run;
    set->slots[slot] = ++set->count;
    return true;
}

// Runs are tried shortest first, and in IDA*'s order within a length. So the first run to leave a
// board is the one to keep, and every later one is refused and never extended.
static bool refuse_duplicates(Trie *trie, RunSet *set, int start, int depth) {
    set->count = 0;
    memset(set->slots, 0, set->slot_count * sizeof *set->slots);
    Run empty = {.blank = (uint8_t)start};
    for (int cell = 0; cell < RULES_MAX_CELLS; cell++) empty.tiles[cell] = (uint8_t)cell;
    add_if_new(set, &empty);
    for (const Run *run = set->runs; run < set->runs + set->count && run->length < depth; run++)
        for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
            int cell = board_step(trie->shape, run->blank, move);
            if (cell < 0 ||
                (run->length && run->moves >> 2 * (run->length - 1) == opposite_move(move)))
                continue;
            Run longer = *run;
            longer.tiles[run->blank] = run->tiles[cell];
            longer.tiles[cell] = run->tiles[run->blank];
            longer.moves |= (uint32_t)move << 2 * longer.length++;
            longer.blank = (uint8_t)cell;
            if (!add_if_new(set, &longer) && !refuse(trie, start, longer.moves, longer.length))
                return false;
        }
    return true;
}

static bool fill_trie(Trie *trie, int depth) {
    int cells = board_cells(trie->shape);
    for (int cell = 0; cell < cells; cell++)
        if (!add_node(trie, cell)) return false;
    for (int cell = 0; cell < cells; cell++)
        if (!refuse_undoing(trie, cell)) return false;
    if (depth == RULES_NO_UNDO) return true;
    RunSet set = {.slot_count = 2}; // there are fewer runs than 2 * 3^depth
    for (int i = 0; i < depth; i++) set.slot_count *= 3;
    set.runs = malloc(set.slot_count * sizeof *set.runs);
    set.slots = malloc(set.slot_count * sizeof *set.slots);
    bool done = set.runs && set.slots;
    for (int cell = 0; done && cell < cells; cell++)
        done = refuse_duplicates(trie, &set, cell, depth);
    free(set.runs);
    free(set.slots);
    return done;
}

// Where a move leads if the run so far is forgotten but for its longest useful suffix.
static uint32_t follow_suffix(const Trie *trie, const TrieNode *node, Direction move) {
    if (node->suffix) return trie->nodes[node->suffix].child[move];
    int cell = board_step(trie->shape, node->cell, move);
    return cell < 0 ? 0 : move_rules_start(cell);
}

// Completes the trie's links breadth first, cutting off every run with a refused suffix. Lists the
// nodes that remain in `queue`, from index 1, and returns the index after the last.
static uint32_t link_nodes(Trie *trie, uint32_t *queue) {
    uint32_t tail = 1;
    for (; tail <= (uint32_t)board_cells(trie->shape); tail++)
        queue[tail] = trie->nodes[tail].state = tail;
    for (uint32_t head = 1; head < tail; head++)
        for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
            TrieNode *node = &trie->nodes[queue[head]];
            uint32_t suffix = follow_suffix(trie, node, move), *child = &node->child[move];
            if (!*child || !suffix) {
                *child = suffix;
            } else if (trie->nodes[*child].refused) {
                *child = 0;
            } else {
                trie->nodes[*child].suffix = suffix;
                trie->nodes[*child].state = tail;
                queue[tail++] = *child;
            }
        }
    return tail;
}

static MoveRule *make_rules(const Board *shape, int depth) {
    Trie trie = {.shape = shape, .count = 1};
    uint32_t *queue =
        fill_trie(&trie, depth) && trie.nodes ? malloc(trie.count * sizeof *queue) : NULL;
    uint32_t count = queue ? link_nodes(&trie, queue) : 0;
    MoveRule *rules = count ? calloc(count, sizeof *rules) : NULL;
    for (uint32_t state = 1; rules && state < count; state++)
        for (int move = 0; move < 4; move++) {
            uint32_t child = trie.nodes[queue[state]].child[move];
            rules[state].next[move] = child ? trie.nodes[child].state : 0;
        }
    free(queue);
    free(trie.nodes);
    return rules;
}

const MoveRule *move_rules(Solver *solver, const Board *shape, int depth) {
    KeptKey key = {KEPT_MOVE_RULES, shape->rows, shape->columns, {(uint32_t)depth}};
    const MoveRule *rules = solver_find(solver, key);
    return rules ? rules : solver_keep(solver, key, make_rules(shape, depth), free);
}
