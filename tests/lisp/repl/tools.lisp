;;;; TIME and DISASSEMBLE.

(load "../reports")

;;; TIME
(let ((*trace-output* (make-broadcast-stream))) (time (floor 7 2))) ;=> 3 1
(mentions (printed (time (ida* '(1 0 2 3)))) "real time" "generated" "ida*") ;=> T
(mentions (printed (time (+ 1 2))) "generated") ;=> NIL
(let ((text (printed (time (sleep 0.05)))))
  (>= (read-from-string text t nil :start 1) 0.05)) ;=> T

;;; DISASSEMBLE
(disassemble '(lambda (x) (cons x 1)))
;>> ;   0  cons_constant        r1 <- r0 1
;>> ;   1  return               r1
