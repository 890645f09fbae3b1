;;;; How a command is declared. One call of DEFINE-COMMAND gives its parsing, its checking and its
;;;; --help. The completion reads that help, and tests/cli/options.sh holds the manual page to it.
;;;;
;;;; A command's function gets the options given and the other arguments, and returns the exit
;;;; status. The options are a list of (name . value) in the order given. Each name is a keyword,
;;;; and each value has been checked and converted by then.

;;; Options

(defstruct (option (:constructor value-option (name placeholder parser help &optional letter))
                   (:copier nil))
  "The option --NAME, or -LETTER. PARSER turns the text given, which --help calls PLACEHOLDER,
into a value, or else returns NIL and what the option takes. A flag has neither."
  name placeholder parser help letter)

(defun flag-option (name help &optional letter)
  "Returns an option that takes no value."
  (value-option name nil nil help letter))

(defun choice-option (name choices help)
  "Returns an option whose value is one of the keywords CHOICES."
  (value-option name (format nil "~(~{~a~^|~}~)" choices)
                (lambda (text)
                  (values (find text choices :test #'string-equal)
                          (format nil "~(~{~a~#[~; or ~:;, ~]~}~)" choices)))
                help))

(defun number-option (name placeholder type description help)
  "Returns an option whose value is a number of TYPE, which DESCRIPTION puts into words."
  (value-option name placeholder
                (lambda (text)
                  (let ((number (parse-decimal text)))
                    (values (and (typep number type) number) description)))
                help))

(defun count-option (name placeholder help)
  "Returns an option whose value is a positive integer."
  (number-option name placeholder '(integer 1) "a positive whole number" help))

(defun option-values (options name)
  "Returns all the values that OPTIONS give for NAME, in order."
  (loop for (key . value) in options when (eq key name) collect value))

(defun option-value (options name &optional default)
  "Returns the last value that OPTIONS give for NAME, or else DEFAULT. That of a flag is T."
  (or (first (last (option-values options name))) default))

;;; The options that every command takes, before or after its name

(defparameter *common-options*
  (list (number-option :timeout "SECONDS" '(real (0)) "a positive number of seconds"
                       "stop after this long")
        (count-option :memory "MIB" "limit the heap (default: half of the memory)")
        (number-option :seed "N" 'integer "a whole number" "make random repeatable")
        (flag-option :bare "leave out the puzzle builtins and the library")
        (flag-option :clisp "as in CLISP: (sqrt 9) is 3, and set functions keep their order")
        (flag-option :help "show this text" #\h))
  "Every command checks these. It heeds those that it declares, with COMMON-OPTION.")

(defun common-option (name &optional help)
  "Returns the common option NAME, with HELP in place of its usual description."
  (let ((option (find name *common-options* :key #'option-name)))
    (value-option name (option-placeholder option) (option-parser option)
                  (or help (option-help option)) (option-letter option))))

(defun apply-common-options (options &rest names)
  "Does for those of OPTIONS that have one of NAMES what they do for a script."
  (loop for (name . value) in options
        when (member name names)
          do (ecase name
               (:timeout (limit-whole-run value))
               (:memory (set-memory-limit (min value most-positive-fixnum)))
               (:seed (seed-random value))
               (:bare (make-bare))
               (:clisp (setq *clisp* t)))))

;;; Parsing, by the usual rules of Unix

(defun option-spelling (option)
  "Returns the long form of OPTION, dashes included."
  (format nil "--~(~a~)" (option-name option)))

(defun find-option (word known)
  "Returns the option among KNOWN that WORD names: by its letter, its name, or the start of that."
  (let ((matches (remove-if-not (lambda (option)
                                  (or (text-at-p word (option-spelling option))
                                      (eql (option-letter option) (char word 1))))
                                known)))
    (cond ((find word matches :key #'option-spelling :test #'string=))
          ((rest matches) (usage-error "option '~a' is ambiguous: ~{~a~^ or ~}?"
                                       word (mapcar #'option-spelling matches)))
          ((first matches))
          (t (usage-error "unrecognized option '~a'~@[; did you mean ~a?~]"
                          word (and (> (length word) 2)
                                    (nearest-name word (mapcar #'option-spelling known))))))))

(defun parse-option-value (option text)
  "Returns the value that TEXT gives OPTION. A bad one ends the program."
  (multiple-value-bind (value wanted) (funcall (option-parser option) text)
    (or value (usage-error "~a takes ~a, not ~s" (option-spelling option) wanted text))))

(defun take-option (arguments known)
  "Returns as (name . value) the option with which ARGUMENTS start, and then the rest of them."
  (let* ((word (pop arguments))
         (long (char= (char word 1) #\-))
         (end (if long (position #\= word) (and (> (length word) 2) 2)))
         (attached (and end (subseq word (if long (1+ end) end))))
         (option (find-option (subseq word 0 end) known)))
    (flet ((given (value) (values (cons (option-name option) value) arguments)))
      (cond ((option-parser option)
             (let ((text (or attached (pop arguments)
                             (usage-error "option '~a' requires an argument" word))))
               (given (parse-option-value option text))))
            ((not attached) (given t))
            (long (usage-error "~a takes no value" (option-spelling option)))
            (t (push (format nil "-~a" attached) arguments)
               (given t))))))

(defun option-word-p (word)
  "True if WORD is meant as an option. A board may start with a dash too, as in -1,1,2,3."
  (and (> (length word) 1)
       (char= (char word 0) #\-)
       (or (alpha-char-p (char word 1)) (char= (char word 1) #\-))))

(defun parse-options (arguments declared &key in-order)
  "Returns the options in ARGUMENTS, which are DECLARED or common, and then the other arguments.
With IN-ORDER, the first of those ends the options, as -- always does."
  (let ((known (remove-duplicates (append *common-options* declared) :key #'option-name))
        (options '())
        (operands '()))
    (loop while arguments
          do (cond ((string= (first arguments) "--") (pop arguments) (return))
                   ((option-word-p (first arguments))
                    (multiple-value-bind (option rest) (take-option arguments known)
                      (push option options)
                      (setf arguments rest)))
                   (in-order (return))
                   (t (push (pop arguments) operands))))
    (values (nreverse options) (revappend operands arguments))))

;;; Commands

(defstruct (command (:copier nil))
  "What tilelisp NAME does. Its help has OPERANDS on the line of usage, then ABOUT, the OPTIONS
and NOTES. SUMMARY is its line in the program's own help."
  name function operands summary about options notes)

(defvar *commands* '() "The commands, in the order of their definitions.")

(defun define-command (name function &rest parts)
  "Declares the command NAME, which FUNCTION carries out. PARTS are those of MAKE-COMMAND."
  (setq *commands*
        (append *commands* (list (apply #'make-command :name name :function function parts)))))

(defun print-help-entry (term text)
  "Prints TERM, and the lines of TEXT in a column to its right."
  (format t "  ~22a~:[~;~%~24@t~]~{~a~^~%~24@t~}~%"
          term (> (length term) 21) (mapcar #'trim-white (split-text text #\Newline))))

(defun print-command-help (command &optional subcommands)
  "Prints the --help of COMMAND, with a line for each of SUBCOMMANDS."
  (format t "Usage: tilelisp ~@[~a ~][OPTION...] ~a~%~a~%~%Options:~%"
          (command-name command) (command-operands command) (command-about command))
  (dolist (option (append (command-options command) (list (common-option :help))))
    (print-help-entry (format nil "~@[-~c, ~]~a~@[ ~a~]" (option-letter option)
                              (option-spelling option) (option-placeholder option))
                      (option-help option)))
  (when subcommands
    (format t "~%Commands, each with its own --help:~%")
    (dolist (subcommand subcommands)
      (print-help-entry (command-name subcommand) (command-summary subcommand))))
  (format t "~%~a~%" (command-notes command)))

(defun run-command (command earlier-options arguments)
  "Runs COMMAND with the EARLIER-OPTIONS, from before its name, and the ARGUMENTS after it.
Returns the exit status."
  (multiple-value-bind (options operands) (parse-options arguments (command-options command))
    (cond ((option-value options :help) (print-command-help command) 0)
          (t (funcall (command-function command) (append earlier-options options) operands)))))
