;;;; memoize

(defun fibonacci (n) (if (< n 2) n (+ (fibonacci (- n 1)) (fibonacci (- n 2)))))
(setf (symbol-function 'fibonacci) (memoize 'fibonacci))
(fibonacci 90) ;=> 2880067194370816120
(let* ((calls 0) (nothing (memoize (lambda () (incf calls) nil))))
  (funcall nothing) (funcall nothing) calls)
;=> 1
(let ((divide (memoize #'floor))) (funcall divide 7 2) (funcall divide 7 2)) ;=> 3 1
(let ((total (memoize (lambda (list) (reduce #'+ list)))) (list (list 1 2)))
  (funcall total list)
  (setf (first list) 10)
  (list (funcall total list) (funcall total (list 1 2))))
;=> (12 3)
(memoize 5) ;!! FUNCTION must be
