;;;; Conditions: defining their types, and making them.
;;;;
;;;; A condition is a structure. A type may have several parents, so slots are found by name.
;;;; A slot's definition is a list (name initargs initial-function).

;;; Types

(defun inherited-entries (ancestors key)
  "Returns the entries that the condition types ANCESTORS keep under KEY, the nearest first."
  (apply #'append (mapcar (lambda (ancestor) (info ancestor key)) ancestors)))

(defun condition-layout (name)
  "Returns the layout of the condition type NAME."
  (let ((layout (and (symbolp name) (info name :layout))))
    (unless (and layout (member 'condition (layout-ancestors layout)))
      (signal-error 'type-error "~s is not a condition type; for a message, write a string"
                    (list name) (list :datum name :expected-type '(or string condition))))
    layout))

(defun define-condition-type (name parents slots default-initargs report documentation)
  "Records a condition type. DEFAULT-INITARGS is a list of (initarg function)."
  (set-info name :condition-slots slots)
  (set-info name :default-initargs default-initargs)
  (set-info name :report report)
  (set-info name :type-documentation documentation)
  (let ((ancestors (merge-ancestors name (mapcar (lambda (parent)
                                                   (layout-ancestors (condition-layout parent)))
                                                 parents)))
        (slot-names '()))
    (dolist (slot (inherited-entries ancestors :condition-slots))
      (unless (member (first slot) slot-names)
        (push (first slot) slot-names)))
    (set-info name :layout (layout-for name slot-names ancestors))))

(defun all-properties (plist key)
  "Returns every value that PLIST has for KEY."
  (cond ((endp plist) '())
        ((eq (first plist) key) (cons (second plist) (all-properties (cddr plist) key)))
        (t (all-properties (cddr plist) key))))

(defun condition-slot-form (name &rest options &key (initform nil initialized) &allow-other-keys)
  "Returns a form that makes the definition of the slot NAME."
  `(list ',name ',(all-properties options :initarg) ,(and initialized `(lambda () ,initform))))

(defun condition-accessor-forms (name &rest options)
  "Returns the definitions of the readers and writers of the slot NAME."
  (let ((accessors (all-properties options :accessor))
        (documentation (or (getf options :documentation)
                           (concatenate 'string "Returns the " (string name) " of INSTANCE."))))
    (append (mapcar (lambda (reader)
                      `(defun ,reader (instance) ,documentation (slot-value instance ',name)))
                    (append accessors (all-properties options :reader)))
            (mapcar (lambda (writer)
                      `(defun ,writer (value instance) (setf (slot-value instance ',name) value)))
                    (append (mapcar (lambda (accessor) `(setf ,accessor)) accessors)
                            (all-properties options :writer))))))

(defun default-initarg-forms (plist)
  "Returns a form for each initarg of PLIST, which makes the list (initarg function)."
  (and plist
       (cons `(list ',(first plist) (lambda () ,(second plist)))
             (default-initarg-forms (cddr plist)))))

(defmacro define-condition (name parents &optional slots &rest options)
  "Defines a type of condition that inherits from PARENTS, such as (ERROR). A slot is like
(tile :initarg :tile :reader bad-tile :initform 0). The option (:report f) gives the message: a
string, or a function of the condition and a stream."
  (check-new-type-name name)
  (let ((slots (mapcar #'as-list slots))
        (report (second (assoc :report options))))
    (dolist (option options)
      (unless (and (consp option)
                   (member (first option) '(:report :documentation :default-initargs)))
        (bad-syntax "~s is not an option of define-condition" option)))
    `(progn (define-condition-type
             ',name ',(or parents (and (not (eq name 'condition)) '(condition)))
             (list ,@(mapcar (lambda (slot) (apply #'condition-slot-form slot)) slots))
             (list ,@(default-initarg-forms (rest (assoc :default-initargs options))))
             ,(if (consp report) `#',report `',report)
             ,(second (assoc :documentation options)))
            ,@(apply #'append
                     (mapcar (lambda (slot) (apply #'condition-accessor-forms slot)) slots))
            ',name)))

;;; Instances

(defun initial-slot-value (name slots initargs)
  "Returns the value that the slot NAME starts with, given all the definitions SLOTS."
  (let ((keys '())
        (default nil))
    (dolist (slot slots)
      (when (eq (first slot) name)
        (setq keys (append (second slot) keys)
              default (or default (third slot)))))
    (do ((tail initargs (cddr tail)))
        ((endp tail) (if default (funcall default) 'no-slot-value))
      (when (member (first tail) keys)
        (return (second tail))))))

(defun claim-own-initargs (initargs slots)
  "Returns INITARGS, with :POSITION and :HINT also under the initargs that every condition has for
them, unless one of SLOTS has a use of its own for that keyword."
  (dolist (pair '((:position . source-position) (:hint . hint)) initargs)
    (when (dolist (slot slots (getf initargs (car pair)))
            (when (member (car pair) (second slot))
              (return nil)))
      (setq initargs (list* (cdr pair) (getf initargs (car pair)) initargs)))))

(defun make-condition (type &rest initargs)
  "Returns a new condition of TYPE, with its slots filled from INITARGS."
  (let* ((layout (condition-layout type))
         (ancestors (layout-ancestors layout))
         (slots (inherited-entries ancestors :condition-slots)))
    (unless (evenp (length initargs))
      (bad-syntax "the arguments ~s for a ~s are not pairs of keyword and value" initargs type))
    (dolist (default (inherited-entries ancestors :default-initargs))
      (when (null (all-properties initargs (first default)))
        (setq initargs (append initargs (list (first default) (funcall (second default)))))))
    (setq initargs (claim-own-initargs initargs slots))
    (apply #'make-structure layout
           (mapcar (lambda (name) (initial-slot-value name slots initargs))
                   (layout-slot-names layout)))))

(defun print-condition-report (condition stream)
  "Writes the message of CONDITION to STREAM."
  (let ((message (slot-value condition 'own-message))
        (report (dolist (ancestor (layout-ancestors (structure-layout condition)))
                  (when (info ancestor :report)
                    (return (info ancestor :report))))))
    (cond (message (apply #'format stream message))
          ((stringp report) (write-string report stream))
          (t (funcall report condition stream)))))

;;; The standard types

(define-condition condition ()
  ((source-position :initarg source-position :initform nil :accessor condition-position)
   (hint :initarg hint :initform nil :accessor condition-hint)
   (expansion-frames :initform '() :accessor condition-expansion-frames)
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
(define-condition program-error (error))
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
