;;;; Whether an error in a macro of the user's is a mistake, or only comes of the check.
;;;;
;;;; A check runs no top-level form but definitions, so a table that a macro consults may still be
;;;; empty. The macro's error counts only if neither it nor anything that it calls could notice.

(defparameter *environment-readers*
  '(get symbol-plist symbol-value symbol-function fdefinition boundp fboundp macro-function
    macroexpand macroexpand-1 get-setf-expansion eval load-time-value documentation constantp
    find-class find-method find-package find-symbol intern subtypep typep make-instance
    open with-open-file probe-file)
  "The standard operators by which code can learn what the rest of the program has done.")

(defvar *names-used* nil
  "A table from the name of each function or macro that this check has defined to a list of
(kind . name), as *ON-USE* has them, for the global names that it uses.")

(defvar *checked-definition* nil "The name that the DEFUN or DEFMACRO being checked defines.")

(defun note-name-used (kind name)
  "Notes that the definition being checked uses NAME, in the way that KIND says."
  (when (and *checked-definition* (member kind '(:call :function :variable)))
    (push (cons kind name) (gethash *checked-definition* *names-used*))))

(defun self-contained-p (macro)
  "True if MACRO, with all that it calls, uses only its arguments, constants and standard Lisp."
  (let ((seen (make-hash-table :test #'equal)))
    (labels ((contained-use-p (use)
               (destructuring-bind (kind . name) use
                 (cond ((eq kind :variable) (constantp name))
                       ((nth-value 1 (gethash name *names-used*)) (contained-p name))
                       (t (and (symbolp name)
                               (or (built-in-p name) (standard-name-p name)
                                   (and (macro-function name) (not (users-macro-p name))))
                               (not (member name *environment-readers*)))))))
             (contained-p (name)
               (or (shiftf (gethash name seen) t)
                   (every #'contained-use-p (gethash name *names-used*)))))
      (contained-use-p (cons :call macro)))))
