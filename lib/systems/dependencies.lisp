;;;; What a system or a file depends on, and the order in which they can therefore be loaded.

(define-condition asdf:circular-dependency (asdf:system-definition-error) ()
  (:documentation "Some systems or files each need the next, and the last needs the first."))

(defun in-dependency-order (components dependencies)
  "Returns COMPONENTS and all that they need, each after those that the function DEPENDENCIES
returns for it. Apart from that, they keep their order."
  (let ((ordered '()))
    (labels ((visit (component needers)
               (when (member component needers)
                 (report-cycle (member component (reverse (cons component needers)))))
               (unless (member component ordered)
                 (dolist (dependency (funcall dependencies component))
                   (visit dependency (cons component needers)))
                 (push component ordered))))
      (dolist (component components (nreverse ordered))
        (visit component '())))))

(defun report-cycle (cycle)
  "Signals that each component of CYCLE needs the next, and that the last is the first again."
  (signal-error 'asdf:circular-dependency "there is a cycle of dependencies: ~{~s~^ -> ~}"
                (list (mapcar #'asdf:component-name cycle)) '()))

;;; One dependency

(defun asdf:asdf-version ()
  "Returns the version of ASDF whose ways tilelisp follows."
  "3.3.1")

(defun asdf:version-satisfies (subject required)
  "True if SUBJECT, a component or a version such as \"1.4.2\", is the REQUIRED version or later."
  (let ((version (if (typep subject 'asdf:component) (asdf:component-version subject) subject)))
    (or (null required) (and version (uiop:version<= required version)))))

(defun check-version (component version)
  "Returns COMPONENT, which may be NIL. It is an error if it does not satisfy VERSION."
  (when (and component (not (asdf:version-satisfies component version)))
    (signal-error 'asdf:missing-component "version ~a of ~s is needed, but the one found is ~a"
                  (list version (asdf:component-name component)
                        (or (asdf:component-version component) "of no version"))
                  '()))
  component)

(defun resolve-dependency (dependency finder)
  "Returns the component that DEPENDENCY stands for, or NIL if there is none to load. It is a name,
which the function FINDER looks up, or a list that starts with :FEATURE, :VERSION or :REQUIRE."
  (typecase dependency
    (atom (funcall finder (asdf:coerce-name dependency)))
    ((cons (eql :feature) (cons t (cons t null)))
     (destructuring-bind (feature inner) (rest dependency)
       (and (uiop:featurep feature) (resolve-dependency inner finder))))
    ((cons (eql :version) (cons t (cons t null)))
     (destructuring-bind (inner version) (rest dependency)
       (check-version (resolve-dependency inner finder) version)))
    ((cons (eql :require) (cons t null)) (require (second dependency)) nil)
    (t (system-fault "~s is not a dependency; write a name, or a list like (:version name \"1.2\")"
                     dependency))))

(defun find-dependency (dependency needer)
  "Returns the system, or NIL, that DEPENDENCY stands for in the system called NEEDER."
  (resolve-dependency dependency
                      (lambda (name) (or (locate-system name) (missing-system name needer)))))

(defun find-sibling (dependency component)
  "Returns the component, or NIL, that DEPENDENCY stands for in the file or module COMPONENT."
  (let ((parent (asdf:component-parent component)))
    (resolve-dependency dependency
                        (lambda (name)
                          (or (find-child parent name)
                              (signal-error 'asdf:missing-component
                                            "~s depends on ~s, which is not a component of ~s"
                                            (list (asdf:component-name component) name
                                                  (asdf:component-name parent))
                                            '()))))))

;;; All those of a component

(defun find-dependencies (dependencies component)
  "Returns the components that DEPENDENCIES stand for in COMPONENT: systems, or its siblings."
  (loop for dependency in dependencies
        when (if (asdf:component-parent component)
                 (find-sibling dependency component)
                 (find-dependency dependency (asdf:component-name component)))
          collect it))

(defun prerequisites (component goals means)
  "Returns the components on which, by its option :IN-ORDER-TO, one of the operations MEANS must be
done before one of GOALS is done on COMPONENT. Both are lists of the names of classes."
  (flet ((among-p (operation types) (subtypep (operation-class operation) `(or ,@types))))
    (loop for (goal . steps) in (component-in-order-to component)
          when (among-p goal goals)
            append (loop for (operation . names) in steps
                         when (among-p operation means)
                           append (find-dependencies names component)))))

(defparameter *loading-operations* '(asdf:load-op asdf:load-source-op asdf:compile-op)
  "The operations that all come to loading the source.")

(defun component-needs (component)
  "Returns the systems, or the siblings, that must be loaded before COMPONENT."
  (let ((parent (asdf:component-parent component)))
    (append (if parent
                (and (module-serial-p parent)
                     (ldiff (component-parts parent) (member component (component-parts parent))))
                (append (find-dependencies (system-definers component) component)
                        (loop for name in (system-weak-dependencies component)
                              when (asdf:find-system name nil) collect it)))
            (find-dependencies (asdf:system-depends-on component) component)
            (prerequisites component *loading-operations* *loading-operations*))))

;;; Orders

(defun wanted-p (component)
  "True unless the option :IF-FEATURE leaves COMPONENT out."
  (uiop:featurep (component-if-feature component)))

(defun wanted-in-order (components)
  "Returns those of COMPONENTS that are wanted, and all that they need, in the order of loading."
  (in-dependency-order (remove-if-not #'wanted-p components)
                       (lambda (component) (remove-if-not #'wanted-p (component-needs component)))))

(defun required-systems (system)
  "Returns all the systems that SYSTEM needs, in the order of loading, and last SYSTEM itself."
  (wanted-in-order (list (asdf:find-system system))))

(defun component-files (component)
  "Returns the files within COMPONENT, as components, in the order of loading."
  (if (typep component 'asdf:module)
      (mapcan #'component-files (wanted-in-order (component-parts component)))
      (list component)))

(defun system-lisp-files (system)
  "Returns the pathnames of the files of Lisp in SYSTEM itself, in the order of loading."
  (loop for file in (component-files (asdf:find-system system))
        when (typep file 'asdf:cl-source-file) collect (asdf:component-pathname file)))

(defun required-files (system)
  "Returns the true names of the files that SYSTEM and all that it needs are made of: .asd files,
Lisp and static files. A static file that is not there is left out."
  (let ((files (loop for part in (required-systems system)
                     collect (system-definition-file part)
                     append (system-data-files part)
                     append (mapcar #'asdf:component-pathname (component-files part)))))
    (remove-duplicates (remove nil (mapcar #'uiop:file-exists-p files)) :test #'equal :from-end t)))
