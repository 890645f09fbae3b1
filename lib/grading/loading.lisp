;;;; Loading a submission, in the confined process.
;;;;
;;;; An error ends only the top-level form that it is in. The supervisor is asked before each form,
;;;; so it knows which to blame if this process has to be killed, and can have that one left out.

(defstruct (form-place (:type list) (:copier nil))
  "Where a top-level form starts."
  file line column)

(defvar *loading* '() "The place of each top-level form that is being evaluated, innermost first.")
(defvar *skeleton* '() "The top-level forms of the file that students start from, spelt out.")

;;; Errors

(defun error-place-text (position)
  "Returns the words for POSITION, which is in an offered file. There are none for the line of the
top-level form that is being loaded, since the report of its fault starts with that."
  (let ((file (position-source-name position))
        (line (position-line position))
        (form (first *loading*)))
    (cond ((and form (equal file (form-place-file form)) (eql line (form-place-line form))) nil)
          ((equal file (named-file-name (first *offered-files*))) (format nil "line ~d" line))
          (t (format nil "~a, line ~d" file line)))))

(defun missing-name-text (name)
  "Returns the words for a function NAME that the submission lacks in the current package."
  (let ((namesake (find-if #'replaced-p (remove name (find-all-symbols (symbol-name name))))))
    (if namesake
        (format nil "~a is defined in the package ~a, but is needed in ~a" name
                (package-name (symbol-package namesake)) (package-name *package*))
        (format nil "your file does not define ~a" name))))

(defun explain-error (condition position)
  "Returns the message of CONDITION, with its line and a hint if POSITION is in the submission."
  (let* ((*print-case* :upcase) (*print-base* 10)
         (position (or (condition-position condition) position))
         (known (and position (file-named (position-source-name position) *offered-files*)))
         (name (and (typep condition 'undefined-function) (cell-error-name condition))))
    (format nil "~a~@[ (~a)~]~@[; hint: ~a~]"
            (if (and name (symbolp name) (eq name (find-symbol (symbol-name name)))
                     (or (not known) (not (or (fboundp name) (standard-symbol-p name)))))
                (missing-name-text name)
                (error-text condition))
            (and known (error-place-text position))
            (cond ((typep condition 'file-error)
                   "a submission can only read, and only its own files and --support files")
                  (known (ignore-errors (choose-hint condition position)))))))

(defun breakage (condition)
  "If CONDITION shows a program that is simply broken, and not one that refuses its arguments,
returns the name of the standard type that says so."
  (and (standard-symbol-p (class-name (class-of condition)))
       (not (typep condition 'pattern-mismatch))
       (find-if (lambda (type) (typep condition type))
                '(undefined-function unbound-variable program-error storage-condition))))

(defun observe-submission (function &rest options)
  "Like OBSERVE, but the outcome says more of an error."
  (multiple-value-bind (outcome condition position) (apply #'observe function options)
    (when (and condition (not (outcome-ending outcome)))
      (setf (outcome-explanation outcome) (explain-error condition position)))
    (when condition
      (setf (outcome-types outcome) (loop for class in (class-precedence (class-of condition))
                                          collect (string (class-name class)))
            (outcome-breakage outcome) (and (breakage condition) (string (breakage condition)))))
    outcome))

(defun observe-effects (function)
  "Returns the outcome of FUNCTION, whose values do not matter."
  (observe-submission (lambda () (funcall function) (make-outcome))))

;;; Forms and files

(defun report-load-fault (position text)
  "Tells the supervisor of TEXT, which went wrong at POSITION."
  (tell-supervisor :fault (position-source-name position) (position-line position) text))

(defun run-top-level-form (form positions start)
  "Evaluates FORM, which is at the position START, and reports any error."
  (when (member form *skeleton* :test #'spelt-like-p)
    (push start *skeleton-positions*))
  (let ((outcome (observe-effects (lambda () (evaluate form positions)))))
    (ecase (outcome-ending outcome)
      (:exit (report-load-fault start "quit ended the loading")
             (throw 'loaded nil))
      (:full (ask-supervisor :full (outcome-error outcome)))
      ((nil) (when (outcome-error outcome)
               (report-load-fault start (explained-error outcome)))))))

(defun load-form (form positions)
  "Evaluates the top-level FORM if the supervisor agrees."
  (let* ((start *top-level-position*)
         (place (make-form-place :file (position-source-name start) :line (position-line start)
                                 :column (position-column start)))
         (*loading* (cons place *loading*)))
    (ecase (ask-supervisor :at place)
      (:skip)
      (:stop (throw 'loaded nil))
      (:go (run-top-level-form form positions start)))))

(defun load-past-faults (name)
  "Loads the offered file NAME, going on after errors and after text that cannot be read."
  (flet ((pass-over (condition text)
           (declare (ignore text))
           (report-load-fault (condition-position condition)
                              (format nil "~a; loading went on at the next parenthesis in the ~
                                           first column" (error-text condition)))))
    (let ((outcome (observe-effects
                    (lambda () (map-forms-past-faults #'load-form name #'pass-over)))))
      (when (outcome-error outcome)
        (tell-supervisor :fault name nil (explained-error outcome))))))

(defun load-within-submission (source)
  "Does for the file SOURCE what LOAD does, when a top-level form of the submission calls it."
  (let ((name (named-file-name (offered-file (namestring source)))))
    (unless (find name *loading* :key #'form-place-file :test #'string=)
      (call-in-source (lambda () (load-past-faults name)) source)
      (ask-supervisor :at (first *loading*)))
    t))

(defun load-without-warnings (stream source)
  "Loads STREAM, whose file is SOURCE or NIL, where no one would hear of its warnings. Looking for
those takes names for their functions, which the rules must not put down to the program."
  (let ((*on-code* nil))
    (call-in-source (lambda () (map-source-forms #'evaluate stream)) source)))

(defun take-over-loading ()
  "Has LOAD go past the faults in a file that the submission loads. In place of a file that the
submission has compiled, it takes the source, whose text the rules can credit to its authors."
  (let ((load-compiled #'load-compiled))
    (redirect-library-calls 'load-stream
                            (lambda (stream source print)
                              (declare (ignore print))
                              (if (and source *loading*)
                                  (load-within-submission source)
                                  (load-without-warnings stream source))))
    (redirect-library-calls 'load-compiled
                            (lambda (file print)
                              (let ((source (find-source file)))
                                (if source (load source) (funcall load-compiled file print)))))))

(defun report-load-warning (condition)
  "Sends the supervisor CONDITION as it would be printed."
  (tell-supervisor :warning (with-output-to-string (*error-output*) (report-warning condition))))

(defun preloaded-names ()
  "Returns the symbols in the current package that the teacher's code has given a meaning."
  (let ((names '()))
    (do-symbols (name *package* names)
      (when (and (not (standard-symbol-p name))
                 (or (operator-of name) (boundp name) (find-class name nil)))
        (push name names)))))

(defun lend-names (names)
  "Imports into the current package those of NAMES that it has no namesake of."
  (dolist (name names)
    (unless (nth-value 1 (find-symbol (symbol-name name)))
      (import name))))

(defun load-submission (name)
  "Loads the submission, whose main file is NAME. The package that it ends in stays current, and
the checks find there what the teacher has preloaded. A TRACE that was left in it would add to what
the checks print and run, so that is undone."
  (let ((preloaded (preloaded-names))
        (*on-warning* #'report-load-warning)
        (*load-pathname* (pathname name))
        (*load-truename* (pathname name)))
    (take-over-loading)
    (call-as-outermost-load (lambda () (catch 'loaded (load-past-faults name))))
    (lend-names preloaded)
    (let ((*on-use* nil))
      (untrace))))

(defun load-listed-systems (names folders)
  "Loads the systems NAMES, whose definitions are in FOLDERS, and rules out any others."
  (let ((asdf:*central-registry* folders))
    (mapc #'asdf:load-system names))
  (setq *fixed-systems* "the assignment does not list it among its :systems"))
