;;;; Running one submission through its cases, from outside the process that runs its code.
;;;;
;;;; When that process loops, floods or crashes, it is killed, and a new one is brought to the same
;;;; state without the form that was to blame.

(defstruct (grading (:copier nil))
  "The settings of one run of grade. SUPPORT is a list of (name text)."
  cases
  scripted                              ; true for --tests, whose cases may build on each other
  timeout memory seed clisp support)

(defstruct (grade-case (:copier nil))
  "A form to evaluate after those of SETUP, all as text. JUDGE maps its outcome to NIL or a fault."
  setup text (value-count 1) keeps-output judge)

(defstruct (session (:copier nil))
  "A submission being graded, and the process that now runs it, if any."
  grading file text
  forms                                 ; the trials to load
  history                               ; the requests to repeat in a new process, latest first
  child
  (seconds 0)                           ; charged to this process so far
  problem)                              ; the first thing that went wrong in loading

;;; One request

(defconstant +tick-milliseconds+ 20)
(defconstant +longest-reply+ 1000000)
(defconstant +uncapped-mebibytes+ 512 "Room for the stack and all else outside the Lisp heap.")

(defun describe-ending (ending)
  "Returns why a process stopped answering, given the ENDING that STOP-CHILD returned."
  (cond ((eq ending :flooded) "printed too much")
        ((stringp ending) (format nil "crashed (~a)" ending))
        (t "exited instead of returning")))

(defun make-watchdog (session)
  "Returns a function that gives the limit which the request just sent has passed, if any. Its
argument is the time just waited. Time counts while the process runs or sleeps, but not while it
waits for a core, so that a busy machine fails no one."
  (let* ((id (child-id (session-child session)))
         (timeout (grading-timeout (session-grading session)))
         (memory (grading-memory (session-grading session)))
         (charged-until (process-usage id))
         (allowance (+ (session-seconds session) timeout))
         (backstop (deadline-after (+ 60 (* 50 timeout)))))
    (lambda (waited)
      (multiple-value-bind (seconds bytes asleep) (process-usage id)
        (incf (session-seconds session)
              (+ (- seconds (shiftf charged-until seconds)) (if asleep waited 0)))
        (cond ((or (> (session-seconds session) allowance) (> (get-internal-real-time) backstop))
               (format nil "timed out after ~a second~:p" timeout))
              ((> bytes (* (+ memory +uncapped-mebibytes+) 1024 1024))
               (format nil "used more than ~d MiB of memory" memory)))))))

