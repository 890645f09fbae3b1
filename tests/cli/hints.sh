#!/usr/bin/env bash
# Beginners' mistakes: each gets a warning at the right place, and a hint that points the right way.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# loading TEXT and checking TEXT run tilelisp on it, as p.lisp.
loading() { printf '%s\n' "$1" >p.lisp && run p.lisp; }
checking() { printf '%s\n' "$1" >p.lisp && run check p.lisp; }
expect_warnings() { check "there are $1 warnings" test "$(grep -c 'warning:' <<<"$error")" = "$1"; }
silent() { loading "$1" && expect_error ''; }

# Values that are dropped
loading '(defun distance (a b)
  (+ (abs (- (floor a 3) (floor b 3))))
     (abs (- (mod a 3) (mod b 3))))'
expect_error_has 'p.lisp:2:3: warning: the result of + is thrown away' 'too early'
expect_status 0
loading '(defun size (l)
  (if (null l)
      0)
      (+ 1 (size (cdr l))))'
expect_error_has 'p.lisp:2:3: warning: the result of IF'
loading '(defun f (x) (when x (print x) (let ((y x)) (= x y))) x)'
expect_error_has 'p.lisp:1:45: warning: the result of ='
loading '(defun f (l) (dolist (x l) (cons x l)))'
expect_error_has 'the result of CONS' '(setf variable (cons'
loading '(defun f (l) (loop for x in l do (car x)))'
expect_error_has 'the result of CAR'
loading '(defstruct node cost) (defun f (n) (node-cost n) n)'
expect_error_has 'the result of NODE-COST'
silent '(progn (+ 1 2) (let ((x 1)) (list x) x))'
silent '(defun f (x) x (if x x) (print x))'
silent '(defun f (x) (if x nil (print x)) (mapcar (function print) x) (and (car x) (print x)) x)'
silent '(defmacro noted (x) `(progn (+ ,x 1) ,x)) (defun f (x) (noted x) x)'
silent '(defmacro all (&body forms) `(progn ,@forms)) (defun f (x) (all (= x 1) (= x 2)))'
silent '(defun f (x) (all (progn (= x 1) x))) (defmacro all (form) `(quote ,form))'
silent '(defun f (x) (handler-case (progn (car x) t) (error () nil)))'
silent '(defun f (x) (time (dotimes (i 9) (reverse x))))'
silent '(defun f (x) (flet ((last (y) (print y))) (last x) x))'

# Constants that are changed
loading "(defun tally (n) (let ((counts '(0 0))) (incf (car counts) n) counts))"
expect_error_has 'p.lisp:1:32: warning: INCF changes this constant' '(list 0 0)'
loading "(defun f () (let ((l '(3 1 2))) (setf l (sort l #'<))))"
expect_error_has 'SORT changes this constant'
loading "(defun f () (let ((grid '((0 0) (0 0)))) (setf (nth 0 (nth 1 grid)) 1) grid))"
expect_error_has 'copy-tree'
loading "(defun f () (let ((v #(0 0))) (setf (aref v 0) 1) v))"
expect_error_has 'copy-seq'
loading "(defun f (x) (nconc '(a) x))"
expect_error_has 'p.lisp:1:21: warning: NCONC' "(list 'a)"
silent "(defun f (x) (let ((l '(1))) (push x l) (nreverse l)))"
silent "(defun f () (let ((l '(1))) (setq l (copy-list l)) (setf (car l) 2)))"
silent "(defun f (x) (let ((l '(1))) (dolist (l x) (setf (car l) 2)) l))"
silent "(defun f (x) (let ((l '())) (nconc l x)))"
silent "(defun f (l) (let ((l '(1)) (m (nreverse l))) (list l m)))"

# A clause of a COND whose test lacks its parentheses
clause_hint() { loading "(defun solved-p (b) b) (defun f (b) (cond $1))" && expect_error_has "$2"; }
clause_hint "(solved-p b '()) (t 1)" "of its own: ((solved-p b) '())"
clause_hint '(null b 0) (atom b 1)' 'of its own: ((null b) 0)'
clause_hint '(= b 0 1) (t 2)' 'of its own: ((= b 0) 1)'
clause_hint '(solved-p b) (list b) (t 1)' 'its result: ((solved-p b) (list b))'
clause_hint '(= b 0) 1 (t 2)' 'its result: ((= b 0) 1)'
clause_hint '(= b 0 1) (= b 1 2)' 'a clause is a test and then its result'
clause_hint '(solved-p b) (t 1)' 'a clause is a test and then its result'

