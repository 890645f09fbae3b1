// The builtins ida*, astar and quick-solution: their options, their calls back into Lisp, and their
// results.
//
// The solver knows nothing of Lisp. A Job holds the Values that its callbacks need, and a cleanup
// frees the search however it is left: a heuristic may signal, and Ctrl-C throws.
#include "builtins/puzzle/puzzle.h"

#include "builtins/system/clock.h"
#include "io/reader.h"
#include "number/number.h"
#include "object/hooks.h"
#include "object/text.h"
#include "puzzle/search/search.h"
#include "puzzle/team.h"
#include "vm/unwind.h"

#include <float.h>
#include <gc.h>
#include <math.h>

enum { DEFAULT_ASTAR_LIMIT = 2000, EIGHT_PUZZLE_CELLS = 9 };

// One call of a search. It lives on the C stack, where the collector sees its Values.
typedef struct {
    SearchOptions options;
    Search *search;
    BoardForm form;
    Value heuristic; // a builtin's keyword, or a function
    bool heuristic_takes_goal;
    TileGroups groups; // of a heuristic from make-pattern-heuristic
    Value trace;       // T or a function, if there is a trace
    size_t traced_count;
    bool is_cut_short; // until the search has come to an end of its own
} Job;

// Calls back into Lisp. Each gets fresh lists, which it may keep or destroy.

// A whole number becomes an integer, and any other the shortest float that holds it. Lisp has no
// infinity, which a huge weight or estimate can make of a sum.
static Value real_to_lisp(double number) {
    if (number > FLT_MAX) return make_double(fmin(number, DBL_MAX));
    if (number < (double)FIXNUM_MAX && number == floor(number)) return from_fixnum((int64_t)number);
    return (double)(float)number == number ? from_single((float)number) : make_double(number);
}

static double call_heuristic(void *context, const Board *board) {
    const Job *job = context;
    Value arguments[2] = {board_to_lisp(board, job->form), NIL};
    if (job->heuristic_takes_goal) arguments[1] = board_to_lisp(&job->options.goal, job->form);
    Value estimate = call(job->heuristic, job->heuristic_takes_goal ? 2 : 1, arguments);
    if (is_fixnum(estimate) && as_fixnum(estimate) >= 0) return (double)as_fixnum(estimate);
    if (!is_real(estimate) || number_compare(estimate, from_fixnum(0)) < 0)
        raise_wrong_type(estimate, LIST(SYMBOL("REAL"), from_fixnum(0)),
                         "the heuristic returned ~s, which is not a non-negative number, for ~s",
                         estimate, board_to_lisp(board, job->form));
    return number_to_double(estimate);
}

static void call_trace(void *context, const Board *board, int g, double h, const Board *parent) {
    const Job *job = context;
    CALL(job->trace, board_to_lisp(board, job->form), from_fixnum(g), real_to_lisp(h),
         parent ? board_to_lisp(parent, job->form) : NIL);
}

static void print_bound(void *context, double bound, uint64_t generated, uint64_t expanded) {
    (void)context;
    CALL_HOOK(PRINT_TRACED_BOUND, real_to_lisp(bound), from_size(generated), from_size(expanded));
}

static void print_expansion(void *context, const Board *board, int g, double h,
                            const Board *parent) {
    (void)parent;
    Job *job = context;
    CALL_HOOK(PRINT_TRACED_EXPANSION, from_size(++job->traced_count),
              board_to_lisp(board, job->form), real_to_lisp(g + job->options.weight * h),
              from_fixnum(g), real_to_lisp(h));
}

// Options

_Noreturn static void raise_bad_option(Value key, Value value, const char *description) {
    CALL_HOOK(BAD_ARGUMENT, key, value, string_from_utf8(description));
    __builtin_unreachable();
}

// KEYWORDS is the text of a type that lists those which the option takes, for the hint.
_Noreturn static void raise_bad_choice(Value key, Value value, const char *description,
                                       const char *keywords) {
    CALL_HOOK(BAD_ARGUMENT, key, value, string_from_utf8(description), read_system_form(keywords));
    __builtin_unreachable();
}

