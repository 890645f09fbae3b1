;;;; The tree for Graphviz shows the f that a search orders by, and its frontier if asked.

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

(defun drawn (parts &rest options)
  (let* ((record (sys::record-search
                  (getf options :algorithm :astar)
                  (sys::checked-problem 'arad #'bucharest-p #'next-towns :cost #'road-length
                                        :heuristic #'to-go :weight (getf options :weight 1)
                                        :limit (getf options :limit))
                  nil))
         (text (with-output-to-string (*standard-output*)
                 (sys::print-dot-graph record (getf options :frontier)))))
    (loop for part in parts collect (and (search part (substitute #\/ #\\ text)) t))))

(drawn '("#5/nPITESTI/n417 = 317 + 100" "450" "ZERIND")) ;=> (T NIL NIL)
(drawn '("waiting/nBUCHAREST/n450 = 450 + 0" "waiting/nPITESTI") :frontier t :limit 4) ;=> (T T)
(drawn '("replaced/nBUCHAREST/n450" "#6/nBUCHAREST/n418" "6 nodes") :frontier t) ;=> (T T T)
(drawn '("cut off/nSIBIU/n393") :frontier t :algorithm :ida*) ;=> (T)
(drawn '("f = h." "SIBIU/nf 253, g 140, h 253") :algorithm :greedy) ;=> (T T)
(drawn '("f = g." "SIBIU/nf 140, g 140, h 253") :algorithm :uniform-cost) ;=> (T T)
(drawn '("f = g + 2 × h." "SIBIU/n646 = 140 + 2 × 253") :weight 2) ;=> (T T)
(drawn '("#3/nRIMNICU/n413 = " "#5/nRIMNICU/nf 417,") :algorithm :rbfs) ;=> (T T)
