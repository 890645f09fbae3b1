;;;; tilelisp test: runs scripts whose comments say what each form should do.
;;;;
;;;; Each script runs in a child process, which sends a message for each verdict. So nothing that
;;;; one defines reaches the next, and one that exits or crashes is seen to have stopped early.

(defconstant +fixed-seed+ 1)

;;; In the child

(defun run-trial (trial source)
  "Returns the outcome of TRIAL, whose text is in the registered SOURCE; NIL if #+ removes it."
  (let ((stream (make-source-stream (trial-text trial) source
                                    (trial-line trial) (trial-column trial))))
    (catch 'no-form
      (observe-trial trial (lambda () (evaluate-next-form stream))))))

(defun trial-verdict (trial source)
  "Runs TRIAL. Returns NIL if there is nothing to report, or else (:pass) or (:fail why details)."
  (if (trial-fault trial)
      (list :fail (trial-fault trial))
      (let* ((outcome (run-trial trial source))
             (mismatch (and outcome (trial-mismatch trial outcome))))
        (cond (mismatch (list :fail "failed" (describe-mismatch trial mismatch)))
              ((and outcome (trial-checked-p trial)) (list :pass))))))

(defun run-script (file options channel)
  "Runs the script FILE. Sends (:at line form) before each form, then its verdict; last, (:end)."
  (let* ((text (handler-case (file-contents file)
                 (error (condition)
                   (send-datum channel (list :fail (error-text condition)))
                   (send-datum channel '(:end))
                   (return-from run-script))))
         (source (register-source file text))
         (*load-pathname* (pathname file))
         (*load-truename* (or (probe-file file) *load-pathname*)))
    (seed-random +fixed-seed+)
    (apply-common-options options :seed :memory :clisp :bare)
    (dolist (trial (parse-script text))
      (send-datum channel (list :at (trial-line trial) (form-title (trial-text trial))))
      (let ((verdict (trial-verdict trial source)))
        (when verdict (send-datum channel verdict))))
    (send-datum channel '(:end))))

;;; In the parent

(defstruct (test-tally (:copier nil))
  "The verdicts so far, and whether to print them as TAP."
  (passed 0) (failed 0) tap)

(defun test-tally-total (tally)
  "Returns the number of verdicts in TALLY."
  (+ (test-tally-passed tally) (test-tally-failed tally)))

(defun print-tap-line (tally verdict place title)
  "Prints a line of TAP, escaping any # that would turn TITLE into a directive."
  (format t "~a ~d - ~{~a~^\\#~}~%" verdict (test-tally-total tally)
          (split-text (remove #\\ (substitute #\Space #\Newline (format nil "~a: ~a" place title)))
                      #\#)))

(defun record-pass (tally place title)
  "Counts a check that passed."
  (incf (test-tally-passed tally))
  (when (test-tally-tap tally) (print-tap-line tally "ok" place title)))

(defun record-failure (tally place why &optional details)
  "Counts and reports a failure."
  (incf (test-tally-failed tally))
  (cond ((test-tally-tap tally)
         (print-tap-line tally "not ok" place why)
         (when details (format t "~{#~a~%~}" (split-text details #\Newline))))
        (t (format t "~a: ~a~%~@[~a~%~]" place (paint why :red *standard-output*) details)))
  (finish-output))

(defun describe-early-end (ending)
  "Returns why a script stopped early, given the ENDING of its process."
  (if (stringp ending)
      (format nil "the script crashed here (~a)" ending)
      "the script exited here, before its end"))

(defun await-verdict (child place)
  "Returns what CHILD sends next. If a time-out or Ctrl-C comes first, says that it was at PLACE."
  (let ((waiting t))
    (unwind-protect (prog1 (receive-datum (child-channel child)) (setf waiting nil))
      (when waiting (complain place "note" "this form was still running")))))

(defun follow-script (child file tally)
  "Adds to TALLY the verdicts that CHILD sends for FILE."
  (let ((place file) (title "") (total (test-tally-total tally)))
    (loop (destructuring-bind (&optional kind &rest details) (await-verdict child place)
            (ecase kind
              (:at (setf place (format nil "~a:~d" file (first details))
                         title (second details)))
              (:pass (record-pass tally place title))
              (:fail (apply #'record-failure tally place details))
              (:end (receive-datum (child-channel child)) ; lets it flush its files and go
                    (when (= total (test-tally-total tally))
                      (record-failure tally file "no expectation: add a ;=> comment to a form"))
                    (return))
              ((nil) (record-failure tally place (describe-early-end (stop-child child)))
                     (return)))))))

(defun test-files (options files)
  "Runs and reports the scripts FILES, and returns the exit status."
  (unless files (usage-error "test needs a file: tilelisp test FILE..."))
  (apply-common-options options :timeout :seed :memory)
  (let ((tally (make-test-tally :tap (option-value options :tap))))
    (dolist (file files)
      (let ((child (start-child (lambda (channel) (run-script file options channel)))))
        (unwind-protect (follow-script child file tally)
          (stop-child child))))
    (when (test-tally-tap tally) (format t "1..~d~%# " (test-tally-total tally)))
    (format t "~d passed, ~d failed~%" (test-tally-passed tally) (test-tally-failed tally))
    (if (zerop (test-tally-failed tally)) 0 1)))

(define-command "test" #'test-files
  :operands "FILE..."
  :summary "check the ;=> expectations in Lisp files"
  :about "Run each FILE afresh, and check its forms against the comments after them:

  (floor 7 2)        ;=> 3 1           the values, as Lisp data
  (car 5)            ;!! not a list    an error whose message contains the text
  (princ \"hello\")    ;>> hello         the lines printed"
  :options (list (flag-option :tap "report in the Test Anything Protocol")
                 (common-option :seed "seed for random, which is otherwise 1")
                 (common-option :timeout "stop the whole run after this long")
                 (common-option :memory)
                 (common-option :bare)
                 (common-option :clisp))
  :notes "The status is 0 if every check passed, and 1 if not.")
