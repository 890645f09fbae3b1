;;;; Code is laid out as SBCL lays it out.

(defun show (form &optional (margin 30))
  (let ((*print-right-margin* margin)) (prin1 form) (values)))

(show '(let ((a 1) (b (f 2))) (print a) b))
;>> (LET ((A 1) (B (F 2)))
;>>   (PRINT A)
;>>   B)
(show '(defun f (a b &optional c) "doc" (when (> a b) (print a) (print b)) (if a b c)))
;>> (DEFUN F (A B &OPTIONAL C)
;>>   "doc"
;>>   (WHEN (> A B)
;>>     (PRINT A)
;>>     (PRINT B))
;>>   (IF A
;>>       B
;>>       C))
(show '(flet ((f (x) (g x))) (case x (1 'a) ((2 3) 'b) (otherwise 'c))))
;>> (FLET ((F (X)
;>>          (G X)))
;>>   (CASE X
;>>     (1 'A)
;>>     ((2 3) 'B)
;>>     (OTHERWISE 'C)))
(show '(loop for x in list when (oddp x) collect x))
;>> (LOOP FOR X IN LIST
;>>       WHEN (ODDP X)
;>>       COLLECT X)
(show '(do ((i 0 (1+ i)) (j 1)) ((= i 10) j) (setf a 1 b 2)))
;>> (DO ((I 0 (1+ I))
;>>      (J 1))
;>>     ((= I 10) J)
;>>   (SETF A 1
;>>         B 2))
(show '(tagbody top (print 1) (go top) end (print 2)))
;>> (TAGBODY
;>>  TOP
;>>   (PRINT 1)
;>>   (GO TOP)
;>>  END
;>>   (PRINT 2))
(show '((let) (let x y) (if) (when . 3)) 80)
;>> ((LET)
;>>  (LET X
;>>    Y)
;>>  (IF) (WHEN . 3))
(defmacro with-board ((name) &body body) `(let (,name) ,@body))
(show '(with-board (board) (print board) (print board)))
;>> (WITH-BOARD (BOARD)
;>>   (PRINT BOARD)
;>>   (PRINT BOARD))
