;;;; LOOP's clause WITH.

(let ((a 5)) (loop with a = 1 and b = a with (c d) = (list a b) return (list a b c d)))
;=> (1 5 1 5)
(loop with i fixnum and x of-type float and other return (list i x other)) ;=> (0 0.0 nil)
