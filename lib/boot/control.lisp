;;;; Macros for sequencing, choosing, iterating and multiple values.

(defmacro prog1 (first &body body)
  "Evaluates FIRST and then BODY, and returns the value of FIRST."
  (with-gensyms (result)
    `(let ((,result ,first)) (progn ,@body) ,result)))

(defmacro prog2 (first second &body body)
  "Evaluates FIRST, SECOND and then BODY, and returns the value of SECOND."
  `(progn ,first (prog1 ,second ,@body)))

(defmacro return (&optional value)
  "Leaves the innermost loop, or block named NIL, with VALUE."
  `(return-from nil ,value))

(defun psetq-form (pairs)
  "Returns a form that evaluates all the values in PAIRS before it sets the first variable."
  (if (cddr pairs)
      `(setq ,(car pairs) (prog1 ,(cadr pairs) ,(psetq-form (cddr pairs))))
      `(setq ,@pairs)))

(defmacro psetq (&rest pairs &environment environment)
  "Like SETQ, but evaluates all the values before it sets any variable."
  (if (some (lambda (form) (and (symbolp form) (consp (macroexpand-1 form environment)))) pairs)
      `(psetf ,@pairs)
      `(progn ,(psetq-form pairs) nil)))

;;; Special operators of the standard that the compiler need not know

(defmacro the (type form)
  "Returns the values of FORM, which are declared to be of TYPE."
  (declare (ignore type))
  form)

(defmacro locally (&body body)
  "Evaluates BODY, which may start with declarations."
  `(symbol-macrolet () ,@body))

(defmacro eval-when (situations &body body)
  "Evaluates BODY if SITUATIONS includes :EXECUTE."
  (and (or (member :execute situations) (member 'eval situations)) `(progn ,@body)))

(defmacro load-time-value (form &optional read-only)
  "Returns the value that FORM had when this code was loaded."
  (declare (ignore read-only))
  `',(eval form))

(make-special '*skipping-cleanups*)     ; T while a computation is stopped for the second time
(setq *skipping-cleanups* nil)

(defmacro unwind-protect (form &body cleanup)
  "Returns the values of FORM, and evaluates CLEANUP however FORM is left."
  `(protect ,form (if *skipping-cleanups* nil (progn ,@cleanup))))

(defmacro progv (symbols values &body body)
  "Evaluates BODY with the list of special variables SYMBOLS bound to the list VALUES."
  `(call-with-bindings ,symbols ,values (lambda () (progn ,@body))))

(defmacro multiple-value-call (function &rest forms)
  "Calls FUNCTION with all the values of all FORMS."
  `(apply ,function (nconc ,@(mapcar (lambda (form) `(multiple-value-list ,form)) forms))))

(defmacro multiple-value-prog1 (first &body body)
  "Evaluates FIRST and then BODY, and returns all the values of FIRST."
  `(values-list (prog1 (multiple-value-list ,first) ,@body)))

;;; Multiple values

(defmacro multiple-value-setq (variables form)
  "Sets VARIABLES to the values of FORM, and returns the first."
  (if variables `(values (setf (values ,@variables) ,form)) `(values ,form)))

(defmacro nth-value (index form)
  "Returns the value of FORM at INDEX, counting from 0."
  (if (member index '(0 1 2 3))
      (let ((variables (mapcar #'gensym (make-list (1+ index) :initial-element "VALUE"))))
        `(multiple-value-bind ,variables ,form ,@(last variables)))
      `(nth ,index (multiple-value-list ,form))))

;;; Choosing by value

(defun clause-keys (clause)
  "Returns the list of keys of a CLAUSE of CASE."
  (cond ((atom clause)
         (bad-syntax "each clause of case is a list (keys form...), but one here is ~s" clause))
        ((listp (car clause)) (car clause))
        (t (list (car clause)))))

(defun case-form (form clauses make-default)
  "Returns the expansion of a CASE. MAKE-DEFAULT, if any, makes a last clause from the variable."
  (with-gensyms (key)
    (flet ((cond-clause (clause)
             (let ((tests (mapcar (lambda (item) `(eql ,key ',item)) (clause-keys clause))))
               `(,(if (and (not make-default) (member (car clause) '(t otherwise)))
                      t
                      `(or ,@tests))
                 (progn ,@(cdr clause))))))
      `(let ((,key ,form))
         (cond ,@(mapcar #'cond-clause clauses)
               ,@(and make-default (list (funcall make-default key))))))))

(defun check-last-clause (operator clauses catch-alls)
  "Signals an error if one of the CLAUSES of OPERATOR but the last starts with one of CATCH-ALLS."
  (let ((early (find-if (lambda (clause) (and (consp clause) (member (car clause) catch-alls)))
                        (butlast clauses))))
    (when early
      (bad-syntax-at (member early clauses)
                     "the ~s clause of ~(~s~) matches anything, so it must be the last~@[; to ~
                      match that symbol alone, write its keys as (~s)~]"
                     (car early) operator (and (eq operator 'case) (car early))))))

(defmacro case (form &body clauses)
  "Evaluates the first clause (keys form...) that has the value of FORM among its keys, which are
not evaluated. In the last clause, T or OTHERWISE matches anything."
  (check-last-clause 'case clauses '(t otherwise))
  (case-form form clauses nil))

(defun no-matching-case (value keys)
  "Signals that VALUE is none of KEYS."
  (signal-error 'type-error "~s is not one of ~:s" (list value keys)
                (list :datum value :expected-type (cons 'member keys))))

(defmacro ecase (form &body clauses)
  "Like CASE, but signals an error if no clause matches."
  (let ((keys (apply #'append (mapcar #'clause-keys clauses))))
    (case-form form clauses (lambda (key) `(t (no-matching-case ,key ',keys))))))

;;; Iterating

(defun prog-form (binder bindings body)
  "Returns the expansion of a PROG whose variables are bound by BINDER."
  (multiple-value-bind (forms declarations) (parse-body body)
    `(block nil (,binder ,bindings ,@declarations (tagbody ,@forms)))))

(defmacro prog (bindings &body body)
  "Binds variables as LET does, and evaluates BODY, in which GO and RETURN work."
  (prog-form 'let bindings body))

(defmacro prog* (bindings &body body)
  "Like PROG, but binds the variables one after another."
  (prog-form 'let* bindings body))

(defun until-form (test &rest forms)
  "Returns a form that evaluates FORMS again and again until TEST is true."
  (with-gensyms (next done)
    `(tagbody ,next (when ,test (go ,done)) (progn ,@forms) (go ,next) ,done)))

(defun do-binding (variable &optional first next)
  "Returns the binding for a (VARIABLE FIRST NEXT) of DO."
  (declare (ignore next))
  (list variable first))

(defun do-step (variable &optional first (next nil has-next))
  "Returns the arguments of SETQ for a (VARIABLE FIRST NEXT) of DO, which are none without NEXT."
  (declare (ignore first))
  (and has-next (list variable next)))

(defun check-do-parts (variables end)
  "Signals an error unless the VARIABLES and the END of a DO have the right shape."
  (flet ((check (part soundp)
           (unless soundp
             (bad-syntax "do is written (do ((variable first next)...) (end-test result...) ~
                          form...), but has ~s" part))))
    (check variables (listp variables))
    (check end (listp end))
    (mapcar (lambda (variable)
              (check variable (if (consp variable) (<= (length variable) 3) (symbolp variable))))
            variables)))

(defun do-form (binder setter variables end body)
  "Returns the expansion of a DO whose variables are bound by BINDER and stepped by SETTER."
  (check-do-parts variables end)
  (multiple-value-bind (forms declarations) (parse-body body)
    (let ((bindings (mapcar (lambda (parts) (apply #'do-binding (as-list parts))) variables))
          (steps (mapcan (lambda (parts) (apply #'do-step (as-list parts))) variables)))
      `(block nil
         (,binder ,bindings
           ,@declarations
           ,(until-form (car end) `(tagbody ,@forms) `(,setter ,@steps))
           (progn ,@(cdr end)))))))

(defmacro do (variables end &body body)
  "Repeats BODY. Each of VARIABLES is (variable first next), and they change all at once. END is
(test result...), and is tried before each round."
  (do-form 'let 'psetq variables end body))

(defmacro do* (variables end &body body)
  "Like DO, but binds and steps the variables one after another."
  (do-form 'let* 'setq variables end body))

(defmacro dotimes ((variable count &optional result) &body body)
  "Evaluates BODY with VARIABLE bound to 0, 1 and so on below COUNT. Then returns RESULT."
  (with-gensyms (limit)
    `(do ((,limit ,count)
          (,variable 0 (+ ,variable 1)))
         ((>= ,variable ,limit) ,result)
       ,@body)))

(defmacro dolist ((variable list &optional result) &body body)
  "Evaluates BODY with VARIABLE bound to each element of LIST in turn. Then returns RESULT."
  (multiple-value-bind (forms declarations) (parse-body body)
    (with-gensyms (rest)
      `(block nil
         (let ((,rest ,list))
           ,(until-form `(endp ,rest)
                        `(let ((,variable (car ,rest)))
                           ,@declarations
                           (setq ,rest (cdr ,rest))
                           (tagbody ,@forms))))
         (let ((,variable nil)) ,@declarations ,result)))))

;;; What need not be remembered

(defmacro declare-repeatable (&rest names)
  "Declares that the macros NAMES look at nothing but their form, have no effect, and define no
local macro. The compiler does not keep their expansions, since it can make them again."
  `(dolist (name ',names) (set-info name :repeatable t)))

(declare-repeatable defun defmacro lambda quasiquote destructuring-bind multiple-value-bind
                    when unless and or cond case ecase return prog1
                    prog prog* do do* dotimes dolist)
