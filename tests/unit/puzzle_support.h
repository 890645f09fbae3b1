// What the solver's tests share: seeded boards, a scratch cache, and a breadth-first search that
// uses none of the solver's code.
#ifndef TILELISP_TESTS_PUZZLE_SUPPORT_H
#define TILELISP_TESTS_PUZZLE_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "puzzle/search/search_state.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static Solver *solver; // see make_cache

static inline Workshop *workshop(int threads, Monitor monitor) {
    static Workshop shop;
    shop = (Workshop){solver, threads, monitor};
    return &shop;
}

#define SHOP workshop(0, (Monitor){0})

static inline void limit_instructions(Instructions most) {
    solver->instructions = most < os_instructions() ? most : os_instructions();
}

static inline int random_below(int limit) {
    static uint64_t state = 1985;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (int)((state >> 33) % (uint64_t)limit);
}

// A goal with its tiles shuffled and its blank in a given cell.
static inline Board random_goal(int rows, int columns, int blank) {
    Board goal;
    board_goal(&goal, rows, columns, GOAL_BLANK_FIRST);
    for (int cell = 2; cell < rows * columns; cell++)
        board_swap(&goal, cell, 1 + random_below(cell));
    board_swap(&goal, 0, blank);
    return goal;
}

// The end of a random walk that never steps straight back.
static inline Board scrambled(Board board, int moves) {
    for (int blank = board_find(&board, 0), previous = -1; moves > 0;) {
        int cell = board_step(&board, blank, (Direction)random_below(4));
        if (cell < 0 || cell == previous) continue;
        board_swap(&board, blank, cell);
        previous = blank;
        blank = cell;
        moves--;
    }
    return board;
}

// Korf's boards 12 and 1, of 45 and 57 moves, and the first shortest solution of the latter.
static const Board korf_12 = {4, 4, {14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15}};
static const Board korf_1 = {4, 4, {14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3}};
static const uint8_t korf_1_answer[] = {12, 11, 6,  4, 8,  12, 11, 13, 14, 6,  4,  8, 12, 11, 13,
                                        9,  5,  1,  2, 10, 11, 13, 9,  5,  15, 14, 6, 4,  5,  9,
                                        10, 15, 14, 7, 1,  2,  3,  11, 15, 14, 7,  1, 2,  3,  11,
                                        15, 14, 10, 9, 6,  1,  2,  3,  7,  6,  5,  4};

static inline SearchOptions to_blank_first(Board start, Heuristic heuristic) {
    SearchOptions options = {.start = start, .heuristic = heuristic};
    board_goal(&options.goal, start.rows, start.columns, GOAL_BLANK_FIRST);
    return options;
}

// Runs a search that must end with this status. The caller frees it.
static inline Search *run_search(const SearchOptions *options, PuzzleStatus expected) {
    Search *search = search_new(solver, options);
    assert_int_equal(search_run(search), expected);
    return search;
}

static inline void ignore_expansion(void *context, const Board *board, int g, double h,
                                    const Board *parent) {
    (void)context, (void)board, (void)g, (void)h, (void)parent;
}

// The same search by the plain code, which a trace selects.
static inline Search *run_plainly(SearchOptions options, PuzzleStatus expected) {
    options.on_expand = ignore_expansion;
    return run_search(&options, expected);
}

static inline void assert_same_answer(const Search *search, const Search *other) {
    assert_int_equal(search->result.length, other->result.length);
    if (search->result.length > 0)
        assert_memory_equal(search->result.tiles, other->result.tiles,
                            (size_t)other->result.length);
}

static inline void assert_same_counts(const Search *search, const Search *other) {
    assert_int_equal(search->result.generated, other->result.generated);
    assert_int_equal(search->result.expanded, other->result.expanded);
    assert_int_equal(search->result.bound_count, other->result.bound_count);
    for (size_t i = 0; i < other->result.bound_count; i++)
        assert_true(search->result.bounds[i] == other->result.bounds[i]);
}

