;;;; The CS161 assignment: IDA* for the 8-puzzle.
;;;;
;;;; A board is a list of nine numbers, row by row, with 0 for the blank. The goal is
;;;; (0 1 2 3 4 5 6 7 8), so tile N belongs at position N.
;;;;
;;;; Replace each (list :to-do ...), from the top down. Test tries the checks, and Check solver
;;;; tries your IDA* on boards of every depth.

;; Returns the tiles that can slide into the blank: from above, the left, the right and below.
(defun legal-moves (board)
  (list :to-do board))

(legal-moves '(7 2 4 5 0 6 8 3 1))      ;=> (2 5 6 3)
(legal-moves '(0 1 2 3 4 5 6 7 8))      ;=> (1 3)

;; Returns a new board, with TILE and the blank exchanged.
(defun slide (board tile)
  (list :to-do board tile))

(slide '(7 2 4 5 0 6 8 3 1) 5)          ;=> (7 2 4 0 5 6 8 3 1)

;; Returns the sum of the tiles' distances from home, in rows and columns. The blank is no tile.
(defun manhattan (board)
  (list :to-do board))

(manhattan '(1 0 2 3 4 5 6 7 8))        ;=> 1
(manhattan '(7 2 4 5 0 6 8 3 1))        ;=> 18

;; Returns true if BOARD can reach the goal. That is so when, leaving out the blank, an even number
;; of pairs of tiles have the larger one first.
(defun reachable-p (board)
  (list :to-do board))

(reachable-p '(1 0 2 3 4 5 6 7 8))      ;=> T
(reachable-p '(0 2 1 3 4 5 6 7 8))      ;=> NIL

;; Returns a shortest list of tiles to move, NIL for the goal itself, or FAIL if there is no way.
(defun ida* (board)
  (list :to-do board))

(ida* '(0 1 2 3 4 5 6 7 8))             ;=> NIL
(ida* '(1 0 2 3 4 5 6 7 8))             ;=> (1)
(ida* '(3 1 2 6 4 5 7 8 0))             ;=> (8 7 6 3)
(ida* '(0 2 1 3 4 5 6 7 8))             ;=> FAIL
(length (ida* '(7 2 4 5 0 6 8 3 1)))    ;=> 26
