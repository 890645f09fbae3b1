;;;; The checkers tell tilelisp's own functions from the student's.

(load "../reports")

;;; A misnamed solver leaves the name to the builtin.

(defun ida-star (board) board)
(check-solver #'ida*)
;>> The built-in IDA* is right on all 106 boards: every depth from 0 to 31, and 14 unsolvable.
;>> Note: this is tilelisp's own IDA*, and no function of yours.
;>> If you meant yours, check its name, and that its file has loaded.
(says (check-solver 'neighbors) "The built-in NEIGHBORS is wrong on") ;=> T
(says (check-heuristic #'h2 :size 2) "Checked the built-in H2 on all 12") ;=> T
(says (check-heuristic :misplaced :size 2) "the built-in MISPLACED") ;=> T
(says (check-heuristic (lambda (board) (h2 board)) :size 2) "Checked all 12") ;=> T
(trace h1)
(says (check-heuristic #'h1 :size 2) "the built-in H1") ;=> T
(untrace)

;;; The builtins that a solver uses are named, however it reaches them.

(defun mine (board)
  (manhattan board)
  (tilelisp:ida* board))
(check-solver #'mine)
;>> Right on all 106 boards: every depth from 0 to 31, and 14 unsolvable.
;>> Note: it uses the built-in MANHATTAN and IDA*, which tilelisp grade withholds.
;>> Write your own before you hand it in. tilelisp --bare runs without the builtins.
(defparameter *estimate* #'linear-conflict)
(setf (fdefinition 'possible-p) #'solvablep)
(defun roundabout (board goal)
  (if (possible-p board goal)
      (funcall 'ida* board goal :heuristic *estimate*)
      'fail))
(says (check-solver #'roundabout :goal '(1 2 3 b))
      "Right" "SOLVABLEP, IDA* and LINEAR-CONFLICT,") ;=> T

;; The check leaves everything as it was, even when it is cut short.
(catch 'out (check-solver (lambda (board) (throw 'out board)))) ;=> (0 1 2 3 4 5 6 7 8)
(list (eq #'manhattan #'tilelisp:manhattan) (eq *estimate* #'linear-conflict) (trace))
;=> (T T NIL)

;;; A function of the student's with a builtin's name is the student's.

(defun solvablep (board) (equal board '(0 1 2 3)))
(defun ida* (board) (if (solvablep board) '() 'fail))
(check-solver #'ida* :goal '(0 1 2 3))
;>> Wrong on (1 0 2 3), which needs 1 move, after 1 right answer.
;>> It returned FAIL: the board can be solved, in 1 move.