# Names that are not used
checking '(defun f () (flet ((g () 1)) 2))'
expect_error_has "(declare (ignore #'g))"
checking '(defun f (a &optinal b) (list a b))'
expect_error_has 'did you mean &OPTIONAL?'

checking '(defun f (l) (let ((a (car l)) (b (+ a 1))) b))'
expect_warnings 1 && expect_error_has 'let*'
checking '(defun f (g l) (g l))'
expect_warnings 1 && expect_error_has funcall
checking '(defun f (list) (list 1))'
expect_error_has 'LIST is never used'

# Words from elsewhere
loading '(defun f (l) (if (null l) then 0 else 1))'
expect_error_has 'leave out the words then and else'
run <<<'tilelisp check homework.lisp'
expect_error_has 'a command for the shell'

# An error, like a warning, points at the part of a form that is malformed.
loading '(defun f (a 2) a)'
expect_error_has 'p.lisp:1:13: error: a parameter is a name'
loading "(loop for x in '(1) colect x)"
expect_error_has 'p.lisp:1:21: error: in the loop clause'

# An error in a macro is a finding, unless the macro may depend on what a check has not run.
checking '(defun head (x) (car x)) (defmacro m (x) `(print ,(head x))) (defun f (y) (m y))'
expect_error_has 'p.lisp:1:17: warning: Y is not a list' 'M was being expanded, at p.lisp:1:75'
checking '(defmacro m (x) (dolist (part x) (error "bad part ~a" part))) (m (1))'
expect_error_has 'warning: bad part 1'
checking "(defvar *known* '()) (push 'a *known*)
(defun known (x) (or (member x *known*) (error \"unknown\")))
(defmacro m (x) (known x) 1)
(m a)"
expect_error ''
checking "(setf (get 'a 'size) 1) (defmacro m (x) (1+ (get x 'size))) (m a)"
expect_error ''

# Each unclosed form is read to the end of the file, so a check gives up after many.
checking "$(printf '(defun f%d (x)\n' {1..150})"
expect_warnings 101
expect_error_has 'p.lisp:101:1: warning: the check stops here'

# Floats as indexes
checking '(defun above (board place) (nth (- place (sqrt (length board))) board))'
expect_error_has 'p.lisp:1:33: warning: the first argument of NTH must be an integer' isqrt
checking '(defun f (v) (let* ((half (* 0.5 (length v))) (next (1+ half))) (aref v next)))'
expect_error_has 'second argument of AREF' '(round next)'
checking '(defun f (v) (let ((side (sqrt (length v)))) (setq side (round side)) (aref v side)))'
expect_error ''
checking '(defun f (v) (aref v (round (sqrt (length v)))))'
expect_error ''
printf '(defun f (v) (aref v (sqrt (length v))))\n' >p.lisp
run check --clisp p.lisp
expect_error ''

# Hints
loading "(defvar *seen-states* '())
(defun forget () (setf *seen-state* '()) (setf *seen-state* (remove nil *seen-state*)))"
expect_error_has 'p.lisp:2:24: warning' 'did you mean *SEEN-STATES*?'
silent '(defvar *row1* 0) (defun f () (setf *row2* 1) *row2*)'
loading '(defun size (l) (cond (null l) 0 (t 1))) (size nil)'
expect_error_has 'hint: each clause needs parentheses' '((null l) 0)'
loading '(defun size (l) (cond (null l) 0 (t 1)))'
expect_error_has 'p.lisp:1:32: warning' 'hint: each clause needs parentheses'
loading '(defun f (n) (-1 n))'
expect_error_has 'hint: the sign comes after the 1: (1- n)'
loading '(defun g (l) (cond ((null l) (0))))'
expect_error_has 'p.lisp:1:30: warning' 'drop the parentheses'
checking "(defun place (r c) '(r c))"
expect_error_has 'p.lisp:1:20: warning' '(list r c)'
expect_warnings 1
checking "(defun kids (n) (let (found '()) (push n found)))"
expect_error_has 'hint: each binding needs parentheses of its own: ((found'
expect_error_lacks 'ignore quote'
loading '(defun f () (let (total 0) total))'
expect_error_has '((total 0))'
loading '(defun known (x) (member x *memory))'
expect_error_has '*MEMORY' 'a star at each end'
expect_error_lacks 'quote it'
loading '(defun f () (* 2 +width+)) (f)'
expect_error_has defconstant
expect_error_lacks 'operators come first'
loading '(defstruct node (cost 0 :read-only t)) (defun f (n) (setf (node-cost n) 1))'
expect_error_has ':read-only'
loading '(defpackage :a (:use :cl) (:export :g)) (defun a:g () 1) (defun f () (g))'
expect_error_has 'write a:g'

# The place of a warning is the word or clause at fault.
loading '(defun walk (n)
  (loop while (> n 0) do (decf n))
  (print n)
  return "done")'
expect_error_has 'p.lisp:4:3: warning'
for case in '(lenght x):15' '(member x x :tset 1):26' '(nth x 0):21' '(if x 1 2 3):24' \
    '(setq x 1 anwser 2):24' '(incf total):20' '(let ((a 1) (b 1 2)) a):26' '(format t "~a"):24' \
    '(cond (flag 1)):21' "(mapcar #'cra x):24"; do
    loading "(defun f (x) ${case%:*})"
    expect_error_has "p.lisp:1:${case##*:}: warning"
done
printf '(defun f (a)\n  (+ a (* a 2)))\n' >p.lisp
run -l p.lisp -e '(step (f 1))' <<<$'\nq\n:abort'
expect_error_has 'the variable Q has no value'
check 'a slip at the prompt is not blamed on the file' lacks "$(grep error: <<<"$error")" p.lisp

checking '(defun f (a . 2) a) (defun g () (f 1))'
expect_warnings 1
expect_error_has p.lisp:1:

run check /dev/stdin < <(printf '(defun f (\n(defun g (unused) 1)\n')
expect_error_has 'parenthesis is missing' '2 | (defun g (unused) 1)'

# An undefined name is reported once.
checking "$(printf '(assert (= (twice %d) 2))\n' 1 2 3)"
expect_warnings 1
checking '(defun f () (absent)) (defun g () (absent)) (print limit) (print limit)'
expect_warnings 2

# The source is scanned, and not searched.
for definition in '(defun foo (x) x)' '(defun  foo(x) x)' $'(DEFUN\tFoo\n(x) x)'; do
    loading $'(foo 1)\n'"$definition"
    expect_error_has 'further down, at line 2'
done
loading $'#| (defun foo (x) x) |#\n(foo 1)'
expect_error_has 'at line 1 has not run'
loading $'(foo 1)\n(print "(defun foo (x) x)")'
expect_error_lacks 'line 2'
loading $'(defun f (l) (shuffle l))\n(error "stop")\n; load it again, and shuffle\n"(load it)"'
expect_error_has 'warning: the function SHUFFLE'
loading $'(defun f (l) (shuffle l))\n(error "stop")\n(load "tools")'
expect_error_lacks SHUFFLE
loading '(print (list "http://" hello))'
expect_error_lacks semicolon

# Functions from the file next door
cat >queue.lisp <<'LISP'
(with-open-file (out "ran.txt" :direction :output))
#.(cl:close (cl:open "ran.txt" :direction :output))
#+#.(cl:close (cl:open "ran.txt" :direction :output)) nothing
(defstruct (queue (:conc-name q-)) front)
(defun enqueue (queue) queue)
(defmacro with-queue (&body body) `(progn ,@body))
(defvar *queues* '())
;; (defun dequeue (queue) queue)
LISP
echo '(defun enqueue (queue) queue)' >other.lisp
text='(defun start () (enqueue (make-queue)))
(defun peek (q) (q-front q))
(defun all () (list *queues* (make-queue) (with-queue)))'
for way in loading checking; do
    $way "$text"
    expect_error_has 'p.lisp:1:18: warning: queue.lisp defines ENQUEUE and 4 more: load it first' \
        '(load "queue.lisp")'
    expect_warnings 1
done
loading '(defun start () (make-queue)) (defun next (q) (dequeue q))'
expect_error_has 'queue.lisp defines MAKE-QUEUE: load it first' 'DEQUEUE is undefined'
loading '(make-queue)'
expect_error_has 'hint: queue.lisp defines MAKE-QUEUE: load it first'
cat >stack.lisp <<'LISP'
(defstruct (stack (:constructor new-stack) (:constructor stack-of (top)) (:copier nil)
                  (:conc-name "S-"))
  top)
LISP
loading '(defun f (s) (list (new-stack) (stack-of 1) (s-top s) (make-stack) (copy-stack s)))'
expect_error_has 'stack.lisp defines NEW-STACK and 2 more' 'MAKE-STACK is undefined' \
    'COPY-STACK is undefined'
check 'the file was not run' test ! -e ran.txt
finish
