;;;; The record of a search. The figures are those of Russell and Norvig's road map of Romania.

(defparameter *roads*
  '((arad zerind 75) (arad sibiu 140) (arad timisoara 118) (zerind oradea 71) (oradea sibiu 151)
    (sibiu fagaras 99) (sibiu rimnicu 80) (rimnicu craiova 146) (rimnicu pitesti 97)
    (craiova pitesti 138) (fagaras bucharest 211) (pitesti bucharest 101)))
(defun next-towns (town)
  (loop for (one other) in *roads*
        when (eq one town) collect other
        when (eq other town) collect one))
(defun road-length (from to)
  (third (find-if (lambda (road) (and (member from road) (member to road))) *roads*)))
(defun to-go (town)
  (getf '(arad 366 bucharest 0 craiova 160 fagaras 176 oradea 380 pitesti 100 rimnicu 193
          sibiu 253 timisoara 329 zerind 374)
        town))
(defun bucharest-p (town) (eq town 'bucharest))

(defun events (algorithm kinds &rest options)
  (let* ((problem (apply #'sys::checked-problem 'arad #'bucharest-p #'next-towns
                         :cost #'road-length :heuristic #'to-go options))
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
                    :heuristic #'to-go :trace (lambda (&rest step) (push (first step) traced)))
      always (equal (mapcar #'first (events algorithm '(:expanded)))
                    (reverse (remove 'bucharest traced))))
;=> T
