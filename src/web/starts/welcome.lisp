;;;; Welcome! This is Common Lisp, running in your browser.
;;;; Press Run to load this file, or Ctrl+Enter to evaluate the form at the cursor.

;; A board lists its tiles row by row, with 0 for the blank.
(defparameter *board* '(6 3 1 5 2 8 7 4 0))

;; A heuristic guesses how many moves are left. This one counts the tiles that are not home.
(defun tiles-astray (board)
  (loop for tile in board
        for cell from 0
        count (and (/= tile 0) (/= tile cell))))

;; A comment like this one is a check, which the Test button tries.
(tiles-astray *board*)                  ;=> 8

;; Is the guess ever too high? tilelisp knows the true distance of every board.
(check-heuristic #'tiles-astray)

;; Watch A* use it. Can you write a heuristic that makes the tree smaller?
(draw-search "search.html" *board* :heuristic #'tiles-astray)
