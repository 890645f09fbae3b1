;;;; The text that a student is given, and the name of its file.

(defconstant +longest-feedback-part+ 2000 "The most characters of one form, or of one fault.")

(defun breach-cost (question)
  "Returns the words for what a breach costs in QUESTION."
  (if (= (question-penalty question) 1)
      "all of this question's score"
      (format nil "~a% of this question's score" (score-text (* 100 (question-penalty question))))))

(defun print-case-feedback (question case fault out)
  "Prints to OUT what there is to say of CASE: nothing, unless it is hidden or has a FAULT."
  (let ((label (case-label question case +longest-feedback-part+)))
    (cond ((and fault (not (concealed-p case)))
           (format out "  ~a~%~{    ~a~%~}" label
                   (split-text (abridge fault +longest-feedback-part+) #\Newline)))
          ((grade-case-hidden case)
           (format out "  ~a: ~a~%" label (if fault "failed" "passed"))))))

(defun print-question-feedback (question result out)
  "Prints to OUT the score in QUESTION, each failure and each rule broken."
  (format out "~%~a: ~a of ~a~%" (question-name question)
          (score-text (question-score question result)) (score-text (question-points question)))
  (loop for case in (question-cases question) and fault in (result-faults result)
        do (print-case-feedback question case fault out))
  (when (result-breaches result)
    (format out "  Rules broken, which costs ~a:~%~{    ~a~%~}"
            (breach-cost question) (result-breaches result))))

(defun feedback-text (assignment student marks)
  "Returns all that STUDENT is to be told of MARKS."
  (harmless-text
   (with-output-to-string (out)
     (format out "~a~%~a: ~a of ~a~%" (assignment-title assignment) (student-name student)
             (score-text (total-score assignment marks))
             (score-text (assignment-points assignment)))
     (when (for-staff-p assignment)
       (format out "For staff only: this shows the hidden checks.~%"))
     (format out "~@[~%While loading:~%~{  ~a~%~}~]" (loading-remarks student marks))
     (when (student-files student)
       (loop for question in (assignment-questions assignment) and result in (marks-results marks)
             do (print-question-feedback question result out)))
     (format out "~@[~%Warnings, which cost nothing:~%~{~a~}~]" (marks-warnings marks)))))

(defun write-feedback (folder name text)
  "Writes TEXT as the file NAME in the output FOLDER."
  (write-output folder name (lambda (path) (write-text-file path text))))

(defun short-operand-name (path wanted)
  "Returns the name that the file or folder at PATH would give its student in a class's folder. Each
student has a file called WANTED, so such a one goes by the folder that it is in."
  (let ((folder (string-right-trim "/." (folder-part path))))
    (cond ((folder-p path) (last-path-part (string-right-trim "/" path)))
          ((and wanted (version-of-p path wanted) (string/= folder "")) (last-path-part folder))
          (t (file-stem path)))))

(defun feedback-names (assignment students operands)
  "Returns the name of a file for each of STUDENTS. Where they are OPERANDS of the command line, the
end of the path will do, unless another has that too."
  (let* ((names (mapcar #'student-name students))
         (short-names (if operands
                          (loop for name in names
                                collect (short-operand-name name (assignment-file assignment)))
                          names))
         (stems (loop for name in names and short in short-names
                      for unique = (= (count short short-names :test #'string=) 1)
                      for stem = (string-trim "./" (harmless-line (if unique short name) 100))
                      collect (if (string= stem "") "feedback" (substitute #\_ #\/ stem)))))
    (loop for stem in (distinct-names stems) collect (format nil "~a.txt" stem))))
