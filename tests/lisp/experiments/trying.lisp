;;;; The notes that the checkers add on why a function may have failed.

(load "../reports")

(defparameter *goal* '(1 2 3 4 5 6 7 8 b))
(says (check-solver (lambda (state goal) (+ (position 'b state)) (astar state goal)))
      "expect b") ;=> T
(says (check-heuristic (lambda (state)
                         (loop for tile in state and home in *goal*
                               count (not (or (eq tile 'b) (eql tile home))))))
      ":goal '(1 2 3 4 5 6 7 8 b)") ;=> T
(says (check-heuristic (lambda (board depth) (+ depth (h2 board)))) "the goal as the second") ;=> T
(eq t (says (check-heuristic (lambda (board) (* 2 (h2 board))) :size 2) "Note")) ;=> NIL

;;; Quitting is a fault to report, not the end of the check.

(check-solver (lambda (board) (quit)))            ;=> NIL (0 1 2 3 4 5 6 7 8)
(check-heuristic (lambda (board) (quit)) :size 2) ;=> NIL (0 1 2 3)

;;; Reports and pictures do not follow the print variables.

(defun all-reports ()
  (with-output-to-string (*standard-output*)
    (show-solution '(1 4 2 3 0 5 6 7 8))
    (astar '(1 4 2 3 0 5 6 7 8) :trace t)
    (check-solution '(1 4 2 3 0 5 6 7 8) '(4))
    (check-heuristic (lambda (board) (* 3 (misplaced board))) :size 2)
    (check-solver (lambda (board) '(3 4)))
    (compare-heuristics '(:zero) :depths '(4))))
(equal (all-reports)
       (let ((*print-base* 2) (*print-radix* t) (*print-length* 1) (*print-level* 0)
             (*print-right-margin* 5))
         (all-reports)))
;=> T
