// Boards, parity, the heuristics without tables, and exact distances.
#include "puzzle_support.h"

#include "puzzle/search/exact.h"

static void goals_have_their_layouts(void **state) {
    (void)state;
    Board goal;
    board_goal(&goal, 2, 3, GOAL_BLANK_FIRST);
    assert_memory_equal(goal.tiles, ((uint8_t[]){0, 1, 2, 3, 4, 5}), 6);
    board_goal(&goal, 3, 2, GOAL_BLANK_LAST);
    assert_memory_equal(goal.tiles, ((uint8_t[]){1, 2, 3, 4, 5, 0}), 6);
    board_goal(&goal, 3, 4, GOAL_SPIRAL);
    assert_memory_equal(goal.tiles, ((uint8_t[]){1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6}), 12);
    board_goal(&goal, 16, 16, GOAL_SPIRAL);
    assert_int_equal(goal.tiles[255], 31);
    assert_int_equal(board_find(&goal, 0), 8 * 16 + 7);
}

static void moves_come_in_both_orders(void **state) {
    (void)state;
    Board board = {3, 3, {7, 2, 4, 5, 0, 6, 8, 3, 1}};
    int cells[4];
    assert_int_equal(board_adjacent(&board, 4, ORDER_IDA, cells), 4);
    assert_memory_equal(cells, ((int[]){1, 3, 5, 7}), sizeof cells);
    assert_int_equal(board_adjacent(&board, 4, ORDER_ASTAR, cells), 4);
    assert_memory_equal(cells, ((int[]){1, 5, 3, 7}), sizeof cells);
    assert_int_equal(board_adjacent(&board, 2, ORDER_IDA, cells), 2);
    assert_false(board_move_tile(&board, 7));
    assert_false(board_move_tile(&board, 0));
    assert_false(board_move_tile(&board, 9));
    assert_true(board_move_tile(&board, 5));
    assert_false(board_move_tile(&board, 4)); // the end of the row above is not next to it
    assert_memory_equal(board.tiles, ((uint8_t[]){7, 2, 4, 0, 5, 6, 8, 3, 1}), 9);
}

static void heuristics_match_worked_examples(void **state) {
    (void)state;
    Board board = {3, 3, {7, 2, 4, 5, 0, 6, 8, 3, 1}}, goal;
    board_goal(&goal, 3, 3, GOAL_BLANK_FIRST);
    assert_int_equal(manhattan_distance(&board, &goal), 18); // Russell and Norvig's
    assert_int_equal(misplaced_tiles(&board, &goal), 8);
    Board reversed_row = {3, 3, {0, 1, 2, 5, 4, 3, 6, 7, 8}}; // three pairs, but two tiles leave
    assert_int_equal(linear_conflict(&reversed_row, &goal), 4 + 2 * 2);
}

static void check_every_board(Board goal) {
    Reference reference = reference_search(&goal);
    assert_int_equal(reference.count, board_count(goal.rows, goal.columns) / 2);
    for (size_t rank = 0; rank < 2 * reference.count; rank++) {
        Board board;
        board_unrank(&board, goal.rows, goal.columns, rank);
        assert_int_equal(board_rank(&board), rank);
        int distance = reference_distance(&reference, &board);
        assert_int_equal(exact_distance(solver, &board, &goal), distance);
        assert_int_equal(board_solvable(&board, &goal), distance >= 0);
        if (distance < 0) continue;
        assert_true(misplaced_tiles(&board, &goal) <= manhattan_distance(&board, &goal));
        assert_in_range(linear_conflict(&board, &goal), manhattan_distance(&board, &goal),
                        distance);
    }
    reference_free(&reference);
}

static void small_shapes_agree_with_breadth_first_search(void **state) {
    (void)state;
    static const int cases[][3] = {{2, 2, 3}, {2, 3, 1}, {3, 2, 0},
                                   {2, 4, 6}, {4, 2, 7}, {3, 3, 4}};
    for (size_t i = 0; i < COUNT(cases); i++)
        check_every_board(random_goal(cases[i][0], cases[i][1], cases[i][2]));
}

static void parity_holds_on_every_shape(void **state) {
    (void)state;
    for (int rows = BOARD_MIN_SIDE; rows <= BOARD_MAX_SIDE; rows++)
        for (int columns = BOARD_MIN_SIDE; columns <= BOARD_MAX_SIDE; columns++) {
            Board goal = random_goal(rows, columns, random_below(rows * columns));
            Board board = scrambled(goal, 500 + random_below(2));
            assert_true(board_solvable(&board, &goal));
            board_swap(&board, board_find(&board, 1), board_find(&board, 2));
            assert_false(board_solvable(&board, &goal));
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goals_have_their_layouts),
        cmocka_unit_test(moves_come_in_both_orders),
        cmocka_unit_test(heuristics_match_worked_examples),
        cmocka_unit_test(small_shapes_agree_with_breadth_first_search),
        cmocka_unit_test(parity_holds_on_every_shape),
    };
    return cmocka_run_group_tests(tests, make_cache, remove_cache);
}
