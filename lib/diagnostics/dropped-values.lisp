;;;; Warnings of values that a function works out and then drops.
;;;;
;;;; A ) that comes too early often leaves code that runs: it ends a sum or an IF, and the rest
;;;; becomes the next form of the body. The compiler tells us of each form of a body whose value is
;;;; not wanted, and we follow it down to the calls that give that value.

(defparameter *functions-without-effects*
  '((:value + - * / 1+ 1- abs min max mod rem floor ceiling round truncate sqrt isqrt expt gcd lcm
     = /= < > <= >= eq eql equal equalp string= string< char= not null atom consp listp numberp
     symbolp zerop plusp minusp evenp oddp
     car cdr caar cadr cdar cddr caddr cdddr first second third fourth fifth rest last nth nthcdr
     elt aref svref char gethash getf assoc member length position find count slot-value
     list list* make-list make-array vector copy-list copy-seq copy-tree)
    (:new-list cons acons append reverse butlast subseq adjoin union intersection set-difference
     remove remove-if remove-if-not remove-duplicates substitute subst sublis concatenate)
    (:changed-list sort stable-sort nreverse delete delete-if delete-if-not delete-duplicates))
  "The functions that are called only for what they return, by its kind. A :NEW-LIST is one that a
beginner may take for a change to the old. A :CHANGED-LIST is made of the old one's conses, so a
program that drops it may happen to work, and only a check speaks of it.")

(loop for (kind . names) in *functions-without-effects*
      do (dolist (name names) (set-info name :result-kind kind)))

(defun structure-accessor-p (name)
  "True if NAME still reads a slot, as DEFSTRUCT made it."
  (let ((reader (info name :structure-accessor)))
    (and reader (names-function-p name) (eq reader (fdefinition name)))))

(defun result-kind (form site)
  "Returns the kind of the result of FORM, within SITE, if it is a call that does nothing else."
  (let* ((name (form-operator form))
         (kind (and (symbolp name)
                    (cond ((and (info name :result-kind) (built-in-p name))
                           (info name :result-kind))
                          ((structure-accessor-p name) :value)))))
    (and kind
         (or (not (eq kind :changed-list)) (checking-p))
         (not (member name (local-names site :function)))
         kind)))

(defun result-cells (form)
  "Returns the conses that hold the forms which give FORM its value, if it is a standard form that
only passes a value on."
  (flet ((last-after (count list)
           (and (finite-list-p list) (last (nthcdr count list)))))
    (and (consp form)
         (finite-list-p form)
         (remove nil (case (first form)
                       (if (list (nthcdr 2 form) (nthcdr 3 form)))
                       ((progn and or) (list (last-after 1 form)))
                       ((when unless let let*) (list (last-after 2 form)))
                       (multiple-value-bind (list (last-after 3 form)))
                       (cond (loop for clause in (rest form) collect (last-after 1 clause)))
                       (case (loop for clause in (cddr form) collect (last-after 1 clause))))))))

(defun idle-call-cell (cell site)
  "Returns the cons that holds a call without effects in which the car of CELL may end, or NIL."
  (if (result-kind (car cell) site)
      cell
      (some (lambda (result) (idle-call-cell result site)) (result-cells (car cell)))))

(defun idle-choice-p (form)
  "True if FORM is a conditional that only chooses among constants, such as (if (null l) 0)."
  (and (finite-list-p form)
       (case (first form)
         ((if when unless) (and (cddr form) (every #'literal-p (cddr form))))
         (cond (and (rest form)
                    (every (lambda (clause)
                             (and (typep clause '(cons t (cons t null)))
                                  (literal-p (second clause))))
                           (rest form)))))))

(defun users-macro-p (name)
  "True if NAME is a macro that tilelisp did not define."
  (let ((expander (and (symbolp name) (macro-function name))))
    (and expander (not (library-function-p expander)))))

(defun dropped-on-purpose-p (site)
  "True if the form at SITE may be there to be timed or to fail, or is a macro's to dispose of."
  (some (lambda (form)
          (or (member (form-operator form)
                      '(time ignore-errors handler-case handler-bind macrolet symbol-macrolet))
              (users-macro-p (form-operator form))))
        (enclosing-forms site)))

(defun note-dropped-value (site)
  "Notes that the value of the form at SITE is dropped, if it seems to have no other purpose."
  (let ((form (site-form site)))
    (when (and (or (idle-call-cell (list form) site) (idle-choice-p form))
               (in-function-p site))
      (keep-candidate :dropped nil site))))

(defun dropped-value-hint (call kind)
  "Returns the hint for a CALL, with a result of KIND, whose value is dropped."
  (if (member kind '(:new-list :changed-list))
      (format nil "to keep it, write (setf variable (~(~s~) ...))" (first call))
      "only the last form of a body gives its value; check for a ) that comes too early"))

(defun judge-dropped-value (site)
  "Returns a warning if the form at SITE still works out a value in vain."
  (let* ((whole (list (site-form site)))
         (cell (idle-call-cell whole site))
         (call (car (or cell whole))))
    (and (or cell (idle-choice-p call))
         (not (dropped-on-purpose-p site))
         (code-warning 'code-style-warning "the result of ~s is thrown away" (list (first call))
                       :part (and (not (eq cell whole)) cell)
                       :hint (dropped-value-hint call (result-kind call site))))))
