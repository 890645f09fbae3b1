// Exact distances for small shapes, from a breadth-first search of every board.
//
// A board's rank among the permutations is the index of its distance, so the table needs no keys
// and takes a byte a board. Half of the permutations cannot reach the goal, and stay UNREACHED.
#include "puzzle/search/exact.h"

#include <stdlib.h>
#include <string.h>

enum { UNREACHED = 255 };

static const uint32_t factorial[] = {1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800};

size_t board_count(int rows, int columns) {
    int cells = rows * columns;
    return factorial[cells];
}

// A permutation of up to 16 numbers, four bits each, the first lowest.
typedef uint64_t Nibbles;

// Nibble n of `smaller` counts the unused numbers below n, which is n's digit in the rank.
static uint32_t rank_of(Nibbles numbers, int count) {
    Nibbles smaller = 0xfedcba9876543210;
    uint32_t rank = 0;
    for (int i = count - 1; i > 0; i--, numbers >>= 4) {
        unsigned shift = 4 * (numbers & 15);
        rank += (uint32_t)(smaller >> shift & 15) * factorial[i];
        smaller -= (Nibbles)0x1111111111111110 << shift;
    }
    return rank;
}

size_t board_rank(const Board *board) {
    Nibbles tiles = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        tiles |= (Nibbles)board->tiles[cell] << 4 * cell;
    return rank_of(tiles, board_cells(board));
}

void board_unrank(Board *board, int rows, int columns, size_t rank) {
    board->rows = rows;
    board->columns = columns;
    Nibbles unused = 0x9876543210; // the tiles yet to be placed, from the smallest up
    for (int cell = 0, cells = rows * columns; cell < cells; cell++) {
        size_t skipped_bits = 4 * (rank / factorial[cells - 1 - cell]);
        rank %= factorial[cells - 1 - cell];
        Nibbles skipped = ((Nibbles)1 << skipped_bits) - 1;
        board->tiles[cell] = (uint8_t)(unused >> skipped_bits & 15);
        unused = (unused & skipped) | (unused >> 4 & ~skipped);
    }
}

// Tiles are renamed after their cells in the goal, so one table serves all the goals that have
// their blank in one place.
typedef struct {
    int cells;
    int adjacent[EXACT_MAX_CELLS][4], adjacent_count[EXACT_MAX_CELLS];
    uint8_t distance[]; // by rank
} ExactTable;

// A board in one word: the home of each cell's tile, the blank's cell, and the cell that it has
// just left.
typedef struct {
    Nibbles homes : 56;
    Nibbles blank : 4, previous : 4;
} Position;

static Position position_of(const Board *board, const Board *goal) {
    uint8_t home[EXACT_MAX_CELLS];
    board_invert(goal, home);
    Nibbles homes = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        homes |= (Nibbles)home[board->tiles[cell]] << 4 * cell;
    unsigned blank = (unsigned)board_find(board, 0);
    return (Position){homes & 0xffffffffffffff, blank & 15, blank & 15};
}

static Position slide(Position position, int cell) {
    Nibbles homes = position.homes;
    Nibbles change = (homes >> 4 * cell ^ homes >> 4 * position.blank) & 15;
    homes ^= change << 4 * cell | change << 4 * position.blank;
    return (Position){homes & 0xffffffffffffff, (unsigned)cell & 15, position.blank};
}

static void search_breadth_first(ExactTable *table, Position *queue, Position goal) {
    memset(table->distance, UNREACHED, factorial[table->cells]);
    table->distance[rank_of(goal.homes, table->cells)] = 0;
    queue[0] = goal;
    size_t head = 0, tail = 1;
    for (uint8_t depth = 1; head < tail; depth++)
        for (size_t level_end = tail; head < level_end; head++) {
            Position position = queue[head];
            for (int i = 0; i < table->adjacent_count[position.blank]; i++) {
                int cell = table->adjacent[position.blank][i];
                if (cell == position.previous) continue;
                Position next = slide(position, cell);
                uint8_t *distance = &table->distance[rank_of(next.homes, table->cells)];
                if (*distance != UNREACHED) continue;
                *distance = depth;
                queue[tail++] = next;
            }
        }
}

static ExactTable *build_table(const Board *goal) {
    size_t count = board_count(goal->rows, goal->columns);
    ExactTable *table = calloc(1, sizeof *table + count);
    Position *queue = malloc(count / 2 * sizeof *queue);
    if (table && queue) {
        table->cells = board_cells(goal);
        for (int cell = 0; cell < table->cells; cell++)
            table->adjacent_count[cell] =
                board_adjacent(goal, cell, ORDER_IDA, table->adjacent[cell]);
        search_breadth_first(table, queue, position_of(goal, goal));
    } else {
        free(table);
        table = NULL;
    }
    free(queue);
    return table;
}

static const ExactTable *table_for(Solver *solver, const Board *goal) {
    KeptKey key = {KEPT_EXACT_TABLE, goal->rows, goal->columns, {(uint32_t)board_find(goal, 0)}};
    const ExactTable *table = solver_find(solver, key);
    return table ? table : solver_keep(solver, key, build_table(goal), free);
}

static int distance_of(const ExactTable *table, Position position) {
    int distance = table->distance[rank_of(position.homes, table->cells)];
    return distance == UNREACHED ? EXACT_UNSOLVABLE : distance;
}

int exact_distance(Solver *solver, const Board *board, const Board *goal) {
    const ExactTable *table = table_for(solver, goal);
    return table ? distance_of(table, position_of(board, goal)) : EXACT_OUT_OF_MEMORY;
}

int exact_solution(Solver *solver, const Board *board, const Board *goal,
                   uint8_t tiles[EXACT_MAX_LENGTH]) {
    const ExactTable *table = table_for(solver, goal);
    if (!table) return EXACT_OUT_OF_MEMORY;
    Position position = position_of(board, goal);
    int length = distance_of(table, position);
    // Some neighbour is always one move nearer, so the search for it needs no bound.
    for (int step = 0; step < length; step++) {
        const int *cell = table->adjacent[position.blank];
        while (*cell == position.previous ||
               distance_of(table, slide(position, *cell)) != length - step - 1)
            cell++;
        tiles[step] = goal->tiles[(Nibbles)position.homes >> 4 * *cell & 15];
        position = slide(position, *cell);
    }
    return length;
}
