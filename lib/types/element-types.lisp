;;;; The types that the elements of an array can have.

(defparameter *element-type-codes* (make-hash-table :test #'equal)
  "The answers that ELEMENT-TYPE-CODE has given, since SUBTYPEP is slow.")

(defun element-type-code (type)
  "Returns the index in (ELEMENT-TYPES) of the narrowest one that includes TYPE."
  (let ((type (expand-type type)))
    (or (gethash type *element-type-codes*)
        (setf (gethash (copy-tree type) *element-type-codes*)
              (or (position type (element-types) :test #'subtypep :start 1) 0)))))

(defun upgraded-array-element-type (type &optional environment)
  "Returns the element type of an array that was asked to hold objects of TYPE."
  (declare (ignore environment))
  (nth (element-type-code type) (element-types)))

(defun simple-bit-vector-p (object)
  "Returns true if OBJECT is a vector of bits, with no fill pointer and not adjustable."
  (and (bit-vector-p object) (not (adjustable-array-p object))))
