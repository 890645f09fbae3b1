// A* for boards that fit in a word, with a builtin heuristic and no weight: an open-addressed table
// of six boards to a cache line, and a queue of buckets with eight bytes an entry.
//
// A large search spends its time waiting for memory, so a node is only its board and two more
// bytes. It has no parent, since undoing the last move gives that, and no f or h, since its bucket
// implies them. The line that a board needs is fetched while an earlier board is expanded.
//
// The table has the least g known for every board reached. Nothing is ever removed from the middle
// of the queue: a board that is reached more cheaply is queued again, and its old entry is passed
// over when it comes out. Boards are expanded in the same order as by astar_plain.c.
#include "puzzle/search/search_state.h"

#include <stdlib.h>
#include <string.h>

#include "os/block.h"
#include "os/machine.h"
#include "puzzle/search/sweep.h"

enum {
    MAX_F = 512, // no board of 16 cells is half so far from any other
    LINE_SLOTS = 6,
    FIRST_LINES = 128,

    CHUNK_BOARDS = 126,
    SMALL_SLAB = 32 << 10,
    SMALL_SLAB_COUNT = 64,
    POLL_INTERVAL = 4096,
    RELEASE_LINES = 1 << 15
};

// Four bits a cell, the first lowest. No board is 0.
typedef uint64_t Packed;

// A board goes in the line that its hash chooses or, if that is full, in the next with room. Its
// trail is g times 4, plus the direction of the move that led to it.
typedef struct {
    Packed boards[LINE_SLOTS];
    uint16_t trails[LINE_SLOTS];
    uint32_t count;
} Line;

typedef struct Chunk {
    struct Chunk *next; // the one to take from when this is empty
    uint32_t first, end;
    Packed boards[CHUNK_BOARDS];
} Chunk;

// Chunks are cut from slabs: small ones at first, and then huge pages, which are quick to free.
typedef struct Slab {
    struct Slab *older;
    size_t bytes;
    Chunk chunks[];
} Slab;

// A queue under TIES_OLDEST; a stack, with `last` unused, under TIES_DEEPEST.
typedef struct {
    Chunk *first, *last;
} Bucket;

typedef struct {
    Search *search;
    bool deepest;
    uint8_t cost[PACKED_MAX_CELLS][PACKED_MAX_CELLS]; // by cell and tile, if h is a sum of such
    bool summed;
    int steps[4];
    uint8_t legal[PACKED_MAX_CELLS]; // a bit for each direction
    uint8_t legal_count[PACKED_MAX_CELLS];
    Line *lines;
    size_t line_count, used;
    Bucket *levels[MAX_F]; // for each f, a bucket for each h if ties go deepest, or else one
    int least_f, least_h;  // no bucket before this one has anything
    Chunk *spare;
    Slab *slab;
    size_t slab_count;
} AStar;

static Packed pack(const Board *board) {
    Packed packed = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        packed |= (Packed)board->tiles[cell] << 4 * cell;
    return packed;
}

static unsigned tile_at(Packed board, int cell) {
    return board >> 4 * cell & 15;
}

// Taking 1 from every cell sets the top bit of the lowest cell that holds 0, and of none below it
// that lacked that bit.
static int blank_of(Packed board) {
    return __builtin_ctzll((board - 0x1111111111111111) & ~board & 0x8888888888888888) / 4;
}

// The bit, in a set of directions, of the move that undoes MOVE.
static unsigned undoing(unsigned move) {
    return 1U << opposite_move(move);
}

static Packed slide(Packed board, int from, int to) {
    Packed tile = tile_at(board, from);
    return board ^ tile << 4 * from ^ tile << 4 * to;
}

static int estimate(const AStar *astar, Packed packed) {
    int sum = 0, cells = board_cells(&astar->search->options.goal);
    if (astar->summed) {
        for (int cell = 0; cell < cells; cell++) sum += astar->cost[cell][tile_at(packed, cell)];
        return sum;
    }
    Board board = astar->search->options.goal;
    for (int cell = 0; cell < cells; cell++) board.tiles[cell] = (uint8_t)tile_at(packed, cell);
    return (int)search_estimate(astar->search, &board);
}

