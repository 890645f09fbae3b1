;;;; From a submission to its marks: running the cases, applying the rules, adding up.

(defstruct (marks (:type list) (:copier nil))
  "How a submission did. It is a plain list, so that it can come from another process."
  faults                                ; for each question, for each case, NIL or what went wrong
  breaches                              ; for each question, a sentence for each rule broken
  load-faults warnings)

(defun question-score (question faults breaches)
  "Returns the points for QUESTION, given the FAULTS of its cases and the rules broken."
  (* (question-points question) (/ (count nil faults) (length faults))
     (if breaches (- 1 (question-penalty question)) 1)))

(defun question-scores (assignment marks)
  "Returns the points that MARKS come to in each question of ASSIGNMENT."
  (mapcar #'question-score
          (assignment-questions assignment) (marks-faults marks) (marks-breaches marks)))

(defun full-marks-p (marks)
  "True if every case passed, and no rule was broken."
  (and (notany (lambda (faults) (some #'identity faults)) (marks-faults marks))
       (every #'null (marks-breaches marks))))

;;; Cases

(defun reference-p (session)
  "True if SESSION is that of the reference solution, whose own names are not yet known."
  (eq (grading-own-names (session-grading session)) :all))

(defun setup-fault (session texts)
  "Evaluates the forms TEXTS, of which nothing is expected. Returns NIL, or what first went wrong."
  (first (loop for text in texts
               for (outcome reason) = (multiple-value-list
                                       (evaluate-in-submission session text '(:value-count 0)
                                                               :keep t))
               for fault = (if outcome (explained-error outcome) reason)
               when fault
                 collect (one-line (format nil "in the form ~a: ~a" (form-title text) fault)))))

(defun case-fault (session question case)
  "Runs CASE of QUESTION. Returns NIL or what is wrong, and then whether the form came to an end."
  (let ((before (setup-fault session (grade-case-setup case))))
    (multiple-value-bind (outcome reason)
        (evaluate-in-submission session (grade-case-text case) (grade-case-request case)
                                :timeout (grade-case-timeout case) :keep (question-script question))
      (when (reference-p session)
        (setf (grade-case-model case) outcome))
      (let ((fault (if outcome (funcall (grade-case-judge case) outcome session) reason))
            (after (setup-fault session (grade-case-after case))))
        (decf (session-cases-left session))
        (values (or before fault after) outcome)))))

;;; Rules

(defun breach-text (assignment question use)
  "Returns a sentence if USE, as REACHED-USES gives it, breaks a rule for QUESTION."
  (destructuring-bind (name file line needs-leave) use
    (flet ((listed (names) (or (eq names :all) (member name names :test #'string=))))
      (let ((verdict (cond ((or (listed (assignment-forbid assignment))
                                (listed (question-forbid question)))
                            "forbidden")
                           ((and needs-leave (not (and (listed (assignment-allow assignment))
                                                       (listed (question-allow question)))))
                            "not among the names allowed"))))
        (and verdict (format nil "~@[~a, ~]~@[line ~d: ~]~a is ~a" file line name verdict))))))

(defun case-breaches (session question case)
  "Returns a sentence for each use that CASE, which has just run, can reach against the rules."
  (let ((assignment (grading-assignment (session-grading session))))
    (when (has-rules-p assignment question)
      (multiple-value-bind (uses reason)
          (ask-submission session (list :uses (grade-case-text case))
                          '(:each (:list string (or null string) (or null integer) boolean)))
        (if (and reason (not (text-at-p "not run" reason)))
            (list (format nil "the rules could not be checked: it ~a" reason))
            (loop for use in (stable-sort uses #'< :key (lambda (use) (or (third use) 0)))
                  when (breach-text assignment question use) collect it))))))

;;; Hidden cases

(defun restate-faults (session faults)
  "A submission could keep what a hidden case gives it, and show that in a later answer. So any
such case that fails is explained anew, in a process that runs no hidden one. FAULTS has a list
(question case fault ended) for each case, whose third element is changed."
  (flet ((hiddenp (entry) (grade-case-hidden (second entry))))
    (let* ((suspects (remove-if-not (lambda (entry) (and (third entry) (fourth entry)))
                                    (remove-if #'hiddenp (member-if #'hiddenp faults))))
           (entries (remove-if #'hiddenp (ldiff faults (rest (member (first (last suspects))
                                                                     faults))))))
      (when suspects
        (end-session-process session)
        (setf (session-cases-left session) (count-if #'fourth entries))
        (dolist (entry (remove-if-not #'fourth entries))
          (let ((fault (case-fault session (first entry) (second entry))))
            (when (member entry suspects)
              (setf (third entry) (or fault "wrong, but only after a hidden check has run")))))))))

;;; Submissions

(defun run-question (session question)
  "Returns a list (question case fault ended) for each case of QUESTION, and the rules broken."
  (when (question-script question)
    (end-session-process session)
    (setf (session-history session) '()))
  (loop for case in (question-cases question)
        collect (list* question case (multiple-value-list (case-fault session question case)))
          into entries
        append (case-breaches session question case) into breaches
        finally (return (values entries
                                (remove-duplicates breaches :test #'string= :from-end t)))))

(defun run-questions (session)
  "Returns the marks for SESSION."
  (loop for question in (assignment-questions (grading-assignment (session-grading session)))
        for (entries broken) = (multiple-value-list (run-question session question))
        collect entries into results
        collect broken into breaches
        finally (unless (reference-p session)
                  (restate-faults session (reduce #'append results)))
                (return (make-marks :faults (loop for entries in results
                                                  collect (mapcar #'third entries))
                                    :breaches breaches
                                    :load-faults (reverse (session-faults session))
                                    :warnings (reverse (session-warnings session))))))

(defun new-session (grading student)
  "Returns a session for the files of STUDENT. A support file wins over one of the same name."
  (let* ((assignment (grading-assignment grading))
         (support (loop for file in (assignment-support assignment)
                        collect (list (last-path-part file) file)))
         (files (copy-tree (student-files student)))
         (cases (length (assignment-cases assignment)))
         (budget (grading-budget grading))
         (session (make-session
                   :grading grading :cases-left cases :end (deadline-after budget)
                   :reserve (and budget (/ (* (rational budget) internal-time-units-per-second)
                                           2 cases))
                   :unloadable (null files)
                   :files (append (list (first files)) support
                                  (remove-if (lambda (file)
                                               (assoc (last-path-part (first file)) support
                                                      :test #'string-equal))
                                             (rest files))))))
    (when files
      (handler-case (setf (cddar files) (list (file-contents (second (first files)))))
        (error (condition)
          (push (error-text condition) (session-faults session))
          (setf (session-unloadable session) t))))
    session))

(defun mark-student (grading student)
  "Returns the marks of STUDENT, and the standard names that the submission defines."
  (let* ((session (new-session grading student))
         (*package* (assignment-package (grading-assignment grading)))
         (marks (unwind-protect (run-questions session) (end-session-process session))))
    (when (student-note student)
      (setf (marks-load-faults marks) `(,@(marks-load-faults marks) ,(student-note student))))
    (values marks (session-replaced session))))

(defun mark-reference (grading)
  "Grades the reference solution, and keeps its answers and its standard names in GRADING.
Returns its marks."
  (let ((file (assignment-reference (grading-assignment grading)))
        (budget (shiftf (grading-budget grading) nil)))
    (setf (grading-own-names grading) :all)
    (multiple-value-bind (marks names)
        (mark-student grading (make-student :files (list (list (last-path-part file) file))))
      (setf (grading-own-names grading) names (grading-budget grading) budget)
      marks)))
