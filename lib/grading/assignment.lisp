;;;; Assignments and their questions. checks.lisp has the third form of a teacher's file.
;;;;
;;;; That file runs here, in the grader. Of a check, only the text of its form goes to a submission.

(defstruct (assignment (:copier nil))
  "What a teacher's file, or a set of test scripts, asks for."
  title questions
  file                                  ; the name to look for among a student's files
  reference support preload             ; the full names of the teacher's files
  systems                               ; names
  system-files                          ; all that loading those has read
  skeleton                              ; a list of forms
  (rules (make-rules))
  (package *package*)                   ; in which answers arrive
  (skipped 0))                          ; the number of checks that #+ or #- left out

(defstruct (question (:copier nil))
  "CASES share the POINTS. Those of a SCRIPT start in a new process, and may build on each other.
The RULES include those of the assignment."
  name points (penalty 1) (rules (make-rules)) cases script)

(defstruct (grade-case (:copier nil))
  "A form to evaluate between those of SETUP and AFTER, all as text."
  text setup after timeout
  name                                  ; what to show in place of the form, if anything
  operator                              ; the function that the form is about, if that is known
  (weight 1)
  hidden
  revealed                              ; true if the reports are for staff
  request                               ; the keyword arguments of ANSWER-CHECK
  judge                                 ; takes the outcome and the session; returns NIL or a fault
  model)                                ; the outcome in the reference solution

(defun assignment-cases (assignment)
  "Returns the cases of all the questions of ASSIGNMENT."
  (loop for question in (assignment-questions assignment) append (question-cases question)))

