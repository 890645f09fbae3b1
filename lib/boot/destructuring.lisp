;;;; Taking a list apart by a lambda list: DESTRUCTURING-BIND and DEFMACRO.
;;;;
;;;; Each function here returns bindings for a LET*. LIST is a variable that holds what is left of
;;;; the list, and FAILURE a form that signals that it has the wrong shape.

(defun shape-error (name pattern list)
  "Signals that LIST does not fit PATTERN, which belongs to the macro NAME if that is not NIL."
  (if name
      (bad-syntax "~s needs the parts ~:a here, but has ~:s" name pattern list)
      (signal-error 'pattern-mismatch "~:s does not fit the pattern ~:s" (list list pattern) '())))

(defun key-tail (plist key)
  "Returns the part of PLIST that starts with KEY, or NIL."
  (cond ((atom plist) nil)
        ((eq (car plist) key) plist)
        (t (key-tail (cdr (cdr plist)) key))))

(defun keys-fit-p (plist keys)
  "True if PLIST is a property list with only KEYS, or with any keys if KEYS is T."
  (labels ((fit-p (rest)
             (or (null rest)
                 (and (consp rest) (consp (cdr rest))
                      (or (eq keys t) (member (car rest) keys) (eq (car rest) :allow-other-keys)
                          (getf plist :allow-other-keys))
                      (fit-p (cdr (cdr rest)))))))
    (fit-p plist)))

(defun pattern-bindings (name pattern form)
  "Returns bindings of PATTERN, a variable or a lambda list, to the value of FORM."
  (if (listp pattern)
      (let ((parsed (parse-lambda-list pattern)))
        (when (lambda-list-environment parsed)
          (bad-syntax "&environment is out of place in ~s" pattern))
        (with-gensyms (list)
          `((,list ,form)
            ,@(parameter-bindings name (lambda-list-whole parsed) list)
            ,@(list-bindings name parsed list `(shape-error ',name ',pattern ,list)))))
      (if (symbolp pattern)
          `((,pattern ,form))
          (bad-syntax "a parameter is a name, and ~s is not one" pattern))))

(defun parameter-bindings (name parameter form)
  "Binds PARAMETER, unless it is NIL, to the value of FORM."
  (and parameter (pattern-bindings name (parameter-variable parameter) form)))

(defun default-bindings (name parameter test form)
  "Binds PARAMETER to FORM if TEST holds, and otherwise to its default."
  `(,@(parameter-bindings name parameter `(if ,test ,form ,(parameter-default parameter)))
    ,@(and (parameter-supplied parameter) `((,(parameter-supplied parameter) (and ,test t))))))

(defun list-bindings (name parsed list failure)
  "Binds the parameters of PARSED to the elements of LIST."
  (flet ((bind-required (pattern)
           (let ((here list))
             (setq list (make-symbol "TAIL"))
             `((,list (if (consp ,here) (cdr ,here) ,failure))
               ,@(pattern-bindings name pattern `(car ,here)))))
         (bind-optional (parameter)
           (let ((here list))
             (setq list (make-symbol "TAIL"))
             `((,list (if (consp ,here) (cdr ,here) ,here))
               ,@(default-bindings name parameter `(consp ,here) `(car ,here))))))
    (append (apply #'append (mapcar #'bind-required (lambda-list-required parsed)))
            (apply #'append (mapcar #'bind-optional (lambda-list-optionals parsed)))
            (parameter-bindings name (lambda-list-rest parsed) list)
            (cond ((lambda-list-has-keys parsed) (key-bindings name parsed list failure))
                  ((null (lambda-list-rest parsed)) `((,(gensym) (when ,list ,failure)))))
            (lambda-list-auxiliaries parsed))))

(defun key-bindings (name parsed list failure)
  "Binds the keyword parameters of PARSED."
  (flet ((bind-key (parameter)
           (with-gensyms (found)
             `((,found (key-tail ,list ',(parameter-keyword parameter)))
               ,@(default-bindings name parameter found `(cadr ,found))))))
    (let ((keys (or (lambda-list-allows-other-keys parsed) (named-keywords parsed))))
      `((,(gensym) (unless (keys-fit-p ,list ',keys) ,failure))
        ,@(apply #'append (mapcar #'bind-key (lambda-list-keys parsed)))))))

;;; Macros

(defun make-expander (name parameters body &optional (arguments-of 'cdr))
  "Returns a lambda form that expands the macro NAME, given a form and an environment."
  (unless (listp parameters)
    (bad-syntax "the parameters go in a list, but here they are ~s" parameters))
  (multiple-value-bind (forms declarations documentation) (parse-body body t)
    (with-gensyms (form scope arguments)
      (let* ((parsed (parse-lambda-list parameters))
             (environment (lambda-list-environment parsed))
             (failure `(shape-error ',name ',(visible-parameters parameters) ,arguments)))
        `(named-lambda ,name (,form ,scope)
           ,@(and documentation (list documentation))
           (let* (,@(and environment `((,environment ,scope)))
                  ,@(parameter-bindings name (lambda-list-whole parsed) form)
                  (,arguments (,arguments-of ,form))
                  ,@(list-bindings name parsed arguments failure))
             ,@declarations
             (block ,(if (consp name) (cadr name) name) ,@forms)))))))

(define-flat-macro defmacro (name parameters &body body)
  "Defines the macro NAME. BODY gets the unevaluated parts of a call, and returns its replacement."
  `(define-macro ',name ,(make-expander name parameters body) ',parameters))

(defmacro destructuring-bind (pattern list &body body)
  "Evaluates BODY with the variables of the lambda list PATTERN bound to the parts of LIST."
  `(let* ,(pattern-bindings nil pattern list) ,@body))

(defun call-arguments (form)
  "Returns the arguments of FORM, a call that may go through FUNCALL."
  (if (eq (car form) 'funcall) (cddr form) (cdr form)))

(defmacro define-compiler-macro (name parameters &body body)
  "Defines how the compiler may rewrite calls of the function NAME. BODY declines by returning
the whole form."
  `(progn (set-info (function-symbol ',name) :compiler-macro
                    ,(make-expander name parameters body 'call-arguments))
          ',name))
