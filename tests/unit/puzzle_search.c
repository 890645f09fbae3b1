// IDA* and A*: against breadth-first search, published counts, and tuned against plain.
#include "puzzle_support.h"

#include "puzzle/search/exact.h"

// At each step, the first move in IDA*'s order that the reference says is a step closer.
static void assert_first_shortest(const Reference *reference, Board board, const Search *search) {
    int distance = reference_distance(reference, &board);
    assert_int_equal(search->result.length, distance);
    for (int step = 0; step < distance; step++)
        for (int cell = 0; cell < board_cells(&board); cell++) {
            Board next = board;
            if (!board_move_tile(&next, board.tiles[cell]) ||
                reference_distance(reference, &next) != distance - step - 1)
                continue;
            assert_int_equal(search->result.tiles[step], board.tiles[cell]);
            board = next;
            break;
        }
}

static void every_3x3_board_gets_the_first_shortest_solution(void **state) {
    (void)state;
    SearchOptions options = to_blank_first((Board){3, 3, {0}}, HEURISTIC_MANHATTAN);
    Reference reference = reference_search(&options.goal);
    assert_int_equal(reference.count, 181440);
    for (size_t rank = 0; rank < 362880; rank++) {
        board_unrank(&options.start, 3, 3, rank);
        bool solvable = reference_distance(&reference, &options.start) >= 0;
        options.heuristic = HEURISTIC_MANHATTAN;
        Search *search = run_search(&options, solvable ? PUZZLE_OK : PUZZLE_UNSOLVABLE);
        assert_first_shortest(&reference, options.start, search);
        options.heuristic = HEURISTIC_BEST;
        Search *best = run_search(&options, solvable ? PUZZLE_OK : PUZZLE_UNSOLVABLE);
        assert_same_answer(best, search);
        search_free(best);
        search_free(search);
    }
    reference_free(&reference);
}

static void manhattan_counts_are_korfs(void **state) {
    (void)state;
    SearchOptions options = to_blank_first(korf_12, HEURISTIC_MANHATTAN);
    for (options.threads = 1; options.threads <= 5; options.threads += 2) {
        Search *search = run_search(&options, PUZZLE_OK);
        assert_int_equal(search->result.length, 45);
        assert_int_equal(search->result.generated, 546344);
        search_free(search);
    }
}

// Rows, columns, and the length of a scramble that the plain code solves in milliseconds.
static const int shapes[][3] = {{2, 2, 7},  {2, 3, 40}, {3, 3, 60},  {5, 2, 34},
                                {2, 8, 28}, {3, 4, 36}, {4, 4, 34},  {5, 3, 32},
                                {4, 5, 28}, {7, 7, 24}, {16, 16, 18}};

static SearchOptions random_search(const int *shape, Heuristic heuristic) {
    SearchOptions options = {.heuristic = heuristic, .threads = 1 + random_below(4)};
    options.goal = random_goal(shape[0], shape[1], random_below(shape[0] * shape[1]));
    int moves = heuristic == HEURISTIC_ZERO ? 8 : heuristic == HEURISTIC_MISPLACED ? 16 : shape[2];
    options.start = scrambled(options.goal, moves - random_below(4));
    return options;
}

static const Heuristic heuristics[] = {HEURISTIC_MANHATTAN,        HEURISTIC_MANHATTAN,
                                       HEURISTIC_MISPLACED,        HEURISTIC_LINEAR_CONFLICT,
                                       HEURISTIC_PATTERN_DISTANCE, HEURISTIC_ZERO};

static void for_random_searches(void (*check)(SearchOptions options)) {
    for (size_t s = 0; s < COUNT(shapes); s++)
        for (size_t h = 0; h < COUNT(heuristics); h++)
            if (heuristics[h] != HEURISTIC_PATTERN_DISTANCE || shapes[s][0] * shapes[s][1] <= 16)
                for (int i = 0; i < 4; i++) check(random_search(shapes[s], heuristics[h]));
}

static void assert_tuned_is_plain(SearchOptions options, const Search *plain, PuzzleStatus status) {
    Search *tuned = run_search(&options, status);
    assert_same_answer(tuned, plain);
    assert_same_counts(tuned, plain);
    search_free(tuned);
}

static void check_ida(SearchOptions options) {
    Search *plain = run_plainly(options, PUZZLE_OK);
    for (Instructions most = INSTRUCTIONS_PORTABLE; most <= INSTRUCTIONS_AVX512; most++) {
        limit_instructions(most);
        assert_tuned_is_plain(options, plain, PUZZLE_OK);
    }
    search_free(plain);
}

static void tuned_ida_is_plain_ida(void **state) {
    (void)state;
    for_random_searches(check_ida);
    for (Heuristic h = HEURISTIC_LINEAR_CONFLICT; h <= HEURISTIC_PATTERN_DISTANCE; h++)
        check_ida(to_blank_first(korf_12, h));
    check_ida(to_blank_first(korf_12, HEURISTIC_MANHATTAN));
}

static void check_astar(SearchOptions options) {
    Search *ida = run_search(&options, PUZZLE_OK);
    options.algorithm = ALGORITHM_ASTAR;
    for (options.ties = TIES_OLDEST; options.ties <= TIES_DEEPEST; options.ties++) {
        Search *plain = run_plainly(options, PUZZLE_OK);
        assert_int_equal(plain->result.length, ida->result.length);
        assert_tuned_is_plain(options, plain, PUZZLE_OK);
        Board board = options.start;
        for (int i = 0; i < plain->result.length; i++)
            assert_true(board_move_tile(&board, plain->result.tiles[i]));
        assert_true(board_equal(&board, &options.goal));
        search_free(plain);
    }
    search_free(ida);
}

