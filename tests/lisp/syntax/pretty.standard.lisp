;;;; The pretty printer, and readtables in reading and printing.

(defun show (form &optional (margin 30))
  (let ((*print-right-margin* margin)) (prin1 form) (values)))

;;; Code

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

;;; Dispatch tables and formatters

(let ((*print-pprint-dispatch* (copy-pprint-dispatch nil)))
  (set-pprint-dispatch 'integer (lambda (out n) (format out "~r" n)))
  (set-pprint-dispatch '(eql 0) (lambda (out n) (declare (ignore n)) (princ "_" out)) 1)
  (prin1 '(1 0 #(2))))
;>> (one _ #(two))
(prin1 (funcall (formatter "~a ") *standard-output* 1 2 3))
;>> 1 (2 3)
(format t "~{~} ~2,,,,1000000000000000000r" (formatter "~a") '(1 2) 17)
;>> 12 10001

;;; Readtables

(let ((*readtable* (copy-readtable nil)))
  (set-macro-character #\] (get-macro-character #\)))
  (set-macro-character #\[ (lambda (in open) (declare (ignore open)) (cons :v (read-delimited-list #\] in t))))
  (set-dispatch-macro-character #\# #\? (lambda (in letter n) (list letter n (read in t nil t))))
  (prin1 (read-from-string "([1 [2]] #3?x)")))
;>> ((:V 1 (:V 2)) (#\? 3 X))
(dolist (mode '(:upcase :downcase :preserve :invert))
  (let ((*readtable* (copy-readtable nil)))
    (setf (readtable-case *readtable*) mode)
    (format t "~s ~s~%" '(|AB| |ab| |Ab|) (mapcar #'string (read-from-string "(AB ab Ab)")))))
;>> (AB |ab| |Ab|) ("AB" "AB" "AB")
;>> (|AB| AB |Ab|) ("ab" "ab" "ab")
;>> (AB ab Ab) ("AB" "ab" "Ab")
;>> (ab AB Ab) ("ab" "AB" "Ab")
(let ((bits (make-array '(1 2) :element-type 'bit :initial-element 1)))
  (prin1 (array-element-type (read-from-string (write-to-string bits :readably t)))))
;>> BIT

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
(let ((table (copy-pprint-dispatch nil)))
  (set-pprint-dispatch 'ratio (lambda (out ratio) (princ (float ratio) out)) 0 table)
  (multiple-value-bind (printer found) (pprint-dispatch 1/2 table)
    (list (with-output-to-string (out) (funcall printer out 1/4)) found
          (nth-value 1 (pprint-dispatch 1 table)))))     ;=> ("0.25" t nil)
