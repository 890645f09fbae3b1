;;;; The A* exercise: NEIGHBOR, H1, H2 and ASTAR for the 8-puzzle.
;;;;
;;;; A state is a list of the tiles 1 to 8 and the blank, B, row by row.
;;;;
;;;; Replace each (list :to-do ...), from the top down. Test tries the checks, and Check solver
;;;; tries your ASTAR on states of every depth.

(defparameter *goal* '(1 2 3 4 5 6 7 8 b))
(defparameter *cut-off* 2000 "The most nodes that a search may expand.")

;; Returns the states one move away, the blank going up, right, left and down.
(defun neighbor (state)
  (list :to-do state))

(neighbor *goal*)                       ;=> ((1 2 3 4 5 b 7 8 6) (1 2 3 4 5 6 7 b 8))
(neighbor '(1 2 3 4 b 5 7 8 6))
;=> ((1 b 3 4 2 5 7 8 6) (1 2 3 4 5 b 7 8 6) (1 2 3 b 4 5 7 8 6) (1 2 3 4 8 5 7 b 6))

;; Returns the number of tiles that are out of place. The blank is no tile.
(defun h1 (state goal)
  (list :to-do state goal))

(h1 *goal* *goal*)                      ;=> 0
(h1 '(1 2 3 4 b 5 7 8 6) *goal*)        ;=> 2

;; Returns the sum of the tiles' distances from their places in GOAL, in rows and columns.
(defun h2 (state goal)
  (list :to-do state goal))

(h2 '(1 2 3 4 b 5 7 8 6) *goal*)        ;=> 2
(h2 '(7 2 4 5 b 6 8 3 1) *goal*)        ;=> 14

;; Returns three values: the states from STATE to GOAL, the number of moves and the number of
;; nodes expanded. At the cut-off, the first two are FAIL and NIL.
(defun astar (state goal)
  (list :to-do state goal))

(nth-value 0 (astar '(1 2 3 4 b 5 7 8 6) *goal*))
;=> ((1 2 3 4 b 5 7 8 6) (1 2 3 4 5 b 7 8 6) (1 2 3 4 5 6 7 8 b))
(nth-value 1 (astar *goal* *goal*))                ;=> 0
(nth-value 1 (astar '(1 b 5 4 3 8 7 6 2) *goal*))  ;=> 11
(nth-value 0 (astar '(2 1 3 4 5 6 7 8 b) *goal*))  ;=> FAIL
