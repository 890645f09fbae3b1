;;;; A search tree for Graphviz, of a board or of any problem. It is made from the search's trace.

(defstruct (expansion (:constructor make-expansion (number state g h parent)))
  number state g h parent
  (on-solution nil))

(defparameter *path-algorithms* '(:ida* :rbfs :iterative-deepening)
  "The searches that remember only one path. They do not count the goal as expanded.")

(defun algorithm-title (algorithm)
  "Returns the name by which people know ALGORITHM."
  (case algorithm
    (:astar "A*")
    ((:ida* :rbfs) (symbol-name algorithm))
    (t (format nil "~@(~a~)" algorithm))))

(defun search-board (board goal algorithm heuristic &rest options &key weight &allow-other-keys)
  "Returns the boards from BOARD to GOAL by any ALGORITHM of FIND-PATH, or FAIL. OPTIONS are keyword
arguments for the search. The builtins do the work where they can."
  (let ((options (list* :weight (or weight 1) options)))
    (case algorithm
      (:astar (apply #'astar board goal :heuristic heuristic :limit nil options))
      (:ida* (let ((tiles (apply #'ida* board goal :heuristic heuristic options)))
               (if (listp tiles) (boards-along board tiles) tiles)))
      (t (apply #'find-path board (lambda (state) (equal state goal)) #'neighbors
                :algorithm algorithm :heuristic (heuristic-of-board heuristic goal) options)))))

(defun record-expansions (search start algorithm limit test)
  "Returns the first LIMIT expansions of a search from START, those on the solution marked; and true
if there were more. SEARCH takes a function to trace with, and returns what FIND-PATH does.
TEST tells whether a traced parent is a state that was traced before."
  (let ((expansions '())
        (count 0)
        (latest (make-hash-table :test test)))
    (flet ((note (state g h parent)
             (when (eql count limit)
               (return-from record-expansions (values (reverse expansions) t)))
             (push (make-expansion (incf count) state g h
                                   (and expansions
                                        (not (funcall test state start))
                                        (gethash parent latest)))
                   expansions)
             (setf (gethash state latest) (first expansions))))
      (multiple-value-bind (path cost) (funcall search #'note)
        (when (consp path)
          (when (member algorithm *path-algorithms*)
            (note (first (last path)) (or cost (1- (length path))) 0 (second (reverse path))))
          (loop for step = (first expansions) then (expansion-parent step)
                while step
                do (setf (expansion-on-solution step) t)))))
    (nreverse expansions)))

(defun print-dot-board (expansion)
  "Prints EXPANSION as a table, its number above the board and its f = g + h below."
  (multiple-value-bind (tiles rows columns) (board-tiles (expansion-state expansion))
    (declare (ignore rows))
    (let ((colour (if (expansion-on-solution expansion) *marked-colour* *tile-colour*))
          (g (expansion-g expansion))
          (h (expansion-h expansion)))
      (format t "  n~d [label=<<table border=\"0\" cellspacing=\"1\" cellpadding=\"2\">~%    ~
                 <tr><td colspan=\"~d\"><b>#~d</b></td></tr>~%"
              (expansion-number expansion) columns (expansion-number expansion))
      (dolist (row (split-into columns tiles))
        (format t "    <tr>~:{<td width=\"22\" bgcolor=\"~a\">~d</td>~}</tr>~%"
                (loop for tile in row
                      collect (if (zerop tile) '("white" " ") (list colour tile)))))
      (format t "    <tr><td colspan=\"~d\">~a = ~d + ~a</td></tr></table>>];~%"
              columns (plain-number (+ g h)) g (plain-number h)))))

(defun print-dot-state (expansion)
  "Prints EXPANSION as a box, its number above the printed state and its f = g + h below."
  (let ((g (expansion-g expansion))
        (h (expansion-h expansion)))
    (format t "  n~d [shape=box, style=\"rounded,filled\", fillcolor=\"~a\", ~
               label=\"#~2:*~d\\n~*~{~a~^\\\\~}\\n~a = ~a + ~a\"];~%"
            (expansion-number expansion)
            (if (expansion-on-solution expansion) *marked-colour* *tile-colour*)
            (split-text (markup-text (abridge (printed-flat (expansion-state expansion)) 80)) #\\)
            (plain-number (+ g h)) (plain-number g) (plain-number h))))

(defun print-dot-edge (expansion boards)
  "Prints the arrow to EXPANSION from its parent, with the tile moved on BOARDS, or else the cost."
  (let ((parent (expansion-parent expansion)))
    (format t "  n~d -> n~d [label=\" ~a\"~:[~;, color=\"#c77700\", penwidth=3~]];~%"
            (expansion-number parent) (expansion-number expansion)
            (plain-number
             (if boards
                 (first (path-tiles (list (expansion-state parent) (expansion-state expansion))))
                 (- (expansion-g expansion) (expansion-g parent))))
            (expansion-on-solution expansion))))

(defun print-dot-graph (algorithm expansions stopped boards)
  "Prints a Graphviz document for EXPANSIONS, which may have STOPPED short, and be of BOARDS."
  (format t "digraph search {~%  ~
               graph [fontname=\"sans-serif\", labelloc=t, ordering=out, ranksep=0.3,~%    ~
                      label=\"~a: ~d node~:p, ~a. ~
                              Above each ~:[state~;board~] its turn, below it f = g + h.\"];~%  ~
               node [shape=plain, fontname=\"sans-serif\", fontsize=11];~%  ~
               edge [fontname=\"sans-serif\", fontsize=11, color=\"#8a94a6\"];~%"
          (algorithm-title algorithm) (length expansions)
          (cond (stopped "stopped at the limit")
                ((some #'expansion-on-solution expansions) "solved")
                (t "no solution"))
          boards)
  (dolist (expansion expansions)
    (if boards (print-dot-board expansion) (print-dot-state expansion))
    (when (expansion-parent expansion)
      (print-dot-edge expansion boards)))
  (format t "}~%"))

(defun draw-search (path start &key goal (algorithm :astar) heuristic (limit 200) (weight 1) width
                                 goal-p successors cost key test)
  "Writes the tree of the first LIMIT nodes that a search expands to the file PATH, for Graphviz:
each state with its turn and its f = g + h, and the solution marked. START is a board, or with
GOAL-P and SUCCESSORS a state of any problem. The arguments are as for FIND-PATH. Returns PATH.
Example:
(draw-search \"tree.dot\" '(1 4 2 6 3 5 7 0 8) :heuristic :misplaced) ;=> \"tree.dot\""
  (check-picture-path path "dot" "gv")
  (require-argument :limit limit '(or null (integer 1)) "a positive integer or nil")
  (let* ((boards (not (or goal-p successors)))
         (goal (and boards (resolve-goal start goal)))
         (options (list* :weight weight (and width (list :width width)))))
    (when (and boards (not (solvablep start goal)))
      (signal-board-error "~a" (no-solution-text start goal)))
    (flet ((run (trace)
             (if boards
                 (apply #'search-board start goal algorithm (or heuristic :manhattan)
                        :trace trace options)
                 (apply #'find-path start goal-p successors :algorithm algorithm :trace trace
                        :heuristic heuristic :cost cost :key key :test test options))))
      (multiple-value-bind (expansions stopped)
          (record-expansions #'run start algorithm limit (if boards #'equal #'eql))
        (write-text-file path (with-output-to-string (*standard-output*)
                                (print-dot-graph algorithm expansions stopped boards)))))))
