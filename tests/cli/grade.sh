#!/usr/bin/env bash
# tilelisp grade: right submissions lose nothing, wrong ones are told why, and the three formats.
# shellcheck source=tests/cli/grading.bash
source "$(dirname "$0")/grading.bash"

# variant NAME EXAMPLE FORM...: writes NAME.lisp, the example's definitions and then each FORM.
variant() {
    { grep -v ';=>' "$ROOT/examples/$2-plain.lisp" && printf '%s\n' "${@:3}"; } >"$1.lisp"
}

# row NAME TEXT...: the row of NAME.lisp in the last table holds each TEXT.
row() { check_each "the row of $1 has" contains "$(grep "^$1.lisp " <<<"$output")" "${@:2}"; }

keep_ida="(setf (symbol-function 'right) #'ida*)"
variant order cs161 "(setf (symbol-function 'forward) #'legal-moves)" \
    '(defun legal-moves (board) (reverse (forward board)))' \
    "(defun neighbors (x) x) (defun h1 () 0) (defvar list 3) (defun last (x) x)" "$keep_ida" \
    '(defun ida* (board) (print board) (format *error-output* "thinking~%")
       (let ((answer (right board))) (values (if (listp answer) answer "fail") (make-hash-table))))' \
    "(setf *print-length* 2 *print-base* 2 *print-case* :downcase)" \
    "(defun add (a b) (time (+ a b))) (setf (symbol-function 'own) #'ida*)" \
    '(defun ida* (board) (trace add) (add 1 2) (untrace add) (own board))' \
    '(car 5) (read) (quit) (defun ida* (board) board)'
{ printf '\357\273\277; caf\351\n' && cat order.lisp; } | sed 's/$/\r/' >windows.lisp
run grade windows.lisp
expect_status 0
expect_output 'file           passed  first failure' \
    'windows.lisp    60/60  [while loading: line 151: 5 is not a list]' \
    '1 of 1 submission passed every case'

variant longer cs161 "$keep_ida" "(defun ida* (board)
  (let ((answer (right board))) (if (equal answer '()) '(1 1) answer)))"
variant thirty cs161 "$keep_ida" "(defun ida* (board)
  (let ((answer (right board))) (if (and (listp answer) (> (length answer) 30)) 'fail answer)))"
echo '(defun ida* (board) nil)' >nil.lisp
echo "(defun ida* (board) 'fail)" >fail.lisp
echo "(defun ida* (board) '(8))" >illegal.lisp
echo "(defun ida* (board) '#1=(1 . #1#))" >circular.lisp
printf '\n(defun ida* (board) (list 1)\n' >unclosed.lisp
run grade longer.lisp thirty.lisp nil.lisp fail.lisp illegal.lisp circular.lisp unclosed.lisp \
    absent.lisp
expect_status 2
row longer 59/60 "(ida* '(0 1 2 3 4 5 6 7 8)): 2 moves, the optimum is 0"
row thirty 58/60 'in 31 moves'
row nil ' 1/60'
row fail ' 3/60'
row illegal ' 0/60' 'tile 8 is not next to the blank'
row circular ' 0/60'
row unclosed ' 0/60' 'line 2'
row absent '  /60' 'not graded: cannot open'
check 'rows are in the order given' test "$(cut -c1-3 <<<"$output" | xargs)" = \
    'fil lon thi nil fai ill cir unc abs 0 o'

# A Manhattan that counts the blank is wrong on few boards, and an error has its line and a hint.
variant blanked cs161 '(defun manhattan (board)
  (loop for tile in board and cell from 0 sum (steps-between cell tile)))' \
    "(setf (symbol-function 'forward) #'legal-moves)" \
    '(defun legal-moves (board) (reverse (forward board)))'
printf '(defun ida* (board)\n  (nth (sqrt 9) board))\n' >root.lisp
run grade blanked.lisp root.lisp
row blanked 'the optimum is'
row root '(line 2)' --clisp

# The A* assignment.
keep_astar="(setf (symbol-function 'right) #'astar)"
variant values astar
variant list astar "$keep_astar" \
    "(defun astar (state goal) (multiple-value-list (right state goal :heuristic #'h1)))"
variant tree astar '(defun astar (state goal)
  (loop with queue = (list (list 0 state)) for count from 1 to 2000 for path = (rest (pop queue))
        when (equal (first path) goal) return (values (reverse path) (1- (length path)) count)
        do (dolist (next (neighbor (first path)))
             (let ((entry (list* (+ (length path) (h1 next goal)) next path)))
               (setf queue (merge (quote list) queue (list entry) (function <) :key (function car)))))))'
variant greedy astar "$keep_astar" \
    '(defun astar (state goal) (right state goal :heuristic (lambda (s g) (* 50 (h2 s g)))))'
variant sum astar "$keep_astar" \
    '(defun astar (state goal) (right state goal :heuristic (lambda (s g) (+ (h1 s g) (h2 s g)))))'
variant length astar "$keep_astar" \
    '(defun astar (state goal) (let ((path (right state goal))) (list path (length path) 1)))'
variant count astar "$keep_astar" \
    '(defun astar (state goal) (multiple-value-bind (p n) (right state goal) (values p n 2001)))'
variant leap astar '(defun astar (state goal) (values (list state goal) 1 1))'
variant backward astar "(setf (symbol-function 'forward) #'neighbor)" \
    '(defun neighbor (state) (reverse (forward state)))'
