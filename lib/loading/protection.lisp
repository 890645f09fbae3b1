;;;; Checking a program harmlessly.
;;;;
;;;; A check runs macros and #. forms, which may write files, fill the memory or never end. Whoever
;;;; opens a stranger's file, or is half-way through typing a macro, has asked for none of that.

(defvar *check-seconds* 10 "How long a protected check may take.")
(defvar *check-mebibytes* 1024 "How large the heap of a protected check may grow.")

(defun unfinished-check (position control &rest arguments)
  "Returns the finding that a check has stopped at POSITION, for the reason that CONTROL words."
  (make-finding :severity :error :start position :end position
                :message (format nil "the check stopped here: ~?" control arguments)
                :hint "checking runs macros and #. forms, although it runs nothing else"))

(defun check-protected (function)
  "Calls FUNCTION, which checks a program, and returns its findings and true. If it does not finish,
returns the one finding that says why, and NIL. This process can never change a file afterwards."
  (forbid-file-changes)
  (set-memory-limit (min *check-mebibytes* most-positive-fixnum))
  (set-last-resort (1+ *check-seconds*))
  (multiple-value-bind (outcome values backtrace)
      (call-stoppably (lambda () (call-contained function)) :seconds *check-seconds*)
    (set-last-resort nil)
    (destructuring-bind (&optional (ending outcome) result position) values
      (values (ecase ending
                (:ok (first result))
                (:error (list (unfinished-check position "~a" (error-text result))))
                (:exit (list (unfinished-check nil "something called EXIT")))
                (:timeout (list (unfinished-check (backtrace-position backtrace)
                                                  "it was still running after ~a second~:[s~;~]"
                                                  (plain-number *check-seconds*)
                                                  (eql *check-seconds* 1)))))
              (eq ending :ok)))))
