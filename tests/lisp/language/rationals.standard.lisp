;;; Rationals are computed in machine words or by GMP, as their size allows. These checks take every
;;; pair of numbers from both sides of each limit, and sum up the results.

(defparameter *integers*
  (loop for bits in '(0 1 3 15 30 31 62 63 64 127 128 400)
        append (let ((power (expt 2 bits))) (list power (1- power) (- power) (- -1 power)))))

(defparameter *rationals*
  (append *integers*
          (loop for top in *integers*
                for turn from 0
                append (loop for bottom in (list 6 (1- (expt 2 30)) (1+ (expt 2 30)) (expt 3 50))
                             when (evenp (incf turn)) collect (/ top bottom)))))

(defun digest (function numbers)
  (let ((sum 0))
    (dolist (a numbers sum)
      (dolist (b numbers)
        (let ((result (funcall function a b)))
          (setq sum (mod (+ (* 31 sum) (numerator result) (* 7 (denominator result)))
                         1000000007)))))))

(digest #'+ *rationals*) ;=> 662995388
(digest #'- *rationals*) ;=> 598428835
(digest #'* *rationals*) ;=> 331308017
(digest (lambda (a b) (if (zerop b) 0 (/ a b))) *rationals*) ;=> 196361535
(digest (lambda (a b) (cond ((< a b) 1) ((= a b) 2) (t 3))) *rationals*) ;=> 759194353
(digest #'gcd *integers*) ;=> 726130193

;;; Powers, and where rationals meet floats
(digest (lambda (a b) (expt (rem a 70) (mod b 70))) *integers*) ;=> 521909607
(digest (lambda (a b)
          (let ((x (if (< (abs a) 1d30) (float a 1d0) 0.5)))
            (cond ((< x b) 1) ((= b x) 2) (t 3))))
        *rationals*)
;=> 147129754
(digest (lambda (a b)
          (let ((x (float (/ (rem a (expt 10 20)) 4) (if (evenp b) 1f0 1d0))))
            (loop for function in (list #'floor #'ceiling #'truncate #'round)
                  sum (multiple-value-bind (whole part) (funcall function x)
                        (+ (* 3 whole) (rational part))))))
        *integers*)
;=> 969139645

;;; A ratio of small parts becomes the same float as one whose parts are too large for a word.
(loop for top from -16777219 to 16777219 by 671089
      always (loop for bottom in '(3 7 10 4097 16777213 16777217 9007199254740993)
                   always (loop for one in '(1f0 1d0)
                                for ratio = (/ top bottom)
                                always (= (float ratio one)
                                          (scale-float (float (/ ratio (expt 2 70)) one) 70)))))
;=> T

;;; As doubles these ratios are halfway between two singles, but in truth they lie to one side.
(loop for bottom in (list (1- (expt 2 40)) (1+ (expt 2 40)))
      collect (rational (float (/ (round (* 16777217/16777216 bottom)) bottom) 1f0)))
;=> (8388609/8388608 1)

;;; A ratio and a float are compared exactly.
(list (< 1/3 (float 1/3 1d0)) (> 1/3 (float 1/3 1d0)) (< 1/10 0.1d0) (= 1/2 0.5) (< 1/3 0.5))
;=> (NIL T T T T)

;;; A long ratio and a short one
(list (* (/ (1- (expt 2 58)) 5) -7/3)
      (+ (/ (1- (expt 2 58)) 7) 7/5)
      (* (/ (1- (expt 2 60)) 7) 7/2))
;=> (-672537544353994067/5 1441151880758558764/35 1152921504606846975/2)
