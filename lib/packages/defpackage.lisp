;;;; DEFPACKAGE and IN-PACKAGE.

(defun existing-symbols (package &rest names)
  "Returns the symbols called NAMES in PACKAGE, which must have them."
  (mapcar (lambda (name)
            (unless (or (nth-value 1 (find-symbol (string name) package))
                        (partial-package-p package))
              (correctable-package-fault "Make one." package "the package ~a has no symbol named ~a"
                                         package name))
            (values (intern (string name) package)))
          names))

(defun define-package (name options)
  "Makes or extends the package NAME, as the OPTIONS of DEFPACKAGE say."
  (labels ((each (key) (mapcar #'rest (remove key options :key #'first :test-not #'eq)))
           (all (key) (apply #'append (each key))))
    (let ((used (mapcar #'the-package (if (each :use) (all :use) '(:common-lisp))))
          (package (or (find-global-package name) (make-package name :use '()))))
      (rename-package package (package-name package)
                      (union (mapcar #'string (all :nicknames)) (package-nicknames package)
                             :test #'string=))
      (replace-local-nicknames (all :local-nicknames) package)
      (shadow (all :shadow) package)
      (dolist (source (each :shadowing-import-from))
        (shadowing-import (apply #'existing-symbols source) package))
      (use-package used package)
      (dolist (source (each :import-from))
        (import (apply #'existing-symbols source) package))
      (dolist (name (all :intern))
        (intern (string name) package))
      (export (mapcar (lambda (name) (intern (string name) package)) (all :export)) package)
      (setf (documentation package t) (first (all :documentation)))
      package)))

(defparameter *repeatable-package-options*
  '(:use :export :nicknames :local-nicknames :shadow :import-from :shadowing-import-from :intern)
  "The options that a DEFPACKAGE may have more than once.")

(defun check-package-options (options)
  "Signals an error if the OPTIONS of DEFPACKAGE contradict each other."
  (flet ((check-disjoint (&rest keys)
           (let ((seen '()))
             (loop for (key . names) in options
                   when (member key keys)
                     do (dolist (name (if (member key '(:import-from :shadowing-import-from))
                                          (rest names)
                                          names))
                          (let ((earlier (cdr (assoc name seen :test #'string=))))
                            (unless (member earlier (list nil key))
                              (bad-syntax "~a is given under both ~s and ~s" name earlier key))
                            (push (cons name key) seen)))))))
    (check-disjoint :shadow :intern :import-from :shadowing-import-from)
    (check-disjoint :intern :export))
  (loop for (key . entries) in options
        when (eq key :local-nicknames)
          do (dolist (entry entries)
               (unless (typep entry '(cons atom (cons atom null)))
                 (bad-syntax "each of the :local-nicknames is a list (nickname package), but one ~
                              here is ~s" entry)))))

(defmacro defpackage (name &rest options)
  "Defines a package, as in (defpackage :puzzle (:use :cl) (:export :solve)). The other options are
:nicknames, :local-nicknames, :shadow, :import-from, :shadowing-import-from, :intern,
:documentation and :size."
  (check-options 'defpackage options '(:documentation :size) *repeatable-package-options*)
  (check-package-options options)
  `(define-package ',name ',options))

(defmacro in-package (name)
  "Makes the package called NAME the current one, in which symbols are read."
  `(setq *package* (the-package ,(if (typep name '(cons (eql quote))) name `',name))))
