;;;; Marks as a table and as CSV, and what any report may say of a case.

(defun score-text (score &optional (digits 2))
  "Returns SCORE in decimal, with DIGITS after the point at most."
  (string-right-trim "." (string-right-trim "0" (format nil "~,vf" digits (float score 1d0)))))

(defun point-a-case-p (assignment)
  "True if a score in ASSIGNMENT is just the number of cases passed."
  (loop for question in (assignment-questions assignment)
        never (has-rules-p question)
        always (loop for case in (question-cases question)
                     always (= (case-worth question case) 1))))

;;; Cases. Whatever a report says of one comes through these, which keep a hidden one's secrets.

(defun concealed-p (case)
  "True if a report may say of CASE only whether it passed."
  (and (grade-case-hidden case) (not (grade-case-revealed case))))

(defun hidden-label (question case)
  "Returns the words that tell the hidden CASE from the others of QUESTION."
  (format nil "hidden check ~d~@[ (~a)~]"
          (1+ (position case (remove-if-not #'grade-case-hidden (question-cases question))))
          (grade-case-name case)))

(defun case-label (question case &optional (limit 100))
  "Returns the name of CASE or else its form, abridged to LIMIT. A hidden one has its number."
  (let ((form (one-line (grade-case-text case))))
    (cond ((concealed-p case) (harmless-line (hidden-label question case) limit))
          ((grade-case-hidden case)
           (harmless-text (format nil "~a, ~a" (hidden-label question case) form)))
          (t (harmless-line (or (grade-case-name case) form) limit)))))

(defun case-title (question case)
  "Returns the label of CASE, after the name of QUESTION unless that is what the form shown calls."
  (let ((operator (grade-case-operator case)))
    (if (or (question-script question)
            (and (not (grade-case-hidden case)) (not (grade-case-name case))
                 (symbolp operator) (string-equal operator (question-name question))))
        (case-label question case)
        (format nil "~a: ~a" (harmless-line (question-name question)) (case-label question case)))))

(defun fault-line (case fault)
  "Returns in one line what may be told of the FAULT in CASE."
  (if (concealed-p case)
      "failed"
      (harmless-line (first (split-text fault #\Newline)) 400)))

(defun result-failure (question result)
  "Returns one line on the first case failed or rule broken in the RESULT of QUESTION, or NIL."
  (or (loop for case in (question-cases question) and fault in (result-faults result)
            when fault
              return (format nil "~a: ~a" (case-title question case) (fault-line case fault)))
      (and (result-breaches result)
           (format nil "~a: ~a" (question-name question) (first (result-breaches result))))))

(defun loading-remarks (student marks)
  "Returns what there is to say of the files of STUDENT, and of loading them."
  (append (and (student-note student) (list (student-note student))) (marks-load-faults marks)))

(defun first-failure (assignment student marks)
  "Returns one line on the first case failed or rule broken, and on any fault in loading; or NIL."
  (let* ((failure (some #'result-failure (assignment-questions assignment) (marks-results marks)))
         (remark (first (loading-remarks student marks)))
         (loading (and remark (format nil "[while loading: ~a]" (abridge remark 400)))))
    (and (or failure loading)
         (harmless-line (join-text (remove nil (list failure loading)) #\Space)))))

;;; Tables and CSV. Marks with an excuse are no student's 0, so they show no score.

(defun summary-heading (assignment by-question)
  "Returns the names of the columns of scores."
  (cond (by-question (cons "total" (mapcar #'question-name (assignment-questions assignment))))
        ((point-a-case-p assignment) '("passed"))
        (t '("score"))))

(defun summary-scores (assignment marks by-question)
  "Returns the cells under the SUMMARY-HEADING."
  (if (marks-excuse marks)
      (mapcar (constantly "") (summary-heading assignment by-question))
      (mapcar #'score-text (cons (total-score assignment marks)
                                 (and by-question (question-scores assignment marks))))))

(defun summary-remark (assignment student marks)
  "Returns the last cell of a row."
  (if (marks-excuse marks)
      (harmless-line (format nil "not graded: ~a" (marks-excuse marks)))
      (first-failure assignment student marks)))

(defun print-csv-row (cells)
  "Prints the strings CELLS as a row of CSV."
  (format t "~{~a~^,~}~%" (mapcar (lambda (cell) (csv-cell (harmless-text cell))) cells)))

(defun start-csv (assignment by-question)
  "Prints the header. Returns the function that prints the row for a student and marks."
  (let ((heading (summary-heading assignment by-question)))
    (print-csv-row (if by-question
                       `("student" ,@heading)
                       `("file" ,@heading "total" "first_failure")))
    (lambda (student marks)
      (print-csv-row `(,(student-name student) ,@(summary-scores assignment marks by-question)
                       ,@(and (not by-question)
                              (list (score-text (assignment-points assignment))
                                    (or (summary-remark assignment student marks) ""))))))))

(defun start-table (assignment by-question students)
  "Prints the header. Returns the function that prints the row for one of STUDENTS and marks."
  (let* ((heading (mapcar #'harmless-line (summary-heading assignment by-question)))
         (title (if by-question "student" "file"))
         (width (reduce #'max students :key (lambda (student) (length (student-name student)))
                                       :initial-value (length title))))
    (flet ((print-row (name total colour others remark)
             (let ((total (format nil "~7@a" total)))
               (format t "~va  ~a~:{  ~v@a~}~@[  ~a~]~%" width (harmless-line name)
                       (if colour (paint total colour *standard-output*) total)
                       (mapcar (lambda (head cell) (list (max 5 (length head)) cell))
                               (rest heading) others)
                       remark))))
      (print-row title (first heading) nil (rest heading) "first failure")
      (lambda (student marks)
        (let ((scores (summary-scores assignment marks by-question)))
          (print-row (student-name student)
                     (format nil "~a/~a" (first scores) (score-text (assignment-points assignment)))
                     (if (full-marks-p marks) :green :red)
                     (rest scores) (summary-remark assignment student marks)))))))
