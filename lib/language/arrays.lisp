;;;; Arrays: their limits, and changing their size.

(defconstant array-rank-limit 129 "One more than the most dimensions that an array can have.")
(defconstant array-dimension-limit (expt 2 59) "More than any dimension of an array can be.")
(defconstant array-total-size-limit (expt 2 59) "More elements than any array can have.")

;;; Changing size

(defun flattened (array)
  "Returns a vector that shares all the elements of ARRAY, with the rows laid end to end."
  (make-array (array-total-size array) :displaced-to array))

(defun copy-common-elements (from to)
  "Copies each element of the array FROM whose subscripts are within the array TO as well."
  (let ((source (flattened from))
        (target (flattened to)))
    (labels ((copy (from-sizes to-sizes from-row to-row)
               (let* ((from-size (or (first from-sizes) 1))
                      (to-size (or (first to-sizes) 1))
                      (from-start (* from-row from-size))
                      (to-start (* to-row to-size))
                      (common (min from-size to-size)))
                 (if (rest from-sizes)
                     (dotimes (i common)
                       (copy (rest from-sizes) (rest to-sizes) (+ from-start i) (+ to-start i)))
                     (replace target source
                              :start1 to-start :start2 from-start :end2 (+ from-start common))))))
      (copy (array-dimensions from) (array-dimensions to) 0 0))))

(defun adjust-array (array dimensions &rest options
                     &key (element-type (array-element-type array)) initial-element
                       (initial-contents nil initial-contents-p) fill-pointer displaced-to
                       displaced-index-offset)
  "Returns ARRAY, or if it is not adjustable a copy, with new DIMENSIONS and its old elements."
  (declare (ignore initial-element initial-contents displaced-index-offset))
  (let* ((adjustable (adjustable-array-p array))
         (new (apply #'make-array dimensions
                     :element-type element-type
                     :adjustable adjustable
                     :fill-pointer (when (or fill-pointer (array-has-fill-pointer-p array))
                                     (let ((old (fill-pointer array))) (or fill-pointer old)))
                     options)))
    (unless (= (array-rank new) (array-rank array))
      (error "an array of ~d dimension~:p cannot be adjusted to have ~d"
             (array-rank array) (array-rank new)))
    (unless (or initial-contents-p displaced-to)
      (copy-common-elements array new))
    (if adjustable (become-array array new) new)))
