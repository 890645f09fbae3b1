;;;; Names that are nearly the same.

(sys::nearest-name "LENGHT" '("LIST" "LENGTH" "LAST")) ;=> "LENGTH"
(sys::nearest-name "GOAL" '("GOLD" "*GOAL*")) ;=> "*GOAL*"
(sys::nearest-name "X" '("Y")) ;=> NIL
(sys::name-distance "-" "*") ;=> NIL

;;; The bounded search agrees with the usual table of distances, on all short words of A, B and C.

(defun table-distance (a b)
  (let ((table (make-array (list (1+ (length a)) (1+ (length b))))))
    (flet ((same (i j) (and (plusp i) (plusp j) (char= (char a (1- i)) (char b (1- j))))))
      (dotimes (i (1+ (length a)) (aref table (length a) (length b)))
        (dotimes (j (1+ (length b)))
          (setf (aref table i j)
                (cond ((or (zerop i) (zerop j)) (+ i j))
                      ((same i j) (aref table (1- i) (1- j)))
                      (t (1+ (min (aref table (1- i) j)
                                  (aref table i (1- j))
                                  (aref table (1- i) (1- j))
                                  (if (and (same i (1- j)) (same (1- i) j))
                                      (aref table (- i 2) (- j 2))
                                      99)))))))))))

(defun words (length)
  (if (zerop length)
      '("")
      (cons "" (loop for word in (words (1- length))
                     append (loop for letter in '("A" "B" "C")
                                  collect (concatenate 'string letter word))))))

(loop for a in (words 4)
      always (loop for b in (words 4)
                   always (loop for most to 2
                                always (eq (<= (table-distance a b) most)
                                           (sys::edits-within-p most a b)))))
;=> T