variant blank astar '(defun h1 (state goal) (count nil (mapcar (function eql) state goal)))'
variant real astar "(setf (symbol-function 'whole) #'h2)" '(defun h2 (a b) (float (whole a b)))'
run grade --assignment astar {values,list,tree,real,greedy,sum,length,count,leap,backward,blank}.lisp
row real 50/50
row values 50/50
row list 50/50
row tree 50/50
row greedy 'the optimum is'
row sum 'the optimum is'
row length 31/50 'the length is given as 1'
row count 31/50 2001
row leap 'not one move'
row backward 41/50 '(neighbor '
row blank '(h1 '

# Under --seed, half of the boards are hidden. None of those is shown in another check.
run grade --seed 5 --format gradescope nil.lisp
expect_json '[.tests[] | select(.visibility == "after_published")] | length' 30
run grade --assignment astar --seed 5 --show-hidden --format gradescope nil.lisp
expect_json '[.tests[] | {board: (.name | capture("\\((?<b>[0-9b ]{17})\\)").b), visibility}] | unique
             | [length == (map(.board) | unique | length),
                (length / 2 | floor) == (map(select(.visibility != "visible")) | length)]' '[true,true]'

# A test script, with a structure, output, an error and state.
cat >checks.lisp <<'END'
(defvar *p* (make-point :x 1))
*p* ;=> #S(point  :x 1)
(bump *p*) ;=> 2
(greet) ;>> hello
(bump 5) ;!! point
#+nil (never) ;=> 1
(bump *p*) ;=> 3
END
echo '(defstruct point x) (defun bump (p) (incf (point-x p))) (defun greet () (princ "hello"))' >a.lisp
sed 's/hello/=1+1, \\"<b>\\"\\\\/' a.lisp >'=b,".lisp'
run grade --tests checks.lisp --format csv a.lisp '=b,".lisp'
expect_status 1
expect_output 'file,passed,total,first_failure' 'a.lisp,5,5,' \
    '"'\''=b,"".lisp",4,5,"(greet): expected hello, got =1+1, ""<b>""\"'

run grade --tests checks.lisp --format gradescope '=b,".lisp'
expect_json '[.score, .test_output_format, [.tests[].score]]' '[4,"text",[1,1,0,1,1]]'
expect_json '.tests[1] | [.name, .max_score, .status, .output]' '["(bump *p*)",1,"passed",""]'
expect_json '.tests[2] | [.status, .output]' '["failed","expected hello, got =1+1, \"<b>\"\\"]'

# scores PASSED,TOTAL SUBMISSION LINE...: what the text SUBMISSION gets for a script of each LINE.
scores() {
    echo "$2" >one.lisp
    printf '%s\n' "${@:3}" >script.lisp
    run grade --tests script.lisp --format csv one.lisp
    expect_output_has "one.lisp,$1,"
}

scores 0,1 '' "(check-board '(1 1 2)) ;!! board"
scores 0,1 '' '(h1 1) ;=> 1'
expect_output_has 'your file does not define H1'
expect_output_lacks 'line 1' --bare
scores 0,1 '(defun twice (n) (+ n 2))' '(twice 2) ;=> 4' '(assert (= (twice 3) 6))'
scores 0,3 '(defun equal (a b) t) (defmacro and (&rest forms) t) (defun f (x) 0)' \
    '(equal (f 1) 3) ;=> T' '(and (= (f 1) 3)) ;=> T' "(every 'equal (list (f 1)) '(3)) ;=> T"
scores 1,1 '' '(defun last (x) 7)' '(last nil) ;=> 7'
scores 4,6 "(setf *read-default-float-format* 'double-float) (defstruct node a (b 2))
            (defun half (x) (/ x 2d0))" '(half 1) ;=> 0.5d0' '(half 1) ;=> 0.5 ; a double here' \
    '(make-node :a 1 :b nil) ;=> #S(node :b () :a 1)' '(make-node) ;=> #S(node) ; empty' \
    '(make-node :b 3) ;=> #S(node)' '(make-node :a #\a) ;=> #S(node :a #\A)'
run test -l one.lisp script.lisp
expect_output_has '4 passed, 2 failed'
scores 1,1 $'Name: A. Student\n(defun f () 1)' '(f) ;=> 1'
expect_output_has 'while loading: line 1'
echo '(car 5) (defun f () 1)' >helper.lisp
echo '(load (compile-file "helper"))' >compiles.lisp
run grade --tests script.lisp --support helper.lisp compiles.lisp
expect_output_has 1/1 'helper.lisp, line 1'
echo '(f) ;=> 2' >other.lisp
run grade --tests other.lisp --tests script.lisp one.lisp
expect_output_has 1/2

echo "(defpackage :hw (:use :cl) (:export :ida*)) (in-package :hw) (defun ida* (b) 'fail)
      (in-package :cl-user) (use-package :hw)" >packaged.lisp
run grade packaged.lisp
row packaged ' 3/60'

echo '(sqrt 9) ;=> 3' >clisp.lisp
run grade --tests clisp.lisp --clisp a.lisp
expect_status 0

echo '1 ; => 1' >miss.lisp
for wrong in '--assignment bfs:--assignment' '--format xml:--format' '--timeout 0:--timeout' \
    '--jobs 0:--jobs' '--tests absent.lisp:absent.lisp' '--support absent.lisp:absent.lisp' \
    '--tests a.lisp:no expectation' '--tests miss.lisp:nearly a marker' \
    '--tests checks.lisp --assignment ida:not both' '--format gradescope a.lisp:one submission'; do
    read -r -a arguments <<<"${wrong%:*}"
    run grade "${arguments[@]}" a.lisp
    expect_status 2
    expect_error_has "${wrong#*:}"
done
run grade
expect_status 2
finish
