;;;; Reading, printing and FORMAT at their limits, and what their errors say.

(defun nested-text (depth)
  (concatenate 'string (make-string depth :initial-element #\() "x"
               (make-string depth :initial-element #\))))

(string-equal (prin1-to-string (read-from-string (nested-text 10000))) (nested-text 10000))  ;=> t
(read-from-string (nested-text 10001))                          ;!! nested more than 10,000 deep
(read-from-string (make-string 20000 :initial-element #\'))     ;!! nested more than 10,000 deep
(read-from-string "#99999999999999999999(1)")                   ;!! too large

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

(defun faulty () (format nil "~q"))
(faulty)                                  ;!! there is no directive ~q
(format nil "~a and ~a" 1)                ;!! no argument is left
(format nil "~{~a~}" 5)                   ;!! 5 is not a list
(format nil "~{a~}" '(1))                 ;!! never ends
(format nil "~{~a" '(1))                  ;!! no matching ~}
(format "~a" 1)                           ;!! format
(let ((*print-base* 99)) (prin1-to-string 1))                   ;!! radix
(let ((out (make-string-output-stream))) (close out) (princ 1 out))   ;!! is closed
