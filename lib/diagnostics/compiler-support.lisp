;;;; What the compiler calls on when it meets a mistake, or a name whose meaning has changed.

;;; Mistakes

(define-condition illegal-call (program-error)
  ((form :initarg :form :reader illegal-call-form)))

(defvar *deferring-handlers* '(((and error (not storage-condition))))
  "The entry of *HANDLERS* with which the compiler puts a form's error off until it is reached.")

(defun position-label (position)
  "Returns POSITION as file:line:column."
  (format nil "~a:~d:~d" (position-source-name position)
          (position-line position) (position-column position)))

(defun known-position-p (position)
  "True if POSITION is a place in a source with a name."
  (and position (position-source-name position) t))

(defvar *macroexpand-hook* 'funcall
  "The function that expands each macro form, given its expander, the form and an environment.")

(defun expand-through-hook (expander form environment)
  "Returns what *MACROEXPAND-HOOK* makes of FORM."
  (values (funcall *macroexpand-hook* expander form environment)))

(defun call-users-expander (expander form environment site)
  "Expands FORM, which is at SITE. An error in the macro's own code is shown where it is."
  (flet ((blame-macro (condition)
           (when (typep condition 'undefined-function)
             (await-function (cell-error-name condition) site))
           (unless (or (condition-position condition) (typep condition 'program-error))
             (setf (condition-position condition) (frame-position (first (backtrace 1))))
             (when (known-position-p (site-position site))
               (setf (condition-hint condition)
                     (format nil "this happened while the macro ~s was being expanded, at ~a"
                             (first form) (position-label (site-position site))))))))
    (handler-bind ((error #'blame-macro))
      (expand-through-hook expander form environment))))

(defun illegal-call (form)
  "Signals that the list FORM cannot be evaluated."
  (let ((operator (first form)))
    (flet ((fail (reason &rest arguments)
             (signal-error 'illegal-call "~s is not a function call: ~?"
                           (list form reason arguments)
                           (list :form form 'faulty-cell (and (quoted-name-p operator) form)))))
      (cond ((member operator '(t nil)) (fail "~s names no function" operator))
            ((symbolp operator) (fail "it has a dot or no end"))
            ((quoted-name-p operator) (fail "the name has a quote"))
            (t (fail "~s is not the name of a function" operator))))))

(defun quoted-name-p (form)
  "True if FORM is a symbol with a quote before it."
  (typep form '(cons (eql quote) (cons symbol null))))

(defun called-variable-hint (name)
  "Returns the hint for a call of NAME, which is a local variable and no function."
  (format nil "~s is a variable here; to call the function that it holds, write ~
               (funcall ~(~s~) ...); for its value, drop the parentheses" name name))

(defun check-called-variable (name)
  "Signals an error unless NAME, which is a local variable where it is called, is a function too."
  (unless (fboundp name)
    (signal-error 'undefined-function "the function ~s is undefined" (list name)
                  (list :name name :hint (called-variable-hint name)))))

(defun uncallable-operator (name)
  "Returns what stands for the macro or special operator NAME as a function."
  (lambda (&rest arguments) (apply name arguments)))

;;; Redefinition

(defun warn-of-redefinition (name)
  "Warns that the standard function NAME has been replaced. No handler can stop the definition."
  (when (eq (symbol-package (if (consp name) (cadr name) name)) (find-package "COMMON-LISP"))
    (funcall *on-warning*
             (code-warning 'code-style-warning
                           "~s is standard; your definition replaces it for your code alone"
                           (list name) :part 1))))
