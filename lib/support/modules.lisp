;;;; Leaving the puzzle and the searches out, for those who are to write their own.

(defparameter *withheld-modules* '(:search :puzzle :board-files :pictures :experiments)
  "The folders of lib/ that --bare and grade leave out.")

(defvar *bare* nil "NIL until MAKE-BARE has run, and then its reason.")

(defun withheld-function-p (function)
  "True if FUNCTION is one of those that --bare and grade leave out."
  (and (member (function-module function) *withheld-modules*) t))

(defun make-bare (&optional (reason "--bare leaves out the puzzle builtins and the library"))
  "Removes the puzzle builtins and the library from this process, private parts included."
  (setq *bare* reason)
  (withhold-modules *withheld-modules*))

(defvar *library-folder*)               ; the path of lib/, which is bound only during the build
