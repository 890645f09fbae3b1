;;;; The one hierarchy of classes, for built-in types, structures, conditions and DEFCLASS alike.
;;;;
;;;; Every structure and instance points to a layout, which names its slots and lists its classes,
;;;; the most specific first. That list is the class's own PRECEDENCE. Its first cons never changes,
;;;; so redefining a class changes the types of the instances that exist. A class is an instance
;;;; too, of one of the four metaclasses at the end of this file.

(defmacro define-slot-accessors (prefix variable &rest slots)
  "Defines a settable function, named by PREFIX and the slot, for each of the SLOTS of an instance
of one of the library's own classes. Sets VARIABLE to the list of SLOTS."
  `(progn (defparameter ,variable ',slots)
          ,@(mapcan (lambda (slot)
                      (let ((name (intern (concatenate 'string (string prefix) (string slot))))
                            (place `(svref (instance-slots instance) ,(position slot slots))))
                        `((defun ,name (instance) ,place)
                          (defun (setf ,name) (value instance) (setf ,place value)))))
                    slots)))

(define-slot-accessors class- *class-slot-names*
  label                                 ; its name: CLASS-NAME itself is a generic function
  number                                ; its own, by which tables find it
  fixed-p                               ; true of the library's own, which nothing can change
  superclasses subclasses precedence
  layout                                ; of new instances; NIL until the class is defined
  direct-slots slots                    ; its own, and those with the inherited ones
  direct-initargs default-initargs      ; likewise, each as (initarg function)
  old-slots                             ; a list of (layout . slots) from earlier definitions
  accessors                             ; the methods that the slots' options asked for
  valid-initargs                        ; a cache, see CHECK-INITARGS
  report)                               ; of a condition: a string, a function or NIL

(defvar *definitions* 0 "Counts the changes to methods and classes, for what depends on them all.")

;;; Finding classes

(defun find-class (name &optional (errorp t) environment)
  "Returns the class called NAME. If there is none, that is an error unless ERRORP is false."
  (declare (ignore environment))
  (or (info name :class)
      (and errorp (no-such-class name))))

(defun (setf find-class) (class name &optional errorp environment)
  "Makes NAME find CLASS, or nothing if that is NIL."
  (declare (ignore errorp environment))
  (check-new-type-name name)
  (unless (or (null class) (classp class))
    (wrong-type class '(or null class) "a class"))
  (forget-type name)
  (set-info name :class class)
  class)

(defun forget-type (name)
  "Takes away the meaning that NAME has as a type."
  (incf *definitions*)
  (dolist (key '(:class :type-predicate :type-expander :structure))
    (when (info name key)
      (set-info name key nil))))

(defun no-such-class (name)
  "Signals that NAME is not the name of a class."
  (cond ((info name :built-in-class)
         (error "~s is a type but not a class; use ~s"
                name (class-label (info name :built-in-class))))
        ((or (info name :type-expander) (info name :structure))
         (error "~s is an abbreviation, not a class" name))
        (t (signal-error 'undefined-type "there is no class named ~s" (list name)
                         (list :name name)))))

(defun layout-class (layout)
  "Returns the class of the objects with LAYOUT. That of a built-in type lists only its name."
  (let ((class (first (layout-ancestors layout))))
    (if (symbolp class) (or (info class :built-in-class) (info t :class)) class)))

(defun class-of (object)
  "Returns the most specific class that OBJECT belongs to."
  (let ((representation (representation object)))
    (cond ((not (symbolp representation)) (layout-class representation))
          ((function-generic object) (info 'standard-generic-function :built-in-class))
          (t (info representation :built-in-class)))))

(defun function-generic (object)
  "Returns the record of methods behind OBJECT if it is a generic function, else NIL."
  (and (functionp object)
       (let ((function (untraced object)))
         (cdr (assoc function (info (function-symbol (function-name function)) :generics))))))

(defun subclassp (class other)
  "True if CLASS is OTHER or inherits from it."
  (and (member other (class-precedence class)) t))

;;; The order of precedence

(defun classes-reached (class neighbours)
  "Returns CLASS and all that the function NEIGHBOURS leads to from it, each once. A class comes
before those that it leads to."
  (let ((seen (make-hash-table :test #'eq))
        (found '()))
    (labels ((visit (class)
               (unless (gethash class seen)
                 (setf (gethash class seen) t)
                 (mapc #'visit (funcall neighbours class))
                 (push class found))))
      (visit class))
    found))

(defun class-and-subclasses (class)
  "Returns CLASS and all that inherit from it, each after those of them that it inherits from."
  (if (class-subclasses class) (classes-reached class #'class-subclasses) (list class)))

(defun compute-precedence (class)
  "Returns CLASS and those that it inherits from, or NIL if no order suits them. Each comes before
its superclasses, which keep their order. A tie goes to a superclass of the latest class taken."
  (let ((all (classes-reached class #'class-superclasses))
        (followers (make-hash-table :test #'eq)) ; the classes that must come after each
        (waits (make-hash-table :test #'eq))     ; how many must still come before each
        (taken '()))
    (dolist (each all)
      (mapc (lambda (earlier later)
              (push later (gethash earlier followers))
              (incf (gethash later waits 0)))
            (cons each (class-superclasses each)) (class-superclasses each)))
    (flet ((free-superclass (latest)
             (find-if (lambda (superclass) (eql (gethash superclass waits) 0))
                      (class-superclasses latest))))
      (do ((next class (some #'free-superclass taken)))
          ((null next) (and (= (length taken) (length all)) (reverse taken)))
        (push next taken)
        (remhash next waits)
        (dolist (later (gethash next followers))
          (decf (gethash later waits)))))))

(defun inherited-precedence (class)
  "Returns what follows CLASS in its precedence, given that of its superclasses."
  (let ((superclasses (class-superclasses class)))
    (if (rest superclasses)
        (rest (or (compute-precedence class)
                  (error "no order of precedence suits ~s: its superclasses ~{~s~^, ~} ~
                          contradict each other; list a class before those it inherits from"
                         (class-label class) (mapcar #'class-label superclasses))))
        (and superclasses (class-precedence (first superclasses))))))

(defun update-precedence (class)
  "Brings the precedence of CLASS and its subclasses up to date."
  (dolist (each (class-and-subclasses class))
    (setf (rest (class-precedence each)) (inherited-precedence each))))

(defun link-class (class superclasses)
  "Makes CLASS inherit directly from SUPERCLASSES. If that cannot be, nothing changes."
  (when (some (lambda (superclass) (subclassp superclass class)) superclasses)
    (error "the class ~s cannot inherit from itself" (class-label class)))
  (let ((old (class-superclasses class))
        (linked nil))
    (unwind-protect (progn (setf (class-superclasses class) superclasses)
                           (unless (equal old superclasses)
                             (update-precedence class))
                           (setq linked t))
      (unless linked
        (setf (class-superclasses class) old)
        (update-precedence class)))
    (dolist (superclass (set-difference old superclasses))
      (setf (class-subclasses superclass) (remove class (class-subclasses superclass))))
    (dolist (superclass (set-difference superclasses old))
      (push class (class-subclasses superclass))))
  class)

;;; What depends on classes

(defvar *method-caches* '() "The cache of each generic function: a cons with its table in the cdr.")

(defun empty-method-caches ()
  "Makes every generic function work out afresh what it should do."
  (dolist (cache *method-caches*)
    (setf (cdr cache) nil)))

(defun note-changed-class (class)
  "Drops what has been worked out from CLASS, which is being defined."
  (when (or (class-layout class) (class-subclasses class))
    (empty-method-caches)))

;;; Making classes

(defvar *class-count* 0 "How many classes have been made.")

(defun defining-library-p ()
  "True while the library itself is being loaded."
  (eq *package* (find-package :system)))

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
(let ((rows '((t built-in-class)
              (standard-object standard-class t)
              (structure-object structure-class t)
              (class standard-class standard-object)
              (built-in-class standard-class class)
              (standard-class standard-class class)
              (structure-class standard-class class)
              (condition-class standard-class class))))
  (dolist (row rows)
    (let ((class (new-class (first row) (make-instance-layout nil '() '()))))
      (link-class class (mapcar #'find-class (cddr row)))
      (setf (class-layout class)
            (make-instance-layout (first row) (and (member 'class row) *class-slot-names*)
                                  (class-precedence class)))))
  (dolist (row rows)
    (let ((class (find-class (first row))))
      (replace-slots class (class-layout (find-class (second row))) (instance-slots class)))))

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