static bool is_function_or_name(Value value) {
    return is_function(value) || (is_symbol(value) && !is_keyword(value) && value != T);
}

static Value heuristic_keyword(Heuristic heuristic) {
    switch (heuristic) {
    case HEURISTIC_MANHATTAN: return KEYWORD("MANHATTAN");
    case HEURISTIC_MISPLACED: return KEYWORD("MISPLACED");
    case HEURISTIC_LINEAR_CONFLICT: return KEYWORD("LINEAR-CONFLICT");
    case HEURISTIC_PATTERN_DISTANCE: return KEYWORD("PATTERN-DISTANCE");
    case HEURISTIC_ZERO: return KEYWORD("ZERO");
    case HEURISTIC_BEST: return KEYWORD("BEST");
    default: return NIL;
    }
}

static Heuristic keyword_heuristic(Value keyword) {
    for (Heuristic heuristic = HEURISTIC_MANHATTAN; heuristic < HEURISTIC_CALLBACK; heuristic++)
        if (heuristic_keyword(heuristic) == keyword) return heuristic;
    raise_bad_choice(KEYWORD("HEURISTIC"), keyword,
                     ":manhattan, :misplaced, :linear-conflict, :pattern-distance, :zero, :best "
                     "or a function",
                     "(or function (member :manhattan :misplaced :linear-conflict "
                     ":pattern-distance :zero :best))");
}

static void set_heuristic(Job *job, Value value) {
    Value function = is_function_or_name(value) ? resolve_function(value) : NIL;
    Heuristic heuristic = function != NIL ? native_heuristic(function) : keyword_heuristic(value);
    if (heuristic == HEURISTIC_PATTERN_DISTANCE) check_pattern_size(&job->options.start);
    job->options.heuristic = heuristic;
    job->heuristic = heuristic == HEURISTIC_CALLBACK ? function : heuristic_keyword(heuristic);
    if (function != NIL && is_grouped_heuristic(function)) {
        job->groups = groups_of_heuristic(function, &job->options.start);
        job->options.groups = &job->groups;
        job->heuristic = function;
    }
    if (heuristic != HEURISTIC_CALLBACK) return;
    job->options.estimate = call_heuristic;
    job->heuristic_takes_goal = CALL_HOOK(TAKES_GOAL_P, function) != NIL;
}

static void set_trace(Job *job, Value value) {
    if (value != T && !is_function_or_name(value))
        raise_bad_option(KEYWORD("TRACE"), value, "t, nil or a function");
    job->trace = value == T ? T : resolve_function(value);
    if (value != T)
        job->options.on_expand = call_trace;
    else if (job->options.algorithm == ALGORITHM_IDA)
        job->options.on_bound = print_bound;
    else
        job->options.on_expand = print_expansion;
    job->options.monitor.progress = NULL; // its line would tangle with the trace's
}

int thread_count_from_lisp(Value value) {
    if (!is_fixnum(value) || as_fixnum(value) < 1)
        raise_bad_option(KEYWORD("THREADS"), value, "a positive integer");
    return as_fixnum(value) < TEAM_MAX_THREADS ? (int)as_fixnum(value) : TEAM_MAX_THREADS;
}

static void set_limit(Job *job, Value value) {
    if (value != NIL && (!is_integer(value) || number_compare(value, from_fixnum(0)) < 0))
        raise_bad_option(KEYWORD("LIMIT"), value, "a non-negative integer or nil");
    job->options.limited = value != NIL;
    job->options.limit = is_fixnum(value) ? (uint64_t)as_fixnum(value) : UINT64_MAX;
}

static void set_ties(Job *job, Value value) {
    if (value != KEYWORD("OLDEST") && value != KEYWORD("DEEPEST"))
        raise_bad_choice(KEYWORD("TIES"), value, ":oldest or :deepest",
                         "(member :oldest :deepest)");
    job->options.ties = value == KEYWORD("OLDEST") ? TIES_OLDEST : TIES_DEEPEST;
}

