;;;; Arguments of the form [goal] &key ..., which no lambda list can describe.

(defmacro with-goal-and-keywords ((goal &rest parameters) (name arguments) &body body)
  "Binds GOAL, which may be NIL, and the keyword PARAMETERS from the list ARGUMENTS. They are parsed
as those of IDA* are, and an error blames the function NAME."
  (let ((keywords (loop for parameter in parameters
                        collect (keyword-named (if (consp parameter) (first parameter) parameter))))
        (options (gensym)))
    `(multiple-value-bind (,goal ,options)
         (split-goal ,(string-downcase name) ,arguments ',keywords)
       (with-keywords ,parameters (,name ,options)
         ,@body))))