(defun await-reply (child watchdog)
  "Returns the text of the next message from CHILD, or else NIL and the reason."
  (let ((channel (child-channel child)) (pieces '()) (size 0))
    (loop (let* ((ready (ready-channel (list channel) +tick-milliseconds+))
                 (fault (funcall watchdog (if ready 0 (/ +tick-milliseconds+ 1000)))))
            (when fault (return (values nil fault)))
            (when ready
              (multiple-value-bind (piece last) (receive-piece channel)
                (cond ((null piece) (return (values nil (describe-ending (stop-child child)))))
                      ((> (incf size (1+ (length piece))) +longest-reply+)
                       (return (values nil "printed or returned too much"))))
                (push piece pieces)
                (when last (return (apply #'concatenate 'string (reverse pieces))))))))))

(defun parse-reply (text)
  "Returns the status and the outcome in TEXT, as SEND-REPLY wrote them."
  (destructuring-bind (name &optional (error "") (remark "") (output "") &rest values)
      (split-text text +reply-separator+)
    (let ((status (or (find name '(:ok :error :full :end) :test #'string=) :exit)))
      (values status (make-outcome :error (and (member status '(:error :full)) error)
                                   :remark remark :output output :values values)))))

(defun end-session-process (session)
  "Kills the process of SESSION, if it has one."
  (when (session-child session)
    (stop-child (shiftf (session-child session) nil))))

(defun ask-submission (session request)
  "Sends REQUEST. Returns the reply's status and outcome, or :DIED and the reason."
  (let ((child (session-child session))
        (watchdog (make-watchdog session)))
    (send-datum (child-channel child) request)
    (multiple-value-bind (text reason) (await-reply child watchdog)
      (unless text (end-session-process session))
      (if text (parse-reply text) (values :died reason)))))

;;; Starting and restarting

(defun start-session-process (session)
  "Starts a confined process for SESSION. It is an error if that cannot be done."
  (let* ((grading (session-grading session))
         (child (start-child (lambda (channel)
                               (restart-process channel "(sys::serve-submission)")))))
    (setf (session-child session) child
          (session-seconds session) 0)
    (send-datum (child-channel child)
                (list :file (session-file session) :text (session-text session)
                      :support (grading-support grading) :seed (grading-seed grading)
                      :memory (grading-memory grading) :clisp (grading-clisp grading)))
    (unless (receive-text (child-channel child))
      (error "cannot start a confined process: grade needs Linux with seccomp filters"))))

(defun note-load-problem (session trial text)
  "Keeps TEXT, about the top-level form TRIAL, unless something went wrong before it."
  (unless (session-problem session)
    (setf (session-problem session) (format nil "line ~d: ~a" (trial-line trial) text))))

(defun load-submission (session)
  "Loads the forms of SESSION, going on after errors. Returns NIL if the process did not survive,
having left out the form that was to blame."
  (dolist (trial (session-forms session) t)
    (when (> (session-seconds session) (* 10 (grading-timeout (session-grading session))))
      (note-load-problem session trial "loading took too long, and stopped here")
      (return t))
    (multiple-value-bind (status outcome)
        (ask-submission session (list :load (trial-text trial) (trial-line trial)
                                      (trial-column trial)))
      (case status
        (:exit (note-load-problem session trial "quit ended the loading") (return t))
        (:error (note-load-problem session trial (remarked-error outcome)))
        ((:died :full)
         (note-load-problem session trial (if (eq status :died) outcome (outcome-error outcome)))
         (setf (session-forms session) (remove trial (session-forms session)))
         (return nil))))))

(defun repeat-history (session)
  "Brings a new process to the state of the last. Returns NIL if it did not survive."
  (dolist (request (reverse (session-history session)) t)
    (when (eq (ask-submission session request) :died)
      (setf (session-history session) (remove request (session-history session)))
      (return nil))))

(defun ensure-session-process (session)
  "Returns true once SESSION has a process with the submission loaded, and NIL if it cannot."
  (or (session-child session)
      (and (session-text session)
           (loop repeat 10
                 do (start-session-process session)
                 when (and (load-submission session) (repeat-history session))
                   return t
                 do (end-session-process session)))
      (setf (session-text session) nil)))

;;; Cases

(defun evaluate-in-submission (session text value-count keeps-output)
  "Returns the outcome of the form TEXT, or else NIL and the reason that it has none."
  (unless (ensure-session-process session)
    (return-from evaluate-in-submission (values nil "not run")))
  (let ((request (list :call text value-count keeps-output)))
    (multiple-value-bind (status outcome) (ask-submission session request)
      (cond ((not (member status '(:ok :error))) (end-session-process session))
            ((grading-scripted (session-grading session)) (push request (session-history session))))
      (ecase status
        ((:ok :error :full) outcome)
        ((:exit :end) (values nil "called quit instead of returning"))
        (:died (values nil outcome))))))

(defun setup-fault (session text)
  "Evaluates the form TEXT, of which nothing is expected. Returns NIL, or what went wrong."
  (multiple-value-bind (outcome reason) (evaluate-in-submission session text 0 nil)
    (let ((fault (if outcome (remarked-error outcome) reason)))
      (and fault (format nil "in the set-up form ~a: ~a" (form-title text) fault)))))

(defun case-fault (session case)
  "Runs CASE. Returns NIL if it passes, and otherwise one line that says why not."
  (let ((setup-faults (loop for text in (grade-case-setup case)
                            collect (setup-fault session text))))
    (multiple-value-bind (outcome reason)
        (evaluate-in-submission session (grade-case-text case) (grade-case-value-count case)
                                (grade-case-keeps-output case))
      (let ((fault (or (find-if #'identity setup-faults)
                       (if outcome (funcall (grade-case-judge case) outcome) reason))))
        (and fault (harmless-line fault 400))))))

(defun harmless-line (text limit)
  "Returns TEXT abridged to LIMIT, with nothing that could move a cursor or start a line."
  (substitute-if #\Space (lambda (character)
                           (let ((code (char-code character)))
                             (or (< code 32) (<= 127 code 159) (<= #x2028 code #x202E)
                                 (<= #x2066 code #x2069))))
                 (abridge text limit)))

(defun read-submission (session)
  "Finds the top-level forms of the file of SESSION, or notes why it cannot."
  (handler-case
      (let ((text (file-contents (session-file session))))
        (setf (session-forms session) (remove nil (parse-script text) :key #'trial-text)
              (session-text session) text))
    (error (condition) (setf (session-problem session) (error-text condition)))))

(defun grade-submission (grading file)
  "Returns a list: what went wrong in loading FILE, if anything, and then each case's fault."
  (let ((session (make-session :grading grading :file file)))
    (read-submission session)
    (let ((faults (unwind-protect (loop for case in (grading-cases grading)
                                        collect (case-fault session case))
                    (end-session-process session))))
      (cons (and (session-problem session) (harmless-line (session-problem session) 400)) faults))))
