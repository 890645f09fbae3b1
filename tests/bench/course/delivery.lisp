;;; A planner: uniform-cost search over property lists, for a van with parcels to deliver.

(defparameter *roads*
  '((a (b 4) (c 2)) (b (a 4) (d 5) (c 1)) (c (a 2) (b 1) (e 7)) (d (b 5) (e 3) (f 6))
    (e (c 7) (d 3) (f 2)) (f (d 6) (e 2))))

(defun changed (state key value)
  (let ((copy (copy-list state)))
    (setf (getf copy key) value)
    copy))

(defun actions (state)
  (let ((here (getf state :van)))
    (append (loop for (town cost) in (cdr (assoc here *roads*))
                  collect (list `(drive ,town) cost (changed state :van town)))
            (loop for (parcel place) on (cddr state) by #'cddr
                  when (and (eq place here) (< (count 'van state) 2))
                    collect (list `(load ,parcel) 1 (changed state parcel 'van))
                  when (eq place 'van)
                    collect (list `(unload ,parcel) 1 (changed state parcel here))))))

(defun state-name (state)
  (map 'string (lambda (place) (char (symbol-name place) 0)) (remove-if #'keywordp state)))

(defun plan (start goal)
  (let ((buckets (make-array 200 :initial-element '()))
        (closed (make-hash-table :test #'equal)))
    (push (list start) (aref buckets 0))
    (dotimes (cost 190)
      (loop for (state . steps) in (aref buckets cost)
            for name = (state-name state)
            unless (gethash name closed)
              do (setf (gethash name closed) t)
                 (when (equal (cddr state) goal)
                   (return-from plan (list cost (length steps) (hash-table-count closed))))
                 (loop for (action price next) in (actions state)
                       do (push (list* next action steps) (aref buckets (+ cost price))))))))

(print (plan '(:van a :p a :q b :r f :s c :t e) '(:p f :q e :r a :s d :t b)))
(print (plan '(:van d :p f :q f :r a :s a :t c) '(:p a :q b :r e :s f :t f)))
