#!/usr/bin/env bash
# tilelisp grade with an assignment file: each kind of check, and faults in the file.
# shellcheck source=tests/cli/grading.bash
source "$(dirname "$0")/grading.bash"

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
judges ':signals t' '(car 5)' 1 '(g)' '(quit)' '(f 1)' unbound '(1+ (f))' '(make-array 9999999999)'
judges ':signals t' "(destructuring-bind (a b) '(1) (+ a b))" '(let ((1 2)))'
judges ":signals 'cell-error" "(error 'cell-error :name 1)" unbound
judges ":signals 'unbound-variable" unbound '(g)'
judges ':signals "stack"' '(error "empty stack")' '(1+ (f))' stack
judges ':is #(2 1) :order :any' '(vector 1 2)' '(vector 1 1)' "'(1 2)"
judges ":is 'fail :order :any" "'fail" nil
judges ':satisfies (lambda (v) (= (svref v 0) 1))' '(vector 1 2)' '#*11'
judges ":satisfies #'bit-vector-p" '#*101' '#(1 0 1)'
judges ":satisfies #'fill-pointer" '(make-array 1 :fill-pointer 0)' '#()'
judges ":satisfies #'functionp" "#'car" "'car"
judges ':satisfies (lambda (s) (null (symbol-package s)))' '(gensym)' "'a"
judges ':satisfies (lambda (x) (eql x -0.0))' -0.0 0.0
judges ":is 'a" '(make-symbol "A")' :a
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

# With :VALUES, as many are compared.
echo '(defun f (a b) (floor a b))' >r.lisp
homework '' "(check '(f 7 2) :values 2)" "(check '(f 7 2))"
gets 1 '(defun f (a b) (values (floor a b) 99))' 'as its second value, returned 99, not 1'
gets 2 '(defun f (a b) (truncate a b))'

# The reference's T is any true value only where the function is a predicate.
echo '(defun f (l) (car (last l))) (defun g (l) (and (member 1 l) t))' >r.lisp
homework '' "(check '(f '(r s t)))" "(check '(let ((l '(a b))) (f l)))" \
    "(check '(g '(1 2)))" "(check '(let ((l '(3))) (g l)))" "(check '(let ((l '(1))) (g l)))"
gets 3 '(defun f (l) (car l)) (defun g (l) (member 1 l))' 'returned R, not T'
homework '' "(check '(multiple-value-bind (q r) (floor 3 2) (g (list q r))))" \
    "(check '(multiple-value-bind (q r) (floor 3 2) (f (list q r))))"
gets 2 '(defun f (l) (car (last l))) (defun g (l) (member 1 l))'

# Where the reference itself meets an unbound variable, that is what the check asks for.
echo '(defun f (form) (eval form))' >r.lisp
homework '' "(check '(f 'x) :signals t)" "(check '(f '(car 5)) :signals t)"
gets 2 "$(<r.lisp)"
gets 1 '(defun f (form) x)' 'is broken'
gets 0 '(defun f () 1)'
header=''

# Names and weights
homework ':points 8' "(check '(f 1) :is 1 :points 3 :name \"the first\")" \
    "(check '(f 2) :is 2 :hidden t :name \"the second\")" "(check '(f 3) :is 3 :points 0)"
gets 6 '(defun f (n) 1)' 'hidden check 1 (the second): failed' '(f 3)'
gets 2 '(defun f (n) 2)' $'the first\n    returned 2, not 1'
check 'a name is shown in place of its form' lacks "$(<out/s.txt)" '(f 1)'
homework '' "(check '(f 1) :is 1 :points 2.5)" "(check '(f 2) :is 2)"
gets 2.5,3.5 '(defun f (n) 1)'

# The teacher's files come first, in order, and the student's definitions win.
echo '(defparameter *base* 40) (defun f () 0) (defun g () 0)' >first.lisp
echo '(incf *base*)' >second.lisp
header=":preload '(\"first.lisp\" \"second.lisp\")" homework '' "(check '(+ (f) (g)) :is 42)"
gets 1 '(defparameter *mine* (1+ *base*)) (defun f () *mine*)'

# A TRACE that was left in prints nothing.
homework '' "(check '(f) :prints \"hi\")"
gets 1 '(defun f () (princ "hi")) (trace f)'

