;;;; DEFGENERIC: making a generic function, or changing one that exists.

(defun check-generic-lambda-list (lambda-list)
  "Signals an error unless LAMBDA-LIST suits a generic function: it has no types and no defaults."
  (unless (and (listp lambda-list)
               (let ((parsed (parse-lambda-list lambda-list)))
                 (and (null (lambda-list-auxiliaries parsed))
                      (every #'symbolp (lambda-list-required parsed))
                      (notany #'parameter-has-default (defaulted-parameters parsed)))))
    (bad-syntax "the parameters ~s of a generic function must be plain names; their classes and ~
                 defaults go in the methods" lambda-list)))

(defun argument-order (names lambda-list)
  "Returns the indices that NAMES, an :ARGUMENT-PRECEDENCE-ORDER, have in LAMBDA-LIST."
  (let ((required (required-parameters lambda-list)))
    (unless (and (= (length names) (length required)) (subsetp required names))
      (bad-syntax "the order ~s must name each of the parameters ~s once" names required))
    (mapcar (lambda (name) (position name required)) names)))

(defun generic-for (name lambda-list documentation)
  "Returns the record of the generic function NAME, with LAMBDA-LIST. One that exists is kept, with
its methods, if they fit."
  (let ((old (find-generic name)))
    (cond ((or (null old)
               (not (equal (parameter-shape lambda-list)
                           (parameter-shape (generic-lambda-list old)))))
           (new-generic name lambda-list documentation))
          ((generic-fixed-p old) old)
          (t (setf (generic-lambda-list old) lambda-list)
             (set-function-lambda-list (generic-dispatcher old) lambda-list)
             (dolist (method (generic-methods old))
               (advertise-keys old (method-lambda-list method)))
             (when documentation
               (change-documentation documentation (generic-dispatcher old) t))
             old))))

(defun configure-generic (generic order combination)
  "Gives GENERIC the :ARGUMENT-PRECEDENCE-ORDER and the :METHOD-COMBINATION that are not NIL."
  (when order
    (setf (generic-order generic) (argument-order order (generic-lambda-list generic))))
  (when combination
    (unless (info (first combination) :combination)
      (error "there is no method combination named ~s; the built-in ones are ~{~s~^, ~}"
             (first combination) '(standard + and append list max min nconc or progn)))
    (setf (generic-combination generic) combination))
  (forget-effective-methods generic))

(defun ensure-generic-function (name &key (lambda-list nil has-lambda-list) documentation
                                       argument-precedence-order method-combination
                                &allow-other-keys)
  "Returns the generic function NAME, having made it or changed it as the keywords say."
  (let ((generic (find-generic name)))
    (when (and (fboundp name) (not generic))
      (bad-syntax "~s is defined already, and not as a generic function" name))
    (when (and generic has-lambda-list)
      (dolist (method (generic-methods generic))
        (check-congruence name lambda-list (method-lambda-list method))))
    (setq generic (generic-for name (if (or has-lambda-list (null generic))
                                        lambda-list
                                        (generic-lambda-list generic))
                               documentation))
    (configure-generic generic argument-precedence-order
                       (and method-combination (as-list method-combination)))
    (generic-dispatcher generic)))

(defun define-generic (name lambda-list documentation order combination define-methods)
  "Does the work of DEFGENERIC. DEFINE-METHODS defines those of its options, and returns them."
  (let ((generic (generic-for name lambda-list documentation)))
    (cond ((and (generic-fixed-p generic) (not (defining-library-p))) (funcall define-methods))
          (t (dolist (method (generic-inline-methods generic))
               (detach-method generic method))
             (configure-generic generic order combination)
             (setf (generic-inline-methods generic) (funcall define-methods))))
    (generic-dispatcher generic)))

(defun check-options (operator options known &optional repeatable)
  "Signals an error unless each of OPTIONS is a list that starts with one of KNOWN, which it alone
does, or with one of REPEATABLE."
  (loop for (option . later) on options
        for key = (and (consp option) (first option))
        do (cond ((member key repeatable))
                 ((not (member key known))
                  (refuse-keyword "~(~a~) has no option ~s"
                                  operator (or key option) (append known repeatable)))
                 ((find key later :key (lambda (other) (first (as-list other))))
                  (bad-syntax "this ~(~a~) has the option ~s twice" operator key)))))

(defmacro defgeneric (name lambda-list &rest options)
  "Declares a function that DEFMETHOD defines class by class. Options: (:documentation text),
(:method parameters form...), (:method-combination name), (:argument-precedence-order name...)."
  (check-generic-lambda-list lambda-list)
  (check-options 'defgeneric options
                 '(:documentation :method-combination :argument-precedence-order
                   :generic-function-class :method-class)
                 '(:method declare))
  (flet ((option (key default) (rest (or (assoc key options) (cons key default)))))
    (let ((order (option :argument-precedence-order (required-parameters lambda-list))))
      (argument-order order lambda-list)
      `(define-generic ',name ',lambda-list ,(first (option :documentation '())) ',order
         ',(option :method-combination '(standard))
         (lambda ()
           (list ,@(loop for (key . definition) in options
                         when (eq key :method) collect `(defmethod ,name ,@definition))))))))
