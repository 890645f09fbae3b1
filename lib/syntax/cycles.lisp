;;;; Telling whether an object can be printed without *PRINT-CIRCLE*.

(defun map-parts (function object)
  "Calls FUNCTION on each element of OBJECT if it is an array, or each slot if it is a structure."
  (cond ((structure-layout object)
         (dotimes (index (length (layout-slot-names (structure-layout object))))
           (funcall function (structure-ref object index))))
        ((and (arrayp object) (eq (array-element-type object) t))
         (dotimes (index (array-total-size object))
           (funcall function (row-major-aref object index))))))

(defun circular-p (object)
  "True if some part of OBJECT contains itself, or OBJECT is nested too deeply to tell."
  (let ((states (make-hash-table :test 'eq))) ; :OPEN while an object's parts are being visited
    (labels ((visit (object depth)
               (let ((opened '()))
                 (loop while (or (consp object) (arrayp object) (structure-layout object))
                       until (eq (gethash object states) :closed)
                       do (when (or (gethash object states) (> depth 10000))
                            (return-from circular-p t))
                          (setf (gethash object states) :open)
                          (push object opened)
                          (unless (consp object)
                            (return (map-parts (lambda (part) (visit part (1+ depth))) object)))
                          (visit (pop object) (1+ depth)))
                 (dolist (object opened)
                   (setf (gethash object states) :closed)))))
      (visit object 0))))
