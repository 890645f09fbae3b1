;;;; Local nicknames: short names for other packages, which hold only while one package is current.
;;;;
;;;; They are not in the standard, but most Lisps have them, with these four functions. FIND-PACKAGE
;;;; and the reader look among the current package's nicknames first, and the printer uses them.

(define-public "EXT" package-local-nicknames add-package-local-nickname
  remove-package-local-nickname package-locally-nicknamed-by-list)

(defun package-local-nicknames (package)
  "Returns a pair (nickname . package) for each of the local nicknames that hold in PACKAGE.
Example:
  (defpackage :short (:use :cl) (:local-nicknames (:tl :tilelisp)))
  (mapcar #'car (package-local-nicknames :short)) ;=> (\"TL\")"
  (copy-alist (local-nicknames package)))

(defun add-package-local-nickname (nickname target &optional (package *package*))
  "Makes NICKNAME stand for the package TARGET while PACKAGE is current. Returns PACKAGE.
Example:
  (add-package-local-nickname :tl :tilelisp)
  (package-name :tl) ;=> \"TILELISP\""
  (let* ((name (copy-seq (string nickname)))
         (target (the-package target))
         (package (the-package package))
         (old (cdr (assoc name (local-nicknames package) :test #'string=))))
    (cond ((member name '("CL" "COMMON-LISP" "KEYWORD") :test #'string=)
           (package-fault package "~a is a standard package, and cannot be a local nickname" name))
          ((null old) (set-local-nicknames package (acons name target (local-nicknames package))))
          ((not (eq old target))
           (package-fault package "in ~a, ~a is already the local nickname of ~a"
                          (package-name package) name (package-name old))))
    package))

(defun remove-package-local-nickname (nickname &optional (package *package*))
  "Takes the local NICKNAME out of PACKAGE. Returns true if it was there.
Example:
  (add-package-local-nickname :tl :tilelisp)
  (remove-package-local-nickname :tl) ;=> T"
  (let ((entry (assoc nickname (local-nicknames package) :test #'string=)))
    (set-local-nicknames package (remove entry (local-nicknames package)))
    (and entry t)))

(defun package-locally-nicknamed-by-list (package)
  "Returns the packages that have a local nickname for PACKAGE.
Example:
  (defpackage :short (:use :cl) (:local-nicknames (:tl :tilelisp)))
  (mapcar #'package-name (package-locally-nicknamed-by-list :tilelisp)) ;=> (\"SHORT\")"
  (let ((package (the-package package)))
    (remove-if-not (lambda (user) (rassoc package (local-nicknames user))) (list-all-packages))))

(defun replace-local-nicknames (entries package)
  "Makes ENTRIES, each a list (nickname target), the only local nicknames of PACKAGE."
  (let ((targets (loop for (nil target) in entries
                       collect (or (find-global-package target) (the-package target)))))
    (set-local-nicknames package '())
    (loop for (nickname) in entries
          for target in targets
          do (add-package-local-nickname nickname target package))))

(defun forget-local-nicknames (package)
  "Removes every local nickname for PACKAGE, which is being deleted."
  (dolist (user (package-locally-nicknamed-by-list package))
    (set-local-nicknames user (remove package (local-nicknames user) :key #'cdr))))
