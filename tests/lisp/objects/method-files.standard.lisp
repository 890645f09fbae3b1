;;;; Generic functions with many methods, of which each call must find just its own.

(defun numbered-class (n) (intern (format nil "NUMBERED-~d" n)))
(defgeneric numbers-of (one other) (:method-combination list))
(defmethod numbers-of list (one other) :any)
(dotimes (n 30)
  (eval `(defclass ,(numbered-class n) ,(and (plusp n) (list (numbered-class (floor n 3)))) ()))
  (eval `(defmethod numbers-of list ((one ,(numbered-class n)) other) ,n))
  (eval `(defmethod numbers-of list ((one numbered-0) (other ,(numbered-class n))) ,(- n))))
(numbers-of (make-instance 'numbered-29) (make-instance 'numbered-14)) ;=> (29 9 3 1 -14 -4 -1 0 0 :ANY)
(defmethod numbers-of list ((one numbered-29) other) :replaced)
(remove-method #'numbers-of (find-method #'numbers-of '(list) (mapcar #'find-class '(numbered-9 t))))
(numbers-of (make-instance 'numbered-29) 5) ;=> (:REPLACED 3 1 0 :ANY)
