;;;; compare-heuristics, on boards and on any problem.

(load "../reports")

;; Both 2x2 boards at depth 2 generate the start and two neighbors of each of two nodes.
(compare-heuristics (list #'h2 (lambda (board) (h2 board))) :size 2 :depths '(2))
;>> A*: mean nodes generated on up to 100 boards a depth. Each # is a doubling.
;>> depth  heuristic         nodes    b*
;>>     2  h2                    5  1.56  ##
;>>        heuristic 2           5  1.56  ##

(defun mean-generated (search boards &rest options)
  (/ (loop for board in boards
           do (apply search board options)
           sum (getf (search-stats) :generated))
     (float (length boards))))
(let ((hardest '((8 0 6 5 4 7 2 3 1) (8 7 6 0 4 1 2 5 3))))
  (list (= (first (cadar (compare-heuristics '(:manhattan) :depths '(31))))
           (mean-generated #'astar hardest :limit nil))
        (= (first (cadar (compare-heuristics '(:manhattan) :depths '(31) :algorithm :ida*)))
           (mean-generated #'ida* hardest))))
;=> (T T)
(mapcar #'first (compare-heuristics '(:manhattan) :count 1)) ;=> (2 4 6 8 10 12 14 16 18 20 22 24)
(mapcar #'first (compare-heuristics '(:manhattan) :size 4 :depths '(12) :count 2)) ;=> (12)
(defun hasty (board) (* 5 (manhattan board)))
(reports (progn (compare-heuristics '(hasty) :depths '(20) :count 10) t) "not shortest") ;=> T T
(compare-heuristics :manhattan) ;!! HEURISTICS must be
(compare-heuristics '(nowhere)) ;!! each of HEURISTICS must be
(compare-heuristics '(:h1) :depths '(2)) ;!! :heuristic must be
(compare-heuristics '(h1) :depths 14) ;!! :depths must be
(compare-heuristics '(h1) :depths '(40)) ;!! at most 31
(compare-heuristics '(h1) :algorithm :bogo) ;!! :algorithm must be

(compare-heuristics '(:manhattan) :boards '((2 1 3 0) (0 2 1 3))) ;!! unsolvable
(compare-heuristics '(:manhattan) :plot "plot.png") ;!! end its name in .svg
(compare-heuristics '((:manhattan :wieght 2))) ;!! :wieght

;;; Any problem. From 0, a step adds 1 and costs 1, or adds 3 and costs 5.

(defun compare-walks (heuristics &rest options)
  (apply #'compare-heuristics heuristics :goal-p (lambda (n) (= n 3))
         :successors (lambda (n) (and (< n 3) (list (+ n 1) (+ n 3))))
         :cost (lambda (from to) (if (= to (1+ from)) 1 5))
         options))
(defun to-go (n) (abs (- 3 n)))
(compare-walks '(:zero (to-go :algorithm :greedy)) :starts '(0 2 7))
;>> Mean nodes generated from the starts given. Each # is a doubling.
;>> depth  heuristic          nodes    b*
;>>     1  zero                   3  2.00  ##
;>>        to-go greedy           3  2.00  ##
;>>     3  zero                   7  1.39  ###
;>>        to-go greedy           3  0.81  ##  (1 not cheapest)
;>>   all  zero                   5     -  ##  (1 unsolved)
;>>        to-go greedy           3     -  ##  (1 not cheapest)  (1 unsolved)
(defun unsolved-by (solver)
  (getf (cdddr (second (assoc :all (compare-walks `((:solver ,solver)) :starts '(0))))) :unsolved))
(mapcar (lambda (path) (unsolved-by (constantly path))) '((0 3) (0 2 3) (1 2 3) (0 1) fail))
;=> (NIL 1 1 1 1)
(compare-walks '(:zero)) ;!! a problem needs :starts
(compare-walks '(:zero) :starts '(0) :depths '(2)) ;!! takes none of
(compare-walks '(:zero) :starts 0) ;!! :starts must be a list
(compare-walks '(:manhattan) :starts '(0)) ;!! :heuristic must be a function
(compare-walks '(:zero) :starts '(0) :algorithm :bogo) ;!! :algorithm must be
