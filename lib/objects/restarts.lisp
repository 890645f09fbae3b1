;;;; Restarts: the ways to go on that code offers to the handlers above it.
;;;;
;;;; *RESTARTS* lists those in effect. One that is tied to some conditions, in *TIED-RESTARTS*, is
;;;; hidden from the handlers of all others. The second half has the operators that offer one.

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

(defun restart-clause-binding (clause invoked)
  "Returns the binding for a CLAUSE of RESTART-CASE. Its function leaves the block INVOKED with a
function that does the rest."
  (unless (typep clause '(cons symbol (cons list)))
    (bad-syntax "a clause of restart-case is (name (parameter...) form...), but ~s is not" clause))
  (destructuring-bind (name parameters &rest body) clause
    (let ((options '())
          (keys '(:report :report-function :interactive :interactive-function
                  :test :test-function)))
      (loop while (and (rest body) (getf keys (first body)))
            do (let ((key (getf keys (pop body)))
                     (value (pop body)))
                 (setq options (list* key (if (stringp value) value `#',value) options))))
      (with-gensyms (arguments)
        `(,name (lambda (&rest ,arguments)
                  (return-from ,invoked
                    (lambda () (apply (named-lambda ,name ,parameters ,@body) ,arguments))))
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
                  (restart-bind ,(mapcar (lambda (clause) (restart-clause-binding clause invoked))
                                         clauses)
                    (return-from ,done ,(tie-restarts-form form (length clauses) environment))))))))

(defmacro with-simple-restart ((name control &rest arguments) &body body)
  "Returns the values of BODY or, if the restart NAME is invoked, NIL and T. CONTROL and ARGUMENTS
say what the restart does, as for FORMAT."
  (with-gensyms (stream)
    `(restart-case (progn ,@body)
       (,name () :report (lambda (,stream) (format ,stream ,control ,@arguments))
         (values nil t)))))

;;; Signalling with a way to go on

(defvar *on-break* (lambda (condition) (funcall *on-unhandled-error* condition))
  "BREAK calls this with a condition that holds its message. If it returns, the program goes on.")

(defun break (&optional (control "break") &rest arguments)
  "Stops at a prompt that sees the local variables, after a message made as by FORMAT."
  (with-simple-restart (continue "Go on from the break.")
    (funcall *on-break* (worded-condition 'simple-condition control arguments '())))
  nil)

(defun warn (datum &rest arguments)
  "Prints a warning on *ERROR-OUTPUT*, unless a handler prevents it. Arguments are as for ERROR."
  (let ((condition (designated-condition datum arguments 'simple-warning)))
    (unless (typep condition 'warning)
      (not-of-type condition 'warning))
    (unless (restart-case (signal condition)
              (muffle-warning () :report "Go on without the warning." t))
      (funcall *on-warning* condition))
    nil))

(defun correctable-condition (datum arguments)
  "Returns the condition for CERROR, whose ARGUMENTS may be meant for its other message alone."
  (if (typep datum 'condition) datum (designated-condition datum arguments 'simple-error)))

(defun cerror (continue-control datum &rest arguments)
  "Like ERROR, but returns NIL if a handler calls CONTINUE. CONTINUE-CONTROL says what that does."
  (restart-case (error (correctable-condition datum arguments))
    (continue () :report (lambda (stream) (apply #'format stream continue-control arguments))
      nil)))

(defun ask-for-value ()
  "Asks for a form, and returns a list of its value."
  (format *query-io* "~&New value: ")
  (finish-output *query-io*)
  (list (eval (read *query-io*))))

(defun value-for-cell (condition store)
  "Signals CONDITION, which says that a variable, function or slot is empty. Returns the value that
a handler gives instead, having passed it to the function STORE if the handler wants it kept."
  (let ((name (cell-error-name condition)))
    (restart-case (error condition)
      (use-value (value)
        :report (lambda (stream) (format stream "Use another value for ~s, this once." name))
        :interactive ask-for-value
        value)
      (store-value (value)
        :report (lambda (stream) (format stream "Give ~s a value, and go on." name))
        :interactive ask-for-value
        (funcall store value)
        value))))

(defun value-for-place (place value type control &rest arguments)
  "Signals that PLACE holds VALUE, which is not of TYPE. Returns what a handler stores instead."
  (restart-case (error (worded-condition 'type-error control arguments
                                         (list :datum value :expected-type type)))
    (store-value (new)
      :report (lambda (stream) (format stream "Give ~s another value, and try again." place))
      :interactive ask-for-value
      new)))

(defun failed-assertion (test places values &optional (datum nil has-datum) &rest arguments)
  "Signals that TEST is false. If a handler goes on, returns the values for PLACES, now VALUES."
  (flet ((ask (place value)
           (format *query-io* "~&~s is ~s." place value)
           (first (ask-for-value))))
    (restart-case (error (if has-datum
                             (designated-condition datum arguments 'simple-error)
                             (designated-condition "the assertion ~s failed" (list test)
                                                   'simple-error)))
      (continue (&rest new-values)
        :report (lambda (stream) (format stream "~@[Change ~{~s~^, ~}. ~]Test again." places))
        :interactive (lambda () (mapcar #'ask places values))
        (values-list (or new-values values))))))

(defmacro assert (test &optional places &rest datum-and-arguments)
  "Signals an error unless TEST is true. DATUM-AND-ARGUMENTS, as for ERROR, give the message.
CONTINUE tests again, and at the break prompt asks first for new values of PLACES."
  (unless (listp places)
    (bad-syntax "the message of assert comes third: write (assert ~s () ~s)" test places))
  (let ((failure `(failed-assertion ',test ',places (list ,@places) ,@datum-and-arguments)))
    (until-form test (if places `(setf (values ,@places) ,failure) failure))))

(defun correctable-form (place environment make-form)
  "Returns the form that MAKE-FORM makes from a variable, which holds the value of PLACE, and from a
function. That takes a type and a message, and returns a form that signals and then starts again."
  (multiple-value-bind (temporaries forms stores setter getter)
      (get-setf-expansion place environment)
    (with-gensyms (done again value)
      (flet ((failure-form (type &rest message)
               `(multiple-value-bind ,stores (value-for-place ',place ,value ',type ,@message)
                  ,setter
                  (go ,again))))
        `(let* ,(mapcar #'list temporaries forms)
           (block ,done
             (tagbody ,again
                (return-from ,done
                  (let ((,value ,getter))
                    ,(funcall make-form value #'failure-form))))))))))

(defmacro check-type (place type &optional description &environment environment)
  "Signals an error unless the value of PLACE is of TYPE, which is not quoted. A handler may put
another value there with STORE-VALUE."
  (correctable-form place environment
                    (lambda (value fail)
                      `(unless (typep ,value ',type)
                         ,(funcall fail type "~s is ~s, which is not ~:[of type ~s~;~:*~a~]"
                                   `',place value description `',type)))))

(defmacro ctypecase (place &body clauses &environment environment)
  "Like ETYPECASE, but a handler may put another value in PLACE with STORE-VALUE."
  (correctable-form place environment
                    (lambda (value fail)
                      (let* ((tests (typecase-clauses 'ctypecase clauses))
                             (type `(or ,@(mapcar #'first clauses))))
                        `(let ((typecase-key ,value))
                           (cond ,@tests
                                 (t ,(funcall fail type "~s is not of type ~s" value `',type))))))))

(defmacro ccase (place &body clauses &environment environment)
  "Like ECASE, but a handler may put another value in PLACE with STORE-VALUE."
  (let ((keys (apply #'append (mapcar #'clause-keys clauses))))
    (correctable-form place environment
                      (lambda (value fail)
                        (case-form value clauses
                                   (lambda (key)
                                     `(t ,(funcall fail `(member ,@keys) "~s is not one of ~:s"
                                                   key `',keys))))))))
