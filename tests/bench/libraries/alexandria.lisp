;;; Alexandria's functions on lists, tables, sequences and other functions.
(load (merge-pathnames "../measured.lisp" *load-truename*))
(load-quietly "alexandria")

(defun arrangements ()
  (let ((count 0))
    (alexandria:map-permutations (lambda (order)
                                   (when (< (first order) (third order)) (incf count)))
                                 (alexandria:iota 7))
    (alexandria:map-combinations (lambda (some) (incf count (alexandria:lastcar some)))
                                 (alexandria:iota 14) :length 5)
    count))

(defun trees ()
  (length (alexandria:flatten
           (alexandria:map-product #'list (alexandria:iota 12) '(a b (c d)) (alexandria:iota 40)))))

(defun tables (words)
  (let ((table (make-hash-table :test #'equal)))
    (dolist (word words) (alexandria:ensure-gethash word table (length word)))
    (+ (length (alexandria:hash-table-keys (alexandria:copy-hash-table table)))
       (hash-table-count (alexandria:alist-hash-table (alexandria:hash-table-alist table)
                                                      :test #'equal)))))

(defun functions (numbers)
  (let ((step (alexandria:compose #'1+ (alexandria:curry #'* 3) (alexandria:rcurry #'mod 7)))
        (wanted (alexandria:conjoin #'oddp (alexandria:disjoin #'zerop #'plusp))))
    (length (alexandria:mappend (lambda (n) (when (funcall wanted n) (list (funcall step n))))
                                numbers))))

(defun statistics (numbers)
  (+ (round (alexandria:variance numbers))
     (round (alexandria:median numbers))
     (alexandria:extremum numbers #'>)
     (first (alexandria:rotate (copy-list numbers) 17))))

(defun work ()
  (let ((words (loop repeat 2000 collect (random-word)))
        (numbers (loop repeat 3000 collect (below 1000))))
    (mapcar (lambda (job) (loop repeat 100 sum (funcall job)))
            (list #'arrangements #'trees (lambda () (tables words))
                  (lambda () (functions numbers)) (lambda () (statistics numbers))))))

(measure #'work)
