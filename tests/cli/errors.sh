#!/usr/bin/env bash
# What the common mistakes are told: place, message, hint and backtrace.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

cp "$ROOT"/tests/cli/mistakes/*.lisp .

# Each row holds as the file is saved, and with a byte order mark and CRLF.
while IFS=$'\t' read -r file parts _; do
    IFS='|' read -r -a parts <<<"$parts"
    run "$file"
    expect_status 1
    expect_error_has "${parts[@]}"
    clean_report=$error
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$ROOT/tests/cli/mistakes/$file"; } >"$file"
    run "$file"
    expect_error "$clean_report"
done < <(tail -n +2 "$ROOT/tests/cli/mistakes/expected.tsv")

explains() {
    run "$1"
    expect_error_has "${@:2}"
}

explains missing-paren.lisp 'line 3' indented
explains extra-paren.lisp 'extra-paren.lisp:2:11: error:'
explains misspelt.lisp 'did you mean DISTANCE?'
explains argument-count.lisp '3 arguments' ' 2'
explains unquoted.lisp hint: quote
explains curly-quote.lisp "'"
explains commas.lisp spaces
explains runaway.lisp 'in (DEEPEN ' 'more calls of DEEPEN'
check 'the recursion is folded' test "$(wc -l <<<"$error")" -lt 12
explains open-string.lisp 'open-string.lisp:1:8: error:'
explains scheme.lisp 'define is Scheme'
explains funcall.lisp 'FN is a variable'
explains absent.lisp 'leaves it out'

run not-a-list.lisp
expect_error \
    'not-a-list.lisp:2:3: error: 5 is not a list' \
    '    2 |   (car row))' \
    '      |   ^' \
    '  in (FIRST-TILE 5) at not-a-list.lisp:2:3' \
    '    ROW = 5' \
    '  in (CORNER (5 0 2 3)) at not-a-list.lisp:4:9' \
    '  from the top level at not-a-list.lisp:5:1'

# says SOURCE TEXT...
says() {
    printf '%b\n' "$1" >m.lisp
    explains m.lisp "${@:2}"
    expect_status 1
}

# Near names
says '(defun f (board)\n  (length baord))\n(f nil)' m.lisp:2 'did you mean BOARD?'
says '(let ((total 0))\n  (dolist (x (list 1))\n    (incf totl x)))' m.lisp:3 'did you mean TOTAL?'
says '(defvar *goal* 1)\n(print goal)' 'did you mean *GOAL*?'
says '(flet ((helper () 1))\n  (helpr))' 'did you mean HELPER?'
says '(defun move_left () 1) (move-left)' 'did you mean MOVE_LEFT?'
says '(manhatan (list 0 1 2 3))' 'did you mean MANHATTAN?'
says '(defnu f (x) x)' 'did you mean DEFUN?'
says '(member 1 nil :tset (function eql))' 'did you mean :TEST?'
says '(defun f (&key depth) depth) (f :dpeth 1)' 'did you mean :DEPTH?'
says '(defstruct node parent) (make-node :parnet 1)' 'did you mean :PARENT?'
says "(ida* '(1 0 2 3) :heuristics :zero)" 'did you mean :HEURISTIC?'
says "(ida* '(1 0 2 3) :heuristic :manhatan)" 'did you mean :MANHATTAN?'
says '(defstruct node parent) (setf (node-parnet (make-node)) 1)' 'did you mean NODE-PARENT?'
says '(xylophone 1)' XYLOPHONE
expect_error_lacks hint:

# Other languages, and what is left out
says '(defun f ()\n  ; (\n  (list "é(" (set! x\n 1)))\n(f)' 'm.lisp:3:14: error' 'set! is Scheme'
says '(null? nil)' 'null? is Scheme'
says '(set! x 1)' 'set! is Scheme' setf
says '(cond (nil 1) (else 2))' 'else is Scheme'
says '(while t 1)' '(loop while'
says '(print true)' 'has t'
says "(ed)" ED standard 'leaves it out'
says '(logical-pathname "a:b")' standard
says '(handler-case (ida* 1) (board-error () 1))' 'write tilelisp:board-error'
says '(defpackage :p (:use :cl)) (in-package :p) (ida* nil)' 'write tilelisp:ida*'

# Parentheses and quotes
says "(ida* (b 1 2 3) :blank-last)" "'(b 1 2 3)"
says '(print hello)' "'hello"
says '(mapcar car nil)' "#'car"
says '(defun f (x) (cond (null x) 1)) (f 1)' m.lisp:1
says '(defvar *f* (function car)) (*f* nil)' '(funcall *f*'
says '(let ((n 1)) (print n+1))' '(+ n 1)'

says '(defun f (x) (if (x > 3) 1 2)) (f 1)' '(> x 3)'
says '(print (1 + 2))' '(+ 1 2)'
says '(let ((x 1)\n      (y (+ x 1)))\n  y)' 'let*'
says '(defun f (x) (cond (x 1)) (t 2)) (f 1)' 'outside its cond'
says '(let ((n 1)) (print n-1))' '(- n 1)'
says '// a comment' semicolon
says "(reduce + '(1 2))" "as in #'+"
says "(defun g (fn) (mapcar #'fn '(1))) (g #'1+)" "without #'"
says "(compare-heuristics '(#'h1 #'h2))" "(list #'f"
says '(setq total (+ total 1))' 'a first value'
says "(length (ida* '(0 2 1 3)))" 'no solution'
says '(print (f 1))\n\n(defun f (x) x)' 'further down, at line 3'
says '(defun g ()\n  (print 1)\n  (defun f (x) x))\n(f 1)' 'line 3 has not run'
says '(list [1 2])' parentheses
says '(load homework.lisp)' '"homework.lisp"'
says '(help mapcar)' "quote it: 'mapcar"
says "(mapcar '(lambda (x) x) '(1))" 'no quote'
says "(nth '(1 2) 0)" 'index comes first'
says '(format "x ~a" 1)' 'destination comes first'
says "(mapcar 'and '(1))" '(lambda'
expect_error_lacks 'leaves it out'

# Numbers that are no index
says "(nth (sqrt 9) '(1 2 3 4))" 3.0 --clisp
says '(aref (vector 1 2) (sqrt 1))' --clisp
says '(make-array (sqrt 9))' --clisp
says "(subseq '(1 2 3 4) (sqrt 9))" --clisp
says "(nth (/ 3 2) '(1 2))" floor
says '(car 3.0)' 'not a list'
expect_error_lacks --clisp

# The place is the user's own line, and the library stays out of the backtrace.
says '(defun f (l)\n  (loop for x in l\n        collect (car x)))\n(f (list 1))' m.lisp:3:17
says '(defun f (l)\n  (mapcar (lambda (x)\n            (car x))\n          l))\n(f (list 1))' m.lisp:3:13
says '(defmacro m (x) `(progn ,x))\n(m\n  (car 5))' m.lisp:3:3
says '(defmacro m (x) `(car ,x))\n\n(print (m 5))' m.lisp:3:8
says '(defmacro m (x)\n  (car x))\n(m 5)' m.lisp:2:3 'the expansion of (M 5)' m.lisp:3:1
says '(defun f (l)\n  (list (sort l (function <))))\n(f (list 1 nil))' m.lisp:2:9 'in (F '
expect_error_lacks SYS 'in (SORT'
says '\n\nunknown' m.lisp:3:1
says '(list "漢"\t(car 5))' $'|           \t^'
echo '(load "not-a-list")' >outer.lisp
explains outer.lisp not-a-list.lisp:2:3
iconv -t UTF-16 <outer.lisp >wide.lisp
explains wide.lisp UTF-16 'save it as UTF-8'

says '(defun a (n) (1+ (b n)))\n(defun b (n) (if (> n 40) (car n) (1+ (a (1+ n)))))
(defun main () (list (a 0)))\n(main)' 'in (B 41)' 'in (A 41)' '81 more calls of B, A' 'in (MAIN)'

# The user's own settings and printers cannot spoil a report.
says '(let ((*print-base* 2) (*error-output* (make-broadcast-stream))) (car 5))' '5 is not'
says '(defstruct (s (:print-function (lambda (s o d) (error "no")))))
(defun f (s) (list (error "boom ~a" 1) s)) (f (make-s))' 'boom 1' 'in (F #<unprintable S>)'
says '(unwind-protect (error "first") (error "second"))' 'error: first'

says '(if t ((print 1) 2) 3)' progn
says '(load "sub\\good.lisp")' backslash

# A stop names the place that was running.
printf '(defun walk (list)\n  (if (null list) 0 (walk list)))\n(walk (list 1))\n' >m.lisp
run --timeout 0.5 m.lisp
expect_error_has 'timed out' 'in (WALK (1)) at m.lisp:' 'from the top level at m.lisp:3:1'

echo '(warn "careful") (princ 1)' >m.lisp
explains m.lisp 'm.lisp:1:1: warning: careful'
expect_status 0
expect_output 1

finish
