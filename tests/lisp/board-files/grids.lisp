;;;; Grids, sizes and ids.

(load "../board-lines")

;;; Where one board ends and the next begins

(boards "1 0 2 3" "2 1 0 3")                      ;=> ((1 0 2 3) (2 1 0 3))
(boards "1 0 2 3" "4 5 6 7")                      ;=> (((1 0 2 3) (4 5 6 7)))
(boards "1 0 2 3" "1 0 2 3 4 5 6 7 8")            ;=> ((1 0 2 3) (1 0 2 3 4 5 6 7 8))
(boards "1 0 2" "3 4 5" "3 1 2" "0 4 5")          ;=> (((1 0 2) (3 4 5)) ((3 1 2) (0 4 5)))
(boards "1 0 2" "3 4 5" "6 7 8" "8 7 6" "5 4 3" "2 1 0")
;=> ((1 0 2 3 4 5 6 7 8) (8 7 6 5 4 3 2 1 0))
(boards "1 0 2" "3 4 5" "" "6 7 8" "1 0 2" "3 4 5")
;=> (((1 0 2) (3 4 5)) (6 7 8 1 0 2 3 4 5))
(boards "Only a title")                           ;=> NIL

;; Every shape comes back from a grid, though its first row alone may be a whole board.
(loop for rows from 2 to 16
      nconc (loop for columns from 2 to 16
                  for grid = (loop for row below rows
                                   collect (loop for column below columns
                                                 collect (+ (* row columns) column)))
                  unless (equal (parse-board (format nil "~{~{~4d~}~%~}" grid))
                                (if (= rows columns) (reduce #'append grid) grid))
                    collect (list rows columns)))
;=> NIL

;;; A size holds for each board after it, until the next.

(boards "2x3" "4 1 3 0 2 5" "1 2 3 4 5 0")        ;=> (((4 1 3) (0 2 5)) ((1 2 3) (4 5 0)))
(boards "2 3" "1 0 2 3 4 5" "3x2" "1 0 2 3 4 5" "0 1 2 3 4 5")
;=> (((1 0 2) (3 4 5)) ((1 0) (2 3) (4 5)) ((0 1) (2 3) (4 5)))
(second (boards "2x3" "1 0 2 3 4 5" "102345678")) ;=> (1 0 2 3 4 5 6 7 8)
(boards "2x3" "1 0 2 3 4 5" "4 1 3 0 2")          ;!! input:3: 5 elements
(boards "2x3" "1 0 2 3 4 5" "3" "102345678" "1 0 2 3 4 5")
;!! input:5: 6 elements
