;;; Value iteration on a slippery grid, in double floats.
(defparameter *rounds* 500)
(defparameter *size* 24)
(defparameter *moves* '((0 1) (1 0) (0 -1) (-1 0)))

(defun wall-p (row column)
  (or (not (< -1 row *size*)) (not (< -1 column *size*)) (= 3 (mod (+ (* 5 row) (* row column)) 11))))

(defun value-after (values row column move)
  (let ((new-row (+ row (first move))) (new-column (+ column (second move))))
    (if (wall-p new-row new-column) (aref values row column) (aref values new-row new-column))))

(defun expected-value (values row column move)
  (let ((sideways (reverse move)))
    (+ (* 0.8d0 (value-after values row column move))
       (* 0.1d0 (value-after values row column sideways))
       (* 0.1d0 (value-after values row column (mapcar #'- sideways))))))

(defun improve (values)
  (let ((new (make-array (list *size* *size*) :initial-element 0d0)))
    (dotimes (row *size* new)
      (dotimes (column *size*)
        (setf (aref new row column)
              (if (= row column (1- *size*))
                  1d0
                  (+ -0.004d0 (* 0.99d0 (loop for move in *moves*
                                              maximize (expected-value values row column move))))))))))

(let ((values (make-array (list *size* *size*) :initial-element 0d0)))
  (dotimes (round *rounds*) (setf values (improve values)))
  (format t "~d~%" (round (* 1000000 (aref values 0 0)))))
