;;;; DEFCLASS, and the work that DEFINE-CONDITION shares with it.

;;; Reading a definition

(defun all-properties (plist key)
  "Returns every value that PLIST has for KEY."
  (loop for (other value) on plist by #'cddr when (eq other key) collect value))

(defun check-slot-options (name options)
  "Signals an error unless the slot NAME may have OPTIONS."
  (let ((single '(:initform :allocation :type :documentation))
        (repeatable '(:initarg :reader :writer :accessor)))
    (when (member name (append single repeatable))
      (bad-syntax "~s is an option, not a slot; each slot needs parentheses of its own, as in ~
                   (defclass node () ((depth :initarg :depth)))" name))
    (unless (and (symbolp name) (evenp (length options)))
      (bad-syntax "a slot is a name or (name :initarg key :initform value ...), but ~s is neither"
                  (cons name options)))
    (loop for (key value) on options by #'cddr
          do (cond ((not (member key (append single repeatable)))
                    (refuse-keyword "the slot ~s has the unknown option ~s"
                                    name key (append repeatable single)))
                   ((and (member key single) (rest (all-properties options key)))
                    (bad-syntax "the slot ~s has the option ~s twice" name key))
                   ((and (member key repeatable) (not (typep value '(or symbol (cons (eql setf))))))
                    (bad-syntax "the ~s of the slot ~s must be a symbol, without a quote, not ~s"
                                key name value))))
    (unless (member (getf options :allocation :instance) '(:instance :class))
      (bad-syntax-at (rest (key-tail options :allocation))
                     "the :allocation of the slot ~s must be :instance or :class" name))))

(defun slot-form (name &rest options)
  "Returns a form that makes the definition of the slot NAME."
  (check-slot-options name options)
  `(make-slot ',name ',(all-properties options :initarg)
              ,(and (key-tail options :initform) `(lambda () ,(getf options :initform)))
              ,(and (eq (getf options :allocation) :class) `(cons ',name 'no-slot-value))))

(defstruct (slot-access (:type list) (:copier nil))
  "A reader or a writer that a slot's options ask for. As a list, it can stand in an expansion."
  function                              ; the name of the generic function
  slot writes documentation)

(defun slot-accesses (name &rest options)
  "Returns the readers and the writers that OPTIONS ask for the slot NAME."
  (let* ((accessors (all-properties options :accessor))
         (readers (append accessors (all-properties options :reader)))
         (writers (append (loop for accessor in accessors collect `(setf ,accessor))
                          (all-properties options :writer)))
         (documentation (or (getf options :documentation)
                            (concatenate 'string "Returns the " (string name) " of INSTANCE."))))
    (append (loop for reader in readers
                  collect (make-slot-access :function reader :slot name
                                            :documentation documentation))
            (loop for writer in writers
                  collect (make-slot-access :function writer :slot name :writes t)))))

(defun check-distinct (items control)
  "Signals an error, by the format string CONTROL, if one of ITEMS comes twice."
  (loop for (item . later) on items when (member item later) do (bad-syntax control item)))

(defun class-definition-form (name metaclass superclasses slots options)
  "Returns the call of DEFINE-CLASS for these parts of a DEFCLASS or a DEFINE-CONDITION."
  (check-new-type-name name)
  (unless (and (listp superclasses) (every #'symbolp superclasses) (listp slots))
    (bad-syntax-at (list (if (listp slots) superclasses slots))
                   "after its name, a class needs a list of its superclasses, which may be (), and ~
                    then a list of its slots"))
  (let ((slots (mapcar #'as-list slots))
        (initargs (rest (assoc :default-initargs options))))
    (check-distinct (mapcar #'first slots) "the class has two slots named ~s")
    (check-distinct (loop for (key) on initargs by #'cddr collect key) "~s has two defaults")
    `(define-class ',name ',metaclass ',superclasses
       (list ,@(mapcar (lambda (slot) (apply #'slot-form slot)) slots))
       (list ,@(loop for (key form) on initargs by #'cddr collect `(list ',key (lambda () ,form))))
       ',(mapcan (lambda (slot) (apply #'slot-accesses slot)) slots)
       ,(second (assoc :documentation options)))))

(defmacro defclass (name superclasses &optional (slots nil has-slots) &rest options)
  "Defines a class that inherits from the list SUPERCLASSES. A slot is a name, or like
(depth :initarg :depth :initform 0 :accessor depth), where :allocation :class shares it among all
instances. The options are (:default-initargs key form...) and (:documentation text)."
  (unless has-slots
    (bad-syntax "defclass needs two lists: write (defclass ~(~s~) (superclass...) (slot...))" name))
  (check-options 'defclass options '(:default-initargs :documentation :metaclass))
  (unless (member (second (assoc :metaclass options)) '(nil standard-class))
    (bad-syntax-at (rest (assoc :metaclass options))
                   "tilelisp has no metaobject protocol, so :metaclass can only be standard-class"))
  (class-definition-form name (library-class standard-class) superclasses slots options))

;;; Defining

(defun find-superclass (name metaclass)
  "Returns the class NAME, for a new class of METACLASS to inherit from. DEFCLASS may name one that
is defined later."
  (let* ((is-standard (eq metaclass (library-class standard-class)))
         (class (or (find-class name (or (not is-standard) (info name :type-predicate)
                                         (info name :type-expander)))
                    (link-class (class-to-define name metaclass)
                                (list (library-class standard-object))))))
    (cond ((not (eq (class-of class) metaclass))
           (error "~:[a condition~;a class~] cannot inherit from ~s, which is ~a" is-standard name
                  (typecase class
                    (built-in-class "built in")
                    (structure-class "a structure; see the option :include of defstruct")
                    (condition-class "a condition; use define-condition")
                    (t "not a condition type"))))
          ((and is-standard (class-fixed-p class) (not (eq class (library-class standard-object))))
           (error "tilelisp has no metaobject protocol, so a class cannot inherit from ~s" name))
          (t class))))

(defun reader-method (class name)
  "Returns a method that reads the slot NAME of an instance of CLASS."
  (new-method '() (list class) '(instance) nil
              (constantly (lambda (instance) (slot-value instance name)))
              name))

(defun writer-method (class name)
  "Returns a method that sets the slot NAME of an instance of CLASS."
  (new-method '() (list (library-class t) class) '(value instance) nil
              (constantly (lambda (value instance) (setf (slot-value instance name) value)))
              name))

(defun define-access (class access)
  "Adds the method for ACCESS, a reader or a writer of a slot of CLASS, and returns it."
  (define-method (slot-access-function access)
    (if (slot-access-writes access)
        (writer-method class (slot-access-slot access))
        (reader-method class (slot-access-slot access)))
    (slot-access-documentation access)))

(defun share-slots (class slots)
  "Gives the shared ones of SLOTS, which CLASS is about to have, the cells that they had before."
  (dolist (slot (remove-if-not #'slot-cell slots))
    (let ((old (find-slot (slot-name slot) (class-direct-slots class))))
      (when (and old (slot-cell old))
        (setf (slot-cell slot) (slot-cell old))))))

(defun fill-shared-slots (class)
  "Gives their initial values to the shared slots of CLASS that have none."
  (dolist (slot (class-slots class))
    (let ((cell (slot-cell slot)))
      (when (and cell (eq (cdr cell) 'no-slot-value) (slot-initial-function slot))
        (setf (cdr cell) (funcall (slot-initial-function slot)))))))

(defun define-class (name metaclass superclass-names slots initargs accesses documentation)
  "Defines the class NAME, or changes it, and returns it. The arguments are its own parts."
  (let* ((superclasses (or (mapcar (lambda (name) (find-superclass name metaclass))
                                   superclass-names)
                           (list (if (eq metaclass (library-class standard-class))
                                     (library-class standard-object)
                                     (find-class (if (eq name 'condition) t 'condition))))))
         (class (class-to-define name metaclass)))
    (link-class class superclasses)
    (share-slots class slots)
    (setf (class-direct-slots class) slots
          (class-direct-initargs class) initargs)
    (note-changed-class class)
    (update-slots class)
    (mapc #'update-slots (remove-if-not #'instance-class-p (rest (class-and-subclasses class))))
    (fill-shared-slots class)
    (dolist (method (class-accessors class))
      (when (method-generic method)
        (detach-method (method-generic method) method)))
    (setf (class-accessors class)
          (mapcar (lambda (access) (define-access class access)) accesses))
    (set-info name :type-documentation documentation)
    class))

(defun slot-reader-p (name)
  "True if the option of some slot has given the function NAME a method."
  (and (find-generic name) (some #'method-slot (generic-methods (find-generic name)))))
