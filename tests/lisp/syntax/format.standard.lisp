;;;; FORMAT's directives.

;;; Objects and characters

(format nil "~a ~s ~:a ~w" "a" "a" nil '(1 "b"))  ;=> "a \"a\" () (1 \"b\")"
(format nil "[~5a][~5@a][~5,3a][~,,2,'.a][~v,,,v@s]" 'ab 'ab 'ab 'ab 6 #\* "ab")
;=> "[AB   ][   AB][AB   ][AB..][**\"ab\"]"
(format nil "~c ~:c ~@c ~:c" #\a #\Space #\a #\Tab)  ;=> "a Space #\\a Tab"
(format nil "~d tile~:p, ~d tile~:p, ~d tr~:@p, ~d tr~:@p" 1 2 1 0)
;=> "1 tile, 2 tiles, 1 try, 0 tries"

;;; Integers

(format nil "[~5d][~5,'0d][~@d][~:d][~,,'.,2:d][~2d]" 42 42 42 -1234567 12345 12345)
;=> "[   42][00042][+42][-1,234,567][1.23.45][12345]"
(format nil "~b ~8,'0b ~o ~x ~3r ~d ~x" 5 5 8 255 5 1/2 '(10 11))
;=> "101 00000101 10 FF 12 1/2 (A B)"

;;; Floats

(format nil "~f ~f ~f ~f" 1.5 2 1/4 1e-4)  ;=> "1.5 2.0 0.25 0.0001"
(format nil "~,2f ~,2f ~,2f ~,0f ~,1f ~,2f" 3.14159 0.999 -0.001 2.5 0.25 2.675d0)
;=> "3.14 1.00 -0.00 3. 0.3 2.67"
(format nil "[~6,2f][~6,2@f][~3,2f][~4f][~3,1,,'*f][~,1,2f]" 3.14159 1 0.5 3.14159 123.0 0.256)
;=> "[  3.14][ +1.00][.50][3.14][***][25.6]"
(format nil "~,10f ~,1f" 0.1 1d20)  ;=> "0.1000000000 100000000000000000000.0"
(format nil "~$ ~3$ ~,3$ [~,,8@$] [~,,8:@$]" 2.5 2.5 2.5 2.5 2.5)
;=> "2.50 2.500 002.50 [   +2.50] [+   2.50]"
(format nil "~e ~,2e ~e [~10,2,2e]" 1500.0 0.012345 1d10 -1500.0)
;=> "1.5e+3 1.23e-2 1.0d+10 [ -1.50e+03]"

;;; Lines and columns

(format t "a~%~&b~&~2&c~3~~
           d~:
 e~@
 f")
;>> a
;>> b
;>> 
;>> c~~~d e
;>> f
(format t "a~5tb~5tc~3@td~%abcdefg~4,5th")
;>> a    b c   d
;>> abcdefg  h
(format nil "[~10<a~>][~10@<a~>][~10:@<a~>][~10<a~;b~;c~>][~10,,,'.<~a~;~a~>]" 1 2)
;=> "[         a][a         ][    a     ][a   b    c][1........2]"
(format t "~{~<~%~1,20:;~a~>~^, ~}" '(one two three four five six seven eight))
;>> ONE, TWO, THREE,
;>> FOUR, FIVE, SIX,
;>> SEVEN, EIGHT

;;; Control

(format nil "~a ~*~a ~2:*~a ~0@*~a" 1 2 3)  ;=> "1 3 2 1"
(format nil "~[a~;b~] ~[a~;b~]. ~[a~:;z~] ~:[no~;yes~] ~@[<~a>~]~@[<~a>~]" 1 5 5 t nil 7)
;=> "b . z yes <7>"
(format nil "~#[none~;~a~;~a and ~a~:;many~]" 1 2)  ;=> "1 and 2"
(format nil "~{~a~^, ~}; ~2{~a~}; ~:{(~a ~a)~:^ ~}" '(1 2 3) '(1 2 3) '((1 2) (3 4)))
;=> "1, 2, 3; 12; (1 2) (3 4)"
(format nil "~{x~:} ~{~} ~@{~a~^-~}" '() "<~a>" '(1 2) 3 4)  ;=> "x <1><2> 3-4"
(format nil "~:@{~a~^=~a;~}" '(a 1) '(b) '(c 3))  ;=> "A=1;BC=3;"
(format nil "~? ~@? ~a~^ never" "~a~a" '(1 2) "~a" 3 4)  ;=> "12 3 4"
(format nil "~(~a~) ~:(~a~) ~@(~a~) ~:@(~a~)" "aB cD" "aB cD" " aB cD" "aB cD")
;=> "ab cd Ab Cd  Ab cd AB CD"

;;; Destinations

(let ((text (make-array 0 :element-type 'character :adjustable t :fill-pointer 0)))
  (format text "~a" 1)
  (format text "~a" 2)
  text)  ;=> "12"
(format nil (formatter "<~a>") 1)  ;=> "<1>"

;;; Faults

(remove-if (lambda (control) (handler-case (not (format nil control 1)) (error () t)))
           '("~" "~q" "~a~a" "~{" "~}" "~[a" "~(a~]" "~;" "~:[a~]" "~{~a~}" "~c" "~1,2,3,4,5a" "~2*"
             "~'xd" "~?" "~37r" "~:^"))  ;=> nil

;;; ~( changes only the characters that have two cases
(map 'list #'char-code (format nil "~:@(~c~)" (code-char 181))) ;=> (181)

;;; A float that is a little less than the power of ten that it prints as
(format nil "~,3e ~g ~e" 1e-4 0.01 1e-4) ;=> "1.000e-4 1.00e-2 1.0e-4"

;;; A circular or a dotted list is read only as far as it is needed.
(defun circle (&rest items) (let ((list (copy-list items))) (nconc list list)))
(format nil "~5{~a~}" (circle 1 2))                      ;=> "12121"
(format nil "~3{~a~^, ~}" (circle 1 2))                  ;=> "1, 2, 1, "
(format nil "~3:{~a~a~:^ ~}" (circle (circle 1) '(2 3 . 4))) ;=> "11 23 11 "
(format nil "~?" "~a~2@{~a~}" (circle 1 2))              ;=> "121"
(format nil "~1{~a~^,~}" '(1 . 2))                       ;=> "1,"
(handler-case (format nil "~2{~a~}" '(1 . 2)) (error () 'refused)) ;=> refused
