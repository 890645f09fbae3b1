;;;; Moving symbols into and out of packages, and settling the conflicts between their names.
;;;;
;;;; A package has two tables from names to symbols, the internal and the external, and inherits
;;;; the external symbols of the packages that it uses. All that is here keeps one rule: in a
;;;; package, a name stands for at most one symbol. Where the standard asks for an error, a symbol
;;;; with which the user has defined nothing gives way instead, since it was most likely just typed
;;;; too early.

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

;;; The tables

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

;;; Conflicts

(defun check-names-differ (symbols package)
  "Signals an error if two of SYMBOLS, which PACKAGE is to see, have one name."
  (let ((named (make-hash-table :test #'equal)))
    (dolist (symbol symbols)
      (let ((other (shiftf (gethash (symbol-name symbol) named symbol) symbol)))
        (unless (eq other symbol)
          (package-fault package "~s and ~s would have one name in ~a" other symbol
                         (package-name package)))))))

(defun built-in-name-p (symbol)
  "True if SYMBOL is one of tilelisp's own additions to the language."
  (member (symbol-package symbol) (list (find-package :tilelisp) (find-package :ext))))

(defun hidden-symbols (symbol package)
  "Returns the standard's and the user's symbols that PACKAGE would inherit but for SYMBOL."
  (loop for used in (package-use-list package)
        for (found status) = (multiple-value-list (find-symbol (symbol-name symbol) used))
        when (and (eq status :external) (not (built-in-name-p found))) collect found))

(defun dispensable-symbol-p (symbol package)
  "True if SYMBOL belongs to PACKAGE and the user has defined nothing with it."
  (and (eq (symbol-package symbol) package)
       (not (boundp symbol))
       (not (find-class symbol nil))
       (or (not (fboundp symbol))
           (let ((twin (find-symbol (symbol-name symbol) :system)))
             (and (built-in-name-p twin)
                  (fboundp twin)
                  (eq (or (macro-function twin) (fdefinition twin))
                      (or (macro-function symbol) (fdefinition symbol))))))))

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

;;; The standard functions

(defun unintern (symbol &optional (package *package*))
  "Removes SYMBOL from PACKAGE. Returns true if it was there."
  (let ((package (the-package package)))
    (when (member symbol (package-shadowing-symbols package))
      (check-names-differ (hidden-symbols symbol package) package))
    (remove-symbol symbol package)))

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
