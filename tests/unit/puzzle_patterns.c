// Pattern tables against breadth-first search, and the best heuristic against Manhattan.
#include "puzzle_support.h"

#include "puzzle/search/move_rules.h"

static int estimate(const Board *board, const Board *goal) {
    int distance = -1;
    assert_int_equal(pattern_distance(SHOP, board, goal, NULL, &distance), PUZZLE_OK);
    return distance;
}

// A board with every tile outside one part made free.
static Board blurred(Board board, const Board *goal, const Partition *partition, int part) {
    const uint8_t *part_of = partition->part_of[partition->parts[part].view];
    for (int cell = 0; cell < board_cells(&board); cell++)
        if (board.tiles[cell] && part_of[board_find(goal, board.tiles[cell])] != part)
            board.tiles[cell] = FREE_TILE;
    return board;
}

// Every board's estimate is at most its distance and, at intervals, is the very sum that a search
// of each group of tiles gives.
static void check_every_board(Board goal, size_t interval) {
    const Partition *partition = partition_for(solver, &goal, TABLES_SMALL);
    Reference whole = reference_search(&goal), parts[MAX_PARTS];
    for (int p = 0; p < partition->part_count; p++) {
        Board part_goal = blurred(goal, &goal, partition, p);
        parts[p] = reference_search(&part_goal);
    }
    for (size_t i = 0; i < whole.count; i++) {
        Board board = reference_board(&whole, i);
        int actual = estimate(&board, &goal), sums[MAX_VIEWS] = {0};
        assert_in_range(actual, manhattan_distance(&board, &goal),
                        reference_distance(&whole, &board));
        if (i % interval) continue;
        for (int p = 0; p < partition->part_count; p++) {
            Board part = blurred(board, &goal, partition, p);
            sums[partition->parts[p].view] += reference_distance(&parts[p], &part);
        }
        assert_int_equal(actual, sums[0] > sums[1] ? sums[0] : sums[1]);
    }
    for (int p = 0; p < partition->part_count; p++) reference_free(&parts[p]);
    reference_free(&whole);
}

static void tables_hold_on_every_board_of_the_small_rectangles(void **state) {
    (void)state;
    static const int shapes[][2] = {{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}};
    limit_instructions(INSTRUCTIONS_PORTABLE);
    for (size_t i = 0; i < COUNT(shapes); i++)
        for (int blank = 0; blank < shapes[i][0] * shapes[i][1]; blank++)
            check_every_board(random_goal(shapes[i][0], shapes[i][1], blank), 1);
    limit_instructions(INSTRUCTIONS_AVX512);
    check_every_board(random_goal(3, 3, 8), 1);
    check_every_board(random_goal(3, 3, 3), 7);
    check_every_board(random_goal(3, 3, 4), 7);
    check_every_board(random_goal(2, 5, 6), 101);
}

static void unsolvable_boards_have_an_estimate_too(void **state) {
    (void)state;
    for (int rows = 2; rows <= 4; rows++)
        for (int columns = 2; columns <= 4; columns++)
            for (int i = 0; i < 200; i++) {
                Board goal = random_goal(rows, columns, 0);
                Board board = random_goal(rows, columns, random_below(rows * columns));
                assert_true(estimate(&board, &goal) >= manhattan_distance(&board, &goal));
            }
}

static void check_partition(const Board *goal, TableSize size) {
    const Partition *partition = partition_for(solver, goal, size);
    int most = size == TABLES_SMALL ? SMALL_MAX_TILES : PATTERN_MAX_TILES;
    for (int v = 0; v < partition->view_count; v++) {
        int tiles = 0;
        for (int p = 0; p < partition->part_count; p++) {
            if (partition->parts[p].view != v) continue;
            int count = __builtin_popcount(partition->parts[p].pattern->key.home);
            assert_in_range(count, 1, most);
            assert_true(count <= board_cells(goal) - 3);
            tiles += count;
        }
        assert_int_equal(tiles, board_cells(goal) - 1);
    }
}

