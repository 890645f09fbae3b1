;;;; Generic functions.

(defstruct shape)
(defstruct (square (:include shape)) side)

(defgeneric kinds (x) (:documentation "Lists the methods that apply.") (:method (x) x '(t)))
(defmethod kinds ((x shape)) (cons 'shape (call-next-method)))
(defmethod kinds ((x square)) (cons 'square (call-next-method)))
(defmethod kinds ((x number)) (cons 'number (call-next-method)))
(defmethod kinds ((x integer)) (cons 'integer (call-next-method)))
(defmethod kinds ((x (eql (+ 1 2)))) (cons 'three (call-next-method)))
(defmethod kinds ((x symbol)) (cons 'symbol (call-next-method)))
(defmethod kinds ((x list)) (cons 'list (call-next-method)))
(defmethod kinds ((x sequence)) (cons 'sequence (call-next-method)))
(defmethod kinds ((x string)) (cons 'string (call-next-method)))
(mapcar #'kinds (list 3 4 3 1.5 #\a))
;=> ((three integer number t) (integer number t) (three integer number t) (number t) (t))
(mapcar #'kinds (list (make-square) nil '(1)))
;=> ((square shape t) (symbol list sequence t) (list sequence t))
(mapcar #'kinds (list "a" (make-array 1 :adjustable t) (make-array '(1 1))))
;=> ((string sequence t) (sequence t) (t))
(kinds (make-array 1 :element-type 'character :fill-pointer 0)) ;=> (string sequence t)
(documentation 'kinds 'function) ;=> "Lists the methods that apply."

;; A new or changed method counts even for types that have been seen.
(defmethod kinds ((x integer)) (list 'again (next-method-p)))
(kinds 4) ;=> (again t)

(defmethod meet ((a integer) b) (list 'left (call-next-method (1+ a) b)))
(defmethod meet (a (b integer)) (list 'right a (next-method-p)))
(meet 1 2) ;=> (left (right 2 nil))
(meet 'a 'b) ;!! no method
(meet 1 'b) ;!! no next method
(meet 1) ;!! argument
(defmethod meet (a) a) ;!! required

(defvar *trail* '())
(defmethod area ((s shape) &key) 0)
(defmethod area ((s square) &key (scale 1)) (return-from area (* scale (square-side s))))
(defmethod area :before ((s shape) &key) (push 'before-shape *trail*))
(defmethod area :before ((s square) &key) (push 'before-square *trail*))
(defmethod area :after ((s shape) &key) (push 'after-shape *trail*))
(defmethod area :after ((s square) &key) (push 'after-square *trail*))
(defmethod area :around ((s shape) &key) (list (call-next-method)))
(list (area (make-square :side 2) :scale 3) (reverse *trail*))
;=> ((6) (before-square before-shape after-shape after-square))

(fboundp 'generic-function) ;=> nil

(defmethod (setf size) (new (s square)) (setf (square-side s) new))
(let ((s (make-square))) (setf (size s) 4) s) ;=> #S(square :side 4)
(defmethod print-object ((s square) stream)
  (princ "[" stream) (call-next-method) (princ "]" stream))
(prin1-to-string (list (make-square :side 1) (make-shape))) ;=> "([#S(SQUARE :SIDE 1)] #S(SHAPE))"

;;; Simple arrays and the kinds of stream are classes too
(defmethod container ((object t)) 'other)
(defmethod container ((object vector)) 'vector)
(defmethod container ((object simple-vector)) 'simple-vector)
(defmethod container ((object simple-string)) 'simple-string)
(defmethod container ((object simple-bit-vector)) 'simple-bit-vector)
(defmethod container ((object stream)) 'stream)
(defmethod container ((object string-stream)) 'string-stream)
(mapcar #'container (list #(1) "a" #*1 (make-array 1 :adjustable t) #2A((1))
                          (make-array 1 :element-type 'fixnum)
                          (make-array 1 :element-type 'character :fill-pointer 0)
                          (make-string-output-stream) (make-broadcast-stream)))
;=> (simple-vector simple-string simple-bit-vector vector other vector vector string-stream stream)
(defmethod container ((object keyword)) 'keyword) ;!! use SYMBOL
(defmethod container ((object standard-char)) 'letter) ;!! use CHARACTER

;;; Keywords are those of the applicable methods

(defgeneric draw (shape &key colour))
(defmethod draw ((shape shape) &key colour) colour)
(defmethod draw ((shape square) &key colour filled) (list colour filled (call-next-method)))
(draw (make-square) :filled t :colour 'red) ;=> (red t red)
(draw (make-shape) :filled t) ;!! no keyword argument :FILLED
(draw (make-square) :color 'red) ;!! it takes (:COLOUR :FILLED)
(draw (make-shape) :filled t :allow-other-keys t) ;=> nil
(defmethod draw ((shape string) &key filled) filled) ;!! &key colour

(defgeneric pick (a b) (:argument-precedence-order b a)
  (:method ((a integer) b) b 'first)
  (:method (a (b integer)) a 'second))
(pick 1 2) ;=> second

;;; Many EQL methods

(defgeneric twice (n) (:method (n) n 'unknown))
(dotimes (n 200) (eval `(defmethod twice ((n (eql ,n))) ,(* 2 n))))
(defmethod twice ((n (eql (expt 10 30)))) 'huge)
(loop for n below 200 always (eql (twice n) (* 2 n))) ;=> t
(mapcar #'twice (list 200 (expt 10 30) 1.0)) ;=> (unknown huge unknown)

;;; Methods as objects

(defparameter *method* (find-method #'twice '() '((eql 7))))
(list (typep *method* 'standard-method) (typep #'twice 'generic-function)) ;=> (t t)
(typep #'car 'generic-function) ;=> nil
(length (compute-applicable-methods #'twice '(7))) ;=> 2
(progn (remove-method #'twice *method*) (twice 7)) ;=> unknown
(progn (add-method #'twice *method*) (twice 7)) ;=> 14
(find-method #'twice '(:before) (list (find-class t)) nil) ;=> nil
(method-qualifiers (defmethod twice :before (n) n)) ;=> (:before)
(defmethod no-applicable-method ((function (eql #'pick)) &rest arguments) (cons 'none arguments))
(pick 'a 'b) ;=> (none a b)
