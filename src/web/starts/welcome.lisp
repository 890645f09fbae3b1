;;;; Welcome! This is Common Lisp, in your browser. Press Run below.

;; A board lists its tiles row by row, with 0 for the blank.
(defparameter *board* '(6 3 1 5 2 8 7 4 0))

;; A heuristic guesses how many moves are left.
(defun tiles-astray (board)
  (loop for tile in board
        for cell from 0
        count (and (/= tile 0) (/= tile cell))))

(tiles-astray *board*)                  ;=> 8

;; Is the guess ever too high? This tries it on every board.
(check-heuristic #'tiles-astray)

;; Watch A* use it. Can you write one that makes the tree smaller?
(draw-search "search.html" *board* :heuristic #'tiles-astray)
