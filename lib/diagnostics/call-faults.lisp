;;;; Warnings of forms that are sure to fail if they are reached.

;;; Malformed forms

(defvar *macro-trusted* (constantly t)
  "Tells whether the user's macro of a given name does just what it would in a run of the program.")

(defun excuse-calls-of (name)
  "Notes that the definition of NAME is malformed, so that its calls cannot be judged."
  (remhash name (pass-definitions *pass*))
  (vouch-for name))

(defun note-fault (condition site)
  "Notes that the form at SITE could not be compiled. A macro may yet give way to a function."
  (let* ((operator (form-operator (site-form site)))
         (expander (and (symbolp operator) (macro-function operator))))
    (setf (gethash *top-level-position* (pass-malformed *pass*)) t)
    (when (typep (site-form site) '(cons (eql defun) (cons symbol)))
      (excuse-calls-of (second (site-form site))))
    (when (or (not (users-macro-p operator)) (typep condition 'program-error)
              (funcall *macro-trusted* operator))
      (keep-candidate :fault (cons condition expander) site (not expander)))))

(defun fault-warning (condition &optional site)
  "Returns a warning that some code, which is at SITE if that is known, would signal CONDITION."
  (code-warning 'code-warning "~a" (list condition)
                :cause condition
                :position (condition-position condition)
                :part (and (not (condition-position condition))
                           (let ((written (written-site site)))
                             (faulty-cell condition (form-at written) written)))))

(defun keeps-expander-p (name expander)
  "True if the macro NAME still has EXPANDER. One of ours does not if the code is to define NAME."
  (and (eq expander (macro-function name))
       (not (and (library-function-p expander) (defined-function-p name)))))

(defun judge-fault (condition expander site)
  "Returns a warning of CONDITION, if it still stands and the form at SITE still has its EXPANDER."
  (and (not (and (typep condition 'undefined-function) (fboundp (cell-error-name condition))))
       (or (null expander) (keeps-expander-p (first (site-form site)) expander))
       (fault-warning condition site)))

;;; The number of arguments, and keywords

(defun arguments-fault (definition form)
  "Returns the error that FORM would cause in a call of DEFINITION, a function or a lambda list."
  (handler-case (try-arguments (if (consp (first form)) 'lambda (first form))
                               definition (rest form))
    (program-error (condition)
      (setf (program-error-cell condition)
            (misfit-cell form (if (listp definition) definition (function-lambda-list definition))))
      condition)
    (type-error () nil)))                ; the lambda list is malformed, which has its own warning

(defun global-function-p (name)
  "True if NAME, a symbol or a list (SETF symbol), names a function now, and not a macro."
  (if (consp name) (fboundp name) (names-function-p name)))

(defun defined-function-p (name)
  "True if NAME is a function, or will be one when its definition has run."
  (or (names-function-p name) (gethash name (pass-definitions *pass*))))

(defun built-in-p (name)
  "True if NAME still has the function that tilelisp gives it."
  (and (names-function-p name) (library-function-p (fdefinition name))))

(defun note-call (name site)
  "Notes the call of NAME at SITE, unless it suits a built-in function or an earlier definition."
  (let ((form (site-form site)))
    (unless (or (names-function-p name) (equal name (pass-definition *pass*)))
      (setf (gethash form (pass-blind-calls *pass*)) t))
    (when (and (eq (form-operator form) name)
               (if (built-in-p name)
                   (or (arguments-fault (fdefinition name) form) (constant-fault name site))
                   (every (lambda (lambda-list) (arguments-fault lambda-list form))
                          (gethash name (pass-definitions *pass*)))))
      (keep-candidate :call name site))))

(defun note-local-call (lambda-list site)
  "Notes the call at SITE of a local function with LAMBDA-LIST, unless its arguments fit that."
  (let ((fault (arguments-fault lambda-list (site-form site))))
    (when fault
      (keep-candidate :fault (cons fault nil) site t))))

(defun known-definitions (name)
  "Returns the lambda lists that this pass gives the function NAME, or else a list of what it is."
  (or (gethash name (pass-definitions *pass*))
      (and (global-function-p name) (list (untraced (fdefinition name))))))

(defun judge-call (name site)
  "Returns a warning if the call at SITE fits none of the definitions that NAME has been given."
  (let* ((definitions (and (not (macro-function name)) (known-definitions name)))
         (faults (mapcar (lambda (definition) (arguments-fault definition (site-form site)))
                         definitions)))
    (cond ((and faults (notany #'null faults)) (fault-warning (first faults) site))
          ((and (functionp (first definitions)) (built-in-p name)) (constant-fault name site)))))

;;; Places. Storing in (name argument...) calls the function (SETF name), with the new value first.

(defun written-places (operator arguments)
  "Returns those of ARGUMENTS that the standard macro OPERATOR stores in."
  (case operator
    ((setf psetf) (loop for place in arguments by #'cddr collect place))
    ((incf decf pop remf) (list (first arguments)))
    ((push pushnew) (list (second arguments)))
    (rotatef arguments)
    (shiftf (butlast arguments))))

(defun writer-misfits-p (place)
  "True if the function that stores in PLACE is known, and cannot take the arguments of PLACE."
  (let* ((writer `(setf ,(first place)))
         (definitions (known-definitions writer)))
    (and definitions
         (every (lambda (definition) (arguments-fault definition (list* writer nil (rest place))))
                definitions))))

(defun note-place-calls (operator site)
  "Notes each place in the form at SITE, which starts with OPERATOR, whose arguments may not fit."
  (when (and (member operator '(setf psetf incf decf pop remf push pushnew rotatef shiftf))
             (finite-list-p (site-form site)))
    (dolist (place (written-places operator (rest (site-form site))))
      (when (and (typep place '(cons symbol)) (finite-list-p place)
                 (or (not (built-in-p (first place))) (writer-misfits-p place)))
        (keep-candidate :place place site)))))

(defun plain-place-p (place site)
  "True if a macro of the library, at SITE, stores in PLACE by calling a global function."
  (let* ((name (first place))
         (operator (first (site-form site)))
         (expander (macro-function operator)))
    (and expander (library-function-p expander) (keeps-expander-p operator expander)
         (not (info name :setf-expander))
         (not (macro-function name (site-scope site)))
         (not (local-operator-p name (site-scope site)))
         (not (local-operator-p `(setf ,name) (site-scope site))))))

(defun judge-place (place site)
  "Returns a warning if PLACE, in the form at SITE, can be neither read nor set with its arguments."
  (let ((faults (mapcar (lambda (definition) (arguments-fault definition place))
                        (known-definitions (first place)))))
    (and faults (notany #'null faults) (plain-place-p place site) (writer-misfits-p place)
         (fault-warning (first faults) site))))

;;; Constants of the wrong type

(defparameter *argument-types*
  '(((&rest number) + - * / = /= 1+ 1- abs zerop sqrt expt)
    ((&rest real) < > <= >= min max plusp minusp mod rem floor ceiling round truncate)
    ((integer) evenp oddp isqrt)
    ((list) car cdr first rest second third caar cadr cdar cddr last butlast endp copy-list)
    ((integer list) nth nthcdr)
    ((sequence) length reverse nreverse sort copy-seq remove-duplicates)
    ((sequence integer) elt subseq)
    ((t list) member assoc adjoin)
    ((list list) union intersection set-difference)
    ((t sequence) find position count remove delete)
    ((callable) funcall apply)
    ((callable &rest list) mapcar mapc mapcan maplist)
    ((callable sequence) reduce every some find-if count-if remove-if remove-if-not)
    ((array &rest integer) aref)
    ((string integer) char)
    ((t hash-table) gethash remhash))
  "The types of the first arguments, and the standard functions that insist on them.")

(loop for (types . names) in *argument-types*
      do (dolist (name names) (set-info name :argument-types types)))

(deftype callable () '(or function (and symbol (not boolean))))

(defun literal-p (form)
  "True if FORM is a constant that can be read off the source."
  (typecase form
    (cons (typep form '(cons (eql quote) (cons t null))))
    (symbol (or (keywordp form) (typep form 'boolean)))
    (t t)))

(defun literal-value (form)
  "Returns the value of FORM, which is LITERAL-P."
  (if (consp form) (second form) form))

(defun type-phrase (type)
  "Returns TYPE, one of those of *ARGUMENT-TYPES*, with its article."
  (case type
    (callable "a function")
    ((integer array) (format nil "an ~(~a~)" type))
    (t (format nil "a ~(~a~)" type))))

(defun literal-fault (name number cell type)
  "Returns a warning if CELL holds a constant that is not of TYPE as the NUMBERth argument of NAME."
  (let ((form (car cell)))
    (when (and (literal-p form) (not (typep (literal-value form) type)))
      (let ((value (literal-value form)))
        (code-warning 'code-warning "the ~:r argument of ~s must be ~a, not ~s"
                      (list number name (type-phrase type) form)
                      :part cell
                      :cause (make-condition 'type-error :datum value :expected-type type)
                      :hint (and (consp form) (symbolp value) (not (eq type 'callable))
                                 (rewriting-fix "for the value of ~a, drop the quote"
                                                value :blamed)))))))

(defun typed-arguments-fault (name forms types &optional (number 1))
  "Returns a warning if one of FORMS, the arguments of NAME, is not of its type among TYPES."
  (and forms types
       (let ((restp (eq (first types) '&rest)))
         (or (literal-fault name number forms (if restp (second types) (first types)))
             (typed-arguments-fault name (rest forms) (if restp types (rest types)) (1+ number))))))

(defun format-fault (name forms)
  "Returns a warning if the first of FORMS is a format string that does not suit the others."
  (when (stringp (first forms))
    (handler-case
        (multiple-value-bind (needed exactp) (format-argument-count (first forms))
          (let ((given (length (rest forms))))
            (and (if exactp (/= given needed) (< given needed))
                 (code-warning 'code-warning
                               "the format string of this ~s ~a ~d argument~:p, but is given ~d"
                               (list name (if exactp "uses" "needs at least") needed given)
                               :part forms
                               :hint (and (> given needed)
                                          "write ~a in the string where a value is to go")))))
      (error (condition)
        (code-warning 'code-warning "~a" (list condition) :cause condition :part forms)))))

(defun constant-fault (name site)
  "Returns a warning if a constant is sure to spoil the call at SITE of the built-in NAME."
  (let ((forms (rest (site-form site))))
    (and (written-p site)
         (case name
           (format (if (stringp (first forms))
                       (code-warning 'code-warning "FORMAT has no destination" '()
                                     :part 0 :cause (make-condition 'program-error))
                       (format-fault name (rest forms))))
           ((error warn) (format-fault name forms))
           (append (typed-arguments-fault name forms (mapcar (constantly 'list) (rest forms))))
           (t (typed-arguments-fault name forms (info name :argument-types)))))))
