;;;; Leaving the puzzle and the searches out, for those who are to write their own.

(defvar *bare* nil "NIL until MAKE-BARE has run, and then its reason.")

(defun make-bare (&optional (reason "--bare leaves out the puzzle builtins and the library"))
  "Removes the puzzle builtins and the library from this process, private parts included."
  (setq *bare* reason)
  (withhold-modules '(:search :puzzle)))
