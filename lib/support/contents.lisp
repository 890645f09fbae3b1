;;;; The contents of structures and arrays, as lists.

(defun structure-contents (structure)
  "Returns the name of the type of STRUCTURE, and then a pair (name . value) for each slot."
  (cons (type-of structure)
        (loop for slot in (layout-slot-names (structure-layout structure))
              for index from 0
              collect (cons (keyword-named slot) (structure-ref structure index)))))

(defun array-elements (array)
  "Returns a list of the elements of ARRAY, row by row."
  (if (vectorp array)
      (coerce array 'list)
      (loop for index below (array-total-size array) collect (row-major-aref array index))))
