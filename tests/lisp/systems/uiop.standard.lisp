;;;; UIOP's functions on strings, lists, versions and the process.

(require :asdf)

(uiop:split-string "a b  c")                             ;=> ("a" "b" "" "c")
(uiop:split-string "a,b;c" :separator ",;")              ;=> ("a" "b" "c")
(uiop:split-string "a.b.c.d" :separator '(#\.) :max 3)   ;=> ("a.b" "c" "d")
(uiop:split-string "a b" :max 1)                         ;=> ("a b")
(uiop:split-string " a ")                                ;=> ("" "a" "")
(uiop:split-string "")                                   ;=> NIL

(list (uiop:string-prefix-p "ab" "abc") (uiop:string-prefix-p "abc" "ab")
      (uiop:string-prefix-p :a 'ab))
;=> (T NIL T)
(list (uiop:string-suffix-p "abc" "bc") (uiop:string-suffix-p "c" "bc")
      (uiop:string-suffix-p "abc" ""))
;=> (T NIL T)
(uiop:strcat "a" nil #\b "cd")                           ;=> "abcd"
(mapcar #'uiop:emptyp '(nil "" #() "a" (1) 0))           ;=> (T T T NIL NIL NIL)
(list (uiop:first-char "ab") (uiop:last-char "ab") (uiop:first-char "") (uiop:last-char nil))
;=> (#\a #\b NIL NIL)
(length (with-output-to-string (out) (uiop:println "ab" out))) ;=> 3

(mapcar #'uiop:ensure-list '(nil a (b)))                 ;=> (NIL (A) (B))
(loop for designator in '(1+ (+ 10) (lambda (x) (* x x)) "1-" :constant)
      collect (funcall (uiop:ensure-function designator) 3))
;=> (4 13 9 2 :CONSTANT)
(list (uiop:if-let (x 1) x :no) (uiop:if-let ((x 1) (y nil)) y (list x y))) ;=> (1 (1 NIL))
(uiop:nest (let ((x 1))) (let ((y 2))) (+ x y))          ;=> 3
(let ((list (list 1))) (uiop:appendf list '(2) '(3)) list) ;=> (1 2 3)
(uiop:while-collecting (odd even) (dotimes (i 5) (if (oddp i) (odd i) (even i))))
;=> (1 3) (0 2 4)

(mapcar #'uiop:featurep '(:asdf3.1 :nonesuch (:not :nonesuch) (:or :nonesuch :os-unix) (:and)))
;=> (T NIL T T T)
(loop for (a b) in '(("1.9" "1.10") ("1.10" "1.9") ("1.2" "1.2") ("1.2" "1.2.0"))
      collect (list (and (uiop:version< a b) t) (uiop:version<= a b)))
;=> ((T T) (NIL NIL) (NIL T) (T T))

(list (uiop:getenv "NO_SUCH_VARIABLE") (uiop:getenvp "NO_SUCH_VARIABLE")) ;=> (NIL NIL)
(equal (uiop:getenv "PATH") (sb-ext:posix-getenv "PATH"))                 ;=> T
(list (uiop:os-unix-p) (uiop:os-windows-p))                               ;=> (T NIL)