// Lines are in the order of the hashes, so that growing reads and writes from start to end.
static Line *first_line(const AStar *astar, Packed board) {
    uint64_t hash = (board ^ board >> 29) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
    return astar->lines + ((hash >> 32) * astar->line_count >> 32);
}

static Line *next_line(const AStar *astar, Line *line) {
    return line + 1 < astar->lines + astar->line_count ? line + 1 : astar->lines;
}

// The trail of a board, or null if it has not been reached.
ALWAYS_INLINE uint16_t *find(const AStar *astar, Line *line, Packed board) {
    for (;; line = next_line(astar, line)) {
        unsigned matches = 0;
#pragma GCC unroll 6
        for (int i = 0; i < LINE_SLOTS; i++) matches |= (unsigned)(line->boards[i] == board) << i;
        if (matches) return &line->trails[__builtin_ctz(matches)];
        if (line->count < LINE_SLOTS) return NULL;
    }
}

// Adds a board that is not in the table, and returns the place for its trail.
ALWAYS_INLINE uint16_t *insert(const AStar *astar, Line *line, Packed board) {
    while (line->count == LINE_SLOTS) line = next_line(astar, line);
    line->boards[line->count] = board;
    return &line->trails[line->count++];
}

static unsigned trail_of(const AStar *astar, Packed board) {
    const uint16_t *trail = find(astar, first_line(astar, board), board);
    return trail ? *trail : 0;
}

// Makes the table half as large again. The old one goes back to the system as it is read.
static PuzzleStatus grow_table(AStar *astar) {
    Line *old = astar->lines;
    size_t old_count = astar->line_count,
           count = old_count ? old_count + old_count / 2 : FIRST_LINES;
    if (count > UINT32_MAX || !search_charge(astar->search, (count - old_count) * sizeof(Line)))
        return PUZZLE_OUT_OF_MEMORY;
    Line *lines = block_allocate(count * sizeof(Line));
    if (!lines) return PUZZLE_OUT_OF_MEMORY;
    astar->lines = lines;
    astar->line_count = count;
    PuzzleStatus status = PUZZLE_OK;
    for (size_t i = 0; old && i < old_count && status == PUZZLE_OK; i++) {
        for (uint32_t slot = 0; slot < old[i].count; slot++) {
            Packed board = old[i].boards[slot];
            *insert(astar, first_line(astar, board), board) = old[i].trails[slot];
        }
        if ((i + 1) % RELEASE_LINES) continue;
        os_discard_pages(old + i + 1 - RELEASE_LINES, RELEASE_LINES * sizeof(Line));
        if (search_poll(astar->search)) status = PUZZLE_STOPPED;
    }
    block_free(old, old_count * sizeof(Line));
    return status;
}

static void add_slab(AStar *astar) {
    size_t bytes = astar->slab_count++ < SMALL_SLAB_COUNT ? SMALL_SLAB : HUGE_PAGE;
    Slab *slab = search_charge(astar->search, bytes) ? block_allocate(bytes) : NULL;
    if (!slab) return;
    *slab = (Slab){astar->slab, bytes};
    astar->slab = slab;
    for (size_t i = 0; i < (bytes - sizeof *slab) / sizeof(Chunk); i++) {
        slab->chunks[i].next = astar->spare;
        astar->spare = &slab->chunks[i];
    }
}

static Chunk *add_chunk(AStar *astar, Bucket *bucket) {
    if (!astar->spare) add_slab(astar);
    Chunk *chunk = astar->spare;
    if (!chunk) return NULL;
    astar->spare = chunk->next;
    chunk->first = chunk->end = 0;
    chunk->next = astar->deepest ? bucket->first : NULL;
    if (astar->deepest || !bucket->first)
        bucket->first = chunk;
    else
        bucket->last->next = chunk;
    return bucket->last = chunk;
}

