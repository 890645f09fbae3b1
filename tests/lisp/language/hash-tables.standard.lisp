;;;; Hash tables and hash codes.

(defun finds (test stored sought)
  (let ((table (make-hash-table :test test)))
    (setf (gethash stored table) t)
    (values (gethash sought table))))
(list (finds 'eql (expt 2 70) (expt 2 70)) (finds 'eql 1 1.0) (finds 'eql (list 1) (list 1)))
;=> (t nil nil)
(list (finds #'equal '(1 ("a")) '(1 ("a"))) (finds 'equal "a" "A") (finds 'equal #(1) (vector 1)))
;=> (t nil nil)
(list (finds 'equalp "a" "A") (finds 'equalp #(1 1/2) #(1.0 0.5d0)) (finds 'equalp "a" #(#\A)))
;=> (t t t)
(gethash 'a (make-hash-table) 'none)                        ;=> none nil
(let ((table (make-hash-table)) (keys '()))
  (dotimes (n 5) (setf (gethash n table) n))
  (remhash 1 table)
  (remhash 3 table)
  (dolist (key '(a b c)) (setf (gethash key table) nil))
  (maphash (lambda (key value) (push key keys) (when value (remhash key table))) table)
  (list (reverse keys) (hash-table-count table) (hash-table-count (clrhash table))))
;=> ((0 b 2 a 4 c) 3 0)
(let ((table (make-hash-table)))
  (setf (gethash 'a table) 1)
  (with-hash-table-iterator (next table) (list (multiple-value-list (next)) (next))))
;=> ((t a 1) nil)
(let ((old (make-hash-table :test #'equal)))
  (hash-table-test (make-hash-table :test (hash-table-test old) :size (hash-table-size old)
                                    :rehash-size (hash-table-rehash-size old)
                                    :rehash-threshold (hash-table-rehash-threshold old)))) ;=> equal
(= (sxhash (list "a" 1)) (sxhash (list "a" 1)))             ;=> t
(gethash (make-hash-table) 'a)                              ;!! a is not a hash table
(make-hash-table :test #'string=)                           ;!! must be eq, eql, equal or equalp

;;; A symbol's hash code depends on its name alone
(= (sxhash (make-symbol "TILE")) (sxhash (make-symbol "TILE")) (sxhash 'tile)) ;=> T
