#!/usr/bin/env bash
# tilelisp grade: a submission that misbehaves loses that case alone, and reaches nothing outside.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
can_confine && confined=yes || confined=no

cat >checks.lisp <<'END'
(defvar *calls* 0)
(incf *calls*) ;=> 1
(answer)       ;=> 42
(incf *calls*) ;=> 2
END

# costs_one_case BODY REASON [OPTION...]: with BODY in ANSWER, only its case fails, for REASON.
costs_one_case() {
    echo "(defun answer () $1 42)" >submission.lisp
    run grade --tests checks.lisp --format csv "${@:3}" submission.lisp
    expect_status 1
    expect_output_has 'submission.lisp,2,3,' "$2"
    check 'the report has two lines' test "$(wc -l <<<"$output")" = 2
    expect_error ''
}

costs_one_case '(quit)' quit
costs_one_case '(sys::end-process 0)' exited
costs_one_case '(loop (ignore-errors (loop)))' 'timed out' --timeout 0.3
costs_one_case '(unwind-protect (loop) (loop))' 'timed out' --timeout 0.3
costs_one_case '(sleep 1000)' 'timed out' --timeout 0.3
costs_one_case '(let ((line (make-string 9999))) (loop (princ line)))' 'too much'
costs_one_case '(defvar *all* nil) (loop (push (make-array 9999) *all*))' memory --memory 64
costs_one_case '(labels ((down () (1+ (down)))) (down))' stack
costs_one_case '(format t "submission.lisp,3,3,~%") (error "~%submission.lisp,3,3,~%")' error
costs_one_case '(loop (sys::send-text 3 (make-string 5000000)))' 'too much'
costs_one_case '(sys::send-datum 3 (list :done 42))' 'makes no sense'

# The solver and the search library, by any name. Each call works outside the grader.
for call in "(ida* '(1 0 2 3))" "(tilelisp:ida* '(1 0 2 3))" "(sys::ranks-by-depth '(0 1 2 3))" \
    "(funcall (sys::original-function 'tilelisp:astar) '(1 0 2 3))" \
    "(funcall (sys::original-function 'tilelisp:find-path) 0 #'zerop #'list)" \
    "(sys::split-into 1 '(1))"; do
    run -e "$call"
    expect_status 0
    costs_one_case "$call" '(answer)'
done

# Files and processes, even by way of the builtins under the library.
echo '(defun helper () 42)' >helper.lisp
costs_one_case '(load "helper.lisp")' --support
costs_one_case '(open "checks.lisp")' --support --support helper.lisp
costs_one_case '(open "helper.lisp" :direction :output :if-exists :supersede)' helper.lisp \
    --support helper.lisp
if [[ $confined == yes ]]; then
    costs_one_case '(sys::open-file "checks.lisp" :input nil nil 0 nil)' 'permission denied'
    costs_one_case '(sys::open-file "new.txt" :output nil nil 0 nil)' 'permission denied'
    costs_one_case '(sys::remove-file "helper.lisp")' 'permission denied'
    costs_one_case '(sys::make-directory "new")' 'permission denied'
    costs_one_case '(sys::fork-process)' 'permission denied'
fi
costs_one_case '(or (sys::environment-variable "HOME") (error "no home"))' 'no home'
check 'no file was made or lost' test "$(echo ./*)" = './checks.lisp ./helper.lisp ./submission.lisp'
check 'no file was changed' test "$(<helper.lisp)" = '(defun helper () 42)'

mkdir elsewhere
echo 42 >elsewhere/data.txt
echo '(load "helper") (defun answer () (min (helper) (with-open-file (in "data.txt") (read in))))' \
    >reader.lisp
echo '(loop) (defun answer () 42)' >demo.lisp
echo '(defun answer () (dotimes (i 50000 42) (print (list i "a line of chatter"))))' >chatty.lisp
run grade --tests checks.lisp --support helper.lisp --support elsewhere/data.txt reader.lisp chatty.lisp
expect_status 0
run grade --tests checks.lisp --timeout 0.3 demo.lisp
expect_status 0

# Nothing that the submission can search holds the expected answer.
echo '(answer) ;=> secret-symbol' >secret.lisp
echo '(defun answer () (find-symbol (string-upcase "secret-symbol")))' >seeker.lisp
run grade --tests secret.lisp seeker.lisp
expect_output_has 0/1 'got NIL'

# Time spent stopped, as on a machine with no core to spare, is not charged. Only Linux tells of it.
if [[ $confined == no ]]; then
    finish
    exit
fi
echo '(defun answer () (let ((end (+ (get-internal-run-time) (/ internal-time-units-per-second 3))))
        (loop until (> (get-internal-run-time) end))) 42)' >slow.lisp
set -m
"$TILELISP" grade --tests checks.lisp --timeout 1 slow.lisp >report.txt &
grader=$!
set +m
sleep 0.2
kill -STOP -- "-$grader"
sleep 1.5
kill -CONT -- "-$grader"
wait "$grader"
check 'a held-up submission passes' grep -q 3/3 report.txt
finish
