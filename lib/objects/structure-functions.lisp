;;;; Defining a structure from its description: its class, accessors, predicate and copier.
;;;;
;;;; This happens when a DEFSTRUCT is run. The functions are closures, so nothing is compiled.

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
