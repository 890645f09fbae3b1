#!/usr/bin/env bash
# Machine code changes nothing but the time: TILELISP_NATIVE=never, the VM alone, is the reference.
# FIRST_SEED and PROGRAMS choose another or a longer run of the random programs.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
TIME_LIMIT=$((120 + ${PROGRAMS:-0} / 20))

# same_in_both_modes ARGUMENT...: leaves the results of the run with machine code.
same_in_both_modes() {
    TILELISP_NATIVE=never run "$@"
    printf '%s\n' "$status" "$output" "$error" >expected
    TILELISP_NATIVE=always run "$@"
    local differences
    differences=$(printf '%s\n' "$status" "$output" "$error" | diff expected - | head -20)
    check "the two modes agree: $differences" test -z "$differences"
}

for generator in programs operations unboxed guests; do
    same_in_both_modes -l "$ROOT/tests/random/programs.lisp" -l "$ROOT/tests/random/operations.lisp" \
        -l "$ROOT/tests/random/guests.lisp" -e "(run-$generator ${FIRST_SEED:-1} ${PROGRAMS:-1000})"
    expect_status 0
done

for file in "$ROOT"/tests/cli/mistakes/*.lisp; do same_in_both_modes "$file"; done
TILELISP_NATIVE=always run test "$ROOT"/tests/lisp/{boot/{redefinition,evaluation.standard},objects/{restarts,correctable}.standard}.lisp
expect_status 0

# Code is discarded beneath running frames: in a call, in a builtin's callback, and in a step.
cat >changes.lisp <<'LISP'
(defstruct box content)
(defvar *names* (loop repeat 40 collect (gensym)))
(defun change ()
  (let ((name (pop *names*)))
    (setf (symbol-function name) (lambda () 1))
    (eval `(let () (,name)))
    (setf (symbol-function name) (lambda () 2))
    (funcall name)))
(defun depth (n) (if (zerop n) (change) (1+ (depth (1- n)))))
(defun step-size () 1)
(print (loop for i below 6
             do (when (= i 3) (eval '(defun step-size () 10)))
             sum (+ (step-size) (depth i) (reduce #'+ (mapcar #'depth '(1 2)))
                    (apply #'depth (list 1)) (catch 'out (unwind-protect (throw 'out 1) (change))))))
LISP
same_in_both_modes changes.lisp
expect_output '' '126 '

# A small function that is done in line still has its frame in an error, and can still be changed.
cat >small.lisp <<'LISP'
(defun head (list) (car list))
(defun doubled (list) (* 2 (head list)))
(defun total (lists) (loop for list in lists sum (doubled list)))
(print (total '((1) (2))))
(defun car (list) (1+ (first list)))
(print (total '((1) (2))))
(defun head (list) (second list))
(print (total '((1 5) (2 6))))
(total '((1 5) 7))
LISP
same_in_both_modes small.lisp
expect_output '' '6 ' '10 ' '22 '
expect_error_has '(HEAD 7)' '(DOUBLED 7)'

# Methods are chosen in line once a generic function is hot, and may change after that.
cat >methods.lisp <<'LISP'
(defclass plain () ((size :initform 1 :accessor size)))
(defclass fancy (plain) ())
(defmethod meet ((a plain) (b null)) (size a))
(defmethod meet ((a cons) (b integer)) 10)
(defmethod meet (a b) 100)
(defvar *things* (list (make-instance 'plain) (make-instance 'fancy) nil '(1) 7))
(defun total ()
  (loop repeat 1000 sum (loop for a in *things* sum (loop for b in *things* sum (meet a b)))))
(print (total))
(push "new" *things*)
(print (total))
(defmethod meet ((a fancy) (b null)) 2)
(print (total))
(defclass plain () ((first :initform 5) (size :accessor size)))
(print (total))
LISP
run methods.lisp
expect_output '' '2212000 ' '3312000 ' '3313000 ' '3313000 '

same_in_both_modes --clisp -e '(defun root (n) (sqrt n)) (list (root 9) (root 2))'
expect_output ROOT '(3 1.4142135)'

same_in_both_modes -e '(defun down (n) (if (zerop n) 0 (1+ (down (1- n))))) (down 1000000)'
expect_output DOWN 1000000
same_in_both_modes -e '(defun f (x) (let ((y (* x 1.5))) (break) y)) (f 2)'
expect_error_has 'Y = 3.0'

# A number that is unboxed is still a value to a backtrace, to an interrupt, and when the heap is full.
same_in_both_modes -e '(defun f (x) (let ((y (* x 2d0)) (z (logxor (ash 1 63) 5))) (dotimes (i 3) (when (= i 2) (car i))) 1)) (f 2)'
expect_error_has 'Y = 4.0d0' 'Z = 9223372036854775813'
TILELISP_NATIVE=always run --timeout 0.2 -e '(defun f (x) (loop (setq x (+ 1d0 (* x 0.5d0))))) (f 1d0)'
expect_status 124
expect_error_has '(F 2.0d0)'
same_in_both_modes --memory 30 -e '(let ((x 1d0) (cells (list 1)))
  (handler-case (loop (setq x (+ 1d0 (* x 0.5d0))) (push 0 cells))
    (storage-condition () (setq cells nil) x)))'
expect_output 2.0d0

for forms in '(loop)' '(defun spin () (spin)) (spin)'; do
    TILELISP_NATIVE=always run --timeout 0.2 -e "$forms"
    expect_status 124
done
same_in_both_modes -e "(defun size (list) (length list)) (size '(1)) (size '#1=(1 . #1#))"
expect_error_has circular

# Translations without end fill the space for code several times, and no page is ever open both ways.
cat >churn.lisp <<'LISP'
(print (loop with body = (loop for i below 300 collect `(setq x (+ x ,(mod i 2))))
             repeat 1500
             sum (funcall (eval `(lambda (x) ,@body)) 0)))
(when (probe-file "/proc/self/maps")
  (with-open-file (maps "/proc/self/maps")
    (loop for line = (read-line maps nil) while line when (search " rwx" line) do (print line))))
LISP
[[ -e /proc/self/maps ]] || skip 'the check that no page is writable and executable, which needs /proc'
TILELISP_NATIVE=always run --memory 200 churn.lisp
expect_output '' '225000 '

finish
