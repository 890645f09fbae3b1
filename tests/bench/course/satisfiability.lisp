;;; DPLL on random formulas of three literals a clause, kept as lists.
(defparameter *rounds* 60)
(defvar *seed* 7)

(defun next-random (limit)
  (setf *seed* (mod (+ (* *seed* 1103515245) 12345) 2147483648))
  (mod (floor *seed* 65536) limit))

(defun random-literal (variables)
  (* (1+ (next-random variables)) (if (zerop (next-random 2)) 1 -1)))

(defun random-formula (variables clauses)
  (loop repeat clauses
        collect (remove-duplicates (loop repeat 3 collect (random-literal variables)))))

(defun assume (literal clauses)
  (mapcar (lambda (clause) (remove (- literal) clause))
          (remove-if (lambda (clause) (member literal clause)) clauses)))

(defun shortest (clauses)
  (reduce (lambda (best clause) (if (< (length clause) (length best)) clause best)) clauses))

(defun satisfiable-p (clauses)
  (cond ((null clauses) t)
        ((some #'null clauses) nil)
        (t (let ((literal (first (shortest clauses))))
             (or (satisfiable-p (assume literal clauses))
                 (satisfiable-p (assume (- literal) clauses)))))))

(format t "~d~%" (loop repeat *rounds* count (satisfiable-p (random-formula 50 213))))
