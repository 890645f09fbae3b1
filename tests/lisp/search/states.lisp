;;;; When two states are the same.

;;; A ring of five states has no goal, however they are written.

(defstruct dial at)
(defun ends (start next &rest options)
  (loop for algorithm in '(:astar :ida* :rbfs :beam :depth-first)
        always (eq :exhausted (nth-value 3 (apply #'find-path start (constantly nil)
                                                  (lambda (state) (list (funcall next state)))
                                                  :algorithm algorithm :limit 99 options)))))
(defun turn (dial) (make-dial :at (mod (1+ (dial-at dial)) 5)))
(ends (make-dial :at 0) #'turn) ;=> T
(ends (make-dial :at 0) #'turn :key #'dial-at) ;=> T
(ends (make-dial :at 0) #'turn :test #'equalp) ;=> T
(ends (make-dial :at 0) #'turn :test 'eq) ;=> NIL
(ends (list (vector 0)) (lambda (state) (list (vector (mod (1+ (aref (car state) 0)) 5))))) ;=> T
(ends 0 #'1+ :test (lambda (a b) (= (mod a 5) (mod b 5)))) ;=> T
(let ((ring (make-dial))) (setf (dial-at ring) (make-dial :at ring)) (ends ring #'dial-at)) ;=> T
(nth-value 1 (find-path #(#\a) (lambda (state) (eql (aref state 0) #\A))
                        (constantly (list (vector #\A))))) ;=> 1
