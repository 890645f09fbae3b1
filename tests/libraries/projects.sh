#!/usr/bin/env bash
# What needs Debian's libraries installed: the page on projects, its example, and a test file of
# the kind that exercise sets hand out.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/../cli/harness.sh"
# shellcheck source=tests/cli/console-pages.bash
source "$ROOT/tests/cli/console-pages.bash"
needs sbcl

cp -R "$ROOT/examples/word-ladder" . && cd word-ladder || exit 1
run_page "$ROOT/docs/projects.md"
check 'the project is as it was' diff -r . "$ROOT/examples/word-ladder"
check 'nothing was written in the home' test -z "$(ls -A "$HOME")"

run_command env CL_SOURCE_REGISTRY="$PWD:" sbcl --non-interactive --eval '(require :asdf)' \
    --eval '(asdf:test-system "word-ladder")'
expect_status 0
expect_output_has 'Pass: 4 (100%)'

# The language server finds nothing wrong with a file, wherever it has been started.
editor_finds_nothing() {
    run_command env -C / "$TILELISP" -e \
        "(sys::diagnose (sys::file-document \"$PWD/$1\"))"
    expect_output NIL
}
for file in *.lisp *.asd; do editor_finds_nothing "$file"; done

sed -i 's/(= 1 (count/(= 2 (count/' ladder.lisp
run -e '(asdf:test-system "word-ladder")'
expect_status 1
expect_error_has 'Some tests failed'

mkdir "$WORK/exercise" && cd "$WORK/exercise" || exit 1
cat >double.lisp <<'LISP'
(defpackage :double (:use :cl) (:export :double))
(in-package :double)
(defun double (x) (* 2 x))
LISP
cat >double-test.lisp <<'LISP'
(eval-when (:compile-toplevel :load-toplevel :execute)
  (load "double")
  (quicklisp-client:quickload :fiveam))
(defpackage :double-test (:use :cl :fiveam) (:export :run-tests))
(in-package :double-test)
(def-suite* doubling)
(test small (is (= 4 (double:double 2))))
(test wrong (signals type-error (double:double "two")))
(defun run-tests () (run! 'doubling))
LISP
run -l double-test.lisp -e '(double-test:run-tests)'
expect_status 0
expect_output_has 'Pass: 2 (100%)'
expect_error ''
editor_finds_nothing double-test.lisp

finish
