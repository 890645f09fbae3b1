;;;; Making instances and changing them: the generic functions that the standard lets methods join.
;;;;
;;;; A call of MAKE-INSTANCE whose class and keywords are constants goes through none of them unless
;;;; it must. The end of this file compiles a constructor for it, which has the same effect.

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
           (error "~s is a structure; make one with ~:[its constructor~;~:*~s~]"
                  name (info name :constructor)))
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

;;; Constructors for constant calls

(defstruct (constructor (:constructor make-constructor (name keys)) (:copier nil) (:predicate nil))
  "What one call of MAKE-INSTANCE remembers. FUNCTION is good while *DEFINITIONS* equals STAMP."
  name keys stamp function)

(defun plain-creation-p (class keys)
  "True if making a CLASS with the initargs KEYS can be no error, sets no shared slot, and runs no
method of the program's but :AFTER methods of INITIALIZE-INSTANCE and SHARED-INITIALIZE."
  (and (typep class 'standard-class)
       (let ((valid (creation-initargs class)))
         (or (eq valid t) (subsetp keys valid)))
       (notany (lambda (slot) (and (slot-cell slot) (intersection keys (slot-initargs slot))))
               (class-slots class))
       (equal (list (length (methods-for #'make-instance (class-label class)))
                    (length (methods-for #'make-instance class))
                    (length (methods-for #'allocate-instance class)))
              '(1 2 1))
       (= (count '(:after) (creation-methods class) :key #'method-roles :test-not #'equal) 3)))

(defun after-calls (initargs function &rest arguments)
  "Returns forms that call the :AFTER methods of FUNCTION for ARGUMENTS, with the forms INITARGS.
The first of ARGUMENTS stands for the variable INSTANCE."
  (loop for method in (reverse (apply #'methods-for function arguments))
        when (method-roles method)
          collect `(funcall ',(chain-methods (list method)) instance ,@(rest arguments)
                            ,@(loop for (key form) on initargs by #'cddr append `(',key ,form)))))

(defun construction-form (class initargs)
  "Returns a form that makes a CLASS, given INITARGS: a property list of variables."
  (let* ((defaults (loop for (key function) in (class-default-initargs class)
                         unless (key-tail initargs key)
                           collect (list key (gensym) `(funcall ',function))))
         (initargs (append initargs (loop for (key variable) in defaults append `(,key ,variable))))
         (sample (blank-instance class)))
    (flet ((value-form (slot)
             (cond ((second (initarg-tail slot initargs)))
                   ((slot-initial-function slot) `(funcall ',(slot-initial-function slot)))
                   (t ''no-slot-value))))
      `(let* (,@(mapcar #'rest defaults)
              (instance (allocate-with-slots
                         ',(class-layout class)
                         (vector ,@(mapcar #'value-form
                                           (remove-if #'slot-cell (class-slots class)))))))
         ,@(after-calls initargs #'shared-initialize sample t)
         ,@(after-calls initargs #'initialize-instance sample)
         instance))))

(defun renew-constructor (constructor)
  "Compiles the function of CONSTRUCTOR, which takes a value for each of its keys, and returns it."
  (let* ((class (find-class (constructor-name constructor)))
         (keys (constructor-keys constructor))
         (variables (mapcar (lambda (key) (make-symbol (string key))) keys))
         (initargs (mapcan #'list keys variables)))
    (setf (constructor-function constructor)
          (evaluate-for-library
           `(lambda ,variables
              ,(if (plain-creation-p class (union keys (mapcar #'first
                                                               (class-default-initargs class))))
                   (construction-form class initargs)
                   `(apply #'make-instance ',(constructor-name constructor) (list ,@initargs)))))
          (constructor-stamp constructor) *definitions*)
    (constructor-function constructor)))

(defun current-constructor (constructor)
  "Returns the function of CONSTRUCTOR, compiled afresh if a class or a method has changed."
  (if (eql (constructor-stamp constructor) *definitions*)
      (constructor-function constructor)
      (renew-constructor constructor)))

(define-compiler-macro make-instance (&whole form &optional class &rest initargs)
  (let ((keys (loop for key in initargs by #'cddr collect key)))
    (if (and (typep class '(cons (eql quote) (cons symbol null)))
             (evenp (length initargs))
             (every #'keywordp keys))
        `(funcall (current-constructor ',(make-constructor (second class) keys))
                  ,@(loop for value in (rest initargs) by #'cddr collect value))
        form)))
