;;;; DEFINE-METHOD-COMBINATION, and the combinations that the standard has.
;;;;
;;;; A definition becomes a function that sorts the methods into groups by their qualifiers, and
;;;; then runs the definition's body. The short form is rewritten into the long one.

(defun method-combination-error (control &rest arguments)
  "Signals, from within a method combination, an error with a message made as by FORMAT."
  (error "the methods of ~s cannot be combined: ~?"
         (and *combining* (generic-name *combining*)) control arguments))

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
                                     (first (generic-combination *combining*)) groups))))
    (let ((lists (make-list (length groups))))
      (dolist (method (reverse methods) lists)
        (push method (nth (group-of method) lists))))))

(defun arrange-group (name methods &key (order :most-specific-first) required description)
  "Returns METHODS, which are the group NAME, in the ORDER that it wants."
  (declare (ignore description))
  (when (and required (null methods))
    (error "no ~(~a~) method of ~s applies to the argument~p ~{~s~^, ~}" name
           (generic-name *combining*) (length *combining-arguments*) *combining-arguments*))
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
  (let* ((parsed (parse-lambda-list lambda-list))
         (whole (and (lambda-list-whole parsed) (parameter-variable (lambda-list-whole parsed))))
         (shape (parameter-shape (generic-lambda-list *combining*)))
         (padded (padded-lambda-list lambda-list shape))
         (all (passing-form *combining* '#'list)))
    (loop for variable in (lambda-list-variables parsed)
          collect (if (eq variable whole) all `(apply (lambda ,padded ,variable) ,all)))))

(defun define-combination (name documentation function)
  "Records the combination NAME. FUNCTION takes the methods and the options, and returns a form."
  (set-info name :combination function)
  (set-info name :method-combination documentation)
  (empty-method-caches)
  name)

(defun group-options (group)
  "Returns the options of GROUP, which is written (variable test... option...)."
  (member-if #'keywordp (rest group)))

(defun group-tests (group)
  "Returns the patterns of qualifiers, or the name of the predicate, that GROUP is written with."
  (loop for part in (rest group) until (keywordp part) collect part))

(defun group-bindings (groups methods)
  "Returns bindings of the variable of each of GROUPS to its share of the variable METHODS."
  (with-gensyms (lists)
    `((,lists (group-methods ,methods ',(mapcar #'group-tests groups)))
      ,@(loop for group in groups
              for variable = (first group)
              collect `(,variable
                        (arrange-group ',variable (pop ,lists) ,@(group-options group)))))))

(defun argument-bindings (lambda-list)
  "Returns bindings of the variables of LAMBDA-LIST, an :ARGUMENTS option, to forms for them."
  (with-gensyms (forms)
    (and lambda-list
         `((,forms (argument-forms ',lambda-list))
           ,@(loop for variable in (lambda-list-variables (parse-lambda-list lambda-list))
                   collect `(,variable (pop ,forms)))))))

(defun long-combination-form (name lambda-list groups &rest body)
  "Returns the expansion of the long form of DEFINE-METHOD-COMBINATION."
  (flet ((take-option (key) (and (form-of-p (first body) key) (rest (pop body)))))
    (let* ((arguments (take-option :arguments))
           (generic-variable (first (take-option :generic-function)))
           (methods (make-symbol "METHODS"))
           (parsed (parse-lambda-list (cons methods lambda-list))))
      (setf (lambda-list-auxiliaries parsed)
            (append (lambda-list-auxiliaries parsed)
                    (group-bindings groups methods)
                    (and generic-variable `((,generic-variable (generic-dispatcher *combining*))))
                    (argument-bindings arguments)))
      (multiple-value-bind (forms declarations documentation) (parse-body body t)
        `(define-combination ',name ,documentation
           (named-lambda ,name ,(written-lambda-list parsed) ,@declarations ,@forms))))))

(defun around-form (arounds form)
  "Returns a form that calls the methods AROUNDS, the last of which has FORM as its next method."
  (if arounds `(call-method ,(first arounds) (,@(rest arounds) (make-method ,form))) form))

(defun method-calls (methods)
  "Returns forms that call each of METHODS, with no next method."
  (mapcar (lambda (method) `(call-method ,method)) methods))

(defun short-combination-form (name environment
                               &key (operator name) identity-with-one-argument documentation)
  "Returns the expansion of the short form of DEFINE-METHOD-COMBINATION."
  (long-combination-form name '(&optional (order :most-specific-first))
                         `((around (:around)) (primary (,name) :order order :required t))
                         documentation
                         `(around-form around
                                       (if (and ,identity-with-one-argument (null (rest primary)))
                                           (first (method-calls primary))
                                           (cons ,(as-users-code `',operator environment)
                                                 (method-calls primary))))))

(defmacro define-method-combination (name &rest definition &environment environment)
  "Defines a way to combine methods, for DEFGENERIC's option (:method-combination NAME). The short
form, NAME :operator f, calls f on the values of all the methods that have NAME as their qualifier.
The long form is NAME (option...) ((variable qualifiers...)...) form..."
  (if (and definition (listp (first definition)))
      (apply #'long-combination-form name definition)
      (apply #'short-combination-form name environment definition)))

;;; The standard ones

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
