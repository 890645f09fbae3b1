;;;; Leaving the puzzle and the searches out, for those who are to write their own.

(defvar *bare* nil "True once MAKE-BARE has run.")

(defun make-bare ()
  "Removes the puzzle builtins and the library from this process, private parts included."
  (setq *bare* t)
  (withhold-modules '(:search :puzzle)))
