;;;; Where a hint names a replacement, making it gives the code that was meant.

(defun mended (text)
  "Returns the one line TEXT with the replacement of its first finding made, or NIL if it has none."
  (let ((replacement (sys::finding-replacement (first (sys::check-text "<text>" text)))))
    (flet ((index (position) (1- (sys::position-column position))))
      (and replacement
           (concatenate 'string
                        (subseq text 0 (index (sys::replacement-start replacement)))
                        (sys::replacement-text replacement)
                        (subseq text (index (sys::replacement-end replacement))))))))

(mended "(defun f (l) (mapcar #'lenght l))") ;=> "(defun f (l) (mapcar #'length l))"
(mended "(defun f (board) (list board baord))") ;=> "(defun f (board) (list board board))"
(mended "(defun f (l) (member 1 l :tset #'=))") ;=> "(defun f (l) (member 1 l :test #'=))"
(mended "(defun f (n) (print (-1 n)))") ;=> "(defun f (n) (print (1- n)))"
(mended "(defun f () (print (1 + 2)))") ;=> "(defun f () (print (+ 1 2)))"
(mended "(defun f () (print (1 2 3)))") ;=> "(defun f () (print '(1 2 3)))"
(mended "(defun f () (print (0)))") ;=> "(defun f () (print 0))"
(mended "(defun f () (print hello))") ;=> "(defun f () (print 'hello))"
(mended "(defun f (n) (+ n 'n))") ;=> "(defun f (n) (+ n n))"
(mended "(defun f (l) (eq l '(1)))") ;=> "(defun f (l) (equal l '(1)))"
(mended "(defun f (r c) '(r c up 1))") ;=> "(defun f (r c) (list r c 'up 1))"
(mended "(defun f () (sort '(2 1) #'<))") ;=> "(defun f () (sort (list 2 1) #'<))"
(mended "(defun f (l) (nth (1+ (sqrt 9)) l))") ;=> "(defun f (l) (nth (1+ (isqrt 9)) l))"
(mended "(defun f () (let (n 0) n))") ;=> "(defun f () (let ((n 0)) n))"

;;; Nothing is offered where the place is not certain: here the word is not in the form.

(mended "(defmacro m () '(lenght nil)) (defun f () (m))") ;=> NIL
(mended "(defmacro n () '(1 + 2)) (defun f () (n))") ;=> NIL
(mended "(defun f (l) (let ((k (sqrt 9))) (nth k l)))") ;=> NIL
