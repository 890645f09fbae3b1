;;;; The reader's syntax.

(defun fault (text)
  "Returns the kind of error that reading TEXT signals."
  (handler-case (read-from-string text)
    (end-of-file () :incomplete)
    (error () :wrong)))

;;; Symbols and numbers

(mapcar #'symbol-name '(abc |a b| a\b |x|y|z| 1+ + - 1e a.b 8-puzzle || été \1))
;=> ("ABC" "a b" "Ab" "xYz" "1+" "+" "-" "1E" "A.B" "8-PUZZLE" "" "ÉTÉ" "1")
(mapcar #'numberp '(1 +1 1. 1.5 .5 1e3 1d3 1/2 1+ 1/ \1 1.2.3))
;=> (t t t t t t t t nil nil nil nil)
(list #b101 #o17 #xFf #x-a/3 #36rZ)  ;=> (5 15 255 -10/3 35)
(let ((*read-base* 16)) (read-from-string "(ff 10 10. fg)"))  ;=> (255 16 10 fg) 14
(list (eq 'cl:car 'car) (eq 'cl-user::car 'car) (eq :a 'keyword:a) (eq '#:a '#:a))
;=> (t t t nil)

;;; Lists, strings, characters and arrays

'((a . b) (a b . c) (a . (b)) (a .b) ( ) (a'b"c"))
;=> ((a . b) (a b . c) (a b) (a .b) nil (a (quote b) "c"))
(map 'list #'char-code "a\"\\\n")  ;=> (97 34 92 110)
(mapcar #'char-code '(#\a #\A #\( #\) #\; #\\ #\space #\Newline #\TAB #\é))
;=> (97 65 40 41 59 92 32 10 9 233)
(list #(1 2) #4(1 2) #() #*101 #4*10 #2A((1 2) (3 4)) #0A7)
;=> (#(1 2) #(1 2 2 2) #() #*101 #*1000 #2A((1 2) (3 4)) #0A7)
(array-dimensions #3A(((1 2 3) (4 5 6))))  ;=> (1 2 3)
(defstruct point x y)
(point-y (read-from-string "#S(point :x 1 :y (2))"))  ;=> (2)

;;; Comments, features and evaluation

'(a #| b #| nested |# c |# d ; e
  f #||#)  ;=> (a d f)
'(#+common-lisp a #-common-lisp b #+(or) c #+(and) d #+(not (or no-such common-lisp)) e)
;=> (a d)
'(a #+no-such (nowhere:name #\nonesuch #.(error "no") 1/0 #S(none) ... ,x) b)  ;=> (a b)
'(#+no-such #+no-such a b c)  ;=> (c)
'(a . #+no-such b c)  ;=> (a . c)
'(1 #.(+ 1 1))  ;=> (1 2)
(let ((*read-eval* nil)) (fault "#.1"))  ;=> :wrong
(let ((*read-suppress* t)) (read-from-string "(a:b c) d"))  ;=> nil 8

;;; Labels

(let ((x '(#1=(a) #1#))) (eq (first x) (second x)))  ;=> t
(let ((x (read-from-string "#1=(a b . #1#)"))) (eq x (cddr x)))  ;=> t
(let ((x (read-from-string "#1=#(a #2=(#1# #2#))")))
  (list (eq x (first (aref x 1))) (eq (aref x 1) (second (aref x 1)))))  ;=> (t t)
(let ((x (read-from-string "#1=#S(point :x #1#)"))) (eq x (point-x x)))  ;=> t

;;; Where reading stops

(read-from-string "abc def")  ;=> abc 4
(read-from-string "abc def" t nil :preserve-whitespace t)  ;=> abc 3
(read-from-string "(a) b")  ;=> (a) 4
(read-from-string "12345" t nil :start 1 :end 3)  ;=> 23 3
(read-from-string " ; nothing" nil :none)  ;=> :none 10
(with-input-from-string (in (format nil "1~%two~%")) (list (read in) (read-line in)))
;=> (1 "two")
(with-input-from-string (in "a b ] c") (read-delimited-list #\] in))  ;=> (a b)

;;; Input that more could complete, and input that nothing could

(remove :incomplete
        (mapcar #'fault '("" "(a" "\"a" "'" "|a" "a\\" "#(" "#| a" "(a . " "#\\" "#" "`(,")))
;=> nil
(remove :wrong (mapcar #'fault '(")" "(a . )" "( . a)" "(a . b c)" "." "..." ",a" "`(,,a)" "(')"
                                 "nowhere:a" "cl:no-such" "a:b:c" "#\\nonesuch" "#b2" "#x1.5" "#*2"
                                 "#1#" "#1=#1#" "#<a>" "#t" "#2(1 2 3)" "#2A(1)" "#S(none)" "1/0")))
;=> nil
