;;;; DEFSTRUCT.
;;;;
;;;; The macro works out a description of the structure, and writes the constructors.
;;;; DEFINE-STRUCTURE makes all the other functions from the description at run time, so there is
;;;; little to compile.

(define-record field
  name                                  ; UNNAMED for padding, and for the structure's name
  initial-form read-only)

(define-record description
  name type parent
  fields                                ; its slots, the included ones first
  layout                                ; NIL if it has a TYPE
  name-index                            ; where one with a TYPE keeps its name
  accessors                             ; a name or NIL for each of FIELDS
  copier predicate)

(defun join-names (&rest parts)
  "Returns the symbol of the current package whose name is those of PARTS, end to end."
  (values (intern (apply #'concatenate 'string (mapcar #'string parts)))))

;;; The description

(defun parse-structure-options (options)
  "Returns OPTIONS, each as a list."
  (mapcar (lambda (option)
            (let ((parsed (as-list option)))
              (unless (member (first parsed)
                              '(:conc-name :constructor :copier :predicate :include :print-function
                                :print-object :type :named :initial-offset))
                (bad-syntax "~s is not an option of defstruct; slots go after the name, as in ~
                             (defstruct node board depth)" option))
              parsed))
          options))

(defun structure-option (key options default)
  "Returns the argument of the option KEY, or DEFAULT if it has none."
  (let ((arguments (rest (assoc key options))))
    (if arguments (first arguments) default)))

(defun parse-structure-slot (slot)
  "Returns the field that SLOT is written for."
  (destructuring-bind (name &optional form &rest options) (as-list slot)
    (unless (and (symbolp name) (evenp (length options)))
      (bad-syntax "a slot of defstruct is a name or (name initial-value), but ~s is neither" slot))
    (do ((tail options (cddr tail)))
        ((null tail) (make-field name form (getf options :read-only)))
      (unless (member (first tail) '(:type :read-only))
        (bad-syntax "the slot ~s has the unknown option ~s" name (first tail))))))

(defun named-slot-p (slot)
  "True unless SLOT is padding, or holds the name of its structure."
  (not (eq (field-name slot) 'unnamed)))

(defun find-structure-slot (name slots)
  "Returns the one of SLOTS that is called NAME, in whatever package."
  (dolist (slot slots)
    (when (and (named-slot-p slot) (string= (field-name slot) name))
      (return slot))))

(defun structure-description (name)
  "Returns the description of the structure called NAME."
  (or (and (symbolp name) (info name :structure))
      (error "there is no structure named ~s" name)))

(defun included-slots (parent &rest overrides)
  "Returns the slots of the structure PARENT, with OVERRIDES in place of their namesakes."
  (let ((slots (description-fields (structure-description parent)))
        (overrides (mapcar #'parse-structure-slot overrides)))
    (dolist (override overrides)
      (unless (find-structure-slot (field-name override) slots)
        (bad-syntax "the included structure ~s has no slot ~s" parent (field-name override))))
    (mapcar (lambda (slot)
              (or (and (named-slot-p slot) (find-structure-slot (field-name slot) overrides))
                  slot))
            slots)))

(defun hidden-slots (name options)
  "Returns the nameless slots that precede the own slots of the structure NAME."
  (append (make-list (structure-option :initial-offset options 0)
                     :initial-element (make-field 'unnamed nil nil))
          (and (assoc :type options) (assoc :named options)
               (list (make-field 'unnamed `',name nil)))))

(defun add-structure-slots (inherited own)
  "Returns the slots INHERITED followed by the slots OWN, which must have new names."
  (dolist (slot own inherited)
    (when (find-structure-slot (field-name slot) inherited)
      (bad-syntax "the structure has two slots named ~s" (field-name slot)))
    (setq inherited (append inherited (list slot)))))

(defun structure-layout-for (name slot-names)
  "Returns a layout for the structure NAME. Its present one serves if it has the same SLOT-NAMES,
so that old instances stay usable."
  (let ((old (and (info name :structure) (description-layout (info name :structure)))))
    (if (and old (equal (layout-slot-names old) slot-names) (not (layout-retired-p old)))
        old
        (make-layout name slot-names '()))))

(defun accessor-name (prefix slot)
  "Returns the name of the accessor of SLOT, or NIL for none. With no PREFIX, it is the slot's own."
  (and (named-slot-p slot)
       (if prefix (join-names prefix (field-name slot)) (field-name slot))))

(defun describe-structure (name options own-slots)
  "Returns the description of a structure."
  (let* ((include (rest (assoc :include options)))
         (type (structure-option :type options nil))
         (before (append (and include (apply #'included-slots include))
                         (hidden-slots name options)))
         (slots (add-structure-slots before (mapcar #'parse-structure-slot own-slots)))
         (prefix (if (assoc :conc-name options)
                     (structure-option :conc-name options nil)
                     (concatenate 'string (string name) "-"))))
    (when (and include
               (not (equal type (description-type (structure-description (first include))))))
      (bad-syntax "~s must have the same :type as ~s, which it includes" name (first include)))
    (make-description name type (first include) slots
                      (and (not type) (structure-layout-for name (mapcar #'field-name slots)))
                      (1- (length before))
                      (mapcar (lambda (slot) (accessor-name prefix slot)) slots)
                      (structure-option :copier options (join-names "COPY-" name))
                      (and (or (not type) (assoc :named options))
                           (structure-option :predicate options (join-names name "-P"))))))

;;; Constructors

(defun instance-form (description values)
  "Returns a form that makes an instance from the forms VALUES, one for each slot."
  (let ((type (description-type description)))
    (cond ((null type) `(make-structure ',(description-layout description) ,@values))
          ((eq type 'list) `(list ,@values))
          (t `(coerce (vector ,@values) ',type)))))

(defun keyword-constructor (name description)
  "Returns the definition of a constructor that takes each slot as a keyword argument."
  (let ((parameters '()))
    (flet ((slot-form (slot)
             (if (named-slot-p slot)
                 (let ((variable (make-symbol (string (field-name slot)))))
                   (push `((,(keyword-named variable) ,variable) ,(field-initial-form slot))
                         parameters)
                   variable)
                 (field-initial-form slot))))
      (let ((values (mapcar #'slot-form (description-fields description))))
        `(defun ,name (&key ,@(reverse parameters))
           ,(instance-form description values))))))

(defun positional-constructor (name lambda-list description)
  "Returns the definition of a constructor whose parameters in LAMBDA-LIST are named for slots."
  (let* ((slots (description-fields description))
         (parsed (parse-lambda-list lambda-list))
         (variables (lambda-list-variables parsed)))
    (dolist (parameter (defaulted-parameters parsed))
      (let ((slot (find (parameter-variable parameter) slots :key #'field-name)))
        (give-default parameter (and slot (field-initial-form slot)))))
    (flet ((slot-form (slot)
             (if (member (field-name slot) variables) (field-name slot) (field-initial-form slot))))
      `(defun ,name ,(written-lambda-list parsed)
         ,(instance-form description (mapcar #'slot-form slots))))))

(defun structure-constructors (name options)
  "Returns the constructors of the structure NAME, each as (name) or (name lambda-list)."
  (let ((constructors '()))
    (dolist (option (if (assoc :constructor options) options '((:constructor))) constructors)
      (when (eq (first option) :constructor)
        (cond ((null (rest option)) (push (list (join-names "MAKE-" name)) constructors))
              ((second option) (push (rest option) constructors)))))))

;;; The other functions

(defun define-slot-accessor (accessor description index read-only)
  "Defines ACCESSOR for the slot at INDEX, and (SETF ACCESSOR) unless READ-ONLY."
  (let ((layout (description-layout description))
        (writer `(setf ,accessor)))
    (setf (fdefinition accessor)
          (cond (layout (slot-reader accessor layout index))
                ((eq (description-type description) 'list) (lambda (instance) (nth index instance)))
                (t (lambda (instance) (aref instance index)))))
    (set-info accessor :structure-accessor (fdefinition accessor)) ; see dropped-values.lisp
    (set-info accessor :read-only read-only) ; for the hint, should a program try to set it
    (cond (read-only (fmakunbound writer))
          (layout (setf (fdefinition writer) (slot-writer writer layout index)))
          (t (setf (fdefinition writer)
                   (lambda (value instance) (setf (elt instance index) value)))))))

(defun inherited-accessor-p (accessor parent)
  "True if the structure PARENT, or one that it includes, has defined ACCESSOR."
  (and parent
       (let ((description (structure-description parent)))
         (or (member accessor (description-accessors description))
             (inherited-accessor-p accessor (description-parent description))))))

(defun structure-predicate (description)
  "Returns a function that tells the instances of a structure from other objects."
  (let* ((name (description-name description))
         (class (find-class name nil))
         (index (description-name-index description)))
    (case (description-type description)
      ((nil) (lambda (object) (structure-typep object class)))
      (list (lambda (object)
              (dotimes (i index)
                (setq object (and (consp object) (cdr object))))
              (and (consp object) (eq (car object) name))))
      (t (lambda (object)
           (and (vectorp object) (< index (length object)) (eq (aref object index) name)))))))

(defun structure-copier (description)
  "Returns a function that copies an instance of a structure."
  (let* ((name (description-name description))
         (class (find-class name nil)))
    (if (description-type description)
        (lambda (instance) (copy-seq instance))
        (lambda (instance)
          (if (structure-typep instance class)
              (copy-structure instance)
              (not-of-type instance name))))))

(defun retire-structure (class)
  "Has new accessors refuse the instances made so far of CLASS and of those that include it."
  (when (class-layout class)
    (retire-layout (class-layout class)))
  (mapc #'retire-structure (class-subclasses class)))

(defun define-structure-class (name parent layout)
  "Defines the class of the structure NAME, which has LAYOUT and includes PARENT unless NIL."
  (let ((class (class-to-define name (library-class structure-class))))
    (link-class class (list (if parent (find-class parent) (library-class structure-object))))
    (note-changed-class class)
    (unless (eq layout (class-layout class))
      (retire-structure class))
    (setf (class-layout class) (install-layout layout (class-precedence class))
          (class-slots class) '())))

(defun define-structure (description constructor documentation)
  "Records a structure and defines its accessors, predicate and copier. #S calls CONSTRUCTOR."
  (let ((name (description-name description))
        (parent (description-parent description))
        (layout (description-layout description))
        (index 0))
    (if layout (define-structure-class name parent layout) (forget-type name))
    (set-info name :structure description)
    (set-info name :constructor constructor)
    (set-info name :type-documentation documentation)
    (when (description-predicate description)
      (setf (fdefinition (description-predicate description)) (structure-predicate description)))
    (when (description-copier description)
      (setf (fdefinition (description-copier description)) (structure-copier description)))
    (mapc (lambda (accessor slot)
            (when (and accessor (not (inherited-accessor-p accessor parent)))
              (define-slot-accessor accessor description index (field-read-only slot)))
            (incf index))
          (description-accessors description) (description-fields description))))

(defun structure-printer-forms (name options)
  "Returns a list of the PRINT-OBJECT method that OPTIONS ask for, if they do."
  (let ((option (or (assoc :print-function options) (assoc :print-object options))))
    (and option
         `((defmethod print-object ((instance ,name) out)
             ,(cond ((null (second option)) '(print-plainly instance out))
                    ((eq (first option) :print-object) `(funcall #',(second option) instance out))
                    (t `(funcall #',(second option) instance out *print-depth*))))))))

(defmacro defstruct (name-and-options &rest slots)
  "Defines a record type. (defstruct node board (depth 0)) gives MAKE-NODE, which takes :BOARD and
:DEPTH, the settable accessors NODE-BOARD and NODE-DEPTH, NODE-P and COPY-NODE."
  (destructuring-bind (name &rest options) (as-list name-and-options)
    (check-new-type-name name)
    (let* ((options (parse-structure-options options))
           (documentation (and (stringp (first slots)) (pop slots)))
           (description (describe-structure name options slots))
           (constructors (structure-constructors name options))
           (by-keywords (dolist (constructor constructors)
                          (unless (rest constructor) (return (first constructor))))))
      `(progn (define-structure ',description ',by-keywords ,documentation)
              ,@(mapcar (lambda (constructor)
                          (if (rest constructor)
                              (positional-constructor (first constructor) (second constructor)
                                                      description)
                              (keyword-constructor (first constructor) description)))
                        constructors)
              ,@(structure-printer-forms name options)
              ',name))))

(defun read-structure (name plist)
  "Makes the structure that the reader has met as #S(NAME . PLIST)."
  (structure-description name)
  (let ((arguments '()))
    (do ((tail plist (cddr tail)))
        ((endp tail))
      (setq arguments (list* (second tail) (keyword-named (first tail)) arguments)))
    (apply (or (info name :constructor)
               (error "#S cannot make a ~s, which has no constructor with keywords" name))
           (reverse arguments))))
