;;;; Warnings that come of knowing a value from the source: a constant that the code changes, and a
;;;; float where an index is needed. A value is followed through the variables of a LET, so long as
;;;; nothing assigns them, and no further.

(defun assigned-variables (form)
  "Returns the places that the list FORM itself assigns."
  (case (first form)
    ((setq setf psetq psetf) (loop for place in (rest form) by #'cddr collect place))
    ((incf decf pop) (list (second form)))
    ((push pushnew) (list (third form)))
    (rotatef (rest form))
    (shiftf (butlast (rest form)))
    (multiple-value-setq (and (finite-list-p (second form)) (second form)))))

(defun may-assign-p (form name harmless)
  "True if FORM may assign the variable NAME, other than in one of the forms HARMLESS."
  (and (consp form)
       (finite-list-p form)
       (not (eq (first form) 'quote))
       (or (and (not (member form harmless))
                (or (member name (assigned-variables form))
                    (and (users-macro-p (first form)) (member name form))))
           (some (lambda (part) (may-assign-p part name harmless)) form))))

(defun visible-binding (name form inner-form)
  "Returns the binding of NAME in FORM, if that is a LET or LET* and its INNER-FORM can see it."
  (let* ((bindings (and (member (form-operator form) '(let let*)) (finite-list-p (second form))
                        (remove-if-not (lambda (binding) (typep binding '(cons t cons)))
                                       (second form))))
         (own (member name bindings :key #'first))
         (too-early (if (eq (form-operator form) 'let) bindings (ldiff bindings (rest own)))))
    (and (not (find inner-form too-early :key #'second))
         (first own))))

(defun fixed-binding (name site)
  "Returns the binding (name value) that still gives the variable NAME its value at SITE, and the
site of its LET; or NIL."
  (when (and (symbolp name) (= (count name (local-names site :variable)) 1))
    (loop for inner = site then outer
          for outer = (site-outer inner)
          while outer
          do (let ((binding (visible-binding name (site-form outer) (site-form inner))))
               (when binding
                 (return (and (not (may-assign-p (site-form outer) name (enclosing-forms site)))
                              (values binding outer))))))))

;;; Constants that are changed

(defparameter *destructive-functions*
  '((1 sort stable-sort nreverse nbutlast nconc rplaca rplacd fill replace)
    (2 delete delete-if delete-if-not))
  "The number of an argument, and the functions that may change it.")

(defparameter *accessors*
  '((1 car cdr caar cadr cdar cddr caddr first second third fourth fifth rest last
     elt aref svref char)
    (2 nth nthcdr assoc member))
  "The number of an argument, and the functions that return a part of it.")

(loop for (number . names) in *destructive-functions*
      do (dolist (name names) (set-info name :changed-argument number)))

(loop for (number . names) in *accessors*
      do (dolist (name names) (set-info name :accessed-argument number)))

(defun accessed-cell (form)
  "If FORM gets a part of something, as (car x) does, returns the cons that holds that thing."
  (let* ((name (form-operator form))
         (number (and (symbolp name) (info name :accessed-argument))))
    (and number (finite-list-p form) (nthcdr number form))))

(defun changed-cells (operator form)
  "Returns the conses that hold what FORM, which starts with OPERATOR, changes the insides of."
  (case operator
    ((setf psetf incf decf pop push pushnew rotatef shiftf)
     (and (finite-list-p form) (remove nil (mapcar #'accessed-cell (assigned-variables form)))))
    (t (let ((number (info operator :changed-argument)))
         (and number (finite-list-p form) (nthcdr number form) (built-in-p operator)
              (list (nthcdr number form)))))))

(defun changeable-constant-p (form)
  "True if FORM is a list or an array, with something in it, that is written out in the source."
  (and (literal-p form)
       (let ((value (literal-value form)))
         (or (consp value) (and (arrayp value) (plusp (array-total-size value)))))))

(defun fresh-copy-form (constant)
  "Returns a form that makes a new object like the one that the form CONSTANT stands for."
  (let ((value (literal-value constant)))
    (cond ((vectorp value) `(copy-seq ,constant))
          ((arrayp value) `(make-array ',(array-dimensions value)))
          ((and (finite-list-p value) (every #'atom value))
           `(list ,@(loop for item in value collect (if (literal-p item) item `',item))))
          (t `(copy-tree ,constant)))))

(defun warn-of-changed-constant (cell site changer)
  "Warns that the constant in CELL, within the form at SITE, is changed by the operator CHANGER."
  (let ((copy (fresh-copy-form (car cell))))
    (warn-at site "~s changes this constant, so the next call starts with the changed one"
             (list changer)
             :part cell
             :hint (if (eq (first copy) 'make-array)
                       "make a new one each time, with make-array"
                       (rewriting-fix "make a new one each time: ~a" copy :blamed)))))

(defun note-changed-constant (operator site)
  "Warns if the form at SITE, which starts with OPERATOR, changes a constant of a function's."
  (dolist (cell (changed-cells operator (site-form site)))
    (loop while (accessed-cell (car cell))
          do (setq cell (accessed-cell (car cell))))
    (multiple-value-bind (binding let-site) (fixed-binding (car cell) site)
      (let ((cell (if binding (rest binding) cell))
            (site (if binding let-site site)))
        (when (and (changeable-constant-p (car cell)) (in-function-p site) (written-p site))
          (warn-of-changed-constant cell site operator))))))

;;; Floats as indexes

(defparameter *index-arguments*
  '(((1) nth nthcdr make-list make-array)
    ((2) elt svref char last butlast)
    ((2 3) subseq aref))
  "The numbers of some arguments, and the functions that need integers there.")

(loop for (numbers . names) in *index-arguments*
      do (dolist (name names) (set-info name :index-arguments numbers)))

(defun float-origin (form site &optional followed)
  "Returns the float or the call that makes FORM, within SITE, sure to give a float; or NIL.
FOLLOWED lists the variables whose values have led here."
  (let ((operator (and (finite-list-p form) (form-operator form))))
    (cond ((floatp form) form)
          ((symbolp form)
           (let ((binding (and (not (member form followed)) (fixed-binding form site))))
             (and binding (float-origin (second binding) site (cons form followed)))))
          ((not (and operator (symbolp operator) (built-in-p operator))) nil)
          ((eq operator 'float) form)
          ((member operator '(sqrt log exp)) (and (not *clisp*) form))
          ((member operator '(+ - * / 1+ 1- abs mod rem))
           (some (lambda (argument) (float-origin argument site followed)) (rest form))))))

(defun float-index-hint (origin cell)
  "Returns the hint for the index in CELL, which ORIGIN makes a float."
  (if (eq (form-operator origin) 'sqrt)
      (make-fix "sqrt gives a float, even for 9; isqrt gives an integer" "isqrt" origin)
      (rewriting-fix "make an integer of it: ~a" `(round ,(car cell)) :blamed)))

(defun note-float-index (operator site)
  "Warns if the call at SITE, of OPERATOR, has a float where it needs an integer."
  (let ((form (site-form site)))
    (dolist (number (info operator :index-arguments))
      (let* ((cell (and (finite-list-p form) (nthcdr number form)))
             (origin (and cell (not (literal-p (car cell))) (float-origin (car cell) site))))
        (when (and origin (built-in-p operator))
          (keep-candidate :warning
                          (code-warning 'code-warning
                                        "the ~:r argument of ~s must be an integer, but is a float"
                                        (list number operator)
                                        :part cell
                                        :cause (make-condition 'type-error :datum 0.0
                                                                           :expected-type 'integer)
                                        :hint (float-index-hint origin cell))
                          site))))))
