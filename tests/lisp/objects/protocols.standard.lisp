;;;; Generic functions and methods as objects.

(typep (ensure-generic-function 'area-of :lambda-list '(shape &key)) 'standard-generic-function)
;=> t
(defvar *area* (defmethod area-of ((side number) &key scale ((:in unit))) (list side scale unit)))
(list (typep *area* 'method) (eq (ensure-generic-function 'area-of :lambda-list '(shape &key))
                                   #'area-of))           ;=> (t t)
(function-keywords *area*)                             ;=> (:scale :in) nil
(defgeneric lonely (x) (:method-combination standard) (:method (x) (call-next-method)))
(lonely 1)                                               ;!! next method
(defmethod no-next-method ((function (eql #'lonely)) method &rest arguments)
  (list :alone (typep method 'method) arguments))
(lonely 1)                                               ;=> (:alone t (1))
