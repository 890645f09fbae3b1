;;;; Laying code out as code. A layout is a format string for the whole form.
;;;;
;;;; These are the directives of which the layouts are made:
;;;;
;;;;   ~:<...~:>  a list, in parentheses     ~_    a new line, unless the whole list fits on one
;;;;   ~w         the next element           ~:_   a new line, if the next element does not fit
;;;;   ~@{...~}   for each element left      ~@_   a new line, if the margin is very near
;;;;   ~^         stop if none is left       ~:@_  a new line, always
;;;;   ~1i        indent later lines by 1    ~:i   indent them to this column

(defparameter *operators-with-bodies*
  '((0 progn locally tagbody)
    (1 block catch eval-when flet labels let let* macrolet symbol-macrolet multiple-value-call
     multiple-value-prog1 return-from throw unwind-protect defstruct defvar defparameter defconstant
     defpackage)
    (2 progv defmethod defgeneric defclass define-condition))
  "How many arguments come before the body, where no &BODY in a lambda list says so.")

(defun macro-body-position (expander)
  "Returns how many parameters come before &BODY in the macro of EXPANDER, or NIL if it has none."
  (let ((parsed (parse-lambda-list (function-lambda-list expander))))
    (and (lambda-list-has-body parsed)
         (+ (length (lambda-list-required parsed)) (length (lambda-list-optionals parsed))))))

(defun body-position (operator)
  "Returns how many arguments of OPERATOR come before its body, or NIL if it has none."
  (let ((row (find operator *operators-with-bodies* :key #'rest :test #'member))
        (expander (and (symbolp operator) (macro-function operator))))
    (cond (row (first row))
          (expander (macro-body-position expander)))))

(defun layout-of (&rest parts)
  "Returns the layout that writes a form's operator, and then its arguments as PARTS have it."
  (format nil "~~:<~~^~~w~~^~{~a~}~~:>" parts))

(defparameter *body-layout* "~^~1i~@{ ~_~w~}")
(defparameter *list-layout* "~:<~@{~w~^ ~:_~}~:>")
(defparameter *bindings-layout* "~:<~@{~:<~^~w~@{ ~_~w~}~:>~^ ~_~}~:>")

(defparameter *layouts*
  `(((let let* symbol-macrolet) ,(layout-of " ~@_" *bindings-layout* "~^~1i~:@_~@{~w~^ ~_~}"))
    ((flet labels macrolet)
     ,(layout-of " ~@_~:<~@{~:<~^~w~^~3i ~:_" *list-layout* "~^~1i~:@_~@{~w~^ ~_~}~:>~^ ~_~}~:>"
                 "~^~1i~@{ ~:@_~w~}"))
    ((defun defmacro deftype define-compiler-macro define-setf-expander define-modify-macro)
     ,(layout-of " ~@_~:i~w~^ ~:_" *list-layout* *body-layout*))
    ((lambda) ,(layout-of " ~@_" *list-layout* *body-layout*))
    ((destructuring-bind) ,(layout-of "~3i ~_" *list-layout* "~^ ~_~w" *body-layout*))
    ((if) ,(layout-of " ~:i~w~@{ ~:@_~w~}"))
    ((cond and or) ,(layout-of " ~:_~:i~@{~w~^ ~:_~}"))
    ((setq setf psetq psetf) ,(layout-of " ~@_~:i~@{~w~^ ~:_~w~^ ~:@_~}"))
    ((case ecase ccase typecase etypecase ctypecase)
     ,(layout-of "~3i ~:_~w~^~1i~@{ ~_~:<~^~w~@{ ~_~w~}~:>~}"))
    ((do do*) ,(layout-of " ~:i~:<~@{" *list-layout* "~^ ~:@_~}~:>~^ ~_~:<~@{~w~^ ~_~}~:>"
                          *body-layout*))
    ((dolist dotimes) ,(layout-of "~3i ~:_" *list-layout* *body-layout*))
    ((progn locally) ,(layout-of "~@{ ~_~w~}"))
    ((declare) ,(layout-of " ~:i~w~@{ ~:@_~w~}"))
    ((tagbody) ,(lambda (stream form) (print-tagbody stream form)))
    ((loop) ,(lambda (stream form) (print-loop stream form))))
  "The operators that have a layout of their own.")

(defun print-tagbody (stream form)
  "Prints FORM with its tags further out than its statements."
  (pprint-logical-block (stream form :prefix "(" :suffix ")")
    (write (pprint-pop) :stream stream)
    (loop (pprint-exit-if-list-exhausted)
          (write-char #\Space stream)
          (let ((part (pprint-pop)))
            (format stream "~vi~_~w" (if (atom part) 0 1) part)))))

(defun starts-clause-p (word previous)
  "True if WORD, after PREVIOUS, starts a clause of LOOP that deserves a line."
  (flet ((among (object names) (and (symbolp object) (member object names :test #'string=))))
    (and (among word '(:and :with :for :initially :finally :do :collect :append :nconc :count :sum
                       :maximize :minimize :if :when :unless :else :end :while :until :repeat
                       :always :never :thereis))
         (not (among previous '(:loop :else))))))

(defun print-loop (stream form)
  "Prints the LOOP FORM with a line for each clause."
  (pprint-logical-block (stream form :prefix "(" :suffix ")")
    (let ((previous (write (pprint-pop) :stream stream)))
      (loop for firstp = t then nil
            do (pprint-exit-if-list-exhausted)
               (write-char #\Space stream)
               (let ((part (pprint-pop)))
                 (format stream (cond (firstp "~:i~w")
                                      ((or (starts-clause-p part previous)
                                           (and (consp part) (consp previous)))
                                       "~:@_~w")
                                      (t "~w"))
                         part)
                 (setq previous part))))))

(defun layout-with-body (count)
  "Returns the layout for a form that has COUNT arguments and then a body."
  (apply #'layout-of `("~3i" ,@(make-list count :initial-element " ~:_~w~^") ,*body-layout*)))

(defun code-layout (form)
  "Returns the layout for FORM, or NIL if it is to be printed as data or a call is."
  (let* ((operator (and (consp form) (first form)))
         (own-layout (second (assoc operator *layouts* :test #'member)))
         (count (and (not own-layout) (body-position operator))))
    (if count (layout-with-body count) own-layout)))
