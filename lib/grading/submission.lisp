;;;; The process that runs one submission for tilelisp grade.
;;;;
;;;; It is a new tilelisp, which has never held an expected answer. It confines itself, and then
;;;; evaluates what it is sent. The submission can change anything here, replies included, so
;;;; supervisor.lisp trusts none of it: a forged reply is just one more answer to judge.

(defconstant +supervisor-channel+ 3)
(defconstant +output-allowance+ (* 64 1024 1024) "The bytes that one case may print.")
(defconstant +reply-separator+ (code-char #xFFFF) "A code that is no character of any text.")

(defun offer-support-files (support)
  "Lets the library open those in SUPPORT, a list of (name text), from any folder. The process
itself can open nothing, so this is a convenience and not what keeps other files safe."
  (flet ((text (name)
           (second (find (file-namestring name) support
                         :key (lambda (entry) (file-namestring (first entry))) :test #'string=))))
    (redirect-library-calls 'file-status (lambda (name) (values (and (text name) :file) 0)))
    (redirect-library-calls 'real-file-name (lambda (name) (and (text name) name)))
    (redirect-library-calls
     'open-file (lambda (name direction &rest details)
                  (declare (ignore details))
                  (unless (and (eq direction :input) (text name))
                    (signal-error 'file-error "cannot open ~a" (list name) (list :pathname name)))
                  (make-source-stream (text name) (register-source name (text name)) 1 1)))))

(defun send-reply (status &optional (outcome (make-outcome)))
  "Sends the supervisor STATUS, a keyword, and the parts of OUTCOME."
  (let ((fields (list* (symbol-name status) (or (outcome-error outcome) "") (outcome-remark outcome)
                       (outcome-output outcome) (outcome-values outcome))))
    (finish-output)
    (send-text +supervisor-channel+
               (join-text (mapcar (lambda (field) (remove +reply-separator+ field)) fields)
                          +reply-separator+))))

(defun error-remark (condition position)
  "Returns what to add to the message of CONDITION, which arose at POSITION: its line and a hint."
  (format nil "~@[ (line ~d)~]~@[; hint: ~a~]" (and position (position-line position))
          (if (typep condition 'file-error)
              "a submission can only read, and only files given with --support"
              (and position (ignore-errors (choose-hint condition position))))))

(defun observe-request (function value-count keep-output &aux position)
  "Calls FUNCTION. Returns :OK, :ERROR, or :FULL if memory ran out; and the outcome."
  (flet ((note-place (condition)
           (setf position (condition-place condition (backtrace 1)))))
    (multiple-value-bind (outcome condition)
        (observe-call (lambda () (handler-bind ((error #'note-place)) (funcall function)))
                      :values value-count :output (or keep-output *standard-output*))
      (when condition
        (setf (outcome-remark outcome) (error-remark condition position)))
      (values (typecase condition (null :ok) (storage-condition :full) (t :error))
              outcome))))

(defun answer-request (function value-count keep-output)
  "Calls FUNCTION and replies as OBSERVE-REQUEST says, or :END if it had no form, or :EXIT."
  (renew-output-allowance)
  (catch 'exit
    (catch 'no-form
      (multiple-value-bind (status outcome) (observe-request function value-count keep-output)
        (return-from answer-request (send-reply status outcome))))
    (return-from answer-request (send-reply :end)))
  (send-reply :exit))

(defun serve-request (request source)
  "Carries out REQUEST. SOURCE is the registered text of the submission."
  (ecase (first request)
    (:load (destructuring-bind (text line column) (rest request)
             (let ((stream (make-source-stream text source line column)))
               (answer-request (lambda () (evaluate-next-form stream)) 0 nil))))
    (:call (destructuring-bind (text value-count keep-output) (rest request)
             (answer-request (lambda () (eval (read-from-string text))) value-count keep-output)))))

(defun serve-submission ()
  "The whole life of the process: is told its settings, confines itself, and serves requests."
  (destructuring-bind (&key file text support seed memory clisp)
      (receive-datum +supervisor-channel+)
    (let ((source (register-source file text))
          (*load-pathname* (pathname file))
          (*load-truename* (or (probe-file file) (pathname file))))
      (seed-random seed)
      (set-memory-limit memory)
      (setq *clisp* clisp)
      (confine-process +output-allowance+)
      (make-bare)
      (offer-support-files support)
      (send-reply :ok)
      (loop for request = (receive-datum +supervisor-channel+)
            while request
            do (serve-request request source))))
  (end-process 0))
