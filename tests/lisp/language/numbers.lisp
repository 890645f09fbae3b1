;;;; Where numbers go their own way: their limits, and --clisp.

;;; The largest integers
(integer-length (ash 1 (1- (expt 2 27))))                   ;=> 134217728
(ash 1 (expt 2 27))                                         ;!! at most 134217728 bits
(ash 1 (expt 10 30))                                        ;!! at most 134217728 bits
(expt 10 (expt 10 10))                                      ;!! at most 134217728 bits
(expt 1/3 (expt 10 30))                                     ;!! at most 134217728 bits
(let ((n (ash 1 (1- (expt 2 27))))) (* n n))                ;!! at most 134217728 bits
(let ((n (ash 1 (1- (expt 2 27))))) (+ n n))                ;!! at most 134217728 bits

;;; Operands this large are worked on in a thread.
(let* ((a (expt 3 1000000)) (b (expt 2 1000000)))
  (list (= (gcd (* a 10) (* a 15)) (* a 5)) (= (isqrt (* a a)) a) (= (* (/ a b) b) a)
        (= (parse-integer (princ-to-string (- a))) (- a))))
;=> (t t t t)

;;; What --clisp changes. The values are CLISP's.
(let ((sys::*clisp* t)) (list (sqrt 9) (sqrt 9/4) (sqrt 8) (expt 4 1/2))) ;=> (3 3/2 2.828427 2)
