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

(defun same-by-name-p (one other)
  "True if the forms ONE and OTHER are alike, but for the packages of their symbols."
  (tree-equal one other :test (lambda (one other)
                                (if (and (symbolp one) (symbolp other))
                                    (string= one other)
                                    (string= (datum-text one) (datum-text other))))))
