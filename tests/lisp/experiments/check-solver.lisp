;;;; check-solver, on right solvers and on the ways in which real ones go wrong.

(load "../reports")

(check-solver #'ida*) ;=> T
(check-solver #'ida* :goal :spiral) ;=> T
(check-solver (lambda (board goal) (ida* board goal)) :goal '((1 2 3) (4 5 b))) ;=> T
(check-solver (lambda (board) (if (solvablep board) (first (last (all-solutions board))) :fail))
              :count 1)
;=> T
(check-solver #'ida* :goal (goal-board 4) :count 1) ;=> T

(defun stops-at-30 (board)
  (let ((tiles (ida* board)))
    (if (and (listp tiles) (<= (length tiles) 30)) tiles 'fail)))
(multiple-value-bind (reported verdict board)
    (reports (check-solver #'stops-at-30) "It returned FAIL" "31 moves")
  (list reported verdict (length (ida* board))))
;=> (T NIL 31)
(loop for hardest in '((8 0 6 5 4 7 2 3 1) (8 7 6 0 4 1 2 5 3))
      collect (nth-value 1 (check-solver (lambda (board)
                                           (if (equal board hardest) '() (ida* board)))
                                         :count 1)))
;=> ((8 0 6 5 4 7 2 3 1) (8 7 6 0 4 1 2 5 3))

(defun fails-on-unsolvable (how)
  (multiple-value-bind (verdict board)
      (check-solver (lambda (board) (if (solvablep board) (ida* board) (funcall how)))
                    :count 1 :timeout 1/2)
    (and (not verdict) (not (solvablep board)))))
(defun forever () (1+ (forever)))
(reports (fails-on-unsolvable (constantly nil)) "It returned NIL" "unsolvable") ;=> T T
(reports (fails-on-unsolvable (lambda () (loop (ignore-errors (loop (print 1)))))) "still running")
;=> T T
(reports (fails-on-unsolvable (lambda () (error "lost"))) "signalled an error: lost") ;=> T T
(reports (fails-on-unsolvable #'read) "signalled an error") ;=> T T
(fails-on-unsolvable #'forever) ;=> T
(reports (check-solver (lambda (board) (prog1 (ida* board) (fill board 0)))) "changes a list")
;=> T T
(check-solver (lambda (board) (list* 1 1 (ida* board)))) ;=> NIL (0 1 2 3 4 5 6 7 8)
(check-solver 5) ;!! FUNCTION must be
(check-solver #'ida* :timeout 0) ;!! :timeout must be
(check-solver #'ida* :count 'all) ;!! :count must be

;;; The A* exercise, whose answer is a path of boards

(defparameter *goal* '(1 2 3 4 5 6 7 8 b))
(says (check-solver #'astar :goal *goal*) "right on all" "cut-off") ;=> T
(check-solver (lambda (state goal) (multiple-value-list (astar state goal)))) ;=> T
(says (check-solver (lambda (state) (let ((path (astar state))) (values path (length path)))))
      "gives the length as 1") ;=> T
(says (check-solver (lambda (state) (astar state :limit 5))) "Wrong") ;=> T
(says (check-solver (lambda (state) (reverse (astar state)))) "does not start") ;=> T
