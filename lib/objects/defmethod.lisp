;;;; DEFMETHOD.
;;;;
;;;; A method is kept as a maker: a function that takes the next method's function, or NIL, and
;;;; returns a plain function of the arguments. So CALL-NEXT-METHOD calls a variable, and looks
;;;; nothing up.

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
    ((cons symbol (cons (cons (eql eql) (cons t null)) null))
     `(list 'eql ,@(rest (second parameter))))
    (t (bad-syntax "a method's parameter is a name, (name class) or (name (eql form)), ~
                    but ~s is none of these" parameter))))

(defun may-reach-next-method-p (symbol environment)
  "True if code with SYMBOL in it may need the next method. A macro of the user's might."
  (let ((expander (macro-function symbol environment)))
    (or (member symbol '(call-next-method next-method-p macrolet symbol-macrolet))
        (and expander (not (library-function-p expander)))
        (not (plain-variable-p symbol environment)))))

(defvar *saved-expansions* nil
  "While a form of a compiled file is loaded, a table from its calls of the user's macros to lists
of their expansions. Otherwise NIL. The macros themselves need not exist by then.")

(defconstant +most-method-parts+ 100000
  "How many parts of a method are looked at. A constant in it may be circular.")

(defun next-method-use (code environment)
  "Returns NIL if CODE never calls the next method, :PLAIN if it does only by (CALL-NEXT-METHOD),
and otherwise :ANY. What seems to be data is searched too: (quote x) may be a clause of CASE, and a
vector may be within a backquote."
  (let ((use nil)
        (waiting (list code)))
    (dotimes (count +most-method-parts+ :any)
      (when (null waiting)
        (return use))
      (let ((part (pop waiting)))
        (typecase part
          (cons (when (and *saved-expansions* (gethash part *saved-expansions*))
                  (return :any))
                (push (cdr part) waiting)
                (if (equal (car part) '(call-next-method))
                    (setq use :plain)
                    (push (car part) waiting)))
          (simple-vector (push (coerce part 'list) waiting))
          (symbol (when (may-reach-next-method-p part environment)
                    (return :any))))))))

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

(defun method-function-form (name lambda-list body environment)
  "Returns a lambda expression for a method, in the scope of its maker's parameters."
  (let ((use (next-method-use (cons lambda-list body) environment))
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

(defun method-form (name qualifiers written-list body environment)
  "Returns a form that makes a method of NAME, whose parameters are WRITTEN-LIST, classes and all."
  (multiple-value-bind (forms declarations documentation) (parse-body body t)
    (let* ((required (required-parameters written-list))
           (specializers (mapcar #'specializer-form required))
           (specialized (mapcar #'first (remove-if #'atom required)))
           (lambda-list (append (mapcar #'first (mapcar #'as-list required))
                                (nthcdr (length required) written-list)))
           (whole-body `((declare (ignorable ,@specialized))
                         ,@declarations
                         (block ,(if (consp name) (second name) name) ,@forms))))
      `(new-method ',qualifiers (list ,@specializers) ',lambda-list ,documentation
                   (lambda (this-method next-method receivers)
                     (declare (ignorable this-method next-method receivers))
                     ,(method-function-form name lambda-list whole-body environment))))))

(defmacro defmethod (name &rest definition &environment environment)
  "Defines what the function NAME does for arguments of certain classes. It is like DEFUN, but a
required parameter may be (variable class) or (variable (eql form)). :BEFORE, :AFTER or :AROUND
may follow NAME."
  (let* ((count (or (position-if #'listp definition)
                    (bad-syntax "after its name a method needs a list of parameters")))
         (qualifiers (subseq definition 0 count)))
    (destructuring-bind (lambda-list &rest body) (nthcdr count definition)
      `(define-method ',name ,(method-form name qualifiers lambda-list body environment)))))

(defun call-next-method (&rest arguments)
  "In a method, calls the next most specific one with ARGUMENTS, by default the method's own."
  (declare (ignore arguments))
  (error "call-next-method can be used only inside defmethod"))

(defun next-method-p ()
  "In a method, true if there is a next one for CALL-NEXT-METHOD to call."
  (error "next-method-p can be used only inside defmethod"))
