;;;; The top-level forms of a file, by the rules of COMPILE-FILE (the standard's section 3.2.3.1).
;;;;
;;;; The parts of a PROGN, LOCALLY, MACROLET, SYMBOL-MACROLET or EVAL-WHEN at top level are at top
;;;; level too, and so is the expansion of a macro there. Each form that is left is wanted at
;;;; certain times: a list of :COMPILE and :LOAD, which EVAL-WHEN changes for the forms within it.

(defvar *compile-file-pathname* nil "The file that is being compiled, as it was named.")
(defvar *compile-file-truename* nil "The absolute pathname of the file that is being compiled.")

(defvar *new-expansions* nil
  "NIL, or a table in which to collect what will be *SAVED-EXPANSIONS* when this form is loaded.")

(defun note-expansion (form expansion)
  "Notes that FORM is to stand for EXPANSION when it is loaded. Returns EXPANSION."
  (when *new-expansions*
    (setf (gethash form *new-expansions*)
          (append (gethash form *new-expansions*) (list expansion))))
  expansion)

(defun times-within (situations times)
  "Returns the times of the body of an EVAL-WHEN with SITUATIONS, which is itself wanted at TIMES."
  (flet ((situationp (keyword old-name) (intersection (list keyword old-name) situations)))
    (append (and (or (situationp :compile-toplevel 'compile)
                     (and (situationp :execute 'eval) (member :compile times)))
                 '(:compile))
            (and (situationp :load-toplevel 'load) '(:load)))))

(defmacro this-environment (&environment environment)
  "Returns the environment in which it is compiled."
  `',environment)

(defun environment-within (definer definitions body environment)
  "Returns ENVIRONMENT with what (DEFINER DEFINITIONS . BODY) adds for the forms of BODY."
  (evaluate-in-environment
   `(,definer ,definitions ,@(nth-value 1 (parse-body body)) (this-environment))
   environment))

(defun top-level-operator (form environment)
  "Returns the symbol that FORM starts with if it keeps the library's meaning, :USERS-MACRO for a
macro of the user's, and otherwise NIL."
  (let ((name (and (ignore-errors (list-length form)) (first form))))
    (when (and name (symbolp name))
      (let ((expander (macro-function name environment)))
        (cond ((and expander (not (library-function-p expander))) :users-macro)
              ((not (names-function-p name)) name))))))

(defun visit-top-level-form (function form environment times)
  "Calls FUNCTION with each innermost top-level form in FORM, its environment and its times.
A form that is written wrongly counts as innermost, so that the compiler will say what is wrong."
  (labels ((visit (forms environment times)
             (dolist (part forms) (visit-top-level-form function part environment times)))
           (visit-whole () (funcall function form environment times))
           (visit-body (definer definitions body)
             (let ((inner (ignore-errors
                           (environment-within definer definitions body environment))))
               (if inner (visit (parse-body body) inner times) (visit-whole))))
           (visit-eval-when (situations body)
             (let ((inner-times (if (member :load times)
                                    (times-within situations times)
                                    (and (intersection '(:execute eval) situations) times))))
               (note-expansion form (and (member :load inner-times) `(progn ,@body)))
               (when inner-times (visit body environment inner-times)))))
    (call-at-form
     (lambda ()
       (case (top-level-operator form environment)
         (progn (visit (rest form) environment times))
         (locally (visit-body 'symbol-macrolet '() (rest form)))
         ((macrolet symbol-macrolet) (visit-body (first form) (second form) (cddr form)))
         (eval-when (if (listp (second form))
                        (visit-eval-when (second form) (cddr form))
                        (visit-whole)))
         (:users-macro (let ((expansions (ignore-errors (list (macroexpand-1 form environment)))))
                         (if expansions (visit expansions environment times) (visit-whole))))
         (t (visit-whole))))
     form environment)))

(defun map-top-level-forms (function form positions)
  "Does VISIT-TOP-LEVEL-FORM for a FORM that has been read from a file, with its POSITIONS."
  (visit-top-level-form function form (top-level-environment form positions) '(:load)))

(defun load-as-if-compiled (source &key (external-format :default))
  "Has the effects of compiling the file SOURCE and loading the result, in one pass that writes
nothing. A form that is wanted at both times is evaluated once."
  (let ((*compile-file-pathname* (merge-pathnames source))
        (*compile-file-truename* (truename source))
        (*new-expansions* nil))
    (flet ((run (form environment times)
             (declare (ignore times))
             (evaluate-in-environment form environment)))
      (with-open-file (stream source :external-format external-format)
        (load-forms (lambda (form positions) (map-top-level-forms #'run form positions))
                    stream *compile-file-pathname*)))))
