// A short solution for any board, with no tables. Four methods are tried in turn on what is left of
// the puzzle, each surer and more wasteful than the last:
//   1. IDA*, if that turns out cheap.
//   2. A beam search for the whole of it, which nearly always gets there.
//   3. A beam search for one edge.
//   4. Placing that edge tile by tile.
// After each, solved edges are cut off, and if there were any the smaller puzzle starts again at 1.
// Since 4 cannot fail, and IDA* has no limit on the smallest boards, this always ends.
//
// All limits are counts of nodes and not times, so a board always gets the same answer.
#include <math.h>
#include <string.h>

#include "puzzle/quick/beam.h"
#include "puzzle/search/exact.h"
#include "puzzle/search/sweep.h"

enum {
    MOST_MEMORY = 256 << 20,
    // The nodes that IDA* may generate at an effort of 1, on packed boards and on others.
    PACKED_IDA_NODES = 50000000,
    OTHER_IDA_NODES = 500000,
    // Those that the beam expands.
    BEAM_NODES = 12000000,
    BEAM_NODES_A_CELL = 70000
};

// PUZZLE_LIMIT means that it was not cheap. One thread makes the limit fall in the same place.
static PuzzleStatus solve_optimally(Remnant *remnant) {
    Search *outer = remnant->search;
    int cells = board_cells(&remnant->homes);
    bool packed = cells <= PACKED_MAX_CELLS;
    double nodes = outer->options.effort * (packed ? PACKED_IDA_NODES : OTHER_IDA_NODES);
    SearchOptions options = {.heuristic = cells <= EXACT_MAX_CELLS ? HEURISTIC_BEST
                                          : packed                 ? HEURISTIC_MANHATTAN
                                                                   : HEURISTIC_LINEAR_CONFLICT,
                             .threads = 1,
                             .limited = cells > EXACT_MAX_CELLS,
                             .limit = (uint64_t)fmin(nodes, 1e18),
                             .monitor.stop = outer->options.monitor.stop};
    remnant_boards(remnant, &options.start, &options.goal);
    Search *search = search_new(outer->shop.solver, &options);
    if (!search) return PUZZLE_OUT_OF_MEMORY;
    PuzzleStatus status = search_run(search);
    for (int i = 0; i < search->result.length; i++)
        remnant_slide(remnant, board_find(&remnant->homes,
                                          board_find(&options.goal, search->result.tiles[i])));
    outer->result.generated += search->result.generated;
    outer->result.expanded += search->result.expanded;
    search_free(search);
    return status;
}

// Methods 2 to 4: solves one edge at least.
static PuzzleStatus shrink(Remnant *remnant, BeamPlan plan) {
    for (int method = 2; method <= 3; method++) {
        remnant_stand_up(remnant);
        plan.top_row_only = method == 3;
        PuzzleStatus status = beam_search(remnant, plan);
        if (status != PUZZLE_OK || remnant_trim(remnant)) return status;
    }
    remnant_stand_up(remnant);
    remnant_solve_top_row(remnant);
    remnant_trim(remnant);
    return PUZZLE_OK;
}

static PuzzleStatus solve(Remnant *remnant, BeamPlan plan) {
    PuzzleStatus status = PUZZLE_OK;
    while (status == PUZZLE_OK && (status = solve_optimally(remnant)) == PUZZLE_LIMIT)
        status = shrink(remnant, plan);
    return remnant->out_of_memory ? PUZZLE_OUT_OF_MEMORY : status;
}

// A solution is about half as long again as the Manhattan distance. The beam is as wide as the
// effort then allows, and the memory.
static BeamPlan plan_beam(const SearchOptions *options) {
    double length = 1.5 * manhattan_distance(&options->start, &options->goal) + 20;
    double nodes =
        options->effort * (BEAM_NODES + BEAM_NODES_A_CELL * board_cells(&options->start));
    BeamPlan plan = {.width = (size_t)fmin(nodes / length, MOST_MEMORY) + 1,
                     .depth = 2 * (size_t)length + 100};
    size_t memory = options->memory_limit == 0 || options->memory_limit > MOST_MEMORY
                        ? MOST_MEMORY
                        : options->memory_limit;
    while (plan.width > 1 && beam_memory(&options->start, plan) > memory)
        plan.width = plan.width * 7 / 8;
    return plan;
}

PuzzleStatus quick_search(Search *search) {
    BeamPlan plan = plan_beam(&search->options);
    Remnant remnant = remnant_of(search);
    PuzzleStatus status = solve(&remnant, plan);
    if (status == PUZZLE_OK) search->result.length = remnant.length;
    return status;
}
