;;;; Checking the arguments of the library's public functions.

(defun bad-argument (name value description &optional (type t))
  "Signals that the argument NAME, a string or a keyword, is VALUE instead of DESCRIPTION."
  (signal-error 'type-error "~a must be ~a, not ~s"
                (list (if (keywordp name) (format nil "~(~s~)" name) name) description value)
                (list :datum value :expected-type type)))

(defun require-argument (name value type description)
  "Returns VALUE if it is of TYPE. Otherwise the error calls it NAME and asks for DESCRIPTION."
  (if (typep value type)
      value
      (bad-argument name value description type)))

(defun function-argument (name value)
  "Returns the function that VALUE is or names. NAME is the argument's name, for an error."
  (cond ((functionp value) value)
        ((and (symbolp value) (fboundp value)
              (not (macro-function value)) (not (special-operator-p value)))
         (symbol-function value))
        (t (bad-argument name value "a function or the name of one" 'function))))

(defmacro with-keywords ((&rest parameters) (name arguments) &body body)
  "Binds the keyword PARAMETERS from the list ARGUMENTS. An error blames the function NAME."
  `(apply (named-lambda ,name (&key ,@parameters) ,@body) ,arguments))
