;;;; Arrays.

(list (make-array 2) (make-array '(2 2) :initial-element 'a) (make-array '() :initial-element 1))
;=> (#(0 0) #2A((a a) (a a)) #0A1)
(make-array '(2 2) :initial-contents '((1 2) #(3 4)))       ;=> #2A((1 2) (3 4))
(list (make-array 2 :element-type 'double-float) (make-array 3 :element-type 'bit))
;=> (#(0.0d0 0.0d0) #*000)
(mapcar #'upgraded-array-element-type '(fixnum integer (integer 0 8) (integer -5 1000) symbol))
;=> (fixnum t (unsigned-byte 4) (signed-byte 16) t)
(let ((a (make-array '(2 3))))
  (setf (aref a 1 2) 'x (row-major-aref a 1) 'y)
  (list a (array-dimensions a) (array-total-size a) (array-row-major-index a 1 0)))
;=> (#2A((0 y 0) (0 0 x)) (2 3) 6 3)
(list (array-in-bounds-p #2A((1 2)) 0 1) (array-in-bounds-p #2A((1 2)) 1 0)) ;=> (t nil)
(list (vectorp "a") (simple-vector-p "a") (simple-vector-p #*1) (arrayp #2A()) (vectorp #2A()))
;=> (t nil nil t nil)
(list (bit-and #*1100 #*1010) (bit-xor #*1100 #*1010) (bit-not #*10) (sbit #*01 1))
;=> (#*1000 #*0110 #*01 1)
(aref (make-array 9) 9)
;!! index 9 is out of range for a vector of length 9
(aref (make-array 9) -1)
;!! index -1 is out of range for a vector of length 9
(aref (make-array '(3 3)) 0 3)
;!! index 3 is out of range for an array dimension
(aref (make-array '(3 3)) 0)                                ;!! needs 2 subscripts, but was given 1
(aref '(1 2) 0)                                             ;!! is not an array
(make-array 3 :initial-contents '(1 2))                     ;!! needs 3 elements

;;; Fill pointers, displacement and adjustment
(let ((v (make-array 1 :fill-pointer 0)))
  (list (vector-push 'a v) (vector-push 'b v) (vector-push-extend 'c v) (vector-pop v) v))
;=> (0 nil 1 c #(a))
(let ((s (make-array 0 :element-type 'character :adjustable t :fill-pointer t)))
  (map nil (lambda (c) (vector-push-extend c s)) "hello")
  (list s (stringp s) (equal s "hello") (array-total-size s))) ;=> ("hello" t t 8)
(let* ((grid (make-array '(2 2))) (row (make-array 2 :displaced-to grid :displaced-index-offset 2)))
  (fill row 7)
  grid)                                                     ;=> #2A((0 0) (7 7))
(adjust-array #2A((1 2) (3 4)) '(3 1) :initial-element 0)   ;=> #2A((1) (3) (0))
(let ((a (make-array 2 :adjustable t :initial-element 1)))
  (list (eq a (adjust-array a 3 :initial-element 2)) a))    ;=> (t #(1 1 2))
(vector-pop (make-array 1 :fill-pointer 0))                 ;!! nothing to pop
(vector-push 1 (vector 1))                                  ;!! fill pointer
(make-array 3 :displaced-to (vector 1 2))                   ;!! do not fit

;;; Bounds, at each edge
(loop for subscripts in `((0 0) (1 2) (-1 0) (2 0) (0 3) (,(expt 2 70) 0))
      collect (apply #'array-in-bounds-p (make-array '(2 3)) subscripts)) ;=> (T T NIL NIL NIL NIL)
(array-in-bounds-p (make-array 3 :fill-pointer 1) 2) ;=> T
(array-in-bounds-p (make-array '(2 3)) 1) ;!! subscripts

;;; Asking about arrays
(let ((grid (make-array '(2 3))))
  (list (array-rank grid) (array-dimension grid 1) (array-has-fill-pointer-p grid))) ;=> (2 3 nil)
(let ((stack (make-array 5 :fill-pointer 2 :adjustable t :initial-element 0)))
  (incf (fill-pointer stack))
  (list stack (array-dimension stack 0) (adjustable-array-p stack)
        (array-has-fill-pointer-p stack)))
;=> (#(0 0 0) 5 t t)
(fill-pointer (read-from-string "#(1)"))                 ;!! fill pointer
(let ((growing (make-array 2 :element-type 'bit :fill-pointer 1)))
  (list (bit-vector-p growing) (simple-bit-vector-p growing) (simple-bit-vector-p #*01)
        (bit-vector-p #(0 1))))                          ;=> (t nil t nil)
(array-rank (make-array (make-list (1- array-rank-limit) :initial-element 1))) ;=> 128
(every (lambda (limit) (typep limit `(integer 1024 ,most-positive-fixnum)))
       (list array-dimension-limit array-total-size-limit)) ;=> t
