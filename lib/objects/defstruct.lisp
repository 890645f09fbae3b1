;;;; DEFSTRUCT.
;;;;
;;;; The macro works out a description of the structure (structure-descriptions.lisp), and writes
;;;; the constructors. DEFINE-STRUCTURE makes all the other functions from the description at run
;;;; time (structure-functions.lisp), so there is little to compile.

;;; Constructors

(defun instance-form (description values)
  "Returns a form that makes an instance from the forms VALUES, one for each slot."
  (let ((type (description-type description)))
    (cond ((null type) `(make-structure ',(description-layout description) ,@values))
          ((eq type 'list) `(list ,@values))
          (t `(coerce (vector ,@values) ',type)))))

(defun keyword-constructor (name description)
  "Returns the definition of a constructor that takes each slot as a keyword argument."
  (let ((parameters '()))
    (flet ((slot-form (slot)
             (if (named-slot-p slot)
                 (let ((variable (make-symbol (string (field-name slot)))))
                   (push `((,(keyword-named variable) ,variable) ,(field-initial-form slot))
                         parameters)
                   variable)
                 (field-initial-form slot))))
      (let ((values (mapcar #'slot-form (description-fields description))))
        `(defun ,name (&key ,@(reverse parameters))
           ,(instance-form description values))))))

(defun positional-constructor (name lambda-list description)
  "Returns the definition of a constructor whose parameters in LAMBDA-LIST are named for slots."
  (let* ((slots (description-fields description))
         (parsed (parse-lambda-list lambda-list))
         (variables (lambda-list-variables parsed)))
    (dolist (parameter (defaulted-parameters parsed))
      (let ((slot (find (parameter-variable parameter) slots :key #'field-name)))
        (give-default parameter (and slot (field-initial-form slot)))))
    (flet ((slot-form (slot)
             (if (member (field-name slot) variables) (field-name slot) (field-initial-form slot))))
      `(defun ,name ,(written-lambda-list parsed)
         ,(instance-form description (mapcar #'slot-form slots))))))

(defun structure-constructors (name options)
  "Returns the constructors of the structure NAME, each as (name) or (name lambda-list)."
  (let ((constructors '()))
    (dolist (option (if (assoc :constructor options) options '((:constructor))) constructors)
      (when (eq (first option) :constructor)
        (cond ((null (rest option)) (push (list (join-names "MAKE-" name)) constructors))
              ((second option) (push (rest option) constructors)))))))

(defun constructor-definition (constructor description)
  "Returns the definition of CONSTRUCTOR, which is (name) or (name lambda-list)."
  (if (rest constructor)
      (positional-constructor (first constructor) (second constructor) description)
      (keyword-constructor (first constructor) description)))

;;; The macro

(defun structure-printer-forms (name options environment)
  "Returns a list of the PRINT-OBJECT method that OPTIONS ask for, if they do."
  (let* ((option (or (assoc :print-function options) (assoc :print-object options)))
         (printer (and (second option) (as-users-code `#',(second option) environment))))
    (and option
         `((defmethod print-object ((instance ,name) out)
             ,(cond ((null printer) '(print-plainly instance out))
                    ((eq (first option) :print-object) `(funcall ,printer instance out))
                    (t `(funcall ,printer instance out *print-depth*))))))))

(defmacro defstruct (name-and-options &rest slots &environment environment)
  "Defines a record type. (defstruct node board (depth 0)) gives MAKE-NODE, which takes :BOARD and
:DEPTH, the settable accessors NODE-BOARD and NODE-DEPTH, NODE-P and COPY-NODE."
  (destructuring-bind (name &rest options) (as-list name-and-options)
    (check-new-type-name name)
    (let* ((options (parse-structure-options options))
           (documentation (and (stringp (first slots)) (pop slots)))
           (description (describe-structure name options slots))
           (constructors (structure-constructors name options))
           (by-keywords (first (find-if-not #'rest constructors))))
      (when (description-parent description) ; whose defaults were written in another form
        (as-users-code (mapcar #'field-initial-form (description-fields description)) environment))
      `(progn (define-structure ',description ',by-keywords ,documentation)
              ,@(mapcar (lambda (constructor) (constructor-definition constructor description))
                        constructors)
              ,@(structure-printer-forms name options environment)
              ',name))))

(defun read-structure (name plist)
  "Makes the structure that the reader has met as #S(NAME . PLIST)."
  (structure-description name)
  (let ((arguments '()))
    (do ((tail plist (cddr tail)))
        ((endp tail))
      (setq arguments (list* (second tail) (keyword-named (first tail)) arguments)))
    (apply (or (info name :constructor)
               (error "#S cannot make a ~s, which has no constructor with keywords" name))
           (reverse arguments))))
