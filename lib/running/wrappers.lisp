;;;; Watching the calls of a function, as TRACE, DRAW-CALLS and the checkers do.
;;;;
;;;; A wrapper goes in the user's function cell, so the library's own calls pass it by. *TRACES* is
;;;; the only record of the wrappers. UNTRACED looks there to see through one, and so does DEFUN
;;;; (builtins/language/functions.c), which puts a new definition behind the wrapper.

(defun unquoted (name)
  "Returns NAME without the quote that a beginner may have given it."
  (if (typep name '(cons (member quote function))) (second name) name))

(defun wrap-function (name watcher)
  "Makes the user's calls of NAME go to WATCHER, which is given the definition and the list of
arguments. Returns the new entry of *TRACES*."
  (when (and (symbolp name) (or (special-operator-p name) (macro-function name)))
    (error "~s is no function, so it cannot be traced" name))
  (let ((pair (list (fdefinition name))))
    (setf (cdr pair) (lambda (&rest arguments) (funcall watcher (car pair) arguments)))
    (replace-function name (cdr pair))
    (first (push (cons name pair) *traces*))))

(defun unwrap-function (entry)
  "Undoes the call of WRAP-FUNCTION that returned ENTRY."
  (destructuring-bind (name . (definition . wrapper)) entry
    (when (and (fboundp name) (eq (fdefinition name) wrapper))
      (replace-function name definition)))
  (setq *traces* (remove entry *traces*)))

(defun call-watching (names watcher function)
  "Calls FUNCTION. Meanwhile the user's calls of NAMES go to WATCHER, which is given the name, the
definition and the list of arguments."
  (let ((entries '()))
    (flet ((watch (name)
             (wrap-function name (lambda (definition arguments)
                                   (funcall watcher name definition arguments)))))
      (unwind-protect (progn (dolist (name names)
                               (push (watch name) entries))
                             (funcall function))
        (mapc #'unwrap-function entries)))))
