// Solves a row the way people do: a tile at a time, each fenced off once it is home. The last two
// cannot be done so, since the second would have to push the first out. They are brought into a
// window of three rows by two, in which every placement of two tiles can be reached, and go home
// together. Each step is a breadth-first search over the places of the blank and one or two tiles.
#include "puzzle/quick/remnant.h"

#include <string.h>

enum { WINDOW_CELLS = 6, UNREACHED = UINT8_MAX, START = 4 };

// Where the tiles of a step are. With only one, `second` is -1.
typedef struct {
    int blank, first, second;
} Places;

typedef struct {
    Remnant *remnant;
    bool fenced[BOARD_MAX_CELLS];
    int corner;                                         // the window's first cell
    uint8_t arrival[BOARD_MAX_CELLS * BOARD_MAX_CELLS]; // the last move to each numbered Places
    uint16_t queue[BOARD_MAX_CELLS * BOARD_MAX_CELLS];
} Work;

// A cell's number within the window, or -1.
static int window_number(const Work *work, int cell) {
    int columns = work->remnant->homes.columns, row = cell / columns;
    int column = cell % columns - work->corner;
    return column >= 0 && 2 * row < WINDOW_CELLS ? 2 * row + column : -1;
}

static int window_cell(const Work *work, int number) {
    return number / 2 * work->remnant->homes.columns + work->corner + number % 2;
}

// -1 if a pair of tiles has strayed from the window.
static int number_of(const Work *work, Places places) {
    if (places.second < 0) return places.first * BOARD_MAX_CELLS + places.blank;
    int first = window_number(work, places.first), second = window_number(work, places.second);
    if (first < 0 || second < 0) return -1;
    return (first * WINDOW_CELLS + second) * BOARD_MAX_CELLS + places.blank;
}

static Places places_of(const Work *work, int number, bool is_pair) {
    int blank = number % BOARD_MAX_CELLS, tiles = number / BOARD_MAX_CELLS;
    if (!is_pair) return (Places){blank, tiles, -1};
    return (Places){blank, window_cell(work, tiles / WINDOW_CELLS),
                    window_cell(work, tiles % WINDOW_CELLS)};
}

static Places after_slide(Places places, int cell) {
    return (Places){cell, places.first == cell ? places.blank : places.first,
                    places.second == cell ? places.blank : places.second};
}

// Makes the moves that the search took to come to `places`. The queue is free to hold them.
static void play_way_to(Work *work, Places places) {
    size_t count = 0;
    for (int move; (move = work->arrival[number_of(work, places)]) != START;) {
        work->queue[count++] = (uint16_t)places.blank;
        places = after_slide(places, board_step(&work->remnant->homes, places.blank,
                                                opposite_move((Direction)move)));
    }
    while (count > 0) remnant_slide(work->remnant, work->queue[--count]);
}

// Brings a tile to `target`, and the tile `second`, unless that is -1, to the next cell.
static void bring(Work *work, int first, int second, int target) {
    const Board *homes = &work->remnant->homes;
    Places places = {work->remnant->blank, board_find(homes, first),
                     second < 0 ? -1 : board_find(homes, second)};
    memset(work->arrival, UNREACHED, sizeof work->arrival);
    work->queue[0] = (uint16_t)number_of(work, places);
    work->arrival[work->queue[0]] = START;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        places = places_of(work, work->queue[head], second >= 0);
        if (places.first == target && (second < 0 || places.second == target + 1)) break;
        for (Direction move = MOVE_UP; move <= MOVE_DOWN; move++) {
            int cell = board_step(homes, places.blank, move);
            int next =
                cell < 0 || work->fenced[cell] ? -1 : number_of(work, after_slide(places, cell));
            if (next < 0 || work->arrival[next] != UNREACHED) continue;
            work->arrival[next] = (uint8_t)move;
            work->queue[tail++] = (uint16_t)next;
        }
    }
    play_way_to(work, places);
}

void remnant_solve_top_row(Remnant *remnant) {
    int columns = remnant->homes.columns, last = columns - 1;
    Work work = {remnant, .corner = last - 1};
    for (int home = 0; home < work.corner; home++) {
        bring(&work, home, -1, home);
        work.fenced[home] = true;
    }
    if (cells_solved(remnant->homes.tiles, columns)) return;
    bring(&work, work.corner, -1, last);
    if (window_number(&work, board_find(&remnant->homes, last)) < 0) {
        work.fenced[last] = true;
        bring(&work, last, -1, last + 2 * columns);
        work.fenced[last] = false;
    }
    bring(&work, work.corner, last, work.corner);
}