(defun for-staff-p (assignment)
  "True if the reports on ASSIGNMENT show its hidden cases."
  (some #'grade-case-revealed (assignment-cases assignment)))

(defun assignment-points (assignment)
  "Returns the score for full marks."
  (reduce #'+ (assignment-questions assignment) :key #'question-points))

(defun question-weight (question)
  "Returns the sum of the weights of the cases of QUESTION."
  (reduce #'+ (question-cases question) :key #'grade-case-weight))

(defun case-worth (question case)
  "Returns the points that CASE is worth in QUESTION."
  (if (zerop (grade-case-weight case))
      0
      (/ (* (question-points question) (grade-case-weight case)) (question-weight question))))

(defun teachers-files (assignment)
  "Returns the full names of the files of ASSIGNMENT that a submission may read."
  (remove-duplicates (append (assignment-preload assignment) (assignment-support assignment))
                     :test #'string= :from-end t))

;;; Rules

(defun has-rules-p (question)
  "True if QUESTION allows only some names, or forbids any."
  (let ((rules (question-rules question)))
    (or (listp (rules-allow rules)) (rules-forbid rules))))

(defun combined-rules (one other)
  "Returns the rules that are kept by keeping both ONE and OTHER."
  (make-rules :allow (cond ((eq (rules-allow one) :all) (rules-allow other))
                           ((eq (rules-allow other) :all) (rules-allow one))
                           (t (intersection (rules-allow one) (rules-allow other) :test #'string=)))
              :forbid (append (rules-forbid one) (rules-forbid other))))

(defun rule-names (key symbols)
  "Returns the names of SYMBOLS, the argument KEY. Warns of one that is nearly a standard name."
  (unless (and (finite-list-p symbols) (every #'symbolp symbols))
    (bad-argument key symbols "a list of symbols"))
  (dolist (symbol (remove-if #'standard-namesake symbols) (mapcar #'symbol-name symbols))
    (let ((near (nearest-name (symbol-name symbol)
                              (loop for name being the external-symbols of "COMMON-LISP"
                                    collect (symbol-name name)))))
      (when near (warn "~(~s~) has ~a; did you mean ~a?" key symbol near)))))

(defun given-rules (&key (allow nil allowp) forbid &allow-other-keys)
  "Returns the rules that the keyword arguments of an assignment or a question give."
  (make-rules :allow (if allowp (rule-names :allow allow) :all)
              :forbid (rule-names :forbid forbid)))

;;; The teacher's files

(defun file-beside-assignment (key name)
  "Returns the full name of the file NAME, which is the argument KEY."
  (require-argument key name '(or string pathname) "the name of a file")
  (let ((file (native-name (merge-pathnames name))))
    (unless (eq (file-status file) :file)
      (error "~(~s~): there is no file ~a beside the assignment" key name))
    file))

(defun files-beside-assignment (key names)
  "Like FILE-BESIDE-ASSIGNMENT, for a list of NAMES or just one."
  (loop for name in (listify names)
        collect (file-beside-assignment key name)))

(defun file-forms (file)
  "Returns the top-level forms of FILE."
  (let ((forms '()))
    (with-open-file (stream file)
      (map-source-forms (lambda (form positions) (declare (ignore positions)) (push form forms))
                        stream))
    forms))

(defun call-noting-files (function)
  "Calls FUNCTION. Returns its value, and the names of the files that were opened for reading."
  (let ((open-file #'open-file)
        (names '()))
    (flet ((open-and-note (name direction &rest details)
             (prog1 (apply open-file name direction details)
               (when (eq direction :input)
                 (push name names)))))
      (redirect-library-calls 'open-file #'open-and-note)
      (unwind-protect (values (funcall function) names)
        (redirect-library-calls 'open-file open-file)))))

(defun system-folders (names)
  "Returns the folders of the .asd files of the systems NAMES and of all that those need."
  (remove-duplicates (loop for system in (mapcan #'required-systems names)
                           when (system-definition-file system)
                             collect (folder-part (native-name (system-definition-file system))))
                     :test #'string=))

;;; The forms

(defvar *assignment* nil "The assignment whose file is being loaded.")
(defvar *question* nil "The question whose body is being evaluated.")

(defun refuse-repeated-keys (arguments)
  "Signals an error if a keyword among ARGUMENTS would have no effect, since it comes twice."
  (loop for (key nil . later) on arguments by #'cddr
        when (loop for other in later by #'cddr thereis (eq other key))
          do (error "~(~s~) is given twice" key)))

(defun assignment (title &rest options
                   &key file reference skeleton support preload systems allow forbid)
  "Begins an assignment. The manual's page on assignments explains the arguments. The systems are
loaded here too, so that the checks can name what is in them."
  (declare (ignore allow forbid))
  (when *assignment* (error "a file can hold only one assignment"))
  (refuse-repeated-keys options)
  (let* ((systems (mapcar #'asdf:coerce-name (listify systems)))
         (system-files (nth-value 1 (call-noting-files
                                     (lambda () (mapc #'asdf:load-system systems))))))
    (setq *assignment*
          (make-assignment
           :title (require-argument "TITLE" title 'string "a string")
           :file (require-argument :file file '(or null string) "a string")
           :reference (and reference (file-beside-assignment :reference reference))
           :skeleton (and skeleton (file-forms (file-beside-assignment :skeleton skeleton)))
           :support (files-beside-assignment :support support)
           :preload (files-beside-assignment :preload preload)
           :systems systems
           :system-files system-files
           :rules (apply #'given-rules options))))
  title)

(defun points-argument (points)
  "Returns POINTS, an argument of that name, as an exact number."
  (rationalize (require-argument :points points '(real 0) "0 or more")))

(defun question (name &rest options &key points (penalty 1) allow forbid)
  "Returns a new question of the assignment, with no cases yet."
  (declare (ignore allow forbid))
  (require-argument "NAME" name '(or string symbol integer) "a string")
  (refuse-repeated-keys options)
  (let ((name (princ-to-string name)))
    (cond ((null *assignment*) (error "(assignment ...) must come before the first question"))
          (*question* (error "this question is inside the question ~s" (question-name *question*)))
          ((find name (assignment-questions *assignment*) :key #'question-name :test #'string=)
           (error "there is a question named ~s already" name)))
    (make-question
     :name name
     :points (and points (points-argument points))
     :penalty (rationalize (require-argument :penalty penalty '(real 0 1) "a fraction from 0 to 1"))
     :rules (combined-rules (assignment-rules *assignment*) (apply #'given-rules options)))))

(defun add-question (assignment question cases)
  "Puts QUESTION last in ASSIGNMENT, with CASES. Unless it has points, their weights are points."
  (unless cases (error "the question ~s has no check" (question-name question)))
  (setf (question-cases question) cases
        (question-points question) (or (question-points question) (question-weight question)))
  (when (and (plusp (question-points question)) (zerop (question-weight question)))
    (error "the question ~s has points, but each of its checks has :points 0"
           (question-name question)))
  (setf (assignment-questions assignment)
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
