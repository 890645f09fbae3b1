;;;; tilelisp grade: its options, and the order of its work.
;;;;
;;;; Each submission has a supervisor (grading/supervisor.lisp), a child of this process that judges
;;;; the answers; and under that the confined process that runs its code (grading/submission.lisp).

;;; Before grading

(defun check-grade-options (options operands)
  "Ends the program unless OPTIONS and OPERANDS ask for one thing."
  (flet ((given (name) (option-value options name)))
    (let ((jobs (count-if #'identity (list operands (given :class) (given :package)))))
      (cond ((zerop jobs) (usage-error "grade needs a submission: tilelisp grade FILE..."))
            ((> jobs 1) (usage-error "give only one of: submissions, --class and --package"))
            ((and (given :tests) (given :assignment))
             (usage-error "give either --assignment or --tests, not both"))
            ((and (eq (given :format) :gradescope) (or (rest operands) (given :class)))
             (usage-error "--format gradescope is for one submission, not ~:[a class~;~d~]"
                          operands (length operands)))
            ((and (given :package) (given :show-hidden))
             (usage-error "--show-hidden is for staff, and students would see it in a --package"))
            ((and (given :student) (not (given :class)))
             (usage-error "--student needs --class"))
            ((and (given :roster) (not (given :class)))
             (usage-error "--roster needs --class"))
            ((and (given :roster) (not (member (given :format) '(nil :csv))))
             (usage-error "--roster prints CSV, so it goes with no other --format"))))
    (dolist (name '(:assignment :class :feedback :package :roster))
      (when (rest (remove-duplicates (option-values options name) :test #'string=))
        (usage-error "give --~(~a~) only once" name)))
    (dolist (file (option-values options :support))
      (unless (eq (file-status file) :file) (usage-error "--support: there is no file ~a" file)))))

(defun grading-from-options (options)
  "Returns the settings and the assignment that OPTIONS ask for."
  (let ((seed (option-value options :seed +fixed-seed+))
        (gradescope (eq (option-value options :format) :gradescope)))
    (seed-random seed)
    (let ((assignment (if (option-value options :tests)
                          (scripted-assignment (option-values options :tests))
                          (load-assignment (option-value options :assignment "ida")
                                           (and (option-value options :seed) t)))))
      (setf (assignment-support assignment)
            (append (assignment-support assignment) (option-values options :support)))
      (make-grading :assignment assignment :seed seed :timeout (option-value options :timeout 10)
                    :memory (option-value options :memory
                                          (if gradescope +gradescope-mebibytes+ 1024))
                    :budget (option-value options :budget (and gradescope +gradescope-seconds+))
                    :clisp (option-value options :clisp)
                    :unconfined (option-value options :unconfined)))))

(defun reveal-hidden-cases (assignment)
  "Has all reports on ASSIGNMENT show its hidden cases in full."
  (dolist (case (assignment-cases assignment))
    (setf (grade-case-revealed case) (grade-case-hidden case))))

(defun demand-right-reference (grading)
  "Grades the reference solution, if there is one. Unless it has full marks, ends the program."
  (let* ((assignment (grading-assignment grading))
         (file (assignment-reference assignment))
         (marks (and file (mark-reference grading))))
    (unless (full-marks-p marks)
      (reveal-hidden-cases assignment)
      (complain file "error" "the reference solution does not get full marks~%~a"
                (or (marks-excuse marks)
                    (trim-white (feedback-text assignment (reference-student assignment) marks))))
      (exit 2))
    (dolist (fault (marks-load-faults marks))
      (complain file "note" "while loading the reference solution: ~a" fault))))

;;; Grading

(defun default-jobs (grading)
  "Returns how many submissions have a core each, and room for the heap that GRADING allows them."
  (max 1 (min (available-cores)
              (floor (available-memory)
                     (* (+ (grading-memory grading) +uncapped-mebibytes+) +mebibyte+)))))

(defun grade-in-order (grading students jobs on-marks)
  "Grades STUDENTS, JOBS at a time, and calls ON-MARKS with each in turn and the marks. Returns a
list of the marks."
  (let ((finished (make-hash-table :test #'eq))
        (waiting students))
    (flet ((record (student marks)
             (setf (gethash student finished) (or marks (make-marks :excuse "the grader failed")))
             (clear-progress)
             (loop while (and waiting (gethash (first waiting) finished))
                   do (funcall on-marks (first waiting) (gethash (first waiting) finished))
                      (pop waiting))
             (finish-output)
             (show-progress (format nil "graded ~d of ~d"
                                    (hash-table-count finished) (length students)))))
      (unwind-protect (map-in-children (lambda (student) (mark-student grading student))
                                       students jobs #'record)
        (clear-progress)))
    (loop for student in students collect (gethash student finished))))

;;; Reporting

(defun report-format (options)
  "Returns :TABLE, :CSV, :GRADESCOPE or :ROSTER."
  (cond ((option-value options :roster) :roster)
        ((option-value options :format))
        ((and (option-value options :class) (not (terminal-p 1))) :csv)
        (t :table)))

(defun start-report (format assignment by-question students)
  "Begins a report. Returns the function that adds one of STUDENTS, with marks."
  (ecase format
    (:table (start-table assignment by-question students))
    (:csv (start-csv assignment by-question))
    (:roster (constantly nil))
    (:gradescope (lambda (student marks)
                   (unless (marks-excuse marks)
                     (print-gradescope-report assignment student marks))))))

(defun tell-teacher (student marks notes-wanted)
  "Says on standard error why STUDENT has no score or, if NOTES-WANTED, what was unusual."
  (let ((name (student-name student)))
    (cond ((marks-excuse marks) (complain name "error" "not graded: ~a" (marks-excuse marks)))
          (notes-wanted
           (dolist (note (remove nil (list (student-note student)
                                           (first (marks-load-faults marks)))))
             (complain name "note" "~a" (harmless-line note)))))))

(defun tell-hidden-failures (assignment student marks)
  "Says on standard error how STUDENT failed each hidden case, for which a row has no room."
  (loop for question in (assignment-questions assignment) and result in (marks-results marks)
        do (loop for case in (question-cases question) and fault in (result-faults result)
                 when (and fault (grade-case-revealed case))
                   do (complain (student-name student) "note" "~a: ~a"
                                (case-title question case) (one-line fault)))))

(defun finish-report (format assignment students all-marks)
  "Ends the report on STUDENTS, and returns the exit status."
  (let ((perfect (count-if #'full-marks-p all-marks))
        (skipped (assignment-skipped assignment))
        (late (remove-if-not #'student-late students)))
    (cond ((eq format :table)
           (format t "~d of ~d submission~:p passed every case~@[, ~d skipped~]~%"
                   perfect (length students) (and (plusp skipped) skipped)))
          ((plusp skipped) (complain "tilelisp" "note" "~d check~:p skipped, by #+ or #-" skipped)))
    (when late
      (complain "tilelisp" "note" "handed in late, with no points taken off: ~{~a~^, ~}"
                (mapcar #'student-name late)))
    (cond ((some #'marks-excuse all-marks) 2) ((= perfect (length students)) 0) (t 1))))

(defun grade-students (grading options students roster on-marks)
  "Grades and reports on STUDENTS, and returns the exit status. ROSTER is NIL or the gradebook.
ON-MARKS is called with each student who has a score, and the marks."
  (let* ((assignment (grading-assignment grading))
         (class (option-value options :class))
         (format (report-format options))
         (report (start-report format assignment class students))
         (all-marks (grade-in-order
                     grading students (option-value options :jobs (default-jobs grading))
                     (lambda (student marks)
                       (funcall report student marks)
                       (tell-teacher student marks (and class (not (eq format :table))))
                       (unless (marks-excuse marks)
                         (unless (or (eq format :gradescope) (option-value options :feedback))
                           (tell-hidden-failures assignment student marks))
                         (funcall on-marks student marks)))))
         (all-matched (or (not roster) (print-roster roster assignment students all-marks)))
         (status (finish-report format assignment students all-marks)))
    (if all-matched status 2)))

(defun call-with-feedback (options assignment students function)
  "Calls FUNCTION with a function of one of STUDENTS and marks, which writes any --feedback."
  (let ((path (option-value options :feedback))
        (class (option-value options :class)))
    (if path
        (let ((names (feedback-names assignment students (not class))))
          (call-with-output-folder
           path *feedback-list-name* names
           (lambda (folder)
             (funcall function
                      (lambda (student marks)
                        (write-feedback folder (nth (position student students) names)
                                        (feedback-text assignment student marks)))))
           :remove-stale (and class (not (option-value options :student)))))
        (funcall function (constantly nil)))))

;;; The order of work

(defun private-files (assignment options files-read)
  "Returns the real names of what is no student's, though it may lie in the class's folder: the
files of ASSIGNMENT, the FILES-READ as it loaded, and those that OPTIONS name."
  (let ((feedback (option-value options :feedback)))
    (loop for name in (list* (and feedback (not (holds-work-p feedback)) feedback)
                             (option-value options :roster)
                             (assignment-reference assignment)
                             (append (teachers-files assignment) files-read))
          when (and name (real-file-name name)) collect it)))

(defun find-students (assignment options operands files-read)
  "Returns the students that the command line names. The FILES-READ by ASSIGNMENT are no one's."
  (let ((*private-files* (private-files assignment options files-read))
        (class (option-value options :class))
        (chosen (option-values options :student)))
    (cond (operands (loop for name in operands collect (operand-student name assignment)))
          (chosen (chosen-students (class-students class assignment) chosen))
          (t (class-students class assignment)))))

(defun charge-budget (grading start)
  "Takes the time since START from the budget of GRADING, but leaves at least half of that."
  (let ((budget (grading-budget grading)))
    (setf (grading-budget grading) (max (/ budget 2) (- budget (seconds-since start))))))

(defun grade-submissions (grading options operands files-read start)
  "Grades what OPTIONS and OPERANDS name, and returns the exit status. The run began at START."
  (let* ((assignment (grading-assignment grading))
         (students (find-students assignment options operands files-read))
         (roster (and (option-value options :roster)
                      (read-roster (option-value options :roster) (assignment-title assignment)))))
    (demand-right-reference grading)
    (when (eq (option-value options :format) :gradescope) ; whose clock has been running
      (charge-budget grading start))
    (when (option-value options :show-hidden)
      (reveal-hidden-cases assignment))
    (call-with-feedback options assignment students
                        (lambda (on-marks)
                          (grade-students grading options students roster on-marks)))))

(defun package-assignment (grading options files-read)
  "Writes the --package that OPTIONS ask for, and returns the exit status."
  (let ((path (option-value options :package)))
    (demand-right-reference grading)
    (write-package path options (grading-assignment grading) files-read)
    (format t "Zip what is in ~a, and not the folder itself, for Gradescope.~%"
            (harmless-line path))
    0))

(defun run-grading (options operands)
  "Does what the command line asks, and returns the exit status."
  (let ((start (get-internal-real-time)))
    (multiple-value-bind (grading files-read)
        (call-noting-files (lambda () (grading-from-options options)))
      (unless (or (grading-unconfined grading) (can-confine-p))
        (usage-error "this system cannot confine submissions, which takes Linux with seccomp; for ~
                      code of your own, add --unconfined"))
      (if (option-value options :package)
          (package-assignment grading options files-read)
          (grade-submissions grading options operands files-read start)))))

(defun grade-command (options operands)
  "Like RUN-GRADING. An error has the status 2, since 1 stands for a lost point."
  (check-grade-options options operands)
  (multiple-value-bind (ending values) (call-guarded (lambda () (run-grading options operands)))
    (if (eq ending :ok) (first values) 2)))

(define-command "grade" #'grade-command
  :operands "FILE|FOLDER..."
  :summary "grade submissions"
  :about "Grade each submission, in a confined process without the puzzle builtins and the library."
  :options
  (list (value-option :assignment "FILE|ida|astar" #'identity
                      "a file of questions and checks, or one of these:
                       ida, the default: (ida* board) on boards of every depth
                       astar: (neighbor state), (h1 state goal), (h2 state goal)
                       and (astar state goal)")
        (value-option :tests "FILE" #'identity
                      "check the forms of a script for tilelisp test; may be repeated")
        (value-option :support "FILE" #'identity
                      "a file that submissions may load or read; may be repeated")
        (value-option :class "FOLDER" #'identity
                      "grade a download from Canvas, Blackboard, Brightspace,
                       Moodle or Gradescope, or a folder or a file for each student")
        (value-option :student "NAME" #'identity
                      "grade only this one of the class; may be repeated")
        (value-option :roster "FILE" #'identity
                      "take a Canvas gradebook's CSV, and print one to import")
        (flag-option :show-hidden "for staff: report the hidden checks in full")
        (value-option :feedback "FOLDER" #'identity "write there a text file for each student")
        (value-option :package "FOLDER" #'identity "write there an autograder for Gradescope")
        (choice-option :format '(:table :csv :gradescope)
                       "table is the default, but csv for a class into a file;
                        gradescope is one submission's results.json")
        (count-option :jobs "N" "submissions at a time (default: as cores and memory allow)")
        (common-option :timeout "time for each case (default 10)")
        (number-option :budget "SECONDS" '(real (0)) "a positive number of seconds"
                       "wall time for each submission (for gradescope, 540)")
        (common-option :memory "heap for each submission (default 1024; for gradescope, 384)")
        (common-option :seed "seeds random; chooses the built-in boards, and hides half")
        (common-option :clisp)
        (flag-option :unconfined "run your own code where the system cannot confine it"))
  :notes "The status is 0 if every submission has full marks, 1 if not, and 2 after a fault that is
no student's.
Example: tilelisp grade --assignment hw1.lisp --class submissions --feedback out > marks.csv")
