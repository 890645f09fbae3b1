;;; Monte Carlo sampling. The result is rounded so that any generator gives it.
(defparameter *rounds* 16000000)
(defun inside (rounds)
  (loop repeat rounds
        count (let ((x (random 1.0)) (y (random 1.0))) (< (+ (* x x) (* y y)) 1.0))))
(format t "~d~%" (round (* 40 (inside *rounds*)) *rounds*))