static void every_shape_and_goal_has_a_partition(void **state) {
    (void)state;
    for (int rows = 2; 2 * rows <= PATTERN_MAX_CELLS; rows++)
        for (int columns = 2; rows * columns <= PATTERN_MAX_CELLS; columns++)
            for (int blank = 0; blank < rows * columns; blank++) {
                Board goal = random_goal(rows, columns, blank);
                check_partition(&goal, TABLES_SMALL);
                if (partition_exists(&goal, TABLES_LARGE)) check_partition(&goal, TABLES_LARGE);
            }
}

static void best_gives_manhattans_answer(void **state) {
    (void)state;
    // Rows, columns, the goal's blank, and the length of a scramble.
    static const int cases[][4] = {{4, 4, 15, 70}, {4, 4, 7, 70},  {4, 4, 9, 70}, {3, 4, 0, 200},
                                   {4, 3, 4, 200}, {2, 7, 3, 50},  {3, 5, 7, 60}, {2, 9, 17, 40},
                                   {4, 5, 2, 46},  {5, 5, 12, 44}, {6, 6, 14, 40}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        SearchOptions options = {.goal = random_goal(cases[i][0], cases[i][1], cases[i][2])};
        bool tables = board_cells(&options.goal) <= PATTERN_MAX_CELLS;
        if (tables) assert_int_equal(estimate(&options.goal, &options.goal), 0);
        for (int j = 0; j < 6; j++) {
            options.start = scrambled(options.goal, cases[i][3] + j);
            options.heuristic = HEURISTIC_MANHATTAN;
            Search *expected = run_search(&options, PUZZLE_OK);
            options.heuristic = HEURISTIC_BEST;
            Search *best = run_search(&options, PUZZLE_OK);
            assert_int_equal(best->estimator.heuristic,
                             tables ? HEURISTIC_PATTERN_DISTANCE : HEURISTIC_LINEAR_CONFLICT);
            assert_same_answer(best, expected);
            search_free(best);
            search_free(expected);
        }
    }
}

// Follows a run of moves through the rules, and says whether they allow it.
static bool allows(const MoveRule *rules, int blank, const uint8_t *tiles, int length,
                   Board board) {
    uint32_t rule = move_rules_start(blank);
    for (int i = 0; rule && i < length; i++) {
        int cell = board_find(&board, tiles[i]);
        Direction move = MOVE_UP;
        while (board_step(&board, blank, move) != cell) move++;
        rule = rules[rule].next[move];
        board_swap(&board, blank, cell);
        blank = cell;
    }
    return rule != 0;
}

static void move_rules_allow_first_solutions_and_refuse_duplicates(void **state) {
    (void)state;
    for (int side = 3; side <= 5; side++) {
        SearchOptions options = to_blank_first((Board){side, side, {0}}, HEURISTIC_MANHATTAN);
        const MoveRule *rules = move_rules(solver, &options.goal, RULES_MAX_DEPTH);
        for (int i = 0; i < 2000; i++) {
            options.start = scrambled(options.goal = scrambled(options.goal, 9), 20);
            Search *search = run_search(&options, PUZZLE_OK);
            assert_true(allows(rules, board_find(&options.start, 0), search->result.tiles,
                               search->result.length, options.start));
            search_free(search);
        }
        Board board; // half way round a square of four cells, one way and the other
        board_goal(&board, side, side, GOAL_BLANK_FIRST);
        uint8_t right = 1, below = (uint8_t)side, across = (uint8_t)(side + 1);
        assert_true(
            allows(rules, 0, (uint8_t[]){right, across, below, right, across, below}, 6, board));
        assert_false(
            allows(rules, 0, (uint8_t[]){below, across, right, below, across, right}, 6, board));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_hold_on_every_board_of_the_small_rectangles),
        cmocka_unit_test(unsolvable_boards_have_an_estimate_too),
        cmocka_unit_test(every_shape_and_goal_has_a_partition),
        cmocka_unit_test(best_gives_manhattans_answer),
        cmocka_unit_test(move_rules_allow_first_solutions_and_refuse_duplicates),
    };
    return cmocka_run_group_tests(tests, make_cache, remove_cache);
}
