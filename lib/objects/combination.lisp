;;;; Method combination: making one function out of the methods that apply to a call.
;;;;
;;;; A combination is a function from those methods to a form, in which CALL-METHOD calls them.
;;;; The form is compiled with the generic function's own parameters, so a call conses nothing.
;;;; The standard combination is defined like any other, in define-combination.lisp.

(define-library-class 'method-combination 'standard-object 'standard-class '())

(defvar *combining* nil "While methods are combined, the record of their generic function.")
(defvar *combining-arguments* '() "The arguments of the call for which they are combined.")

;;; From forms to functions

(defun combining-function (generic)
  "Returns the function that makes a form out of the methods of GENERIC."
  (info (first (generic-combination generic)) :combination))

(defun form-function (form)
  "Returns a function of the generic function's arguments that evaluates FORM. The names in FORM
mean what they do to the author of the combination."
  (if (typep form '(cons (eql call-method)))
      (destructuring-bind (method &optional next-methods) (rest form)
        (chain-methods (cons method next-methods)))
      (let ((function `#'(lambda ,(generic-parameters *combining*) ,form)))
        (if (library-function-p (combining-function *combining*))
            (evaluate-for-library function)
            (eval function)))))

(defun chain-methods (methods)
  "Returns a function that runs the first of METHODS, whose next methods are the rest. NIL if there
are none. Each is a method or a list (MAKE-METHOD form)."
  (let ((method (first methods)))
    (etypecase method
      (null nil)
      (method (funcall (method-maker method) method (chain-methods (rest methods))
                       (receiving-methods (second methods))))
      ((cons (eql make-method)) (form-function (second method))))))

(defun receiving-methods (next)
  "Returns the methods that get the arguments of a call of NEXT, a method or a form that has some."
  (typecase next
    (method (list next))
    ((cons (eql call-method)) (receiving-methods (second next)))
    ((cons (eql quote)) '())
    (cons (append (receiving-methods (first next)) (receiving-methods (rest next))))))

(defmacro call-method (method &optional next-methods)
  "In the form that a method combination returns, calls METHOD, with the list NEXT-METHODS for
CALL-NEXT-METHOD. Neither is evaluated."
  (unless *combining*
    (bad-syntax "call-method belongs in the form that define-method-combination returns"))
  (passing-form *combining* `',(chain-methods (cons method next-methods))))

(defmacro make-method (form)
  "Among the arguments of CALL-METHOD, stands for a method that evaluates FORM."
  (bad-syntax "~s belongs among the arguments of call-method" `(make-method ,form)))

;;; Effective methods

(defun accepted-keys (lambda-lists)
  "Returns the keywords that any of LAMBDA-LISTS names, or T if one of them allows any."
  (let ((parsed (mapcar #'parse-lambda-list lambda-lists)))
    (or (some #'lambda-list-allows-other-keys parsed)
        (remove-duplicates (mapcan #'named-keywords parsed) :from-end t))))

(defun refuse-keywords (plist keys control subject)
  "Signals that PLIST has other keywords than KEYS. CONTROL says so of SUBJECT and the first."
  (if (evenp (length plist))
      (refuse-keyword control subject
                      (loop for key in plist by #'cddr
                            unless (member key (cons :allow-other-keys keys)) return key)
                      keys)
      (bad-syntax "~s wants keywords and values in pairs, but got ~s" subject plist)))

(defun checking-keywords (function generic methods)
  "Returns FUNCTION, made to refuse the keywords that neither GENERIC nor any of METHODS takes."
  (let* ((lambda-lists (cons (generic-lambda-list generic) (mapcar #'method-lambda-list methods)))
         (keys (accepted-keys lambda-lists))
         (shape (parameter-shape (generic-lambda-list generic)))
         (start (+ (shape-required shape) (shape-optional shape))))
    (if (or (eq keys t) (notany #'lambda-list-has-keys (mapcar #'parse-lambda-list lambda-lists)))
        function
        (lambda (&rest arguments)
          (unless (keys-fit-p (nthcdr start arguments) keys)
            (refuse-keywords (nthcdr start arguments) keys "~s has no keyword argument ~s here"
                             (generic-name generic)))
          (apply function arguments)))))

(defun direct-accessor (name arguments)
  "Returns a function that does what the reader or writer of the slot NAME does for ARGUMENTS, by
going straight to its place. Returns NIL if the slot is not one of the instance's own."
  (let* ((layout (structure-layout (first (last arguments))))
         (index (and (instance-layout-p layout) (position name (layout-slot-names layout)))))
    (cond ((null index) nil)
          ((rest arguments)
           (lambda (value instance) (setf (svref (instance-slots instance) index) value)))
          (t (lambda (instance)
               (let ((value (svref (instance-slots instance) index)))
                 (if (eq value 'no-slot-value) (unusual-slot-value instance name) value)))))))

(defun effective-method (generic methods arguments)
  "Returns the function that combines METHODS, which are those of GENERIC for ARGUMENTS."
  (if methods
      (let* ((*combining* generic)
             (*combining-arguments* arguments)
             (options (rest (generic-combination generic)))
             (form (apply (combining-function generic) methods options)))
        (or (and (typep form '(cons (eql call-method) (cons method)))
                 (method-slot (second form))
                 (direct-accessor (method-slot (second form)) arguments))
            (checking-keywords (form-function form) generic methods)))
      (lambda (&rest arguments)
        (apply #'no-applicable-method (generic-dispatcher generic) arguments))))