ALWAYS_INLINE bool push(AStar *astar, Packed board, int g, int h) {
    int f = g + h, index = astar->deepest ? h : 0;
    if (f >= MAX_F) return false;
    if (!astar->levels[f]) astar->levels[f] = calloc((size_t)f + 1, sizeof(Bucket));
    if (!astar->levels[f]) return false;
    Bucket *bucket = &astar->levels[f][index];
    Chunk *chunk = astar->deepest ? bucket->first : bucket->last;
    if (!bucket->first || chunk->end == CHUNK_BOARDS) chunk = add_chunk(astar, bucket);
    if (!chunk) return false;
    chunk->boards[chunk->end++] = board;
    if (f < astar->least_f || (f == astar->least_f && index < astar->least_h)) {
        astar->least_f = f;
        astar->least_h = index;
    }
    return true;
}

static Bucket *least_bucket(AStar *astar) {
    for (; astar->least_f < MAX_F; astar->least_f++, astar->least_h = 0) {
        Bucket *level = astar->levels[astar->least_f];
        for (; level && astar->least_h <= astar->least_f; astar->least_h++)
            if (level[astar->least_h].first) return &level[astar->least_h];
    }
    return NULL;
}

ALWAYS_INLINE void prefetch_line(const Line *line) {
    __builtin_prefetch(line);
    __builtin_prefetch(line + 1);
}

// Starts to fetch the lines of the boards that these moves of the blank lead to.
ALWAYS_INLINE void look_ahead(const AStar *astar, Packed board, int blank, unsigned moves) {
    for (; moves; moves &= moves - 1) {
        int from = blank + astar->steps[__builtin_ctz(moves)];
        prefetch_line(first_line(astar, slide(board, from, blank)));
    }
}

// The next board, whose f was least_f when it was queued, or 0 if there is none.
static Packed pop(AStar *astar) {
    Bucket *bucket = least_bucket(astar);
    if (!bucket) return 0;
    Chunk *chunk = bucket->first;
    Packed board = chunk->boards[astar->deepest ? --chunk->end : chunk->first++];
    // The board after the next is far enough ahead for its lines to arrive in time.
    if (chunk->first + 1 < chunk->end) {
        Packed soon = chunk->boards[astar->deepest ? chunk->end - 2 : chunk->first + 1];
        prefetch_line(first_line(astar, soon));
        look_ahead(astar, soon, blank_of(soon), astar->legal[blank_of(soon)]);
    }
    if (chunk->first == chunk->end) {
        bucket->first = chunk->next;
        chunk->next = astar->spare;
        astar->spare = chunk;
    }
    return board;
}

// Queues a board, unless it has been reached as cheaply before. False if there is no memory.
ALWAYS_INLINE bool reach(AStar *astar, Packed board, int g, int h, Direction move) {
    Line *line = first_line(astar, board);
    uint16_t *trail = find(astar, line, board);
    if (trail && *trail / 4 <= g) return true;
    if (!trail) {
        trail = insert(astar, line, board);
        astar->used++;
    }
    *trail = (uint16_t)(4 * g + (int)move);
    return push(astar, board, g, astar->summed ? h : estimate(astar, board));
}

// The parent, which is already known more cheaply, is counted but not looked up.
static bool expand(AStar *astar, Packed board, unsigned trail, int h) {
    static const Direction order[] = {MOVE_UP, MOVE_RIGHT, MOVE_LEFT, MOVE_DOWN};
    int blank = blank_of(board), g = (int)trail / 4;
    unsigned moves = astar->legal[blank];
    astar->search->result.generated += astar->legal_count[blank];
    if (g > 0) moves &= ~undoing(trail % 4);
    look_ahead(astar, board, blank, moves);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (!(moves >> order[i] & 1)) continue;
        int from = blank + astar->steps[order[i]];
        unsigned tile = tile_at(board, from);
        int next_h = h + astar->cost[blank][tile] - astar->cost[from][tile];
        Packed child = slide(board, from, blank);
        if (next_h < h && astar->deepest) // it will be expanded at once
            look_ahead(astar, child, from, astar->legal[from] & ~undoing(order[i]));
        if (!reach(astar, child, g + 1, next_h, order[i])) return false;
    }
    return true;
}

