;;;; LOOP.

(let ((n 0)) (loop (when (> (incf n) 3) (return n)))) ;=> 4

;;; Counting
(loop for i from 1 to 10 by 3 collect i) ;=> (1 4 7 10)
(loop for i below 3 for j downfrom 9 for k from 5 above 0 collect (list i j k))
;=> ((0 9 5) (1 8 4) (2 7 3))
(loop for x from 0 to 1 by 1/2 as y from 0.0 collect (cons x y))
;=> ((0 . 0.0) (1/2 . 1.0) (1 . 2.0))
(loop for i from 1 to 3 finally (return i)) ;=> 4
(let ((i 2)) (loop for i from 0 to i collect i)) ;=> (0 1 2)
(let ((n 0)) (loop for i to (+ 5 (incf n)) by (incf n) from (incf n) collect i)) ;=> (3 5)
(list (loop repeat 2 collect 'a) (loop repeat -1 collect 'a)) ;=> ((a a) nil)
(loop for x in '(1 2 3) collect x repeat 2) ;=> (1 2)

;;; Lists, vectors and tables
(loop for (a (b) . c) in '((1 (2) 3) (4)) collect (list a b c)) ;=> ((1 2 (3)) (4 nil nil))
(loop for (key value) on '(:a 1 :b 2) by #'cddr collect (cons key value)) ;=> ((:a . 1) (:b . 2))
(loop for tail on '(1 2 . 3) collect tail) ;=> ((1 2 . 3) (2 . 3))
(loop for c across "ab" for i from 0 collect (list i c)) ;=> ((0 #\a) (1 #\b))
(let ((table (make-hash-table)))
  (setf (gethash 'a table) '(1 2) (gethash 'b table) '(3 4))
  (list (loop for k being the hash-keys of table using (hash-value v) collect (cons k v))
        (loop for (x y) being each hash-value in table sum (* x y)))) ;=> (((a 1 2) (b 3 4)) 14)

;;; In sequence and in parallel
(loop repeat 5 for a = 0 then b for b = 1 then (+ a b) collect a) ;=> (0 1 2 4 8)
(loop repeat 7 for a = 0 then b and b = 1 then (+ a b) collect a) ;=> (0 1 1 2 3 5 8)
(loop for x in '(1 2 3) and previous = nil then x collect (list previous x))
;=> ((nil 1) (1 2) (2 3))
(loop for x in '(1 2 nil 4) while x for y = (* x x) collect y) ;=> (1 4)
(let ((a 5)) (loop with a = 1 and b = a with (c d) = (list a b) return (list a b c d)))
;=> (1 5 1 5)
(loop with i fixnum and x of-type float and other return (list i x other)) ;=> (0 0.0 nil)

;;; Accumulating
(loop for x in '((1) (2 3)) append x collect 0 nconc (list 9)) ;=> (1 0 9 2 3 0 9)
(loop for x in '(3 1 4) sum x into s count (oddp x) into n maximize x into high
      minimize x into low collect x into all finally (return (list s n high low all)))
;=> (8 2 4 1 (3 1 4))
(loop for x in '(-3 -1) maximize x) ;=> -1
(loop for x in '(1 2) collect x into seen collect (length seen)) ;=> (1 2)
(list (loop for x in '(1 3) always (oddp x)) (loop for x in '(1 3) never (= x 3))
      (loop for x in '(1 3) thereis (and (> x 1) x))) ;=> (t nil 3)

;;; Conditionals and ways out
(loop for x in '(1 2 3 4 6)
      if (evenp x) when (> x 2) collect x and collect '! end else collect (- x))
;=> (-1 -3 4 ! 6 !)
(loop for x in '(a b c) when (member x '(b c)) collect it) ;=> ((b c) (c))
(loop for x in '(1 2) unless (= x 1) return x) ;=> 2
(loop named outer for i from 1 do (loop for j to i when (= j 2) do (return-from outer i))) ;=> 2
(loop for i from 1 collect i do (when (= i 2) (loop-finish))) ;=> (1 2)
(loop for i from 1 until (> i 2) collect i) ;=> (1 2)
(let ((trail '()))
  (loop initially (push 'start trail) for x in '(1) do (push x trail) finally (push 'end trail))
  trail) ;=> (end 1 start)
(loop :for x :in '(1 2) :summing x) ;=> 3

;;; Mistakes
(loop for x in '(1) (print x)) ;!! write DO
(loop for x in '(1) colect x) ;!! colect: no clause starts
(loop for i = 1 to 3 collect i) ;!! FROM 1 TO n
(loop for x of '(1) collect x) ;!! expected IN
(loop for x in) ;!! must follow
(loop for x in '(1) collect x sum x) ;!! different kind
(loop for x in '(1) for x from 1) ;!! already
(loop for i upfrom 1 downto 0) ;!! both up and down
(loop for i from 5 to 1 by -1 collect i) ;!! DOWNTO
(loop for x across '(1) collect x) ;!! use IN
(loop for x in '(1 . 2) collect x) ;!! not a list

;;; FOR ... IN moves past an element before the body sees it
(let ((queue (list 1)))
  (loop for n in queue when (< n 4) do (nconc queue (list (1+ n))))
  queue)                                                  ;=> (1 2)
(let ((cells (list 1 2 3)))
  (loop for n in cells collect n do (setf (cdr cells) nil))) ;=> (1 2 3)