static void packed_astar_is_plain_astar(void **state) {
    (void)state;
    for_random_searches(check_astar);
    check_astar(to_blank_first(korf_12, HEURISTIC_MANHATTAN));
}

static void astar_stops_at_its_limits(void **state) {
    (void)state;
    SearchOptions options =
        to_blank_first((Board){3, 3, {0, 2, 1, 3, 4, 5, 6, 7, 8}}, HEURISTIC_MANHATTAN);
    options.algorithm = ALGORITHM_ASTAR;
    static const uint64_t limits[][2] = {{0, 0}, {2000, 2000}, {1000000, 181440}};
    for (size_t i = 0; i < COUNT(limits); i++) {
        options.limited = true;
        options.limit = limits[i][0];
        Search *plain = run_plainly(options, PUZZLE_UNSOLVABLE);
        assert_int_equal(plain->result.expanded, limits[i][1]);
        assert_tuned_is_plain(options, plain, PUZZLE_UNSOLVABLE);
        search_free(plain);
    }
    options = to_blank_first(korf_1, HEURISTIC_MANHATTAN);
    options.algorithm = ALGORITHM_ASTAR;
    options.memory_limit = 1 << 20;
    search_free(run_search(&options, PUZZLE_OUT_OF_MEMORY));
    search_free(run_plainly(options, PUZZLE_OUT_OF_MEMORY));
    options.limited = true;
    options.limit = 10;
    search_free(run_search(&options, PUZZLE_LIMIT));
}

static void weight_trades_length_for_nodes(void **state) {
    (void)state;
    SearchOptions options = to_blank_first(korf_1, HEURISTIC_MANHATTAN);
    options.algorithm = ALGORITHM_ASTAR;
    options.weight = 2.5;
    Search *search = run_search(&options, PUZZLE_OK);
    assert_in_range(search->result.length, 57, 57 * 5 / 2);
    assert_true(search->result.expanded < 1000000);
    search_free(search);
}

typedef struct {
    Board goal;
    int calls_left;
    jmp_buf exit;
} Caller;

// Admissible but not consistent, not whole, and found by a search of its own.
static double patchy_estimate(void *context, const Board *board) {
    Caller *caller = context;
    if (--caller->calls_left == 0) longjmp(caller->exit, 1);
    SearchOptions options = {.start = *board, .goal = caller->goal};
    Search *search = run_search(&options, PUZZLE_OK);
    double estimate = board->tiles[0] % 2 ? 0.75 * search->result.length : 0;
    search_free(search);
    return estimate;
}

static void callbacks_may_search_and_jump_out(void **state) {
    (void)state;
    static Caller caller;
    SearchOptions options = to_blank_first((Board){3, 3, {0}}, HEURISTIC_MANHATTAN);
    options.start = scrambled(caller.goal = options.goal, 14);
    Search *expected = run_search(&options, PUZZLE_OK);
    options.heuristic = HEURISTIC_CALLBACK;
    options.estimate = patchy_estimate;
    options.context = &caller;
    for (options.algorithm = ALGORITHM_IDA; options.algorithm <= ALGORITHM_ASTAR;
         options.algorithm++) {
        caller.calls_left = -1;
        Search *search = run_search(&options, PUZZLE_OK);
        assert_int_equal(search->result.length, expected->result.length);
        if (options.algorithm == ALGORITHM_IDA) assert_same_answer(search, expected);
        search_free(search);

        static Search *abandoned; // LeakSanitizer sees to the rest
        caller.calls_left = 10;
        abandoned = search_new(solver, &options);
        if (!setjmp(caller.exit)) search_run(abandoned);
        assert_int_equal(caller.calls_left, 0);
        search_free(abandoned);
    }
    search_free(expected);
}

static double wild_estimate(void *context, const Board *board) {
    return board_equal(board, context) ? 1e9 : 0;
}

static void a_wild_estimate_does_not_overflow_the_stack(void **state) {
    (void)state;
    SearchOptions options = to_blank_first(korf_1, HEURISTIC_CALLBACK);
    options.estimate = wild_estimate;
    options.context = &options.start;
    search_free(run_search(&options, PUZZLE_TOO_DEEP));
}

static void add_bound(void *context, double bound, uint64_t generated, uint64_t expanded) {
    uint64_t *sums = context;
    sums[0] += (uint64_t)bound;
    sums[1] += generated;
    sums[2] += expanded;
}

static void bounds_are_traced_with_their_counts(void **state) {
    (void)state;
    SearchOptions options =
        to_blank_first((Board){3, 3, {7, 2, 4, 5, 0, 6, 8, 3, 1}}, HEURISTIC_MANHATTAN);
    uint64_t sums[3] = {0};
    options.on_bound = add_bound;
    options.context = sums;
    search_free(run_search(&options, PUZZLE_OK));
    search_free(run_plainly(options, PUZZLE_OK));
    assert_int_equal(sums[0], 2 * (18 + 20 + 22 + 24 + 26));
    assert_int_equal(sums[1], 2 * 6289);
    assert_int_equal(sums[2], 2 * 3837);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_3x3_board_gets_the_first_shortest_solution),
        cmocka_unit_test(manhattan_counts_are_korfs),
        cmocka_unit_test(tuned_ida_is_plain_ida),
        cmocka_unit_test(packed_astar_is_plain_astar),
        cmocka_unit_test(astar_stops_at_its_limits),
        cmocka_unit_test(weight_trades_length_for_nodes),
        cmocka_unit_test(callbacks_may_search_and_jump_out),
        cmocka_unit_test(a_wild_estimate_does_not_overflow_the_stack),
        cmocka_unit_test(bounds_are_traced_with_their_counts),
    };
    return cmocka_run_group_tests(tests, make_cache, remove_cache);
}