static void set_weight(Job *job, Value value) {
    if (!is_real(value) || number_compare(value, from_fixnum(1)) < 0)
        raise_bad_option(KEYWORD("WEIGHT"), value, "a number of at least 1");
    job->options.weight = number_to_double(value);
}

static void set_effort(Job *job, Value value) {
    if (!is_real(value) || number_compare(value, from_fixnum(0)) <= 0)
        raise_bad_option(KEYWORD("EFFORT"), value, "a positive number");
    job->options.effort = fmax(number_to_double(value), DBL_MIN);
}

// Arguments

// Returns the first value that PAIRS, which alternate between keys and values, give for KEY.
static Value value_of_key(Value key, const Value *pairs, size_t count) {
    for (size_t i = 0; i < count; i += 2)
        if (pairs[i] == key) return pairs[i + 1];
    return MISSING;
}

// Sets the boards of JOB, and stores the value given for each of KEYS, or MISSING.
static void parse_arguments(Job *job, const char *name, const Value *args, size_t count,
                            size_t key_count, const Value *keys, Value *values) {
    SearchOptions *options = &job->options;
    job->form = board_from_lisp(args[0], &options->start);
    size_t first_key =
        1 + count_goal_arguments(name, args + 1, count - 1, list_from_array(key_count, keys));
    goal_from_lisp(first_key == 2 ? args[1] : MISSING, &options->start, job->form, &options->goal);
    for (size_t key = 0; key < key_count; key++)
        values[key] = value_of_key(keys[key], args + first_key, count - first_key);
    options->context = job;
    options->monitor = interactive_workshop().monitor;
    if (options->algorithm != ALGORITHM_QUICK) options->monitor.progress = report_optimal_progress;
}

// Results

BUILTIN(failure_symbol, "failure-symbol", "", "Returns the symbol that the user writes as FAIL.") {
    Value package = current_package();
    bool is_ours = package == roots.keyword || package == roots.common_lisp;
    return intern_utf8("FAIL", is_ours ? roots.user : package);
}

static Value bounds_to_lisp(const SearchResult *result) {
    Value bounds = NIL;
    for (size_t i = result->bound_count; i-- > 0;)
        bounds = cons(real_to_lisp(result->bounds[i]), bounds);
    return bounds;
}

static Value algorithm_keyword(Algorithm algorithm) {
    switch (algorithm) {
    case ALGORITHM_IDA: return KEYWORD("IDA*");
    case ALGORITHM_ASTAR: return KEYWORD("ASTAR");
    default: return KEYWORD("QUICK");
    }
}

static void record_stats(const Job *job, const SearchResult *result) {
    bool is_ida = job->options.algorithm == ALGORITHM_IDA;
    Value stats[] = {KEYWORD("ALGORITHM"), algorithm_keyword(job->options.algorithm),
                     KEYWORD("HEURISTIC"), job->heuristic,
                     KEYWORD("LENGTH"),    result->length < 0 ? NIL : from_fixnum(result->length),
                     KEYWORD("GENERATED"), from_size(result->generated),
                     KEYWORD("EXPANDED"),  from_size(result->expanded),
                     KEYWORD("SECONDS"),   from_single((float)result->seconds),
                     KEYWORD("BOUNDS"),    bounds_to_lisp(result)};
    set_symbol_value(LISP_VARIABLE(SEARCH_STATS),
                     list_from_array(COUNT_OF(stats) - (is_ida ? 0 : 2), stats));
}

static Value tiles_answer(PuzzleStatus status, const SearchResult *result) {
    if (status != PUZZLE_OK) return lisp_failure_symbol(NULL, 0);
    Value tiles = NIL;
    for (int i = result->length - 1; i >= 0; i--)
        tiles = cons(from_fixnum(result->tiles[i]), tiles);
    return tiles;
}

