;;;; Assignments, and the three forms with which a teacher's file makes one.
;;;;
;;;; That file runs here, in the grader. Of a check, only the text of its form goes to a submission.

(defstruct (assignment (:copier nil))
  "REFERENCE and SUPPORT name files. SKELETON is a list of forms. ALLOW and FORBID are lists of
strings, and ALLOW is :ALL if there is no such rule."
  title file reference skeleton support (allow :all) forbid questions
  (package *package*)                   ; in which answers arrive
  (skipped 0))                          ; the number of checks that #+ or #- left out

(defstruct (question (:copier nil))
  "CASES share the POINTS. Those of a SCRIPT start in a new process, and may build on each other."
  name points (penalty 1) (allow :all) forbid cases script)

(defstruct (grade-case (:copier nil))
  "A form to evaluate between those of SETUP and AFTER, all as text. JUDGE is a function of its
outcome and the session, and returns NIL or what is wrong."
  text name setup after judge hidden timeout
  request                               ; the keyword arguments of ANSWER-CHECK
  model)                                ; the outcome in the reference solution

(defun assignment-cases (assignment)
  "Returns the cases of all the questions of ASSIGNMENT."
  (loop for question in (assignment-questions assignment) append (question-cases question)))

(defun assignment-points (assignment)
  "Returns the score for full marks."
  (reduce #'+ (assignment-questions assignment) :key #'question-points))

(defun has-rules-p (assignment question)
  "True if QUESTION allows only some names, or forbids any."
  (or (listp (assignment-allow assignment)) (assignment-forbid assignment)
      (listp (question-allow question)) (question-forbid question)))

;;; Arguments

(defvar *assignment* nil "The assignment whose file is being loaded.")
(defvar *question* nil "The question whose body is being evaluated.")

(defun file-beside-assignment (key name)
  "Returns the full name of the file NAME, which is the argument KEY."
  (require-argument key name '(or string pathname) "the name of a file")
  (let ((file (native-name (merge-pathnames name))))
    (unless (eq (file-status file) :file)
      (error "~(~s~): there is no file ~a beside the assignment" key name))
    file))

(defun rule-names (key symbols)
  "Returns the names of SYMBOLS, the argument KEY. Warns of one that is nearly a standard name."
  (unless (and (finite-list-p symbols) (every #'symbolp symbols))
    (bad-argument key symbols "a list of symbols"))
  (dolist (symbol (remove-if #'standard-namesake symbols) (mapcar #'symbol-name symbols))
    (let ((near (nearest-name (symbol-name symbol)
                              (loop for name being the external-symbols of "COMMON-LISP"
                                    collect (symbol-name name)))))
      (when near (warn "~(~s~) has ~a; did you mean ~a?" key symbol near)))))

(defun file-forms (file)
  "Returns the top-level forms of FILE."
  (let ((forms '()))
    (with-open-file (stream file)
      (map-source-forms (lambda (form positions) (declare (ignore positions)) (push form forms))
                        stream))
    forms))

;;; The forms

(defun assignment (title &key file reference skeleton support (allow nil allowp) forbid)
  "Begins an assignment. The grading page of the manual explains the arguments."
  (when *assignment* (error "a file can hold only one assignment"))
  (setq *assignment*
        (make-assignment
         :title (require-argument "TITLE" title 'string "a string")
         :file (require-argument :file file '(or null string) "a string")
         :reference (and reference (file-beside-assignment :reference reference))
         :skeleton (and skeleton (file-forms (file-beside-assignment :skeleton skeleton)))
         :support (loop for name in (if (listp support) support (list support))
                        collect (file-beside-assignment :support name))
         :allow (if allowp (rule-names :allow allow) :all)
         :forbid (rule-names :forbid forbid)))
  title)

(defun question (name &key points (penalty 1) (allow nil allowp) forbid)
  "Returns a new question of the assignment, with no cases yet."
  (require-argument "NAME" name '(or string symbol integer) "a string")
  (let ((name (princ-to-string name)))
    (cond ((null *assignment*) (error "(assignment ...) must come before the first question"))
          (*question* (error "this question is inside the question ~s" (question-name *question*)))
          ((find name (assignment-questions *assignment*) :key #'question-name :test #'string=)
           (error "there is a question named ~s already" name)))
    (make-question
     :name name
     :points (and points (rationalize (require-argument :points points '(real 0) "0 or more")))
     :penalty (rationalize (require-argument :penalty penalty '(real 0 1) "a fraction from 0 to 1"))
     :allow (if allowp (rule-names :allow allow) :all)
     :forbid (rule-names :forbid forbid))))

(defun add-question (assignment question cases)
  "Puts QUESTION last in ASSIGNMENT, with CASES. Unless it says otherwise, each is worth a point."
  (unless cases (error "the question ~s has no check" (question-name question)))
  (setf (question-cases question) cases
        (question-points question) (or (question-points question) (length cases))
        (assignment-questions assignment)
        (append (assignment-questions assignment) (list question))))

(defun suggest-quoting (condition)
  "Gives CONDITION, about a function that a question calls and the grader lacks, a hint."
  (setf (condition-hint condition) "if the submission is to evaluate this form, quote it"))

(defmacro question-macro (name options &body body)
  "Adds a question to the assignment. BODY calls CHECK."
  (unless (and (listp options) (or (null options) (keywordp (first options))))
    (bad-syntax "the name of a question is followed by a list such as (:points 5), not ~s" options))
  `(let ((*question* (question ,name ,@options)))
     (handler-bind ((undefined-function #'suggest-quoting)) ,@body)
     (add-question *assignment* *question* (reverse (question-cases *question*)))
     nil))

(defun form-text (form)
  "Returns the text from which a submission can read FORM."
  (let* ((gensyms (some (lambda (part) (and (symbolp part) (not (symbol-package part))))
                        (subforms form)))
         (text (write-to-string form :escape t :length nil :level nil :base 10 :array t
                                     :pretty t :right-margin most-positive-fixnum :case :downcase
                                     :circle (or gensyms (circular-p form)))))
    (unless (ignore-errors (read-all-data text))
      (error "a submission could not read ~a: a check's form can hold only data that print readably"
             (abridge text 100)))
    text))

(defun one-line (text)
  "Returns TEXT with one space for each line break and the indentation after it."
  (join-text (mapcar #'trim-white (split-text text #\Newline)) #\Space))

(defun check (form &rest expectation
              &key (is nil isp) satisfies (values 1) order tolerance prints signals (input "")
                hidden timeout)
  "Adds to the question a case that evaluates FORM in the submission."
  (unless *question* (error "a check must be inside a question"))
  (require-argument :values values '(integer 1 20) "a number of values")
  (require-argument :order order '(member nil :any) ":any")
  (require-argument :tolerance tolerance '(or null (real 0)) "0 or more")
  (require-argument :prints prints '(or boolean string) "a string, or T")
  (require-argument :input input 'string "a string")
  (require-argument :timeout timeout '(or null (real (0))) "a positive number of seconds")
  (require-argument :signals signals '(or symbol string) "a type of condition, a string, or T")
  (let ((by-reference (not (or isp satisfies prints signals))))
    (cond ((and signals (or isp satisfies)) (error "a form that :signals an error has no value"))
          ((circular-p is) (bad-argument :is is "data that are not circular"))
          ((and (or by-reference (eq prints t)) (not (assignment-reference *assignment*)))
           (error "this check expects what the reference solution does, but the assignment has ~
                   no :reference")))
    (let* ((text (form-text form))
           (case (make-grade-case
                  :text text :name (one-line text) :hidden hidden :timeout timeout
                  :request (list :value-count (if (or isp satisfies by-reference) values 0)
                                 :keep-data t :keep-output (and prints t) :input input))))
      (when satisfies (function-argument :satisfies satisfies))
      (setf (grade-case-judge case)
            (lambda (outcome session)
              (declare (ignore session))
              (apply #'answer-fault outcome (grade-case-model case) :allow-other-keys t
                     :by-reference by-reference expectation)))
      (push case (question-cases *question*))
      nil)))

;;; Loading

(defparameter *built-in-assignments*
  (loop for name in '("ida" "astar")
        collect (cons name (file-contents (format nil "~a/../examples/assignments/~a.lisp"
                                                  *library-folder* name))))
  "The name and the text of each.")

(defun built-in-assignment (name)
  "Returns the text of the assignment NAME, or NIL if it is none of ours."
  (cdr (assoc name *built-in-assignments* :test #'string-equal)))

(defun load-assignment-source (name)
  "Evaluates the forms of the assignment NAME. The package that it ends in stays current."
  (flet ((run (stream) (call-as-outermost-load (lambda () (map-source-forms #'evaluate stream)))))
    (if (built-in-assignment name)
        (run (open-source (format nil "~a.lisp" name) (built-in-assignment name)))
        (with-open-file (stream name)
          (let* ((*load-pathname* (truename stream))
                 (*load-truename* *load-pathname*)
                 (*default-pathname-defaults* (pathname (directory-namestring *load-pathname*))))
            (run stream))))))

(defun load-assignment (name)
  "Returns the assignment in the file NAME, or built in under it. A fault there ends the program."
  (unless (or (built-in-assignment name) (member (file-status name) '(:file :special)))
    (usage-error "--assignment takes ida, astar or a file, and there is no file ~a" name))
  (setf (fdefinition (intern "ASSIGNMENT")) #'assignment
        (fdefinition (intern "CHECK")) #'check
        (macro-function (intern "QUESTION")) (macro-function 'question-macro))
  (let ((*assignment* nil)
        (*package* *package*)
        (*standard-output* *error-output*)) ; what the file prints is no part of the report
    (unless (eq (call-guarded (lambda () (load-assignment-source name))) :ok) (exit 2))
    (unless (and *assignment* (assignment-questions *assignment*))
      (usage-error "~a has no (~:[assignment~;question~] ...); for a test script, use --tests"
                   name *assignment*))
    (setf (assignment-package *assignment*) *package*)
    *assignment*))
