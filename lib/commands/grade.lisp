;;;; tilelisp grade: its options, and its reports as a table, as CSV and for Gradescope.
;;;;
;;;; Each submission has a supervisor (supervisor.lisp), a child of this process that judges the
;;;; answers; and under that the confined process that runs its code (submission.lisp).

;;; Results

(defstruct (marks (:constructor make-marks (file cases problem faults)) (:copier nil))
  "How FILE did: any PROBLEM in loading it, and for each of CASES a fault, or NIL for a pass."
  file cases problem faults)

(defun marks-passed (marks)
  "Returns the number of cases passed."
  (count nil (marks-faults marks)))

(defun marks-total (marks)
  "Returns the number of cases."
  (length (marks-cases marks)))

(defun full-marks-p (marks)
  "Returns true if every case passed."
  (= (marks-passed marks) (marks-total marks)))

(defun case-name (case)
  "Returns the form of CASE on one line."
  (harmless-line (squeeze-spaces (grade-case-text case)) 100))

(defun first-failure (marks)
  "Returns one line that explains the first case failed, or NIL."
  (loop for case in (marks-cases marks)
        for fault in (marks-faults marks)
        when fault
          return (format nil "~a: ~a~@[ [while loading: ~a]~]"
                         (case-name case) fault (marks-problem marks))))

;;; A table

(defun print-marks-row (marks width)
  "Prints the row of the table for MARKS, with WIDTH columns for the name of the file."
  (format t "~va  ~a~@[  ~a~]~%" width (harmless-line (marks-file marks) 1000)
          (paint (format nil "~7@a" (format nil "~d/~d" (marks-passed marks) (marks-total marks)))
                 (if (full-marks-p marks) :green :red) *standard-output*)
          (first-failure marks)))

;;; CSV

(defun print-marks-csv (marks)
  "Prints the row of CSV for MARKS."
  (format t "~a,~d,~d,~a~%" (csv-cell (marks-file marks)) (marks-passed marks) (marks-total marks)
          (csv-cell (or (first-failure marks) ""))))

;;; Gradescope

(defun json-string (text)
  "Returns TEXT as a string of JSON."
  (with-output-to-string (out)
    (write-char #\" out)
    (loop for character across text
          do (cond ((find character "\"\\") (format out "\\~c" character))
                   ((char< character #\Space) (format out "\\u~4,'0x" (char-code character)))
                   (t (write-char character out))))
    (write-char #\" out)))

(defun gradescope-test (case fault)
  "Returns the object in results.json for CASE, which passed unless there is a FAULT."
  (format nil "{\"name\": ~a, \"score\": ~:[1~;0~], \"max_score\": 1, ~
               \"status\": \"~:*~:[passed~;failed~]\", \"output\": ~a}"
          (json-string (case-name case)) fault (json-string (or fault ""))))

(defun print-marks-json (marks)
  "Prints results.json. All text is marked as plain, so that none is rendered as HTML."
  (format t "{~%  \"score\": ~d,~%  \"output\": ~a,~%" (marks-passed marks)
          (json-string (format nil "~d of ~d cases passed.~@[~%While loading: ~a~]"
                               (marks-passed marks) (marks-total marks) (marks-problem marks))))
  (format t "~{  \"~a_format\": \"text\",~%~}" '("output" "test_output" "test_name"))
  (format t "  \"tests\": [~%~{    ~a~^,~%~}~%  ]~%}~%"
          (mapcar #'gradescope-test (marks-cases marks) (marks-faults marks))))

;;; The command

(defun grading-from-options (options)
  "Returns the settings and the cases that OPTIONS ask for."
  (let ((script (option-value options :tests))
        (assignment (option-value options :assignment :ida))
        (seed (option-value options :seed +fixed-seed+)))
    (when (and script (option-value options :assignment))
      (usage-error "give either --assignment or --tests, not both"))
    (seed-random seed)
    (make-grading :timeout (option-value options :timeout 10)
                  :memory (option-value options :memory 1024)
                  :seed seed :clisp (option-value options :clisp) :scripted script
                  :support (loop for file in (option-values options :support)
                                 collect (list file (argument-file-contents "support" file)))
                  :cases (cond (script (scripted-cases script))
                               ((eq assignment :ida) (ida-cases))
                               (t (astar-cases))))))

(defun marks-from-result (grading file result)
  "Returns the marks of FILE, given the RESULT of its supervisor; NIL if that itself failed."
  (let ((cases (grading-cases grading)))
    (make-marks file cases (first result)
                (if result
                    (rest result)
                    (make-list (length cases) :initial-element "not graded: the grader failed")))))

(defun grade-in-order (grading files jobs on-marks)
  "Grades FILES, JOBS at a time, and calls ON-MARKS with the marks of each in the order of FILES."
  (let ((waiting (mapcar #'list files)) ; each (file) becomes (file . marks)
        (done 0))
    (flet ((record (entry result)
             (setf (cdr entry) (marks-from-result grading (car entry) result))
             (clear-progress)
             (loop while (cdar waiting) do (funcall on-marks (cdr (pop waiting))))
             (finish-output)
             (show-progress (format nil "graded ~d of ~d" (incf done) (length files)))))
      (unwind-protect (map-in-children (lambda (entry) (grade-submission grading (car entry)))
                                       waiting jobs #'record)
        (clear-progress)))))

(defun grade-files (options files)
  "Grades and reports on FILES, and returns the exit status."
  (let ((format (option-value options :format :table))
        (jobs (option-value options :jobs (available-cores)))
        (width (reduce #'max files :key #'length :initial-value (length "file")))
        (perfect 0))
    (unless files (usage-error "grade needs a submission: tilelisp grade FILE..."))
    (when (and (eq format :gradescope) (rest files))
      (usage-error "--format gradescope is for one submission, not ~d" (length files)))
    (let ((grading (grading-from-options options)))
      (case format
        (:table (format t "~va   passed  first failure~%" width "file"))
        (:csv (write-line "file,passed,total,first_failure")))
      (grade-in-order grading files jobs
                      (lambda (marks)
                        (when (full-marks-p marks) (incf perfect))
                        (ecase format
                          (:table (print-marks-row marks width))
                          (:csv (print-marks-csv marks))
                          (:gradescope (print-marks-json marks))))))
    (when (eq format :table)
      (format t "~d of ~d submission~:p passed every case~%" perfect (length files)))
    (if (= perfect (length files)) 0 1)))

(define-command "grade" #'grade-files
  :operands "FILE..."
  :summary "grade submissions"
  :about "Grade each FILE, in a confined process without the puzzle builtins and the library."
  :options
  (list (choice-option :assignment '(:ida :astar)
                       "ida, the default: (ida* board) on boards of every depth
                        astar: (neighbor state), (h1 state goal), (h2 state goal)
                        and (astar state goal)")
        (value-option :tests "FILE" #'identity "check the forms of a script for tilelisp test")
        (value-option :support "FILE" #'identity
                      "a file that submissions may load or read; may be repeated")
        (choice-option :format '(:table :csv :gradescope)
                       "table is the default; gradescope is one submission's results.json")
        (count-option :jobs "N" "submissions at a time (default: one for each core)")
        (common-option :timeout "time for each case (default 10)")
        (common-option :memory "heap for each submission (default 1024)")
        (common-option :seed "chooses the boards, and seeds random (default 1)")
        (common-option :clisp))
  :notes "The status is 0 only if every submission passed every case.
Example: tilelisp grade --format csv submissions/*.lisp > grades.csv")
