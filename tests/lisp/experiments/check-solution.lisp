;;;; check-solution, on right answers and on the ways in which real ones go wrong.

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

(check-solution '(1 0 2 3) '(1 1 1) :optimal nil) ;=> T
(check-solution '(1 2 0 3) '(3 3) :blank-last :optimal nil) ;=> NIL
(check-solution '(1 0 2 3) '((1 0 2 3) (0 1 2 3))) ;=> T
