;;;; Making and remaking instances.

(defclass counter () ((count :initarg :count :initform 0) (uses :initform '())))
(defmethod shared-initialize :after ((counter counter) slots &key)
  (push slots (slot-value counter 'uses)))
(slot-value (reinitialize-instance (make-instance 'counter) :count 1) 'uses) ;=> (nil t)
(let ((bare (allocate-instance (find-class 'counter))))
  (shared-initialize bare '(uses))
  (handler-case (slot-value bare 'count)
    (unbound-slot (e) (list (cell-error-name e) (eq (unbound-slot-instance e) bare)))))
;=> (count t)

(defvar *counter* (make-instance 'counter :count 5))
(defmethod update-instance-for-redefined-class :after ((counter counter) added gone values &key)
  (declare (ignore added gone values))
  (incf (slot-value counter 'count)))
(make-instances-obsolete 'counter)
(list (slot-value *counter* 'count) (slot-value *counter* 'count)) ;=> (6 6)
