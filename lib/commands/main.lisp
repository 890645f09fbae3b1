;;;; The command line: the choice of what to run, and the exit status.

(defparameter *program*
  (make-command
   :operands "[FILE [ARG...]]
       tilelisp COMMAND ..."
   :about "A Common Lisp for heuristic search, with sliding-puzzle solvers built in.
Runs FILE, with the ARGs as strings in *args*. With nothing to run, starts the REPL.
The first three options are carried out in the order given."
   :options
   (list (value-option :load "FILE" #'identity "load FILE" #\l)
         (value-option :eval "FORMS" #'identity "evaluate FORMS and print their values" #\e)
         (flag-option :interactive "enter the REPL" #\i)
         (common-option :timeout "stop after this long; at a prompt, stop any form that does")
         (common-option :memory)
         (common-option :seed)
         (common-option :bare)
         (common-option :clisp)
         (flag-option :debug "keep tail calls in backtraces; on a terminal,
stop in the break prompt at an error")
         (flag-option :profile "at the end, list your functions by time spent")
         (watch-option)
         (flag-option :script "as in SBCL: run FILE, or else standard input,
and stop at an error or a break")
         (flag-option :disable-debugger "as in SBCL: exit at an error or a break, even in the REPL")
         (flag-option :quit "as in SBCL: do not start the REPL")
         (flag-option :non-interactive "as in SBCL: both of those")
         (flag-option :noinform "as in SBCL: start the REPL without its greeting")
         (flag-option :no-userinit "as in SBCL: read no file of settings, as always")
         (flag-option :no-sysinit "likewise")
         (flag-option :version "show the version"))
   :notes "Exit status: 0 success, 1 error, 2 wrong usage, 124 time-out, 130 Ctrl-C.
Example: tilelisp -e \"(ida* '(1 0 2 3 4 5 6 7 8))\""))

;;; What to run

(defun command-word-p (argument)
  "True if ARGUMENT is reserved for commands, having no dot or slash to make it a file's name."
  (notany (lambda (character) (find character "./")) argument))

(defun find-command (word)
  "Returns the command that WORD names. If there is none, says what may be meant and exits."
  (cond ((find word *commands* :key #'command-name :test #'string=))
        ((and (string/= word "") (ignore-errors (find-source word)))
         (usage-error "unknown command '~a'; to run the file, write ./~a" word word))
        ((find #\( word) (usage-error "unknown command '~a'; to evaluate forms, use -e" word))
        (t (usage-error "unknown command '~a'~@[; did you mean ~a?~]"
                        word (nearest-name word (mapcar #'command-name *commands*))))))

(defun action-p (option)
  "True if OPTION is -l, -e or -i."
  (member (car option) '(:load :eval :interactive)))

(defun repl-action-p (action)
  "True if ACTION is that of -i."
  (eq (car action) :interactive))

(defun any-option-p (options &rest names)
  "True if OPTIONS have one of NAMES."
  (some (lambda (name) (option-value options name)) names))

(defun plan-actions (options file)
  "Returns the -l, -e and -i among OPTIONS in order, with the loading of FILE before a final -i."
  (let* ((actions (remove-if-not #'action-p options))
         (script (cond (file (list (cons :load file)))
                       ((option-value options :script) (list (cons :input t)))))
         (final (last actions))
         (no-repl (any-option-p options :script :quit :non-interactive)))
    (cond ((and no-repl (some #'repl-action-p actions))
           (usage-error "-i starts the REPL, which --script, --quit and --non-interactive forbid"))
          ((null actions) (if (or script no-repl) script '((:interactive . t))))
          ((repl-action-p (first final)) (append (butlast actions) script final))
          (t (append actions script)))))

(defun join-loads (actions)
  "Returns ACTIONS with each run of loads as one action (:load file...)."
  (let ((joined '()))
    (dolist (action (reverse actions) joined)
      (cond ((not (eq (car action) :load)) (push action joined))
            ((eq (car (first joined)) :load) (push (cdr action) (cdr (first joined))))
            (t (push (list :load (cdr action)) joined))))))

(defun run-action (action)
  "Carries out the ACTION of an -e, of a run of -l, or of a --script with no file."
  (ecase (car action)
    (:load (load-together (cdr action)))
    (:eval (evaluate-text "<-e>" (cdr action)))
    (:input (load (keep-source-text *standard-input* "<stdin>")))))

(defun run-actions (actions interactive)
  "Carries out ACTIONS and returns the exit status. After an error only the REPL is still run."
  (dolist (action (join-loads actions) *status*)
    (flet ((run () (run-action action)))
      (cond ((repl-action-p action) (run-repl))
            ((plusp *status*))
            ((not (eq (if interactive (call-at-prompt #'run) (call-guarded #'run)) :ok))
             (setq *status* 1))))))

(defun run-program-options (options operands)
  "Runs the script, the forms or the REPL that OPTIONS and OPERANDS ask for. Returns the status."
  (let* ((actions (plan-actions options (first operands)))
         (interactive (and (terminal-p 0) (some #'repl-action-p actions))))
    (setq *args* (rest operands)
          *posix-argv* (append *posix-argv* *args*))
    (when interactive
      (survive-ctrl-c)
      (limit-whole-run nil)
      (setq *form-time-limit* (option-value options :timeout)))
    (if (any-option-p options :script :non-interactive :disable-debugger)
        (setq *errors-are-fatal* t)
        (setq *on-break* #'stop-at-break))
    (when (option-value options :noinform)
      (setq *greeting* nil))
    (when (option-value options :debug)
      (start-debugging))
    (if (option-value options :profile)
        (call-profiled (lambda () (run-actions actions interactive)))
        (run-actions actions interactive))))

(defun watch-program-if-asked (options file)
  "Does as WATCH-IF-ASKED for the script FILE, which may be NIL."
  (when (and (option-value options :watch) (some #'repl-action-p (plan-actions options file)))
    (usage-error "--watch needs a file to run, and no REPL; at the prompt, use (reload)"))
  (watch-if-asked options (and file (list file))))

(defun run-command-line (arguments)
  "Does what ARGUMENTS ask, and returns the exit status."
  (multiple-value-bind (options operands)
      (parse-options arguments (command-options *program*) :in-order t)
    (cond ((option-value options :help) (print-command-help *program* *commands*) 0)
          ((option-value options :version)
           (format t "tilelisp ~a~%" (lisp-implementation-version))
           0)
          ((or (option-value options :script)
               (not (and operands (command-word-p (first operands)))))
           (watch-program-if-asked options (first operands))
           (apply-common-options options :timeout :memory :seed :bare :clisp)
           (run-program-options options operands))
          ((some #'action-p options)
           (usage-error "unexpected '~a'; a file's name needs a dot or a slash" (first operands)))
          (t (run-command (find-command (first operands)) options (rest operands))))))

(defun run-to-status (arguments)
  "Runs the command line, however it ends, and returns the exit status."
  (multiple-value-bind (outcome values backtrace)
      (call-stoppably (lambda ()
                        (catch 'exit
                          (call-guarded (lambda () (exit (run-command-line arguments))))
                          1))
                      :ctrl-c t)
    (restore-streams)
    (ignore-errors (report-stop outcome backtrace))
    (ecase outcome (:ok (first values)) (:timeout 124) (:interrupt 130) (:ended 1))))

(defun run-program (arguments)
  "The entry point: runs tilelisp with the command line ARGUMENTS, and returns the exit status."
  (let* ((*on-warning* #'report-warning)
         (*first-streams* (mapcar (lambda (variable) (cons variable (symbol-value variable)))
                                  '(*standard-input* *standard-output* *error-output*
                                    *trace-output* *terminal-io* *query-io* *debug-io*)))
         (status (run-to-status arguments))
         (lost (finish-streams (/= status 0))))
    (cond ((and lost (zerop status))
           (format *error-output* "~&tilelisp: error: cannot write the output: ~a~%" lost)
           1)
          (t status))))
