;;;; Taking lambda lists apart, for macros, types, methods and structures alike.
;;;;
;;;; This only finds the parts. The compiler, which needs them before any Lisp is loaded, has its
;;;; own parser for the lambda lists of functions, and reports their mistakes.

(defconstant lambda-list-keywords
  '(&allow-other-keys &aux &body &environment &key &optional &rest &whole)
  "The words that divide a lambda list.")

;;; The parts

(define-record parameter
  variable                              ; in a macro, perhaps a lambda list of its own
  keyword                               ; after &KEY, the name by which a call gives it
  default has-default
  supplied)                             ; the variable that tells whether it was given, or NIL

(define-record lambda-list
  whole                                 ; a parameter or NIL
  environment                           ; a variable or NIL
  required                              ; as they are written, with any pattern or specializer
  optionals                             ; parameters
  rest                                  ; a parameter or NIL; from &REST, &BODY or a dot
  has-body                              ; true if that was &BODY
  has-keys keys allows-other-keys       ; KEYS are parameters
  auxiliaries)                          ; as they are written: bindings for a LET*

;;; Parsing

(defun as-list (item)
  "Returns ITEM if it is a list with parts, else a list of it."
  (if (consp item) item (list item)))

(defun plain-parameter (variable)
  "Returns the parameter for a VARIABLE that has no keyword and no default."
  (make-parameter variable nil nil nil nil))

(defun parse-optional (item)
  "Returns the parameter for ITEM, which is a variable or (variable [default [supplied]])."
  (let* ((parts (as-list item))
         (variable (car parts))
         (default (cadr parts))
         (supplied (caddr parts)))
    (make-parameter variable nil default (consp (cdr parts)) supplied)))

(defun parse-key (item)
  "Like PARSE-OPTIONAL, but the variable may be written (keyword variable)."
  (let* ((optional (parse-optional item))
         (name (parameter-variable optional)))
    (make-parameter (if (consp name) (cadr name) name)
                    (if (consp name) (car name) (intern (symbol-name name) "KEYWORD"))
                    (parameter-default optional)
                    (parameter-has-default optional)
                    (parameter-supplied optional))))

(defun take-out-environment (items)
  "Returns the &ENVIRONMENT variable of ITEMS, which may stand anywhere, and the other items."
  (cond ((atom items) (values nil items))
        ((eq (car items) '&environment) (values (cadr items) (cddr items)))
        (t (multiple-value-bind (variable others) (take-out-environment (cdr items))
             (values variable (cons (car items) others))))))

(defun parse-lambda-list (written)
  "Returns the parts of the lambda list WRITTEN, as a new record."
  (multiple-value-bind (environment items) (take-out-environment written)
    (labels ((take ()
               (let ((item (car items)))
                 (setq items (cdr items))
                 item))
             (take-word (word) (and (form-of-p items word) (take) t))
             (take-section ()
               (and (consp items)
                    (not (member (car items) lambda-list-keywords))
                    (cons (take) (take-section))))
             (take-dotted-end ()
               (let ((end items))
                 (and end (atom end) (progn (setq items '()) (plain-parameter end))))))
      (let* ((whole (and (take-word '&whole) (plain-parameter (take))))
             (required (take-section))
             (optionals (and (take-word '&optional) (mapcar #'parse-optional (take-section))))
             (has-body (take-word '&body))
             (rest (if (or has-body (take-word '&rest)) (plain-parameter (take)) (take-dotted-end)))
             (has-keys (take-word '&key))
             (keys (and has-keys (mapcar #'parse-key (take-section))))
             (allows-other-keys (take-word '&allow-other-keys))
             (auxiliaries (and (take-word '&aux) (take-section))))
        (when items
          (bad-syntax "~s is out of place in a list of parameters" items))
        (make-lambda-list whole environment required optionals rest has-body
                          has-keys keys allows-other-keys auxiliaries)))))

;;; Questions

(defun visible-parameters (written)
  "Returns the lambda list WRITTEN without &WHOLE and &ENVIRONMENT, which no call supplies."
  (let ((items (cadr (multiple-value-list (take-out-environment written)))))
    (if (form-of-p items '&whole) (cddr items) items)))

(defun named-keywords (parsed)
  "Returns the keywords by which a call gives the keyword parameters of PARSED."
  (mapcar #'parameter-keyword (lambda-list-keys parsed)))

(defun defaulted-parameters (parsed)
  "Returns the parameters of PARSED that a call may leave out."
  (append (lambda-list-optionals parsed) (lambda-list-keys parsed)))

(defun lambda-list-variables (parsed)
  "Returns the variables that PARSED binds, in their order. It must have no nested lists."
  (flet ((variables (parameter)
           (and parameter
                (remove nil (list (parameter-variable parameter) (parameter-supplied parameter))))))
    (append (variables (lambda-list-whole parsed))
            (lambda-list-required parsed)
            (mapcan #'variables (lambda-list-optionals parsed))
            (variables (lambda-list-rest parsed))
            (mapcan #'variables (lambda-list-keys parsed))
            (mapcar #'car (mapcar #'as-list (lambda-list-auxiliaries parsed))))))

;;; Putting a changed one together again

(defun give-default (parameter form)
  "Makes FORM the default of PARAMETER, unless it has one."
  (unless (parameter-has-default parameter)
    (funcall #'(setf parameter-has-default) t parameter)
    (funcall #'(setf parameter-default) form parameter)))

(defun written-parameter (parameter)
  "Returns an optional or keyword PARAMETER as it would be written."
  (let* ((variable (parameter-variable parameter))
         (keyword (parameter-keyword parameter))
         (name (if (or (null keyword)
                       (and (symbolp variable) (keywordp keyword) (string= keyword variable)))
                   variable
                   (list keyword variable))))
    (cond ((parameter-supplied parameter)
           (list name (parameter-default parameter) (parameter-supplied parameter)))
          ((parameter-has-default parameter) (list name (parameter-default parameter)))
          ((consp name) (list name))
          (t name))))

(defun written-lambda-list (parsed)
  "Returns the lambda list whose parts are PARSED."
  (flet ((section (word items) (and items (cons word items)))
         (variable-of (parameter) (and parameter (list (parameter-variable parameter)))))
    (append (section '&whole (variable-of (lambda-list-whole parsed)))
            (and (lambda-list-environment parsed) `(&environment ,(lambda-list-environment parsed)))
            (lambda-list-required parsed)
            (section '&optional (mapcar #'written-parameter (lambda-list-optionals parsed)))
            (section (if (lambda-list-has-body parsed) '&body '&rest)
                     (variable-of (lambda-list-rest parsed)))
            (and (lambda-list-has-keys parsed)
                 (cons '&key (mapcar #'written-parameter (lambda-list-keys parsed))))
            (and (lambda-list-allows-other-keys parsed) '(&allow-other-keys))
            (section '&aux (lambda-list-auxiliaries parsed)))))
