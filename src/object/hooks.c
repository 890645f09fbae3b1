// Finding and calling the hooks.
#include "object/hooks.h"

#include "object/symbol.h"
#include "object/text.h"

Value (*call_lisp)(Value function, size_t count, const Value *arguments);

#define AS_TEXT(name) #name,

Value hook_name(Hook hook) {
    static const char *const names[] = {FOR_EACH_HOOK(AS_TEXT)};
    static Value symbols[HOOK_COUNT];
    if (symbols[hook] != 0) return symbols[hook];
    Value name = string_from_utf8(names[hook]);
    for (size_t i = 0; i < as_string(name)->length; i++)
        if (as_string(name)->characters[i] == '_') as_string(name)->characters[i] = '-';
    return symbols[hook] = intern(name, roots.system);
}

bool has_hook(Hook hook) {
    return as_symbol(hook_name(hook))->original != roots.no_function;
}

Value call_hook(Hook hook, size_t count, const Value *arguments) {
    return call_lisp(as_symbol(hook_name(hook))->original, count, arguments);
}
