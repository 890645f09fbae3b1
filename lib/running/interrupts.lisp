;;;; Stopping a computation from outside, by a time limit, by Ctrl-C or by a signal to end.
;;;;
;;;; None is a condition. Each is a throw, so no handler of the user's can hold it up.

(defstruct (guard (:constructor make-guard (deadline takes-ctrl-c)) (:copier nil) (:predicate nil))
  "A place to which an interrupt can throw. REASON is NIL until it has done so, and BACKTRACE then
holds the calls that were running."
  deadline takes-ctrl-c reason backtrace)

(defvar *guards* '() "The guards of the running computation, innermost first.")

(defconstant +ctrl-c-signal+ 2)
(defconstant +timer-signal+ 14)

(defun deadline-after (seconds)
  "Returns the internal real time SECONDS from now, or NIL if SECONDS is NIL."
  (and seconds
       (+ (get-internal-real-time)
          (ceiling (* (rational seconds) internal-time-units-per-second)))))

(defun seconds-since (time)
  "Returns the seconds from the internal real TIME until now, which are negative if it is to come."
  (/ (- (get-internal-real-time) time) internal-time-units-per-second))

(defun seconds-until (time)
  "Returns the seconds from now until the internal real TIME."
  (- (seconds-since time)))

(defun schedule-timer ()
  "Sets the timer for the earliest deadline of any guard."
  (let ((deadlines (remove nil (mapcar #'guard-deadline *guards*))))
    (set-timer (and deadlines (seconds-until (apply #'min deadlines))))))

(defun guard-due-p (guard)
  "True if GUARD's deadline has passed."
  (and (guard-deadline guard) (>= (get-internal-real-time) (guard-deadline guard))))

(defun stop-at-guard (guard reason)
  "Throws to GUARD. The first time, cleanup forms run, and have a fifth of a second to finish."
  (if (guard-reason guard)
      (setq *skipping-cleanups* t)
      (setf (guard-reason guard) reason
            (guard-backtrace guard) (capture-backtrace)
            (guard-deadline guard) (deadline-after 1/5)))
  (set-timer 1/5)
  (throw guard nil))

(defvar *on-tick* nil "NIL, or a function for the profiler's timer to call.")

(defun on-interrupt (signal)
  "Answers Ctrl-C, a timer or a request to end, by SIGNAL's number. The profiler's is negative."
  (flet ((stop (guard reason) (when guard (stop-at-guard guard reason))))
    (cond ((minusp signal) (when *on-tick* (funcall *on-tick*)))
          ((= signal +ctrl-c-signal+) (stop (find-if #'guard-takes-ctrl-c *guards*) :interrupt))
          ((= signal +timer-signal+) (stop (find-if #'guard-due-p *guards* :from-end t) :timeout))
          (t (stop (first (last *guards*)) :ended)))))

(defun resume-cleanups (earlier-files)
  "Ends any skipping of cleanups. Those skipped would have closed the files that are open for output
and are not among EARLIER-FILES, so this does."
  (when *skipping-cleanups*
    (setq *skipping-cleanups* nil)
    (dolist (file (reverse (open-output-files)))
      (unless (member file earlier-files) (close file :abort t)))))

(defun call-stoppably (function &key seconds ctrl-c)
  "Calls FUNCTION for at most SECONDS, and only until Ctrl-C if CTRL-C is true.
Returns :OK and a list of its values; or :TIMEOUT, :INTERRUPT or :ENDED, NIL and the backtrace."
  (let ((guard (make-guard (deadline-after seconds) ctrl-c))
        (files (open-output-files))
        (values '()))
    (unwind-protect
         (progn (catch guard
                  (let ((*guards* (cons guard *guards*)))
                    (when seconds (schedule-timer))
                    (setq values (multiple-value-list (funcall function)))))
                (resume-cleanups files))
      (when (guard-deadline guard) (schedule-timer)))
    (if (guard-reason guard)
        (values (guard-reason guard) '() (guard-backtrace guard))
        (values :ok values))))

(defun call-with-time-limit (seconds function)
  "Calls FUNCTION. Returns T and the list of its values, or NIL if it took more than SECONDS."
  (multiple-value-bind (outcome values) (call-stoppably function :seconds seconds)
    (values (eq outcome :ok) values)))

(defun call-untimed (function)
  "Calls FUNCTION, which waits for a person. Its time counts against no guard."
  (let ((start (get-internal-real-time)))
    (unwind-protect (let ((*guards* '()))
                      (set-timer nil)
                      (funcall function))
      (dolist (guard *guards*)
        (when (guard-deadline guard)
          (incf (guard-deadline guard) (- (get-internal-real-time) start))))
      (schedule-timer))))

(defun limit-whole-run (seconds)
  "Gives the outermost guard a deadline SECONDS from now."
  (setf (guard-deadline (first (last *guards*))) (deadline-after seconds))
  (set-last-resort seconds)
  (schedule-timer))
