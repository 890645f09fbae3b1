;;;; Which part of a form is to blame for an error, so that the caret need not stand at the whole.
;;;;
;;;; Most messages quote the part at fault, as in "each clause of case is a list, but one here is
;;;; X", and so it is among the arguments of the message. A word or a number may well stand in a
;;;; form twice, though. Code that can tell the two apart names the very cons that holds the part,
;;;; with BAD-SYNTAX-AT or, in C, raise_program_error_at.

(defun quoted-part-cell (condition form)
  "Returns the cons within FORM that holds the last part that the message of CONDITION quotes."
  (loop for argument in (reverse (rest (slot-value condition 'own-message)))
        thereis (and argument (not (eq argument (first form))) (find-cell argument form))))

(defun faulty-cell (condition form)
  "Returns the cons within FORM that holds what CONDITION complains of, or NIL for all of FORM."
  (and (consp form)
       (typecase condition
         (unknown-keyword (find-cell (unknown-keyword-given condition) form))
         (type-error (let ((datum (type-error-datum condition)))
                       (and (consp datum) (find-cell datum form))))
         (program-error (let ((cell (program-error-cell condition)))
                          (cond ((eq cell :quoted) (quoted-part-cell condition form))
                                ((null cell) nil)
                                ((find-tail (lambda (tail) (eq tail cell)) form))
                                ;; A macro has copied the part into a list of its own.
                                (t (find-cell (car cell) form))))))))

(defun fault-position (condition position site)
  "Returns the position of the part that CONDITION blames, in the form at POSITION and SITE."
  (let* ((written (written-site site))
         (cell (and written (eql (site-position written) position)
                    (faulty-cell condition (site-form written)))))
    (if cell
        (values (part-bounds position (site-form written) cell))
        position)))
