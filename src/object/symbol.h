// Symbols and packages.
#ifndef TILELISP_OBJECT_SYMBOL_H
#define TILELISP_OBJECT_SYMBOL_H

#include "object/text.h"

enum {
    SYMBOL_SPECIAL = 1,
    SYMBOL_CONSTANT = 2,
    SYMBOL_READ = 4,       // the user's code has read it as a global variable, or quoted it
    SYMBOL_AWAITED = 8,    // see await_function
    SYMBOL_RELIED_ON = 16, // machine code takes its function cells for constants
    SYMBOL_UNSTEADY = 32,  // they have changed under such code, so no more will
    SYMBOL_SCOPED = 64     // some lexical scope has had an entry for it
};

typedef struct {
    Value value;    // the innermost binding, or UNBOUND
    Value function; // what the user's code calls; roots.no_function if undefined
    Value original; // what the library calls: the definition that tilelisp was built with
    Value name;     // a simple string
    Value package;  // NIL if uninterned
    Value plist;
    Value info;    // a property list for the implementation's own use
    uint32_t hash; // of the name, which make-symbol varies
    uint8_t flags;
    uint8_t special_form, primitive; // rows of the compiler's tables, from 1; 0 for none
} Symbol;

typedef struct {
    Header header;
    Value name, nicknames;
    Value internal, external; // equal hash tables from name to symbol
    Value uses;               // a list of packages
    Value local_nicknames;    // a list of (name . package), which hold while this one is current
    bool
        is_partial; // stands in for a larger one of another Lisp, so any name may follow its prefix
} Package;

// Everything that C code holds across the writing and the loading of the image.
typedef struct {
    Symbol *nil, *t;
    Value packages; // a list of all of them
    Value common_lisp, keyword, system, tilelisp, user;
    Value no_function;
} Roots;

extern Roots roots;

// Makes NIL, T and the packages above, when there is no image yet.
void symbols_initialize(void);

static inline Symbol *as_symbol(Value value) {
    if (UNLIKELY(value <= T)) return value == NIL ? roots.nil : roots.t;
    return untag_pointer(value, TAG_SYMBOL);
}

static inline Symbol *check_symbol(Value value) {
    if (UNLIKELY(!is_symbol(value))) raise_type_error(value, "symbol", "a symbol");
    return as_symbol(value);
}

static inline bool is_keyword(Value value) {
    return is_symbol(value) && as_symbol(value)->package == roots.keyword;
}

static inline Package *as_package(Value value) {
    return as_object(value);
}

// Every NAME here is a simple string, which a new symbol or package keeps without copying.
Value make_symbol(Value name);
Value make_package(Value name, Value nicknames, Value uses);

// The current package's local nicknames come first. Returns NIL if there is none.
Value find_package(Value name);

// The same where it is an error to find none, so that the program is asking for any package that
// is on offer by that name. See lib/packages/offers.lisp.
Value find_needed_package(Value name);

// The name by which the current package knows PACKAGE.
Value package_prefix(Value package);

// The value of *package*.
Value current_package(void);

typedef enum { ACCESS_NONE, ACCESS_INTERNAL, ACCESS_EXTERNAL, ACCESS_INHERITED } Access;

// Tells how NAME is accessible in PACKAGE and, if it is, sets *SYMBOL.
Access find_symbol(Value name, Value package, Value *symbol);
Value intern(Value name, Value package);
Value intern_text(Text name, Value package);
Value intern_utf8(const char *name, Value package);
void export_symbol(Value symbol, Value package);

// Moves SYMBOL out of SYSTEM, and makes PACKAGE its home and exports it from there.
void publish_symbol(Value symbol, Value package);

// Signals unbound-variable if it has none.
Value symbol_value(Value symbol);

// These refuse a constant. CELL is the cons of a form that holds SYMBOL, or NIL if none is known.
void check_variable_at(Value cell, Value symbol);
void check_variable(Value symbol);
void set_symbol_value(Value symbol, Value value);

// The entry of a symbol's `info` under KEY, NIL by default.
Value symbol_info(Value symbol, Value key);
void set_symbol_info(Value symbol, Value key, Value value);

// A symbol as the library reads it, and a keyword, from names in upper case: SYMBOL("QUOTE"),
// KEYWORD("TEST"). Each use looks its symbol up once.
#define SYMBOL(name) CACHED_SYMBOL(name, roots.system)
#define KEYWORD(name) CACHED_SYMBOL(name, roots.keyword)
#define CACHED_SYMBOL(name, package)                                                               \
    __extension__({                                                                                \
        static Value cached_symbol;                                                                \
        intern_once(&cached_symbol, name, package);                                                \
    })

static inline Value intern_once(Value *cache, const char *name, Value package) {
    if (UNLIKELY(*cache == 0)) *cache = intern_utf8(name, package);
    return *cache;
}

#endif
