;;; Balanced trees: a left-leaning red-black tree of class instances, with a comparison function.

(defclass node ()
  ((key :initarg :key :reader key)
   (hits :initform 1 :accessor hits)
   (red :initform t :accessor red)
   (left :initform nil :accessor left)
   (right :initform nil :accessor right)))

(defun red-p (node) (and node (red node)))

(defun rotate-left (node)
  (let ((top (right node)))
    (setf (right node) (left top) (left top) node (red top) (red node) (red node) t)
    top))

(defun rotate-right (node)
  (let ((top (left node)))
    (setf (left node) (right top) (right top) node (red top) (red node) (red node) t)
    top))

(defun rebalance (node)
  (when (and (red-p (right node)) (not (red-p (left node)))) (setq node (rotate-left node)))
  (when (and (red-p (left node)) (red-p (left (left node)))) (setq node (rotate-right node)))
  (when (and (red-p (left node)) (red-p (right node)))
    (setf (red node) t (red (left node)) nil (red (right node)) nil))
  node)

(defun insert (key node &key (before #'<))
  (cond ((null node) (make-instance 'node :key key))
        (t (cond ((funcall before key (key node))
                  (setf (left node) (insert key (left node) :before before)))
                 ((funcall before (key node) key)
                  (setf (right node) (insert key (right node) :before before)))
                 (t (incf (hits node))))
           (rebalance node))))

(defgeneric height (tree))
(defmethod height ((tree null)) 0)
(defmethod height ((tree node)) (1+ (max (height (left tree)) (height (right tree)))))

(let ((tree nil) (seed 1))
  (dotimes (i 300000)
    (setq seed (mod (* seed 48271) 2147483647)
          tree (insert (mod seed 20000) tree))
    (setf (red tree) nil))
  (print (list (height tree) (key tree) (hits tree))))
