;;;; Generic functions: DEFGENERIC, DEFMETHOD, and PRINT-OBJECT.
;;;;
;;;; A method is kept as a maker: a function that takes the next method, or NIL, and returns a
;;;; plain function of the arguments. The applicable methods are chained once for each
;;;; combination of argument types, and the result is cached.

(defstruct (generic (:copier nil) (:predicate nil))
  name
  shape                                 ; what PARAMETER-SHAPE makes of its lambda list
  dispatcher                            ; the function that users call
  (methods '())
  (inline-methods '())                  ; those of them that DEFGENERIC's own options gave
  (cache (list '())))                   ; see DISPATCH-ENTRY

(defstruct (generic-method (:conc-name method-) (:copier nil) (:predicate nil))
  qualifier specializers maker)

;;; Choosing methods

(defun object-ancestors (object)
  "Returns the names of the types that OBJECT is of, the most specific first."
  (let ((name (representation object)))
    (if (symbolp name) (type-ancestors name) (append (layout-ancestors name) '(t)))))

(defun specializer-rank (specializer object)
  "Returns a number that is lower the more closely SPECIALIZER fits OBJECT; NIL if it does not."
  (if (consp specializer)
      (and (eql (second specializer) object) -1)
      (position specializer (object-ancestors object))))

(defun ranks-before-p (ranks others)
  "True if the list of numbers RANKS is less than OTHERS at the first place where they differ."
  (and ranks
       (if (= (first ranks) (first others))
           (ranks-before-p (rest ranks) (rest others))
           (< (first ranks) (first others)))))

(defun applicable-methods (generic arguments qualifier)
  "Returns the methods of GENERIC with QUALIFIER that apply to ARGUMENTS, the most specific first."
  (let ((ranked '()))
    (dolist (method (generic-methods generic))
      (let ((ranks (mapcar #'specializer-rank (method-specializers method) arguments)))
        (when (and (eq (method-qualifier method) qualifier) (not (member nil ranks)))
          (push (cons ranks method) ranked))))
    (mapcar #'cdr (sort ranked #'ranks-before-p :key #'car))))

(defun chain-methods (methods last)
  "Returns a function that runs the first of METHODS, whose next methods are the rest and LAST."
  (if methods
      (funcall (method-maker (first methods)) (chain-methods (rest methods) last))
      last))

(defun surround-with-methods (primary befores afters)
  "Returns a function that runs the methods BEFORES, the function PRIMARY and the methods AFTERS."
  (flet ((functions (methods)
           (mapcar (lambda (method) (funcall (method-maker method) nil)) methods)))
    (let ((befores (functions befores))
          (afters (functions afters)))
      (if (or befores afters)
          (lambda (&rest arguments)
            (dolist (before befores) (apply before arguments))
            (multiple-value-prog1 (apply primary arguments)
              (dolist (after afters) (apply after arguments))))
          primary))))

(defun combine-methods (generic arguments)
  "Returns a function that does what GENERIC should for arguments like ARGUMENTS."
  (flet ((methods (qualifier) (applicable-methods generic arguments qualifier)))
    (let ((primary (or (chain-methods (methods nil) nil)
                       (error "no method of ~s applies to the argument~p ~{~s~^, ~}"
                              (generic-name generic) (length arguments) arguments))))
      (chain-methods (methods :around)
                     (surround-with-methods primary (methods :before)
                                            (reverse (methods :after)))))))

(defun reset-cache (generic)
  "Empties the cache of GENERIC, whose methods have changed."
  (let ((rows (mapcar #'method-specializers (generic-methods generic)))
        (cache (generic-cache generic)))
    (setf (car cache) (and rows (apply #'mapcar (lambda (&rest column) (remove t column)) rows))
          (cdr cache) '())))

;;; Defining

(defun required-parameters (lambda-list)
  "Returns the names of the required parameters of LAMBDA-LIST, those parameters, and the rest."
  (let* ((tail (member-if (lambda (item) (member item lambda-list-keywords)) lambda-list))
         (required (ldiff lambda-list tail)))
    (values (mapcar (lambda (parameter) (first (as-list parameter))) required) required tail)))

(defun parameter-shape (lambda-list)
  "Returns what all methods of a function share: the number required, and if more may follow."
  (multiple-value-bind (names required others) (required-parameters lambda-list)
    (declare (ignore required))
    (list (length names) (and others (not (eq (first others) '&aux))))))

(defun make-dispatcher (generic lambda-list)
  "Returns the function that users call as GENERIC."
  (let ((required (mapcar #'copy-symbol (required-parameters lambda-list)))
        (more (and (second (generic-shape generic)) (list (make-symbol "MORE")))))
    (evaluate-for-library
     `(named-lambda ,(generic-name generic) (,@required ,@(and more `(&rest ,@more)))
        (let ((entry (dispatch-entry ',(generic-cache generic) ,@required)))
          (,(if more 'apply 'funcall)
           (or (cdr entry) (setf (cdr entry) (combine-methods ',generic (list ,@required))))
           ,@required ,@more))))))

(defun generic-key (name)
  "Returns the symbol and the key under which the generic function NAME is recorded."
  (if (consp name) (values (second name) :setf-generic) (values name :generic)))

(defun find-generic (name)
  "Returns the record of the generic function NAME, or NIL if NAME is now something else."
  (let ((generic (multiple-value-call #'info (generic-key name))))
    (and generic (fboundp name) (eq (fdefinition name) (generic-dispatcher generic)) generic)))

(defun new-generic (name lambda-list)
  "Makes NAME a generic function without methods, whatever it was before. Returns the record."
  (let ((generic (make-generic :name name :shape (parameter-shape lambda-list))))
    (setf (generic-dispatcher generic) (make-dispatcher generic lambda-list)
          (fdefinition name) (generic-dispatcher generic))
    (multiple-value-call #'set-info (generic-key name) generic)
    generic))

(defun define-generic (name lambda-list documentation define-methods)
  "Makes NAME a generic function, and calls DEFINE-METHODS. Those from DEFMETHOD stay if they fit."
  (let* ((old (find-generic name))
         (generic (if (and old (equal (generic-shape old) (parameter-shape lambda-list)))
                      old
                      (new-generic name lambda-list)))
         (kept (set-difference (generic-methods generic) (generic-inline-methods generic))))
    (setf (generic-methods generic) kept)
    (reset-cache generic)
    (funcall define-methods)
    (setf (generic-inline-methods generic) (set-difference (generic-methods generic) kept))
    (when documentation
      (setf (documentation name 'function) documentation))
    (generic-dispatcher generic)))

(defparameter *undispatched-types*
  '(keyword symbol boolean symbol base-char character extended-char character
    standard-char character simple-array array compiled-function function)
  "The types that REPRESENTATION does not tell apart, each followed by one that it does.")

(defun check-specializer (specializer)
  "Signals an error unless SPECIALIZER is (EQL object) or the name of a type that can be one."
  (unless (or (consp specializer) (layout-type-p specializer) (info specializer :type-predicate))
    (if (info specializer :type-expander)
        (error "~s is an abbreviation; a method needs a structure or a built-in type" specializer)
        (unknown-type specializer)))
  (let ((wider (getf *undispatched-types* specializer)))
    (when wider
      (error "a method cannot single out ~s; use ~s" specializer wider))))

(defun define-method (name lambda-list qualifier specializers maker)
  "Adds a method to the generic function NAME, in place of any with the same specializers."
  (mapc #'check-specializer specializers)
  (let ((generic (or (find-generic name) (new-generic name lambda-list))))
    (unless (equal (generic-shape generic) (parameter-shape lambda-list))
      (error "the methods of ~s take ~{~d required argument~:p~:[~; and optional ones~]~}, but ~
              this one takes ~:s; (fmakunbound '~s) starts afresh"
             name (generic-shape generic) lambda-list name))
    (setf (generic-methods generic)
          (cons (make-generic-method :qualifier qualifier :specializers specializers :maker maker)
                (remove-if (lambda (old)
                             (and (eq (method-qualifier old) qualifier)
                                  (every #'same-specializer-p specializers
                                         (method-specializers old))))
                           (generic-methods generic))))
    (reset-cache generic)
    name))

(defun same-specializer-p (one other)
  "True if ONE and OTHER are the same type or EQL specializer."
  (if (and (consp one) (consp other)) (eql (second one) (second other)) (eq one other)))

(defun specializer-form (parameter)
  "Returns a form for the specializer of a method's required PARAMETER."
  (typecase parameter
    ((or symbol (cons symbol null)) t)
    ((cons symbol (cons symbol null)) `',(second parameter))
    ((cons symbol (cons (cons (eql eql) (cons t null)) null)) `(list 'eql ,(cadadr parameter)))
    (t (bad-syntax "a method's parameter is a name, (name type) or (name (eql form)), ~
                    but ~s is none of these" parameter))))

(defun accept-any-keys (parameters)
  "Returns the tail PARAMETERS of a lambda list, made to accept the keywords of other methods."
  (if (and (member '&key parameters) (not (member '&allow-other-keys parameters)))
      (let ((aux (member '&aux parameters)))
        `(,@(ldiff parameters aux) &allow-other-keys ,@aux))
      parameters))

(defun may-call-next-p (code)
  "True if CODE mentions the next method, or uses a macro of the user's that might."
  (typecase code
    (symbol (or (member code '(call-next-method next-method-p))
                (and (macro-function code) (not (eq (symbol-package code) (find-package :cl))))))
    ((cons (eql quote) (cons t null)) nil)
    (cons (or (may-call-next-p (car code)) (may-call-next-p (cdr code))))))

(defun method-maker-form (name lambda-list body)
  "Returns the lambda expression of a method's maker."
  (multiple-value-bind (forms declarations) (parse-body body t)
    (let ((method `(named-lambda ,name ,lambda-list
                     ,@declarations
                     (block ,(if (consp name) (second name) name) ,@forms))))
      `(lambda (next-method)
         (declare (ignorable next-method))
         ,(if (may-call-next-p (cons lambda-list forms))
              `(lambda (&rest method-arguments)
                 (flet ((next-method-p () (and next-method t))
                        (call-next-method (&rest others)
                          (apply (or next-method
                                     (error "this method of ~s has no next method" ',name))
                                 (or others method-arguments))))
                   (apply ,method method-arguments)))
              method)))))

(defmacro defmethod (name &rest definition)
  "Defines what the function NAME does for arguments of certain types. It is like DEFUN, but a
required parameter may be (variable type) or (variable (eql form)). :BEFORE, :AFTER or :AROUND
may follow NAME."
  (let ((qualifier (and (atom (first definition)) (first definition) (pop definition))))
    (unless (and definition (member qualifier '(nil :before :after :around)))
      (bad-syntax "after its name a method needs a parameter list, or :before, :after or :around"))
    (multiple-value-bind (names required others) (required-parameters (first definition))
      `(define-method ',name ',(first definition) ,qualifier
         (list ,@(mapcar #'specializer-form required))
         ,(method-maker-form name (append names (accept-any-keys others)) (rest definition))))))

(defmacro defgeneric (name lambda-list &rest options)
  "Declares a function that DEFMETHOD defines type by type. The options are (:documentation text)
and any number of (:method parameters form...)."
  `(define-generic ',name ',lambda-list ,(second (assoc :documentation options))
     (lambda ()
       ,@(mapcar (lambda (option)
                   (case (first option)
                     (:method `(defmethod ,name ,@(rest option)))
                     ((:documentation declare) nil)
                     (t (bad-syntax "tilelisp's defgeneric has no option ~s" (first option)))))
                 options))))

(defun call-next-method (&rest arguments)
  "In a method, calls the next most specific one with ARGUMENTS, by default the method's own."
  (declare (ignore arguments))
  (error "call-next-method can be used only inside defmethod"))

(defun next-method-p ()
  "In a method, true if there is a next one for CALL-NEXT-METHOD to call."
  (error "next-method-p can be used only inside defmethod"))

;;; Printing

(defun print-plainly (object stream)
  "Prints OBJECT as if it had no PRINT-OBJECT method."
  (if (typep object 'structure-object)
      (print-plain-structure object stream)
      (write object :stream stream))
  object)

(defgeneric print-object (object stream)
  (:documentation "Prints OBJECT on STREAM. Define a method to change how a structure prints.")
  (:method (object stream)
    (print-plainly object stream))
  (:method ((object condition) stream)
    (if *print-escape*
        (format stream "#<~s~@[ ~s~]>" (type-of object) (ignore-errors (princ-to-string object)))
        (print-condition-report object stream))
    object)
  (:method ((object restart) stream)
    (if *print-escape*
        (format stream "#<RESTART ~s>" (restart-name object))
        (print-restart-report object stream))
    object))

(defun print-structure (object stream)
  "Prints OBJECT by its PRINT-OBJECT method and returns true, if it has one of its own."
  (when (dolist (method (generic-methods (info 'print-object :generic)))
          (let ((specializer (first (method-specializers method))))
            (when (if (consp specializer)
                      (eq object (second specializer))
                      (structure-typep object specializer))
              (return t))))
    (print-object object stream)
    t))
