;;;; The one hierarchy of classes, for built-in types, structures, conditions and DEFCLASS alike.
;;;;
;;;; Every structure and instance points to a layout, which names its slots and lists its classes,
;;;; the most specific first. That list is the class's own PRECEDENCE. Its first cons never changes,
;;;; so redefining a class changes the types of the instances that exist. A class is an instance
;;;; too, of one of the four metaclasses in classes.lisp.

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
