;;;; Where the data types go their own way: leniencies, limits, and hostile callbacks.

;;; A sorted list stays whole, even if the sort fails.
(let ((x (list 3 1 2))) (sort x #'<) x)                     ;=> (1 2 3)
(let ((x (list 3 1 'a))) (ignore-errors (sort x #'<)) x)    ;=> (3 1 a)
(sort (vector '(1 a) '(0 b) '(1 c) '(0 d)) #'< :key #'car)  ;=> #((0 b) (0 d) (1 a) (1 c))

;;; What --clisp changes. The values are CLISP's.
(let ((sys::*clisp* t)) (list (sqrt 9) (sqrt 9/4) (sqrt 8) (expt 4 1/2))) ;=> (3 3/2 2.828427 2)
(let ((sys::*clisp* t))
  (list (union '(1 2 3) '(4 2 5)) (intersection '(1 2 3 4) '(4 2 1))
        (set-difference '(1 2 3 4) '(2)) (set-exclusive-or '(1 2 3 4) '(2 5 6))))
;=> ((1 3 4 2 5) (1 2 4) (1 3 4) (1 3 4 5 6))

;;; A key is hashed on all its elements.
(let ((board (make-list 100 :initial-element 0)))
  (length (remove-duplicates (loop for cell below 100
                                   collect (sxhash (fill (copy-list board) 1 :start cell))))))
;=> 100

;;; Numbers
(integer-length (ash 1 (1- (expt 2 27))))                   ;=> 134217728
(ash 1 (expt 2 27))                                         ;!! at most 134217728 bits
(ash 1 (expt 10 30))                                        ;!! at most 134217728 bits
(expt 10 (expt 10 10))                                      ;!! at most 134217728 bits
(expt 1/3 (expt 10 30))                                     ;!! at most 134217728 bits
(let ((n (ash 1 (1- (expt 2 27))))) (* n n))                ;!! at most 134217728 bits
(let ((n (ash 1 (1- (expt 2 27))))) (+ n n))                ;!! at most 134217728 bits

;;; Operands this large are worked on in a thread.
(let* ((a (expt 3 1000000)) (b (expt 2 1000000)))
  (list (= (gcd (* a 10) (* a 15)) (* a 5)) (= (isqrt (* a a)) a) (= (* (/ a b) b) a)
        (= (parse-integer (princ-to-string (- a))) (- a))))
;=> (t t t t)

;;; Sizes
(make-array '(1000000000 1000000000 1000000000))            ;!! too large
(make-list (expt 10 15))                                    ;!! too large
(defun exhausts-memory (function)
  (handler-case (progn (funcall function) nil) (storage-condition () t)))
(exhausts-memory (lambda () (make-array (expt 10 15))))     ;=> t
(exhausts-memory (lambda () (make-string most-positive-fixnum))) ;=> t

;;; Long, deep and circular structure
(let* ((long (make-list 1000000 :initial-element 1)) (copy (copy-tree long)))
  (list (equal long copy) (tree-equal long copy) (reduce #'+ (subst 2 1 long))))
;=> (t t 2000000)

(defun ring () (let ((ring (list 1 2 3))) (nconc ring ring)))
(defun knot () (let ((knot (list nil))) (setf (car knot) knot)))
(length (ring))                                             ;!! circular
(last (ring))                                               ;!! circular
(member 4 (ring))                                           ;!! circular
(append (ring) '(1))                                        ;!! circular
(reverse (ring))                                            ;!! circular
(copy-tree (ring))                                          ;!! circular
(sort (ring) #'<)                                           ;!! circular
(remove 4 (ring))                                           ;!! circular
(equal (ring) (ring))                                       ;!! circular
(exhausts-memory (lambda () (equal (knot) (knot))))         ;=> t
(exhausts-memory (lambda () (copy-tree (knot))))            ;=> t
(exhausts-memory (lambda () (subst 1 2 (knot))))            ;=> t
(list (integerp (sxhash (ring))) (integerp (sxhash (knot)))) ;=> (t t)

;;; Callbacks that change the sequence under a function
(let ((x (list 1 2 3))) (mapcan (lambda (n) (setf (cdr x) 5) (list n)) x)) ;!! 5 is not a list
(let ((x (list 3 2 1))) (sort x (lambda (a b) (setf (cdr x) nil) (< a b)))) ;=> (1)
(let ((v (make-array 3 :adjustable t :initial-element 1)))
  (count-if (lambda (n) (adjust-array v 0) (eql n 1)) v :key #'identity))
;=> 3
(let ((v (make-array 3 :fill-pointer t)))
  (remove-if (lambda (n) (vector-pop v) n) v))
;!! changed its length
(let ((table (make-hash-table)) (calls 0))
  (dotimes (n 100) (setf (gethash n table) n))
  (maphash (lambda (key value) (declare (ignore key value)) (incf calls) (clrhash table)) table)
  calls)
;=> 1
(let* ((base (make-array 4 :adjustable t)) (view (make-array 4 :displaced-to base)))
  (adjust-array base 1)
  (aref view 3))
;!! too small
(let* ((base (make-array 4 :adjustable t)) (view (make-array 4 :displaced-to base)))
  (adjust-array base 4 :displaced-to view))
;!! displaced to itself
