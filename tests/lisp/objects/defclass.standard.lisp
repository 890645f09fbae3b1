;;;; Classes: slots, inheritance, making instances and changing them.

(defmacro failure (form)
  `(handler-case (progn ,form 'none)
     (unbound-slot (c) (list 'unbound-slot (cell-error-name c)))
     (program-error () 'program-error)
     (error () 'error)))

;;; Slots

(defclass node ()
  ((board :initarg :board :initarg :state :accessor board)
   (depth :initarg :depth :initform 0 :reader depth :writer set-depth)
   (made :allocation :class :initform 0 :accessor made))
  (:documentation "A place in a search."))
(defparameter *node* (make-instance 'node :state '(1 2)))
(list (board *node*) (depth *node*) (made *node*)) ;=> ((1 2) 0 0)
(list (set-depth 3 *node*) (setf (board *node*) 'b) (depth *node*) (board *node*)) ;=> (3 b 3 b)
(progn (incf (made *node*)) (made (make-instance 'node))) ;=> 1
(board (make-instance 'node :board 1 :state 2 :board 3)) ;=> 1
(with-slots (depth (b board)) *node* (incf depth) (list depth b)) ;=> (4 b)
(with-accessors ((b board)) *node* (setq b 'c) (slot-value *node* 'board)) ;=> c
(mapcar (lambda (name) (slot-exists-p *node* name)) '(board made other)) ;=> (t t nil)
(slot-boundp (slot-makunbound *node* 'board) 'board) ;=> nil
(failure (board *node*)) ;=> (unbound-slot board)
(failure (slot-value *node* 'board)) ;=> (unbound-slot board)
(failure (slot-value *node* 'other)) ;=> error
(failure (board 3)) ;=> error
(handler-bind ((unbound-slot (lambda (c) (use-value 1 c)))) (board *node*)) ;=> 1
(handler-bind ((unbound-slot (lambda (c) (store-value 2 c)))) (board *node*)) ;=> 2
(board *node*) ;=> 2
(documentation 'node 'type) ;=> "A place in a search."
(list (equalp (make-instance 'node) (make-instance 'node)) (equalp *node* *node*)) ;=> (nil t)
(let ((table (make-hash-table :test 'equalp)))
  (setf (gethash *node* table) 'found (board *node*) 'changed)
  (list (gethash *node* table) (gethash (make-instance 'node) table)))
;=> (found nil)

(defclass lazy () (answer))
(defmethod slot-unbound (class (object lazy) name) class (setf (slot-value object name) 42))
(defmethod slot-missing (class (object lazy) name operation &optional value)
  (list (class-name class) name operation value))
(slot-value (make-instance 'lazy) 'answer) ;=> 42
(slot-value (make-instance 'lazy) 'question) ;=> (lazy question slot-value nil)

;;; Inheritance

(defclass pie (apple cinnamon) ())
(failure (make-instance 'pie)) ;=> error
(defclass food () ((taste :initform 'plain :initarg :taste :reader taste)))
(defclass fruit (food) ((taste :initarg :flavour)))
(defclass spice (food) ((taste :initform 'hot)))
(defclass apple (fruit) ())
(defclass cinnamon (spice) ())
(defgeneric lineage (x) (:method-combination list))
(dolist (name '(pie food fruit spice apple cinnamon))
  (eval `(defmethod lineage list ((x ,name)) ',name)))
(lineage (make-instance 'pie)) ;=> (pie apple fruit cinnamon spice food)
(list (taste (make-instance 'pie)) (taste (make-instance 'pie :flavour 'sweet))) ;=> (hot sweet)
(taste (make-instance 'apple)) ;=> plain
(failure (progn (defclass muddle (fruit apple) ()) (make-instance 'muddle))) ;=> error

(defclass own-count (node) ((made :initform 7)))
(list (made (make-instance 'own-count)) (made *node*)) ;=> (7 1)

;;; One hierarchy

(defstruct point x)
(mapcar (lambda (x) (class-name (class-of x))) (list *node* (make-point) nil '(1) 'a 1/2 1.0))
;=> (node point null cons symbol ratio single-float)
(type-of (find-class 'point)) ;=> structure-class
(mapcar (lambda (name) (type-of (find-class name))) '(node integer standard-class))
;=> (standard-class built-in-class standard-class)
(eq (class-of (make-condition 'program-error)) (find-class 'program-error)) ;=> t
(mapcar (lambda (x) (typep x 'standard-object)) (list *node* (make-point) (make-condition 'error)))
;=> (t nil nil)
(typep (make-condition 'error) 'structure-object) ;=> nil
(list (typep 1 (find-class 'rational)) (typep *node* (find-class 'food))) ;=> (t nil)
(subtypep (find-class 'pie) 'spice) ;=> t t
(find-class 'nothing nil) ;=> nil
(progn (setf (find-class 'vertex) (find-class 'node)) (type-of (make-instance 'vertex))) ;=> node

;;; Initialization

(defparameter *log* '())
(defclass square ()
  ((side :initarg :side :reader side) (area :reader area))
  (:default-initargs :side (progn (push 'default *log*) 2)))
(defun new-square (side) (make-instance 'square :side side))
(failure (area (new-square 3))) ;=> (unbound-slot area)
(defmethod initialize-instance :after ((square square) &key (scale 1))
  (setf (slot-value square 'area) (* scale (side square) (side square))))
(list (area (new-square 3)) *log*) ;=> (9 nil)
(list (area (make-instance 'square :scale 10)) *log*) ;=> (40 (default))
(area (apply #'make-instance (find-class 'square) '(:side 5))) ;=> 25
(failure (make-instance 'square :sied 1)) ;=> program-error
(side (make-instance 'square :sied 1 :allow-other-keys t)) ;=> 2
(defmethod initialize-instance :around ((square square) &rest initargs &key side)
  (apply #'call-next-method square :side (abs side) initargs))
(side (new-square -4)) ;=> 4
(let ((square (reinitialize-instance (new-square 3) :side 5))) (list (side square) (area square)))
;=> (5 9)
(slot-boundp (allocate-instance (find-class 'node)) 'depth) ;=> nil

;;; Redefinition and CHANGE-CLASS

(defclass spot () ((x :initarg :x :reader x) (y :initarg :y)))
(defclass red-spot (spot) ())
(defun new-spot () (make-instance 'red-spot :x 3 :y 4))
(defparameter *spots* (list (new-spot) (new-spot)))
(x (first *spots*)) ;=> 3
(defmethod update-instance-for-redefined-class :after ((spot spot) added discarded values &key)
  (setq *log* (list added discarded values)))
(defclass spot () ((z :initform 5 :reader z) (x :initarg :x :initform 9 :reader x)))
(list (x (first *spots*)) (z (first *spots*)) *log*) ;=> (3 5 ((z) (y) (y 4)))
(slot-value (second *spots*) 'z) ;=> 5
(failure (new-spot)) ;=> program-error
(defclass red-spot (spot food) ())
(list (typep (first *spots*) 'food) (taste (first *spots*))) ;=> (t plain)

(defclass polar () ((x :reader x) (radius :initarg :radius :reader radius) (turn :initform 0)))
(defmethod update-instance-for-different-class :after ((old spot) (new polar) &key)
  (incf (slot-value new 'turn) (z old)))
(let ((spot (change-class (first *spots*) 'polar :radius 1)))
  (list (eq spot (first *spots*)) (type-of spot) (x spot) (radius spot) (slot-value spot 'turn)))
;=> (t polar 3 1 5)

;;; Printing

(defmethod print-object ((square square) stream)
  (print-unreadable-object (square stream :type t) (princ (side square) stream)))
(prin1-to-string (list (new-square 5))) ;=> "(#<SQUARE 5>)"
(subseq (prin1-to-string *node*) 0 8) ;=> "#<NODE {"
(defmethod describe-object ((square square) stream) (write-string "four sides" stream))
(search "four sides" (with-output-to-string (out) (describe (new-square 1) out))) ;=> 0

;; One call may make instances of several classes.
(loop for class in (list 'apple (find-class 'spice) 'apple)
      for made = (make-instance class :taste 'sour)
      collect (list (type-of made) (taste made)))
;=> ((apple sour) (spice sour) (apple sour))
