;;;; LOOP as a whole: its body, its ways out, and its messages.

(let ((n 0)) (loop (when (> (incf n) 3) (return n)))) ;=> 4

;;; Conditionals and ways out
(loop for x in '(1 2 3 4 6)
      if (evenp x) when (> x 2) collect x and collect '! end else collect (- x))
;=> (-1 -3 4 ! 6 !)
(loop for x in '(a b c) when (member x '(b c)) collect it) ;=> ((b c) (c))
(loop for x in '(1 2) unless (= x 1) return x) ;=> 2
(loop named outer for i from 1 do (loop for j to i when (= j 2) do (return-from outer i))) ;=> 2
(loop for i from 1 collect i do (when (= i 2) (loop-finish))) ;=> (1 2)
(loop for i from 1 until (> i 2) collect i) ;=> (1 2)
(let ((trail '()))
  (loop initially (push 'start trail) for x in '(1) do (push x trail) finally (push 'end trail))
  trail) ;=> (end 1 start)
(loop :for x :in '(1 2) :summing x) ;=> 3

;;; Mistakes
(loop for x in '(1) (print x)) ;!! write DO
(loop for x in '(1) colect x) ;!! colect: no clause starts
(loop for i = 1 to 3 collect i) ;!! FROM 1 TO n
(loop for x of '(1) collect x) ;!! expected IN
(loop for x in) ;!! must follow
(loop for x in '(1) collect x sum x) ;!! different kind
(loop for x in '(1) for x from 1) ;!! already
(loop for i upfrom 1 downto 0) ;!! both up and down
(loop for i from 5 to 1 by -1 collect i) ;!! DOWNTO
(loop for x across '(1) collect x) ;!! use IN
(loop for x in '(1 . 2) collect x) ;!! not a list
