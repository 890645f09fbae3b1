;;;; The builtins that a solver needs while its files are loaded.
;;;;
;;;; A solver that reads *GOAL* calls no builtin, yet under grade it fails if the file says
;;;; (defparameter *goal* (goal-board)). That call was over before the check began. So we read the
;;;; loaded files again, and compile each top-level form without running it, to hear what it uses.
;;;; From the solver we then go to the forms that give a meaning to the names in it, and so on.
;;;; A form that only tries the solver out is never reached, and may use what it likes.
;;;;
;;;; A GLOBAL here is a pair (namespace . name), whose namespace is :FUNCTION or :VARIABLE.

(defstruct (loaded-form (:conc-name loaded-) (:copier nil))
  "What one top-level form does with globals. Each slot but the last is a list of them."
  (defines '())                         ; whatever they meant before
  (extends '())                         ; by a method, or by an assignment that is the whole form
  (uses '())
  (changes '())
  (uses-at-once '())                    ; those of the USES that are not in a function's definition
  (changes-at-once '())
  (called '()))                         ; the builtins that its macros and #. have called

;;; Hearing what a form uses

(defun quoted-global (namespace form)
  "Returns the global of NAMESPACE that FORM names with a quote, or NIL."
  (and (quoted-name-p form) (cons namespace (second form))))

(defun place-global (place site)
  "Returns the global that is changed by assigning PLACE at SITE, or NIL. For (gethash key *table*)
it is the variable *TABLE*."
  (cond ((symbolp place)
         (and (not (member place (local-names site :variable))) (cons :variable place)))
        ((not (finite-list-p place)) nil)
        (t (case (first place)
             ((symbol-function fdefinition) (quoted-global :function (second place)))
             ((gethash nth) (place-global (third place) site))
             (t (place-global (second place) site))))))

(defun runs-at-once-p (site)
  "True unless the code at SITE is within a definition, and so waits to be called."
  (not (enclosing-site site '(defun defmethod defgeneric defmacro defstruct defclass))))

(defun hear-use (global site loaded)
  "Notes in LOADED that GLOBAL is used at SITE."
  (pushnew global (loaded-uses loaded) :test #'equal)
  (when (runs-at-once-p site)
    (pushnew global (loaded-uses-at-once loaded) :test #'equal)))

(defun hear-change (global site loaded)
  "Notes in LOADED that GLOBAL is changed at SITE."
  (push global (loaded-changes loaded))
  (when (runs-at-once-p site)
    (push global (loaded-changes-at-once loaded)))
  (when (eql (site-position site) *top-level-position*)
    (push global (loaded-extends loaded))))

(defun quotes-function-p (site)
  "True if the quotation at SITE may stand for a function. A builtin's name, such as NEIGHBORS, is
taken for a mere word unless it is given to the likes of MAPCAR."
  (let ((form (site-form site))
        (caller (form-operator (outer-form site))))
    (and (quoted-name-p form)
         (or (not (names-built-in-p (second form)))
             (and (symbolp caller) (eq (first (info caller :argument-types)) 'callable))))))

(defun hear-form (site loaded)
  "Notes in LOADED what the form at SITE defines, calls and changes."
  (let ((form (site-form site)))
    (hear-use (cons :function (first form)) site loaded)
    (when (finite-list-p form)
      (case (first form)
        ((defun defmacro defgeneric) (push (cons :function (second form)) (loaded-defines loaded)))
        ((defvar defparameter defconstant)
         (push (cons :variable (second form)) (loaded-defines loaded)))
        (defmethod (push (cons :function (second form)) (loaded-extends loaded)))
        (quote (when (quotes-function-p site)
                 (hear-use (quoted-global :function form) site loaded))))
      (dolist (place (assigned-variables form))
        (let ((global (place-global place site)))
          (when global (hear-change global site loaded)))))))

(defun hear-top-level-form (form positions loaded)
  "Compiles FORM, which has POSITIONS, and notes in LOADED what it does."
  (let ((*on-code* nil)
        (*on-use* (lambda (kind name site)
                    (case (and site kind)
                      (:call (hear-form site loaded))
                      ((:function :variable) (hear-use (cons kind name) site loaded))
                      (:lambda (when (and name (enclosing-site site '(defstruct)))
                                 (push (cons :function name) (loaded-defines loaded)))))
                    nil)))
    (if (eq (form-operator form) 'in-package)
        (evaluate form positions)
        (compile-only form positions))))

(defun loaded-forms ()
  "Returns a LOADED-FORM for each top-level form of the files that have been loaded, in order.
A file that has been spoilt since counts as far as it can still be read."
  (let ((finished '())
        (current (make-loaded-form))
        (*standard-output* (make-broadcast-stream)))
    (labels ((note-call (built-in) (pushnew built-in (loaded-called current)))
             (hear (form positions)
               (hear-top-level-form form positions current)
               (push (shiftf current (make-loaded-form)) finished))
             (hear-files ()
               (loop for (file . package) in (reverse *loaded-sources*)
                     do (ignore-errors
                         (with-open-file (stream file)
                           (call-in-source (lambda ()
                                             (setq *package* package)
                                             (map-source-forms #'hear stream))
                                           file))))))
      (call-watching-built-ins #'note-call #'hear-files))
    (nreverse finished)))

;;; From the solver to the forms that it depends on

(defun table-of-givers (forms additions)
  "Returns a table from each global to those of FORMS that give it its meaning: its last definition,
and the forms after that for which the function ADDITIONS lists it."
  (let ((givers (make-hash-table :test #'equal)))
    (dolist (form forms givers)
      (dolist (global (funcall additions form))
        (push form (gethash global givers)))
      (dolist (global (loaded-defines form))
        (setf (gethash global givers) (list form))))))

(defun forms-reached (globals givers &optional namespace)
  "Returns the forms that the table GIVERS has for GLOBALS, for the globals that those use, and so
on. Given a NAMESPACE, it follows only the globals in that."
  (let ((seen (make-hash-table :test #'equal))
        (reached '()))
    (labels ((visit (global)
               (when (and (member namespace (list nil (car global)))
                          (not (shiftf (gethash global seen) t)))
                 (dolist (form (gethash global givers))
                   (push form reached)
                   (mapc #'visit (loaded-uses form))))))
      (mapc #'visit globals))
    (remove-duplicates (nreverse reached) :from-end t)))

(defun functions-called (form definitions)
  "Returns the forms, from the table DEFINITIONS, of the functions that FORM calls as it loads."
  (forms-reached (loaded-uses-at-once form) definitions :function))

(defun changes-while-loading (form definitions)
  "Returns the globals that FORM changes as it loads, itself or by a function among DEFINITIONS."
  (append (loaded-changes-at-once form)
          (loop for called in (functions-called form definitions)
                append (loaded-changes called))))

(defun built-ins-while-loading (form definitions)
  "Returns the builtins that FORM uses as it loads, itself or by a function among DEFINITIONS."
  (let ((uses (append (reverse (loaded-uses-at-once form))
                      (loop for called in (functions-called form definitions)
                            append (reverse (loaded-uses called))))))
    (append (reverse (loaded-called form))
            (loop for (namespace . name) in uses
                  when (and (eq namespace :function) (symbolp name) (names-built-in-p name))
                    collect (fdefinition name)))))

(defun forms-needed (globals forms definitions)
  "Returns those of FORMS that code which uses GLOBALS depends on. A variable that the code itself
changes, such as a count of nodes, is not set up by the forms that merely run that code."
  (let ((own (loop for form in (forms-reached globals definitions :function)
                   append (loaded-changes form))))
    (flet ((set-up-by (form)
             (append (loaded-extends form)
                     (set-difference (changes-while-loading form definitions) own :test #'equal))))
      (forms-reached globals (table-of-givers forms #'set-up-by)))))

(defun globals-in-code (function)
  "Returns the globals by which FUNCTION may lead to the files: its name, and those in its code."
  (cons (cons :function (function-name function))
        (loop for (operation . operands) in (instructions-of function)
              for constant = (cdr (assoc #\K operands))
              append (typecase constant
                       (function (globals-in-code constant))
                       (symbol (list (cons (if (string= operation "GLOBAL") :variable :function)
                                           constant)))))))

(defun built-ins-needed-to-load (function)
  "Returns the builtins that are used in loading what FUNCTION depends on."
  (let* ((forms (loaded-forms))
         (definitions (table-of-givers forms #'loaded-extends)))
    (loop for form in (forms-needed (globals-in-code (untraced function)) forms definitions)
          append (built-ins-while-loading form definitions))))
