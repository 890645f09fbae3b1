;;; A* for Sokoban, with an open list that is kept in order.
(defparameter *rounds* 14)
(defparameter *walls* '((2 . 2) (3 . 4) (4 . 1)))
(defparameter *targets* '((0 . 5) (5 . 0) (5 . 5)))

(defstruct node keeper boxes cost estimate)

(defun beside (place move) (cons (+ (car place) (car move)) (+ (cdr place) (cdr move))))
(defun floor-p (place)
  (and (<= 0 (car place) 5) (<= 0 (cdr place) 5) (not (member place *walls* :test #'equal))))
(defun distance (one other) (+ (abs (- (car one) (car other))) (abs (- (cdr one) (cdr other)))))
(defun place-number (place) (+ (* 6 (car place)) (cdr place)))

(defun new-node (keeper boxes cost)
  (make-node :keeper keeper :boxes (sort (copy-list boxes) #'< :key #'place-number) :cost cost
             :estimate (+ cost (loop for box in boxes
                                     sum (loop for target in *targets* minimize (distance box target))))))

(defun child (node move)
  (let* ((next (beside (node-keeper node) move)) (beyond (beside next move)) (boxes (node-boxes node)))
    (cond ((not (floor-p next)) nil)
          ((not (find next boxes :test #'equal)) (new-node next boxes (1+ (node-cost node))))
          ((and (floor-p beyond) (not (find beyond boxes :test #'equal)))
           (new-node next (substitute beyond next boxes :test #'equal) (1+ (node-cost node)))))))

(defun solve (start)
  (let ((open (make-array 200 :initial-element '())) (closed (make-hash-table :test #'equal)))
    (push start (aref open 0))
    (loop for node = (pop (aref open (position-if #'consp open)))
          for key = (cons (node-keeper node) (node-boxes node))
          when (equal (node-boxes node) *targets*) return (node-cost node)
          unless (gethash key closed)
            do (setf (gethash key closed) t)
               (dolist (move '((0 . 1) (1 . 0) (0 . -1) (-1 . 0)))
                 (let ((child (child node move)))
                   (when child (push child (aref open (node-estimate child)))))))))

(format t "~d~%" (loop repeat *rounds* sum (solve (new-node '(0 . 0) '((1 . 2) (3 . 2) (4 . 4)) 0))))
