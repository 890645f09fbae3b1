;;;; Looking at forms and their names, on both sides of the confinement.

(defun subforms (datum)
  "Returns DATUM and all that lies within its lists and vectors, or nothing if it is circular."
  (let ((found '()))
    (labels ((visit (part)
               (push part found)
               (when (simple-vector-p part) (map nil #'visit part))
               (loop while (consp part) do (visit (pop part)))))
      (unless (circular-p datum) (visit datum)))
    found))

(defun standard-symbol-p (symbol)
  "True if SYMBOL is Common Lisp's, or one of the library's own."
  (member (symbol-package symbol)
          (list (symbol-package 'car) (symbol-package 'standard-symbol-p))))

(defun standard-namesake (symbol)
  "Returns the symbol of Common Lisp that is spelt like SYMBOL, or NIL."
  (multiple-value-bind (namesake access) (find-symbol (symbol-name symbol) "COMMON-LISP")
    (and (eq access :external) namesake)))

(defun operator-of (symbol)
  "Returns the function or the macro's expander that SYMBOL names, or NIL."
  (let ((*on-use* nil))
    (if (names-function-p symbol) (untraced (fdefinition symbol)) (macro-function symbol))))

(defun replaced-p (symbol)
  "True if the user's code has given SYMBOL a function other than any that it was built with."
  (let ((operator (operator-of symbol)))
    (and operator (not (eq operator (original-function symbol))))))

;;; The skeleton goes to a submission as strings. Its symbols would be interned there, and could
;;; then clash with those of a package that the student uses.

(defun atom-text (atom)
  "Returns ATOM as printed, but with no package if it is a symbol."
  (if (symbolp atom) (symbol-name atom) (datum-text atom)))

(defun spelt-out (form)
  "Returns FORM with the text of each atom in place of that atom."
  (if (consp form)
      (nconc (loop for tail on form collect (spelt-out (car tail))) (atom-text (cdr (last form))))
      (atom-text form)))

(defun spelt-like-p (form spelling)
  "True if SPELLING is what SPELT-OUT would make of FORM, which may be circular."
  (tree-equal form spelling :test (lambda (atom text) (string= (atom-text atom) text))))
