;;;; Looking over a top-level form without running it. files.lisp does this for whole files.
;;;;
;;;; Definitions are made, since macros and the judging of calls need them. Any other form is only
;;;; compiled, unless EVAL-WHEN says that the compiler needs it.
;;;; Nothing is undone afterwards, so a check belongs in a process that is thrown away.

(defparameter *definers*
  '(defun defmacro define-compiler-macro define-symbol-macro define-modify-macro defsetf
    define-setf-expander defstruct defclass define-condition defgeneric defmethod deftype
    define-method-combination defpackage in-package declaim
    asdf:defsystem uiop:define-package)
  "The macros whose forms are evaluated.")

(defparameter *harmless-functions*
  '(+ - * / 1+ 1- expt list cons append make-hash-table concatenate string
    make-pathname merge-pathnames pathname-directory directory-namestring truename pathname
    uiop:getcwd uiop:subpathname uiop:pathname-directory-pathname asdf:system-relative-pathname
    export import shadow use-package find-package proclaim
    set-macro-character get-macro-character make-dispatch-macro-character
    set-dispatch-macro-character)
  "The functions that may be called: they make values, or settle how the rest is read.")

(defvar *needed-now* nil "True within an EVAL-WHEN whose forms the compiler is to run.")
(defvar *loads-met* '() "The sites of the calls in this top-level form that load something.")

(defun harmless-p (form)
  "True if evaluating FORM runs nothing of the user's."
  (cond ((symbolp form) (boundp form))
        ((or (literal-p form) (member (form-operator form) '(function lambda))) t)
        (t (and (member (first form) *harmless-functions*) (built-in-p (first form))
                (ignore-errors (every #'harmless-p (rest form)))))))

(defun compile-only (form positions)
  "Compiles FORM, and does not run it."
  (evaluate `(let () (if nil ,form)) positions))

(defun registers-folder-p (form)
  "True if FORM only tells ASDF of a folder in which to look for systems."
  (and (member (first form) '(push pushnew))
       (member (third form) '(asdf:*central-registry* ql:*local-project-directories*))
       (harmless-p (second form))
       (every #'harmless-p (cdddr form))))

(defun fault-noted-p (condition)
  "True if the compiler has made CONDITION a candidate for a warning, in this top-level form."
  (flet ((noted-among-p (candidates)
           (loop for candidate in candidates
                 while (eql (candidate-origin candidate) *top-level-position*)
                 thereis (eq (form-operator (candidate-datum candidate)) condition))))
    (or (noted-among-p (pass-early *pass*)) (noted-among-p (pass-late *pass*)))))

(defun place-running-error (condition form)
  "Gives CONDITION, which the top-level FORM is signalling as it runs, a position: that of the call
that has failed or, if it is a definition that has, of the part that the message names."
  (let ((running (backtrace-position (running-frames 1))))
    (unless (or (condition-position condition) (condition-met-in-compiling condition))
      (setf (condition-position condition)
            (if (member (first form) *definers*)
                (part-bounds *top-level-position* form (malformed-cell condition form))
                running)))))

(defun evaluate-or-warn (form positions)
  "Evaluates FORM. An error becomes a warning, if the compiler has not made it one already."
  (handler-case (handler-bind ((error (lambda (condition) (place-running-error condition form))))
                  (evaluate form positions))
    (error (condition)
      (if *checked-definition*
          (excuse-calls-of *checked-definition*)
          (note-unread-text :unknown))
      (unless (or (typep condition 'cell-error)
                  (fault-noted-p condition))
        (warn-here (fault-warning condition))))))

(defun check-variable-definition (form positions)
  "Declares the variable that FORM defines, and gives it its value if it has none and that is
easy. A constant always gets its value, as it may in any compiler."
  (destructuring-bind (operator name &optional value &rest documentation) form
    (declare (ignore documentation))
    (cond ((or (boundp name)
               (not (or *needed-now* (eq operator 'defconstant) (harmless-p value))))
           (unless (constantp name) (make-special name))
           (compile-only form positions))
          (t (evaluate-or-warn form positions)))))

(defun users-expansion (form)
  "Returns the expansion of FORM if it is a sound use of a macro of the user's, or else NIL."
  (and (users-macro-p (first form)) (ignore-errors (macroexpand-1 form))))

(defun check-other-form (form positions)
  "Looks over FORM, which is no definition. Runs it if it is needed now, unless it loads something,
since that is followed instead."
  (let ((loads *loads-met*))
    (compile-only form positions)
    (when (and *needed-now* (eq loads *loads-met*))
      (let ((*on-code* nil) (*on-use* nil))
        (handler-case (evaluate form positions)
          (error () (note-unread-text :unknown)))))))

(defun compile-time-p (situations)
  "True if SITUATIONS, from an EVAL-WHEN, say that its forms are to run when it is compiled."
  (and (finite-list-p situations) (intersection situations '(:compile-toplevel compile))))

(defun check-forms (forms positions)
  "Looks over the top-level FORMS in turn."
  (dolist (form forms)
    (check-form form positions)))

(defun check-form (form positions)
  "Looks over the top-level FORM."
  (let* ((operator (and (finite-list-p form) (first form)))
         (name (and operator (symbolp (second form)) (second form)))
         (expansion (and operator (users-expansion form))))
    (when operator (note-top-level-definition form))
    (cond (expansion (check-form expansion positions))
          ((eq operator 'progn) (check-forms (rest form) positions))
          ((eq operator 'eval-when)
           (let ((*needed-now* (or *needed-now* (compile-time-p (second form)))))
             (check-forms (cddr form) positions)))
          ((and name (member operator '(defvar defparameter defconstant)))
           (check-variable-definition form positions))
          ((and operator
                (or (member operator *definers*) (harmless-p form) (registers-folder-p form)))
           (let ((*checked-definition* (and (member operator '(defun defmacro)) name)))
             (when *checked-definition* (setf (gethash name *names-used*) '()))
             (evaluate-or-warn form positions)))
          (t (check-other-form form positions)))))
