;;;; Test scripts as assignments, for grade --tests.
;;;;
;;;; Under test, the text after ;=> is read where the form has run. Here it must not go there, so it
;;;; is read in the grader, with what little that needs to know of the submission.

(defun structure-readtable (session on-structure)
  "Returns a readtable whose #S makes a stand-in for a structure that only the submission of SESSION
defines, and calls ON-STRUCTURE. It asks the submission for the slots and their defaults."
  (flet ((read-structure (stream character number)
           (declare (ignore character number))
           (destructuring-bind (name &rest given) (read stream t nil t)
             (let* ((outcome (evaluate-in-submission session (format nil "#S(~s)" name)
                                                     '(:value-count 1 :keep-data t)))
                    (blank (first (outcome-data outcome)))
                    (slots (rest (or (structure-like-p blank)
                                     (error "your file does not define the structure ~a" name)))))
               (loop for (slot value) on given by #'cddr
                     do (setf (cdr (or (assoc slot slots :test #'string=)
                                       (error "~a has no slot ~a" name slot)))
                              value))
               (funcall on-structure)
               (rebuilt-structure name slots)))))
    (let ((readtable (copy-readtable nil)))
      (set-dispatch-macro-character #\# #\S #'read-structure readtable)
      readtable)))

(defun scripted-mismatch (trial outcome session)
  "Compares as TRIAL-MISMATCH does. Structures are compared by their slots, however they print."
  (let* ((*read-default-float-format* (if (outcome-doubles outcome) 'double-float 'single-float))
         (*readtable* (structure-readtable
                       session (lambda () (setf (outcome-values outcome)
                                                (mapcar #'datum-text (outcome-data outcome)))))))
    (flet ((read-expected (trial)
             ;; A symbol of a package that only the submission has can be compared as it is written.
             (if (string-equal (one-line (trial-values-text trial)) (describe-outcome outcome))
                 (or (expected-value-texts trial) (outcome-values outcome))
                 (expected-value-texts trial))))
      (trial-mismatch trial outcome #'read-expected))))

(defun survey-expected-values (trial)
  "Returns how many values TRIAL expects, and whether there is a structure among them."
  (let ((*read-suppress* t)
        (*readtable* (copy-readtable nil))
        (has-structure nil))
    (set-dispatch-macro-character #\# #\S (lambda (stream character number)
                                            (declare (ignore character number))
                                            (setf has-structure t)
                                            (read stream t nil t)))
    (values (length (ignore-errors (read-all-data (trial-values-text trial)))) has-structure)))

(defun scripted-case (trial setup)
  "Returns the case for TRIAL, which comes after the forms of SETUP."
  (multiple-value-bind (value-count has-structure) (survey-expected-values trial)
    (make-grade-case
     :setup setup :text (trial-text trial)
     :request (list :value-count (if (trial-errors trial) 1 value-count)
                    :keep-data has-structure
                    :keep-output (and (trial-output trial) t))
     :judge (lambda (outcome session) (mismatch-text (scripted-mismatch trial outcome session))))))

(defun script-cases (file assignment)
  "Returns a case for each check in the test script FILE. Skipped ones are counted in ASSIGNMENT."
  (let ((setup '()) (cases '()))
    (map-trials (lambda (trial)
                  (cond ((or (trial-fault trial) (trial-unfinished trial))
                         (usage-error "~a:~d: ~a" file (trial-line trial)
                                      (or (trial-fault trial) "this form is never closed")))
                        ((trial-skipped trial)
                         (when (trial-checked-p trial) (incf (assignment-skipped assignment))))
                        ((trial-checked-p trial)
                         (push (scripted-case trial (reverse (shiftf setup '()))) cases))
                        (t (push (trial-text trial) setup))))
                (handler-case (file-contents file)
                  (error (condition) (usage-error "--tests: ~a" condition))))
    (unless cases (usage-error "~a has no expectation, so it can grade nothing" file))
    (setf (grade-case-after (first cases)) (reverse setup))
    (nreverse cases)))

(defun scripted-assignment (files)
  "Returns an assignment with a question for each of the test scripts FILES."
  (let ((assignment (make-assignment :title (join-text files #\Space))))
    (dolist (file files assignment)
      (add-question assignment (make-question :name file :script t)
                    (script-cases file assignment)))))
