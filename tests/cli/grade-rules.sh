#!/usr/bin/env bash
# tilelisp grade with :forbid and :allow: what counts against a student, and what does not.
# shellcheck source=tests/cli/grading.bash
source "$(dirname "$0")/grading.bash"

header=":forbid '(reverse loop)"
homework ":points 4 :penalty 1/4 :forbid '(nreverse)" "(check '(f '(1 2)) :is '(2 1))"
swap='(list (cadr l) (car l))'
for breach in '(defun f (l) (reverse l))' '(defun f (l) (nreverse (copy-list l)))' \
    '(defun g (l) (reverse l)) (defun f (l) (g l))' "(defun f (l) (funcall #'reverse l))" \
    "(defun f (l) (funcall 'reverse l))" "(defmacro m (l) (list 'reverse l)) (defun f (l) (m l))" \
    "(defun f (l) (if l $swap (loop)))" "(setf (symbol-function 'f) #'reverse)" \
    "(defvar *g* #'reverse) (defun f (l) (funcall *g* l))" \
    '(defun f (l) (aref `#(,(reverse l)) 0))' '(defun f (l) (with-accessors ((r reverse)) l r))' \
    "(defun f (l) (eval (list 'case ''quote (list 'quote (list 'reverse (list 'quote l))))))" \
    '(define-method-combination c :operator reverse)
     (defgeneric f (l) (:method-combination c) (:method c (l) l))' \
    '(defun f (l) (funcall (intern "REVERSE") l))'; do
    gets 3 "$breach" 'is forbidden' 25%
done
gets 3 $'(defun f (l)\n  (reverse l))' 's.lisp, line 2: REVERSE'
for clean in "(defun f (l) '(reverse loop) $swap) ; (reverse l)" \
    "(defun unused (l) (reverse l)) (print (reverse '(1))) (defun f (l) $swap)" \
    "(defun f (l) (reverse l)) (defun f (l) $swap)" "(defun reverse (l) $swap) (defun f (l) (reverse l))" \
    "(defun f (l) (flet ((reverse (l) $swap)) (reverse l)))"; do
    gets 4 "$clean"
done
header=''
homework ":allow '(dolist let push)" "(check '(f '(1 2)) :is '(2 1))"
gets 1 '(defun f (l) (let (r) (dolist (x l r) (push x r))))'
gets 0 '(defun f (l) (let (r) (dolist (x l r) (setq r (cons x r)))))' SETQ CONS

# Tracing, test data, and the grader's own code
homework ":forbid '(reverse)" "(check '(f '(1 2)) :is '(2 1))"
gets 0 '(defun f (l) (reverse l)) (trace f)' 'line 1: REVERSE'
gets 1 "(defmethod f ((l list)) (reverse l)) (defmethod f ((l list)) $swap)"
gets 1 "(defvar *l* '(2 1)) (defvar *l* (reverse '(1 2))) (defun f (l) *l*)"
gets 0 "(defvar *l* (reverse '(1 2))) (defun f (l) *l*)"
gets 0 "(let ((r (reverse '(1 2)))) (defun f (l) r))"
gets 1 "(let ((r '(2 1)) (test (reverse '(1)))) (defun f (l) r))"
gets 0 '(load (make-string-input-stream "(defun f (l) (reverse l))"))' 'line 1: REVERSE'
homework ":allow '(car)" "(check '(f '(1 2)) :is 1)"
gets 1 '(defun f (l) (car l)) (trace f)'
gets 1 "(defvar lst '(a b c)) (defun f (lst) (car lst))"
homework ":forbid '(lambda)" "(check '(f 1) :is 1)"
gets 1 '(defun f (x) x)'
gets 0 '(defun f (x) ((lambda () x)))' LAMBDA
gets 0 "(setf (symbol-function 'f) #'(lambda (x) x))" LAMBDA

homework ":allow '(if read)" "(check '(let ((l (list 1))) (setf (car l) (f))) :is 2)"
gets 1 '(defun f () (if nil (read) 2))'

# The grader prints the answer, and that is not the check's doing.
homework ":forbid '(format)" "(check '(f) :satisfies #'identity)"
gets 1 '(defstruct box) (defmethod print-object ((b box) out) (format out "box")) (defun f () (make-box))'

# A check that never ends is still held to the rules.
homework ":forbid '(reverse)" "(check '(f) :is 1 :timeout 0.2)" "(check '(g) :is 1)"
gets 0 '(defun f () (loop (reverse nil))) (defun g () 1)' 'timed out' REVERSE

# Code that a check makes is held to them too, and is not kept.
homework ":forbid '(reverse)" "(check '(f 2) :is 2)" "(check '(f 60000) :is 60000)"
evaluates='(defun f (n) (dotimes (i n n) (funcall (eval `(lambda () (m ,@(make-list 40)))))))'
gets 0 "(defmacro m (&rest r) (if r '(reverse nil) r)) ${evaluates/dotimes (i n/dotimes (i 1}" REVERSE
echo "(defmacro m (&rest r) (list 'quote r)) $evaluates" >s.lisp
run grade --assignment a.lisp --memory 32 --timeout 100 s.lisp
expect_status 0

