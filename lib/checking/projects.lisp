;;;; Checking a file that is a part of a project, which an .asd file in or above its folder defines.
;;;;
;;;; The project's systems are the user's own: their files are checked in order, and so never run.
;;;; Any other system is a library, and is really loaded, since its macros may depend on anything
;;;; that it does. An .asd file is loaded too, as that is the only way to learn what it defines.

(defconstant +deepest-project+ 4 "How many folders, from a file's own upward, may hold its .asd.")

(defvar *own-definition-files* '() "The true names of the .asd files of the user's projects.")

(defun call-unobserved (function)
  "Calls FUNCTION, which loads code that is not being checked."
  (let ((*on-use* nil)
        (*on-warning* (constantly nil))
        (*error-output* (make-broadcast-stream)))
    (funcall function)))

(defun adopt-definition-file (file)
  "Loads the .asd FILE, unless that has been done, and takes its systems for the user's own."
  (let ((file (truename file)))
    (unless (member file *own-definition-files* :test #'equal)
      (push file *own-definition-files*)
      (call-unobserved (lambda () (asdf:load-asd file))))
    t))

(defun own-system-p (system)
  "True if SYSTEM is a part of one of the user's projects."
  (let ((primary (registered-system (primary-name (asdf:component-name system)))))
    (member (system-definition-file (or primary system)) *own-definition-files* :test #'equal)))

(defun follow-system (name)
  "Makes the definitions of the system NAME, and of those that it needs. Returns true."
  (dolist (system (call-unobserved (lambda () (required-systems name))) t)
    (if (own-system-p system)
        (let ((*package* (find-package "CL-USER"))
              (*in-background* t))
          (mapc #'check-file (system-lisp-files system)))
        (call-unobserved (lambda () (asdf:load-system system))))))

;;; Finding the project of a file

(defun definition-files-above (file)
  "Returns the .asd files of the nearest folder that has any, from that of FILE upward."
  (loop repeat +deepest-project+
        for folder = (uiop:pathname-directory-pathname (merge-pathnames file (truename "./")))
          then (uiop:pathname-parent-directory-pathname folder)
        thereis (ignore-errors (directory (merge-pathnames "*.asd" folder)))))

(defun inferred-system-of (file system)
  "Returns the system that FILE is, if SYSTEM infers one for each of its files; or NIL."
  (and (typep system 'asdf:package-inferred-system)
       (let ((path (enough-namestring (make-pathname :type nil :defaults (file-identity file))
                                      (asdf:component-pathname system))))
         (ignore-errors
          (asdf:find-system (format nil "~a/~a" (asdf:component-name system) path) nil)))))

(defun system-of (file)
  "Returns the system of the user's that FILE is a part of, or NIL."
  (let ((own (remove-if-not #'own-system-p (reverse *systems*))))
    (or (find-if (lambda (system)
                   (member (file-identity file) (ignore-errors (system-lisp-files system))
                           :key #'file-identity :test #'equal))
                 own)
        (some (lambda (system) (inferred-system-of file system)) own))))

(defun check-project-of (file)
  "Looks over the system that FILE is a part of, if there is one, and with it FILE in its turn.
If the project is at fault, FILE is warned that it may lack definitions."
  (handler-case
      (progn (mapc #'adopt-definition-file (definition-files-above file))
             (let ((system (system-of file)))
               (when system (follow-system system))))
    (error (condition)
      (note-unread-text :unknown)
      (warn-here (code-warning 'code-style-warning "the project of ~a cannot be followed: ~a"
                               (list (file-namestring file) condition)
                               :position (start-of-file file)
                               :hint (condition-hint condition))))))

(defun check-definition-file (file)
  "Looks over the .asd FILE, and all the files of the systems that it defines."
  (accept-offer "ASDF-USER")
  (let ((*package* (find-package "ASDF-USER")))
    (check-file file))
  (dolist (system (reverse *systems*))
    (when (equal (system-definition-file system) (file-identity file))
      (push (system-definition-file system) *own-definition-files*)
      (setq *named-files* (append *named-files* (ignore-errors (system-lisp-files system))))))
  (dolist (part (remove-if #'asd-file-p *named-files*))
    (check-named-file part)))

(defun check-named-file (file)
  "Looks over FILE, which the user has named, as a part of its project if it has one."
  (cond ((checked-p file))
        ((asd-file-p file) (check-definition-file file))
        (t (check-project-of file)
           (check-file file))))
