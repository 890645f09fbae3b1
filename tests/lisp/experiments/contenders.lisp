;;;; Measuring the entries of a comparison.

(load "../reports")

(defun stuck (board) (loop while board))
(defparameter *rows*
  (compare-heuristics '(:manhattan (:manhattan :algorithm :ida* :weight 3) (:solver stuck)
                        (:solver quick-solution :label "=quick") (:solver reverse))
                      :boards '((1 0 2 3) (1 3 2 0) (2 1 0 3)) :show '(:length :frontier)
                      :timeout 0.1))
(mapcar #'first *rows*) ;=> (1 2 :ALL)
(mapcar (lambda (cell) (getf (cdddr cell) :unsolved 0)) (rest (third *rows*))) ;=> (0 0 3 0 3)
(cdddr (second (first *rows*))) ;=> (:LENGTH 1.0 :FRONTIER 2)

;;; One table counts in one way. On this board the start has two neighbors, and the next has three,
;;; of which one is the move back. IDA* meets the right move first each time.

(defun nodes-in (rows) (mapcar (lambda (cell) (round (first cell))) (rest (first rows))))
(defun nodes (&rest entries)
  (nodes-in (compare-heuristics entries :boards '((1 2 0 3 4 5 6 7 8)))))
(nodes :manhattan '(:algorithm :ida*)) ;=> (5 3)
(nodes :manhattan '(:algorithm :rbfs)) ;=> (6 6)
(nodes '(:algorithm :rbfs) '(:algorithm :ida*)) ;=> (5 3)
(says (nodes :manhattan '(:algorithm :ida*)) "leaving out the move back") ;=> T
(eq t (says (nodes :manhattan :zero) "move back")) ;=> NIL

;; For boards the moves back are reckoned, and for other problems counted. The two must agree.
(defparameter *entries*
  (loop for algorithm in '(:astar :breadth-first :uniform-cost :greedy :beam :rbfs
                           :iterative-deepening)
        collect (list 'manhattan :algorithm algorithm)))
(loop for depth in '(0 1 2 9)
      for boards = (random-boards 1 3 :depth depth)
      always (equal (nodes-in (compare-heuristics *entries* :boards boards))
                    (nodes-in (compare-heuristics *entries* :starts boards :successors #'neighbors
                                                  :goal-p (lambda (board) (zerop (h1 board)))))))
;=> T

;;; The builtin A* has the frontier that FIND-PATH's has, even when it meets boards again.

(defun frontier (&rest options)
  (let ((rows (apply #'compare-heuristics '((manhattan :weight 3)) :show '(:frontier) options)))
    (getf (cdddr (second (first rows))) :frontier)))
(loop for board in (random-boards 10 3)
      always (= (frontier :boards (list board))
                (frontier :starts (list board) :successors #'neighbors
                          :goal-p (lambda (board) (zerop (h1 board))))))
;=> T

;;; The frontier of a binary tree of 15 nodes, whose last leaf is the goal

(loop for algorithm in '(:breadth-first :depth-first :iterative-deepening)
      for rows = (compare-heuristics '(:zero) :algorithm algorithm :show '(:frontier) :starts '(1)
                                     :goal-p (lambda (n) (= n 15))
                                     :successors (lambda (n)
                                                   (and (< n 8) (list (* 2 n) (1+ (* 2 n))))))
      collect (getf (cdddr (second (first rows))) :frontier))
;=> (8 4 5)
