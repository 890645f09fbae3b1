// The quick solver's answers, replayed move by move.
#include "puzzle_support.h"

// Returns the length of the solution.
static int solve_and_replay(SearchOptions options) {
    options.algorithm = ALGORITHM_QUICK;
    Search *search = run_search(&options, PUZZLE_OK);
    int length = search->result.length;
    for (int i = 0; i < length; i++)
        assert_true(board_move_tile(&options.start, search->result.tiles[i]));
    assert_memory_equal(options.start.tiles, options.goal.tiles,
                        (size_t)board_cells(&options.goal));
    search_free(search);
    return length;
}

// So little effort makes the beam fail often, and the surer methods take over.
static void every_shape_is_solved_wherever_the_blank_belongs(void **state) {
    (void)state;
    for (int rows = 2; rows <= BOARD_MAX_SIDE; rows++)
        for (int columns = 2; columns <= BOARD_MAX_SIDE; columns++) {
            int homes[] = {rows * columns - 1, columns / 2, rows / 2 * columns + columns / 2};
            for (size_t i = 0; i < COUNT(homes); i++) {
                SearchOptions options = {.goal = random_goal(rows, columns, homes[i]),
                                         .effort = 0.0002};
                options.start = scrambled(options.goal, 100 * rows * columns + rows);
                solve_and_replay(options);
            }
        }
}

static void a_cheap_optimum_is_found(void **state) {
    (void)state;
    SearchOptions options = {.goal = random_goal(3, 3, 4)};
    Reference reference = reference_search(&options.goal);
    for (size_t i = 0; i < reference.count; i += 997) {
        options.start = reference_board(&reference, i);
        assert_int_equal(solve_and_replay(options), reference_distance(&reference, &options.start));
    }
    reference_free(&reference);
    assert_int_equal(solve_and_replay(to_blank_first(korf_12, HEURISTIC_BEST)), 45);
}

static void little_memory_is_enough_for_a_short_solution(void **state) {
    (void)state;
    SearchOptions options = {.goal = random_goal(7, 7, 48), .memory_limit = 3 << 20};
    options.start = scrambled(options.goal, 10000);
    assert_true(solve_and_replay(options) <
                1.7 * manhattan_distance(&options.start, &options.goal));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_is_solved_wherever_the_blank_belongs),
        cmocka_unit_test(a_cheap_optimum_is_found),
        cmocka_unit_test(little_memory_is_enough_for_a_short_solution),
    };
    return cmocka_run_group_tests(tests, make_cache, remove_cache);
}
