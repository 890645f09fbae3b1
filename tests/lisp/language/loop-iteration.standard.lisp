;;;; The clauses of LOOP that step a variable.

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

;;; FOR ... IN moves past an element before the body sees it
(let ((queue (list 1)))
  (loop for n in queue when (< n 4) do (nconc queue (list (1+ n))))
  queue)                                                  ;=> (1 2)
(let ((cells (list 1 2 3)))
  (loop for n in cells collect n do (setf (cdr cells) nil))) ;=> (1 2 3)
