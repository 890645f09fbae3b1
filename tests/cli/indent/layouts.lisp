;;;; A use of each layout, as Emacs 28 with SLIME 2.27 indents it. scripts/check-with-emacs says so.

(defmacro timed (label &body body)
  `(progn (print ,label)
          ,@body))

(defun calls (board goal
              limit
              &key (test #'eql)
                verbose)
  "A docstring."
  ;; A comment.
  (list board
        goal)
  (list
   board
   goal)
  (find board goal :test test
                   :key #'car)
  ((lambda (x) x)
   limit)
  (mapcar #'(lambda (tile)
              (1+ tile))
          '(when one
            two))
  #(1 2
    3)
  #+sbcl
  (timed :label
    (print verbose))
  (timed
      :label
    (print verbose)))

(defun choices (x)
  (if x
      1
      2)
  (when x
    (print x)
    x)
  (cond ((null x)
         1)
        (t (print x)
           2))
  (cond
    (x 1)
    (t 2))
  (case x
    ((1 2)
     :low)
    (t
     :high))
  (handler-case (car x)
    (error (condition)
      condition))
  (unwind-protect
       (print x)
    (terpri))
  (return-from choices
    x))

(defun bindings (x)
  (let ((a 1)
        (long-name
          (list x)))
    (flet ((f (y)
             y)
           (g ()
             a))
      (multiple-value-bind (quotient remainder)
          (floor a 2)
        (destructuring-bind (b . c)
            long-name
          (with-open-file (in "name"
                              :direction :input)
            (list quotient remainder b c in)))))))

(defun loops (tiles)
  (dolist (tile tiles)
    (print tile))
  (do ((i 0 (1+ i))
       (j 1))
      ((= i 3)
       j)
    (print i))
  (loop
    (print 1)
    (return))
  (loop for tile in tiles
        for sum = 0
          then (+ sum tile)
        if (oddp tile)
          collect tile
          and do (print tile)
        else
          collect sum
        end
        do (print tile)
           (print sum)
        finally (return sum))
  (loop for tile in tiles do
    (print tile))
  (tagbody
   again
     (go again)))

(defvar *tiles*
  '((1 2)
    (3 4)))

(defstruct (node (:conc-name nil)
                 (:copier nil))
  state
  (cost 0))

(defclass problem ()
  ((start :initarg :start
          :reader start))
  (:documentation "A class."))

(defgeneric expand (problem)
  (:method ((problem null))
    nil))

(defmethod expand :around
    ((problem problem))
  (call-next-method))

(deftest unknown-definer
    (let ((x 1))
      (list x
            x))
  (1 1))

(defmacro with-tiles ((tiles board
                       &key goal)
                      &body body)
  (list tiles board goal body))
