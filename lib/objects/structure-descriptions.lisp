;;;; Reading the options and the slots of a DEFSTRUCT into a description of the structure.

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
