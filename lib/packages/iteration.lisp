;;;; Listing the symbols of packages, and looping over them.

(defun package-symbols (package external)
  "Returns the EXTERNAL symbols of PACKAGE, or else its internal ones."
  (let ((symbols '()))
    (maphash (lambda (name symbol) (declare (ignore name)) (push symbol symbols))
             (package-table package external))
    (nreverse symbols)))

(defun present-symbols (package)
  "Returns the symbols that are in PACKAGE itself."
  (nconc (package-symbols package t) (package-symbols package nil)))

(defun visible-symbols (package)
  "Returns the symbols that are in PACKAGE or are inherited by it."
  (let ((symbols (present-symbols package)))
    (dolist (used (package-use-list package) symbols)
      (dolist (symbol (package-symbols used t))
        (when (eq (nth-value 1 (find-symbol (symbol-name symbol) package)) :inherited)
          (push symbol symbols))))))

(defun all-symbols ()
  "Returns the symbols of every package. One that is in several comes more than once."
  (mapcan #'present-symbols (list-all-packages)))

(defun find-all-symbols (name)
  "Returns the symbols called NAME in all packages."
  (remove-duplicates (loop for package in (list-all-packages)
                           for (symbol status) = (multiple-value-list
                                                  (find-symbol (string name) package))
                           when status collect symbol)))

(defmacro do-symbols ((variable &optional (package '*package*) result) &body body)
  "Evaluates BODY with VARIABLE bound to each symbol that is accessible in PACKAGE."
  `(dolist (,variable (visible-symbols ,package) ,result) ,@body))

(defmacro do-external-symbols ((variable &optional (package '*package*) result) &body body)
  "Evaluates BODY with VARIABLE bound to each symbol that PACKAGE exports."
  `(dolist (,variable (package-symbols ,package t) ,result) ,@body))

(defmacro do-all-symbols ((variable &optional result) &body body)
  "Evaluates BODY with VARIABLE bound to each symbol of each package."
  `(dolist (,variable (all-symbols) ,result) ,@body))

(defun package-iterator (packages statuses)
  "Returns a function that gives in turn the symbols of PACKAGES that have one of STATUSES."
  (let ((entries (loop for package in (mapcar #'the-package (listify packages))
                       nconc (loop for symbol in (remove-duplicates (visible-symbols package))
                                   for status = (symbol-status symbol package)
                                   when (member status statuses)
                                     collect (list t symbol status package)))))
    (lambda () (if entries (values-list (pop entries)) nil))))

(defmacro with-package-iterator ((name packages &rest statuses) &body body)
  "Runs BODY, in which each (NAME) returns T, a symbol of PACKAGES, its status and the package, and
at last NIL. The STATUSES that are wanted are any of :INTERNAL, :EXTERNAL and :INHERITED."
  (unless (and statuses (subsetp statuses '(:internal :external :inherited)))
    (bad-syntax "with-package-iterator needs one or more of :internal, :external and :inherited"))
  (with-gensyms (next)
    `(let ((,next (package-iterator ,packages ',statuses)))
       (macrolet ((,name () '(funcall ,next))) ,@body))))
