;;;; Printing at its limits, and what its errors say.

(let ((*print-pretty* nil))
  (length (prin1-to-string (make-list 1000000 :initial-element 1))))  ;=> 2000001
(let ((deep nil))
  (dotimes (i 3000000) (setq deep (list deep)))
  (handler-case (prin1 deep (make-broadcast-stream))
    (storage-condition () :too-deep)))                          ;=> :too-deep

(prin1-to-string '`(, @a , .b ,c))        ;=> "`(, @A , .B ,C)"

;; A space character at the end of a filled line is not trimmed away.
(remove #\Space (read-from-string (prin1-to-string (make-list 50 :initial-element #\Space))))
;=> nil

;; Faults
(let ((*print-base* 99)) (prin1-to-string 1))                   ;!! radix
(let ((out (make-string-output-stream))) (close out) (princ 1 out))   ;!! is closed
