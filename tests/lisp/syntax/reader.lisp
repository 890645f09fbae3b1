;;;; Reading at its limits.

(defun nested-text (depth)
  (concatenate 'string (make-string depth :initial-element #\() "x"
               (make-string depth :initial-element #\))))

;; A browser's stack overflows sooner.
#-browser
(string-equal (prin1-to-string (read-from-string (nested-text 10000))) (nested-text 10000))  ;=> t
#-browser
(read-from-string (nested-text 10001))                          ;!! nested more than 10,000 deep
#-browser
(read-from-string (make-string 20000 :initial-element #\'))     ;!! nested more than 10,000 deep
(read-from-string "#99999999999999999999(1)")                   ;!! too large
