;;;; Lists, association lists, property lists, trees, sets and mapping.

(list (cadadr '(1 (2 3))) (cdddar '((1 2 3 4))) (tenth '(1 2)) (nth 5 '(1)) (nthcdr 1 '(1 . 2)))
;=> (3 (4) nil nil 2)
(let ((x (list 1 (list 2 3) 4))) (setf (caadr x) 'a (third x) 'b (nth 0 x) 'c) x) ;=> (c (a 3) b)
(list (append) (append '(1) 2) (append nil '(1) nil '(2)) (list* 1 2 '(3)) (make-list 2))
;=> (nil (1 . 2) (1 2) (1 2 3) (nil nil))
(let ((tail (list 3))) (eq (cddr (append '(1 2) tail)) tail)) ;=> t
(list (nconc nil (list 1) nil (list 2) 3) (revappend '(1 2) '(3)) (copy-list '(1 . 2)))
;=> ((1 2 . 3) (2 1 3) (1 . 2))
(list (last '(1 2 3)) (last '(1 2 3) 2) (last '(1 . 2) 0) (last '(1 2) (expt 10 30)))
;=> ((3) (2 3) 2 (1 2))
(list (butlast '(1 2 3)) (butlast '(1 2) 5) (butlast '(1 2 . 3)) (nbutlast (list 1 2 3) 2))
;=> ((1 2) nil (1) (1))
(let ((x '(1 2 3 . 4))) (list (ldiff x (cddr x)) (ldiff x 4) (ldiff x 5) (tailp 4 x) (tailp 5 x)))
;=> ((1 2) (1 2 3) (1 2 3 . 4) t nil)
(let ((ring (list 1 2 3))) (list (list-length ring) (list-length (nconc ring ring)))) ;=> (3 nil)
(length '(1 . 2))                                           ;!! 2 is not a list
(nth -1 '(1))                                               ;!! -1 is not a non-negative integer
(setf (nth 3 (list 1 2)) 0)
;!! index 3 is out of range for a list of length 2
(append 1 '(2))                                             ;!! 1 is not a list

;;; Searching
(list (member 2 '(1 2 3)) (member '(1) '((1))) (member '(1) '((1)) :test #'equal))
;=> ((2 3) nil ((1)))
(list (member 2 '(1 2 3) :test #'<) (member 1 '(1 2) :test-not #'eql) (member 1.5d0 '(1.5d0)))
;=> ((3) (2) (1.5d0))
(list (member-if #'evenp '((1) (2)) :key #'car) (member-if-not #'oddp '(1 2))) ;=> (((2)) (2))
(list (assoc 'b '((a . 1) nil (b . 2))) (assoc nil '(nil (nil . 1))) (rassoc 2 '((b . 2))))
;=> ((b . 2) (nil . 1) (b . 2))
(assoc "B" '(("a" . 1) ("b" . 2)) :test #'equalp)           ;=> ("b" . 2)
(list (adjoin '(1 b) '((1 a)) :key #'car) (adjoin 2 '(1)) (pairlis '(a b) '(1 2) '((c . 3))))
;=> (((1 a)) (2 1) ((b . 2) (a . 1) (c . 3)))
(assoc 'a '(1 2))                                           ;!! association list

;;; Property lists
(list (getf '(a 1 b 2) 'b) (getf '(a b) 'b 'none))          ;=> (2 none)
(get-properties '(a 1 b 2) '(c b))                          ;=> b 2 (b 2)
(let ((s (make-symbol "S")))
  (setf (get s 'a) 1 (get s 'b) 2 (get s 'a) 3)
  (list (copy-list (symbol-plist s)) (and (remprop s 'a) t) (remprop s 'a) (symbol-plist s)))
;=> ((b 2 a 3) t nil (b 2))
(getf '(a) 'b)                                              ;!! property list

;;; Trees
(list (subst 'x 'a '(a (b a) . a)) (subst 'x '(b) '(a b) :test #'equal)) ;=> ((x (b x) . x) (a . x))
(let ((tree '(a (b) c))) (eq (cdr tree) (cdr (subst 'x 'a tree)))) ;=> t
(list (subst-if 0 #'numberp '(1 (a 2))) (nsubst 'x 'a (list 'a (list 'a)))) ;=> ((0 (a 0)) (x (x)))
(sublis '((a . b) (b . a)) '(a (b c) . b))                  ;=> (b (a c) . a)
(list (tree-equal '(1 (2)) '(1 (2))) (tree-equal '(1) '(1.0) :test #'equalp) (tree-equal '(1) 1))
;=> (t t nil)

;;; Equality
(list (eql 1/2 1/2) (eql (expt 2 70) (expt 2 70)) (eql 1 1.0) (eql "a" (copy-seq "a")))
;=> (t t nil nil)
(list (equal '("a" (1 . 2)) '("a" (1 . 2))) (equal (vector 1) (vector 1)) (equal #*10 #*10))
;=> (t nil t)
(list (equalp #(1 "a") #(1.0 "A")) (equalp "ab" #(#\A #\b)) (equalp #2A((1 2)) #2A((1) (2))))
;=> (t t nil)

;;; Sets
(list (union '(1 2 3) '(4 2 5)) (union '(1 2) '(4 2 5)) (union '(1 2 3 6) '(4 2)))
;=> ((3 1 4 2 5) (5 4 1 2) (6 3 1 4 2))
(list (intersection '(1 2 3 4) '(4 2 1)) (set-difference '(1 2 3 4) '(2))) ;=> ((4 2 1) (4 3 1))
(list (set-difference '(1 2 3) '()) (set-exclusive-or '(1 2 3 4) '(2 5 6)))
;=> ((1 2 3) (6 5 4 3 1))
(list (subsetp '(1 1) '(2 1)) (subsetp '((1)) '((1))) (subsetp '((1)) '((1)) :key #'car))
;=> (t nil t)
(list (set-difference '(1 5 9) '(4) :test #'<) (union '(1) '(0 0 1) :test #'<)) ;=> ((9 5) (1 1))
(defun range (start count)
  (loop for n from start repeat count collect n))
(let ((all (union (range 0 90) (range 80 100)))) (list (length all) (first all) (last all)))
;=> (180 79 (80))
(let ((all (union (range 0 30) (range 20 40)))) (list (length all) (first all) (last all)))
;=> (60 59 (29))
(intersection (mapcar #'list (range 0 50)) (mapcar #'list (range 47 50)) :test #'equal)
;=> ((49) (48) (47))

;;; Mapping
(list (mapcar #'+ '(1 2 3) '(10 20)) (mapcar #'floor '(1.5)) (maplist #'length '(a b)))
;=> ((11 22) (1) (2 1))
(mapcar #'list '(1) '(2) '(3) '(4) '(5))                    ;=> ((1 2 3 4 5))
(list (mapcan (lambda (x) (and (oddp x) (list x x))) '(1 2 3)) (mapcon #'copy-list '(1 2)))
;=> ((1 1 3 3) (1 2 2))
(let ((ring (list 1 -1))) (reduce #'+ (mapcar '* (range 0 5000) (nconc ring ring)))) ;=> -2500
(mapcar #'funcall (mapcar (lambda (x y) "Adds." (lambda () (+ x y))) '(1 2) '(10 20 30)))
;=> (11 22)
(block nil (mapc (lambda (x) (when (evenp x) (return x))) '(1 2 3))) ;=> 2
(list (mapc #'list '(1 2) '(3)) (mapcar (lambda (&optional (x 0) (y x)) (list x y)) '(1)))
;=> ((1 2) ((1 1)))
(let ((x 1)) (mapcar (lambda (x) (declare (special x)) (symbol-value 'x)) (list x (1+ x))))
;=> (1 2)
(let ((map #'mapcar)) (list (funcall map #'floor '(1.5)) (funcall map 'list '(1) '(2) '(3) '(4))))
;=> ((1) ((1 2 3 4)))
(mapcar (lambda (x y) (list x y)) '(1))                     ;!! takes 2 arguments
(mapcar #'car 5)                                            ;!! 5 is not a list

;;; MAPCAN is often called for its effects, with a function that returns anything
(mapcan #'identity (list 1 (list 2) t (list 4))) ;=> (2 4)
(mapcan #'identity (list (list 1) 2)) ;=> (1 . 2)
(mapcan (lambda (n) (and (oddp n) n)) '(1 2 3 4)) ;=> 3
(mapcon #'car '(a b)) ;=> B

(handler-case (pairlis (string 'k) '(1 2)) (type-error () 'not-a-list)) ;=> NOT-A-LIST

;;; Each c...r takes its letters from right to left. A leaf of this tree is named by its path.
(defun path-tree (depth &optional (path ""))
  (if (zerop depth)
      path
      (cons (path-tree (1- depth) (concatenate 'string "a" path))
            (path-tree (1- depth) (concatenate 'string "d" path)))))
(let ((x (path-tree 2))) (list (caar x) (cdar x)))       ;=> ("aa" "da")
(let ((x (path-tree 3)))
  (list (caaar x) (cadar x) (caddr x) (cdaar x) (cdadr x) (cddar x) (cdddr x)))
;=> ("aaa" "ada" "add" "daa" "dad" "dda" "ddd")
(let ((x (path-tree 4)))
  (list (caaaar x) (caaadr x) (caadar x) (caaddr x) (cadaar x) (caddar x) (cadddr x)))
;=> ("aaaa" "aaad" "aada" "aadd" "adaa" "adda" "addd")
(let ((x (path-tree 4)))
  (list (cdaaar x) (cdaadr x) (cdadar x) (cdaddr x) (cddaar x) (cddadr x) (cddddr x)))
;=> ("daaa" "daad" "dada" "dadd" "ddaa" "ddad" "dddd")
(let ((x (list 1 2 3 4 5 6 7 8 9)))
  (setf (eighth x) 'eight (cadddr x) 'four)
  (list (fourth x) (fifth x) (sixth x) (seventh x) (eighth x) (ninth x) (ninth (rest x))))
;=> (four 5 6 7 eight 9 nil)

(list (listp nil) (listp '(a . b)) (listp 'a) (endp nil) (endp '(a))) ;=> (t t nil t nil)
(endp (read-from-string "a"))                            ;!! not a list
(let ((cell (cons 1 2))) (rplacd (rplaca cell 'a) 'b))   ;=> (a . b)
(nreconc (list 3 2 1) '(4))                              ;=> (1 2 3 4)
(let ((seen '())) (list (mapl (lambda (a b) (push (append a b) seen)) '(1 2) '(a b c)) seen))
;=> ((1 2) ((2 b c) (1 2 a b c)))

;;; Association lists and trees
(acons 'a 1 '((b . 2)))                                  ;=> ((a . 1) (b . 2))
(let ((pairs '((1 . 10) nil (2 . 21))))
  (list (assoc-if #'evenp pairs) (assoc-if-not #'evenp pairs :key #'1+)
        (rassoc-if #'oddp pairs) (rassoc-if-not #'oddp pairs)))
;=> ((2 . 21) (2 . 21) (2 . 21) (1 . 10))
(let* ((old '((a 1) b)) (new (copy-alist old)))
  (list new (eq (car old) (car new)) (eq (cdar old) (cdar new)))) ;=> (((a 1) b) nil t)
(let* ((old '((a (1)) . b)) (new (copy-tree old)))
  (list new (eq (cadar old) (cadar new))))               ;=> (((a (1)) . b) nil)
(nsublis '((a . 1) (b . 2)) (copy-tree '(a (b c) . a)))  ;=> (1 (2 c) . 1)
(nsubst-if 0 #'numberp (copy-tree '(1 (a 2) . 3)))       ;=> (0 (a 0) . 0)
(subst-if-not 'x #'listp '(1 (a)))                       ;=> (x (x))
(nsubst-if-not 'x #'listp (copy-tree '(1 (a))))          ;=> (x (x))

;;; The destructive set functions
(sort (nunion (list 1 2 3) (list 3 4)) #'<)              ;=> (1 2 3 4)
(nintersection (list "a" "b") (list "B") :test #'string-equal) ;=> ("b")
(nset-difference (list '(1) '(2)) (list '(2)) :key #'car) ;=> ((1))
(sort (nset-exclusive-or (list 1 2 3) (list 3 4)) #'<)   ;=> (1 2 4)