// A group's set-up and tear-down: the solver is a new one, and its cache a new folder.
static inline int make_cache(void **state) {
    const char *parent = getenv("TMPDIR");
    char *path = NULL;
    if (asprintf(&path, "%s/tilelisp-test-XXXXXX", parent ? parent : "/tmp") < 0) return -1;
    *state = path;
    if (!mkdtemp(path) || setenv("TILELISP_CACHE", path, 1) != 0) return -1;
    solver = solver_new();
    return solver ? 0 : -1;
}

static inline int remove_entry(const char *path, const struct stat *status, int type,
                               struct FTW *at) {
    (void)status, (void)type, (void)at;
    return remove(path);
}

static inline int remove_cache(void **state) {
    int result = nftw(*state, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(*state);
    solver_free(solver);
    return result;
}

// The reference search keeps a board of up to 12 cells as hexadecimal digits, the first cell
// lowest. Any number of tiles may be FREE_TILE, whose moves cost nothing.
enum { FREE_TILE = 15 };

typedef struct {
    int rows, columns;
    size_t slot_count, count;
    uint64_t *slots;  // digits times 256 plus distance
    uint64_t *boards; // all those reached
} Reference;

static inline uint64_t digits_of(const Board *board) {
    uint64_t digits = 0;
    for (int cell = board->rows * board->columns; cell-- > 0;)
        digits = digits * 16 + board->tiles[cell];
    return digits;
}

static inline Board reference_board(const Reference *reference, size_t index) {
    Board board = {reference->rows, reference->columns, {0}};
    uint64_t digits = reference->boards[index];
    for (int cell = 0; digits; cell++, digits /= 16) board.tiles[cell] = digits % 16;
    return board;
}

static inline uint64_t *reference_slot(const Reference *reference, uint64_t digits) {
    size_t i = (digits * 0x9e3779b97f4a7c15 >> 32) % reference->slot_count;
    while (reference->slots[i] && reference->slots[i] / 256 != digits)
        i = (i + 1) % reference->slot_count;
    return &reference->slots[i];
}

// -1 for a board that cannot reach the goal.
static inline int reference_distance(const Reference *reference, const Board *board) {
    uint64_t slot = *reference_slot(reference, digits_of(board));
    return slot ? (int)(slot % 256) : -1;
}

// Adds the unseen boards that one move of a free tile, or of another, makes of a board.
static inline void reference_expand(Reference *reference, size_t index, bool free_moves,
                                    int distance) {
    uint64_t digits = reference->boards[index];
    int columns = reference->columns, blank = 0;
    while (digits >> 4 * blank & 15) blank++;
    int cells[] = {blank - columns, blank % columns ? blank - 1 : -1,
                   (blank + 1) % columns ? blank + 1 : -1, blank + columns};
    for (int i = 0; i < 4; i++) {
        if (cells[i] < 0 || cells[i] >= reference->rows * columns) continue;
        uint64_t tile = digits >> 4 * cells[i] & 15;
        if ((tile == FREE_TILE) != free_moves) continue;
        uint64_t next = digits - (tile << 4 * cells[i]) + (tile << 4 * blank);
        uint64_t *slot = reference_slot(reference, next);
        if (*slot) continue;
        *slot = next * 256 + (uint64_t)distance;
        reference->boards[reference->count++] = next;
    }
}

static inline Reference reference_search(const Board *goal) {
    Reference reference = {goal->rows, goal->columns, 2, 1, NULL, NULL};
    size_t places = (size_t)goal->rows * (size_t)goal->columns;
    for (int cell = 0; cell < goal->rows * goal->columns; cell++)
        if (goal->tiles[cell] != FREE_TILE) reference.slot_count *= places--;
    reference.slots = calloc(reference.slot_count, sizeof(uint64_t));
    reference.boards = calloc(reference.slot_count, sizeof(uint64_t));
    reference.boards[0] = digits_of(goal);
    *reference_slot(&reference, digits_of(goal)) = digits_of(goal) * 256;
    size_t first = 0;
    for (int distance = 0; first < reference.count; distance++) {
        for (size_t i = first; i < reference.count; i++)
            reference_expand(&reference, i, true, distance);
        for (size_t end = reference.count; first < end; first++)
            reference_expand(&reference, first, false, distance + 1);
    }
    return reference;
}

static inline void reference_free(Reference *reference) {
    free(reference->slots);
    free(reference->boards);
}

#endif
