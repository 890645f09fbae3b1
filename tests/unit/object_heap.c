// The value representation, and what the collector must and must not keep.
#include "object/list.h"

#include <gc/gc.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void immediates_round_trip(void **state) {
    (void)state;
    const int64_t numbers[] = {0, 1, -1, FIXNUM_MAX, FIXNUM_MIN};
    for (size_t index = 0; index < COUNT_OF(numbers); index++) {
        assert_true(is_fixnum(from_fixnum(numbers[index])));
        assert_true(as_fixnum(from_fixnum(numbers[index])) == numbers[index]);
    }
    assert_int_equal(as_character(from_character(0x10FFFF)), 0x10FFFF);
    assert_true(as_single(from_single(-1.5F)) == -1.5F);
    assert_true(is_symbol(NIL) && is_symbol(T) && is_list(NIL) && !is_cons(NIL) && !is_list(T));
}

static void a_cons_takes_two_words(void **state) {
    (void)state;
    assert_int_equal(GC_size(as_cons(cons(NIL, NIL))), 2 * sizeof(Value));
}

// Each vector is held only by a tagged word in a cons, and each cons by the cdr of another.
static void tagged_pointers_keep_objects_alive(void **state) {
    (void)state;
    enum { LENGTH = 10000 };
    Value list = NIL;
    for (size_t index = 0; index < LENGTH; index++)
        list = cons(make_vector(3, from_size(index)), list);
    GC_gcollect();
    for (size_t index = 0; index < LENGTH; index++) cons(make_vector(3, T), T);
    for (size_t index = LENGTH; index-- > 0; list = cdr(list))
        assert_true(as_vector(car(list))->items[2] == from_size(index));
    assert_true(list == NIL);
}

static void garbage_does_not_grow_the_heap(void **state) {
    (void)state;
    const size_t made = (size_t)128 << 20;
    for (size_t bytes = 0; bytes < made; bytes += sizeof(Cons)) cons(NIL, NIL);
    assert_in_range(GC_get_heap_size(), 1, made / 4);
}

int main(void) {
    heap_initialize(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(immediates_round_trip),
        cmocka_unit_test(a_cons_takes_two_words),
        cmocka_unit_test(tagged_pointers_keep_objects_alive),
        cmocka_unit_test(garbage_does_not_grow_the_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
