;;;; The operators that signal a condition and offer a restart with it: BREAK, WARN, CERROR, ASSERT,
;;;; and those that let a handler store a better value in a place.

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

;;; Asking for another value

(defun ask-for-value ()
  "Asks for a form, and returns a list of its value."
  (format *query-io* "~&New value: ")
  (finish-output *query-io*)
  (list (eval (read *query-io*))))

(defun value-for-slot (condition store)
  "Signals CONDITION, which says that a slot is unbound. Returns the value that a handler gives
instead, having passed it to the function STORE if the handler wants it kept."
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

(defun type-wording (type description)
  "Returns a list of a format string and its argument, which name TYPE: by DESCRIPTION, if given."
  (if description (list "~a" description) (list "of type ~s" type)))

(defmacro check-type (place type &optional description &environment environment)
  "Signals an error unless the value of PLACE is of TYPE, which is not quoted. A handler may put
another value there with STORE-VALUE."
  (correctable-form place environment
                    (lambda (value fail)
                      `(unless (typep ,value ',type)
                         ,(funcall fail type "~s is ~s, which is not ~{~@?~}"
                                   `',place value `(type-wording ',type ,description))))))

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
