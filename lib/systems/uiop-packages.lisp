;;;; UIOP's functions on symbols and packages.

(defun uiop:find-symbol* (name package &optional (errorp t))
  "Like FIND-SYMBOL, but NAME may be a symbol. If there is no such symbol or no such PACKAGE, that
is an error unless ERRORP is false."
  (let ((package (if errorp (the-package package) (find-package package))))
    (multiple-value-bind (symbol status) (and package (find-symbol (string name) package))
      (when (and errorp (null status))
        (package-fault package "the package ~a has no symbol named ~a" (package-name package) name))
      (values symbol status))))

(defun uiop:symbol-call (package name &rest arguments)
  "Calls the function NAME of PACKAGE, which need not have existed when the call was read."
  (apply (uiop:find-symbol* name package) arguments))

;;; DEFINE-PACKAGE

(defun option-items (options &rest keys)
  "Returns all that is listed under any of KEYS among the OPTIONS of a package's definition."
  (loop for (key . items) in options when (member key keys) append items))

(defun mixing-options (options)
  "Returns the options of DEFPACKAGE by which, of the packages that OPTIONS mix, the first to export
a name supplies it. The package's own choices of a name come before any."
  (let ((taken (append (option-items options :shadow)
                       (loop for (key nil . names) in options
                             when (eq key :shadowing-import-from) append names))))
    (loop for package in (option-items options :mix :mix-reexport)
          for names = (set-difference (package-symbols package t) taken :test #'string=)
          do (setq taken (append names taken))
          collect `(:shadowing-import-from ,package ,@names))))

(defun plain-package-options (options)
  "Returns the options of DEFPACKAGE that do what the OPTIONS of UIOP:DEFINE-PACKAGE do."
  (let ((used (option-items options :use-reexport :mix :mix-reexport))
        (reexported (option-items options :reexport :use-reexport :mix-reexport)))
    `(,@options
      ,@(mixing-options options)
      ,@(and used `((:use ,@used)))
      (:export ,@(mapcan (lambda (package) (package-symbols package t)) reexported)))))

(defun define-uiop-package (name options)
  "Makes or extends the package NAME, as the OPTIONS of UIOP:DEFINE-PACKAGE say."
  (let ((old (find-global-package name)))
    (dolist (unwanted (and old (option-items options :unintern)))
      (unintern (find-symbol (string unwanted) old) old)))
  (define-package name (plain-package-options options)))

(defmacro uiop:define-package (name &rest options)
  "Like DEFPACKAGE, with more options. (:mix package...) uses packages, and takes a name that they
share from the first. (:reexport package...) exports the names that they export. :USE-REEXPORT and
:MIX-REEXPORT do both, and (:unintern name...) removes symbols."
  (check-options 'uiop:define-package options '(:documentation)
                 (append *repeatable-package-options*
                         '(:mix :reexport :use-reexport :mix-reexport :unintern :recycle)))
  `(eval-when (:compile-toplevel :load-toplevel :execute)
     (define-uiop-package ',name ',options)))
