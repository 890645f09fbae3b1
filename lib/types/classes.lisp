;;;; Making class objects, and the first classes: T and the metaclasses.

(defvar *class-count* 0 "How many classes have been made.")

(defun new-class (name layout)
  "Makes NAME find a new class, with no superclass yet. LAYOUT is that of its metaclass."
  (let ((class (allocate-with-slots
                layout (make-array (length *class-slot-names*) :initial-element nil))))
    (setf (class-label class) name
          (class-number class) (incf *class-count*)
          (class-fixed-p class) (defining-library-p)
          (class-precedence class) (list class))
    (set-info name :class class)
    class))

(defun class-to-define (name metaclass)
  "Returns the class that a definition of NAME should fill in, as an instance of METACLASS. That is
the one that NAME has already, if possible, so that its methods and its instances stay with it."
  (let ((old (info name :class)))
    (forget-type name)
    (cond ((and old (eq (class-label old) name) (not (class-fixed-p old)))
           (replace-slots old (class-layout metaclass) (instance-slots old))
           (set-info name :class old)
           old)
          (t (new-class name (class-layout metaclass))))))

(defun define-library-class (name superclass metaclass slot-names)
  "Defines one of the library's own classes, whose instances only the library makes."
  (let ((class (new-class name (class-layout (find-class metaclass)))))
    (setf (class-layout class) (make-instance-layout name slot-names (class-precedence class)))
    (link-class class (list (find-class superclass)))))

;;; The first classes are instances of each other, so all are made before any gets its metaclass.
;;; Each row is (name metaclass superclass...).
(let ((rows '((t built-in-class)
              (standard-object standard-class t)
              (structure-object structure-class t)
              (class standard-class standard-object)
              (built-in-class standard-class class)
              (standard-class standard-class class)
              (structure-class standard-class class)
              (condition-class standard-class class))))
  (flet ((make-first-class (name metaclass &rest superclasses)
           (declare (ignore metaclass))
           (let ((class (new-class name (make-instance-layout nil '() '())))
                 (slot-names (and (member 'class (cons name superclasses)) *class-slot-names*)))
             (link-class class (mapcar #'find-class superclasses))
             (setf (class-layout class)
                   (make-instance-layout name slot-names (class-precedence class)))))
         (give-metaclass (name metaclass &rest superclasses)
           (declare (ignore superclasses))
           (let ((class (find-class name)))
             (replace-slots class (class-layout (find-class metaclass)) (instance-slots class)))))
    (dolist (row rows)
      (apply #'make-first-class row))
    (dolist (row rows)
      (apply #'give-metaclass row))))

(defmacro library-class (name)
  "Returns the class that tilelisp was built with under NAME, which a program may have taken over."
  `',(find-class name))

(defun classp (object)
  "True if OBJECT is a class."
  (structure-typep object (library-class class)))

(defun built-in-class-p (class)
  "True if CLASS is that of a built-in type."
  (structure-typep class (library-class built-in-class)))

(defun define-built-in-class (name supertypes is-class)
  "Notes the class of the built-in type NAME: one of its own if IS-CLASS, else the nearest above."
  (let* ((above (mapcar (lambda (type) (info type :built-in-class)) supertypes))
         (superclasses (or (remove (library-class t) above) above)))
    (set-info name :built-in-class
              (cond ((not is-class) (first superclasses))
                    ((find-class name nil))
                    (t (link-class (new-class name (class-layout (library-class built-in-class)))
                                   superclasses))))))
