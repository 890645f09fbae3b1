;;;; Restarts: the ways to go on that code offers to the handlers above it.
;;;;
;;;; *RESTARTS* lists those in effect. One that is tied to some conditions, in *TIED-RESTARTS*, is
;;;; hidden from the handlers of all others.

(defstruct (restart (:constructor make-restart (name function report interactive test))
                    (:copier nil) (:predicate nil))
  "A way to go on after a condition. REPORT is a string, a function of a stream, or NIL."
  name function report interactive test)

(change-documentation "Returns the name of a restart, which may be NIL." 'restart-name 'function)

(defvar *restarts* '() "The restarts in effect, the innermost first.")

(defvar *tied-restarts* '() "A list (condition restart...) for each WITH-CONDITION-RESTARTS.")

(defun print-restart-report (restart stream)
  "Writes what RESTART would do to STREAM."
  (let ((report (or (restart-report restart) (restart-name restart))))
    (if (functionp report) (funcall report stream) (princ report stream))))

;;; Finding and invoking

(defun restart-applies-p (restart condition)
  "True if RESTART is on offer for CONDITION, or for any condition if that is NIL."
  (let ((ties (remove-if-not (lambda (tie) (member restart (rest tie))) *tied-restarts*)))
    (and (or (null condition) (null ties) (assoc condition ties))
         (or (null (restart-test restart)) (funcall (restart-test restart) condition)))))

(defun compute-restarts (&optional condition)
  "Returns the restarts in effect, the innermost first. Given CONDITION, only those for it."
  (remove-if-not (lambda (restart) (restart-applies-p restart condition)) *restarts*))

(defun find-restart (name &optional condition)
  "Returns the innermost restart called NAME, or NIL. Given CONDITION, only one for it."
  (dolist (restart *restarts*)
    (when (and (or (eq name restart) (eq name (restart-name restart)))
               (restart-applies-p restart condition))
      (return restart))))

(defun needed-restart (name &optional condition)
  "Like FIND-RESTART, but it is an error if there is none."
  (or (if (member name *restarts*) name (find-restart name condition))
      (signal-error 'control-error "there is no restart ~s here~@[, only ~{~s~^, ~}~]"
                    (list name (remove nil (mapcar #'restart-name (compute-restarts condition))))
                    '())))

(defun invoke-restart (restart &rest arguments)
  "Goes on by RESTART, or by the innermost restart of that name, which gets ARGUMENTS."
  (apply (restart-function (needed-restart restart)) arguments))

(defun invoke-restart-interactively (restart)
  "Like INVOKE-RESTART, with the arguments that the restart asks the user for."
  (let* ((restart (needed-restart restart))
         (interactive (restart-interactive restart)))
    (apply (restart-function restart) (and interactive (funcall interactive)))))

(defun try-restart (name condition &rest arguments)
  "Invokes the restart called NAME for CONDITION. Returns NIL if there is none."
  (let ((restart (find-restart name condition)))
    (and restart (apply #'invoke-restart restart arguments))))

(defun abort (&optional condition)
  "Gives up the work in progress, by the restart ABORT."
  (invoke-restart (needed-restart 'abort condition))
  (signal-error 'control-error "the restart ABORT returned instead of giving up" '() '()))

(defun muffle-warning (&optional condition)
  "In a handler, makes the WARN in progress return without printing."
  (invoke-restart (needed-restart 'muffle-warning condition)))

(defun continue (&optional condition)
  "In a handler, goes on from CERROR, ASSERT or BREAK. Returns NIL if there is no such restart."
  (try-restart 'continue condition))

(defun use-value (value &optional condition)
  "In a handler, goes on with VALUE this once. Returns NIL if there is no such restart."
  (try-restart 'use-value condition value))

(defun store-value (value &optional condition)
  "In a handler, puts VALUE in the faulty place and goes on. NIL if there is no such restart."
  (try-restart 'store-value condition value))

;;; Establishing

(defun restart-form (binding)
  "Returns a form that makes the restart for a BINDING of RESTART-BIND."
  (unless (typep binding '(cons symbol cons))
    (bad-syntax "a binding of restart-bind is (name function option...), but ~s is not" binding))
  `(bound-restart ',(first binding) ,@(rest binding)))

(defun bound-restart (name function &key report-function interactive-function test-function)
  "Returns a restart with the options of RESTART-BIND."
  (make-restart name function report-function interactive-function test-function))

(defmacro restart-bind (bindings &body body)
  "Evaluates BODY with a restart for each (name function option...) of BINDINGS. Invoking one calls
FUNCTION and unwinds nothing. Options: :REPORT-FUNCTION, :INTERACTIVE-FUNCTION, :TEST-FUNCTION."
  `(let ((*restarts* (list* ,@(mapcar #'restart-form bindings) *restarts*)))
     ,@body))

(defmacro with-condition-restarts (condition restarts &body body)
  "Evaluates BODY with the list RESTARTS tied to CONDITION, and so hidden from other conditions."
  `(let ((*tied-restarts* (acons ,condition ,restarts *tied-restarts*)))
     ,@body))

(defun restart-clause-options (body environment)
  "Returns the options at the start of BODY, from a clause of RESTART-CASE, as RESTART-BIND takes
them; and then the rest of BODY."
  (let ((key (and (rest body)
                  (case (first body)
                    (:report :report-function)
                    (:interactive :interactive-function)
                    (:test :test-function)))))
    (if key
        (destructuring-bind (value &rest more) (rest body)
          (multiple-value-bind (options forms) (restart-clause-options more environment)
            (let ((form (if (stringp value) value (as-users-code `#',value environment))))
              (values `(,@options ,key ,form) forms))))
        (values '() body))))

(defun restart-clause-binding (clause invoked environment)
  "Returns the binding for a CLAUSE of RESTART-CASE. Its function leaves the block INVOKED with a
function that does the rest."
  (unless (typep clause '(cons symbol (cons list)))
    (bad-syntax "a clause of restart-case is (name (parameter...) form...), but ~s is not" clause))
  (destructuring-bind (name parameters &rest body) clause
    (multiple-value-bind (options forms) (restart-clause-options body environment)
      (with-gensyms (arguments)
        `(,name (lambda (&rest ,arguments)
                  (return-from ,invoked
                    (lambda () (apply (named-lambda ,name ,parameters ,@forms) ,arguments))))
                ,@options)))))

(defun signal-with-restarts (count signaller simple-type datum &rest arguments)
  "Calls SIGNALLER with the condition that DATUM and ARGUMENTS stand for, having tied the innermost
COUNT restarts to it."
  (let ((condition (designated-condition datum arguments simple-type)))
    (with-condition-restarts condition (subseq *restarts* 0 count)
      (funcall signaller condition))))

(defun cerror-with-restarts (count continue-control datum &rest arguments)
  "Like CERROR, with the innermost COUNT restarts tied to the condition."
  (let ((condition (correctable-condition datum arguments)))
    (with-condition-restarts condition (subseq *restarts* 0 count)
      (apply #'cerror continue-control condition arguments))))

(defun tie-restarts-form (form count environment)
  "Returns FORM or, if it signals a condition, one that first ties the innermost COUNT restarts."
  (let ((call (if (and (consp form) (member (first form) '(error signal warn cerror)))
                  form
                  (ignore-errors (macroexpand form environment)))))
    (flet ((tied (simple-type)
             `(signal-with-restarts ,count #',(first call) ',simple-type ,@(rest call))))
      (case (and (consp call) (rest call) (first call))
        (error (tied 'simple-error))
        (signal (tied 'simple-condition))
        (warn (tied 'simple-warning))
        (cerror `(cerror-with-restarts ,count ,@(rest call)))
        (t form)))))

(defmacro restart-case (form &rest clauses &environment environment)
  "Returns the values of FORM. If a handler invokes the restart of a clause (name (parameter...)
form...), FORM is abandoned and the clause gives the values. :REPORT, :INTERACTIVE and :TEST may
come before a clause's forms."
  (with-gensyms (done invoked)
    `(block ,done
       (funcall (block ,invoked
                  (restart-bind ,(loop for clause in clauses
                                       collect (restart-clause-binding clause invoked environment))
                    (return-from ,done ,(tie-restarts-form form (length clauses) environment))))))))

(defmacro with-simple-restart ((name control &rest arguments) &body body)
  "Returns the values of BODY or, if the restart NAME is invoked, NIL and T. CONTROL and ARGUMENTS
say what the restart does, as for FORMAT."
  (with-gensyms (stream)
    `(restart-case (progn ,@body)
       (,name () :report (lambda (,stream) (format ,stream ,control ,@arguments))
         (values nil t)))))
