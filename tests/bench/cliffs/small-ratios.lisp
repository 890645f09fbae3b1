;;; Expectimax over dice, in exact fractions.
(defparameter *rounds* 230)
(defun expected (total rolls)
  (if (zerop rolls)
      total
      (max total (loop for face from 1 to 6
                       sum (* 1/6 (if (= face 1) 0 (expected (+ total face) (1- rolls))))))))
(format t "~d~%" (floor (* 1000 (loop for round below *rounds* sum (expected (mod round 5) 6)))))
