;;;; The examples that HELP shows for the standard names that a first course uses. Each is a test
;;;; script, which tests/cli/help.sh runs. Our own functions have theirs in their docstrings.

(defun add-example (name &rest lines)
  "Makes LINES the example of the operator NAME."
  (set-info name :example lines))

;;; Definitions and variables

(add-example 'defun
  "(defun square (n) (* n n))"
  "(square 5) ;=> 25")
(add-example 'defvar
  "(defvar *moves* 0)"
  "(defvar *moves* 9) ; leaves the value alone, since there is one"
  "*moves* ;=> 0")
(add-example 'defparameter
  "(defparameter *goal* '(0 1 2 3))"
  "*goal* ;=> (0 1 2 3)")
(add-example 'defconstant
  "(defconstant +width+ 3)"
  "(* +width+ +width+) ;=> 9")
(add-example 'defmacro
  "(defmacro zero (place) `(setf ,place 0))"
  "(let ((n 5)) (zero n) n) ;=> 0")
(add-example 'macroexpand-1
  "(defmacro doubled (x) `(* 2 ,x))"
  "(values (macroexpand-1 '(doubled 4))) ;=> (* 2 4)")
(add-example 'defstruct
  "(defstruct node board (cost 0))"
  "(node-cost (make-node :board '(1 0 2 3) :cost 4)) ;=> 4")
(add-example 'defclass
  "(defclass point () ((x :initarg :x :accessor point-x)))"
  "(point-x (make-instance 'point :x 3)) ;=> 3")
(add-example 'defmethod
  "(defmethod size ((thing list)) (length thing))"
  "(size '(a b)) ;=> 2")
