;;;; Slots: how a class inherits them, and reaching them by name in any object that has some.
;;;;
;;;; An instance keeps its own slots in a vector, in the order of its layout, with the symbol
;;;; NO-SLOT-VALUE in those that are unbound. A slot that a class shares is the cdr of a cell.
;;;; When a class gets other slots its layout is retired, and each instance catches up when it is
;;;; next used.

(defstruct (slot (:constructor make-slot (name initargs initial-function cell))
                 (:copier nil) (:predicate nil))
  "The definition of a slot. CELL is NIL unless all instances share the slot."
  name initargs initial-function cell)

;;; Inheritance

(defun find-slot (name slots)
  "Returns the one of SLOTS that is called NAME, or NIL."
  (find name slots :key #'slot-name))

(defun inherited-list (class reader)
  "Returns all that READER lists for CLASS and for those it inherits from, the nearest first."
  (apply #'append (mapcar reader (class-precedence class))))

(defun merge-slots (slots)
  "Returns the slot that the definitions SLOTS, the most specific first, add up to."
  (make-slot (slot-name (first slots))
             (remove-duplicates (apply #'append (mapcar #'slot-initargs slots)))
             (some #'slot-initial-function slots)
             (slot-cell (first slots))))

(defun effective-slots (class)
  "Returns the slots that instances of CLASS have, those of its most distant superclass first."
  (let ((definitions (inherited-list class #'class-direct-slots))
        (names (loop for ancestor in (reverse (class-precedence class))
                     append (mapcar #'slot-name (class-direct-slots ancestor)))))
    (loop for name in (remove-duplicates names :from-end t)
          collect (merge-slots (remove name definitions :key #'slot-name :test-not #'eq)))))

(defun renew-layout (class slots)
  "Gives CLASS a new layout for SLOTS, and retires the one that it had."
  (when (class-layout class)
    (retire-layout (class-layout class))
    (push (cons (class-layout class) (class-slots class)) (class-old-slots class)))
  (setf (class-layout class)
        (make-instance-layout (class-label class)
                              (mapcar #'slot-name (remove-if #'slot-cell slots))
                              (class-precedence class))))

(defun update-slots (class)
  "Works out again what CLASS inherits."
  (let ((slots (effective-slots class))
        (layout (class-layout class)))
    (unless (and layout (instance-layout-p layout)
                 (equal (layout-slot-names layout)
                        (mapcar #'slot-name (remove-if #'slot-cell slots))))
      (renew-layout class slots))
    (setf (class-slots class) slots
          (class-default-initargs class)
          (remove-duplicates (inherited-list class #'class-direct-initargs)
                             :key #'first :from-end t))))

(defun instance-class-p (class)
  "True if CLASS is defined, and by DEFCLASS or DEFINE-CONDITION."
  (and (class-layout class) (instance-layout-p (class-layout class))))

;;; Making and remaking instances

(defun unbound-slots (layout)
  "Returns a vector for the slots of an instance of LAYOUT, with all unbound."
  (make-array (length (layout-slot-names layout)) :initial-element 'no-slot-value))

(defun blank-instance (class)
  "Returns an instance of CLASS whose own slots are all unbound."
  (allocate-with-slots (class-layout class) (unbound-slots (class-layout class))))

(defun with-default-initargs (class initargs)
  "Returns INITARGS, followed by the defaults of CLASS for those that it lacks."
  (let ((defaults (loop for (key function) in (class-default-initargs class)
                        unless (key-tail initargs key)
                          append (list key (funcall function)))))
    (if defaults (append initargs defaults) initargs)))

(defun initarg-tail (slot initargs)
  "Returns the part of INITARGS that starts with the first initarg of SLOT, or NIL."
  (do ((tail initargs (cddr tail)))
      ((or (null tail) (member (first tail) (slot-initargs slot))) tail)))

(defun fill-slots (instance names initargs)
  "Sets the slots of INSTANCE from INITARGS, and then the unbound ones among NAMES, or all of them
if that is T, from their initial forms. Returns INSTANCE."
  (let ((slots (class-slots (layout-class (current-layout instance))))
        (own (instance-slots instance))
        (index -1))
    (dolist (slot slots instance)
      (let* ((cell (slot-cell slot))
             (old (if cell (cdr cell) (svref own (incf index))))
             (given (initarg-tail slot initargs)))
        (when (or given (and (eq old 'no-slot-value) (slot-initial-function slot)
                             (or (eq names t) (member (slot-name slot) names))))
          (let ((value (if given (second given) (funcall (slot-initial-function slot)))))
            (if cell (setf (cdr cell) value) (setf (svref own index) value))))))))

(defun carry-slots-over (instance old-slots layout)
  "Gives INSTANCE, which has OLD-SLOTS, another LAYOUT. Slots of the same name keep their values."
  (let ((old-names (layout-slot-names (structure-layout instance))))
    (flet ((old-value (name)
             (let ((slot (find-slot name old-slots)))
               (cond ((null slot) 'no-slot-value)
                     ((slot-cell slot) (cdr (slot-cell slot)))
                     (t (structure-ref instance (position name old-names)))))))
      (replace-slots instance layout (map 'vector #'old-value (layout-slot-names layout))))))

(defun catch-up (instance)
  "Gives INSTANCE, whose layout has been retired, the slots that its class has now."
  (let* ((old (structure-layout instance))
         (class (layout-class old))
         (names (layout-slot-names (class-layout class)))
         (old-slots (cdr (assoc old (class-old-slots class))))
         (discarded (remove-if (lambda (name) (member name names)) (layout-slot-names old)))
         (values (loop for name in (layout-slot-names old)
                       for value across (instance-slots instance)
                       when (and (member name discarded) (not (eq value 'no-slot-value)))
                         append (list name value))))
    (carry-slots-over instance old-slots (class-layout class))
    (update-instance-for-redefined-class
     instance (remove-if (lambda (name) (find-slot name old-slots)) names) discarded values)))

(defun current-layout (object)
  "Returns the layout of OBJECT, or NIL. An instance first catches up with its class."
  (let ((layout (structure-layout object)))
    (when (and layout (layout-retired-p layout) (instance-layout-p layout)
               (instance-class-p (layout-class layout)))
      (catch-up object))
    (structure-layout object)))

;;; Slots by name

(defun slot-location (object name)
  "Returns the index of the slot NAME in OBJECT, or its cell if it is shared. NIL if there is none."
  (let ((layout (current-layout object)))
    (and layout
         (or (position name (layout-slot-names layout))
             (let ((slot (find-slot name (class-slots (layout-class layout)))))
               (and slot (slot-cell slot)))))))

(defun slot-contents (object location)
  "Returns what OBJECT has at the LOCATION of a slot."
  (if (consp location) (cdr location) (structure-ref object location)))

(defun store-in-slot (value object name operation &rest arguments)
  "Puts VALUE in the slot NAME of OBJECT. If there is none, tells SLOT-MISSING of OPERATION."
  (let ((location (slot-location object name)))
    (cond ((null location) (apply #'slot-missing (class-of object) object name operation arguments))
          ((consp location) (setf (cdr location) value))
          (t (structure-set object location value)))))

(defun unusual-slot-value (object name)
  "Does the work of SLOT-VALUE if the slot is shared, unbound, missing or out of date."
  (let ((location (slot-location object name)))
    (values (cond ((null location) (slot-missing (class-of object) object name 'slot-value))
                  ((eq (slot-contents object location) 'no-slot-value)
                   (slot-unbound (class-of object) object name))
                  (t (slot-contents object location))))))

;;; These two are written into their callers, where machine code can see which slot is meant.

(defmacro read-slot (object name)
  "Does the work of SLOT-VALUE for the values of the variables OBJECT and NAME."
  (with-gensyms (value)
    `(let ((,value (local-slot ,object ,name 'no-slot-value)))
       (if (eq ,value 'no-slot-value) (values (unusual-slot-value ,object ,name)) ,value))))

(defsetf slot-value (object name) (value)
  `(progn (unless (set-local-slot ,object ,name ,value)
            (store-in-slot ,value ,object ,name 'setf ,value))
          ,value))

(defun slot-value (object name)
  "Returns the slot called NAME of OBJECT: an instance of a class, a structure or a condition."
  (read-slot object name))

(define-compiler-macro slot-value (&whole form &rest arguments)
  (if (= (length arguments) 2)
      (with-gensyms (object name)
        `(let ((,object ,(first arguments)) (,name ,(second arguments)))
           (read-slot ,object ,name)))
      form))

(defun (setf slot-value) (value object name)
  "Sets the slot called NAME of OBJECT."
  (setf (slot-value object name) value))

(defun slot-boundp (object name)
  "True if the slot called NAME of OBJECT has a value."
  (let ((location (slot-location object name)))
    (if location
        (not (eq (slot-contents object location) 'no-slot-value))
        (and (slot-missing (class-of object) object name 'slot-boundp) t))))

(defun slot-makunbound (object name)
  "Takes the value out of the slot called NAME, and returns OBJECT."
  (when (typep object 'structure-object)
    (error "the slots of a structure always have values, so ~s cannot be made unbound" name))
  (store-in-slot 'no-slot-value object name 'slot-makunbound)
  object)

(defun slot-exists-p (object name)
  "True if OBJECT has a slot called NAME."
  (and (slot-location object name) t))

(defun class-slot-names (class &optional (layout (class-layout class)))
  "Returns the names of the slots of the objects of CLASS that have LAYOUT, the shared ones last.
Those that tilelisp keeps in every condition are left out."
  (and layout
       (remove-if (lambda (name) (find-slot name (class-slots (find-class 'condition))))
                  (append (layout-slot-names layout)
                          (mapcar #'slot-name (remove-if-not #'slot-cell (class-slots class)))))))

(defun slot-names (object)
  "Returns the names of the slots of OBJECT, as CLASS-SLOT-NAMES does."
  (class-slot-names (class-of object) (current-layout object)))

(defun slot-variables-form (entries object body place-form)
  "Returns a form that evaluates BODY with a symbol macro for each (variable name) of ENTRIES.
PLACE-FORM makes its expansion from the name, and from a variable that holds OBJECT."
  (with-gensyms (instance)
    `(let ((,instance ,object))
       (declare (ignorable ,instance))
       (symbol-macrolet ,(loop for entry in entries
                               unless (typep entry '(cons symbol (cons symbol null)))
                                 do (bad-syntax-at (list entry)
                                                   "expected a list (variable name), but found ~s"
                                                   entry)
                               collect (list (first entry)
                                             (funcall place-form (second entry) instance)))
         ,@body))))

(defmacro with-slots (slots object &body body)
  "Evaluates BODY with each of SLOTS, a name or (variable name), standing for that slot of OBJECT."
  (unless (listp slots)
    (bad-syntax "the slots come first, in a list: write (with-slots (slot...) ~(~s~) ...)" slots))
  (slot-variables-form (mapcar (lambda (slot) (if (consp slot) slot (list slot slot))) slots)
                       object body
                       (lambda (name instance) `(slot-value ,instance ',name))))

(defmacro with-accessors (entries object &body body &environment environment)
  "Evaluates BODY with each (variable accessor) of ENTRIES standing for (accessor OBJECT)."
  (slot-variables-form entries object body
                       (lambda (accessor instance)
                         (as-users-code (list accessor instance) environment))))
