;;;; The nine searches of find-path.

(defparameter *algorithms*
  '(:breadth-first :depth-first :iterative-deepening :uniform-cost :greedy :astar :ida*))
(defun is (wanted) (lambda (state) (equal state wanted)))
(defun counts () (list (getf (search-stats) :generated) (getf (search-stats) :expanded)))

;;; On the 8-puzzle, A* agrees with the builtin in path and counts
(defun agrees-p (board heuristic &rest options)
  (equal (list (multiple-value-list (apply #'astar board :heuristic heuristic :limit nil options))
               (counts))
         (list (multiple-value-list (apply #'find-path board (is (goal-board 3)) #'neighbors
                                           :heuristic heuristic options))
               (counts))))
(defun patchy (board) (if (oddp (first board)) (manhattan board) 0))
(loop for depth to 31 always (agrees-p (random-board 3 :depth depth) #'manhattan)) ;=> T
(loop for depth to 16 always (agrees-p (random-board 3 :depth depth) #'misplaced)) ;=> T
(loop for depth to 18 always (agrees-p (random-board 3 :depth depth) #'patchy)) ;=> T
(loop repeat 100 always (agrees-p (random-board 3) #'manhattan :weight 3)) ;=> T

(defun in-ida-order (board) (mapcar (lambda (tile) (move-tile board tile)) (movable-tiles board)))
(path-tiles (find-path '(7 2 4 5 0 6 8 3 1) (is (goal-board 3)) #'in-ida-order
                       :algorithm :ida* :heuristic #'manhattan))
;=> (5 7 2 5 6 1 3 8 7 6 1 3 8 7 6 1 3 4 5 2 1 3 4 5 2 1)
(getf (search-stats) :bounds) ;=> (18 20 22 24 26)

;;; On random graphs, against the Floyd-Warshall distances
(defun random-graph (size)
  (let ((costs (make-array (list size size) :initial-element nil)))
    (dotimes (edge (* 2 size) costs)
      (setf (aref costs (random size) (random size)) (random 10)))))

(defun least-cost (costs size measure)
  (let ((table (make-array (list size size))))
    (dotimes (i size)
      (dotimes (j size)
        (setf (aref table i j)
              (cond ((= i j) 0) ((aref costs i j) (funcall measure (aref costs i j))) (t 1000)))))
    (dotimes (k size table)
      (dotimes (i size)
        (dotimes (j size)
          (setf (aref table i j) (min (aref table i j) (+ (aref table i k) (aref table k j)))))))))

(defun right-on-graph-p (algorithm costs size)
  (let* ((cheapest (least-cost costs size #'identity))
         (fewest (least-cost costs size (constantly 1)))
         ;; Admissible, and as inconsistent as chance makes it.
         (estimates (loop for i below size collect (random (1+ (aref cheapest i 1))))))
    (multiple-value-bind (path cost expanded reason)
        (find-path 0 (is 1) (lambda (i) (loop for j below size when (aref costs i j) collect j))
                   :algorithm algorithm :cost (lambda (i j) (aref costs i j))
                   :heuristic (lambda (i) (nth i estimates)))
      (if (= (aref cheapest 0 1) 1000)
          (and (eq path 'fail) (null cost) (plusp expanded) (eq reason :exhausted))
          (and (eql (first path) 0) (equal (last path) '(1))
               (= cost (loop for (i j) on path while j sum (aref costs i j)))
               (case algorithm
                 ((:uniform-cost :astar :ida*) (= cost (aref cheapest 0 1)))
                 ((:breadth-first :iterative-deepening) (= (length (rest path)) (aref fewest 0 1)))
                 (t t)))))))

(loop for algorithm in *algorithms*
      collect (loop repeat 150 count (right-on-graph-p algorithm (random-graph 8) 8)))
;=> (150 150 150 150 150 150 150)

;;; Orders, limits and statistics, on an endless binary tree
(defun children (n) (list (* 2 n) (1+ (* 2 n))))
(defun visits (algorithm)
  (let ((seen '()))
    (find-path 1 (lambda (n) (push n seen) nil) #'children :algorithm algorithm :limit 5)
    (reverse seen)))
(visits :breadth-first) ;=> (1 2 3 4 5)
(visits :depth-first) ;=> (1 2 4 8 16)
(visits :iterative-deepening) ;=> (1 1 2 3 1 2)
(loop for algorithm in *algorithms*
      always (equal (multiple-value-list (find-path 1 #'zerop #'children
                                                    :algorithm algorithm :limit 9))
                    '(fail nil 9 :limit)))
;=> T
(find-path nil #'null #'list) ;=> (NIL) 0 1
(progn (find-path 1 (is 5) #'children :algorithm :iterative-deepening)
       (mapcar (lambda (key) (getf (search-stats) key)) '(:algorithm :heuristic :length :bounds)))
;=> (:iterative-deepening :zero 2 (0 1 2))
(nth-value 1 (find-path 0 (is 50000) (lambda (n) (list (1+ n))) :algorithm :depth-first)) ;=> 50000

(find-path 1 5 #'children) ;!! GOAL-P must be a function
(find-path 1 #'zerop '(2 3)) ;!! SUCCESSORS must be a function
(find-path 1 #'zerop #'1+) ;!! SUCCESSORS returned 2
(find-path 1 #'zerop #'children :algorithm :bfs) ;!! :algorithm must be
(find-path 1 #'zerop #'children :heuristic :manhattan) ;!! :heuristic must be
(find-path 1 #'zerop #'children :heuristic #'null) ;!! :heuristic function returned NIL
(find-path 1 #'zerop #'children :cost #'-) ;!! :cost function returned -1
(find-path 1 #'zerop #'children :weight 0) ;!! :weight must be
(find-path 1 #'zerop #'children :limit 1.5) ;!! :limit must be

;;; RBFS and beam search, against the builtin's optimum

(defun solve (board &rest options)
  (apply #'find-path board (lambda (state) (equal state (goal-board 3))) #'neighbors
         :heuristic #'manhattan options))
(loop for board in (random-boards 15 3 :depth 18)
      always (= 18 (nth-value 1 (solve board :algorithm :rbfs))
                (nth-value 1 (solve board :algorithm :beam :width 5000)))) ;=> T
(defun forks (n) (and (< n 8) (list (* 2 n) (1+ (* 2 n)))))
(find-path 1 (lambda (n) (= n 15)) #'forks :algorithm :beam :width 1) ;=> FAIL NIL 4 :WIDTH
(find-path 1 (lambda (n) (= n 99)) #'forks :algorithm :beam) ;=> FAIL NIL 15 :EXHAUSTED
(nth-value 3 (find-path 1 (lambda (n) (= n 99)) #'forks :algorithm :rbfs)) ;=> :EXHAUSTED
(find-path 1 (lambda (n) (= n 3)) #'forks :trace t)
;>> 1: 1  f = 0, g = 0, h = 0
;>> 2: 2  f = 1, g = 1, h = 0
;>> 3: 3  f = 1, g = 1, h = 0

;;; A trace shows the f that the search orders by. Here a step costs 5, and h is the state itself.

(defun second-traced-f (algorithm)
  (let ((text (with-output-to-string (*standard-output*)
                (find-path 3 #'zerop (lambda (n) (list (1- n))) :algorithm algorithm :weight 2
                           :cost (constantly 5) :heuristic #'identity :trace t))))
    (values (read-from-string text t nil :start (+ 4 (search "f = " text
                                                             :start2 (search ": 2 " text)))))))
(mapcar #'second-traced-f '(:greedy :uniform-cost :breadth-first :iterative-deepening :depth-first))
;=> (2 5 1 1 -1)
(mapcar #'second-traced-f '(:astar :ida* :beam :rbfs)) ;=> (9 9 9 9)
