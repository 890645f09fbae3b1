// Code generation for conditionals and exits.
//
// A test is generated for where it leads, and not for its value. generate_branch is given a label
// and the truth on which to jump there, and passes them down through not, and and or. So (if (and a
// (not b)) ...) is two jumps, and makes no boolean.
//
// An exit is a plain jump if it stays within its lambda, after code that undoes the bindings and
// runs the cleanups in between. One from inside a closure must leave frames, and so is a throw. Its
// block or tagbody then catches a tag that is made afresh each time it is entered, so that the
// closure finds the very entry that made it, or else finds that this has been left. vm/unwind.h has
// the other half.
#include "compiler/emit.h"

#include "vm/unwind.h"

// Conditionals

// Jumps to LABEL if the truth of TEST is SENSE.
static void generate_branch(Generator *generator, const Node *test, bool sense, const Label *label);

// An `and` arrives here as (if a b nil), and then the first test can jump straight to its end.
static void branch_on_if(Generator *generator, const Node *node, bool sense, const Label *label) {
    const Node *then = node->first->next, *otherwise = node->last;
    Label *end = make_label();
    if (known_value(otherwise) != UNBOUND) {
        bool decides = (known_value(otherwise) != NIL) == sense;
        generate_branch(generator, node->first, false, decides ? label : end);
        generate_branch(generator, then, sense, label);
    } else {
        Label *second = make_label();
        generate_branch(generator, node->first, false, second);
        generate_branch(generator, then, sense, label);
        emit_jump(generator, end);
        place_label(generator, second);
        generate_branch(generator, otherwise, sense, label);
    }
    place_label(generator, end);
}

static void branch_on_or(Generator *generator, const Node *node, bool sense, const Label *label) {
    Label *end = make_label();
    for (const Node *form = node->first; form != node->last; form = form->next)
        generate_branch(generator, form, true, sense ? label : end);
    generate_branch(generator, node->last, sense, label);
    place_label(generator, end);
}

// The register of a value that is used at once, whatever its siblings do afterwards.
static size_t tested_register(Generator *generator, const Node *node) {
    Node alone = *node;
    alone.next = NULL;
    return generate_operand(generator, &alone);
}

static void emit_truth_test(Generator *generator, size_t place, bool sense, const Label *label) {
    emit_branch(generator, sense ? OP_UNLESS_EQ_CONSTANT : OP_IF_EQ_CONSTANT, place, NIL, label);
}

static void generate_branch(Generator *generator, const Node *test, bool sense,
                            const Label *label) {
    check_c_stack();
    size_t outer_registers = generator->next_register;
    if (known_value(test) != UNBOUND) {
        if ((known_value(test) != NIL) == sense) emit_jump(generator, label);
    } else if (test->kind == NODE_IF) {
        branch_on_if(generator, test, sense, label);
    } else if (test->kind == NODE_OR) {
        branch_on_or(generator, test, sense, label);
    } else if (test->kind == NODE_PRIMITIVE && test->primitive->kind == PRIMITIVE_NOT) {
        generate_branch(generator, test->first, !sense, label);
    } else if (test->kind == NODE_PRIMITIVE && test->primitive->kind == PRIMITIVE_TEST) {
        generate_primitive_test(generator, test, sense, label);
    } else {
        emit_truth_test(generator, tested_register(generator, test), sense, label);
    }
    generator->next_register = outer_registers;
}

void generate_if(Generator *generator, const Node *node, Target target) {
    const Node *then = node->first->next, *otherwise = node->last;
    Label *second = make_label(), *end = make_label();
    bool is_one_armed = target.want == WANT_NOTHING && known_value(otherwise) != UNBOUND;
    if (target.want == WANT_NOTHING && known_value(then) != UNBOUND) {
        generate_branch(generator, node->first, true, end);
    } else {
        generate_branch(generator, node->first, false, second);
        generate(generator, then, target);
        if (target.want != WANT_RETURN && !is_one_armed) emit_jump(generator, end);
        place_label(generator, second);
    }
    generate(generator, otherwise, target);
    place_label(generator, end);
}

void generate_or(Generator *generator, const Node *node, Target target) {
    Label *end = make_label();
    size_t outer_registers = generator->next_register;
    for (const Node *form = node->first; form != node->last; form = form->next) {
        if (target.want == WANT_NOTHING) {
            generate_branch(generator, form, true, end);
            continue;
        }
        Label *next = make_label();
        size_t place = tested_register(generator, form);
        emit_truth_test(generator, place, false, next);
        deliver(generator, target, place);
        if (target.want != WANT_RETURN) emit_jump(generator, end);
        place_label(generator, next);
        generator->next_register = outer_registers;
    }
    generate(generator, node->last, target);
    place_label(generator, end);
}

