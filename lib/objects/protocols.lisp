;;;; The other standard generic functions: for what is missing, for looking at classes and methods,
;;;; and for printing, documenting and saving objects. Programs may add methods to them all.

;;; What is missing

(defun specializer-name (specializer)
  "Returns SPECIALIZER as a DEFMETHOD would write it."
  (if (consp specializer) specializer (class-label specializer)))

(defconstant +methods-listed+ 8 "How many methods the message for a call that fits none may list.")

(defun method-signatures (generic)
  "Returns the specializers of the first few methods of GENERIC as text, and how many are left."
  (let* ((methods (reverse (generic-methods generic)))
         (shown (remove-duplicates (subseq methods 0 (min +methods-listed+ (length methods)))
                                   :key #'method-specializers :test #'equal)))
    (values (loop for method in shown
                  for names = (mapcar #'specializer-name (method-specializers method))
                  collect (prin1-to-string (if (rest names) names (first names))))
            (max 0 (- (length methods) +methods-listed+)))))

(defgeneric no-applicable-method (function &rest arguments)
  (:documentation "Is called when no method of the generic FUNCTION applies to ARGUMENTS.")
  (:method (function &rest arguments)
    (let ((generic (function-generic function)))
      (multiple-value-bind (signatures more) (method-signatures generic)
        (error "no method of ~s applies to the argument~p ~{~s~^, ~}; ~a"
               (generic-name generic) (length arguments) arguments
               (if signatures
                   (format nil "there are methods for ~{~a~^, ~}~@[ and ~d more~]"
                           signatures (and (plusp more) more))
                   "it has none yet"))))))

(defgeneric no-next-method (function method &rest arguments)
  (:documentation "Is called when METHOD of the generic FUNCTION calls a next one, and has none.")
  (:method (function (method standard-method) &rest arguments)
    (declare (ignore arguments))
    (error "this method of ~s has no next method; (next-method-p) tells whether there is one"
           (and function (function-name function)))))

(defgeneric slot-missing (class object name operation &optional new-value)
  (:documentation "Is called when OPERATION finds that OBJECT has no slot called NAME.")
  (:method (class object name operation &optional new-value)
    (declare (ignore operation new-value))
    (if (structure-layout object)
        (error "this ~s has no slot named ~s; it has ~:[none~;~{~s~^, ~}~]"
               (class-label class) name (slot-names object) (slot-names object))
        (error "~s has no slot named ~s: only instances and structures have slots" object name))))

(defgeneric slot-unbound (class instance name)
  (:documentation "Is called to read the slot NAME of INSTANCE when it has no value.")
  (:method (class instance name)
    (let ((slot (find-slot name (class-slots class))))
      (value-for-slot
       (worded-condition 'unbound-slot "the slot ~s of this ~s has no value; give it one with ~
                                        ~@[the initarg ~s, or with ~]an :initform"
                         (list name (class-label class) (and slot (first (slot-initargs slot))))
                         (list :name name :instance instance))
       (lambda (value) (setf (slot-value instance name) value))))))

;;; Classes and methods as objects

(defgeneric class-name (class)
  (:documentation "Returns the name of CLASS.")
  (:method ((class class)) (class-label class)))

(defgeneric (setf class-name) (name class)
  (:method (name (class class))
    (when (class-fixed-p class)
      (error "the class ~s is built in, and cannot be renamed" (class-label class)))
    (setf (class-label class) name)))

(defgeneric method-qualifiers (method)
  (:documentation "Returns the list of the qualifiers of METHOD, such as (:BEFORE).")
  (:method ((method standard-method)) (method-roles method)))

(defgeneric function-keywords (method)
  (:documentation "Returns the keywords that METHOD names, and whether it allows others.")
  (:method ((method standard-method))
    (let ((parsed (parse-lambda-list (method-lambda-list method))))
      (values (named-keywords parsed) (lambda-list-allows-other-keys parsed)))))

(defgeneric compute-applicable-methods (function arguments)
  (:documentation "Returns the methods of FUNCTION for the list ARGUMENTS, most specific first.")
  (:method ((function standard-generic-function) arguments)
    (applicable-methods (function-generic function) arguments)))

(defgeneric find-method (function qualifiers specializers &optional errorp)
  (:documentation "Returns the method of FUNCTION that has the lists QUALIFIERS and SPECIALIZERS.
If there is none, that is an error unless ERRORP is false.")
  (:method ((function standard-generic-function) qualifiers specializers &optional (errorp t))
    (let ((generic (function-generic function))
          (specializers (mapcar #'find-specializer specializers)))
      (unless (= (length specializers) (length (generic-order generic)))
        (error "the methods of ~s have ~d specializer~:p, not ~d"
               (generic-name generic) (length (generic-order generic)) (length specializers)))
      (or (matching-method generic qualifiers specializers)
          (and errorp
               (error "~s has no method~{ ~s~} for ~s" (generic-name generic) qualifiers
                      (mapcar #'specializer-name specializers)))))))

(defgeneric add-method (function method)
  (:documentation "Adds METHOD to the generic FUNCTION, and returns that.")
  (:method ((function standard-generic-function) (method method))
    (unless (member (method-generic method) (list nil (function-generic function)))
      (error "~s must first be removed from the function that it is in" method))
    (attach-method (function-generic function) method)
    function))

(defgeneric remove-method (function method)
  (:documentation "Takes METHOD out of the generic FUNCTION, and returns that.")
  (:method ((function standard-generic-function) (method method))
    (detach-method (function-generic function) method)
    function))

;;; Printing

(defun print-plainly (object stream)
  "Prints OBJECT as if it had no PRINT-OBJECT method."
  (cond ((typep object 'structure-object) (print-plain object stream))
        ((typep object '(or standard-object condition))
         (print-unreadable-object (object stream :type t :identity t)))
        (t (write object :stream stream)))
  object)

(defgeneric print-object (object stream)
  (:documentation "Prints OBJECT on STREAM. A method changes how a class or a structure prints.")
  (:method (object stream)
    (print-plainly object stream))
  (:method ((class class) stream)
    (print-unreadable-object (class stream :type t)
      (prin1 (class-label class) stream))
    class)
  (:method ((method method) stream)
    (print-unreadable-object (method stream :type t)
      (format stream "~@[~s ~]~{~s ~}~:s"
              (and (method-generic method) (generic-name (method-generic method)))
              (method-roles method) (mapcar #'specializer-name (method-specializers method))))
    method)
  (:method ((condition condition) stream)
    (if *print-escape*
        (format stream "#<~s~@[ ~s~]>"
                (type-of condition) (ignore-errors (princ-to-string condition)))
        (print-condition-report condition stream))
    condition)
  (:method ((restart restart) stream)
    (if *print-escape*
        (print-unreadable-object (restart stream :type t)
          (prin1 (restart-name restart) stream))
        (print-restart-report restart stream))
    restart))

(defun print-structure (object stream)
  "Prints OBJECT by PRINT-OBJECT and returns true, unless it is a structure with no method of its
own, which the printer deals with."
  (when (or (instance-layout-p (structure-layout object))
            (dolist (method (candidate-methods (function-generic #'print-object)
                                               (list object stream)))
              (let ((specializer (first (method-specializers method))))
                (when (or (consp specializer)
                          (and (not (eq specializer (library-class t)))
                               (structure-typep object specializer)))
                  (return t)))))
    (print-object object stream)
    t))

;;; Documentation

(defgeneric documentation (object kind)
  (:documentation "Returns the docstring of OBJECT, or NIL. KIND is FUNCTION, VARIABLE, TYPE,
STRUCTURE, SETF, COMPILER-MACRO or METHOD-COMBINATION for a name, and T for anything else.")
  (:method (object kind) (find-documentation object kind))
  (:method ((class class) kind)
    (declare (ignore kind))
    (find-documentation (class-label class) 'type))
  (:method ((method method) kind)
    (declare (ignore kind))
    (method-documentation method)))

(defgeneric (setf documentation) (docstring object kind)
  (:method (docstring object kind) (change-documentation docstring object kind))
  (:method (docstring (class class) kind)
    (declare (ignore kind))
    (change-documentation docstring (class-label class) 'type))
  (:method (docstring (method method) kind)
    (declare (ignore kind))
    (setf (method-documentation method) docstring)))

;;; Saving

(defgeneric make-load-form (object &optional environment)
  (:documentation "Returns a form that makes an object like OBJECT, and perhaps one that fills it.")
  (:method (object &optional environment)
    (declare (ignore environment))
    (error "there is no make-load-form method for a ~s; one can call make-load-form-saving-slots"
           (type-of object)))
  (:method ((class class) &optional environment)
    (declare (ignore environment))
    `(find-class ',(class-label class))))

(defun make-load-form-saving-slots (object &key (slot-names (slot-names object)) environment)
  "Returns a form that makes an object of the class of OBJECT, and one that sets its SLOT-NAMES."
  (declare (ignore environment))
  (values `(allocate-instance (find-class ',(type-of object)))
          `(progn ,@(loop for name in slot-names
                          when (slot-boundp object name)
                            collect `(setf (slot-value ',object ',name)
                                           ',(slot-value object name))))))
