;;;; The places where .asd files are looked for.
;;;;
;;;; Most come from what ASDF's manual calls the source registry. That is a chain of configurations,
;;;; from the environment variable CL_SOURCE_REGISTRY down to the usual folders. Each is a list of
;;;; directives such as (:tree "/home/ann/lisp/"), and has the rest of the chain searched at the
;;;; point where it says :INHERIT-CONFIGURATION, or else not at all.

(defvar asdf:*central-registry* '()
  "The directories in which to look first for a system's .asd file. Each is evaluated.")

(defstruct (place (:constructor make-place (kind folder &optional excluded))
                  (:copier nil) (:predicate nil))
  "Somewhere to look for .asd files."
  kind                                  ; :DIRECTORY, :TREE for all below it too, or :DIST
  folder
  excluded)                             ; the names of the folders of a tree that are passed over

(defparameter *excluded-folders*
  '("_darcs" "_build" "_sgbak" "_MTN" "CVS" "RCS" "SCCS" "autom4te.cache" "cover_db" "debian")
  "The folders that ASDF passes over in a tree, besides those whose names start with a dot.")

;;; Configurations

(defvar *chosen-registry* nil "What INITIALIZE-SOURCE-REGISTRY was given.")

(defun asdf:initialize-source-registry (&optional configuration)
  "Has systems looked for as CONFIGURATION says, which is written as for CL_SOURCE_REGISTRY, or is
a list such as (:source-registry (:tree \"/lisp/\") :inherit-configuration)."
  (parse-registry configuration)
  (setq *chosen-registry* configuration)
  (values))

(defun asdf:clear-source-registry ()
  "Undoes INITIALIZE-SOURCE-REGISTRY. New files are found without it, since no search is kept."
  (asdf:initialize-source-registry))

(defun path-directive (entry)
  "Returns the directive for one ENTRY of a list of folders such as /a/:/b//:."
  (cond ((string= entry "") :inherit-configuration)
        ((uiop:string-suffix-p entry "//") (list :tree entry))
        (t (list :directory entry))))

(defun parse-registry (configuration)
  "Returns the directives of CONFIGURATION: a form, its text, a list of folders, or NIL for none."
  (cond ((uiop:emptyp configuration) '(:inherit-configuration))
        ((typep configuration '(cons (eql :source-registry))) (rest configuration))
        ((pathnamep configuration) (file-directives configuration))
        ((not (stringp configuration))
         (system-fault "a source registry is a list that starts with :source-registry, and not ~s"
                       configuration))
        ((text-at-p "(" configuration) (parse-registry (read-from-string configuration)))
        (t (mapcar #'path-directive (split-text configuration #\:)))))

(defun directives-at (directives file)
  "Returns DIRECTIVES with the folder of FILE, which they were read from, in place of :HERE."
  (subst (uiop:pathname-directory-pathname file) :here directives))

(defun file-directives (file)
  "Returns the directives in the configuration FILE, which need not exist."
  (directives-at (parse-registry (and (uiop:file-exists-p file) (uiop:read-file-form file))) file))

(defun configurations-in (folder)
  "Returns the two configurations that FOLDER may hold: a file, and a directory of files."
  (list (file-directives (uiop:subpathname folder "source-registry.conf"))
        (append (loop for file in (directory (uiop:subpathname folder
                                                               "source-registry.conf.d/*.conf"))
                      append (directives-at (uiop:read-file-forms file) file))
                '(:inherit-configuration))))

(defun data-directives (folders)
  "Returns the directives for the systems that are installed under FOLDERS, such as /usr/share."
  (loop for folder in folders
        collect `(:directory (,folder "common-lisp/systems/"))
        collect `(:tree (,folder "common-lisp/source/"))))

(defun usual-directives ()
  "Returns the directives that end the chain."
  `((:tree "~/common-lisp/")
    ,@(data-directives (cons (or (environment-variable "XDG_DATA_HOME") "~/.local/share")
                             (remove "" (split-text (or (environment-variable "XDG_DATA_DIRS")
                                                        "/usr/local/share:/usr/share")
                                                    #\:)
                                     :test #'string=)))))

(defun registry-chain ()
  "Returns the configurations of the source registry, in order."
  (let ((settings (or (environment-variable "XDG_CONFIG_HOME") "~/.config")))
    `(,(parse-registry *chosen-registry*)
      ,(parse-registry (environment-variable "CL_SOURCE_REGISTRY"))
      ,@(configurations-in (location-folder (list settings "common-lisp")))
      ,@(configurations-in "/etc/common-lisp/")
      (:default-registry))))

;;; From directives to places

(defun location-folder (location)
  "Returns the folder that LOCATION names: a file name, :HOME, or a list of those, each within the
one before it."
  (typecase location
    ((eql :home) (user-homedir-pathname))
    ((or string pathname) (uiop:ensure-directory-pathname location))
    (cons (reduce #'uiop:subpathname (mapcar #'location-folder location)))
    (t (system-fault "tilelisp's ASDF does not know ~s as the name of a folder" location))))

(defun directive-places (directives inherited)
  "Returns the places that DIRECTIVES name, where INHERITED is the rest of the chain. The usual
places are marked by :USUAL before them."
  (let ((excluded *excluded-folders*))
    (loop for directive in directives
          for (key . arguments) = (listify directive)
          append (case key
                   ((:directory :tree)
                    (and (first arguments)
                         (list (make-place key (location-folder (first arguments)) excluded))))
                   (:exclude (setq excluded arguments) '())
                   (:also-exclude (setq excluded (append arguments excluded)) '())
                   (:include (directive-places (file-directives (first arguments)) '()))
                   (:default-registry (cons :usual (directive-places (usual-directives) '())))
                   (:inherit-configuration (directive-places (first inherited) (rest inherited)))
                   ((:ignore-inherited-configuration :ignore-invalid-entries) '())
                   (t (system-fault "tilelisp's ASDF does not know ~s in a source registry"
                                    directive))))))

(defun nearby-places ()
  "Returns the places for the working folder, and for that of the file that is being loaded."
  (loop for file in (list (probe-file "./") *load-truename*)
        when file collect (make-place :directory (uiop:pathname-directory-pathname file))))

(defun search-places ()
  "Returns all the places, in order. What the user has configured comes before the nearby folders,
and they come before what is merely installed."
  (let* ((chain (registry-chain))
         (registry (directive-places (first chain) (rest chain)))
         (usual (member :usual registry)))
    (append (loop for entry in asdf:*central-registry*
                  for folder = (eval entry)
                  when folder collect (make-place :directory (location-folder folder)))
            (ldiff registry usual)
            (nearby-places)
            (remove :usual usual)
            (quicklisp-places))))

;;; Looking in a place

(defun find-in-tree (file-name place)
  "Returns the file called FILE-NAME that is nearest to the top of the tree PLACE, or NIL."
  (let ((seen (make-hash-table :test #'equal)))
    (flet ((new-subfolders (folder)
             (loop for name in (sort (ignore-errors (directory-entries folder)) #'string<)
                   for subfolder = (and (not (text-at-p "." name))
                                        (not (member name (place-excluded place) :test #'equal))
                                        (real-folder folder name))
                   when (and subfolder (not (shiftf (gethash subfolder seen) t)))
                     collect subfolder)))
      (loop for level = (listify (real-folder "" (native-name (place-folder place))))
              then (mapcan #'new-subfolders level)
            while level
            thereis (loop for folder in level
                          thereis (uiop:file-exists-p (concatenate 'string folder file-name)))))))

(defun find-in-place (name place)
  "Returns the .asd file for the system NAME in PLACE, or NIL."
  (let ((file-name (format nil "~a.asd" name)))
    (ecase (place-kind place)
      (:directory (uiop:file-exists-p (uiop:subpathname (place-folder place) file-name)))
      (:tree (find-in-tree file-name place))
      (:dist (find-in-dist name (place-folder place))))))

(defun place-text (place)
  "Returns PLACE in words."
  (format nil "~a~:[ and the folders below it~;~]"
          (native-name (place-folder place)) (eq (place-kind place) :directory)))
