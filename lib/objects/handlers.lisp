;;;; Signalling conditions and handling them.
;;;;
;;;; A handler runs on top of the code that signalled, with nothing unwound. It declines by
;;;; returning. An error that every handler declines goes to INVOKE-DEBUGGER, which here reports it.

;;; Signalling

(defvar *handlers* '()
  "A list with an entry for each HANDLER-BIND and HANDLER-CASE in progress, the innermost first.
An entry is a list of (type . function). With no function, the condition is thrown to the tail of
this list that starts at the entry.")

(defvar *on-unhandled-error*
  (lambda (condition)
    (format *error-output* "~&error: ~a~%" condition)
    (finish-output *error-output*)
    (end-process 1))
  "ERROR calls this with a condition that no handler took. It must not return.")

(defvar *on-warning*
  (lambda (condition) (format *error-output* "~&warning: ~a~%" condition))
  "WARN calls this with a condition that no handler took or muffled.")

(defvar *debugger-hook* nil
  "NIL, or a function that gets each unhandled error, and itself, before the error is reported.")

(defvar *break-on-signals* nil "Signalling a condition of this type first calls BREAK.")

(defun designated-condition (datum arguments simple-type)
  "Returns the condition that DATUM and ARGUMENTS stand for. A string makes a SIMPLE-TYPE."
  (cond ((or (stringp datum) (functionp datum))
         (make-condition simple-type :format-control datum :format-arguments arguments))
        ((not (typep datum 'condition)) (apply #'make-condition datum arguments))
        (arguments (wrong-type arguments 'null "wanted after a condition that is made already"))
        (t datum)))

(defun signal (datum &rest arguments)
  "Offers a condition to the handlers in effect, and returns NIL if none leaves.
The arguments are as for ERROR."
  (let ((condition (designated-condition datum arguments 'simple-condition)))
    (when *break-on-signals*
      (let ((type *break-on-signals*)
            (*break-on-signals* nil))
        (when (typep condition type)
          (break "~a" condition))))
    (do ((entries *handlers* (rest entries)))
        ((null entries) nil)
      (let ((*handlers* (rest entries)))
        (dolist (handler (first entries))
          (when (typep condition (car handler))
            (if (cdr handler)
                (funcall (cdr handler) condition)
                (throw entries condition))))))))

(defun invoke-debugger (condition)
  "Calls *DEBUGGER-HOOK*, if there is one, and then treats CONDITION as an unhandled error."
  (unless (typep condition 'condition)
    (wrong-type condition 'condition "a condition"))
  (let ((hook *debugger-hook*)
        (*debugger-hook* nil))
    (when hook
      (funcall hook condition hook)))
  (funcall *on-unhandled-error* condition))

(defun error (datum &rest arguments)
  "Signals an error. DATUM is a format string, a condition type with initargs, or a condition."
  (let ((condition (designated-condition datum arguments 'simple-error)))
    (signal condition)
    (invoke-debugger condition)))

(defun worded-condition (type control arguments initargs)
  "Returns a condition of TYPE, whose message is the format string CONTROL with ARGUMENTS."
  (if (subclassp (condition-class type) (library-class simple-condition))
      (apply #'make-condition type :format-control control :format-arguments arguments initargs)
      (apply #'make-condition type 'own-message (cons control arguments) initargs)))

(defun signal-error (type control arguments initargs)
  "Signals the error that WORDED-CONDITION makes of the same arguments."
  (error (worded-condition type control arguments initargs)))

;;; Handling

(defun handler-form (binding)
  "Returns a form that makes the (type . function) for a BINDING of HANDLER-BIND."
  (unless (typep binding '(cons t (cons t null)))
    (bad-syntax "a binding of handler-bind is (type function), but ~s is not" binding))
  (destructuring-bind (type function) binding
    `(cons ',type ,function)))

(defmacro handler-bind (bindings &body body)
  "Evaluates BODY. For each (type function) of BINDINGS, FUNCTION is called with any condition of
TYPE at the point where it is signalled, and declines it by returning."
  `(let ((*handlers* (cons (list ,@(mapcar #'handler-form bindings)) *handlers*)))
     ,@body))

(defun handler-clause-form (clause condition)
  "Returns the TYPECASE clause for a CLAUSE of HANDLER-CASE and the variable CONDITION."
  (unless (typep clause '(cons t (cons (or null (cons symbol null)))))
    (bad-syntax "a clause of handler-case is (type (variable) form...), but ~s is not" clause))
  (destructuring-bind (type variables &body body) clause
    `(,type (let ,(and variables `((,(first variables) ,condition))) ,@body))))

(defun no-error-clause-p (clause)
  "True if CLAUSE is the one of HANDLER-CASE that gets the values when all goes well."
  (form-of-p clause :no-error))

(defmacro handler-case (form &rest clauses)
  "Returns the values of FORM. If it signals a condition of the type in a clause
(type (variable) form...), FORM is abandoned and the clause gives the values instead."
  (with-gensyms (done entries condition)
    (let* ((no-error (find-if #'no-error-clause-p clauses))
           (branches (mapcar (lambda (clause) (handler-clause-form clause condition))
                             (remove-if #'no-error-clause-p clauses)))
           ;; These handlers have no functions, so SIGNAL throws the condition to ENTRIES.
           (entry (mapcar (lambda (branch) (cons (first branch) nil)) branches))
           (guarded `(let ((*handlers* ,entries)) ,form))
           (result (if no-error
                       `(multiple-value-call (lambda ,@(rest no-error)) ,guarded)
                       guarded)))
      `(block ,done
         (let* ((,entries (cons ',entry *handlers*))
                (,condition (catch ,entries (return-from ,done ,result))))
           (typecase ,condition ,@branches))))))

(defmacro ignore-errors (&body body)
  "Returns the values of BODY or, if it signals an error, NIL and the condition."
  `(handler-case (progn ,@body)
     (error (caught) (values nil caught))))

(defun report-simple-condition (condition stream)
  "Writes the message of a SIMPLE-CONDITION. One that cannot be formatted is shown as it stands."
  (let ((control (or (simple-condition-format-control condition) ""))
        (arguments (simple-condition-format-arguments condition)))
    (write-string (or (ignore-errors (apply #'format nil control arguments))
                      (format nil "~a~{ ~s~}" control arguments))
                  stream)))
