;;;; The clauses of LOOP that build up a value.

(loop for x in '((1) (2 3)) append x collect 0 nconc (list 9)) ;=> (1 0 9 2 3 0 9)
(loop for x in '(3 1 4) sum x into s count (oddp x) into n maximize x into high
      minimize x into low collect x into all finally (return (list s n high low all)))
;=> (8 2 4 1 (3 1 4))
(loop for x in '(-3 -1) maximize x) ;=> -1
(loop for x in '(1 2) collect x into seen collect (length seen)) ;=> (1 2)
(list (loop for x in '(1 3) always (oddp x)) (loop for x in '(1 3) never (= x 3))
      (loop for x in '(1 3) thereis (and (> x 1) x))) ;=> (t nil 3)
