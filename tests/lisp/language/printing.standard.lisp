;;;; The variables that control the printer.

(let ((*print-base* 16)) (prin1-to-string '(255 1/16)))  ;=> "(FF 1/10)"
(let ((*print-radix* t)) (prin1-to-string '(10 1/2)))    ;=> "(10. #10r1/2)"
(let ((*print-base* 2) (*print-radix* t)) (prin1-to-string 5)) ;=> "#b101"
(let ((*print-case* :capitalize)) (prin1-to-string '(one-two |a|))) ;=> "(One-Two |a|)"
(let ((*print-escape* nil)) (write-to-string '("a" #\b :c))) ;=> "(a b C)"
(let ((*print-gensym* nil)) (prin1-to-string (make-symbol "G"))) ;=> "G"
(let ((*print-array* nil)) (list (subseq (prin1-to-string #(1)) 0 2) (prin1-to-string "a")))
;=> ("#<" "\"a\"")
(let ((*print-readably* t) (*print-length* 1)) (prin1-to-string '(1 2))) ;=> "(1 2)"
(handler-case (let ((*print-readably* t)) (prin1-to-string *standard-output*))
  (print-not-readable (e) (streamp (print-not-readable-object e)))) ;=> t

;;; A format string that is changed means what it says now.
(let ((control (copy-seq "<~a>")))
  (list (format nil control "x")
        (format nil (replace control "[~s]") "x")))
;=> ("<x>" "[\"x\"]")
