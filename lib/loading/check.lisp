;;;; Looking a program over without running it, for `tilelisp check`.
;;;;
;;;; Definitions are made, since macros and the judging of calls need them. Any other form is only
;;;; compiled.

(defparameter *definers*
  '(defun defmacro define-compiler-macro define-symbol-macro define-modify-macro defsetf
    define-setf-expander defstruct defclass define-condition defgeneric defmethod deftype
    define-method-combination defpackage in-package declaim)
  "The macros whose forms are evaluated.")

(defparameter *harmless-functions*
  '(+ - * / 1+ 1- expt list cons append make-hash-table concatenate string
    make-pathname merge-pathnames pathname-directory directory-namestring
    export import shadow use-package find-package proclaim
    set-macro-character get-macro-character make-dispatch-macro-character
    set-dispatch-macro-character)
  "The functions that may be called: they make values, or settle how the rest is read.")

(defvar *checked-files* '() "The truenames of the files that this check has begun.")
(defvar *checked-names* '() "A list of ((namespace name) . position) for this file's definitions.")
(defvar *loads-met* '() "The sites of the calls of LOAD and REQUIRE in this top-level form.")
(defvar *undoers* '() "Functions that take back the definitions that this check has made.")

;;; Forms

(defun harmless-p (form)
  "True if evaluating FORM runs nothing of the user's."
  (cond ((symbolp form) (boundp form))
        ((or (literal-p form) (member (form-operator form) '(function lambda))) t)
        (t (and (member (first form) *harmless-functions*) (built-in-p (first form))
                (ignore-errors (every #'harmless-p (rest form)))))))

(defun warn-here (warning)
  "Has WARNING given for the top-level form that is being checked."
  (push (make-doubt :warning warning nil) (review-late *review*)))

(defun compile-only (form positions)
  "Compiles FORM, and does not run it."
  (evaluate `(let () (if nil ,form)) positions))

(defun evaluate-or-warn (form positions)
  "Evaluates FORM. An error becomes a warning, if the compiler has not made it one already."
  (handler-case (evaluate form positions)
    (error (condition)
      (note-unread-text :unknown)
      (unless (or (typep condition 'cell-error)
                  (find condition (append (review-early *review*) (review-late *review*))
                        :key (lambda (doubt) (form-operator (doubt-datum doubt)))))
        (warn-here (fault-warning condition))))))

(defun note-checked-definition (namespace name)
  "Warns if this file has defined NAME in NAMESPACE before."
  (let ((earlier (cdr (assoc (list namespace name) *checked-names* :test #'equal))))
    (push (cons (list namespace name) *top-level-position*) *checked-names*)
    (when earlier
      (warn-here (code-warning 'code-style-warning "~s is defined twice: also at line ~d"
                               (list name (position-line earlier)))))))

(defun remember-function (name)
  "Arranges for the function NAME to get back the definition that it has now."
  (let ((old (and (names-function-p name) (untraced (fdefinition name)))))
    (unless (and (fboundp name) (not old))
      (push (lambda () (if old (define-function name old) (fmakunbound name))) *undoers*))))

(defun check-variable-definition (form positions)
  "Declares the variable that FORM defines, and gives it its value if it has none and that is easy."
  (destructuring-bind (operator name &optional (value nil valuep) &rest documentation) form
    (declare (ignore documentation))
    (when (and valuep (not (eq operator 'defparameter)))
      (note-checked-definition :variable name))
    (cond ((or (boundp name) (not (harmless-p value)))
           (unless (constantp name) (make-special name))
           (compile-only form positions))
          (t (unless (eq operator 'defconstant) (push (lambda () (makunbound name)) *undoers*))
             (evaluate-or-warn form positions)))))

(defun users-expansion (form)
  "Returns the expansion of FORM if it is a sound use of a macro of the user's, or else NIL."
  (let ((expander (and (symbolp (first form)) (macro-function (first form)))))
    (and expander (not (library-function-p expander)) (ignore-errors (macroexpand-1 form)))))

(defun check-form (form positions)
  "Looks over the top-level FORM."
  (let* ((operator (and (ignore-errors (list-length form)) (first form)))
         (name (and operator (symbolp (second form)) (second form)))
         (expansion (and operator (users-expansion form))))
    (cond (expansion (check-form expansion positions))
          ((member operator '(progn eval-when))
           (dolist (part (if (eq operator 'progn) (rest form) (cddr form)))
             (check-form part positions)))
          ((and name (member operator '(defvar defparameter defconstant)))
           (check-variable-definition form positions))
          ((or (member operator *definers*) (and operator (harmless-p form)))
           (when (and name (member operator '(defun defmacro)))
             (note-checked-definition :function name))
           (when (and name (eq operator 'defun)) (remember-function name))
           (evaluate-or-warn form positions))
          (t (compile-only form positions)))))

;;; Files

(defun follow-load (site top-level-form)
  "Checks the file that the call at SITE, within TOP-LEVEL-FORM, would load, if that can be told."
  (let* ((argument (second (site-form site)))
         (argument (if (eq (form-operator argument) 'compile-file) (second argument) argument))
         (file (and (harmless-p argument) (ignore-errors (eval argument))))
         (source (and file (ignore-errors (find-source file)))))
    (cond (source (check-file source))
          (t (note-unread-text :unknown)
             (when (and file (equal top-level-form (list 'load argument)))
               (warn-here (fault-warning (nth-value 1 (ignore-errors (missing-source file))))))))))

(defun check-top-level-form (form positions)
  "Looks over FORM, and then the files that it would load."
  (let ((*loads-met* '()))
    (check-form form positions)
    (dolist (site (reverse *loads-met*))
      (follow-load site form))))

(defun check-file (source)
  "Looks over the file SOURCE, unless that has been done."
  (unless (member (truename source) *checked-files* :test #'equal)
    (push (truename source) *checked-files*)
    (let ((*checked-names* '()))
      (call-in-source (lambda ()
                        (map-forms-past-faults #'check-top-level-form source
                                               (lambda (condition skipped)
                                                 (warn-here (fault-warning condition))
                                                 (note-unread-text skipped))))
                      source))))

(defun note-checked-use (kind datum site)
  "The observer for *ON-USE* during a check."
  (when (and (eq kind :call) (member datum '(load require))
             (ignore-errors (> (list-length (site-form site)) 1)))
    (if (in-function-p site) (note-unread-text :unknown) (push site *loads-met*)))
  (note-style kind datum site))

(defun check-files (sources)
  "Looks over the files SOURCES as one program, and gives its warnings to *ON-WARNING*.
Its macros and types stay defined. Returns the keys of the warnings."
  (let ((*checked-files* '())
        (*undoers* '())
        (*standard-output* (make-broadcast-stream))
        (review nil))
    (unwind-protect
         (call-under-review (lambda ()
                              (setq review *review*)
                              (let ((*on-use* #'note-checked-use))
                                (mapc #'check-file sources)))
                            :check)
      (mapc #'funcall *undoers*))
    (loop for key being the hash-keys of (review-said review) collect key)))
