;;;; DRAW-SEARCH: the tree of a search, of a board or of any problem.

(define-public "TILELISP" draw-search)

(defconstant +most-nodes-on-paper+ 200 "The default limit of a tree for Graphviz.")
(defconstant +most-nodes-in-viewer+ 5000 "And that of a tree for the viewer.")

(defun recorded-node-json (node record as-board)
  "Returns NODE of RECORD as the viewer takes it, with its state drawn AS-BOARD or as text."
  (let ((parent (recorded-parent node)))
    (json-object "parent" (if parent (recorded-number parent) :null)
                 "state" (datum-json (recorded-state node) as-board)
                 "step" (if parent (step-text record node) "")
                 "depth" (recorded-depth node)
                 "g" (number-json (recorded-g node))
                 "h" (number-json (recorded-h node)))))

(defun search-event-json (event)
  "Returns EVENT as the viewer takes it."
  (json-object "kind" (string-downcase (search-event-kind event))
               "node" (recorded-number (search-event-node event))
               "f" (number-json (search-event-f event))))

(defun search-json (record)
  "Returns the RECORD of a search as the viewer takes it."
  (let ((boards (states-are-boards-p record)))
    (json-object "kind" "search"
                 "algorithm" (string-downcase (record-algorithm record))
                 "title" (algorithm-title (record-algorithm record))
                 "formula" (f-formula record)
                 "sums" (json-boolean (ranks-by-sum-p record))
                 "outcome" (string-downcase (record-outcome record))
                 "nodes" (loop for node across (record-nodes record)
                               collect (recorded-node-json node record boards))
                 "events" (map 'list #'search-event-json (record-events record)))))

(defun solvable-board-problem (board goal algorithm heuristic options)
  "Returns what BOARD-PROBLEM does, once it is known that BOARD can reach GOAL."
  (let ((goal (resolve-goal board goal)))
    (unless (solvablep board goal)
      (signal-board-error "~a" (no-solution-text board goal)))
    (apply #'board-problem board goal algorithm (or heuristic :manhattan) options)))

(defun draw-search (path start &key goal (algorithm :astar) heuristic (weight 1) width
                                 (limit nil limitp) frontier
                                 goal-p successors cost key test)
  "Writes the tree of the first LIMIT nodes that a search expands to the file PATH. If its name ends
in .html, it is a page that plays the search step by step. Otherwise it is for Graphviz, and
FRONTIER adds the nodes that were never expanded. START is a board, or with GOAL-P and SUCCESSORS a
state of any problem. The other arguments are as for FIND-PATH. Returns PATH.
Example:
(draw-search \"tree.dot\" '(1 4 2 6 3 5 7 0 8) :heuristic :misplaced) ;=> \"tree.dot\""
  (check-picture-path path "dot" "gv" "html" "htm")
  (require-argument :limit limit '(or null (integer 1)) "a positive integer or nil")
  (let* ((slides-tiles (not (or goal-p successors)))
         (limit (cond (limitp limit)
                      ((viewer-path-p path) +most-nodes-in-viewer+)
                      (t +most-nodes-on-paper+)))
         (options (list* :weight (or weight 1) :limit limit (and width (list :width width))))
         (problem (if slides-tiles
                      (solvable-board-problem start goal algorithm heuristic options)
                      (apply #'checked-problem start goal-p successors
                             :heuristic heuristic :cost cost :key key :test test options)))
         (record (record-search algorithm problem slides-tiles)))
    (if (viewer-path-p path)
        (write-viewer path (search-json record))
        (write-text-file path (with-output-to-string (*standard-output*)
                                (print-dot-graph record frontier))))))
