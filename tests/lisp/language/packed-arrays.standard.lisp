;;;; Arrays of bits, integers and floats: what they hold, and that they act as other vectors do.

(defun make-packed (type &rest contents)
  (make-array (length contents) :element-type type :initial-contents contents))

(let ((a (make-array 2 :element-type '(unsigned-byte 8) :initial-element 7)))
  (list (array-element-type a) (typep a '(simple-array (unsigned-byte 8) (2)))
        (coerce (reverse a) 'list) (simple-vector-p a)))
;=> ((unsigned-byte 8) t (7 7) nil)
(mapcar #'upgraded-array-element-type '((integer 0 1) (mod 16) (integer -1 1) (mod 81) integer nil))
;=> (bit (unsigned-byte 4) (signed-byte 8) (unsigned-byte 7) t nil)
(mapcar (lambda (type) (aref (make-array 1 :element-type type) 0))
        '(bit fixnum single-float double-float))
;=> (0 0 0.0 0d0)

;;; Each type holds its extremes, and nothing beyond them.
(defun holds-p (type item)
  (handler-case (eql (aref (make-packed type item) 0) item) (type-error () nil)))
(defun holds-just-p (type least most)
  (and (holds-p type least) (holds-p type most)
       (notany (lambda (item) (holds-p type item)) (list (1- least) (1+ most) 0.0 nil #\a))))
(loop for bits in '(1 2 4 7 8 15 16 31 32 62 63 64)
      always (holds-just-p `(unsigned-byte ,bits) 0 (1- (expt 2 bits))))
;=> t
(loop for bits in '(8 16 32 63 64)
      always (holds-just-p `(signed-byte ,bits) (- (expt 2 (1- bits))) (1- (expt 2 (1- bits)))))
;=> t
(loop for item in '(-1.5 -1.5d0 1)
      collect (list (holds-p 'single-float item) (holds-p 'double-float item)))
;=> ((t nil) (nil t) (nil nil))

(defun store (item array) (setf (row-major-aref array 0) item))
(store 7 (make-packed 'bit 0))                ;!! 7 does not fit in an array of BIT
(store 256 (make-array '(2 2) :element-type '(unsigned-byte 8))) ;!! integers from 0 to 255
(store 1 (make-packed 'double-float 0d0))     ;!! floats such as 1.0d0
(fill (make-packed 'bit 0) (read-from-string "2"))          ;!! does not fit
(replace (make-packed 'bit 0) (vector 2))                   ;!! does not fit
(vector-push-extend 2 (make-array 0 :element-type 'bit :fill-pointer 0)) ;!! does not fit
(defun first-of-simple (vector) (svref vector 0))
(first-of-simple "abc")                                     ;!! not a simple vector
(first-of-simple #*1)                                       ;!! not a simple vector
(make-array 1 :element-type 'bit :displaced-to (vector 1))  ;!! cannot be displaced

;;; A packed vector, at any offset within its storage, gives what a list gives.
(defvar *seed* 1)
(defun draw (limit)
  (setq *seed* (mod (* *seed* 48271) 2147483647))
  (mod *seed* limit))

(defun displaced-copy (list type)
  (let* ((offset (draw 9))
         (storage (make-array (+ offset (length list) 9) :element-type type :initial-element 1)))
    (replace (make-array (length list) :element-type type :displaced-to storage
                                       :displaced-index-offset offset)
             list)))

(defun outcomes (sequence item start end)
  (flet ((listed (result) (map 'list #'identity result)))
    (list (count item sequence :start start :end end) (position item sequence :start start)
          (find item sequence :end end) (position item sequence :from-end t)
          (count 256 sequence) (position -1 sequence) (reduce #'+ sequence)
          (search (subseq sequence start end) sequence)
          (listed (remove item sequence :start start)) (listed (reverse sequence))
          (listed (sort (copy-seq sequence) #'<)) (listed (substitute 0 item sequence))
          (listed (replace sequence sequence :start1 start :end2 end))
          (listed (replace sequence sequence :start2 start :end1 end))
          (listed (fill sequence item :start start :end end)))))

(defun acts-as-list-p (type limit)
  (let* ((list (loop repeat (draw 200) collect (draw limit)))
         (vector (displaced-copy list type))
         (end (draw (1+ (length list))))
         (arguments (list (draw limit) (draw (1+ end)) end)))
    (and (equal (apply #'outcomes vector arguments) (apply #'outcomes list arguments))
         (multiple-value-bind (storage offset) (array-displacement vector)
           (and (not (find 1 storage :end offset :test #'/=))
                (not (find 1 storage :start (+ offset (length list)) :test #'/=)))))))

(loop for (type limit) in '((bit 2) ((unsigned-byte 2) 4) ((unsigned-byte 4) 16)
                            ((unsigned-byte 8) 256) ((signed-byte 8) 128) ((signed-byte 16) 50)
                            ((unsigned-byte 32) 50) (fixnum 50) (t 50))
      unless (loop repeat 40 always (acts-as-list-p type limit)) collect type)
;=> ()
(list (count -1 (make-packed '(signed-byte 8) -1 0 -1)) (count 255 (make-packed '(signed-byte 8) -1))
      (position 2.0 (make-packed 'single-float 1.0 2.0)) (count 97 "a"))
;=> (2 0 1 0)

(defun combines-as-integers-p (operation function)
  (let* ((length (draw 200))
         (a (loop repeat length collect (draw 2)))
         (b (loop repeat length collect (draw 2))))
    (equal (funcall operation (displaced-copy a 'bit) (displaced-copy b 'bit) (zerop (draw 2)))
           (map 'bit-vector (lambda (x y) (logand (funcall function x y) 1)) a b))))
(loop for operation in '(bit-and bit-ior bit-xor bit-eqv bit-nand bit-nor bit-andc1 bit-andc2
                         bit-orc1 bit-orc2)
      for function in '(logand logior logxor logeqv lognand lognor logandc1 logandc2
                        logorc1 logorc2)
      unless (loop repeat 10 always (combines-as-integers-p operation function)) collect operation)
;=> ()

;;; A size whose count of bytes does not fit in a word
(loop for (type item) in '((double-float 1d0) (fixnum 1) (character #\a))
      for vector = (make-array 0 :element-type type :adjustable t :fill-pointer 0)
      collect (handler-case (vector-push-extend item vector (1- (expt 2 62)))
                (serious-condition () (array-dimension vector 0))))
;=> (0 0 0)

;;; As keys
(let ((table (make-hash-table :test #'equal))
      (bits (loop repeat 130 collect (draw 2))))
  (setf (gethash (coerce bits 'bit-vector) table) 'found)
  (values (gethash (displaced-copy bits 'bit) table)))
;=> found
(let ((table (make-hash-table :test #'equalp)))
  (setf (gethash (vector 1 0 1) table) 'found)
  (mapcar (lambda (key) (values (gethash key table)))
          (list #*101 (make-packed 'fixnum 1 0 1) (make-packed 'single-float 1.0 0.0 1.0) #*100)))
;=> (found found found nil)
