;;;; Reading at its limits.

(defun nested-text (depth)
  (concatenate 'string (make-string depth :initial-element #\() "x"
               (make-string depth :initial-element #\))))

(string-equal (prin1-to-string (read-from-string (nested-text 10000))) (nested-text 10000))  ;=> t
(read-from-string (nested-text 10001))                          ;!! nested more than 10,000 deep
(read-from-string (make-string 20000 :initial-element #\'))     ;!! nested more than 10,000 deep
(read-from-string "#99999999999999999999(1)")                   ;!! too large