# The teacher's text: macros, support files, checks and the skeleton
cat >util.lisp <<'END'
(defmacro while (test &body body) `(loop (unless ,test (return)) ,@body))
(defun drive (f) (loop for i below 3 sum (funcall f i)))
(defstruct stack items)
(defstruct (shape (:constructor nil)) (sides (loop repeat 3 sum 1)))
(defsetf total (cell) (n) `(setf (car ,cell) (loop repeat ,n sum 1)))
END
count='(defun f (n) (let ((i 0)) (while (< i n) (incf i)) i))'
header=":support '(\"util.lisp\")"
homework ":forbid '(loop stack-items)" "(check '(f 3) :is 3)"
gets 1 "(load \"util.lisp\") $count"
gets 1 "(load (compile-file \"util.lisp\")) $count"
gets 0 $'(load "util.lisp") (defun f (n)\n(while nil\n(loop)) n)' 'line 3: LOOP'
gets 0 '(load "util.lisp") (defmacro m () `(while nil (loop))) (defun f (n) (m) n)' LOOP
gets 1 '(load "util.lisp") (defstruct (square (:include shape))) (defun f (n) (shape-sides (make-square)))'
gets 1 '(load "util.lisp") (defun f (n) (setf (total (list 0)) n))'
gets 0 '(load "util.lisp") (defun f (n) (setf (total (list 0)) (loop return n)))' LOOP
gets 0 '(load "util.lisp") (defun f (n) (stack-items (make-stack :items n)))' STACK-ITEMS
gets 1 '(defstruct stack items) (defun f (n) (stack-items (make-stack :items n)))'
homework ":forbid '(loop)" "(check '(progn (load \"util.lisp\") (drive #'f)) :is 3)"
gets 1 '(defun f (x) x)'
gets 0 '(defun f (x) (loop repeat x count t))' LOOP
homework ":allow '(if)" "(check '(progn (load \"util.lisp\") (drive #'f)) :is 3)"
gets 1 "(defun f (funcall) funcall) (defun ask () (read)) (print 'funcall)"
header=":preload \"util.lisp\"" homework ":forbid '(loop)" "(check '(f 3) :is 3)"
gets 1 "$count"
header=":preload \"util.lisp\"" homework ":forbid '(loop)" "(check '(drive #'f) :is 3)"
gets 1 '(defpackage :mine (:use :cl)) (in-package :mine) (defun f (x) x)'
header=''
homework ":forbid '(reverse)" "(check '(f 'reverse '(1 2)) :is '(2 1))" \
    "(check '(f #'reverse (reverse '(2 1))) :is '(2 1))"
gets 2 "(defvar *last*) (defun f (g l) (setq *last* g) (funcall g l)) (mapcar #'reverse '())"
gets 2 "(defun f (g l) (eval (list 'funcall (list 'quote g) (list 'quote l))))"
echo '(defun given (l) (reverse l))' >skeleton.lisp
header=':skeleton "skeleton.lisp"' homework ":forbid '(reverse)" "(check '(f '(1 2)) :is '(2 1))"
gets 1 $'(defun  given (l) ; as given\n (REVERSE l)) (defun f (l) (given l))'
gets 0 '(defun given (x) (reverse x)) (defun f (l) (given l))' REVERSE

# The skeleton's symbols do not clash with those of a package that it uses.
echo '(defpackage :kit (:use :cl) (:export :flip)) (defun kit:flip (l) (reverse l))' >kit.lisp
echo '(use-package :kit) (defun f (l) (flip l))' >skeleton.lisp
header=':skeleton "skeleton.lisp" :preload "kit.lisp"' \
    homework ":forbid '(reverse)" "(check '(f '(1 2)) :is '(2 1))"
gets 1 "$(<skeleton.lisp)"

# Which rules are broken does not spell out what a hidden check has given.
spell=$'(defun one () (abs 1))\n(defun two () (isqrt 2))'
header=":forbid '(abs isqrt)"
call="(dolist (n l) (funcall (intern (format nil \"~:@(~r~)\" n))))"
for f in "(defun f (l) $call 0)" "(defvar *l* nil) (defun f (l) (rotatef l *l*) $call 0)"; do
    homework '' "(check '(f '(1 2)) :is 0 :hidden t)" "(check '(f '()) :is 0)"
    gets 0 "$spell $f" 'line 1: ABS'
    check 'only one breach is told' test "$(grep -c forbidden out/s.txt)" = 1
    run grade --assignment a.lisp --show-hidden --feedback staff s.lisp
    check 'staff see all' grep -q ISQRT staff/s.txt
done
gets 0 "$spell (defun f (l) (one) (two) 0)" ABS ISQRT

# Seeded changes to a sound submission. Each student's file of feedback is known beforehand.
for seed in 1 2; do
    mkdir "seed$seed" && cd "seed$seed" || exit
    run --seed $seed "$ROOT/tests/random/submissions.lisp"
    expect_status 0
    run grade --assignment assignment.lisp --class class --feedback out
    expect_output "$(<expected.csv)"
    for planted in class/planted-*.lisp; do
        name=$(basename "$planted" .lisp)
        line=$(grep -n '; here' "$planted" | cut -d: -f1)
        check "$name has its line" grep -qF "$name.lisp, line $line: REVERSE is forbidden" "out/$name.txt"
    done
    cd ..
done
finish
