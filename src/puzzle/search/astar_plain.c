// A* for any board, heuristic and weight: a hash table of boards and a binary heap. It serves
// callbacks and traces, and the packed A* is tested against it.
//
// A callback may leave by longjmp, so all the memory belongs to the Search, which frees it. The
// arrays move when they grow. So nodes refer to each other by number, and no pointer to one is kept
// across make_room.
#include "puzzle/search/search_state.h"

#include <string.h>

enum { POLL_INTERVAL = 256, FIRST_SLOTS = 256 };

// A board that has been reached. Nodes are numbered from 1, so that 0 can mean none.
typedef struct {
    double h;
    uint32_t parent;
    int g;
    uint8_t tiles[];
} Node;

typedef struct {
    double f;
    uint64_t serial; // the order of queueing
    uint32_t node;
    int g; // the entry is outdated if the node's g is now smaller
} Entry;

typedef struct {
    Search *search;
    size_t cells, node_size;
    uint32_t node_count;
    size_t slot_count, queue_length;
    uint64_t serial;
} AStar;

static Node *node_at(const AStar *astar, uint32_t number) {
    return (Node *)((char *)astar->search->nodes.data + number * astar->node_size);
}

static Board board_at(const AStar *astar, uint32_t number) {
    Board board = astar->search->options.start;
    memcpy(board.tiles, node_at(astar, number)->tiles, astar->cells);
    return board;
}

// The slot that holds the number of the node with these tiles, or the empty one where it goes.
static uint32_t *find_slot(const AStar *astar, const uint8_t *tiles) {
    uint32_t *slots = astar->search->slots.data;
    uint64_t hash = 0;
    for (size_t cell = 0; cell < astar->cells; cell++)
        hash = (hash + tiles[cell]) * 0x9e3779b97f4a7c15;
    for (size_t i = hash >> 32 ^ hash;; i++) {
        uint32_t *slot = &slots[i & (astar->slot_count - 1)];
        if (!*slot || memcmp(node_at(astar, *slot)->tiles, tiles, astar->cells) == 0) return slot;
    }
}

static PuzzleStatus grow_slots(AStar *astar) {
    Search *search = astar->search;
    astar->slot_count = astar->slot_count ? 2 * astar->slot_count : FIRST_SLOTS;
    if (!search_reserve(search, &search->slots, astar->slot_count * sizeof(uint32_t)))
        return PUZZLE_OUT_OF_MEMORY;
    memset(search->slots.data, 0, astar->slot_count * sizeof(uint32_t));
    for (uint32_t number = 1; number <= astar->node_count; number++) {
        if (number % POLL_INTERVAL == 0 && search_poll(search)) return PUZZLE_STOPPED;
        *find_slot(astar, node_at(astar, number)->tiles) = number;
    }
    return PUZZLE_OK;
}

// Makes room for the four children of one node, and for the unused node 0.
static PuzzleStatus make_room(AStar *astar) {
    Search *search = astar->search;
    size_t nodes = (size_t)astar->node_count + 5;
    if (nodes > UINT32_MAX || !search_reserve(search, &search->nodes, nodes * astar->node_size) ||
        !search_reserve(search, &search->queue, (astar->queue_length + 4) * sizeof(Entry)))
        return PUZZLE_OUT_OF_MEMORY;
    return 2 * nodes > astar->slot_count ? grow_slots(astar) : PUZZLE_OK;
}

// The order of the queue: the least f, and then the rule for ties. The serial number makes it
// total, so the order of expansion does not depend on the shape of the heap.
static bool leaves_before(const AStar *astar, const Entry *entry, const Entry *other) {
    if (search_exceeds(entry->f, other->f)) return false;
    if (search_exceeds(other->f, entry->f)) return true;
    if (astar->search->options.ties == TIES_OLDEST) return entry->serial < other->serial;
    return entry->g != other->g ? entry->g > other->g : entry->serial > other->serial;
}

