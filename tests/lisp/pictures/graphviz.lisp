;;;; The tree for Graphviz shows the f that a search orders by, and its frontier if asked.

(load (merge-pathnames "../../../examples/route.lisp" *load-truename*))
(defun bucharest-p (town) (eq town 'bucharest))

(defun drawn (parts &rest options)
  (let* ((record (sys::record-search
                  (getf options :algorithm :astar)
                  (sys::checked-problem 'arad #'bucharest-p #'next-towns :cost #'road-length
                                        :heuristic #'distance-to-go
                                        :weight (getf options :weight 1)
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
