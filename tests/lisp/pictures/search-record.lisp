;;;; The record of a search. The figures are those of Russell and Norvig's road map of Romania.

(load (merge-pathnames "../../../examples/route.lisp" *load-truename*))
(defun bucharest-p (town) (eq town 'bucharest))

(defun events (algorithm kinds &rest options)
  (let* ((problem (apply #'sys::checked-problem 'arad #'bucharest-p #'next-towns
                         :cost #'road-length :heuristic #'distance-to-go options))
         (record (sys::record-search algorithm problem nil)))
    (loop for event across (sys::record-events record)
          when (member (sys::search-event-kind event) kinds)
            collect (list (sys::recorded-state (sys::search-event-node event))
                          (sys::search-event-f event)))))

(events :astar '(:expanded :goal))
;=> ((arad 366) (sibiu 393) (rimnicu 413) (fagaras 415) (pitesti 417) (bucharest 418))
(events :astar '(:replaced)) ;=> ((bucharest 450))
(events :greedy '(:expanded :goal)) ;=> ((arad 366) (sibiu 253) (fagaras 176) (bucharest 0))
(events :rbfs '(:backed-up)) ;=> ((rimnicu 417) (fagaras 450))
(mapcar #'first (events :rbfs '(:forgotten))) ;=> (pitesti craiova bucharest)
(mapcar #'second (events :ida* '(:bound))) ;=> (366 393 413 415 417 418)
(events :ida* '(:cut-off) :limit 1) ;=> ((zerind 449) (sibiu 393) (timisoara 447))
(subseq (events :beam '(:dropped) :width 1) 0 2) ;=> ((timisoara 447) (zerind 449))

;; Recording changes no search: each expands what its trace shows.
(loop for algorithm in '(:astar :ida* :rbfs :beam :uniform-cost :breadth-first :depth-first
                         :iterative-deepening :greedy)
      for traced = '()
      do (find-path 'arad #'bucharest-p #'next-towns :algorithm algorithm :cost #'road-length
                    :heuristic #'distance-to-go
                    :trace (lambda (&rest step) (push (first step) traced)))
      always (equal (mapcar #'first (events algorithm '(:expanded)))
                    (reverse (remove 'bucharest traced))))
;=> T
