// What a solver keeps is in one small hash table.
#include "puzzle/solver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Kept {
    KeptKey key;
    void *object;
    void (*release)(void *object);
    struct Kept *next;
} Kept;

static void find_cache(char path[PATH_MAX]) {
    const char *own = getenv("TILELISP_CACHE"), *xdg = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    int length = 0;
    if (own && *own)
        length = snprintf(path, PATH_MAX, "%s", own);
    else if (xdg && *xdg == '/')
        length = snprintf(path, PATH_MAX, "%s/tilelisp", xdg);
    else if (home && *home)
        length = snprintf(path, PATH_MAX, "%s/.cache/tilelisp", home);
    if (length <= 0 || length >= PATH_MAX) *path = '\0';
}

Solver *solver_new(void) {
    Solver *solver = calloc(1, sizeof *solver);
    if (!solver) return NULL;
    solver->instructions = os_instructions();
    find_cache(solver->cache);
    return solver;
}

void solver_free(Solver *solver) {
    for (size_t chain = 0; chain < KEPT_CHAINS; chain++)
        for (Kept *kept = solver->kept[chain], *next; kept; kept = next) {
            next = kept->next;
            kept->release(kept->object);
            free(kept);
        }
    free(solver);
}

static size_t chain_of(const KeptKey *key) {
    uint32_t hash = key->kind + 11 * (uint32_t)(key->rows + 17 * key->columns);
    for (size_t i = 0; i < sizeof key->details / sizeof *key->details; i++) hash += key->details[i];
    return (hash * 0x9e3779b9 >> 16) % KEPT_CHAINS;
}

void *solver_find(const Solver *solver, KeptKey key) {
    for (const Kept *kept = solver->kept[chain_of(&key)]; kept; kept = kept->next)
        if (memcmp(&kept->key, &key, sizeof key) == 0) return kept->object;
    return NULL;
}

void *solver_keep(Solver *solver, KeptKey key, void *object, void (*release)(void *object)) {
    if (!object) return NULL;
    Kept *kept = malloc(sizeof *kept), **chain = &solver->kept[chain_of(&key)];
    if (!kept) {
        release(object);
        return NULL;
    }
    *kept = (Kept){key, object, release, *chain};
    *chain = kept;
    return object;
}
