;;;; Lists at their limits, and what --clisp does to sets.

(defun exhausts-memory (function)
  (handler-case (progn (funcall function) nil) (storage-condition () t)))

;;; Long, deep and circular structure
(let* ((long (make-list 1000000 :initial-element 1)) (copy (copy-tree long)))
  (list (equal long copy) (tree-equal long copy) (reduce #'+ (subst 2 1 long))))
;=> (t t 2000000)

(make-list (expt 10 15))                                    ;!! too large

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

;;; What --clisp changes. The values are CLISP's.
(let ((sys::*clisp* t))
  (list (union '(1 2 3) '(4 2 5)) (intersection '(1 2 3 4) '(4 2 1))
        (set-difference '(1 2 3 4) '(2)) (set-exclusive-or '(1 2 3 4) '(2 5 6))))
;=> ((1 3 4 2 5) (1 2 4) (1 3 4) (1 3 4 5 6))
