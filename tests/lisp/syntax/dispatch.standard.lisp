;;;; Tables that say how each type is printed.

(let ((*print-pprint-dispatch* (copy-pprint-dispatch nil)))
  (set-pprint-dispatch 'integer (lambda (out n) (format out "~r" n)))
  (set-pprint-dispatch '(eql 0) (lambda (out n) (declare (ignore n)) (princ "_" out)) 1)
  (prin1 '(1 0 #(2))))
;>> (one _ #(two))

(let ((table (copy-pprint-dispatch nil)))
  (set-pprint-dispatch 'ratio (lambda (out ratio) (princ (float ratio) out)) 0 table)
  (multiple-value-bind (printer found) (pprint-dispatch 1/2 table)
    (list (with-output-to-string (out) (funcall printer out 1/4)) found
          (nth-value 1 (pprint-dispatch 1 table)))))     ;=> ("0.25" t nil)
