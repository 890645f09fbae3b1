;;;; Where LOOP accepts more than in SBCL.

(loop for i from 9 by -4 while (plusp i) collect i)       ;=> (9 5 1)
(loop for x in '(1 2) sum x into s finally return s)      ;=> 3
(loop for x in '(1 2 3) collect x for i below 2)          ;=> (1 2)
(loop (for i from 1 to 3) (print i))                      ;!! take no parentheses

;;; As in CLISP, DO takes atoms
(loop for i below 3 if (oddp i) collect i else do nil) ;=> (1)
(loop for i below 3 do (1+ i) "a remark" t sum i) ;=> 3
(loop for i below 2 if (oddp i) do () end) ;=> NIL
(let ((total 0)) (loop for i below 3 do (incf total i) total)) ;=> NIL
(loop for i below 3 do (1+ i) colect i) ;!! COLECT
