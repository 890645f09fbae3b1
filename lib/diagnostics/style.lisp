;;;; Matters of style: code that runs, but seldom as it was meant to. Only a check looks for these.

;;; Unused names, which are often the sign of another mistake

(defun quoted-list-cell (name form)
  "Returns the cons within FORM that holds a quoted list with the symbol NAME in it, or NIL."
  (and (finite-list-p form)
       (not (eq (form-operator form) 'quote))
       (loop for cell on form
             for part = (car cell)
             thereis (if (literal-p part)
                         (let ((value (literal-value part)))
                           (and (finite-list-p value) (member name value) cell))
                         (quoted-list-cell name part)))))

(defun warn-of-quoted-variables (cell site)
  "Warns that the quoted list in CELL, within the form at SITE, was meant to hold values."
  (let* ((items (literal-value (car cell)))
         (variables (names-bound-near site))
         (forms (loop for item in items
                      collect (if (or (literal-p item) (member item variables) (consp item))
                                  item
                                  `',item))))
    (warn-at site "this quoted list holds the names of variables, and not their values" '()
             :part cell
             :hint (rewriting-fix "for their values, write ~a" `(list ,@forms) :blamed))))

(defun bare-binding-p (form)
  "True if FORM is a LET like (let (x (f y)) ...), whose one binding lacks its parentheses."
  (and (typep form '(cons (member let let*) (cons (cons symbol (cons t null)))))
       (let ((value (second (second form))))
         (or (literal-p value)
             (and (consp value) (symbolp (first value)) (fboundp (first value)))))))

(defun bare-binding-fix (form)
  "Returns the fix for FORM, which is BARE-BINDING-P."
  (rewriting-fix "each binding needs parentheses of its own: ~a" (list (second form)) (rest form)))

(defun stub-p (form)
  "True if FORM is a DEFUN whose body has yet to be written."
  (and (eq (form-operator form) 'defun) (finite-list-p form) (every #'stringp (nthcdr 3 form))))

(defun unused-hint (name binder)
  "Returns a hint for the unused NAME, which the form BINDER binds."
  (or (and (text-at-p "&" (symbol-name name)) (spelling-fix name lambda-list-keywords))
      (format nil "if that is meant, write (declare (ignore ~:[~;#'~]~(~s~)))"
              (and (member (form-operator binder) '(flet labels)) (assoc name (second binder)))
              name)))

(defun misused-p (name)
  "True if this top-level form calls NAME, or reads it out of its scope. That has its own warning."
  (loop for candidate in (pass-late *pass*)
        while (eql (candidate-origin candidate) *top-level-position*)
        thereis (and (member (candidate-kind candidate) '(:read :call))
                     (eq (candidate-datum candidate) name)
                     (not (or (boundp name) (fboundp name))))))

(defun note-unused (name site)
  "Notes that nothing uses the local NAME that is bound at SITE."
  (let* ((binder (written-site (site-outer site)))
         (form (form-at binder))
         (quoted (quoted-list-cell name form)))
    (cond ((or (not (users-symbol-p name)) (text-at-p "_" (symbol-name name))
               (stub-p form) (users-macro-p (form-operator form))))
          ((and (bare-binding-p form) (eq name (form-operator (second (second form)))))
           (warn-at binder "this ~s makes two variables, ~s and ~s"
                    (list (first form) (first (second form)) name)
                    :part (rest form) :hint (bare-binding-fix form)))
          ((misused-p name))
          (quoted (warn-of-quoted-variables quoted binder))
          (t (warn-at site "~s is never used" (list name) :hint (unused-hint name form))))))

(defun note-style-of-use (kind datum site)
  "The observer for *ON-USE* that looks for matters of style."
  (when (eq kind :unused)
    (note-unused datum site)))

;;; Forms

(defun fresh-data-p (form)
  "True if the value of FORM is a list or a string that nothing else is likely to be EQ to."
  (if (literal-p form)
      (typep (literal-value form) '(or cons string))
      (and (member (form-operator form) '(list cons copy-list copy-seq)) (rest form))))

(defun note-comparison (site)
  "Looks at the call of EQ or EQL at SITE."
  (let ((form (site-form site)))
    (when (some #'fresh-data-p (rest form))
      (warn-at site "~s asks whether two lists or strings are the very same object"
               (list (first form))
               :part form
               :hint (make-fix "equal compares lists and strings by their contents" "equal")))))

(defun note-clauses (site)
  "Looks for a clause of the COND at SITE that comes after the one for T."
  (let ((tail (member t (rest (site-form site)) :key #'form-operator)))
    (when (rest tail)
      (warn-at site "the clause ~s comes after T, and is never reached" (list (second tail))
               :part (rest tail) :hint "the t clause goes last"))))

(defun note-style (operator site)
  "Looks for matters of style in the form at SITE, which starts with OPERATOR."
  (when (finite-list-p (site-form site))
    (case operator
      ((eq eql) (note-comparison site))
      (cond (note-clauses site)))))

;;; A name that one file defines twice

(defvar *names-defined* nil
  "A table from (namespace name) to the position at which this file has defined the name.")

(defun defined-namespace (form)
  "Returns :FUNCTION or :VARIABLE if FORM is a definition that a file should have only once."
  (case (first form)
    ((defun defmacro) :function)
    ((defvar defconstant) (and (cddr form) :variable))))

(defun note-top-level-definition (form)
  "Warns if the top-level FORM, a proper list, defines a name that this file has defined before."
  (let* ((namespace (defined-namespace form))
         (name (second form))
         (earlier (and namespace name (symbolp name)
                       (shiftf (gethash (list namespace name) *names-defined*)
                               *top-level-position*))))
    (when earlier
      (warn-here (code-warning 'code-style-warning "~s is defined twice: also at line ~d"
                               (list name (position-line earlier)) :part 1)))))
