;;;; Seeded properties of numbers, sequences, sets and hash tables. Each check returns the list of
;;;; the inputs on which its property failed.

(defvar *seed* 1)

(defun draw (limit)
  "Returns an integer below LIMIT, the same in every Lisp."
  (setq *seed* (mod (+ (* *seed* 6364136223846793005) 1442695040888963407) (expt 2 64)))
  (mod (ash *seed* -16) limit))

(defun draw-integer ()
  "Returns an integer near a power of two, where representations change."
  (* (if (zerop (draw 2)) 1 -1) (+ (expt 2 (nth (draw 8) '(0 5 31 61 62 63 64 130))) (draw 5) -2)))

(defun draw-list ()
  "Returns small integers: on either side of the lengths from which the set functions hash."
  (loop repeat (draw 120) collect (draw 90)))

(defun failures (count generator property)
  "Tries PROPERTY on COUNT pairs from GENERATOR."
  (loop repeat count
        for a = (funcall generator)
        for b = (funcall generator)
        unless (funcall property a b) collect (list a b)))

;;; Numbers

(failures 2000 #'draw-integer
          (lambda (a b)
            (and (eql (- (+ a b) b) a)
                 (eql (+ (logand a b) (logior a b)) (+ a b))
                 (eql (ash (ash a 7) -7) a)
                 (or (zerop b) (eql (/ (* a b) b) a)))))
;=> nil

(failures 2000 #'draw-integer
          (lambda (a b)
            (or (zerop b)
                (loop for divide in (list #'floor #'ceiling #'truncate #'round)
                      for (low high) in `((0 1) (-1 0) (-1 1) (-1/2 1/2))
                      always (multiple-value-bind (quotient remainder) (funcall divide a b)
                               (and (eql (+ (* quotient b) remainder) a)
                                    (< (abs remainder) (abs b))
                                    (<= low (/ remainder b) high)))))))
;=> nil

;;; A ratio becomes the nearest float, and a float is read back as it was printed.
(failures 1000 (lambda () (* (1+ (draw (expt 2 45))) (expt 3 (draw 30))))
          (lambda (a b)
            (loop for one in '(1f0 1d0)
                  for float = (float (/ a b) one)
                  always (and (<= (abs (- (rational float) (/ a b)))
                                  (expt 2 (1- (nth-value 1 (integer-decode-float float)))))
                              (eql (read-from-string (prin1-to-string float)) float)
                              (eql (float (rationalize float) one) float)))))
;=> nil

;;; Sequences and sets

(defun same (a b)
  "Like EQL, but it keeps a function from taking any short cut."
  (eql a b))

(failures 100 #'draw-list
          (lambda (a b)
            (and (every (lambda (operation)
                          (equal (funcall operation a b) (funcall operation a b :test #'same)))
                        (list #'intersection #'set-difference #'set-exclusive-or #'subsetp))
                 (null (set-exclusive-or (union a b) (append a b)))
                 (equal (remove-duplicates a) (remove-duplicates a :test #'same))
                 (equal (remove-duplicates a :from-end t)
                        (reverse (remove-duplicates (reverse a) :test #'same))))))
;=> nil

;;; Lists and vectors agree, whatever the keywords.
(failures 200 #'draw-list
          (lambda (list other)
            (let* ((end (draw (1+ (length list))))
                   (options (list :start (draw (1+ end)) :end end :from-end (oddp (length other))))
                   (vector (coerce list 'vector))
                   (count (draw 5)))
              (flet ((results (sequence)
                       (list (apply #'position-if #'oddp sequence options)
                             (apply #'count 45 sequence :test #'< options)
                             (apply #'reduce #'list sequence options)
                             (coerce (apply #'remove-if #'oddp sequence :count count options) 'list)
                             (coerce (apply #'substitute-if 'x #'oddp sequence :count count options)
                                     'list))))
                (equal (results list) (results vector))))))
;=> nil

;;; A stable sort by one key and then another is a sort by both.
(failures 100 #'draw-list
          (lambda (a b)
            (flet ((by (key list) (stable-sort (copy-list list) #'< :key key)))
              (and (equal (by (lambda (n) (floor n 10)) (by (lambda (n) (mod n 10)) a))
                          (loop for n below 90 nconc (make-list (count n a) :initial-element n)))
                   (equal (merge 'list (by nil a) (by nil b) #'<) (by nil (append a b)))))))
;=> nil

;;; Sorting by fixnums, however far apart, agrees with sorting by any other predicate.
(failures 50 (lambda () (loop for n in (draw-list) collect (cons (ash (draw-integer) -2) n)))
          (lambda (a b)
            (loop with pairs = (remove 'bignum (append a b)
                                       :test (lambda (type pair) (typep (car pair) type)))
                  for order in (list #'< #'>)
                  always (equal (stable-sort (copy-list pairs) order :key #'car)
                                (stable-sort (copy-list pairs) (lambda (x y) (funcall order x y))
                                             :key #'car)))))
;=> nil

;;; A hash table holds what a vector indexed by its keys would.
(let ((table (make-hash-table :test #'equal))
      (model (make-array 500 :initial-element nil)))
  (loop repeat 20000
        for n = (draw 500)
        for key = (list (floor n 20) (mod n 20))
        unless (eql (gethash key table) (aref model n)) collect key
        do (if (zerop (draw 2))
               (setf (gethash key table) (setf (aref model n) (draw 1000)))
               (progn (remhash key table) (setf (aref model n) nil)))
        unless (= (hash-table-count table) (count-if #'identity model)) collect key))
;=> nil

;;; Hash tables are of their own type.
(list (hash-table-p (make-hash-table)) (hash-table-p '((a . 1)))) ;=> (t nil)
(typep (make-hash-table) 'hash-table)                    ;=> t
