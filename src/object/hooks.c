// Finding the hooks and the variables that hooks.h lists, and calling the hooks.
#include "object/hooks.h"

#include "object/symbol.h"
#include "object/text.h"

Value (*call_lisp)(Value function, size_t count, const Value *arguments);

Value variable_names[VARIABLE_COUNT];

// The library's symbol that is spelt like TEXT, with hyphens for its underscores.
static Value library_symbol(const char *text) {
    Value name = string_from_utf8(text);
    for (size_t i = 0; i < as_string(name)->length; i++)
        if (as_string(name)->characters[i] == '_') as_string(name)->characters[i] = '-';
    return intern(name, roots.system);
}

#define WITH_STARS(name) "*" #name "*",

Value look_up_variable(LispVariable variable) {
    static const char *const names[] = {FOR_EACH_VARIABLE(WITH_STARS)};
    return variable_names[variable] = library_symbol(names[variable]);
}

#define AS_TEXT(name) #name,

Value hook_name(Hook hook) {
    static const char *const names[] = {FOR_EACH_HOOK(AS_TEXT)};
    static Value symbols[HOOK_COUNT];
    if (symbols[hook] == 0) symbols[hook] = library_symbol(names[hook]);
    return symbols[hook];
}

bool has_hook(Hook hook) {
    return as_symbol(hook_name(hook))->original != roots.no_function;
}

Value call_hook(Hook hook, size_t count, const Value *arguments) {
    return call_lisp(as_symbol(hook_name(hook))->original, count, arguments);
}
