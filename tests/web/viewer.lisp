;;;; Draws the pages that viewer.test.ts drives, in the current folder.

(load (merge-pathnames "../../examples/route.lisp" *load-truename*))

(dolist (algorithm '(:astar :ida* :rbfs :beam :uniform-cost :breadth-first :depth-first
                     :iterative-deepening :greedy))
  (let ((name (remove #\* (string-downcase algorithm))))
    (draw-search (format nil "roads-~a.html" name) 'arad
                 :goal-p (lambda (town) (eq town 'bucharest)) :successors #'next-towns
                 :cost #'road-length :heuristic #'distance-to-go :algorithm algorithm :width 2)
    (draw-search (format nil "board-~a.html" name) '(1 4 2 6 3 5 7 0 8)
                 :heuristic :misplaced :algorithm algorithm :width 2 :limit 40)))

(draw-search "large.html" '(7 2 4 5 0 6 8 3 1) :heuristic :misplaced)
(draw-search "deep.html" 0 :goal-p (constantly nil) :successors (lambda (n) (list (1+ n))))
(draw-solution "moves.html" '(3 1 2 6 4 5 7 8 0))
(draw-solution "solved.html" '(0 1 2 3))

(defun fib (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))
(draw-calls "calls.html" (fib 4) fib)

(defun |<b>| (|<i>|) |<i>|)
(draw-calls "markup.html" (|<b>| "</script><img src=x onerror=alert(1)><!--") |<b>|)
