;;;; Finding a system by its name, and loading the .asd file that defines it.

(defvar *fixed-systems* nil
  "NIL, or a sentence that says why a program can have only the systems that are loaded already.
Then no file is looked for or read again.")

;;; The files of definitions

(defvar *definition-stamps* '() "A pair (file . stamp) for each .asd file that has been loaded.")

(defun definition-entry (file)
  "Returns the entry of *DEFINITION-STAMPS* for FILE, or NIL."
  (assoc file *definition-stamps* :test #'equal))

(defun forget-definition-file (file)
  "Has FILE loaded again when one of its systems is next needed."
  (setq *definition-stamps* (remove (definition-entry file) *definition-stamps*)))

(defun asd-file-p (file)
  "True if FILE, which may be NIL, is an .asd file. No other file is ever loaded a second time."
  (and file (equal (pathname-type file) "asd")))

(defun note-definition-file (file)
  "Notes that FILE is being loaded as it is now, if it is an .asd file."
  (when (asd-file-p file)
    (forget-definition-file file)
    (push (cons file (file-stamp file)) *definition-stamps*)))

(defun asdf:load-asd (file &key name)
  "Loads the .asd FILE in the package ASDF-USER, which makes its systems known by their names.
Those that it no longer defines are forgotten."
  (declare (ignore name))
  (accept-offer "ASDF-USER")
  (let ((file (truename file))
        (*package* (load-time-value (the-package "ASDF-USER")))
        (earlier *systems*)
        (finished nil))
    (note-definition-file file)
    (unwind-protect (setq finished (load file))
      (unless finished (forget-definition-file file)))
    (dolist (system earlier t)
      (when (equal (system-definition-file system) file)
        (forget-system system)))))

(defun refresh-definitions (file)
  "Loads FILE if it is an .asd file that has not been loaded as it is now."
  (let ((stamp (and (asd-file-p file) (file-stamp file))))
    (when (and stamp (not (equal stamp (cdr (definition-entry file)))))
      (asdf:load-asd file))))

;;; The systems that are a part of tilelisp

(defparameter *built-in-systems*
  '(("asdf" . "ASDF") ("uiop" . "UIOP") ("asdf-package-system" . "ASDF")
    ("quicklisp" . "QUICKLISP-CLIENT") ("trivial-gray-streams" . "TRIVIAL-GRAY-STREAMS"))
  "The name of each, and of the offered package that loading it brings.")

(define-open-class built-in-system (asdf:system)
  "A system that has no files, since it is in the image."
  (package-name :initarg :package-name :reader system-package-name))

(defun find-built-in-system (name)
  "Defines and returns the built-in system NAME, or returns NIL if there is none."
  (let ((entry (assoc name *built-in-systems* :test #'string=)))
    (and entry
         (define-system name `(:class built-in-system :package-name ,(cdr entry)
                               :version ,(asdf:asdf-version))
                        nil))))

;;; Finding

(define-condition asdf:missing-component (asdf:system-definition-error) ()
  (:documentation "A system, or a part of one, cannot be found."))

(defun primary-name (name)
  "Returns the part of a system's NAME before any slash, which is the name of its .asd file."
  (subseq name 0 (position #\/ name)))

(defun definition-file-for (name)
  "Returns the .asd file that should define the system NAME, or NIL."
  (let ((known (or (registered-system name) (registered-system (primary-name name)))))
    (if known
        (system-definition-file known)
        (some (lambda (place) (find-in-place (primary-name name) place)) (search-places)))))

(defun locate-system (name)
  "Returns the system NAME, having brought its definition up to date, or NIL."
  (or (and *fixed-systems* (registered-system name))
      (and (not (registered-system name)) (find-built-in-system name))
      (unless *fixed-systems*
        (refresh-definitions (definition-file-for name))
        (or (infer-system name) (registered-system name)))))

(defun installing-hint (name)
  "Returns advice on how to install the system NAME."
  (format nil "tilelisp downloads nothing. Put the library's folder in ~~/common-lisp/, or install ~
               it with Quicklisp in another Lisp; on Debian or Ubuntu, try: sudo apt install ~
               ~:[cl-~;~]~a"
          (text-at-p "cl-" name) name))

(defun missing-system (name needer)
  "Signals that there is no system NAME. NEEDER is the name of one that depends on it, or NIL."
  (let ((file (and (not *fixed-systems*) (definition-file-for name))))
    (flet ((fail (reason &optional hint)
             (signal-error 'asdf:missing-component
                           "there is no system named ~s~@[, which ~s depends on~]: ~a"
                           (list name needer reason) (list :hint hint))))
      (cond (*fixed-systems* (fail *fixed-systems*))
            (file (fail (format nil "~a does not define it" (namestring file))))
            (t (fail (format nil "~a.asd is in none of these places:~{~%  ~a~}" (primary-name name)
                             (remove-duplicates (mapcar #'place-text (search-places))
                                                :test #'string= :from-end t))
                     (installing-hint (primary-name name))))))))

(defun asdf:find-system (designator &optional (errorp t))
  "Returns the system that DESIGNATOR is or names, and loads its .asd file if that is new or has
changed. If there is no such system, that is an error unless ERRORP is false."
  (let ((name (asdf:coerce-name designator)))
    (cond ((locate-system name))
          (errorp (missing-system name nil)))))

(defun asdf:find-component (base path)
  "Returns the component that PATH, a name or a list of names, leads to from BASE, or NIL. BASE is
a component, the name of a system, or NIL if PATH starts with that."
  (let ((path (listify path)))
    (reduce #'find-child (if base path (rest path))
            :initial-value (if (typep base 'asdf:component)
                               base
                               (asdf:find-system (or base (first path)) nil)))))

(defun asdf:clear-system (designator)
  "Forgets the system that DESIGNATOR names, so that it is looked for and loaded afresh."
  (let ((system (registered-system (asdf:coerce-name designator))))
    (when system
      (forget-definition-file (system-definition-file system))
      (forget-system system)
      t)))

;;; Asking about systems

(defun asdf:registered-systems ()
  "Returns the names of the systems whose definitions have been loaded."
  (reverse (mapcar #'asdf:component-name *systems*)))

(defun asdf:system-source-file (system)
  "Returns the .asd file of SYSTEM, or NIL if it has none."
  (system-definition-file (asdf:find-system system)))

(defun asdf:system-source-directory (system)
  "Returns the directory that the .asd file of SYSTEM is in."
  (system-home (asdf:find-system system)))

(defun asdf:system-relative-pathname (system name &key type)
  "Returns the pathname of the file NAME, such as \"data/boards.txt\", in the directory of SYSTEM."
  (uiop:subpathname (asdf:system-source-directory system) name :type type))