(add-example 'let "(let ((x 1) (y 2)) (+ x y)) ;=> 3")
(add-example 'let* "(let* ((x 2) (y (* x 10))) (+ x y)) ;=> 22")
(add-example 'setq "(let ((x 1)) (setq x (+ x 1)) x) ;=> 2")
(add-example 'setf "(let ((row (list 1 2 3))) (setf (second row) 0) row) ;=> (1 0 3)")
(add-example 'incf "(let ((total 10)) (incf total 5) total) ;=> 15")
(add-example 'decf "(let ((left 10)) (decf left) left) ;=> 9")
(add-example 'rotatef
  "(let ((row (list 1 2 3))) (rotatef (first row) (third row)) row) ;=> (3 2 1)")
(add-example 'quote "'(+ 1 2) ;=> (+ 1 2)")
(add-example 'eval "(eval '(+ 1 2)) ;=> 3")
(add-example 'values "(multiple-value-list (values 1 2)) ;=> (1 2)")
(add-example 'multiple-value-bind
  "(multiple-value-bind (row column) (floor 7 3) (list row column)) ;=> (2 1)")
(add-example 'destructuring-bind
  "(destructuring-bind (row column) '(2 1) (+ (* 3 row) column)) ;=> 7")

;;; Functions

(add-example 'lambda "(mapcar (lambda (n) (* n n)) '(1 2 3)) ;=> (1 4 9)")
(add-example 'function "(funcall #'+ 1 2) ;=> 3")
(add-example 'funcall "(let ((choose #'max)) (funcall choose 3 8)) ;=> 8")
(add-example 'apply "(apply #'+ '(1 2 3)) ;=> 6")
(add-example 'flet "(flet ((square (n) (* n n))) (+ (square 3) (square 4))) ;=> 25")
(add-example 'labels "(labels ((sum (n) (if (= n 0) 0 (+ n (sum (- n 1)))))) (sum 4)) ;=> 10")

;;; Choosing and repeating

(add-example 'if "(if (> 3 2) 'yes 'no) ;=> YES")
(add-example 'cond
  "(let ((n 0))"
  "  (cond ((< n 0) 'negative)"
  "        ((= n 0) 'zero)"
  "        (t 'positive))) ;=> ZERO")
(add-example 'case
  "(case 'left"
  "  (up -3)"
  "  ((left right) 1)"
  "  (otherwise 0)) ;=> 1")
(add-example 'when
  "(when (> 3 2) 'yes) ;=> YES"
  "(when (< 3 2) 'yes) ;=> NIL")
(add-example 'unless "(unless (< 3 2) 'yes) ;=> YES")
(add-example 'and
  "(and 1 2 3) ;=> 3"
  "(and 1 nil 3) ;=> NIL")
(add-example 'or "(or nil 2 3) ;=> 2")
(add-example 'not "(not (> 3 2)) ;=> NIL")
(add-example 'progn "(progn 1 2 3) ;=> 3")
(add-example 'dolist "(let ((total 0)) (dolist (n '(1 2 3) total) (incf total n))) ;=> 6")
(add-example 'dotimes "(let ((seen '())) (dotimes (i 3 seen) (push i seen))) ;=> (2 1 0)")
(add-example 'do
  "(do ((n 1 (* n 2))"
  "     (steps 0 (+ steps 1)))"
  "    ((> n 100) steps)) ;=> 7")
(add-example 'loop
  "(loop for n from 1 to 4 collect (* n n)) ;=> (1 4 9 16)"
  "(loop for n in '(3 8 5) when (oddp n) sum n) ;=> 8")
(add-example 'return "(dolist (n '(1 4 5)) (when (evenp n) (return n))) ;=> 4")
(add-example 'return-from
  "(defun sign (n) (when (< n 0) (return-from sign 'minus)) 'plus)"
  "(sign -2) ;=> MINUS")
(add-example 'error
  "(handler-case (error \"no tile ~a\" 9) (error (c) (princ-to-string c))) ;=> \"no tile 9\"")
(add-example 'handler-case
  "(handler-case (parse-integer \"nine\") (error () 'no-number)) ;=> NO-NUMBER")
(add-example 'assert "(assert (= (+ 1 1) 2)) ;=> NIL")

;;; Lists

(add-example 'cons "(cons 1 '(2 3)) ;=> (1 2 3)")
(add-example 'list "(list 1 (+ 1 1) 'three) ;=> (1 2 THREE)")
(add-example 'append "(append '(1 2) '(3) '(4 5)) ;=> (1 2 3 4 5)")
(add-example 'car "(car '(a b c)) ;=> A")
(add-example 'cdr "(cdr '(a b c)) ;=> (B C)")
(add-example 'cadr "(cadr '(a b c)) ;=> B")
(add-example 'first "(first '(a b c)) ;=> A")
(add-example 'second "(second '(a b c)) ;=> B")
(add-example 'third "(third '(a b c)) ;=> C")
(add-example 'rest "(rest '(a b c)) ;=> (B C)")
(add-example 'last "(last '(a b c)) ;=> (C)")
(add-example 'butlast "(butlast '(a b c)) ;=> (A B)")
(add-example 'nth "(nth 0 '(a b c)) ;=> A")
(add-example 'nthcdr "(nthcdr 2 '(a b c)) ;=> (C)")
(add-example 'push "(let ((path '(b))) (push 'a path) path) ;=> (A B)")
(add-example 'pop "(let ((path '(a b))) (list (pop path) path)) ;=> (A (B))")
(add-example 'member
  "(member 'b '(a b c)) ;=> (B C)"
  "(member '(1 0) '((0 1) (1 0)) :test #'equal) ;=> ((1 0))")
(add-example 'assoc "(assoc 'b '((a . 1) (b . 2))) ;=> (B . 2)")
(add-example 'getf "(getf '(:row 2 :column 1) :column) ;=> 1")
(add-example 'mapcar
  "(mapcar #'1+ '(1 2 3)) ;=> (2 3 4)"
  "(mapcar #'+ '(1 2) '(10 20)) ;=> (11 22)")
(add-example 'mapcan "(mapcan (lambda (n) (list n n)) '(1 2)) ;=> (1 1 2 2)")
(add-example 'copy-list
  "(let* ((old (list 1 2)) (new (copy-list old))) (setf (first new) 0) old) ;=> (1 2)")
(add-example 'make-list "(make-list 3 :initial-element 0) ;=> (0 0 0)")
(add-example 'subst "(subst 0 'x '(x (1 x))) ;=> (0 (1 0))")
(add-example 'union "(sort (union (list 1 2) (list 2 3)) #'<) ;=> (1 2 3)")
(add-example 'intersection "(intersection '(1 2) '(2 3)) ;=> (2)")
(add-example 'set-difference "(set-difference '(1 2) '(2 3)) ;=> (1)")

;;; Lists, vectors and strings alike

(add-example 'length "(length '(a (b c) d)) ;=> 3")
(add-example 'elt "(elt '(a b c) 1) ;=> B")
(add-example 'subseq "(subseq '(a b c d) 1 3) ;=> (B C)")
(add-example 'reverse "(reverse '(1 2 3)) ;=> (3 2 1)")
(add-example 'position "(position 0 '(3 1 0 2)) ;=> 2")
(add-example 'find "(find 'b '((a 1) (b 2)) :key #'first) ;=> (B 2)")
(add-example 'find-if "(find-if #'evenp '(1 4 6)) ;=> 4")
(add-example 'count "(count 0 '(0 1 0)) ;=> 2")
(add-example 'count-if "(count-if #'oddp '(1 2 3)) ;=> 2")
(add-example 'remove "(remove 0 '(3 0 1 0)) ;=> (3 1)")
(add-example 'remove-if "(remove-if #'evenp '(1 2 3 4)) ;=> (1 3)")
(add-example 'remove-if-not "(remove-if-not #'evenp '(1 2 3 4)) ;=> (2 4)")
(add-example 'remove-duplicates "(remove-duplicates '(a b a)) ;=> (B A)")
(add-example 'substitute "(substitute 9 0 '(1 0 2)) ;=> (1 9 2)")
(add-example 'sort "(let ((tiles (list 3 1 2))) (setf tiles (sort tiles #'<))) ;=> (1 2 3)")
(add-example 'reduce "(reduce #'+ '(1 2 3) :initial-value 10) ;=> 16")
(add-example 'every "(every #'evenp '(2 4 5)) ;=> NIL")
(add-example 'some "(some #'oddp '(2 4 5)) ;=> T")
(add-example 'concatenate "(concatenate 'string \"tile\" \"lisp\") ;=> \"tilelisp\"")
(add-example 'coerce "(coerce '(1 2 3) 'vector) ;=> #(1 2 3)")

;;; Tests

(add-example 'null "(null '()) ;=> T")
(add-example 'atom "(list (atom 'a) (atom '(a))) ;=> (T NIL)")
(add-example 'listp "(list (listp '(a)) (listp '()) (listp 'a)) ;=> (T T NIL)")
(add-example 'consp "(list (consp '(a)) (consp '())) ;=> (T NIL)")
(add-example 'numberp "(numberp 3) ;=> T")
(add-example 'symbolp "(symbolp 'up) ;=> T")
(add-example 'eq
  "(eq 'up 'up) ;=> T"
  "(eq (list 1) (list 1)) ;=> NIL")
(add-example 'eql
  "(eql 3 3) ;=> T"
  "(eql 3 3.0) ;=> NIL")
(add-example 'equal "(equal (list 1 2) '(1 2)) ;=> T")
(add-example 'equalp "(equalp (vector 1 2) (vector 1 2.0)) ;=> T")
(add-example 'string= "(string= \"up\" \"UP\") ;=> NIL")

;;; Numbers

(add-example '+ "(+ 1 2 3) ;=> 6")
(add-example '- "(- 10 3) ;=> 7")
(add-example '* "(* 2 3 4) ;=> 24")
(add-example '/ "(/ 7 2) ;=> 7/2")
(add-example '1+ "(1+ 4) ;=> 5")
(add-example '1- "(1- 4) ;=> 3")
(add-example '= "(= 3 3.0) ;=> T")
(add-example '/= "(/= 1 2) ;=> T")
(add-example '< "(< 1 2 3) ;=> T")
(add-example '> "(> 2 3) ;=> NIL")
(add-example '<= "(<= 0 2 2) ;=> T")
(add-example '>= "(>= 3 3) ;=> T")
(add-example 'zerop "(zerop 0) ;=> T")
(add-example 'evenp "(evenp 4) ;=> T")
(add-example 'oddp "(oddp 4) ;=> NIL")
(add-example 'abs "(abs -3) ;=> 3")
(add-example 'min "(min 4 2 7) ;=> 2")
(add-example 'max "(max 4 2 7) ;=> 7")
(add-example 'mod "(mod 7 3) ;=> 1")
(add-example 'floor "(multiple-value-list (floor 7 3)) ;=> (2 1)")
(add-example 'round "(values (round 2.6)) ;=> 3")
(add-example 'sqrt "(sqrt 9) ;=> 3.0")
(add-example 'isqrt "(isqrt 9) ;=> 3")
(add-example 'expt "(expt 2 10) ;=> 1024")
(add-example 'random "(<= 0 (random 6) 5) ;=> T")

;;; Arrays and hash tables

(add-example 'make-array "(make-array '(2 2) :initial-element 0) ;=> #2A((0 0) (0 0))")
(add-example 'vector "(vector 1 2 3) ;=> #(1 2 3)")
(add-example 'aref "(let ((row (vector 1 2 3))) (setf (aref row 0) 9) row) ;=> #(9 2 3)")
(add-example 'make-hash-table
  "(let ((seen (make-hash-table :test #'equal))) ; EQUAL, since the keys are lists"
  "  (setf (gethash (list 1 0) seen) t)"
  "  (values (gethash (list 1 0) seen))) ;=> T")
(add-example 'gethash
  "(let ((ages (make-hash-table)))"
  "  (setf (gethash 'ann ages) 20)"
  "  (list (gethash 'ann ages) (gethash 'bob ages))) ;=> (20 NIL)")
(add-example 'maphash
  "(let ((ages (make-hash-table)) (total 0))"
  "  (setf (gethash 'ann ages) 20)"
  "  (maphash (lambda (name age) (declare (ignore name)) (incf total age)) ages)"
  "  total) ;=> 20")

;;; Text

(add-example 'format
  "(format nil \"~a takes ~d moves\" 'ida 12) ;=> \"IDA takes 12 moves\""
  "(format t \"~{~a ~}~%\" '(1 2 3))"
  ";>> 1 2 3")
(add-example 'print
  "(print \"up\")"
  ";>>"
  ";>> \"up\"")
(add-example 'princ
  "(princ \"up\")"
  ";>> up")
(add-example 'read-from-string "(values (read-from-string \"(1 2 3)\")) ;=> (1 2 3)")
