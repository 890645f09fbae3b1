;;;; COMPILE.

(funcall (compile nil '(lambda (x) (* x x))) 5)          ;=> 25
(rest (multiple-value-list (compile nil '(lambda (x) x))))              ;=> (nil nil)
(rest (multiple-value-list (compile nil '(lambda () (car 1 2)))))       ;=> (t t)
(defmacro doubtful () (warn "this is doubtful") 1)
(rest (multiple-value-list (compile nil '(lambda () (doubtful)))))      ;=> (t t)
(compile 'halve '(lambda (x) (/ x 2)))                   ;=> halve nil nil
(halve 8)                                                ;=> 4
(compile 'halve)                                         ;=> halve nil nil

;;; A handler sees the warnings, and they still count if it declines them.
(let ((seen 0))
  (handler-bind ((warning (lambda (warning) (declare (ignore warning)) (incf seen))))
    (list (rest (multiple-value-list (compile nil '(lambda () (car 1 2))))) seen)))
;=> ((t t) 1)
