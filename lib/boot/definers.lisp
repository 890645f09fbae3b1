;;;; The first macros, written with nothing but special forms and builtins.

;;; DEFMACRO takes its arguments apart with code that needs macros itself. This one just applies a
;;; function to them, so it allows no nested lists among the parameters.
(define-macro 'define-flat-macro
  (named-lambda define-flat-macro (form environment)
    (apply #'(lambda (name parameters documentation &rest body)
               (list 'define-macro (list 'quote name)
                     (list 'named-lambda name '(form environment) documentation
                           (list 'apply (list* 'named-lambda name parameters body) '(cdr form)))
                     (list 'quote parameters)))
           (cdr form))))

(define-flat-macro lambda (parameters &body body)
  "Returns a function without a name."
  (list 'function (list* 'lambda parameters body)))

(define-flat-macro defun (name parameters &body body)
  "Defines the function NAME. A string at the start of BODY documents it."
  (list 'define-function (list 'quote name) (list* 'global-lambda name parameters body)))

(define-flat-macro when (test &body body)
  "Evaluates BODY if TEST is true. Otherwise returns NIL."
  (list 'if test (cons 'progn body) nil))

(define-flat-macro unless (test &body body)
  "Evaluates BODY if TEST is false. Otherwise returns NIL."
  (list 'if test nil (cons 'progn body)))

(define-flat-macro or (&rest forms)
  "Returns the value of the first of FORMS that is true, and evaluates no more. NIL if none is."
  (if forms (cons 'first-true forms) nil))

(defun and-form (forms)
  "Returns nested IFs that do what (AND . FORMS) does."
  (if (cdr forms) (list 'if (car forms) (and-form (cdr forms)) nil) (car forms)))

(define-flat-macro and (&rest forms)
  "Returns NIL as soon as one of FORMS is false. Otherwise returns the value of the last."
  (if forms (and-form forms) t))

(defun bad-syntax (control &rest arguments)
  "Signals that a form is written wrongly, with a message made as by FORMAT. The last of ARGUMENTS
that is a part of the form gets the blame."
  (signal-error 'program-error control arguments '()))

(defun bad-syntax-at (cell control &rest arguments)
  "Like BAD-SYNTAX, but blames the part of the form that is the car of CELL."
  (signal-error 'program-error control arguments (list 'faulty-cell cell)))

(define-flat-macro malformed (control cell)
  "Stands for the car of CELL, which is written wrongly, and fails only if it is reached."
  (bad-syntax-at cell control (car cell)))

(defun wrong-type (datum type description)
  "Signals that DATUM is not of TYPE, which DESCRIPTION names in words."
  (signal-error 'type-error "~s is not ~a" (list datum description)
                (list :datum datum :expected-type type)))

(defun cond-form (clauses)
  "Returns nested IFs that do what (COND . CLAUSES) does."
  (when clauses
    (let ((clause (car clauses)))
      (if (atom clause)
          (list 'malformed "each clause of cond is a list (test form...), but one here is ~s"
                clauses)
          (if (cdr clause)
              (if (eq (car clause) t)
                  (cons 'progn (cdr clause))
                  (list 'if (car clause) (cons 'progn (cdr clause)) (cond-form (cdr clauses))))
              (list 'or (car clause) (cond-form (cdr clauses))))))))

(define-flat-macro cond (&rest clauses)
  "Evaluates the forms of the first clause (test form...) whose test is true. NIL if none is."
  (cond-form clauses))

;;; Variables

(defun definition-form (name documentation &rest forms)
  "Returns a form that evaluates FORMS, records the variable's DOCUMENTATION and returns NAME."
  (unless (symbolp name)
    (bad-syntax "the name of a variable is a symbol, without a quote, but here it is ~s" name))
  (append (cons 'progn forms)
          (and documentation
               (list (list 'set-info (list 'quote name) :documentation documentation)))
          (list (list 'quote name))))

(define-flat-macro defvar (name &optional (value nil has-value) documentation)
  "Defines the special variable NAME, and gives it VALUE unless it has one already."
  (let ((symbol (list 'quote name)))
    (definition-form name documentation
      (list 'make-special symbol)
      (and has-value (list 'unless (list 'boundp symbol) (list 'set symbol value))))))

(define-flat-macro defparameter (name value &optional documentation)
  "Defines the special variable NAME, and gives it VALUE."
  (let ((symbol (list 'quote name)))
    (definition-form name documentation (list 'make-special symbol) (list 'set symbol value))))

(define-flat-macro defconstant (name value &optional documentation)
  "Defines NAME as a constant with VALUE."
  (definition-form name documentation (list 'make-constant (list 'quote name) value)))

(define-flat-macro define-public (package-name &rest names)
  "Makes NAMES external in the package PACKAGE-NAME."
  (cons 'progn (mapcar (lambda (name) (list 'publish-symbol (list 'quote name) package-name))
                       names)))

;;; Tools for writing macros

(defvar *gensym-counter* 1 "The number in the name of the next symbol from GENSYM.")

(defun gensym (&optional (prefix "G"))
  "Returns a new symbol that is in no package, named by PREFIX and a number."
  (cond ((stringp prefix)
         (setq *gensym-counter* (+ *gensym-counter* 1))
         (numbered-symbol prefix (- *gensym-counter* 1)))
        ((and (integerp prefix) (>= prefix 0)) (numbered-symbol "G" prefix))
        (t (wrong-type prefix '(or string (integer 0)) "a string or a non-negative integer"))))

(define-flat-macro with-gensyms (names &body body)
  "Evaluates BODY with each of NAMES bound to a new symbol."
  (list* 'let (mapcar (lambda (name) (list name (list 'make-symbol (symbol-name name)))) names)
         body))

(define-flat-macro multiple-value-bind (variables form &body body)
  "Evaluates BODY with VARIABLES bound to the values of FORM, or to NIL where there are too few."
  (list* 'bind-values variables form body))

(define-flat-macro multiple-value-list (form)
  "Returns a list of the values of FORM."
  (list 'list-values form))
