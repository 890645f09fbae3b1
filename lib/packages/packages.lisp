;;;; Making, naming and deleting packages, and letting one use another.

(defun package-used-by-list (package)
  "Returns the packages that use PACKAGE."
  (let ((package (the-package package)))
    (remove-if-not (lambda (user) (member package (package-use-list user))) (list-all-packages))))

(defun use-package (packages &optional (package *package*))
  "Makes the symbols that PACKAGES export accessible in PACKAGE without a prefix."
  (let ((package (the-package package)))
    (dolist (used (mapcar #'the-package (listify packages)) t)
      (when (member (find-package :keyword) (list used package))
        (package-fault package "KEYWORD can neither use a package nor be used"))
      (unless (or (eq used package) (member used (package-use-list package)))
        (make-room-for (package-symbols used t) package t)
        (set-package-uses package (append (package-use-list package) (list used)))))))

(defun unuse-package (packages &optional (package *package*))
  "Undoes USE-PACKAGE."
  (dolist (used (listify packages) t)
    (set-package-uses package (remove (the-package used) (package-use-list package)))))

(defun find-global-package (name)
  "Like FIND-PACKAGE, but pays no heed to local nicknames."
  (let ((*package* (symbol-package :keyword)))
    (find-package name)))

(defun check-names-free (names package)
  "Signals an error if one of NAMES belongs to a package other than PACKAGE."
  (dolist (name names)
    (unless (member (find-global-package name) (list nil package))
      (package-fault name "there is already a package named ~a" name))))

(defun rename-package (package name &optional nicknames)
  "Gives PACKAGE a new NAME and NICKNAMES, and returns it."
  (check-names-free (cons name nicknames) (the-package package))
  (set-package-names package (if (packagep name) (package-name name) name) nicknames))

(defun make-package (name &key nicknames (use '(:common-lisp)))
  "Returns a new package called NAME."
  (when (find-global-package name)
    (correctable-package-fault "Use that one." name "there is already a package named ~a" name)
    (return-from make-package (find-global-package name)))
  (check-names-free nicknames nil)
  (let* ((used (mapcar #'the-package use))
         (package (rename-package (add-package name) name nicknames)))
    (use-package used package)
    package))

(defun delete-package (package)
  "Removes PACKAGE, which no other may be using. Returns NIL if it was removed already."
  (let ((package (or (find-package package)
                     (return-from delete-package
                       (correctable-package-fault "Delete nothing." package
                                                  "there is no package named ~a" package)))))
    (when (member package (mapcar #'find-package '(:cl :keyword :system :tilelisp :ext :cl-user)))
      (package-fault package "~a is part of tilelisp and must stay" (package-name package)))
    (dolist (user (package-used-by-list package))
      (correctable-package-fault "Stop using it there." package "~a is still used by ~a"
                                 (package-name package) (package-name user))
      (unuse-package package user))
    (when (package-name package)
      (dolist (symbol (present-symbols package))
        (remove-symbol symbol package))
      (forget-local-nicknames package)
      (forget-package package))))
