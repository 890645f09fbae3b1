;;;; PROVIDE and REQUIRE. A module is a file or a system of its name.

(defvar *modules* '() "The names of the modules that have been provided.")

(defun provide (module)
  "Notes that MODULE has been loaded."
  (pushnew (string module) *modules* :test #'string=)
  t)

(defun own-file-p (module)
  "True if there is a file for MODULE, other than the real ASDF. Quicklisp and some projects carry
that, but it cannot run here. Every version of it has the same heading."
  (let ((file (find-source module)))
    (and file
         (notany (lambda (line) (text-at-p ";;; This is ASDF " line))
                 (uiop:read-file-lines file :count 2 :external-format :latin-1)))))

(defun module-system (module)
  "Returns the system that MODULE names, or NIL. Until a program has asked for ASDF, it can name
only one that is a part of tilelisp, and its own file of the same name comes first."
  (let ((name (string-downcase module)))
    (and (or (not (find-offer "ASDF"))
             (and (assoc name *built-in-systems* :test #'string=) (not (own-file-p module))))
         (asdf:find-system name nil))))

(defun require (module &optional files)
  "Loads FILES, unless MODULE has been provided. Without FILES it loads the file that is named after
MODULE. After (require :asdf), it looks for a system of that name first."
  (unless (member (string module) *modules* :test #'string=)
    (let ((before *modules*)
          (system (and (null files) (module-system module))))
      (cond (system (asdf:load-system system)
                    (provide module))
            (t (mapc #'load (listify (or files module)))))
      (set-difference *modules* before))))
