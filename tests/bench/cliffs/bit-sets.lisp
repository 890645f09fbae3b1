;;; Reachability with bit vectors as sets: BIT-IOR and its kin.
(defparameter *rounds* 28)
(defun closure (size step)
  (let ((rows (make-array size)))
    (dotimes (i size)
      (let ((row (make-array 8192 :element-type 'bit :initial-element 0)))
        (setf (sbit row (mod (+ (* i 7) step) size)) 1
              (sbit row (mod (* i i) size)) 1
              (aref rows i) row)))
    (dotimes (k size)
      (dotimes (i size)
        (when (= 1 (sbit (aref rows i) k)) (bit-ior (aref rows i) (aref rows k) t))))
    (loop for row across rows sum (count 1 (the simple-bit-vector row)))))
(format t "~d~%" (loop for round below *rounds* sum (closure 503 round)))
