;;;; Running one submission, from outside the process that runs its code.
;;;;
;;;; When that process loops, floods or crashes, it is killed, and a new one is brought to the same
;;;; state without the form that was to blame. Nothing that it sends is trusted to be well formed.

(defstruct (grading (:copier nil))
  "The settings of one run of grade."
  assignment timeout memory seed clisp budget unconfined
  (own-names '()))                      ; the standard names that the reference solution defines

(defstruct (session (:copier nil))
  "A submission being graded, and the process that now runs it, if any."
  grading
  files                                 ; those that it may read, the one to load first
  child
  (seconds 0)                           ; charged to this process so far
  history                               ; the requests to repeat in a new process, latest first
  place                                 ; of the top-level form that is being loaded
  left-out                              ; the places and the requests that have cost a process
  faults warnings                       ; of loading, latest first
  replaced                              ; the standard names that it defines
  unloadable
  hindrance                             ; a sentence, if it lacked memory or a file that was its due
  cases-left reserve end deadline)      ; see START-SHARE

(defstruct (loss (:copier nil))
  "Why a request has no reply. KIND is :NOT-RUN if it was never sent, and otherwise :LOST."
  kind text)

(defconstant +tick-milliseconds+ 20)
(defconstant +longest-reply+ 4000000)
(defconstant +uncapped-mebibytes+ 256 "Room for the stack and all else outside the Lisp heap.")
(defconstant +mebibyte+ (* 1024 1024))
(defconstant +preparing-seconds+ 120 "How long the teacher's systems and :PRELOAD files may take.")
(defconstant +most-restarts+ 10 "How many processes are started in a row before giving up.")
(defconstant +most-remarks+ 30 "How many faults and warnings of loading are kept.")

;;; Limits

(defun start-share (session)
  "Sets the deadline for the next piece of work, if there is a budget. Half of the budget is held
in reserve for the cases in equal parts, and each piece may add half of what is free to its part."
  (when (session-end session)
    (let* ((now (get-internal-real-time))
           (cases (max 1 (session-cases-left session)))
           (part (min (session-reserve session) (/ (- (session-end session) now) cases)))
           (free (- (session-end session) now (* cases part))))
      (setf (session-deadline session) (+ now part (/ free (min 2 cases)))))))

(defun out-of-time-p (session)
  "True if the budget of SESSION is spent."
  (and (session-end session) (>= (get-internal-real-time) (session-end session))))

(defun make-watchdog (session timeout)
  "Returns a function that gives the limit which the request just sent has passed, if any. Its
argument is the time just waited. TIMEOUT counts time in which the process runs or sleeps, but not
in which it waits for a core, so that a busy machine fails no one."
  (let* ((id (child-id (session-child session)))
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
              ((and (session-end session) (> (get-internal-real-time) (session-deadline session)))
               "timed out: it used up its share of the time for the whole submission")
              ((> bytes (* (+ memory +uncapped-mebibytes+) +mebibyte+))
               (format nil "used more than ~d MiB of memory" memory)))))))

;;; Messages

(defun end-session-process (session)
  "Kills the process of SESSION, if it has one. Returns how it ended."
  (when (session-child session)
    (stop-child (shiftf (session-child session) nil))))

