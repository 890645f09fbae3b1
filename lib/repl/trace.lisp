;;;; TRACE, which prints the calls of a function. lib/running/wrappers.lisp catches them for it.

(defvar *trace-depth* 0 "The number of traced calls under way.")
(defvar *tracing* t "NIL while TRACE itself runs the user's code, which may call traced functions.")

;;; Showing calls

(defun show-trace-line (control name objects)
  "Prints CONTROL for NAME and the list OBJECTS on one line, indented by the depth of the call."
  (let ((*tracing* nil)
        (*print-circle* (or *print-circle* (circular-p objects)))
        (*print-right-margin* most-positive-fixnum))
    (format *trace-output* "~&~v@t~d: ~?~%" (* 2 (1+ (mod *trace-depth* 30))) *trace-depth*
            control (list name objects))))

(defun call-deeper (function arguments)
  "Applies FUNCTION to ARGUMENTS, one traced call further down."
  (let ((*trace-depth* (1+ *trace-depth*)))
    (apply function arguments)))

(defun call-traced (name function arguments)
  "Applies FUNCTION to ARGUMENTS, and prints the call and its values."
  (show-trace-line "(~s~{ ~s~})" name arguments)
  (let ((values (multiple-value-list (call-deeper function arguments))))
    (show-trace-line "~s returned~{ ~s~}" name values)
    (values-list values)))

;;; Choosing calls

(defun arguments-test (test)
  "Returns a test of a function and its arguments, which gives the arguments to TEST."
  (lambda (function arguments)
    (declare (ignore function))
    (apply test arguments)))

(defun form-test (form)
  "Returns a test of a function and its arguments, which evaluates FORM with the parameters bound.
If that gives a function, or FORM quotes the name of one, that is given the arguments."
  (let ((lambda-list :unknown)
        (test nil))
    (lambda (function arguments)
      (unless (eq lambda-list (function-lambda-list function))
        (setq lambda-list (function-lambda-list function)
              test (eval `(lambda ,lambda-list ,form))))
      (let ((value (apply test arguments)))
        (if (or (functionp value) (form-of-p form 'quote)) (apply value arguments) value)))))

(defun call-chooser (depth limit test)
  "Returns a function of a function and its arguments, which says whether to show that call."
  (loop for (key value) on (list :depth depth :limit limit) by #'cddr
        unless (typep value '(or null (integer 0)))
          do (error "~(~s~) must be a whole number, not ~s" key value))
  (let ((shown 0)
        (stopped nil))
    (flet ((wanted-p (function arguments)
             (and (or (null depth) (< *trace-depth* depth))
                  (or (null test) (let ((*tracing* nil)) (funcall test function arguments))))))
      (lambda (function arguments)
        (cond ((or stopped (not (wanted-p function arguments))) nil)
              ((eql shown limit)
               (format *trace-output* "~&; no more calls are shown: the limit is ~d~%" limit)
               (setq stopped t)
               nil)
              (t (incf shown)
                 t))))))

;;; Starting and stopping

(defun traced-names ()
  "Returns the names of the traced functions, the oldest first."
  (reverse (mapcar #'first *traces*)))

(defun recompile-open-calls (name)
  "Has the functions in which a call of NAME may have become a loop heed its present definition."
  (when (and (symbolp name) (compiler-macro-function name))
    (recompile-callers name)))

(defun trace-function (name chooser)
  "Starts tracing those calls of the function NAME for which CHOOSER is true."
  (untrace-function name)
  (wrap-function name (lambda (function arguments)
                        (cond ((not *tracing*) (apply function arguments))
                              ((funcall chooser function arguments)
                               (call-traced name function arguments))
                              (t (call-deeper function arguments)))))
  (recompile-open-calls name))

(defun trace-functions (names chooser)
  "Starts tracing all of NAMES, which share CHOOSER and so its limit. Returns NAMES."
  (dolist (name names names)
    (trace-function name chooser)))

(defun untrace-function (name)
  "Stops tracing the function NAME."
  (let ((entry (assoc name *traces* :test #'equal)))
    (when entry
      (unwrap-function entry)
      (recompile-open-calls name))))

(defun trace-parts (parts)
  "Returns the names among the PARTS of a call of TRACE, and a property list of its options."
  (loop while parts
        for part = (pop parts)
        if (not (keywordp part))
          collect (unquoted part) into names
        else if (and parts (member part '(:depth :limit :when)))
          append (list part (pop parts)) into options
        else
          do (bad-syntax "trace takes :depth, :limit and :when, each with a value, but not ~s" part)
        finally (return (values names options))))

(defmacro trace (&rest names-and-options)
  "Prints each later call of the functions named, and its values. With none, lists those traced.
:DEPTH n shows only the outermost n levels, and :LIMIT n the first n calls. :WHEN test shows the
calls for which a form is true, which can use the names of the parameters; or a function of them."
  (multiple-value-bind (names options) (trace-parts names-and-options)
    (destructuring-bind (&key depth limit ((:when test) nil has-test)) options
      (if names
          `(trace-functions ',names
                            (call-chooser ,depth ,limit
                                          ,(if (typep test '(cons (member lambda function)))
                                               `(arguments-test ,test)
                                               (and has-test `(form-test ',test)))))
          '(traced-names)))))

(defmacro untrace (&rest names)
  "Stops tracing the functions NAMES, or all functions if there are none."
  `(progn (mapc #'untrace-function ,(if names `',(mapcar #'unquoted names) '(traced-names))) t))
