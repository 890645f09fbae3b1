#!/usr/bin/env bash
# What tilelisp grade writes: --feedback, Gradescope's report, and --package.
# shellcheck source=tests/cli/grading.bash
source "$(dirname "$0")/grading.bash"
homework=$ROOT/tests/homework

# Feedback replaces nothing but our own files, as we left them.
homework '' "(check '(f) :is 1)"
echo '(defun f () 1)' | tee hw.lisp >other.lisp
echo 'My write-up' >hw.txt
run grade --assignment a.lisp --feedback . other.lisp hw.lisp
expect_status 2
expect_error_has hw.txt overwritten
check 'the write-up is kept, and nothing is written' test "$(cat ./*.txt)" = 'My write-up'

right {ada,bob,cy}/hw1.lisp
class --feedback f
expect_status 0
wrong {ada,bob}/hw1.lisp
echo 'Well done' >>f/bob.txt
class --feedback f
expect_status 2
expect_error_has f/bob.txt edited
check 'the comment is kept' grep -q 'Well done' f/bob.txt
check 'nothing is written' grep -q '10 of 10' f/ada.txt

# Regrading one student leaves the others alone, and regrading the class removes what is stale.
run grade --assignment week1.lisp --feedback apart c/ada/hw1.lisp
check 'a file that everyone has goes by its folder' test "$(ls apart)" = ada.txt
run grade --assignment week1.lisp --feedback f c/ada/
check 'the student is regraded' grep -q ': 0 of 10' f/ada.txt
check 'the others stay' test "$(echo f/*)" = 'f/ada.txt f/bob.txt f/cy.txt'
rm -r c/bob c/cy
echo mine >f/notes.txt
class --feedback f
expect_status 1
expect_error_has 'f/bob.txt: note'
check 'only our stale file goes' test "$(echo f/*)" = 'f/ada.txt f/bob.txt f/notes.txt'

# The list of format 1, with the checksum of "x\n": (120 + 1) * 257 + (10 + 1)
mkdir old
echo x | tee old/gone.txt >outside.txt
echo '{"format": 1, "files": {"gone.txt": 31108, "../outside.txt": 31108}}' >old/.tilelisp-feedback
class --feedback old
check 'it is read' test "$(echo old/*)" = old/ada.txt -a -f outside.txt
echo '{"format": 2}' >old/.tilelisp-feedback
class --feedback old
expect_status 2

run grade --assignment "$homework/assignment.lisp" --format gradescope "$homework/class/loops-in-helper"
expect_output_has 'LOOP is forbidden'
expect_json '[.score, ([.tests[].score] | add), .tests[0].score, .tests[0].max_score]' '[17,17,1,2]'

# autograde SUBMISSION: runs the package in autograder/source, and takes its report as the output.
autograde() {
    mkdir -p autograder/{submission,results,source/tilelisp/build}
    ln -sf "$TILELISP" autograder/source/tilelisp/build/tilelisp
    echo "$1" >autograder/submission/mine.lisp
    check 'it can be run' test -x autograder/source/run_autograder
    sed "s|/autograder/|$WORK/autograder/|" autograder/source/run_autograder >autograder/run
    run_command bash autograder/run
    expect_status 0
    output=$(<autograder/results/results.json)
}

# The package holds all that its command needs, wherever the teacher's files were.
mkdir -p course/{common,"week 1's"}
echo '(defun wanted () 42)' >course/common/shared.lisp
echo '(assignment "W") (load "../common/shared.lisp") (question "q" () (check (list (quote f)) :is (wanted)))' \
    >"course/week 1's/a.lisp"
run grade --assignment "course/week 1's/a.lisp" --timeout 0.5 --package course
expect_status 2
run grade --assignment "course/week 1's/a.lisp" --timeout 0.5 --package autograder/source
expect_status 0
check 'it has the sources' cmp autograder/source/tilelisp/src/cli/main.c "$ROOT/src/cli/main.c"
check_each 'it installs' contains "$(<autograder/source/tilelisp/scripts/setup.sh)" libjansson libyaml
rm -r course
autograde '(defun f () 42)'
expect_json .score 1
rm -r autograder/results/results.json autograder/source/assignment/common
run_command bash autograder/run
check 'a fault of the grader leaves no score' test ! -e autograder/results/results.json
rm -r autograder

# A second package drops what the assignment no longer reads, and keeps what is not ours.
echo 1 | tee case1.dat >case2.dat
homework '' '(dolist (f (directory "case*.dat")) (check (with-open-file (s f) (read s)) :is 1))'
run grade --assignment a.lisp --package p
rm case1.dat
echo mine >p/notes.txt
run grade --assignment a.lisp --package p
expect_status 0
check 'the dropped test is gone' test "$(echo p/assignment/*.dat p/*.txt)" = 'p/assignment/case2.dat p/notes.txt'
echo '# mine' >>p/setup.sh
run grade --assignment a.lisp --package p
expect_status 2
expect_error_has p/setup.sh

# Systems are the teacher's text, and go into the package with all that they read.
mkdir -p "$HOME"/common-lisp/{tools,base,other}
(
    cd "$HOME/common-lisp" || exit
    echo '(defsystem "other")' >other/other.asd
    echo '(defsystem "base" :components ((:file "mine")))' >base/base.asd
    echo '(defpackage :base (:use :cl) (:export :while :flip)) (in-package :base)
          (defmacro while (test &body body) `(loop (unless ,test (return)) ,@body))
          (defun flip (l) (reverse l))' >base/mine.lisp
    echo '(defsystem "tools" :depends-on ("base") :components ((:file "mine")))' >tools/tools.asd
    echo '(defparameter *size* (with-open-file (in (asdf:system-relative-pathname "tools" "size.txt"))
            (read in)))' >tools/mine.lisp
    echo 3 >tools/size.txt
)
echo '(defun given () 0)' >given.lisp
header=":systems '(:tools) :preload \"given.lisp\"" homework ":forbid '(loop base:flip)" \
    '(asdf:load-system :other)' \
    "(check '(base:flip (f)) :is '(3 0))"
uses='(ql:quickload :tools) (defun f () (base:while nil) (list (given) *size*))'
gets 1 "$uses"
gets 0 '(asdf:load-system "base") (defun f () (base:flip (list 3 0)))' 'FLIP is forbidden'
gets 1 "(progn (require :asdf) (load (merge-pathnames \"given.lisp\" (uiop:getcwd))) $uses)"
gets 0 '(ql:quickload :other)' 'does not list it'
run grade --assignment a.lisp --package autograder/source
rm -r "$HOME/common-lisp" given.lisp
autograde "$uses"
expect_json .score 1
finish
