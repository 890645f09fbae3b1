;;;; Conditions: defining their types, and making them.
;;;;
;;;; A condition is an instance of a class, as DEFCLASS makes them, but with CONDITION at the top in
;;;; place of STANDARD-OBJECT. Making one runs no generic function.

(defun condition-class (type)
  "Returns the class of conditions that TYPE is or names."
  (let ((class (if (symbolp type) (find-class type nil) type)))
    (unless (typep class 'condition-class)
      (signal-error 'type-error "~s is not a condition type; for a message, write a string"
                    (list type) (list :datum type :expected-type '(or string condition))))
    class))

(defmacro define-condition (name parents &optional slots &rest options)
  "Defines a type of condition that inherits from PARENTS, such as (ERROR). A slot is like
(tile :initarg :tile :reader bad-tile :initform 0). The option (:report f) gives the message: a
string, or a function of the condition and a stream."
  (check-options 'define-condition options '(:report :documentation :default-initargs))
  (let ((report (second (assoc :report options))))
    `(progn (setf (class-report ,(class-definition-form name (library-class condition-class)
                                                        parents slots options))
                  ,(if (consp report) `#',report `',report))
            ',name)))

(defun claim-own-initargs (initargs class)
  "Returns INITARGS, with :POSITION and :HINT also under the initargs that every condition has for
them, unless a slot of CLASS has a use of its own for that keyword."
  (loop for (key . own) in '((:position . source-position) (:hint . hint))
        when (and (getf initargs key)
                  (notany (lambda (slot) (member key (slot-initargs slot))) (class-slots class)))
          do (setq initargs (list* own (getf initargs key) initargs)))
  initargs)

(defun make-condition (type &rest initargs)
  "Returns a new condition of TYPE, with its slots filled from INITARGS."
  (let ((class (condition-class type)))
    (unless (evenp (length initargs))
      (bad-syntax "the arguments ~s for a ~s are not pairs of keyword and value" initargs type))
    (fill-slots (blank-instance class) t
                (claim-own-initargs (with-default-initargs class initargs) class))))

(defun print-condition-report (condition stream)
  "Writes the message of CONDITION to STREAM."
  (let ((message (slot-value condition 'own-message))
        (report (some #'class-report (class-precedence (class-of condition)))))
    (cond (message (let ((*print-right-margin* most-positive-fixnum))
                     (apply #'format stream message)))
          ((stringp report) (write-string report stream))
          (t (funcall report condition stream)))))

;;; The standard types

(define-condition condition ()
  ((source-position :initarg source-position :initform nil :accessor condition-position)
   (hint :initarg hint :initform nil :accessor condition-hint)
   (expansion-frames :initform '() :accessor condition-expansion-frames)
   (met-in-compiling :initform nil :accessor condition-met-in-compiling)
   (own-message :initarg own-message :initform nil))
  (:report (lambda (condition stream)
             (format stream "Condition ~s was signalled." (type-of condition)))))

(define-condition simple-condition ()
  ((control :initarg :format-control :initform nil :reader simple-condition-format-control)
   (arguments :initarg :format-arguments :initform '() :reader simple-condition-format-arguments))
  (:report report-simple-condition))

(define-condition warning ())
(define-condition style-warning (warning))
(define-condition simple-warning (simple-condition warning))
(define-condition serious-condition ())
(define-condition error (serious-condition))
(define-condition simple-error (simple-condition error))
(define-condition storage-condition (error))
(define-condition program-error (error)
  ((faulty-cell :initarg faulty-cell :initform :quoted :accessor program-error-cell)))
(define-condition control-error (error))
(define-condition parse-error (error))

(define-condition type-error (error)
  ((datum :initarg :datum :reader type-error-datum)
   (expected-type :initarg :expected-type :reader type-error-expected-type))
  (:report (lambda (condition stream)
             (format stream "~s is not of type ~s"
                     (type-error-datum condition) (type-error-expected-type condition)))))

(define-condition simple-type-error (simple-condition type-error))

(define-condition cell-error (error)
  ((cell-name :initarg :name :reader cell-error-name)))

(define-condition unbound-variable (cell-error) ()
  (:report (lambda (condition stream)
             (format stream "the variable ~s has no value" (cell-error-name condition)))))

(define-condition undefined-function (cell-error) ()
  (:report (lambda (condition stream)
             (format stream "the function ~s is undefined" (cell-error-name condition)))))

(define-condition undefined-type (cell-error simple-error))

(define-condition unbound-slot (cell-error)
  ((instance :initarg :instance :reader unbound-slot-instance)))

(define-condition arithmetic-error (error)
  ((operation :initarg :operation :initform nil :reader arithmetic-error-operation)
   (operands :initarg :operands :initform '() :reader arithmetic-error-operands)))

(define-condition division-by-zero (arithmetic-error))
(define-condition floating-point-overflow (arithmetic-error))
(define-condition floating-point-underflow (arithmetic-error))
(define-condition floating-point-inexact (arithmetic-error))
(define-condition floating-point-invalid-operation (arithmetic-error))

(define-condition stream-error (error)
  ((faulty-stream :initarg :stream :initform nil :reader stream-error-stream)))

(define-condition end-of-file (stream-error))
(define-condition reader-error (parse-error stream-error))

(define-condition file-error (error)
  ((faulty-pathname :initarg :pathname :initform nil :reader file-error-pathname)))

(define-condition package-error (error)
  ((faulty-package :initarg :package :initform nil :reader package-error-package)))

(define-condition print-not-readable (error)
  ((unreadable :initarg :object :initform nil :reader print-not-readable-object)))

;;; Our own kinds of those, which tell the hints and the grader more than the standard's do

(define-condition stack-overflow (storage-condition))

(define-condition pattern-mismatch (program-error))

(define-condition unknown-keyword (program-error)
  ((given :initarg :given :reader unknown-keyword-given)
   (choices :initarg :choices :reader unknown-keyword-choices)))

(defun refuse-keyword (control subject given choices)
  "Signals that the keyword GIVEN is not among CHOICES. CONTROL says so of SUBJECT and GIVEN."
  (signal-error 'unknown-keyword
                (concatenate 'string control
                             (if choices "; it takes (~{~s~^ ~})" "; it takes none"))
                (list subject given choices)
                (list :given given :choices choices)))
