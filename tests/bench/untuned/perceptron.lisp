;;; A network with one hidden layer learns parity by back-propagation, in single floats.
(defparameter *rounds* 4000)

(defun sigmoid (x) (/ 1 (+ 1 (exp (- x)))))
(defun dot (one other) (reduce #'+ (map 'list #'* one other)))

(defun make-weights (count seed)
  (coerce (loop for i below count collect (/ (- (mod (* (+ i 3) (+ seed 5) 37) 19) 9) 6.0)) 'vector))

(defun nudge (weights inputs step)
  (loop for input in inputs for i from 0 do (incf (aref weights i) (* step input))))

(defun train (hidden output inputs target)
  (let* ((levels (cons 1.0 (mapcar (lambda (weights) (sigmoid (dot weights inputs))) hidden)))
         (answer (sigmoid (dot output levels)))
         (delta (* (- target answer) answer (- 1 answer))))
    (loop for weights in hidden for level in (rest levels) for i from 1
          do (nudge weights inputs (* 2 delta (aref output i) level (- 1 level))))
    (nudge output levels (* 2 delta))
    (= (round answer) target)))

(let ((hidden (loop for seed below 10 collect (make-weights 4 seed)))
      (output (make-weights 11 77))
      (right 0))
  (dotimes (round (* 4 *rounds*))
    (setf right (loop for n below 8
                      count (train hidden output (cons 1.0 (loop for bit below 3 collect (ldb (byte 1 bit) n)))
                                   (mod (logcount n) 2)))))
  (format t "~d~%" right))
