;;;; From a submission to its marks: running the cases, applying the rules, adding up.

(defstruct (marks (:type list) (:copier nil))
  "How a submission did. It is a plain list, so that it can come from another process."
  results                               ; one for each question
  load-faults warnings
  excuse)                               ; why there is no score, which is never the student's fault

(defstruct (result (:type list) (:copier nil))
  "How a submission did in one question."
  faults                                ; for each case, NIL or what went wrong
  breaches)                             ; a sentence for each rule broken

(defstruct (verdict (:copier nil))
  "How a CASE of a QUESTION went. FINISHED is true if its form returned or signalled an error."
  question case fault finished
  breaches                              ; a sentence for each rule broken
  secret-breaches)                      ; those that were found after a hidden case had run

;;; Scores

(defun case-score (question case fault result)
  "Returns the points for CASE, which passed unless it has a FAULT. RESULT is that of its QUESTION."
  (* (if fault 0 (case-worth question case))
     (if (result-breaches result) (- 1 (question-penalty question)) 1)))

(defun question-score (question result)
  "Returns the points that RESULT comes to in QUESTION."
  (loop for case in (question-cases question) and fault in (result-faults result)
        sum (case-score question case fault result)))

(defun question-scores (assignment marks)
  "Returns the points that MARKS come to in each question of ASSIGNMENT."
  (mapcar #'question-score (assignment-questions assignment) (marks-results marks)))

(defun total-score (assignment marks)
  "Returns the points that MARKS come to in all of ASSIGNMENT."
  (reduce #'+ (question-scores assignment marks)))

(defun full-marks-p (marks)
  "True if every case passed, and no rule was broken."
  (and (not (marks-excuse marks))
       (loop for result in (marks-results marks)
             never (or (some #'identity (result-faults result)) (result-breaches result)))))

;;; Cases

(defun reference-p (session)
  "True if SESSION is that of the reference solution, whose own names are not yet known."
  (eq (grading-own-names (session-grading session)) :all))

(defun setup-fault (session texts)
  "Evaluates the forms TEXTS, of which nothing is expected. Returns NIL, or what first went wrong."
  (first (loop for text in texts
               for (outcome loss) = (multiple-value-list
                                     (evaluate-in-submission session text '(:value-count 0)
                                                             :keep t))
               for fault = (if outcome (explained-error outcome) (loss-text loss))
               when fault
                 collect (one-line (format nil "in the form ~a: ~a" (form-title text) fault)))))

(defun run-case (session question case)
  "Runs CASE of QUESTION, and returns the verdict."
  (let ((before (setup-fault session (grade-case-setup case))))
    (multiple-value-bind (outcome loss)
        (evaluate-in-submission session (grade-case-text case) (grade-case-request case)
                                :timeout (grade-case-timeout case) :keep (question-script question))
      (when (reference-p session)
        (setf (grade-case-model case) outcome))
      (let ((fault (if outcome (funcall (grade-case-judge case) outcome session) (loss-text loss)))
            (after (setup-fault session (grade-case-after case))))
        (decf (session-cases-left session))
        (make-verdict :question question :case case :fault (or before fault after)
                      :finished (and outcome t)
                      :breaches (case-breaches session question case))))))

;;; Rules

(defparameter *breach-shape*
  (cons :list (make-breach :name 'string :rule '(member :forbid :allow) :file 'string
                           :line '(integer 0 1000000))))

(defun credible-breach-p (breach session question)
  "True if BREACH has a file of SESSION and a name that QUESTION could bar, and so no other text."
  (and (file-named (breach-file breach) (session-files session))
       (or (member (breach-name breach) (rules-forbid (question-rules question)) :test #'string=)
           (nth-value 1 (find-symbol (breach-name breach) :system)))))

(defun breach-text (breach)
  "Returns a sentence on BREACH."
  (format nil "~a, line ~d: ~a is ~a" (breach-file breach) (breach-line breach) (breach-name breach)
          (ecase (breach-rule breach)
            (:forbid "forbidden")
            (:allow "not among the names allowed"))))

(defun case-breaches (session question case)
  "Returns a sentence for each use that CASE, which has just run, can reach against the rules."
  (when (has-rules-p question)
    (multiple-value-bind (breaches loss)
        (ask-submission session (list :breaches (grade-case-text case) (question-rules question))
                        `(:each ,*breach-shape*))
      (cond ((and loss (eq (loss-kind loss) :lost))
             (list (format nil "the rules could not be checked: it ~a" (loss-text loss))))
            ((notevery (lambda (breach) (credible-breach-p breach session question)) breaches)
             (list "the rules could not be checked: it sent a reply that makes no sense"))
            (t (mapcar #'breach-text (stable-sort breaches #'< :key #'breach-line)))))))

;;; Hidden cases. A submission could keep what one gives it, and show that in a later answer, or
;;; spell it out by the rules that it breaks. So a later case that fails or breaks a rule is
;;; explained anew, in a process that runs no hidden one.

(defun hidden-verdict-p (verdict)
  "True if VERDICT is on a hidden case."
  (grade-case-hidden (verdict-case verdict)))

(defun telltale-verdicts (verdicts)
  "Returns those of VERDICTS whose details are shown, and may tell what a hidden case left behind."
  (loop for verdict in (member-if #'hidden-verdict-p verdicts)
        when (and (or (verdict-fault verdict) (verdict-breaches verdict))
                  (verdict-finished verdict)
                  (not (hidden-verdict-p verdict)))
          collect verdict))

(defun restate (verdict again)
  "Replaces the details of VERDICT by those of AGAIN, which is on the same case. The mark stays."
  (when (verdict-fault verdict)
    (setf (verdict-fault verdict)
          (or (verdict-fault again) "wrong, but only after a hidden check has run")))
  (when (verdict-breaches verdict)
    (shiftf (verdict-secret-breaches verdict) (verdict-breaches verdict) (verdict-breaches again))))

(defun restate-verdicts (session verdicts)
  "Replaces the details of each telltale among VERDICTS. The cases that are not hidden run again in
order, as far as that takes, but for those that would only cost a process again."
  (let* ((telltales (telltale-verdicts verdicts))
         (through-last (reverse (member (first (last telltales)) (reverse verdicts))))
         (repeated (remove-if #'hidden-verdict-p (remove-if-not #'verdict-finished through-last))))
    (when telltales
      (end-session-process session)
      (setf (session-cases-left session) (length repeated))
      (dolist (verdict repeated)
        (let ((again (run-case session (verdict-question verdict) (verdict-case verdict))))
          (when (member verdict telltales)
            (restate verdict again)))))))

(defun shown-breaches (verdicts for-staff)
  "Returns the breaches to report for VERDICTS, which are those of one question. Unless it is
FOR-STAFF, one that may tell of a hidden case is shown only if there is no other, and then alone."
  (loop for verdict in verdicts
        if (hidden-verdict-p verdict)
          append (verdict-breaches verdict) into secret
        else
          append (verdict-breaches verdict) into open
          and append (verdict-secret-breaches verdict) into secret
        finally (return (remove-duplicates (cond (for-staff (append open secret))
                                                 (open)
                                                 (secret (list (first secret))))
                                           :test #'string= :from-end t))))

;;; Submissions

(defun run-question (session question)
  "Returns a verdict for each case of QUESTION."
  (when (question-script question)
    (end-session-process session)
    (setf (session-history session) '()))
  (loop for case in (question-cases question)
        collect (run-case session question case)))

(defun run-questions (session)
  "Returns the result of SESSION in each question."
  (let* ((assignment (grading-assignment (session-grading session)))
         (for-staff (or (reference-p session) (for-staff-p assignment)))
         (by-question (loop for question in (assignment-questions assignment)
                            collect (run-question session question))))
    (unless (reference-p session)
      (restate-verdicts session (reduce #'append by-question)))
    (loop for verdicts in by-question
          collect (make-result :faults (mapcar #'verdict-fault verdicts)
                               :breaches (shown-breaches verdicts for-staff)))))

(defun readable-files (assignment student)
  "Returns the files that the submission of STUDENT may read, the one to load first. A file of the
teacher's wins over any other of the same name."
  (let ((teachers (loop for path in (teachers-files assignment)
                        collect (make-named-file :name (last-path-part path) :path path
                                                 :teachers t))))
    (destructuring-bind (main &rest others) (student-files student)
      (append (list main)
              teachers
              (remove-if (lambda (file)
                           (find (last-path-part (named-file-name file)) teachers
                                 :key #'named-file-name :test #'string-equal))
                         others)))))

(defun new-session (grading student)
  "Returns a session for the files of STUDENT."
  (let* ((assignment (grading-assignment grading))
         (main (first (student-files student)))
         (cases (length (assignment-cases assignment)))
         (budget (grading-budget grading))
         (session (make-session
                   :grading grading :cases-left cases :end (deadline-after budget)
                   :reserve (and budget (/ (* (rational budget) internal-time-units-per-second)
                                           2 cases))
                   :files (and main (readable-files assignment student)))))
    (setf (session-unloadable session)
          (not (and main (served-text session (named-file-name main)))))
    session))

(defun mark-student (grading student)
  "Returns the marks of STUDENT, and the standard names that the submission defines. A program that
is hindered can fail in any way, so then only full marks stand."
  (let* ((session (new-session grading student))
         (*package* (assignment-package (grading-assignment grading)))
         (marks (make-marks :results (unwind-protect (run-questions session)
                                       (end-session-process session))
                            :load-faults (reverse (session-faults session))
                            :warnings (reverse (session-warnings session)))))
    (setf (marks-excuse marks) (or (student-excuse student)
                                   (and (not (full-marks-p marks)) (session-hindrance session))))
    (values marks (session-replaced session))))

(defun reference-student (assignment)
  "Returns a student who has handed in the reference solution of ASSIGNMENT."
  (let* ((path (assignment-reference assignment))
         (name (last-path-part path)))
    (student-at path (make-student :name name) name assignment)))

(defun mark-reference (grading)
  "Grades the reference solution, and keeps its answers and its standard names in GRADING.
Returns its marks."
  (let ((budget (shiftf (grading-budget grading) nil)))
    (setf (grading-own-names grading) :all)
    (multiple-value-bind (marks names)
        (mark-student grading (reference-student (grading-assignment grading)))
      (setf (grading-own-names grading) names (grading-budget grading) budget)
      marks)))