static PuzzleStatus record_path(const AStar *astar, Packed board) {
    Search *search = astar->search;
    int length = (int)trail_of(astar, board) / 4;
    if (!search_reserve(search, &search->path, (size_t)length + 1)) return PUZZLE_OUT_OF_MEMORY;
    search->result.length = length;
    for (uint8_t *path = search->path.data; length > 0;) {
        int blank = blank_of(board), from = blank - astar->steps[trail_of(astar, board) % 4];
        path[--length] = (uint8_t)tile_at(board, from);
        board = slide(board, from, blank);
    }
    return PUZZLE_OK;
}

static PuzzleStatus run(AStar *astar) {
    Search *search = astar->search;
    Packed board = pack(&search->options.start), goal = pack(&search->options.goal);
    PuzzleStatus status = grow_table(astar);
    if (status != PUZZLE_OK || !reach(astar, board, 0, estimate(astar, board), MOVE_UP))
        return PUZZLE_OUT_OF_MEMORY;
    search->result.generated++;
    while (!search_at_limit(search) && (board = pop(astar))) {
        unsigned trail = trail_of(astar, board);
        int h = astar->deepest ? astar->least_h : estimate(astar, board);
        if ((int)trail / 4 + h < astar->least_f) continue; // reached more cheaply since
        search->watch.progress.bound = astar->least_f;
        if (++search->result.expanded % POLL_INTERVAL == 0 && search_poll(search))
            return PUZZLE_STOPPED;
        if (board == goal) return record_path(astar, board);
        // A fifth of the slots stay free, so that every search of the table soon ends.
        if (astar->used > astar->line_count * LINE_SLOTS / 5 * 4) status = grow_table(astar);
        if (status != PUZZLE_OK) return status;
        if (!expand(astar, board, trail, h)) return PUZZLE_OUT_OF_MEMORY;
    }
    return PUZZLE_LIMIT;
}

static void describe_board(AStar *astar) {
    const Board *goal = &astar->search->options.goal;
    Heuristic heuristic = astar->search->estimator.heuristic;
    astar->summed = heuristic == HEURISTIC_MANHATTAN || heuristic == HEURISTIC_MISPLACED ||
                    heuristic == HEURISTIC_ZERO;
    for (int cell = 0; cell < board_cells(goal); cell++) {
        for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++)
            if (board_step(goal, cell, move) >= 0) astar->legal[cell] |= (uint8_t)(1 << move);
        astar->legal_count[cell] = (uint8_t)__builtin_popcount(astar->legal[cell]);
        for (int home = 0; home < board_cells(goal) && heuristic != HEURISTIC_ZERO; home++) {
            int steps = goal->tiles[home] ? board_steps_between(goal, cell, home) : 0;
            astar->cost[cell][goal->tiles[home]] =
                (uint8_t)(heuristic == HEURISTIC_MANHATTAN ? steps : steps > 0);
        }
    }
}

bool astar_packable(const Search *search) {
    const SearchOptions *options = &search->options;
    return board_cells(&options->goal) <= PACKED_MAX_CELLS && options->weight == 1 &&
           options->heuristic != HEURISTIC_CALLBACK && !options->on_expand;
}

PuzzleStatus astar_packed(Search *search) {
    int columns = search->options.goal.columns;
    AStar astar = {.search = search,
                   .deepest = search->options.ties == TIES_DEEPEST,
                   .steps = {-columns, -1, 1, columns},
                   .least_f = MAX_F};
    describe_board(&astar);
    size_t memory_before = search->memory_used;
    PuzzleStatus status = run(&astar);
    search->memory_used = memory_before;
    for (int f = 0; f < MAX_F; f++) free(astar.levels[f]);
    for (Slab *slab = astar.slab, *older; slab; slab = older) {
        older = slab->older;
        block_free(slab, slab->bytes);
    }
    block_free(astar.lines, astar.line_count * sizeof(Line));
    return status;
}
