;;;; Reading, evaluating and printing: at a terminal, on a pipe, and for -e.

(defvar * nil "The last value that the REPL printed.")
(defvar ** nil "The value that * had before.")
(defvar *** nil "The value that ** had before.")
(defvar / nil "The list of all the values of the last form.")
(defvar // nil "The value that / had before.")
(defvar /// nil "The value that // had before.")
(defvar - nil "The form that the REPL is evaluating.")
(defvar + nil "The last form that the REPL evaluated.")
(defvar ++ nil "The value that + had before.")
(defvar +++ nil "The value that ++ had before.")

(defvar *form-time-limit* nil "The seconds that each form may take in an interactive session.")

(defvar *translator* #'identity "Makes the form to evaluate of one that was typed at a prompt.")

;;; Evaluating and printing

(defun echo-value (value)
  "Prints VALUE on a line of its own. Only a terminal has a margin at which to wrap it."
  (let ((*print-circle* (or *print-circle* (circular-p value)))
        (*print-right-margin* (if (terminal-p 1) *print-right-margin* most-positive-fixnum)))
    (fresh-line)
    (prin1 value)
    (terpri)))

(defvar *first-streams* '() "A list of (variable . stream) for the standard streams at the start.")

(defun usable-like-p (stream model)
  "True if STREAM can be read if MODEL can, and written if MODEL can. Nothing is taken from it."
  (ignore-errors (when (input-stream-p model) (make-concatenated-stream stream))
                 (when (output-stream-p model) (write-string "" stream))
                 (streamp stream)))

(defun restore-streams ()
  "Gives a standard stream's variable its first value back, if a program has left it of no use."
  (loop for (variable . stream) in *first-streams*
        unless (usable-like-p (and (boundp variable) (symbol-value variable)) stream)
          do (set variable stream)))

(defun bare-command-p (form)
  "True if FORM is a word such as HELP or EXIT that the user has given no value."
  (and (symbolp form) (not (boundp form))
       (member form '("HELP" "EXIT" "QUIT" "BYE") :test #'string=)))

(defun evaluate-entry (form positions position)
  "Evaluates FORM, which was typed at POSITION. An error in it is shown there, even if FORM is a
word, which has no place in POSITIONS, and the prompt is within some function of a file."
  (let ((entry (list 'progn (funcall *translator* form))))
    (setf (gethash entry positions) position)
    (evaluate (if (atom form) entry (second entry)) positions)))

(defun evaluate-and-echo (form positions position)
  "Evaluates FORM, which starts at POSITION, remembers its values and prints them."
  (shiftf +++ ++ + - form)
  (let* ((*top-level-position* position)
         (values (multiple-value-list
                  (if (bare-command-p form)
                      (funcall (original-function (find-symbol (string form) "EXT")))
                      (call-with-warnings
                       (lambda () (evaluate-entry form positions position))
                       :prompt)))))
    (shiftf /// // / values)
    (shiftf *** ** * (first values))
    (restore-streams)
    (mapc #'echo-value values)))

(defun read-next (stream)
  "Returns the arguments for EVALUATE-AND-ECHO from the next form of STREAM, or NIL at its end."
  (let ((next (multiple-value-list (read-with-positions stream stream))))
    (and (not (eq (first next) stream)) next)))

(defun evaluate-text (name text)
  "Evaluates the forms in TEXT and prints their values. NAME stands for the file in errors."
  (loop with stream = (open-source name text)
        for next = (read-next stream)
        while next
        do (apply #'evaluate-and-echo next)))

;;; Staying alive

(defun suggest-quick-solution ()
  "Says that there is a quicker way, if what has just been stopped was an optimal search."
  (when (and *search-cut-short* (> *search-cut-short* (deadline-after -1/2)))
    (format *error-output* "  A shortest solution can take very long. For a short one, call ~
                            quick-solution,~%  or use tilelisp solve --algorithm quick.~%")))

(defun report-stop (outcome backtrace)
  "Says why a computation stopped, and its BACKTRACE, if OUTCOME is :INTERRUPT or :TIMEOUT."
  (when (member outcome '(:interrupt :timeout))
    (let ((after-echo (and (eq outcome :interrupt) (terminal-p 2))))
      (when (and (terminal-p 1) (terminal-p 2) (not after-echo))
        (fresh-line))
      (format *error-output* "~:[~&~;~%~]tilelisp: ~:[interrupted~;timed out~]~%"
              after-echo (eq outcome :timeout))
      (when (eq outcome :timeout) (suggest-quick-solution))
      ;; A printer of the user's may be the very thing that does not end.
      (call-stoppably (lambda () (show-backtrace backtrace *error-output*)) :seconds 1/5))))

(defun call-at-prompt (function)
  "Calls FUNCTION so that the REPL outlives it. Returns :OK, :ERROR, :INTERRUPT or :TIMEOUT."
  (multiple-value-bind (outcome values backtrace)
      (call-stoppably (lambda () (call-guarded function))
                      :seconds *form-time-limit* :ctrl-c (terminal-p 0))
    (restore-streams)
    (report-stop outcome backtrace)
    (if (eq outcome :ok) (first values) outcome)))

(defun prompt-text ()
  "Returns the prompt, which names the current package unless it is the usual one."
  (if (eq *package* (find-package "CL-USER"))
      "> "
      (format nil "~a> " (package-name *package*))))

;;; With the line editor

(defvar *entry-count* 0 "How many entries have been typed.")

(defun run-entry (text)
  "Evaluates the forms of the entry TEXT. An error spoils only its own form."
  (loop with stream = (open-source (format nil "<repl ~d>" (incf *entry-count*)) text)
        for next = (first (nth-value 1 (call-guarded (lambda () (read-next stream)))))
        while next
        while (member (call-at-prompt (lambda () (apply #'evaluate-and-echo next))) '(:ok :error))))

(defun editing-p ()
  "True if the line editor can be used."
  (and (terminal-p 0) (terminal-p 1) (capable-terminal-p)))

(defun edit-next-entry (prompt)
  "Lets the user type an entry after PROMPT. Returns its text, or NIL for Ctrl-D."
  (fresh-line)
  (finish-output)
  (clear-input)
  (let ((text (edit-entry prompt)))
    (when (and text *transcript*)
      (format *transcript* "~&~a~a~%" prompt text)
      (finish-output *transcript*))
    text))

(defun run-editing-repl ()
  "Runs the REPL with the line editor, until Ctrl-D."
  (loop (call-stoppably (lambda () (run-entry (or (edit-next-entry (prompt-text)) (return))))
                        :ctrl-c t))
  (finish-output))

;;; Without it: on a pipe, or within Emacs

(defun skip-blanks (stream)
  "Skips the white space that ends the line, so that a READ-LINE in a form gets the next one."
  (loop while (and (listen stream) (member (peek-char nil stream nil) '(#\Space #\Tab #\Newline)))
        until (eql (read-char stream) #\Newline)))

(defun skip-spoilt-form (stream)
  "Skips the rest of the line, and the indented lines that have come with it."
  (loop do (ignore-errors (read-line stream nil))
        while (and (listen stream) (member (ignore-errors (peek-char nil stream nil))
                                           '(#\Space #\Tab)))))

(defun run-next-form (stream)
  "Reads a form from STREAM and runs it. Returns :END, or what CALL-AT-PROMPT does."
  (multiple-value-bind (outcome values) (call-guarded (lambda () (read-next stream)))
    (cond ((eq outcome :error) (skip-spoilt-form stream) :error)
          ((null (first values)) :end)
          (t (skip-blanks stream)
             (call-at-prompt (lambda () (apply #'evaluate-and-echo (first values))))))))

(defun run-plain-repl ()
  "Runs the REPL on standard input, with prompts if it is a terminal."
  (let ((stream *standard-input*)
        (terminal (terminal-p 0)))
    (keep-source-text stream "<stdin>")
    (loop (when (and terminal (not (listen stream)))
            (format t "~&~a" (prompt-text)))
          (case (first (nth-value 1 (call-stoppably (lambda () (run-next-form stream))
                                                    :ctrl-c terminal)))
            (:end (return (when terminal (terpri))))
            (:error (unless terminal (setq *status* 1))))
          (when (output-lost-p *standard-output*) (exit 1)))))

(defvar *greeting* t "True if the REPL starts by saying what it is, on a terminal.")

(defun run-repl ()
  "Runs the REPL in the way that suits standard input and output."
  (when (terminal-p 0)
    (setq *status* 0))                  ; a person has seen the errors so far
  (when (and *greeting* (terminal-p 0))
    (format t "~&tilelisp ~a. Type help for help, and exit to leave.~%"
            (lisp-implementation-version)))
  (if (editing-p) (run-editing-repl) (run-plain-repl)))
