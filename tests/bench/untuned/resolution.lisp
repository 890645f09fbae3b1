;;; Propositional resolution, which shows that five pigeons do not fit into four holes.
(defparameter *rounds* 30)

(defun sits (pigeon hole) (intern (format nil "P~d-~d" pigeon hole)))
(defun negate (literal) (if (consp literal) (second literal) (list 'not literal)))

(defun pigeon-clauses (holes)
  (append (loop for pigeon to holes collect (loop for hole below holes collect (sits pigeon hole)))
          (loop for hole below holes
                append (loop for one to holes
                             append (loop for other below one
                                          collect (list (negate (sits one hole)) (negate (sits other hole))))))))

(defun has-p (literal clause) (member literal clause :test #'equal))
(defun tautology-p (clause) (some (lambda (literal) (has-p (negate literal) clause)) clause))

(defun add-clause (clause clauses)
  (if (or (tautology-p clause) (some (lambda (old) (subsetp old clause :test #'equal)) clauses))
      clauses
      (cons clause (remove-if (lambda (old) (subsetp clause old :test #'equal)) clauses))))

(defun eliminate (symbol clauses)
  (let ((opposite (negate symbol))
        (kept (remove-if (lambda (clause) (or (has-p symbol clause) (has-p (negate symbol) clause))) clauses)))
    (dolist (one clauses kept)
      (dolist (other (and (has-p symbol one) clauses))
        (when (has-p opposite other)
          (setf kept (add-clause (union (remove symbol one) (remove opposite other :test #'equal) :test #'equal)
                                 kept)))))))

(defun refute (holes)
  (let ((clauses (pigeon-clauses holes)))
    (loop for pigeon to holes
          sum (loop for hole below holes
                    do (setf clauses (eliminate (sits pigeon hole) clauses))
                    sum (length clauses)))))

(format t "~d~%" (loop repeat *rounds* sum (refute 4)))
