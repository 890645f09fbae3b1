;;;; QL:QUICKLOAD, and finding the systems that the real Quicklisp has installed. Nothing here uses
;;;; the network.

(defvar ql:*quicklisp-home* nil "The directory of Quicklisp, which need not exist.")

(defvar ql:*local-project-directories* '()
  "The directories in and below which the user's own systems are looked for.")

(defun quicklisp-home ()
  "Returns the directory where Quicklisp is, or would be."
  (or ql:*quicklisp-home*
      (some #'uiop:directory-exists-p '("~/quicklisp/" "~/.quicklisp/"))
      (uiop:subpathname (user-homedir-pathname) "quicklisp/")))

(defun local-projects-folder ()
  "Returns Quicklisp's own directory for the user's systems."
  (uiop:subpathname (quicklisp-home) "local-projects/"))

(defun choose-quicklisp-home (folder)
  "Has the Quicklisp in FOLDER searched."
  (setq ql:*quicklisp-home* folder)
  (pushnew (local-projects-folder) ql:*local-project-directories* :test #'equal))

(defun ql:setup ()
  "Has the Quicklisp searched whose setup.lisp has been loaded. That file ends by calling this."
  (let ((variable (uiop:find-symbol* '*quicklisp-home* :ql-setup nil)))
    (when variable
      (choose-quicklisp-home (symbol-value variable)))
    t))

;;; Finding

(defun quicklisp-places ()
  "Returns the places where Quicklisp keeps systems: local projects, and then its distributions."
  (append (loop for folder in (or ql:*local-project-directories* (list (local-projects-folder)))
                collect (make-place :tree (location-folder folder) *excluded-folders*))
          (loop for folder in (uiop:subdirectories (uiop:subpathname (quicklisp-home) "dists/"))
                collect (make-place :dist folder))))

(defun find-in-dist (name folder)
  "Returns the .asd file for the system NAME in the distribution in FOLDER, or NIL. Old versions may
lie beside the current one, so Quicklisp's record of what it has installed comes first."
  (let ((record (uiop:subpathname folder (format nil "installed/systems/~a.txt" name))))
    (or (and (uiop:file-exists-p record)
             (uiop:file-exists-p (uiop:subpathname (quicklisp-home) (uiop:read-file-line record))))
        (find-in-place name (make-place :tree (uiop:subpathname folder "software/")
                                        *excluded-folders*)))))

(defun ql:register-local-projects ()
  "Has nothing to do, since the local projects are searched afresh each time. Returns NIL."
  nil)

(defun ql:where-is-system (name)
  "Returns the directory of the system NAME, or NIL if there is no such system."
  (let ((system (asdf:find-system name nil)))
    (and system (system-home system))))

;;; Loading

(defun ql:quickload (systems &key force &allow-other-keys)
  "Loads SYSTEMS, a name or a list of names, and returns the list. They must be installed already,
since tilelisp downloads nothing."
  (dolist (name (listify systems) (listify systems))
    (asdf:load-system (string-downcase (asdf:coerce-name name)) :force force)))
