;;;; Running test scripts, for tilelisp test.
;;;;
;;;; Each script runs in a child process, which sends a message for each verdict. So nothing that
;;;; one defines reaches the next, and one that exits or crashes is seen to have stopped early.
;;;; A form that fills the heap may leave it full. Then a new child runs the script again without
;;;; that form, and its verdicts count only from there on.

;;; In the child

(defun observe-script-form (function &key keep-values keep-output)
  "Returns the outcome of FUNCTION. Standard error stays as it is, so that warnings are seen."
  (let ((error-output (make-metered-stream +kept-output-allowance+ *error-output*)))
    (observe (lambda ()
               (let* ((*error-output* error-output)
                      (values (multiple-value-list (funcall function))))
                 (make-outcome :values (and keep-values (mapcar #'datum-text values)))))
             :keep-output keep-output)))

(defun run-trial (trial source)
  "Returns the outcome of TRIAL, whose text is in the registered SOURCE."
  (let ((stream (make-source-stream (trial-text trial) source
                                    (trial-line trial) (trial-column trial))))
    (observe-script-form (lambda ()
                           (multiple-value-bind (form positions *top-level-position*)
                               (read-with-positions stream nil)
                             (evaluate form positions)))
                         :keep-values (or (trial-values trial) (trial-errors trial))
                         :keep-output (trial-output trial))))

(defun trial-verdict (trial source)
  "Runs TRIAL. Returns NIL if there is nothing to report, or else a message for FOLLOW-SCRIPT.
The second value is true if it has left the heap full."
  (cond ((trial-fault trial) (list :fail (trial-fault trial)))
        ((trial-skipped trial) (and (trial-checked-p trial) '(:skip)))
        (t (let* ((outcome (run-trial trial source))
                  (mismatch (trial-mismatch trial outcome)))
             (cond ((eq (outcome-ending outcome) :exit) (end-process 1))
                   (mismatch (values (list :fail "failed" (describe-mismatch trial mismatch))
                                     (outcome-ending outcome)))
                   (t (values (and (trial-checked-p trial) '(:pass)) (outcome-ending outcome))))))))

(defun run-trials (file text left-out channel)
  "Runs the script TEXT from FILE, but for the trials whose numbers are in LEFT-OUT, the greatest
first. Sends a message :AT before each later trial, and then its verdict."
  (let ((source (register-source file text))
        (*load-pathname* (pathname file))
        (*load-truename* (or (probe-file file) (pathname file)))
        (number 0))
    (map-trials (lambda (trial)
                  (cond ((member (incf number) left-out))
                        ((and left-out (< number (first left-out))) (trial-verdict trial source))
                        (t (send-datum channel (list :at :number number :line (trial-line trial)
                                                         :title (form-title (trial-text trial))))
                           (multiple-value-bind (verdict full) (trial-verdict trial source)
                             (when verdict (send-datum channel verdict))
                             (when full (send-datum channel '(:full)))))))
                text)))

(defun run-script (file prepare left-out channel)
  "Calls PREPARE, and runs the script FILE as RUN-TRIALS does. The last message is (:end)."
  (let* ((text nil)
         (fault (outcome-error (observe-script-form (lambda ()
                                                      (setf text (file-contents file))
                                                      (funcall prepare))))))
    (unless fault
      (run-trials file text left-out channel)
      (let ((lost (finish-streams nil)))
        (setf fault (and lost (format nil "some of what it wrote was lost: ~a" lost)))))
    (send-datum channel (list :end fault))))

;;; In the parent

(defstruct (test-tally (:copier nil))
  "The verdicts so far, and whether to print them as TAP."
  (passed 0) (failed 0) (skipped 0) tap)

(defun test-tally-total (tally)
  "Returns the number of verdicts in TALLY."
  (+ (test-tally-passed tally) (test-tally-failed tally) (test-tally-skipped tally)))

(defun print-tap-line (tally verdict place title &optional directive)
  "Prints a line of TAP, escaping any # that would turn TITLE into a directive."
  (format t "~a ~d - ~{~a~^\\#~}~@[ # ~a~]~%" verdict (test-tally-total tally)
          (split-text (remove #\\ (harmless-line (format nil "~a: ~a" place title))) #\#)
          directive))

(defun record-pass (tally place title)
  "Counts a check that passed."
  (incf (test-tally-passed tally))
  (when (test-tally-tap tally) (print-tap-line tally "ok" place title)))

(defun record-skip (tally place)
  "Counts a check that #+ or #- left out."
  (incf (test-tally-skipped tally))
  (when (test-tally-tap tally) (print-tap-line tally "ok" place "left out" "SKIP")))

(defun record-failure (tally place why &optional details)
  "Counts and reports a failure."
  (incf (test-tally-failed tally))
  (let ((lines (and details (split-text (harmless-text details) #\Newline))))
    (cond ((test-tally-tap tally)
           (print-tap-line tally "not ok" place why)
           (format t "~{#~a~%~}" lines))
          (t (format t "~a: ~a~%~{~a~%~}" (harmless-line place)
                     (paint (harmless-line why) :red *standard-output*) lines))))
  (finish-output))

(defun record-verdict (verdict place title tally)
  "Adds to TALLY the VERDICT of TRIAL-VERDICT on the trial at PLACE, whose form starts with TITLE."
  (destructuring-bind (kind &rest details) verdict
    (ecase kind
      (:pass (record-pass tally place title))
      (:skip (record-skip tally place))
      (:fail (apply #'record-failure tally place details)))))

(defun record-no-expectation (tally file)
  "Counts it as a failure that the script FILE has checked nothing."
  (record-failure tally file "no expectation: add a ;=> comment to a form"))

(defun print-tally (tally)
  "Prints the closing line for TALLY."
  (when (test-tally-tap tally) (format t "1..~d~%# " (test-tally-total tally)))
  (format t "~d passed, ~d failed" (test-tally-passed tally) (test-tally-failed tally))
  (when (plusp (test-tally-skipped tally))
    (format t ", ~d skipped" (test-tally-skipped tally)))
  (terpri))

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
  "Adds to TALLY the verdicts that CHILD sends for FILE. If a trial leaves the heap full,
stops there and returns its number."
  (let ((place file) (title "") (number nil))
    (loop (destructuring-bind (&optional kind &rest details) (await-verdict child place)
            (ecase kind
              (:at (setf number (getf details :number)
                         place (format nil "~a:~d" file (getf details :line))
                         title (getf details :title)))
              ((:pass :skip :fail) (record-verdict (cons kind details) place title tally))
              (:full (return number))
              (:end (when (first details) (record-failure tally file (first details)))
                    (return nil))
              ((nil) (record-failure tally place (describe-early-end (stop-child child)))
                     (return nil)))))))

(defun test-script (file prepare tally)
  "Runs the script FILE in a new process, after a call of PREPARE, and adds its verdicts to TALLY."
  (let ((total (test-tally-total tally)))
    (retry-without-culprits
     (lambda (left-out)
       (let ((child (start-child (lambda (channel) (run-script file prepare left-out channel)))))
         (unwind-protect (follow-script child file tally) (stop-child child)))))
    (when (= total (test-tally-total tally))
      (record-no-expectation tally file))))
