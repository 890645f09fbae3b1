;;;; The heap is a stable sort.

(let ((items (loop for serial below 2000 collect (cons (random 50) serial)))
      (heap (make-heap :key #'car)))
  (dolist (item items) (heap-push item heap))
  (equal (loop until (heap-empty-p heap) collect (heap-pop heap))
         (stable-sort (copy-list items) #'< :key #'car)))
;=> T
(heap-pop (make-heap)) ;=> NIL
(heap-push (make-heap) 5) ;!! HEAP must be
(heap-push 'five (make-heap)) ;!! must be a number
(make-heap :key 5) ;!! :key must be
