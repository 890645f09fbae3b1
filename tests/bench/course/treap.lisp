;;; Balanced trees: an ordered set of words as a treap, with a method for each kind of tree.

(defclass leaf () ())

(defclass branch ()
  ((text :initarg :text :reader text)
   (priority :initarg :priority :reader priority)
   (before :initarg :before :accessor before)
   (after :initarg :after :accessor after)))

(defparameter *leaf* (make-instance 'leaf))
(defparameter *seed* 1)

(defun next-random (limit)
  (mod (setq *seed* (mod (* *seed* 48271) 2147483647)) limit))

(defmethod priority ((tree leaf)) -1)

(defmethod size ((tree leaf)) 0)
(defmethod size ((tree branch)) (+ 1 (size (before tree)) (size (after tree))))

(defmethod join ((left leaf) right) right)
(defmethod join ((left branch) (right leaf)) left)
(defmethod join ((left branch) (right branch))
  (cond ((> (priority left) (priority right))
         (setf (after left) (join (after left) right))
         left)
        (t (setf (before right) (join left (before right)))
           right)))

(defgeneric split (tree key)
  (:documentation "Returns the words before KEY, those after it, and whether it was there."))

(defmethod split ((tree leaf) key)
  (declare (ignore key))
  (values tree tree nil))

(defmethod split ((tree branch) key)
  (with-slots (text before after) tree
    (cond ((string= key text) (values before after t))
          ((string< key text)
           (multiple-value-bind (low high found) (split before key)
             (setf before high)
             (values low tree found)))
          (t (multiple-value-bind (low high found) (split after key)
               (setf after low)
               (values tree high found))))))

(defun toggle (tree key)
  "Returns TREE without KEY if it was there, and otherwise with it."
  (multiple-value-bind (low high found) (split tree key)
    (join low (if found
                  high
                  (join (make-instance 'branch :text key :priority (next-random 1000000)
                                               :before *leaf* :after *leaf*)
                        high)))))

(let ((words (coerce (loop for n below 5000 collect (format nil "~36r" (* n 7919))) 'vector))
      (tree *leaf*))
  (dotimes (turn 200000)
    (setq tree (toggle tree (aref words (next-random 5000)))))
  (print (size tree)))
