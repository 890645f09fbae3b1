;;;; Arrays that cannot be made, and displaced arrays whose bases change.

(defun exhausts-memory (function)
  (handler-case (progn (funcall function) nil) (storage-condition () t)))

;;; Sizes
(make-array '(1000000000 1000000000 1000000000))            ;!! too large
(exhausts-memory (lambda () (make-array (expt 10 15))))     ;=> t
(exhausts-memory (lambda () (make-string most-positive-fixnum))) ;=> t

;;; Displacement
(let* ((base (make-array 4 :adjustable t)) (view (make-array 4 :displaced-to base)))
  (adjust-array base 1)
  (aref view 3))
;!! too small
(let* ((base (make-array 4 :adjustable t)) (view (make-array 4 :displaced-to base)))
  (adjust-array base 4 :displaced-to view))
;!! displaced to itself
