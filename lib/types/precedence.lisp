;;;; Linking a class to its superclasses, and the order of precedence that follows.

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
