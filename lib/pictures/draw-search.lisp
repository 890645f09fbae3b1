;;;; DRAW-SEARCH: the tree of a search, of a board or of any problem.

(define-public "TILELISP" draw-search)

(defconstant +most-nodes-on-paper+ 200 "The default limit of a tree for Graphviz.")

(defun solvable-board-problem (board goal algorithm heuristic options)
  "Returns what BOARD-PROBLEM does, once it is known that BOARD can reach GOAL."
  (let ((goal (resolve-goal board goal)))
    (unless (solvablep board goal)
      (signal-board-error "~a" (no-solution-text board goal)))
    (apply #'board-problem board goal algorithm (or heuristic :manhattan) options)))

(defun draw-search (path start &key goal (algorithm :astar) heuristic (weight 1) width
                                 (limit +most-nodes-on-paper+) frontier
                                 goal-p successors cost key test)
  "Writes the tree of the first LIMIT nodes that a search expands to the file PATH, for Graphviz:
each state with its turn and its f, and the solution marked. FRONTIER adds the nodes that were never
expanded. START is a board, or with GOAL-P and SUCCESSORS a state of any problem. The other
arguments are as for FIND-PATH. Returns PATH.
Example:
(draw-search \"tree.dot\" '(1 4 2 6 3 5 7 0 8) :heuristic :misplaced) ;=> \"tree.dot\""
  (check-picture-path path "dot" "gv")
  (require-argument :limit limit '(or null (integer 1)) "a positive integer or nil")
  (let* ((slides-tiles (not (or goal-p successors)))
         (options (list* :weight (or weight 1) :limit limit (and width (list :width width))))
         (problem (if slides-tiles
                      (solvable-board-problem start goal algorithm heuristic options)
                      (apply #'checked-problem start goal-p successors
                             :heuristic heuristic :cost cost :key key :test test options)))
         (record (record-search algorithm problem slides-tiles)))
    (write-text-file path (with-output-to-string (*standard-output*)
                            (print-dot-graph record frontier)))))
