;;;; Where docstrings are kept. DOCUMENTATION itself is a generic function, which calls these.

(defvar *changed-documentation* '()
  "A list of (object . docstring) for the functions and packages that SETF has given one.")

(defun documentation-key (kind)
  "Returns the key under which a symbol's docstring of KIND is kept."
  (case kind
    (variable :documentation)
    ((type structure) :type-documentation)
    (setf :setf-documentation)
    (t (keyword-named kind))))

(defun documented-object (object kind)
  "Returns the function or package that OBJECT and KIND stand for. NIL means a symbol's entry."
  (cond ((or (functionp object) (packagep object)) object)
        ((eq kind 'compiler-macro) (compiler-macro-function object))
        ((and (eq kind 'function) (fboundp object))
         (cond ((consp object) (fdefinition object))
               ((special-operator-p object) nil)
               (t (or (macro-function object) (fdefinition object)))))))

(defun find-documentation (object kind)
  "Returns the docstring of KIND that OBJECT has, or NIL."
  (let* ((target (documented-object object kind))
         (changed (assoc target *changed-documentation*)))
    (cond (changed (cdr changed))
          ((functionp target) (function-documentation target))
          ((symbolp object) (info object (documentation-key kind))))))

(defun change-documentation (docstring object kind)
  "Changes the docstring of OBJECT."
  (let ((target (documented-object object kind)))
    (cond (target (setq *changed-documentation*
                        (acons target docstring
                               (remove target *changed-documentation* :key #'car))))
          ((symbolp object) (set-info object (documentation-key kind) docstring)))
    docstring))
