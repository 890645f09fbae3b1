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

;;; A new DEFGENERIC replaces its own methods, and keeps those from DEFMETHOD
(defgeneric flavour (x) (:method ((x integer)) 'integer) (:method (x) 'any))
(defmethod flavour ((x string)) 'string)
(mapcar #'flavour '(1 "a")) ;=> (integer string)
(defgeneric flavour (x) (:method (x) 'other))
(mapcar #'flavour '(1 "a")) ;=> (other string)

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

;;; Combinations

(defgeneric price (x) (:method-combination +)
  (:method + ((x integer)) 1)
  (:method + ((x number)) 2)
  (:method :around ((x (eql 5))) (* 10 (call-next-method))))
(mapcar #'price '(0 1.5 5)) ;=> (3 2 30)

(defgeneric valid-p (x) (:method-combination and :most-specific-last)
  (:method and ((x list)) (consp x))
  (:method and ((x null)) (error "not reached")))
(valid-p nil) ;=> nil

(define-method-combination product :operator * :identity-with-one-argument t)
(defgeneric factor (x) (:method-combination product)
  (:method product ((x integer)) 3)
  (:method product ((x t)) 5))
(factor 1) ;=> 15

(define-method-combination guarded (&optional (otherwise nil))
    ((guards (:guard)) (primaries () :required t))
  (:arguments object)
  `(if (and ,@(mapcar (lambda (guard) `(call-method ,guard)) guards))
       (call-method ,(first primaries) ,(rest primaries))
       (list ',otherwise ,object)))
(defgeneric root (x) (:method-combination guarded refused)
  (:method :guard ((x real)) (>= x 0))
  (:method ((x integer)) (isqrt x)))
(list (root 9) (root -1)) ;=> (3 (refused -1))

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

;;; Many methods, of which each call must find just its own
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

;;; Generic functions and methods as objects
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