// Returns the values of astar as a list.
static Value astar_answer(const Job *job, PuzzleStatus status, const SearchResult *result) {
    if (status != PUZZLE_OK)
        return LIST(lisp_failure_symbol(NULL, 0), NIL, from_size(result->expanded),
                    status == PUZZLE_LIMIT ? KEYWORD("LIMIT") : KEYWORD("UNSOLVABLE"));
    Board board = job->options.start;
    ListBuilder path = EMPTY_LIST_BUILDER;
    list_add(&path, board_to_lisp(&board, job->form));
    for (int i = 0; i < result->length; i++) {
        board_move_tile(&board, result->tiles[i]);
        list_add(&path, board_to_lisp(&board, job->form));
    }
    return LIST(path.head, from_fixnum(result->length), from_size(result->expanded));
}

// Running

// A long search that was stopped leaves the time behind, so that the REPL can suggest a quicker
// way.
static void end_search(void *data) {
    Job *job = data;
    if (job->is_cut_short && job->options.algorithm != ALGORITHM_QUICK &&
        board_cells(&job->options.start) > EIGHT_PUZZLE_CELLS)
        set_symbol_value(LISP_VARIABLE(SEARCH_CUT_SHORT), lisp_get_internal_real_time(NULL, 0));
    clear_monitor_line();
    search_free(job->search);
    job->search = NULL;
}

// Gives the search's memory back first, since handlers run before any cleanup does.
_Noreturn static void raise_astar_out_of_memory(Job *job, uint64_t expanded) {
    end_search(job);
    raise_condition(SYMBOL("STORAGE-CONDITION"), NIL,
                    "A* ran out of memory after expanding ~d nodes: try ida*, which needs very "
                    "little, or raise --memory",
                    from_size(expanded));
}

static Value run_search(void *data) {
    Job *job = data;
    job->search = search_new(shared_solver(), &job->options);
    if (!job->search) check_puzzle_status(PUZZLE_OUT_OF_MEMORY);
    job->is_cut_short = true;
    PuzzleStatus status = search_run(job->search);
    job->is_cut_short = status == PUZZLE_STOPPED;
    const SearchResult *result = search_result(job->search);
    bool is_astar = job->options.algorithm == ALGORITHM_ASTAR;
    record_stats(job, result);
    if (status == PUZZLE_OUT_OF_MEMORY && is_astar)
        raise_astar_out_of_memory(job, result->expanded);
    check_puzzle_status(status);
    if (status == PUZZLE_TOO_DEEP)
        raise_error("ida* went ~d moves deep without finding the goal: ~a",
                    from_fixnum(SEARCH_MAX_DEPTH),
                    string_from_utf8(job->options.weight > 1
                                         ? "try a smaller weight, or quick-solution"
                                         : "does the heuristic overestimate? Try check-heuristic"));
    return is_astar ? astar_answer(job, status, result) : tiles_answer(status, result);
}

// What the heap leaves of the memory limit, once a large heap has given its garbage back.
static size_t spare_memory(void) {
    if (GC_get_heap_size() > heap_limit() / 2) GC_gcollect_and_unmap();
    size_t used = GC_get_heap_size() - GC_get_free_bytes();
    return used < heap_limit() ? heap_limit() - used : 1;
}

BUILTIN(
    ida, "tilelisp:ida*", "board &rest goal-and-options",
    "(ida* board [goal] &key heuristic threads trace weight)\n"
    "Returns a shortest list of tiles to move from BOARD to GOAL, or FAIL if there is none.\n"
    "GOAL is a board, :blank-first (the default), :blank-last or :spiral. HEURISTIC is\n"
    ":manhattan, :misplaced, :linear-conflict, :pattern-distance, :zero, :best or a function.\n"
    "TRACE is T to print each bound, or a function of a board, g, h and the parent board.\n"
    "With a WEIGHT above 1, f is g + WEIGHT * h, and the list may be that many times too long.\n"
    "Example:\n"
    "(ida* '(3 1 2 6 4 5 7 8 0)) ;=> (8 7 6 3)") {
    enum { HEURISTIC, THREADS, TRACE, WEIGHT, KEY_COUNT };
    Value given[KEY_COUNT];
    Job job = {.options = {.algorithm = ALGORITHM_IDA, .weight = 1}};
    check_c_stack();
    parse_arguments(
        &job, "ida*", args, count,
        COUNTED(KEYWORD("HEURISTIC"), KEYWORD("THREADS"), KEYWORD("TRACE"), KEYWORD("WEIGHT")),
        given);
    bool is_large = board_cells(&job.options.start) > EIGHT_PUZZLE_CELLS;
    Value fallback = is_large ? KEYWORD("BEST") : KEYWORD("MANHATTAN");
    set_heuristic(&job, is_true(given[HEURISTIC]) ? given[HEURISTIC] : fallback);
    if (is_true(given[THREADS])) job.options.threads = thread_count_from_lisp(given[THREADS]);
    if (is_true(given[TRACE])) set_trace(&job, given[TRACE]);
    if (is_true(given[WEIGHT])) set_weight(&job, given[WEIGHT]);
    return with_cleanup(run_search, end_search, &job);
}

