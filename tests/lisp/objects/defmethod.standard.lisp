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

;;; CALL-NEXT-METHOD is found wherever it is written, and whichever macro writes it.

(defmethod next-of ((way t)) way)
(defmethod next-of ((way (eql 1))) (case 'quote (quote (call-next-method))))
(defmethod next-of ((way (eql 2))) `(quoted ',(call-next-method)))
(defmethod next-of ((way (eql 3))) `#(,(call-next-method)))
(macrolet ((next () '(call-next-method)))
  (defmethod next-of ((way (eql 4))) (list (next))))
(symbol-macrolet ((next (call-next-method)))
  (defmethod next-of ((way (eql 5))) (list next)))
(define-symbol-macro the-next (call-next-method))
(defmethod next-of ((way (eql 6))) (list the-next))
(defmethod next-of ((way (eql 7))) (list (funcall #'call-next-method)))
(defmethod next-of ((way (eql 8))) (list (third '#1=(a b . #1#)) (call-next-method)))
(mapcar #'next-of '(1 2 3 4 5 6 7 8))   ;=> (1 (quoted '2) #(3) (4) (5) (6) (7) (a 8))
