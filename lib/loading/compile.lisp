;;;; COMPILE. Every function is compiled as it is made, so all that this adds is the warnings.

(defun call-signalling-warnings (function)
  "Calls FUNCTION, and signals each warning of its code as WARN does, so that handlers see it."
  (let* ((show *on-warning*)
         (*handlers-muffle* nil)
         (*on-warning* (lambda (warning)
                         (let ((*on-warning* show))
                           (if (typep warning 'code-warning)
                               (warn warning)
                               (funcall show warning))))))
    (funcall function)))

(defun call-counting-warnings (function)
  "Returns the value of FUNCTION, whether it gave warnings, and whether any was not of style. One
that the caller's handler muffles counts too."
  (let ((warnings '()))
    (values (handler-bind ((warning (lambda (warning) (push warning warnings))))
              (call-signalling-warnings function))
            (and warnings t)
            (notevery (lambda (warning) (typep warning 'style-warning)) warnings))))

(defun compile-lambda (definition)
  "Returns the function of the lambda expression DEFINITION, and warns of its mistakes."
  (let ((no-positions (make-hash-table :test #'eq))) ; given NIL, the compiler tells nothing
    (call-with-warnings (lambda () (evaluate `#',definition no-positions)) :check)))

(defun compile (name &optional (definition (or (macro-function name) (fdefinition name))))
  "Returns DEFINITION as a function or, given a NAME, defines that and returns it. Also returns
whether there were warnings, and whether any was more than a matter of style."
  (multiple-value-bind (function warningsp failurep)
      (if (functionp definition)
          definition
          (call-counting-warnings (lambda () (compile-lambda definition))))
    (cond ((null name))
          ((and (symbolp name) (macro-function name)) (define-macro name function))
          (t (define-function name function)))
    (values (or name function) warningsp failurep)))
