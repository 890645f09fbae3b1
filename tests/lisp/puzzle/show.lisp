;;;; Boards and solutions as text.

(load "../reports")

(show '((10 1 2 3) (4 5 6 7) (8 9 b 11)))
;>> 10  1  2  3
;>>  4  5  6  7
;>>  8  9  _ 11
(show-solution '(0 2 1 3))
;>> (0 2 1 3) is unsolvable: no moves lead to the goal (0 1 2 3)
(show-solution '(1 6 2 5 7 3 b 4 8) :blank-last)
;>> start   1: 4    2: 7    3: 6    4: 2    5: 3    6: 6    7: 5    8: 4    9: 7
;>> 1 6 2   1 6 2   1 6 2   1 _ 2   1 2 _   1 2 3   1 2 3   1 2 3   1 2 3   1 2 3
;>> 5 7 3   5 7 3   5 _ 3   5 6 3   5 6 3   5 6 _   5 _ 6   _ 5 6   4 5 6   4 5 6
;>> _ 4 8   4 _ 8   4 7 8   4 7 8   4 7 8   4 7 8   4 7 8   4 7 8   _ 7 8   7 _ 8
;>>
;>> 10: 8
;>> 1 2 3
;>> 4 5 6
;>> 7 8 _

(show-solution '(1 0 2 3) :tiles '(3))
;>> start   1: 3
;>> 1 _     1 3
;>> 2 3     2 _
(says (animate '(1 0 2 3) :blank-first :path '((1 0 2 3) (1 3 2 0))) "1: 3") ;=> T
(show-solution '(1 0 2 3) :tiles '(2)) ;!! not next to the blank
(show-solution '(1 0 2 3) :path '((1 0 2 3) (1 0 2 3))) ;!! not one move
