;;;; Making instances and changing them: the generic functions that the standard lets methods join.

;;; The protocol

(defgeneric allocate-instance (class &rest initargs &key &allow-other-keys)
  (:documentation "Returns an instance of CLASS whose slots have not been filled.")
  (:method ((class standard-class) &rest initargs)
    (declare (ignore initargs))
    (check-instantiable class)
    (blank-instance class))
  (:method ((class condition-class) &rest initargs)
    (declare (ignore initargs))
    (blank-instance class))
  (:method ((class structure-class) &rest initargs)
    (declare (ignore initargs))
    (apply #'make-structure (class-layout class)
           (make-list (length (layout-slot-names (class-layout class)))))))

(defgeneric shared-initialize (instance slot-names &rest initargs &key &allow-other-keys)
  (:documentation "Fills the slots of INSTANCE from INITARGS, and then from their initial forms
those of SLOT-NAMES, or of all if that is T, that are still unbound.")
  (:method ((instance standard-object) slot-names &rest initargs &key)
    (fill-slots instance slot-names initargs)))

(defgeneric initialize-instance (instance &rest initargs &key &allow-other-keys)
  (:documentation "Fills the slots of a new INSTANCE. An :AFTER method can finish the job.")
  (:method ((instance standard-object) &rest initargs)
    (apply #'shared-initialize instance t initargs)))

(defgeneric reinitialize-instance (instance &rest initargs &key &allow-other-keys)
  (:documentation "Sets the slots of INSTANCE that INITARGS name, and returns it.")
  (:method ((instance standard-object) &rest initargs)
    (check-update-initargs instance initargs #'reinitialize-instance instance)
    (apply #'shared-initialize instance '() initargs)
    instance))

(defgeneric make-instance (class &rest initargs &key &allow-other-keys)
  (:documentation "Returns a new instance of CLASS, or of the class of that name, with its slots
filled from INITARGS: (make-instance 'node :depth 3).")
  (:method ((name symbol) &rest initargs)
    (apply #'make-instance (find-class name) initargs))
  (:method ((class class) &rest initargs)
    (declare (ignore initargs))
    (check-instantiable class))
  (:method ((class condition-class) &rest initargs)
    (apply #'make-condition class initargs))
  (:method ((class standard-class) &rest initargs)
    (let ((valid (creation-initargs class))
          (initargs (with-default-initargs class initargs)))
      (check-initargs class initargs valid)
      (let ((instance (apply #'allocate-instance class initargs)))
        (apply #'initialize-instance instance initargs)
        instance))))

(defgeneric update-instance-for-redefined-class
    (instance added-slots discarded-slots discarded-values &rest initargs &key &allow-other-keys)
  (:documentation "Fills the ADDED-SLOTS of INSTANCE, whose class has been redefined.")
  (:method ((instance standard-object) added discarded values &rest initargs)
    (check-update-initargs instance initargs #'update-instance-for-redefined-class
                           instance added discarded values)
    (apply #'shared-initialize instance added initargs))
  (:method ((instance condition) added discarded values &rest initargs)
    (declare (ignore discarded values))
    (fill-slots instance added initargs)))

(defgeneric update-instance-for-different-class (previous current &rest initargs
                                                 &key &allow-other-keys)
  (:documentation "Fills the slots that CURRENT has gained. PREVIOUS is a copy of what it was.")
  (:method ((previous standard-object) (current standard-object) &rest initargs)
    (check-update-initargs current initargs #'update-instance-for-different-class previous current)
    (apply #'shared-initialize current
           (remove-if (lambda (name) (slot-exists-p previous name))
                      (layout-slot-names (structure-layout current)))
           initargs)))

(defgeneric change-class (instance new-class &rest initargs &key &allow-other-keys)
  (:documentation "Makes INSTANCE one of NEW-CLASS. The slots that both classes have keep their
values, unless INITARGS give others.")
  (:method (instance (name symbol) &rest initargs)
    (apply #'change-class instance (find-class name) initargs))
  (:method ((instance standard-object) (class standard-class) &rest initargs)
    (check-instantiable class)
    (check-instantiable (class-of instance))
    (let* ((layout (current-layout instance))
           (previous (allocate-with-slots layout (instance-slots instance))))
      (carry-slots-over instance (class-slots (layout-class layout)) (class-layout class))
      (apply #'update-instance-for-different-class previous instance initargs)
      instance)))

(defgeneric make-instances-obsolete (class)
  (:documentation "Has each instance of CLASS updated, as after a redefinition, when next used.")
  (:method ((name symbol))
    (make-instances-obsolete (find-class name))
    name)
  (:method ((class standard-class))
    (check-instantiable class)
    (note-changed-class class)
    (renew-layout class (class-slots class))
    (mapc #'make-instances-obsolete (remove-if-not #'class-layout (class-subclasses class)))
    class))

;;; What may be made, and with which initargs

(defun check-instantiable (class)
  "Signals an error unless CLASS comes from DEFCLASS, and all that it inherits from is defined."
  (let ((name (class-label class))
        (missing (find-if-not #'class-layout (class-precedence class))))
    (cond ((eq class (library-class standard-object)))
          ((class-fixed-p class)
           (error "~s is built in, so a program cannot make or alter one" name))
          ((typep class 'structure-class)
           (if (info name :constructor)
               (error "~s is a structure; make one with ~s" name (info name :constructor))
               (error "~s is a structure; make one with its constructor" name)))
          ((eq missing class) (error "the class ~s is not defined yet" name))
          (missing (error "the class ~s inherits from ~s, which is not defined"
                          name (class-label missing))))))

(defun methods-for (function &rest arguments)
  "Returns the methods of the generic FUNCTION that apply to the required ARGUMENTS."
  (applicable-methods (function-generic function) arguments))

(defun valid-initargs (class methods)
  "Returns the initargs of the slots of CLASS and the keywords of METHODS, or T if any will do."
  (let ((keys (accepted-keys (mapcar #'method-lambda-list methods))))
    (or (eq keys t)
        (remove-duplicates (append (loop for slot in (class-slots class)
                                         append (slot-initargs slot))
                                   keys)
                           :from-end t))))

(defun creation-methods (class)
  "Returns the methods that take part in making an instance of CLASS, once its initargs are known."
  (let ((sample (blank-instance class)))
    (append (methods-for #'allocate-instance class)
            (methods-for #'initialize-instance sample)
            (methods-for #'shared-initialize sample t))))

(defun creation-initargs (class)
  "Returns the valid initargs for making an instance of CLASS, as VALID-INITARGS does."
  (unless (eql (car (class-valid-initargs class)) *definitions*)
    (check-instantiable class)
    (setf (class-valid-initargs class)
          (cons *definitions* (valid-initargs class (append (methods-for #'make-instance class)
                                                            (creation-methods class))))))
  (cdr (class-valid-initargs class)))

(defun check-initargs (class initargs valid)
  "Signals an error unless INITARGS, for an instance of CLASS, are among the VALID ones."
  (unless (keys-fit-p initargs valid)
    (refuse-keywords initargs valid "the class ~s has no initarg ~s" (class-label class))))

(defun check-update-initargs (instance initargs function &rest arguments)
  "Checks the INITARGS that the generic FUNCTION was given for INSTANCE, after ARGUMENTS."
  (when initargs
    (check-initargs (class-of instance) initargs
                    (valid-initargs (class-of instance)
                                    (append (apply #'methods-for function arguments)
                                            (methods-for #'shared-initialize instance '()))))))