(defun give-up (session reason)
  "Kills the process of SESSION, and makes the innermost catch of LOST return NIL and a loss."
  (end-session-process session)
  (throw 'lost (values nil (make-loss :kind :lost :text reason))))

(defun tell-submission (session datum)
  "Sends DATUM. A process that will not read it cannot outlast the budget by that."
  (call-with-time-limit (and (session-end session)
                             (max 1/10 (seconds-until (session-deadline session))))
                        (lambda () (send-datum (child-channel (session-child session)) datum))))

(defun await-text (session watchdog)
  "Returns the text of the next message of the process."
  (let ((size 0))
    (flet ((await-piece (channel)
             (loop for ready = (ready-channel (list channel) +tick-milliseconds+)
                   for fault = (funcall watchdog (if ready 0 (/ +tick-milliseconds+ 1000)))
                   when fault do (give-up session fault)
                   until ready)
             (multiple-value-bind (piece last) (receive-piece channel)
               (when (> (incf size (length piece)) +longest-reply+)
                 (give-up session "printed or returned too much"))
               (values piece last))))
      (or (receive-text (child-channel (session-child session)) #'await-piece)
          (let ((ending (end-session-process session)))
            (give-up session (if (stringp ending)
                                 (format nil "crashed (~a)" ending)
                                 "exited instead of returning")))))))

(defun shaped-p (datum shape)
  "True if DATUM has SHAPE: (:LIST shape...), (:EACH shape) for a list of any length, or a type."
  (case (and (consp shape) (first shape))
    (:list (and (finite-list-p datum) (= (length datum) (length (rest shape)))
                (every #'shaped-p datum (rest shape))))
    (:each (and (finite-list-p datum) (every (lambda (part) (shaped-p part (second shape))) datum)))
    (t (typep datum shape))))

(defun require-shape (session shapes text)
  "Returns the datum that TEXT encodes, which must have one of SHAPES."
  (let ((datum (handler-case (decode-datum text) (serious-condition () :nonsense))))
    (unless (some (lambda (shape) (shaped-p datum shape)) shapes)
      (give-up session "sent a reply that makes no sense, or is nested too deeply"))
    datum))

(defun served-text (session name)
  "Returns the text of the file that the submission knows as NAME, or NIL if it cannot be had.
The student answers for a file that holds no text, but not for one that cannot be opened."
  (let ((file (file-named name (session-files session))))
    (handler-case (and file (or (named-file-text file)
                                (setf (named-file-text file)
                                      (file-contents (named-file-path file)))))
      (error (condition)
        (if (ignore-errors (file-octets (named-file-path file)))
            (note-load-fault session name nil (error-text condition))
            (setf (session-hindrance session) (error-text condition)))
        nil))))

(defun await-message (session watchdog &rest shapes)
  "Returns the next message of the process, of one of SHAPES. Meanwhile serves it files."
  (loop for message = (require-shape session (cons '(:list (eql :file) string) shapes)
                                     (await-text session watchdog))
        while (eq (first message) :file)
        do (tell-submission session (served-text session (second message)))
        finally (return message)))

;;; Loading

(defun note-remark (text remarks)
  "Returns REMARKS with TEXT added, unless it is there or there are enough."
  (if (< (length remarks) +most-remarks+)
      (adjoin (abridge text 1000) remarks :test #'string=)
      remarks))

(defun main-file-name (session)
  "Returns the name of the file that SESSION loads."
  (named-file-name (first (session-files session))))

(defun note-load-fault (session file line text)
  "Keeps TEXT, about the top-level form at LINE of FILE."
  (setf (session-faults session)
        (note-remark (format nil "~@[~a, ~]~@[line ~d: ~]~a"
                             (and (not (equal file (main-file-name session))) file) line text)
                     (session-faults session))))

(defun order-for-form (session place)
  "Returns what the process is to do with the top-level form at PLACE: :GO, :SKIP or :STOP."
  (setf (session-place session) place)
  (cond ((> (session-seconds session) (* 10 (grading-timeout (session-grading session))))
         (note-load-fault session (form-place-file place) (form-place-line place)
                          "loading took too long, and stopped here")
         :stop)
        ((member place (session-left-out session) :test #'equal) :skip)
        (t :go)))

(defun follow-loading (session)
  "Talks to the process until it has loaded the submission, and returns T."
  (loop with timeout = (grading-timeout (session-grading session))
        with watchdog = (make-watchdog session timeout)
        for (kind . details)
          = (await-message session watchdog
                           '(:list (eql :at) (:list string integer integer))
                           '(:list (eql :fault) string (or null integer) string)
                           '(:list (member :warning :full) string)
                           '(:list (eql :done) (:each string)))
        do (ecase kind
             (:at (let ((order (order-for-form session (first details))))
                    (tell-submission session order)
                    (unless (eq order :stop) (setf watchdog (make-watchdog session timeout)))))
             (:fault (apply #'note-load-fault session details))
             (:warning (setf (session-warnings session)
                             (note-remark (first details) (session-warnings session))))
             (:full (give-up session (first details)))
             (:done (setf (session-replaced session) (first details))
                    (return t)))))

(defun try-loading (session)
  "Has the new process of SESSION load the submission. Returns NIL, or if the process does not
survive, the place of the form that was to blame."
  (start-share session)
  (multiple-value-bind (loaded loss) (catch 'lost (follow-loading session))
    (unless loaded
      (let ((place (or (session-place session) (make-form-place :file (main-file-name session)))))
        (note-load-fault session (form-place-file place) (form-place-line place) (loss-text loss))
        place))))

;;; Starting a process

(defun session-setup (session)
  "Returns what a new process for SESSION is told."
  (let* ((grading (session-grading session))
         (assignment (grading-assignment grading))
         (others (rest (session-files session)))
         (has-rules (and (some #'has-rules-p (assignment-questions assignment)) t)))
    (make-setup
     :main (main-file-name session)
     :students-files (mapcar #'named-file-name (remove-if #'named-file-teachers others))
     :teachers-files (mapcar #'named-file-name (remove-if-not #'named-file-teachers others))
     :preload (mapcar #'last-path-part (assignment-preload assignment))
     :systems (assignment-systems assignment)
     :system-folders (system-folders (assignment-systems assignment))
     :has-rules has-rules
     :skeleton (and has-rules (mapcar #'spelt-out (assignment-skeleton assignment)))
     :own-names (grading-own-names grading) :seed (grading-seed grading)
     :memory (grading-memory grading) :clisp (grading-clisp grading)
     :unconfined (grading-unconfined grading))))

(defun await-readiness (session)
  "Waits until the new process of SESSION is confined and has run the teacher's code. Returns the
bytes of heap that it may have, or else NIL and a loss. Nothing of the student's has run yet."
  (catch 'lost
    (destructuring-bind (kind detail)
        (await-message session (make-watchdog session +preparing-seconds+)
                       '(:list (eql :ready) integer) '(:list (eql :unready) string))
      (if (eq kind :ready) detail (give-up session detail)))))

(defun note-short-heap (session heap)
  "Notes a hindrance if HEAP, in bytes, is less than the process of SESSION was promised."
  (let ((promised (grading-memory (session-grading session))))
    (when (< heap (* promised +mebibyte+))
      (setf (session-hindrance session)
            (format nil "a ulimit leaves a heap of ~d MiB, and --memory is ~d; raise the one or ~
                         lower the other, and grade again"
                    (floor heap +mebibyte+) promised)))))

(defun start-session-process (session)
  "Starts a confined process for SESSION. It is an error if that cannot be done, unless the budget
has run out meanwhile."
  (let ((child (start-child (lambda (channel)
                              (restart-process channel "(sys::serve-submission)")))))
    (setf (session-child session) child
          (session-seconds session) 0
          (session-place session) nil
          (session-deadline session) (session-end session))
    (send-datum (child-channel child) (session-setup session)))
  (multiple-value-bind (heap loss) (await-readiness session)
    (cond (heap (setf (session-seconds session) 0)
                (note-short-heap session heap))
          ((not (out-of-time-p session))
           (error "cannot start a process for the submission, with any :preload and :systems: ~a"
                  (loss-text loss))))))

;;; Requests

(defparameter *outcome-shape*
  (cons :list (make-outcome :values '(:each string) :output 'string :error '(or null string)
                            :missing '(or null string) :explanation '(or null string)
                            :ending '(member nil :full :exit) :data '(or null string)
                            :types '(:each string) :breakage '(or null string) :doubles 'boolean)))

(defun exchange (session request shape timeout)
  "Sends REQUEST, and returns the reply, which must have SHAPE and come within TIMEOUT."
  (let ((watchdog (make-watchdog session (or timeout (grading-timeout (session-grading session))))))
    (tell-submission session request)
    (second (await-message session watchdog `(:list (eql :done) ,shape)))))

(defun repeat-history (session)
  "Brings a new process to the state of the last. Returns NIL, or the request that ended it."
  (loop for request in (reverse (session-history session))
        unless (or (member request (session-left-out session))
                   (catch 'lost (exchange session request *outcome-shape* nil)))
          return request))

(defun revive (session)
  "Tries to give SESSION a process in the state of its last one, but for what has cost a process."
  (flet ((attempt (left-out)
           (setf (session-left-out session) left-out)
           (unless (out-of-time-p session) (start-session-process session))
           (and (session-child session) (or (try-loading session) (repeat-history session)))))
    (setf (session-left-out session)
          (retry-without-culprits #'attempt :left-out (session-left-out session)
                                            :most-attempts +most-restarts+))))

(defun ask-submission (session request shape &optional timeout)
  "Like EXCHANGE, but starts a process if there is none. Returns NIL and a loss if it has no reply."
  (unless (or (session-child session) (session-unloadable session))
    (revive session))
  (cond ((out-of-time-p session)
         (values nil (make-loss :kind :not-run :text "not run: the submission's time was used up")))
        ((not (session-child session))
         (setf (session-unloadable session) t)
         (values nil (make-loss :kind :not-run :text "not run")))
        (t (start-share session)
           (catch 'lost (exchange session request shape timeout)))))

(defun evaluate-in-submission (session text options &key timeout keep)
  "Returns the outcome of the form TEXT, given the OPTIONS of ANSWER-CHECK; or else NIL and a loss.
If KEEP is true, any later process will evaluate it too."
  (let ((request (list* :check text options)))
    (multiple-value-bind (outcome loss) (ask-submission session request *outcome-shape* timeout)
      (unless outcome
        (return-from evaluate-in-submission (values nil loss)))
      (catch 'lost
        (cond ((eq (outcome-ending outcome) :exit)
               (give-up session "called quit instead of returning"))
              ((outcome-ending outcome) (end-session-process session))
              (keep (push request (session-history session))))
        (when (outcome-data outcome)
          (setf (outcome-data outcome) (require-shape session '((:each t)) (outcome-data outcome))))
        outcome))))
