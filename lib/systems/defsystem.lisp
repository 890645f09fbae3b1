;;;; DEFSYSTEM: from the form in an .asd file to a tree of components.

(define-condition asdf:system-definition-error (simple-error) ()
  (:documentation "A system is wrongly defined, or cannot be found."))

(defun system-fault (control &rest arguments)
  "Signals a SYSTEM-DEFINITION-ERROR, with a message made as by FORMAT."
  (signal-error 'asdf:system-definition-error control arguments '()))

(defvar *systems* '() "The systems that have been defined, the latest first.")

(defun registered-system (name)
  "Returns the system called NAME if it has been defined, without looking for it."
  (find name *systems* :key #'asdf:component-name :test #'string=))

;;; Classes

(defun find-asdf-class (designator superclass description)
  "Returns the class that DESIGNATOR is or names, which must inherit from the one called SUPERCLASS.
A keyword is looked for in the current package and then in ASDF. DESCRIPTION is for the error."
  (flet ((class-named (name)
           (let ((class (if (symbolp name) (find-class name nil) name)))
             (and (classp class) (subtypep class superclass) class))))
    (or (class-named (if (stringp designator) (read-from-string designator) designator))
        (and (symbolp designator)
             (or (class-named (find-symbol (string designator)))
                 (class-named (find-symbol (string designator) (symbol-package 'asdf:system)))))
        (system-fault "~s is not ~a that tilelisp has; its ASDF is only a part of the real one"
                      designator description))))

(defun component-class (type parent)
  "Returns the class of a child of PARENT whose form starts with TYPE, such as :FILE or :MODULE."
  (find-asdf-class (if (eq type :file)
                       (or (some #'module-default-class (component-lineage parent))
                           'asdf:cl-source-file)
                       type)
                   'asdf:component "a kind of component"))

;;; Options

(defun component-initargs (options)
  "Returns those of a component's OPTIONS that fill its slots."
  (loop for (key value) on options by #'cddr
        unless (member key '(:name :class :components :version :perform :operation-done-p
                             :explain :output-files))
          append (list key value)))

(defun check-component-options (name options)
  "Signals an error unless OPTIONS have the shape that those of the component NAME should."
  (unless (and (finite-list-p options) (evenp (length options)))
    (system-fault "the options of ~s are not pairs of a keyword and a value" name))
  (loop for (key value) on options by #'cddr
        when (and (member key '(:components :depends-on :defsystem-depends-on :weakly-depends-on
                                :in-order-to :perform))
                  (or (not (finite-list-p value)) (eq (first value) 'quote)))
          do (system-fault "the ~s of ~s must be a list, without a quote, and not ~s"
                           key name value)))

(defun read-version (version system)
  "Returns the string that the option :VERSION stands for, which may name a file of SYSTEM's."
  (if (atom version)
      version
      (destructuring-bind (method name &rest options) version
        (let ((file (uiop:subpathname (system-home system) name)))
          (push file (system-data-files system))
          (apply (ecase method
                   (:read-file-form #'uiop:read-file-form)
                   (:read-file-line #'uiop:read-file-line))
                 file options)))))

(defun inline-method-form (function component definition)
  "Returns the DEFMETHOD that gives FUNCTION a method for COMPONENT. DEFINITION is the value of an
option such as :PERFORM, which is (operation qualifier... (o c) form...)."
  (let* ((tail (member-if #'listp definition))
         (qualifiers (rest (ldiff definition tail))))
    (unless (typep tail '(cons (cons symbol (cons symbol null))))
      (system-fault "a method of ~s is written like (test-op (o c) form...), and not ~s"
                    (asdf:component-name component) definition))
    (destructuring-bind ((operation-variable component-variable) &rest body) tail
      `(defmethod ,function ,@qualifiers
         ((,operation-variable ,(operation-class (first definition)))
          (,component-variable (eql ',component)))
         ,@body))))

(defun define-inline-methods (component options)
  "Defines the methods that are among the OPTIONS of COMPONENT."
  (loop for (key definition) on options by #'cddr
        for function = (case key
                         (:perform 'asdf:perform)
                         (:operation-done-p 'asdf:operation-done-p)
                         (:output-files 'asdf:output-files))
        when function
          do (push (eval (inline-method-form function component definition))
                   (system-inline-methods (asdf:component-system component)))))

;;; The tree

(defun complete-component (component options)
  "Gives COMPONENT the version, the methods and the children that its OPTIONS ask for."
  (setf (asdf:component-version component)
        (read-version (getf options :version) (asdf:component-system component)))
  (define-inline-methods component options)
  (dolist (form (getf options :components) component)
    (add-child component form)))

(defun add-child (parent form)
  "Gives PARENT the child that FORM, such as (:file \"board\"), describes."
  (unless (typep form '(cons symbol (cons (or string symbol))))
    (system-fault "a component is written like (:file \"name\"), but one of ~s is ~s"
                  (asdf:component-name parent) form))
  (destructuring-bind (type name &rest options) form
    (check-component-options name options)
    (cond ((not (typep parent 'asdf:module))
           (system-fault "~s is a file, and only a :module has :components"
                         (asdf:component-name parent)))
          ((find-child parent name)
           (system-fault "~s has two components named ~s" (asdf:component-name parent) name)))
    (let ((child (apply #'make-instance (component-class type parent)
                        :name (asdf:coerce-name name) :parent parent (component-initargs options))))
      (setf (asdf:component-children parent) (append (component-parts parent) (list child)))
      (complete-component child options))))

(defun forget-system (system)
  "Takes away the definition of SYSTEM. What was loaded from it stays."
  (dolist (method (system-inline-methods system))
    (when (method-generic method)
      (detach-method (method-generic method) method)))
  (setq *systems* (remove system *systems*)))

(defun define-system (name options file)
  "Defines the system NAME with the OPTIONS of DEFSYSTEM, and returns it. FILE, which may be NIL,
is where the definition is."
  (check-component-options name options)
  (dolist (definer (getf options :defsystem-depends-on))
    (mapc #'asdf:load-system (listify (find-dependency definer name))))
  (let ((system (apply #'make-instance
                       (find-asdf-class (getf options :class 'asdf:system) 'asdf:system
                                        "a class of systems")
                       :name name (component-initargs options))))
    (setf (system-definition-file system) file
          (system-home system) (uiop:pathname-directory-pathname (or file (truename "./"))))
    (complete-component system options)
    (when (registered-system name)
      (forget-system (registered-system name)))
    (push system *systems*)
    (note-definition-file file)
    system))

(defmacro asdf:defsystem (name &body options)
  "Defines a system, as in (defsystem \"maze\" :depends-on (\"alexandria\") :serial t
:components ((:file \"package\") (:file \"maze\"))). Nothing in the form is evaluated."
  `(define-system (asdf:coerce-name ',name) ',options *load-truename*))
