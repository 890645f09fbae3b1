;;;; Marks as a table, as CSV and as feedback for a student.

(defun score-text (score &optional (digits 2))
  "Returns SCORE in decimal, with DIGITS after the point at most."
  (string-right-trim "." (string-right-trim "0" (format nil "~,vf" digits (float score 1d0)))))

(defun point-a-case-p (assignment)
  "True if a score in ASSIGNMENT is just the number of cases passed."
  (every (lambda (question) (and (= (question-points question) (length (question-cases question)))
                                 (not (has-rules-p assignment question))))
         (assignment-questions assignment)))

(defun case-label (question case)
  "Returns what a student may be told of CASE: its form, or for a hidden one only its number."
  (if (grade-case-hidden case)
      (format nil "hidden check ~d"
              (1+ (position case (remove-if-not #'grade-case-hidden (question-cases question)))))
      (harmless-line (grade-case-name case) 100)))

(defun case-title (question case)
  "Returns the label of CASE, after the name of QUESTION unless that is what the form calls."
  (let ((label (case-label question case))
        (call (format nil "(~(~a~) " (question-name question))))
    (if (or (question-script question) (text-at-p call label))
        label
        (format nil "~a: ~a" (harmless-line (question-name question)) label))))

(defun fault-line (case fault)
  "Returns in one line what a student may be told of the FAULT in CASE."
  (if (grade-case-hidden case)
      "failed"
      (harmless-line (subseq fault 0 (position #\Newline fault)) 400)))

(defun first-failure (assignment marks)
  "Returns one line on the first case failed or rule broken, and on any fault in loading; or NIL."
  (let ((failure (loop for question in (assignment-questions assignment)
                       for faults in (marks-faults marks) and breaches in (marks-breaches marks)
                       thereis (loop for case in (question-cases question) and fault in faults
                                     when fault
                                       return (format nil "~a: ~a" (case-title question case)
                                                      (fault-line case fault)))
                       when breaches
                         return (format nil "~a: ~a" (question-name question) (first breaches))))
        (loading (first (marks-load-faults marks))))
    (and (or failure loading)
         (harmless-line (format nil "~@[~a~]~:[~; ~]~@[[while loading: ~a]~]" failure
                                (and failure loading) (and loading (abridge loading 400)))))))

;;; Tables and CSV. MARKS is NIL if the grader failed: that is no student's 0, so no score is shown.

(defun summary-heading (assignment by-question)
  "Returns the names of the columns of scores."
  (cond (by-question (cons "total" (mapcar #'question-name (assignment-questions assignment))))
        ((point-a-case-p assignment) '("passed"))
        (t '("score"))))

(defun summary-scores (assignment marks by-question)
  "Returns the cells under the SUMMARY-HEADING."
  (let ((scores (and marks (question-scores assignment marks))))
    (if marks
        (mapcar #'score-text (cons (reduce #'+ scores) (and by-question scores)))
        (mapcar (constantly "") (summary-heading assignment by-question)))))

(defun summary-remark (assignment marks)
  "Returns the last cell of a row."
  (if marks (first-failure assignment marks) "not graded: the grader failed"))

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
                                    (or (summary-remark assignment marks) ""))))))))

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
                     (if (and marks (full-marks-p marks)) :green :red)
                     (rest scores) (summary-remark assignment marks)))))))

;;; Feedback

(defun breach-cost (question)
  "Returns the words for what a breach costs in QUESTION."
  (format nil "~:[~a%~;all~] of this question's score"
          (= (question-penalty question) 1) (score-text (* 100 (question-penalty question)))))

(defun print-question-feedback (question faults breaches out show-hidden)
  "Prints to OUT the score in QUESTION, each failure and each rule broken."
  (format out "~%~a: ~a of ~a~%" (question-name question)
          (score-text (question-score question faults breaches))
          (score-text (question-points question)))
  (loop for case in (question-cases question) and fault in faults
        do (cond ((and (grade-case-hidden case) (not show-hidden))
                  (format out "  ~a: ~:[passed~;failed~]~%" (case-label question case) fault))
                 (fault (format out "  ~a~%~{    ~a~%~}" (abridge (grade-case-name case) 2000)
                                (split-text (abridge fault 2000) #\Newline)))))
  (when breaches
    (format out "  Rules broken, which costs ~a:~%~{    ~a~%~}" (breach-cost question) breaches)))

(defun feedback-text (assignment name marks &optional show-hidden)
  "Returns all that the student NAME is to be told of MARKS."
  (harmless-text
   (with-output-to-string (out)
     (format out "~a~%~a: ~a of ~a~%" (assignment-title assignment) name
             (score-text (reduce #'+ (question-scores assignment marks)))
             (score-text (assignment-points assignment)))
     (format out "~@[~%While loading:~%~{  ~a~%~}~]" (marks-load-faults marks))
     (loop for question in (assignment-questions assignment)
           for faults in (marks-faults marks) and breaches in (marks-breaches marks)
           do (print-question-feedback question faults breaches out show-hidden))
     (format out "~@[~%Warnings, which cost nothing:~%~{~a~}~]" (marks-warnings marks)))))

(defun feedback-name (student students)
  "Returns the name of STUDENT, one of STUDENTS, as that of a file. If it is a path on the command
line, the file's own name will do unless another has it too."
  (let* ((name (student-name student))
         (short (and (equal name (second (first (student-files student))))
                     (= 1 (count (last-path-part name) (mapcar #'student-name students)
                                 :key #'last-path-part :test #'string=))))
         (plain (string-trim "./" (harmless-line (if short (file-stem name) name) 100))))
    (if (string= plain "") "feedback" (substitute #\_ #\/ plain))))

(defun feedback-files (folder students)
  "Returns for each of STUDENTS a file in FOLDER, named after the student, that no other has."
  (mapcar (lambda (named) (path-in folder (format nil "~a.txt" (student-name named))))
          (with-distinct-names (loop for student in students
                                     collect (make-student
                                              :name (feedback-name student students))))))
