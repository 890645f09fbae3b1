;;;; The checkers, against right functions and against the ways in which real ones go wrong.

;;; check-solution
(defparameter *board* '(3 1 2 6 4 5 7 8 0))
(check-solution *board* '(8 7 6 3)) ;=> T
(check-solution '(0 1 2 3) '()) ;=> T
(check-solution '(0 2 1 3) 'fail) ;=> T
(check-solution '(0 2 1 3) "fail") ;=> T
(check-solution '((1 2) (b 3)) '(3) :blank-last) ;=> T
(check-solution '(3 2 1 0) '(2 3 1 2 3 1)) ;=> T
(check-solution '(3 2 1 0) '(1 3 2 1 3 2)) ;=> T
(check-solution *board* '(8 7 6 7))
;=> NIL (3 1 2 0 4 5 6 7 8)
;>> Wrong: move 4: tile 7 is not next to the blank.
(check-solution *board* '(8 8 8 7 6 3))
;=> NIL (3 1 2 6 4 5 7 8 0)
;>> Wrong: 6 moves, the optimum is 4.
(check-solution *board* '(8))
;>> Wrong: after 1 move the board is (3 1 2 6 4 5 7 0 8), which is not the goal.
(check-solution *board* '(8 left))
;>> Wrong: move 2: LEFT is not a tile.
(check-solution *board* 'fail)
;>> Wrong: the board can be solved, in 4 moves.
(check-solution '(0 2 1 3) '())
;>> Wrong: the board is unsolvable, so the answer is FAIL.
(check-solution *board* (let ((tiles (list 8))) (nconc tiles tiles)))
;>> Wrong: the answer is not a list of tiles.
(check-solution *board* '(8 7 6 . 3)) ;=> NIL
(check-solution '(1 1 2 3) '()) ;!! twice

;;; check-heuristic

;; Returns whether the report of FORM has each of PARTS, and then FORM's values.
(defmacro reports (form &rest parts)
  `(let* ((results '())
          (text (with-output-to-string (*standard-output*)
                  (setf results (multiple-value-list ,form)))))
     (values-list (cons (or (every (lambda (part) (search part text)) ',parts) text) results))))

(defun steps (from to)
  (+ (abs (- (floor from 3) (floor to 3))) (abs (- (mod from 3) (mod to 3)))))
(defun counts-the-blank (board)
  (loop for tile in board for cell from 0 sum (steps tile cell)))
(defun my-manhattan (board)
  (- (counts-the-blank board) (steps 0 (position 0 board))))
(defun reversed-pairs (tiles)
  (loop for (tile . later) on tiles sum (count-if (lambda (other) (< other tile)) later)))
(defun conflicts-by-pairs (board)
  (+ (manhattan board)
     (loop for line in '((0 1 2) (3 4 5) (6 7 8) (0 3 6) (1 4 7) (2 5 8))
           sum (* 2 (reversed-pairs (loop for cell in line
                                          for tile = (nth cell board)
                                          when (and (/= tile 0) (member tile line))
                                            collect tile))))))

;; The mean distance, 21.97, is Reinefeld's (1993).
(check-heuristic #'my-manhattan)
;=> T
;>> Checked all 181,440 solvable 3x3 boards, for the goal (0 1 2 3 4 5 6 7 8).
;>> Admissible: yes, 0 boards overestimated.
;>> Consistent: yes, 0 moves lowering the estimate by more than 1.
;>> Mean estimate: 14.00, against 14.00 for Manhattan and 21.97 for the true distance.
(reports (check-heuristic 'counts-the-blank) "Admissible: no" "gets 2, but needs only 1 move")
;=> T NIL (1 0 2 3 4 5 6 7 8)
(multiple-value-bind (reported verdict board)
    (reports (check-heuristic #'conflicts-by-pairs) "Admissible: no, 7 boards")
  (list reported verdict (> (conflicts-by-pairs board) (length (ida* board)))))
;=> (T NIL T)

;; The 2x2 boards form a ring of 12, so these can be counted by hand.
(reports (check-heuristic (lambda (board) (if (equal board '(3 2 1 0)) 6 0)) :size 2)
         "all 12" "Admissible: yes" "Consistent: no, 2 moves" "Mean estimate: 0.50")
;=> T NIL (3 2 1 0)
(reports (check-heuristic (constantly 2) :size 2) "Admissible: no, 3 boards" "Consistent: yes")
;=> T NIL (0 1 2 3)

;; Builtins, goals and forms
(loop for heuristic in (list :zero :misplaced #'h2 'linear-conflict :pattern-distance)
      always (check-heuristic heuristic :size '(2 3) :goal :spiral))
;=> T
(check-heuristic (lambda (board goal) (assert (member 'b board)) (h1 board goal)) :goal '(1 2 3 b))
;=> T
(check-heuristic (lambda (board) (* (manhattan board) 0.1 10.000001)) :size '(2 3)) ;=> T
(reports (check-heuristic #'linear-conflict :size 5 :count 20) "only a sample of 20 solvable 5x5")
;=> T T
(values (check-heuristic (lambda (board) (* 2 (manhattan board))) :size 4 :count 3)) ;=> NIL

;; Unruly heuristics
(reports (check-heuristic (lambda (board) (/ (first board) (third board))) :size 2)
         "signalled an error" "zero")
;=> T NIL (2 1 0 3)
(check-heuristic (lambda (board) (position 1 board :end 2)) :size 2)
;>> On (2 0 3 1) the heuristic returned NIL, which is not a non-negative number.
(reports (check-heuristic (lambda (board) (prog1 (manhattan board) (sort board #'>))) :size 2)
         "Admissible: yes" "changes a list")
;=> T T
(search "chatter" (with-output-to-string (*standard-output*)
                    (check-heuristic (lambda (board) (print "chatter") (h1 board)) :size 2)))
;=> NIL
(check-heuristic (constantly (expt 10 400)) :size 2) ;=> NIL (0 1 2 3)
(check-heuristic 'no-such-function) ;!! HEURISTIC must be a function
(check-heuristic #'h1 :count 0) ;!! :count must be
(check-heuristic #'h1 :size 1) ;!! SIZE must be
(check-heuristic #'h1 :size 4 :goal '(0 1 2 3)) ;!! the goal is 2x2

;;; check-solver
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

;;; compare-heuristics

;; Both 2x2 boards at depth 2 generate the start and two neighbors of each of two nodes.
(compare-heuristics (list #'h2 (lambda (board) (h2 board))) :size 2 :depths '(2))
;>> A*: mean nodes generated on up to 100 boards a depth. Each # is a doubling.
;>> depth  heuristic         nodes    b*
;>>     2  h2                    5  1.56  ##
;>>        heuristic 2           5  1.56  ##

(defun mean-generated (search boards &rest options)
  (/ (loop for board in boards
           do (apply search board options)
           sum (getf (search-stats) :generated))
     (float (length boards))))
(let ((hardest '((8 0 6 5 4 7 2 3 1) (8 7 6 0 4 1 2 5 3))))
  (list (= (first (cadar (compare-heuristics '(:manhattan) :depths '(31))))
           (mean-generated #'astar hardest :limit nil))
        (= (first (cadar (compare-heuristics '(:manhattan) :depths '(31) :algorithm :ida*)))
           (mean-generated #'ida* hardest))))
;=> (T T)
(mapcar #'first (compare-heuristics '(:manhattan) :count 1)) ;=> (2 4 6 8 10 12 14 16 18 20 22 24)
(mapcar #'first (compare-heuristics '(:manhattan) :size 4 :depths '(12) :count 2)) ;=> (12)
(defun hasty (board) (* 5 (manhattan board)))
(reports (progn (compare-heuristics '(hasty) :depths '(20) :count 10) t) "not shortest") ;=> T T
(compare-heuristics :manhattan) ;!! HEURISTICS must be
(compare-heuristics '(nowhere)) ;!! each of HEURISTICS must be
(compare-heuristics '(:h1) :depths '(2)) ;!! :heuristic must be
(compare-heuristics '(h1) :depths 14) ;!! :depths must be
(compare-heuristics '(h1) :depths '(40)) ;!! at most 31
(compare-heuristics '(h1) :algorithm :bogo) ;!! :algorithm must be

;;; Quitting is a fault to report, not the end of the check.

(check-solver (lambda (board) (quit)))            ;=> NIL (0 1 2 3 4 5 6 7 8)
(check-heuristic (lambda (board) (quit)) :size 2) ;=> NIL (0 1 2 3)
(check-heuristic :best)                           ;!! :zero or a function, not :BEST

;;; Reports and pictures do not follow the print variables.

(defun reports ()
  (with-output-to-string (*standard-output*)
    (show-solution '(1 4 2 3 0 5 6 7 8))
    (astar '(1 4 2 3 0 5 6 7 8) :trace t)
    (check-solution '(1 4 2 3 0 5 6 7 8) '(4))
    (check-heuristic (lambda (board) (* 3 (misplaced board))) :size 2)
    (check-solver (lambda (board) '(3 4)))
    (compare-heuristics '(:zero) :depths '(4))))
(equal (reports)
       (let ((*print-base* 2) (*print-radix* t) (*print-length* 1) (*print-level* 0)
             (*print-right-margin* 5))
         (reports)))
;=> T
