;;;; Method combination: making one function out of the methods that apply to a call.
;;;;
;;;; A combination is a function from those methods to a form, in which CALL-METHOD calls them.
;;;; The form is compiled with the generic function's own parameters, so a call conses nothing.
;;;; The standard combination is defined like any other, at the end of this file.

(define-library-class 'method-combination 'standard-object 'standard-class '())

(defvar *combining* nil "While methods are combined, the generic function and its arguments.")

;;; From forms to functions

(defun form-function (form)
  "Returns a function of the generic function's arguments that evaluates FORM."
  (if (typep form '(cons (eql call-method)))
      (chain-methods (cons (second form) (third form)))
      (evaluate-for-library `(lambda ,(generic-parameters (first *combining*)) ,form))))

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
  (passing-form (first *combining*) `',(chain-methods (cons method next-methods))))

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
      (let* ((*combining* (cons generic arguments))
             (combination (generic-combination generic))
             (form (apply (info (first combination) :combination) methods (rest combination))))
        (or (and (typep form '(cons (eql call-method) (cons method)))
                 (method-slot (second form))
                 (direct-accessor (method-slot (second form)) arguments))
            (checking-keywords (form-function form) generic methods)))
      (lambda (&rest arguments)
        (apply #'no-applicable-method (generic-dispatcher generic) arguments))))

;;; Defining combinations

(defun method-combination-error (control &rest arguments)
  "Signals, from within a method combination, an error with a message made as by FORMAT."
  (error "the methods of ~s cannot be combined: ~?"
         (and *combining* (generic-name (first *combining*))) control arguments))

(defun invalid-method-error (method control &rest arguments)
  "Signals, from within a method combination, what is wrong with METHOD, as by FORMAT."
  (method-combination-error "~s is not valid: ~?" method control arguments))

(defun qualifiers-match-p (pattern qualifiers)
  "True if the list QUALIFIERS fits PATTERN, a list in which * stands for any one or any tail."
  (cond ((eq pattern '*) t)
        ((or (atom pattern) (null qualifiers)) (eq pattern qualifiers))
        (t (and (or (eq (first pattern) '*) (equal (first pattern) (first qualifiers)))
                (qualifiers-match-p (rest pattern) (rest qualifiers))))))

(defun group-methods (methods groups)
  "Returns a list of METHODS for each of GROUPS, which lists the patterns or the predicate for it."
  (flet ((group-of (method)
           (or (position-if (lambda (group)
                              (some (lambda (test)
                                      (if (typep test '(or list (eql *)))
                                          (qualifiers-match-p test (method-roles method))
                                          (funcall test (method-roles method))))
                                    group))
                            groups)
               (invalid-method-error method "the combination ~s wants the qualifiers ~
                                             ~{~{~:s~^ or ~}~^ or ~}"
                                     (first (generic-combination (first *combining*))) groups))))
    (let ((lists (make-list (length groups))))
      (dolist (method (reverse methods) lists)
        (push method (nth (group-of method) lists))))))

(defun arrange-group (name methods &key (order :most-specific-first) required description)
  "Returns METHODS, which are the group NAME, in the ORDER that it wants."
  (declare (ignore description))
  (when (and required (null methods))
    (error "no ~(~a~) method of ~s applies to the argument~p ~{~s~^, ~}" name
           (generic-name (first *combining*)) (length (rest *combining*)) (rest *combining*)))
  (ecase order
    (:most-specific-first methods)
    (:most-specific-last (reverse methods))))

(defun padded-lambda-list (lambda-list shape)
  "Returns LAMBDA-LIST without its &WHOLE, and padded to take the arguments of any call of SHAPE."
  (let ((parsed (parse-lambda-list lambda-list)))
    (flet ((padded (given count make)
             (append given (loop repeat (- count (length given)) collect (funcall make (gensym))))))
      (setf (lambda-list-whole parsed) nil
            (lambda-list-required parsed)
            (padded (lambda-list-required parsed) (shape-required shape) #'identity)
            (lambda-list-optionals parsed)
            (padded (lambda-list-optionals parsed) (shape-optional shape) #'plain-parameter)
            (lambda-list-rest parsed) (or (lambda-list-rest parsed) (plain-parameter (gensym)))))
    (accept-any-keys (written-lambda-list parsed))))

(defun argument-forms (lambda-list)
  "Returns a form for each variable of LAMBDA-LIST, an :ARGUMENTS option, in their order. The forms
give the arguments of the generic function that is being combined."
  (let* ((generic (first *combining*))
         (parsed (parse-lambda-list lambda-list))
         (whole (and (lambda-list-whole parsed) (parameter-variable (lambda-list-whole parsed))))
         (padded (padded-lambda-list lambda-list (parameter-shape (generic-lambda-list generic))))
         (all (passing-form generic '#'list)))
    (loop for variable in (lambda-list-variables parsed)
          collect (if (eq variable whole) all `(apply (lambda ,padded ,variable) ,all)))))

(defun define-combination (name documentation function)
  "Records the combination NAME. FUNCTION takes the methods and the options, and returns a form."
  (set-info name :combination function)
  (set-info name :method-combination documentation)
  (empty-method-caches)
  name)

(defun long-combination-form (name lambda-list groups &rest body)
  "Returns the expansion of the long form of DEFINE-METHOD-COMBINATION."
  (flet ((option (key) (and (typep (first body) 'cons) (eq (caar body) key) (rest (pop body))))
         (options (group) (member-if #'keywordp (rest group))))
    (let ((arguments (option :arguments))
          (generic (option :generic-function)))
      (multiple-value-bind (forms declarations documentation) (parse-body body t)
        (with-gensyms (methods lists argument-forms)
          `(define-combination ',name ,documentation
             (named-lambda ,name
                 (,methods ,@lambda-list ,@(and (not (member '&aux lambda-list)) '(&aux))
                  (,lists (group-methods ,methods ',(loop for group in groups
                                                          collect (ldiff (rest group)
                                                                         (options group)))))
                  ,@(loop for group in groups
                          collect `(,(first group)
                                    (arrange-group ',(first group) (pop ,lists) ,@(options group))))
                  ,@(and generic `((,(first generic) (generic-dispatcher (first *combining*)))))
                  ,@(and arguments `((,argument-forms (argument-forms ',arguments))))
                  ,@(loop for variable in (lambda-list-variables (parse-lambda-list arguments))
                          collect `(,variable (pop ,argument-forms))))
               ,@declarations
               ,@forms)))))))

(defun around-form (arounds form)
  "Returns a form that calls the methods AROUNDS, the last of which has FORM as its next method."
  (if arounds `(call-method ,(first arounds) (,@(rest arounds) (make-method ,form))) form))

(defun method-calls (methods)
  "Returns forms that call each of METHODS, with no next method."
  (mapcar (lambda (method) `(call-method ,method)) methods))

(defun short-combination-form (name &key (operator name) identity-with-one-argument documentation)
  "Returns the expansion of the short form of DEFINE-METHOD-COMBINATION."
  (long-combination-form name '(&optional (order :most-specific-first))
                         `((around (:around)) (primary (,name) :order order :required t))
                         documentation
                         `(around-form around
                                       (if (and ,identity-with-one-argument (null (rest primary)))
                                           (first (method-calls primary))
                                           (cons ',operator (method-calls primary))))))

(defmacro define-method-combination (name &rest definition)
  "Defines a way to combine methods, for DEFGENERIC's option (:method-combination NAME). The short
form, NAME :operator f, calls f on the values of all the methods that have NAME as their qualifier.
The long form is NAME (option...) ((variable qualifiers...)...) form..."
  (apply (if (and definition (listp (first definition)))
             #'long-combination-form
             #'short-combination-form)
         name definition))

(define-method-combination standard ()
    ((around (:around)) (before (:before)) (primary () :required t)
     (after (:after) :order :most-specific-last))
  (let* ((call `(call-method ,(first primary) ,(rest primary)))
         (main (if after `(multiple-value-prog1 ,call ,@(method-calls after)) call)))
    (around-form around (if before `(progn ,@(method-calls before) ,main) main))))

(define-method-combination + :identity-with-one-argument t)
(define-method-combination and :identity-with-one-argument t)
(define-method-combination append :identity-with-one-argument t)
(define-method-combination list)
(define-method-combination max :identity-with-one-argument t)
(define-method-combination min :identity-with-one-argument t)
(define-method-combination nconc :identity-with-one-argument t)
(define-method-combination or :identity-with-one-argument t)
(define-method-combination progn :identity-with-one-argument t)
