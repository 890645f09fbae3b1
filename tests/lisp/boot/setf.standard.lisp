;;;; Places: what is stored, what is returned, and the order in which subforms are evaluated.

(defvar *trail* '())
(defun note (x) (push x *trail*) x)
(defmacro trail (&body body) `(let ((*trail* '())) ,@body (reverse *trail*)))

(let (a b) (list (setf a 1 b (+ a 1)) a b (setf))) ;=> (2 1 2 nil)
(let ((x (list 1 2 3))) (setf (car x) 'a (third x) 'c (cdr (last x)) '(d)) x) ;=> (a 2 c d)
(let ((v (vector 0 0)) (i 0)) (setf (aref v i) (incf i)) v) ;=> #(1 0)
(let ((v (vector 0 0)) (i 0)) (incf (aref v i) (incf i)) v) ;=> #(1 0)
(let ((v (vector 5 7)) (i -1)) (decf (aref v (incf i)) 2) (list v i)) ;=> (#(3 7) 0)
(let ((x 1)) (incf x (setq x 10))) ;=> 20
(let ((v (vector nil nil)) (i 0)) (push i (aref v (incf i))) v) ;=> #(nil (0))
(let ((v (vector 0 '()))) (trail (setf (aref v (note 0)) (note 'new)))) ;=> (0 new)
(let ((v (vector 0 '()))) (trail (push (note 'item) (aref v (note 1))))) ;=> (item 1)
(let ((v (vector '()))) (trail (pushnew (note 'item) (aref v (note 0)) :test (note 'eq))))
;=> (item 0 eq)
(let ((x (list '(a 1)))) (pushnew '(a 2) x :key #'car) (pushnew '(b 2) x :key #'car) x)
;=> ((b 2) (a 1))
(let ((x (list (list 1 2)))) (list (pop (car x)) (pop (car x)) (pop (car x)) x))
;=> (1 2 nil (nil))
(let ((h (make-hash-table))) (incf (gethash 'a h 10)) (incf (gethash 'a h 10))) ;=> 12

;;; Several places
(let ((a 1) (b 2) (c 3)) (list (rotatef a b c) a b c (rotatef) (rotatef a)))
;=> (nil 2 3 1 nil nil)
(let ((x (list 1 2 3))) (rotatef (nth 0 x) (nth 2 x)) x) ;=> (3 2 1)
(let ((a 1) (b 2)) (list (shiftf a b 3) a b)) ;=> (1 2 3)
(let ((x (list 1 2))) (list (psetf (first x) (second x) (second x) (first x)) x)) ;=> (nil (2 1))
(let ((v (vector 0 0))) (trail (psetf (aref v (note 0)) (note 'a) (aref v (note 1)) (note 'b))))
;=> (0 a 1 b)
(let (q r (x (list 0))) (setf (values q r (car x)) (floor 7 2)) (list q r x)) ;=> (3 1 (nil))

;;; Macros as places, and macros that change one
(let ((x 1)) (incf (the fixnum x)) x) ;=> 2
(let ((x (list 1 2))) (symbol-macrolet ((head (car x))) (incf head) (setq head (* head 3))) x)
;=> (6 2)
(let ((x (list 1 2))) (macrolet ((other (l) `(cadr ,l))) (setf (other x) 9)) x) ;=> (1 9)
(define-modify-macro appendf (&rest lists) append)
(define-modify-macro scalef (&optional (factor 2)) *)
(let ((x (list '(1) 3))) (appendf (car x) '(2) '(3)) (scalef (cadr x)) x) ;=> ((1 2 3) 6)

(setf 5 3) ;!! cannot be assigned
(let (a) (setf a)) ;!! has no value
