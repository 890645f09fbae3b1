#!/usr/bin/env bash
# Seeded random programs give SBCL's results, by whichever route tilelisp comes to run them.
# FIRST_SEED and PROGRAMS choose another or a longer run.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
needs sbcl
can_confine

first=${FIRST_SEED:-1} count=${PROGRAMS:-300}
cp "$ROOT/tests/random/programs.lisp" support.lisp

# SBCL's interpreter is quicker than its compiler on code that runs once.
run_command sbcl --script /dev/stdin <<LISP
(load "support.lisp")
(setq sb-ext:*evaluator-mode* :interpret)
(sb-ext:unlock-package :common-lisp)
(run-programs $first $((10 * count)))
LISP
expect_status 0
expect_output_lacks unexpected
echo "$output" >all-outcomes
check "SBCL ran every program" test "$(wc -l <all-outcomes)" = $((10 * count))
head -n "$count" all-outcomes >outcomes

# agrees ROUTE [FILE]: the last run printed the outcomes in FILE.
agrees() {
    local differences
    expect_status 0
    differences=$(diff "${2:-outcomes}" - <<<"$output" | head -10)
    output='' error=${error:0:500}
    check "$1 agrees; (random-program SEED) shows a program: $differences" test -z "$differences"
}

# write FILE CONTROL: a line for each program, from a format string for its seed and itself.
write() {
    run -l support.lisp -e "(write-programs \"$1\" $first $count \"$2\")"
    expect_status 0
}

run -l support.lisp -e "(progn (run-programs $first $((10 * count))) (values))"
agrees 'eval of new forms' all-outcomes

write plain.lisp '(show-outcome ~d ~s)'
write quoted.lisp "(show-outcome ~d (eval '~s))"
write compiled.lisp "(show-outcome ~d (funcall (compile nil '(lambda () ~s))))"
write defined.lisp '(progn (defun seed () ~d) (defun program () ~s) (show-outcome (seed) (program)))'
for file in plain quoted compiled defined; do
    run -l support.lisp $file.lisp
    agrees "load of $file.lisp"
done

run -l support.lisp -i <plain.lisp
agrees 'the REPL'
run --debug -l support.lisp defined.lisp
agrees --debug
for mode in never always; do
    TILELISP_NATIVE=$mode run -l support.lisp defined.lisp
    agrees "machine code $mode"
done
run -l support.lisp -e '(progn (sys::load-as-if-compiled "plain.lisp") (values))'
agrees 'the loading of a system'

# The process that loads the compiled file has neither the source nor the macro.
run -l support.lisp -e '(compile-file "defined.lisp" :output-file "alone")'
expect_output_has alone.fasl
rm defined.lisp
run -l support.lisp -e "(progn (fmakunbound 'bump) (values))" alone.fasl
agrees compile-file

# The profiler takes a sample wherever it can, and only while a program runs, which is quicker.
write sampled.lisp "(show-outcome ~d (prog2 (sys::set-ticks :always) ~s (sys::set-ticks nil)))"
for mode in never always; do
    TILELISP_NATIVE=$mode run --profile -l support.lisp sampled.lisp
    expect_error_has 'NOTE at support.lisp'
    agrees "--profile with machine code $mode"
done

# These two hold each program to SBCL's outcome themselves.
write programs '~*~s'
cut -d ' ' -f 2- outcomes >results
{
    echo '(load "support.lisp")'
    paste programs results | sed 's/\t/ ;=> /'
} >script.lisp
run test script.lisp
expect_status 0
expect_output_has "$count passed, 0 failed"

{
    echo "(assignment \"Routes\") (question \"programs\" (:points $count)"
    paste programs results | sed "s/^/(check '/; s/\t/ :is '/; s/\$/)/"
    echo ')'
} >assignment.lisp
run grade --assignment assignment.lisp --format csv support.lisp
expect_output_has "support.lisp,$count,$count"

finish
