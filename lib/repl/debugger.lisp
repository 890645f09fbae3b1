;;;; The prompt inside a running program: for BREAK, for STEP, and for an error under --debug.
;;;;
;;;; It is the REPL with a translator. A keyword becomes a call of one of its commands, and any
;;;; other form is put within the local names of the chosen frame.

(defvar *debugging* nil "While T, the compiler keeps the frames of tail calls.")

(defstruct (stop (:copier nil) (:predicate nil))
  "A place where the program waits."
  frames                                ; the user's calls, the innermost first
  (index 0)                             ; which of them is chosen
  restarts
  commands)

(defstruct (stop-command (:constructor stop-command (key action description))
                         (:copier nil) (:predicate nil))
  "Typing the keyword KEY at a stop calls the function ACTION. :HELP shows the DESCRIPTION."
  key action description)

(defvar *stop* nil "The stop whose prompt this is.")

;;; Seeing local names

(defun local-value (holder)
  "Returns the value of the binding in the vector HOLDER, which keeps it from being evaluated."
  (let ((binding (svref holder 0)))
    (cond ((not (binding-has-value-p binding))
           (error "~s is out of reach: this function does not use it" (binding-name binding)))
          ((binding-box binding) (box-value (binding-box binding)))
          (t (binding-value binding)))))

(defun (setf local-value) (value holder)
  "Gives VALUE to the variable whose binding is in HOLDER."
  (let ((binding (svref holder 0)))
    (unless (binding-box binding)
      (error "~s can be set only at a (break) that is written within its scope"
             (binding-name binding)))
    (setf (binding-value binding) value
          (box-value (binding-box binding)) value)))

(defun form-within (frame form)
  "Returns FORM inside definitions of the local names of FRAME."
  (dolist (binding (frame-bindings frame) form)
    (let ((name (binding-name binding))
          (place `(local-value ,(vector binding))))
      (setq form (case (binding-kind binding)
                   (:variable `(symbol-macrolet ((,name ,place)) ,form))
                   (:symbol-macro `(symbol-macrolet ((,name ,(binding-value binding))) ,form))
                   (:function `(flet ((,name (&rest arguments) (apply ,place arguments))) ,form))
                   (t form))))))

;;; Commands

(defun chosen-frame ()
  "Returns the frame whose names can be seen."
  (nth (stop-index *stop*) (stop-frames *stop*)))

(defun show-place (frame stream)
  "Prints FRAME as a call if it is one, and its variables."
  (when (frame-function frame)
    (show-frame frame stream))
  (show-variables frame stream 50))

(defun move-by (distance)
  "Chooses the frame that is DISTANCE calls further out, and shows it."
  (let ((index (+ (stop-index *stop*) distance)))
    (cond ((< -1 index (length (stop-frames *stop*)))
           (setf (stop-index *stop*) index)
           (when (known-position-p (frame-position (chosen-frame)))
             (show-source-line (frame-position (chosen-frame)) *error-output*))
           (show-place (chosen-frame) *error-output*))
          (t (format *error-output* "~&this is the ~:[outermost~;innermost~] call~%"
                     (minusp distance))))))

(defun list-frames ()
  "Prints every call, and marks the chosen one."
  (loop for frame in (stop-frames *stop*)
        do (format *error-output* "~&~:[ ~;>~] ~a~@[ at ~a~]~%" (eq frame (chosen-frame))
                   (if (frame-function frame) (call-text frame) "the top level")
                   (and (known-position-p (frame-position frame))
                        (position-label (frame-position frame))))))

(defun leave-prompt (&optional action)
  "Ends the prompt. The function ACTION, if any, is then called where the program stopped."
  (throw *stop* action))

(defun take-restart (restart)
  "Ends the prompt, and goes on by RESTART."
  (leave-prompt (lambda () (invoke-restart-interactively restart))))

