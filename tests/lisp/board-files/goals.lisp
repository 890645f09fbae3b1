;;;; Which boards are goals, and whose.

(load "../board-lines")

(loop for label in '("goal:" "Target" "final:" "end:" "The goal state is" "goalState ="
                     "(defparameter *final-board*" "const END_STATE =")
      always (equal (with-goals (format nil "~a (1 2 3 0)" label) "1023")
                    '(((1 0 2 3) (1 2 3 0)))))
;=> T
(with-goals "Final exam:" "1023")                 ;=> (((1 0 2 3) NIL))
(with-goals "weekend: 1023")                      ;=> (((1 0 2 3) NIL))
(with-goals "goal: blank-last" "1023" "goal: spiral" "1203")
;=> (((1 0 2 3) :BLANK-LAST) ((1 2 0 3) :SPIRAL))
(with-goals "1023" "goal: 0123" "1203" "goal: 1230")
;=> (((1 0 2 3) (0 1 2 3)) ((1 2 0 3) (1 2 3 0)))
(with-goals "t1,t2,t3,t4,g1,g2,g3,g4" "1,0,2,3,1,2,3,0") ;=> (((1 0 2 3) (1 2 3 0)))
