;;;; COMPILE.

(funcall (compile nil '(lambda (x) (* x x))) 5)          ;=> 25
(rest (multiple-value-list (compile nil '(lambda (x) x))))              ;=> (nil nil)
(rest (multiple-value-list (compile nil '(lambda () (car 1 2)))))       ;=> (t t)
(defmacro doubtful () (warn "this is doubtful") 1)
(rest (multiple-value-list (compile nil '(lambda () (doubtful)))))      ;=> (t t)
(compile 'halve '(lambda (x) (/ x 2)))                   ;=> halve nil nil
(halve 8)                                                ;=> 4
(compile 'halve)                                         ;=> halve nil nil
