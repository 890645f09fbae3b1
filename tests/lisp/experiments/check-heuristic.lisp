;;;; check-heuristic, on right heuristics and on the ways in which real ones go wrong.

(load "../reports")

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

(check-heuristic :best)                           ;!! :zero or a function, not :BEST

(check-heuristic (constantly 0) :size 2 :same-as :manhattan) ;=> NIL (1 0 2 3)
(check-heuristic #'h2 :size 2 :same-as #'manhattan) ;=> T

;;; The short cut from a board's rank to those of its neighbors agrees with the long way.
(loop with model = '((1 2 3) (4 5 b))
      for rank below 720
      always (equal (sys::neighbor-ranks rank model)
                    (mapcar #'sys::board-rank (neighbors (sys::ranked-board rank model)))))
;=> t