# A ulimit below --memory costs no marks. A sanitizer cannot start under one.
if (ulimit -v 400000 && "$TILELISP" -e 1 &>/dev/null); then
    homework '' "(check '(f) :is 30000000)"
    echo '(defun f () (length (make-list 30000000)))' >s.lisp
    echo '(defun f () 30000000)' >frugal.lisp
    run_command bash -c 'ulimit -v 400000 && exec "$@"' - \
        "$TILELISP" grade --assignment a.lisp --format csv s.lisp frugal.lisp
    expect_status 2
    expect_output_has 's.lisp,,1,' 'frugal.lisp,1,1,'
    expect_error_has ulimit --memory
else
    skip 'grading under a ulimit: this build cannot start under one'
fi

# A file that cannot be read as text is the student's to mend.
homework '' "(check '(f) :is 1)"
printf '\xff\xfe(\0)\0' >s.lisp
run grade --assignment a.lisp --format csv s.lisp
expect_output_has s.lisp,0,1, UTF-16

# A file that ends in another package is told so.
gets 0 '(defun f () 1) (defpackage :tests (:use :cl)) (in-package :tests)' \
    'F is defined in the package COMMON-LISP-USER, but is needed in TESTS'

# One unbalanced definition, and warnings
homework '' "(check '(f) :is 1)" "(check '(g) :is 2)"
gets 1 $'(defun f () (+ 0 1)\n\n(defun g () (if nil (nowhere) 2))' 'first column' 'warning:' NOWHERE

# A hidden check shows nothing, even by way of a later one.
homework '' "(check '(f 'secret-form) :is 'secret-answer :hidden t)" "(check '(f 1) :is 1)"
gets 0 '(defvar *seen* nil) (defun f (x) (push x *seen*))' 'hidden check 1: failed' 'returned (1)'
check 'the feedback keeps the secret' lacks "$(<out/s.txt)$output" secret
run grade --assignment a.lisp --format gradescope s.lisp
expect_output_lacks secret
expect_json '[.tests[].visibility]' '["after_published","visible"]'
expect_json '.output | test("0 of 1 cases passed.* 1 hidden check,")' true

# Staff can see it, in each format.
for format in table csv gradescope; do
    run grade --assignment a.lisp --show-hidden --format $format --feedback staff s.lisp
    expect_output_has "hidden check 1, (f 'secret-form)" 'not SECRET-ANSWER'
done
check_each 'the feedback has' contains "$(<staff/s.txt)" 'staff only' secret-form secret-answer
mkdir alone && cp s.lisp alone
run grade --assignment a.lisp --show-hidden --class alone
expect_error_has "s: note: q: hidden check 1, (f 'secret-form)" 'not SECRET-ANSWER'
run grade --assignment a.lisp --class alone
expect_error_lacks secret
run grade --assignment a.lisp --show-hidden --package package
expect_status 2
check 'no package is written' test ! -e package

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
homework '' "(check '(f 5) :is 5 :is 6)" && refused 'given twice'
homework '' "(check '(f 5) :is 5 :values 2)" && refused :values multiple-value-list
homework '' "(check '(f 5) :satisfies #'listp :order :any)" && refused ':order needs'
homework '' "(check '(f 5) :prints \"5\" :tolerance 1)" && refused ':tolerance needs'
homework '' "(check '(f 5) :is #2a((1)) :order :any)" && refused 'a list or a vector'
homework ':points 1' "(check '(f 5) :is 5 :points 0)" && refused ':points 0'
echo '(car 5)' >broken.lisp
header=':preload "broken.lisp"' homework '' "(check '(f 5) :is 5)" && refused :preload 'not a list'
header=":systems '(:absent)" homework '' "(check '(f 5) :is 5)" && refused 'no system named'
homework '' && refused a.lisp:2:1 'no check'
homework '' "(check (list 'f #'car) :is 1)" && refused a.lisp:3:1 readably
echo '(defun f (n) n)' >s.lisp
homework '' "(check '(f 5) :satisfies (lambda (n) (misspelt n)))" && refused 'the grader failed'
header=':reference "absent.lisp"' homework '' "(check '(f 5))" && refused a.lisp:1:1 absent.lisp
header=':reference "r.lisp"'
echo '(defun f () (list (make-hash-table) *standard-output*))' >r.lisp
homework '' "(check '(f))" && refused 'cannot be compared'
homework '' "(check '(f) :is 5 :hidden t)" && refused 'does not get full marks' 'not 5'
homework '' "(check '(function f))" && refused 'cannot be compared'
finish
