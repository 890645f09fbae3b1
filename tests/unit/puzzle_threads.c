// Everything that the solver does on several threads. scripts/check-threads runs this under
// ThreadSanitizer.
#include "puzzle_support.h"

#include <pthread.h>
#include <sys/time.h>

#include "os/block.h"

static void threads_change_neither_answer_nor_counts(void **state) {
    (void)state;
    static const Board korf_2 = {4, 4, {13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6}};
    const SearchOptions cases[] = {to_blank_first(korf_2, HEURISTIC_MANHATTAN),
                                   to_blank_first(korf_2, HEURISTIC_LINEAR_CONFLICT),
                                   to_blank_first(korf_1, HEURISTIC_PATTERN_DISTANCE)};
    for (size_t i = 0; i < COUNT(cases); i++) {
        SearchOptions options = cases[i];
        options.threads = 7;
        Search *shared = run_search(&options, PUZZLE_OK);
        options.threads = 1;
        Search *alone = run_search(&options, PUZZLE_OK);
        assert_same_answer(shared, alone);
        assert_same_counts(shared, alone);
        if (i == 0) assert_int_equal(shared->result.generated, 15300442); // Korf's figure
        search_free(shared);
        search_free(alone);
    }
}

static void threads_build_the_same_table(void **state) {
    (void)state;
    Pattern *pattern = pattern_for(solver, pattern_key(4, 4, 0xccc0, 0));
    assert_true(pattern_prepare(solver, pattern));
    size_t bytes = pattern->bytes;
    uint64_t *alone = block_allocate(bytes), *shared = block_allocate(bytes);
    Monitor silent = {0};
    Watch watch = watch_start(&silent, PROGRESS_BUILD);
    assert_int_equal(pattern_build(workshop(5, (Monitor){0}), pattern, shared, &watch, 50),
                     PUZZLE_OK);
    limit_instructions(INSTRUCTIONS_PORTABLE);
    assert_int_equal(pattern_build(workshop(1, (Monitor){0}), pattern, alone, &watch, 50),
                     PUZZLE_OK);
    limit_instructions(INSTRUCTIONS_AVX512);
    assert_memory_equal(alone, shared, bytes);
    assert_float_equal((float)watch.progress.percent, 100, 0.1F);
    block_free(alone, bytes);
    block_free(shared, bytes);
}

static void threads_find_the_same_quick_solution(void **state) {
    (void)state;
    SearchOptions options = {
        .goal = random_goal(6, 7, 9), .algorithm = ALGORITHM_QUICK, .effort = 0.04, .threads = 5};
    options.start = scrambled(options.goal, 5000);
    Search *shared = run_search(&options, PUZZLE_OK);
    options.threads = 1;
    Search *alone = run_search(&options, PUZZLE_OK);
    assert_same_answer(shared, alone);
    search_free(shared);
    search_free(alone);
}

static volatile sig_atomic_t stop;

static void raise_stop(int signal_number) {
    stop = signal_number;
}

static Monitor stop_soon(void) {
    stop = 0;
    signal(SIGALRM, raise_stop);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 50000}, NULL);
    return (Monitor){.stop = &stop};
}

// A search that would take years.
static SearchOptions endless_search(int side, Heuristic heuristic) {
    SearchOptions options = {
        .goal = random_goal(side, side, 0), .heuristic = heuristic, .threads = 4};
    options.start = scrambled(options.goal, 10000);
    return options;
}

static void a_signal_stops_every_kind_of_work(void **state) {
    (void)state;
    const SearchOptions cases[] = {
        endless_search(4, HEURISTIC_MISPLACED), endless_search(5, HEURISTIC_BEST),
        endless_search(5, HEURISTIC_PATTERN_DISTANCE), endless_search(9, HEURISTIC_BEST)};
    for (size_t i = 0; i < COUNT(cases); i++)
        for (Algorithm algorithm = ALGORITHM_IDA; algorithm <= ALGORITHM_ASTAR; algorithm++) {
            SearchOptions options = cases[i];
            options.algorithm = algorithm;
            options.monitor = stop_soon();
            search_free(run_search(&options, PUZZLE_STOPPED));
            options.monitor = stop_soon();
            search_free(run_plainly(options, PUZZLE_STOPPED));
        }
    SearchOptions quick = cases[3];
    quick.algorithm = ALGORITHM_QUICK;
    quick.monitor = stop_soon();
    search_free(run_search(&quick, PUZZLE_STOPPED));
    Monitor monitor = stop_soon();
    PuzzleError error;
    assert_int_equal(tables_build(workshop(4, monitor), &cases[1].goal, &error), PUZZLE_STOPPED);
}

static void stop_at_first_report(void *context, const Progress *progress) {
    bool plausible =
        progress->kind == PROGRESS_SEARCH && progress->nodes > 0 && progress->bound > 0;
    stop = plausible && pthread_equal(pthread_self(), *(pthread_t *)context) ? 1 : 2;
}

static void progress_comes_on_the_calling_thread(void **state) {
    (void)state;
    pthread_t caller = pthread_self();
    SearchOptions options = endless_search(7, HEURISTIC_MANHATTAN);
    stop = 0;
    options.monitor =
        (Monitor){.stop = &stop, .progress = stop_at_first_report, .context = &caller};
    search_free(run_search(&options, PUZZLE_STOPPED));
    assert_int_equal(stop, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_neither_answer_nor_counts),
        cmocka_unit_test(threads_build_the_same_table),
        cmocka_unit_test(threads_find_the_same_quick_solution),
        cmocka_unit_test(a_signal_stops_every_kind_of_work),
        cmocka_unit_test(progress_comes_on_the_calling_thread),
    };
    return cmocka_run_group_tests(tests, make_cache, remove_cache);
}
