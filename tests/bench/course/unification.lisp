;;; Type inference for a small functional language, by unification with substitutions as alists.
(defparameter *rounds* 700)
(defvar *counter* 0)

(defun fresh-variable () (incf *counter*))

(defun resolve (type bindings)
  (let ((binding (and (integerp type) (assoc type bindings))))
    (if binding (resolve (cdr binding) bindings) type)))

(defun occurs-p (variable type bindings)
  (let ((type (resolve type bindings)))
    (or (eql variable type)
        (and (consp type) (some (lambda (part) (occurs-p variable part bindings)) (rest type))))))

(defun unify (one other bindings)
  (let ((one (resolve one bindings)) (other (resolve other bindings)))
    (cond ((eql one other) bindings)
          ((integerp one) (if (occurs-p one other bindings) (throw 'clash nil) (acons one other bindings)))
          ((integerp other) (unify other one bindings))
          ((and (consp one) (consp other))
           (unify (third one) (third other) (unify (second one) (second other) bindings)))
          (t (throw 'clash nil)))))

(defun infer (term scope bindings)
  (etypecase term
    (number (values 'number bindings))
    (symbol (values (cdr (assoc term scope)) bindings))
    (cons (let ((new (fresh-variable)))
            (if (eq (first term) 'fn)
                (multiple-value-bind (body bindings)
                    (infer (third term) (acons (second term) new scope) bindings)
                  (values `(-> ,new ,body) bindings))
                (multiple-value-bind (function bindings) (infer (first term) scope bindings)
                  (multiple-value-bind (argument bindings) (infer (second term) scope bindings)
                    (values new (unify function `(-> ,argument ,new) bindings)))))))))

(defun numeral (n)
  (if (zerop n) '(fn f (fn x x)) `((fn n (fn f (fn x (f ((n f) x))))) ,(numeral (1- n)))))

(format t "~d~%"
        (loop repeat *rounds*
              sum (loop for n below 20
                        for term = (if (= 4 (mod n 5)) `(,(numeral n) 1) (numeral n))
                        sum (length (catch 'clash (nth-value 1 (infer term '() '())))))))
