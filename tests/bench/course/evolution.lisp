;;; A genetic algorithm for the knapsack problem, with classes for the kinds of selection.
(defparameter *rounds* 1200)
(defvar *seed* 11)

(defun next-random (limit)
  (setf *seed* (mod (+ (* *seed* 1103515245) 12345) 2147483648))
  (mod (floor *seed* 65536) limit))

(defvar *weights* (loop repeat 60 collect (1+ (next-random 30))))
(defvar *prices* (loop repeat 60 collect (1+ (next-random 50))))

(defclass individual () ((genes :initarg :genes :reader genes) (fitness :accessor fitness)))

(defmethod initialize-instance :after ((one individual) &key)
  (flet ((total (numbers) (apply #'+ (mapcar #'* numbers (genes one)))))
    (setf (fitness one) (if (> (total *weights*) 500) 1 (total *prices*)))))

(defclass tournament () ((size :initarg :size)))
(defclass roulette () ())

(defmethod pick ((way tournament) population)
  (first (stable-sort (loop repeat (slot-value way 'size)
                            collect (elt population (next-random (length population))))
                      #'> :key #'fitness)))

(defmethod pick ((way roulette) population)
  (let ((left (next-random (reduce #'+ population :key #'fitness))))
    (find-if (lambda (one) (minusp (decf left (fitness one)))) population)))

(defun child (mother father)
  (let* ((cut (next-random 60))
         (genes (append (subseq (genes mother) 0 cut) (nthcdr cut (genes father)))))
    (make-instance 'individual
                   :genes (mapcar (lambda (gene) (if (zerop (next-random 90)) (- 1 gene) gene)) genes))))

(let ((population (loop repeat 80 collect (make-instance 'individual
                                                         :genes (loop repeat 60 collect (next-random 2)))))
      (tournament (make-instance 'tournament :size 3))
      (roulette (make-instance 'roulette)))
  (dotimes (round *rounds*)
    (setf population
          (loop repeat 80 collect (child (pick tournament population) (pick roulette population)))))
  (format t "~d~%" (reduce #'max (mapcar #'fitness population))))