(defun take-named-restart (name)
  "Goes on by the innermost restart called NAME."
  (take-restart (or (find name (stop-restarts *stop*) :key #'restart-name)
                    (error "there is no way to ~(~a~) from here; :abort gives up" name))))

(defun list-commands ()
  "Prints the commands of this prompt."
  (dolist (command (stop-commands *stop*))
    (format *error-output* "~&  :~(~11a~) ~a~%"
            (stop-command-key command) (stop-command-description command))))

(defun looking-commands ()
  "Returns the commands that every stop has."
  (list (stop-command :backtrace #'list-frames "list the calls that are running")
        (stop-command :up (lambda () (move-by 1)) "look at the caller")
        (stop-command :down (lambda () (move-by -1)) "look at the call that it made")
        (stop-command :abort (lambda () (take-named-restart 'abort)) "give up the computation")
        (stop-command :help #'list-commands "show this list; any other form is evaluated here")))

(defun restart-command (restart number)
  "Returns the command, such as :0 for the NUMBER 0, that goes on by RESTART."
  (stop-command (keyword-named (princ-to-string number))
                (lambda () (take-restart restart))
                (format nil "~@[[~a] ~]~a" (restart-name restart) (print-briefly restart nil 200))))

(defun find-stop-command (keyword)
  "Returns the first command of *STOP* whose name starts with that of KEYWORD, or NIL."
  (find-if (lambda (command) (text-at-p (string keyword) (string (stop-command-key command))))
           (stop-commands *stop*)))

(defun translate-at-stop (form)
  "Returns what to evaluate for FORM, typed at the prompt of *STOP*. A command may be cut short."
  (let ((command (and (keywordp form) (find-stop-command form))))
    (cond (command `(progn (funcall ,(stop-command-action command)) (values)))
          ((keywordp form)
           (format *error-output* "~&there is no command ~(~s~); :help lists them~%" form)
           '(values))
          (t (form-within (chosen-frame) form)))))

;;; The prompt

(defun reading-terminal-p ()
  "True if a person is typing the input."
  (interactive-stream-p *standard-input*))

(defun read-entry (prompt)
  "Returns the next lines of input, as many as hold whole forms, or NIL at its end."
  (cond ((and (editing-p) (reading-terminal-p)) (edit-next-entry prompt))
        (t (when (reading-terminal-p)
             (format t "~&~a" prompt))
           (loop for line = (read-line *standard-input* nil)
                 while line
                 collect line into lines
                 until (finished-text-p (join-text lines #\Newline))
                 finally (return (and lines (join-text lines #\Newline)))))))

(defun serve-entries (prompt on-empty)
  "Runs entries until the input ends. ON-EMPTY is called for a blank one."
  (loop (call-stoppably (lambda ()
                          (let ((text (or (read-entry prompt) (return))))
                            (if (string= (trim-white text) "")
                                (funcall on-empty)
                                (run-entry text))))
                        :ctrl-c (terminal-p 0))))

(defun run-stop (stop prompt &optional (on-empty #'values))
  "Prompts at STOP until a command ends that. Returns NIL if the input has ended first."
  (flet ((serve ()
           (let ((*stop* stop)
                 (*translator* #'translate-at-stop)
                 (*handlers* '())       ; a slip at the prompt is not the program's to handle
                 (*after-report* nil)
                 (*on-use* nil)
                 (* *) (** **) (*** ***) (- -))
             (catch stop (serve-entries prompt on-empty)))))
    (let ((action (cond ((terminal-p 0) (survive-ctrl-c) (call-untimed #'serve))
                        (t (serve)))))
      (when action
        (funcall action)
        t))))

(defun stop-with-restarts (condition frames prompt)
  "Lists the restarts for CONDITION, and opens a PROMPT within FRAMES."
  (let* ((restarts (remove-duplicates (compute-restarts condition)
                                      :key #'princ-to-string :test #'string= :from-end t))
         (numbered (loop for restart in restarts
                         for number from 0
                         collect (restart-command restart number)))
         (go-on (stop-command :continue (lambda () (take-named-restart 'continue))
                              "go on with the program")))
    (dolist (command numbered)
      (format *error-output* "~&  :~a  ~a~%"
              (stop-command-key command) (stop-command-description command)))
    (format *error-output* "Type a form to evaluate it here, or :continue, :backtrace, :up, :down ~
                            or :abort.~%")
    (run-stop (make-stop :frames frames :restarts restarts
                         :commands (append (list go-on) (looking-commands) numbered))
              prompt)))

(defun stop-at-break (condition)
  "Says where BREAK was called, with the message CONDITION, and opens the prompt."
  (let* ((frames (or (backtrace 200) (list (make-frame))))
         (message (print-briefly condition nil 2000)))
    (show-diagnostic "break" :cyan (if (string= message "break") "stopped here" message)
                     (backtrace-position frames) *error-output*)
    (show-place (first frames) *error-output*)
    (stop-with-restarts condition frames "break> ")))

(defun stop-at-error (condition backtrace)
  "Opens the prompt for CONDITION, which has been reported, if BACKTRACE has anything to look at."
  (let ((frames (butlast (backtrace-frames backtrace))))
    (when (some (lambda (frame) (or (frame-function frame) (shown-variables frame))) frames)
      (stop-with-restarts condition frames "debug> "))))

(defun start-debugging ()
  "Does what --debug asks."
  (setq *debugging* t
        *after-report* (and (terminal-p 0) #'stop-at-error)))

(defun inspect (object)
  "Describes OBJECT, and opens the break prompt with OBJECT as the value of *."
  (describe object)
  (let ((* object))
    (break "* is the object"))
  (values))
