;;;; Which part of a form is to blame for an error, so that the caret need not stand at the whole.
;;;;
;;;; Most messages quote the part at fault, as in "each clause of case is a list, but one here is
;;;; X", and so it is among the arguments of the message. A word or a number may well stand in a
;;;; form twice, though. Code that can tell the two apart names the very cons that holds the part,
;;;; with BAD-SYNTAX-AT or, in C, raise_program_error_at. Where a part is missing, the operator that
;;;; wants it is blamed.
;;;;
;;;; Each function here returns a CELL: the cons, within the form, whose car is the part.

;;; Arguments that do not fit

(defun wrong-keyword-cell (pairs parsed)
  "Returns the cell of the first keyword in PAIRS that has no value or is not in the lambda list
PARSED, or NIL. If each has a value, one that is computed may be any."
  (loop for cell on pairs by #'cddr
        for key = (car cell)
        when (or (null (rest cell))
                 (if (literal-p key)
                     (not (or (lambda-list-allows-other-keys parsed)
                              (member (literal-value key)
                                      (cons :allow-other-keys (named-keywords parsed)))))
                     (oddp (length pairs))))
          return cell))

(defun misfit-cell (call lambda-list)
  "Returns the cell of the first argument of CALL for which LAMBDA-LIST has no place, or that of the
operator if there are too few. Returns NIL if they fit, or if LAMBDA-LIST is itself at fault."
  (let* ((parsed (or (ignore-errors (parse-lambda-list lambda-list)) (return-from misfit-cell nil)))
         (required (length (lambda-list-required parsed)))
         (extras (nthcdr (+ required (length (lambda-list-optionals parsed))) (rest call))))
    (cond ((< (length (rest call)) required) call)
          ((lambda-list-has-keys parsed) (wrong-keyword-cell extras parsed))
          ((not (lambda-list-rest parsed)) extras))))

(defun misfit-cell-now (form site)
  "Returns the MISFIT-CELL of FORM, at SITE, for the macro or the global function that it calls."
  (let* ((name (first form))
         (operator (and (symbolp name) (not (member name (local-names site :function)))
                        (or (macro-function name (and site (site-scope site)))
                            (and (names-function-p name) (untraced (fdefinition name)))))))
    (and operator (finite-list-p form) (misfit-cell form (function-lambda-list operator)))))

;;; Parts that the error names

(defun message-arguments (condition)
  "Returns the objects that the message of CONDITION quotes."
  (or (rest (slot-value condition 'own-message))
      (and (typep condition 'simple-condition) (simple-condition-format-arguments condition))))

(defun quoted-part-cell (condition form)
  "Returns the cell within FORM of the last part that the message of CONDITION quotes."
  (loop for argument in (reverse (message-arguments condition))
        thereis (and argument (not (eq argument (first form))) (find-cell argument form))))

(defun original-cell (cell form)
  "Returns CELL if it is within FORM. Otherwise a macro has copied the part into a list of its own,
perhaps with what follows it, or has made it the start of a new part. The likeliest original is
then returned."
  (let ((part (car cell)))
    (or (and (finite-list-p form) (tailp cell form) cell)
        (find-tail (lambda (tail) (eq tail cell)) form)
        (and (consp (cdr cell))
             (find-tail (lambda (tail) (and (eql (car tail) part) (eql (cadr tail) (cadr cell))))
                        form))
        (find-cell part form)
        (and (consp part) (find-cell (car part) form)))))

;;; Any error

(defun note-met-in-compiling (condition)
  "Notes that CONDITION comes of how a form is written, and not of the values in a run."
  (setf (condition-met-in-compiling condition) t))

(push (cons 'error #'note-met-in-compiling) *deferring-handlers*)

(defun malformed-cell (condition form)
  "Returns the cell within FORM of what the compiler has complained of, by CONDITION. Returns NIL if
the message quotes all of FORM, as it does of a list that is no call."
  (cond ((member form (message-arguments condition)) nil)
        ((and (typep condition 'program-error) (null (program-error-cell condition))) form)
        ((and (typep condition 'type-error) (find-cell (type-error-datum condition) form)))
        ((quoted-part-cell condition form))
        ((and (member nil (message-arguments condition)) (find-cell nil form)))
        (t form)))

(defun faulty-cell (condition form site)
  "Returns the cell within FORM of what CONDITION complains of, or NIL for all of FORM. SITE is that
of FORM, or NIL."
  (and (consp form)
       (let ((named (and (typep condition 'program-error) (program-error-cell condition))))
         (cond ((consp named) (original-cell named form))
               ((and (typep condition 'program-error) (misfit-cell-now form site)))
               ((condition-met-in-compiling condition) (malformed-cell condition form))
               ((typep condition 'unknown-keyword)
                (find-cell (unknown-keyword-given condition) form))
               ((eq named :quoted) (quoted-part-cell condition form))
               ((and (typep condition 'type-error) (consp (type-error-datum condition)))
                (find-cell (type-error-datum condition) form))))))

(defun fault-position (condition position site)
  "Returns the position of the part that CONDITION blames, in the form at POSITION and SITE."
  (let* ((written (written-site site))
         (cell (and written (eql (site-position written) position)
                    (faulty-cell condition (site-form written) written))))
    (if cell
        (values (part-bounds position (site-form written) cell))
        position)))
