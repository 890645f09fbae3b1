;;;; tilelisp grade: its options, and the order of its work.
;;;;
;;;; Each submission has a supervisor (grading/supervisor.lisp), a child of this process that judges
;;;; the answers; and under that the confined process that runs its code (grading/submission.lisp).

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
                          operands (length operands)))))
    (dolist (name '(:assignment :class :feedback :package))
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
                          (load-assignment (option-value options :assignment "ida")))))
      (setf (assignment-support assignment)
            (append (assignment-support assignment) (option-values options :support)))
      (make-grading :assignment assignment :seed seed :timeout (option-value options :timeout 10)
                    :memory (option-value options :memory
                                          (if gradescope +gradescope-mebibytes+ 1024))
                    :budget (option-value options :budget (and gradescope +gradescope-seconds+))
                    :clisp (option-value options :clisp)
                    :unconfined (option-value options :unconfined)))))

(defun demand-right-reference (grading)
  "Grades the reference solution, if there is one. Unless it has full marks, ends the program."
  (let* ((assignment (grading-assignment grading))
         (file (assignment-reference assignment))
         (marks (and file (mark-reference grading))))
    (cond ((not (full-marks-p marks))
           (complain file "error" "the reference solution does not get full marks~%~a"
                     (trim-white (feedback-text assignment (last-path-part file) marks t)))
           (exit 2))
          (t (dolist (fault (marks-load-faults marks))
               (complain file "note" "while loading the reference solution: ~a" fault))))))

(defun grade-in-order (grading students jobs on-marks)
  "Grades STUDENTS, JOBS at a time, and calls ON-MARKS with each in turn and the marks. These are
NIL if the grader itself failed."
  (let ((waiting (mapcar #'list students)) ; each (student) becomes (student marks)
        (done 0))
    (flet ((record (entry marks)
             (setf (rest entry) (list marks))
             (clear-progress)
             (loop while (rest (first waiting)) do (apply on-marks (pop waiting)))
             (finish-output)
             (show-progress (format nil "graded ~d of ~d" (incf done) (length students)))))
      (unwind-protect (map-in-children (lambda (entry) (mark-student grading (first entry)))
                                       waiting jobs #'record)
        (clear-progress)))))

(defun start-report (format assignment by-question students)
  "Begins a report. Returns the function that adds one of STUDENTS, with marks."
  (ecase format
    (:table (start-table assignment by-question students))
    (:csv (start-csv assignment by-question))
    (:gradescope (lambda (student marks)
                   (declare (ignore student))
                   (when marks (print-gradescope-report assignment marks))))))

(defun finish-report (format assignment results)
  "Ends the report on RESULTS, the marks of all the students, and returns the exit status."
  (let ((perfect (count-if (lambda (marks) (and marks (full-marks-p marks))) results))
        (skipped (assignment-skipped assignment)))
    (cond ((eq format :table)
           (format t "~d of ~d submission~:p passed every case~[~:;, ~:*~d skipped~]~%"
                   perfect (length results) skipped))
          ((plusp skipped) (complain "tilelisp" "note" "~d check~:p skipped, by #+ or #-" skipped)))
    (cond ((member nil results) 2) ((= perfect (length results)) 0) (t 1))))

(defun grade-students (grading options students)
  "Grades and reports on STUDENTS, and returns the exit status."
  (let* ((assignment (grading-assignment grading))
         (class (option-value options :class))
         (format (option-value options :format (if (and class (not (terminal-p 1))) :csv :table)))
         (folder (option-value options :feedback))
         (files (and folder
                     (feedback-files (ensure-directories-exist (path-in folder "")) students)))
         (report (start-report format assignment class students))
         (results '()))
    (grade-in-order
     grading students (option-value options :jobs (available-cores))
     (lambda (student marks &aux (name (student-name student)) (file (pop files)))
       (push marks results)
       (funcall report student marks)
       (cond ((null marks) (complain name "error" "not graded, because the grader failed"))
             ((and class (eq format :csv) (marks-load-faults marks))
              (complain name "note" "~a" (harmless-line (first (marks-load-faults marks))))))
       (when (and marks file) (write-text-file file (feedback-text assignment name marks)))))
    (finish-report format assignment results)))

(defun find-students (assignment options operands)
  "Returns the students that the command line names."
  (let ((*private-files* (loop for name in (list (option-value options :assignment)
                                                 (option-value options :feedback)
                                                 (assignment-reference assignment))
                               when (and name (real-file-name name)) collect it))
        (wanted (assignment-file assignment)))
    (if operands
        (loop for name in operands collect (operand-student name wanted))
        (class-students (option-value options :class) wanted))))

(defun run-grading (options operands)
  "Does what the command line asks, and returns the exit status."
  (let* ((start (get-internal-real-time))
         (opened '())
         (grading (call-noting-files (lambda () (grading-from-options options))
                                     (lambda (file) (push file opened))))
         (assignment (grading-assignment grading))
         (package (option-value options :package))
         (students (and (not package) (find-students assignment options operands))))
    (unless (or (grading-unconfined grading) (can-confine-p))
      (usage-error "this system cannot confine submissions, which takes Linux with seccomp; for ~
                    code of your own, add --unconfined"))
    (demand-right-reference grading)
    (when (eq (option-value options :format) :gradescope) ; whose clock has been running
      (setf (grading-budget grading)
            (max (/ (grading-budget grading) 2)
                 (- (grading-budget grading)
                    (/ (- (get-internal-real-time) start) internal-time-units-per-second)))))
    (cond (students (grade-students grading options students))
          (t (write-package package options
                            (remove nil `(,(assignment-reference assignment) ,@opened
                                          ,@(assignment-support assignment))))
             (format t "Zip what is in ~a, and not the folder itself, for Gradescope.~%"
                     (harmless-line package))
             0))))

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
                      "grade a subfolder for each student, a Canvas download
                       or a Gradescope export")
        (value-option :feedback "FOLDER" #'identity "write there a text file for each student")
        (value-option :package "FOLDER" #'identity "write there an autograder for Gradescope")
        (choice-option :format '(:table :csv :gradescope)
                       "table is the default, but csv for a class into a file;
                        gradescope is one submission's results.json")
        (count-option :jobs "N" "submissions at a time (default: one for each core)")
        (common-option :timeout "time for each case (default 10)")
        (number-option :budget "SECONDS" '(real (0)) "a positive number of seconds"
                       "wall time for each submission (for gradescope, 540)")
        (common-option :memory "heap for each submission (default 1024; for gradescope, 384)")
        (common-option :seed "chooses the boards, and seeds random (default 1)")
        (common-option :clisp)
        (flag-option :unconfined "run your own code where the system cannot confine it"))
  :notes "The status is 0 if every submission has full marks, 1 if not, and 2 after a fault that is
no student's.
Example: tilelisp grade --assignment hw1.lisp --class submissions --feedback out > marks.csv")
