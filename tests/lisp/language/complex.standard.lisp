;;;; Complex numbers: contagion, branch cuts, and the functions that refuse them.

(list (sqrt -16) (* #c(1 2) #c(3 4)) (/ #c(1 2) 2) (abs #c(3 4)) (expt #c(0 1) 2)
      (conjugate #c(1.5 2.0)) (complex 1 0))
;=> (#c(0.0 4.0) #c(-5 10) #c(1/2 1) 5.0 -1 #c(1.5 -2.0) 1)
(list (exp #c(0 0)) (realpart (sqrt #c(-4 0))) (phase -1) (phase #c(0 2)) (cis 0) (signum #c(0 3)))
;=> (1.0 0.0 3.1415927 1.5707964 #c(1.0 0.0) #c(0.0 1.0))
(list (realpart 3) (imagpart 3) (imagpart 1.5) (conjugate 1/2))  ;=> (3 0 0.0 1/2)
(format nil "~s ~a" #c(1/2 -3) #c(1 2d0))                   ;=> "#C(1/2 -3) #C(1.0d0 2.0d0)"

;;; Contagion. Only an exact zero makes the imaginary part go.
(list (complex 1 2.0) (complex 1.0) (complex 1.0 2d0) (+ #c(1 2) #c(1 -2)) (+ #c(1.0 2) #c(1 -2)))
;=> (#c(1.0 2.0) #c(1.0 0.0) #c(1d0 2d0) 2 #c(2.0 0.0))
(list (+ 1.5 #c(1 2)) (- 1 #c(1 2)) (- #c(1 2)) (* 2d0 #c(1 2)) (/ #c(1 2)) (1+ #c(0 1)))
;=> (#c(2.5 2.0) #c(0 -2) #c(-1 -2) #c(2d0 4d0) #c(1/5 -2/5) #c(1 1))
(list (/ #c(-5 10) #c(3 4)) (/ #c(-5 10) #c(1 2)) (/ #c(2d300 2d300) #c(1d300 1d300)))
;=> (#c(1 2) #c(3 4) #c(2d0 0d0))
(list (expt #c(1 1) 8) (expt #c(1 1) -2) (expt #c(1.0 1.0) 0) (expt 0 #c(1 1)) (expt -8 1/3))
;=> (16 #c(0 -1/2) #c(1.0 0.0) 0 #c(1.0 1.7320508))
(/ #c(1 2) 0)                                               ;!! division by zero

;;; Equality and types
(list (= #c(1 2) #c(1.0 2.0)) (= #c(1.0 0.0) 1) (/= #c(1 2) #c(1 3) 1) (zerop #c(0.0 0.0))
      (eql #c(1 2) (complex 1 2)) (eql #c(1 2) #c(1.0 2.0)) (equalp #c(1 2) #c(1.0 2.0)))
;=> (t t t t t nil t)
(defun finds-p (test key other)
  (let ((table (make-hash-table :test test)))
    (setf (gethash key table) t)
    (values (gethash other table))))
(list (finds-p 'eql #c(1 2) (complex 1 2)) (finds-p 'equal #c(1 2) #c(1.0 2.0))
      (finds-p 'equalp #c(1 2) #c(1.0 2.0)) (finds-p 'equalp 1 #c(1.0 0.0)))
;=> (t nil t t)
(list (numberp #c(1 2)) (realp #c(1 2)) (complexp 1) (typep #c(1 2) '(complex rational))
      (typep #c(1 2) '(complex float)) (coerce 1 'complex) (coerce 1 '(complex double-float)))
;=> (t nil nil t nil 1 #c(1d0 0d0))

;;; Branch cuts
(defun in-tenths (number)
  (complex (round (realpart number) 1/10) (round (imagpart number) 1/10)))
(mapcar #'in-tenths (list (log -1) (log #c(-1.0 -0.0)) (sqrt #c(-4.0 -0.0)) (log -8 2)
                          (log (- (expt 10 400))) (log -1/2)))
;=> (#c(0 31) #c(0 -31) #c(0 -20) #c(30 45) #c(9210 31) #c(-7 31))
(mapcar #'in-tenths (list (asin 2) (asin -2) (acos 2) (acos -2) (acosh 0) (acosh -2) (atanh 2)
                          (asinh #c(0 2)) (asinh #c(0 -2)) (atan #c(0 -2))))
;=> (#c(16 -13) #c(-16 13) #c(0 13) #c(31 -13) #c(0 16) #c(13 31) #c(5 16) #c(13 16) #c(-13 -16) #c(16 -5))

;;; What wants a real
(defun refuses-p (function &rest arguments)
  (handler-case (progn (apply function arguments) nil) (type-error () t)))
(remove-if (lambda (function) (refuses-p function #c(1 2)))
           '(< >= max min plusp minusp floor round ffloor float rational rationalize cis isqrt
             evenp random sleep lognot))
;=> ()
(remove-if (lambda (function) (and (refuses-p function 1 #c(1 2)) (refuses-p function #c(1 2) 1)))
           '(< > <= max floor mod rem atan complex gcd ash))
;=> ()
(defun below-one-p (number) (< number 1))
(below-one-p (sqrt -1))                                     ;!! #C(0.0 1.0) is not a real number