// Extents

// The code of a cleanup stands once. Each jump out of the protected form goes there with a number
// in the landing's first register, by which it finds its way back.
typedef struct Cleanup {
    size_t landing;
    Label start;
    Value ways_back; // a list of labels, the highest number first
    size_t way_count;
} Cleanup;

// Runs CLEANUP on the way out by a jump, and goes on after this code.
static void emit_visit(Generator *generator, Cleanup *cleanup) {
    Label *way_back = make_label();
    cleanup->ways_back = cons((Value)way_back, cleanup->ways_back);
    emit_constant(generator, OP_CONSTANT, cleanup->landing, 0, from_size(++cleanup->way_count));
    emit_constant(generator, OP_CONSTANT, cleanup->landing + 1, 0, NIL);
    emit_jump(generator, &cleanup->start);
    place_label(generator, way_back);
}

Extent *open_extent(Generator *generator, bool is_catch) {
    Extent *extent = allocate(sizeof(Extent));
    *extent = (Extent){generator->extent, is_catch, NULL};
    generator->extent = extent;
    return extent;
}

void emit_unwinding(Generator *generator, const Extent *outer) {
    for (const Extent *extent = generator->extent; extent != outer;) {
        size_t bindings = 0;
        for (; extent != outer && !extent->is_catch; extent = extent->outer) bindings++;
        if (bindings > 0) {
            emit(generator, OP_UNBIND, 0, bindings, 0);
        } else {
            emit(generator, OP_LEAVE, 0, 0, 0);
            if (extent->cleanup != NULL) emit_visit(generator, extent->cleanup);
            extent = extent->outer;
        }
    }
}

Target target_within_extent(Generator *generator, Target target) {
    return target.want == WANT_RETURN ? (Target){WANT_ALL, take_register(generator)} : target;
}

void finish_after_extent(Generator *generator, Target target, Target inner) {
    if (target.want != inner.want) emit(generator, OP_RETURN_ALL, inner.place, 0, 0);
}

// Catches

// Returns the first of the registers for a Landing.
static size_t take_landing(Generator *generator) {
    size_t first = take_register(generator);
    for (size_t count = 1; count < LANDING_REGISTERS; count++) take_register(generator);
    return first;
}

// Starts to catch the tag in the register LANDING, which a throw overwrites with its first value.
static Extent *open_catch(Generator *generator, size_t landing, const Label *label) {
    emit_branch(generator, OP_CATCH, landing, 0, label);
    return open_extent(generator, true);
}

static void close_catch(Generator *generator) {
    emit(generator, OP_LEAVE, 0, 0, 0);
    generator->extent = generator->extent->outer;
}

static void make_exit_tag(Generator *generator, Exit *exit) {
    exit->tag.place = take_register(generator);
    emit_constant(generator, OP_CONSTANT, exit->tag.place, 0, exit->tag.name);
    emit(generator, OP_BOX, exit->tag.place, 0, 0);
}

// The target for a form whose values must wait in PLACE while a catch is ended.
static Target caught_target(Target target, size_t place) {
    return (Target){target.want == WANT_RETURN ? WANT_ALL : target.want, place};
}

// Hands over the values that were made for the caught_target.
static void deliver_caught(Generator *generator, Target target, size_t place) {
    if (target.want == WANT_RETURN)
        emit(generator, OP_RETURN_ALL, place, 0, 0);
    else if (target.want != WANT_NOTHING)
        emit_move(generator, target.place, place);
}

// The values of BODY, or those thrown to the tag in the register TAG, go to TARGET.
static void generate_caught(Generator *generator, size_t tag, const Node *body, Exit *exit,
                            Target target) {
    size_t landing = take_landing(generator);
    exit->target = caught_target(target, landing);
    exit->extent = generator->extent;
    emit_move(generator, landing, tag);
    open_catch(generator, landing, &exit->end);
    generate(generator, body, exit->target);
    close_catch(generator);
    place_label(generator, &exit->end);
    deliver_caught(generator, target, landing);
}

void generate_catch(Generator *generator, const Node *node, Target target) {
    size_t tag = tested_register(generator, node->first);
    generate_caught(generator, tag, node->last, allocate(sizeof(Exit)), target);
}

static void emit_throw(Generator *generator, size_t tag, const Node *value) {
    size_t place = take_register(generator);
    generate(generator, value, (Target){WANT_ALL, place});
    emit(generator, OP_THROW, tag, place, 0);
}

void generate_throw(Generator *generator, const Node *node, Target target) {
    (void)target;
    emit_throw(generator, generate_operand(generator, node->first), node->last);
}

