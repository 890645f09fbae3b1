;;;; A short cut for the calls of MAKE-INSTANCE whose keywords are constants.
;;;;
;;;; Such a call compiles a constructor for each class that it meets: a function of the values,
;;;; with the effect that the generic functions of initialization.lisp would have.

(defstruct (call-site (:constructor make-call-site (keys)) (:copier nil) (:predicate nil))
  "CONSTRUCTORS pairs classes, or their names, with functions. It is good while *DEFINITIONS*
equals STAMP."
  keys stamp constructors)

(defun library-method-p (method)
  "True if METHOD is one of those that tilelisp was built with."
  (member method (generic-inline-methods (method-generic method))))

(defun standard-or-after-p (method)
  "True if METHOD is the library's, or an :AFTER method."
  (or (library-method-p method) (equal (method-roles method) '(:after))))

(defun plain-creation-p (designator class given)
  "True if making a CLASS with the initargs GIVEN can be no error, sets no shared slot, and runs no
method of the program's but :AFTER methods of INITIALIZE-INSTANCE and SHARED-INITIALIZE."
  (let ((valid (creation-initargs class))
        (keys (union given (mapcar #'first (class-default-initargs class)))))
    (and (or (eq valid t) (subsetp keys valid))
         (notany (lambda (slot)
                   (and (slot-cell slot)
                        (or (intersection keys (slot-initargs slot))
                            (eq (cdr (slot-cell slot)) 'no-slot-value))))
                 (class-slots class))
         (every #'standard-or-after-p (creation-methods class))
         (every #'library-method-p (append (methods-for #'make-instance designator)
                                           (methods-for #'make-instance class)
                                           (methods-for #'allocate-instance class))))))

(defun after-calls (initargs function &rest arguments)
  "Returns forms that call the :AFTER methods of FUNCTION for ARGUMENTS, with the forms INITARGS.
The first of ARGUMENTS stands for the variable INSTANCE."
  (loop for method in (reverse (apply #'methods-for function arguments))
        when (method-roles method)
          collect `(funcall ',(chain-methods (list method)) instance ,@(rest arguments)
                            ,@(loop for (key form) on initargs by #'cddr append `(',key ,form)))))

(defun construction-form (class initargs)
  "Returns a form that makes a CLASS, given INITARGS: a property list of variables."
  (let* ((defaults (loop for (key function) in (class-default-initargs class)
                         unless (key-tail initargs key)
                           collect (list key (gensym) `(funcall ',function))))
         (initargs (append initargs (loop for (key variable) in defaults append `(,key ,variable))))
         (sample (blank-instance class)))
    (flet ((value-form (slot)
             (cond ((second (initarg-tail slot initargs)))
                   ((slot-initial-function slot) `(funcall ',(slot-initial-function slot)))
                   (t ''no-slot-value))))
      `(let* (,@(mapcar #'rest defaults)
              (instance (allocate-with-slots
                         ',(class-layout class)
                         (vector ,@(mapcar #'value-form
                                           (remove-if #'slot-cell (class-slots class)))))))
         ,@(after-calls initargs #'shared-initialize sample t)
         ,@(after-calls initargs #'initialize-instance sample)
         instance))))

(defun compile-constructor (designator keys)
  "Returns a function that makes an instance of the class DESIGNATOR from a value for each of KEYS."
  (let* ((class (find-specializer designator))
         (variables (mapcar (lambda (key) (make-symbol (string key))) keys))
         (initargs (mapcan #'list keys variables)))
    (evaluate-for-library
     `(lambda ,variables
        ,(if (and (typep class 'standard-class) (plain-creation-p designator class keys))
             (construction-form class initargs)
             `(apply #'make-instance ',designator (list ,@initargs)))))))

(defun find-constructor (site designator)
  "Returns the constructor that SITE has for the class DESIGNATOR, having compiled it if need be."
  (unless (eql (call-site-stamp site) *definitions*)
    (setf (call-site-stamp site) *definitions*
          (call-site-constructors site) '()))
  (dolist (pair (call-site-constructors site)
                (cdar (push (cons designator (compile-constructor designator (call-site-keys site)))
                            (call-site-constructors site))))
    (when (eq (car pair) designator)
      (return (cdr pair)))))

(define-compiler-macro make-instance (&whole form &rest arguments)
  (let ((keys (loop for key in (rest arguments) by #'cddr collect key))
        (variables (loop repeat (ceiling (length arguments) 2) collect (gensym))))
    (if (and (oddp (length arguments)) (every #'keywordp keys))
        `(let ,(loop for variable in variables
                     for argument in arguments by #'cddr
                     collect (list variable argument))
           (values                      ; no tail call, so that an error shows this place
            (funcall (find-constructor ',(make-call-site keys) ,(first variables))
                     ,@(rest variables))))
        form)))
