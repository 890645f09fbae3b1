;;;; Functions, symbols and evaluation.

(defconstant call-arguments-limit 1000000 "APPLY can pass any number of arguments below this.")
(defconstant lambda-parameters-limit 65535 "A function has fewer parameters than this.")
(defconstant multiple-values-limit 1024 "A form returns fewer values than this.")

(defun defining-library-p ()
  "True while the library itself is being loaded."
  (eq *package* (find-package :system)))

(defun funcall (function &rest arguments)
  "Calls FUNCTION, or the function that it names, with ARGUMENTS."
  (apply function arguments))

(defun apply (function argument &rest more)
  "Calls FUNCTION with the arguments given, of which the last is a list of further ones."
  (apply function (if more (apply #'list* argument more) argument)))

(defun constantly (value)
  "Returns a function that returns VALUE, whatever its arguments."
  (lambda (&rest arguments) (declare (ignore arguments)) value))

(defun complement (function)
  "Returns a function that is true where FUNCTION is false."
  (lambda (&rest arguments) (not (apply function arguments))))

(defun macroexpand (form &optional environment)
  "Returns FORM expanded until it is no macro form, and whether it was one."
  (multiple-value-bind (expansion expanded) (macroexpand-1 form environment)
    (values (if expanded (macroexpand expansion environment) form) expanded)))

(defun compiled-function-p (object)
  "True if OBJECT is a function, since all are compiled."
  (functionp object))

(defun function-lambda-expression (function)
  "Returns NIL, T and the name of FUNCTION."
  (values nil t (function-name function)))

(defun special-operator-p (symbol)
  "True if SYMBOL is one of the standard's special operators."
  (unless (symbolp symbol)
    (wrong-type symbol 'symbol "a symbol"))
  (and (member symbol '(block catch eval-when flet function go if labels let let* load-time-value
                        locally macrolet multiple-value-call multiple-value-prog1 progn progv quote
                        return-from setq symbol-macrolet tagbody the throw unwind-protect))
       t))

(defun constantp (form &optional environment)
  "True if FORM is sure to have the same value each time."
  (declare (ignore environment))
  (cond ((symbolp form) (constant-variable-p form))
        ((consp form) (eq (car form) 'quote))
        (t t)))

(defvar *muffled-types* '() "The types of warning that the user's code is not to be given.")

(defun proclaim (declaration)
  "Makes DECLARATION hold everywhere. Only SPECIAL, INLINE, NOTINLINE and MUFFLE-CONDITIONS have
any effect, and the middle two only decide whether a compiler macro is used."
  (let ((kind (and (symbolp (car declaration)) (symbol-name (car declaration)))))
    (cond ((eq (car declaration) 'special) (mapc #'make-special (cdr declaration)))
          ((member (car declaration) '(inline notinline))
           (dolist (name (cdr declaration))
             (set-info (function-symbol name) :notinline (eq (car declaration) 'notinline))))
          ((equal kind "MUFFLE-CONDITIONS")
           (setq *muffled-types* (append (cdr declaration) *muffled-types*)))
          ((equal kind "UNMUFFLE-CONDITIONS")
           (setq *muffled-types*
                 (remove-if (lambda (type) (member type (cdr declaration))) *muffled-types*)))))
  (values))

(defmacro declaim (&rest declarations)
  "Like PROCLAIM, for any number of DECLARATIONS, which are not quoted."
  `(progn ,@(mapcar (lambda (declaration) `(proclaim ',declaration)) declarations)))

(defmacro define-symbol-macro (symbol expansion)
  "Makes SYMBOL stand for the form EXPANSION wherever it is not bound."
  `(progn (set-info ',symbol :symbol-macro ',expansion) ',symbol))

;;; The cells of a symbol

(defun symbol-function (symbol)
  "Returns the global function that SYMBOL names."
  (if (symbolp symbol) (fdefinition symbol) (wrong-type symbol 'symbol "a symbol")))

(defun compiler-macro-function (name &optional environment)
  "Returns the compiler macro of the function NAME, or NIL. A local definition hides it."
  (and (not (local-operator-p name environment)) (info (function-symbol name) :compiler-macro)))

(defun (setf fdefinition) (function name)
  "Makes FUNCTION the global function NAME."
  (define-function name function)
  function)

(defun (setf symbol-function) (function symbol)
  "Makes FUNCTION the global function that SYMBOL names."
  (define-function symbol function)
  function)

(defun (setf macro-function) (expander symbol &optional environment)
  "Makes SYMBOL a macro with EXPANDER."
  (declare (ignore environment))
  (define-macro symbol expander)
  expander)

(defun (setf symbol-value) (value symbol)
  "Gives the global variable SYMBOL a new VALUE."
  (set symbol value))

(defun (setf info) (value symbol key)
  "Notes VALUE about SYMBOL under KEY."
  (set-info symbol key value))

(defun copy-symbol (symbol &optional copy-cells)
  "Returns a new symbol with SYMBOL's name and, if COPY-CELLS, its value, function and properties."
  (let ((copy (make-symbol (symbol-name symbol))))
    (when copy-cells
      (when (boundp symbol) (set copy (symbol-value symbol)))
      (when (fboundp symbol) (define-function copy (fdefinition symbol)))
      (funcall #'(setf symbol-plist) (copy-list (symbol-plist symbol)) copy))
    copy))

(defun keyword-named (name)
  "Returns the keyword with the same name as NAME."
  (values (intern (string name) :keyword)))

(defvar *traces* '()
  "An association list from the name of each traced function, the newest first, to a pair
(definition . wrapper). lib/running/wrappers.lisp keeps it.")

(defun untraced (function)
  "Returns FUNCTION or, if it is a wrapper such as TRACE makes, the definition behind it."
  (dolist (entry *traces* function)
    (destructuring-bind (definition . wrapper) (cdr entry)
      (when (eq function wrapper)
        (setq function definition)))))
