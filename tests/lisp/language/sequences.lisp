;;;; Where the sequence functions promise more than the standard does.

;;; A sorted list stays whole, even if the sort fails.
(let ((x (list 3 1 2))) (sort x #'<) x)                     ;=> (1 2 3)
(let ((x (list 3 1 'a))) (ignore-errors (sort x #'<)) x)    ;=> (3 1 a)
(sort (vector '(1 a) '(0 b) '(1 c) '(0 d)) #'< :key #'car)  ;=> #((0 b) (0 d) (1 a) (1 c))

;;; Callbacks that change the sequence under a builtin. The standard leaves the results open.
(declaim (notinline mapcan count-if remove-if))
(let ((x (list 1 2 3))) (mapcan (lambda (n) (setf (cdr x) 5) (list n)) x)) ;!! 5 is not a list
(let ((x (list 3 2 1))) (sort x (lambda (a b) (setf (cdr x) nil) (< a b)))) ;=> (1)
(let ((v (make-array 3 :adjustable t :initial-element 1)))
  (count-if (lambda (n) (adjust-array v 0) (eql n 1)) v :key #'identity))
;=> 3
(let ((v (make-array 3 :fill-pointer t)))
  (remove-if (lambda (n) (vector-pop v) n) v))
;!! changed its length

;;; A call that is done in line is refused as the function would refuse it.
(find 1 '() :key #'when)                                    ;!! WHEN is a macro
(funcall #'typep 1)                                         ;!! takes at least 2 arguments
