;;;; Loading and testing systems.
;;;;
;;;; Each load of a component takes the next number from a count. A component is up to date if its
;;;; file has not changed since, and its number is higher than those of all that it depends on. A
;;;; module depends on its children too, and they on whatever it does. So a change reloads just what
;;;; it can affect, even if an error cut the last attempt short.

(define-open-class asdf:operation () "Something that can be done to a component.")
(define-open-class asdf:load-op (asdf:operation) "The operation of loading.")
(define-open-class asdf:load-source-op (asdf:load-op) "In tilelisp, the same as LOAD-OP.")
(define-open-class asdf:compile-op (asdf:operation) "The operation of compiling, which loads too.")
(define-open-class asdf:test-op (asdf:operation) "The operation of running a system's tests.")

(defun operation-class (designator)
  "Returns the class of the operation that DESIGNATOR is or names."
  (if (typep designator 'asdf:operation)
      (class-of designator)
      (find-asdf-class designator 'asdf:operation "an operation")))

(defgeneric asdf:operation-done-p (operation component)
  (:documentation "False if OPERATION must be done on COMPONENT again though nothing has changed.")
  (:method ((operation asdf:operation) (component asdf:component)) t)
  (:method ((operation asdf:test-op) (component asdf:component)) nil))

(defgeneric asdf:perform (operation component)
  (:documentation "Does OPERATION on COMPONENT alone. A system's methods say how it is tested.")
  (:method ((operation asdf:operation) (component asdf:component)) nil)
  (:method ((operation asdf:load-op) (file asdf:cl-source-file)) (load-component-file file))
  (:method ((operation asdf:load-op) (system built-in-system))
    (accept-offer (system-package-name system))))

;;; One component

(defun load-component-file (file)
  "Loads the component FILE, within any function that an option :AROUND-COMPILE names."
  (let* ((pathname (asdf:component-pathname file))
         (lineage (component-lineage file))
         (encoding (or (some #'component-encoding lineage) :default))
         (wrapped (find-if (lambda (component) (slot-boundp component 'around-compile)) lineage))
         (wrapper (or (and wrapped (component-around-compile wrapped)) #'funcall))
         (*package* (find-global-package :cl-user)))
    (unless (uiop:file-exists-p pathname)
      (signal-error 'file-error "the system ~s lists ~a, but there is no such file"
                    (list (asdf:component-name (asdf:component-system file)) (namestring pathname))
                    (list :pathname pathname)))
    (funcall (uiop:ensure-function wrapper)
             (lambda (&key &allow-other-keys)
               (load-as-if-compiled pathname :external-format encoding)))))

;;; Compiling and loading are one step here. So that a system's methods for either operation have
;;; their effect on that step, the load is done from within the compilation.

(defvar *unloaded-component* nil "The component whose compilation has yet to lead to its load.")

(defun finish-compilation (component)
  "Performs LOAD-OP on COMPONENT, if that is still to be done."
  (when (eq component *unloaded-component*)
    (setq *unloaded-component* nil)
    (asdf:perform (make-instance 'asdf:load-op) component)))

(defmethod asdf:perform ((operation asdf:compile-op) (file asdf:cl-source-file))
  (finish-compilation file))

(defun compile-and-load (component)
  "Performs COMPILE-OP and LOAD-OP on COMPONENT, once each."
  (let ((*unloaded-component* component))
    (asdf:perform (make-instance 'asdf:compile-op) component)
    (finish-compilation component)))

;;; What is out of date

(defvar *loads* 0 "Counts the loads of components.")

(defun latest-load (components)
  "Returns the number of the latest load of any of COMPONENTS, or 0."
  (reduce #'max (remove nil (mapcar #'component-loaded-at components)) :initial-value 0))

(defun note-changes (component)
  "Marks COMPONENT as not loaded if it is a file that has changed."
  (when (typep component 'asdf:source-file)
    (let ((stamp (file-stamp (asdf:component-pathname component))))
      (unless (equal stamp (shiftf (source-file-stamp component) stamp))
        (setf (component-loaded-at component) nil)))))

(defun update-component (component inherited)
  "Loads what is out of date within COMPONENT. INHERITED is the number of the latest load among
what its parents depend on."
  (refuse-unheeded-methods component 'asdf:compile-op 'asdf:load-op)
  (let ((latest (max inherited (latest-load (component-needs component))))
        (children (wanted-in-order (component-parts component))))
    (dolist (child children)
      (update-component child latest))
    (note-changes component)
    (unless (and (component-loaded-at component)
                 (> (component-loaded-at component) (max latest (latest-load children)))
                 (asdf:operation-done-p (make-instance 'asdf:load-op) component))
      (setf (component-loaded-at component) nil)
      (compile-and-load component)
      (setf (component-loaded-at component) (incf *loads*)))))

(defun mark-unloaded (component)
  "Has all of COMPONENT loaded again."
  (setf (component-loaded-at component) nil)
  (mapc #'mark-unloaded (component-parts component)))

;;; Systems

(defvar *systems-loading* '() "The systems that are being loaded, which a file may ask for again.")

(defun forced-p (system goal force)
  "True if the argument FORCE of LOAD-SYSTEM, in loading the system GOAL, applies to SYSTEM."
  (case force
    ((t) (eq system goal))
    (:all t)
    (t (find (asdf:component-name system) (listify force)
             :key #'asdf:coerce-name :test #'string=))))

(defun asdf:load-system (name &key force &allow-other-keys)
  "Loads the system NAME and those that it depends on. A later call loads only the files that have
changed and what depends on them. FORCE reloads more: T the system, :ALL all, or a list of names."
  (accept-offer "ASDF")
  (let ((goal (asdf:find-system name)))
    (with-compilation-unit ()
      (dolist (system (required-systems goal) t)
        (unless (or (member system *systems-loading*)
                    (and *fixed-systems* (component-loaded-at system)))
          (when (forced-p system goal force)
            (mark-unloaded system))
          (let ((*systems-loading* (cons system *systems-loading*)))
            (update-component system 0)))))))

(defun asdf:load-systems (&rest names)
  "Loads each of the systems NAMES."
  (mapc #'asdf:load-system names)
  nil)

(defun asdf:compile-system (name &rest options)
  "The same as LOAD-SYSTEM, since tilelisp compiles a system as it loads it."
  (apply #'asdf:load-system name options))

(defun asdf:test-system (name &rest options)
  "Loads the system NAME, with the OPTIONS of LOAD-SYSTEM, and runs its tests."
  (let ((operation (make-instance 'asdf:test-op)))
    (apply #'asdf:load-system name options)
    (flet ((needed-for-tests (system means) (prerequisites system '(asdf:test-op) means)))
      (dolist (system (in-dependency-order (list (asdf:find-system name))
                                           (lambda (system)
                                             (needed-for-tests system '(asdf:test-op))))
                      t)
        (mapc #'asdf:load-system (cons system (needed-for-tests system *loading-operations*)))
        (refuse-unheeded-methods system 'asdf:test-op)
        (unless (asdf:operation-done-p operation system)
          (asdf:perform operation system))))))

(defun asdf:operate (operation system &rest options)
  "Does OPERATION, which is LOAD-OP, LOAD-SOURCE-OP, COMPILE-OP or TEST-OP, on SYSTEM. Returns the
operation, as an object."
  (let ((class (operation-class operation)))
    (cond ((member (class-name class) *loading-operations*)
           (apply #'asdf:load-system system options))
          ((eq (class-name class) 'asdf:test-op) (apply #'asdf:test-system system options))
          (t (system-fault "tilelisp's ASDF only loads and tests systems, and cannot do ~s"
                           (class-name class))))
    (make-instance class)))

(defun asdf:oos (operation system &rest options)
  "The old name of OPERATE."
  (apply #'asdf:operate operation system options))

(defun asdf:make (system &rest options)
  "Does the :BUILD-OPERATION of SYSTEM, which unless it says otherwise is to load it."
  (apply #'asdf:operate (or (system-build-operation (asdf:find-system system)) 'asdf:load-op)
         system options)
  t)

(defun asdf:component-loaded-p (component)
  "True if COMPONENT, or the system that it names, has been loaded."
  (let ((component (if (typep component 'asdf:component)
                       component
                       (registered-system (asdf:coerce-name component)))))
    (and component (component-loaded-at component) t)))

(defun asdf:already-loaded-systems ()
  "Returns the names of the systems that have been loaded."
  (remove-if-not #'asdf:component-loaded-p (asdf:registered-systems)))
