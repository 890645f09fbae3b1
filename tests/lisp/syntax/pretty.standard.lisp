;;;; The pretty printer's blocks, breaks and tabs.

(defun show (form &optional (margin 30))
  (let ((*print-right-margin* margin)) (prin1 form) (values)))

;;; Blocks, breaks and tabs

(let ((*print-right-margin* 10)) (format t "~@<;; ~@;~@{~a~^ ~}~:@>" 'aaa 'bbb 'ccc))
;>> ;; AAA
;>> ;; BBB CCC
(format t "~<a~2i~:@_b~:>" nil)
;>> a
;>>   b
(let ((*print-right-margin* 20)) (pprint-tabular nil '(a bb ccc dddd e f) t nil 6))
;>> (A     BB    CCC
;>>  DDDD  E     F)
(let ((*print-right-margin* 9) (*print-miser-width* 20)) (pprint-fill nil '(aa bb cc dd)))
;>> (AA
;>>  BB
;>>  CC
;>>  DD)
(let ((*print-length* 2)) (format t "~:<~@{~w~^ ~}~:> ~:<~@{~w~^ ~}~:>" '(1 2 3) '(1 . 2)))
;>> (1 2 ...) (1 . 2)
(let ((*print-circle* t) (ring (list 1 2))) (pprint-linear nil (nconc ring ring)))
;>> #1=(1 2 . #1#)
(let ((*print-level* 1)) (pprint-fill nil '(1 (2))))
;>> (1 #)
(let ((*print-lines* 2)) (show '((aaaa bbbb cccc dddd eeee ffff)) 12))
;>> ((AAAA BBBB
;>>   CCCC DDDD ..))

;;; Formatters

(prin1 (funcall (formatter "~a ") *standard-output* 1 2 3))
;>> 1 (2 3)
(format t "~{~} ~2,,,,1000000000000000000r" (formatter "~a") '(1 2) 17)
;>> 12 10001

;;; The spaces of a tab at the end of a line take no room.
(defun first-row (margin)
  (let ((text (with-output-to-string (out)
                (let ((*print-right-margin* margin) (*print-pretty* t))
                  (pprint-tabular out '(a bb ccc dddd eeeee f g h) t nil 8)))))
    (subseq text 0 (position #\Newline text))))
(first-row 29)                                           ;=> "(A       BB      CCC"
(first-row 30)                                           ;=> "(A       BB      CCC     DDDD"

;;; Logical blocks by hand
(defun laid-out (margin function)
  "Returns the lines that FUNCTION prints, within MARGIN."
  (let ((text (with-output-to-string (*standard-output*)
                (let ((*print-pretty* t) (*print-right-margin* margin) (*print-miser-width* nil))
                  (funcall function)))))
    (with-input-from-string (in text)
      (loop for line = (read-line in nil) while line collect line))))
(defun print-call (list)
  (pprint-logical-block (nil list :prefix "[" :suffix "]")
    (write (pprint-pop))
    (pprint-indent :block 2)
    (loop (pprint-exit-if-list-exhausted)
          (write-char #\Space)
          (pprint-newline :linear)
          (write (pprint-pop)))))
(laid-out 20 (lambda () (print-call '(move left . up)))) ;=> ("[MOVE LEFT . UP]")
(laid-out 10 (lambda () (print-call '(move left up))))   ;=> ("[MOVE" "   LEFT" "   UP]")
(laid-out 20 (lambda ()
               (pprint-logical-block (nil nil :per-line-prefix "; ")
                 (princ "a") (pprint-tab :line 6 1) (princ "b") (pprint-newline :mandatory)
                 (princ "c") (pprint-tab :section-relative 1 4) (princ "d"))))
;=> ("; a   b" "; c   d")
