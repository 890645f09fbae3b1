// What is left of a puzzle once some of its edges are solved and cut off.
//
// A solution is a list of tiles, which is the same whichever way up the board lies. So a remnant
// may be turned at will, and the code that works on an edge need only know the top one.
#ifndef TILELISP_PUZZLE_QUICK_REMNANT_H
#define TILELISP_PUZZLE_QUICK_REMNANT_H

#include "puzzle/search/search_state.h"

// Tiles go by their homes, and so does the blank.
typedef struct {
    Board homes; // of what is in each cell: unlike any other Board, it has no 0 for the blank
    int blank, blank_home;
    uint8_t tile_of_home[BOARD_MAX_CELLS];
    Search *search; // the moves so far are the first `length` of its path
    int length;
    bool out_of_memory; // some move could not be recorded
} Remnant;

Remnant remnant_of(Search *search);

// The remnant as an ordinary puzzle, with its tiles numbered afresh.
void remnant_boards(const Remnant *remnant, Board *start, Board *goal);

// Whether the first `count` of these cells hold their own tiles.
bool cells_solved(const uint8_t *homes, int count);

// Slides the tile in `cell` into the blank.
void remnant_slide(Remnant *remnant, int cell);

// Cuts off every edge that is solved and lacks the blank's home, down to a width of 2. Returns
// whether there was any.
bool remnant_trim(Remnant *remnant);

// Turns the remnant so that its top row is a shorter edge, and the one further from the blank's
// home.
void remnant_stand_up(Remnant *remnant);

// Solves the top row of a remnant that has been stood up and has three rows or more, by a method
// that is wasteful but cannot fail. It is in top_row.c.
void remnant_solve_top_row(Remnant *remnant);

#endif
