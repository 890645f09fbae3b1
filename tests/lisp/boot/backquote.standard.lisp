;;;; Backquote, plain and nested.

(let ((x 1) (xs '(2 3))) `(a ,x ,@xs (,@xs . ,x) #(,x ,@xs) . b)) ;=> (A 1 2 3 (2 3 . 1) #(1 2 3) . B)
(defmacro define-adder (name amount) `(defmacro ,name (x) `(+ ,x ,',amount)))
(define-adder add-five 5)
(add-five 1) ;=> 6
(let ((forms '((+ 1 1) (+ 1 2)))) (eval ``(a ,,@forms))) ;=> (A 2 3)
(let ((forms '((list 1) (list 2 3)))) (eval ``(a ,@,@forms))) ;=> (A 1 2 3)
