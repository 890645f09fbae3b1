;;;; DEFGENERIC.

;;; A new DEFGENERIC replaces its own methods, and keeps those from DEFMETHOD
(defgeneric flavour (x) (:method ((x integer)) 'integer) (:method (x) 'any))
(defmethod flavour ((x string)) 'string)
(mapcar #'flavour '(1 "a")) ;=> (integer string)
(defgeneric flavour (x) (:method (x) 'other))
(mapcar #'flavour '(1 "a")) ;=> (other string)
