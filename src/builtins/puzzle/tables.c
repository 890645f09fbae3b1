// The cache of pattern tables, as the `tables` command sees it.
#include "builtins/puzzle/puzzle.h"

#include "object/text.h"
#include "vm/unwind.h"

#include <stdlib.h>

// The outcome of an operation that lists tables.
typedef struct {
    PuzzleStatus status;
    PuzzleError error;
    TableList list;
} Listing;

static void check_table_status(PuzzleStatus status, const PuzzleError *error) {
    check_puzzle_status(status);
    if (status == PUZZLE_FAILED) raise_error("~a", string_from_utf8(error->text));
}

static Value table_to_lisp(const TableInfo *table) {
    Value state = table->state == TABLE_GOOD       ? KEYWORD("GOOD")
                  : table->state == TABLE_OUTDATED ? KEYWORD("OUTDATED")
                                                   : KEYWORD("DAMAGED");
    return LIST(KEYWORD("NAME"), string_from_utf8(table->name), KEYWORD("ROWS"),
                from_fixnum(table->rows), KEYWORD("COLUMNS"), from_fixnum(table->columns),
                KEYWORD("TILES"), from_fixnum(table->tiles), KEYWORD("LARGE"),
                from_bool(table->large), KEYWORD("BYTES"), from_size(table->bytes),
                KEYWORD("STATE"), state);
}

static Value listing_to_lisp(void *data) {
    const Listing *listing = data;
    check_table_status(listing->status, &listing->error);
    Value tables = NIL;
    for (size_t i = listing->list.count; i-- > 0;)
        tables = cons(table_to_lisp(&listing->list.items[i]), tables);
    return tables;
}

static void free_listing(void *data) {
    free(((Listing *)data)->list.items);
}

BUILTIN(tables_directory, "tables-directory", "",
        "Returns the name of the folder that holds pattern tables, or NIL if there is none.") {
    const char *directory = shared_solver()->cache;
    return *directory != '\0' ? string_from_utf8(directory) : NIL;
}

BUILTIN(list_tables, "list-tables", "",
        "Returns a property list for each table in the cache, with :name, :rows, :columns,\n"
        ":tiles, :large, :bytes and :state, which is :good, :outdated or :damaged.") {
    Listing listing = {0};
    listing.status = tables_list(shared_solver(), &listing.list, &listing.error);
    return with_cleanup(listing_to_lisp, free_listing, &listing);
}

BUILTIN(verify_tables, "verify-tables", "",
        "Returns what LIST-TABLES does, having judged each table by its checksum too.") {
    Listing listing = {0};
    Workshop shop = interactive_workshop();
    listing.status = tables_verify(&shop, &listing.list, &listing.error);
    return with_cleanup(listing_to_lisp, free_listing, &listing);
}

BUILTIN(clear_tables, "clear-tables", "",
        "Deletes the tables in the cache, and returns them as LIST-TABLES would have.") {
    Listing listing = {0};
    listing.status = tables_clear(shared_solver(), &listing.list, &listing.error);
    return with_cleanup(listing_to_lisp, free_listing, &listing);
}

BUILTIN(build_tables, "build-tables", "goal &optional threads",
        "Builds whichever tables for the board GOAL are missing or bad, the large ones included.") {
    Board goal;
    board_from_lisp(args[0], &goal);
    check_pattern_size(&goal);
    Workshop shop = interactive_workshop();
    if (is_true(args[1])) shop.threads = thread_count_from_lisp(args[1]);
    PuzzleError error = {{0}};
    check_table_status(tables_build(&shop, &goal, &error), &error);
    return NIL;
}