BUILTIN(astar, "tilelisp:astar", "board &rest goal-and-options",
        "(astar board [goal] &key heuristic limit ties weight trace)\n"
        "Returns the boards from BOARD to GOAL, the number of moves and the nodes expanded.\n"
        "After LIMIT nodes (2000; NIL for no limit) it returns FAIL, NIL, the nodes expanded and\n"
        ":LIMIT or :UNSOLVABLE. The least g + WEIGHT * h is expanded first; TIES is :oldest or\n"
        ":deepest. GOAL, HEURISTIC and TRACE are as for IDA*.\n"
        "Example:\n"
        "(astar '(1 2 3 4 5 b 7 8 6) :blank-last)\n"
        ";=> ((1 2 3 4 5 b 7 8 6) (1 2 3 4 5 6 7 8 b)) 1 2") {
    enum { HEURISTIC, LIMIT, TIES, WEIGHT, TRACE, KEY_COUNT };
    Value given[KEY_COUNT];
    Job job = {.options = {.algorithm = ALGORITHM_ASTAR, .weight = 1}};
    check_c_stack();
    parse_arguments(&job, "astar", args, count,
                    COUNTED(KEYWORD("HEURISTIC"), KEYWORD("LIMIT"), KEYWORD("TIES"),
                            KEYWORD("WEIGHT"), KEYWORD("TRACE")),
                    given);
    set_heuristic(&job, is_true(given[HEURISTIC]) ? given[HEURISTIC] : KEYWORD("MANHATTAN"));
    set_limit(&job, or_default(given[LIMIT], from_fixnum(DEFAULT_ASTAR_LIMIT)));
    if (is_true(given[TIES])) set_ties(&job, given[TIES]);
    if (is_true(given[WEIGHT])) set_weight(&job, given[WEIGHT]);
    if (is_true(given[TRACE])) set_trace(&job, given[TRACE]);
    job.options.memory_limit = spare_memory();
    const Vector *values = as_vector(list_to_vector(with_cleanup(run_search, end_search, &job)));
    return return_values(values->length, values->items);
}

BUILTIN(
    quick_solution, "tilelisp:quick-solution", "board &rest goal-and-options",
    "(quick-solution board [goal] &key effort threads)\n"
    "Returns a short list of tiles to move from BOARD to GOAL, or FAIL if there is none. It takes\n"
    "seconds at most on any board, and the list is a shortest one where that is cheap to find.\n"
    "EFFORT, 1 by default, scales the work. GOAL is as for IDA*.\n"
    "Example:\n"
    "(quick-solution '(3 1 2 6 4 5 7 8 0)) ;=> (8 7 6 3)") {
    enum { EFFORT, THREADS, KEY_COUNT };
    Value given[KEY_COUNT];
    Job job = {.options.algorithm = ALGORITHM_QUICK, .heuristic = NIL};
    check_c_stack();
    parse_arguments(&job, "quick-solution", args, count,
                    COUNTED(KEYWORD("EFFORT"), KEYWORD("THREADS")), given);
    if (is_true(given[EFFORT])) set_effort(&job, given[EFFORT]);
    if (is_true(given[THREADS])) job.options.threads = thread_count_from_lisp(given[THREADS]);
    job.options.memory_limit = spare_memory();
    return with_cleanup(run_search, end_search, &job);
}