// The landing's second register has where a throw is bound for, or else NIL.
static void generate_cleanup(Generator *generator, const Node *forms, Cleanup *cleanup) {
    size_t landing = cleanup->landing, saved = landing + 2, way = cleanup->way_count;
    Label *no_throw = make_label();
    if (way > 0) generator->next_register = generator->frame_size; // above what the jumps hold
    place_label(generator, &cleanup->start);
    emit(generator, OP_SAVE_VALUES, saved, 0, 0);
    generate(generator, forms, (Target){WANT_NOTHING, 0});
    emit(generator, OP_RESTORE_VALUES, saved, 0, 0);
    emit_branch(generator, OP_IF_EQ_CONSTANT, landing + 1, NIL, no_throw);
    emit(generator, OP_RETHROW, landing, landing + 1, 0);
    place_label(generator, no_throw);
    FOR_EACH_CELL(cell, cleanup->ways_back)
        emit_branch(generator, OP_IF_EQ_CONSTANT, landing, from_size(way--), (Label *)car(cell));
}

// The cleanup is reached in three ways: from the end of the form, by a jump out of it (emit_visit),
// and by a throw, which stops at every landing whose tag is MISSING.
void generate_protect(Generator *generator, const Node *node, Target target) {
    size_t place = take_register(generator), landing = take_landing(generator);
    Cleanup *cleanup = allocate(sizeof(Cleanup));
    *cleanup = (Cleanup){.landing = landing, .ways_back = NIL};
    emit_constant(generator, OP_CONSTANT, landing, 0, MISSING);
    open_catch(generator, landing, &cleanup->start)->cleanup = cleanup;
    generate(generator, node->first, caught_target(target, place));
    close_catch(generator);
    emit_constant(generator, OP_CONSTANT, landing + 1, 0, NIL);
    generate_cleanup(generator, node->last, cleanup);
    deliver_caught(generator, target, place);
}

// Blocks

void generate_block(Generator *generator, const Node *node, Target target) {
    Exit *exit = node->exit;
    if (exit->tag.is_captured) {
        make_exit_tag(generator, exit);
        generate_caught(generator, exit->tag.place, node->first, exit, target);
        return;
    }
    exit->target = target;
    exit->extent = generator->extent;
    generate(generator, node->first, target);
    place_label(generator, &exit->end);
}

void generate_return_from(Generator *generator, const Node *node, Target target) {
    (void)target;
    const Exit *exit = node->exit;
    if (exit->tag.owner != generator->lambda) {
        emit_throw(generator, variable_register(generator, &exit->tag), node->first);
        return;
    }
    if (generator->extent == exit->extent) {
        generate(generator, node->first, exit->target);
    } else { // a cleanup may read the target's register
        size_t place = take_register(generator);
        generate(generator, node->first, caught_target(exit->target, place));
        emit_unwinding(generator, exit->extent);
        deliver_caught(generator, exit->target, place);
    }
    if (exit->target.want != WANT_RETURN) emit_jump(generator, &exit->end);
}

// Tagbodies

// A go from a closure throws its tag's index. That lands before the catch, which starts anew.
static void catch_distant_goes(Generator *generator, const Node *node) {
    make_exit_tag(generator, node->exit);
    size_t thrown = take_landing(generator), index = take_register(generator);
    emit_constant(generator, OP_CONSTANT, thrown, 0, NIL);
    place_label(generator, &node->exit->end);
    emit_move(generator, index, thrown);
    emit_move(generator, thrown, node->exit->tag.place);
    open_catch(generator, thrown, &node->exit->end);
    for (const Node *item = node->first; item != NULL; item = item->next) {
        if (item->kind == NODE_TAG)
            emit_branch(generator, OP_IF_EQ_CONSTANT, index, from_size(item->index), &item->label);
    }
}

void generate_tagbody(Generator *generator, const Node *node, Target target) {
    if (node->exit->tag.is_captured) catch_distant_goes(generator, node);
    node->exit->extent = generator->extent;
    for (Node *item = node->first; item != NULL; item = item->next) {
        if (item->kind == NODE_TAG)
            place_label(generator, &item->label);
        else
            generate(generator, item, (Target){WANT_NOTHING, 0});
    }
    if (node->exit->tag.is_captured) close_catch(generator);
    generate(generator, &(Node){.kind = NODE_CONSTANT, .datum = NIL}, target);
}

void generate_go(Generator *generator, const Node *node, Target target) {
    (void)target;
    const Exit *exit = node->tag->exit;
    if (exit->tag.owner != generator->lambda) {
        Node index = {.kind = NODE_CONSTANT, .datum = from_size(node->tag->index)};
        emit_throw(generator, variable_register(generator, &exit->tag), &index);
        return;
    }
    emit_unwinding(generator, exit->extent);
    emit_jump(generator, &node->tag->label);
}
