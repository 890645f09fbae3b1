;;;; Packages: making them, and moving symbols in and out of them.

(defvar *shadowing-symbols* '()
  "A list of (package . symbol): the symbols that are meant to hide others of the same name.")

(defun listify (object)
  "Returns OBJECT if it is a list, and otherwise a list of it."
  (if (listp object) object (list object)))

(defun package-fault (package control &rest arguments)
  "Signals a PACKAGE-ERROR about PACKAGE."
  (signal-error 'package-error control arguments (list :package package)))

(defun correctable-package-fault (remedy package control &rest arguments)
  "Like PACKAGE-FAULT, but returns NIL if a handler calls CONTINUE. REMEDY says what follows then."
  (cerror remedy (worded-condition 'package-error control arguments (list :package package))))

;;; Symbols

(defun package-symbols (package external)
  "Returns the EXTERNAL symbols of PACKAGE, or else its internal ones."
  (let ((symbols '()))
    (maphash (lambda (name symbol) (declare (ignore name)) (push symbol symbols))
             (package-table package external))
    (nreverse symbols)))

(defun present-symbols (package)
  "Returns the symbols that are in PACKAGE itself."
  (nconc (package-symbols package t) (package-symbols package nil)))

(defun visible-symbols (package)
  "Returns the symbols that are in PACKAGE or are inherited by it."
  (let ((symbols (present-symbols package)))
    (dolist (used (package-use-list package) symbols)
      (dolist (symbol (package-symbols used t))
        (when (eq (nth-value 1 (find-symbol (symbol-name symbol) package)) :inherited)
          (push symbol symbols))))))

(defun package-shadowing-symbols (package)
  "Returns the symbols of PACKAGE that SHADOW or SHADOWING-IMPORT put there."
  (mapcar #'cdr (remove (the-package package) *shadowing-symbols* :key #'car :test-not #'eq)))

(defun enter-symbol (symbol package external)
  "Puts SYMBOL among the EXTERNAL or the internal symbols of PACKAGE."
  (remhash (symbol-name symbol) (package-table package (not external)))
  (setf (gethash (symbol-name symbol) (package-table package external)) symbol)
  (unless (symbol-package symbol)
    (set-symbol-package symbol package)))

(defun symbol-status (symbol package)
  "Returns :INTERNAL, :EXTERNAL or :INHERITED if SYMBOL is accessible in PACKAGE, else NIL."
  (multiple-value-bind (found status) (find-symbol (symbol-name symbol) package)
    (and (eq found symbol) status)))

(defun check-removable (symbol package)
  "Signals an error if PACKAGE is COMMON-LISP, which cannot do without SYMBOL."
  (when (eq (the-package package) (find-package :common-lisp))
    (package-fault package "~s is standard, and cannot be taken out of COMMON-LISP" symbol)))

(defun check-names-differ (symbols package)
  "Signals an error if two of SYMBOLS, which PACKAGE is to see, have one name."
  (let ((named (make-hash-table :test #'equal)))
    (dolist (symbol symbols)
      (let ((other (shiftf (gethash (symbol-name symbol) named symbol) symbol)))
        (unless (eq other symbol)
          (package-fault package "~s and ~s would have one name in ~a" other symbol
                         (package-name package)))))))

(defun hidden-symbols (symbol package)
  "Returns the standard's and the user's symbols that PACKAGE would inherit but for SYMBOL."
  (loop for used in (package-use-list package)
        for (found status) = (multiple-value-list (find-symbol (symbol-name symbol) used))
        when (and (eq status :external) (not (built-in-name-p found))) collect found))

(defun remove-symbol (symbol package)
  "Does as UNINTERN, whatever that uncovers."
  (let ((status (symbol-status symbol package)))
    (when (member status '(:internal :external))
      (check-removable symbol package)
      (remhash (symbol-name symbol) (package-table package (eq status :external)))
      (setq *shadowing-symbols* (remove (cons package symbol) *shadowing-symbols* :test #'equal))
      (when (eq (symbol-package symbol) package)
        (set-symbol-package symbol nil))
      t)))

(defun unintern (symbol &optional (package *package*))
  "Removes SYMBOL from PACKAGE. Returns true if it was there."
  (let ((package (the-package package)))
    (when (member symbol (package-shadowing-symbols package))
      (check-names-differ (hidden-symbols symbol package) package))
    (remove-symbol symbol package)))

(defun built-in-name-p (symbol)
  "True if SYMBOL is one of tilelisp's own additions to the language."
  (member (symbol-package symbol) (list (find-package :tilelisp) (find-package :ext))))

(defun dispensable-symbol-p (symbol package)
  "True if SYMBOL belongs to PACKAGE and the user has defined nothing with it."
  (and (eq (symbol-package symbol) package)
       (not (boundp symbol))
       (not (find-class symbol nil))
       (or (not (fboundp symbol))
           (let ((twin (find-symbol (symbol-name symbol) :system)))
             (and (built-in-name-p twin)
                  (fboundp twin)
                  (eq (fdefinition twin) (fdefinition symbol)))))))

(defun rival-of (symbol package inherited)
  "Returns a list of the other symbol of SYMBOL's name that must leave PACKAGE, if there is one. It
is an error if that is not dispensable. If SYMBOL is only to be INHERITED, a shadowing symbol may
stay, and so may the user's own counterpart of one of tilelisp's."
  (multiple-value-bind (rival status) (find-symbol (symbol-name symbol) package)
    (cond ((or (null status) (eq rival symbol)) '())
          ((and inherited
                (or (member rival (package-shadowing-symbols package)) (built-in-name-p symbol)))
           '())
          ((dispensable-symbol-p rival package) (list rival))
          (t (correctable-package-fault
              "Take the new symbol." package
              "~a already has another symbol named ~a; choose one with shadow or shadowing-import"
              (package-name package) (symbol-name symbol))
             (shadowing-import (list symbol) package)
             '()))))

(defun make-room-for (symbols package inherited)
  "Removes from PACKAGE all the rivals of SYMBOLS or, if one cannot go, none."
  (dolist (rival (mapcan (lambda (symbol) (rival-of symbol package inherited)) symbols))
    (remove-symbol rival (the-package package))))

(defun import (symbols &optional (package *package*))
  "Puts SYMBOLS, a symbol or a list of them, into PACKAGE, where they then need no prefix."
  (let ((package (the-package package)))
    (check-names-differ (listify symbols) package)
    (make-room-for (listify symbols) package nil)
    (dolist (symbol (listify symbols) t)
      (enter-symbol symbol package (eq (symbol-status symbol package) :external)))))

(defun accessible-status (symbol package)
  "Returns the status of SYMBOL, which must be accessible in PACKAGE."
  (or (symbol-status symbol package)
      (progn (correctable-package-fault "Import it." package "~s is not a symbol of the package ~a"
                                        symbol (package-name package))
             (import (list symbol) package)
             :internal)))

(defun export (symbols &optional (package *package*))
  "Makes SYMBOLS, a symbol or a list of them, public: the packages that use PACKAGE see them."
  (dolist (symbol (listify symbols) t)
    (accessible-status symbol package)
    (dolist (user (package-used-by-list package))
      (make-room-for (list symbol) user t))
    (enter-symbol symbol package t)))

(defun unexport (symbols &optional (package *package*))
  "Makes SYMBOLS internal to PACKAGE again."
  (dolist (symbol (listify symbols) t)
    (when (eq (accessible-status symbol package) :external)
      (check-removable symbol package)
      (enter-symbol symbol package nil))))

(defun shadowing-import (symbols &optional (package *package*))
  "Like IMPORT, but SYMBOLS replace or hide any others of the same names."
  (let ((package (the-package package)))
    (dolist (symbol (listify symbols) t)
      (multiple-value-bind (rival status) (find-symbol (symbol-name symbol) package)
        (when (and status (not (eq rival symbol)))
          (remove-symbol rival package)))
      (enter-symbol symbol package (eq (symbol-status symbol package) :external))
      (pushnew (cons package symbol) *shadowing-symbols* :test #'equal))))

(defun shadow (names &optional (package *package*))
  "Gives PACKAGE symbols of its own for NAMES, which hide any that it would inherit."
  (dolist (name (listify names) t)
    (multiple-value-bind (symbol status) (find-symbol (string name) package)
      (shadowing-import (list (if (member status '(:internal :external))
                                  symbol
                                  (make-symbol (string name))))
                        package))))

(defun all-symbols ()
  "Returns the symbols of every package. One that is in several comes more than once."
  (mapcan #'present-symbols (list-all-packages)))

(defun find-all-symbols (name)
  "Returns the symbols called NAME in all packages."
  (remove-duplicates (remove name (all-symbols) :test-not #'string=)))

(defvar *gentemp-counter* 0
  "The number that GENTEMP last put in a name.")

(defun gentemp (&optional (prefix "T") (package *package*))
  "Returns a new symbol of PACKAGE, whose name is PREFIX and a number."
  (check-type prefix string)
  (do () (nil)
    (multiple-value-bind (symbol status)
        (intern (format nil "~a~d" prefix (incf *gentemp-counter*)) package)
      (unless status
        (return symbol)))))

(defmacro do-symbols ((variable &optional (package '*package*) result) &body body)
  "Evaluates BODY with VARIABLE bound to each symbol that is accessible in PACKAGE."
  `(dolist (,variable (visible-symbols ,package) ,result) ,@body))

(defmacro do-external-symbols ((variable &optional (package '*package*) result) &body body)
  "Evaluates BODY with VARIABLE bound to each symbol that PACKAGE exports."
  `(dolist (,variable (package-symbols ,package t) ,result) ,@body))

(defmacro do-all-symbols ((variable &optional result) &body body)
  "Evaluates BODY with VARIABLE bound to each symbol of each package."
  `(dolist (,variable (all-symbols) ,result) ,@body))

(defun package-iterator (packages statuses)
  "Returns a function that gives in turn the symbols of PACKAGES that have one of STATUSES."
  (let ((entries (loop for package in (mapcar #'the-package (listify packages))
                       nconc (loop for symbol in (remove-duplicates (visible-symbols package))
                                   for status = (symbol-status symbol package)
                                   when (member status statuses)
                                     collect (list t symbol status package)))))
    (lambda () (if entries (values-list (pop entries)) nil))))

(defmacro with-package-iterator ((name packages &rest statuses) &body body)
  "Runs BODY, in which each (NAME) returns T, a symbol of PACKAGES, its status and the package, and
at last NIL. The STATUSES that are wanted are any of :INTERNAL, :EXTERNAL and :INHERITED."
  (unless (and statuses (subsetp statuses '(:internal :external :inherited)))
    (bad-syntax "with-package-iterator needs one or more of :internal, :external and :inherited"))
  (with-gensyms (next)
    `(let ((,next (package-iterator ,packages ',statuses)))
       (macrolet ((,name () '(funcall ,next))) ,@body))))

;;; Packages

(defun package-used-by-list (package)
  "Returns the packages that use PACKAGE."
  (let ((package (the-package package)))
    (remove-if-not (lambda (user) (member package (package-use-list user))) (list-all-packages))))

(defun use-package (packages &optional (package *package*))
  "Makes the symbols that PACKAGES export accessible in PACKAGE without a prefix."
  (let ((package (the-package package)))
    (dolist (used (mapcar #'the-package (listify packages)) t)
      (when (member (find-package :keyword) (list used package))
        (package-fault package "KEYWORD can neither use a package nor be used"))
      (unless (or (eq used package) (member used (package-use-list package)))
        (make-room-for (package-symbols used t) package t)
        (set-package-uses package (append (package-use-list package) (list used)))))))

(defun unuse-package (packages &optional (package *package*))
  "Undoes USE-PACKAGE."
  (dolist (used (listify packages) t)
    (set-package-uses package (remove (the-package used) (package-use-list package)))))

(defun check-names-free (names package)
  "Signals an error if one of NAMES belongs to a package other than PACKAGE."
  (dolist (name names)
    (unless (member (find-package name) (list nil package))
      (package-fault name "there is already a package named ~a" name))))

(defun rename-package (package name &optional nicknames)
  "Gives PACKAGE a new NAME and NICKNAMES, and returns it."
  (check-names-free (cons name nicknames) (the-package package))
  (set-package-names package (if (packagep name) (package-name name) name) nicknames))

(defun make-package (name &key nicknames (use '(:common-lisp)))
  "Returns a new package called NAME."
  (when (find-package name)
    (correctable-package-fault "Use that one." name "there is already a package named ~a" name)
    (return-from make-package (find-package name)))
  (check-names-free nicknames nil)
  (let* ((used (mapcar #'the-package use))
         (package (rename-package (add-package name) name nicknames)))
    (use-package used package)
    package))

(defun delete-package (package)
  "Removes PACKAGE, which no other may be using. Returns NIL if it was removed already."
  (let ((package (or (find-package package)
                     (return-from delete-package
                       (correctable-package-fault "Delete nothing." package
                                                  "there is no package named ~a" package)))))
    (when (member package (mapcar #'find-package '(:cl :keyword :system :tilelisp :ext :cl-user)))
      (package-fault package "~a is part of tilelisp and must stay" (package-name package)))
    (dolist (user (package-used-by-list package))
      (correctable-package-fault "Stop using it there." package "~a is still used by ~a"
                                 (package-name package) (package-name user))
      (unuse-package package user))
    (when (package-name package)
      (dolist (symbol (present-symbols package))
        (remove-symbol symbol package))
      (forget-package package))))

(defun existing-symbols (package &rest names)
  "Returns the symbols called NAMES in PACKAGE, which must have them."
  (mapcar (lambda (name)
            (unless (nth-value 1 (find-symbol (string name) package))
              (correctable-package-fault "Make one." package "the package ~a has no symbol named ~a"
                                         package name))
            (values (intern (string name) package)))
          names))

(defun define-package (name options)
  "Makes or extends the package NAME, as the OPTIONS of DEFPACKAGE say."
  (labels ((each (key) (mapcar #'rest (remove key options :key #'first :test-not #'eq)))
           (all (key) (apply #'append (each key))))
    (let ((used (mapcar #'the-package (if (each :use) (all :use) '(:common-lisp))))
          (package (or (find-package name) (make-package name :use '()))))
      (rename-package package (package-name package)
                      (union (mapcar #'string (all :nicknames)) (package-nicknames package)
                             :test #'string=))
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
  (dolist (key '(:size :documentation))
    (when (> (count key options :key #'first) 1)
      (bad-syntax "defpackage takes only one ~s" key))))

(defmacro defpackage (name &rest options)
  "Defines a package, as in (defpackage :puzzle (:use :cl) (:export :solve)). The other options are
:nicknames, :shadow, :import-from, :shadowing-import-from, :intern, :documentation and :size."
  (dolist (option options)
    (unless (and (consp option)
                 (member (first option) '(:use :export :nicknames :shadow :import-from :intern
                                          :shadowing-import-from :documentation :size)))
      (bad-syntax "~s is not an option of defpackage" option)))
  (check-package-options options)
  `(define-package ',name ',options))

(defmacro in-package (name)
  "Makes the package called NAME the current one, in which symbols are read."
  `(setq *package* (the-package ,(if (typep name '(cons (eql quote))) name `',name))))
