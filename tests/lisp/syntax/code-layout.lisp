;;;; The layouts of code leave backquotes and commas as they were written.

(defun laid-out (form)
  (let ((*print-pretty* t)
        (*print-right-margin* 80))
    (prin1-to-string form)))

;;; A comma where a layout expects a list
(laid-out '`(typecase x ,@clauses))             ;=> "`(TYPECASE X ,@CLAUSES)"
(laid-out '`(case x ,clause (t 1)))             ;=> "`(CASE X ,CLAUSE (T 1))"
(laid-out '`(dolist ,head x))                   ;=> "`(DOLIST ,HEAD X)"
(laid-out '`(defun ,name ,parameters ,@body))   ;=> "`(DEFUN ,NAME ,PARAMETERS ,@BODY)"
(laid-out '`(lambda ,(reverse names) x))        ;=> "`(LAMBDA ,(REVERSE NAMES) X)"
(laid-out '`(do ,variables ,end))               ;=> "`(DO ,VARIABLES ,END)"
(laid-out '`(let ,bindings))                    ;=> "`(LET ,BINDINGS)"
(laid-out '`(let (,@bindings)))                 ;=> "`(LET (,@BINDINGS))"
(laid-out '`(flet (,@functions)))               ;=> "`(FLET (,@FUNCTIONS))"

;;; A comma after a dot
(laid-out '`(when x . ,body))                   ;=> "`(WHEN X . ,BODY)"
(laid-out '`(lambda (a . ,more) a))             ;=> "`(LAMBDA (A . ,MORE) A)"
(laid-out '`(loop repeat 2 . ,clauses))         ;=> "`(LOOP REPEAT 2 . ,CLAUSES)"
(laid-out '(tagbody 1 . 2))                     ;=> "(TAGBODY 1 . 2)"

;;; A program's own layout, which is also given the commas themselves
(let ((*print-pprint-dispatch* (copy-pprint-dispatch)))
  (set-pprint-dispatch 'cons #'pprint-fill)
  (laid-out '`(a ,b ,@(c d) . ,e)))             ;=> "`(A ,B ,@(C D) . ,E)"

;;; A macro's body is indented by 2, whatever else its lambda list has.
(defmacro twice (&whole form name &optional (count 2) &environment environment &body body)
  (list form name count environment body))
(let ((*print-right-margin* 24))
  (prin1 '(twice a 3 (print 1) (print 2))))
;>> (TWICE A 3
;>>   (PRINT 1)
;>>   (PRINT 2))
