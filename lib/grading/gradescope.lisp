;;;; Gradescope's report on one submission, results.json.

;;; Gradescope's own defaults are ten minutes and 768 MB, past which a student gets nothing.

(defconstant +gradescope-seconds+ 540)
(defconstant +gradescope-mebibytes+ 384)

(defun json-score (score)
  "Returns SCORE to six places of decimals."
  (/ (round score 1/1000000) 1000000))

(defun gradescope-test (question case fault result)
  "Returns the object for CASE, which passed unless it has a FAULT. RESULT is that of its QUESTION."
  (let ((breaches (result-breaches result)))
    (json-object "name" (case-title question case)
                 "score" (json-score (case-score question case fault result))
                 "max_score" (json-score (case-worth question case))
                 "status" (if (or fault breaches) "failed" "passed")
                 "output" (cond (fault (fault-line case fault))
                                (breaches (format nil "right, but a broken rule costs ~a"
                                                  (breach-cost question)))
                                (t ""))
                 "visibility" (if (grade-case-hidden case) "after_published" "visible"))))

(defun gradescope-tests (assignment marks)
  "Returns an object for each case of ASSIGNMENT."
  (loop for question in (assignment-questions assignment) and result in (marks-results marks)
        append (loop for case in (question-cases question) and fault in (result-faults result)
                     collect (gradescope-test question case fault result))))

(defun print-case-counts (assignment marks out)
  "Prints to OUT how many of the visible cases passed, and only how many hidden ones there are."
  (let* ((cases (assignment-cases assignment))
         (hidden (count-if #'grade-case-hidden cases))
         (passed (loop for case in cases
                       for fault in (loop for result in (marks-results marks)
                                          append (result-faults result))
                       count (not (or fault (grade-case-hidden case))))))
    (format out "~d of ~d cases passed." passed (- (length cases) hidden))
    (when (plusp hidden)
      (format out " Your score also depends on ~d hidden check~:p, which you will see when the ~
                   marks are published." hidden))))

(defun gradescope-summary (assignment student marks)
  "Returns the text above the tests."
  (harmless-text
   (with-output-to-string (out)
     (print-case-counts assignment marks out)
     (format out "~{~%While loading: ~a~}" (loading-remarks student marks))
     (loop for question in (assignment-questions assignment) and result in (marks-results marks)
           do (dolist (breach (result-breaches result))
                (format out "~%Rule broken in ~a: ~a" (question-name question) breach)))
     (format out "~@[~%~%~{~a~}~]" (marks-warnings marks)))))

(defun print-gradescope-report (assignment student marks)
  "Prints results.json. All text is marked as plain, so that none is rendered as HTML."
  (write-line (json-text (json-object "score" (json-score (total-score assignment marks))
                                      "output" (gradescope-summary assignment student marks)
                                      "output_format" "text"
                                      "test_output_format" "text"
                                      "test_name_format" "text"
                                      "tests" (gradescope-tests assignment marks))
                         :pretty t)))
