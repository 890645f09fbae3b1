#!/usr/bin/env bash
# tilelisp grade with an assignment file: each kind of check, the rules, and faults in the file.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
can_confine

# homework OPTIONS CHECK...: writes an assignment of one question, with a point for each check.
homework() {
    printf '%s\n' "(assignment \"Trial\" ${header:-})" "(question \"q\" ($1)" "${@:2}" ')' >a.lisp
}

# gets SCORE SUBMISSION [TEXT...]: the text SUBMISSION gets SCORE, and feedback with each TEXT.
gets() {
    echo "$2" >s.lisp
    run grade --assignment a.lisp --format csv --feedback out s.lisp
    expect_output_has "s.lisp,$1,"
    check_each 'the feedback has' contains "$(<out/s.txt)" "${@:3}"
}

# judges CHECK-OPTIONS RIGHT WRONG...: what bodies of F pass and fail the check of (F).
judges() {
    local body
    homework '' "(check '(f) $1)"
    gets 1 "(defun f () $2)"
    for body in "${@:3}"; do gets 0 "(defun f () $body)"; done
}

judges ":is '(a \"b\" #\\c 1/2)" "(list 'a \"b\" #\\c 1/2)" "'(a \"B\" #\\c 1/2)" "'(a \"b\" #\\c 0.5)"
judges ':is nil' nil 0 '(car 5)'
judges ':is t' "'(3 4)" nil
judges ":is '(0.3 0.0)" '(list (+ 0.1d0 0.2d0) 1e-9)' "'(0.301 0.0)" "'(a b)"
judges ':is 100 :tolerance 0.01' 100.5 102
judges ":is '(a a (1 2)) :order :any" "'((1 2) a a)" "'(a (1 2) (1 2))" "'(a a (2 1))" "'(a a)" 5
judges ':is #2a((1 2))' "(make-array '(1 2) :initial-contents '((1 2)))" '#(1 2)'
judges ":satisfies #'evenp" 4 3 "'four" "'#1=(1 . #1#)"
judges ":values 2 :satisfies #'<" '(values 1 2)' '(values 2 1)'
judges ':prints "hi" :is 1' '(princ "hi ") 1' '(princ "hi") 2' 1
judges ':input "20 22" :is 42' '(+ (read) (read))' '(read)'
judges ':signals t' '(car 5)' 1 '(g)' '(quit)'
judges ":signals 'arithmetic-error" '(/ 1 0)' '(car 5)'
judges ':signals "empty"' '(error "Empty stack")' '(empty)'
judges ':is 1 :timeout 0.2' 1 '(loop)'
homework '' "(check '(f) :satisfies (lambda (n) (values nil (format nil \"~d is too few\" n))))"
gets 0 '(defun f () 3)' '3 is too few'

# The reference gives the answers, in structures and tables too, and says which names are the task.
header=':reference "r.lisp"'
echo '(defstruct node a) (defun reverse (list) (make-node :a list))
      (defun f () (let ((table (make-hash-table))) (setf (gethash 1 table) 2) table))' >r.lisp
homework '' "(check '(reverse 1))" "(check '(f))"
gets 2 "$(<r.lisp)"
gets 0 "$(sed 's/:a list/:a 2/; s/ 2) table/ 3) table/' r.lisp)"
gets 0 '' 'your file does not define REVERSE'
gets 0 '(load "r.lisp")' 'cannot load'

# Rules
header=":forbid '(reverse loop)"
homework ":points 4 :penalty 1/4 :forbid '(nreverse)" "(check '(f '(1 2)) :is '(2 1))"
swap='(list (cadr l) (car l))'
for breach in '(defun f (l) (reverse l))' '(defun f (l) (nreverse (copy-list l)))' \
    '(defun g (l) (reverse l)) (defun f (l) (g l))' "(defun f (l) (funcall #'reverse l))" \
    "(defun f (l) (funcall 'reverse l))" "(defmacro m (l) (list 'reverse l)) (defun f (l) (m l))" \
    "(defun f (l) (if l $swap (loop)))" "(setf (symbol-function 'f) #'reverse)" \
    "(defvar *g* #'reverse) (defun f (l) (funcall *g* l))" \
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

# One unbalanced definition, and warnings
homework '' "(check '(f) :is 1)" "(check '(g) :is 2)"
gets 1 $'(defun f () (+ 0 1)\n\n(defun g () (if nil (nowhere) 2))' 'first column' 'warning:' NOWHERE

# A hidden check shows nothing, even by way of a later one.
homework '' "(check '(f 'secret-form) :is 'secret-answer :hidden t)" "(check '(f 1) :is 1)"
gets 0 '(defvar *seen* nil) (defun f (x) (push x *seen*))' 'hidden check 1: failed' 'returned (1)'
check 'the feedback keeps the secret' lacks "$(<out/s.txt)$output" secret
run grade --assignment a.lisp --format gradescope s.lisp
expect_output_has '"visibility": "hidden"' '"visibility": "visible"'
expect_output_lacks secret

# A budget is shared, so endless loops do not starve the checks after them.
homework '' "(dotimes (n 6) (check \`(f ,n) :is n))"
echo '(loop) (defun f (n) (if (< n 4) (loop) n))' >s.lisp
TIME_LIMIT=20 run grade --assignment a.lisp --budget 2 --timeout 100 s.lisp
expect_output_has 2/6 'timed out'

# refused TEXT...: grading with a.lisp ends with an error that has each TEXT, and with no report.
refused() {
    run grade --assignment a.lisp --format gradescope s.lisp
    expect_status 2
    expect_output ''
    expect_error_has "$@"
}

homework '' "(check '(f 5) :iss 5)" && refused a.lisp:3:1 '^' :iss
homework '' "(check '(f 5))" && refused a.lisp:3:1 :reference
homework '' "(check '(f 5) :is 5 :order :all)" && refused a.lisp:3:1 :any
homework ':points -1' "(check '(f 5) :is 5)" && refused a.lisp:2:1 :points
homework '' '(check (f 5) :is 5)' && refused a.lisp:3:8 'quote it'
homework '' && refused a.lisp:2:1 'no check'
homework '' "(check (list 'f #'car) :is 1)" && refused a.lisp:3:1 readably
echo '(defun f (n) n)' >s.lisp
homework '' "(check '(f 5) :satisfies (lambda (n) (misspelt n)))" && refused 'the grader failed'
header=':reference "absent.lisp"' homework '' "(check '(f 5))" && refused a.lisp:1:1 absent.lisp
header=':reference "r.lisp"'
homework '' "(check '(f) :is 5 :hidden t)" && refused 'does not get full marks' 'not 5'
homework '' "(check '(function f))" && refused 'cannot be compared'
finish