static void push(AStar *astar, Entry entry) {
    Entry *heap = astar->search->queue.data;
    size_t i = astar->queue_length++;
    for (; i > 0 && leaves_before(astar, &entry, &heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = entry;
}

static Entry pop(AStar *astar) {
    Entry *heap = astar->search->queue.data;
    Entry first = heap[0], last = heap[--astar->queue_length];
    size_t i = 0;
    for (size_t child = 1; child < astar->queue_length; i = child, child = 2 * i + 1) {
        if (child + 1 < astar->queue_length && leaves_before(astar, &heap[child + 1], &heap[child]))
            child++;
        if (!leaves_before(astar, &heap[child], &last)) break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return first;
}

// Queues a board, unless it has been reached as cheaply before.
static void reach(AStar *astar, const Board *board, uint32_t parent, int g) {
    Search *search = astar->search;
    search->result.generated++;
    uint32_t *slot = find_slot(astar, board->tiles);
    bool known = *slot != 0;
    if (!known) *slot = ++astar->node_count;
    Node *node = node_at(astar, *slot);
    if (known && node->g <= g) return;
    if (!known) {
        memcpy(node->tiles, board->tiles, astar->cells);
        node->h = search_estimate(search, board);
    }
    node->parent = parent;
    node->g = g;
    push(astar, (Entry){g + search->options.weight * node->h, astar->serial++, *slot, g});
}

static void expand(AStar *astar, uint32_t number, Board *board) {
    int adjacent[4], blank = board_find(board, 0);
    int count = board_adjacent(board, blank, ORDER_ASTAR, adjacent);
    for (int i = 0; i < count; i++) {
        board_swap(board, blank, adjacent[i]);
        reach(astar, board, number, node_at(astar, number)->g + 1);
        board_swap(board, blank, adjacent[i]);
    }
}

static void trace_expansion(const AStar *astar, const Node *node, const Board *board) {
    const SearchOptions *options = &astar->search->options;
    Board parent = node->parent ? board_at(astar, node->parent) : *board;
    options->on_expand(options->context, board, node->g, node->h, node->parent ? &parent : NULL);
}

// The path may be shorter than the goal's g, if an ancestor has since been reached more cheaply.
static PuzzleStatus record_path(const AStar *astar, const Node *goal) {
    Search *search = astar->search;
    int length = 0;
    for (const Node *node = goal; node->parent; node = node_at(astar, node->parent)) length++;
    if (!search_reserve(search, &search->path, (size_t)length + 1)) return PUZZLE_OUT_OF_MEMORY;
    search->result.length = length;
    uint8_t *path = search->path.data;
    for (const Node *node = goal; node->parent; node = node_at(astar, node->parent)) {
        Board parent = board_at(astar, node->parent);
        path[--length] = node->tiles[board_find(&parent, 0)];
    }
    return PUZZLE_OK;
}

PuzzleStatus astar_plain(Search *search) {
    const SearchOptions *options = &search->options;
    size_t cells = (size_t)board_cells(&options->start);
    AStar astar = {.search = search, .cells = cells};
    astar.node_size = sizeof(Node) + (cells + 7) / 8 * 8;
    PuzzleStatus status = make_room(&astar);
    if (status != PUZZLE_OK) return status;
    reach(&astar, &options->start, 0, 0);
    while (astar.queue_length && !search_at_limit(search)) {
        Entry entry = pop(&astar);
        const Node *node = node_at(&astar, entry.node);
        if (entry.g > node->g) continue;
        search->watch.progress.bound = entry.f;
        if (++search->result.expanded % POLL_INTERVAL == 0 && search_poll(search))
            return PUZZLE_STOPPED;
        Board board = board_at(&astar, entry.node);
        if (options->on_expand) trace_expansion(&astar, node, &board);
        if (board_equal(&board, &options->goal)) return record_path(&astar, node);
        status = make_room(&astar);
        if (status != PUZZLE_OK) return status;
        expand(&astar, entry.node, &board);
    }
    return PUZZLE_LIMIT;
}
