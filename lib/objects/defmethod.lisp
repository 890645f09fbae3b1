;;;; DEFGENERIC and DEFMETHOD.
;;;;
;;;; A method is kept as a maker: a function that takes the next method's function, or NIL, and
;;;; returns a plain function of the arguments. So CALL-NEXT-METHOD calls a variable, and looks
;;;; nothing up.

;;; Generic functions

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

;;; Methods

(defun takes-name-over-p (generic method)
  "True if METHOD is plainly meant for a function of the program's own, not the standard GENERIC."
  (and (generic-fixed-p generic)
       (not (congruent-p (generic-lambda-list generic) (method-lambda-list method)))
       (not (eq (generic-name generic) 'print-object))
       (notany (lambda (specializer) (typep specializer 'standard-class))
               (method-specializers method))))

(defun define-method (name method &optional documentation)
  "Adds METHOD to the generic function NAME. If there is none, makes one with DOCUMENTATION."
  (let ((generic (find-generic name)))
    (unless (or (and generic (not (eq (first (generic-combination generic)) 'standard)))
                (member (method-roles method) '(() (:before) (:after) (:around)) :test #'equal))
      (bad-syntax "a method of ~s may be :before, :after or :around, but not ~{~s~^ ~}"
                  name (method-roles method)))
    (attach-method (if (and generic (not (takes-name-over-p generic method)))
                       generic
                       (new-generic name (implied-lambda-list (method-lambda-list method))
                                    documentation))
                   method)))

(defun find-specializer (designator)
  "Returns the specializer that DESIGNATOR is or names."
  (if (symbolp designator) (find-class designator) designator))

(defun specializer-form (parameter)
  "Returns a form for the specializer of a method's required PARAMETER."
  (typecase parameter
    ((or symbol (cons symbol null)) '(find-class t))
    ((cons symbol (cons (or symbol class) null)) `(find-specializer ',(second parameter)))
    ((cons symbol (cons (cons (eql eql) (cons t null)) null)) `(list 'eql ,(cadadr parameter)))
    (t (bad-syntax "a method's parameter is a name, (name class) or (name (eql form)), ~
                    but ~s is none of these" parameter))))

(defun next-method-use (code)
  "Returns NIL if CODE never calls the next method, :PLAIN if it does only by (CALL-NEXT-METHOD),
and otherwise :ANY. A macro of the user's might do anything."
  (typecase code
    (symbol (and (or (member code '(call-next-method next-method-p macrolet symbol-macrolet))
                     (and (macro-function code)
                          (not (library-function-p (macro-function code)))))
                 :any))
    ((cons (eql quote) (cons t null)) nil)
    (cons (loop with use = nil
                for tail = code then (rest tail)
                while (consp tail)
                do (if (equal (first tail) '(call-next-method))
                       (setq use :plain)
                       (setq use (or (next-method-use (first tail)) use)))
                until (eq use :any)
                finally (return use)))))

(defun next-method-scope (use caller arguments form)
  "Returns FORM within the definitions that its USE of the next method needs. CALLER, which is
FUNCALL or APPLY, passes the method's own ARGUMENTS on."
  (let* ((next '(or next-method (missing-next-method this-method)))
         (plain-call `(,caller ,next ,@arguments)))
    (ecase use
      ((nil) form)
      (:plain `(macrolet ((call-next-method () ',plain-call)) ,form))
      (:any `(flet ((next-method-p () (and next-method t))
                    (call-next-method (&rest other-arguments)
                      (if other-arguments
                          (apply ,next (check-next-arguments other-arguments receivers))
                          ,plain-call)))
               (declare (ignorable #'next-method-p #'call-next-method))
               ,form)))))

(defun check-next-arguments (arguments receivers)
  "Returns the new ARGUMENTS of a CALL-NEXT-METHOD, if they suit the methods that will get them."
  (dolist (method receivers arguments)
    (loop for specializer in (method-specializers method)
          for argument in arguments
          unless (specializer-rank specializer argument (class-of argument))
            do (wrong-type argument (specializer-name specializer)
                           (format nil "of the type ~s, which the next method takes"
                                   (specializer-name specializer))))))

(defun missing-next-method (method)
  "Returns the function that stands in for the next method of METHOD, which has none."
  (lambda (&rest arguments)
    (apply #'no-next-method
           (and (method-generic method) (generic-dispatcher (method-generic method)))
           method arguments)))

(defun method-function-form (name lambda-list body)
  "Returns a lambda expression for a method, in the scope of its maker's parameters."
  (let ((use (next-method-use (cons lambda-list body)))
        (function `(named-lambda ,name ,(accept-any-keys lambda-list) ,@body))
        (arguments (mapcar (lambda (name) (make-symbol (string name)))
                           (required-parameters lambda-list))))
    (cond ((null use) function)
          ((= (length arguments) (length lambda-list))
           `(named-lambda ,name ,arguments
              ,(next-method-scope use 'funcall arguments
                                  `(let ,(mapcar #'list lambda-list arguments) ,@body))))
          (t `(lambda (&rest method-arguments)
                ,(next-method-scope use 'apply '(method-arguments)
                                    `(apply ,function method-arguments)))))))

(defmacro defmethod (name &rest definition)
  "Defines what the function NAME does for arguments of certain classes. It is like DEFUN, but a
required parameter may be (variable class) or (variable (eql form)). :BEFORE, :AFTER or :AROUND
may follow NAME."
  (let ((parts (or (member-if #'listp definition)
                   (bad-syntax "after its name a method needs a list of parameters"))))
    (multiple-value-bind (forms declarations documentation) (parse-body (rest parts) t)
      (let* ((required (required-parameters (first parts)))
             (specializers (mapcar #'specializer-form required))
             (lambda-list (append (mapcar #'first (mapcar #'as-list required))
                                  (nthcdr (length required) (first parts)))))
        `(define-method ',name
           (new-method ',(ldiff definition parts) (list ,@specializers) ',lambda-list ,documentation
                       (lambda (this-method next-method receivers)
                         (declare (ignorable this-method next-method receivers))
                         ,(method-function-form
                           name lambda-list
                           `((declare (ignorable ,@(mapcar #'first (remove-if #'atom required))))
                             ,@declarations
                             (block ,(if (consp name) (second name) name) ,@forms))))))))))

(defun call-next-method (&rest arguments)
  "In a method, calls the next most specific one with ARGUMENTS, by default the method's own."
  (declare (ignore arguments))
  (error "call-next-method can be used only inside defmethod"))

(defun next-method-p ()
  "In a method, true if there is a next one for CALL-NEXT-METHOD to call."
  (error "next-method-p can be used only inside defmethod"))
