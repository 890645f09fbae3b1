;;; SLOT-VALUE and WITH-SLOTS in a method that several classes inherit, and MAKE-INSTANCE.
(defparameter *rounds* 55000)
(defclass agent ()
  ((name :initform 'a) (age :initform 0) (x :initarg :x) (y :initarg :y) (energy :initform 100)))
(macrolet ((kinds (&rest names)
             `(progn ,@(loop for name in names
                            collect `(defclass ,name (agent) ((,name :initform 0)))))))
  (kinds ant bee cat dog elk fox))
(defmethod advance ((agent agent))
  (with-slots (x y energy) agent
    (incf x) (setf y (logand (+ x y) 255)) (decf energy)
    (+ x y energy)))
(defun run (seed)
  (let ((agents (list (make-instance 'ant :x seed :y 1) (make-instance 'bee :x 2 :y seed)
                      (make-instance 'cat :x 3 :y 3) (make-instance 'dog :x 4 :y 4)
                      (make-instance 'elk :x 5 :y 5) (make-instance 'fox :x 6 :y 6))))
    (loop repeat 10 sum (loop for agent in agents sum (advance agent)))))
(format t "~d~%" (loop for round below *rounds* sum (run round)))
