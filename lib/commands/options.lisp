;;;; What the program and its commands share: their options and their complaints.

;;; Options. PARSE-OPTIONS gives an association list from long names to strings, or to T.

(defparameter *common-options*
  '(("help" nil #\h) ("timeout" t) ("memory" t) ("seed" t) ("bare" nil) ("clisp" nil))
  "Every command takes these, before or after its name, and heeds those that bear on it.")

(defun parse-options (arguments specifications &key in-order)
  "Returns the options in ARGUMENTS as a list of (name . value), and the other arguments.
Each specification is (name takes-value [letter]). With IN-ORDER, the first operand ends them."
  (multiple-value-bind (options operands) (get-options arguments specifications in-order)
    (when (eq options :wrong)
      (usage-error nil))
    (values options operands)))

(defun run-command (arguments specifications help function)
  "Prints HELP if ARGUMENTS ask for it. Otherwise returns the exit status from FUNCTION, which
gets the options that SPECIFICATIONS allow and the other arguments."
  (multiple-value-bind (options operands)
      (parse-options arguments (append specifications *common-options*))
    (cond ((option-value options "help") (write-line help) 0)
          (t (funcall function options operands)))))

(defun option-value (options name)
  "Returns the last value given for the option NAME, or NIL."
  (cdr (find name options :key #'car :test #'string= :from-end t)))

(defun option-choice (options name choices &optional (default (first choices)))
  "Returns the keyword among CHOICES that the option NAME spells, or DEFAULT if it is absent."
  (let ((value (option-value options name)))
    (cond ((null value) default)
          ((find value choices :test #'string-equal))
          (t (usage-error "--~a takes ~(~{~a~#[~; or ~:;, ~]~}~), not ~s" name choices value)))))

(defun option-number (options name type description &optional default)
  "Returns the number of TYPE given for the option NAME, or DEFAULT if it is absent."
  (let* ((value (option-value options name))
         (number (and value (parse-decimal value))))
    (cond ((null value) default)
          ((typep number type) number)
          (t (usage-error "--~a takes ~a, not ~s" name description value)))))

(defun option-count (options name &optional default)
  "Returns the positive integer given for the option NAME, or DEFAULT if it is absent."
  (option-number options name '(integer 1) "a positive whole number" default))

(defun timeout-option (options)
  "Returns the seconds that OPTIONS give for --timeout, or NIL."
  (option-number options "timeout" '(real (0)) "a positive number of seconds"))

(defun apply-common-option (name value)
  "Does what the option NAME asks for, given its VALUE from PARSE-OPTIONS."
  (let ((options (list (cons name value))))
    (cond ((string= name "timeout") (limit-whole-run (timeout-option options)))
          ((string= name "memory")
           (set-memory-limit (min (option-count options name) most-positive-fixnum)))
          ((string= name "seed")
           (seed-random (option-number options name 'integer "a whole number")))
          ((string= name "bare") (make-bare))
          ((string= name "clisp") (setq *clisp* t)))))

(defun apply-common-options (options &rest names)
  "Does for those of OPTIONS that have one of NAMES what they do for a script."
  (loop for (name . value) in options
        when (member name names :test #'string=)
          do (apply-common-option name value)))
