;;;; COMPILE-FILE.
;;;;
;;;; Each top-level form is compiled and not run, which gives its warnings and the expansions of the
;;;; user's macros. Those go into the compiled file with the form (compiled-files.lisp).
;;;;
;;;; Course code often leans on what only loading does, such as a package that an earlier LOAD
;;;; makes. So a form that cannot be read or saved gets a warning, and the file from there on is
;;;; kept as text. Loading it then works if loading the source would.

(defvar *compile-verbose* nil "True if COMPILE-FILE names the files that it reads and writes.")
(defvar *compile-print* nil "True if COMPILE-FILE shows the start of each form.")

(defparameter *compile-time-definers*
  '(defmacro define-compiler-macro define-symbol-macro define-modify-macro defsetf
    define-setf-expander defstruct defclass define-condition deftype define-method-combination
    declaim defconstant)
  "The macros whose top-level forms are also evaluated while their file is compiled.")

;;; One form

(defmacro or-give-up (form)
  "Returns the values of FORM. If that fails, the file is kept as text from the current form on."
  `(handler-case ,form (error (condition) (throw 'give-up condition))))

(defun expansion-recorder (hook)
  "Returns a value for *MACROEXPAND-HOOK* that works through HOOK, and notes the expansions of the
user's macros. It leaves out those that such a macro asks for itself, as it will not run again."
  (lambda (expander form environment)
    (cond ((not (library-function-p expander))
           (let ((expansion (let ((*new-expansions* nil))
                              (funcall hook expander form environment))))
             (if (eq expansion form) form (note-expansion form expansion))))
          ((and *new-expansions* (typep form '(cons (eql load-time-value) cons)))
           (second form))
          (t (funcall hook expander form environment)))))

(defun note-compiled-use (kind datum site)
  "The observer for *ON-USE* while a file is compiled. What it loads may define anything."
  (when (and (eq kind :call) (member datum '(load require)))
    (note-unread-text :unknown))
  (note-style-of-use kind datum site))

(defun compile-without-running (form environment)
  "Compiles FORM in ENVIRONMENT for its warnings and its expansions."
  (let ((*on-use* #'note-compiled-use))
    (evaluate-in-environment `(let () (if nil ,form)) environment)))

(defun evaluate-while-compiling (form environment)
  "Evaluates FORM in ENVIRONMENT. If it is to be loaded too, it has been compiled already."
  (let ((*new-expansions* nil)
        (*on-code* nil))
    (evaluate-in-environment form environment)))

(defun define-for-later-forms (form environment)
  "Makes what FORM defines known to the rest of the file. If that fails, loading will tell why.
But without its package the rest would be read wrongly, so that failure ends the compiling."
  (let ((operator (top-level-operator form environment)))
    (cond ((member operator '(defvar defparameter))
           (ignore-errors (make-special (second form))))
          ((member operator *compile-time-definers*)
           (ignore-errors (evaluate-while-compiling form environment)))
          ((member operator '(defpackage in-package))
           (or-give-up (evaluate-while-compiling form environment))))))

(defun compile-top-level-form (form environment times)
  "Does for FORM all that COMPILE-FILE should, given the TIMES at which it is wanted."
  (when (top-level-operator form environment)
    (note-top-level-definition form))
  (when (member :load times)
    (compile-without-running form environment))
  (if (member :compile times)
      (evaluate-while-compiling form environment)
      (define-for-later-forms form environment)))

(defun compile-form (form positions print)
  "Compiles FORM, which has been read from the file, and returns its table of expansions."
  (when print
    (let ((*print-length* 2) (*print-level* 2) (*print-pretty* nil))
      (format t "~&; compiling ~s~%" form)))
  (let ((*new-expansions* (make-hash-table :test #'eq)))
    (map-top-level-forms #'compile-top-level-form form positions)
    (give-early-warnings)
    *new-expansions*))

;;; One file

(defun compile-next-form (input saver output print)
  "Writes a record to OUTPUT for the next form of INPUT. Returns NIL if there is none."
  (multiple-value-bind (form positions start) (or-give-up (read-with-positions input input))
    (unless (eq form input)
      (setq *top-level-position* start)
      (let ((expansions (compile-form form positions print)))
        (or-give-up (write-form form positions expansions saver output)))
      t)))

(defun compile-forms (input saver output print)
  "Writes a record to OUTPUT for each form of INPUT, or for its rest once a form has failed."
  (when *in-compilation-unit* (note-unread-text :unknown))
  (let* ((*top-level-position* nil)
         (*names-defined* (make-hash-table :test #'equal))
         (offset 0)
         (failure (catch 'give-up
                    (loop while (compile-next-form input saver output print)
                          do (setq offset (file-position input))))))
    (when failure
      (warn-here (fault-warning failure))
      (note-unread-text :unknown)
      (write-record :rest (list offset) output))))

(defun compiled-text (source print external-format)
  "Compiles the file SOURCE, and returns the text of the compiled file."
  (let* ((name (native-name source))
         (text (with-open-file (stream source :external-format external-format)
                 (stream-contents stream)))
         (input (make-source-stream text (register-source name text) 1 1))
         (saver (make-saver))
         (*compile-file-pathname* source)
         (*compile-file-truename* (truename source))
         (*package* *package*)
         (*readtable* *readtable*)
         (*macroexpand-hook* (expansion-recorder *macroexpand-hook*)))
    (with-output-to-string (output)
      (write-opening name text saver output)
      (call-with-warnings (lambda () (compile-forms input saver output print)) :check)
      (write-record :end '() output))))

(defun compile-file-pathname (file &key output-file &allow-other-keys)
  "Returns the pathname of the file that COMPILE-FILE would write, given the same arguments."
  (let ((default (make-pathname :type "fasl"
                                :defaults (or (find-source file) (merge-pathnames file)))))
    (if output-file (merge-pathnames output-file default) default)))

(defun compile-file (file &key output-file (verbose *compile-verbose*) (print *compile-print*)
                            (external-format :default))
  "Compiles the source FILE into a .fasl file for LOAD, and warns of its mistakes. Returns the new
file, whether there were warnings, and whether any was more than a matter of style."
  (let* ((source (or (find-source file) (missing-source file)))
         (output (compile-file-pathname source :output-file output-file)))
    (when (equal (probe-file output) (truename source))
      (file-trouble output "compiling ~a would overwrite it" "give another name as :output-file"))
    (when verbose (format t "~&; compiling ~s~%" (truename source)))
    (multiple-value-bind (text warningsp failurep)
        (call-counting-warnings (lambda () (compiled-text source print external-format)))
      (let ((result (store-compiled-file output text)))
        (when verbose (format t "~&; wrote ~s~%" result))
        (values result warningsp failurep)))))
