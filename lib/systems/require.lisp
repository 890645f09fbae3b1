;;;; PROVIDE and REQUIRE. A module is a file of its name, or else a system.

(defvar *modules* '() "The names of the modules that have been provided.")

(defun provide (module)
  "Notes that MODULE has been loaded."
  (pushnew (string module) *modules* :test #'string=)
  t)

(defun module-system (module)
  "Returns the system that MODULE names, or NIL. Until a program has asked for ASDF, it can name
only those that are a part of tilelisp."
  (let ((name (string-downcase module)))
    (and (or (assoc name *built-in-systems* :test #'string=) (not (find-offer "ASDF")))
         (asdf:find-system name nil))))

(defun require (module &optional files)
  "Loads FILES, unless MODULE has been provided. Without FILES it loads the file that is named after
MODULE or, if there is none, the system. (require :asdf) makes systems available."
  (unless (member (string module) *modules* :test #'string=)
    (let ((before *modules*)
          (system (and (null files) (not (find-source module)) (module-system module))))
      (cond (system (asdf:load-system system)
                    (provide module))
            (t (mapc #'load (listify (or files module)))))
      (set-difference *modules* before))))
