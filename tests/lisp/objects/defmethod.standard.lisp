;;;; Calling the next method.

;; The next method may be called from a local macro, and gets the arguments as they came.
(defmethod same (x) x)
(defmethod same ((x integer)) (macrolet ((next () '(call-next-method))) (incf x) (list x (next))))
(same 1) ;=> (2 1)

;;; New arguments for the next method must suit it
(defmethod extent ((x number)) x)
(defmethod extent ((x integer)) (call-next-method (if (zerop x) "none" (/ x 2))))
(extent 7) ;=> 7/2
(extent 0) ;!! "none" is not of the type NUMBER
(defmethod halved ((x number)) x)
(defmethod halved :around ((x integer)) (call-next-method (if (zerop x) "none" (/ x 2))))
(halved 7) ;=> 7/2
(halved 0) ;!! "none" is not of the type NUMBER
