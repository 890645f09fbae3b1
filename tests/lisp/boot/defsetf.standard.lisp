;;;; Places of one's own, and the standard places that are parts of a value.

;;; Parts of a value
(let ((p (list :a 1))) (setf (getf p :b) 2) (incf (getf p :a)) (incf (getf p :c 5)) p)
;=> (:c 6 :b 2 :a 2)
(let ((p (list :a 1 :b 2 :c 3))) (list (remf p :b) (remf p :a) (remf p :z) p)) ;=> (t t nil (:c 3))
(let ((n 0)) (list (setf (ldb (byte 4 4) n) 9) (incf (ldb (byte 4 0) n)) n)) ;=> (9 1 145)
(let ((a (make-array '(2 2) :initial-element 0))) (setf (apply #'aref a '(1 0)) 5) a)
;=> #2A((0 0) (5 0))

;;; Places of one's own
(defun middle (x) (second x))
(defun (setf middle) (new x) (setf (second x) new))
(let ((x (list 1 2 3))) (incf (middle x) 5) x) ;=> (1 7 3)
(defun put-front (x new) (setf (car x) new))
(defsetf front put-front)
(let ((x (list 1))) (list (setf (front x) 4) x)) ;=> (4 (4))
(defsetf cell (v &key (at 0)) (new) `(setf (aref ,v ,at) ,new))
(let ((v (vector 0 0))) (setf (cell v) 1 (cell v :at 1) 2) v) ;=> #(1 2)
(define-setf-expander negated (place &environment environment)
  (multiple-value-bind (temporaries forms stores setter getter)
      (get-setf-expansion place environment)
    (let ((new (gensym)))
      (values temporaries forms (list new)
              `(let ((,(first stores) (- ,new))) ,setter ,new)
              `(- ,getter)))))
(let ((x (list 5))) (list (incf (negated (car x))) x)) ;=> (-4 (4))
