;;;; Package-inferred systems. If "maze" is of that class, then "maze/src/walls" is a system whose
;;;; one file is src/walls.lisp. That file starts by defining a package, and the system depends on
;;;; those that are named like the packages that the definition mentions.

(defvar *package-systems*
  (mapcar #'list '("CL" "COMMON-LISP" "LISP" "CL-USER" "COMMON-LISP-USER" "KEYWORD" "TILELISP" "EXT"
                   "SB-EXT"))
  "A pair (package's name . system's name) where the two differ. NIL stands for no system.")

(defun asdf:register-system-packages (system packages)
  "Notes that SYSTEM defines PACKAGES, for package-inferred systems that use them."
  (dolist (package (listify packages))
    (push (cons (string package) (asdf:coerce-name system)) *package-systems*)))

(defun package-system-name (package)
  "Returns the name of the system that defines the package called PACKAGE, or NIL for none."
  (let ((entry (assoc package *package-systems* :test #'string=)))
    (if entry (cdr entry) (string-downcase package))))

(defun first-package-definition (file)
  "Returns the first form of FILE that defines a package."
  (with-open-file (stream file)
    (loop with *package* = (load-time-value (the-package "ASDF-USER"))
          for form = (read stream nil stream)
          when (eq form stream)
            do (system-fault "~a is in a package-inferred system, so it must start with defpackage"
                             (namestring file))
          when (typep form '(cons (member defpackage uiop:define-package)))
            return form)))

(defun inferred-dependencies (file)
  "Returns the names of the systems that the package of FILE needs."
  (let ((packages (loop for (key . items) in (cddr (first-package-definition file))
                        append (case key
                                 ((:use :mix :reexport :use-reexport :mix-reexport) items)
                                 ((:import-from :shadowing-import-from) (list (first items)))
                                 (:local-nicknames (mapcar #'second items))))))
    (remove nil (mapcar #'package-system-name packages))))

(define-open-class inferred-system (asdf:system)
  "The system for one file of a package-inferred system.")

(defun infer-system (name)
  "Returns the system NAME if it stands for a file of a package-inferred system, and otherwise NIL.
It is defined afresh if what the file depends on has changed."
  (let ((primary (registered-system (primary-name name)))
        (old (registered-system name)))
    (when (and (typep primary 'asdf:package-inferred-system)
               (find #\/ name)
               (typep old '(or null inferred-system)))
      (let* ((path (subseq name (1+ (position #\/ name))))
             (file (uiop:subpathname (asdf:component-pathname primary) path :type "lisp")))
        (when (uiop:file-exists-p file)
          (let ((dependencies (inferred-dependencies file)))
            (if (and old (equal dependencies (asdf:system-depends-on old)))
                old
                (define-system name
                  `(:class inferred-system :pathname ,(asdf:component-pathname primary)
                    :depends-on ,dependencies :components ((:file ,path))
                    ,@(and (slot-boundp primary 'around-compile)
                           (list :around-compile (component-around-compile primary))))
                  (system-definition-file primary)))))))))
