;;;; Where hash tables go their own way, and a callback that changes the table.

;;; A key is hashed on all its elements.
(let ((board (make-list 100 :initial-element 0)))
  (length (remove-duplicates (loop for cell below 100
                                   collect (sxhash (fill (copy-list board) 1 :start cell))))))
;=> 100

;;; A table that is emptied while MAPHASH walks it
(let ((table (make-hash-table)) (calls 0))
  (dotimes (n 100) (setf (gethash n table) n))
  (maphash (lambda (key value) (declare (ignore key value)) (incf calls) (clrhash table)) table)
  calls)
;=> 1
