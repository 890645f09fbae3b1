;;; A hash table with consecutive integers for keys.
(defparameter *rounds* 9)
(defun run (size)
  (let ((table (make-hash-table)))
    (dotimes (i size) (setf (gethash i table) (logand i 7)))
    (loop for i from 1 below size do (incf (gethash i table) (gethash (1- i) table)))
    (gethash (1- size) table)))
(format t "~d~%" (loop repeat *rounds* sum (run 300000)))
