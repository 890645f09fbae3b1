;;;; What mistakes with classes say, and programs that use the names of classes for their own ends.

(defclass node () ((board :initarg :board :accessor board) (depth :initarg :depth)))
(defmethod size ((node node)) 1)
(defmethod size ((text string)) 2)

(make-instance 'node :bord 1)                 ;!! no initarg :BORD; it takes (:BOARD :DEPTH)
(board (make-instance 'node))                 ;!! give it one with the initarg :BOARD
(slot-value (make-instance 'node) 'bord)      ;!! it has BOARD, DEPTH
(size 3)                                      ;!! there are methods for NODE, STRING
(defmethod size ((node node) unit) unit)      ;!! take 1 required argument, but this one takes (NODE UNIT)
(defmethod size ((key keyword)) 3)            ;!! use SYMBOL
(defmethod size :befor ((node node)))         ;!! :before, :after or :around
(defmethod initialize-instance :after ((node node))) ;!! &key
(defclass leaf () (value :initarg :value))    ;!! parentheses of its own
(defclass leaf () ((value :accesor value)))   ;!! it takes (:INITARG :READER
(defclass leaf () ((value :reader 'value)))   ;!! without a quote
(defclass leaf (integer) ())                  ;!! built in
(defclass leaf (twig) ())
(make-instance 'leaf)                         ;!! inherits from TWIG, which is not defined
(defclass twig (leaf) ())                     ;!! itself
(defclass list () ())                         ;!! standard type
(defgeneric let (x))                          ;!! special operator

;; A traced generic function keeps its methods.
(trace size)
(defmethod size ((n integer)) 3)
(untrace size)
(list (size "a") (size 1))                    ;=> (2 3)

;; A structure's accessors refuse the instances of its earlier definitions.
(defstruct cell row column)
(defparameter *old* (make-cell :row 1 :column 2))
(macroexpand '(defstruct cell column))
(cell-column *old*)                           ;=> 2
(defstruct cell column row)
(cell-column *old*)                           ;!! another definition
(slot-value *old* 'column)                    ;=> 2

;;; Names of one's own

(defstruct class name students)
(defstruct room number)
(defstruct method steps)
(defstruct restart time)
(defmethod size ((class class)) (length (class-students class)))
(defmethod step ((room room) by) (+ (room-number room) by))
(defmethod change-class ((student symbol) class) (push student (class-students class)))
(defmethod initialize-instance ((room room)) (setf (room-number room) 0))
(defun phase (moon) (list moon 'full))
(defun find-class (name) (make-class :name name))
(let ((class (find-class 'algebra)))
  (change-class 'first-student class)
  (list (class-name class) (size class) (typep class 'class) (type-of class)))
;=> (algebra 1 t class)
(list (step (make-room :number 3) 1) (phase 'moon) (initialize-instance (make-room)))
;=> (4 (moon full) 0)

;; The standard's classes, methods and restarts work on beside them.
(defclass lesson () ((room :initarg :room :reader lesson-room)))
(defmethod size :around ((lesson lesson)) (list (call-next-method)))
(defmethod size ((lesson lesson)) (lesson-room lesson))
(size (make-instance 'lesson :room 5))        ;=> (5)
(restart-case (invoke-restart 'skip 1) (skip (x) (typep x 'restart))) ;=> nil
